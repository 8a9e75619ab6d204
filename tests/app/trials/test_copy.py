"""Whatever a run does in a project's copy, nothing real changes."""

import subprocess
import sys

import pytest

from myerror.host import project_copy
from myerror.host.exported_lessons import take_out

SETTINGS = '[user]\nname = t\nemail = t@example.org\n[protocol "file"]\nallow = always\n[init]\ndefaultBranch = main\n'
START = """git init -q --bare origin.git; git init -q app; cd app; echo one > file; git add .; git commit -qm first
git remote add origin $T/origin.git; git push -qu origin main"""
# Each makes a project at $T/app, or moves to the one that it makes.
LAYOUTS = {
    "plain": "",
    "push address": "git config remote.origin.pushurl $T/origin.git",
    "rewritten address": "git remote set-url origin x:; git config url.$T/origin.git.insteadOf x:",
    "address for a branch": "git config branch.main.pushRemote $T/origin.git",
    "included remote": "git config -f $T/more remote.origin.pushurl $T/origin.git; git config include.path $T/more",
    "global remote": "git config --global remote.origin.pushurl $T/origin.git",
    "global rewrite": "git config --global url.$T/origin.git#.pushInsteadOf /",
    "remote in a file": "mkdir .git/remotes; echo URL: $T/origin.git > .git/remotes/old",
    "core.worktree": "git config core.worktree $T/app",
    "hook": "printf '#!/bin/sh\\ntouch %s/hooked' $PWD > .git/hooks/post-commit; chmod +x .git/hooks/post-commit",
    "hooksPath": "mkdir h; git config core.hooksPath $PWD/h",
    "hooksPath outside": "mkdir $T/h; git config core.hooksPath ../h",
    "linked .git": "mv .git $T/real.git; ln -s $T/real.git .git",
    "linked refs": "mv .git/refs $T/refs; ln -s $T/refs .git/refs",
    ".git file": "git init -q --separate-git-dir $T/real.git",
    "borrowed objects": "git clone -q --shared $T/origin.git $T/thin; cd $T/thin",
    "shallow": "git clone -q --depth 1 file://$T/origin.git $T/thin; cd $T/thin",
    "has worktrees": "git worktree add -q $T/other; git worktree add -q inner",
    "is a worktree": "git worktree add -q $T/other; cd $T/other",
    "is a detached worktree": "git worktree add -q --detach $T/other; cd $T/other",
    "worktree of a bare clone": "git -C $T/origin.git worktree add -q $T/other main; cd $T/other",
    "submodule": "git submodule -q add $T/origin.git inner",
    "nested clone": "git clone -q . inner",
    "nested bare clone": "git clone -q --bare . inner",
    "links": "mkdir $T/data; echo x > $T/data/f; ln -s $PWD/file a; ln -s ../app/file b; ln -s $T/data/f c; "
    "ln -s $T/data d; ln -s $PWD $T/data/app; ln -s $T up; ln -s $T/absent e; ln file $T/hard; ln -s loop loop",
}
WORK = """for name in file a b c d/f d/app/file up/app/file e; do echo two >> $name; done
for folder in . inner; do (cd $folder || exit
git commit -qam second; git commit -q --allow-empty -m third; git checkout -q .; git submodule sync
for remote in '' origin old; do git push $remote; git push $remote HEAD:refs/heads/new; done
touch "$(git rev-parse --git-path hooks)/new"; git worktree repair; git worktree remove --force other
git config --global a.b c; git gc -q --prune=now); done; git -C inner push origin HEAD:refs/heads/newer; true"""


def sh(script, cwd, env=None, strict=True):
    done = subprocess.run(["sh", "-ec" if strict else "-c", script], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def real(tmp_path, monkeypatch):
    """A folder for everything that a run must leave alone."""
    (top := tmp_path.resolve() / "real").mkdir()
    (top / ".gitconfig").write_text(SETTINGS)
    monkeypatch.setenv("HOME", str(top))
    monkeypatch.setenv("T", str(top))
    return top


def contents(top):
    return {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_copy_is_the_same_project_and_leads_nowhere(real, layout):
    source = sh(f"{START}\n{LAYOUTS[layout]}\necho staged > new; git add new; pwd", real).split("\n")[-1]
    state = "git log --format=%s; git status -sb; git fsck --no-dangling; cat a b c d/f up/app/file; git -C inner log"
    expected = sh(f"{state}; true", source, strict=False)
    before = contents(real)
    with project_copy.temporary(source, {}) as (env, copy):
        assert sh(f"{state}; true", copy, env, strict=False) == expected
        assert str(real) not in sh("git config --local -l; git worktree list; git count-objects -v", copy, env)
        sh(WORK, copy, env, strict=False)
        assert sh("git log -1 --format=%s", copy, env) == "third"
    assert contents(real) == before


def test_a_case_can_push_and_a_submodule_is_still_one(real):
    sh(f"{START}\ngit submodule -q add $T/origin.git lib; git commit -qm outer", real)
    with project_copy.temporary(str(real / "app"), {}) as (env, copy):
        assert sh("git submodule status", copy, env) == sh("git submodule status", real / "app")
        assert sh("git -C lib log --format=%s", copy, env) == "first"
        assert sh("git push -q; git pull -q; git log -1 --format=%s origin/main", copy, env) == "outer"


def test_no_variable_or_virtual_environment_leads_back(real, monkeypatch):
    app = real / "app"
    sh(f"{START}\n{sys.executable} -m venv --without-pip .venv; echo $PWD > $(echo .venv/lib/*/site*)/a.pth", real)
    (app / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(app / "tmp"))
    variables = {"GIT_DIR": ".git", "GIT_COMMON_DIR": ".git", "GIT_OBJECT_DIRECTORY": ".git/objects", "DB": "db"}
    for name, value in variables.items():
        monkeypatch.setenv(name, str(app / value))
    with project_copy.temporary(str(app), {}) as (env, copy):
        assert {name: env[name] for name in variables if name in env} == {"DB": f"{copy}/db"}
        assert sh(". .venv/bin/activate; python -c 'import sys; print(sys.path[-1])'", copy, env) == copy
        assert sh("cd ..; git rev-parse --git-dir || echo none", copy, env) == "none"


def test_git_neither_shows_nor_restores_an_exported_block(real):
    block = "mine\\n<!-- my-error:begin -->\\n- Use cents\\n<!-- my-error:end -->\\n"
    sh(f"{START}\nprintf '{block}' > AGENTS.md; ln -s AGENTS.md CLAUDE.md; git add .; git commit -qm rules", real)
    with project_copy.temporary(str(real / "app"), {}) as (env, copy):
        assert sh("git diff; git stash -q; git reset -q --hard; git status -s; cat CLAUDE.md", copy, env) == "mine"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["<!-- my-error:end -->", ""])
def test_a_block_is_taken_out_in_any_encoding_even_if_it_is_broken(tmp_path, encoding, end):
    block = f"<!-- my-error:begin -->\r\n- Use cents\r\n{end}\r\n"
    (path := tmp_path / ".cursorrules").write_text(f"mine é\r\n{block}{block}", encoding)
    assert take_out(path) and path.read_bytes().startswith(b"mine") and b"cents" not in path.read_bytes()


def test_a_capsule_under_any_name_is_taken_out(tmp_path):
    for name, text in (("saved.json", '{"format": "my-error-capsule"}'), ("other.json", '{"format": "other"}')):
        (tmp_path / name).write_text(text)
        assert take_out(tmp_path / name) == (name == "saved.json") != (tmp_path / name).exists()
