"""`facts`: listing what errors have proved."""

from __future__ import annotations

import argparse
import os

from myerror.app.instruction_lines import Instructions
from myerror.app.known_facts import standing_of
from myerror.cli.terminal import bold, dim, one_line, table
from myerror.cli.views import fact_json, sessions_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.model import GLOBAL
from myerror.core.sanitize import sanitize
from myerror.store import lessons, projects

_NONE = "No facts here yet. They come from errors as you work, and `my-error scan` finds them in past sessions."
_OFF = "Facts are off. `my-error config facts tell` turns them on."
_CLOSING = "Claude is told those that recurred at the start of a session. `my-error forget ID` stops one."


def add_facts_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every project's facts, and those that were stopped")


def run_facts(args: argparse.Namespace, here: Workspace) -> Output:
    ctx = here.ctx
    found = (
        lessons.facts(ctx.db, None)
        if args.all
        else [each for each in lessons.facts(ctx.db, here.project_id) if each.live]
    )
    found.sort(key=lambda fact: (not fact.live, -sessions_of(ctx, fact)))
    paths, instructions = projects.paths(ctx.db), Instructions(here.root)
    data, rows = [], []
    for fact in found:
        is_here = fact.audience in (0, here.project_id)
        known = fact_json(ctx, fact)
        known["standing"] = standing = standing_of(fact, here.now)
        known["named_at"] = named_at = (instructions.line_with(fact.mistake) if is_here else "") or None
        data.append({**known, "project": paths.get(fact.project_id)})
        scope = "machine" if fact.scope == GLOBAL else one_line(os.path.basename(paths.get(fact.project_id, "")), 30)
        says = one_line(sanitize(fact.rule), 200) + (f" ({named_at} names it.)" if named_at else "")
        rows.append((bold(fact.label), standing, scope, known["sessions"], known["hits"], known["false_alarms"], says))
    listing = table(rows, ("id", "state", "where", "sessions", "hits", "false alarms", "fact")) if rows else _NONE
    closing = _OFF if ctx.settings.values["facts"] == "off" else _CLOSING if rows else ""
    return Output(data, f"{listing}\n{dim(closing)}" if closing else listing)
