import sqlite3

import pytest

from myerror.store import word_index
from myerror.store.schema import _WORD_INDEX

KEPT = {"title": "Webhook handled twice", "cause": "A retry", "rule": "Be idempotent", "tags": "stripe"}
OTHER = {"title": "Webhook zanzibar", "cause": "quokka", "rule": "Retry xylophon", "tags": "marzipan"}


@pytest.fixture
def db(tmp_path):
    connection = sqlite3.connect(tmp_path / "index.db", isolation_level=None)
    for statement in _WORD_INDEX:
        connection.execute(statement)
    word_index.add(connection, 1, 7, **KEPT)
    yield connection
    connection.close()


def test_removing_undoes_adding(db):
    before = list(db.iterdump())
    word_index.add(db, 2, 7, **OTHER)
    assert word_index.sizes(db, 7) == {7: 2}
    word_index.remove(db, 2)
    word_index.remove(db, 2)
    assert list(db.iterdump()) == before


def test_adding_again_replaces(db):
    before = list(db.iterdump())
    word_index.add(db, 1, word_index.GLOBAL, **OTHER)
    assert word_index.sizes(db, 7) == {word_index.GLOBAL: 1}
    word_index.add(db, 1, 7, **KEPT)
    assert list(db.iterdump()) == before


def test_no_word_reaches_the_file(db, tmp_path):
    word_index.add(db, 2, 7, **OTHER)
    stored = (tmp_path / "index.db").read_bytes().lower()
    assert not [word for word in (b"zanzib", b"quokk", b"xyloph", b"marzip") if word in stored]


def test_the_caller_owns_the_transaction(db):
    db.execute("BEGIN")
    word_index.add(db, 2, 7, **OTHER)
    db.execute("ROLLBACK")
    assert word_index.sizes(db, 7) == {7: 1}
