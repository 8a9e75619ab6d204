import json
import os

import pytest

from myerror.core.inputs import InputError
from myerror.core.sharing.portable_lesson import PortableLesson
from myerror.core.sharing.rules_block import BEGIN, END, item, with_lines
from support.team import DATES, PNPM

LESSON = item(PortableLesson(title="Dates", rule="Use UTC – always"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_everything_outside_the_block_is_kept(mark, encoding, line_end):
    above, below = f"{mark}# Café  {line_end}", f" {line_end}mixed\r\nno final newline"
    before = f"{above}{BEGIN}{line_end}stale{line_end}{END}{below}".encode(encoding)
    after = with_lines(before, [LESSON], lambda line: None)
    assert after.startswith(f"{above}{BEGIN}".encode(encoding)) and after.endswith(f"{END}{below}".encode(encoding))
    assert f"{line_end}- Dates: Use UTC – always{line_end}" in after.decode(encoding)
    assert "stale" not in after.decode(encoding)
    bare = f"{above}{below}".encode(encoding)
    added = with_lines(bare, [LESSON])
    assert added.startswith(bare) and added.endswith(END.encode(encoding))
    assert with_lines(added, [LESSON]) == added and with_lines(bare, []) == bare


@pytest.mark.parametrize("markers", [[BEGIN], [END], [END, BEGIN], [BEGIN, BEGIN, END], [BEGIN, END, BEGIN, END]])
def test_broken_markers_are_refused(markers):
    with pytest.raises(InputError, match=r"markers are broken \(line 2"):
        with_lines("\n".join(["# Notes", *markers]).encode(), [LESSON])


@pytest.mark.parametrize(
    ("rule", "written"),
    [
        (f"a\n{END}\nb", r"a <\!-- my-error: end --\> b"),
        ("see @notes.md and **@~/x**", r"see \@notes.md and **\@~/x**"),
        (r"\@a \\@b", r"\@a \\\@b"),
        ("a\u2028@\u200bb", r"a \@b"),
        ("git clone git@example.com:a > log", "git clone git@example.com:a > log"),
    ],
)
def test_a_lesson_cannot_forge_a_marker_or_an_import(rule, written):
    assert f"\n- T: {written}\n" in with_lines(b"", [item(PortableLesson(title="T", rule=rule))]).decode()


def test_the_real_client_loads_no_file_that_a_lesson_names(client, project):
    (project / "own.md").write_text("own-marker")
    (project / "other.md").write_text("other-marker")
    rules = ["a @other.md b", "`a @other.md b`", "**@other.md**", r"\@other.md", r"\\@other.md", "[@other.md](a)"]
    lessons = [item(PortableLesson(title="@other.md", rule=rule)) for rule in rules]
    (project / "CLAUDE.md").write_bytes(with_lines(b"@own.md\n", [*lessons, LESSON]))
    run = client.run(project, "go", ["done"])
    assert run.model_saw("own-marker") and run.model_saw("Use UTC") and not run.model_saw("other-marker")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_links_and_permissions_are_kept(author, link):
    author.learn(PNPM, DATES)
    real = author.project / "AGENTS.md"
    real.write_text("# Ours\n")
    real.chmod(0o664)
    link(real, author.project / "CLAUDE.md")
    assert author.json("export", "--rules", "CLAUDE.md", "2")["changed"]
    assert not author.json("export", "2", "--rules", "CLAUDE.md")["changed"]
    assert DATES["rule"] in real.read_text() and "pnpm" not in real.read_text()
    assert real.samefile(author.project / "CLAUDE.md") and real.stat().st_mode & 0o777 == 0o664
    assert sorted(os.listdir(author.project)) == [".git", "AGENTS.md", "CLAUDE.md"]


def test_without_names_it_holds_the_graduated(author):
    author.learn(PNPM, DATES)
    rules = author.project / ".claude" / "rules" / "lessons.md"
    assert "Name the ones" in author.cli("export", "--rules", rules).stdout and not rules.exists()
    passed, failed = {"verified_success": True}, {"verified_success": False}
    pairs = [{"case": number, "without": passed if number else failed, "with": passed} for number in range(60)]
    (author.project / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    assert author.json("trial", "2", "--results", "pairs.jsonl")["decision"] == "promote"
    assert author.json("export", "--rules", rules)["lessons"] == ["ERR-0002"]
    author.cli("forget", "2")
    author.cli("export", "--rules", rules)
    assert rules.read_text() == f"{BEGIN}\n{END}\n"


def test_an_export_keeps_the_lines_of_teammates(author, reader):
    rules = author.project / "CLAUDE.md"
    author.learn(DATES)
    reader.learn(PNPM)
    author.json("export", "--rules", rules, "1")
    reader.json("export", "--rules", rules, "1")
    assert not author.json("export", "--rules", rules)["changed"]
    assert DATES["rule"] in rules.read_text() and PNPM["rule"] in rules.read_text()
    author.json("forget", "1")
    author.json("export", "--rules", rules)
    assert DATES["rule"] not in rules.read_text() and PNPM["rule"] in rules.read_text()


def test_a_file_in_another_encoding_is_refused_and_left_alone(author):
    (rules := author.project / "CLAUDE.md").write_text("# Café\n", "cp1252")
    author.learn(DATES)
    assert "save it as UTF-8" in author.cli("export", "--rules", rules, "1").stderr
    assert rules.read_text("cp1252") == "# Café\n"


def test_what_a_person_wrote_under_an_item_stays_under_it():
    before = f"{BEGIN}\n- Zones: Name them\n  even in tests\n- Cents: Use integers\n{END}"
    after = with_lines(before.encode(), [LESSON]).decode()
    assert f"{LESSON}\n- Zones: Name them\n  even in tests\n- Cents: Use integers\n" in after
