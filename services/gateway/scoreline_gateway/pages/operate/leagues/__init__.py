"""Running a league of several divisions."""
