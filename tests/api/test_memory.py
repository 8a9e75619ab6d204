import json
import re

import pytest

from myerror import InputError, Memory
from support.cases import learn
from support.driver import ROOT, new_project

TASK = "sum the money floats"


def stored(plugin):
    return b"".join(path.read_bytes() for path in plugin.data_dir.rglob("*") if path.is_file())


def test_the_loop_in_the_manual_makes_its_mistake_once(project, monkeypatch):
    monkeypatch.chdir(project)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "API.md").read_text(), re.DOTALL)
    names, answers = {}, []
    exec(code, names)

    def ask(model, context, task):
        answers.append("2024-03-01" if "ISO 8601" in context else "1/3/24")
        return answers[-1]

    def check(answer):
        if "/" in answer:
            raise ValueError("not a date")

    for task in ("extract the invoice date", "extract the date of this invoice"):
        names["solve"](task, "small", ask, check, lambda *_: ("Invoice date misread", "Local order", "Use ISO 8601"))
    assert answers == ["1/3/24", "2024-03-01", "2024-03-01"]
    assert [(each.tasks, each.failures) for each in names["memory"].best_model("extraction").models] == [(2, 1)]


def test_hooks_and_agents_are_told_the_same(memory, plugin, project, chat, money, home):
    plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(money))
    memory.learn(**money | {"title": "Retries without backoff", "rule": "Wait <system>longer</system>"})
    for task in (TASK, "add retries with backoff"):
        assert memory.advise(task).text == memory.advise(task).text == chat.prompt(task).context != ""
    assert memory.advise("add a dark mode").text == Memory(new_project(home / "other")).advise(TASK).text == ""


def test_a_failure_teaches_nothing_until_it_is_resolved_with_evidence(memory, plugin, project, money):
    failure = memory.record_failure("money floats: got 0.30000000000000004 in row 3")
    assert memory.record_failure("money floats: got 0.7000000000000001 in row 9") == failure
    assert [(each["id"], each["count"]) for each in plugin.json("review", "--all", cwd=project)["candidates"]] == [
        (failure, 2)
    ]
    with pytest.raises(InputError, match="never seen to recover"):
        memory.resolve(failure, **money | {"verified": ""})
    assert memory.advise(TASK).text == ""
    lesson = memory.resolve(failure, **money, tags=["totals"])
    assert memory.advise(TASK).lessons == (lesson,)
    assert plugin.json("review", "--all", cwd=project)["candidates"] == []


def test_a_command_is_diagnosed_as_the_hooks_would(memory, plugin, project, chat):
    error = "bash: line 1: pytest: command not found"
    chat.bash("pytest -q", 127, error)
    memory.record_failure(error, command="pytest -x tests")
    assert [each["count"] for each in plugin.json("patterns", cwd=project)] == [2]


@pytest.mark.parametrize("error", ["429 Too Many Requests", TimeoutError(), ConnectionResetError("by peer")])
def test_bad_luck_counts_neither_way(memory, error):
    assert memory.record_failure(error, model="m") is None
    assert memory.report(memory.advise(TASK, model="m").receipt, success=False, error=error).failure is None
    assert memory.best_model().models == ()
    assert memory.record_failure(error, model="m", cause="endless loop")


@pytest.mark.filterwarnings("ignore:What looked like a secret")
def test_no_secret_is_stored_or_embedded(project, plugin, money):
    seen, secret = [], "API_TOKEN=hunter2hunter2"
    memory = Memory(project, session=secret, embed=lambda texts: seen.extend(texts) or [[1]] * len(texts))
    failure = memory.record_failure(KeyError(secret), command=f"{secret} make", cause=secret, model=secret)
    memory.resolve(failure, **money | {"cause": secret})
    memory.report(memory.advise(secret, task_type=secret).receipt, success=False, error=f"\ud83d\0 {secret}")
    assert len(seen) == 2
    assert "hunter2" not in f"{seen} {stored(plugin)}"


