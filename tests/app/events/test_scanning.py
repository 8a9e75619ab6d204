import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

from support.cases import TYPO, TYPO_FIXED, Transcript, counters, files_holding, learn_typo, not_found, sql
from support.driver import ROOT, bash_call

WEEK_AGO = time.time() - 7 * 86400


@pytest.fixture
def past(home, project):
    """Starts a past session, `hours` into the week."""

    def start(name, hours=0, cwd=project, folder="-app"):
        return Transcript(home / ".claude" / "projects" / folder / f"{name}.jsonl", cwd, WEEK_AGO + hours * 3600)

    return start


def teach_pytest(session):
    session.bash(*not_found("pytest -q"))
    session.bash(".venv/bin/pytest -q", 0, "1 passed")


def test_a_lesson_that_recurred_is_active_at_once(plugin, project, past):
    teach_pytest(past("z-first"))
    repeat = past("a-second", 1).bash(*not_found("pytest -x | tail", status=0))
    report = plugin.json("scan")
    assert (report["calls"], report["failures"], [lesson["state"] for lesson in report["lessons"]]) == (
        3,
        2,
        ["active"],
    )
    assert report["firings"] == [{"tool_use_id": repeat, "lesson": "ERR-0001", "outcome": "confirmed"}]
    assert ".venv/bin/pytest" in plugin.session(project).start().context
    assert counters(plugin)["would_block_shadow"] == plugin.json("experiment")["convention"]["confirmed"] == 0


def test_the_screen_says_what_recurs_what_fixed_it_and_what_next(plugin, past):
    teach_pytest(past("first"))
    past("second", 1).bash(*not_found("pytest -x"))
    screen = plugin.cli("scan").stdout
    for expected in ("2 times in 2 sessions", ".venv/bin/pytest", "1 hit, 0 false alarms", "Next"):
        assert expected in screen
    assert len(screen.splitlines()) <= 30


@pytest.mark.parametrize(("days_ago", "mode"), [(0, "SHADOW"), (200, "ENFORCE")])
def test_the_screen_promises_only_what_will_happen(plugin, project, past, days_ago, mode):
    plugin.extra_env["MY_ERROR_MODE"] = mode
    teach_pytest(past("first", -24 * days_ago))
    past("second", 1 - 24 * days_ago).bash(*not_found("pytest -x"))
    screen, is_briefed = plugin.cli("scan").stdout, ".venv/bin/pytest" in plugin.session(project).start().context
    assert ("next session" in screen, is_briefed, "SHADOW" in screen) == (not days_ago, not days_ago, mode == "SHADOW")


def test_it_says_when_there_is_no_history_or_nothing_recurs(plugin, past):
    assert "No history" in plugin.cli("scan").stdout and not plugin.data_dir.exists()
    past("only").bash(*TYPO)
    assert "Nothing recurs" in plugin.cli("scan").stdout


def test_a_mistake_recurs_from_its_second_session(plugin, past):
    first = past("first")
    first.bash(*not_found("pytest -q"))
    first.bash(*not_found("pytest -x"))
    assert plugin.json("scan")["recurring"] == []
    past("second", 1).bash(*not_found("pytest"))
    ((recurring,), (pattern,)) = plugin.json("scan")["recurring"], plugin.json("patterns", "--all")
    assert [(each["name"], each["count"], each["sessions"]) for each in (recurring, pattern)] == [
        ("command not found: pytest", 3, 2)
    ] * 2


def test_no_look_ahead(plugin, project, past):
    past("earlier").bash(*not_found("pytest -x"))
    teach_pytest(past("later", 1))
    past("typo", 2).bash(*TYPO)
    chat = plugin.session(project)
    chat.bash(*TYPO)
    chat.bash(*TYPO_FIXED)
    # The one firing is the later `pytest`, which the fact from the earlier one foresaw.
    assert [each["outcome"] for each in plugin.json("scan")["firings"]] == ["confirmed"]
    assert sql(plugin, "SELECT source, session FROM firings") == [("fact", "later")]


def test_sessions_are_merged_in_time_order(plugin, past):
    long = past("long")
    long.bash("ls")
    teach_pytest(past("short", 1))
    long.at += 2 * 3600
    long.bash(*not_found("pytest -x"))
    assert len(plugin.json("scan")["firings"]) == 1


def test_a_fix_from_the_same_turn_teaches_nothing(plugin, past):
    session = past("parallel")
    session.bash(*TYPO, turn="one")
    session.bash(*TYPO_FIXED, turn="one")
    assert plugin.json("scan")["lessons"] == []


def test_todays_files_do_not_judge_the_past(plugin, project, past):
    (project / "notse.md").touch()
    session = past("first")
    for name in ("notse", "notes", "notse"):
        session.bash(f"cat {name}.md", *((1, "cat: notse.md: No such file or directory") if name == "notse" else ()))
    assert [firing["outcome"] for firing in plugin.json("scan")["firings"]] == ["confirmed"]


def test_where_directories_are_gone_a_folder_is_a_project(plugin, past):
    teach_pytest(past("first", cwd="/gone/tree-1"))
    same = past("second", 1, cwd="/gone/tree-2").bash(*not_found("pytest -x"))
    past("third", 2, cwd="/gone/other", folder="-other").bash(*not_found("pytest -x"))
    assert [firing["tool_use_id"] for firing in plugin.json("scan")["firings"]] == [same]


