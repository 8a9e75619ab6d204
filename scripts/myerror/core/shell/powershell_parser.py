"""Splits a PowerShell script into simple commands, in linear time. It runs nothing."""

from __future__ import annotations

import re

from myerror.core.powershell import cmdlet_name, usual_spelling
from myerror.core.shell.parser import Flow
from myerror.core.shell.places import joined
from myerror.core.shell.script import Command, Script

_GAP = re.compile(r"(?:[^\S\n]+|`\r?\n|<#[\s\S]*?(?:#>|\Z)|#.*)*")
_OPERATOR = re.compile(r"&&|\|\||[\n;|&]")
_REDIRECT = re.compile(r"[\d*]?>(?:&\d|>)?")
_LEAD = re.compile(r"(?i)(?:return|throw|exit|:\w+)(?![^\s($;}])")  # A statement may follow each of these.
_KEYWORD = re.compile(
    r"(?i)(?:if|elseif|else|foreach|for|while|do|until|switch|try|catch|finally|trap|function|filter|param|begin"
    r"|process|end|class|enum)(?![^\s({\[])"
)
_EXPRESSION = re.compile(r"""[$@(\[{'"‘-„!,+-]|\d[\d.]*(?![\w/\\])""")
_CALL = re.compile(r"""&|\.(?=[\s$({'"])""")
_TERM = re.compile(r"\w+|[\s\S]")
_BARE = re.compile(r"""[^\s;|&(){}'"‘-„`$@,]+|,\s*|\$\{[^}]*\}?|[$@]""")
_OPENER = re.compile(r"[$@]?\(|@?\{")
_VERBATIM = re.compile(r"@'[^\S\n]*\n([\s\S]*?)(?:(?<=\n)'@|\Z)|['‘-‛]((?:[^'‘-‛]+|['‘-‛]{2})*)['‘-‛]?")
_EXPANDING = re.compile(r'@"[^\S\n]*\n|["“-„]')
_IN_STRING = re.compile(r'`[\s\S]|["“-„]{2}|\$\(|(?P<end>["“-„]|\Z)')
_IN_HERE_STRING = re.compile(r'`.|\$\(|(?P<end>(?<=\n)"@|\Z)')
_HOLD_LABELS = ("switch", "class", "enum")  # As in a hashtable, a line of their blocks starts with no command.
_ALWAYS_RUN = ("try", "finally", "do", "begin", "end")
_DEEPEST = 24
_MOST_REDIRECTS = 64


