"""Placing, adopting, merging and erasing projects whose directories may be gone."""

import json
import shlex
import shutil
import time

import pytest

from support.cases import MONEY, NO_NPM, TYPO, TYPO_FIXED, Transcript, files_holding, learn, learn_typo
from support.repositories import repository, worktree


@pytest.fixture
def past(home):
    """Writes a past session that learned a typo in a directory."""
    made = []

    def one(cwd, first_record=None):
        made.append(cwd)
        path = home / ".claude/projects" / str(cwd).replace("/", "-") / f"s{len(made)}.jsonl"
        session = Transcript(path, cwd, time.time() - 86400 + 100 * len(made))
        if first_record:
            path.write_text(json.dumps(first_record) + "\n")
        session.bash(*TYPO)
        session.bash(*TYPO_FIXED)

    return one


def paths(plugin):
    return sorted(project["path"] for project in plugin.json("projects"))


def live(plugin, folder):
    return [
        (each["title"], each["scope"]) for each in plugin.json("lessons", cwd=folder) if each["state"] != "superseded"
    ]


def test_a_removed_worktree_is_placed_by_its_record_or_by_the_repository_above(plugin, home, past):
    shop = repository(home / "shop")
    past(shop / ".claude/worktrees/fix")
    past(shop / "gone/deep")
    past(home / "trees/one", {"type": "worktree-state", "worktreeSession": {"originalCwd": str(shop)}})
    assert "gone" not in plugin.cli("scan").stdout and paths(plugin) == [str(shop)]


def test_the_command_that_scan_prints_adopts_one_repository_for_good(plugin, home, past):
    shop = repository(home / "shop")
    for name in ("oslo", "it's; lima", "kyiv"):
        past(home / "conductor/workspaces/shop" / name)
    past(home / "conductor/workspaces/blog/oslo")
    printed = [line for line in plugin.cli("scan", cwd=shop).stdout.splitlines() if "projects --merge" in line]
    for _ in range(2):
        assert plugin.cli(*shlex.split(printed[0])[1:], cwd=shop).returncode == 0
    past(home / "conductor/workspaces/shop/oslo")
    plugin.json("scan")
    assert paths(plugin) == [str(home / "conductor/workspaces/blog/oslo"), str(shop)]
    assert len(live(plugin, shop)) == 1


def test_twins_become_one_lesson_of_the_project(plugin, home):
    old, new = repository(home / "old"), repository(home / "new")
    for folder in (old, new):
        learn(plugin, folder, MONEY)
        learn_typo(plugin.session(folder))
    plugin.json("projects", "--merge", old, cwd=new)
    assert [scope for _, scope in live(plugin, new)] == ["project", "project"]


def test_a_glob_passes_over_other_repositories_and_a_wrong_path_merges_nothing(plugin, home):
    shop, blog, gone = (repository(home / "code" / name) for name in ("shop", "blog", "gone"))
    learn(plugin, blog, MONEY)
    learn(plugin, gone, NO_NPM)
    shutil.rmtree(gone)
    assert plugin.cli("projects", "--merge", gone, "/nowhere", cwd=shop).returncode == 2 and not live(plugin, shop)
    plugin.json("projects", "--merge", home / "code/*", cwd=shop)
    assert live(plugin, shop) == [(NO_NPM["title"], "project")] and live(plugin, blog)


def test_a_purge_leaves_no_byte_of_the_project_and_scan_brings_none_back(plugin, home, past):
    secret, blog = repository(home / "quokkacorp"), repository(home / "blog")
    learn(plugin, blog, MONEY)
    learn(plugin, secret, {**NO_NPM, "title": "Wombat billing"})
    chat = plugin.session(secret)
    chat.start()
    chat.bash("make wombat", 2, "make: *** No rule to make target 'wombat'.  Stop.")
    chat.prompt("No, that's wrong, never bill the wombat twice")
    past(secret)
    plugin.json("scan")
    plugin.json("report")
    plugin.json("projects", "--purge", secret)
    plugin.json("scan")
    assert [files_holding(plugin, word) for word in ("quokkacorp", "ombat", "sttaus")] == [[], [], []]
    assert paths(plugin) == [str(blog)] and live(plugin, blog)


def test_a_purge_covers_a_session_that_hooks_saw_in_a_worktree_that_is_gone(plugin, home):
    secret = repository(home / "shop")
    tree = worktree(secret, home / "trees/quokka")
    chat = plugin.session(tree)
    chat.start()
    Transcript(home / f".claude/projects/tree/{chat.id}.jsonl", tree, time.time() - 60).bash(*TYPO)
    shutil.rmtree(tree)
    plugin.json("projects", "--purge", secret)
    plugin.json("scan")
    assert paths(plugin) == [] and files_holding(plugin, "sttaus") == []
