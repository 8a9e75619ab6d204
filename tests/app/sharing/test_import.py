import json
import random

import pytest

from myerror.core.inputs import InputError
from myerror.core.model import EDIT, Call
from myerror.core.redaction.secrets import redact
from myerror.core.sharing import formats, guards
from support.calls import instead
from support.driver import ROOT, new_project
from support.team import DATES, PNPM, capsule_of

ERRLORE = ROOT / "tests" / "data" / "errlore-store"
WHOLE = capsule_of({"title": "Café dates", "rule": "Use UTC", "guard_expires": False, "evidence": {"helped": 3}})


def test_a_lesson_acts_only_after_it_is_accepted(author, reader):
    author.learn(PNPM, {**DATES, "guard_match": "path", "guard_pattern": "gen/**"})
    reader.cli("mode", "--set", "ENFORCE")
    shown = reader.cli("import", "-", stdin=author.cli("export").stdout).stdout
    assert PNPM["rule"] in shown and "gen/**" in shown
    chat = reader.session()
    assert not chat.start().context and not chat.prompt("install packages in the pnpm workspace").context
    assert not chat.before("npm install x").denial and not chat.edit("gen/a.ts", "a", "b")[0].denial
    assert [lesson["state"] for lesson in reader.json("accept", "err-1", "2")] == ["active", "active"]
    assert PNPM["rule"] in chat.prompt("install packages in the pnpm workspace").context
    assert "cd web && pnpm add x" in chat.before("cd web && npm install x").denial
    assert chat.edit("gen/a.ts", "a", "b")[0].denial


def test_no_trust_or_secret_comes_in(reader):
    claims = {"state": "graduated", "source": "reviewed", "scope": "global", "confidence": 1, "helped": 99}
    lesson = {"title": "Log in", "rule": "Run PGPASSWORD=hunter2x psql", "evidence": claims, **claims}
    guarded = {**DATES, "guard": {"pattern": "mysql -phunter2x"}}
    assert reader.json("import", "-", stdin=capsule_of(lesson, guarded))["guards_left_out"] == 1
    got = reader.json("lessons")[0]
    assert (got["state"], got["source"], got["scope"], got["confidence"]) == ("inactive", "imported", "project", 0.75)
    assert not any(b"hunter2x" in path.read_bytes() for path in reader.plugin.data_dir.rglob("*") if path.is_file())
    reader.cli("accept", "1", "--scope", "global", "--confidence", "high")
    assert "Log in" in reader.plugin.session(new_project(reader.plugin.home / "other")).start().context
    assert reader.json("export")["lessons"][0]["evidence"]["helped"] == 0


def test_an_automatic_lesson_travels_without_its_guard(author, reader):
    chat = author.session()
    chat.bash("git sttaus", 1, "git: 'sttaus' is not a git command.")
    chat.bash("git status")
    (lesson,) = reader.json("import", "-", stdin=author.cli("export").stdout)["lessons"]
    assert (lesson["wrong"], lesson["fix"], lesson["guard"]) == ("git sttaus", "git status", None)


@pytest.mark.parametrize("removal", [(), ("forget", "1"), ("forget", "1", "--purge")])
def test_importing_again_adds_and_revives_nothing(reader, removal):
    reader.pull(WHOLE)
    reader.cli("accept", "--all")
    assert reader.cli(*removal).returncode == 0
    before = reader.states()
    assert reader.json("import")["already_known"] == 1
    assert reader.json("accept", "--all") == []
    assert reader.states() == before


def test_a_purged_lesson_of_ones_own_is_not_revived_by_its_twin(reader):
    reader.learn(DATES)
    reader.pull(capsule_of(DATES))
    assert reader.json("import")["already_known"] == 1
    reader.cli("forget", "1", "--purge")
    assert reader.json("import")["imported"] == 0


def test_ones_own_capsule_is_new_only_to_another_project(author):
    author.learn({**DATES, "rule": f"See {author.project}/README.md"})
    text = author.cli("export").stdout
    assert author.json("import", "-", stdin=text)["imported"] == 0
    assert author.plugin.json("import", "-", stdin=text, cwd=new_project(author.plugin.home / "b"))["imported"] == 1


def test_accept_is_all_or_nothing(reader):
    reader.cli("import", "-", stdin=capsule_of(DATES, {"title": "Declined", "rule": "No"}))
    reader.cli("forget", "2")
    for words in (["1", "2"], ["1", "9"], [], ["1", "--all"]):
        assert reader.cli("accept", *words).returncode == 2
    assert reader.states()[DATES["title"]] == "inactive"


def test_however_it_was_saved_it_is_the_same_capsule(reader):
    tabs = json.dumps(json.loads(WHOLE), indent="\t", ensure_ascii=False, sort_keys=True)
    saved = [tabs.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")]
    for number, content in enumerate([*saved, WHOLE.replace("\n", "\r\n"), json.dumps(json.loads(WHOLE))]):
        reader.pull(content)
        result = reader.json("import")
        assert (result["imported"], result["already_known"]) == ((0, 1) if number else (1, 0))
    assert reader.states() == {"Café dates": "inactive"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WHOLE.replace("UTC", "EST"), "tampered"),
        (WHOLE.replace('"sha256"', '"sha"'), "checksum"),
        (WHOLE[:150], "cut off"),
        (WHOLE.replace('  "version"', '<<<<<<< HEAD\n=======\n>>>>>>> main\n  "version"'), "merge conflict (line 3)"),
        (capsule_of(version=3), "newer version"),
        (capsule_of(DATES, {"title": "No rule"}), "lesson 2 has no rule"),
        (capsule_of({"title": 7, "rule": "x"}), "lesson 1: title must be text"),
        ("", "is empty"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "package"}', "not a my-error capsule"),
        (WHOLE.replace('"rule"', '"title": "Another", "rule"'), "same key twice"),
        ('{"activePatterns": {"a": 3}}', "pattern 1 of activePatterns must be a JSON object"),
    ],
    ids=lambda value: value[:25],
)
def test_a_damaged_file_is_refused_with_its_cause(reader, text, cause):
    reply = reader.cli("import", "-", stdin=text)
    assert (reply.returncode, reply.stdout, reply.stderr.count("\n")) == (2, "", 1)
    assert cause in reply.stderr
    assert not reader.plugin.data_dir.exists()


