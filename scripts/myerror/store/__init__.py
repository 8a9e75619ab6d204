"""All SQL and all stored files, and no policy."""
