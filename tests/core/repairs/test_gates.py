import json
import random

import pytest

from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.known_good import worked_keys
from myerror.core.guards.outcomes import fix_outcome, settle
from myerror.core.repairs.between import effects_of
from myerror.core.repairs.gates import Precedents, judge
from myerror.core.repairs.typos import is_typo
from myerror.core.shell import parse
from support.calls import ROOT, instead, learned, ran
from support.driver import DATA

EPISODES = [
    json.loads(line)
    for file in sorted(DATA.glob("*episodes.jsonl"))
    for line in file.read_text(encoding="utf-8").split("\n")
    if line
]
SOURCES = {"exact": "one_token", "convention": "convention"}


def missing(program):
    return f"/bin/bash: line 1: {program}: command not found"


def no_such(program, path):
    return f"{program}: {path}: No such file or directory"


def corrections(calls):
    """(failure, success, proposal) for each pair that the gates accept."""
    for start, failure in enumerate(calls):
        for end in range(start + 1, len(calls)):
            effects = effects_of(step for call in calls[start + 1 : end] for step in parse(call.command).commands)
            proposal = judge(failure, calls[end], effects=effects, past=Precedents()).lesson
            if proposal:
                yield failure, calls[end], proposal
                break


@pytest.mark.parametrize("episode", EPISODES, ids=lambda episode: episode["id"])
def test_recorded_episodes(episode):
    found = list(corrections([ran(step["command"], step["exit"], step["output"]) for step in episode["steps"]]))
    if episode["expect"] == "none":
        assert [proposal.rule for _, _, proposal in found] == []
        return
    [(failure, success, proposal)] = found
    assert (success.command, proposal.source) == (episode["fix"], SOURCES[episode["expect"]])
    assert instead(proposal.guard, success) is None
    repaired = instead(proposal.guard, failure)
    assert repaired == success.command if episode["expect"] == "exact" else repaired not in (None, failure.command)
    assert settle(proposal.guard, failure, diagnose(failure)) == "confirmed"
    assert fix_outcome(proposal.guard, failure, diagnose(failure)) != "helped"


@pytest.mark.parametrize(
    ("wrong", "error", "fix", "rule", "portable"),
    [
        ("python a.py", missing("python"), "python3 a.py", "Use `python3`, not `python`.", True),
        ("pytest", missing("pytest"), ".venv/bin/pytest -q", "Run `.venv/bin/pytest` instead of `pytest`.", False),
        ("gradle test", missing("gradle"), "./gradlew test", "Run `./gradlew` instead of `gradle`.", False),
        (
            "docker-compose ps",
            missing("docker-compose"),
            "docker compose ps",
            "Run `docker compose` instead of `docker-compose`.",
            True,
        ),
        (
            "node a.js",
            missing("node"),
            "nvm use 20 && node a.js",
            "Run `nvm use 20 && node`, in one call, instead of plain `node`.",
            False,
        ),
        ("timeout 60 make", missing("timeout"), "make", "Run the command without `timeout` in front.", True),
        (
            "rtk deno test",
            "error: unrecognized subcommand 'deno'",
            "deno test",
            "Run `deno` directly, not through `rtk`.",
            True,
        ),
        ("cat -A f", "cat: illegal option -- A", "od -c f", "Use `od -c` instead of `cat -A`.", True),
        (
            "sed -i s/a/b/ f.py",
            'sed: 1: "f.py": invalid command code f',
            "sed -i '' s/a/b/ f.py",
            "Write `sed -i ''`.",
            True,
        ),
        (
            "date -d yesterday +%F",
            "date: illegal option -- d",
            "gdate -d yesterday +%F",
            "Run `gdate` instead of `date` when you need `-d`.",
            True,
        ),
        (
            "git diff a --no-stat",
            "usage: git diff [<options>]",
            "git diff a",
            "Run `git diff` without `--no-stat`.",
            True,
        ),
        ("rg --type tsx a src", "unrecognized file type: tsx", "rg a src", "`rg --type` does not accept `tsx`.", True),
        (
            "jq 'map(.a != null) | all' f",
            "jq: error: syntax error, unexpected INVALID_CHARACTER",
            "jq 'map(.a) | all' f",
            "Write the expression for `jq` without `!=`.",
            True,
        ),
    ],
)
def test_conventions(wrong, error, fix, rule, portable):
    proposal = learned(wrong, error, fix)
    assert (proposal.rule, proposal.portable) == (rule, portable)
    assert instead(proposal.guard, ran(wrong)) is not None


