import pytest

from myerror.core.inputs import InputError, lesson_number, storable
from myerror.core.lifecycle import after_outcome, for_ranking
from myerror.core.times import MONTH


@pytest.mark.parametrize("typed", ["ERR-0007", "err-7", "7", "err7", " ERR_07 ", "#7", "[ERR-0007]", 7])
def test_ids_as_people_type_them(typed):
    assert lesson_number(typed) == 7


@pytest.mark.parametrize("typed", ["", "ERR-", "CAND-7", "-7", "7.5", "seven", "9" * 40, "²"])
def test_what_is_no_lesson_id(typed):
    with pytest.raises(InputError):
        lesson_number(typed)


def test_confidence_moves_within_its_bounds():
    assert [after_outcome(value, helped=True) for value in (0.75, 0.95)] == [0.85, 1.0]
    assert [after_outcome(value, helped=False) for value in (0.9, 0.15)] == [0.8, 0.1]
    assert [for_ranking(0.9, 0, months * MONTH) for months in (0.9, 2, 40)] == [0.9, 0.8, 0.3]
    assert for_ranking(0.2, 0, 40 * MONTH) == 0.2


def test_storable_text_keeps_all_that_it_can():
    assert storable("a\0b \ud83d 日本語 \ud83d\ude00") == "a\ufffdb \ufffd 日本語 😀"
