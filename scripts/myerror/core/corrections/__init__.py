"""What users say: whether a prompt is theirs, corrects Claude, or repeats a point."""
