"""What really happened in a call, and which part of the command is to blame."""

from __future__ import annotations
