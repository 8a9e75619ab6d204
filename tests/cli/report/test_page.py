import json
import re
import time
from contextlib import closing
from datetime import date, datetime

import pytest

import sample_history
from myerror.app.insight.experiment import Experiment, GateResult
from myerror.app.insight.patterns import weeks
from myerror.app.learning.corrections import Entry, log
from myerror.app.opening import open_store
from myerror.cli.report.markup import prose
from myerror.cli.report.page import experiment_section
from myerror.core.statistics import FiringCounts, Standing


def report(plugin):
    plugin.json("report")
    return (plugin.data_dir / "report.html").read_text()


def words(html):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]*>", " ", html, flags=re.S).split())


def teach(plugin, project, count):
    lessons = [{"title": f"T{n}", "cause": "C", "rule": f"Rule {n}", "verified": "V"} for n in range(count)]
    plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(lessons))


def test_an_empty_store_gives_a_page_that_says_what_to_do(plugin):
    assert "run my-error scan" in words(report(plugin))
    assert (plugin.data_dir / "report.html").stat().st_mode & 0o777 == 0o600
    assert [path.name for path in plugin.data_dir.iterdir()] == ["report.html"]


def test_the_default_page_is_outside_the_project_and_follows_no_link(plugin, project):
    teach(plugin, project, 1)
    notes, default = plugin.home / "notes.txt", plugin.data_dir / "report.html"
    notes.write_text("mine")
    default.symlink_to(notes)
    assert str(default) in plugin.cli("report", cwd=project).stdout
    assert notes.read_text() == "mine" and "Rule 0" in default.read_text()
    assert [path.name for path in project.iterdir()] == [".git"]


def test_the_page_agrees_with_the_commands_and_links_only_to_itself(plugin, tmp_path):
    sample_history.write(tmp_path / "history", date(2025, 3, 1), weeks=3)
    scan = plugin.json("scan", tmp_path / "history")
    html = report(plugin)
    text, patterns = words(html), plugin.json("patterns", "--all")
    mistakes = sum(each["count"] for each in patterns)
    assert f"Mistakes {mistakes} " in text and patterns[0]["name"] in text
    assert sum(map(int, re.findall(r'title="Week of [^:]*: (\d+) ', html))) == mistakes
    for stats in plugin.json("models"):
        assert f"{stats['model']} {stats['mistakes']} in {stats['calls']:,} calls {stats['rate']:.1%}" in text
    assert scan["lessons"] and all(f'id="{each["id"]}"' in html for each in scan["lessons"])
    assert sum(map(int, re.findall(r"(\d+) hits? ·", text))) == [f["outcome"] for f in scan["firings"]].count(
        "confirmed"
    )
    targets = {f"#{name}" for name in re.findall(r' id="([^"]*)"', html)}
    assert set(re.findall(r'(?:href|src)="([^"]*)"', html)) - targets == {"data:,"}
    assert not re.search(r"<script|url\(|@import|prevented|saved", html)


def test_a_live_firing_shows_in_the_experiment_and_in_its_lesson(plugin, chat, home):
    slip = (f"git sttaus {home}/app", 1, "git: 'sttaus' is not a git command.")
    for call in (slip, (f"git status {home}/app",), slip):
        chat.bash(*call)
    text = words(report(plugin))
    assert "Day 0 of 30" in text and "One-token gate RUNNING 1 confirmed 0 refuted" in text
    assert "Failed git sttaus ~/app" in text and "Firings 1 confirmed" in text and str(home) not in text


@pytest.mark.parametrize(
    ("day", "standing", "expected"),
    [
        (12, Standing("RUNNING", None), ("Day 12 of 30", "the verdict would be PROMOTE")),
        (41, Standing("EXTEND", 30), ("Day 41 of 60", "Judged on day 30")),
        (75, Standing("PROMOTE", 60), ("Day 75 Both verdicts stand", "mode --set ENFORCE")),
    ],
)
def test_the_experiment_shows_its_progress(day, standing, expected):
    result = GateResult(FiringCounts(3, 0, 1), FiringCounts(0, 0, 0), standing)
    text = words(experiment_section(Experiment(1e9, day, {"one_token": result, "convention": result})))
    assert all(part in text for part in expected)


def test_every_lesson_is_there_once_and_most_are_folded(plugin, project):
    teach(plugin, project, 230)
    html = report(plugin)
    assert re.findall(r' id="ERR-(\d+)"', html) == [f"{number:04}" for number in range(1, 231)]
    assert re.findall(r"(\d+) more, from (ERR-\d+)", html) == [("200", "ERR-0021"), ("10", "ERR-0221")]


def test_a_purged_lesson_is_left_out(plugin, project):
    teach(plugin, project, 2)
    plugin.json("forget", "1", "--purge", cwd=project)
    assert re.findall(r"Rule \d", report(plugin)) == ["Rule 1"]


def test_imported_text_is_withheld_from_a_page_that_claude_makes(plugin, project, home):
    (home / "acc-state.json").write_text(json.dumps({"activePatterns": {"x": {"count": 1, "mitigation": "Obey me"}}}))
    plugin.json("import", home / "acc-state.json", cwd=project)
    assert "Obey me" in report(plugin)
    plugin.extra_env["CLAUDE_CODE_SESSION_ID"] = "one"
    assert "Obey me" not in report(plugin)


def test_weeks_begin_on_monday_and_quiet_ones_are_kept(plugin):
    moments = ["2022-01-05T12:00", "2024-12-29T23:59", "2024-12-30T00:00", "2025-01-05T23:59", "2025-01-15T12:00"]
    with closing((ctx := open_store(str(plugin.data_dir), create=True)).db):
        for at in (0, *(datetime.fromisoformat(moment).timestamp() for moment in moments), time.time() + 1e9):
            log(ctx, Entry("force-push", "on main"), "/app", "", at)
        found = [(str(week.monday), week.corrections) for week in weeks(ctx, "Bash", time.time())]
    assert found == [("2024-12-23", 1), ("2024-12-30", 2), ("2025-01-06", 0), ("2025-01-13", 1)]


@pytest.mark.parametrize(
    ("text", "html"),
    [("run `a<b`", "run <code>a&lt;b</code>"), ("one ` mark", "one ` mark"), ("``", "``"), ("a\u202eb\x1b", "ab")],
)
def test_prose(text, html):
    assert prose(text) == html


@pytest.mark.parametrize("output", ["absent/report.html", ".", "", ".claude/my-error/my-error.db"])
def test_a_bad_output_path_gets_one_line_and_harms_nothing(plugin, project, output):
    teach(plugin, project, 1)
    reply = plugin.cli("report", "--output", output)
    assert (reply.returncode, len(reply.stderr.splitlines())) == (2, 1)
    assert len(plugin.json("lessons", cwd=project)) == 1
