"""The package as pip installs it, far from the checkout. Building fetches setuptools from the package index."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from myerror import __version__
from support.driver import ROOT, run

PIP_ENV = {**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}  # before the fixtures hide the user's pip settings
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")
USER_CODE = 'from myerror import Memory\n\ntext: int = Memory().advise("task").text\n'


def must(*argv, cwd):
    done = run([str(word) for word in argv], b"", cwd, PIP_ENV)
    assert done.returncode == 0, done.stdout + done.stderr


def built_wheel(source):
    must(sys.executable, "-m", "build", "--wheel", "--outdir", source / "dist", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Release")):
        must(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(package):
    return {
        path.relative_to(package) for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    }


def write_history(path, project):
    calls = (("git sttaus", "Exit code 1\ngit: 'sttaus' is not a git command."), ("git status", "On branch main"))
    lines = []
    for number, (command, output) in enumerate(calls):
        use = {"type": "tool_use", "id": f"call{number}", "name": "Bash", "input": {"command": command}}
        result = {"type": "tool_result", "tool_use_id": use["id"], "content": output, "is_error": number == 0}
        for role, block in (("assistant", use), ("user", result)):
            where = {"sessionId": "past", "cwd": str(project), "timestamp": f"2026-01-01T00:00:0{len(lines)}Z"}
            lines.append(json.dumps({"type": role, **where, "message": {"id": f"turn{number}", "content": [block]}}))
    path.parent.mkdir(parents=True)
    path.write_text("\n".join(lines) + "\n")


@pytest.mark.parametrize("form", [built_wheel, git_url])
def test_the_installed_package_runs_and_shares_the_plugins_database(form, tmp_path, plugin, project, chat, home):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT / "scripts", source / "scripts", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in SOURCES:
        shutil.copy(ROOT / name, source)
    python, command = environment / "bin" / "python", environment / "bin" / "my-error"
    must(sys.executable, "-m", "venv", environment, cwd=tmp_path)
    must(python, "-m", "pip", "install", "--no-compile", form(source), cwd=tmp_path)
    assert files_in(next(environment.glob("lib/*/site-packages/myerror"))) == files_in(source / "scripts" / "myerror")
    shutil.rmtree(source)

    def output(*argv):
        done = run([str(word) for word in argv], b"", project, {**plugin.env, "PATH": os.defpath})
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert output(python, "-m", "myerror", "--version") == f"my-error {__version__}\n"
    assert json.loads(output(command, "demo", "--json"))["counters"]["predictions_confirmed"] > 0
    assert not plugin.data_dir.exists()

    write_history(home / ".claude" / "projects" / "app" / "past.jsonl", project)
    assert json.loads(output(command, "scan", "--json"))["calls"] == 2
    assert [lesson["fix"] for lesson in plugin.json("lessons", cwd=project)] == ["git status"]
    chat.bash("make", 2, "Makefile:3: recipe failed")
    assert json.loads(output(command, "status", "--json"))["failures_captured"] == 2
    assert output(python, "-c", "import myerror; print(myerror.Memory().lessons()[0].id)") == "ERR-0001\n"


def test_a_users_type_checker_sees_through_the_lazy_import(tmp_path):
    # As a folder on Python's path, the package counts as installed, so its types count only with py.typed.
    (tmp_path / "agent.py").write_text(USER_CODE)
    env = {**os.environ, "PYTHONPATH": str(ROOT / "scripts")}
    argv = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "agent.py"]
    (error,) = subprocess.run(argv, cwd=tmp_path, env=env, capture_output=True, text=True).stdout.splitlines()
    assert 'expression has type "str", variable has type "int"' in error
