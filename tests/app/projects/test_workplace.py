"""Worktrees and the places of files, compared with what git says."""

import pytest

from myerror.app.workplace import git_directory, places, worktree_top
from support.repositories import git, repository, worktree


@pytest.fixture
def top(tmp_path, monkeypatch):
    top = tmp_path.resolve()
    monkeypatch.setenv("HOME", str(top / "home"))
    shop = repository(top / "shop")
    repository(shop / "libs/pay")
    repository(top / "blog")
    worktree(shop, shop / ".claude/worktrees/topic")
    worktree(shop, top / "far")
    (shop / "web/.git").mkdir(parents=True)
    (shop / "src").mkdir()
    (shop / "alias").symlink_to(shop / "src")
    (shop / "out").symlink_to(top / "blog")
    (top / "link").symlink_to(shop)
    return top


def test_tops_and_git_directories_are_gits(top):
    git(top, "clone", "-q", "--separate-git-dir", top / "apart.git", top / "shop", "apart")
    git(top, "clone", "-q", "--bare", top / "shop", "bare.git")
    git(top / "shop", "submodule", "add", "-q", top / "blog", "sub")
    linked = [worktree(top / name, top / f"of-{name[-3:]}") for name in ("apart", "bare.git", "shop/sub")]
    names = ("shop", "shop/web", "shop/libs", "shop/libs/pay", "shop/sub", "shop/out", "link/src", "far", "apart")
    for folder in (*linked, *(top / name for name in names)):
        found = worktree_top(str(folder))
        assert found == git(folder, "rev-parse", "--show-toplevel")
        assert git_directory(found) == str((folder / git(folder, "rev-parse", "--git-common-dir")).resolve())
    assert worktree_top(str(top)) == ""


@pytest.mark.parametrize(
    ("path", "root", "expected"),
    [
        ("shop/src/a.py", "shop", {"src/a.py"}),
        ("shop/libs/pay/a.py", "shop", {"a.py", "libs/pay/a.py"}),
        ("shop/libs/pay/a.py", "shop/libs/pay", {"a.py", "libs/pay/a.py"}),
        ("shop/src/a.py", "shop/libs/pay", {"src/a.py"}),
        ("shop/.claude/worktrees/topic/a.py", "shop", {"a.py", ".claude/worktrees/topic/a.py"}),
        ("far/new/a.py", "shop", {"new/a.py"}),
        ("shop/a.py", "far", {"a.py"}),
        ("link/alias/a.py", "shop", {"alias/a.py", "src/a.py"}),
        ("shop/a.py", "link", {"a.py"}),
        ("shop/out/a.py", "shop", {"a.py", "out/a.py"}),
        ("blog/a.py", ".", {"a.py", "blog/a.py"}),
        ("blog/a.py", "shop", set()),
        ("shop/../blog/a.py", "shop", set()),
        ("shop-2/a.py", "shop", set()),
    ],
)
def test_places(top, path, root, expected):
    assert set(places(f"{top}/{path}", str(top / root))) == expected
