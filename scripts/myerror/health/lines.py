"""The status line's and the watchdog's text, from the JSON that Claude Code gives them."""

from __future__ import annotations

import os
import time

from myerror.health.beacon import beacon_path
from myerror.health.files import parse_object, text_at
from myerror.health.judge import ABSENT, COUNTS, IN_DOUBT, WORKING, Health, judge
from myerror.health.liveness import NO_HOOK_YET
from myerror.health.paths import data_dir

MARKS = {WORKING: "✅", IN_DOUBT: "⚠️", ABSENT: "❌"}
START_UP_SECONDS = 2


def bar(stdin: bytes) -> str:
    health = _judge_input(stdin, COUNTS)
    if not health.healthy:
        return f"🧠 ME {MARKS[health.state]} {_trouble(health)}"
    return "🧠 ME ✅ {} · {} · L{lessons_active} · X{cross_project_recalls}".format(
        health.version, health.mode, **health.counts
    )


def watchdog_line(stdin: bytes) -> str:
    health = _judge_input(stdin, (*COUNTS, "failures_captured", "verified_corrections", "repeats"))
    if not health.healthy:
        gravest = health.problems[0]
        return f"🧠 my-error {MARKS[health.state]} {_trouble(health)} · {gravest.message} Run: {gravest.remedy}"
    return (
        "🧠 my-error ✅ {} · failures {failures_captured} · corrected {verified_corrections}"
        " · lessons {lessons_active} · repeats {repeats} · {}"
    ).format(health.version, health.mode, **health.counts)


def _trouble(health: Health) -> str:
    return " · ".join(f"{each.code} ({each.cause})" if each.cause else each.code for each in health.problems)


def _judge_input(stdin: bytes, counts: tuple[str, ...]) -> Health:
    given, data = parse_object(stdin), data_dir()
    session, transcript = text_at(given, "session_id"), text_at(given, "transcript_path")
    cwd = text_at(given, "workspace", "project_dir") or os.environ.get("CLAUDE_PROJECT_DIR") or text_at(given, "cwd")

    def look() -> Health:
        return judge(data, time.time(), session=session, transcript=transcript, cwd=cwd, counts=counts)

    health = look()
    # The bar is first drawn while SessionStart is still running, and not again until the user types.
    starting = (
        session and health.problems and health.problems[0].cause == NO_HOOK_YET and not os.path.exists(transcript)
    )
    return look() if starting and _appears(beacon_path(data, session)) else health


def _appears(path: str) -> bool:
    deadline = time.monotonic() + START_UP_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)
        if os.path.exists(path):
            return True
    return False
