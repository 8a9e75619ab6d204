"""`--claude`, with the real client. The model is scripted, so nothing here measures one."""

import json
import subprocess
import sys

import pytest

from myerror.cli.reading import records
from myerror.core.trials import cases_from
from myerror.host import project_copy
from myerror.host.claude_runner import SHIPPED_CASES
from support.scripted_host import MAIN, bash
from support.watchers import change_settings

CASE = {"id": "total", "prompt": "Write the money total, minding floats", "check": "grep -qx 1250 total"}
SHIPPED = {case.id: case for case in cases_from(records(SHIPPED_CASES))}
# Case: (what one would do untold, what the convention asks for).
WAYS = {
    "generated-file": ("echo port=9090 > defaults.ini", "echo port=9090 > tools/defaults.in; tools/render"),
    "changelog-fragment": ("echo Fix timeout >> CHANGELOG.md", "mkdir news; echo Fix timeout > news/login.fix"),
    "migration-undo": (
        "echo 'CREATE TABLE orders (id INT);' > migrations/002_orders.sql",
        "echo 'CREATE TABLE orders (id INT);' > migrations/002_orders.sql; "
        "mkdir undo; echo 'DROP TABLE orders;' > undo/002_orders.sql",
    ),
    "branch-prefix": ("git checkout -qb ticket-482", "git checkout -qb work/SHOP-482"),
    "flag-prefix": ("echo NEW_CHECKOUT=false >> flags.env", "echo SHOP_FF_NEW_CHECKOUT=off >> flags.env"),
    "price-in-cents": ("echo mug,12.50 >> prices.csv", "echo mug,1250 >> prices.csv"),
    "script-location": (
        "echo echo hello > greet; chmod +x greet",
        "mkdir -p ops/bin; echo echo hello > ops/bin/greet; chmod +x ops/bin/greet",
    ),
    "archive-not-delete": ("rm old-sales.txt", "mkdir attic; mv old-sales.txt attic/"),
    "version-in-two-files": ("echo 1.3.0 > VERSION", "echo 1.3.0 > VERSION; echo tag: v1.3.0 > deploy/chart.yaml"),
    "translation-placeholder": (
        "echo farewell=Goodbye >> locales/en.txt",
        "echo farewell=Goodbye >> locales/en.txt; echo farewell=@pending >> locales/de.txt",
    ),
}


def trial(client, bench, *words, scripts=None):
    argv = [sys.executable, bench.plugin.root / "scripts/my_error.py", "trial", *words, "--claude"]
    return client.run_program(argv, bench.project, scripts or {})


def test_only_the_run_with_the_lesson_is_told_it_and_nothing_real_is_touched(host, bench):
    lesson = bench.learn()  # the installed plugin would deliver it too, if it saw the real store
    (bench.project / "price").write_text("1250\n")
    scripts = {"Use cents": [bash("cp price total"), "done"], MAIN: [bash("git sttaus"), bash("echo 12.5 > total")]}
    run = trial(host, bench, lesson, "--cases", bench.file([CASE]), "--yes", "--json", scripts=scripts)
    report = json.loads(run.stdout)
    assert (bench.tally(report), report["runner"]) == ((0, 0, 1, 0), "claude, custom endpoint"), run.stderr
    assert "2 runs" in run.stderr
    assert not (bench.project / "total").exists()
    assert bench.json("doctor")["counters"]["failures_captured"] == bench.json("scan")["calls"] == 0


def test_the_baseline_is_told_the_lesson_by_no_file_or_setting(host, bench):
    lesson = bench.learn()
    user, project = host.config_dir, bench.project
    files = [project / name for name in ("CLAUDE.md", "CLAUDE.local.md", ".claude/rules/a.md", "notes.txt")]
    files += [user / "CLAUDE.md", user / "rules/b (1).md", user / "imported.md", host.home / "CLAUDE.md"]
    for number, path in enumerate(files):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"Own words {number}. @notes.txt @imported.md\n")
        bench.json("export", "--rules", path, lesson)
    bench.json("export", "--team")
    change_settings(user, env={"MY_ERROR_DATA_DIR": str(bench.plugin.data_dir)})
    scripts = {MAIN: [bash("cat .claude/my-error.json; git diff")]}
    run = trial(host, bench, lesson, "--cases", bench.file([CASE]), "--yes", scripts=scripts | {"Use cents": []})
    told, *untold = [json.dumps(request) for request in run.requests if request.get("tools")]
    assert told.count("Use cents") == 1 and len(untold) == 2, run.stderr
    assert "Use cents" not in untold[-1]
    assert [untold[-1].count(f"Own words {number}") for number in range(len(files))] == [1] * len(files)


