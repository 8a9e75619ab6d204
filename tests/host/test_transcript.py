import json
import random
from contextlib import closing

import pytest

from myerror.app.events.scanning import Replay
from myerror.app.opening import open_store
from myerror.app.placing import Placing
from myerror.host import history
from myerror.host.history import History
from myerror.host.transcript import Reader
from support.cases import Transcript
from support.driver import ROOT

RECORDS = [
    json.loads(line)
    for path in sorted((ROOT / "tests" / "data" / "transcripts").iterdir())
    for line in path.read_text().splitlines()
]
JUNK = [None, 7, True, "", "\0\ud83d", [], {}, [None], [{"type": "tool_use"}], "user", "0001-01-01T00:00:00+23:59"]


def spoil(value, rng):
    if rng.random() < 0.03:
        return rng.choice(JUNK)
    if isinstance(value, dict):
        return {key: spoil(item, rng) for key, item in value.items()}
    return [spoil(item, rng) for item in value] if isinstance(value, list) else value


def test_fuzzed_transcripts_never_stop_a_scan(tmp_path):
    rng = random.Random(7)
    for number in range(60):
        lines = [json.dumps(spoil(record, rng)).replace("toolu_", f"t{number}_").encode() for record in RECORDS]
        lines = [line[: rng.randrange(len(line))] if rng.random() < 0.05 else line for line in lines]
        lines.insert(rng.randrange(len(lines)), rng.choice([rng.randbytes(200), b'["user",' * 100_000]))
        (tmp_path / f"{number}.jsonl").write_bytes(b"\n".join(lines))
    ctx = open_store(str(tmp_path / "store"), create=True)
    replay = Replay(ctx)
    with closing(ctx.db):
        for batch in History([str(path) for path in tmp_path.glob("*.jsonl")], {}, Placing(ctx.db), ()).batches():
            replay.store(batch)
    assert replay.tally.skipped == 0 and replay.tally.calls > 300


def test_any_stopping_point_gives_the_same_calls(tmp_path):
    session = Transcript(tmp_path / "whole.jsonl", "/app", 0)
    started = [session.use(f"job {number}") for number in range(3)]
    for call_id in reversed(started):
        session.result(call_id)
    whole, growing = session.path.read_bytes(), tmp_path / "growing.jsonl"
    for cut in range(0, len(whole), 13):
        growing.write_bytes(whole[:cut])
        first = Reader(str(growing))
        entries = first.read(len(whole))
        growing.write_bytes(whole)
        entries += Reader(str(growing), first.position, first.unpaired_at).read(len(whole))
        assert [entry.event.call.id for entry in entries] == started[::-1]


def test_a_line_too_long_to_hold_is_passed_over(tmp_path):
    session = Transcript(tmp_path / "session.jsonl", "/app", 0)
    session.bash("cat huge", 0, "x" * 33 * 2**20)
    session.bash("ls")
    assert [entry.event.call.command for entry in Reader(str(session.path)).read(2**30)] == ["ls"]


@pytest.mark.parametrize("room", [0, 2**30])
def test_overlapping_sessions_are_merged_in_order_with_or_without_room_to_read_ahead(tmp_path, monkeypatch, room):
    monkeypatch.setattr(history, "_MOST_BYTES_AHEAD", room)
    paths = [tmp_path / f"{number}.jsonl" for number in range(5)]
    for number, path in enumerate(paths):
        session = Transcript(path, "/app", 1000 + number / 10)
        session.use("never ends")
        for _ in range(60):
            session.bash("ls", 0, "x" * 900)
        session.record("assistant", {"content": "done"})
    with closing(open_store(str(tmp_path / "store"), create=True).db) as db:
        merged = History(list(map(str, paths)), {}, Placing(db), ())
        batches = list(merged.batches())
    times = [event.at for batch in batches for _, event in batch.events]
    assert len(times) == 300 and times == sorted(times)
    positions = {path: position for batch in batches for path, (position, _) in batch.watermarks.items()}
    assert positions == {str(path): path.stat().st_size for path in paths}
    assert merged.bytes_read == sum(positions.values())


@pytest.mark.parametrize(
    ("first", "second", "recorded", "together", "started"),
    [
        ("ls", "cd web && make", "/p/web", False, "/p"),
        ("cd web", "cd web && make", "/p/web", False, "/p/web"),
        ("cd /p/web && make", "make", "/p", True, "/p/web"),
        ("cd /tmp && make", "make", "/p", True, "/p"),
    ],
)
def test_a_command_is_placed_where_it_started(tmp_path, first, second, recorded, together, started):
    transcript = Transcript(tmp_path / "a.jsonl", "/p", 1000)
    transcript.result(transcript.use(first, turn="one"))
    transcript.cwd = recorded
    transcript.result(transcript.use(second, turn="one" if together else "two"))
    assert [entry.event.call.cwd for entry in Reader(str(transcript.path)).read(1 << 20)] == ["/p", started]


FILE = 'x = 1 ,"toolUseResult":{"type": },"sourceToolAssistantUUID":"b" \\\n' * 100


@pytest.mark.parametrize(
    ("tool", "details", "ending"),
    [
        ("Edit", {"filePath": "/app/a.py", "originalFile": FILE}, "ok"),
        ("Read", {"type": "text", "file": {"content": FILE}}, "ok"),
        ("Bash", {"stdout": FILE, "interrupted": True}, "unfinished"),
    ],
)
@pytest.mark.parametrize("after", [{"sourceToolAssistantUUID": "a"}, {"slug": "s", "sourceToolAssistantUUID": "a"}, {}])
def test_a_result_with_a_copy_of_its_file_loses_nothing_else(tmp_path, tool, details, ending, after):
    use = {"type": "tool_use", "id": "t", "name": tool, "input": {"command": "cat a.py", "file_path": "/app/a.py"}}
    blocks = [{"type": "tool_result", "tool_use_id": "t", "content": "done"}, {"type": "text", "text": "and lint it"}]
    last = {"cwd": "/app/web", "timestamp": "2026-01-01T00:00:05Z"}
    records = [
        {"type": "assistant", "cwd": "/app", "message": {"content": [use]}},
        {"type": "user", "message": {"content": blocks}, "toolUseResult": details, **after, **last},
    ]
    path = tmp_path / "a.jsonl"
    path.write_text("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records))
    call, comment = Reader(str(path)).read(10**6)
    assert (call.event.call.ending, call.event.at) == (ending, 1767225605)
    assert (comment.event.text, comment.cwd) == ("and lint it", "/app/web")
