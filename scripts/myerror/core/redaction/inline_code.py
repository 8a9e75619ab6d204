"""Take inline code, heredoc bodies and text bound for a file out of a command, and out of output that echoes them."""

from __future__ import annotations

import re
from functools import cache

from myerror.core.inputs import OMITTED
from myerror.core.keys import fingerprint
from myerror.core.shell import Command, Script, parse, quoted
from myerror.core.shell.anatomy import modules, names, unversioned
from myerror.core.shell.effects import changes_files

OPERAND = ""  # In place of options: the code is any operand with a space, a bracket or a semicolon in it.
# (programs, an expression for the words that come before code)
CODE_TAKERS = (
    ("python pypy py ipython", r"-[bBdEiIOqsSuvx]*c"),
    ("node nodejs bun tsx ts-node zx", r"-e|-p|-pe|--eval|--print"),
    ("deno", r"eval"),
    ("perl", r"-[0-9alnpistTuwW]*[eE]"),
    ("ruby jruby", r"-[alnpsvwW]*e"),
    ("php", r"-r|-R|-B|-E"),
    ("lua luajit R Rscript julia osascript groovy scala elixir iex ghc swift racket bb clojure raku", r"-e|-E|--eval"),
    ("octave guile sbcl emacs mongo mongosh nix erl crystal dart wp drush", r"--eval|-eval|eval|--expr|php:eval"),
    ("pwsh powershell pwsh.exe powershell.exe", r"(?i:-c|-command|-e|-ec|-encodedcommand)"),
    ("psql pgcli duckdb usql expect manage.py django-admin", r"-[AXtqa]*c|--command"),
    ("mysql mariadb mysqlsh mycli cqlsh hive spark-sql cockroach trino artisan", r"-[BNsrtv]*e|--execute"),
    ("sqlcmd clickhouse clickhouse-client clickhouse-local snowsql", r"-q|-Q|--query"),
    ("wrangler", r"--command"),
    ("rails", r"runner|r"),
    ("agent-browser playwright-cli redis-cli", r"(?i:eval)|run-code"),
    ("sqlite duckdb bq turso cypher-shell awk gawk mawk nawk", OPERAND),
)
_TAKERS: dict[str, list[str]] = {}
for _programs, _options in CODE_TAKERS:
    for _program in _programs.split():
        _TAKERS.setdefault(_program, []).append(_options)

_TAKE_NO_CODE = names("sh bash zsh dash ksh ash fish su runuser flock script grep egrep rg ag sed jq yq git")
_CODE_SHAPE = r"\w\(|^\s*(?i:import|from|select|insert|update|delete|create|alter) "
_PRINTERS = ("echo", "printf", "print")
_NO_FILES = ("/dev/null", "/dev/stderr", "/dev/stdout", "/dev/tty")
_DEALT_WITH = ("$(", "<(", "`", OMITTED)  # The parser has listed the commands of a substitution.
_DEEPEST = 6
_LONGEST_ANSWER = 3  # `echo yes | tool` holds nothing to hide.
_MOST_MODULES = 3

_HEREDOC = r"""(?<!<)<<-?[ \t]*(?:\\?['"]([^\s'"\\][^\n'"\\]{0,60})\\?['"]|['"\\]{0,9}([^\s'"\\;&|<>()]{1,60}))"""
_HERE_STRING = r"""(?<!<)<<<(?!<)[ \t]*"""
_SHELL_WORD = r"""(?:\$'(?:\\.|[^'\\])*'|'[^']*'|"(?:\\.|[^"\\])*"|\$\([^()]*\)|\\.|[^\s'"\\;&|<>()])+"""
_ONLY_A_VARIABLE = r"(?:%s(?:\\n)? )?\$\{?\w+\}?"
_GROUP_SENT_ON = r"(?:[\s;]\}|\)|\bdone|\bfi)[ \t]*(?:>(?!&| ?/dev/)|\|(?!\|))"
_MISSING_MODULE = r"""(?:[Mm]odule(?: named)?|package|such file --) ['"]?([\w@./-]+)"""
_SED_WRITES = r"(?s)[^s]{0,80}s([/|#,@:!~]).*\1.*\1\w*|(?:[\d,$]+|/.*/) ?[aic][\\ ].*"
_PLAIN_WORD = r"[A-Z]?[a-z]{1,13}|[A-Za-z]*(?:Error|Exception|Warning)|\d{1,4}|ERROR|FATAL|\w"


