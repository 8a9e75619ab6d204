"""What ties a task's outcome to the advice that it was given. As text, it can pass to another process."""

from __future__ import annotations

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Attempt:
    """One try at one task."""

    id: str
    project: str
    session: str
    model: str
    task_type: str


def receipt_for(attempt: Attempt, delivered: list[int]) -> str:
    return urlsafe_b64encode(json.dumps([astuple(attempt), delivered]).encode()).decode()


def read_receipt(receipt: str) -> tuple[Attempt, list[int]]:
    """Only for one that the store knows as issued."""
    attempt, delivered = json.loads(urlsafe_b64decode(receipt))
    return Attempt(*attempt), delivered
