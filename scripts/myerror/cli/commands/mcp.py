"""`mcp`: the server that Claude Code starts."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress

from myerror.cli.mcp.server import Server
from myerror.cli.workspace import Output, Workspace


def run_mcp(args: argparse.Namespace, here: Workspace) -> Output:
    os.umask(0o077)
    with suppress(BrokenPipeError):  # The client has gone.
        Server(here.directory).serve()
    return Output(None, "")
