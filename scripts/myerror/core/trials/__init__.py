"""Paired trials: their cases and results, and what follows from them."""
