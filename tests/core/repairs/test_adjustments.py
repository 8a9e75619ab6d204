"""Lessons from errors of no known cause, and sentences that say no more than was shown."""

import json
import random

import pytest

from myerror.core.model import IMPORTED, Lesson
from myerror.core.repairs import refusals
from myerror.core.repairs.advice import make_safe, without_values
from myerror.core.repairs.between import effects_of
from myerror.core.repairs.gates import judge
from myerror.core.shell import parse
from support.calls import ROOT, Seen, instead, learned, ran

NO_VENV = "error: No virtual environment found; run `uv venv`, or pass `--system` to install into another environment"
NO_SQUASH = "GraphQL: Squash merges are not allowed on this repository."
WORKSPACE = "npm error code EUNSUPPORTEDPROTOCOL"
NO_MODULE = "ModuleNotFoundError: No module named 'orders_pb2'"
BANG = 'ERROR:  syntax error at or near "\\"\nLINE 1: where kind \\!= 4'
QUERY = "'select id from jobs where kind != 4'"

NAMED = [
    ("uv pip install a", NO_VENV, "uv pip install --system a", "Add `--system` to `uv pip install`."),
    ("cargo run", "error: Use the `--bin` option", "cargo run --bin api", "Add `--bin` and its value to `cargo run`."),
    ("./up.sh", "./up.sh: line 3: ZONE: unbound variable", "ZONE=eu ./up.sh", "Set the variable `ZONE` for `./up.sh`."),
    ("make run", "*** PORT is not set.  Stop.", "make run PORT=80", "Set the variable `PORT` for `make run`."),
    (
        "python3 job.py",
        "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'QUEUE_URL'",
        "export QUEUE_URL=memory:// && python3 job.py",
        "Set the variable `QUEUE_URL` for `python3 job.py`.",
    ),
    ("app ls", "error: --tenant is required", "app ls --tenant a", "Add `--tenant` and its value to `app ls`."),
    ("yarn", "error This project uses pnpm", "pnpm install", "Run `pnpm install` instead of `yarn`."),
    ("npm run gen", "gen was renamed to api", "npm run api", "Run `npm run api` instead of `npm run gen`."),
    (
        "npm lint",
        'Unknown command: "lint"\n\nDid you mean this?\n  npm run lint',
        "npm run lint",
        "Run `npm run lint` instead of `npm lint`.",
    ),
]
SEEN_TWICE = [
    ("gh pr merge 4 --squash", NO_SQUASH, "gh pr merge 4 --rebase", "Use `--rebase` instead of `--squash` with"),
    ("gh pr create --base master", "GraphQL: bad base", "gh pr create --base main", "Use `--base main` instead of"),
    ("npm install", WORKSPACE, "pnpm install", "Run `pnpm install` instead of `npm install`."),
    ("pip install a", "error: externally-managed-environment", "uv pip install a", "Run `uv pip install` instead of"),
    ("docker-compose up", "KeyError: 'ContainerConfig'", "docker compose up", "Run `docker compose up` instead of"),
    ("git pull", "hint: pass --rebase\nfatal: Need to reconcile", "git pull --rebase", "Add `--rebase` to `git pull`."),
    ("bun run a:b", 'error: Script not found "a:b"', "bun run docs", "Run `bun run docs` instead of `bun run a:b`."),
]


@pytest.mark.parametrize(("wrong", "error", "fix", "rule"), NAMED)
def test_a_change_that_the_error_names_is_learned_at_once(wrong, error, fix, rule):
    lesson = learned(wrong, error, fix)
    assert lesson.rule == rule
    assert instead(lesson.guard, ran(wrong)) in (fix, rule) and instead(lesson.guard, ran(fix)) is None


@pytest.mark.parametrize(("wrong", "error", "fix", "rule"), SEEN_TWICE)
def test_any_other_change_needs_a_second_session(wrong, error, fix, rule):
    assert judge(ran(wrong, 1, error), ran(fix), past=Seen()).refusal == refusals.ONCE_IS_NO_PROOF
    lesson = learned(wrong, error, fix, twice=True)
    assert lesson.rule.startswith(rule)
    assert (instead(lesson.guard, ran(wrong)), instead(lesson.guard, ran(fix))) == (fix, None)


@pytest.mark.parametrize(("wrong", "error", "fix", "_"), [*NAMED, *SEEN_TWICE])
def test_the_sentence_survives_an_import(wrong, error, fix, _):
    proposal = learned(wrong, error, fix, twice=True)
    lesson = Lesson(source=IMPORTED, title=proposal.title, cause=proposal.cause, rule=proposal.rule)
    make_safe(lesson, said_to_be_automatic=True)
    assert lesson.rule == proposal.rule


