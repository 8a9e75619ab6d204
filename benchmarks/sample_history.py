"""Writes a made-up history of Claude Code transcripts, to try `scan` and `report` on.

    python benchmarks/sample_history.py /tmp/history
    MY_ERROR_DATA_DIR=/tmp/store python scripts/my_error.py scan /tmp/history

Nothing in it was recorded, and every model is given the same habits: it shows what the output looks like, and
measures nothing. One seed gives the same sessions, in the weeks before today or before --until.
"""

from __future__ import annotations

import argparse
import json
import random
import uuid
from datetime import date, datetime, time, timedelta, timezone
from pathlib import Path

from sample_projects import PROJECTS, Habit, Project

MODELS = {"claude-opus-5-6": 5, "claude-sonnet-4-5": 4, "claude-haiku-4-5": 2}  # with their shares of the sessions


class Session:
    def __init__(self, rng: random.Random, project: Project, start: datetime) -> None:
        self.rng, self.project, self.clock = rng, project, start
        self.id = self._new_id()
        self.model = rng.choices(list(MODELS), list(MODELS.values()))[0]
        self.records: list[dict[str, object]] = []

    def play(self) -> None:
        rng, project = self.rng, self.project
        self._record("user", {"content": rng.choice(project.tasks)})
        slips = [habit for habit in project.habits if rng.random() < habit.chance]
        steps: list[Habit | None] = [*slips, *[None] * rng.randint(14, 44)]
        rng.shuffle(steps)
        for habit in steps:
            if habit:
                self._slip(habit)
            elif rng.random() < 0.025:
                self._break_a_test()
            else:
                self._bash(*rng.choice(project.routine))
        if rng.random() < 0.14:
            self._record("user", {"content": rng.choice(project.corrections)})
            self._bash(*rng.choice(project.routine))

    def _slip(self, habit: Habit) -> None:
        operand = self.rng.choice(habit.operands)
        wrong, error, fix = (text.replace("{}", operand) for text in (habit.wrong, habit.error, habit.fix))
        self._bash(wrong, error, habit.status)
        self._bash(fix, habit.output)

    def _break_a_test(self) -> None:
        command, failed, passed = self.project.tests
        self._bash(command, failed, 1)
        self._call("Edit", {"file_path": f"{self.project.path}/{self.project.source}"}, "The file has been updated.")
        self._bash(command, passed)

    def _bash(self, command: str, output: str, status: int = 0) -> None:
        self._call("Bash", {"command": command}, f"Exit code {status}\n{output}" if status else output, bool(status))

    def _call(self, tool: str, given: dict[str, str], output: str, failed: bool = False) -> None:
        call_id = f"toolu_{self._new_id()}"
        use = {"type": "tool_use", "id": call_id, "name": tool, "input": given}
        self._record("assistant", {"id": f"msg_{self._new_id()}", "model": self.model, "content": [use]})
        result = {"type": "tool_result", "tool_use_id": call_id, "content": output, "is_error": failed}
        self._record("user", {"content": [result]})

    def _record(self, role: str, message: dict[str, object]) -> None:
        self.clock += timedelta(seconds=self.rng.randint(2, 25))
        place = {"sessionId": self.id, "cwd": self.project.path, "timestamp": self.clock.isoformat()}
        self.records.append({"type": role, "uuid": self._new_id(), **place, "message": {"role": role, **message}})

    def _new_id(self) -> str:
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))


def write(folder: Path, until: date, weeks: int = 8, seed: int = 1) -> int:
    """Returns the number of sessions."""
    rng = random.Random(seed)
    midnight = datetime.combine(until, time(), timezone.utc)
    days = [midnight - timedelta(days=ago) for ago in range(weeks * 7, 0, -1)]
    starts = [day + timedelta(hours=hour) for day in days for hour in (9, 13, 16) if rng.random() < 0.6]
    for start in starts:
        session = Session(rng, rng.choice(PROJECTS), start)
        session.play()
        path = folder / session.project.path.replace("/", "-") / f"{session.id}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in session.records))
    return len(starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the transcripts")
    parser.add_argument("--until", type=date.fromisoformat, default=date.today(), help="the day after the last session")
    parser.add_argument("--weeks", type=int, default=8, help="how far back it goes")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other sessions")
    args = parser.parse_args()
    print(f"Wrote {write(args.folder, args.until, args.weeks, args.seed)} sessions to {args.folder}")


if __name__ == "__main__":
    main()
