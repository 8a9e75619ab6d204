"""What the real client runs without asking after a skill is invoked. With `-p`, a call that would prompt is refused."""

import json

import pytest

from support.cases import MONEY, NO_NPM, learn
from support.scripted_host import bash

NEEDS_APPROVAL = [
    "trial ERR-1 --cases cases.jsonl --runner 'touch ran'",
    "mode --set SHADOW",
    "config stop_review always",
    "export -o ran",
    "forget ERR-1",
    "retire ERR-1",
    "rollback ERR-1",
    "feedback ERR-1 --wrong",
    "learn --revises ERR-1 --rule other --verified yes",
    "review --screen",
    "review --all --screen",
    "conflicts --consolidate",
    "doctor --repair",
    "scan cases.jsonl",
]
APPROVED = {
    "doctor": ["doctor"],
    "status": ["status"],
    "scan": ["scan"],
    "review": ["why ERR-1", "history ERR-1", "conflicts", "patterns", "review"],
    "learn": ["learn --add-only --title t --cause c --rule r --verified v"],
    "forget": ["why ERR-1", "lessons"],
    "workflow": [],
}


@pytest.fixture
def program(marketplace):
    return f'python3 "{marketplace}/scripts/my_error.py"'


def refused(run):
    return [denial["tool_input"]["command"] for denial in run.events[-1]["permission_denials"]]


def test_every_skill_is_listed(marketplace):
    assert set(APPROVED) == {path.name for path in (marketplace / "skills").iterdir()}


@pytest.mark.parametrize("skill", APPROVED)
def test_a_skill_approves_only_what_it_needs(host, plugin, project, program, skill):
    learn(plugin, project, MONEY)
    (project / "cases.jsonl").write_text('{"id": "one"}\n')
    own = [f"{program} {words}" for words in APPROVED[skill]]
    others = [f"{program} {words}" for words in NEEDS_APPROVAL]
    others += [f"{command} {tail}" for command in own[:1] for tail in ("&& touch ran", "> ran", "$(touch ran)")]
    run = host.run(project, f"/my-error:{skill}", [[bash(each) for each in own + others]], allowed_tools=())
    assert sorted(refused(run)) == sorted(others) and not (project / "ran").exists()
    assert not any(result.is_error for result in run.tool_results[: len(own)])


def test_a_revision_waits_for_approval(host, plugin, project, program):
    learn(plugin, project, NO_NPM)
    revision = json.dumps({"revises": "ERR-1", "guard_tool": "none", "verified": "The user said so"})[1:-1]
    adding, revising = (
        f"{program} learn {flags} <<'END'\n{revision}\nEND" for flags in ("--add-only --stdin", "--stdin")
    )
    run = host.run(project, "/my-error:learn", [bash(adding), bash(revising)], allowed_tools=())
    assert "would replace ERR-0001" in run.tool_results[0].text
    assert "run `learn --stdin` without --add-only" in run.tool_results[0].text
    assert refused(run) == [revising] and len(plugin.json("lessons", cwd=project)) == 1

    approved = host.run(project, "/my-error:learn", [bash(revising)], allowed_tools=["Bash"])
    assert "Learned ERR-0002" in approved.tool_results[0].text


def test_the_forget_skill_works_once_approved(host, plugin, project, program):
    learn(plugin, project, MONEY)
    command = f"{program} retire ERR-1"
    host.run(project, "/my-error:forget", [bash(command)], allowed_tools=[f"Bash({command})"])
    assert plugin.json("lessons", cwd=project)[0]["state"] == "retired"
