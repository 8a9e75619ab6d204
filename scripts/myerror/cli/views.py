"""What several commands show of a lesson, a pattern, a model and the experiment, as JSON and as text.

Every command takes a lesson's words from here, which keeps imported ones from Claude until they are accepted.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime, timezone
from pathlib import PurePath
from typing import TYPE_CHECKING

from myerror.app.context import Context
from myerror.app.insight.experiment import Experiment
from myerror.app.insight.model_stats import ModelStats, Rate
from myerror.app.insight.patterns import Pattern
from myerror.cli.terminal import bad, bold, date, dim, doubtful, good, one_line, table
from myerror.core import statistics
from myerror.core.inputs import candidate_label, lesson_label
from myerror.core.model import ACTIVE, GLOBAL, GRADUATED, IMPORTED, INACTIVE, QUARANTINED, SEMANTIC, TRIAL, Lesson
from myerror.core.redaction.purged_text import without_text
from myerror.core.sanitize import sanitize
from myerror.core.severity import CRITICAL, WARNING
from myerror.core.triggers.form import as_typed, described
from myerror.health.paths import data_dir
from myerror.store import evidence, reports
from myerror.store.ledger import Entry
from myerror.store.reports import Catches

if TYPE_CHECKING:
    from myerror.app.learning.teaching import Taught

_STATE_STYLES = {ACTIVE: good, GRADUATED: good, TRIAL: doubtful, QUARANTINED: bad}

RESOLVED = "resolved"
_STANDING_STYLES = {CRITICAL: bad, WARNING: doubtful, RESOLVED: good}

MODELS_CAVEAT = "Models get different work, so a gap between them is a hint and not a ranking."


def timestamp(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, timezone.utc).isoformat(timespec="milliseconds")


def claude_session() -> str:
    """The session in whose shell this command runs, where Claude reads what it prints; empty in a terminal."""
    return os.environ.get("CLAUDE_CODE_SESSION_ID", "")


def is_withheld(lesson: Lesson) -> bool:
    """Whether Claude must not read it. Every import out of use counts, or forgetting one would reveal it."""
    unaccepted = lesson.state == INACTIVE or (lesson.source == IMPORTED and not lesson.live)
    return unaccepted and not lesson.purged and bool(claude_session())


def _how_to_read() -> str:
    launcher = os.path.join(data_dir(), "bin", "my-error")
    return f"Imported text is kept from Claude until it is accepted. Read it in a terminal, with `{launcher} why ID`."


def shown(lesson: Lesson) -> Lesson:
    return without_text(lesson) if is_withheld(lesson) else lesson


def readable(lesson: Lesson, text: str) -> str:
    """Return a text that may quote the lesson, or nothing if the lesson is withheld."""
    return "" if is_withheld(lesson) else text


def title_of(lesson: Lesson, limit: int = 80) -> str:
    if lesson.purged or is_withheld(lesson):
        return dim("(purged)" if lesson.purged else "(withheld)")
    return one_line(lesson.title, limit)


def withheld_notice(lessons: Iterable[Lesson]) -> list[str]:
    return [_how_to_read()] if any(map(is_withheld, lessons)) else []


def lesson_json(lesson: Lesson) -> dict[str, object]:
    withheld = {"withheld": _how_to_read()} if is_withheld(lesson) else {}
    lesson = shown(lesson)
    guard = {"trigger": lesson.guard_trigger, "expires_at": timestamp(lesson.guard_expires_at)}
    names = ("state", "source", "scope", "title", "cause", "rule", "confidence", "wrong", "fix", "verified", "tags")
    return {
        "id": lesson.label,
        **{name: getattr(lesson, name) for name in names},
        "subject": lesson.subject,
        "revises": lesson_label(lesson.predecessor_id) if lesson.predecessor_id else None,
        "guard": guard if lesson.guard_json and not lesson.trigger else None,
        "quote": lesson.quote or None,
        "written_in": lesson.written_in or None,
        **{"when": None, "unless": None, "action": None, **(as_typed(lesson.trigger) if lesson.trigger else {})},
        "created_at": timestamp(lesson.created_at),
        **withheld,
    }


def fact_json(ctx: Context, fact: Lesson) -> dict[str, object]:
    outcomes = reports.firing_outcomes(ctx.db, fact.id)
    return {
        "id": fact.label,
        "state": fact.state,
        "scope": fact.scope,
        "rule": sanitize(fact.rule),
        "trigger": sanitize(fact.guard_trigger),
        "sessions": sessions_of(ctx, fact),
        "hits": outcomes.get("confirmed", 0),
        "false_alarms": outcomes.get("refuted", 0),
        "created_at": timestamp(fact.created_at),
        "expires_at": timestamp(fact.guard_expires_at),
    }


def sessions_of(ctx: Context, fact: Lesson) -> int:
    return evidence.counts(ctx.db, fact.id).get(evidence.SHOWN, 0)


def taught_json(taught: Taught) -> dict[str, object]:
    return {
        **lesson_json(taught.lesson),
        "acts": trigger_of(taught.lesson) or None,
        "new": taught.is_new,
        "warning": taught.warning or None,
        "related": [{"id": each.label, "rule": each.rule} for each in taught.related],
    }


def trigger_of(lesson: Lesson) -> str:
    """Say in words when a rule acts."""
    trigger = shown(lesson).trigger
    return sanitize(described(trigger)) if trigger else ""


def summary_of(verb: str, lesson: Lesson, aside: str = "") -> str:
    """Say what has just happened to a lesson, and what it does from now on."""
    guard = f", guarding {one_line(sanitize(trigger))}" if (trigger := shown(lesson).guard_trigger) else ""
    title = title_of(lesson) if is_withheld(lesson) else one_line(sanitize(lesson.title))
    line = f"{verb} {bold(lesson.label)} ({lesson.scope}{guard}{aside}): {title}"
    return f"{line}\n  It {acts}." if (acts := trigger_of(lesson)) else line


def catches_text(catches: Catches) -> str:
    counts = {"paused": catches.paused, "denied": catches.denied, "asked": catches.asked, "reminded": catches.reminded}
    pauses = f" ({catches.heeded:,} heeded, {catches.overridden:,} overridden)"
    return ", ".join(f"{name} {count:,}{pauses if name == 'paused' else ''}" for name, count in counts.items() if count)


def styled_state(state: str) -> str:
    return _STATE_STYLES.get(state, dim)(state)


def lesson_table(lessons: list[Lesson], indent: str = "", places: dict[int, str] | None = None) -> str:
    """List lessons with their rules. With `places`, a project's lesson names its project."""
    rows: list[tuple[str, ...]] = []
    for lesson in lessons:
        scope = lesson.scope
        if places and scope != GLOBAL:
            scope = one_line(os.path.basename(places.get(lesson.project_id, ""))) or scope
        rows.append((bold(lesson.label), styled_state(lesson.state), lesson.source, scope, title_of(lesson)))
        rule = shown(lesson).rule
        details = ("" if rule.startswith(lesson.title.rstrip("…")) else rule, trigger_of(lesson))
        rows += [("", "", "", "", dim(one_line(text, 80))) for text in details if text]
    listing = table(rows, ("id", "state", "source", "scope", "lesson"), indent)
    return "\n".join([listing, *withheld_notice(lessons)])


