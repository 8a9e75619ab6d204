"""What tells one repository from another, read from its git directory without starting git.

None of it can be committed: a fork, or a project made from a template, shares its history with an unrelated one.
"""

from __future__ import annotations

import os
import re

from myerror.app.workplace import birth_of, first_line, git_directory_at, inode_of
from myerror.core.keys import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Marks(TypedDict):
        """An empty value is not known."""

        folder: str  # the inode of the folder at the project's path
        inode: str  # that of the git directory
        birth: str  # from `birth_of`
        log: str  # a fingerprint of the first entry that HEAD's reflog ever had
        origin: str  # a fingerprint of the origin's address, or the `as_origin` of a repository on this machine


_MOST_CLONES_IN_A_CHAIN = 5
_LONGEST_CONFIG = 1 << 20
_SECTION = re.compile(r'\s*\[\s*([\w-]+)(?:\s+"((?:[^"\\]|\\.)*)"|\.([^\]\s]*))?\s*\]')
_SETTING = re.compile(r'\s*([\w-]+)\s*=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*)')
_URL = re.compile(r"[\w+.-]+://(?:.*@)?(\[[^\]]*\]|[^/:]*)(?::\d*)?(.*)")
_SCP_ADDRESS = re.compile(r"(?:[^/]*@)?(\[[^\]]*\]|[^/\\:]{2,}):(.*)")
# Where a host spells one repository differently over ssh and https: a pattern, and what stands for it.
_SPELLINGS = (
    (r"^(?:www|ssh|altssh)\.", ""),
    (r"^(?:dev\.azure\.com|vs-ssh\.visualstudio\.com)/v3/", "dev.azure.com/"),
    (r"^([^./]+)\.visualstudio\.com/(?:defaultcollection/)?", r"dev.azure.com/\1/"),
    (r"/_git/", "/"),
    (r"^([^/]+)/scm/", r"\1/"),
    (r"/?\.git$", ""),
)


def read(path: str) -> Marks | None:
    """Returns None if no repository lies at a project's path."""
    return _read(path, _MOST_CLONES_IN_A_CHAIN)


def _read(path: str, links_left: int) -> Marks | None:
    directory = git_directory_at(path)
    if not directory:
        return None
    entry = first_line(os.path.join(directory, "logs", "HEAD"))
    return {
        "folder": inode_of(path),
        "inode": inode_of(directory),
        "birth": birth_of(directory),
        # Once old entries have expired, the first one no longer starts from nothing.
        "log": _hidden(entry) if entry.startswith("0" * 40) else "",
        "origin": _origin(path, directory, links_left),
    }


def as_origin(marks: Marks) -> str:
    """Returns the origin of a clone that is made from this repository's path, while it has no origin of its own."""
    return _hidden(marks["inode"], marks["birth"])


def _origin(path: str, directory: str, links_left: int) -> str:
    url = _origin_url(directory)
    if not url:
        return ""
    if address := canonical_address(url):
        return _hidden(address)
    source = os.path.realpath(os.path.join(path, os.path.expanduser(url.removeprefix("file://"))))
    marks = (_read(source, links_left - 1) or _read(f"{source}.git", links_left - 1)) if links_left else None
    return (marks["origin"] or as_origin(marks)) if marks else _hidden(source)


def canonical_address(url: str) -> str:
    """Returns a remote's host and path, without its scheme, credentials or port, or "" for a path on this machine."""
    found = None if url.startswith("file://") else _URL.fullmatch(url) or _SCP_ADDRESS.fullmatch(url)
    if not found:
        return ""
    address = f"{found[1]}/{found[2].partition('?')[0].strip('/')}".lower()
    for pattern, plain in _SPELLINGS:
        address = re.sub(pattern, plain, address)
    return address


def _origin_url(directory: str) -> str:
    """Returns the address of `origin`, or else of the only remote that a branch tracks.

    Included files are not read, because one may be committed.
    """
    own = _settings_in(os.path.join(directory, "config"))
    remotes = {name: value for section, name, key, value in reversed(own) if (section, key) == ("remote", "url")}
    tracked = [remotes.get(value, "") for section, _, key, value in own if (section, key) == ("branch", "remote")]
    url = remotes.get("origin") or (max(tracked, default="") if len(remotes) == 1 else "")
    if not url or _URL.fullmatch(url) or "@" in url:  # A whole address is rewritten to a mirror, which is not its name.
        return url
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    users = [*_settings_in(os.path.join(folder, "git", "config")), *_settings_in(os.path.expanduser("~/.gitconfig"))]
    short_forms = {value: name for section, name, key, value in users + own if (section, key) == ("url", "insteadof")}
    short = max(filter(url.startswith, short_forms), key=len, default="")
    return short_forms.get(short, "") + url.removeprefix(short)


def _settings_in(path: str) -> list[tuple[str, str, str, str]]:
    """Returns the section, subsection, key and value of each setting in one of git's configuration files."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return []
    with open(path, encoding="utf-8", errors="replace") as file:
        lines = file.read(_LONGEST_CONFIG).replace("\0", "").splitlines()
    found, section, name = [], "", ""
    for line in lines:
        if header := _SECTION.match(line):
            section, name = header[1].lower(), header[2] or header[3] or ""
        if section in ("branch", "remote", "url") and (setting := _SETTING.match(line, header.end() if header else 0)):
            found.append((section, name, setting[1].lower(), re.sub(r'\\(.)|"', r"\1", setting[2].strip())))
    return found


def _hidden(*texts: str) -> str:
    return f"{fingerprint(*texts) % 2**64:x}"
