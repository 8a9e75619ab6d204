"""History that `scan` must not take: projects that opted out, and what a purge erased."""

import json
import subprocess
import time

import pytest

from support.cases import Transcript, files_holding
from support.driver import new_project

OFF, ON = {"my-error@anywhere": False}, {"my-error@anywhere": True}
PRIVATE = ("make invoice FOR=Quokkacorp", 2, "make: *** No rule to make target 'invoice'.  Stop.")


@pytest.fixture
def past(home):
    def start(cwd, name="one", session=""):
        path = home / ".claude" / "projects" / "-secretive" / f"{name}.jsonl"
        return Transcript(path, cwd, time.time() - 86400, session)

    return start


@pytest.fixture
def private(home):
    return new_project(home / "secretive")


def switch(folder, shared=None, local=None):
    (folder / ".claude").mkdir(exist_ok=True)
    for name, plugins in (("settings.json", shared), ("settings.local.json", local)):
        (folder / ".claude" / name).write_text(json.dumps({"enabledPlugins": plugins}))


@pytest.mark.parametrize(
    ("shared", "local", "left_out"),
    [(OFF, None, 1), (ON, OFF, 1), (OFF, ON, 0), (OFF, {"other@a": True}, 1), ({"my-error-extras@a": False}, [], 0)],
)
def test_the_local_settings_override_the_shared(plugin, private, past, shared, local, left_out):
    switch(private, shared, local)
    past(private).bash(*PRIVATE)
    report = plugin.json("scan", "--dry-run")
    assert (report["left_out_files"], report["calls"]) == (left_out, 1 - left_out)


@pytest.mark.parametrize("by_setting", [False, True])
def test_nothing_of_a_project_that_opted_out_is_kept_until_it_opts_in(plugin, home, private, past, by_setting):
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "-C", str(private)]
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "a"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", str(home / "tree")], check=True)
    plugin.data_dir.mkdir(parents=True)
    (plugin.data_dir / "settings.json").write_text(json.dumps({"exclude": ["~/secret*"] * by_setting}))
    switch(private, local=ON if by_setting else OFF)
    switch(home / "tree", ON)
    past(private).bash(*PRIVATE)
    past(private / "gone" / "deep", "below").bash(*PRIVATE)
    past(home / "tree", "worktree").bash(*PRIVATE)
    agent = past(home, "one/subagents/agent-a", "one")
    agent.bash(*PRIVATE)
    removed = past(home / "removed", "removed")
    state = {"type": "worktree-state", "worktreeSession": {"originalCwd": str(private)}}
    removed.path.write_text(json.dumps(state) + "\n")
    removed.bash(*PRIVATE)
    agent.path.with_name("empty.jsonl").write_text('{"type": "summary"}\n')

    assert plugin.json("scan", agent.path)["calls"] == 0
    assert "Left out 5 transcripts" in plugin.cli("scan").stdout
    assert files_holding(plugin, "Quokkacorp") == files_holding(plugin, "secretive") == []
    (plugin.data_dir / "settings.json").unlink()
    switch(private)
    assert plugin.json("scan")["calls"] == 5


def test_a_visit_from_another_project_is_left_out_and_picked_up_later(plugin, project, private, past):
    switch(private, OFF)
    session = past(project)
    session.bash("ls")
    session.cwd = str(private)
    session.bash(*PRIVATE)
    session.cwd = str(project)
    session.bash("pwd")
    assert plugin.json("scan")["calls"] == 2 and not files_holding(plugin, "Quokkacorp")
    switch(private)
    assert plugin.json("scan")["calls"] == 1