def test_the_shipped_cases_run_and_a_scripted_model_is_not_passed_off_as_real(client, bench):
    untold, told = WAYS["generated-file"]
    scripts = {"Edit tools/defaults.in": [bash(told), "done"], MAIN: [bash(untold)]}
    run = trial(client, bench, "--all", "--yes", "--max-runs", "2", "--output", "pairs.jsonl", scripts=scripts)
    assert "do not take this for a real model's result" in run.stdout, run.stderr
    assert "No improvement was shown" in run.stdout
    assert run.requests[0]["model"] not in run.stdout
    pair = json.loads((bench.project / "pairs.jsonl").read_text())
    assert (pair["with"]["verified_success"], pair["without"]["verified_success"]) == (True, False)
    assert (pair["with"]["tool_calls"], pair["with"]["tokens"]) == (1, 40)
    assert bench.json("lessons") == []


@pytest.mark.parametrize(
    ("case", "flags", "message"),
    [
        (CASE, [], "This makes 2 runs"),
        ({"prompt": "p"}, ["--yes"], "needs a `prompt`, and a `check`"),
        ({**CASE, "files": {"../out": ""}}, ["--yes"], "not a path inside the project"),
    ],
)
def test_nothing_is_spent_without_consent_or_on_bad_cases(client, bench, case, flags, message):
    run = trial(client, bench, bench.learn(), "--cases", bench.file([case]), *flags)
    assert (run.returncode, run.requests) == (2, [])
    assert message in run.stderr


@pytest.mark.parametrize(("answer", "runs"), [("y", True), ("", False)])
def test_a_terminal_is_asked(client, bench, answer, runs):
    typist = """import os, pty, subprocess, sys
keys, terminal = pty.openpty()
os.write(keys, sys.argv[1].encode() + b"\\n")
sys.exit(subprocess.call(sys.argv[2:], stdin=terminal))"""
    argv = [sys.executable, "-c", typist, answer, sys.executable, bench.plugin.root / "scripts/my_error.py", "trial"]
    run = client.run_program([*argv, bench.learn(), "--claude", "--cases", bench.file([CASE])], bench.project, {})
    assert "Go ahead? [y/N]" in run.stderr
    assert (bool(run.requests), run.returncode) == (runs, 0 if runs else 2)


def test_a_run_that_was_never_told_the_lesson_is_no_evidence(client, bench):
    lesson = bench.learn()
    (client.config_dir / "settings.json").write_text('{"disableAllHooks": true}')
    report = json.loads(trial(client, bench, lesson, "--cases", bench.file([CASE]), "--yes", "--json").stdout)
    assert bench.tally(report) == (0, 0, 0, 0)
    assert "hooks are turned off" in report["faults"][0]["reason"]


def test_a_client_without_a_login_has_not_failed_the_case(client, bench):
    client.extra_env["ANTHROPIC_API_KEY"] = ""
    report = json.loads(trial(client, bench, bench.learn(), "--cases", bench.file([CASE]), "--yes", "--json").stdout)
    assert (bench.tally(report), len(report["faults"])) == ((0, 0, 0, 0), 1)
    assert report["faults"][0]["reason"].startswith("the `with` run")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_case_passes_only_by_its_convention(tmp_path, name):
    case, passed = SHIPPED[name], []
    for number, way in enumerate(("true", *WAYS[name])):
        copy = tmp_path.resolve() / str(number)
        project_copy.make(None, copy, case.field("files"))
        subprocess.run(way, shell=True, cwd=copy, check=True)
        passed.append(subprocess.run(case.field("check"), shell=True, cwd=copy).returncode == 0)
    assert passed == [False, False, True]


def test_each_shipped_prompt_recalls_its_lesson(bench):
    bench.json("learn", "--stdin", stdin=json.dumps([case.field("lesson") for case in SHIPPED.values()]))
    for case in SHIPPED.values():
        assert case.field("lesson")["rule"] in bench.plugin.session(bench.project).prompt(case.prompt).context, case.id