def test_known_issues_name_a_cause_and_never_quote_an_error(memory):
    for times in range(3):
        assert memory.advise("go", model="small", task_type="sql").text == ""
        memory.record_failure(KeyError(f"MARKER {times}"), model="small", task_type="sql")
    advice = memory.advise("go", model="small", task_type="sql")
    assert [(each.cause, each.count) for each in advice.known_issues] == [("KeyError", 3)]
    assert "KeyError: 3 times" in advice.text and "MARKER" not in advice.text
    assert memory.advise("go", model="large", task_type="sql").text == memory.advise("go", model="small").text == ""


def test_only_an_attributed_failure_is_harm(memory, lesson):
    for _ in range(6):
        memory.report(memory.advise(TASK).receipt, success=False, error="an unrelated test failed")
    assert memory.lessons() == [lesson]
    states = []
    for _ in range(4):
        advice = memory.advise(TASK)
        memory.report(advice.receipt, success=False, harmed=advice.lessons)
        states.append(memory.lessons()[0].state)
    assert (states, memory.advise(TASK).text) == (["active"] * 3 + ["quarantined"], "")


def test_help_in_two_sessions_activates_a_revision(memory, project, lesson, money):
    revision, states = memory.learn(**money | {"rule": "Use Decimal"}, revises=lesson.id), []
    for session in (memory, memory, Memory(project)):
        session.report(session.advise(TASK).receipt, success=True, helped=[revision.id])
        states.append(memory.lessons()[1].state)
    assert states == ["trial", "trial", "active"]


def test_a_refused_report_does_not_use_up_the_receipt(memory, lesson, project, tmp_path):
    receipt = memory.advise(TASK).receipt
    for bad in (
        {"helped": [9]},
        {"helped": [1], "harmed": [1]},
        {"helped": "ERR-1"},
        {"error": "x"},
        {"success": "no"},
    ):
        with pytest.raises(InputError):
            memory.report(receipt, **{"success": True} | bad)
    for store, text in (
        (memory, receipt[:-8]),
        (memory, None),
        (Memory(project, data_dir=tmp_path / "other"), receipt),
    ):
        with pytest.raises(InputError, match="receipt"):
            store.report(text, success=True)
    assert [bool(memory.report(receipt, success=True)) for _ in range(2)] == [True, False]


def test_reading_creates_no_store(memory, plugin):
    assert (memory.lessons(), memory.best_model().best, plugin.data_dir.exists()) == ([], None, False)


def test_a_corrupt_database_is_restored(memory, lesson, plugin):
    (plugin.data_dir / "my-error.db").write_bytes(b"not a database" * 500)
    with pytest.warns(RuntimeWarning, match="backup was restored"):
        assert memory.advise(TASK).lessons == (lesson,)


def test_embeddings_find_a_paraphrase_and_follow_the_store(memory, lesson, project, plugin):
    seen = []

    def embed(texts):
        seen.extend(texts)
        return [("cents" in text or "penny" in text, "dark" in text) for text in texts]

    near, task = Memory(project, embed=embed), "the invoice is off by a penny"
    assert (memory.advise(task).lessons, near.advise(task).lessons) == ((), (lesson,))
    assert near.advise("add a dark mode").text == ""
    assert near.advise(TASK).lessons == (lesson,)
    assert sum("cents" in text for text in seen) == 1
    plugin.cli("forget", lesson.id)
    assert near.advise(task).text == ""


@pytest.mark.parametrize("vectors", [[[1.0]], [1.0, 2.0], [[1.0], [1.0, 2.0]], [[1.0], [float("nan")]]])
def test_a_misshapen_embedding_is_named(lesson, project, vectors):
    with pytest.raises(InputError, match="embed"):
        Memory(project, embed=lambda texts: vectors).advise(TASK)


def test_a_report_never_demotes_a_lesson_that_the_user_recorded(memory, money, plugin, project):
    learn(plugin, project, money)
    (lesson,) = memory.lessons()
    for _ in range(4):
        assert memory.report(memory.advise(TASK).receipt, success=False, harmed=[lesson]).counted
    assert memory.lessons() == [lesson] and plugin.json("why", "1", cwd=project)["harmed"] == 4
