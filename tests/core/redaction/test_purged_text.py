import pytest

from myerror.core.model import LESSON_FIELDS, Lesson
from myerror.core.redaction.purged_text import masked, pieces_of, tombstone

RULE = "Ask ACMECORP for token x9k2m4p7 before the database migration, at internal-billing-host"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"echo '{RULE}'", "echo '[purged]'"),
        ("cat /srv/AcmeCorp/X9K2M4P7.txt", "cat /srv/[purged]/[purged].txt"),
        ("ping internal-billing-host", "ping [purged]"),
        ("git status; the database migration failed", "git status; the database migration failed"),
    ],
)
def test_sentences_and_names_are_masked_but_everyday_words_are_not(text, expected):
    lesson = Lesson()
    lesson.rule, lesson.fix = RULE, "git status"
    assert masked(text, pieces_of([lesson])) == expected


@pytest.mark.parametrize(("source", "expected"), [("reviewed", "ask [purged]"), ("one_token", "ask bluejay ltd")])
def test_a_short_title_is_masked_if_a_person_wrote_it(source, expected):
    lesson = Lesson()
    lesson.title, lesson.source = "Bluejay Ltd", source
    assert masked("ask bluejay ltd", pieces_of([lesson])) == expected


def test_a_tombstone_keeps_no_free_text():
    lesson = Lesson()
    vars(lesson).update(
        dict.fromkeys(LESSON_FIELDS, "secret"), id=7, state="superseded", scope="global", source="reviewed"
    )
    vars(lesson).update(project_id=1, confidence=0.9, predecessor_id=3, created_at=1.0)
    blank = tombstone(lesson)
    assert (blank.id, blank.predecessor_id, blank.purged) == (7, 3, True)
    assert "secret" not in [getattr(blank, name) for name in LESSON_FIELDS]
