"""Stores in the format of my-error 0.5, with made-up rows."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

COLUMNS = {
    "projects": "id root",
    "lessons": "id project_id scope title cause rule_text confidence tags created_at status source",
    "guards": "lesson_id tool_name field_name match_type pattern replacement active expires_at",
}
AUTOMATIC = "auto-verified-recovery"


def old_lesson(title: str, root: Path | None, *guards: dict[str, Any], **columns: Any) -> dict[str, Any]:
    usual = {"scope": "project" if root else "global", "cause": f"Why: {title}", "rule_text": f"Rule: {title}"}
    usual |= {"created_at": "2026-03-01T10:00:00+00:00", "status": "active", "source": "manual", "tags": "a,b"}
    return {**usual, "confidence": 0.95, "title": title, "root": root, "guards": guards, **columns}


def old_guard(match: str, pattern: str, replacement: str | None = None, **columns: Any) -> dict[str, Any]:
    usual = {"tool_name": "Bash", "field_name": "command", "active": 1}
    return {**usual, "match_type": match, "pattern": pattern, "replacement": replacement, **columns}


def write_old_store(
    path: Path, lessons: Sequence[dict[str, Any]], *, in_log: str = "rows", version: int = 6, without: str = ""
) -> Path:
    """`in_log` is what only the log holds, as after a crash: "all", "rows" or "nothing". `without` names columns."""
    columns = {
        table: [each for each in names.split() if each not in without.split()] for table, names in COLUMNS.items()
    }
    roots = {each["root"]: f"p{number}" for number, each in enumerate(lessons) if each["root"]}
    rows = {
        "projects": [{"id": name, "root": str(root)} for root, name in roots.items()],
        "lessons": [{**each, "id": at, "project_id": roots.get(each["root"])} for at, each in enumerate(lessons, 1)],
        "guards": [{**guard, "lesson_id": at} for at, each in enumerate(lessons, 1) for guard in each["guards"]],
    }
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(f"{folder}/db", isolation_level=None)) as db:
        db.executescript(f"PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA user_version = {version}")
        for table, names in columns.items():
            db.execute(f"CREATE TABLE {table} ({', '.join(names)})")
        if in_log == "rows":
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for table, names in columns.items():
            values = [[row.get(name) for name in names] for row in rows[table]]
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})", values)
        if in_log == "nothing":
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        path.parent.mkdir(parents=True, exist_ok=True)
        for suffix in ("",) if in_log == "nothing" else ("", "-wal"):
            shutil.copyfile(f"{folder}/db{suffix}", f"{path}{suffix}")
    return path


def files_of(path: Path) -> dict[str, bytes]:
    return {each.name: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
