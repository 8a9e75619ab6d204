import json
import shutil
from pathlib import Path

import pytest

from myerror.host.stable_launcher import install
from support.driver import Reply, run
from support.scripted_host import PLUGIN_ID


def cached_version(home, version):
    root = home / "O'Neil's $cache" / version
    (root / "scripts").mkdir(parents=True)
    (root / "scripts/my_error.py").write_text(
        f"import sys; print({version!r}, sys.argv[1:], sys.stdin.read()); sys.exit(3)"
    )
    return root


def register(home, root):
    (home / ".claude/plugins").mkdir(parents=True, exist_ok=True)
    registry = {"version": 2, "plugins": {PLUGIN_ID: [{"scope": "user", "installPath": str(root)}]}}
    (home / ".claude/plugins/installed_plugins.json").write_text(json.dumps(registry))


@pytest.mark.parametrize(("written_by", "installed"), [("0.9.0", "0.10.0"), ("0.10.0", "0.9.0")])
def test_it_runs_the_installed_version(plugin, home, written_by, installed):
    launcher = install(str(plugin.data_dir), str(cached_version(home, written_by)))
    register(home, cached_version(home, installed))
    reply = run([launcher, "learn", "a 'b' $c"], b"input", home, plugin.env)
    assert reply == Reply(3, f"""{installed} ['learn', "a 'b' $c"] input\n""")


def test_without_an_install_it_runs_the_checkout_that_wrote_it_or_says_what_to_do(plugin, home):
    root = cached_version(home, "0.1.0")
    launcher = install(str(plugin.data_dir), str(root))
    assert run([launcher], b"", home, plugin.env).stdout.startswith("0.1.0")
    shutil.rmtree(root)
    advice = f"my-error is not installed. Run: claude plugin install {PLUGIN_ID}\n"
    assert run([launcher], b"", home, plugin.env) == Reply(1, "", advice)


def test_it_is_private_and_rewritten_only_when_it_would_change(plugin):
    launcher = Path(install(str(plugin.data_dir), "/one"))
    first = launcher.stat()
    assert {path.stat().st_mode & 0o777 for path in (launcher, launcher.parent, plugin.data_dir)} == {0o700}
    assert Path(install(str(plugin.data_dir), "/one")).stat().st_ino == first.st_ino
    assert "/two" in Path(install(str(plugin.data_dir), "/two")).read_text()


def test_a_session_leaves_a_launcher_that_runs_the_command_line(host, plugin, project):
    host.run(project, "hello")
    reply = run([str(plugin.data_dir / "bin/my-error"), "doctor", "--json"], b"", project, plugin.env)
    assert json.loads(reply.stdout)["healthy"]
