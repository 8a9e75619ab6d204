"""The rig that tests and benchmarks share."""
