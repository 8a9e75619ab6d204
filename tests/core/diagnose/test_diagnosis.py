import random
import subprocess
import sys
from pathlib import Path

import pytest

import myerror
from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SUCCESS, UNCLEAR, diagnose
from myerror.core.diagnose.error_lines import suspect_lines
from myerror.core.diagnose.failure import TRANSIENT
from myerror.core.diagnose.known_good import recovers, worked_keys
from myerror.core.diagnose.phrases import SHAPES
from myerror.core.model import ANSWERED, EDIT, OK, REFUSED, UNFINISHED, Call
from myerror.core.repairs.between import EDITED, effects_of
from myerror.core.shell import parse
from support.calls import ran


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.sample[0])
def test_each_shape_reads_its_sample_openly_and_behind_a_pipe(shape):
    command, output = shape.sample
    for call in (ran(command, 1, output), ran(f"{command} 2>&1 | tail", 0, output)):
        diagnosis = diagnose(call)
        assert (diagnosis.cause, diagnosis.masked) == (shape.cause, call.ending == OK)
        assert diagnosis.findings[0].command.number == 0


def test_the_quick_screen_lets_every_phrase_through():
    assert [phrase for shape in SHAPES for phrase in shape.phrases if not suspect_lines(f"x {phrase} x")] == []


# Model-written, from the wording of tools and of BSD userland that were not at hand to record.
@pytest.mark.parametrize(
    ("command", "output", "signature"),
    [
        (
            "terraform plna",
            'Terraform has no command named "plna". Did you mean "plan"?',
            "unknown subcommand: terraform plna",
        ),
        ("kubectl gte pods", 'error: unknown command "gte" for "kubectl"', "unknown subcommand: kubectl gte"),
        (
            "kubectl get pdos",
            'error: the server doesn\'t have a resource type "pdos"',
            "unknown subcommand: kubectl get pdos",
        ),
        ("./gradlew biuld", "Task 'biuld' not found in root project 'app'.", "missing script: gradlew biuld"),
        ("mvn complie", '[ERROR] Unknown lifecycle phase "complie". You must specify', "missing script: mvn complie"),
        ("poetry instal", 'The command "instal" does not exist.', "unknown subcommand: poetry instal"),
        (
            "poetry lock --no-update",
            'The option "--no-update" does not exist',
            "unknown option: poetry lock --no-update",
        ),
        ("composer valdate", '  Command "valdate" is not defined.  ', "unknown subcommand: composer valdate"),
        ("brew lsit", "Error: Unknown command: lsit", "unknown subcommand: brew lsit"),
        ("systemctl statsu a", "Unknown command verb 'statsu'.", "unknown subcommand: systemctl statsu"),
        (
            "npx tsc --noEmitt",
            "error TS5023: Unknown compiler option '--noEmitt'.",
            "unknown option: npx tsc --noEmitt",
        ),
        ("eslint --ext .ts .", "Invalid option '--ext' - perhaps you meant '-c'?", "unknown option: eslint --ext"),
        ("jest --wach", '  Unrecognized option "wach". Did you mean "watch"?', "unknown option: jest --wach"),
        ("vitest --runInBand", "CACError: Unknown option `--runInBand`", "unknown option: vitest --runInBand"),
        ("prettier -c scr", '[error] No files matching the pattern were found: "scr".', "path not found: scr"),
        (
            "python3 manage.py migarte",
            "Unknown command: 'migarte'. Did you mean migrate?",
            "unknown subcommand: python3 manage.py migarte",
        ),
        ("mix tset", '** (Mix) The task "tset" could not be found', "missing script: mix tset"),
        ("task biuld", 'task: Task "biuld" does not exist', "missing script: task biuld"),
        ("app --forse", "│ No such option: --forse Did you mean --force?   │", "unknown option: app --forse"),
        ("flutter biuld", 'Could not find a command named "biuld".', "unknown subcommand: flutter biuld"),
        (
            "az gruop list",
            "ERROR: 'gruop' is misspelled or not recognized by the system.",
            "unknown subcommand: az gruop",
        ),
        ("ffmpeg -codc copy", "Unrecognized option 'codc'.", "unknown option: ffmpeg -codc"),
        ("pnpm run tset", "\u2009ERR_PNPM_NO_SCRIPT\u2009 Missing script: tset", "missing script: pnpm tset"),
        ("bun run lnit", 'error: Script not found "lnit"', "missing script: bun lnit"),
        ("npx vite build", "sh: vite: command not found", "command not found: vite"),
        ("sudo pip list", "sudo: pip: command not found", "command not found: pip"),
        ("env python a.py", "env: python: No such file or directory", "command not found: python"),
        ("python a.py", "pyenv: python: command not found", "command not found: python"),
        ("npm test", "sh: jest: command not found", "command not found: jest"),
        ("date -d yesterday", "date: illegal option -- d\nusage: date [-jnRu]", "unknown option: date -d"),
        ("find . -printf %p", "find: -printf: unknown primary or operator", "unknown option: find -printf"),
        ("find . -nmae x", "bfs: error: Unknown argument; did you mean -name?", "unknown option: find"),
        ("ls -laZ", "\x1b[31mls: invalid option -- 'Z'\x1b[0m", "unknown option: ls -Z"),
        ("gh pr list -z", "unknown shorthand flag: 'z' in -z", "unknown option: gh pr list -z"),
        (
            "pytest --timeoutt 5",
            "pytest: error: unrecognized arguments: --timeoutt",
            "unknown option: pytest --timeoutt",
        ),
        ("cat task.py", "cat: task.py: No such file or directory", "path not found: task.py"),
        ("cat ~/x.md", "cat: /Users/dev/x.md: No such file or directory", "path not found: ~/x.md"),
        ("git lgo", "curl: (7) Connection refused\ngit: 'lgo' is not a git command.", "unknown subcommand: git lgo"),
        ("app --depth x", "error: invalid number for option --depth", "app failed"),
        ("cd web && npm test 2>&1", "FAIL a.test.js\nError: connect ECONNREFUSED\n1 failed", "npm test failed"),
        ("python3 a.py", 'File "a.py", line 502\nFileNotFoundError: [Errno 2] b.txt', "python3 a.py failed"),
    ],
)
def test_signatures(command, output, signature):
    assert diagnose(ran(command, 1, output)).signature == signature


