"""my-error keeps an agent from making the same mistake twice."""

__version__ = "0.1.0"
