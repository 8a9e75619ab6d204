import random

from myerror.core.corrections.quotes import is_among, marks_of, overlap


def test_any_three_words_in_a_row_are_found_and_other_words_are_not():
    rng = random.Random(1)
    for _ in range(300):
        words = ["".join(rng.choices("abcdefgéßж", k=rng.randint(2, 8))) for _ in range(40)]
        said, start = [marks_of(rng.choice([" ", ", ", "\n"]).join(words[:30]))], rng.randrange(28)
        assert is_among(" ".join(words[start : start + 3]).upper(), said)
        assert not is_among(" ".join(words[start : start + 2]), said)
        assert not is_among(" ".join(words[30:33]), said)


def test_a_script_without_spaces():
    said = [marks_of("ここではタグを作らないでください。")]
    assert is_among("タグを作らないで", said) and not is_among("タグを", said)


def test_apostrophes_may_differ():
    assert is_among("don't tag here", [marks_of("Don’t tag here!")])
    assert overlap("dont tag here", "No, don't tag here.") and not overlap("", "No, don't tag here.")