@pytest.mark.parametrize(
    ("wrong", "error", "fix"),
    [
        ("git ls", "git: 'ls' is not a git command.", "ls"),
        ("git cat f", "git: 'cat' is not a git command.", "cat f"),
        ("hg ls", missing("hg"), "ls"),
        ("ssh host make", missing("ssh"), "make"),
        ("jq", missing("jq"), "brew install jq"),
        ("pytest", missing("pytest"), "man pytest"),
        ("pytest", missing("pytest"), "pip install pytest && python3 -m pytest"),
        ("pytest", missing("pytest"), "uv run pytest --version"),
        ("pytest a", missing("pytest"), "uv run pytest b"),
        ("pytest a", missing("pytest"), "uv run ruff a"),
        ("pytest", missing("pytest"), "test -d .venv && uv run pytest; true"),
        ("pytest", missing("pytest"), "true || uv run pytest"),
        ("pytest", missing("pytest"), "uv run pytest &"),
        ("pytest", missing("pytest"), "sudo .venv/bin/pytest"),
        ("pytest --cov a.py", "pytest: error: unrecognized arguments: --cov", "pytest b.py"),
        ("pytest --cov a.py", "pytest: error: unrecognized arguments: --cov", "pytest"),
        ("git push --safe", "error: unknown option `safe'", "git push -f"),
        ("git push --safe", "error: unknown option `safe'", "git push --no-verify"),
        ("npm unistall a", 'Unknown command: "unistall"', "npm uninstall a"),
        ("app --include a", "unknown flag: --include", "app --dry-run a"),
        ("cat get_user.py", no_such("cat", "get_user.py"), "cat set_user.py"),
        ("cat test_a.py", no_such("cat", "test_a.py"), "cat test_b.py"),
        ("cat en/a.md", no_such("cat", "en/a.md"), "cat es/a.md"),
        ("cat notse.md", no_such("cat", "notse.md"), "rm notes.md"),
        ("cat notse.md [REDACTED]", no_such("cat", "notse.md"), "cat notes.md [REDACTED]"),
        ("cd $d && cat notse.md", no_such("cat", "notse.md"), "cd $d && cat notes.md"),
        ("python3 a.py", "ModuleNotFoundError: No module named 'x'", "python3 -u a.py"),
        ("python3 a.py", "ModuleNotFoundError: No module named 'x'", "uv run python3 b.py"),
        ("python3 -c 'import x'", "ModuleNotFoundError: No module named 'x'", "uv run python3 -c 'import y'"),
        ("npm run lint", 'npm error Missing script: "lint"', "npm run link"),
        ("make tests", "make: *** No rule to make target 'tests'.  Stop.", "uv run pytest tests"),
        ("find . -delte", "find: unknown predicate `-delte'", "find . -delete"),
        ("cargo check", "error: could not find `Cargo.toml` in `/a`", "cd b && cargo fmt"),
    ],
)
def test_traps(wrong, error, fix):
    assert diagnose(ran(wrong, 1, error)).deterministic
    assert learned(wrong, error, fix) is None


NO_MODULE = "ModuleNotFoundError: No module named 'x'"
NO_CRATE = "error: could not find `Cargo.toml` in `/a`"


@pytest.mark.parametrize(
    ("wrong", "error", "fix"),
    [
        ("pytest -q", missing("pytest"), 'export PATH="$PWD/.venv/bin:$PATH" && pytest -q'),
        ("pytest -q", missing("pytest"), "source .venv/bin/activate && python -m pytest -q"),
        ("pytest -q", missing("pytest"), "conda run -n dev pytest -q"),
        ("pytest -q", missing("pytest"), "docker compose exec web pytest -q"),
        ("tsc -p .", missing("tsc"), "npm exec tsc -- -p ."),
        ("tsc -p .", missing("tsc"), "npx -p typescript tsc -p ."),
        ("pip install x", missing("pip"), "uv pip install x"),
        ("manage.py check", missing("manage.py"), "python3 manage.py check"),
        ("python3 a.py", NO_MODULE, "PYTHONPATH=src uv run python a.py"),
        ("python3 pkg/a.py", NO_MODULE, "python3 -m pkg.a"),
        ("pytest tests", f"E   {NO_MODULE}", "python3 -m pytest tests"),
        ("cargo check", NO_CRATE, "cargo check --manifest-path e/Cargo.toml"),
        ("terraform plan", "│ Error: No configuration files", "terraform -chdir=infra plan"),
        ("npm run lint", 'npm error Missing script: "lint"', "npm run lint -w web"),
        ("base64 -w0 f", "base64: invalid option -- w", "base64 f"),
        ("git commit --msg 'a b'", "error: unknown option `msg'", "git commit -m 'a b'"),
        ("cat srv/a.py", no_such("cat", "srv/a.py"), "cat src/a.py"),
        ("git push orign main", "fatal: 'orign' does not appear to be a git repository", "git push origin main"),
        ("ruff check scr", "E902 No such file or directory (os error 2)\n--> scr:1:1", "ruff check src"),
    ],
)
def test_the_denial_offers_what_was_seen_to_work(wrong, error, fix):
    cwd = f"{ROOT}/api"
    assert instead(learned(wrong, error, fix, cwd=cwd, twice=True).guard, ran(wrong, cwd=cwd)) == fix


