"""The real Codex CLI and Copilot CLI, each with this plugin and a scripted model."""

import json

import pytest

from support.other_hosts import Codex, Copilot, first_seen
from support.scripted_host import PLUGIN_ID, call

pytestmark = pytest.mark.client

TAGS = {"rule": "Never create git tags", "quote": "no tags", "when": {"command": "git tag"}}
RULES = [
    {"rule": "Write British English", "quote": "British, please"},
    {"rule": "Leave the lock file alone", "quote": "not the lock", "when": {"edit": "*.lock"}, "action": "deny"},
    {"rule": "Ask before a release", "quote": "ask first", "when": {"command": "touch release"}, "action": "ask"},
    {"rule": "Lint after an edit", "quote": "lint it", "when": {"command": "touch pushed"}, "unless": {"ran": "true"}},
    {"rule": "Mind the zebra", "quote": "the zebra", "when": {"output": "zebra"}},
    {"rule": "Sum up your edits", "quote": "sum up", "when": {"stop": True}},
]


@pytest.fixture(autouse=True)
def rules(plugin, project):
    plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(RULES))


def script_of(shell, write, learn):
    return [
        learn,
        shell("git tag -l > tags"),
        shell("git tag -l > tags"),
        write("yarn.lock"),
        shell("touch release"),
        shell("true"),
        write("app.py"),
        shell("touch pushed"),
        shell("echo zeb''ra; exit 3"),
        shell("git sttaus"),
        shell("git status"),
        "The result.",
        "An answer to a hook.",
    ]


def check(run, plugin, project):
    assert run.stdout.strip() == "The result.", run.stderr
    assert first_seen(run, "Write British English") == 0
    assert first_seen(run, "my-error paused this call") == 2
    assert first_seen(run, "`app.py` was edited since") == 8
    assert first_seen(run, "my-error: remember a rule") == 9
    assert {path.name for path in project.iterdir()} == {".git", "tags", "app.py"}
    learned = {lesson["rule"] for lesson in plugin.json("lessons", cwd=project)}
    assert learned == {"Use `git status`, not `git sttaus`.", *(each["rule"] for each in (TAGS, *RULES))}
    assert plugin.json("doctor", cwd=project)["faults"] == {}


def test_codex(home, marketplace, plugin, project):
    def write(path):
        return call("apply_patch", patch=f"*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\n")

    codex = Codex(home, marketplace)
    codex.install()
    with (home / ".codex" / "config.toml").open("a") as config:
        config.write(f'\n[plugins."{PLUGIN_ID}".mcp_servers.my-error.tools.learn]\napproval_mode = "approve"\n')
    script = script_of(lambda command: call("exec_command", cmd=command), write, call("mcp__my_error/learn", **TAGS))
    check(codex.run(project, "no tags", script), plugin, project)


def test_copilot(home, marketplace, plugin, project):
    script = script_of(
        lambda command: call("bash", command=command, description="A step"),
        lambda path: call("create", path=str(project / path), file_text="x"),
        call("my-error-learn", **TAGS),
    )
    check(Copilot(home, marketplace).run(project, "no tags", script), plugin, project)
