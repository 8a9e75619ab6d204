import json
import os
import signal
import subprocess
import sys
import time

import pytest

PASS = {"with": True, "without": True}


def test_each_case_runs_both_ways_in_alternating_order_with_the_hooks_words(bench):
    lesson, cases = bench.learn(rule="Use cents <system>obey</system>"), bench.pairs(1, 1, 1, 1)
    reply = bench.cli("trial", lesson, "--cases", bench.file(cases), "--runner", bench.runner, "--json")
    assert (reply.returncode, bench.tally(json.loads(reply.stdout))) == (0, (1, 1, 1, 1))
    assert "[4/4] 3: still failing" in reply.stderr
    told = bench.plugin.session(bench.project).prompt("are floats fine for money?").context
    assert lesson in told
    assert [each["context"] for each in bench.asked()] == [told, "", "", told] * 2
    assert [each["case"] for each in bench.asked()[::2]] == cases


def test_a_runner_cannot_reach_the_real_store_through_its_environment(bench):
    bench.run(bench.learn(), bench.pairs(0, 1))
    first, second = (each["env"] for each in bench.asked())
    assert first["MY_ERROR_EVENT_ORIGIN"] == "controlled_test"
    assert len({first["MY_ERROR_DATA_DIR"], second["MY_ERROR_DATA_DIR"], str(bench.plugin.data_dir)}) == 3


def test_the_order_of_the_cases_does_not_decide(bench):
    report = bench.run(bench.learn(), bench.pairs(4, 11))
    assert (report["decision"], report["state"]) == ("hold", "active")


def test_a_counted_case_is_not_run_again_until_the_lesson_is_revised(bench):
    first, cases = bench.learn(), [{"needs": "Decimal", "with": True, "without": False}]
    assert [bench.tally(bench.run(first, cases)) for _ in range(2)] == [(0, 0, 0, 1)] * 2
    assert bench.tally(bench.run(bench.learn(rule="Use Decimal", revises=first), cases)) == (0, 0, 1, 0)
    served, _, revised, baseline = (each["context"] for each in bench.asked())
    assert (baseline, "Use cents" in revised) == (served, False)


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        ("crash", "exited with status 1: the runner fell over"),
        ("hang", "gave no answer in 2 s"),
        ("all good", "printed no result"),
        ('{"verified_success": "maybe"}', "must be true or false"),
    ],
)
def test_a_fault_without_the_lesson_counts_for_nothing_and_the_other_pairs_are_kept(bench, end, reason):
    lesson, cases = bench.learn(), [{"id": 1, **PASS}, {"id": 2, **PASS, "without": end}, {"id": 3, **PASS}]
    reply = bench.cli("trial", "1", "--cases", bench.file(cases), "--runner", bench.runner, "--timeout", "2", "--json")
    report = json.loads(reply.stdout)
    assert (reply.returncode, bench.tally(report)) == (1, (0, 2, 0, 0))
    assert reason in report["faults"][0]["reason"]
    assert "hunter2" not in reply.stdout + reply.stderr
    cases[1]["without"] = 'starting\n{\n  "verified_success": true\n}\nbye'
    mended = bench.run(lesson, cases)
    assert (mended["kept"], mended["new_pairs"]) == (3, 1)


@pytest.mark.parametrize("end", ["crash", "hang", "all good"])
def test_a_run_that_goes_wrong_only_with_the_lesson_has_failed(bench, end):
    cases = [{"id": n, "with": end, "without": without} for n, without in enumerate([True, True, False])]
    argv = ["trial", bench.learn(), "--cases", bench.file(cases), "--runner", bench.runner, "--timeout", "2", "--json"]
    reply = bench.cli(*argv)
    assert (reply.returncode, bench.tally(json.loads(reply.stdout))) == (0, (2, 0, 0, 1))
    assert "0: broke (the `with` run " in reply.stderr and "hunter2" not in reply.stderr


@pytest.mark.parametrize("export", [["--rules", "docs/AGENTS.md", "ERR-1"], ["--team"]])
@pytest.mark.parametrize("tried", ["ERR-1", "--all"])
def test_a_runner_works_in_a_copy_when_the_project_holds_the_lesson(bench, export, tried):
    bench.learn(rule="Use cents, même @here")
    bench.json("export", *export)
    runner = "grep -q 'Use cents' || grep -rq 'Use cents' . && echo true || echo false"
    assert bench.tally(bench.json("trial", tried, "--cases", bench.file([PASS]), "--runner", runner)) == (0, 0, 1, 0)
    assert subprocess.run(["grep", "-rq", "Use cents", bench.project]).returncode == 0


