"""What becomes of a lesson once it exists."""
