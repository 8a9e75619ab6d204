"""Many transcripts as one stream in time order, each entry placed in its project."""

from __future__ import annotations

import heapq
import json
import os
from collections.abc import Container, Iterator

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.events.scanning import Batch
from myerror.app.placing import Place, Placing, Start
from myerror.app.vanished import file_mark
from myerror.core.diagnose.diagnosis import size_of
from myerror.core.event import AFTER_CALL, Event
from myerror.core.inputs import storable
from myerror.core.model import EDIT
from myerror.core.reach import paths_of
from myerror.core.shell.places import from_root
from myerror.host import transcript_files
from myerror.host.transcript import Entry, Reader
from myerror.store import marks, projects

_READ_AHEAD_BYTES = 256 * 1024
_MOST_BYTES_AHEAD = 12 * 1024 * 1024  # in all files together
_BATCH_ENTRIES = 800
_BATCH_CHARACTERS = 1_800_000  # as much as the rules remember
_MOST_FILE_MARKS = 24


class _Transcript:
    """A reader, what it has read ahead, and the watermark that covers only what has been handed on."""

    __slots__ = ("ahead", "bytes_ahead", "files", "launch", "left_out", "project", "reader", "size", "unreadable")

    def __init__(self, path: str, position: int, state: str) -> None:
        known = json.loads(state or "{}")
        self.launch: str = known.get("launch", "")
        self.project: str = known.get("project", "")
        self.files: list[int] = known.get("files", [])  # The `file_mark`s of the first files that it edited.
        self.size = os.stat(path).st_size
        if position > self.size:  # rewritten, not appended to
            position, known = 0, {}
        self.reader = Reader(path, position, tuple(known.get("unpaired", ())))
        self.reader.original_cwd = known.get("original", "")
        self.ahead: list[Entry] = []  # the next one last
        self.bytes_ahead = 0
        self.unreadable = False
        self.left_out = False  # Some of it was left out, so its watermark stays where it was.

    def next_moment(self) -> float:
        """Peeks, and keeps nothing: a file may wait long for its turn."""
        entries = self._read(Reader(self.reader.path, self.reader.position, self.reader.unpaired_at), 0)
        return entries[0].event.at if entries else 0.0

    def read_ahead(self, at_least_bytes: int) -> None:
        before = self.reader.position
        self.ahead = self._read(self.reader, at_least_bytes)[::-1]
        self.launch = self.launch or self.reader.first_cwd
        self.bytes_ahead = self.reader.position - before

    def _read(self, reader: Reader, at_least_bytes: int) -> list[Entry]:
        try:
            return reader.read(at_least_bytes)
        except OSError:
            self.unreadable = True
            return []

    def watermark(self) -> tuple[int, str]:
        places = {"launch": self.launch, "original": self.reader.original_cwd, "project": self.project}
        return self.reader.position, json.dumps({**places, "files": self.files, "unpaired": self.reader.unpaired_at})


def _origins(path: str) -> tuple[Event | None, list[str]]:
    """A transcript's first event, and where it started, in and before a worktree. A subagent's adds its session's."""
    readers = [Reader(path)]
    entries = readers[0].read(0)
    if not entries and not _starts_with_a_record(path):
        raise OSError(f"{path} is not JSON Lines")
    first = entries[0].event if entries else None
    if transcript_files.agent_of(path):
        parent = transcript_files.of_session(path, first.session if first else "")
        if os.path.isfile(parent):
            readers.append(Reader(parent))
            readers[1].read(0)
    return first, [directory for reader in readers for directory in (reader.first_cwd, reader.original_cwd)]


def _starts_with_a_record(path: str) -> bool:
    """A first line that is blank, or that is still being written, counts too."""
    with open(path, "rb") as file:
        line = file.readline(_MOST_BYTES_AHEAD).decode("utf-8-sig", "replace")
    try:
        return not line.strip() or isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return line.startswith('{"') and line.splitlines() == [line]


def of_project(ctx: Context, paths: list[str], project: str) -> list[str]:
    """Returns the transcripts whose sessions started in the project at a path from `locate`, and stores nothing."""
    placing, project_id = Placing(ctx.db), identity.find(ctx, project)
    belongs: dict[Place, bool] = {}
    found = []
    for path in paths:
        try:
            first, origins = _origins(path)
        except OSError:
            continue
        session, launch, original = first.session if first else "", origins[-2] or origins[0], origins[-1]
        place = placing.place(launch, Start(session, launch, original, transcript_files.project_folder(path)))
        if place not in belongs:
            theirs = identity.find(ctx, place.project, place.stamp)
            is_stored = theirs != projects.UNKNOWN and project_id != projects.UNKNOWN
            belongs[place] = theirs == project_id if is_stored else identity.are_one(place.project, project)
        if belongs[place]:
            found.append(path)
    return found


def edited_files(ctx: Context) -> dict[int, set[int]]:
    """Returns the `file_mark`s that scans have noted, by project."""
    by_path: dict[str, set[int]] = {}
    for _, state in marks.watermarks(ctx.db).values():
        known = json.loads(state or "{}")
        by_path.setdefault(known.get("project", ""), set()).update(known.get("files", ()))
    found: dict[int, set[int]] = {}
    for path in filter(None, by_path):
        found.setdefault(identity.find(ctx, path), set()).update(by_path[path])
    return found


