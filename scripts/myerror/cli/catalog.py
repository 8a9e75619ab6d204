"""Every command, grouped by what a user wants to do. `--help` and the command reference are made from it."""

from __future__ import annotations

from importlib import import_module
from keyword import iskeyword
from types import ModuleType
from typing import NamedTuple


class Command(NamedTuple):
    name: str
    summary: str
    example: str

    def module(self) -> ModuleType:
        name = f"{self.name}_" if iskeyword(self.name) else self.name
        return import_module(f"myerror.cli.commands.{name}")


GROUPS: dict[str, tuple[Command, ...]] = {
    "Every day": (
        Command("scan", "Find the mistakes that recur in your past sessions", "scan --dry-run"),
        Command("status", "Show this project's counters in one line", "status"),
        Command("lessons", "List this project's lessons, and the global ones", "lessons --at yesterday"),
        Command("review", "List failures and corrections that may hold a lesson", "review"),
        Command("learn", "Record a lesson whose fix was seen to work", "learn --stdin < lesson.json"),
        Command("forget", "Stop using a lesson or a candidate, or erase it", "forget ERR-7"),
        Command("doctor", "Check that everything works, and say how to mend it", "doctor --check"),
    ),
    "See what it knows": (
        Command("why", "Show the evidence behind a lesson", "why ERR-7"),
        Command("history", "Show every change to a lesson, or to all", "history ERR-7"),
        Command("patterns", "Group mistakes that recur, by severity", "patterns"),
        Command("models", "Compare the models' mistakes per call", "models"),
        Command("report", "Write everything as one HTML page", "report --output report.html"),
        Command("demo", "Watch the whole loop in a throw-away project", "demo"),
    ),
    "Correct it": (
        Command("feedback", "Say that a lesson helped, harmed or is wrong", "feedback ERR-7 --wrong"),
        Command("rollback", "Undo a revision", "rollback ERR-8"),
        Command("retire", "Put away a lesson that is no longer needed", "retire ERR-7"),
        Command("restore", "Put a lesson back on trial", "restore ERR-7"),
        Command("conflicts", "List lessons that disagree", "conflicts"),
        Command("resolve", "Keep one side of a conflict", 'resolve ERR-8 --observation "we moved to uv"'),
        Command("ignore", "Dismiss a candidate", "ignore CAND-3"),
        Command("log", "Record a mistake by hand", 'log --pattern force-push --context "on main"'),
    ),
    "Decide whether it may block": (
        Command("experiment", "Show how well the guards predict, and the verdict", "experiment"),
        Command("mode", "Show or switch SHADOW and ENFORCE", "mode --set ENFORCE --only reviewed"),
        Command("trial", "Run cases with and without a lesson", "trial ERR-7 --cases c.jsonl --runner ./run"),
    ),
    "Share": (
        Command("export", "Print lessons as a capsule, or keep them in a rules file", "export --team"),
        Command("import", "Bring in lessons, inactive until accepted", "import .claude/my-error.json"),
        Command("accept", "Put imported lessons to use", "accept ERR-9"),
    ),
    "Set up": (
        Command("config", "List or change settings", "config stop_review off"),
        Command("projects", "List projects, or follow one that moved", "projects --merge ~/old/app"),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
