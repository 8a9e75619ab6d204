"""From failures and corrections to candidates and lessons."""
