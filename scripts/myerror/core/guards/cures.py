"""What could remove the cause of an automatic guard's mistake: the files behind it, an install, or a success."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.guards.changes import ANYTHING, DEPENDENCIES, FAMILY_OF, FILE, ON_PATH, PACKAGE, plain_name
from myerror.core.guards.clues import name
from myerror.core.model import Lesson
from myerror.core.repairs.spelling import is_slip
from myerror.core.shell.anatomy import base_name, is_interpreter, is_option, names, operands, unversioned
from myerror.core.shell.places import is_absolute, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec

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
_ABOUT_A_PATH = (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC, causes.WRONG_DIRECTORY, causes.SHELL_QUOTING)


class Cures:
    """Paths are places, and may hold `*`."""

    def __init__(self, lesson: Lesson, here: str = ".") -> None:
        """`here` is where the mistake is being made, for a guard that is not bound to a directory."""
        self.spec = spec = lesson.guard().spec
        self.here: str = spec.get("place") or here
        self.files: list[str] = []  # Any change to one of these counts.
        self.lines: list[tuple[str, str]] = []  # Only the lines of this file that hold this word count.
        self.arrivals: list[str] = []  # It counts when one of these appears.
        self.program = ""  # Another version of it may behave differently.
        self._clues: set[str] = set()
        self._is_slip = _mends_a_slip(spec)
        self._lead: list[str] = spec.get("lead") or spec.get("words") or [spec.get("word", "")]
        cause = spec["cause"]
        if spec["kind"] == "ignored":
            folders = _and_above(spec["folder"].rpartition("/")[0] or ".")
            self.files += [*(_at(folder, ".gitignore") for folder in folders), *_IGNORE_FILES]
        elif spec["kind"] == "pattern":
            self.lines += [(file, word) for file in _SHELL_START_UP for word in ("nomatch", "NOMATCH", "glob")]
        elif "missing" in spec:
            self._clues.add(name(FILE, _at(self.here, spec["missing"])))
        elif cause == causes.MISSING_MODULE:
            # An exact guard does not name the module, and its lesson's cause does.
            self._add_module(spec.get("module") or "".join(lesson.cause.split("`")[1:2]))
        elif spec["kind"] == "program":
            self._add_program(spec["word"])
        elif cause not in _ABOUT_A_PATH:
            self._add_tool()
            if cause == causes.COMMAND_NOT_FOUND and spec["kind"] == "exact":
                self._add_program(self._lead[0])

    @property
    def changes(self) -> set[str]:
        """The names of the clues, from `changes.py`, that may have cured it."""
        return self._clues | {name(FILE, path) for path in (*self.files, *self.arrivals)}

    def _tools(self) -> list[str]:
        """The words of the command that name a tool with files of its own."""
        return [tool for tool in map(base_name, self._lead[:3]) if tool in _FILES_OF]

    def _add_program(self, word: str) -> None:
        self._add_packages(word)
        if "/" in word:
            self.arrivals.append(_at(self.here, word))
            self._add_dependencies(*(FAMILY_OF.get(part, ANYTHING) for part in word.split("/")[:-1]))
            return
        self.lines += [(file, f"alias {word}=") for file in _SHELL_START_UP]
        repair = str(self.spec.get("repair"))
        is_pythons = not is_interpreter(word) and any(sign in repair for sign in ("venv", "uv", "poetry", "python"))
        self._add_dependencies(ON_PATH if is_pythons else ANYTHING)

    def _add_module(self, module: str) -> None:
        top, path = module.partition(".")[0], module.replace(".", "/")
        self._add_packages(top)
        self._add_dependencies(*(FAMILY_OF.get(unversioned(word), ANYTHING) for word in self._lead[:3]))
        self._add_files()
        if not module:
            return
        own = [module, path, *(path + end for end in (".py", "/__init__.py", "/__main__.py", ".js", ".ts", ".rb"))]
        self.arrivals += [_at(self.here, each) for each in own]
        installed = f"lib/python*/*-packages/{top}"
        for folder in _and_above(self.here):
            self.arrivals += [_at(folder, f"node_modules/{module}"), _at(folder, f".venv/{installed}")]
        self.arrivals += [f"{prefix}/{installed}{end}" for prefix in ("~/.local", f"{PATH}/..") for end in ("", ".py")]

    def _add_tool(self) -> None:
        """The mistake is a subcommand, script, target, option or field that the tool lacked."""
        spec, tool = self.spec, base_name(self._lead[0])
        words = [spec["word"]] if "word" in spec else operands(spec.get("words", [])[1:4])
        self._add_packages(*words)
        is_about_the_program = spec["cause"] in _ABOUT_THE_PROGRAM
        if is_about_the_program and not self._is_slip:
            self._add_packages(*(word for word in self._lead[:3] if not is_option(word)))
            self.program = self._lead[0]
        if tool in FAMILY_OF and (spec["cause"] == causes.COMMAND_NOT_FOUND or tool in _RUN_ANY_SCRIPT):
            self._add_dependencies(FAMILY_OF[tool])
        self._add_files(only_lines_with=words if is_about_the_program and tool not in _RUN_ANY_SCRIPT else [])
        for word in words:
            self.lines += [(file, word) for file in _ALIASES.get(tool, ())]
            if tool in FAMILY_OF:
                folders = ("node_modules/.bin", ".venv/bin")
                self.arrivals += [_at(top, f"{each}/{word}") for top in _and_above(self.here) for each in folders]
            self.arrivals += [f"{PATH}/{tool}-{word}", f"~/.local/share/{tool}/extensions/{tool}-{word}"]

    def _add_files(self, only_lines_with: list[str] | None = None) -> None:
        """The tool's own files, and the script that the command runs."""
        aims = [each.replace("=", " ").partition(" ")[2] or each[2:] for each in self.spec.get("aim", ())]
        folders = [*_and_above(self.here), *(_at(self.here, each) for each in aims)]
        if any(each.startswith(("--filter", "--workspace", "-F", "-w")) for each in self.spec.get("aim", ())):
            folders += ["*", "*/*"]
        files = [_at(folder, file) for tool in self._tools() for file in _FILES_OF[tool] for folder in folders]
        if only_lines_with:
            self.lines += [(file, word) for file in files for word in only_lines_with]
        else:
            self.files += [*files, *(_at(self.here, each) for each in aims)]
        for before, word in zip(["", *self._lead], self._lead[:4]):
            if before == "-m":
                self.files += [_at(self.here, word.replace(".", "/") + end) for end in (".py", "/__main__.py")]
            elif not is_option(word) and ("." in base_name(word) or word.startswith("./")) and not is_interpreter(word):
                self.files.append(_at(self.here, word))

    def _add_packages(self, *words: str) -> None:
        wanted = set(map(plain_name, words))
        wanted |= {package for package, supplied in _SUPPLIERS.items() if not wanted.isdisjoint(supplied.split())}
        self._clues |= {name(PACKAGE, each) for each in wanted}

    def _add_dependencies(self, *families: str) -> None:
        if not self._is_slip:  # No list of dependencies supplies a misspelt name.
            self._clues |= {name(DEPENDENCIES, family) for family in (*families, ANYTHING)}


