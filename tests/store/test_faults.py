import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.cases import ABOUT_MONEY, MONEY, NO_NPM, TYPO, counters, learn, not_found, sql
from support.driver import ROOT, bash_call

DAMAGE = {
    "header": lambda content: b"not a database, at all" + content[22:],
    "pages": lambda content: content[:8192] + b"\xff" * (len(content) - 8192),
    "cut off": lambda content: content[:6000],
    "emptied": lambda content: b"",
}


def damage(plugin, how="header"):
    database = plugin.data_dir / "my-error.db"
    damaged = DAMAGE[how](database.read_bytes())
    database.write_bytes(damaged)
    return damaged


@pytest.mark.parametrize("how", DAMAGE)
def test_a_corrupt_database_is_set_aside_and_restored_with_one_notice(plugin, project, chat, how):
    learn(plugin, project, MONEY)
    damaged = damage(plugin, how)
    replies = [*chat.bash(*TYPO), chat.prompt(ABOUT_MONEY), chat.stop()]
    assert sum("corrupt" in reply.message for reply in replies) == 1
    assert [path.read_bytes() for path in plugin.data_dir.glob("my-error.db.corrupt-*")] == [damaged]
    assert "ERR-0001" in replies[2].context and counters(plugin)["failures_captured"] == 1


def test_many_hooks_meet_one_corrupt_database(plugin, project):
    learn(plugin, project, MONEY)
    damage(plugin)

    def fail(number):
        command, *rest = not_found(f"tool{number} go")
        return plugin.session(project).after(bash_call(command), *rest)

    with ThreadPoolExecutor(12) as pool:
        notices = [reply.message for reply in pool.map(fail, range(12)) if reply.message]
    assert (len(notices), len(list(plugin.data_dir.glob("my-error.db.corrupt-*")))) == (1, 1)
    assert [counters(plugin)[name] for name in ("failures_captured", "lessons_active")] == [12, 1]


def test_doctor_shows_no_zeros_for_a_corrupt_database_and_repairs_on_request(plugin, project):
    learn(plugin, project, MONEY)
    damage(plugin)
    assert counters(plugin)["lessons_active"] is None
    assert (plugin.cli("doctor").returncode, plugin.cli("doctor", "--check").returncode) == (0, 1)
    assert plugin.json("doctor", "--repair")["counters"]["lessons_active"] == 1


def test_a_command_repairs_the_database_and_says_so(plugin, project):
    learn(plugin, project, MONEY)
    damage(plugin)
    reply = plugin.cli("learn", "--stdin", cwd=project, stdin=json.dumps(NO_NPM))
    assert "corrupt" in reply.stderr and "ERR-0002" in reply.stdout


def test_without_a_usable_backup_it_starts_again(plugin, project, chat):
    learn(plugin, project, MONEY)
    damage(plugin)
    (plugin.data_dir / "backups" / "latest.db").write_bytes(b"junk" * 999)
    assert "backup was damaged" in chat.start().message
    assert plugin.json("lessons", cwd=project) == []


@pytest.mark.parametrize("backup_follows", [True, False])
def test_what_was_forgotten_stays_forgotten(plugin, project, chat, backup_follows):
    learn(plugin, project, MONEY)
    if backup_follows:
        plugin.json("forget", "1")
    else:
        killed = "import os; from myerror.store import backups; backups.take = lambda *_: os._exit(0)\n"
        killed += "from myerror.cli.main import main; main(['forget', '1'])"
        subprocess.run([sys.executable, "-c", killed], cwd=ROOT / "scripts", env=plugin.env, check=True)
    damage(plugin)
    assert chat.start().context == ""
    assert plugin.json("lessons", cwd=project)[0]["state"] == "superseded"


def test_a_newer_database_is_left_untouched(plugin, project, chat):
    learn(plugin, project, MONEY)
    sql(plugin, "PRAGMA user_version = 999")
    before = (plugin.data_dir / "my-error.db").read_bytes()
    assert [bool(reply.stdout) for reply in (chat.start(), *chat.bash(*TYPO))] == [True, False, False]
    assert "update" in plugin.cli("forget", "1").stderr
    assert "update" in plugin.json("doctor")["problems"][0]["remedy"]
    assert (plugin.data_dir / "my-error.db").read_bytes() == before


ON_A_SMALL_DISK = """
import json, subprocess, sys
from pathlib import Path
from support.cases import ABOUT_MONEY, TYPO
from support.driver import ROOT, Plugin
home, project, spoil = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
plugin = Plugin(ROOT, home)
mount = 'mount -t tmpfs -o size=1m none "$0" && cp -R "$1"/. "$0" && cd "$0" && ' + spoil
subprocess.run(["sh", "-c", mount, plugin.data_dir, home / "copy"], check=True)
chat = plugin.session(project)
answers = [chat.before("cd web && npm install").denial, chat.prompt(ABOUT_MONEY).context, chat.bash(*TYPO)[1].stderr]
print(json.dumps([*answers, plugin.json("doctor"), plugin.json("lessons", cwd=project)]))
"""


@pytest.mark.parametrize("spoil", ['mount -o remount,ro "$0"', "{ cat /dev/zero > ballast || true; }"])
def test_guards_and_recall_outlast_a_read_only_or_full_disk(plugin, project, chat, home, spoil):
    learn(plugin, project, [MONEY, NO_NPM])
    plugin.json("mode", "--set", "ENFORCE")
    chat.start()
    shutil.copytree(plugin.data_dir, home / "copy")
    # A mount namespace of its own, so that the disk is real and nothing else sees it.
    argv = ["unshare", "-rm", sys.executable, "-c", ON_A_SMALL_DISK, home, project, spoil]
    done = subprocess.run(argv, cwd=ROOT / "tests", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    denial, context, noise, report, lessons = json.loads(done.stdout)
    assert "pnpm" in denial and "integer cents" in context and noise == ""
    assert (report["state"], len(lessons)) == ("in_doubt", 2)
