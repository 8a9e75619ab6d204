"""Which tool looks for which file to know that it is in a project."""

from __future__ import annotations

# The file whose absence makes a directory the wrong one, by the program that looks for it.
PROJECT_FILES = {
    "git": ".git",
    "make": "Makefile",
    "cargo": "Cargo.toml",
    "go": "go.mod",
    "just": "justfile",
    "mvn": "pom.xml",
    "bundle": "Gemfile",
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json"),
    **dict.fromkeys(("uv", "poetry"), "pyproject.toml"),
}
_OTHER_NAMES = {"go.mod": "main module", "pom.xml": "no pom"}


def distance(program: str, lowered: str) -> int:
    """0 if the line misses this program's file, 2 if it misses another, and 1 if the program's file is not known."""
    file = PROJECT_FILES.get(program, "").lower()
    if not file:
        return 1
    return 0 if file in lowered or _OTHER_NAMES.get(file, file) in lowered else 2
