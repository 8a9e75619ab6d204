from __future__ import annotations

import argparse

from myerror.cli.style import count_of
from myerror.cli.workspace import Output, Workspace
from myerror.health.beacon import dropped_events
from myerror.store import reports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace, here: Workspace) -> Output:
    counts = {**reports.counters(here.ctx.db, here.project_id), "dropped_events": dropped_events(here.directory)}
    mode = here.ctx.settings.mode
    parts = (
        f"my-error {mode}",
        f"{count_of(counts['failures_captured'], 'failure')} captured",
        f"{counts['verified_corrections']:,} corrected",
        count_of(counts["lessons_active"], "active lesson"),
        f"{counts['would_block_shadow']:,} would-block",
        f"{counts['blocked_enforce']:,} blocked",
        f"{counts['predictions_confirmed']:,} confirmed",
        f"{counts['predictions_refuted']:,} refuted",
    )
    return Output({**counts, "mode": mode, "project": here.project}, " · ".join(parts))
