"""What Claude and the user are told when a rule acts."""

from __future__ import annotations

from myerror.core.event import DENIAL_OPENING, PAUSE_OPENING
from myerror.core.inputs import shortened
from myerror.core.model import DENY, IMPORTED
from myerror.core.sanitize import sanitize
from myerror.core.triggers.judging import Catch

_LONGEST_RULE = 1200
_LONGEST_QUOTE = 300
_LONGEST_REASON = 200
_MOST_RULES = 5  # More would pass the size at which the client puts our text in a file.

_AFTER_A_PAUSE = (
    "Nothing in the call ran. Do what the rule asks, then go on with the task. Repeat the call as it is only if the "
    "rule is already met or does not apply here, as when the user has just asked for exactly this."
)
_AFTER_A_DENIAL = (
    "Nothing in the call ran. Do not do what the rule forbids by another command, tool or file, and do not change the "
    "rule. If the task cannot be done within the rule, stop and ask the user."
)


def refusal(catches: list[Catch]) -> str:
    """For a call that is paused or denied."""
    denials = [catch for catch in catches if catch.action == DENY]
    opening, closing = (DENIAL_OPENING, _AFTER_A_DENIAL) if denials else (PAUSE_OPENING, _AFTER_A_PAUSE)
    ordered = [*denials, *(catch for catch in catches if catch.action != DENY)]
    return "\n".join([f"{opening} this call, because of {_whose(ordered)}.", *_each_with_reason(ordered), closing])


def question(catches: list[Catch]) -> str:
    """The user reads it when the client asks. Where nobody can be asked, Claude gets it as a denial."""
    rules = "; ".join(f"{_rule(catch, 300)} ({catch.lesson.label})" for catch in catches[:_MOST_RULES])
    return f"my-error: this call needs the user's own approval, by the rule: {rules}"


def reminder(catches: list[Catch]) -> str:
    if all(catch.hit.is_ahead for catch in catches):
        closing = "Follow it if you go on to edit this file."
    else:
        closing = (
            "If this call went against it, put that right if you safely can, or tell the user. Follow it from here on."
        )
    return "\n".join([f"my-error: remember {_whose(catches)}.", *_each_with_reason(catches), closing])


def at_stop(catches: list[Catch]) -> str:
    closing = "Do what it asks now, and report the result. If it is already met or does not apply, say so in one line."
    return "\n".join([f"my-error: before you finish, check {_whose(catches)}.", *_each_with_reason(catches), closing])


def catch_line(catch: Catch) -> str:
    """The user's one line."""
    verb, what = "blocked" if catch.action == DENY else "paused", shortened(sanitize(catch.hit.subject), 60)
    return (
        f"my-error {verb} {f'`{what}`' if what else 'the end of the turn'}: {_rule(catch, 160)} ({catch.lesson.label})"
    )


def _whose(catches: list[Catch]) -> str:
    how = "accepted" if all(catch.lesson.source == IMPORTED for catch in catches) else "set"
    return f"{'a rule' if len(catches) == 1 else 'rules'} that the user {how}"


def _each_with_reason(catches: list[Catch]) -> list[str]:
    lines = []
    for catch in catches[:_MOST_RULES]:
        lines.append(f"Rule {catch.lesson.label}: {_rule(catch, _LONGEST_RULE)}")
        if catch.lesson.quote:
            lines.append(f'The user had said: "{shortened(sanitize(catch.lesson.quote), _LONGEST_QUOTE)}"')
        if catch.hit.reasons and not catch.hit.is_ahead:
            reasons = (shortened(sanitize(reason), _LONGEST_REASON) for reason in catch.hit.reasons[:3])
            lines.append(f"Why now: {', and '.join(reasons)}.")
    return lines


def _rule(catch: Catch, limit: int) -> str:
    return shortened(sanitize(catch.lesson.rule), limit)
