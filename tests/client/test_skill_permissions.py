"""What the real client runs without asking after a skill is invoked. With `-p`, a call that would prompt is refused."""

import json

import pytest

from support.cases import MONEY, TYPO, learn
from support.scripted_host import bash, call
from support.server import PREFIX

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
# Each skill's own command, and whether it may use the tool that reports.
APPROVED = {
    "doctor": ("doctor", False),
    "status": ("status", False),
    "scan": ("scan --within 30", True),
    "review": ("review", True),
    "forget": ("", True),
    "mode": ("", True),
    "run": ("", True),
    "learn": ("", False),
    "workflow": ("", False),
}
SHOW = call(f"{PREFIX}show", args=["why", "ERR-1"])
WRITING = [call(f"{PREFIX}change", args=["forget", "ERR-1"]), call(f"{PREFIX}learn", rule="r", quote="a b c")]


@pytest.fixture
def program(marketplace):
    return f'sh "{marketplace}/scripts/my_error.sh"'


def refused(run):
    return sorted(json.dumps(denial["tool_input"]) for denial in run.events[-1]["permission_denials"])


def test_every_skill_is_listed(marketplace):
    assert set(APPROVED) == {path.name for path in (marketplace / "skills").iterdir()}


@pytest.mark.parametrize("skill", APPROVED)
def test_a_skill_approves_only_what_it_needs(host, plugin, project, program, skill):
    learn(plugin, project, MONEY)
    (project / "cases.jsonl").write_text('{"id": "one"}\n')
    words, may_show = APPROVED[skill]
    own = [bash(f"{program} {words}")] if words else []
    others = [bash(f"{program} {each}") for each in NEEDS_APPROVAL] + WRITING
    others += [bash(f"{program} {words} {tail}") for tail in ("&& touch ran", "> ran", "$(touch ran)")]
    (own if may_show else others).append(SHOW)
    run = host.run(project, f"/my-error:{skill}", [own + others], allowed_tools=())
    assert refused(run) == sorted(json.dumps(each["input"]) for each in others) and not (project / "ran").exists()
    assert not any(result.is_error for result in run.tool_results[: len(own)])


def test_skills_work_in_the_sandbox_and_a_command_there_names_it(host, plugin, project, program, turn_sandbox_on):
    host.run(project, "go", [bash(TYPO[0])])
    learn(plugin, project, MONEY)
    turn_sandbox_on()
    for skill, expected in {"doctor": "· healthy ·", "status": "1 failure captured", "review": "CAND-0001"}.items():
        assert host.run(project, f"/my-error:{skill}", allowed_tools=()).model_saw(expected), skill
    scan = host.run(project, "/my-error:scan", [call(f"{PREFIX}show", args=["scan"])], allowed_tools=())
    assert scan.model_saw("sandbox.filesystem.allowWrite") and "Nothing recurs" in scan.tool_results[0].text
    script = [bash(f"{program} {words}") for words in ("forget ERR-1", "export --team", "report")]
    script += [call(f"{PREFIX}change", args=args) for args in (["mode", "ENFORCE"], ["export", "--team"], ["report"])]
    run = host.run(project, "/my-error:mode ENFORCE", script, allowed_tools=["Bash", f"{PREFIX}change"])
    assert all("sandbox.filesystem.allowWrite" in each.text for each in run.tool_results[:3])
    assert not any(each.is_error for each in run.tool_results[3:]) and plugin.json("mode")["mode"] == "ENFORCE"
