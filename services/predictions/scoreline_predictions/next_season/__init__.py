"""Rolling a pool over to another season, and the champions of those before."""
