"""What the store shows, for people. Nothing here writes a lesson."""