class Elision:
    """A command without its code, and the pieces that were taken out."""

    def __init__(self, command: str, error: str = "") -> None:
        """A module that the code imports is kept by name if `error` says that it is missing."""
        self.bodies: list[str] = []
        self._error = error
        self.command = self._elided(command, 0)

    def without_echoes(self, output: str) -> str:
        """Tracebacks and syntax errors quote the code. The error's own plain words stay."""
        if not self.bodies:
            return output
        code = "\n".join(self.bodies)
        words = re.findall(r"\w+", re.sub(r"\\[nrt]", " ", code))
        echoes = _Echoes(words, set(re.findall(r"""['"](\w+)(?=\\?['"])""", code)), self.command)
        return "\n".join(map(echoes.masked, output.split("\n")))

    def _elided(self, source: str, depth: int) -> str:
        source = self._without_heredocs(source, to_the_end=False)
        if parse(source).broken:
            source = self._cut_short(source)
        source = self._without_here_strings(self._without_arguments(parse(source), depth))
        return self._without_heredocs(source, to_the_end=True)

    def _placeholder(self, body: str) -> str:
        """It keeps what the gates ask of code, and 16 bits that tell one piece from another."""
        if body.startswith(OMITTED) and body.find("]") == len(body) - 1:
            return body
        self.bodies.append(body)
        code = Command(0)
        code.words, code.program, code.heredoc = ["python"], "python", body
        marks = [f"; import {name}" for name in self._missing_modules(code)]
        if "!=" in body:
            marks.append("; uses !=")
        if changes_files(code):
            marks.append("; writeFile")
        # Even 16 bits would help someone to guess a lone word, which may be a password.
        digest = f"{fingerprint(' '.join(body.split())) & 0xFFFF:04x}" if re.search(r"[\s(]", body.strip()) else ""
        return OMITTED + "".join(marks) + (";" if marks else "") + f" {digest}".rstrip() + "]"

    def _missing_modules(self, code: Command) -> list[str]:
        imported = [name + "." for name in modules(code)]
        said = re.findall(_MISSING_MODULE, self._error) if imported else []
        found = [name for name in said if any(each.startswith((name + ".", name + "/")) for each in imported)]
        return list(dict.fromkeys(found))[:_MOST_MODULES]

    def _without_heredocs(self, source: str, *, to_the_end: bool) -> str:
        """This reads raw text, so it finds a heredoc inside any quotes. An unclosed one may be a shift, `1 << n`."""
        if "<<" not in source:
            return source
        edits: list[tuple[int, int, str]] = []
        at = line_end = done = 0
        while opener := re.compile(_HEREDOC).search(source, at):
            at = opener.end()
            if at > line_end:
                if at <= done:
                    at = done
                    continue
                # In `$'cat <<E\nbody\nE'` the line breaks are escapes.
                line = re.compile(r"\\n").match(source, at) or re.compile(r"(?<!\\)\n").search(source, at)
                if not line:
                    break
                line_end, done = line.span()
            delimiter = re.escape(opener[1] or opener[2])
            closer = re.compile(rf"""(?:\n|\\n)\t*{delimiter}(?=\\?['")`]|\r?\n|\\n|\Z)\r?\n?""")
            close = closer.search(source, max(done - 2, at))
            end = close.start() if close else len(source)
            if done < end and (close or to_the_end):
                edits.append((done, end, self._placeholder(source[done:end])))
            if not close:
                break
            done = close.end()
        return _spliced(source, edits)

    def _without_here_strings(self, source: str) -> str:
        if "<<<" not in source:
            return source

        def replacement(match: re.Match[str]) -> str:
            body = match[2].strip("'\"")
            is_kept = OMITTED in body[:10] or re.fullmatch(_ONLY_A_VARIABLE, body)
            return match[0] if is_kept else match[1] + quoted(self._placeholder(body))

        return re.sub(f"(?s)({_HERE_STRING})({_SHELL_WORD})", replacement, source)

    def _without_arguments(self, script: Script, depth: int) -> str:
        source = script.source
        in_group = (">" in source or "|" in source) and bool(re.search(_GROUP_SENT_ON, source))
        edits: list[tuple[int, int, str]] = []
        for command in script.commands:
            words, spans = command.words, command.spans
            places = _code_in(words) or _printed_by(command, in_group)
            for first, last, lead in places:
                start, end = spans[first][0], spans[last][1]
                if source[start] in "'\"" and source[end - 1] not in "'\"":  # Its own quotes split it into words.
                    last, end = len(words) - 1, spans[-1][1]
                body = " ".join(words[first : last + 1])[len(lead) :]
                if not re.fullmatch(_ONLY_A_VARIABLE, body):
                    edits.append((start, end, lead + quoted(self._placeholder(body))))
            taken = {at for first, last, _ in places for at in range(first, last + 1)}
            edits += [
                (*spans[at], inner)
                for at, word in enumerate(words)
                if " " in word and at not in taken and (inner := self._nested(word, depth))
            ]
        return _spliced(source, edits)

    def _nested(self, word: str, depth: int) -> str:
        """Any argument may be a command for `ssh`, `sh -c` or their like. Returns "" if it holds no code."""
        lead = word[: word.find("=") + 1] if word.startswith("-") else ""
        if word.startswith(_DEALT_WITH):
            return ""
        inner = word[len(lead) :]
        is_opaque = depth >= _DEEPEST or _holds_itself(inner)
        elided = self._placeholder(inner) if is_opaque else self._elided(inner, depth + 1)
        return "" if elided == inner else lead + quoted(elided)

    def _cut_short(self, source: str) -> str:
        """Where quotes do not pair, nothing shows where code ends, so all that follows its start goes."""
        tokens = list(re.finditer(r"""[^\s'"`();&|]+""", source))
        words = [token[0] for token in tokens]
        starts = [tokens[first].start() + len(lead) for first, _, lead in _code_in(words, any_operand=True)]
        starts += [match.end() for match in re.finditer(_HERE_STRING, source)]
        last_sending = max(source.rfind(">"), source.rfind("|"))
        starts += [token.end() + 1 for token in tokens if token[0] in _PRINTERS and token.end() < last_sending]
        starts += [token.end() + 1 for token, then in zip(tokens, words[1:]) if token[0] == "sed" and "i" in then[:4]]
        if not starts:
            return source
        kept = source[: min(starts)].rstrip("'\"")
        return kept + quoted(self._placeholder(source[len(kept) :].strip("'\"")))


