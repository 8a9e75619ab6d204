"""The evidence card, as JSON and as text."""

from __future__ import annotations

from myerror.app.insight.evidence_card import Card
from myerror.cli.style import bold, count_of, date, date_and_time, dim, one_line, table
from myerror.cli.views.change_view import way_forward
from myerror.cli.views.lesson_view import (
    lesson_json,
    readable,
    shown,
    styled_state,
    timestamp,
    title_of,
    withheld_notice,
)
from myerror.core.lifecycle import for_ranking
from myerror.core.model import NO_REPAIR, Lesson
from myerror.core.sanitize import sanitize

_LATEST_OUTCOMES = 5


def card_json(card: Card) -> dict[str, object]:
    lesson = card.lesson
    counts = ("corrections", "deliveries", "repeats", "repeats_after_delivery", "firings", "helped", "harmed", "trials")
    return {
        **lesson_json(lesson),
        "since": timestamp(card.since),
        "reason": readable(lesson, card.reason),
        "excerpt": readable(lesson, sanitize(card.excerpt)),
        **{name: getattr(card, name) for name in counts},
        "last_delivered_at": timestamp(card.last_delivered_at),
        "outcomes": [
            {"at": timestamp(each.at), "kind": each.kind, "note": readable(lesson, each.note)} for each in card.outcomes
        ],
        "chance_of_harm": card.chance_of_harm,
        "predecessor": card.predecessor.label if card.predecessor else None,
        "revised_by": [each.label for each in card.revisions],
        "conflicts_with": [each.label for each in card.rivals],
    }


def card_text(card: Card, now: float) -> str:
    lesson = card.lesson
    sections = (_standing(card, now), _content(card, now), _evidence(card), _relatives(card))
    rows: list[tuple[str, str]] = []
    for section in sections:
        filled = [(name, text) for name, text in section if text]
        rows += [("", "")] * bool(filled)
        for name, text in filled:
            rows += [(dim("" if number else name), line) for number, line in enumerate(text.splitlines())]
    closing = [*way_forward(lesson), *withheld_notice([lesson])]
    body = table(rows, indent="  ").replace("\n  \n", "\n\n").lstrip(" ")
    return "\n".join([f"{bold(lesson.label)}  {title_of(lesson, 200)}", body, "", *closing]).rstrip()


def _standing(card: Card, now: float) -> list[tuple[str, str]]:
    lesson = card.lesson
    reason = one_line(readable(lesson, card.reason), 300)
    ranked = for_ranking(lesson.confidence, lesson.matched_at, now) if lesson.live else lesson.confidence
    unused = f" (ranked as {ranked:g}: unused since {date(lesson.matched_at)})" if ranked < lesson.confidence else ""
    return [
        ("state", f"{styled_state(lesson.state)} since {date(card.since)}{f': {reason}' if reason else ''}"),
        ("learned", f"{date(lesson.created_at)}, {lesson.source}, {lesson.scope}"),
        ("confidence", f"{lesson.confidence:g}{unused}"),
    ]


def _content(card: Card, now: float) -> list[tuple[str, str]]:
    lesson = shown(card.lesson)
    return [
        ("cause", lesson.cause),
        ("rule", lesson.rule),
        ("failure", lesson.wrong or ""),
        ("it said" if lesson.wrong else "you said", readable(card.lesson, sanitize(card.excerpt))),
        ("then ran" if lesson.repair == NO_REPAIR else "fix", lesson.fix or ""),
        ("verified", lesson.verified),
        ("subject", lesson.subject),
        ("tags", lesson.tags),
        ("guard", lesson.guard_trigger and f"{lesson.guard_trigger} ({_guard_standing(lesson, now)})"),
    ]


def _guard_standing(lesson: Lesson, now: float) -> str:
    expiry = lesson.guard_expires_at
    if not lesson.live:
        return "off"
    if lesson.stood_down:
        return "stood down until its mistake is seen again"
    if expiry is None:
        return "on"
    return f"on until {date(expiry)}" if now < expiry else f"expired {date(expiry)}"


def _evidence(card: Card) -> list[tuple[str, str]]:
    last = f", last on {date(card.last_delivered_at)}" if card.last_delivered_at else ""
    firings = {name: count for name, count in card.firings.items() if count}
    latest = [
        f"{date_and_time(each.at)}  {each.kind}  {one_line(readable(card.lesson, each.note))}"
        for each in card.outcomes[-_LATEST_OUTCOMES:]
    ]
    chance = card.chance_of_harm
    return [
        ("delivered", f"{count_of(card.deliveries, 'time')}{last}"),
        ("repeats", f"{card.repeats:,}, of which {card.repeats_after_delivery:,} after delivery"),
        ("firings", _listed(firings) or "none"),
        ("outcomes", "\n".join([f"helped {card.helped:,}, harmed {card.harmed:,}", *map(dim, latest)])),
        ("trials", _listed(card.trials) if any(card.trials.values()) else "none"),
        ("harm gate", f"{chance:.1%} likely to harm over 5% of uses; the gate acts above 95%" if chance else ""),
    ]


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())


def _relatives(card: Card) -> list[tuple[str, str]]:
    groups = {
        "revises": [card.predecessor] if card.predecessor else [],
        "revised by": card.revisions,
        "conflicts with": card.rivals,
    }
    return [
        (name, "\n".join(f"{each.label} ({each.state}) {title_of(each)}" for each in group))
        for name, group in groups.items()
    ]