class History:
    """Each event has its project and the top of its worktree. Without `watermarks`, all is read from the start."""

    def __init__(
        self, paths: list[str], watermarks: dict[str, tuple[int, str]], placing: Placing, opted_out: Container[str] = ()
    ) -> None:
        self.files = len(paths)
        self.left_out = 0  # transcripts, whole or in part
        self._opted_out = opted_out
        self.bytes_read = 0
        self.unreadable = 0
        self._bytes_ahead = 0
        self._placing = placing
        self._starts: dict[str, Start] = {}  # by session
        self._queue: list[tuple[float, int, _Transcript]] = []  # Each has the time of its next entry.
        for path in paths:
            try:
                transcript = _Transcript(path, *watermarks.get(storable(path), (0, "")))
                has_grown = transcript.reader.position < transcript.size
                first, origins = _origins(path) if has_grown else (None, [transcript.launch])
            except OSError:
                self.unreadable += 1
                continue
            if any(directory in opted_out for directory in origins):
                self.left_out += 1
                continue
            if transcript.project:
                placing.note_folder(transcript_files.project_folder(path), transcript.project)
            if has_grown:
                moment = first.at if first and not transcript.reader.position else transcript.next_moment()
                self._queue.append((moment, len(self._queue), transcript))
        self.new_bytes = sum(transcript.size - transcript.reader.position for _, _, transcript in self._queue)

    def batches(self) -> Iterator[Batch]:
        queue = self._queue
        heapq.heapify(queue)
        batch, characters = Batch(), 0
        while queue:
            _, number, transcript = heapq.heappop(queue)
            if not transcript.ahead:
                self._read_ahead(transcript)
            if transcript.ahead and self._may_take(entry := transcript.ahead.pop(), transcript):
                batch.events.append((entry.started_at, entry.event))
                call = entry.event.call
                characters += size_of(call) + len(call.new_text) + len(entry.event.text)
            if not transcript.ahead:
                self._bytes_ahead -= transcript.bytes_ahead
                # A file that names no directory may belong to a project that opted out, which its path would name.
                if transcript.launch and not transcript.left_out:
                    batch.watermarks[storable(transcript.reader.path)] = transcript.watermark()
            moment = self._next_moment(transcript)
            if moment is not None:
                heapq.heappush(queue, (moment, number, transcript))
            if len(batch.events) >= _BATCH_ENTRIES or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = Batch(), 0
        yield batch

    def _may_take(self, entry: Entry, transcript: _Transcript) -> bool:
        """A session that started elsewhere may still work in a directory that opted out. It places the entry."""
        event = entry.event
        places = (entry.cwd, transcript.reader.original_cwd, *paths_of(event.call))
        if not any(map(self._opted_out.__contains__, places)):
            self._place(entry, transcript)
            if not self._placing.was_purged(event.at, event.project, transcript.project, event.session):
                return True
        self.left_out += not transcript.left_out
        transcript.left_out = True
        return False

    def _read_ahead(self, transcript: _Transcript) -> None:
        if not transcript.reader.at_end:
            transcript.read_ahead(_READ_AHEAD_BYTES if self._bytes_ahead < _MOST_BYTES_AHEAD else 0)
            self._bytes_ahead += transcript.bytes_ahead
            self.bytes_read += transcript.bytes_ahead

    def _next_moment(self, transcript: _Transcript) -> float | None:
        """None once the file is done with."""
        if not transcript.ahead:
            transcript.bytes_ahead = 0
            if transcript.reader.at_end or transcript.unreadable:
                self.unreadable += transcript.unreadable
                return None
            if self._bytes_ahead >= _MOST_BYTES_AHEAD:  # thousands of sessions overlap: read twice, and hold nothing
                return transcript.next_moment()
            self._read_ahead(transcript)
        return transcript.ahead[-1].event.at if transcript.ahead else 0.0

    def _place(self, entry: Entry, transcript: _Transcript) -> None:
        event, reader = entry.event, transcript.reader
        start = self._starts.get(event.session)
        if start is None or (reader.original_cwd and not start.original):
            launch = start.launch if start else transcript.launch or entry.cwd
            folder = storable(transcript_files.project_folder(reader.path))
            start = self._starts[event.session] = Start(event.session, launch, reader.original_cwd, folder)
        event.project, event.stamp, event.root = self._placing.place(entry.cwd, start)
        is_at_launch = entry.cwd == start.launch
        transcript.project = event.project if is_at_launch else self._placing.place(start.launch, start).project
        if event.kind == AFTER_CALL:
            event.call.root = event.root
            if event.call.kind == EDIT and len(transcript.files) < _MOST_FILE_MARKS:
                mark = file_mark(from_root(event.call, event.call.command.replace("\\", "/")))
                if mark is not None and mark not in transcript.files:
                    transcript.files.append(mark)
