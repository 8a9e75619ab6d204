"""Which lessons Claude is told."""
