from __future__ import annotations

import argparse
import gc
import os
from contextlib import closing

from myerror.app.context import Context
from myerror.app.events.scanning import Replay
from myerror.app.insight.recurring import top_recurring
from myerror.app.opening import scratch_copy
from myerror.app.upkeep import back_up
from myerror.cli.terminal import Progress
from myerror.cli.views import scan_view
from myerror.cli.views.lesson_view import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.health.paths import config_dir
from myerror.host import transcript_files
from myerror.host.history import History, OptedOut
from myerror.store import lessons, marks, projects

_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="transcripts, or folders of them (default: your own)")
    parser.add_argument("--dry-run", action="store_true", help="show the result, and store nothing")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    places = [os.path.expanduser(path) for path in args.paths] or [os.path.join(config_dir(), "projects")]
    paths = _transcripts(places, named=bool(args.paths))
    if args.dry_run or not paths:
        ctx = scratch_copy(here.ctx)
        with closing(ctx.db):
            return _scan(ctx, paths, places, dry_run=args.dry_run)
    return _scan(here.ctx_for_adding(), paths, places, dry_run=False)


def _transcripts(places: list[str], *, named: bool) -> list[str]:
    found: set[str] = set()
    for place in places:
        if os.path.isfile(place):
            found.add(os.path.realpath(place))
        elif os.path.isdir(place):
            found.update(transcript_files.under(os.path.realpath(place)))
        elif named:
            raise InputError(f"{place} is not a file or a folder")
    return sorted(found)


def _scan(ctx: Context, paths: list[str], places: list[str], *, dry_run: bool) -> Output:
    known = {lesson.id for lesson in lessons.everything(ctx.db)}
    history, replay = History(paths, marks.watermarks(ctx.db), OptedOut(ctx.settings)), Replay(ctx)
    finished, tally = _feed(history, replay), replay.tally
    replay.finish()
    learned = [lesson for lesson in lessons.everything(ctx.db) if lesson.id not in known]
    if learned:
        back_up(ctx)
    recurring = top_recurring(ctx)
    project_paths = projects.paths(ctx.db)
    data = {
        "calls": tally.calls,
        "failures": tally.failures,
        "lessons": [{**lesson_json(lesson), "project": project_paths[lesson.project_id]} for lesson in learned],
        "firings": [
            {"tool_use_id": call, "lesson": lesson_label(lesson), "outcome": outcome}
            for call, lesson, outcome in tally.firings
        ],
        "recurring": [scan_view.recurring_json(each) for each in recurring],
        "files": history.files,
        "left_out_files": history.left_out,
        "unreadable_files": history.unreadable,
        "bytes_read": history.bytes_read,
        "skipped_events": tally.skipped,
        "dry_run": dry_run,
        "finished": finished,
    }
    text = scan_view.screen(history, tally, learned, recurring, places, dry_run=dry_run, finished=finished)
    return Output(data, text, 0 if finished else _INTERRUPTED)


def _feed(history: History, replay: Replay) -> bool:
    """Whether it got to the end."""
    progress = Progress()
    gc.set_threshold(100_000)  # events hold no cycles, and looking for some took a twentieth of the time
    try:
        for batch in history.batches():
            replay.store(batch)
            done = min(1.0, history.bytes_read / max(1, history.new_bytes))
            progress.update(f"Scanning: {done:.0%}, {replay.tally.calls:,} calls")
    except KeyboardInterrupt:
        return False
    finally:
        progress.clear()
    return True
