"""The modules without which a command must fail."""

from __future__ import annotations

import re

from myerror.core.shell import Command
from myerror.core.shell.anatomy import modules, unversioned

_OPENS_OR_HANDLES = r"(\btry\s*[:{]|\bbegin\b|\bexcept\b|\bcatch\b|\brescue\b)"
_CATCHES_IT = r"\bexcept\s*:|ImportError|ModuleNotFoundError|Exception\b|\bcatch\b|LoadError"
# In Python, a handler's body may never run, and `suppress` is a `try` by another name.
_OPTIONAL_BLOCK = r"(?m)^([ \t]*)(?:except\b|with (?:contextlib\.)?suppress\().*(?:\n\1[ \t].*)*"
_PERL_IMPORT = r"(?:^-[Mm]|(?:^|[;\n])[ \t]*(?:use|require) +)([A-Za-z][\w:]*)"


def needed_modules(command: Command) -> list[str]:
    """Those that it names, except where its code is ready for the import to fail."""
    if unversioned(command.program) == "perl":
        return _of_perl(command)
    bare = Command(0)
    bare.words, bare.heredoc = list(map(_unguarded, command.argv)), _unguarded(command.heredoc)
    return modules(bare)


def _unguarded(code: str) -> str:
    if not re.search(_CATCHES_IT, code):
        return code
    code = re.sub(_OPTIONAL_BLOCK, lambda block: "except" if block[0].lstrip().startswith("except") else "", code)
    first, *rest = re.split(_OPENS_OR_HANDLES, code)
    kept, depth = [first], 0
    for keyword, text in zip(rest[::2], rest[1::2]):
        depth = depth + 1 if keyword.startswith(("try", "begin")) else max(depth - 1, 0)
        kept += [] if depth else [text]
    return "\n".join(kept)


def _of_perl(command: Command) -> list[str]:
    """None are known if it adds a directory to those that Perl searches."""
    codes = [code.partition("eval")[0] for code in (*command.argv[1:], command.heredoc)]
    found = [name for code in codes for name in re.findall(_PERL_IMPORT, code)]
    return [] if "lib" in found or any(code.startswith("-I") or "@INC" in code for code in codes) else found
