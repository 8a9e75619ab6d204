from __future__ import annotations

import argparse
import json
import locale
import os
import platform
import shlex
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from myerror import __version__
from myerror.app.context import with_mode_override
from myerror.app.insight import experiment
from myerror.app.opening import open_store
from myerror.app.upkeep import repair
from myerror.cli.mcp.probe import handshake_problem
from myerror.cli.terminal import bad, bold, date_and_time, good, table
from myerror.cli.views import experiment_json, experiment_text, timestamp
from myerror.cli.workspace import Output, Workspace
from myerror.core.settings import Settings
from myerror.health.beacon import last_beacon, last_traceback
from myerror.health.judge import Health, judge
from myerror.health.problems import BAD_SETTINGS, Problem
from myerror.host import hints, session_kind, stable_launcher
from myerror.store import db as database
from myerror.store import reports, settings_file

_COUNTER_LABELS = {
    "lessons_active": "active lessons",
    "would_block_shadow": "would-block (SHADOW)",
    "blocked_enforce": "blocked (ENFORCE)",
    "cross_project_recalls": "cross-project recalls",
}
_PLUGIN_ROOT = Path(__file__).resolve().parents[4]


def add_doctor_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="exit with status 1 if anything is wrong")
    parser.add_argument("--repair", action="store_true", help="set a corrupt database aside and restore its backup")


def run_doctor(args: argparse.Namespace, here: Workspace) -> Output:
    repaired = repair(here.directory, here.now) if args.repair else None
    settings = settings_file.read(here.directory)
    counts, running = _figures(here, settings)
    session = os.environ.get("CLAUDE_CODE_SESSION_ID", "")
    health = judge(here.directory, here.now, session=session, cwd=here.cwd)
    if hints.sandbox_locks(here.directory):  # Hooks and the server run outside it, so that is no fault.
        health.problems = [each for each in health.problems if each.cause != "read-only"]
    _name_bad_settings(health, here.directory, settings)
    setup = _setup(here, session)
    if hints.sandbox_locks(here.directory):
        setup["sandbox"] = hints.about_sandbox(here.directory)
    silence = handshake_problem(_PLUGIN_ROOT)
    health.problems += [silence] if silence else []
    setup["server"] = "does not answer" if silence else "answers"
    off_here = session_kind.what_is_off(settings)
    traceback = last_traceback(here.directory)
    known = {**(counts or dict.fromkeys(reports.COUNTER_NAMES)), "dropped_events": health.dropped}
    data = {
        "healthy": health.healthy,
        "state": health.state,
        "problems": [{name: getattr(problem, name) for name in problem.__slots__} for problem in health.problems],
        "version": __version__,
        "mode": health.mode,
        **setup,
        "off_here": off_here,
        "faults": health.faults,
        "last_traceback": {**traceback, "at": timestamp(traceback["at"])} if traceback else None,
        "counters": known,
        "experiment": experiment_json(running) if running else None,
    }
    sections = [
        repaired,
        _verdict_text(health),
        table([(name.replace("_", " "), value or "none") for name, value in setup.items()], indent="  "),
        "\n  ".join([bold("Off in this session"), *off_here]) if off_here else None,
        _counters_text(known, health),
        _traceback_text(traceback) if traceback else None,
        experiment_text(running) if running else None,
    ]
    return Output(data, "\n\n".join(filter(None, sections)), int(args.check and not health.healthy))


def _name_bad_settings(health: Health, directory: str, settings: Settings) -> None:
    """The status line's judge sees only that a hook disliked the file. Here it is read in full."""
    if settings.problems:
        remedy = f"${{EDITOR:-vi}} {shlex.quote(settings_file.path_in(directory))}"
        named = Problem(BAD_SETTINGS, "", settings_file.complaint(directory, settings), remedy)
        health.problems = [*(each for each in health.problems if each.code != BAD_SETTINGS), named]
        health.mode = with_mode_override(settings).mode


def _figures(here: Workspace, settings: Settings) -> tuple[dict[str, int] | None, experiment.Experiment | None]:
    """None for both if the store cannot be read. Health names the cause, and zeros would hide it."""
    try:
        ctx = open_store(here.directory, create=False, settings=settings, patience=1.0)
        with closing(ctx.db):
            return reports.counters(ctx.db), experiment.history(ctx, here.now)[-1]
    except (database.Error, database.NewerSchemaError, database.ForeignDatabaseError, OSError):
        return None, None


def _setup(here: Workspace, session: str) -> dict[str, str]:
    launcher = os.path.join(here.directory, "bin", "my-error")
    hooks_file = _PLUGIN_ROOT / "hooks" / "hooks.json"
    hooks = ""
    with suppress(OSError, ValueError, KeyError):  # the pip package has no hooks of its own
        hooks = ", ".join(json.loads(hooks_file.read_bytes())["hooks"])
        if not os.path.exists(launcher):
            stable_launcher.install(here.directory, str(_PLUGIN_ROOT))
    beacon = last_beacon(here.directory, session)
    return {
        "database": database.path_in(here.directory),
        "launcher": launcher if os.path.exists(launcher) else "",
        "code": str(Path(__file__).resolve().parents[2]),
        "python": f"{platform.python_version()} ({sys.executable})",
        "sqlite": sqlite3.sqlite_version,
        "locale": f"{os.environ.get('LC_ALL') or os.environ.get('LANG') or 'C'} ({locale.getpreferredencoding(False)})",
        "oldest_client": f"Claude Code {session_kind.oldest_client()}",
        "hooks": hooks,
        "last_hook": date_and_time(beacon.time) if beacon else "",
    }


def _verdict_text(health: Health) -> str:
    state = good("healthy") if health.healthy else bad("needs attention")
    lines = [f"{bold(f'my-error {__version__}')} · {state} · mode: {health.mode}"]
    for problem in health.problems:
        lines += [f"  {bad(problem.code)}: {problem.message}", f"    To mend it: {problem.remedy}"]
    return "\n".join(lines)


def _traceback_text(traceback: dict[str, Any]) -> str:
    title = f"Last error in a hook: {traceback['error']}"
    frames = ["  {file}:{line} in {function}".format(**frame) for frame in traceback["frames"]]
    return "\n".join([f"{bold(title)} · {date_and_time(traceback['at'])} · my-error {traceback['version']}", *frames])


def _counters_text(counts: dict[str, int | None], health: Health) -> str:
    lines = [bold("Counters (all projects)")]
    for name, count in counts.items():
        lines.append(f"  {_COUNTER_LABELS.get(name, name.replace('_', ' '))}: {'unknown' if count is None else count}")
    if health.faults:
        lines.append("  faults swallowed: " + ", ".join(f"{kind} ×{count}" for kind, count in health.faults.items()))
    return "\n".join(lines)