def _holds_itself(word: str) -> bool:
    """Read as a command, `select(.a > 1)` is that one word again, so looking into it would never end."""
    if " " not in word or word.startswith(_DEALT_WITH):
        return False
    return any(each in (word, word + "\n") for command in parse(word).commands for each in command.words)


def _code_in(words: list[str], *, any_operand: bool = False) -> list[tuple[int, int, str]]:
    """(first word, last word, the option that is joined to it). The program may stand behind any launcher."""
    found: list[tuple[int, int, str]] = []
    takers: list[str] = []
    for at, word in enumerate(words):
        if found and found[-1][1] >= at:
            continue
        for options in takers:
            if place := _code_at(words, at, options, any_operand):
                found.append(place)
                break
        else:
            if _is_plainly_code(words, at):
                found.append((at, at, ""))
            if its_own := _options_of(word, words[at + 1 : at + 6]):
                takers = list(dict.fromkeys([*takers, *its_own]))
            if word.startswith("$") and re.fullmatch(r"\$\{?(?i:py|python\w*)\}?", word):
                takers = _TAKERS["python"]
            elif word == "-m" and takers == _TAKERS["python"]:  # From here on the options are the module's.
                takers = []
    return found


def _options_of(word: str, following: list[str]) -> list[str]:
    """A mistyped `pyhton` is given code too."""
    name = unversioned(word)
    if name in _TAKERS or len(name) < 4 or not ("-c" in following or "-e" in following):
        return _TAKERS.get(name, [])
    typos = _less_a_letter(name[:20])
    return next((_TAKERS[known] for known, its_typos in _typos_of_takers() if typos & its_typos), [])


@cache
def _typos_of_takers() -> list[tuple[str, set[str]]]:
    return [(known, _less_a_letter(known)) for known in _TAKERS if len(known) > 3]


def _less_a_letter(name: str) -> set[str]:
    return {name[:at] + name[at + 1 :] for at in range(len(name) + 1)}


def _is_plainly_code(words: list[str], at: int) -> bool:
    """Whatever the program: a wrapper script may have any name."""
    if not at or words[at - 1] not in ("-c", "-e", "--eval") or not re.search(_CODE_SHAPE, words[at][:2000]):
        return False
    return _TAKE_NO_CODE.isdisjoint(map(unversioned, words[max(0, at - 12) : at]))


