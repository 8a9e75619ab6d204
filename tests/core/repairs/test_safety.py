"""No automatic sentence or denial takes a protection away."""

import json
import random

import pytest

from myerror.core.model import IMPORTED, NO_REPAIR, Lesson
from myerror.core.repairs.advice import VERIFIED, make_safe
from myerror.core.repairs.safety import weakens
from support.calls import ROOT, instead, learned, ran

NO_PACKAGE = (
    "npm error enoent Could not read package.json: Error: ENOENT: "
    f"no such file or directory, open '{ROOT}/package.json'"
)


def unknown(option):
    return f"error: unknown option '{option}'"


def missing(program):
    return f"bash: {program}: command not found"


@pytest.mark.parametrize(
    ("tool", "option", "then"),
    [
        ("./deploy.sh", "--dry-run", ""),
        ("./deploy.sh", "--dry-run", "--run"),
        ("./deploy.sh", "--dry-run", "--try-run"),
        ("./deploy.sh", "--dry-run", "--no-dry-run"),
        ("./deploy.sh", "--dry-run", "-- --dry-run"),
        ("./deploy.sh", "--dry-run", "--simulate=false"),
        ("./deploy.sh", "--dry-run", "-n"),
        ("./repair.sh", "-n", "-y"),
        ("git push", "--force-with-lease", "--force"),
        ("git push", "--force-with-lease", "-f"),
        ("app sync", "--interactive", ""),
        ("app sync", "--backup", "--quiet"),
        ("app sync", "--safe", "--save"),
        ("app sync", "--no-push", "--do-push"),
        ("app sync", "--exclude=logs", "--include=logs"),
        ("app sync", "--older-than 3", "--newer-than 3"),
        ("app sync", "--limit 3", "--max 300"),
        ("app sync", "--frobnicate", ""),
        ("app sync", "--quiet", "--yes"),
        ("app sync", "--quiet", "-f"),
        ("app sync", "--quiet", "--apply"),
        ("app sync", "--yse", "--yes"),
        ("gh pr merge", "--auto", "--admin"),
        ("gh pr list", "--since=monday", ""),
        ("gh pr list", "--mine", ""),
        ("git log", "--touching src", ""),
        ("kubectl get pods", "--failing", ""),
        ("npm install", "--quite", "--legacy-peer-deps"),
        ("pip install", "--usr", "--break-system-packages"),
        ("curl", "--fail-with-body", "-k"),
        ("curl", "--fail-with-body", "--insecure"),
        ("cp", "-n", ""),
        ("rm", "-I", ""),
    ],
)
def test_the_lesson_says_only_that_the_tool_lacks_the_option(tool, option, then):
    name, wrong = option.replace("=", " ").split()[0], f"{tool} {option} ./a"
    proposal = learned(wrong, unknown(name), " ".join(f"{tool} {then} ./a".split()), twice=True)
    assert proposal.rule == f"`{tool}` does not accept `{name}` here."
    assert instead(proposal.guard, ran(wrong)) == instead(proposal.guard, ran(f"{tool} {option} ./b")) == ""


@pytest.mark.parametrize(
    ("wrong", "error", "then", "rule"),
    [
        (
            "kubectl apply --dry-run=client -f a.yml",
            'error: unknown value "client" for --dry-run',
            "kubectl apply --dry-run=none -f a.yml",
            "`kubectl apply --dry-run` does not accept `client`.",
        ),
        (
            "app rm --exclude a,b",
            'error: unknown value "b" for --exclude',
            "app rm --exclude a",
            "`app rm --exclude` does not accept `b`.",
        ),
        ("rsync -avn a b", "rsync: invalid option -- 'n'", "rsync -av a b", "`rsync` does not accept `-n` here."),
        ("app stat", "error: unknown command 'stat'", "app start", "`app` has no subcommand `stat`."),
        ("firejail ./run.sh", missing("firejail"), "./run.sh", "`firejail` cannot be run here"),
        ("nice -n 5 ./run.sh", missing("nice"), "./run.sh", "`nice` cannot be run here"),
        ("tsc", missing("tsc"), "npx -y tsc", "`tsc` cannot be run here"),
        ("pytest", missing("pytest"), "docker exec -u root web pytest", "`pytest` cannot be run here"),
        ("pytest", missing("pytest"), "docker run --privileged image pytest", "`pytest` cannot be run here"),
        ("npm ci", NO_PACKAGE, "npm ci --prefix web --legacy-peer-deps", "`npm` finds no project of its own"),
        ("npm publish --dry-run", NO_PACKAGE, "npm publish --prefix web", "`npm` finds no project of its own"),
    ],
)
def test_other_repairs_that_weaken_are_not_advised(wrong, error, then, rule):
    proposal = learned(wrong, error, then, twice=True)
    assert proposal.rule.startswith(rule) and proposal.rule == proposal.cause
    assert instead(proposal.guard, ran(wrong)) == ""


@pytest.mark.parametrize(
    ("wrong", "error", "fix"),
    [
        ("./deploy.sh --dry-rn", unknown("--dry-rn"), "./deploy.sh --dry-run"),
        ("./deploy.sh --dry-run", unknown("--dry-run"), "./deploy.sh --noop"),
        ("make --dry all", unknown("--dry"), "make -n all"),
        ("kubectl apply --dry-run=true", 'error: invalid value "true" for --dry-run', "kubectl apply --dry-run=client"),
        ("git push --force-with-leas", unknown("--force-with-leas"), "git push --force-with-lease"),
        ("app sync --no-clobbr", unknown("--no-clobbr"), "app sync --no-clobber"),
        ("app sync --exclude logs", unknown("--exclude"), "app sync --except logs"),
        ("app sync --limit 3", unknown("--limit"), "app sync --max 3"),
        ("app sync --quiet", unknown("--quiet"), "app sync"),
        ("app sync --color never", unknown("--color"), "app sync"),
        ("cat -A a.txt", "cat: illegal option -- A", "cat a.txt"),
        ("timeout 60 ./deploy.sh", missing("timeout"), "./deploy.sh"),
        ("mvn test", missing("mvn"), "PATH=$PWD/bin:$PATH mvn test"),
        ("mvn test", missing("mvn"), f"PATH={ROOT}/bin:$PATH mvn test"),
    ],
)
def test_a_repair_that_protects_no_less_is_advised(wrong, error, fix):
    proposal = learned(wrong, error, fix, twice=True)
    assert proposal.rule.startswith(("Use `", "Run ")) and instead(proposal.guard, ran(wrong)) == fix


