"""Fixtures that every test can use. Each test has a home directory of its own."""

import json
import os
import tempfile
from pathlib import Path

import pytest

from support.driver import ROOT, Plugin, copy_plugin, new_project
from support.scripted_host import CLIENT, PLUGIN_ID, Host


@pytest.fixture(autouse=True)
def untouched_home(tmp_path_factory, monkeypatch):
    """Stands a decoy in for the real home, and fails a test that would have written to the real one."""
    decoy = tmp_path_factory.mktemp("real-home")
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "MY_ERROR_", "ANTHROPIC_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(decoy))
    yield
    assert not (decoy / ".claude").exists(), "this test wrote to the user's own ~/.claude; use the `home` fixture"


@pytest.fixture
def home(tmp_path, monkeypatch, untouched_home) -> Path:
    path = tmp_path.resolve() / "home"
    path.mkdir()
    monkeypatch.setenv("HOME", str(path))
    return path


@pytest.fixture
def plugin(home):
    """This checkout, driven through hooks.json and the command line. It shares its store with `host`."""
    return Plugin(ROOT, home)


@pytest.fixture
def project(home):
    return new_project(home / "app")


@pytest.fixture
def chat(plugin, project):
    return plugin.session(project)


@pytest.fixture
def client(home):
    """The real Claude Code client, with nothing installed."""
    if not CLIENT.exists():
        pytest.fail("the Claude Code client is missing; scripts/test.sh installs it")
    return Host(CLIENT, home)


@pytest.fixture
def marketplace(tmp_path):
    """A copy of the plugin that a test may change or break. `host` runs it in place."""
    return copy_plugin(tmp_path.resolve() / "marketplace")


@pytest.fixture
def host(client, marketplace):
    """The real client, with the plugin installed as a user would install it."""
    for step in (client.add_marketplace(marketplace), client.install(PLUGIN_ID)):
        assert step.returncode == 0, step.stdout + step.stderr
    return client


@pytest.fixture
def turn_sandbox_on(host):
    """The sandbox keeps sockets in the temporary directory, and a socket's path must be short."""
    with tempfile.TemporaryDirectory() as folder:

        def turn_on():
            host.extra_env |= {"TMPDIR": folder, "CLAUDE_CODE_TMPDIR": folder}
            settings = host.config_dir / "settings.json"
            settings.write_text(json.dumps({**json.loads(settings.read_text()), "sandbox": {"enabled": True}}))

        yield turn_on


def pytest_collection_modifyitems(items):
    for item in items:
        if "client" in item.fixturenames:
            item.add_marker("client")
