"""Coming from my-error 0.5."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from support.driver import new_project
from support.old_store import AUTOMATIC, files_of, old_guard, old_lesson, write_old_store

TOKEN = "ghp_" + "a1B2c3D4e5" * 4


@pytest.fixture
def old_path(home):
    return home / ".claude/plugins/data/my-error/my-error.db"


@pytest.fixture
def enforcing(plugin):
    plugin.extra_env["MY_ERROR_MODE"] = "ENFORCE"


def titles(plugin, project):
    return sorted(each["title"] for each in plugin.json("lessons", cwd=project) if each["state"] == "active")


def typo(project, wrong="git sttaus", fix="git status", **columns):
    rule = f"Do not retry `{wrong}`; use `{fix}`."
    guard = old_guard("exact", wrong, fix)
    return old_lesson(f"Correct {wrong}", project, guard, source=AUTOMATIC, rule_text=rule, **columns)


def test_each_lesson_arrives_active_in_its_project_and_the_store_is_unchanged(plugin, project, home, old_path):
    other, gone = new_project(home / "other"), home / "gone"
    rows = [
        old_lesson("Here", project),
        old_lesson("In a subdirectory", project / "web"),
        old_lesson("In a removed worktree", project / ".claude/worktrees/topic"),
        old_lesson("Elsewhere", other),
        old_lesson("Everywhere", None),
        old_lesson("Vanished", gone),
        old_lesson("Superseded", project, status="superseded"),
        old_lesson("Fixture", project, status="retired_fixture"),
    ]
    before = files_of(write_old_store(old_path, rows))
    told = plugin.cli("import", cwd=project).stdout
    assert "Imported 6 new lessons" in told and f"{gone} (gone)" in told and "2 lessons that 0.5 no longer" in told
    assert titles(plugin, project) == ["Everywhere", "Here", "In a removed worktree", "In a subdirectory"]
    started = plugin.session(other).start()
    assert "Rule: Elsewhere" in started.context and "Rule: Here" not in started.context and "0.5" not in started.message
    plugin.cli("projects", "--merge", gone, cwd=other)
    assert titles(plugin, other) == ["Elsewhere", "Everywhere", "Vanished"]
    assert files_of(old_path) == before and len(list(old_path.parent.iterdir())) == len(before)


def test_guards_follow_the_mode(plugin, project, chat, old_path):
    in_a_path = {"tool_name": "Write", "field_name": "file_path"}
    rows = [
        old_lesson("npm", project, old_guard("exact", "npm install", "pnpm install"), old_guard("shell_cmd", "npm ci")),
        old_lesson("prune", project, old_guard("regex", r"docker\s+(system|volume)\s+prune")),
        old_lesson("pkill", None, old_guard("shell_cmd", r"pkill\s+(-\w+\s+)*-f")),
        old_lesson("dist", project, old_guard("regex", r"/dist/.*\.js$", **in_a_path)),
        old_lesson("any", project, old_guard("contains", "as any", tool_name="Edit", field_name="new_string")),
        old_lesson("off", project, old_guard("exact", "make a", active=0)),
        old_lesson("expired", project, old_guard("exact", "make b", expires_at="2026-03-02T00:00:00Z")),
        old_lesson("unknown", project, old_guard("soundex", "make c")),
    ]
    told = plugin.cli("import", write_old_store(old_path, rows), cwd=project).stdout
    assert "came without a guard: its kind of match is unknown" in told and "In SHADOW" in told
    assert chat.before("docker system prune").denial is None
    plugin.extra_env["MY_ERROR_MODE"] = "ENFORCE"
    chat.start()
    assert "pnpm install" in chat.before("npm install").denial
    for command in ("cd web && npm ci", "docker volume  prune -a", "make && sudo pkill -9 -f node"):
        assert chat.before(command).denial, command
    assert chat.before("git commit -m 'x; pkill -f y'; pkill node; make a; make b; make c").denial is None
    assert chat.before("make b").denial is None
    assert chat.write("dist/a.js", "")[0].denial and not chat.write("src/a.js", "/dist/a.js")[0].denial
    assert chat.edit("a.ts", "x", "x as any")[0].denial


def test_a_regular_expression_moves_to_a_new_machine(plugin, project, old_path, reader):
    write_old_store(old_path, [old_lesson("pkill", None, old_guard("shell_cmd", r"(?i)pkill\s+-f"))])
    (sent,) = plugin.json("import", cwd=project)["lessons"]
    (reader.project / "all.json").write_text(plugin.cli("export", "--all", cwd=project).stdout)
    (came,) = reader.plugin.json("import", "all.json", cwd=reader.project)["lessons"]
    assert sent["guard"] and came["guard"] == sent["guard"] and came["state"] == "inactive"


@pytest.mark.usefixtures("enforcing")
def test_an_automatic_guard_has_a_way_out_and_stands_down(plugin, project, chat, old_path):
    plugin.cli("import", write_old_store(old_path, [typo(project)]), cwd=project)
    assert "git status" in chat.start().context and "git status" in chat.before("git sttaus").denial
    assert chat.bash("git sttaus # my-error:allow", 0, "On branch main")[0].denial is None
    assert chat.before("git sttaus").denial is None


def test_an_automatic_lesson_is_exported_without_its_operands(plugin, project, old_path):
    pairs = [("git comit -m layoffs", "git commit -m layoffs"), ("rm -i layoffs.txt", "rm -f layoffs.txt")]
    write_old_store(old_path, [typo(project, *pair) for pair in pairs])
    plugin.cli("import", cwd=project)
    capsule = plugin.cli("export", cwd=project).stdout
    assert "git commit" in capsule and "layoffs" not in capsule


def test_no_secret_or_unsafe_advice_is_stored(plugin, project, old_path):
    rows = [
        typo(project, "git push", "git push --force"),
        typo(project, "DB_NAME=customers7 make tset", "DB_NAME=customers7 make test"),
        old_lesson("Token", project, old_guard("exact", f"gh auth {TOKEN}"), rule_text=f"Never paste {TOKEN}"),
    ]
    result = plugin.json("import", write_old_store(old_path, rows), cwd=project)
    assert (result["imported"], result["guards_left_out"]) == (3, 2)
    stored = b"".join(each.read_bytes() for each in plugin.data_dir.rglob("*") if each.is_file())
    assert [word for word in ("--force", "customers7", TOKEN) if word.encode() in stored] == []


def test_a_second_import_adds_only_what_is_new(plugin, project, old_path):
    rows = [old_lesson(title, project) for title in ("Edited", "Forgotten", "Purged", "Dropped in 0.5")]
    stale = write_old_store(plugin.data_dir / "my-error.db", rows)
    rows[-1]["status"] = "superseded"
    write_old_store(old_path, rows)
    assert plugin.json("scan", "--dry-run", cwd=project)["old_stores"]["imported"] == 3
    assert plugin.json("scan", cwd=project)["old_stores"]["imported"] == 3
    for words in (("edit", "1", "--rule", "Other words"), ("forget", "2"), ("forget", "3", "--purge")):
        assert plugin.cli(*words, cwd=project).returncode == 0
    write_old_store(old_path, [*rows, old_lesson("New", project)])
    assert [plugin.json("scan", path, cwd=project)["imported"] for path in (old_path, stale)] == [1, 0]
    assert titles(plugin, project) == ["Edited", "New"]
    assert "0.5" not in plugin.cli("scan", cwd=project).stdout


@pytest.mark.parametrize(("in_log", "version"), [("nothing", 2), ("rows", 3), ("all", 6)])
def test_the_plugin_works_beside_an_old_store_at_its_own_path(plugin, project, in_log, version):
    path = plugin.data_dir / "my-error.db"
    before = files_of(write_old_store(path, [old_lesson("Old", project)], in_log=in_log, version=version))
    with ThreadPoolExecutor() as pool:
        first = list(pool.map(lambda _: plugin.session(project).start().message, range(2)))
    assert any(f"0.5 are in {path}" in each for each in first) and not any("is off" in each for each in first)
    assert "0.5" not in plugin.session(project).start().message
    assert plugin.json("import", path, cwd=project)["imported"] == 1
    assert plugin.json("doctor", cwd=project)["problems"] == []
    (plugin.data_dir / "lessons.db").unlink()
    assert "Rule: Old" in plugin.session(project).start().context
    assert files_of(path) == before


def test_a_scan_before_any_session_finds_it_at_our_own_path(plugin, project):
    write_old_store(plugin.data_dir / "my-error.db", [old_lesson("Old", project)])
    assert "Imported 1 new lesson" in plugin.cli("scan", cwd=project).stdout


@pytest.mark.parametrize("is_imported", [False, True])
def test_the_notice_waits_for_a_session_that_the_user_sees(plugin, project, old_path, is_imported):
    write_old_store(old_path, [old_lesson("Old", project)])
    script = replace(plugin, extra_env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"})
    assert "0.5" not in script.session(project).start().message
    if is_imported:
        plugin.cli("import", cwd=project)
    assert (str(old_path) in plugin.session(project).start().message) != is_imported


def test_a_release_with_fewer_columns(plugin, project, old_path):
    lacking = "scope cause confidence tags created_at status source field_name replacement active expires_at"
    write_old_store(old_path, [old_lesson("Early", project, old_guard("exact", "make"))], version=1, without=lacking)
    (lesson,) = plugin.json("import", old_path.parent, cwd=project)["lessons"]
    assert (lesson["state"], lesson["rule"], bool(lesson["guard"])) == ("active", "Rule: Early", True)


def test_what_is_not_taken(plugin, project, home, old_path):
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").write_text(json.dumps({"enabledPlugins": {"my-error@market": False}}))
    write_old_store(old_path, [old_lesson("Private", project)], in_log="nothing")
    assert "Skipped 1 lesson of projects that disabled" in plugin.cli("import", cwd=home).stdout
    committed = plugin.cli("import", shutil.copy(old_path, project), cwd=project)
    assert committed.returncode == 2 and "may be someone else's" in committed.stderr
    old_path.write_bytes(old_path.read_bytes()[:-4096])
    damaged = plugin.cli("import", old_path, cwd=project)
    assert damaged.returncode == 2 and f"cannot import {old_path}" in damaged.stderr and "malformed" in damaged.stderr
    assert titles(plugin, project) == []