def entry_json(entry: Entry) -> dict[str, object]:
    lesson = lesson_json(entry.lesson)
    then = {name: lesson[name] for name in ("id", "state", "title", "confidence")}
    return {"at": timestamp(entry.at), "action": entry.action, "note": readable(entry.lesson, entry.note), **then}


def entry_row(entry: Entry) -> tuple[str, ...]:
    lesson = entry.lesson
    note = one_line(readable(lesson, entry.note), 200)
    return bold(lesson.label), entry.action.replace("_", " "), styled_state(lesson.state), note


def way_forward(lesson: Lesson) -> list[str]:
    """Say what would change the lesson's state."""
    label = lesson.label
    if lesson.is_fact and lesson.live:
        return ["It is a fact, with no fix. It is in the briefing once it has happened in two sessions."]
    if lesson.deliverable and lesson.state == TRIAL:
        return ["It is served on trial. Helps in two sessions, with no harm, make it active."]
    if lesson.state == TRIAL:
        return [f"It is delivered once its mistake comes back, or at once after `my-error restore {label} --active`."]
    if lesson.state == INACTIVE:
        return [f"It is not delivered until `my-error accept {label}`."]
    return [] if lesson.live or lesson.purged else [f"{label} is not delivered, and guards nothing."]


def pattern_json(pattern: Pattern) -> dict[str, object]:
    names = ("name", "count", "severity", "resolved", "regressed", "sessions", "kind", "cause", "project")
    return {
        **{name: getattr(pattern, name) for name in names},
        "first_at": timestamp(pattern.first_at),
        "last_at": timestamp(pattern.last_at),
        "lesson": pattern.lesson.label if pattern.lesson else None,
        "candidate": candidate_label(pattern.candidate_id),
    }


