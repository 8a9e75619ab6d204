"""The pipeline, and a use case for each kind of event."""