PAIRS = [episode for episode in EPISODES if episode["expect"] != "none" and len(episode["steps"]) == 2]
CHATTER = "warning: 2 deprecated packages not updated\ndist/error-page.js  1 kB\n"


@pytest.mark.parametrize(
    "dressed",
    [
        lambda command, status, output: ran(f"cd {ROOT} && {command}", status, output),
        lambda command, status, output: ran(f"echo start\n{command}", status, f"start\n{output}"),
        lambda command, status, output: ran(
            command, status, "".join(map("\x1b[31m{}\x1b[0m\n".format, output.splitlines()))
        ),
        lambda command, status, output: ran(f"make all && {command}", status, CHATTER * 100 + output),
        lambda command, status, output: ran(f"{command} 2>&1 | tail -40", 0, output),
    ],
    ids=["cd", "script", "colour", "buried", "piped"],
)
def test_a_correction_is_learned_however_it_is_dressed(dressed):
    missed = [
        episode["id"]
        for episode in PAIRS
        if not any(corrections([dressed(step["command"], step["exit"], step["output"]) for step in episode["steps"]]))
    ]
    # A bare usage line must open the output, and in a chain of tools a logged error may be anyone's.
    assert len(missed) <= len(PAIRS) // 20, missed


@pytest.mark.parametrize(
    ("wrong", "error", "fix", "title", "rule"),
    [
        (
            "cargo check",
            NO_CRATE,
            "cd e && cargo check",
            "Wrong directory: cargo check (in the top directory)",
            "Run `cargo check` in `e`: from the project's top directory, `cd e` first.",
        ),
        (
            "git add src/components/Header.tsx src/components/Footer.tsx",
            "fatal: pathspec 'src/components/Header.tsx' did not match any files",
            "cd w && git add src/components/Header.tsx src/components/Footer.tsx",
            "Wrong directory: git add src/components/Header.tsx (in the top directory)",
            "Run `git add` in `w` when it needs `src/components/Header.tsx`: "
            "from the project's top directory, `cd w` first.",
        ),
        (
            "cargo test a --nocapture",
            "error: unexpected argument '--nocapture' found",
            "cargo test a -- --nocapture",
            "Unknown option: cargo test a --nocapture",
            "Put `--` before `--nocapture` with `cargo test`.",
        ),
        (
            "grep -oP 'a\\d' f",
            "grep: invalid option -- P",
            "grep -o 'a[0-9]' f",
            "Unknown option: grep -P",
            "Run `grep` without `-P`, and adapt its other arguments.",
        ),
        (
            "python -m pytest",
            missing("python"),
            "uv run pytest",
            "Command not found: python",
            "Run `uv run pytest` instead of `python -m pytest`, and start other `python` commands the same way.",
        ),
    ],
)
def test_the_rule_answers_the_title(wrong, error, fix, title, rule):
    proposal = learned(wrong, error, fix)
    assert (proposal.title, proposal.rule) == (title, rule)


