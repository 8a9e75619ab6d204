"""Merging lessons into the block of a rules file, which teammates and other projects may also write."""

from __future__ import annotations

import re
from functools import cached_property

from myerror.app.lifecycle import revisions
from myerror.app.sharing.exporting import Export
from myerror.core.lesson import EVERYWHERE, IMPORTED, Lesson
from myerror.core.sharing import rules_block
from myerror.core.sharing.parcel import key_of
from myerror.store import lessons, shared_lessons, timeline

# Earlier releases wrote `~` for every path that looked like a home.
_ANY_HOME = re.compile(r"/(?:home|Users)/[\w@+.-]*\w|/root\b")


class RulesFile:
    """A line is known by its words. One that no lesson of this user's explains is kept."""

    def __init__(self, export: Export) -> None:
        self._export, self._ctx = export, export.ctx
        self._tied = shared_lessons.of_kind(self._ctx.db, shared_lessons.IN_RULES)
        self._own: dict[int, Lesson] = {}
        self.lines: set[str] = set()  # the lessons in the block, whoever wrote them

    @property
    def own(self) -> list[Lesson]:
        """This user's lessons in the block."""
        return [self._own[number] for number in sorted(self._own)]

    def merged(self, content: bytes, chosen: list[Lesson]) -> bytes:
        """The file with the chosen lessons added, and the lines that were there brought up to date."""
        return rules_block.with_lines(content, [self._line_of(lesson) for lesson in chosen], self._updated)

    def _line_of(self, lesson: Lesson) -> str:
        line = rules_block.item(self._export.words_of(lesson))
        self._own[lesson.id] = lesson
        self.lines.add(line)
        if self._tied.get(key_of(line)) != lesson.id:  # after a purge, nothing else could recognise the line
            self._export.tie(lesson, shared_lessons.IN_RULES, key_of(line))
        return line

    def _updated(self, written: str) -> str | None:
        line = self._ctx.settings.redact(written)
        numbers = {*self._by_line.get(line, ()), self._tied.get(key_of(written))}
        found = filter(None, (lessons.get(self._ctx.db, number) for number in numbers if number))
        lesson = max(found, key=lambda each: (each.live, each.id), default=None)
        if lesson and self._is_ours_to_change(lesson):
            current = lesson if lesson.live else revisions.served_instead(self._ctx, lesson)
            current = current or self._export.version_to_return(lesson)
            return self._line_of(current) if current else None
        if line.startswith("- "):
            self.lines.add(line)
        return line

    def _is_ours_to_change(self, lesson: Lesson) -> bool:
        """Declining a teammate's lesson does not take it from everyone. Another project words its lessons itself."""
        if lesson.live or revisions.served_instead(self._ctx, lesson):
            return lesson.audience in (self._export.project_id, EVERYWHERE)
        if lesson.source == IMPORTED:
            return lesson.id in self._export.withdrawn_editions
        return self._export.is_given_up(lesson)

    @cached_property
    def _by_line(self) -> dict[str, set[int]]:
        """Lessons by every line that this or an earlier release could have written for them."""
        history = timeline.of_project(self._ctx.db, self._export.project_id)
        wordings = {(each.lesson.id, each.lesson.title, each.lesson.rule): each.lesson for each in history}
        found: dict[str, set[int]] = {}
        for lesson in wordings.values():
            for trimmed in (True, False):
                line = rules_block.item(self._export.words_of(lesson, trimmed=trimmed))
                for form in (line, _ANY_HOME.sub("~", line)):
                    found.setdefault(form, set()).add(lesson.id)
        return found
