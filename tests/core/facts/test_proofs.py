"""What an error, or the disk, proves with no fix to compare."""

import json
import os
import random
import subprocess

import pytest

from myerror.app.machine import Present
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.finding import Finding
from myerror.core.facts import observed
from myerror.core.facts.drift import misplaced_path
from myerror.core.facts.fact import sentence_of
from myerror.core.facts.habit import habits_in
from myerror.core.facts.parameter import Parameter
from myerror.core.facts.past import Past
from myerror.core.facts.policy import Policy
from myerror.core.facts.table import MACOS, ROWS, WINDOWS, ZSH
from myerror.core.mistakes.job import Job
from myerror.core.mistakes.mistake import Side
from myerror.core.model import ERROR, OK, OTHER, READ, Call
from myerror.core.shell import parse
from support.driver import ROOT

NO_PERL_MODULE = "Can't locate YAML/Nope.pm in @INC (you may need to install the YAML::Nope module) (@INC contains: /e)"


def failed(command, output, cwd="/p"):
    return Call(command, ERROR, output, 1, cwd=cwd, root="/p")


@pytest.mark.parametrize(
    ("command", "output", "says"),
    [
        ("psql -c x", "zsh:1: command not found: psql", "`psql` cannot be run here"),
        ("pip list", "bash: /bin/pip: /opt/python3: bad interpreter: No such file", "`pip` does not start here"),
        ("python3 a.py", "Python was not found; run without arguments to install from the Store.", "does not start"),
        ("lint run --fast", "Error: unknown flag: --fast", "`lint run` does not accept `--fast`"),
        ("npm run gen", 'npm error Missing script: "gen"', "`npm run` finds no `gen`"),
        (
            "pnpm --filter web exec biome",
            'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "biome" not found',
            "--filter web",
        ),
        ("python3 a.py", "ModuleNotFoundError: No module named 'toml'", "`python3 a.py` needs `toml`"),
        ("cargo test", "error: could not find `Cargo.toml` in `/p` or any parent directory", "finds no `Cargo.toml`"),
        ("cd a && cargo test", "error: could not find `Cargo.toml` in `/p` or any parent", observed.UNKNOWN_PLACE),
        ("cd /tmp && lint run --fast", "Error: unknown flag: --fast", observed.OUTSIDE),
        ('cd "$D" && lint run --fast', "Error: unknown flag: --fast", observed.OUTSIDE),
        ("git -C ../other lg", "git: 'lg' is not a git command.", observed.OUTSIDE),
        ("npm run gen --prefix=/tmp", 'npm error Missing script: "gen"', observed.OUTSIDE),
        ("git -C web lg", "git: 'lg' is not a git command.", "has no subcommand `lg`"),
        ("cd /tmp && psql", "bash: psql: command not found", "`psql` cannot be run here"),
        ("rg a", "fish: Unknown command: rg\nfish: \nrg a\n^^", "`rg` cannot be run here"),
        ("perl -MYAML::Nope -e1", NO_PERL_MODULE, "`perl` has no module `YAML::Nope`"),
        ("PATH=/x; wc a", "bash: wc: command not found", observed.OWN_ENVIRONMENT),
        ("./run.sh", "./run.sh: line 2: jq: command not found", observed.NOT_ITS_OWN),
        ('echo "`fooBar`"', "bash: fooBar: command not found", observed.NOT_A_NAME),
        ("/p/app serve --bad", "Error: unknown flag: --bad", observed.UNDER_TEST),
        ("find . -r", "error: unexpected argument '-r' found\nUsage: rtk find [OPTIONS]", observed.REWRITTEN),
    ],
)
def test_what_an_error_proves(command, output, says):
    call = failed(command, output)
    found = observed.proved_by(diagnose(call).findings[0], call, None)
    assert says in (found if isinstance(found, str) else sentence_of(found))


@pytest.mark.parametrize(
    ("error", "trigger"),
    [
        ("GraphQL: Squash merges are not allowed on this repository.", "gh pr merge --squash"),
        ("error: --squash is not allowed with --auto", None),
        ("GraphQL: Merging is not allowed until the checks pass.", None),
    ],
)
def test_a_policy_must_name_the_option(error, trigger):
    call = failed("gh pr merge 4 --squash", error)
    found = Policy.of_failure(call, diagnose(call))
    assert (found and found.subject) == trigger


