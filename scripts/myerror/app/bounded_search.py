"""Running users' regular expressions in a process of their own, which the system ends if one takes too long.

A signal handler cannot do this: `re` may not look at signals for many seconds.
"""

from __future__ import annotations

import marshal
import os
import sys

from myerror.core.triggers import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PATIENCE = 0.1  # It is in seconds of CPU time, so that a busy machine hides no match.
_PATIENCE_WITH_START = 1.0
_SCRIPTS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_PROGRAM = (
    "import marshal, sys; sys.path.insert(0, sys.argv[1]); from myerror.core.triggers.text import added; "
    "marshal.dump(added(*marshal.load(sys.stdin.buffer)), sys.stdout.buffer)"
)


class BoundedSearch:
    def __init__(self, most_slow: float = float("inf")) -> None:
        """Once `most_slow` expressions have been stopped, no other that could be slow is tried."""
        self.too_slow: list[str] = []  # These are not tried again.
        self._most_slow = most_slow
        self._worker: tuple[int, BinaryIO, BinaryIO] | None = None

    def added(self, expression: str, new: str, old: str) -> str | None:
        """As `text.added`, but it may raise TooSlowError."""
        if not any(word in new for word in text.needed_words(expression)):
            return None
        if text.is_quick(expression, new) and text.is_quick(expression, old):
            return text.added(expression, new, old)
        if expression in self.too_slow or len(self.too_slow) >= self._most_slow:
            raise text.TooSlowError
        try:
            ask = self._ask_worker if hasattr(os, "fork") else _ask_new_python
            found: str | None = ask((expression, new, old))
        except (EOFError, OSError):
            self.close()
            self.too_slow.append(expression)
            raise text.TooSlowError from None
        return found

    def close(self) -> None:
        if self._worker:
            process, questions, answers = self._worker
            self._worker = None
            answers.close()
            questions.close()
            os.waitpid(process, 0)

    def _ask_worker(self, question: tuple[str, str, str]) -> str | None:
        self._worker = self._worker or _start_worker()
        _, questions, answers = self._worker
        marshal.dump(question, questions)
        questions.flush()
        found: str | None = marshal.load(answers)
        return found


def _start_worker() -> tuple[int, BinaryIO, BinaryIO]:
    (question_out, question_in), (answer_out, answer_in) = os.pipe(), os.pipe()
    process = os.fork()
    if process:
        os.close(question_out)
        os.close(answer_in)
        return process, open(question_in, "wb"), open(answer_out, "rb")
    try:
        for unused in (question_in, answer_out, 1, 2):
            os.close(unused)
        _answer(open(question_out, "rb"), open(answer_in, "wb"))  # noqa: SIM115
    finally:
        os._exit(0)  # It must not run the parent's clean-up, which would touch the parent's database.


def _answer(questions: BinaryIO, answers: BinaryIO) -> None:
    """It ends with EOFError when the parent has no more questions."""
    import signal

    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    while True:
        question = marshal.load(questions)
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
        found = text.added(*question)
        signal.setitimer(signal.ITIMER_PROF, 0)
        marshal.dump(found, answers)
        answers.flush()


def _ask_new_python(question: tuple[str, str, str]) -> str | None:
    """Windows has no fork."""
    import subprocess

    argv = [sys.executable, "-I", "-S", "-c", _PROGRAM, _SCRIPTS]
    try:
        done = subprocess.run(argv, input=marshal.dumps(question), capture_output=True, timeout=_PATIENCE_WITH_START)
    except subprocess.TimeoutExpired:
        raise EOFError from None
    found: str | None = marshal.loads(done.stdout)
    return found
