"""Lessons as they travel between people: the formats, and what must not travel with them."""
