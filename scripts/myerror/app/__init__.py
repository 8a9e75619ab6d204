"""Use cases: fetch from the store, ask core, save."""
