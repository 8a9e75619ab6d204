"""A hook's last error, as doctor shows it."""

import pytest

from support.driver import Plugin

SECRET = "hunter2-correct-horse"
FAILING = f"""

def {{name}}(*arguments, **named):
    password = {SECRET!r}
    raise KeyError(password)
"""


@pytest.fixture
def plugin(marketplace, home):
    """A copy of the plugin, which a test may damage."""
    return Plugin(marketplace, home)


def damage(plugin, module, code):
    """Returns the number of the module's last line."""
    path = plugin.root / "scripts" / module
    path.write_text(path.read_text() + code)
    return len(path.read_text().splitlines())


@pytest.mark.parametrize(
    ("module", "code", "error", "function"),
    [
        ("myerror/app/events/pipeline.py", FAILING.format(name="decide"), "KeyError", "decide"),
        ("myerror/host/payload.py", FAILING.format(name="to_event"), "KeyError", "to_event"),
        ("myerror/host/hook.py", FAILING.format(name="_send"), "KeyError", "_send"),
        ("myerror/host/payload.py", f"int({SECRET!r})\n", "ValueError", "<module>"),
        ("myerror/host/payload.py", f"def cut_off({SECRET!r}\n", "SyntaxError", "<module>"),
    ],
    ids=["in the pipeline", "reading the event", "replying", "at import", "a damaged module"],
)
def test_doctor_shows_the_place_and_no_value(plugin, project, module, code, error, function):
    line = damage(plugin, module, code)
    reply = plugin.session(project).before(f"deploy {SECRET}")
    assert (reply.returncode, reply.stdout, reply.stderr) == (0, "", "")
    report, text = plugin.json("doctor"), plugin.cli("doctor").stdout
    assert not report["healthy"] and report["last_traceback"]["error"] == error
    assert report["last_traceback"]["frames"][-1] == {"file": module, "line": line, "function": function}
    assert f"Last error in a hook: {error}" in text and f"{module}:{line} in {function}" in text
    stored = b"".join(path.read_bytes() for path in plugin.data_dir.rglob("*") if path.is_file())
    assert SECRET not in f"{report}{text}" and SECRET.encode() not in stored


def test_it_outlasts_clean_hooks_and_gives_way_to_the_next_error(plugin, project):
    chat = plugin.session(project)
    chat.start()
    plugin.hook("Stop", b"not JSON", project)
    assert plugin.json("doctor")["last_traceback"] is None
    damage(plugin, "myerror/host/hook.py", "\n\ndef _tidy(*arguments):\n    _tidy()\n")
    chat.start()
    chat.before("ls")
    assert plugin.json("doctor")["last_traceback"]["error"] == "RecursionError"
    damage(plugin, "myerror/host/hook.py", FAILING.format(name="_tidy"))
    chat.start()
    assert plugin.json("doctor")["last_traceback"]["error"] == "KeyError"


@pytest.mark.parametrize("content", ["", "{", '{"frames": [7]}', '{"frames": []}'])
def test_a_damaged_record_is_passed_over(plugin, project, content):
    plugin.session(project).start()
    (plugin.data_dir / "traceback").write_text(content)
    assert plugin.json("doctor")["last_traceback"] is None