def disproofs(spec: Spec) -> list[str]:
    """The names of the clues, from `clues.py`, that show the mistake itself working."""
    kind, lead = spec["kind"], spec.get("lead", ())
    if kind in ("pattern", "bang", "ignored"):
        return [name(kind, spec.get("shape") or spec.get("program") or spec["folder"])]
    if spec.get("bare") or "target" in spec:
        return []
    environment = " && ".join(spec.get("set_up", ()))
    if kind == "exact":
        forms = ("unquoted",) if spec.get("unquoted") else ("unquoted", "exact")
        return [name(environment, form, *spec["words"]) for form in forms]
    named = [spec[key] for key in ("word", "option", "value", "module") if key in spec]
    return [name(environment, kind, *lead, *named, *spec.get("aim", ()))]


def _mends_a_slip(spec: Spec) -> bool:
    wrong = next((spec[key] for key in ("word", "value", "option", "module") if key in spec), "")
    return spec["repair"]["how"] == "word" and is_slip(wrong, spec["repair"]["new"])


def _at(folder: str, path: str) -> str:
    return joined("" if folder == "." else folder, path) or "."


def _and_above(folder: str) -> list[str]:
    if is_absolute(folder) or folder == ".":
        return [folder]
    parts = folder.split("/")
    return [".", *("/".join(parts[: end + 1]) for end in range(len(parts)))]
