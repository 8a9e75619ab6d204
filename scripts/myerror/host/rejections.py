"""Edits and Writes that the client rejects fire no hook, so they are read from the transcript when Claude stops."""

from __future__ import annotations

import os

from myerror.app.events.live import LiveStore
from myerror.core.event import Event
from myerror.core.model import EDIT, ERROR, REFUSED
from myerror.host import transcript_files
from myerror.host.calls import REJECTION
from myerror.store import notes

_MOST_NEW_BYTES = 16 * 1024 * 1024  # a long session may have been resumed; `scan` reads the rest


def capture_rejections(store: LiveStore, stop: Event, transcript: str) -> None:
    if not os.path.isfile(transcript):
        return
    for path in (transcript, *transcript_files.under(transcript_files.subagent_folder(transcript))):
        try:
            _capture_from(store, stop, path)
        except OSError:
            continue  # the transcript is gone, or the disk is full: neither may cost the Stop itself


def _capture_from(store: LiveStore, stop: Event, path: str) -> None:
    size, position = os.stat(path).st_size, notes.read_position(store.directory, path)
    if position == size:
        return
    start = max(position if position < size else 0, size - _MOST_NEW_BYTES)
    with open(path, "rb") as file:
        file.seek(start)
        new = file.read(size - start)
    if REJECTION.strip("<>").encode() in new:
        from myerror.host.transcript import Reader

        for entry in Reader(path, start).read(size - start):
            event = entry.event
            if event.call.kind == EDIT and event.call.ending in (ERROR, REFUSED):
                event.project, event.origin, event.at = stop.project, stop.origin, event.at or stop.at
                store.handle(event)
    notes.keep_read_position(store.directory, path, start + new.rfind(b"\n") + 1)
