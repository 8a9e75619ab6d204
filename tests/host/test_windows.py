"""Windows, as far as it can be simulated: its tool, its paths, its code page and its missing system calls."""

import itertools
import subprocess
import sys

import pytest

from myerror.core.model import Call
from myerror.core.powershell import reads_as_sh
from myerror.core.shell.places import from_root, is_within, joined
from myerror.core.triggers.past import Replay
from myerror.host.calls import started_call
from support.cases import files_holding, learn, not_found, rule, sql
from support.driver import ROOT, run, tool_call

SPELLINGS = ("C:\\work\\app", "c:/work/app", "/c/work/app")


def powershell(chat, command, status=0, output=""):
    call = tool_call("PowerShell", command=command)
    chat.send("PreToolUse", **call)
    return chat.after(call, status, output)


def test_a_command_that_both_shells_read_alike_teaches_and_disproves(plugin, chat):
    powershell(chat, "git sttaus", 1, "git: 'sttaus' is not a git command. See 'git --help'.")
    powershell(chat, "git status")
    assert sql(plugin, "SELECT rule, state FROM lessons") == [("Use `git status`, not `git sttaus`.", "trial")]
    chat.stop()
    powershell(chat, "git sttaus")
    assert sql(plugin, "SELECT state FROM lessons") == [("retired",)]


@pytest.mark.parametrize(
    "command",
    [
        "ls -la",
        "curl -s x",
        "npm test -- -u",
        "git log @{u}",
        "dotnet -p:A=b",
        "git add a,b",
        "git -C ..\\x log",
        "gh /x",
    ],
)
def test_any_other_is_not_read_as_sh(command):
    assert not reads_as_sh(command)


def test_an_install_that_is_not_read_as_sh_still_stands_a_guard_down(plugin, chat):
    chat.bash(*not_found("pnpm test"))
    chat.bash("npx pnpm test")
    plugin.json("mode", "--set", "ENFORCE")
    assert chat.send("PreToolUse", **tool_call("PowerShell", command="pnpm test")).denial
    powershell(chat, "npm install -g 'pnpm@9'")
    assert not chat.send("PreToolUse", **tool_call("PowerShell", command="pnpm test")).denial


def test_its_failure_is_kept_for_review_and_teaches_nothing(plugin, chat):
    unknown = "The term '{0}' is not recognized as a name of a cmdlet, function, script file, or executable program."
    for wrong, right in (("gerp x a.txt", "grep x a.txt"), ("pnpm test", "npx pnpm test")):
        name = wrong.split()[0]
        powershell(chat, wrong, 1, f"{name}: \nLine |\n   2 |  {wrong}\n     |  ~~~~\n     | {unknown.format(name)}")
        powershell(chat, right)
    assert sql(plugin, "SELECT command, excerpt FROM candidates") == [
        ("gerp x a.txt", unknown.format("gerp")),
        ("pnpm test", unknown.format("pnpm")),
    ]
    assert sql(plugin, "SELECT * FROM lessons") == []


@pytest.mark.parametrize(
    "command",
    [
        "$env:DB = 'marmalade'; psql",
        "ConvertTo-SecureString marmalade -AsPlainText",
        "Connect-Thing -Password marmalade",
        "@'\nmarmalade\n'@ | python -",
        "Invoke-Command { marmalade }",
    ],
)
def test_its_strings_and_code_are_never_stored(plugin, chat, command):
    powershell(chat, command, 1, f"At line:1 char:1\n+ {command.splitlines()[0]}\nThing : Cannot use 'marmalade'.")
    assert len(sql(plugin, "SELECT * FROM candidates")) == 1
    assert files_holding(plugin, "marmalade") == []


@pytest.mark.parametrize(("top", "typed"), list(itertools.product(SPELLINGS[:2], SPELLINGS)))
def test_every_spelling_of_a_drive_is_one_path(top, typed):
    path = f"{typed}/src/../a.py"
    assert joined(top, path) == joined(top, "a.py") == "C:/work/app/a.py"
    assert started_call("Read", {"file_path": path}, "", top).command == "C:/work/app/a.py"
    assert from_root(Call("", root=top), f"{typed}/a.py") == "a.py"
    assert Replay(top).places(f"{typed}/a.py") == ["a.py"]
    assert is_within(typed.upper(), top) and not is_within(f"{typed}2", top)
    assert joined(top, "../..") == "C:/"


def test_elsewhere_a_folder_of_one_letter_and_a_backslash_are_what_they_seem():
    assert joined("/work", "/c/a\\b:c") == "/c/a\\b:c"
    assert not is_within("/C/work", "/c/work")


def test_a_pipe_gets_utf_8_under_a_code_page(plugin, project):
    learn(plugin, project, {**rule({"command": "git tag"}), "rule": "Não use → 日本"})
    plugin.extra_env["PYTHONIOENCODING"] = "cp1252"
    assert "Não use → 日本" in plugin.cli("lessons", cwd=project).stdout


def test_the_status_line_keeps_the_users_bar_without_posix_calls(plugin):
    program = "import os, runpy, sys; del os.posix_spawn, os.killpg; runpy.run_path(sys.argv[1], run_name='__main__')"
    argv = [sys.executable, "-c", program, str(ROOT / "watchdog" / "statusline.py")]
    assert run(argv, b"{}", plugin.home, {**plugin.env, "MY_ERROR_STATUSLINE_WRAP": "cat"}).stdout.startswith("{} | 🧠")


def test_git_for_windows_checks_out_every_script_with_its_line_ends(project):
    scripts = [path for folder in ("hooks", "scripts", "watchdog") for path in (ROOT / folder).glob("*.sh")]
    for path in (ROOT / ".gitattributes", *scripts):
        (project / path.name).write_bytes(path.read_bytes())
    for args in (["add", "."], ["checkout-index", "--all", "--prefix=out/"]):
        subprocess.run(["git", "-c", "core.autocrlf=true", *args], cwd=project, check=True)
    assert scripts and all((project / "out" / path.name).read_bytes() == path.read_bytes() for path in scripts)
