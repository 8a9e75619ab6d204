import shutil

from support.cases import TYPO, counters
from support.driver import Plugin


def test_a_hook_never_runs_stale_or_broken_bytecode(marketplace, home, project):
    plugin = Plugin(marketplace, home)
    assert "/my-error:scan" in plugin.session(project).start().message
    shutil.rmtree(plugin.data_dir)
    source = marketplace / "scripts" / "myerror" / "app" / "events" / "session_start.py"
    source.write_text(source.read_text().replace("/my-error:scan", "something newer"))
    [compiled] = (source.parent / "__pycache__").glob("pipeline.*.pyc")
    compiled.write_bytes(b"junk")
    chat = plugin.session(project)
    assert "something newer" in chat.start().message
    chat.bash(*TYPO)
    assert counters(plugin)["failures_captured"] == 1
