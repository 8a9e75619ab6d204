import json
import shutil
import stat

import pytest

from support.cases import TYPO, counters, files_holding, not_found, sql
from support.driver import ROOT, bash_call

DATA = ROOT / "tests" / "data"


def candidates(plugin, project):
    return plugin.json("review", "--all", cwd=project)["candidates"]


@pytest.mark.parametrize(
    ("name", "captured"),
    [
        ("PostToolUseFailure.bash-typo", 1),
        ("PostToolUseFailure.bash-exit-127", 1),
        ("PostToolUseFailure.bash-unicode-ansi", 1),
        ("PostToolUseFailure.bash-in-subagent", 1),
        ("PostToolUseFailure.edit-permission-denied", 1),
        ("PostToolUseFailure.write-permission-denied", 1),
        ("PostToolUse.bash-masked-by-grep", 1),
        ("PostToolUse.bash-masked-by-head", 1),
        ("PostToolUse.bash-masked-by-semicolon", 1),
        ("PostToolUse.bash-find-bad-option", 1),
        ("PostToolUse.bash-find-missing-dir", 1),
        ("PostToolUseFailure.bash-which", 0),
        ("PostToolUseFailure.bash-timeout-background-disabled", 0),
        ("PostToolUse.bash-grep-no-match", 0),
        ("PostToolUse.bash-diff-exit-1", 0),
        ("PostToolUse.bash-test-exit-1", 0),
        ("PostToolUse.bash-timeout", 0),
        ("PostToolUse.bash-background-fails", 0),
        ("PostToolUse.bash-false-pipe-tail", 0),
        ("PostToolUse.bash-success", 0),
        ("UserPromptSubmit.background-task-failed", 0),
    ],
)
def test_recorded_payloads(plugin, project, name, captured):
    raw = (DATA / "payloads" / f"{name}.json").read_text().replace("/home/dev/project", str(project))
    reply = plugin.hook(name.partition(".")[0], raw.encode(), project, json.loads(raw).get("tool_name", ""))
    report = plugin.json("doctor")
    assert (reply.stdout, report["faults"], report["counters"]["failures_captured"]) == ("", {}, captured)


def test_the_same_failure_raises_one_count(plugin, project, chat):
    chat.bash(*TYPO)
    plugin.session(project).bash(*TYPO)
    assert [(each["id"], each["count"], each["recovered"]) for each in candidates(plugin, project)] == [
        ("CAND-0001", 2, False)
    ]


def test_an_event_reported_twice_counts_once(plugin, project, chat):
    call = bash_call(TYPO[0])
    chat.after(call, *TYPO[1:])
    chat.after(call, *TYPO[1:])
    assert candidates(plugin, project)[0]["count"] == 1


def test_an_interrupt_is_no_failure(plugin, chat):
    chat.send("PostToolUseFailure", **bash_call(TYPO[0]), error=f"Exit code 1\n{TYPO[2]}", is_interrupt=True)
    assert counters(plugin)["failures_captured"] == 0


def test_a_rejected_edit_is_read_from_the_transcript_once(plugin, project, chat):
    shutil.copy(DATA / "transcripts" / "typo-correction-and-edit-failure.jsonl", chat.transcript)
    chat.stop()
    chat.stop()
    [candidate] = candidates(plugin, project)
    assert (candidate["tool"], candidate["count"]) == ("Edit", 1)
    assert files_holding(plugin, "alpah") == []


def test_file_contents_are_never_stored(plugin, project, chat):
    chat.write("a.txt", "PLANTED-1", error="EACCES: permission denied, open 'a.txt'")
    chat.edit("a.txt", "PLANTED-2", "PLANTED-3", error="EACCES: permission denied, open 'a.txt'")
    chat.bash("cat notes.txt", 0, "PLANTED-4")
    script = "cat > job.py <<'EOF'\nprint('PLANTED-5')\nEOF\n{} job.py"
    chat.bash(script.format("python"), *not_found("python")[1:])
    chat.bash(script.format("python3"), 0, "")
    assert counters(plugin)["failures_captured"] == 3
    assert files_holding(plugin, "PLANTED") == []


@pytest.mark.parametrize(
    "command",
    [
        "PGPASSWORD=hunter2x psqll -c 'select 1'",
        "psqll postgres://app:hunter2x@db/app",
        "psqll --token hunter2x",
        "mysql -phunter2x; psqll",
    ],
)
def test_secrets_reach_no_byte(plugin, project, chat, command):
    chat.bash(command, 127, "PASSWORD=hunter2x\n/bin/bash: line 1: psqll: command not found")
    chat.bash(command.replace("psqll", "psql"), 0, "ok")
    chat.stop()
    assert len(plugin.json("lessons", cwd=project)) == 1
    assert files_holding(plugin, "hunter2x") == []


