from datetime import date

import pytest

import sample_history
from support.driver import bash_call


def run_as(model, chat, command, error=""):
    call = {**bash_call(command), "model": model}
    chat.after(call, 127 if error else 0, error)


def test_rates_count_bash_calls_by_model_and_cause(plugin, project, chat):
    for number in range(3):
        run_as("small", chat, f"python {number}.py", "bash: python: command not found")
    run_as("small", chat, "ls")
    run_as("large", chat, "python 4.py", "bash: python: command not found")
    run_as("large", chat, "ls")
    chat.write("a.txt", "text", error="EACCES: permission denied")
    plugin.json("log", "--pattern", "force-push", "--context", "on main", cwd=project)

    small, large = plugin.json("models")
    assert (small["model"], small["calls"], small["mistakes"], small["rate"]) == ("small", 4, 3, 0.75)
    assert small["causes"]["command_not_found"]["interval"] == pytest.approx([0.3006, 0.9544], abs=1e-4)
    assert small["known_issues"] == [{"cause": "command_not_found", "count": 3, "example": "command not found: python"}]
    assert (large["rate"], large["known_issues"]) == (0.5, [])
    assert "3 mistakes in 4 calls, 75.0% (30.1–95.4%)" in plugin.cli("models").stdout
    assert plugin.json("models", "--here") == []
    assert plugin.json("models", "--here", cwd=project) == [small, large]


def test_a_larger_context_window_is_the_same_model(plugin, chat):
    run_as("large[1m]", chat, "python 1.py", "bash: python: command not found")
    run_as("large", chat, "ls")
    assert [(each["model"], each["calls"], each["mistakes"]) for each in plugin.json("models")] == [("large", 2, 1)]


def test_an_empty_store_says_what_to_do(plugin):
    assert "my-error scan" in plugin.cli("models").stdout


def test_the_sample_history_is_repeatable_and_scans(plugin, tmp_path):
    def written(name):
        sample_history.write(tmp_path / name, date(2025, 3, 1), weeks=2)
        return {path.name: path.read_text() for path in (tmp_path / name).rglob("*.jsonl")}

    files = written("first")
    assert files == written("second")
    assert plugin.json("scan", tmp_path / "first")["lessons"]
    calls = {stats["model"]: stats["calls"] for stats in plugin.json("models")}
    lines = [line for text in files.values() for line in text.splitlines() if '"name": "Bash"' in line]
    assert calls == {model: sum(model in line for line in lines) for model in sample_history.MODELS}
