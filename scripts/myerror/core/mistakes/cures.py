"""What could remove the cause of a mistake: a change to the files behind it, or an install."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.keys import clue_name
from myerror.core.mistakes.clues import ANYTHING, DEPENDENCIES, FAMILY_OF, FILE, ON_PATH, PACKAGE, UPGRADE, plain_name
from myerror.core.shell.anatomy import base_name, is_interpreter, is_option, names, unversioned
from myerror.core.shell.places import is_absolute, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from myerror.core.specs import MistakeSpec

PATH = "$PATH"  # At the start of a path, it stands for each directory in which the shell finds programs.
# The files in which each tool finds its scripts, targets, aliases and dependencies.
_DEFINITIONS = {
    "make gmake": "Makefile makefile GNUmakefile *.mk",
    "just": "justfile Justfile .justfile *.just",
    "npm npx pnpm pnpx yarn bun bunx": "package.json",
    "turbo nx": "package.json turbo.json nx.json project.json",
    "deno": "deno.json deno.jsonc package.json",
    "uv poetry pdm hatch poe pixi pipenv": "pyproject.toml hatch.toml pixi.toml Pipfile",
    "pytest": "pyproject.toml pytest.ini setup.cfg tox.ini conftest.py",
    "tox nox invoke": "tox.ini pyproject.toml noxfile.py tasks.py",
    "mise": "mise.toml .mise.toml mise.local.toml mise-tasks/* .mise/tasks/*",
    "task": "Taskfile.yml Taskfile.yaml",
    "rake rails bundle": "Rakefile Gemfile lib/tasks/*",
    "cargo": "Cargo.toml .cargo/config.toml",
    "go": "go.mod go.work",
    "composer": "composer.json",
    "gradle gradlew": "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
    "mvn mvnw": "pom.xml",
    "compose docker-compose": "compose.yaml compose.yml docker-compose.yaml docker-compose.yml",
}
_FILES_OF = {tool: files.split() for tools, files in _DEFINITIONS.items() for tool in tools.split()}
# The files that name others of their kind, and the words with which they do.
_INCLUDING = ("makefile", ".mk", "justfile", ".just", "taskfile.yml", "taskfile.yaml")
_INCLUDES = names("include -include sinclude import import? taskfile:")
_AROUND_A_PATH = str.maketrans("'\"(){}", " " * 6)
# The sources of the program that each of these builds and runs.
_SOURCES = {"cargo run": "src/*.rs src/*/*.rs", "go run": "*.go cmd/*/*.go", "dotnet run": "*.cs"}
_OF_A_MODULE = (".py", "/__main__.py", "/*.py", "/*/*.py")
_ALIASES = {
    "git": (".git/config", "~/.gitconfig", "~/.config/git/config"),
    "gh": ("~/.config/gh/config.yml",),
    "cargo": ("~/.cargo/config.toml",),
}
_SHELL_START_UP = ("~/.bashrc", "~/.bash_profile", "~/.bash_aliases", "~/.zshrc", "~/.zshenv")
_IGNORE_FILES = (".git/info/exclude", "~/.config/git/ignore", "~/.gitignore", "~/.gitignore_global")
# The packages that supply a program or a module under another name.
_SUPPLIERS = {
    "ripgrep": "rg",
    "coreutils": "timeout gtimeout realpath gdate sha256sum nproc shuf tac",
    "gnu-sed": "gsed",
    "typescript": "tsc",
    "node": "npm npx",
    "nodejs": "node npm npx",
    "python": "pip",
    "python-is-python": "python",
    "uv": "uvx",
    "golang": "go",
    "rust": "cargo rustc",
    "build-essential": "make gcc g++ cc",
    "postgresql": "psql pg-dump",
    "imagemagick": "convert magick",
    "awscli": "aws",
    "pillow": "pil",
    "opencv": "cv",
    "beautifulsoup": "bs",
    "scikit-learn": "sklearn",
}
_RUN_ANY_SCRIPT = names("pnpm yarn bun")
_ABOUT_THE_PROGRAM = (causes.UNKNOWN_SUBCOMMAND, causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD)


class Cures:
    """A mistake's `add_cures` fills it. Paths are places, and may hold `*`."""

    def __init__(self, spec: MistakeSpec, here: str, *, is_typo: bool) -> None:
        """`here` is where the mistake is being made, for a guard that is not bound to a directory."""
        self.here = spec.get("place") or here
        self.files: list[str] = []  # Any change to one of these counts.
        self.lines: list[tuple[str, str]] = []  # Only the lines of this file that hold this word count.
        self.arrivals: list[str] = []  # It counts when one of these appears.
        self.program = ""  # Another version of it may behave differently.
        self._clues: set[str] = set()
        self._spec, self._is_typo = spec, is_typo

    @property
    def changes(self) -> set[str]:
        """The names of the clues that may have cured it."""
        return self._clues | {clue_name(FILE, path) for path in (*self.files, *self.arrivals)}

    def add_missing(self, path: str) -> None:
        self._clues.add(clue_name(FILE, _at(self.here, path)))

    def add_ignore_rules(self, path: str) -> None:
        folders = _and_above(path.rpartition("/")[0] or ".")
        self.files += [*(_at(folder, ".gitignore") for folder in folders), *_IGNORE_FILES]

    def add_environment(self) -> None:
        folders = _and_above(self.here)
        self.files += [_at(folder, name) for folder in folders for name in (".env", ".env.local", ".envrc", ".npmrc")]
        self.arrivals += [_at(folder, ".venv") for folder in folders]

    def add_shell_settings(self, *words: str) -> None:
        self.lines += [(file, word) for file in _SHELL_START_UP for word in words]

    def add_program(self, word: str) -> None:
        self._add_packages(word)
        if "/" in word:
            self.arrivals.append(_at(self.here, word))
            self._add_dependencies(*(FAMILY_OF.get(part, ANYTHING) for part in word.split("/")[:-1]))
            return
        self.add_shell_settings(f"alias {word}=")
        repair = str(self._spec.get("repair"))
        is_pythons = not is_interpreter(word) and any(sign in repair for sign in ("venv", "uv", "poetry", "python"))
        self._add_dependencies(ON_PATH if is_pythons else ANYTHING)

    def add_module(self, lead: list[str], module: str) -> None:
        top, path = module.partition(".")[0], module.replace(".", "/")
        self._add_packages(top)
        if unversioned(lead[-1]) == "perl":  # These are its names in Debian and in Fedora.
            self._add_packages(*(form.format(module.replace("::", "-")) for form in ("lib{}-perl", "perl-{}")))
            self.arrivals.append(_at(self.here, module.replace("::", "/") + ".pm"))
        self._add_dependencies(*(FAMILY_OF.get(unversioned(word), ANYTHING) for word in lead[:3]))
        self._add_definitions(lead)
        self._add_scripts(lead)
        if not module:
            return
        own = [module, path, *(path + end for end in (".py", "/__init__.py", "/__main__.py", ".js", ".ts", ".rb"))]
        self.arrivals += [_at(self.here, each) for each in own]
        installed = f"lib/python*/*-packages/{top}"
        for folder in _and_above(self.here):
            self.arrivals += [_at(folder, f"node_modules/{module}"), _at(folder, f".venv/{installed}")]
        self.arrivals += [f"{prefix}/{installed}{end}" for prefix in ("~/.local", f"{PATH}/..") for end in ("", ".py")]

    def add_tool(self, lead: list[str], words: Sequence[str] = (), aim: Sequence[str] = ()) -> None:
        """The tool lacked an option or a field, or else one of `words` as a subcommand, script or target."""
        cause, tool = self._spec["cause"], base_name(lead[0])
        self._add_packages(*words)
        is_about_the_program = cause in _ABOUT_THE_PROGRAM
        if is_about_the_program and not self._is_typo:
            self._add_packages(*(word for word in lead[:3] if not is_option(word)))
            self._clues.add(clue_name(UPGRADE))
            self.program = lead[0]
        if tool in FAMILY_OF and (cause == causes.COMMAND_NOT_FOUND or tool in _RUN_ANY_SCRIPT):
            self._add_dependencies(FAMILY_OF[tool])
        self._add_definitions(lead, aim, words if is_about_the_program and tool not in _RUN_ANY_SCRIPT else ())
        self._add_scripts(lead)
        for word in words:
            self._add_extension(tool, word)

    def _add_extension(self, tool: str, word: str) -> None:
        """An alias, a locally installed program or a plugin may supply a subcommand."""
        self.lines += [(file, word) for file in _ALIASES.get(tool, ())]
        if tool in FAMILY_OF:
            folders = ("node_modules/.bin", ".venv/bin")
            self.arrivals += [_at(top, f"{each}/{word}") for top in _and_above(self.here) for each in folders]
        self.arrivals += [f"{PATH}/{tool}-{word}", f"~/.local/share/{tool}/extensions/{tool}-{word}"]

    def _add_definitions(self, lead: list[str], aim: Sequence[str] = (), only_lines_with: Sequence[str] = ()) -> None:
        """The tool's own files."""
        aimed_at = [_at(self.here, each.replace("=", " ").partition(" ")[2] or each[2:]) for each in aim]
        folders = [*_and_above(self.here), *aimed_at]
        if any(each.startswith(("--filter", "--workspace", "-F", "-w")) for each in aim):
            folders += ["*", "*/*"]
        own = [file for word in lead[:3] for file in _FILES_OF.get(base_name(word), ())]
        files = [_at(folder, file) for file in own for folder in folders]
        if only_lines_with:
            self.lines += [(file, word) for file in files for word in only_lines_with]
        else:
            self.files += [*files, *aimed_at]

    def _add_scripts(self, lead: list[str]) -> None:
        """The script or module that the command runs."""
        self.files += [_at(self.here, each) for each in _SOURCES.get(" ".join(lead[:2]), "").split()]
        for before, word in zip(["", *lead], lead[:4]):
            if before == "-m":
                modules = dict.fromkeys((word.replace(".", "/"), word.partition(".")[0]))
                paths = (top + module + end for top in ("", "src/") for module in modules for end in _OF_A_MODULE)
                self.files += [_at(self.here, path) for path in paths]
            elif not is_option(word) and ("." in base_name(word) or word.startswith("./")) and not is_interpreter(word):
                self.files.append(_at(self.here, word))

    def _add_packages(self, *words: str) -> None:
        wanted = set(map(plain_name, words))
        wanted |= {package for package, supplied in _SUPPLIERS.items() if not wanted.isdisjoint(supplied.split())}
        self._clues |= {clue_name(PACKAGE, each) for each in wanted}

    def _add_dependencies(self, *families: str) -> None:
        if not self._is_typo:  # No list of dependencies supplies a misspelt name.
            self._clues |= {clue_name(DEPENDENCIES, family) for family in (*families, ANYTHING)}


def included_by(file: str, text: str) -> list[str]:
    """The paths that a makefile or its like includes. A variable that starts one is taken for the file's folder."""
    if not file.lower().endswith(_INCLUDING):
        return []
    lines = (line.translate(_AROUND_A_PATH).split() for line in text.replace("\\\n", " ").split("\n"))
    words = [word for line in lines if line and line[0] in _INCLUDES for word in line[1:]]
    return [word.lstrip("/") for word in words if word.strip("./")]


def _at(folder: str, path: str) -> str:
    return joined("" if folder == "." else folder, path) or "."


def _and_above(folder: str) -> list[str]:
    if is_absolute(folder) or folder == ".":
        return [folder]
    parts = folder.split("/")
    return [".", *("/".join(parts[: end + 1]) for end in range(len(parts)))]
