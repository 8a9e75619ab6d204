"""Which checkouts are one project. Real git makes each layout, and hooks, commands and the API must agree on it."""

import shutil
import subprocess

import pytest

from myerror import Memory
from myerror.app.repository_marks import canonical_address
from support.cases import NO_NPM, files_holding, learn, locked
from support.repositories import git, repository, worktree

ORIGIN = "https://github.com/acme/shop.git"
HAS_REFTABLE = "--ref-format" in subprocess.run(["git", "init", "-h"], capture_output=True, text=True).stdout.replace(
    "[no-]", ""
)


def holds(plugin, folder):
    """Whether the guard holds there, provided that every way of asking gives the same answer."""
    answers = {
        bool(plugin.session(folder).before("npm install").denial),
        bool(plugin.json("lessons", cwd=folder)),
        bool(Memory(project=folder).lessons()),
        "pnpm" in plugin.session(folder).start().context,
    }
    assert len(answers) == 1
    return answers.pop()


def guard(plugin, folder):
    learn(plugin, folder, NO_NPM)
    plugin.json("mode", "--set", "ENFORCE")
    return folder


@pytest.fixture(
    params=[
        "with a remote",
        "without a remote",
        "without a reflog",
        "shallow",
        "with no commit",
        "with its git directory elsewhere",
        pytest.param("reftable", marks=pytest.mark.skipif(not HAS_REFTABLE, reason="it needs git 2.45")),
    ]
)
def make(request, home):
    """Makes repositories of one kind. No two of them are related."""
    made = []

    def one(folder):
        kind, other = request.param, home / f"other-{len(made)}"
        made.append(folder)
        if kind == "shallow":
            git(home, "clone", "-q", "--depth=1", repository(other).as_uri(), folder)
        elif kind == "with no commit":
            git(home, "init", "-q", folder)
        else:
            options = {
                "reftable": ["--ref-format=reftable"],
                "with its git directory elsewhere": [f"--separate-git-dir={other}"],
            }
            origin = f"git@example.com:acme/{len(made)}.git" if kind == "with a remote" else ""
            repository(folder, origin, *options.get(kind, ()))
        if kind == "without a reflog":
            git(folder, "config", "core.logAllRefUpdates", "false")
            shutil.rmtree(folder / ".git/logs")
        return folder

    return one


def test_a_project_follows_its_repository(plugin, home, make):
    shop = guard(plugin, make(home / "shop"))
    git(shop, "commit", "-q", "--allow-empty", "-m", "more")
    git(shop, "gc", "-q")
    assert holds(plugin, worktree(shop, home / "tree"))
    moved = shop.rename(home / "store")
    assert holds(plugin, moved)
    git(moved, "config", "remote.origin.url", "https://example.com/renamed/store.git")
    assert holds(plugin, moved) and len(plugin.json("projects")) == 1


@pytest.mark.parametrize("first_is_kept", [True, False])
def test_another_repository_at_the_same_path_is_another_project(plugin, home, make, first_is_kept):
    shop = guard(plugin, make(home / "shop"))
    shop.rename(home / "kept") if first_is_kept else shutil.rmtree(shop)
    assert not holds(plugin, make(shop))
    if first_is_kept:
        shop.rename(home / "second")
        assert holds(plugin, (home / "kept").rename(shop)) and not holds(plugin, home / "second")


def test_clones_of_one_origin_are_one_project_and_a_fork_is_not(plugin, home):
    shop = guard(plugin, repository(home / "shop", "https://me:hunter2secret@github.com/acme/shop.git"))
    assert holds(plugin, repository(home / "again", "git@github.com:Acme/shop"))
    git(home, "clone", "-q", shop, "local")
    git(home, "clone", "-q", shop, "fork")
    git(home / "fork", "remote", "set-url", "origin", "git@github.com:other/shop.git")
    assert holds(plugin, home / "local") and not holds(plugin, home / "fork")
    assert files_holding(plugin, "hunter2secret") == []


@pytest.mark.parametrize(
    ("url", "address"),
    [
        (ORIGIN, "github.com/acme/shop"),
        ("git@github.com:acme/shop.git", "github.com/acme/shop"),
        ("ssh://git@ssh.github.com:443/acme/shop/", "github.com/acme/shop"),
        ("https://x:p@ss@GitHub.com/Acme/Shop?token=1", "github.com/acme/shop"),
        ("git@ssh.dev.azure.com:v3/acme/web/shop", "dev.azure.com/acme/web/shop"),
        ("https://acme@dev.azure.com/acme/web/_git/shop", "dev.azure.com/acme/web/shop"),
        ("../shop", ""),
        ("C:/code/shop", ""),
        ("file:///srv/shop.git", ""),
    ],
)
def test_the_spellings_of_an_origin(url, address):
    assert canonical_address(url) == address


