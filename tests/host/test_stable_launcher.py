import json
import shutil
from pathlib import Path

import pytest

from myerror.health.client import installed
from myerror.host.stable_launcher import install
from support.cases import MONEY, learn
from support.driver import Plugin, Reply, run
from support.scripted_host import PLUGIN_ID
from support.watchers import change_settings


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


@pytest.mark.parametrize(("written_by", "current"), [("0.9.0", "0.10.0"), ("0.10.0", "0.9.0")])
def test_it_runs_the_installed_version(plugin, home, written_by, current):
    launcher = install(str(plugin.data_dir), str(cached_version(home, written_by)))
    register(home, cached_version(home, current))
    reply = run([launcher, "learn", "a 'b' $c"], b"input", home, plugin.env)
    assert reply == Reply(3, f"""{current} ['learn', "a 'b' $c"] input\n""")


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


def with_store(plugin, project, title, **variables):
    """A profile that has had a session and holds one lesson. Returns its launcher."""
    profile = Plugin(plugin.root, plugin.home, {name: str(value) for name, value in variables.items()})
    profile.session(project).start()
    learn(profile, project, {**MONEY, "title": title})
    return Path(profile.json("doctor")["database"]).parent / "bin/my-error"


def titles(launcher, plugin, project, **variables):
    env = {**plugin.env, **{name: str(value) for name, value in variables.items()}}
    return [each["title"] for each in json.loads(run([str(launcher), "lessons", "--json"], b"", project, env).stdout)]


def linked(launcher, folder):
    folder.mkdir(exist_ok=True)
    (folder / "me").symlink_to(launcher)
    return folder / "me"


@pytest.mark.parametrize("variables", [{}, {"CLAUDE_CONFIG_DIR": "~/job"}, {"MY_ERROR_DATA_DIR": "~/lessons"}])
def test_under_another_home_it_uses_the_store_that_it_lies_in(plugin, home, tmp_path, variables):
    (project := tmp_path / "app").mkdir()
    launcher = with_store(plugin, project, "mine", **variables).relative_to(home)
    plugin.home = home.rename(tmp_path / "container")
    for way in (plugin.home / launcher, linked(plugin.home / launcher, tmp_path / "bin")):
        assert titles(way, plugin, project) == ["mine"]
    assert titles(shutil.copy(plugin.home / launcher, tmp_path / "bin"), plugin, project) == ["mine"]
    assert not home.exists()


def test_it_finds_the_install_that_another_home_registered(plugin, home):
    root = cached_version(home / ".claude/plugins/cache", "0.2.0")
    register(home, Path("/gone") / root.relative_to(home))
    assert run([install(str(plugin.data_dir), "/gone")], b"", home, plugin.env).stdout.startswith("0.2.0")
    assert installed(str(home / ".claude")).root == str(root)


def test_each_profile_keeps_to_its_own_store(plugin, home, project):
    job = with_store(plugin, project, "job", CLAUDE_CONFIG_DIR=home / "job")
    on_path = linked(job, home / "bin")
    assert titles(on_path, plugin, project) == ["job"]  # There is no other store yet.
    usual = with_store(plugin, project, "usual")
    assert titles(usual, plugin, project, CLAUDE_CONFIG_DIR=home / "job") == titles(job, plugin, project) == ["job"]
    assert titles(job, plugin, project, CLAUDE_CONFIG_DIR=home / ".claude") == ["usual"]
    assert titles(on_path, plugin, project) == titles(job, plugin, project, CLAUDECODE=1) == ["usual"]
    assert titles(job, plugin, project, PATH=f"{job.parent}:{plugin.env['PATH']}") == ["usual"]
    assert titles(usual, plugin, project, CLAUDE_CONFIG_DIR=home / "new") == []


def test_a_chosen_store_is_used_wherever_it_was_chosen(plugin, home, project):
    usual = with_store(plugin, project, "usual")
    chosen = with_store(plugin, project, "chosen", MY_ERROR_DATA_DIR=home / "data/my-error")
    assert titles(chosen, plugin, project) == titles(usual, plugin, project, MY_ERROR_DATA_DIR="~/data/my-error")
    change_settings(home / ".claude", env={"MY_ERROR_DATA_DIR": "~/data/my-error"})
    assert titles(usual, plugin, project) == titles(chosen, plugin, project) == ["chosen"]
    for named, expected in ((plugin.data_dir, "usual"), (project / "made", "chosen")):
        change_settings(project / ".claude", env={"MY_ERROR_DATA_DIR": str(named)})
        assert titles(chosen, plugin, project) == [expected]


def test_a_session_leaves_a_launcher_that_runs_the_command_line(host, plugin, project):
    host.run(project, "hello")
    reply = run([str(plugin.data_dir / "bin/my-error"), "doctor", "--json"], b"", project, plugin.env)
    assert json.loads(reply.stdout)["healthy"]
