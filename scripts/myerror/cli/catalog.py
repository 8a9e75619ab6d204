"""Every command, grouped by what a user wants to do. `--help` and the command reference are made from it."""

from __future__ import annotations

import argparse
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from myerror.cli.workspace import Output, Workspace


class Command(NamedTuple):
    name: str
    module: str  # in commands/, with `run_NAME` and, if the command takes any, `add_NAME_arguments`
    summary: str
    example: str

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        if add := getattr(self._imported(), f"add_{self.name}_arguments", None):
            add(parser)

    def run(self, args: argparse.Namespace, here: Workspace) -> Output:
        output: Output = getattr(self._imported(), f"run_{self.name}")(args, here)
        return output

    def _imported(self) -> ModuleType:
        return import_module(f"myerror.cli.commands.{self.module}")


GROUPS: dict[str, tuple[Command, ...]] = {
    "Every day": (
        Command("scan", "scan", "Find the mistakes that recur in your past sessions", "scan --dry-run"),
        Command("status", "experiment", "Show this project's counters in one line", "status"),
        Command("lessons", "lessons", "List this project's lessons, and the global ones", "lessons --at yesterday"),
        Command("review", "review", "List what deserves a decision", "review"),
        Command(
            "learn", "learn", "Record a rule, or a lesson whose fix was seen to work", "learn --stdin < lesson.json"
        ),
        Command("digest", "digest", "Print what you said in past sessions, for Claude to read", "digest --page 2"),
        Command("backtest", "backtest", "Show where a rule would have acted in past sessions", "backtest ERR-7"),
        Command("edit", "learn", "Change a lesson's wording, trigger or action", "edit ERR-7 --action remind"),
        Command("forget", "changes", "Stop using a lesson or a candidate, or erase it", "forget ERR-7"),
        Command("doctor", "doctor", "Check that everything works, and say how to mend it", "doctor --check"),
    ),
    "See what it knows": (
        Command("why", "lessons", "Show the evidence behind a lesson or a candidate", "why ERR-7"),
        Command("facts", "facts", "List what errors have proved about this project and machine", "facts"),
        Command("explain", "explain", "Say why a failure was, or was not, learned", "explain CAND-3"),
        Command("history", "lessons", "Show every change to a lesson, or to all", "history ERR-7"),
        Command("patterns", "patterns", "Group mistakes that recur, by severity", "patterns"),
        Command("models", "patterns", "Compare the models' mistakes per call", "models"),
        Command("report", "report", "Write everything as one HTML page", "report --output report.html"),
        Command("demo", "demo", "Watch the whole loop in a throw-away project", "demo"),
    ),
    "Correct it": (
        Command("feedback", "changes", "Say that a lesson helped, harmed or is wrong", "feedback ERR-7 --wrong"),
        Command("rollback", "changes", "Undo a revision", "rollback ERR-8"),
        Command("retire", "changes", "Put away a lesson that is no longer needed", "retire ERR-7"),
        Command("restore", "changes", "Put a lesson back on trial", "restore ERR-7"),
        Command("conflicts", "changes", "List lessons that disagree", "conflicts"),
        Command("resolve", "changes", "Keep one side of a conflict", 'resolve ERR-8 --observation "we moved to uv"'),
        Command("ignore", "changes", "Dismiss candidates", "ignore CAND-3 CAND-4"),
        Command("log", "patterns", "Record a mistake by hand", 'log --pattern force-push --context "on main"'),
    ),
    "Decide whether it may block": (
        Command("experiment", "experiment", "Show how well the guards predict, and the verdict", "experiment"),
        Command("mode", "experiment", "Show or switch SHADOW and ENFORCE", "mode --set ENFORCE --only reviewed"),
        Command("trial", "trial", "Run cases with and without a lesson", "trial ERR-7 --cases c.jsonl --runner ./run"),
    ),
    "Share": (
        Command("export", "sharing", "Print lessons as a capsule, or keep them in a rules file", "export --team"),
        Command("import", "sharing", "Bring in lessons, inactive until accepted", "import .claude/my-error.json"),
        Command("accept", "sharing", "Put imported lessons to use", "accept ERR-9"),
    ),
    "Set up": (
        Command("config", "config", "List or change settings", "config stop_review off"),
        Command("mcp", "mcp", "Serve Claude's tools on standard input and output", "mcp"),
        Command("projects", "projects", "List projects, merge some, or erase one", "projects --merge ~/old/app"),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
