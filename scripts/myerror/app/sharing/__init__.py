"""Lessons that leave this machine, or come to it."""
