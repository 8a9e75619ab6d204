"""Repairs are loaded by name, so the type checker cannot tell whether a row names something that exists."""

import pytest

from myerror.core.repairs import REPAIRS, answers_to, edit_named, sentences


@pytest.mark.parametrize(("file", "name", "causes", "edits"), REPAIRS)
def test_each_row_names_its_functions(file, name, causes, edits):
    assert causes and all([each.__name__ for each in answers_to(cause)].count(name) == 1 for cause in causes)
    assert all(edit_named(how).__module__.endswith(f".{file}") for how in edits)


def test_no_sentence_is_hidden_by_an_earlier_one():
    starts = [start for start, _, _ in sentences()]
    assert [start for at, start in enumerate(starts) if start.startswith(tuple(starts[:at]))] == []
