"""Everything that is sent to a player: queued once, and tried until its deadline."""