@pytest.mark.parametrize(
    ("call", "result"),
    [
        (ran("git status", 0, "fatal: only quoted, since the status is the command's own"), SUCCESS),
        (ran("make | tail", 0, "12 passed, 0 failed\nStatus: not started"), SUCCESS),
        (ran("git diff --stat | head", 0, "+error: unknown option `stat'"), SUCCESS),
        (ran("git log --all | head", 0, "    Fix unknown option --all"), SUCCESS),
        (ran("npm test a.ts | tail", 0, " ✓ a.ts > reports script not found"), SUCCESS),
        (ran("git branch | cat; echo 'branch not found'", 0, "branch not found"), SUCCESS),
        (ran("ls | head", 0, "/h/.claude/shell-snapshots/s.sh: line 9: ls: command not found"), SUCCESS),
        (ran("pytest | tail", 0, "1 failed, 3 passed"), UNCLEAR),
        (ran("cat log | tail", 0, "bash: line 1: python: command not found"), UNCLEAR),
        (ran("cat log; cargo check | tail", 0, "error: could not find `Cargo.toml` in `/x`"), UNCLEAR),
        (ran("make 2>/dev/null || true"), UNCLEAR),
        (ran("make 2>&1 | wc -l", 0, "1"), UNCLEAR),
        (ran("make &"), UNCLEAR),
        (ran("find nope", 0, "find: nope: No such file or directory"), FAILURE),
        (Call("git sttaus | grep x", ANSWERED, "git: 'sttaus' is not a git command."), FAILURE),
        (Call("grep x f", ANSWERED), IGNORED),
        (Call("git diff a/[id].ts", ANSWERED, "(eval):1: no matches found: a/[id].ts"), FAILURE),
        (ran("git diff a/[id].ts", 0, "(eval):1: no matches found: a/[id].ts"), FAILURE),
        (Call("cd web && git grep x", ANSWERED, "(eval):cd:1: no such file or directory: web"), FAILURE),
        (ran("which uv", 1, "uv not found"), IGNORED),
        (ran("test -f a && make", 1), IGNORED),
        (ran("ls a 2>/dev/null", 2), IGNORED),
        (ran("timeout 1 make", 124), IGNORED),
        (Call("make", UNFINISHED), IGNORED),
        (Call("python a", REFUSED, "python: command not found"), IGNORED),
        (ran("python3 '/a b/my_error.py' learn", 2, "no such option"), IGNORED),
        (ran("cat my_error.py", 1, "cat: my_error.py: No such file or directory"), FAILURE),
        (Call("a.py", OK, kind=EDIT, tool="Edit"), SUCCESS),
    ],
    ids=lambda value: getattr(value, "command", None),
)
def test_results(call, result):
    assert diagnose(call).result == result