@pytest.mark.parametrize("elsewhere", ["cd /srv/other && ", "cd ../other && ", 'cd "$OTHER" && '])
@pytest.mark.parametrize(
    ("wrong", "error", "fix", "is_of_the_machine"),
    [
        ("pytest -q", "bash: pytest: command not found", "uv run pytest -q", False),
        ("uv run pytest --cov", "pytest: error: unrecognized arguments: --cov", "uv run pytest", False),
        ("npm install", "npm error This project uses pnpm", "pnpm install", False),
        ("cargo xtaks build", "error: no such command: `xtaks`", "cargo xtask build", False),
        ("python a.py", "bash: python: command not found", "python3 a.py", True),
        ("cat app/[id]/a.ts", "zsh: no matches found: app/[id]/a.ts", "cat 'app/[id]/a.ts'", True),
    ],
)
def test_another_project_teaches_only_about_the_machine(elsewhere, wrong, error, fix, is_of_the_machine):
    assert any(corrections([ran(wrong, 1, error), ran(fix)]))
    assert any(corrections([ran(elsewhere + wrong, 1, error), ran(elsewhere + fix)])) == is_of_the_machine
    if not is_of_the_machine:
        assert not any(corrections([ran(wrong, 1, error), ran(elsewhere + fix)]))
        assert not any(corrections([ran(elsewhere + wrong, 1, error), ran(fix)]))


@pytest.mark.parametrize("fix", ["cd ../other && make build", "make -C ../other build"])
def test_a_job_may_belong_to_the_project_next_door(fix):
    assert "other" in learned("make build", "make: *** No rule to make target 'build'.  Stop.", fix).rule


def test_a_command_sent_elsewhere_is_not_mended_by_running_it_at_home():
    assert learned("cd /tmp/notes && git status", "fatal: not a git repository", "git status") is None


@pytest.mark.parametrize(
    ("error", "fix"),
    [(NO_CRATE, "cargo check"), ("directory prefix . does not contain main module", "go vet ./...")],
)
def test_a_wrong_directory_is_laid_at_the_tool_that_looks_for_that_file(error, fix):
    proposal = learned(f"make all && {fix} && npm test", error, f"cd e && {fix}")
    assert proposal.guard.spec["words"] == fix.split()


def test_a_guard_knows_what_success_would_disprove_it():
    guard = learned("python a.py", missing("python"), "python3 a.py").guard
    assert guard.spec["worked_key"] in worked_keys(ran("python b.py"))


def test_what_has_worked_here_is_never_generalised():
    worked = worked_keys(ran("pytest tests && python b.py && git log --graph"))
    assert learned("pytest", missing("pytest"), "uv run pytest", worked=worked) is None
    assert learned("git log --graph", "fatal: unrecognized argument: --graph", "git log", worked=worked) is None
    guard = learned("python a.py", missing("python"), "python3 a.py", worked=worked).guard
    assert instead(guard, ran("python a.py")) == "python3 a.py"
    assert instead(guard, ran("python b.py")) is None


def test_the_same_repair_of_another_command_is_the_same_lesson():
    first = learned("python a.py", missing("python"), "uv run python a.py")
    second = learned("python -m pytest", missing("python"), "uv run pytest", cwd=f"{ROOT}/api")
    assert (first.guard.trigger, first.repair) == (second.guard.trigger, second.repair)


def test_any_swap_of_neighbours_is_a_slip_and_another_word_is_not():
    words = ["status", "install", "--verbose", "src/main.py", "checkout"]
    for word in words:
        for at in range(2, len(word) - 1):
            assert is_typo(word[:at] + word[at + 1] + word[at] + word[at + 2 :], word)
        assert [other for other in words if is_typo(word, other)] == [word]
    assert not is_typo("--include", "--exclude")
    assert not is_typo("install", "uninstall")


def test_whatever_is_learned_from_mangled_episodes_is_a_sound_guard():
    dice = random.Random(4)
    pairs = [(episode["steps"][0], episode["steps"][-1]) for episode in EPISODES if episode["lang"] == "en"]
    spare = [word for _, step in pairs for word in step["command"].split()] + [
        "--",
        "''",
        "-m",
        "2>&1",
        "env",
        "[REDACTED]",
    ]

    def mangled(command):
        words = command.split(" ")
        at = dice.randrange(len(words) + 1)
        words[at : at + dice.randrange(2)] = dice.choices(spare, k=dice.randrange(2))
        return " ".join(words)

    lessons = 0
    for _ in range(6000):
        wrong, fix = dice.choice(pairs)
        calls = [ran(mangled(wrong["command"]), wrong["exit"], wrong["output"]), ran(mangled(fix["command"]))]
        for _, success, proposal in corrections(calls):
            lessons += 1
            assert instead(proposal.guard, success) is None, [call.command for call in calls]
            assert "[REDACTED]" not in json.dumps(proposal.guard.spec) + proposal.rule
            again = mangled(wrong["command"])
            assert instead(proposal.guard, ran(again)) != again
    assert lessons > 500
