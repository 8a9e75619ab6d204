"""Triggers: when a rule or a reviewed guard applies. docs/RULES.md describes them for users."""
