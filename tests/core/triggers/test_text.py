import pytest

from myerror.core.triggers.text import is_quick

CODE = "    const total = items.length as any;\n" * 80
BLANKS = " " * 5000


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (r"\bas\s+any\b", CODE),
        (r"console\.log\s*\(", CODE),
        (r"(it|test)\.only", CODE),
        (r"[(*+]\w+", CODE),
        (r"TODO|FIXME|XXX", BLANKS * 1000),
    ],
    ids=lambda value: value[:20],
)
def test_an_ordinary_search_needs_no_process_of_its_own(expression, text):
    assert is_quick(expression, text)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (r"\s+x", BLANKS),
        (r"\x20+x", BLANKS),
        (r"\040+x", BLANKS),
        (r" {1,}x", BLANKS),
        (r"(?i)A+x", "a" * 5000),
        (r"(?s).*;.*;x", ";\n" * 2000),
        (r"(a+)+b", "a" * 30),
        (r".*=.*=.*x", CODE),
        ("a?" * 30 + "a" * 30, "a" * 30),
        ("(a|a)" * 30 + "b", "a" * 30),
    ],
    ids=lambda value: value[:20],
)
def test_a_search_that_may_take_long_is_not_taken_for_quick(expression, text):
    assert not is_quick(expression, text)
