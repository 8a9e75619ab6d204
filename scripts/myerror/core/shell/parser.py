"""Splits a command line into simple commands. It reads bash, zsh and dash alike, and runs nothing."""

from __future__ import annotations

from myerror.core.shell.places import joined
from myerror.core.shell.script import Command, Script, is_assignment, unwrap
from myerror.core.shell.words import WordReader

_OPENERS = frozenset(("{", "if", "while", "until", "for", "select", "case"))
_CLOSERS = frozenset(("}", "fi", "done", "esac"))
_KEYWORDS = _OPENERS | _CLOSERS | {"then", "else", "elif", "do", "!", "function", "[["}
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", ">&", "<&", "&>", ">|", "<>", ">", "<")
_MOST_KEPT = 64  # assignments, redirects or patterns of one command; tuples grow by copying
_KNOWN_DIRECTORIES = {"$HOME": "~", "${HOME}": "~", "$PWD": ".", "${PWD}": ".", "$(pwd)": "."}


_DEEPEST = 24  # marking a group costs its size once for each level around it


class Parser:
    __slots__ = ("flow", "heredocs", "last_list_from", "reader", "result")

    def __init__(self, source: str) -> None:
        self.result = Script(source)
        self.reader = WordReader(self.result, self._substitution)
        self.flow = Flow(self.result.commands, "", None)
        self.heredocs: list[tuple[Command, str]] = []
        self.last_list_from = 0

    def script(self) -> Script:
        self._commands(0, "")
        for command in self.result.commands[: self.last_list_from]:
            command.hidden = True
        del self.reader  # it points back at the parser, and a cycle would wait for the collector
        return self.result

    def _commands(self, at: int, closer: str) -> int:
        source, base = self.reader.source, self.flow
        size = len(source)
        command: Command | None = None
        while at < size:
            char = source[at]
            if char in " \t\r":
                at += 1
            elif char in "\n;|)" or char == closer or (char == "&" and source[at + 1] != ">"):
                if command:
                    self._finish(command)
                    command = None
                if char == closer and self.flow is base:
                    return at + 1
                at = self._operator(at, base)
            elif char in "#\\(" or self.flow.awaits_pattern:
                at, command = self._word_or_syntax(at, command, closer)
            else:
                at, command = self._word(command or self._begin(at), at, closer)
        if command:
            self._finish(command)
        self.result.broken |= bool(closer) or self.flow is not base
        return size

    def _word_or_syntax(self, at: int, command: Command | None, closer: str) -> tuple[int, Command | None]:
        """Read a comment, a continued line, a pattern of `case` or a parenthesis, and otherwise a word."""
        source = self.reader.source
        if source[at] == "#":
            stop = source.find("\n", at)
            self.result.comments.append(source[at + 1 : stop].strip())
            return stop, command
        if source.startswith("\\\n", at):
            return at + 2, command
        if self.flow.awaits_pattern and not source.startswith("esac", at):
            self.flow.awaits_pattern = False
            return self.reader.past(")", at), command
        if source[at] == "(" and (command is None or source[at + 1] in "()"):
            return self._parenthesis(at, command)
        return self._word(command or self._begin(at), at, closer)

    def _word(self, command: Command, at: int, closer: str) -> tuple[int, Command | None]:
        """Read a word or a redirect. Returns the offset after it, and the command if that goes on."""
        source = self.reader.source
        stop = self.reader.next_special(at)
        if source[stop] in " \n":
            word, glob = source[at:stop], False
        elif source[stop] in "<>&" and (stop == at or (source[stop] != "&" and source[at:stop].isdigit())):
            command.end = self._redirect(command, at, stop, closer)
            return command.end, command
        else:
            word, stop, glob = self.reader.read(at, closer)
        if not command.words and (word in _KEYWORDS or "=" in word):
            return self._leading_word(command, word, at, stop)
        if (glob or source[at] == "=") and len(command.globs) < _MOST_KEPT:
            command.globs += (len(command.words),)
        command.words.append(word)
        command.spans.append((at, stop))
        command.end = stop
        return (stop + 1 if source[stop] == " " else stop), command

    def _begin(self, at: int) -> Command:
        flow = self.flow
        if flow.pipeline_start < 0:
            flow.pipeline_start = at
        return Command(at)

    def _finish(self, command: Command) -> None:
        if command.words or command.assignments or self.flow.stage_from == len(self.result.commands):
            if not self.flow.joint:
                self.last_list_from = self.flow.list_from
            self.flow.add(command)
            return
        command.directory = self.flow.directory
        self.result.group_redirects.append(command)
        if command.silenced:
            self.flow.silence_stage()

    def _leading_word(self, command: Command, word: str, at: int, stop: int) -> tuple[int, Command | None]:
        """A keyword or an assignment, unless its quotes make it an ordinary word."""
        typed = self.reader.source[at:stop]
        command.end = stop
        if is_assignment(typed):
            command.assignments = (*command.assignments[-_MOST_KEPT:], typed)
            return stop, command
        if typed == "[[":
            command.end = stop = min(self.reader.past("]]", stop), len(self.result.source))
        elif typed in _KEYWORDS and not command.assignments:
            stop = self._keyword(word, stop)
            if word not in ("for", "select"):
                return stop, None
        command.words.append(word)
        command.spans.append((at, min(stop, len(self.result.source))))
        return stop, command

    def _keyword(self, word: str, at: int) -> int:
        if word in _OPENERS:
            if not self._open(word):
                return self.reader.give_up()
            self.flow.condition = word in ("if", "while", "until")
            if word == "case":
                self.flow.awaits_pattern = self.flow.optional = True
                return self.reader.past(" in", at)
        elif word in _CLOSERS:
            if self.flow.opener in _OPENERS:
                self.flow = self.flow.close()
        elif word == "!":
            self.flow.negated = True
        elif word == "function":
            name, at, _ = self.reader.read(at + 1, "")
            self._define(name)
        elif word != "do" or self.flow.opener != "for" or self._loops_over_expansion():  # else the body surely runs
            self.flow.condition, self.flow.optional = word == "elif", True
        return at

    def _loops_over_expansion(self) -> bool:
        return self.flow.optional or any("$" in word for header in self.result.commands[-1:] for word in header.words)

    def _define(self, function: str) -> None:
        self.result.functions.append(function)
        self.flow.joint = "||"  # like the right side of `||`, the body may never run

    def _open(self, opener: str) -> bool:
        if self.flow.depth >= _DEEPEST:
            return False
        outer, self.flow = self.flow, Flow(self.result.commands, opener, self.flow)
        self.flow.condition = outer.condition or outer.negated
        return True

    def _parenthesis(self, at: int, command: Command | None) -> tuple[int, Command | None]:
        following = self.reader.source[at + 1]
        if following == ")":
            if command and command.words:
                self._define(command.words[0])
            return at + 2, None
        if following == "(":
            return self.reader.balanced(at, "(", ")"), command
        return (at + 1 if self._open("(") else self.reader.give_up()), None

    def _substitution(self, at: int, closer: str) -> int:
        outer, start, last_list_from = self.flow, len(self.result.commands), self.last_list_from
        if not self._open("$("):
            return self.reader.give_up()
        at = self._commands(at, closer)
        for command in self.result.commands[start:]:
            command.hidden = True
        self.flow, self.last_list_from = outer, last_list_from
        return at

    def _operator(self, at: int, base: Flow) -> int:
        source, flow = self.reader.source, self.flow
        char, pair = source[at], source[at : at + 2]
        if char in ")`":
            if flow is base:
                self.result.broken = True
            else:
                self.flow = flow.close()
        elif char == "\n":
            if not flow.joint or flow.stage_from < len(self.result.commands):
                flow.operator(";")
            return self._heredoc_bodies(at + 1) if self.heredocs else at + 1
        elif pair in ("&&", "||", "|&", ";;", ";&"):
            flow.operator("|" if pair == "|&" else pair)
            flow.awaits_pattern = char == ";" and flow.opener == "case"
            return at + 2
        else:
            flow.operator(char)
        return at + 1

    def _redirect(self, command: Command, start: int, at: int, closer: str) -> int:
        source = self.reader.source
        if source.startswith(">&1", at):  # by far the commonest
            command.silenced = any(name in (">", ">>") for name, _ in command.redirects)
            return at + 3
        if source[at + 1] == "(":
            stop = min(self._substitution(at + 2, ")"), len(source) - 1)
            command.words.append(source[start:stop])
            command.spans.append((start, stop))
            return stop
        at += len(next(operator for operator in _REDIRECTS if source.startswith(operator, at)))
        operator = source[start:at]
        while source[at] in " \t":
            at += 1
        target, at, _ = self.reader.read(at, closer)
        if operator.endswith(("<<", "<<-")) and not operator.endswith("<<<"):
            self.heredocs.append((command, target))
        elif len(command.redirects) < _MOST_KEPT:
            command.redirects += ((operator, target),)
            command.silenced |= operator.startswith(("2>", "&>"))
        return at

    def _heredoc_bodies(self, at: int) -> int:
        source = self.reader.source
        for command, delimiter in self.heredocs:
            start = stop = at
            while at < len(source):
                stop, at = at, source.find("\n", at) + 1
                if source[stop:at].strip() == delimiter:
                    break
            command.heredoc = source[start:stop]
        self.heredocs.clear()
        return at


