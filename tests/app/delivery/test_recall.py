import json
import random
import sqlite3

import pytest

from myerror.app.delivery import relevant
from myerror.store import word_index
from myerror.store.schema import _WORD_INDEX
from support.driver import DATA
from support.made_up import english_lessons

SETS = [json.loads((DATA / name).read_text(encoding="utf-8")) for name in ("recall.json", "recall_more.json")]
PROJECT = 7
CAUSE = "It was not checked before the change was made"


def store(lessons, audience=PROJECT):
    db = sqlite3.connect(":memory:")
    for statement in _WORD_INDEX:
        db.execute(statement)
    for number, lesson in enumerate(lessons, 1):
        texts = {"cause": lesson.get("cause", CAUSE), "tags": lesson.get("tags", "")}
        word_index.add(db, number, audience, title=lesson["title"], rule=lesson["rule"], **texts)
    return db


def recalled(db, text, project=PROJECT, limit=3):
    return [lesson_id for lesson_id, _ in relevant(db, text, project, limit)]


@pytest.mark.parametrize("crowd", [0, 3000])
@pytest.mark.parametrize("data", SETS)
def test_natural_prompts_recall_and_unrelated_ones_do_not(data, crowd):
    db = store(data["lessons"] + english_lessons(crowd))
    missed = [one["natural"] for at, one in enumerate(data["lessons"], 1) if at not in recalled(db, one["natural"])]
    noisy = [prompt for prompt in data["unrelated"] if recalled(db, prompt)]
    assert noisy == []
    assert len(missed) <= bool(crowd), missed  # The crowd may hold three lessons with a prompt's very words.


@pytest.mark.parametrize("data", SETS)
def test_the_floor_holds_with_one_lesson(data):
    for lesson in data["lessons"]:
        db = store([lesson])
        assert recalled(db, lesson["natural"]) == [1]
        assert [prompt for prompt in data["unrelated"] if recalled(db, prompt)] == []


@pytest.mark.parametrize("size", [1, 20, 160])
def test_terse_prompts_that_share_little_with_a_title(size):
    data = json.loads((DATA / "recall_terse.json").read_text(encoding="utf-8"))
    missed = []
    for start in range(0, len(data["lessons"]), size):
        lessons = data["lessons"][start : start + size]
        db = store(lessons)
        missed += [one["natural"] for at, one in enumerate(lessons, 1) if at not in recalled(db, one["natural"])]
        assert sum(bool(recalled(db, prompt)) for prompt in data["unrelated"]) <= 5
    assert missed == ["sort the scores", "search users by name", "adicione validacoes ao formulario"]


@pytest.mark.parametrize("rule", ["Merge them with Alembic", "Run `alembic merge`", "Check alembic.ini"])
def test_a_name_in_the_rule_is_enough_and_a_plain_word_is_not(rule):
    db = store([{"title": "Two heads", "rule": f"{rule}. Tidy them promptly"}])
    assert recalled(db, "alembic upgrade fails") == [1]
    assert recalled(db, "tidy the welcome banner") == []


def test_a_word_common_in_other_rules_still_finds_the_one_title_that_has_it():
    crowd = [{"title": f"Topic{number} broke", "rule": "Throttle it"} for number in range(500)]
    db = store([{"title": "Throttle missing", "rule": "Slow down"}, *crowd])
    assert recalled(db, "throttle the exporter nightly") == [1]


def test_a_project_sees_its_own_and_global_lessons():
    lesson = {"title": "Webhook handled twice", "rule": "Be idempotent", "cause": "", "tags": ""}
    db = store([lesson])
    word_index.add(db, 2, word_index.GLOBAL, **lesson)
    assert recalled(db, "add a webhook") == [2, 1]
    assert recalled(db, "add a webhook", limit=1) == [2]
    assert recalled(db, "add a webhook", project=8) == [2]


def test_the_closer_lesson_comes_first():
    db = store([{"title": title, "rule": "Prune it"} for title in ("Docker cache is stale", "Docker volume is full")])
    assert recalled(db, "clear the docker cache") == [1, 2]


def test_a_long_paste_recalls_only_what_it_asks_about():
    lessons = SETS[0]["lessons"]
    db = store(lessons)
    rng = random.Random(1)
    words = [f"item{number}" for number in range(3000)]
    scattered = " ".join(lesson["title"] for lesson in lessons).split()
    rng.shuffle(scattered)
    words[20 : 20 + 20 * len(scattered) : 20] = scattered
    paste = " ".join(words)
    assert recalled(db, paste) == []
    assert recalled(db, f"{paste} Now hash the passwords on signup") == [16]
    assert recalled(db, f"Hash the passwords on signup. {paste}") == [16]


WEBHOOK = {"title": "Webhook signature checked after parsing", "rule": "Authenticate the raw body"}


def filler(words):
    return " ".join(f"item{number}" for number in range(words))


def test_one_shared_word_is_enough_only_in_a_short_prompt():
    db = store([WEBHOOK])
    assert recalled(db, "move the webhook chapter below the pricing table") == [1]
    assert recalled(db, "move the webhook chapter below the pricing table in the spring brochure") == []
    assert recalled(db, "the webhook signature from the billing vendor is rejected on staging since Monday") == [1]


@pytest.mark.parametrize(("length", "in_passing"), [(80, "webhook signature"), (400, "parsing a webhook signature")])
def test_the_middle_of_a_longer_paste_must_share_more(length, in_passing):
    db = store([WEBHOOK])
    words = filler(length).split()
    before, after = " ".join(words[: length // 2]), " ".join(words[length // 2 :])
    assert recalled(db, f"{before} {in_passing} {after}") == []
    assert recalled(db, f"{before} authenticate the webhook signature before parsing {after}") == [1]


@pytest.mark.parametrize("length", [5, 30, 300, 10_000])
def test_a_request_at_either_end_of_a_paste_needs_only_two_title_words(length):
    db = store([WEBHOOK])
    assert recalled(db, f"Why is the webhook signature rejected?\n{filler(length)}") == [1]
    assert recalled(db, f"{filler(length)}\nWhy is the webhook signature rejected?") == [1]


@pytest.mark.parametrize(
    "text", ["", "the and of", "'); DROP TABLE word_counts; --", "\ud83d \0 \ud83da", "x" * 10**6], ids=range(5)
)
def test_odd_text_recalls_nothing(text):
    assert recalled(store(SETS[0]["lessons"]), text) == []
