"""A redaction setting is added to what was set, and scrubs what was stored before it."""

import json
import os
import pty
import subprocess
import sys

import pytest

from support.cases import NO_NPM, files_holding, not_found

SECRET = "ACME-99812"
PATTERN = "ACME-[0-9]+"


def holding(user, text=SECRET):
    capsule = user.project / ".claude" / "my-error.json"
    in_capsule = [capsule] if capsule.exists() and text in capsule.read_text() else []
    return files_holding(user.plugin, text) + files_holding(user.plugin, text.lower()) + in_capsule


def write_settings(user, **settings):
    user.plugin.data_dir.mkdir(parents=True, exist_ok=True)
    (user.plugin.data_dir / "settings.json").write_text(json.dumps(settings))


def test_lists_grow_and_shrink_one_entry_at_a_time(user):
    user("config", "redact_patterns", "a+b")
    assert user("config", "redact_patterns", "c+d", "a+b") == {"redact_patterns": ["a+b", "c+d"]}
    assert user("config", "redact_patterns", "--remove", "a+b") == {"redact_patterns": ["c+d"]}
    assert "does not hold" in user.is_refused("config", "redact_patterns", "--remove", "x")
    assert "not a regular expression" in user.is_refused("config", "redact_patterns", "(")
    assert user("config", "exclude", "../other") == {"exclude": [str(user.project.parent / "other")]}
    assert user("config", "exclude", "--remove", "../other") == {"exclude": []}


def test_config_mends_a_file_that_was_edited_by_hand(user):
    write_settings(user, redact_patterns=["ok+", "[bad"], mode="LOUD")
    assert "[bad" in user.plugin.cli("config").stderr
    user("config", "redact_patterns", "--remove", "[bad")
    user("config", "mode", "ENFORCE")
    assert (user.plugin.cli("config").stderr, user("config")["redact_patterns"]) == ("", ["ok+"])


@pytest.mark.parametrize(
    ("secret", "setting"),
    [
        (SECRET, ("redact_patterns", PATTERN)),
        ("al@example.org", ("mask_emails", "on")),
        ("10.9.8.7", ("mask_ips", "on")),
    ],
)
def test_a_new_setting_scrubs_the_store_and_the_capsule(user, secret, setting):
    user.teaches(NO_NPM, cause=f"It only works with {secret}")
    user("feedback", "1", "--helped", "--note", f"on {secret}")
    chat = user.new_session()
    chat.bash(*not_found(f"python job.py {secret}"))
    chat.bash(f"python3 job.py {secret}", 0, "done")
    chat.prompt(f"no, don't use {secret}, use the other one")
    user("export", "--team")
    user("report")
    user("config", *setting)
    assert holding(user, secret) == []
    user("mode", "--set", "ENFORCE")
    assert user.new_session().before("npm install").denial


def test_a_rule_changes_only_when_the_user_agrees(user):
    user.teaches(rule=f"Bill to {SECRET}", guard_pattern=f"bill {SECRET}")
    user("export", "--team")
    reply = user.plugin.cli("config", "redact_patterns", PATTERN, cwd=user.project)
    assert "ERR-0001" in reply.stderr and "--yes" in reply.stderr
    assert SECRET in user("lessons")[0]["rule"]
    user.new_session().bash(*not_found("deploy ACME-4711"))
    assert holding(user, "ACME-4711") == []
    user("config", "--yes")
    assert holding(user) == []
    assert user("lessons")[0]["rule"] == "Bill to [REDACTED]"


@pytest.mark.parametrize(("answer", "kept"), [(b"y\n", False), (b"\n", True)])
def test_a_terminal_is_asked(user, answer, kept):
    user.teaches(rule=f"Bill to {SECRET}")
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    argv = [sys.executable, str(user.plugin.root / "scripts" / "my_error.py"), "config", "redact_patterns", PATTERN]
    subprocess.run(argv, stdin=theirs, stderr=theirs, cwd=user.project, env=user.plugin.env, check=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert bool(holding(user)) == kept


@pytest.mark.parametrize("next_use", [lambda user: user("status"), lambda user: user.new_session().start()])
def test_a_pattern_written_by_hand_scrubs_at_the_next_use(user, next_use):
    user.new_session().bash(*not_found(f"deploy {SECRET}"))
    write_settings(user, redact_patterns=[PATTERN])
    next_use(user)
    assert holding(user) == []
