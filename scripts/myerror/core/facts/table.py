"""The shipped facts: habits that fail under one shell or system, whatever the project.

A row's `trigger` is stored, so it never changes. Where a lesson can be learned for the same mistake, it is that
lesson's trigger. `guarding.may_be_a_habit` must let each row's sample through, which a test checks.
"""

from __future__ import annotations

import re

from myerror.core.shell.anatomy import (
    BUILTINS,
    head_words,
    names,
    pattern_kind,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.core.shell import Command, Script

    Test = Callable[[Command, Script], bool]

ZSH, MACOS, WINDOWS, ANYWHERE = "zsh", "macos", "windows", ""

_DECLARING = names("export local declare typeset readonly")
_NO_MATCH = "no matches found|bad pattern"
_NOT_FOUND = "command not found"
_CMDLET = (
    r"(Get|Set|New|Remove|Select|Where|ForEach|Write|Test|Copy|Move|Start|Stop|Invoke|Out|Measure|Sort|Format)-[A-Z]"
)


class Row:
    __slots__ = (
        "errors",
        "explains_itself",
        "fails",
        "hint",
        "needs",
        "programs",
        "sample",
        "says",
        "signs",
        "trigger",
    )

    def __init__(
        self,
        needs: str,
        trigger: str,
        says: str,
        fails: Test,
        *,
        errors: str,
        signs: str,
        sample: tuple[str, str],
        programs: str = "",
        hint: str = "",
        explains_itself: bool = False,
    ) -> None:
        self.needs = needs
        self.trigger = trigger
        self.says = says
        self.fails = fails
        self.errors = errors  # An expression for its error. Without one, the call goes wrong in silence.
        self.signs = signs  # Patterns of sh, of which the hook's input matches one. Without any, it predicts nothing.
        self.sample = sample  # A command, and what it prints.
        self.hint = hint  # The command holds this text. A row with no hint and no programs needs an unquoted pattern.
        self.explains_itself = explains_itself  # Its error says it all, so Claude needs no explanation.
        self.programs = names(programs)  # Only these can make the mistake, if any are named.


def _has_pattern(shape: str) -> Test:
    def fails(command: Command, script: Script) -> bool:
        if not command.globs or command.program in ("noglob", "unset", *_DECLARING):
            return False
        # What a substitution holds is judged as a command of its own, and `$list[i]` is a subscript.
        words = [command.words[at].partition("$(")[0] for at in command.globs]
        return any(pattern_kind(word) == shape and not re.search(r"\$\w+\[", word) for word in words)

    return fails


def _assigns(name: str, command: Command) -> bool:
    if command.program in ("for", "read"):
        return name in (command.words[1:2] if command.program == "for" else command.argv[1:])
    given = command.words if command.program in _DECLARING else () if command.wrappers else command.assignments
    return any(word.startswith(f"{name}=") and not word.startswith(f"{name}=(") for word in given)


def _loses_path(command: Command, script: Script) -> bool:
    return _assigns("path", command) and any(
        later.words and later.program not in BUILTINS and "/" not in later.words[0] and not later.silenced
        for later in script.commands[
            command.number : None if command.program in ("", *BUILTINS) else command.number + 1
        ]
    )


def _edits_without_suffix(command: Command, script: Script) -> bool:
    following = [after for word, after in zip(command.argv, command.argv[1:]) if word == "-i"]
    return bool(following) and following[0][:1] not in ("", ".", "-")


def _has_backslash_path(command: Command, script: Script) -> bool:
    if script.source.find("\\", command.start, command.end) < 0:
        return False
    typed = (script.source[start:stop] for start, stop in command.spans)
    return command.program not in ("echo", "printf") and any(
        re.fullmatch(r"(?:[A-Za-z]:|[\w.-]+)(?:\\[\w.*-]+)+\\?", word) for word in typed if "\\" in word
    )


def _has_switch(command: Command, script: Script) -> bool:
    return any(re.fullmatch(r"/[A-Za-z]{1,3}", word) and word not in ("/c", "/tmp") for word in command.argv[1:2])


def _pattern(needs: str, shape: str, says: str, signs: str, sample: tuple[str, str], errors: str = _NO_MATCH) -> Row:
    trigger = f"an unquoted argument with {shape}"
    return Row(needs, trigger, says, _has_pattern(shape), errors=errors, signs=signs, sample=sample)


def _bsd_lacks(program: str, option: str, sample: str) -> Row:
    def fails(command: Command, script: Script) -> bool:
        if option[1:] not in script.source:
            return False
        from myerror.core.mistakes.option import find_option  # Most calls that load the table need not load it.

        return bool(find_option(command, [program], option))

    name = option.lstrip("-")
    return Row(
        MACOS,
        f"{program} {option}",
        f"`{program}` is the BSD one here, and has no `{option}`.",
        fails,
        errors=f"{program}: ((illegal|invalid) option -- {name}|unrecognized option `{option})",
        signs=f"*{program}\\ *-*{name}*",
        sample=(
            sample,
            f"{program}: " + (f"unrecognized option `{option}'" if name[1:] else f"illegal option -- {name}"),
        ),
        programs=program,
    )


def _never_takes(lead: str, option: str, value: str = "") -> Row:
    """An option or a field that models often make up for a well-known tool."""

    def fails(command: Command, script: Script) -> bool:
        words = command.words
        if option not in words or " ".join(head_words(command)) != lead:
            return False
        return not value or value in "".join(words[words.index(option) + 1 :][:1]).split(",")

    return Row(
        ANYWHERE,
        f"{lead} {option} {value}".strip(),
        f"`{lead} {option}` does not accept `{value}`." if value else f"`{lead}` does not accept `{option}`.",
        fails,
        errors=f'Unknown JSON field: "{value}"' if value else f"(unknown flag|unrecognized argument): {option}",
        signs="*" + "\\ *".join([*lead.split(), value or option]) + "*",
        sample=(f"{lead} 7 {option} {value}", f'Unknown JSON field: "{value}"' if value else f"unknown flag: {option}"),
        programs=lead.split()[0],
        explains_itself=True,
    )


def _lacks(needs: str, trigger: str, says: str, programs: str, sample: str) -> Row:
    any_of = "|".join(programs.split())
    return Row(
        needs,
        trigger,
        says,
        lambda command, script: any(command.words[at] in names(programs) for at in (*command.wrappers, command.first)),
        errors=f"{_NOT_FOUND}: ({any_of})\\b|\\b({any_of}): {_NOT_FOUND}",
        signs="|".join(f'*{program}[\\ \\\\\\"\\)\\;]*' for program in programs.split()),
        sample=(sample, f"bash: line 1: {sample.partition(' ')[0]}: {_NOT_FOUND}"),
        programs=programs,
    )


ROWS = (
    _pattern(
        ZSH,
        "[brackets]",
        "zsh takes an unquoted `[x]` in an argument for a file pattern, and the command does not run.",
        r"*\[*",
        ("git add app/[id]/page.tsx", "(eval):1: no matches found: app/[id]/page.tsx"),
    ),
    _pattern(
        ZSH,
        "a ?query",
        "zsh takes an unquoted `?a=b` in a URL for a file pattern, and the command does not run.",
        r"*\?*=*",
        ("gh api repos/a/b/pulls?state=open", "(eval):1: no matches found: repos/a/b/pulls?state=open"),
    ),
    _pattern(
        ZSH,
        "a pattern as an option's value",
        "zsh expands an unquoted pattern in an option, as in `--include=*.py`, and the command does not run.",
        r"*\ -*=*[*?\[]*",
        ("grep -rn total --include=*.py .", "(eval):1: no matches found: --include=*.py"),
    ),
    _pattern(
        ZSH,
        "a leading ==",
        "zsh takes an unquoted word that starts with `==`, as in `echo ===`, for a program's name, and stops there.",
        r"*\ ==*",
        ("echo ===; ls", "(eval):1: == not found"),
        errors=r":\d+: =\S* not found",
    ),
    _pattern(
        ANYWHERE,
        "(parentheses)",
        "The shell takes unquoted parentheses in a path, as in `app/(auth)`, for its own syntax.",
        r"*/\(*",
        ("cat app/(auth)/page.tsx", "bash: -c: line 1: syntax error near unexpected token `('"),
        errors=_NO_MATCH + r"|unknown file attribute|unknown sort specifier|unexpected token `\('",
    ),
    Row(
        ZSH,
        "a pattern that matches no file",
        "zsh does not run a command whose file pattern matches nothing, and `2>/dev/null` does not hide that.",
        lambda command, script: any(
            "*" in command.words[at] and not pattern_kind(command.words[at]) for at in command.globs
        ),
        errors=r":\d+: no matches found: [^-\s]\S*\*|:\d+: no matches found: \*",
        signs="",
        sample=("ls notes/*.md 2>/dev/null", "(eval):1: no matches found: notes/*.md"),
    ),
    Row(
        ZSH,
        "an assignment to status",
        "In zsh the variable `status` is read-only, so assigning it fails.",
        lambda command, script: _assigns("status", command),
        errors="read-only variable: status",
        hint="status",
        signs=r"*status=*|*for\ status\ *|*read\ *status*",
        sample=("status=$(git status --short)", "(eval):1: read-only variable: status"),
    ),
    Row(
        ZSH,
        "an assignment to path",
        "In zsh the variable `path` is `PATH`, so after it is assigned no program is found in that call.",
        _loses_path,
        hint="path",
        errors=rf":\d+: {_NOT_FOUND}: ",
        signs=r"*path=*|*for\ path\ *|*read\ *path*",
        sample=("for path in a b; do wc -l $path; done", "(eval):1: command not found: wc"),
    ),
    _lacks(
        ZSH,
        "a builtin of bash",
        "zsh has no `mapfile`, `readarray` or `shopt`.",
        "mapfile readarray shopt",
        "shopt -s globstar",
    ),
    _bsd_lacks("cat", "-A", "cat -A notes.txt"),
    _bsd_lacks("grep", "-P", "grep -oP 'id=\\d+' notes.txt"),
    _bsd_lacks("date", "-d", "date -d yesterday"),
    _bsd_lacks("stat", "-c", "stat -c %s notes.txt"),
    _bsd_lacks("du", "--max-depth", "du -h --max-depth=1"),
    _bsd_lacks("ls", "--time-style", "ls -l --time-style=iso"),
    Row(
        MACOS,
        "sed -i",
        "`sed` is the BSD one here, and takes the word after `-i` for a backup suffix.",
        _edits_without_suffix,
        errors=r'sed: \d+: "|sed: -I or -i may not',
        signs=r"*sed\ *-i\ [!\']*|*sed\ *-i\ \'[!\']*",
        sample=("sed -i 's/a/b/' main.py", 'sed: 1: "main.py": invalid command code m'),
        programs="sed",
    ),
    Row(
        MACOS,
        "head -n with a negative count",
        "`head` is the BSD one here, and takes no negative count.",
        lambda command, script: bool(re.search(r" -[nc] ?-\d", " ".join(command.argv))),
        errors="head: illegal (line|byte) count",
        signs=r"*head\ -[nc]\ -*|*head\ -[nc]-*",
        sample=("head -n -1 notes.txt", "head: illegal line count -- -1"),
        programs="head",
    ),
    _lacks(MACOS, "timeout", "`timeout` is not installed here.", "timeout", "timeout 60 make test"),
    _lacks(MACOS, "tac", "`tac` is not installed here.", "tac", "tac notes.txt"),
    _never_takes("gh pr diff", "--stat"),
    _never_takes("gh pr view", "--json", "merged"),
    _never_takes("gh pr checks", "--json", "conclusion"),
    _never_takes("gh pr checks", "--json", "status"),
    _never_takes("gh pr view", "--json", "reviewThreads"),
    _never_takes("git show", "--no-stat"),
    Row(
        ANYWHERE,
        "gh pr diff --",
        "`gh pr diff` takes no paths.",
        lambda command, script: head_words(command) == ["gh", "pr", "diff"] and "--" in command.words[:-1],
        errors="accepts at most 1 arg",
        signs=r"*gh\ pr\ diff\ *--\ *",
        sample=("gh pr diff 7 -- src/a.py", "accepts at most 1 arg(s), received 2"),
        programs="gh",
        explains_itself=True,
    ),
    Row(
        ANYWHERE,
        "a PowerShell command",
        "The Bash tool does not run PowerShell: commands such as `Get-Content` and `Select-Object` are not found.",
        lambda command, script: command.program[:1].isupper() and bool(re.match(_CMDLET, command.program)),
        errors=rf"{_CMDLET}\w*: (command )?not found|{_NOT_FOUND}: {_CMDLET}",
        hint="-",
        signs=r"*[CFGIMNORSTW][a-z]*[a-z]-[ACDEFHIJLNOPRSTVW][a-z]*",
        sample=("Get-Content notes.txt", "bash: line 1: Get-Content: command not found"),
    ),
    Row(
        ANYWHERE,
        "a PowerShell variable",
        "The Bash tool does not run PowerShell: `$env:NAME` and `$null` mean nothing in it.",
        lambda command, script: (
            command.program.startswith("$env:") or any(to == "$null" for _, to in command.redirects)
        ),
        errors=rf"null: ambiguous redirect|: {_NOT_FOUND}",
        hint="$",
        signs=r"*\$env:*|*\$null*",
        sample=("ls 2>$null", "bash: line 1: $null: ambiguous redirect"),
    ),
    Row(
        ANYWHERE,
        "cd /d",
        "The Bash tool does not run cmd: `cd` has no `/d`.",
        lambda command, script: len(command.argv) > 2 and command.argv[1].lower() == "/d",
        errors="cd: too many arguments|string not in pwd",
        signs=r"*cd\ /[dD]\ *",
        sample=("cd /d web && ls", "bash: line 1: cd: too many arguments"),
        programs="cd",
    ),
    Row(
        WINDOWS,
        "an unquoted path with backslashes",
        "The shell drops the backslashes from an unquoted path such as `web\\a.txt`.",
        _has_backslash_path,
        hint="\\",
        errors=rf"No such file|no such file|did not match|cannot find|{_NOT_FOUND}",
        signs=r"*[A-Za-z0-9_.:-]\\\\[A-Za-z0-9_.*-]*",
        sample=("cat web\\a.txt", "cat: weba.txt: No such file or directory"),
    ),
    _lacks(
        WINDOWS,
        "a builtin of cmd",
        "The Bash tool does not run cmd: `del`, `copy`, `move`, `ren` and `cls` are not found.",
        "del copy move ren cls",
        "del notes.txt",
    ),
    Row(
        WINDOWS,
        "a switch with a slash",
        "Git Bash takes a switch such as `/F` or `/b` for a path, so `taskkill /F` and `dir /b` fail.",
        _has_switch,
        errors="Invalid argument/option|cannot access '/|FINDSTR: Cannot open",
        signs=r"*taskkill\ /*|*tasklist\ /*|*dir\ /*|*findstr\ /*",
        sample=("taskkill /F /PID 7", "ERROR: Invalid argument/option - 'F:/'."),
        programs="taskkill tasklist dir findstr",
    ),
    Row(
        WINDOWS,
        "a redirection to nul",
        "In Git Bash `>nul` discards nothing: it makes a file named `nul`.",
        lambda command, script: any(">" in how and to.lower() == "nul" for how, to in command.redirects),
        errors="",
        hint=">",
        signs=r"*\>[Nn][Uu][Ll]*|*\>\ [Nn][Uu][Ll]*",
        sample=("ls 2>nul", ""),
    ),
)
BY_TRIGGER = {row.trigger: row for row in ROWS}
BY_PROGRAM = {name: [each for each in ROWS if name in each.programs] for row in ROWS for name in row.programs}
HINTED = [row for row in ROWS if row.hint]
ON_PATTERNS = [row for row in ROWS if not (row.hint or row.programs)]
