"""What a finished call shows: whether it worked, who complained, and what it proves."""
