"""Picking from past sessions the messages that may state a rule, and the failures that recur. Nothing is stored."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from myerror.app.context import Context
from myerror.app.learning.capture import scrubbed
from myerror.app.lifecycle import erased
from myerror.core.corrections import likelihood
from myerror.core.corrections.quotes import words_of
from myerror.core.corrections.similar import telling_words
from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, Diagnosis, diagnose
from myerror.core.event import AFTER_INTERRUPT, AT_PROMPT, PROMPT, Event
from myerror.core.inputs import shortened
from myerror.core.keys import fingerprint
from myerror.core.model import EVERYWHERE, Call
from myerror.core.sanitize import sanitize
from myerror.store import lessons, marks

_SHARE = 0.42  # Of the typed messages, this many are worth Claude's time.
_FEW = 12  # So many are always taken, if they deserve it.
_MOST_MESSAGES = 1500
_MOST_FAILURES = 8
_MOST_HELD = 6000
_LONGEST_HELD = 2400  # Far more than is shown, since a secret that is cut in two is no longer recognised.
_LONGEST_MESSAGE = 400
_LONGEST_LINE = 160
_CALLS_TO_A_CURE = 3
_SAYS_NOTHING = r"^.{0,19}$|^Traceback|FAIL|task failed|\bexpect(ed)?\b|[Aa]ssert|exit(ed with)? (code|status)"


class Times:
    """Each time that something happened. A resumed session repeats the records of the one before it, ids included."""

    def __init__(self) -> None:
        self._sessions: dict[tuple[float, str], str] = {}

    def add(self, event: Event) -> bool:
        """Returns whether it is new."""
        key = event.at, event.call.id or event.turn
        is_new = key not in self._sessions
        self._sessions.setdefault(key, event.session)
        return is_new

    @property
    def moments(self) -> list[float]:
        return [at for at, _ in self._sessions]

    @property
    def last(self) -> tuple[float, str]:
        """When it last happened, and in which session."""
        key = max(self._sessions)
        return key[0], self._sessions[key]

    @property
    def sessions(self) -> int:
        return len(set(self._sessions.values()))


@dataclass
class Message:
    """Words that the user typed, with each time that they typed them."""

    text: str
    channel: str
    score: float
    times: Times = field(default_factory=Times)

    @property
    def worth(self) -> tuple[float, float]:
        return self.score + min(self.times.sessions - 1, 3), self.times.last[0]


@dataclass
class Failure:
    """One error, with the latest time that something followed it."""

    command: str = ""
    error: str = ""
    signature: str = ""
    times: Times = field(default_factory=Times)
    then_ran: str = ""
    then_said: str = ""

    def note_said(self, text: str) -> None:
        """The user's next message is mostly about something else."""
        if not telling_words(text).isdisjoint(telling_words(f"{self.command} {self.error}")):
            self.then_said = text


