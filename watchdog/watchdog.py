#!/usr/bin/env python3
"""A UserPromptSubmit hook for the user's own settings: shows my-error's health, and tells the model nothing."""

from __future__ import annotations

import json
import os
import sys


def message() -> str:
    folder = os.path.dirname(os.path.realpath(__file__))
    installed = os.path.isdir(os.path.join(folder, "myerror"))
    sys.path.insert(0, folder if installed else os.path.join(os.path.dirname(folder), "scripts"))
    try:
        from myerror.health.paths import cache_bytecode

        cache_bytecode(sys.path[0])
        from myerror.health.judge import watchdog_line

        return watchdog_line(sys.stdin.buffer.read())
    except Exception as error:
        return f"🧠 my-error ⚠️ WATCHDOG BROKEN ({type(error).__name__}) · Run install-watchdog.sh again."


if __name__ == "__main__":
    try:
        os.write(1, json.dumps({"systemMessage": message()}).encode() + b"\n")
    finally:
        os._exit(0)  # exit status 2 would drop the user's prompt
