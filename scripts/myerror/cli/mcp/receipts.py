"""What the user and Claude are told of each lesson that the `learn` tool stored, given as `learn --json` has it."""

from __future__ import annotations

from typing import Any

from myerror.core.corrections.quotes import LONGEST_RULE
from myerror.core.inputs import shortened
from myerror.core.sanitize import sanitize

_LONGEST_QUOTE = 200


def for_user(lesson: dict[str, Any]) -> str:
    """One line, with the rule, their words, its trigger and how to undo it."""
    said = f' You said: "{shortened(sanitize(lesson["quote"]), _LONGEST_QUOTE)}".' if lesson["quote"] else ""
    return f"my-error: {_summary(lesson)}{said} To undo: /my-error:forget {lesson['id']}"


def for_claude(lessons: list[dict[str, Any]], *, is_shown: bool) -> str:
    lines = []
    for lesson in lessons:
        lines += [_summary(lesson), lesson["warning"], _strengthening(lesson)]
        lines += [
            f"{other['id']} is also in force: {_rule(other)} If they overlap or disagree, ask the user which stays."
            for other in lesson["related"]
        ]
    closing = (
        "The user is shown this, so do not repeat it."
        if is_shown
        else "Tell the user, and how to undo it: /my-error:forget ID."
    )
    return "\n".join(filter(None, [*lines, f"{closing} Follow it, and go on with the task."]))


def _summary(lesson: dict[str, Any]) -> str:
    what = f"{'Recorded' if lesson['new'] else 'Renewed'} {lesson['id']}"
    where = " for every project" if lesson["scope"] == "global" else ""
    acts = f"It {lesson['acts']}." if lesson["acts"] else "It has no trigger, so Claude is told it in later sessions."
    if lesson["guard"]:
        acts = f"It guards {sanitize(lesson['guard']['trigger'])}."
    return f"{what}{where}: {_rule(lesson)} {acts}"


def _strengthening(lesson: dict[str, Any]) -> str:
    if lesson["new"] or not lesson["quote"] or lesson["action"] not in (None, "remind") or lesson["guard"]:
        return ""
    step = 'with "action": "pause"' if lesson["action"] else "with a `when`, if a call shows the moment"
    return f"The user has had to say this again, so telling you was not enough. Send it once more {step}."


def _rule(lesson: dict[str, Any]) -> str:
    rule = shortened(sanitize(lesson["rule"]), LONGEST_RULE)
    return rule if rule.endswith((".", "!", "?", "…")) else f"{rule}."