def test_every_transient_phrase_is_ignored():
    calls = [ran("make", 2, f"fatal: {phrase}") for phrase in TRANSIENT.split("|")]
    assert {diagnose(call).result for call in calls} == {IGNORED}


def test_a_quiet_success_loads_no_phrase_table():
    code = (
        "import sys; sys.path.insert(0, sys.argv[1])\n"
        "from myerror.core.diagnose.known_good import Call, worked_keys\n"
        "assert worked_keys(Call('git status | head', 'ok', 'Changes not staged for commit:'))\n"
        "print([name for name in sys.modules if name.endswith('.phrases')])"
    )
    argv = [sys.executable, "-I", "-S", "-c", code, str(Path(myerror.__file__).parents[1])]
    assert subprocess.run(argv, capture_output=True, text=True, check=True).stdout == "[]\n"


def test_any_output_is_diagnosed():
    dice = random.Random(3)
    pieces = [word for shape in SHAPES for text in shape.sample for word in text.split()] + [*"\n:'\"^\x1b|", ""]
    pieces += [phrase for shape in SHAPES for phrase in shape.phrases[:4]]
    for _ in range(5000):
        command, output = (" ".join(dice.choices(pieces, k=dice.randrange(9))) for _ in range(2))
        diagnosis = diagnose(ran(command, dice.randrange(2), output))
        assert bool(diagnosis.signature) == (diagnosis.result == FAILURE)
        assert "\n" not in diagnosis.signature


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("gh pr view 7 --json=secret", ["gh", "gh pr", "gh pr view", "gh pr view --json"]),
        ("git --no-pager log -n5", ["git", "git log", "git --no-pager", "git log -n"]),
        ("mysql -psecret", ["mysql", "mysql -p"]),
        ("timeout 5 python3 -c 'import yaml'", ["timeout", "python3", "python3 import yaml", "python3 -c"]),
        ("source .venv/bin/activate && pytest", []),
        ("PATH=bin pytest", []),
        ("pytest 2>/dev/null; ls", ["ls"]),
    ],
)
def test_worked_keys(command, keys):
    assert worked_keys(ran(command)) == keys


@pytest.mark.parametrize(
    "command",
    [
        "pip install x",
        "python3 -m pip install x",
        "uv sync",
        "sudo apt-get -y install x",
        "pnpm --filter a add b",
        "sed -i s/a/b/ f",
        "echo a > f",
        "git checkout b",
    ],
)
def test_installs_and_edits_disturb(command):
    assert effects_of(parse(command).commands) & EDITED


@pytest.mark.parametrize(
    "command", ["ls install", "grep install f", "git add f", "sed -n 1p f", "make 2>&1 >/dev/null", "npm run build"]
)
def test_looking_around_does_not_disturb(command):
    assert not effects_of(parse(command).commands) & EDITED


@pytest.mark.parametrize(
    ("failed", "success", "expected"),
    [
        ("pytest -q", ran("cd . && uv run pytest -x | tail"), True),
        ("pytest tests/a.py", ran("pytest tests"), True),
        ("pytest tests/a.py", ran("pytest tests/b.py"), False),
        ("pytest", ran("pytest tests/b.py"), False),
        ("./deploy prod --token [REDACTED]", ran("./deploy prod --token abc"), True),
        ("npm test", ran("npm run build"), False),
        ("npm test", ran("npm test --help"), False),
        ("npm test", ran("npm test | tail", 0, "1 failing"), False),
    ],
)
def test_recovery(failed, success, expected):
    assert recovers(failed, success) is expected


def test_a_diagnosis_points_at_the_commands_of_its_own_call_however_long_ago_it_was_first_asked():
    first = ran("cat src/a.py", 0, "print(1)")
    diagnose(first)
    for number in range(8):
        parse(f"echo {number} {'a' * 100_000}")
    again = ran("cat src/a.py", 0, "print(1)")
    assert again.script is not first.script
    assert diagnose(again).proven[0] is again.script.commands[0]