class Digest:
    def __init__(self, ctx: Context) -> None:
        self.sessions: set[str] = set()
        self.typed = 0
        self._ctx = ctx
        self._messages: dict[int, Message] = {}
        self._failures: dict[int, Failure] = {}
        self._last_purge = max(marks.erased_at(ctx.db).values(), default=0.0)

    def read(self, session: Iterable[Event]) -> None:
        is_first, was_interrupted = True, False
        waiting: dict[str, tuple[Failure, int]] = {}  # Each agent's last failure, and how many calls it has made since.
        for event in session:
            self.sessions.add(event.session)
            if event.kind != PROMPT:
                self._take_call(event, waiting)
            elif event.text:
                channel = AFTER_INTERRUPT if was_interrupted and event.channel == AT_PROMPT else event.channel
                if not event.approved_plan and not self._was_erased(event, event.text):
                    self._take_message(event, channel, opens_session=is_first)
                    if "" in waiting:
                        waiting[""][0].note_said(event.text[:_LONGEST_HELD])
                is_first = was_interrupted = False
            else:
                was_interrupted = was_interrupted or event.interrupts
        self._let_go()

    def messages(self) -> list[Message]:
        """The likeliest, as they may be shown, newest first."""
        room = min(max(int(self.typed * _SHARE), _FEW), _MOST_MESSAGES)
        worthy = (each for each in self._messages.values() if each.worth[0] > 0)
        chosen = heapq.nlargest(room, worthy, key=lambda each: each.worth)
        for each in chosen:
            each.text = self._shown(each.text, _LONGEST_MESSAGE)
        return sorted(chosen, key=lambda each: each.times.last, reverse=True)

    def failures(self, project_id: int | None) -> list[Failure]:
        """Those of several sessions that no lesson answers in this project, or with None in any."""
        found: list[Failure] = []
        for each in sorted(self._failures.values(), key=lambda each: each.times.sessions, reverse=True):
            if each.times.sessions < 2 or len(found) == _MOST_FAILURES:
                break
            answers = lessons.ever_with_signature(self._ctx.db, each.signature) if each.signature else []
            if not any(project_id is None or answer.audience in (project_id, EVERYWHERE) for answer in answers):
                each.then_said = self._shown(each.then_said, _LONGEST_LINE)
                found.append(each)
        return found

    def _take_message(self, event: Event, channel: str, *, opens_session: bool) -> None:
        text = event.text[:_LONGEST_HELD]
        score = likelihood.of_message(event.text, channel, opens_session=opens_session)
        key = fingerprint(*(word for word in words_of(text) if word not in ("please", "pls", "ok", "now")))
        message = self._messages.setdefault(key, Message(text, channel, score))
        if score > message.score:
            message.text, message.channel, message.score = text, channel, score
        self.typed += message.times.add(event)

    def _take_call(self, event: Event, waiting: dict[str, tuple[Failure, int]]) -> None:
        diagnosis = diagnose(event.call)
        failure, calls = waiting.pop(event.agent, (None, 0))
        if diagnosis.result == FAILURE:
            if new := self._failure_of(event, diagnosis):
                waiting[event.agent] = new, 0
        elif failure and calls < _CALLS_TO_A_CURE:
            if not calls and diagnosis.result == SUCCESS and not self._was_erased(event, event.call.command):
                failure.then_ran = self._command(event.call)
            waiting[event.agent] = failure, calls + 1

    def _failure_of(self, event: Event, diagnosis: Diagnosis) -> Failure | None:
        """A job fails for many reasons, so without a known cause it is the error's own line that must recur."""
        if not diagnosis.deterministic and re.search(_SAYS_NOTHING, diagnosis.line):
            return None
        if event.at <= self._last_purge and erased.holds_failure(self._ctx, event, diagnosis):
            return None
        key = fingerprint(diagnosis.signature if diagnosis.deterministic else re.sub(r"\d+", "", diagnosis.line))
        failure = self._failures.setdefault(key, Failure())
        failure.times.add(event)
        if not failure.command and failure.times.sessions > 1:  # Most never recur, and are not worth redacting.
            safe = diagnose(scrubbed(self._ctx.settings, event.call, with_output=True))
            failure.command, failure.error = self._command(event.call), self._shown(safe.line, _LONGEST_LINE)
            failure.signature = safe.signature if safe.deterministic else ""
        return failure

    def _was_erased(self, event: Event, text: str) -> bool:
        return event.at <= self._last_purge and erased.holds_correction(
            self._ctx, event, self._ctx.settings.redact(text)
        )

    def _command(self, call: Call) -> str:
        return self._shown(scrubbed(self._ctx.settings, call).command, _LONGEST_LINE)

    def _shown(self, text: str, limit: int) -> str:
        return shortened(" ".join(sanitize(self._ctx.settings.redact(text)).split()), limit)

    def _let_go(self) -> None:
        """Bounds the memory, by dropping what is least likely to be shown."""
        if len(self._messages) > 2 * _MOST_HELD:
            self._messages = dict(heapq.nlargest(_MOST_HELD, self._messages.items(), key=lambda each: each[1].worth))
        if len(self._failures) > 2 * _MOST_HELD:
            kept = heapq.nlargest(
                _MOST_HELD, self._failures.items(), key=lambda each: (each[1].times.sessions, each[1].times.last)
            )
            self._failures = dict(kept)