class Flow:
    """The state of one level: the script itself, a substitution, a subshell, a branch or a loop."""

    joint = ""
    condition = False
    negated = False
    pipeline_start = -1
    awaits_pattern = False  # in a `case`, before the `)`

    def __init__(self, commands: list[Command], opener: str, outer: Flow | None) -> None:
        self.commands = commands
        self.opener = opener
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.directory: str | None = outer.directory if outer else ""
        self.optional: bool = bool(outer and (outer.optional or outer.joint == "||"))
        self.list_from = self.stage_from = len(commands)

    def add(self, command: Command) -> None:
        command.number = len(self.commands)
        command.directory = self.directory
        command.joint = self.joint
        command.pipeline_start = self.pipeline_start
        if self.optional or self.joint == "||":
            command.optional = True
        if self.condition or self.negated:
            command.fallback = command.hidden = True
        self.commands.append(command)
        if command.words:
            unwrap(command)
            if command.program in ("cd", "pushd", "popd"):
                self._change_directory(command)

    def operator(self, operator: str) -> None:
        commands = self.commands
        if operator == "|":
            for command in commands[self.stage_from :]:
                command.piped = command.hidden = True
        else:
            if operator in ("||", "&"):
                for command in commands[self.list_from :]:
                    command.hidden = True
                    command.fallback |= operator == "||"
                    command.detached |= operator == "&"
            if operator != "&&":
                self.list_from = len(commands)
            self.pipeline_start, self.negated = -1, False
        self.joint = operator if operator in ("&&", "||", "|") else ""
        self.stage_from = len(commands)

    def silence_stage(self) -> None:
        for command in self.commands[self.stage_from :]:
            command.silenced = True

    def close(self) -> Flow:
        outer = self.outer or self
        if self.opener not in ("(", "$(") and self.directory != outer.directory:
            outer.directory = None if self.optional else self.directory
        return outer

    def _change_directory(self, command: Command) -> None:
        targets = [word for word in command.argv[1:] if word not in ("-P", "-L", "--")] or ["~"]
        first, slash, rest = targets[0].partition("/")
        target = _KNOWN_DIRECTORIES.get(first, first) + slash + rest
        if command.program == "popd" or target == "-" or "$" in target or "`" in target or command.globs:
            self.directory = None
        else:
            self.directory = joined(self.directory, target)