def test_the_worktrees_of_a_bare_clone(plugin, home):
    git(home, "clone", "-q", "--bare", repository(home / "source", ORIGIN), "shop/.bare")
    (home / "shop/.git").write_text("gitdir: ./.bare\n")
    guard(plugin, worktree(home / "shop", home / "shop/one"))
    assert holds(plugin, worktree(home / "shop", home / "two")) and holds(plugin, home / "shop")


def test_a_symlinked_home_with_a_repository_joins_nothing(plugin, home, tmp_path, monkeypatch):
    repository(home)
    (tmp_path / "link").symlink_to(home)
    plugin.home = tmp_path / "link"
    monkeypatch.setenv("HOME", str(plugin.home))
    for name in ("notes", "other"):
        (home / name).mkdir()
    guard(plugin, plugin.home / "notes")
    assert holds(plugin, home / "notes") and not holds(plugin, plugin.home / "other")


def test_nothing_that_can_be_committed_decides(plugin, home):
    shop = guard(plugin, repository(home / "shop", ORIGIN))
    stranger = repository(home / "stranger")
    shutil.copytree(shop / ".git", stranger / "vendor")
    (stranger / "more.config").write_text(f'[remote "origin"]\nurl = {ORIGIN}\n')
    git(stranger, "config", "include.path", "../more.config")
    assert not holds(plugin, stranger) and not holds(plugin, stranger / "vendor")


def test_a_folder_keeps_its_lessons_when_it_becomes_a_repository(plugin, home):
    (home / "shop").mkdir()
    assert holds(plugin, repository(guard(plugin, home / "shop"), ORIGIN))


def test_a_moved_project_is_guarded_while_the_database_is_locked(plugin, home):
    moved = guard(plugin, repository(home / "shop")).rename(home / "store")
    with locked(plugin):
        assert plugin.session(moved).before("npm install").denial


@pytest.mark.parametrize("is_submodule", [False, True])
def test_the_outer_projects_rules_hold_in_a_nested_repository(plugin, home, is_submodule):
    shop = guard(plugin, repository(home / "shop"))
    git(shop, "submodule", "-q", "add", repository(home / "lib"), "lib") if is_submodule else repository(shop / "lib")
    chat = plugin.session(shop / "lib")
    assert "pnpm" in chat.start().context and chat.before("npm install").denial


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("cd shop && npm install", True),
        ('cd "$HOME/code/shop" && npm install', True),
        ("npm --prefix shop install", True),
        ("cd blog && npm install", False),
        ("(cd shop && ls); cd blog && npm install", False),
        ("npm install", False),
    ],
)
def test_a_call_meets_the_rules_of_the_repository_in_which_it_acts(plugin, home, command, is_denied):
    guard(plugin, repository(home / "code/shop"))
    repository(home / "code/blog")
    assert bool(plugin.session(home / "code").before(command).denial) == is_denied


def test_no_hook_starts_git(plugin, home):
    shop = guard(plugin, repository(home / "shop", ORIGIN)).rename(home / "store")
    (home / "bin").mkdir()
    (home / "bin/git").write_text(f"#!/bin/sh\n: > {home}/started\n")
    (home / "bin/git").chmod(0o755)
    plugin.extra_env["PATH"] = f"{home}/bin:{plugin.env['PATH']}"
    chat = plugin.session(shop)
    assert chat.start().context and chat.bash("ls") and chat.stop() and not (home / "started").exists()


def test_a_slip_in_a_remote_merges_nothing(plugin, home):
    shop = guard(plugin, repository(home / "shop", ORIGIN))
    blog = repository(home / "blog", "https://github.com/acme/blog.git")
    assert not holds(plugin, blog)
    for url in (ORIGIN, "https://github.com/acme/blog.git"):
        git(blog, "remote", "set-url", "origin", url)
        assert not holds(plugin, blog) and holds(plugin, shop)


def test_a_remote_under_another_name_counts_only_if_a_branch_tracks_it(plugin, home):
    shop = guard(plugin, repository(home / "shop"))
    git(home, "clone", "-q", "--origin=github", shop, "clone")
    git(repository(home / "blog"), "remote", "add", "template", shop)
    assert holds(plugin, home / "clone") and not holds(plugin, home / "blog")


def test_an_emptied_mount_point_hands_nothing_to_the_next_repository(plugin, home):
    shop = guard(plugin, repository(home / "workspace", ORIGIN))
    shutil.rmtree(shop / ".git")
    assert not holds(plugin, shop) and not holds(plugin, repository(shop, "https://example.com/other.git"))


def test_a_folder_under_a_home_repository_is_told_where_its_lessons_may_be(plugin, home):
    guard(plugin, repository(home))
    (home / "notes").mkdir()
    assert ["--merge ~" in plugin.session(home / "notes").start().message for _ in range(2)] == [True, False]
    plugin.json("projects", "--merge", "~", cwd=home / "notes")
    assert holds(plugin, home / "notes")