@pytest.mark.parametrize(
    ("wrong", "error", "then"),
    [
        ("git push", "error: rejected\nhint: use 'git pull' first", "git pull"),
        ("git pull --ff-only", "fatal: Not possible to fast-forward", "git pull --rebase"),
        ("pnpm install --frozen-lockfile", "ERR_PNPM_OUTDATED_LOCKFILE", "pnpm install"),
        ("pip install a", "error: pass --break-system-packages", "pip install --break-system-packages a"),
        ("npm install", "npm error retry with --legacy-peer-deps", "npm install --legacy-peer-deps"),
        ("app migrate", "error: pass --zap to override this", "app migrate --zap"),
        ("app migrate", "error: this was a dry run\npass --zap", "app migrate --zap"),
        ("app sync", "error: use --mutex=false", "app sync --mutex=false"),
        ("app delete a", "error: use --children", "app delete a --children"),
        ("npm publish", "npm error 402 private packages; use --access public", "npm publish --access public"),
        ("ansible-playbook a.yml", "error: denied; try --become", "ansible-playbook a.yml --become"),
        ("app migrate", "error: table exists; use --fake", "app migrate --fake"),
        ("helm install a", "error: it exists; use --take-ownership", "helm install a --take-ownership"),
        ("app up", "error: pass --target production", "app up --target production"),
        ("npm run db:up:dev", 'npm error Missing script: "db:up:dev"\nDid you mean?\n  db:up', "npm run db:up"),
        ("npm run seed:local", 'npm error Missing script: "seed:local"', "npm run seed:remote"),
        ("eslint .", "error: use --max-warnings", "eslint . --max-warnings 99"),
        ("jest", "No tests. Run with `--passWithNoTests`", "jest --passWithNoTests"),
        ("git commit -m a", "error: hook failed", "HUSKY=0 git commit -m a"),
        ("./up.sh", "error: SKIP_CHECKS is not set", "SKIP_CHECKS=lint ./up.sh"),
        ("make docs", "make: *** No rule to make target 'docs'.  Stop.", "make deploy"),
        ("pytest", "FAILED test_a.py::test_b\n1 failed", "uv run pytest"),
        ("make a && npm install", "error: something", "pnpm install"),
        ("npm install", WORKSPACE, "docker compose up -d && pnpm install"),
    ],
)
def test_no_number_of_sessions_teaches_these(wrong, error, then):
    assert learned(wrong, error, then, twice=True) is None


def test_an_unknown_exchange_says_only_what_fails():
    lesson = learned("app up --staging", "error: closed", "app up --production", twice=True)
    assert (lesson.rule, instead(lesson.guard, ran("app up --staging"))) == ("`app up --staging` fails here.", "")


def test_a_value_is_neither_in_the_lesson_nor_in_its_evidence():
    fix = "export DB_URL='marmalade jar' && npm run seed"
    lesson = learned("npm run seed", "Error: DB_URL is not set", fix)
    assert "marmalade" not in json.dumps([lesson.guard.spec, lesson.rule, lesson.title, lesson.repair])
    assert without_values(fix) == "export DB_URL=… && npm run seed"


@pytest.mark.parametrize(
    ("error", "new", "is_advised"),
    [
        ("", "milestone", False),
        ("Available fields:\n  closedAt\n  milestone", "milestone", False),
        ("Did you mean this?\n  milestone", "milestone", True),
        ("", "resolvedAt", True),
    ],
)
def test_one_field_stands_for_another_by_a_slip_or_a_suggestion(error, new, is_advised):
    wrong, error = "gh issue view 3 --json resolved", f'Unknown JSON field: "resolved"\n{error}'
    fix = wrong.replace("resolved", new)
    lesson = learned(wrong, error, fix)
    assert (new in lesson.rule, instead(lesson.guard, ran(wrong))) == (is_advised, fix if is_advised else "")
    assert new in learned(wrong, error, fix, twice=True).rule


