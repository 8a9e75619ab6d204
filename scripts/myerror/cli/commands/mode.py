from __future__ import annotations

import argparse
import os

from myerror.app.context import with_mode_override
from myerror.cli.style import bold, doubtful
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.settings import ENFORCE, SHADOW, choice
from myerror.store import settings_file

_MEANINGS = {
    (SHADOW, "all"): "guards are recorded and scored, and every call runs.",
    (ENFORCE, "all"): "a call that a guard matches is denied, with what to run instead.",
    (ENFORCE, "reviewed"): "reviewed guards deny; automatic ones are only recorded and scored.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--set", metavar="MODE", help="SHADOW or ENFORCE")
    parser.add_argument(
        "--only", metavar="GUARDS", help="with ENFORCE: `reviewed` leaves automatic guards in SHADOW, until `all`"
    )


def run(args: argparse.Namespace, here: Workspace) -> Output:
    wanted = None if args.set is None else choice("mode", args.set)
    if args.only is not None and wanted != ENFORCE:
        raise InputError("--only goes with --set ENFORCE")
    if wanted:
        narrowing = {} if args.only is None else {"enforce_only": choice("enforce_only", args.only)}
        settings_file.change(here.directory, {"mode": wanted, **narrowing})
    settings = settings_file.read(here.directory)
    stored, mode = settings.mode, with_mode_override(settings).mode
    only = settings.values["enforce_only"] if mode == ENFORCE else "all"
    lines = [f"{bold(mode)}: {_MEANINGS[mode, only]}"]
    if mode == ENFORCE:
        lines.append("Guards catch honest mistakes. They are not a security boundary.")
    if mode != stored:
        lines.append(doubtful(f"MY_ERROR_MODE overrides the stored mode, {stored}."))
    if os.environ.get("MY_ERROR_MODE", "").strip().upper() not in ("", SHADOW, ENFORCE):
        lines.append(doubtful("MY_ERROR_MODE is ignored: it must be SHADOW or ENFORCE."))
    return Output({"mode": mode, "only": only, "stored_mode": stored}, "\n".join(lines))
