"""Files as editors, web pages and Windows save them give the same result, or a message that names the cause."""

import json
import unicodedata

import pytest

from myerror.core.inputs import InputError
from myerror.core.settings import Settings
from myerror.core.triggers.form import trigger_from
from myerror.health.problems import read_mode
from myerror.host.opted_out import OptedOut
from support.driver import DATA

TRANSCRIPT = (DATA / "transcripts" / "typo-correction-and-edit-failure.jsonl").read_text(encoding="utf-8")
DISABLED = '{"enabledPlugins": {"my-error@market": false}}'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_status_line_reads_the_settings_that_hooks_read(tmp_path, encoding):
    (tmp_path / "settings.json").write_text('{"mode": "ENFORCE"}\r\n', encoding=encoding)
    assert read_mode(str(tmp_path)) == ("ENFORCE", None)


@pytest.mark.parametrize(
    ("content", "is_out"),
    [
        (DISABLED.encode("utf-16"), True),
        (f"// ours\n{DISABLED}".encode(), True),
        (DISABLED.replace("}}", "},}").encode(), True),
        (DISABLED.replace("false}}", "true},}").encode(), False),
    ],
)
def test_a_project_stays_opted_out(project, content, is_out):
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").write_bytes(content)
    assert (str(project) in OptedOut(Settings())) == is_out


def test_a_transcript_in_another_form_is_not_taken_for_an_empty_one(plugin, home):
    forms = {
        "utf-16": TRANSCRIPT.encode("utf-16"),
        "old-mac": TRANSCRIPT.replace("\n", "\r").encode(),
        "array": json.dumps([json.loads(line) for line in TRANSCRIPT.splitlines()], indent=1).encode(),
        "no-calls": b'{"type": "summary"}\n',
        "being-written": TRANSCRIPT[:40].encode(),
    }
    for name, content in forms.items():
        (home / f"{name}.jsonl").write_bytes(content)
    told = plugin.cli("scan", home).stdout
    assert "3 unreadable files" in told and "one JSON record a line" in told


def test_a_written_rule_is_found_in_either_form_of_unicode(plugin, project, chat):
    rule = "Keep the café menu sorted"
    (project / "CLAUDE.md").write_text(unicodedata.normalize("NFD", rule), encoding="utf-8")
    assert plugin.cli("learn", "--rule", rule, "--written-in", "CLAUDE.md", cwd=project).returncode == 0
    assert "menu" not in chat.start().context


def test_a_trigger_copied_from_a_web_page():
    assert trigger_from({"command": "git\xa0push"}, None, "")["when"] == [{"command": ["git push"]}]
    with pytest.raises(InputError, match="typographic dash"):
        trigger_from({"command": "git push \N{EM DASH}force"}, None, "")


@pytest.mark.parametrize("words", [("learn", "--stdin"), ("import", "-")])
def test_what_json_does_not_allow_is_named(plugin, words):
    assert "code fence" in plugin.cli(*words, stdin='```json\n{"rule": "A"}\n```\n').stderr
