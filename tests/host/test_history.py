"""History that `scan` must not take: projects that opted out, and what a purge erased."""

import json
import subprocess
import time

import pytest

from support.cases import MONEY, Transcript, files_holding, learn, not_found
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


def seed(session, name="Quokkacorp"):
    session.bash(*not_found(f"python seed.py {name}"))
    session.bash(f"python3 seed.py {name}", 0, "ok")


def test_a_purged_lesson_returns_only_when_its_mistake_is_made_again(plugin, project, chat, past):
    seed(past(project))
    seed(past(project, "two"), "Quokkacorp --all")
    past(project, "three").bash(*not_found("cargo build"))
    seed(chat)
    plugin.json("forget", "1", "--purge", cwd=project)
    assert plugin.json("scan")["lessons"] == [] and not files_holding(plugin, "Quokkacorp")
    assert files_holding(plugin, "cargo build") and not files_holding(plugin, "python: command")
    later = past(project, "later")
    later.at = time.time()
    seed(later)
    assert len(plugin.json("scan")["lessons"]) == 1


@pytest.mark.parametrize("purged", ["ERR-1", "CAND-1"])
def test_a_purged_correction_does_not_return_even_in_other_words(plugin, project, chat, past, purged):
    said = "No, don't use the Quokkacorp database, use staging"
    old = past(project)
    for session, words in ((chat, [said]), (old, [said, "I told you: use staging, not the Quokkacorp database"])):
        for prompt in ("hello", *words):
            session.prompt(prompt)
    old.prompt("No, don't use tabs, use spaces")
    if purged == "ERR-1":
        learn(plugin, project, {**MONEY, "candidate_id": 1})
    plugin.json("forget", purged, "--purge", cwd=project)
    plugin.json("scan")
    assert files_holding(plugin, "use tabs") and not files_holding(plugin, "Quokkacorp")


def test_a_plugin_that_is_off_for_the_user_takes_only_where_it_is_on(plugin, home, project, private, past):
    switch(home, OFF)
    switch(project, ON)
    past(private).bash(*PRIVATE)
    session = past(project, "two")
    session.bash("ls")
    session.bash(f"cd {private} && {PRIVATE[0]}", *PRIVATE[1:])
    assert plugin.json("scan")["calls"] == 1 and not files_holding(plugin, "Quokkacorp")
