"""Reading a transcript as a stream of prompts and finished calls. Anything that it cannot use, it passes over."""

from __future__ import annotations

import json
from datetime import datetime, timezone

from myerror.core.event import (
    AFTER_CALL,
    AT_PROMPT,
    IN_REJECTION,
    MAX_COMMAND_LENGTH,
    MID_TURN,
    PROMPT,
    SCAN,
    Event,
)
from myerror.core.inputs import storable
from myerror.core.model import MCP_PREFIX, OTHER, READ, SHELL, Call
from myerror.core.shell import parse
from myerror.core.shell.places import is_within
from myerror.host import transcript_files
from myerror.host.calls import end_in_error, end_without_error, is_ours, kind_of, started_call
from myerror.host.prompts import comment_in, set_prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any, BinaryIO

_LONGEST_LINE = 32 * 1024 * 1024
_BUFFER_BYTES = 64 * 1024  # Lines are long, and the usual buffer takes twice the time.
_MOST_UNPAIRED = 256
_SIGNS = (b'"user"', b'"tool_use"', b'"worktree-state"', b'"queued_command"')
# A record's details, the way in which those of a read or an edit open, and the key that follows them.
_DETAILS, _OF_A_FILE, _AFTER_DETAILS = (
    b',"toolUseResult":',
    (b'{"filePath":', b'{"type":'),
    b'},"sourceToolAssistantUUID":',
)
_LONGEST_ENDING = 1000
_NOT_TYPED = ("isMeta", "isCompactSummary", "isSidechain", "isVisibleInTranscriptOnly")


class Entry:
    """An event whose project is still to be found from `cwd`."""

    __slots__ = ("branch", "cwd", "event", "line_start", "started_at")

    def __init__(self, event: Event, cwd: str, line_start: int) -> None:
        self.event, self.cwd, self.line_start, self.started_at = event, cwd, line_start, event.at
        self.branch = ""