@pytest.mark.parametrize(
    ("form", "wrong", "right", "error"),
    [
        ("{} -c 'print(\"PLANTED\")'", "python", "python3", "bash: python: command not found"),
        (
            "{} - <<E\nimport yaml; PLANTED\nE",
            "python3",
            "uv run python3",
            "ModuleNotFoundError: No module named 'yaml'",
        ),
    ],
)
def test_inline_code_teaches_without_being_stored(plugin, project, chat, form, wrong, right, error):
    chat.bash(form.format(wrong), 1, f"    import yaml; PLANTED\n{error}")
    chat.bash(form.format(right), 0, "ok")
    chat.stop()
    [lesson] = plugin.json("lessons", cwd=project)
    assert right.split()[0] in lesson["rule"]
    assert files_holding(plugin, "PLANTED") == []


def test_a_secret_is_redacted_before_output_is_cut(plugin, chat):
    key = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + "MIIEowPLANTEDkey\n" * 400 + "-----END RSA PRIVATE KEY-----"
    chat.bash("gti status", 127, f"{key}\n/bin/bash: line 1: gti: command not found")
    assert counters(plugin)["failures_captured"] == 1
    assert files_holding(plugin, "PLANTED") == []


def test_the_users_own_patterns_are_redacted(plugin, chat):
    plugin.json("config", "redact_patterns", r"ACME-\d+")
    plugin.json("config", "mask_emails", "on")
    chat.bash(*not_found("deploy ACME-4711 --notify ops@example.org"))
    assert files_holding(plugin, "deploy")
    assert files_holding(plugin, "ACME-4711") == files_holding(plugin, "ops@example.org") == []


def test_nothing_is_stored_while_redaction_settings_cannot_be_read(plugin, chat):
    chat.start()
    (plugin.data_dir / "settings.json").write_text('{"redact_patterns": ["ACME-')
    chat.bash(*not_found("deploy ACME-4711"))
    assert files_holding(plugin, "ACME-4711") == []
    assert counters(plugin)["dropped_events"] > 0


def test_candidates_expire_after_90_days(plugin, project, chat):
    chat.bash(*TYPO)
    chat.bash(*not_found("gti log"))
    sql(plugin, "UPDATE candidates SET last_at = last_at - 92 * 86400 WHERE id = 1")
    chat.stop()
    assert len(candidates(plugin, project)) == 2  # One reading of the clock may be wrong.
    sql(plugin, "UPDATE days SET at = at - 86400")
    chat.stop()
    assert [each["id"] for each in candidates(plugin, project)] == ["CAND-0002"]


def test_only_the_owner_can_read_the_data(plugin, chat):
    chat.start()
    chat.bash("cd web && gti log", 127, "gti: command not found")
    plugin.json("mode", "--set", "ENFORCE")
    for path in [plugin.data_dir, *plugin.data_dir.rglob("*")]:
        private = 0o700 if path.is_dir() or path.parent.name == "bin" else 0o600
        assert stat.S_IMODE(path.stat().st_mode) == private, path


@pytest.mark.parametrize("is_new", [False, True])
def test_a_failure_starts_python_for_the_end_of_its_own_batch_alone(plugin, project, chat, is_new):
    def starts_python(session, call):
        beacon = plugin.data_dir / "beacons" / session.id
        beacon.unlink(missing_ok=True)
        session.send("PostToolBatch", tool_calls=[call])
        return beacon.exists()

    error = "bash: pytest: command not found"
    if not is_new:
        chat.bash("pytest -q", 127, error)
    chat.start()
    failing = bash_call("pytest -q")
    chat.after(failing, 127, error)
    other = plugin.session(project)
    # The first batch to end tells the launcher of a new fact.
    assert starts_python(other, bash_call("ls")) == is_new
    assert not starts_python(other, bash_call("ls"))
    assert starts_python(chat, failing)
    assert not starts_python(chat, bash_call("ls"))


def test_a_fixs_variable_and_a_secret_that_the_error_repeats_are_not_kept(chat, plugin):
    chat.bash("./deploy.sh", 1, "./deploy.sh: line 3: STRIPE_SK: unbound variable")
    chat.bash("STRIPE_SK=mauvetiger77 ./deploy.sh")
    chat.bash("DB_PASSWORD= Vt7rQw9xLp psql -l", 127, "bash: Vt7rQw9xLp: command not found")
    chat.bash("app login --token quincejam", 1, "error: quincejam was not accepted")
    chat.stop()
    assert files_holding(plugin, "STRIPE_SK")
    assert [files_holding(plugin, each) for each in ("mauvetiger", "Vt7rQw9xLp", "quincejam")] == [[], [], []]
