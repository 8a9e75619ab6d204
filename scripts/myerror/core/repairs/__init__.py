"""The ways in which a success can answer a failure. Imported only while a deterministic failure is open."""
