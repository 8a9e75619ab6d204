"""Asking a language model for proposals. Never from a hook."""