@pytest.mark.parametrize(
    ("wrong", "error", "fix", "rule"),
    [
        (
            "k get a -o yml",
            'error: unknown format "yml"',
            "k get a -o yaml",
            "Use `k get a -o yaml`, not `k get a -o yml`.",
        ),
        (
            "ls --sort=tiem",
            "ls: invalid argument 'tiem' for '--sort'",
            "ls --sort=time",
            "Use `ls --sort=time`, not `ls --sort=tiem`.",
        ),
        (
            "gem info a_bcd",
            "Could not find gem 'a_bcd'.",
            "gem info a-bcd",
            "Use `a-bcd`, not `a_bcd`, with `gem info`.",
        ),
        ("ssh -p 22 box ls --colr", "ls: unknown option '--colr'", "ssh -p 22 box ls --color", "Use `ls --color`, not"),
        ("docker exec -it a pytest --cov", "error: unknown option --cov", "docker exec -it a pytest", "Run `pytest` "),
    ],
)
def test_a_rule_names_its_own_command_and_option(wrong, error, fix, rule):
    assert learned(wrong, error, fix).rule.startswith(rule)


@pytest.mark.parametrize(
    "form", ["kubectl exec db -- {}", 'ssh db "{}"', "docker compose exec -T db {}", 'bash -c "{}"', "xargs -n 1 {}"]
)
def test_a_carrier_is_not_blamed(form):
    wrong = form.format(f"psql -c {QUERY}")
    lesson = learned(wrong, BANG, wrong.replace("!=", "<>"))
    assert lesson.rule == "Write the expression for `psql` without `!=`." and form.split()[0] not in lesson.cause


@pytest.mark.parametrize(
    ("wrong", "error", "fix", "cwd", "refusal"),
    [
        ("cat web\\a.txt", "cat: weba.txt: No such file or directory", "cat web/a.txt", "", refusals.ANOTHER_JOB),
        (
            "jq '.a != 1 | \\(.b) .c' f",
            "jq: error: syntax error, unexpected INVALID_CHARACTER\n.a != 1 | \\(.b) .c",
            "jq '.a | .b .c' f",
            "",
            refusals.ANOTHER_JOB,
        ),
        ("path=a; wc $path", "zsh:1: command not found: wc", "path=a; /usr/bin/wc $path", "", refusals.LOST_PATH),
        ("git add a/b", "fatal: pathspec 'a/b' did not match any files", "cd .. && git add a/b", "/a", refusals.DRIFT),
        ("cd web && ls a", "bash: cd: web: No such file or directory", "ls a", "/web", refusals.DRIFT),
        (
            "cd core && cargo check",
            f"error: could not find `Cargo.toml` in `{ROOT}` or any parent directory",
            "cd core && cargo check --manifest-path x/Cargo.toml",
            "",
            refusals.RAN_ELSEWHERE,
        ),
        ("python3 a.py", NO_MODULE, "make proto && uv run python a.py", "", refusals.STEP_BETWEEN),
    ],
)
def test_an_error_with_another_explanation_teaches_nothing(wrong, error, fix, cwd, refusal):
    verdict = judge(ran(wrong, 1, error, ROOT + cwd), ran(fix, cwd=ROOT + cwd), past=Seen())
    assert (verdict.lesson, verdict.refusal) == (None, refusal)


@pytest.mark.parametrize(
    ("step", "spoils"),
    [
        *((step, True) for step in ("make", "make proto", "npm run build:api", "cargo build", "./gradlew jar", "tsc")),
        *((step, False) for step in ("make test", "just --list", "git status", "npx tsc --noEmit", "bundle exec a")),
    ],
)
def test_a_build_may_make_a_module_but_no_option(step, spoils):
    def is_learned(wrong, error, fix):
        effects = effects_of(parse(step).commands)
        return bool(judge(ran(wrong, 1, error), ran(fix), effects=effects, past=Seen()).lesson)

    assert is_learned("python3 a.py", NO_MODULE, "uv run python a.py") != spoils
    assert is_learned("ls --colr", "ls: unknown option '--colr'", "ls --color")


def test_whatever_is_learned_from_mangled_changes_is_a_sound_guard():
    dice, cases, lessons = random.Random(2), [*NAMED, *SEEN_TWICE], 0
    spare = [*(word for case in cases for word in case[2].split()), "--", "''", "--force", "sudo", "-y", "ssh", "A=1"]

    def mangled(command):
        words = command.split(" ")
        at = dice.randrange(len(words) + 1)
        words[at : at + dice.randrange(2)] = dice.choices(spare, k=dice.randrange(2))
        return " ".join(words)

    for _ in range(3000):
        wrong, error, fix, _ = dice.choice(cases)
        wrong, fix = mangled(wrong), mangled(fix)
        if lesson := learned(wrong, error, fix, twice=True):
            lessons += 1
            said = f"{lesson.rule} {instead(lesson.guard, ran(wrong))}"
            assert all(word in wrong for word in ("--force", "sudo", " -y") if word in said), (wrong, fix)
            assert instead(lesson.guard, ran(fix)) is None, (wrong, fix)
    assert lessons > 300
