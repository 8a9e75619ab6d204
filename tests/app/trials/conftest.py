import json
import shlex
import sys

import pytest

# Each case says how it ends with a context that holds `needs`, and without. Every question is logged.
RUNNER = """
import json, os, subprocess, sys, time
question = json.load(sys.stdin)
with open(sys.argv[1], "a") as log:
    print(json.dumps({**question, "env": dict(os.environ), "pid": os.getpid()}), file=log)
case = question["case"]
end = case["with" if case.get("needs", "ERR-") in question["context"] else "without"]
if end == "crash":
    sys.exit("the runner fell over, with API_TOKEN=hunter2hunter2")
if end == "hang":
    time.sleep(100)
print(end if isinstance(end, str) else json.dumps(end if isinstance(end, dict) else {"verified_success": end}))
"""


class Bench:
    """A project, and the files that a trial reads."""

    def __init__(self, plugin, project):
        self.plugin, self.project, self.log = plugin, project, project / "asked.jsonl"
        (project / "runner.py").write_text(RUNNER)
        self.runner = shlex.join([sys.executable, "-IS", "runner.py", str(self.log)])

    def learn(self, **fields):
        lesson = {"title": "Money kept as floats", "cause": "Rounding", "rule": "Use cents", "verified": "It added up"}
        return self.json("learn", "--stdin", stdin=json.dumps(lesson | fields))["id"]

    def file(self, records):
        path = self.project / "records.jsonl"
        path.write_text(records if isinstance(records, str) else "".join(json.dumps(one) + "\n" for one in records))
        return path

    def pairs(self, *counts, prefix=""):
        """For (broke, kept, fixed, still failing). They serve as cases, and as results."""
        ends = ((False, True), (True, True), (True, False), (False, False))
        each = [end for end, count in zip(ends, counts) for _ in range(count)]
        return [{"id": f"{prefix}{n}", "with": end[0], "without": end[1]} for n, end in enumerate(each)]

    def cli(self, *args, stdin=""):
        return self.plugin.cli(*args, cwd=self.project, stdin=stdin)

    def json(self, *args, stdin=""):
        return self.plugin.json(*args, cwd=self.project, stdin=stdin)

    def run(self, what, cases, *flags):
        return self.json("trial", what, "--cases", self.file(cases), "--runner", self.runner, *flags)

    def record(self, what, results):
        return self.json("trial", what, "--results", self.file(results))

    def asked(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]] if self.log.exists() else []

    def lesson(self, label):
        return next(each for each in self.json("lessons") if each["id"] == label)

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.plugin.data_dir.rglob("*") if path.is_file())

    @staticmethod
    def tally(report):
        return tuple(report[key] for key in ("broke", "kept", "fixed", "still_failing"))


@pytest.fixture
def bench(plugin, project):
    return Bench(plugin, project)