@pytest.mark.parametrize(
    ("error", "says"),
    [
        ("MCP error -32602: Invalid arguments for tool search: labels: Expected array, received string", "a string as"),
        (
            'Invalid arguments: [{"code": "invalid_type", "path": ["labels"], "message": "Expected array"}]',
            "a string as",
        ),
        (
            "1 validation error for search\nlabels\n  Input should be a valid list [type=list_type]",
            "a string as `labels`",
        ),
        ("missing required parameter: owner", "needs the parameter `owner`"),
        ("Input validation error: 'owner' is a required property", "needs the parameter `owner`"),
        ("An unexpected parameter `path` was provided", "has no parameter `path`"),
        ("Invalid arguments: 'labels' must be one of bug, task", "has rejected what it was given as `labels`"),
        ("Authentication required", None),
        ("No ticket has these labels", None),
    ],
)
def test_the_parameter_that_a_tool_blames(error, says):
    call = Call(json.dumps({"path": "a", "labels": "s3cret"}), ERROR, error, kind=OTHER, tool="mcp__t__search")
    found = Parameter.of_call(call)
    assert found is None if says is None else says in found.reason and "s3cret" not in repr(found.spec)


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("git log --oneline -- shop/cart.py", "shop/cart.py"),
        ("grep -rn -A 3 total shop 2>/dev/null", "shop"),
        ("rg -e total ./shop/*.py", "shop"),
        ("find shop -name '*.py'", "shop"),
        ("uv run pytest shop/cart.py::test_a", "shop/cart.py"),
        ("python3 shop/cart.py", "shop/cart.py"),
        ("cd site && ls", "site"),
        ("cat index.html ../shop/cart.py nowhere.txt", None),
        ("grep shop/cart.py index.html; echo shop; git checkout shop; git commit -m shop/cart.py", None),
        ("cd .. && cat shop/cart.py", None),
        ("git -C .. add shop/cart.py; npm run lint shop/cart.py; docker exec c cat shop/cart.py", None),
        ("mkdir shop && ls shop", None),
        ("cp index.html shop/cart.py", None),
        ("cd site 2>/dev/null; cat shop/cart.py || true", None),
    ],
)
def test_paths_that_exist_only_from_the_top(tmp_path, command, path):
    for name in ("shop/cart.py", "site/index.html"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    found = misplaced_path(Call(command, cwd=str(tmp_path / "site"), root=str(tmp_path)), Present())
    assert (found and found.path) == path


@pytest.mark.parametrize("command", ["git diff --cached", "git -C . diff --staged 2>&1 | head"])
def test_git_diff_outside_a_repository_blames_no_option(tmp_path, command):
    env = {"PATH": os.environ["PATH"], "GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
    done = subprocess.run(["sh", "-c", command], cwd=tmp_path, env=env, capture_output=True, text=True)
    call = Call(command, ERROR if done.returncode else OK, done.stdout + done.stderr, cwd="/p", root="/p")
    (finding,) = diagnose(call).findings
    assert (finding.cause, observed.proved_by(finding, call, None)) == ("wrong_directory", observed.TOO_NARROW)


@pytest.mark.parametrize(
    ("command", "output", "repeats", "spared"),
    [
        (
            "npm run gen",
            'npm error Missing script: "gen"',
            ["npm run gen -- --if-present"],
            ["npm run gen --if-present"],
        ),
        (
            "python3 -c 'import polars'",
            "ModuleNotFoundError: No module named 'polars'",
            [
                "python3 -c 'try:\n import a\nexcept ImportError: pass\nimport polars'",
                "python3 -c 'try:\n import polars\nexcept KeyError: pass'",
            ],
            [
                "python3 -c 'try:\n import polars\nexcept ImportError: pass'",
                "python3 - <<E\ntry:\n  import a\nexcept Exception:\n  import polars\nE",
                "python3 -c 'with suppress(ImportError):\n import polars'",
            ],
        ),
        (
            "node -e 'require(\"yaml\")'",
            "Error: Cannot find module 'yaml'",
            ["node -e 'try { a() } catch {}; require(\"yaml\")'"],
            ["node -e 'try { require(\"yaml\") } catch {}'"],
        ),
        (
            "perl -MYAML::Nope -e1",
            NO_PERL_MODULE,
            ["perl -e 'use YAML::Nope; print 1'", "perl -MYAML::Nope=Load a.pl"],
            [
                "perl -Ilib -MYAML::Nope -e1",
                "perl -e 'eval { 1; require YAML::Nope }'",
                "perl -MYAML -e1",
                "cpanm YAML::Nope && perl -MYAML::Nope -e1",
            ],
        ),
        (
            "grep -P a f",
            "grep: invalid option -- P",
            ["grep -e a -P f", "grep -Pe a f", "grep -e -P -P f", "grep -eel -P f"],
            ["grep -e -P f", "grep -ie -P f", "grep -eP f", "grep --regexp -P f"],
        ),
        (
            "gh pr merge 4 --squash",
            "GraphQL: Squash merges are not allowed on this repository.",
            ["gh pr merge --squash"],
            [
                "gh pr merge --squash -R other/repo",
                "gh pr merge --squash --repo=other/repo",
                "GH_REPO=other/repo gh pr merge --squash",
                "gh pr merge https://example.com/other/repo/pull/1 --squash",
                "cd ../other && gh pr merge --squash",
            ],
        ),
    ],
)
def test_a_fact_spares_the_calls_that_it_does_not_doom(command, output, repeats, spared):
    call = failed(command, output)
    diagnosis = diagnose(call)
    fact = Policy.of_failure(call, diagnosis) or observed.proved_by(diagnosis.findings[0], call, None)
    for mistake in (fact, *habits_in(call)):
        assert [each for each in (*repeats, *spared) if mistake.predictions(failed(each, ""))] == repeats


def test_a_refusal_holds_only_for_the_repository_that_made_it():
    here, there = (failed(f"gh pr merge --squash {more}", "Squash merges are not allowed") for more in ("", "-R a/b"))
    assert Policy.of_failure(there, diagnose(there)) is None
    side = Side(here, parse(here.command).commands[0])
    job = Job.of(Finding("semantic", here.output), side, ["--squash"])
    assert job.predictions(here) and not job.predictions(there)


def test_a_scan_knows_only_the_paths_that_it_has_seen():
    past = Past({})
    calls = [Call(f"cat {path}", cwd="/p/site", root="/p") for path in ("shop/cart.py", "src/b.ts")]
    assert [misplaced_path(call, past) for call in calls] == [None, None]
    for path in ("/p/shop/cart.py", "/p/src/a.ts"):
        past.take(Call(path, OK, kind=READ, cwd="/p", root="/p"), (), 1.0)
    assert [bool(misplaced_path(call, past)) for call in calls] == [True, False]


@pytest.mark.parametrize(
    ("cwd", "command", "output", "traits"),
    [
        ("/Users/a/p", "ls", "", (True, True, False)),
        ("/Users/a/p", "x", "/opt/homebrew/bin/bash: line 1: x: command not found", (False, True, False)),
        ("/home/a/p", "x", "(eval):1: command not found: x", (True, None, None)),
        ("/home/a/p", "ssh mac x", "zsh:1: command not found: x", (None, None, None)),
        ("C:\\Users\\a\\p", "ls", "", (False, False, True)),
    ],
)
def test_a_scan_infers_the_shell_and_the_system(cwd, command, output, traits):
    past, call = Past({}), failed(command, output, cwd)
    past.take(call, (), 1.0)
    assert tuple(past.has_trait(call, trait) for trait in (ZSH, MACOS, WINDOWS)) == traits


def test_no_command_breaks_the_table_or_the_disk_check():
    rng = random.Random(1)
    words = [word for row in ROWS for word in row.sample[0].split()] + [
        "|",
        "&&",
        "'",
        "$(",
        ")",
        "\n",
        "--",
        "\0",
        "env",
    ]
    for _ in range(1500):
        call = Call(" ".join(rng.choices(words, k=rng.randint(1, 7))), cwd="/p/a", root="/p")
        assert all(habit.sightings(call) for habit in habits_in(call))
        assert misplaced_path(call, Present()) is None


def test_sh_never_keeps_a_drifted_command_from_python(tmp_path):
    for name in (".git/HEAD", "shop/cart.py", "site/app/index.html", "README.md"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    rng = random.Random(2)
    steps = ["cd site", "cd app", "cd ..", f"cd {tmp_path}/site", "ls", "cat './README.md'", "make", "wc shop/*.py"]
    steps += ["git log -- site/app", 'cat "app/index.html"', "cat index.html"]
    script, arguments, expected = [f'. "{ROOT}/hooks/shortcut.sh"'], [], []
    for _ in range(300):
        command = rng.choice([" && ", ";", "\n"]).join(rng.choices(steps, k=rng.randint(1, 3)))
        cwd = str(tmp_path / rng.choice(["", "site", "site/app"]))
        script.append("me_head=$1 me_input=$2; shift 2; me_paths_are_here && echo quiet || echo python")
        arguments += [
            json.dumps({"cwd": cwd}),
            json.dumps(dict(rng.sample([("command", command), ("description", "Go")], 2))),
        ]
        expected.append(misplaced_path(Call(command, cwd=cwd, root=str(tmp_path)), Present()))
    done = subprocess.run(["sh", "-c", "\n".join(script), "sh", *arguments], capture_output=True, text=True)
    answers = done.stdout.split()
    assert len(answers) == len(expected) and answers.count("quiet") > 60
    assert [arguments[2 * at : 2 * at + 2] for at, each in enumerate(answers) if each == "quiet" and expected[at]] == []
