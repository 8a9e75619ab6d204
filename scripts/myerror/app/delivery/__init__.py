"""Which lessons Claude is told, and the record of it."""

from __future__ import annotations
