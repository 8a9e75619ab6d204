"""`status`, `experiment` and `mode`: how the guards have done, and whether they may deny."""

from __future__ import annotations

import argparse
import os

from myerror.app.context import with_mode_override
from myerror.app.insight import experiment
from myerror.cli.terminal import bold, count_of, date, dim, doubtful
from myerror.cli.views import experiment_json, experiment_text
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.settings import ENFORCE, SHADOW, choice
from myerror.health.beacon import dropped_events
from myerror.store import reports, settings_file

_MODE_MEANINGS = {
    (SHADOW, "all"): "guards are recorded and scored, and every call runs.",
    (ENFORCE, "all"): "a call that a guard matches is denied, with what to run instead.",
    (ENFORCE, "reviewed"): "reviewed guards deny; automatic ones are only recorded and scored.",
}


def run_status(args: argparse.Namespace, here: Workspace) -> Output:
    counts = {**reports.counters(here.ctx.db, here.project_id), "dropped_events": dropped_events(here.directory)}
    mode = here.ctx.settings.mode
    parts = (
        f"my-error {mode}",
        f"{count_of(counts['rules_fired'], 'catch', 'catches')} by rules "
        f"({counts['rules_heeded']:,} heeded, {counts['rules_overridden']:,} overridden)",
        f"{count_of(counts['failures_captured'], 'failure')} captured",
        f"{counts['verified_corrections']:,} corrected",
        count_of(counts["lessons_active"], "active lesson"),
        f"{counts['would_block_shadow']:,} would-block",
        f"{counts['blocked_enforce']:,} blocked",
        f"{counts['predictions_confirmed']:,} confirmed",
        f"{counts['predictions_refuted']:,} refuted",
    )
    return Output({**counts, "mode": mode, "project": here.project}, " · ".join(parts))


def add_experiment_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--restart", action="store_true", help="start 30 new days; the old experiment stays on record")


def run_experiment(args: argparse.Namespace, here: Workspace) -> Output:
    if args.restart:
        experiment.restart(here.ctx_for_adding(), here.now)
    *earlier, current = experiment.history(here.ctx, here.now)
    lines = [experiment_text(current)]
    for each in earlier:
        verdicts = ", ".join(f"{gate} {result.standing.verdict}" for gate, result in each.gates.items())
        lines.append(dim(f"Earlier: from {date(each.started_at or 0)}, ended on day {each.day} at {verdicts}"))
    return Output({**experiment_json(current), "earlier": list(map(experiment_json, earlier))}, "\n".join(lines))


def add_mode_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mode", metavar="MODE", nargs="?", help="the same as --set")
    parser.add_argument("--set", metavar="MODE", help="SHADOW or ENFORCE")
    parser.add_argument(
        "--only", metavar="GUARDS", help="with ENFORCE: `reviewed` leaves automatic guards in SHADOW, until `all`"
    )


def run_mode(args: argparse.Namespace, here: Workspace) -> Output:
    typed = args.mode if args.set is None else args.set
    wanted = None if typed is None else choice("mode", typed)
    if args.only is not None and wanted != ENFORCE:
        raise InputError("--only goes with --set ENFORCE")
    if wanted:
        narrowing = {} if args.only is None else {"enforce_only": choice("enforce_only", args.only)}
        settings_file.change(here.directory, {"mode": wanted, **narrowing})
    settings = settings_file.read(here.directory)
    stored, mode = settings.mode, with_mode_override(settings).mode
    only = settings.values["enforce_only"] if mode == ENFORCE else "all"
    lines = [f"{bold(mode)}: {_MODE_MEANINGS[mode, only]}"]
    if mode == ENFORCE:
        lines.append("Guards catch honest mistakes. They are not a security boundary.")
    if mode != stored:
        lines.append(doubtful(f"MY_ERROR_MODE overrides the stored mode, {stored}."))
    if os.environ.get("MY_ERROR_MODE", "").strip().upper() not in ("", SHADOW, ENFORCE):
        lines.append(doubtful("MY_ERROR_MODE is ignored: it must be SHADOW or ENFORCE."))
    return Output({"mode": mode, "only": only, "stored_mode": stored}, "\n".join(lines))
