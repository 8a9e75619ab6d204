"""The files from which Claude Code takes standing instructions."""

from __future__ import annotations

import os
import re
from pathlib import Path

from myerror.health.paths import config_dir

# hooks/launch.sh knows these names too.
_NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_MEMORY_INDEX = "MEMORY.md"


def in_force(root: str, project: str) -> list[Path]:
    """Those that a session at the top of this worktree is given, the project's own first."""
    top, own = Path(root), Path(config_dir())
    memories = [own / "projects" / re.sub(r"[^A-Za-z0-9]", "-", path) / "memory" for path in (project, root)]
    found = [
        *(top / name for name in (*_NAMES, ".claude/CLAUDE.md")),
        *sorted(top.glob(".claude/rules/**/*.md")),
        *(file for folder in memories for file in sorted(folder.glob("*.md"))),
        *(folder / name for folder in top.parents for name in _NAMES[:2]),
        own / "CLAUDE.md",
        *sorted(own.glob("rules/**/*.md")),
    ]
    found += [path for file in found[:4] if os.access(file, os.R_OK) for path in _imports_of(file, top)]
    # AGENTS.md is often a link to CLAUDE.md.
    by_target = {os.path.realpath(path): path for path in reversed(found) if os.path.isfile(path)}
    return [path for path in dict.fromkeys(found) if path in by_target.values()]


def _imports_of(file: Path, top: Path) -> list[Path]:
    """The Markdown files of this project that it brings in with `@path`."""
    names = re.findall(rb"(?<!\S)@([\w./-]+\.md)\b", file.read_bytes()) if file.is_file() else []
    paths = (Path(os.path.realpath(file.parent / name.decode())) for name in names)
    return [path for path in paths if path.is_relative_to(top)]


def skill_names(root: str) -> list[str]:
    folder = Path(root, ".claude")
    skills = [file.parent.name for file in folder.glob("skills/*/SKILL.md")]
    return sorted({*skills, *(file.stem for file in folder.glob("commands/**/*.md"))})


def is_instruction_file(path: str) -> bool:
    slashed = path.replace("\\", "/")
    return slashed.rpartition("/")[2] in _NAMES or ("/.claude/rules/" in slashed and path.endswith(".md"))


def is_memory(path: str) -> bool:
    """Whether it is one of auto memory's entries. Its index only repeats them."""
    folder, name = os.path.split(os.path.realpath(path))
    projects = os.path.join(os.path.realpath(config_dir()), "projects", "")
    return folder.startswith(projects) and os.path.basename(folder) == "memory" and name != _MEMORY_INDEX
