"""Each lesson, folded over its evidence."""

from __future__ import annotations

from myerror.app.insight.evidence_card import Card
from myerror.cli.report.markup import Html, badge, empty, joined, prose, section, tag
from myerror.cli.terminal import count_of, date, one_line
from myerror.cli.views import catches_text, is_withheld, readable, shown, trigger_of, withheld_notice
from myerror.core.model import ACTIVE, GLOBAL, GRADUATED, QUARANTINED, TRIAL, Lesson

_LEAD = "Open one for its evidence. A hit is a call that its guard flagged and that then failed, in a scan or live."
_TONES = {ACTIVE: "good", GRADUATED: "good", TRIAL: "doubtful", QUARANTINED: "bad"}
_GIST = 200  # characters
_UNFOLDED = 20
_BATCH = 200  # a browser does not lay out what is folded away, so thousands of lessons open quickly


def lessons_section(cards: list[Card], projects: dict[int, str], now: float) -> Html:
    if not cards:
        return section("lessons", "Lessons", _LEAD, empty("No lessons yet. One needs a fix that was seen to work."))
    ranked = sorted(cards, key=_weight, reverse=True)
    rows = [_lesson(card, projects.get(card.lesson.project_id, ""), now) for card in ranked]
    batches = (
        tag("details.batch", tag("summary", _batch_title(ranked[at : at + _BATCH])), *rows[at : at + _BATCH])
        for at in range(_UNFOLDED, len(rows), _BATCH)
    )
    notices = (tag("p.note", prose(text)) for text in withheld_notice(card.lesson for card in cards))
    return section("lessons", "Lessons", _LEAD, tag("div.card.rows", *rows[:_UNFOLDED], *batches), *notices)


def _weight(card: Card) -> tuple[int, ...]:
    """Rank the lessons in use first, and of those the ones whose mistake comes back most."""
    return card.lesson.deliverable, card.lesson.live, card.firings["confirmed"], card.repeats, -card.lesson.id


def _batch_title(cards: list[Card]) -> str:
    states = ", ".join(dict.fromkeys(card.lesson.state for card in cards))
    return f"{len(cards):,} more, from {cards[0].lesson.label}: {states}"


def _lesson(card: Card, project: str, now: float) -> Html:
    lesson = shown(card.lesson)
    where = "all projects" if lesson.scope == GLOBAL else project
    title = "(withheld)" if is_withheld(card.lesson) else prose(one_line(lesson.title, _GIST))
    gist = trigger_of(lesson) if lesson.rule == lesson.title else lesson.rule
    hits = card.firings["confirmed"]
    summary = tag(
        "summary",
        tag("span.note", lesson.label),
        badge(lesson.state, _TONES.get(lesson.state, "plain")),
        tag("span.gist", tag("strong", title), tag("span", prose(one_line(gist, _GIST)))),
        tag("span.note", f"{count_of(hits, 'hit')} · {where}" if hits else where),
    )
    facts = {**_words(card, now), **_record(card)}
    listed = (joined([tag("dt", name), tag("dd", fact)]) for name, fact in facts.items() if fact)
    # A link to something inside a fold opens it.
    return tag("details.lesson", summary, tag("dl", *listed, id=lesson.label))


def _words(card: Card, now: float) -> dict[str, str]:
    lesson = shown(card.lesson)
    expired = lesson.guard_expires_at is not None and lesson.guard_expires_at <= now
    off = " (off)" if not lesson.live else " (expired)" if expired else ""
    return {
        "Title": _unless_seen(lesson.title),
        "Rule": _unless_seen(lesson.rule),
        "Cause": prose(lesson.cause),
        "Failed": tag("code", lesson.wrong) if lesson.wrong else "",
        "It said" if lesson.wrong else "You said": readable(card.lesson, card.excerpt),
        "Your words": lesson.quote,
        "Written in": lesson.written_in,
        "Worked": tag("code", lesson.fix) if lesson.fix else "",
        "Verified": prose(lesson.verified),
        "Guard": lesson.guard_trigger and prose(lesson.guard_trigger + off),
        "Trigger": prose(trigger_of(lesson) + off) if lesson.trigger else "",
    }


def _unless_seen(text: str) -> str:
    return "" if one_line(text, _GIST) == text else prose(text)


def _record(card: Card) -> dict[str, str]:
    lesson, reason = card.lesson, readable(card.lesson, card.reason)
    return {
        "Learned": f"{date(lesson.created_at)}, {lesson.source.replace('_', '-')}, confidence {lesson.confidence:g}",
        "State": f"{lesson.state} since {date(card.since)}: {reason}".removesuffix(": "),
        "Catches": catches_text(card.catches),
        "Firings": _counted(card.firings),
        "Delivered": count_of(card.deliveries, "time") if card.deliveries else "never",
        "Repeats": f"{card.repeats:,}, of which {card.repeats_after_delivery:,} after delivery" if card.repeats else "",
        "Outcomes": _counted({"helped": card.helped, "harmed": card.harmed}),
        "Trials": _counted(card.trials),
        "Revises": _links([card.predecessor] if card.predecessor else []),
        "Revised by": _links(card.revisions),
        "Conflicts": _links(card.rivals),
    }


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items() if count)


def _links(lessons: list[Lesson]) -> Html:
    links = (tag("a", each.label, href=f"#{each.label}") for each in lessons[:_UNFOLDED] if not each.purged)
    return joined(part for link in links for part in (link, " "))
