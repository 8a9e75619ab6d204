import os
import select
import shlex
from pathlib import Path

import pytest

from myerror.app.proposals import ask, commands, json_in
from myerror.core.inputs import InputError


def shell(script):
    return shlex.join(["sh", "-c", script])


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        (
            "claude --model haiku -p,ollama run llama3",
            [["claude", "--model", "haiku", "-p"], ["ollama", "run", "llama3"]],
        ),
        (" a , ,, b,", [["a"], ["b"]]),
        ("'/my models/ask' --stop 'a,b' #1", [["/my models/ask", "--stop", "a,b", "#1"]]),
        ("claude --tools '' -p", [["claude", "--tools", "", "-p"]]),
        ("a $(b) | c", [["a", "$(b)", "|", "c"]]),
    ],
)
def test_the_setting_is_split_into_commands(monkeypatch, setting, expected):
    monkeypatch.setenv("MY_ERROR_MODELS", setting)
    assert commands() == expected


@pytest.mark.parametrize(
    ("models", "timeout"), [("", ""), (" , ", ""), ("ask 'open", ""), ("cat", "0"), ("cat", "soon")]
)
def test_a_bad_setting_is_named(monkeypatch, models, timeout):
    monkeypatch.setenv("MY_ERROR_MODELS", models)
    monkeypatch.setenv("MY_ERROR_MODEL_TIMEOUT", timeout)
    with pytest.raises(InputError, match="MY_ERROR_MODEL"):
        ask("", str)


def test_it_falls_through_to_the_first_usable_answer(monkeypatch, tmp_path):
    broken = [str(tmp_path / "absent"), shell("echo {}; echo no quota >&2; exit 3"), r"printf '\377'", "true", "yes"]
    monkeypatch.setenv("MY_ERROR_MODELS", ",".join([*broken, "cat", f"touch {tmp_path / 'asked'}"]))
    answer = ask('{"é": 1}' + " " * 200_000, json_in)
    assert (answer.value, answer.model) == ({"é": 1}, "cat")
    assert [reason for _, reason in answer.failures] == [
        "could not be started: No such file or directory",
        "exited with status 3: no quota",
        "its reply holds no JSON",
        "its reply holds no JSON",
        "printed more than 50 MB",
    ]
    assert not (tmp_path / "asked").exists()


def test_a_hung_command_is_killed_with_its_children(monkeypatch, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    monkeypatch.setenv("MY_ERROR_MODELS", shell(f"(echo started; sleep 60) > {tmp_path / 'pipe'} & wait"))
    monkeypatch.setenv("MY_ERROR_MODEL_TIMEOUT", "2")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        answer = ask("", str)
        assert (answer.value, answer.model, answer.failures[0][1]) == (None, None, "gave no answer in 2 s")
        assert pipe.read(8) == b"started\n"
        # The pipe ends only when no child holds it open.
        assert select.select([pipe], [], [], 10)[0] and pipe.read(1) == b""


def test_a_command_gets_a_store_that_is_thrown_away(monkeypatch, tmp_path):
    monkeypatch.setenv("MY_ERROR_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("MY_ERROR_MODELS", "printenv MY_ERROR_DATA_DIR")
    store = ask("", str.strip).value
    assert os.path.isabs(store) and Path(store) != tmp_path and not os.path.exists(store)


def test_a_key_in_a_command_is_not_shown(monkeypatch):
    monkeypatch.setenv("MY_ERROR_MODELS", "false --token hunter2hunter2")
    assert "hunter2" not in repr(ask("", str))


@pytest.mark.parametrize(
    ("reply", "value"),
    [('Sure [1]:\n```json\n[{"a": 1}]\n```', [{"a": 1}]), ('{oops} {"a": [2]} and more', {"a": [2]})],
)
def test_json_is_found_in_prose(reply, value):
    assert json_in(reply) == value


def test_endless_brackets_are_no_json():
    with pytest.raises(ValueError, match="no JSON"):
        json_in("[" * 100_000)
