"""Each trigger of tests/data/rule_cases.jsonl fires where it should, and nowhere else, through the real hooks.

An item is a step or a list of steps, of which the last is judged and the others are reported as done.
"""

import json
import shutil
import subprocess

import pytest

from support.cases import learn, rule
from support.driver import DATA, bash_call, tool_call

CASES = [json.loads(line) for line in (DATA / "rule_cases.jsonl").read_text().splitlines()]
START = "git init -qb main; git config user.name t; git config user.email t@t.invalid; git commit -qm a --allow-empty"


def call_of(step, project):
    if "write" in step:
        return tool_call("Write", file_path=str(project / step["write"]), content=step.get("text", "x\n"))
    if "edit" in step:
        return tool_call("Edit", file_path=str(project / step["edit"]), old_string=step["old"], new_string=step["new"])
    if "read" in step:
        return tool_call("Read", file_path=str(project / step["read"]))
    return tool_call(step["tool"], **step["input"]) if "tool" in step else bash_call(step["bash"])


def fires(chat, item):
    steps = item if isinstance(item, list) else [item]
    *earlier, last = [{"bash": step} if isinstance(step, str) else step for step in steps]
    for step in earlier:
        if "bash" in step:
            chat.after(call_of(step, chat.project), step.get("exit", 0), step.get("output", ""))
            continue
        if "write" in step:
            (chat.project / step["write"]).parent.mkdir(parents=True, exist_ok=True)
            (chat.project / step["write"]).write_text(step.get("text", "x\n"))
        chat.send("PostToolUse", **call_of(step, chat.project), tool_response={})
    return bool(
        chat.stop().context if "stop" in last else chat.send("PreToolUse", **call_of(last, chat.project)).denial
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_trigger_fires_where_it_should(plugin, home, case):
    (project := home / "app").mkdir()
    subprocess.run(["sh", "-ec", f"{START}\n{case.get('setup', '')}"], cwd=project, env=plugin.env, check=True)
    pristine = shutil.copytree(project, home / "pristine", symlinks=True)
    learn(plugin, project, rule(case["when"], "deny", unless=case.get("unless")))
    plugin.session(project).start()
    fired = []
    for item in (*case["fires"], *case["passes"]):
        fired += [item] if fires(plugin.session(project), item) else []
        shutil.rmtree(project)
        shutil.copytree(pristine, project, symlinks=True)
    assert fired == case["fires"]
