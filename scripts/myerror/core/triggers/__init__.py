"""Triggers: when a rule or a reviewed guard applies. docs/RULES.md describes them for users."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Conditions(TypedDict, total=False):
        """Each value is a list of which one must match. docs/RULES.md gives their meanings."""

        command: list[str]
        tool: list[str]
        edit: list[str]
        read: list[str]
        text: list[str]
        branch: list[str]
        staged: list[str]
        changed: list[str]
        ran: list[str]
        output: list[str]
        stop: bool
        # Only the translation of a guard uses these four.
        exactly: list[str]
        subject: list[str]  # regular expressions for the file's path, or for a simple command from its program on
        word: list[str]
        all_words: list[str]

    class Trigger(TypedDict, total=False):
        when: list[Conditions]  # All the conditions of one of these must hold.
        unless: Conditions  # Any one of these exempts.
        action: str  # A guard's translation has none, because it follows the mode.
        as_typed: bool  # It does not look behind runners.