def standing(pattern: Pattern) -> str:
    return RESOLVED if pattern.resolved else pattern.severity


def came_back(pattern: Pattern) -> bool:
    return pattern.regressed and not pattern.resolved


def styled_standing(pattern: Pattern) -> str:
    word = standing(pattern)
    return _STANDING_STYLES.get(word, dim)(word) + (dim(", came back") if came_back(pattern) else "")


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each project's folder name, with as many parents as tell it from the others."""
    parts = {path: PurePath(path).parts for path in paths}
    names = {}
    for path, own in parts.items():
        depth = 1
        while depth < len(own) and sum(other[-depth:] == own[-depth:] for other in parts.values()) > 1:
            depth += 1
        names[path] = str(PurePath(*own[-depth:]))
    return names


def pattern_table(patterns: list[Pattern], *, with_project: bool = False, indent: str = "") -> str:
    """List patterns. Their names come from commands and prompts, and Claude may read them, so they are cleaned."""
    projects = short_names({each.project for each in patterns})
    rows = [
        (
            styled_standing(each),
            each.count,
            each.sessions,
            date(each.last_at),
            each.lesson.label if each.lesson else dim(candidate_label(each.candidate_id)),
            *([one_line(sanitize(projects[each.project]), 30)] if with_project else []),
            one_line(sanitize(each.name), 80),
        )
        for each in patterns
    ]
    header = ("severity", "times", "sessions", "last", "see", *(["project"] if with_project else []), "pattern")
    return table(rows, header, indent)


def model_name(stats: ModelStats) -> str:
    return stats.model or "unknown model"


def cause_name(cause: str) -> str:
    return "other (semantic)" if cause == SEMANTIC else cause.replace("_", " ")


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{low * 100:.1f}–{percent(high)}"


def verdict_advice(gate: str, result: str) -> str:
    return {
        statistics.PROMOTE: "Its guards have earned the right to deny: my-error mode --set ENFORCE",
        statistics.REMOVE: f"Its guards do not predict your mistakes: my-error config {gate}_gate off",
        statistics.EXTEND: "Too little evidence so far. It is judged again every 30 days: my-error mode --set SHADOW",
        statistics.INSTRUMENT_INSUFFICIENT: "Most firings could not be scored. Check the hooks: my-error doctor",
    }.get(result, "")


def experiment_json(experiment: Experiment) -> dict[str, object]:
    gates = {
        gate: {
            **result.counts._asdict(),
            **result.standing._asdict(),
            "after_delivery": result.after_delivery._asdict(),
            "advice": verdict_advice(gate, result.standing.verdict),
        }
        for gate, result in experiment.gates.items()
    }
    return {"day": experiment.day, "started_at": timestamp(experiment.started_at), **gates}


def experiment_text(experiment: Experiment) -> str:
    if experiment.started_at is None:
        return f"{bold('Experiment')}: not started. Its 30 days begin at the first hook."
    first_verdict = f" of {statistics.PERIOD_DAYS}" if experiment.day < statistics.PERIOD_DAYS else ""
    rows = [
        (gate, *result.counts, sum(result.after_delivery), result.standing.verdict)
        for gate, result in experiment.gates.items()
    ]
    lines = [
        f"{bold('Experiment')}: day {experiment.day}{first_verdict}",
        table(rows, ("gate", *statistics.FiringCounts._fields, "of those, after delivery", "verdict"), "  "),
    ]
    for gate, result in experiment.gates.items():
        if text := verdict_advice(gate, result.standing.verdict):
            lines.append(f"  {gate}, judged on day {result.standing.judged_on_day}. {text}")
    unproven = [gate for gate, result in experiment.gates.items() if result.standing.verdict != statistics.PROMOTE]
    if 0 < len(unproven) < len(experiment.gates):
        lines.append(
            f"  One mode covers both gates. To enforce only the promoted one: my-error config {unproven[0]}_gate off"
        )
    return "\n".join(lines)