class PowerShellParser:
    """An expression becomes a command without words, since it may still be redirected or hold a rule's text."""

    def __init__(self, source: str) -> None:
        self.source, self.at = source, 0
        self.result = Script(source)
        self.flow = Flow(self.result.commands, "", None)
        self.pushed: list[str | None] = []

    def script(self) -> Script:
        last_list_from = self._statements()
        for command in self.result.commands[:last_list_from]:
            command.hidden = True
        # Callers look at only so many commands, and a long table must not crowd out those that run.
        commands = self.result.commands
        self.result.commands = [each for each in commands if each.words or each.redirects] or commands[-1:]
        return self.result

    def _take(self, expression: re.Pattern[str]) -> str:
        found = expression.match(self.source, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def _next(self) -> str:
        """The next character that is no space and no comment, or "" at the end."""
        self._take(_GAP)
        return self.source[self.at : self.at + 1]

    def _statements(self, has_labels: bool = False) -> int:
        """Reads past the closing bracket. Returns the number of the first command of the last chain."""
        flow, last_list_from, is_value = self.flow, 0, False
        while char := self._next():
            is_waiting = flow.stage_from == len(flow.commands)
            if char in ")}":
                self.at += 1
                if flow.outer:
                    break
            elif char in "\n;|" or (char == "&" and not is_waiting):
                operator = self._take(_OPERATOR)
                if operator != "\n" or not is_waiting:
                    flow.operator(operator)
            else:
                last_list_from = flow.list_from
                is_value = self._statement(is_label=has_labels and not is_value and not flow.joint)
        return last_list_from

    def _statement(self, is_label: bool) -> bool:
        """Reads one stage of a pipeline. Returns whether it was the left side of an assignment."""
        command, flow = Command(self.at), self.flow
        flow.pipeline_start = self.at if flow.pipeline_start < 0 else flow.pipeline_start
        may_be_keyword = not is_label and flow.joint != "|"
        if may_be_keyword and self._take(_LEAD):
            flow.operator(";")
            return False
        keyword = self._take(_KEYWORD).lower() if may_be_keyword else ""
        ending = ""
        if keyword or is_label or _EXPRESSION.match(self.source, self.at):
            ending = self._expression(command, keyword)
        else:
            self._take(_CALL)
            self._arguments(command)
        command.end = self.at
        self._add(command)
        if ending:
            flow.operator(";")
        return ending == "="

    def _expression(self, command: Command, keyword: str) -> str:
        """Returns "=" if a value follows, ";" if a statement may follow at once, and otherwise nothing."""
        while (char := self._next()) and (char not in "\n;|&)}" or (char == "\n" and keyword in _HOLD_LABELS)):
            if char in "({":
                is_method = char == "(" and not keyword and self.source[self.at - 1 : self.at].isalnum()
                has_labels = is_method or (char == "{" and keyword in _HOLD_LABELS)
                self._group(has_labels, is_optional=char == "{" and keyword not in _ALWAYS_RUN)
                if keyword == "param" or (char == "{" and not self.source.startswith(".", self.at)):
                    return ";"
            elif not self._redirect(command) and self._enclosed() is None:
                term = self._take(_BARE if self.source.startswith("${", self.at) else _TERM)
                if term == "=" or (term.lower() == "in" and self.source[self.at - 3].isspace() and not keyword):
                    return "="
        return ""

    def _arguments(self, command: Command) -> None:
        while (char := self._next()) and char not in "\n;|&)}":
            start = self.at
            if not self._redirect(command):
                command.words.append(self._word())
                command.spans.append((start, self.at))

    def _redirect(self, command: Command) -> bool:
        operator = self._take(_REDIRECT)
        if operator and "&" not in operator and self._next():
            command.redirects = (*command.redirects[-_MOST_REDIRECTS:], (operator, self._word()))
        return bool(operator)

    def _word(self) -> str:
        """It has no quotes, and its backslashes are slashes."""
        source, start = self.source, self.at
        pieces: list[str] = []
        while self.at < len(source) and not source.startswith(("`\n", "`\r\n"), self.at):
            if pieces and source[self.at] in "({" and source[start] not in "$(@":
                break
            if source[self.at] == "`":
                piece: str | None = source[self.at + 1 : self.at + 2]
                self.at = min(self.at + 2, len(source))
            elif (piece := self._enclosed()) is None:
                piece = self._take(_BARE) or None
            if piece is None:
                break
            pieces.append(piece)
            if source[start] in "'\"{":
                break
        return "".join(pieces).replace("\\", "/")

    def _enclosed(self) -> str | None:
        """The text of a string or of brackets, if one starts here. Brackets get a `$`, as their value is unknown."""
        start = self.at
        if found := _VERBATIM.match(self.source, start):
            self.at = found.end()
            return found[1] or (found[2] or "").replace("''", "'")
        if opener := self._take(_EXPANDING):
            return self._expanding(_IN_HERE_STRING if opener[0] == "@" else _IN_STRING)
        if not _OPENER.match(self.source, start):
            return None
        self._group(self.source.startswith("@{", start), is_optional=self.source[start] == "{")
        return "$" + self.source[start : self.at].lstrip("$@")

    def _expanding(self, marks: re.Pattern[str]) -> str:
        """Only a `$( )` in such a string is code."""
        start = self.at
        while (mark := marks.search(self.source, self.at)) and mark["end"] is None:
            self.at = mark.start() if mark[0] == "$(" else mark.end()
            if mark[0] == "$(":
                self._group(has_labels=False, is_optional=False)
        assert mark
        self.at = mark.end()
        return re.sub(r'`([`"$])|"(")', r"\1\2", self.source[start : mark.start()])

    def _group(self, has_labels: bool, is_optional: bool) -> None:
        if self.flow.depth >= _DEEPEST:
            self.at, self.result.broken = len(self.source), True
            return
        self._take(_OPENER)
        first = len(self.result.commands)
        self.flow = Flow(self.result.commands, "{", self.flow)  # Unlike a subshell, no bracket undoes a `cd`.
        self.flow.optional |= is_optional
        self._statements(has_labels)
        for command in self.result.commands[first:]:
            command.hidden = True
        self.flow = self.flow.close()

    def _add(self, command: Command) -> None:
        words, flow = command.words, self.flow
        if words:
            words[0] = usual_spelling(words[0])
        before = flow.directory
        flow.add(command)
        name = cmdlet_name(words[0]) if words else ""
        if name == "pop-location":
            flow.directory = self.pushed.pop() if self.pushed else None
        elif name in ("set-location", "push-location"):
            self.pushed += [before] if name == "push-location" else []
            target = next((word for word in words[1:] if not word.startswith("-")), "$")
            target = re.sub(r"(?i)^\$pwd\b", ".", re.sub(r"(?i)^\$(?:home|env:userprofile)\b", "~", target))
            flow.directory = None if "$" in target or "*" in target else joined(before, target)