def _code_at(words: list[str], at: int, options: str, any_operand: bool) -> tuple[int, int, str] | None:
    word = words[at]
    if options == OPERAND:
        is_code = not word.startswith("-") and (any_operand or (len(word) > 2 and re.search(r"[\s({;]", word)))
        return (at, at, "") if is_code else None
    if re.fullmatch(options, word):
        following = next((later for later in range(at + 1, len(words)) if not words[later].startswith("-")), 0)
        following = following if word.isalpha() else at + 1
        return (following, following, "") if 0 < following < len(words) else None
    joined = re.match(rf"(?:{options})(?:=|(?=.*[\s(]))", word) if word.startswith("-") else None
    return (at, at, joined[0]) if joined else None


def _printed_by(command: Command, in_group: bool) -> list[tuple[int, int, str]]:
    """What `echo` sends to a file or another program, and what `sed -i` writes."""
    words = command.words
    if command.program in ("sed", "gsed") and any(re.match(r"-[Ernsz]*i|--in-place", word) for word in words):
        return [(at, at, "") for at, word in enumerate(words) if re.fullmatch(_SED_WRITES, word[:300]) or "\n" in word]
    return _echoed_by(command, in_group)


def _echoed_by(command: Command, in_group: bool) -> list[tuple[int, int, str]]:
    words = command.words
    printer = next((at for at, word in enumerate(words) if word.rpartition("/")[2] in _PRINTERS), None)
    if printer is None:
        return []
    to_file = any(how.lstrip("1&") in (">", ">>", ">|") and to not in _NO_FILES for how, to in command.redirects)
    if not (to_file or command.piped or in_group or ">" in words or ">>" in words):
        return []
    first = printer + (2 if words[printer + 1 : printer + 2] in (["-n"], ["-e"], ["-ne"], ["-en"], ["--"]) else 1)
    if len(" ".join(words[first:])) <= _LONGEST_ANSWER:
        return []
    # A redirect may stand between two words, and must stay.
    return [(at, at, "") for at in range(first, len(words)) if words[at] not in (">", ">>")]


def _spliced(source: str, edits: list[tuple[int, int, str]]) -> str:
    """Of two edits that overlap, the outer one is made."""
    pieces, done = [], 0
    for start, end, text in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= done:
            pieces += [source[done:start], text]
            done = end
    return "".join(pieces) + source[done:]


class _Echoes:
    def __init__(self, words: list[str], literals: set[str], kept_command: str) -> None:
        self._kept = set(re.findall(r"\w+", kept_command))
        self._words = set(words)
        self._runs = set(zip(words, words[1:], words[2:]))
        self._literals = literals

    def masked(self, line: str) -> str:
        if self._words.isdisjoint(re.findall(r"\w+", line)):
            return line
        tokens = list(re.finditer(r"\w+", line))
        words = [token[0] for token in tokens]
        in_run = self._in_runs(words)
        is_copy = self._words.issuperset(words)
        edits: list[tuple[int, int, str]] = []
        previous = -2
        for at, token in enumerate(tokens):
            if not at and re.match(r"\w*(?:Error|Exception):", line):
                continue
            if token[0] in self._words and (is_copy or at in in_run or self._gives_away(token)):
                start = edits.pop()[0] if previous == at - 1 else token.start()
                edits.append((start, token.end(), OMITTED + "]"))
                previous = at
        # A stretch made only of words that the stored command shows anyway, such as a file's path, hides nothing.
        return _spliced(line, [e for e in edits if not self._kept.issuperset(re.findall(r"\w+", line[e[0] : e[1]]))])

    def _in_runs(self, words: list[str]) -> set[int]:
        """The places of the words that stand in a run of three, as they do in the code."""
        runs = enumerate(zip(words, words[1:], words[2:]))
        return {at + step for at, run in runs if run in self._runs for step in range(3)}

    def _gives_away(self, token: re.Match[str]) -> bool:
        word, line = token[0], token.string
        is_quoted = line[token.start() - 1 : token.start()] in ("'", '"', "`") and line[token.end() :][:1] in "'\"`"
        return word not in self._kept and (is_quoted or word in self._literals or not re.fullmatch(_PLAIN_WORD, word))
