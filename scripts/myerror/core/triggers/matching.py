"""The one matcher: where a trigger applies to a call, to its result, or to the end of a turn."""

from __future__ import annotations

from myerror.core.keys import fingerprint
from myerror.core.model import EDIT, POWERSHELL, READ, SHELL, Call
from myerror.core.shell import parse
from myerror.core.shell.places import is_absolute, joined
from myerror.core.triggers import git
from myerror.core.triggers.commands import Line, pattern
from myerror.core.triggers.globs import covers, matches
from myerror.core.triggers.runs import counts_as_edit, has_run, mark_of
from myerror.core.triggers.session import AT_STOP
from myerror.core.triggers.steps import Step, steps_of
from myerror.core.triggers.text import TooSlowError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from myerror.core.triggers import Conditions, Trigger
    from myerror.core.triggers.session import SessionState

    class Surroundings(git.Checkouts, Protocol):
        """A project as the disk shows it now, or as a transcript showed it then. Paths are absolute."""

        @property
        def ignores_case(self) -> bool: ...

        def places(self, path: str) -> list[str]:
            """The path from the top of each worktree of the project that holds it, so none if it lies outside."""

        def full_paths(self, path: str) -> list[str]:
            """Its spellings from `/` and from `~`."""

        def lies_elsewhere(self, paths: list[str]) -> bool:
            """Whether a command that reaches only these is another project's business."""

        def may_be_a_folder(self, path: str) -> bool: ...

        def expanded(self, path: str) -> list[str]:
            """The files that a shell's pattern names."""

        def text_of(self, path: str) -> str: ...

        def index(self, directory: str) -> git.Index:
            """One that the caller may change."""

        def differing(self, directory: str) -> Iterable[str]:
            """The files that differ from the default branch."""

        @property
        def added(self) -> Callable[[str, str, str], str | None]:
            """As `text.added`, but within a limit of time."""


# The moments at which a trigger is asked.
BEFORE, AFTER, STOP = "before", "after", "stop"
READING = "reading"  # A file is read, and the question is whether an edit of it would match.

_MOST_STEPS = 300
_MOST_SEARCHED = 20


class Scene:
    """One moment of a session."""

    def __init__(self, moment: str, call: Call, here: Surroundings, state: Callable[[], SessionState]) -> None:
        """`state` is asked only when a trigger needs it, because a hook must read a file for it."""
        self.moment, self.call, self.here, self.state = moment, call, here, state
        steps = steps_of(call)
        self.steps = steps if len(steps) <= 2 * _MOST_STEPS else steps[:_MOST_STEPS] + steps[-_MOST_STEPS:]

    def as_edit(self) -> Scene:
        return Scene(READING, self.call, self.here, self.state)

    def before(self, step: Step | None) -> list[Step]:
        return self.steps[: self.steps.index(step)] if step else []


class Hit:
    """A command, file or tool of the call that the trigger is about."""

    def __init__(self, subject: str, reason: str, step: Step | None = None, path: str = "") -> None:
        self.subject = subject  # It is a file, a subcommand or a tool, and is empty at the end of a turn.
        self.mark = fingerprint(subject) if subject else AT_STOP  # A repeat of the call has the same one.
        self.is_ahead = False  # The file is only being read, and an edit of it would match.
        self.reasons = [reason] if reason else []  # They are clauses for Claude, and hold pieces of its call.
        self.step, self.path = step, path
        self.start = 0  # Where the matched program stands among the step's words.
        self.passed = False  # The call lacks the trigger's `text`, or meets its `unless`.
        self.can_pass = False  # The trigger has one of those, so a repeat shows whether Claude heeded it.


def hits(trigger: Trigger, scene: Scene, *, anywhere: bool = False) -> list[Hit]:
    """Those that `passed` are among them. With `anywhere`, what happens outside the project counts too."""
    try:
        return [hit for when in trigger["when"] for hit in _Match(trigger, when, scene, anywhere).hits()]
    except TooSlowError:
        return []


