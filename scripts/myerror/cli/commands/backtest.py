"""`backtest`: where rules would have acted in past sessions."""

from __future__ import annotations

import argparse
import json

from myerror.app.backtesting import Backtest, Result
from myerror.app.context import lesson_named
from myerror.app.learning.teaching import drafted
from myerror.app.placing import Placing
from myerror.cli.requests import piped_json, requests_in
from myerror.cli.terminal import Progress, bold, count_of, date, dim, doubtful, one_line
from myerror.cli.views import is_withheld, shown, timestamp, trigger_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.lesson_request import LessonRequest, changes_from
from myerror.core.model import Lesson
from myerror.core.sanitize import sanitize
from myerror.host.opted_out import OptedOut
from myerror.host.sessions import sessions_in
from myerror.store import lessons

_EXCERPTS = 3
_NO_RULES = "No rule here has a trigger. `my-error learn` records one, and `my-error backtest --stdin` tries one first."
_NO_SESSIONS = "No past session of this project was found. `--history PATH` reads transcripts from elsewhere."
_NOISY = "Noisy: it would stop Claude in over half of the sessions. Narrow it, or make its action remind."
_TOO_SLOW = "Its regular expression took too long, and was not tried from then on. Make it simpler."


def add_backtest_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", metavar="ID", nargs="*", help="these lessons (default: all with a trigger or a reviewed guard)"
    )
    parser.add_argument(
        "--stdin", action="store_true", help="try rules that are not recorded, as `learn --stdin` takes them"
    )
    parser.add_argument("--history", metavar="PATH", help="all transcripts under PATH (default: this project's)")


def run_backtest(args: argparse.Namespace, here: Workspace) -> Output:
    chosen = list({lesson.id: lesson for lesson in (lesson_named(here.ctx, typed) for typed in args.ids)}.values())
    if withheld := next(filter(is_withheld, chosen), None):
        raise InputError(f"{withheld.label} was imported and is not in use; backtest it in a terminal")
    if args.stdin:
        chosen += _proposed(here)
    elif not chosen:
        visible = lessons.visible_in(here.ctx.db, here.project_id)
        chosen = [lesson for lesson in visible if lesson.live and lesson.check and not lesson.check.automatic]
    paths = here.transcripts(args.history)
    if not chosen:
        return Output([], _NO_RULES)
    backtest = _replayed(chosen, paths, here)
    results = list(backtest.results.values())
    text = "\n\n".join(_text(result, backtest) for result in results) if backtest.sessions else _NO_SESSIONS
    return Output([_json(result, backtest) for result in results], text)


def _proposed(here: Workspace) -> list[Lesson]:
    """They have no ids, so each gets a negative one."""

    def checked(given: object) -> LessonRequest:
        request = changes_from(given)
        request.guard()
        return request

    found = [drafted(request, None, 0, here.now) for request in requests_in(piped_json(), checked)]
    for number, lesson in enumerate(found, 1):
        lesson.id, lesson.project_id = -number, -1
    return found


def _replayed(chosen: list[Lesson], paths: list[str], here: Workspace) -> Backtest:
    backtest, progress = Backtest(chosen, here.ctx.settings), Progress()
    try:
        for session in sessions_in(paths, backtest.kinds, Placing(here.ctx.db), OptedOut(here.ctx.settings)):
            backtest.replay(session)
            progress.update(f"Replayed {count_of(len(backtest.sessions), 'session')}")
    finally:
        backtest.search.close()
        progress.clear()
    return backtest


def _is_too_slow(result: Result, backtest: Backtest) -> bool:
    return any(json.dumps(expression) in result.lesson.guard_json for expression in backtest.search.too_slow)


def _json(result: Result, backtest: Backtest) -> dict[str, object]:
    lesson = shown(result.lesson)
    return {
        "id": lesson.label if lesson.id > 0 else None,
        "rule": lesson.rule,
        "sessions": len(backtest.sessions),
        "sessions_hit": result.sessions_hit,
        "stops": result.stops,
        "noisy": backtest.is_noisy(result),
        "too_slow": _is_too_slow(result, backtest),
        "calls": result.calls if result.commands else None,
        "hits": [
            {**each._asdict(), "at": timestamp(each.at)} for each in sorted(result.matches, key=lambda each: each.at)
        ],
    }


def _text(result: Result, backtest: Backtest) -> str:
    lesson = result.lesson
    name = lesson.label if lesson.id > 0 else f"{-lesson.id}."
    lines = [f"{bold(name)} {one_line(sanitize(lesson.rule), 200)}"]
    if not lesson.check:
        return f"{lines[0]}\n  It has no trigger, so Claude is told it at the start of each session."
    lines.append(dim(f"It {trigger_of(lesson)}." if lesson.trigger else f"It guards {sanitize(lesson.guard_trigger)}."))
    lines.append(_counts(result, len(backtest.sessions)))
    latest = {each.excerpt + each.why: each for each in sorted(result.matches, key=lambda each: each.at)}
    for each in list(latest.values())[-_EXCERPTS:]:
        lines.append(f"{dim(date(each.at))}  {one_line(each.excerpt, 100)}")
    lines += [doubtful(_NOISY)] if backtest.is_noisy(result) else []
    lines += [doubtful(_TOO_SLOW)] if _is_too_slow(result, backtest) else []
    return "\n  ".join(lines)


def _counts(result: Result, sessions: int) -> str:
    matched = len(result.matches)
    what = (
        f"{matched:,} of {result.calls:,} {' or '.join(f'`{each}`' for each in result.commands)}"
        if result.commands
        else count_of(matched, "time")
    )
    stops = f", and would have stopped Claude {count_of(result.stops, 'time')}" if result.stops else ""
    return f"It matched {what}, in {result.sessions_hit:,} of {count_of(sessions, 'session')}{stops}."