class Reader:
    """Holds no file open between reads, because a scan has thousands of readers."""

    __slots__ = (
        "_agent",
        "_kinds",
        "_last_command",
        "_last_time",
        "_read",
        "_to_reread",
        "_unpaired",
        "at_end",
        "first_cwd",
        "original_cwd",
        "path",
        "position",
    )

    def __init__(
        self, path: str, position: int = 0, unpaired_at: tuple[int, ...] = (), kinds: Container[str] | None = None
    ) -> None:
        """It passes over calls of other `kinds`. Without any, it reads what lessons and facts can come from."""
        self._kinds = kinds
        self.path = path
        self.position = position
        self.first_cwd = ""
        self.original_cwd = ""  # where the session was before it entered a worktree
        self.at_end = False
        self._to_reread = unpaired_at  # calls that had no result yet when an earlier reader stopped
        self._unpaired: dict[str, Entry] = {}
        self._agent = transcript_files.agent_of(path)
        self._last_time = 0.0
        self._read: set[int] = set()  # Hashes of the files that were read since the last failed call.
        self._last_command = "", "", ""  # It comes with its directory and the id of its batch.

    @property
    def unpaired_at(self) -> tuple[int, ...]:
        return self._to_reread or tuple(sorted({entry.line_start for entry in self._unpaired.values()}))

    def read(self, at_least_bytes: int) -> list[Entry]:
        """The next entries: at least one, unless the file has ended."""
        entries: list[Entry] = []
        with open(self.path, "rb", _BUFFER_BYTES) as file:
            for start in self._to_reread:
                file.seek(start)
                self._take_line(file.readline(_LONGEST_LINE), start, [])
            self._to_reread = ()
            file.seek(self.position)
            enough = self.position + at_least_bytes
            while not self.at_end and (not entries or self.position < enough):
                self._read_line(file, entries)
        return entries

    def _read_line(self, file: BinaryIO, entries: list[Entry]) -> None:
        line = file.readline(_LONGEST_LINE)
        if line.endswith(b"\n"):
            self._take_line(line, self.position, entries)
            self.position += len(line)
        elif len(line) == _LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = file.readline(1 << 20)
            self.position = file.tell()
        else:
            self.at_end = True
            # Unless it is whole, a last line is still being written: the next reader starts at it.
            if self._take_line(line, self.position, entries):
                self.position += len(line)

    def _take_line(self, line: bytes, start: int, entries: list[Entry]) -> bool:
        """Whether it held a record that might matter."""
        if not any(map(line.__contains__, _SIGNS)):
            return False
        try:
            record = json.loads(_without_file_copy(line).decode("utf-8", "replace").removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            return False
        if not isinstance(record, dict):
            return False
        if isinstance(worktree := record.get("worktreeSession"), dict):
            self.original_cwd = storable(worktree.get("originalCwd"))
        data = record.get("data")
        if record.get("type") == "progress" and isinstance(data, dict) and isinstance(data.get("message"), dict):
            agent = data.get("agentId") or record.get("parentToolUseID") or "nested"
            record = {**record, **data["message"], "agentId": agent, "isSidechain": True}
        message = record.get("message")
        if isinstance(message, dict) and record.get("type") in ("user", "assistant"):
            self._take_message(record, message, start, entries)
        elif isinstance(attached := record.get("attachment"), dict) and _is_typed_in_mid_turn(attached):
            self._last_time = _moment(record.get("timestamp")) or self._last_time
            self._take_words(record, _text_of(attached.get("prompt")), MID_TURN, start, entries)
        return True

    def _take_message(self, record: dict[str, Any], message: dict[str, Any], start: int, entries: list[Entry]) -> None:
        content = message.get("content")
        blocks = [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
        self._last_time = _moment(record.get("timestamp")) or self._last_time
        self.first_cwd = self.first_cwd or storable(record.get("cwd"))
        if record["type"] == "assistant":
            for block in blocks:
                if block.get("type") == "tool_use":
                    self._start_call(record, message, block, start)
        else:
            self._take_user_message(record, content, blocks, start, entries)

    def _take_user_message(
        self, record: dict[str, Any], content: object, blocks: list[dict[str, Any]], start: int, entries: list[Entry]
    ) -> None:
        results = [block for block in blocks if block.get("type") == "tool_result"]
        for result in results:
            self._end_call(record, result, entries)
            if result.get("is_error"):
                self._take_words(record, comment_in(_text_of(result.get("content"))), IN_REJECTION, start, entries)
        # Text beside a result is a comment that the user typed as they approved the call.
        if len(results) < len(blocks) or not blocks:
            self._take_words(record, _text_of(content), MID_TURN if results else AT_PROMPT, start, entries)

    def _take_words(self, record: dict[str, Any], text: str, channel: str, start: int, entries: list[Entry]) -> None:
        """A subagent's prompt is written by Claude, but only the user refuses its calls."""
        if text and (channel == IN_REJECTION or not (self._agent or any(map(record.get, _NOT_TYPED)))):
            entry = self._entry(PROMPT, record, start)
            set_prompt(entry.event, text)
            entry.event.channel = channel
            entry.event.turn = storable(record.get("promptId") or record.get("uuid"))
            entries.append(entry)

    def _entry(self, kind: str, record: dict[str, Any], start: int) -> Entry:
        agent = storable(record.get("agentId")) or self._agent or ("sidechain" if record.get("isSidechain") else "")
        session = storable(record.get("sessionId")) or storable(self.path)
        event = Event(kind, self._last_time, "", session, agent, origin=SCAN)
        return Entry(event, storable(record.get("cwd")) or self.first_cwd, start)

    def _start_call(self, record: dict[str, Any], message: dict[str, Any], block: dict[str, Any], start: int) -> None:
        tool = storable(block.get("name"))
        kind = kind_of(tool)
        is_source = kind != OTHER or (tool.startswith(MCP_PREFIX) and not is_ours(tool, None))
        if not (is_source if self._kinds is None else kind in self._kinds):
            return
        entry = self._entry(AFTER_CALL, record, start)
        call = started_call(tool, block.get("input"), storable(block.get("id")), entry.cwd)
        if call is None or not call.id or len(call.command) > MAX_COMMAND_LENGTH:
            return
        event, entry.branch = entry.event, storable(record.get("gitBranch"))
        event.call, event.batch, event.model = call, storable(message.get("id")), storable(message.get("model"))
        if call.kind == SHELL:
            self._place_command(entry, call, event.batch)
        self._unpaired[call.id] = entry
        if len(self._unpaired) > _MOST_UNPAIRED:
            del self._unpaired[next(iter(self._unpaired))]

    def _place_command(self, entry: Entry, call: Call, batch: str) -> None:
        """A record's directory is not always the one in which its command started."""
        last, last_cwd, last_batch = self._last_command
        if "cd " not in last:
            # The client sometimes writes a record late, with the directory in which the command ended.
            if call.command.startswith(f"cd {call.cwd[len(last_cwd) + 1 :]} ") and is_within(call.cwd, last_cwd):
                call.cwd = last_cwd or call.cwd
        elif batch and batch == last_batch and call.cwd == last_cwd and not entry.event.agent:
            # Commands that were sent together run in turn, though their records were all written before.
            ended_in = "".join(each.directory or "" for each in parse(last).commands[-1:])
            if is_within(ended_in, last_cwd) and last.startswith("cd /"):  # A relative `cd` often fails.
                call.cwd = ended_in
        entry.cwd, self._last_command = call.cwd, (call.command, call.cwd, batch)

    def _end_call(self, record: dict[str, Any], result: dict[str, Any], entries: list[Entry]) -> None:
        entry = self._unpaired.pop(storable(result.get("tool_use_id")), None)
        if entry is None:
            return
        is_unread = self._kinds is None and entry.event.call.kind in (READ, OTHER) and not result.get("is_error")
        if is_unread and self._is_read_again(entry.event.call):
            return
        details, text = record.get("toolUseResult"), "" if is_unread else _text_of(result.get("content"))
        if result.get("is_error"):
            self._read.clear()
            end_in_error(entry.event.call, text)
        else:
            end_without_error(entry.event.call, text, details if isinstance(details, dict) else {})
        entry.event.at = max(self._last_time, entry.started_at)
        entries.append(entry)

    def _is_read_again(self, call: Call) -> bool:
        """A read that works shows only that its file is there, which need not be shown twice."""
        mark = hash((call.command, call.is_partial))
        is_known = call.kind == READ and mark in self._read
        self._read.add(mark)
        return is_known


def _without_file_copy(line: bytes) -> bytes:
    """The details of a read or an edit hold the whole file. They are half of a transcript, and nothing reads them."""
    end = line.find(_AFTER_DETAILS, -_LONGEST_ENDING) if len(line) > 2 * _LONGEST_ENDING else -1
    start = line.rfind(_DETAILS, 0, end) if end > 0 else -1
    return line[:start] + line[end + 1 :] if start > 0 and line.startswith(_OF_A_FILE, start + len(_DETAILS)) else line


def _is_typed_in_mid_turn(attached: dict[str, Any]) -> bool:
    is_a_prompt = attached.get("type") == "queued_command" and attached.get("commandMode", "prompt") == "prompt"
    origin = attached.get("origin")
    is_human = not isinstance(origin, dict) or origin.get("kind") == "human"
    return is_a_prompt and is_human and not attached.get("isMeta")


def _text_of(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(filter(None, (storable(block.get("text")) for block in content if isinstance(block, dict))))
    return storable(content)


def _moment(stamp: object) -> float:
    """0 if it is no time. Python 3.9 reads neither "Z" nor every length of fraction."""
    if not isinstance(stamp, str):
        return 0.0
    for text in (stamp.replace("Z", "+00:00"), stamp[:19]):
        try:
            moment = datetime.fromisoformat(text)
            return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()
        except (ValueError, OverflowError):
            continue
    return 0.0
