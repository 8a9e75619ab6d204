"""Paired trials."""