class _Match:
    """One object of a trigger's `when`, held against a scene."""

    def __init__(self, trigger: Trigger, when: Conditions, scene: Scene, anywhere: bool) -> None:
        self.trigger, self.when, self.unless = trigger, when, trigger.get("unless", {})
        self.scene, self.call, self.here, self.anywhere = scene, scene.call, scene.here, anywhere

    def hits(self) -> list[Hit]:
        when = self.when
        if not self._is_the_moment() or ("tool" in when and not self._is_tool(when["tool"])):
            return []
        ours = (hit for hit in self._subjects() if self.anywhere or not self._is_elsewhere(hit))
        found = [hit for hit in ours if all(self._explains(hit, name) for name in _CIRCUMSTANCES)]
        for hit in found:
            hit.is_ahead = self.scene.moment == READING
            hit.can_pass = "text" in when or bool(self.unless)
            hit.passed = not self._explains(hit, "text") or self._is_exempt(hit)
        return found

    def _is_elsewhere(self, hit: Hit) -> bool:
        if hit.path or hit.step is None:
            return False
        steps = [hit.step] if "command" in self.when or "staged" in self.when else self.scene.steps
        return self.here.lies_elsewhere([path for step in steps for path in step.reach()])

    def _is_the_moment(self) -> bool:
        when = self.when
        if self.scene.moment == READING:
            return "edit" in when and when.keys().isdisjoint(("text", "command", "tool", "output"))
        return self.scene.moment == (STOP if when.get("stop") else AFTER if "output" in when else BEFORE)

    def _subjects(self) -> list[Hit]:
        when, call = self.when, self.call
        if when.get("stop"):
            return [Hit("", "")] if self.scene.state().edited_in_this_turn else []
        if "read" in when:
            return self._files(when["read"], "reads", [(None, call.command)] if call.kind == READ else [])
        if "edit" in when:
            return self._files(when["edit"], "writes", self._written())
        if "command" in when or "staged" in when:
            found = (self._command(when.get("command", ["git commit"]), step) for step in self.scene.steps)
            return [hit for hit in found if hit]
        return self._whole_call()

    def _written(self) -> list[tuple[Step | None, str]]:
        if self.call.kind == EDIT or self.scene.moment == READING:
            return [] if "command" in self.when else [(None, self.call.command)]
        steps = [
            step for step in self.scene.steps if "command" not in self.when or self._command(self.when["command"], step)
        ]
        return [(step, path) for step in steps for path in self._written_by(step)]

    def _written_by(self, step: Step) -> list[str]:
        """The target of a copy may be a file or a folder, and the step names a path for each."""
        paths, found = step.written(), []
        for path in paths:
            folder = path.rpartition("/")[0]
            if folder not in paths or self.here.may_be_a_folder(folder) or "mkdir" in self.call.command:
                found += [path, *(self.here.expanded(path) if "*" in path or "?" in path else ())]
        return found

    def _whole_call(self) -> list[Hit]:
        """`text` or `output` alone, or a tool."""
        call, steps = self.call, self.scene.steps
        if "exactly" in self.when and not self._is_exactly(self.when["exactly"]):
            return []
        if call.kind == EDIT:
            return self._files(["**"], "writes", [(None, call.command)])
        if steps:
            return [Hit(Line(step.argv).head if step.starts else call.tool, "", step) for step in self._to_blame()]
        return [Hit(call.tool, f"it calls {call.tool}")] if "tool" in self.when or "output" in self.when else []

    def _to_blame(self) -> list[Step]:
        """The step that holds the trigger's text. If the call lacks it, all of them have met the rule."""
        source, expressions = self.call.command, self.when.get("text", ())
        steps = [step for step in self.scene.steps if step.starts and step.program != "cd"] or self.scene.steps[:1]
        if expressions and all(self.here.added(each, source, "") is None for each in expressions):
            return steps
        for step in steps[:_MOST_SEARCHED]:
            own = f"{source[step.outer.start : step.outer.end]}\n{step.outer.heredoc}"
            if any(self.here.added(each, own, "") is not None for each in expressions):
                return [step]
        return steps[:1]

    def _is_exactly(self, commands: list[str]) -> bool:
        return bool(self.scene.steps) and any(parse(each).tokens() == self.call.script.tokens() for each in commands)

    def _command(self, patterns: list[str], step: Step) -> Hit | None:
        for text in patterns:
            at = pattern(text).start_in(step, fold_case=self.call.kind == POWERSHELL)
            if at is None or (at and self.trigger.get("as_typed") and at > step.command.first):
                continue
            line = Line(step.command.words[at:])
            # Guards have always matched a request for help, and a user may rely on that.
            if line.asks_for_help() and not pattern(text).is_for_help and "action" in self.trigger:
                continue
            hit = Hit(line.head, f"it runs `{text}`", step)
            hit.start = at
            return hit
        return None

    def _files(self, globs: list[str], verb: str, files: list[tuple[Step | None, str]]) -> list[Hit]:
        found = []
        for step, given in files:
            path = joined(self.call.cwd.replace("\\", "/"), given.replace("\\", "/")) or given
            if place := self._covered(globs, path):
                found.append(Hit((self.here.places(path) or [path])[0], f"it {verb} `{place}`", step, path))
        return found

    def _covered(self, globs: list[str], path: str) -> str:
        """The spelling of a path that one of the globs covers, or "" if none does."""
        places = self.here.places(path)
        for glob in globs:
            place = self._covered_place([glob], places)
            if not place and (is_absolute(glob) or (self.anywhere and not places)):
                place = self._covered_place([glob], self.here.full_paths(path))
            if place:
                return place
        return ""

    def _covered_place(self, globs: list[str], places: Iterable[str]) -> str:
        fold = str.casefold if self.here.ignores_case else str
        return next((place for place in places for glob in globs if covers(fold(glob), fold(place))), "")

    def _is_tool(self, globs: list[str]) -> bool:
        return any(matches(glob.lower(), self.call.tool.lower()) for glob in globs)

    def _explains(self, hit: Hit, name: str) -> bool:
        """Whether this condition of `when` holds, or is not there. Its reason is added to the hit."""
        wanted = self.when.get(name)
        reason = _CONDITIONS[name](self, wanted, hit) if isinstance(wanted, list) else ""
        if reason:
            hit.reasons.append(reason)
        return reason is not None

    def _is_exempt(self, hit: Hit) -> bool:
        unmet = []
        for name, wanted in self.unless.items():
            assert isinstance(wanted, list)
            if name == "ran":
                lack = self._not_run(wanted, hit)
            else:
                lack = _lack(name, wanted) if _CONDITIONS[name](self, wanted, hit) is None else None
            if lack is None:
                return True
            unmet.append(lack)
        hit.reasons += filter(None, unmet)
        return False

    def _directory(self, hit: Hit) -> str | None:
        if hit.path:
            return hit.path.rpartition("/")[0] or "/"
        return (git.git_command(hit.step) or hit.step).directory if hit.step else self.call.cwd

    # Each of the following gives the reason why its condition holds, or None if it does not.

    def on_branch(self, globs: list[str], hit: Hit) -> str | None:
        earlier = self.scene.before(hit.step)
        if hit.step and not hit.path:
            names = git.branches(hit.step, earlier, self.here)
        else:
            names = [git.branch_in(self._directory(hit), earlier, self.here)]
        found = [
            name for name in names if name and (name == git.EVERY_BRANCH or any(matches(each, name) for each in globs))
        ]
        is_push = hit.subject == "git push"
        return f"{'it pushes to' if is_push else 'the branch is'} `{found[0]}`" if found else None

    def stages(self, globs: list[str], hit: Hit) -> str | None:
        command = git.git_command(hit.step) if hit.step else None
        if command is None or command.verb != "commit" or command.directory is None:
            return None
        index = self.here.index(command.directory)
        for step in self.scene.before(hit.step):
            index.apply(step)
        place = next(filter(None, (self._covered(globs, path) for path in sorted(index.committed_by(command)))), "")
        return f"the commit would include `{place}`" if place else None

    def has_changed(self, globs: list[str], hit: Hit) -> str | None:
        place = self._covered_place(globs, (place for places in self.scene.state().edits for place in places))
        paths = [path for step in self.scene.before(hit.step) for path in step.written()]
        directory = self._directory(hit)
        if not place and directory and not (self.when.get("stop") and globs is self.when.get("changed")):
            paths += self.here.differing(directory)
        place = place or next(filter(None, (self._covered(globs, path) for path in paths)), "")
        return f"`{place}` has changed" if place else None

    def has_text(self, expressions: list[str], hit: Hit) -> str | None:
        call = self.call
        new, old = (call.new_text, call.old_text) if call.kind == EDIT else (call.command, "")
        if hit.step and hit.path and call.kind == SHELL:
            new, old = hit.step.text_written(call.command)
        for expression in expressions:
            found = self.here.added(expression, new, old or "")
            # A guard has always looked at the whole of a written file.
            if found is not None and old is None and "action" in self.trigger and self.scene.moment == BEFORE:
                found = self.here.added(expression, new, self.here.text_of(hit.path))
            if found is not None:
                return f"it {'adds' if call.kind == EDIT else 'contains'} `{found.strip()}`"
        return None

    def has_output(self, expressions: list[str], hit: Hit) -> str | None:
        found = (self.here.added(expression, self.call.output, "") for expression in expressions)
        return next(("its output matches the rule's trigger" for each in found if each is not None), None)

    def has_subject(self, expressions: list[str], hit: Hit) -> str | None:
        if hit.path or hit.step is None:
            texts = [hit.path, *self.here.places(hit.path)]
        else:
            texts = [" ".join(hit.step.command.words[at:]).replace("\n", " ") for at in hit.step.starts]
        found = (self.here.added(expression, text, "") for expression in expressions for text in texts)
        return "" if any(each is not None for each in found) else None

    def runs(self, patterns: list[str], hit: Hit) -> str | None:
        is_about_a_step = hit.step and (hit.path or not self.when.keys().isdisjoint(("command", "staged")))
        steps = [hit.step] if hit.step and is_about_a_step else self.scene.steps
        return "" if any(pattern(text).start_in(step) is not None for text in patterns for step in steps) else None

    def is_tool(self, globs: list[str], hit: Hit) -> str | None:
        return "" if self._is_tool(globs) else None

    def is_file(self, globs: list[str], hit: Hit) -> str | None:
        steps = [hit.step] if hit.step and "command" in self.when else self.scene.steps
        paths = [hit.path] if hit.path else [path for step in steps for path in step.written()]
        return "" if any(self._covered(globs, path) for path in paths) else None

    def has_word(self, words: list[str], hit: Hit) -> str | None:
        """A guard's `unless` is a word, an option's name or a phrase. For a guard on text it is any piece of text."""
        if "text" in self.when:
            return "" if any(word in (self.call.new_text or self.call.command) for word in words) else None
        given = (*hit.step.command.assignments, *hit.step.command.words) if hit.step else ()
        found = any(matches(word, each) or word == each.partition("=")[0] for word in words for each in given)
        return "" if found or any(f" {word} " in f" {' '.join(given)} " for word in words) else None

    def has_all_words(self, words: list[str], hit: Hit) -> str | None:
        """These set a guard's replacement apart from the command that it replaces."""
        return "" if hit.step and set(words) <= {*hit.step.command.assignments, *hit.step.command.words} else None

    def _not_run(self, patterns: list[str], hit: Hit) -> str | None:
        """Why none of these commands counts as run, or None if one does."""
        state = self.scene.state()
        edits = {places[0]: at for places, at in state.edits.items() if self._counts(places)}
        runs = {text: state.runs.get(mark_of(text), (0, False)) for text in patterns}
        for at, step in enumerate(self.scene.before(hit.step), state.clock + 1):
            ran = [text for text in patterns if has_run(text, step)]
            runs.update(dict.fromkeys(ran, (at, True)))
            if not ran and step.outer.joint != "|":
                places = map(self.here.places, step.written())
                edits.update({each[0]: at for each in places if each and self._counts(each)})
        edited = max(edits, key=edits.__getitem__, default="")
        if any(passed and at > edits.get(edited, 0) for at, passed in runs.values()):
            return None
        if self.when.get("stop") and not edited:
            return None
        text, (ran_at, passed) = max(runs.items(), key=lambda item: item[1][0])
        if not ran_at:
            return f"{_any_of(patterns)} has not run in this session"
        return f"`{edited}` was edited since `{text}` ran" if passed else f"the last call of `{text}` showed a failure"

    def _counts(self, places: Iterable[str]) -> bool:
        if "changed" in self.when:
            return bool(self._covered_place(self.when["changed"], places))
        return any(map(counts_as_edit, places))


_CONDITIONS: dict[str, Callable[[_Match, list[str], Hit], str | None]] = {
    "branch": _Match.on_branch,
    "staged": _Match.stages,
    "changed": _Match.has_changed,
    "text": _Match.has_text,
    "output": _Match.has_output,
    "command": _Match.runs,
    "tool": _Match.is_tool,
    "edit": _Match.is_file,
    "read": _Match.is_file,
    "subject": _Match.has_subject,
    "word": _Match.has_word,
    "all_words": _Match.has_all_words,
}
_CIRCUMSTANCES = ("subject", "output", "branch", "staged", "changed")  # The cheaper ones come first.
_LACKS = {
    "command": "it is not run as {}",
    "text": "it lacks {}",
    "changed": "no file matching {} has changed",
    "staged": "the commit would include nothing matching {}",
    "branch": "the branch is not {}",
}


def _lack(name: str, wanted: list[str]) -> str:
    return _LACKS.get(name, "").format(_any_of(wanted))


def _any_of(texts: list[str]) -> str:
    return " or ".join(f"`{text}`" for text in texts)
