"""Finding the files from which Claude takes standing instructions. Hooks use this, so it does without `pathlib`."""

from __future__ import annotations

import json
import os
import re

# hooks/launch.sh knows these names too.
_NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_MEMORY_INDEX = "MEMORY.md"
_IMPORT = r"(?<!\S)@((?:\\ |[^\s#])+)"


def in_force(root: str, project: str) -> list[str]:
    """Those that a session at the top of this worktree is given, the project's own first.

    Their text may be shown, so an import counts only if it is a Markdown file of this project.
    """
    own = in_folder(root)
    memories = [file for path in (project, root) for file in _memories_of(path)]
    # AGENTS.md is often a link to CLAUDE.md.
    by_target: dict[str, str] = {}
    for path in (*own, *memories, *above(root), *users_own(), *with_imports(own, within=root)):
        by_target.setdefault(os.path.realpath(path), path)
    return list(by_target.values())


def in_folder(folder: str) -> list[str]:
    named = [*(os.path.join(folder, name) for name in _NAMES), os.path.join(folder, ".claude", "CLAUDE.md")]
    return _files(named) + _markdown_under(os.path.join(folder, ".claude", "rules"))


def above(folder: str) -> list[str]:
    parent = os.path.dirname(folder)
    return [] if parent == folder else in_folder(parent) + above(parent)


def users_own() -> list[str]:
    folder = _users_folder()
    return _files([os.path.join(folder, "CLAUDE.md")]) + _markdown_under(os.path.join(folder, "rules"))


def with_imports(files: list[str], within: str = "") -> list[str]:
    """The readable files, and all that they bring in with `@path`. `within` limits that to one folder's Markdown."""
    found: dict[str, str] = {}
    waiting = list(files)
    for path in waiting:
        if not (os.path.isfile(path) and os.access(path, os.R_OK)) or (target := os.path.realpath(path)) in found:
            continue
        found[target] = path
        for name in re.findall(_IMPORT, text_of(path)):
            imported = os.path.join(os.path.dirname(target), os.path.expanduser(name.replace("\\ ", " ")))
            imported = os.path.normpath(imported)
            if os.path.isfile(imported) and (not within or _is_markdown_in(within, imported)):
                waiting.append(imported)
    return list(found.values())


def text_of(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as file:
        content = file.read()
    encoding = json.detect_encoding(content)
    return content.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def skill_names(root: str) -> list[str]:
    skills, commands = (os.path.join(root, ".claude", name) for name in ("skills", "commands"))
    folders = next(os.walk(skills), ("", [], []))[1]
    names = {name for name in folders if os.path.exists(os.path.join(skills, name, "SKILL.md"))}
    return sorted(names | {os.path.basename(path).removesuffix(".md") for path in _markdown_under(commands)})


def is_instruction_file(path: str) -> bool:
    slashed = path.replace("\\", "/")
    return slashed.rpartition("/")[2] in _NAMES or ("/.claude/rules/" in slashed and path.endswith(".md"))


def is_memory(path: str) -> bool:
    """Whether it is one of auto memory's entries. Its index only repeats them."""
    folder, name = os.path.split(os.path.realpath(path))
    projects = os.path.join(os.path.realpath(_users_folder()), "projects", "")
    return folder.startswith(projects) and os.path.basename(folder) == "memory" and name != _MEMORY_INDEX


def is_imported(path: str, root: str) -> bool:
    return os.path.realpath(path) in map(os.path.realpath, with_imports(in_folder(root), within=root))


def _users_folder() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"))


def _memories_of(project: str) -> list[str]:
    folder = os.path.join(_users_folder(), "projects", re.sub(r"[^A-Za-z0-9]", "-", project), "memory")
    return [path for path in _markdown_under(folder) if os.path.dirname(path) == folder]


def _is_markdown_in(folder: str, path: str) -> bool:
    target = os.path.realpath(path)
    return target.endswith(".md") and target.startswith(os.path.join(os.path.realpath(folder), ""))


def _markdown_under(folder: str) -> list[str]:
    found = (os.path.join(each, name) for each, _, names in os.walk(folder) for name in names if name.endswith(".md"))
    return _files(sorted(found))


def _files(paths: list[str]) -> list[str]:
    """Opening a pipe would hang a hook."""
    return [path for path in paths if os.path.isfile(path)]
