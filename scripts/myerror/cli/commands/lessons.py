"""`lessons`, `why` and `history`: listing lessons, and the evidence and changes behind them."""

from __future__ import annotations

import argparse
from datetime import datetime

from myerror.app.context import candidate_named, lesson_named
from myerror.app.insight.evidence_card import Card, card_for
from myerror.app.lifecycle.decisions import conflicts_in
from myerror.cli.candidate_views import candidate_card
from myerror.cli.terminal import bold, count_of, date, date_and_time, dim, doubtful, one_line, table
from myerror.cli.views import (
    catches_text,
    entry_json,
    entry_row,
    lesson_json,
    lesson_table,
    readable,
    shown,
    styled_state,
    timestamp,
    title_of,
    trigger_of,
    way_forward,
    withheld_notice,
)
from myerror.cli.workspace import Output, Workspace
from myerror.core.dates import end_of
from myerror.core.inputs import names_a_candidate
from myerror.core.lifecycle import for_ranking
from myerror.core.model import NO_REPAIR, Lesson
from myerror.core.sanitize import sanitize
from myerror.store import ledger, lessons, projects

_NO_LESSONS = "No lessons here yet. `my-error scan` learns from past sessions, and `my-error learn` records one."
_ELSEWHERE = "No lessons in this project. `my-error lessons --all` shows those of your other projects."

_LATEST_OUTCOMES = 5

_LATEST_CHANGES = 50
_NO_HISTORY = "Nothing has happened to a lesson here yet. `my-error scan` learns from past sessions."


def add_lessons_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every project's lessons")
    parser.add_argument("--at", metavar="DATE", help="as they were then: 2026-03-14, 'Mar 14 9:30', '3 days ago'")


def run_lessons(args: argparse.Namespace, here: Workspace) -> Output:
    if args.at is not None:
        return _as_they_were(args, here)
    found = lessons.everything(here.ctx.db) if args.all else lessons.visible_in(here.ctx.db, here.project_id)
    text = _lessons_text(found, args, here) if found else _ELSEWHERE if lessons.everything(here.ctx.db) else _NO_LESSONS
    if flagged := conflicts_in(here.ctx, here.project_id):
        text += "\n" + doubtful(f"{count_of(len(flagged), 'conflict')}; `my-error conflicts` shows which disagree.")
    return Output([lesson_json(lesson) for lesson in found], text)


def _lessons_text(found: list[Lesson], args: argparse.Namespace, here: Workspace) -> str:
    return lesson_table(found, places=projects.paths(here.ctx.db) if args.all else None)


def _as_they_were(args: argparse.Namespace, here: Workspace) -> Output:
    end = end_of(args.at, datetime.fromtimestamp(here.now)).timestamp()
    found = ledger.lessons_before(here.ctx.db, None if args.all else here.project_id, end)
    when = date_and_time(end - 0.001)
    text = f"There were no lessons here at {when}. `my-error history` shows when each was learned."
    if found:
        text = f"{dim(f'As of {when}')}\n{_lessons_text(found, args, here)}"
    return Output([lesson_json(lesson) for lesson in found], text)


def add_why_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson, or a candidate such as CAND-7")


def run_why(args: argparse.Namespace, here: Workspace) -> Output:
    if names_a_candidate(args.id):
        return candidate_card(here.ctx, candidate_named(here.ctx, args.id))
    card = card_for(here.ctx, lesson_named(here.ctx, args.id, even_purged=True))
    return Output(_card_json(card), _card_text(card, here.now))


def _card_json(card: Card) -> dict[str, object]:
    lesson = card.lesson
    counts = ("corrections", "deliveries", "repeats", "repeats_after_delivery", "firings", "helped", "harmed", "trials")
    return {
        **lesson_json(lesson),
        "since": timestamp(card.since),
        "reason": readable(lesson, card.reason),
        "excerpt": readable(lesson, sanitize(card.excerpt)),
        **{name: getattr(card, name) for name in counts},
        **{f"rules_{name}": getattr(card.catches, name) for name in ("fired", "heeded", "overridden")},
        "last_delivered_at": timestamp(card.last_delivered_at),
        "outcomes": [
            {"at": timestamp(each.at), "kind": each.kind, "note": readable(lesson, each.note)} for each in card.outcomes
        ],
        "chance_of_harm": card.chance_of_harm,
        "predecessor": card.predecessor.label if card.predecessor else None,
        "revised_by": [each.label for each in card.revisions],
        "conflicts_with": [each.label for each in card.rivals],
    }


def _card_text(card: Card, now: float) -> str:
    lesson = card.lesson
    sections = (_standing(card, now), _content(card, now), _evidence(card), _relatives(card))
    rows: list[tuple[str, str]] = []
    for section in sections:
        filled = [(name, text) for name, text in section if text]
        if filled:
            rows.append(("", ""))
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
        ("your words", lesson.quote),
        ("written in", lesson.written_in),
        ("then ran" if lesson.repair == NO_REPAIR else "fix", lesson.fix or ""),
        ("verified", lesson.verified),
        ("subject", lesson.subject),
        ("tags", lesson.tags),
        ("guard", lesson.guard_trigger and f"{lesson.guard_trigger} ({_guard_standing(lesson, now)})"),
        ("trigger", f"{trigger_of(lesson)} ({_guard_standing(lesson, now)})" if lesson.trigger else ""),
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
        ("catches", catches_text(card.catches) or ("none" if card.lesson.trigger else "")),
        ("firings", _listed(firings) or ("" if card.lesson.trigger else "none")),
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


def add_history_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", nargs="?", help="one lesson; without it, this project's and global ones")
    parser.add_argument("--all", action="store_true", help=f"every project, and more than the latest {_LATEST_CHANGES}")


def run_history(args: argparse.Namespace, here: Workspace) -> Output:
    if args.id is None:
        entries = ledger.of_project(here.ctx.db, None if args.all else here.project_id)
    else:
        entries = ledger.of_lesson(here.ctx.db, lesson_named(here.ctx, args.id, even_purged=True).id)
    latest = entries if args.all else entries[-_LATEST_CHANGES:]
    return Output(
        [entry_json(entry) for entry in entries], _history_text(latest, len(entries)) if entries else _NO_HISTORY
    )


def _history_text(latest: list[ledger.Entry], total: int) -> str:
    named = {entry.lesson.id: entry.lesson for entry in latest}
    lines = [table((bold(lesson.label), title_of(lesson)) for _, lesson in sorted(named.items())), ""]
    if total > len(latest):
        lines.append(dim(f"… {total - len(latest):,} earlier; --all shows them."))
    return "\n".join([*lines, _timeline_table(latest), *withheld_notice(named.values())])


def _timeline_table(entries: list[ledger.Entry]) -> str:
    rows = [(date_and_time(entry.at), *entry_row(entry)) for entry in entries]
    return table(rows, ("when", "id", "what", "state", "why"))