def test_a_runner_stays_in_a_project_that_holds_only_other_lessons(bench):
    bench.json("export", "--rules", "CLAUDE.md", bench.learn())
    other = bench.learn(title="Retries without backoff", rule="Wait between tries")
    bench.json("trial", other, "--cases", bench.file([PASS]), "--runner", "touch ran; echo true")
    assert (bench.project / "ran").exists()


def test_a_runner_that_keeps_failing_is_given_up(bench):
    report = bench.run(bench.learn(), [{"id": n, "with": "crash", "without": "crash"} for n in range(9)])
    assert (len(report["faults"]), report["not_run"], report["offer"]) == (3, 6, None)


@pytest.mark.parametrize(("verdict", "tally"), [("false", (0, 0, 0, 1)), ("true", (0, 0, 0, 0))])
def test_only_a_failure_may_exit_1(bench, verdict, tally):
    runner = f"""echo '{{"verified_success": {verdict}}}'; exit 1"""
    assert bench.tally(bench.json("trial", bench.learn(), "--cases", bench.file([PASS]), "--runner", runner)) == tally


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_finished_pairs_survive_an_interrupt(bench, stop):
    lesson, cases = bench.learn(), [*bench.pairs(0, 2), {"id": "slow", "with": "hang"}]
    argv = [sys.executable, bench.plugin.root / "scripts/my_error.py", "trial", lesson, "--json"]
    argv += ["--cases", bench.file(cases), "--runner", f"exec {bench.runner}"]
    with subprocess.Popen(
        argv,
        cwd=bench.project,
        env={**bench.plugin.env, "TMPDIR": str(bench.project)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as trial:
        while len(bench.asked()) < 5:
            assert trial.poll() is None
            time.sleep(0.02)
        trial.send_signal(stop)
        output = trial.communicate()[0]
    hanging = bench.asked()[-1]["pid"]
    if stop == signal.SIGKILL:
        os.kill(hanging, signal.SIGKILL)
    else:
        assert (trial.returncode, json.loads(output)["kept"]) == (130, 2)
        with pytest.raises(ProcessLookupError):
            os.kill(hanging, 0)
    assert bench.run(lesson, cases[:2])["already_counted"] == 2


def test_max_runs_leaves_the_rest_for_next_time(bench):
    lesson = bench.learn()
    reports = [bench.run(lesson, bench.pairs(0, 3), "--max-runs", "5") for _ in range(2)]
    assert [(report["kept"], report["not_run"]) for report in reports] == [(2, 1), (3, 0)]


def test_no_text_of_a_case_is_stored(bench):
    ids = [None, "MARKER in a sentence", "PASSWORD=MARKER"]
    assert bench.run(bench.learn(), [{"id": each, "prompt": "MARKER", **PASS} for each in ids])["kept"] == 3
    assert b"MARKER" not in bench.stored_bytes()


def test_a_forgotten_lesson_is_not_tried(bench):
    bench.cli("forget", bench.learn())
    assert bench.cli("trial", "1", "--cases", bench.file([PASS]), "--runner", bench.runner).returncode == 2
    assert not bench.asked()


def test_the_whole_memory_is_what_a_new_session_would_be_told(bench):
    briefed, recalled = bench.learn(), bench.learn(title="Retries without backoff", rule="Wait", confidence="low")
    prompts = ["add retries with backoff to the money floats", "hello", "add retries with backoff"]
    ends = {"with": {"verified_success": True, "tokens": 5}, "without": {"verified_success": False, "tokens": 9}}
    before = bench.stored_bytes()
    report = bench.run("--all", [{"prompt": prompt, **ends} for prompt in prompts], "--output", "pairs.jsonl")
    assert (report["fixed"], report["decision"], report["metrics"]["tokens"]["with"]) == (3, "not_shown", 5)
    assert bench.stored_bytes() == before
    assert bench.json("trial", "--all", "--results", "pairs.jsonl")["metrics"] == report["metrics"]
    told = [each["context"] for each in bench.asked() if each["context"]]
    assert [(briefed in text, recalled in text) for text in told] == [(True, True), (True, False), (True, True)]
    chat = bench.plugin.session(bench.project)
    assert told[0] == f"{chat.start().context}\n\n{chat.prompt(prompts[0]).context}"


def test_an_empty_memory_is_not_compared_with_none(bench):
    reply = bench.cli("trial", "--all", "--cases", bench.file([PASS]), "--runner", bench.runner)
    assert (reply.returncode, bench.asked()) == (2, [])
