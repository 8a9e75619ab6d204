import json

import pytest

from myerror.core.model import NO_REPAIR, Lesson
from myerror.core.repairs.advice import make_safe
from myerror.core.repairs.gates import Precedents, judge
from myerror.core.sharing.portable_lesson import PortableLesson
from myerror.core.sharing.trimming import trim
from support.calls import learned, ran
from support.driver import ROOT

NO_PYTHON = "bash: python: command not found"


def shared(wrong, fix, proposal):
    texts = {name: getattr(proposal, name) for name in ("title", "cause", "rule", "tags", "signature", "verified")}
    portable = PortableLesson(**texts, wrong=wrong, fix="" if proposal.repair == NO_REPAIR else fix)
    trim(portable)
    return portable


@pytest.mark.parametrize(
    ("wrong", "error", "fix", "kept"),
    [
        ("python acme.py --host acme.example", NO_PYTHON, "python3 acme.py --host acme.example", ("python", "python3")),
        ("python -c 'login(\"acme\")'", NO_PYTHON, "python3 -c 'login(\"acme\")'", ("python", "python3")),
        ("python - <<E\nacme\nE", NO_PYTHON, "python3 - <<E\nacme\nE", ("python", "python3")),
        ("echo acme | A=acme python >acme", NO_PYTHON, "echo acme | A=acme python3 >acme", ("… python", "… python3")),
        (
            "git comit -m 'pay acme'",
            "git: 'comit' is not a git command.",
            "git commit -m 'pay acme'",
            ("git comit", "git commit"),
        ),
        (
            "curl https://acme.example/a?b=c",
            "zsh: no matches found: https://acme.example/a?b=c",
            "curl 'https://acme.example/a?b=c'",
            ("", ""),
        ),
        (
            "cargo run -- --to acme",
            "error: could not find `Cargo.toml` in `/home/dev/app`",
            "cd engine && cargo run -- --to acme",
            ("cargo run", "cd engine && cargo run"),
        ),
        (
            "make deploy acme.example",
            "make: *** No rule to make target 'deploy'.  Stop.",
            "make -C ops deploy acme.example",
            ("make deploy", "make -C ops deploy"),
        ),
        (
            "grep acme notse.txt",
            "grep: notse.txt: No such file or directory",
            "grep acme notes.txt",
            ("grep … notse.txt", "grep … notes.txt"),
        ),
    ],
)
def test_only_the_words_of_the_rule_leave(wrong, error, fix, kept):
    portable = shared(wrong, fix, learned(wrong, error, fix))
    assert "acme" not in json.dumps(portable.texts)
    assert (portable.texts["wrong"], portable.texts["fix"]) == kept


def test_a_rule_that_says_only_what_fails_loses_its_operands_too():
    command = "make deploy HOST=acme.example"
    portable = PortableLesson(title=f"Missing script: {command}", rule=f"`{command}` fails in `ops`.", wrong=command)
    portable.standing["source"] = "convention"
    trim(portable)
    assert (portable.texts["title"], portable.texts["rule"]) == (
        "Missing script: make deploy …",
        "`make deploy …` fails in `ops`.",
    )


def test_a_persons_lesson_is_left_whole():
    portable = PortableLesson(title="Staging: db.example", rule="Use `staging`", wrong="psql -h db.example")
    before = dict(portable.texts)
    trim(portable)
    assert portable.texts == before


def recorded_lessons():
    for file in sorted((ROOT / "tests" / "data").glob("*episodes.jsonl")):
        for line in filter(None, file.read_text(encoding="utf-8").split("\n")):
            calls = [ran(step["command"], step["exit"], step["output"]) for step in json.loads(line)["steps"]]
            if proposal := judge(calls[0], calls[-1], past=Precedents()).lesson:
                yield proposal, shared(calls[0].command, calls[-1].command, proposal)


def test_a_trimmed_lesson_is_stable_and_still_advises_on_arrival():
    lessons = [portable for _, portable in recorded_lessons()]
    assert len(lessons) > 50
    for portable in lessons:
        once = dict(portable.texts)
        trim(portable)
        assert portable.texts == once
        lesson = Lesson()
        vars(lesson).update(once)
        make_safe(lesson, said_to_be_automatic=True)
        assert lesson.rule == once["rule"]
