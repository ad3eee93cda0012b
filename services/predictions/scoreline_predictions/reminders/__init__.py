"""Telling players what is coming: reminders, recaps, and a calendar of locks."""
