"""`review`: the patterns and candidates that may deserve a lesson, and what a model proposes for them."""

from __future__ import annotations

import argparse

from myerror.app.insight.patterns import deserves_a_decision, needing_a_lesson
from myerror.app.proposals import LEARN, Answer, Screening, screen
from myerror.cli.candidate_views import candidate_json
from myerror.cli.terminal import bold, count_of, dim, doubtful, good, one_line, table
from myerror.cli.views import lesson_json, lesson_table, pattern_json, pattern_table, title_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.model import CORRECTION, PAUSE, Candidate, Lesson
from myerror.core.sanitize import sanitize
from myerror.store import candidates, lessons, reports

_MOST_SHOWN = 15
_SESSIONS_RUNNING = 5
_NOTHING = "Nothing to review. Failures and your corrections collect here; `my-error scan` adds those of past sessions."
_NEXT = "Record a rule or a lesson with /my-error:learn, or dismiss candidates with `my-error ignore ID...`."


def add_review_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="show every candidate, failing tests and builds too")
    screen_help = "ask the commands in MY_ERROR_MODELS which of the candidates shown hold a lesson; it only proposes"
    parser.add_argument("--screen", action="store_true", help=screen_help)


def run_review(args: argparse.Namespace, here: Workspace) -> Output:
    captured = candidates.open_in(here.ctx.db, here.project_id)
    waiting = [each for each in captured if args.all or deserves_a_decision(here.ctx, each, here.now)]
    waiting.sort(key=lambda each: (each.kind == CORRECTION, each.recovered, each.count), reverse=True)
    live = [lesson for lesson in reversed(lessons.visible_in(here.ctx.db, here.project_id)) if lesson.live]
    shown = None if args.all else _MOST_SHOWN
    critical = needing_a_lesson(here.ctx, here.project_id, here.now)
    overridden = [lesson for lesson in live if _is_always_overridden(here, lesson)]
    data: dict[str, object] = {
        "patterns": list(map(pattern_json, critical)),
        "candidates": list(map(candidate_json, waiting)),
        "lessons": list(map(lesson_json, live)),
        "overridden": [lesson.label for lesson in overridden],
    }
    sections = []
    if critical:
        body = pattern_table(critical[:shown], indent="  ")
        sections.append(_section("Critical patterns without a lesson", body, len(critical), shown))
    if waiting:
        sections.append(_section("Candidates", _table(waiting[:shown]), len(waiting), shown))
    if args.screen:
        answer = screen(here.ctx, waiting[:shown])
        data["screen"] = _screen_json(answer)
        sections += [_screen_text(answer)] if waiting else []
    if sections or not overridden:
        sections.append(_NEXT if sections else _NOTHING)
    if left_out := len(captured) - len(waiting):
        sections.append(dim(f"Left out {count_of(left_out, 'candidate')} from ordinary work; --all shows them."))
    if overridden:
        sections.insert(0, _overridden_text(overridden))
    if live:
        sections.append(_section("Lessons", lesson_table(live[:shown], "  "), len(live), shown))
    return Output(data, "\n\n".join(sections))


def _is_always_overridden(here: Workspace, lesson: Lesson) -> bool:
    pauses = lesson.trigger is not None and lesson.trigger["action"] == PAUSE
    return (
        pauses and reports.overridden_sessions_running(here.ctx.db, lesson.id, _SESSIONS_RUNNING) == _SESSIONS_RUNNING
    )


def _overridden_text(rules: list[Lesson]) -> str:
    lines = [bold(f"Pauses that were overridden in {_SESSIONS_RUNNING} sessions running")]
    for rule in rules:
        lines += [
            f"  {bold(rule.label)}  {title_of(rule)}",
            f"    To only remind Claude: my-error edit {rule.label} --action remind",
        ]
    return "\n".join(lines)


def _section(title: str, body: str, total: int, shown: int | None) -> str:
    more = f"\n  … and {total - shown:,} more; --all shows them." if shown and total > shown else ""
    return f"{bold(title)}\n{body}{more}"


def _table(waiting: list[Candidate]) -> str:
    """List candidates. The review skill shows this to Claude, so tool output is cleaned like a lesson."""
    rows: list[tuple[str, ...]] = []
    for each in waiting:
        kind = "recovered" if each.recovered else each.kind
        rows.append((bold(each.label), kind, f"×{each.count}", one_line(sanitize(each.command or each.excerpt), 120)))
        if each.kind == CORRECTION and each.signature != each.excerpt:
            rows.append(("", "", "", dim(f"pattern: {one_line(sanitize(each.signature), 111)}")))
        if each.command and each.excerpt:
            rows.append(("", "", "", dim(one_line(sanitize(each.excerpt), 120))))
        if each.fix and each.fix != each.command:
            rows.append(("", "", "", f"then: {one_line(sanitize(each.fix), 114)}"))
    return table(rows, indent="  ")


def _screen_json(answer: Answer[list[Screening]]) -> dict[str, object]:
    return {
        "model": answer.model,
        "failures": [{"model": model, "reason": reason} for model, reason in answer.failures],
        "proposals": [vars(proposal) for proposal in answer.value or []],
    }


def _screen_text(answer: Answer[list[Screening]]) -> str:
    lines = [doubtful(f"`{one_line(model, 60)}` failed: {reason}") for model, reason in answer.failures]
    if not answer.value:
        return "\n".join([*lines, "No model gave a usable answer. Nothing was changed; check MY_ERROR_MODELS."])
    rows: list[tuple[str, ...]] = []
    for each in answer.value:
        worth_it = each.action == LEARN
        rows.append((bold(each.id), (good if worth_it else dim)(each.action), each.reason))
        if worth_it:
            rows += [("", "", f"{dim(name + ':')} {getattr(each, name)}") for name in ("title", "cause", "rule")]
    lines += [
        bold(f"Proposed by `{one_line(answer.model or '', 60)}`"),
        table(rows, indent="  "),
        "These are a model's guesses, and nothing was changed. A lesson still needs a fix that was seen to work.",
    ]
    return "\n".join(lines)
