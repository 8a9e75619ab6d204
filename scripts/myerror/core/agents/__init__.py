"""Rules for other agents' tasks, behind the Python API."""
