import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.cases import ABOUT_MONEY, MONEY, TYPO, counters, files_holding, learn, learn_typo, locked, not_found, sql
from support.driver import ROOT, bash_call


@pytest.mark.parametrize("first_run", [True, False])
def test_32_writers_lose_nothing(plugin, project, chat, first_run):
    if not first_run:
        chat.start()

    def write(number):
        session = plugin.session(project)
        return [session.after(bash_call(command), *rest) for command, *rest in (not_found(f"tool{number} go"), TYPO)]

    with ThreadPoolExecutor(32) as pool:
        replies = [reply for pair in pool.map(write, range(32)) for reply in pair]
    assert {(reply.returncode, reply.stdout, reply.stderr) for reply in replies} == {(0, "", "")}
    counts = sorted(each["count"] for each in plugin.json("review", "--all", cwd=project)["candidates"])
    assert (counts, counters(plugin)["dropped_events"]) == ([1] * 32 + [32], 0)


@pytest.mark.parametrize("how", ["EXCLUSIVE", "IMMEDIATE"])
def test_events_wait_out_a_lock_and_keep_their_order(plugin, project, chat, how):
    chat.start()
    with locked(plugin, how):
        learn_typo(chat)
        chat.prompt("don't use npm here, use pnpm")
        assert len(list((plugin.data_dir / "spool").iterdir())) >= 3
    chat.bash(*TYPO)
    assert list((plugin.data_dir / "spool").iterdir()) == []
    found = counters(plugin)
    assert [found[name] for name in ("verified_corrections", "predictions_confirmed", "dropped_events")] == [1, 1, 0]
    assert [each["kind"] for each in plugin.json("review", "--all", cwd=project)["candidates"]] == ["correction"]


def test_a_firing_that_could_not_be_read_is_scored_later(plugin, chat):
    learn_typo(chat)
    with locked(plugin):
        chat.bash(*TYPO)
    assert counters(plugin)["predictions_confirmed"] == 1


def test_guards_and_recall_work_while_another_process_writes(plugin, project, chat):
    learn_typo(chat)
    learn(plugin, project, MONEY)
    plugin.json("mode", "--set", "ENFORCE")
    with locked(plugin, "IMMEDIATE"):
        assert chat.before("git sttaus").denial and chat.prompt(ABOUT_MONEY).context
    assert (chat.prompt(ABOUT_MONEY).stdout, counters(plugin)["blocked_enforce"]) == ("", 1)


def test_the_spool_holds_no_secret_prompt_or_printed_file(plugin, chat):
    chat.start()
    with locked(plugin):
        chat.bash("psqll --token hunter2x", 127, "TOKEN=hunter2x\nbash: psqll: command not found")
        chat.bash("cat notes.txt", 0, "hunter2x")
        chat.write("notes.txt", "hunter2x")
        chat.prompt("the word is hunter2x")
        assert files_holding(plugin, "psqll") and files_holding(plugin, "hunter2x") == []


def test_a_kill_between_storing_and_removing_a_waiting_event(plugin, project, chat):
    learn(plugin, project, MONEY)
    with locked(plugin, "IMMEDIATE"):
        chat.prompt(ABOUT_MONEY)
    [waiting] = (plugin.data_dir / "spool").iterdir()
    content = waiting.read_bytes()
    chat.stop()
    waiting.write_bytes(content)
    chat.stop()
    assert (waiting.exists(), sql(plugin, "SELECT count(*) FROM evidence WHERE kind = 'delivered'")) == (False, [(1,)])


def test_a_broken_waiting_event_is_counted_and_holds_nothing_up(plugin, chat):
    chat.start()
    (plugin.data_dir / "spool").mkdir()
    (plugin.data_dir / "spool" / "0.json").write_text('{"event": ')
    chat.bash(*TYPO)
    assert [counters(plugin)[name] for name in ("failures_captured", "dropped_events")] == [1, 1]


KILLED_HOOK = """
import os, signal, sys
sys.path.insert(0, sys.argv[1])
from myerror.host import hook
from myerror.store import db

def connect(*args, real=db.connect_existing, writes=[], **more):
    def count(statement):
        if statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT")):
            writes.append(statement)
            if len(writes) == int(sys.argv[2]):
                os.kill(os.getpid(), signal.SIGKILL)
    connection = real(*args, **more)
    connection.execute("PRAGMA cache_size = 1")  # so that unfinished writes reach the file
    connection.set_trace_callback(count)
    return connection

db.connect_existing = connect
hook.main()
"""


def test_a_kill_at_any_write_leaves_all_of_the_event_or_none(plugin, project, chat):
    chat.bash(*TYPO)
    fix = {**bash_call("git status"), "tool_response": {"stdout": "On branch main"}}
    payload = json.dumps({"hook_event_name": "PostToolUse", "session_id": chat.id, "cwd": str(project), **fix})
    for kills in range(100):
        argv = [sys.executable, "-I", "-S", "-c", KILLED_HOOK, os.fspath(ROOT / "scripts"), str(kills + 1)]
        if subprocess.run(argv, input=payload, text=True, env=plugin.env).returncode != -signal.SIGKILL:
            break
        assert sql(plugin, "PRAGMA integrity_check") == [("ok",)]
        stored = sql(plugin, "SELECT (SELECT count(fix) FROM lessons), (SELECT count(*) FROM calls)")
        if stored == [(1, 2)]:  # All of it: this kill came while the standby copy was being written.
            break
        assert stored == [(0, 1)]
    assert kills > 5
    assert sql(plugin, "SELECT lesson_id, action FROM ledger") == [(1, "proved"), (1, "learned")]
    chat.stop()
    plugin.json("mode", "--set", "ENFORCE")
    with locked(plugin):
        assert chat.before("git sttaus").denial
