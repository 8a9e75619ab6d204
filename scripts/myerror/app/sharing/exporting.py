"""Lessons made fit to leave this machine, and merged into a capsule that other people also write."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from myerror.app import identity
from myerror.app.context import Context, lesson_named
from myerror.app.lifecycle import revisions
from myerror.app.sharing.withdrawals import portable_copy
from myerror.app.upkeep import back_up
from myerror.core.inputs import InputError
from myerror.core.model import EVERYWHERE, IMPORTED, LIVE_STATES, Lesson
from myerror.core.repairs.advice import make_safe
from myerror.core.sharing import guards, rules_block
from myerror.core.sharing.capsule import Capsule
from myerror.core.sharing.portable_lesson import FIRST_EDITION, PortableLesson, key_of
from myerror.core.sharing.trimming import HomePaths, trim
from myerror.store import db as database
from myerror.store import evidence, ledger, lessons
from myerror.store.evidence import EXPORTED, FROM_A_FILE, FROM_THE_TEAM, SHARED_EDITION, WITHDRAWN_EDITION

_COUNTED = {"helped": evidence.HELPED, "harmed": evidence.HARMED, "repeats": evidence.REPEAT}

# Earlier releases wrote `~` for every path that looked like a home.
_ANY_HOME = re.compile(r"/(?:home|Users)/[\w@+.-]*\w|/root\b")


def clean(capsule: Capsule, redact: Callable[[str], str]) -> None:
    """Redact and trim every entry. Ids stay, so that nobody takes a cleaned lesson for a new one."""
    for portable in capsule.lessons.values():
        portable.rewrite(redact)
        portable.guard = portable.guard and guards.redacted(portable.guard, redact)
        _drop_unsafe_advice(portable)
        trim(portable)


def _drop_unsafe_advice(portable: PortableLesson) -> None:
    """Reword an automatic lesson that teaches away a protection, which an earlier release may have shared."""
    if portable.automatic:
        lesson = Lesson()
        vars(lesson).update(portable.texts)
        make_safe(lesson, said_to_be_automatic=True)
        portable.texts = {name: getattr(lesson, name) or "" for name in portable.texts}


def earlier_versions(ctx: Context, lesson: Lesson) -> list[Lesson]:
    """Return the versions that the lesson revises, the nearest first."""
    found = [lesson]
    while earlier := revisions.predecessor_of(ctx, found[-1]):
        found.append(earlier)
    return found[1:]


class Export:
    def __init__(self, ctx: Context, project: str, paths: HomePaths, now: float) -> None:
        self.ctx, self._project, self._paths, self._now = ctx, project, paths, now
        self.project_id = identity.find(ctx, project)
        self.guards_left_out = 0
        self.withdrawn: list[Lesson] = []  # by this export
        self._ties: list[tuple[int, str, str]] = []  # to remember: lesson, kind and key
        self._editions: list[tuple[int, str, int]] = []  # to remember: lesson, kind and edition

    @cached_property
    def from_the_team(self) -> set[int]:
        return evidence.that_came(self.ctx.db, FROM_THE_TEAM)

    @cached_property
    def _tied(self) -> dict[str, int]:
        return evidence.shared_by_key(self.ctx.db, self.project_id)

    @cached_property
    def _authored(self) -> dict[str, int]:
        """The lessons that this user put in a capsule, by id. Only these can be withdrawn."""
        exported = evidence.tied_by_key(self.ctx.db, EXPORTED, self.project_id)
        return {key: number for key, number in exported.items() if number not in self.from_the_team}

    @cached_property
    def _shared_editions(self) -> dict[int, int]:
        return evidence.editions(self.ctx.db, SHARED_EDITION, self.project_id)

    @cached_property
    def withdrawn_editions(self) -> dict[int, int]:
        return evidence.editions(self.ctx.db, WITHDRAWN_EDITION, self.project_id)

    def in_use(self) -> list[Lesson]:
        return [lesson for lesson in lessons.visible_in(self.ctx.db, self.project_id) if lesson.live]

    def for_the_team(self) -> list[Lesson]:
        """Return the lessons in use that were learned here. The team's are left out: it may have dropped them."""
        learned_here = (lesson for lesson in self.in_use() if lesson.project_id == self.project_id)
        return [lesson for lesson in learned_here if lesson.id not in self.from_the_team]

    def named(self, typed_ids: Sequence[str]) -> list[Lesson]:
        found = {lesson.id: lesson for lesson in (lesson_named(self.ctx, typed) for typed in typed_ids)}
        for lesson in found.values():
            if lesson.is_fact:
                raise InputError(f"{lesson.label} is a fact about this machine, and only lessons are exported")
            if not lesson.live:
                raise InputError(f"{lesson.label} is {lesson.state}, and only lessons in use are exported")
        return list(found.values())

    def words_of(self, lesson: Lesson, *, trimmed: bool = True) -> PortableLesson:
        """The lesson without secrets or paths of this machine. Settings may have changed since it was stored."""
        portable = portable_copy(lesson)
        portable.rewrite(lambda text: self._paths.removed(self.ctx.settings.redact(text)))
        if trimmed:
            trim(portable)
        return portable

    def portable_lessons(self, chosen: list[Lesson]) -> list[PortableLesson]:
        """The lessons for a capsule of their own."""
        capsule = Capsule()
        for lesson in chosen:
            portable = self._portable(lesson, capsule)
            capsule.add(portable)
            if portable.id not in self._tied:
                self.tie(lesson, EXPORTED, portable.id)
        return list(capsule.lessons.values())

    def merge_into(self, capsule: Capsule, chosen: list[Lesson]) -> None:
        """Add the chosen lessons, and withdraw those that this user shared and no longer uses. The rest stays."""
        clean(capsule, self.ctx.settings.redact)
        restored = self._withdraw_from(capsule)
        for lesson in {lesson.id: lesson for lesson in (*chosen, *restored)}.values():
            self._add(capsule, lesson)
        for key in capsule.replaced():
            capsule.lessons.pop(key, None)

    def is_given_up(self, lesson: Lesson) -> bool:
        """Whether it is out of use for another reason than a revision that is in use, or is somebody else's."""
        if lesson.live:
            return False
        if revisions.state_before_replacement(self.ctx, lesson) not in LIVE_STATES:
            return True
        later = [each for each in lessons.family(self.ctx.db, lesson) if each.id > lesson.id]
        return not any(each.live or each.id in self.from_the_team for each in later)

    def version_to_return(self, lesson: Lesson) -> Lesson | None:
        """The earlier version that takes the place of one that was given up: one in use, or else a teammate's."""
        for earlier in earlier_versions(self.ctx, lesson):
            is_theirs = earlier.id in self.from_the_team and not earlier.purged
            if earlier.live or (is_theirs and earlier.id not in self.withdrawn_editions):
                return earlier
        return None

    def tie(self, lesson: Lesson, kind: str, key: str) -> None:
        self._ties.append((lesson.id, kind, key))

    def remember(self) -> None:
        """Record what went out. An export stands even if this cannot be written."""
        ctx = self.ctx
        if not (self._ties or self._editions):
            return
        try:
            with database.writing(ctx.db):
                project_id = identity.ensure(ctx, self._project, self._now)
                for lesson_id, kind, key in self._ties:
                    evidence.tie(ctx.db, lesson_id, kind, key, project_id, self._now)
                for lesson_id, kind, edition in self._editions:
                    evidence.note_edition(ctx.db, lesson_id, kind, edition, project_id, self._now)
        except database.Error as error:
            if not (database.is_busy(error) or database.is_disk_trouble(error)):
                raise
        else:
            back_up(ctx)

    def _withdraw_from(self, capsule: Capsule) -> list[Lesson]:
        """Return the earlier versions that the withdrawn lessons had pushed out."""
        restored: list[Lesson] = []
        # Teammates may still use a version that a revision has replaced in the capsule.
        for key in sorted({*capsule.lessons, *capsule.replaced()} & self._authored.keys()):
            lesson = lessons.get(self.ctx.db, self._authored[key])
            if lesson is None or not self.is_given_up(lesson):
                continue
            edition = self._shared_editions.get(lesson.id, FIRST_EDITION)
            was_there = key in capsule.lessons
            capsule.withdraw(key, edition)
            if self.withdrawn_editions.get(lesson.id, 0) < edition:
                self._editions.append((lesson.id, WITHDRAWN_EDITION, edition))
            if was_there and key not in capsule.lessons:
                self.withdrawn.append(lesson)
                restored += filter(None, [self.version_to_return(lesson)])
        return restored

    def _add(self, capsule: Capsule, lesson: Lesson) -> None:
        portable = self._portable(lesson, capsule)
        key, present = portable.id, capsule.lessons.get(portable.id)
        is_theirs = lesson.id in self.from_the_team
        if not is_theirs:  # only its author brings a withdrawn lesson back
            last_withdrawn = max(capsule.withdrawn.get(key, 0), self.withdrawn_editions.get(lesson.id, 0))
            portable.edition = max(portable.edition, last_withdrawn + 1)
        for earlier in portable.replaces:  # now, since that entry may in turn claim to replace this one
            if self._authored.get(earlier) == lesson.id:
                capsule.lessons.pop(earlier, None)
        capsule.add(portable)
        is_author = capsule.lessons.get(key) is portable and not is_theirs
        if is_author and self._authored.get(key) != lesson.id:
            self.tie(lesson, EXPORTED, key)
        elif present and key not in self._tied:  # a teammate shared the same lesson first, and it stays theirs
            self.tie(lesson, FROM_A_FILE, key)
        if is_author and portable.edition > self._shared_editions.get(lesson.id, FIRST_EDITION):
            self._editions.append((lesson.id, SHARED_EDITION, portable.edition))

    def _portable(self, lesson: Lesson, capsule: Capsule) -> PortableLesson:
        portable = self.words_of(lesson)
        if lesson.guard_expires_at is not None and lesson.guard_expires_at <= self._now:
            portable.guard = None
        if portable.guard:
            portable.guard = guards.for_export(portable.guard, self._paths, self.ctx.settings.redact)
            self.guards_left_out += portable.guard is None
        keys = evidence.shared_keys_of(self.ctx.db, lesson.id)
        portable.id = _id_for(portable, lesson, keys, capsule)
        portable.edition = self._shared_editions.get(lesson.id, FIRST_EDITION)
        replaced = [key for key in keys if self._authored.get(key) == lesson.id]
        for earlier in earlier_versions(self.ctx, lesson):
            replaced += evidence.shared_keys_of(self.ctx.db, earlier.id)
        portable.replaces = [key for key in dict.fromkeys(replaced) if key != portable.id]
        # No deliveries or firings: they change with every session.
        counts = evidence.counts(self.ctx.db, lesson.id)
        portable.standing |= {"state": lesson.state, **{name: counts.get(kind, 0) for name, kind in _COUNTED.items()}}
        return portable


