"""The package's structure: which way imports run, and how little a quiet hook loads."""

import ast
import graphlib
import json
import subprocess
import sys

import pytest

from support.cases import NO_NPM, learn
from support.driver import ROOT, bash_call

PACKAGE = ROOT / "scripts" / "myerror"
MAY_IMPORT = {
    "core": {"core"},
    "health": {"health"},
    "store": {"store", "core"},
    "app": {"app", "store", "core"},
    "host": {"host", "app", "store", "core", "health"},
    "api": {"api", "app", "store", "core", "health"},
    "cli": {"cli", "host", "app", "store", "core", "health"},
}
IMPURE = {"os", "sys", "time", "sqlite3", "subprocess", "pathlib", "shutil", "tempfile", "socket"}
COSTLY = {"typing", "dataclasses", "pathlib", "subprocess", "tempfile", "shutil", "argparse"}
MOST_QUIET_MODULES = 57  # Each of ours adds about 0.4% to the hook after a quiet success, which is at its limit.


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    found = {(path.name, name) for path in (PACKAGE / layer).rglob("*.py") for name in imports(path)}
    ours = {(file, name.split(".")[1]) for file, name in found if name.startswith("myerror.")}
    assert ours and {(file, other) for file, other in ours if other not in MAY_IMPORT[layer]} == set()


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_there_is_no_import_circle():
    """Imports inside functions and those for type checking count too."""
    modules = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module in modules:
                wanted = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {each if each in modules else node.module for each in wanted}
            elif isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names} & modules.keys()
    graph["myerror"] = set()  # It loads the API on demand, and the layers below read only its version.
    assert graph["myerror.host.hook"]
    graphlib.TopologicalSorter(graph).prepare()


def test_no_private_module_is_imported():
    paths = [*PACKAGE.rglob("*.py"), *ROOT.glob("hooks/*.py"), *ROOT.glob("watchdog/*.py")]
    found = {name for path in paths for name in imports(path) if name.startswith("_")}
    assert found == {"__future__"}


def test_one_function_changes_a_lessons_state():
    changing = {
        module_name(path)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr == "state"
        if ast.unparse(node.value) not in ("candidate", "self")
    }
    assert changing == {"myerror.core.lifecycle"}


def test_core_is_pure():
    found = {(path.name, name) for path in (PACKAGE / "core").rglob("*.py") for name in imports(path)}
    assert {(file, name) for file, name in found if name in IMPURE} == set()


def test_all_sql_is_in_the_store():
    outside = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in ("store", "health")]
    assert [path.name for path in outside if ".execute" in path.read_text()] == []


@pytest.mark.parametrize("event", ["PreToolUse", "PostToolUse"])
def test_a_quiet_hook_imports_nothing_costly(plugin, project, chat, event):
    learn(plugin, project, NO_NPM)
    chat.start()
    call = bash_call("cd web && make build 2>&1 | tail -20")
    payload = {"hook_event_name": event, "session_id": "other", "cwd": str(project), "tool_response": {}, **call}
    argv = [sys.executable, "-I", "-S", "-X", "importtime", ROOT / "scripts" / "my_error.py", "hook"]
    done = subprocess.run(argv, input=json.dumps(payload), env=plugin.env, capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "myerror.app.events.pipeline" in loaded and loaded & COSTLY == set()
    assert ("hashlib" in loaded) == (event == "PostToolUse")
    assert not any(
        name.startswith(("myerror.cli", "myerror.core.diagnose.phrases", "myerror.core.redaction")) for name in loaded
    )
    rules = ("myerror.core.mistakes.", "myerror.core.repairs", "myerror.core.guards")
    assert {name for name in loaded if name.startswith(rules)} <= {"myerror.core.mistakes.clues"}
    if event == "PostToolUse":
        ours = {name for name in loaded if name.startswith("myerror")}
        assert not any(name.startswith(("myerror.core.triggers", "myerror.core.facts")) for name in ours)
        assert len(ours) <= MOST_QUIET_MODULES and loaded.isdisjoint({"contextlib", "shlex", "importlib", "fnmatch"})
