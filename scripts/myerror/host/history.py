"""Many transcripts as one stream in time order, each entry placed in its project."""

from __future__ import annotations

import heapq
import json
import os
from collections.abc import Container, Iterator

from myerror.app.events.scanning import Batch
from myerror.app.workplace import locate
from myerror.core.event import AFTER_CALL
from myerror.core.inputs import storable
from myerror.core.reach import paths_of
from myerror.host import transcript_files
from myerror.host.transcript import Entry, Reader

_READ_AHEAD_BYTES = 32 * 1024
_MOST_BYTES_AHEAD = 12 * 1024 * 1024  # in all files together
_BATCH_ENTRIES = 800
_BATCH_CHARACTERS = 600_000  # as much as the rules remember


class _Transcript:
    """A reader, what it has read ahead, and the watermark that covers only what has been handed on."""

    __slots__ = ("ahead", "bytes_ahead", "launch", "left_out", "project", "reader", "size", "unreadable")

    def __init__(self, path: str, position: int, state: str) -> None:
        known = json.loads(state or "{}")
        self.launch: str = known.get("launch", "")
        self.project: str = known.get("project", "")
        self.size = os.stat(path).st_size
        if position > self.size:  # rewritten, not appended to
            position, known = 0, {}
        self.reader = Reader(path, position, tuple(known.get("unpaired", ())))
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
        state = {"launch": self.launch, "project": self.project, "unpaired": self.reader.unpaired_at}
        return self.reader.position, json.dumps(state)


def _origins(path: str) -> list[str]:
    """The directories in which a transcript started, and the session that a subagent's belongs to."""
    readers = [Reader(path)]
    entries = readers[0].read(0)
    if transcript_files.agent_of(path):
        parent = transcript_files.of_session(path, entries[0].event.session if entries else "")
        if os.path.isfile(parent):
            readers.append(Reader(parent))
            readers[1].read(0)
    return [directory for reader in readers for directory in (reader.first_cwd, reader.original_cwd)]


class History:
    def __init__(
        self, paths: list[str], watermarks: dict[str, tuple[int, str]], opted_out: Container[str] = ()
    ) -> None:
        self.files = len(paths)
        self.left_out = 0  # transcripts, whole or in part
        self._opted_out = opted_out
        self.bytes_read = 0
        self.unreadable = 0
        self._bytes_ahead = 0
        self._launches: dict[str, str] = {}  # by session
        self._folder_projects: dict[str, str] = {}
        self._places: dict[tuple[str, str, str], tuple[str, str]] = {}
        self._growing: list[_Transcript] = []
        for path in paths:
            try:
                transcript = _Transcript(path, *watermarks.get(storable(path), (0, "")))
                has_grown = transcript.reader.position < transcript.size
                origins = _origins(path) if has_grown else [transcript.launch]
            except OSError:
                self.unreadable += 1
                continue
            if any(directory in opted_out for directory in origins):
                self.left_out += 1
                continue
            if transcript.project:
                self._folder_projects.setdefault(transcript_files.project_folder(path), transcript.project)
            if has_grown:
                self._growing.append(transcript)
        self.new_bytes = sum(transcript.size - transcript.reader.position for transcript in self._growing)

    def batches(self) -> Iterator[Batch]:
        queue = [(transcript.next_moment(), number, transcript) for number, transcript in enumerate(self._growing)]
        self._growing = []  # so that each is let go when it ends
        heapq.heapify(queue)
        batch, characters = Batch(), 0
        while queue:
            _, number, transcript = heapq.heappop(queue)
            if not transcript.ahead:
                self._read_ahead(transcript)
            if transcript.ahead and self._may_take(entry := transcript.ahead.pop(), transcript):
                self._place(entry, transcript)
                batch.events.append((entry.started_at, entry.event))
                call = entry.event.call
                characters += len(call.command) + len(call.output) + len(call.new_text) + len(entry.event.text)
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
        """A session that started elsewhere may still work in a directory that opted out."""
        places = (entry.cwd, transcript.reader.original_cwd, *paths_of(entry.event.call))
        if not any(each in self._opted_out for each in places):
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
        event = entry.event
        launch = self._launches.setdefault(event.session, transcript.launch or entry.cwd)
        key = (entry.cwd, launch, transcript_files.project_folder(transcript.reader.path))
        if key not in self._places:
            self._places[key] = self._find_place(*key)
        event.project, root = self._places[key]
        transcript.project = self._folder_projects[key[2]]
        if event.kind == AFTER_CALL:
            event.call.root = root

    def _find_place(self, cwd: str, launch: str, folder: str) -> tuple[str, str]:
        """Where the directory is gone, a folder's transcripts are one project, and a session's start is its top."""
        launch_exists = os.path.isabs(launch) and os.path.isdir(launch)
        first_project = locate(launch)[0] if launch_exists else launch or storable(folder)
        folder_project = self._folder_projects.setdefault(folder, first_project)
        if os.path.isabs(cwd) and os.path.isdir(cwd):
            return locate(cwd, launch)
        inside_launch = f"{cwd}/".startswith(f"{launch}/")
        if launch_exists and inside_launch:
            return locate(launch)
        return folder_project, launch if inside_launch else cwd