def test_every_cut_is_called_a_cut(reader):
    reader.pull(WHOLE.encode("utf-16")[:101])
    assert "cut off" in reader.cli("import").stderr
    for length in range(1, len(WHOLE)):
        with pytest.raises(InputError, match="cut off"):
            formats.read(WHOLE[:length])


def test_an_oversized_file_is_refused_and_counted(reader):
    reader.pull(WHOLE)
    with reader.capsule.open("r+b") as file:
        file.truncate(50 * 2**20 + 1)
    reply = reader.cli("import")
    assert reply.returncode == 2 and "over 50 MB" in reply.stderr
    assert reader.json("doctor")["counters"]["dropped_events"] == 1
    assert reader.states() == {}


def test_errlore_keeps_its_verdict_on_a_harmful_lesson(reader):
    lessons = reader.json("import", ERRLORE)["lessons"]
    assert [(lesson["rule"], lesson["found_harmful"]) for lesson in lessons] == [
        ("Use pnpm add in this repo, never npm install", False),
        ("Regenerate every snapshot", True),
        ("Demand ISO-8601 – verify against the source", False),
        ('{"a": 1}', False),
    ]
    assert reader.json("import", ERRLORE / "lessons.jsonl")["already_known"] == 4
    assert "Left ERR-0002 inactive" in reader.cli("accept", "--all").stdout
    assert list(reader.states().values()) == ["active", "inactive", "active", "active"]
    assert "harmful" in reader.cli("accept", "2").stdout


def test_a_torn_errlore_line_is_skipped_and_named(reader):
    rows = [json.dumps({"id": name, "pattern": name, "solution": f"Check {name}"}) for name in ("a", "b", "c")]
    (reader.project / "lessons.jsonl").write_text("\n".join([rows[0][:20], rows[1], rows[2][:9], ""]))
    assert "Skipped 2 torn lines (line 1, 3)" in reader.cli("import", ".").stdout
    assert reader.states() == {"b": "inactive"}


def test_acc_state(reader):
    state = {
        "activePatterns": {"force_push": {"count": 3, "context": "on main", "mitigation": "Ask"}, "bare": {"count": 1}},
        "resolved": {
            "force_push": {"lessonLearned": "Older advice"},
            "nested": {"lesson": {"mitigation": "Read first"}},
            "placeholder": {"context": "c", "lessonLearned": "learned to avoid this"},
            "learned": {"context": "a; b", "lessonLearned": "Test first"},
        },
    }
    (reader.project / "acc-state.json").write_text(json.dumps(state))
    result = reader.json("import", ".")
    assert [(each["title"], each["cause"], each["rule"]) for each in result["lessons"]] == [
        ("force_push", "on main", "Ask"),
        ("nested", "nested", "Read first"),
        ("learned", "a; b", "Test first"),
    ]
    assert result["without_fix"] == 2


@pytest.mark.parametrize(
    "flags",
    [
        {"kind": "program", "cause": "x", "key": "git", "pattern": "git"},
        {"pattern": ["npm"]},
        {"pattern": "npm \ud83d"},
        {"pattern": "npm 'open"},
        {"tool": "Read", "pattern": "a"},
        {"pattern": "* " + "*a" * 200},
        {"pattern": "npm", "replacement": "x" * 3000},
    ],
)
def test_an_unfit_guard_is_not_built(flags):
    assert guards.rebuilt(flags, redact) is None


def test_guards_on_one_program_are_limited_across_imports(reader):
    for start, left_out in ((0, 0), (60, 20)):
        lessons = [{**DATES, "guard": {"pattern": f"git verb{number}"}} for number in range(start, start + 60)]
        assert reader.json("import", "-", stdin=capsule_of(*lessons))["guards_left_out"] == left_out


def test_any_guard_that_is_built_can_be_matched():
    dice = random.Random(12)
    pieces = [*"*?[]!~/.'\"\\ ;|=$(){}#-\n", "npm", "**", "a", "../", "sudo ", "[a-"]
    calls = [Call(command, cwd="/p", root="/p") for command in ("sudo npm a -x | a", "", "a=1", "npm")]
    calls += [Call(path, kind=EDIT, tool="Edit", cwd="/p", root="/p") for path in ("/p/a/npm", "/q", "/p/b")]
    built = 0
    for _ in range(4000):
        flags = {name: "".join(dice.choices(pieces, k=dice.randint(0, 4))) for name in ("unless", "replacement")}
        flags["pattern"] = "".join(dice.choices(pieces, k=dice.randint(1, 4)))
        flags["tool"], flags["match"] = dice.choice(["Bash", "Edit"]), dice.choice(["", "exact", "contains"])
        if guard := guards.rebuilt(flags, redact):
            built += 1
            for call in calls:
                call.new_text = "a npm"
                hit = instead(guard, call)
                assert hit is None or isinstance(hit, str)
    assert built > 500
