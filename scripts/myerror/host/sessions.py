"""Past sessions one at a time, each with its subagents, for `backtest` and `digest`."""

from __future__ import annotations

import heapq
from collections.abc import Container, Iterator

from myerror.app.placing import Placing, Start
from myerror.core.event import AFTER_CALL, Event
from myerror.core.inputs import storable
from myerror.core.shell.places import is_within
from myerror.host import transcript_files
from myerror.host.calls import is_ours
from myerror.host.transcript import Entry, Reader

_READ_AHEAD_BYTES = 32 * 1024


def sessions_in(
    paths: list[str], kinds: Container[str], placing: Placing, opted_out: Container[str]
) -> Iterator[Iterator[tuple[Event, str]]]:
    """Each session is its prompts and its finished calls of these `kinds`, in order, with the branch that was reported.

    An event's time is that of its start, and its `root` is the top of its worktree.
    """
    files: dict[str, list[str]] = {}
    for path in paths:
        files.setdefault(_main_transcript(path), []).append(path)
    for main, together in files.items():
        yield _events(main, [Reader(path, kinds=kinds) for path in together], placing, opted_out)


def _main_transcript(path: str) -> str:
    if not transcript_files.agent_of(path):
        return path
    first = next(_entries(Reader(path)), None)
    return transcript_files.of_session(path, first.event.session if first else "")


def _entries(reader: Reader) -> Iterator[Entry]:
    try:
        while not reader.at_end:
            yield from reader.read(_READ_AHEAD_BYTES)
    except OSError:
        return


def _events(
    main: str, readers: list[Reader], placing: Placing, opted_out: Container[str]
) -> Iterator[tuple[Event, str]]:
    lead = next((reader for reader in readers if reader.path == main), readers[0])
    folder, launch = storable(transcript_files.project_folder(main)), ""
    seen: set[str] = set()  # A subagent's calls may be in the main transcript too.
    for entry in heapq.merge(*map(_entries, readers), key=lambda entry: entry.started_at):
        event, call = entry.event, entry.event.call
        # A resumed session may open in a subdirectory, and the client never lets it rise above its launch directory.
        launch = entry.cwd if not launch or is_within(launch, entry.cwd) else launch
        if call.id in seen or is_ours(call.tool, None) or any(each in opted_out for each in (launch, entry.cwd)):
            continue
        event.at = entry.started_at
        event.project, _, event.root = placing.place(entry.cwd, Start(event.session, launch, lead.original_cwd, folder))
        if event.kind == AFTER_CALL:
            seen.add(call.id)
            call.root = event.root
        yield event, entry.branch
