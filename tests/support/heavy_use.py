"""Fills a store with days of made-up heavy use. Rows are as wide as real ones, and are written without the hooks."""

from __future__ import annotations

import random
import uuid
from pathlib import Path
from sqlite3 import Connection

from myerror.core.event import NATURAL, SHADOWED
from myerror.core.keys import fingerprint
from myerror.core.model import ACTIVE, CONVENTION, ONE_TOKEN, Lesson
from myerror.core.times import DAY
from myerror.store import db as database
from myerror.store import ledger, projects, reports
from support.cases import sql
from support.driver import Json, Plugin

CALLS, FAILURES, SESSIONS, DELIVERIES = 1500, 60, 20, 100
NEW_FAILURES, FIRINGS, NEW_COMMANDS, CLUES = 30, 10, 50, 750
_MODELS = ("claude-opus-4-1-20250805", "claude-sonnet-4-5-20250929")
_TOOLS = ("Bash", "Bash", "Bash", "Edit", "Write")


def call_id(day: int, number: int) -> str:
    return f"toolu_01{day:011}{number:011}"


class Day:
    """The same `number` always gives the same rows. Days are added in order, from 0."""

    def __init__(self, db: Connection, number: int, at: float, project: str) -> None:
        self._db, self._number, self._at, self._rng = db, number, at, random.Random(number)
        self._projects = [projects.ensure_named(db, path) for path in (project, *(f"{project}-{n}" for n in range(4)))]
        self._sessions = [str(uuid.UUID(int=self._rng.getrandbits(128))) for _ in range(SESSIONS)]

    def add(self) -> None:
        with database.writing(self._db):
            self._db.execute("INSERT OR IGNORE INTO experiments VALUES (1, ?)", (self._at,))
            self._add_calls()
            self._add_failures()
            self._add_lesson()
            self._add_evidence()

    def _insert(self, table: str, rows: list[tuple[object, ...]]) -> None:
        self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({database.placeholders(len(rows[0]))})", rows)

    def _moment(self) -> float:
        return self._at + self._rng.random() * DAY / 2

    def _project(self) -> int:
        return self._rng.choice(self._projects)

    def _words(self, count: int) -> str:
        return " ".join(f"word{int(5000 ** self._rng.random()):x}" for _ in range(count))

    def _add_calls(self) -> None:
        rng, at = self._rng, self._at
        marks = [fingerprint(call_id(self._number, n)) for n in range(CALLS)]
        where = self._projects
        self._insert(
            "calls", [(m, where[m % 5], at + n * 20.1, _MODELS[n % 2], _TOOLS[n % 5]) for n, m in enumerate(marks)]
        )
        self._insert("worked", [(self._project(), mark) for mark in marks[:NEW_COMMANDS]])
        self._insert("seen", [(mark,) for mark in marks[:10]])
        self._insert("sessions", [(session, self._project(), self._moment(), 1, 0) for session in self._sessions])
        self._insert("watermarks", [(f"/gone/projects/-app/{each}.jsonl", 1, "x" * 100) for each in self._sessions])
        if database.schema_version(self._db) > 1:
            self._insert(
                "clues", [(m, self._project(), rng.getrandbits(63), at + 0.5, at + 0.5) for m in marks[:CLUES]]
            )

    def _add_failures(self) -> None:
        for n in range(FAILURES):
            earlier = max(0, self._number - (n >= NEW_FAILURES) * self._rng.randrange(30))
            candidate = earlier * NEW_FAILURES + n % NEW_FAILURES + 1
            project, at, session = self._projects[candidate % 5], self._moment(), self._rng.choice(self._sessions)
            cause, name = (
                ("semantic", "missing_path")[candidate % 2],
                f"no such file: src/components/{candidate:08}.tsx",
            )
            self._db.execute(
                """INSERT INTO candidates (id, project_id, identity, kind, state, tool, cause, signature, command,
                excerpt, count, session, first_at, last_at) VALUES (?, ?, ?, 'failure', 'open', 'Bash', ?, ?, ?, ?, 1,
                ?, ?, ?) ON CONFLICT (id) DO UPDATE SET count = count + 1, last_at = excluded.last_at""",
                (candidate, project, candidate, cause, name, self._words(20), self._words(15), session, at, at),
            )
            self._insert(
                "mistakes", [(None, candidate, project, "failure", cause, name, session, at, _MODELS[n % 2], "Bash")]
            )

    def _add_lesson(self) -> None:
        lesson = Lesson()
        lesson.project_id, lesson.state, lesson.created_at = self._projects[self._number % 5], ACTIVE, self._at
        lesson.title, lesson.cause, lesson.rule = self._words(6), self._words(12), self._words(16)
        lesson.signature, lesson.verified = lesson.title, self._words(8)
        for action in ("learned", "activated"):
            ledger.save(self._db, lesson, self._at, action)

    def _add_evidence(self) -> None:
        rng, lessons = self._rng, self._number + 1
        for n in range(DELIVERIES):
            lesson, session, at = int(lessons ** rng.random()), rng.choice(self._sessions), self._moment()
            self._insert(
                "evidence", [(None, lesson, "delivered", None, at, self._project(), session, n % 9 == 0, "prompt")]
            )
            self._insert("in_context", [(session, "", lesson, at)])
        for n in range(FIRINGS):
            lesson, session, at = int(lessons ** rng.random()), rng.choice(self._sessions), self._moment()
            call, project, outcome = call_id(self._number, n), self._project(), ("confirmed", "refuted")[n == 0]
            kind, value = ("repeat", 1) if n else ("corrected", self._number * NEW_FAILURES + 1)
            self._insert("evidence", [(None, lesson, kind, call, at, project, session, value, "")])
            how = (session, NATURAL, SHADOWED, at, 0, 1, outcome, at + 1)
            self._insert("firings", [(None, call, lesson, (ONE_TOKEN, CONVENTION)[n % 2], project, *how)])


def figures(plugin: Plugin, project: str) -> Json:
    """Every counter that a user can read."""
    cwd = Path(project)
    experiment = plugin.json("experiment")
    return {
        "doctor": plugin.json("doctor")["counters"],
        "status": {
            name: value for name, value in plugin.json("status", cwd=cwd).items() if name in reports.COUNTER_NAMES
        },
        "health_counts": sql(plugin, "SELECT * FROM health_counts"),
        "models": _without(plugin.json("models", cwd=cwd), "example"),
        "experiment": [experiment[key] for key in ("started_at", ONE_TOKEN, CONVENTION)],
        "why": [plugin.json("why", str(number), cwd=cwd) for number in (1, 2, 3)],
    }


def _without(value: object, key: str) -> object:
    if isinstance(value, dict):
        return {name: _without(each, key) for name, each in value.items() if name != key}
    return [_without(each, key) for each in value] if isinstance(value, list) else value