def _id_for(portable: PortableLesson, lesson: Lesson, keys: list[str], capsule: Capsule) -> str:
    """The id that teammates know the lesson by. It is new only if the lesson is new, or now says something else."""
    if lesson.source == IMPORTED and keys:
        return keys[0]
    if lesson.automatic and keys:  # the plugin may have reworded it
        return next((key for key in keys if key in capsule.lessons), keys[-1])
    key = portable.key
    title = portable.texts["title"]
    same = (other.id for other in capsule.lessons.values() if other.texts["title"] == title and other.key == key)
    return key if key in capsule.lessons else next(same, key)


class RulesFile:
    """Updates a rules file's block. A line that matches none of this user's lessons is kept."""

    def __init__(self, export: Export) -> None:
        self._export, self._ctx = export, export.ctx
        self._tied = evidence.tied_by_key(self._ctx.db, evidence.IN_RULES)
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
            self._export.tie(lesson, evidence.IN_RULES, key_of(line))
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
        """Whether this user may change the line: not for a teammate's lesson they declined, or another project's."""
        if lesson.live or revisions.served_instead(self._ctx, lesson):
            return lesson.audience in (self._export.project_id, EVERYWHERE)
        if lesson.source == IMPORTED:
            return lesson.id in self._export.withdrawn_editions
        return self._export.is_given_up(lesson)

    @cached_property
    def _by_line(self) -> dict[str, set[int]]:
        """Lessons by every line that this or an earlier release could have written for them."""
        history = ledger.of_project(self._ctx.db, self._export.project_id)
        wordings = {(each.lesson.id, each.lesson.title, each.lesson.rule): each.lesson for each in history}
        found: dict[str, set[int]] = {}
        for lesson in wordings.values():
            for trimmed in (True, False):
                line = rules_block.item(self._export.words_of(lesson, trimmed=trimmed))
                for form in (line, _ANY_HOME.sub("~", line)):
                    found.setdefault(form, set()).add(lesson.id)
        return found
