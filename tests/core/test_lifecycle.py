import pytest

from myerror.core.lifecycle import MOVES, Record, move, next_step
from myerror.core.model import Lesson


def step(state, outcomes, *, revises=False, kept=0, restored=False):
    """In `outcomes`, a digit is a help in that session, x a harm, and b a broken pair."""
    lesson, record = Lesson(), Record()
    lesson.state, lesson.predecessor_id = state, 1 if revises else None
    record.harmful = [not each.isdigit() for each in outcomes]
    record.helped_in = set(filter(str.isdigit, outcomes))
    record.broke, record.kept, record.restored = outcomes.count("b"), kept, restored
    due = next_step(lesson, record)
    return due and due[0]


@pytest.mark.parametrize(
    ("outcomes", "kept", "expected"),
    [
        ("xxx", 0, None),
        ("xxxx", 0, "quarantined"),
        ("1" * 10 + "xxxx", 0, "quarantined"),
        ("1" * 11 + "xxxx", 0, None),
        ("bbbb", 0, "quarantined"),
        ("bbbb", 16, None),
        ("bbbbb", 15, "quarantined"),
        ("xxbb", 0, "quarantined"),
        ("xxxx", 54, "quarantined"),
        ("1" * 50 + "bbbb", 0, "quarantined"),
    ],
)
@pytest.mark.parametrize("state", ["trial", "active", "graduated"])
def test_the_harm_gate(state, outcomes, kept, expected):
    assert step(state, outcomes, kept=kept) == expected


@pytest.mark.parametrize(
    ("state", "outcomes", "expected"),
    [
        ("trial", "1", None),
        ("trial", "111", None),
        ("trial", "12", "activated"),
        ("trial", "x12", None),
        ("trial", "b12", None),
        ("trial", "xx", "rolled_back"),
        ("trial", "x111b", "rolled_back"),
        ("trial", "x1111x", None),
        ("trial", "x1111x1111x1111x", None),
        ("active", "12", None),
        ("active", "12x1x", "rolled_back"),
    ],
)
def test_the_rules_for_revisions(state, outcomes, expected):
    assert step(state, outcomes, revises=True) == expected


def test_helps_activate_a_restored_lesson_but_not_a_new_one():
    assert (step("trial", "12"), step("trial", "1", restored=True)) == (None, "activated")


@pytest.mark.parametrize("state", ["inactive", "quarantined", "superseded", "retired"])
def test_outcomes_never_move_a_lesson_that_is_out_of_use(state):
    assert (step(state, "xxxx"), step(state, "12", revises=True), step(state, "xx", revises=True)) == (None,) * 3


@pytest.mark.parametrize(("state", "name", "to"), [("retired", "activated", ""), ("retired", "restored", "graduated")])
def test_a_move_that_the_table_lacks_is_refused(state, name, to):
    lesson = Lesson(state=state)
    with pytest.raises(RuntimeError):
        move(lesson, name, to)
    assert lesson.state == state


def test_only_accepting_puts_an_import_to_use():
    live = {"trial", "active", "graduated"}
    assert [name for name, (origins, goals) in MOVES.items() if "inactive" in origins and live & set(goals)] == [
        "accepted"
    ]