def test_a_dry_run_stores_nothing_and_shows_the_same(plugin, past):
    teach_pytest(past("first"))
    past("second", 1).bash(*not_found("pytest -x"))
    dry = plugin.json("scan", "--dry-run")
    assert not plugin.data_dir.exists()
    assert {**plugin.json("scan"), "dry_run": True} == dry


def test_a_second_scan_reads_only_new_bytes(plugin, past):
    session = past("first")
    session.use("sleep 999")
    session.bash(*TYPO)
    late = session.use(TYPO_FIXED[0])
    plugin.json("scan")
    before, size = counters(plugin), session.path.stat().st_size
    again = plugin.json("scan")
    assert (again["calls"], again["bytes_read"], counters(plugin)) == (0, 0, before)
    session.result(late)
    more = plugin.json("scan")
    assert (more["calls"], len(more["lessons"]), more["bytes_read"]) == (1, 1, session.path.stat().st_size - size)


def test_a_line_still_being_written_is_read_next_time(plugin, past):
    session = past("first")
    session.bash(*TYPO)
    whole = session.path.read_bytes()
    session.path.write_bytes(whole[:-20])
    assert plugin.json("scan")["calls"] == 0
    session.path.write_bytes(whole)
    assert plugin.json("scan")["calls"] == 1


def test_what_a_hook_saw_is_not_counted_twice(plugin, project, chat, past):
    session, call = past(chat.id), bash_call(TYPO[0])
    chat.after(call, *TYPO[1:])
    session.bash(*TYPO, call_id=call["tool_use_id"])
    for each in (chat, session):
        each.prompt("no, I told you to use pnpm, not npm")
    assert plugin.json("scan")["calls"] == 0
    assert [each["count"] for each in plugin.json("review", "--all", cwd=project)["candidates"]] == [1, 1]


def test_past_corrections_are_found_and_redacted(plugin, project, past):
    session = past("first")
    session.prompt("you forgot the tests again")
    session.bash("npm install")
    session.prompt("don't use npm here, use pnpm with --token hunter2x")
    session.record("user", {"content": "No, that is wrong"}, isMeta=True)
    plugin.json("scan")
    [candidate] = plugin.json("review", "--all", cwd=project)["candidates"]
    assert "use pnpm" in candidate["excerpt"] and files_holding(plugin, "hunter2x") == []


def test_transcripts_of_the_real_client(plugin, tmp_path):
    shutil.copytree(ROOT / "tests" / "data" / "transcripts", tmp_path / "recorded")
    report = plugin.json("scan", tmp_path / "recorded")
    assert [(lesson["wrong"], lesson["fix"]) for lesson in report["lessons"]] == [("git sttaus", "git status")]
    assert report["skipped_events"] == 0 and {firing["outcome"] for firing in report["firings"]} == {"confirmed"}


def test_subagents_duplicates_and_foreign_lines(plugin, past):
    main, inner = past("main"), past("scratch", folder="../scratch")
    main.bash(*TYPO)
    inner.session = "main"
    inner.bash(*TYPO_FIXED)
    inner.bash(*not_found("gti log"))
    inner.bash("git log")
    nested = [
        json.dumps({"type": "progress", "data": {"agentId": "a1", "message": json.loads(line)}})
        for line in inner.path.read_text().splitlines()
    ]
    lines = main.path.read_text().splitlines()
    main.path.write_text(
        "\r\n".join(["\ufeff" + lines[0], '{"type":"user","mess', '["user"]', *lines, *nested, *lines])
    )
    report = plugin.json("scan")
    assert (report["calls"], [lesson["fix"] for lesson in report["lessons"]]) == (4, ["git log"])


def test_an_interrupted_scan_goes_on_where_it_stopped(plugin, chat, past):
    chat.start()
    session = past("long")
    for number in range(3000):
        session.bash(*not_found(f"tool{number % 50} {number}"))
    argv = [sys.executable, ROOT / "scripts" / "my_error.py", "scan", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job's children would ignore it.
    with subprocess.Popen(argv, env=plugin.env, **pipes) as scan:
        signal.signal(signal.SIGINT, before)
        while sql(plugin, "SELECT count(*) FROM calls") == [(0,)] and scan.poll() is None:
            time.sleep(0.005)
        scan.send_signal(signal.SIGINT)
        output, errors = scan.communicate()
    assert (scan.returncode, errors, json.loads(output)["finished"]) == (130, b"", False)
    plugin.json("scan")
    assert sql(plugin, "SELECT count(*), sum(count) FROM candidates") == [(3000, 3000)]


def test_live_hooks_work_during_a_scan(plugin, project, chat, past):
    learn_typo(chat)
    session = past("long", cwd="/gone/elsewhere", folder="-elsewhere")
    for number in range(4000):
        session.bash(*not_found(f"old{number % 50} {number}"))
    argv = [sys.executable, ROOT / "scripts" / "my_error.py", "scan"]
    sent = 0
    with subprocess.Popen(argv, env=plugin.env, stdout=subprocess.DEVNULL) as scan:
        while scan.poll() is None:
            sent += 1
            chat.bash(*not_found(f"live{sent} go"))
    assert (scan.returncode, plugin.json("status", cwd=project)["failures_captured"]) == (0, 1 + sent)
    assert counters(plugin)["failures_captured"] == 4001 + sent
