import json

import pytest

from myerror.cli.reading import records
from myerror.core.inputs import InputError
from myerror.core.trials import cases_from, pairs_from


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "given.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return records(str(path))

    return read


@pytest.mark.parametrize(
    "line",
    [
        '{"id": "7", "with": true, "without": false}',
        '{"case": 7, "with_lesson": {"verified_success": true}, "without_lesson": {"verified_success": false}}',
        '{"case_id": 7.0, "with_memory": true, "without_memory": false}',
        '{"case": {"id": 7, "prompt": "p"}, "treatment": true, "control": false}',
        '{"id": " 7 ", "candidate": true, "baseline": {"verified_success": false, "tokens": null}}',
        '{"id": 7, "with": true, "without": false, "revision": 2}',
        '{"id": 7, "with": true, "without": {"ok": true, "verified_success": false}}',
        '{"id": 7, "outcome": "fixed"}',
    ],
)
def test_a_pair_under_the_names_in_the_manual(read, line):
    assert [(pair.case_id, pair.outcome) for pair in pairs_from(read(line))] == [("7", "fixed")]


TWO = [{"id": "é", "with": True, "without": False}, {"id": "b\u2028c", "with": False, "without": True}]
LINES = [json.dumps(one, ensure_ascii=False) for one in TWO]


@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(LINES).encode("utf-16"),
        "\n".join(LINES).encode("utf-8-sig"),
        "\n".join(LINES * 2),
        json.dumps(TWO),
        json.dumps(TWO, indent=2),
    ],
)
def test_however_the_file_was_saved(read, content):
    assert [(pair.case_id, pair.outcome) for pair in pairs_from(read(content))] == [
        ("é", "fixed"),
        ("b\u2028c", "broke"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        (LINES[0] + '\n\n{"id": 3, "with": tr', "line 3 is not JSON"),
        ("[" * 500 + "]" * 500, "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps(TWO[0], indent=2), "line 1 is not JSON.*one JSON object a line"),
        (json.dumps({"results": TWO}), "needs `with` and `without`"),
        (LINES[0].encode("cp1252"), "save it as UTF-8"),
        ('{"id": 1, "with": "pass", "without": true}', "true or false, not 'pass'"),
        ('{"id": 1, "with": {"success": true}, "without": true}', "needs `verified_success`"),
        ("true", "must be a JSON object"),
        ('{"id": 1, "with": true}', "needs `with` and `without`"),
        ('{"id": 1, "with": null, "without": true}', "in `with`, a result must be true or false"),
        ('{"id": 1, "with": 0.7, "without": true}', "not 0.7"),
        ('{"id": 1, "with": {"tokens": 5}, "without": true}', "needs `verified_success`"),
        ('{"id": 1, "with": {"verified_success": true, "latency": NaN}, "without": true}', "latency must be a number"),
        ('{"id": 1, "with": true, "with_lesson": false, "without": true}', "same side"),
        ('{"id": 1, "with": true, "with": false, "without": true}', "same key twice"),
        ('{"id": 1, "with": true, "without": true, "outcome": "broke"}', "contradicts"),
        ('{"id": [1], "with": true, "without": true}', "an id must be"),
        ('{"id": 1, "outcome": "kept"}\n{"id": "1", "outcome": "still_failing"}', "line 2: case '1' has another"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        pairs_from(read(content))


def test_a_case_without_an_id_is_known_by_its_content(read):
    first, second = cases_from(read('{"a": 1, "b": 2}\n{"b":2,"a":1}\n{"prompt": "just a prompt"}'))
    assert second.prompt == "just a prompt"
    assert pairs_from(read('{"case": {"b": 2, "a": 1}, "outcome": "kept"}'))[0].case_id == first.id != second.id


def test_two_cases_may_not_share_an_id(read):
    with pytest.raises(InputError, match=r"line 2: another case has the id 'a' .*line 1"):
        cases_from(read('{"id": "a", "prompt": "x"}\n{"id": "a", "prompt": "y"}'))


def test_results_without_ids_count_once_each(bench):
    lesson, kept = bench.learn(), {"with": True, "without": True}
    assert [bench.record(lesson, [kept] * count)["kept"] for count in (3, 3, 4)] == [3, 3, 4]


@pytest.mark.parametrize(
    "words",
    [
        "--results records.jsonl",
        "1 --all --results records.jsonl",
        "1 --cases records.jsonl",
        "1 --runner true",
        "1 --claude",
        "9 --results records.jsonl",
        "1 --results missing.jsonl",
        "1 --results records.jsonl",  # its last line is bad
        "1 --cases records.jsonl --runner true --max-runs 1",
        "1 --cases records.jsonl --runner true --timeout nan",
        "1 --cases records.jsonl --runner true --output no/folder",
        "1 --cases records.jsonl --runner ./no-such-runner",
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(bench, words):
    bench.learn()
    bench.file([*bench.pairs(5), {"id": "half", "with": True}])
    before = bench.stored_bytes()
    reply = bench.cli("trial", *words.split())
    assert (reply.returncode, reply.stdout, reply.stderr.count("\n")) == (2, "", 1), reply.stderr
    assert bench.stored_bytes() == before
