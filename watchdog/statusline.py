#!/usr/bin/env python3
"""Claude Code status line: the bar in MY_ERROR_STATUSLINE_WRAP, if any, then my-error's health.

A non-zero exit would blank the whole bar, and a fault in either part must leave the other on screen.
So the wrapping is done here, with nothing imported from the health package.
"""

from __future__ import annotations

import os
import sys
import time

WRAP_SECONDS = 5


def other_bar(command: str, stdin: bytes) -> bytes:
    """Returns whatever the command printed, even if it then failed or hung.

    Importing subprocess would double our cost.
    """
    import select

    env = {name: value for name, value in os.environ.items() if name != "MY_ERROR_STATUSLINE_WRAP"}
    if not hasattr(os, "posix_spawn"):
        return other_bar_on_windows(command, stdin, env)
    (input_end, feed), (result, output_end) = os.pipe(), os.pipe()
    wiring = [(os.POSIX_SPAWN_DUP2, input_end, 0), (os.POSIX_SPAWN_DUP2, output_end, 1)]
    sigpipe, sigkill = 13, 9
    child = os.posix_spawn("/bin/sh", ["sh", "-c", command], env, file_actions=wiring, setpgroup=0, setsigdef=[sigpipe])
    os.close(input_end)
    os.close(output_end)
    printed, feeding, deadline = b"", [feed], time.monotonic() + WRAP_SECONDS
    while time.monotonic() < deadline:
        readable, writable, _ = select.select([result], feeding, [], 0.05)
        if readable:
            chunk = os.read(result, 65536)
            if not chunk:
                return printed
            printed = (printed + chunk)[:65536]
        elif writable:
            try:
                stdin = stdin[os.write(feed, stdin[: select.PIPE_BUF]) :]
            except BrokenPipeError:
                stdin = b""
            if not stdin:
                os.close(feeding.pop())
        elif os.waitpid(child, os.WNOHANG)[0]:  # done, though something that it started still holds the pipe
            return printed + (os.read(result, 65536) if select.select([result], [], [], 0)[0] else b"")
    os.killpg(child, sigkill)
    return printed


def other_bar_on_windows(command: str, stdin: bytes, env: dict[str, str]) -> bytes:
    """Windows cannot wait on a pipe for a limited time, so files carry the text. Git Bash has put its sh on PATH."""
    import contextlib
    import subprocess
    import tempfile

    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(stdin)
        given.seek(0)
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(["sh", "-c", command], stdin=given, stdout=printed, env=env, timeout=WRAP_SECONDS)
        printed.seek(0)
        return printed.read(65536)


def our_bar(stdin: bytes) -> str:
    here = os.path.dirname(os.path.realpath(__file__))
    installed = os.path.isdir(os.path.join(here, "myerror"))
    sys.path.insert(0, here if installed else os.path.join(os.path.dirname(here), "scripts"))
    try:
        from myerror.health.paths import cache_bytecode

        cache_bytecode(sys.path[0])
        from myerror.health.judge import bar, record_run

        line = bar(stdin)
        record_run(time.time())
    except Exception as error:
        return f"🧠 ME ⚠️ STATUS LINE BROKEN ({type(error).__name__})"
    return line


def main() -> None:
    stdin = sys.stdin.buffer.read() if sys.stdin and not sys.stdin.isatty() else b""
    command = os.environ.get("MY_ERROR_STATUSLINE_WRAP")
    try:
        first = other_bar(command, stdin) if command else b""
    except Exception:
        first = b""
    if first and not first.endswith(b"\n"):
        first += b" | "
    os.write(1, first)
    os.write(1, our_bar(stdin).encode(errors="replace") + b"\n")


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)
