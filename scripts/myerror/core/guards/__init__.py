"""Triggers on tool calls: their index keys, matching, rewriting and scoring."""
