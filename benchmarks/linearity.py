"""Whether each reader of outside text takes linear time, on seeded hostile input.

    python benchmarks/linearity.py

Each input is a short random fragment, repeated. The figure is the worst growth in CPU time for 8 times the input:
8 is linear, and 64 is quadratic.
"""

from __future__ import annotations

import gc
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

from myerror.core.corrections.cues import is_correction
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.model import ERROR, Call
from myerror.core.redaction.secrets import redact
from myerror.core.sanitize import sanitize
from myerror.core.shell.parser import Parser
from myerror.host.payload import UnusableInputError, decode
from myerror.host.transcript import Reader

SMALL, GROWTH, FRAGMENTS = 12_000, 8, 150
_TOO_QUICK_TO_JUDGE = 0.005
_SHELL = (
    "a",
    " ",
    "\n",
    ";",
    "|",
    "&&",
    "'",
    '"',
    "`",
    "$(",
    "${",
    "(",
    ")",
    "\\",
    "<<",
    ">",
    "#",
    "cd x",
    "if ",
    "=",
    "-",
)
_ERRORS = ("a", " ", "\n", ": ", "'", "not found", "error", "unknown option ", "--x", "\x1b[", "bash: line 1: ", "/")
_SECRETS = ("a", " ", "\n", "TOKEN=", "--password ", "://", ":", "@", '"', "sk-", "-----BEGIN ", "eyJ", ".", "mysql -p")
_PROSE = ("a", " ", "\n", "no, ", "you ", "<", ">", "system", "ignore ", "```", '"', "\u200b", "don't ", ".")
_JSON = ("[", "]", "{", "}", '"a"', ":", ",", "1", '"user"', "\n", "\\", '"')
_RECORDS = tuple(
    json.dumps({"type": kind, "message": {"content": [block]}}) + "\n"
    for kind, block in (
        ("assistant", {"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "ls"}}),
        ("user", {"type": "tool_result", "tool_use_id": "a", "content": "x"}),
    )
)


def read_hook_input(text: str) -> None:
    with suppress(UnusableInputError):
        decode(f'{{"hook_event_name": "Stop", "more": [{text}0]}}'.encode())


def read_transcript(text: str) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        Reader(file.name).read(len(text) + 1)


READERS: dict[str, tuple[Callable[[str], object], tuple[str, ...]]] = {
    "shell parser": (lambda text: Parser(text).script(), _SHELL),
    "diagnosis, by command": (lambda text: diagnose(Call(text, ERROR, "bash: a: command not found", 127)), _SHELL),
    "diagnosis, by output": (lambda text: diagnose(Call("a --x | b", ERROR, text, 1)), _ERRORS),
    "redaction": (redact, _SECRETS),
    "lesson cleaning": (sanitize, _PROSE),
    "correction detection": (is_correction, _PROSE),
    "hook reader": (read_hook_input, _JSON),
    "transcript reader": (read_transcript, (*_JSON, *_RECORDS)),
}


def seconds(read: Callable[[str], object], fragment: str, size: int) -> float:
    times = []
    for extra in range(3):  # each a little longer, so that no remembered answer serves
        text = fragment * (size // len(fragment) + extra)
        start = time.process_time()
        read(text)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    gc.disable()  # as in a hook
    for name, (read, pieces) in READERS.items():
        rng = random.Random(name)
        fragments = {"".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(FRAGMENTS)} | set(pieces)
        timed = [(seconds(read, each, SMALL * GROWTH), seconds(read, each, SMALL), each) for each in sorted(fragments)]
        judged = [(large / small, large, each) for large, small, each in timed if large > _TOO_QUICK_TO_JUDGE]
        if judged:
            growth, large, fragment = max(judged)
            print(f"{name:22} {growth:5.1f}x ({large * 1000:.0f} ms for {fragment[:30]!r})")
        else:
            print(f"{name:22} always under {_TOO_QUICK_TO_JUDGE * 1000:.0f} ms")


if __name__ == "__main__":
    main()