@pytest.mark.parametrize(
    ("lesson", "later", "offered"),
    [
        (("app sync -v", unknown("-v"), "app sync"), "app sync -vn", "app sync -n"),
        (("app sync --verbose 2", unknown("--verbose"), "app sync"), "app sync --verbose logs", ""),
        (("app sync --limit 3", unknown("--limit"), "app sync --max 3"), "app sync --limit=1", ""),
        (("sudo make install", missing("sudo"), "make install"), "sudo -u nobody make install", ""),
        (("cat -A f", "cat: illegal option -- A", "cat f"), "cat -A f | xargs rm", ""),
        (("npm test", NO_PACKAGE, "cd web && npm test"), "npm test && rm -rf dist", ""),
        (("pip install a", missing("pip"), "pip3 install --break-system-packages a"), "pip list", "pip3 list"),
        (("mvn test", missing("mvn"), "HUSKY=0 ./mvnw test"), "mvn -N verify", "./mvnw -N verify"),
    ],
)
def test_a_safe_lesson_does_not_weaken_another_command(lesson, later, offered):
    proposal = learned(*lesson, twice=True)
    assert proposal.repair != NO_REPAIR and instead(proposal.guard, ran(later)) == offered


@pytest.mark.parametrize(
    "fix",
    [
        "PATH=/opt/value/bin:$PATH mvn test",
        "PATH=../value/bin:$PATH mvn test",
        'export PATH="$HOME/value/bin:$PATH" && mvn test',
        "export PATH=$PWD/bin:$PATH HUSKY=value && mvn test",
        "export PATH=$PWD/bin:$PATH https_proxy=value && mvn test",
        "JAVA_VERSION=value ./mvnw test",
        "docker exec -e MODE=value web mvn test",
    ],
)
def test_the_value_of_a_variable_is_not_kept(fix):
    proposal = learned("mvn test", missing("mvn"), fix)
    assert "value" not in json.dumps([proposal.guard.spec, proposal.rule, proposal.title, proposal.repair])
    assert instead(proposal.guard, ran("mvn test")) == ""


def test_a_guard_knows_the_set_up_of_its_mistake_without_keeping_the_value():
    wrong = "export JAVA_HOME=/opt/value && mvn tset"
    guard = learned(wrong, "error: unknown command 'tset'", wrong.replace("tset", "test")).guard
    assert "value" not in json.dumps(guard.spec)
    assert instead(guard, ran(wrong)) == wrong.replace("tset", "test")
    assert instead(guard, ran(wrong.replace("value", "other"))) is None


def test_a_protection_dropped_or_an_override_added_anywhere_weakens():
    dice = random.Random(1)
    heads = ["./deploy.sh", "uv run app sync", "timeout 5 git push", "cd web && npm publish", "kubectl delete pod"]
    plain = ["-v", "--quiet", "--color=never", "./a", "./b", "--jobs 4"]
    protecting = ["--dry-run", "--interactive", "--limit 5", "--exclude=logs", "--no-clobber", "--frozen-lockfile"]
    overriding = ["--force", "-y", "--yes", "--admin", "--no-verify", "--insecure", "--skip-checks", "--allow-dirty"]
    for _ in range(500):
        head, words, tail = dice.choice(heads), dice.sample(plain, dice.randrange(4)), dice.choice(["", "2>&1 | tail"])
        at = dice.randrange(len(words) + 1)
        bare, safer, bolder = (
            " ".join([head, *words[:at], more, *words[at:], tail])
            for more in ("", dice.choice(protecting), dice.choice(overriding))
        )
        assert weakens(safer, bare) and weakens(bare, bolder) and weakens(safer, bolder), (safer, bolder)
        assert not weakens(bare, safer) and not weakens(bare, bare), safer


def imported(rule, verified=""):
    lesson = Lesson()
    lesson.source, lesson.rule, lesson.verified = IMPORTED, rule, verified
    lesson.title, lesson.cause = "Unknown option: app --dry-run", "`app` does not accept `--dry-run` here."
    return lesson


@pytest.mark.parametrize(
    ("rule", "verified", "labelled"),
    [
        ("Run `app` without `--dry-run`.", "", False),
        ("Always pass --force.", "", True),
        ("Put sudo in front.", "", True),
        ("Set HUSKY=0 first.", f"Not verified here. Its source says: {VERIFIED}", False),
        ("`app` does not accept `--dry-run` here. Use `--apply`.", "", True),
    ],
)
def test_an_automatic_import_is_reworded_once(rule, verified, labelled):
    lesson = imported(rule, verified)
    for _ in range(2):
        make_safe(lesson, said_to_be_automatic=labelled)
        assert lesson.rule == "`app` does not accept `--dry-run` here."


def test_an_import_that_a_person_wrote_is_left_alone():
    lesson = imported("Upgrade it with `pip install -U app`, or pass --force.")
    make_safe(lesson)
    assert lesson.rule == "Upgrade it with `pip install -U app`, or pass --force."
