"""Captains report scores: their links, their reports, and the result that two of them make."""
