"""The shapes of deterministic errors, in English, Portuguese, Spanish, French, German and Italian.

A shape matches a lower-cased line that holds one of its phrases and, if it has nouns, one of those too. Shapes are
tried in order, and one counts only when the line also names a fitting part of the command.
"""

from __future__ import annotations

from myerror.core.diagnose import finding

# What a shape expects the line to name.
PROGRAM = "program"
WRAPPED = "wrapped program"
VERB = "verb"
OPTION = "option"
VALUE = "value"
PATH = "path"
MODULE = "module"
PATTERN = "pattern"
BANG = "bang"
LISTED_PATH = "listed path"
FILTER = "filter"
LINTED_PATH = "linted path"
SURPLUS = "surplus"
IN_PLACE = "in-place edit"
DIRECTORY = "directory"
SYNTAX = "syntax"
STUB = "stub"


class Shape:
    __slots__ = ("blames", "cause", "nouns", "phrases", "sample")

    def __init__(self, cause: str, blames: str, phrases: str, nouns: str, sample: tuple[str, str]) -> None:
        self.cause = cause
        self.blames = blames
        self.phrases = phrases.split("|")
        self.nouns = nouns.split("|") if nouns else []
        self.sample = sample  # (command, output)

    def fits(self, lowered: str) -> bool:
        for phrase in self.phrases:
            if phrase in lowered:
                return not self.nouns or self._has_noun(lowered)
        return False

    def _has_noun(self, lowered: str) -> bool:
        if self.blames != DIRECTORY:
            if "no such file" in lowered:
                return False
            lowered = " ".join([word for word in lowered.split(" ") if "/" not in word])
        return any(noun in lowered for noun in self.nouns)


_UNKNOWN = (
    "unknown|unrecogni|invalid|illegal|unexpected|unsupported|no such|bad |not defined|undefined|not recogni|not a |"
    "n't a valid|not valid|not supported|n't expected|not understood|not exist|incorrect|não reconhecid|desconhecid|"
    "inválid|não é um|no reconocid|no se reconoce|desconocid|no válid|no es un|inconnu|non reconnu|n'est pas un|"
    "unbekannt|ungültig|nicht erkannt|ist kein|sconosciut|non riconosciut|non valid|non è un|"
    "illecit|non conosciut|non valable|"
    "pas valable|pas valide|n'est pas reconnu|irreconhec|desconheço|incorret|kein gültig|keine gültig"
)
_ABSENT = (
    "not found|no such|not exist|n't exist|nonexistent|cannot find|can't find|could not find|couldn't find|"
    "unable to find|not be found|não encontrad|não existe|inexistente|no encontrad|no se encontr|no existe|"
    "no se ha encontrado|introuvable|n'existe pas|non trouvé|nicht gefunden|existiert nicht|non trovat|non esist|"
    "não foi encontrad|por encontrar|no se encuentra|no se pudo encontrar|no se puede encontrar|inexistant|"
    "impossible de trouver|nicht finden|nicht im |nicht in |impossibile trovare|inesistente"
)
_AMBIGUOUS = "is ambiguous|ambígua|ambigua|ambiguë|ist mehrdeutig|nicht eindeutig"

SHAPES = (
    Shape(
        finding.SHELL_QUOTING,
        PATTERN,
        "no matches found|bad pattern|unknown file attribute|unknown sort specifier|= not found",
        "",
        ("git add app/[slug]/page.tsx", "zsh:1: no matches found: app/[slug]/page.tsx"),
    ),
    Shape(
        finding.SHELL_QUOTING,
        BANG,
        'unexpected invalid_character|unexpected token "\\|unrecognized token: "\\|error at or near "\\|'
        "unexpected character after line continuation",
        "",
        ("sqlite3 a.db 'select 1 != 2'", 'Error: in prepare, unrecognized token: "\\"'),
    ),
    Shape(
        finding.SHELL_QUOTING,
        SYNTAX,
        "syntax error|parse error|unexpected eof|unmatched |bad substitution|erro de sintaxe|error sintáctico|"
        "error de sintaxis|erreur de syntaxe|syntaxfehler|errore di sintassi|eof non atteso",
        "",
        ("cat app/(auth)/page.tsx", "bash: -c: line 1: syntax error near unexpected token `('"),
    ),
    Shape(
        finding.IGNORED_PATH,
        LISTED_PATH,
        "paths are ignored|caminhos são ignorados|ignorados por|son ignoradas|sont ignorés|ignoriert|sono ignorati",
        ".gitignore",
        ("git add dist/a.js", "The following paths are ignored by one of your .gitignore files:\ndist"),
    ),
    Shape(
        finding.COMMAND_NOT_FOUND,
        STUB,
        "python was not found|python não foi encontrado|no se encontró python|python est introuvable|"
        "python wurde nicht gefunden|python non è stato trovato",
        "",
        ("python3 a.py", "Python was not found; run without arguments to install from the Microsoft Store."),
    ),
    Shape(
        finding.COMMAND_NOT_FOUND,
        PROGRAM,
        "command not found|: not found|bad interpreter|required file not found|failed to spawn|"
        "executable file not found|no version is set for|fish: unknown command|"
        "comando não encontrado|orden no encontrada|no se encontró la orden|"
        "comando no encontrado|commande introuvable|kommando nicht gefunden|befehl nicht gefunden|"
        "comando non trovato",
        "",
        ("pytest -q", "/bin/bash: line 1: pytest: command not found"),
    ),
    Shape(
        finding.COMMAND_NOT_FOUND,
        WRAPPED,
        f"{_ABSENT}|aucun fichier",
        "",
        ("timeout 60 python a.py", "timeout: failed to run command ‘python’: No such file or directory"),
    ),
    Shape(
        finding.MISSING_MODULE,
        MODULE,
        "no module named|cannot find module|cannot find package|cannot load such file|can't locate ",
        "",
        ("python3 report.py", "ModuleNotFoundError: No module named 'tabulate'"),
    ),
    Shape(
        finding.GIT_PATHSPEC,
        PATH,
        "did not match any|unknown revision|bad revision|invalid reference|not a valid object|not a valid ref|"
        "not something we can merge|couldn't find remote ref|invalid object name|but not in|"
        "correspondeu a ficheiro nenhum|não corresponde|não encontrou nenhum|revisão desconhecida|referência inválida|"
        "no concordó|revisión desconocida|"
        "referencia inválida|ne correspond à aucun|révision inconnue|référence invalide|stimmt mit keine|"
        "unbekannter commit|ungültige referenz|mehrdeutiges argument|non corrisponde|revisione sconosciuta|"
        "riferimento non valido|argumento ambiguo|argumento ambíguo|se pueda fusionar|de fusionner ceci|"
        "wir zusammenführen können|eseguire il merge|does not exist in '|does not match any|"
        "invalid upstream|does not appear to be a git",
        "",
        ("git add src/utls.py", "fatal: pathspec 'src/utls.py' did not match any files"),
    ),
    Shape(
        finding.MISSING_SCRIPT,
        VERB,
        "no rule to make|missing script|does not contain recipe|don't know how to|no task |couldn't find a script|"
        "does not contain a scheme|does not contain this|no projects matched|not match any packages|"
        "no idea what|sem regra para|no hay ninguna regla|aucune règle|keine regel|nessuna regola",
        "",
        ("make biuld", "make: *** No rule to make target 'biuld'.  Stop."),
    ),
    Shape(
        finding.MISSING_SCRIPT,
        VERB,
        f"{_ABSENT}|unknown|unrecogni|not defined|no bin |no example ",
        'script "|script \'|script `|script not|script:|task|target|recipe|" not found|'
        "sessions not|environments not|lifecycle phase",
        ("yarn biuld", 'error Command "biuld" not found.'),
    ),
    Shape(
        finding.UNKNOWN_OPTION,
        IN_PLACE,
        "invalid command code|undefined label|extra characters at the end of|expects \\ followed by text|"
        "bad flag in substitute|unterminated substitute",
        "",
        ("sed -i 's/a/b/' main.py", 'sed: 1: "main.py": invalid command code m'),
    ),
    Shape(
        finding.UNKNOWN_FIELD,
        VALUE,
        f"{_UNKNOWN}|n't resolve|must be: |must be one of",
        "field|choice|value|column|format|type|invalid argument|argumento inválido|inválido para|argument invalide|"
        "valable pour|incorrect pour|ungültiges argument|argomento non valido|non valido per|"
        "campo|champ|feld|valor|valeur|wert|"
        "option name|nome dell'opzione|nom d'option|optionsname|nombre de opción|nome de opção|"
        " mode| modus| modo |modalità|strateg|stratég|estrateg|"
        "parser|profile|preset|reporter|encoding|algorithm|must be",
        ("gh pr view 7 --json title,merged", 'Unknown JSON field: "merged"'),
    ),
    Shape(
        finding.UNKNOWN_OPTION,
        OPTION,
        f"{_UNKNOWN}|{_AMBIGUOUS}|not found|could not find|was replaced by|no longer supported",
        "option|flag|argument|switch|predica|primary|parameter|opção|opción|opzione|argomento|prédicat|prädikat|"
        "schalter|bascule|interruptor|parâmetro|parámetro|paramètre|eigenschaft",
        ("gh pr diff 7 --stat", "unknown flag: --stat"),
    ),
    Shape(
        finding.UNKNOWN_SUBCOMMAND,
        VERB,
        f"{_UNKNOWN}|{_ABSENT}|no command|doesn't have a|could not consume",
        "command|comando|befehl|kommando|orden|choice|operation|operação|operación|opération|operazione|action|verb|"
        "unknown argument|applet|resource type|is unknown|misspelled|consume arg",
        ("git sttaus", "git: 'sttaus' is not a git command. See 'git --help'."),
    ),
    Shape(
        finding.PATH_NOT_FOUND,
        PATH,
        f"{_ABSENT}|can't cd|cannot open|can't open|could not open|cannot access|can't read|cannot read|"
        "could not read|couldn't read|unable to read|failed to read|unable to open|couldn't open|could not resolve \"|"
        "bad source|error processing file|(looking for:|not match any|name not matched|is not in goroot|is not in std|"
        "cannot change to|incapaz abrir|incapaz mudar|no se puede abrir|no se puede cambiar|ouverture impossible|"
        "no file to run|não é um diretório|não é uma pasta|no es un directorio|n'est pas un dossier|kein verzeichnis|"
        "non è una directory|não foi possível mudar|impossible de modifier en|impossibile entrare|"
        "nicht öffnen|nicht nach |impossibile aprire|cannot detect source|"
        "failed to open|no files matching|not a directory|aucun fichier|ficheiro ou pasta inexistente",
        "",
        ("cat notes.txt", "cat: notes.txt: No such file or directory"),
    ),
    Shape(
        finding.GIT_PATHSPEC,
        PATH,
        f"{_UNKNOWN}|{_ABSENT}|pas de |pas un |mauvaise |mala |errónea|no hay |no concuerda|nenhum|entspricht keine|"
        "incapaz encontrar|podamos fusionar|nada que se pode|pero no en|mais pas dans|ma non in|nessun",
        "ref|réf|riferiment|revis|révis|branch|rama|ramo|remot|distant|upstream|amont|commit|obje|oggetto|tag|"
        "chemin|ruta|percorso|source|fuente|quelle|origem|sorgente|fusionar|juntar",
        ("git rebase devleop", "fatal: upstream non valido: 'devleop'"),
    ),
    Shape(
        finding.PATH_NOT_FOUND,
        LINTED_PATH,
        "no such file or directory (os error|e902 filenotfounderror",
        "",
        ("ruff check scr", "scr:1:1: E902 No such file or directory (os error 2)"),
    ),
    Shape(
        finding.PATH_NOT_FOUND,
        FILTER,
        "no test files found|no tests found|no workspaces found",
        "",
        ("vitest run mtah.test.js", "No test files found, exiting with code 1\n\nfilter: mtah.test.js"),
    ),
    Shape(
        finding.WRONG_DIRECTORY,
        DIRECTORY,
        f"{_ABSENT}|no |not a|não é um|nenhum|sem alvos|aucun|pas un |n'est|kein|nessun|non è un|"
        "could not locate|could not read|"
        "could not load|neither directory|unable to locate|does not contain|not in a",
        "git repository|repositório git|repositorio git|dépôt git|git-repository|repository git|makefile|arquivo make|"
        "ficheiro make|steuerdatei|package.json|cargo.toml|go.mod|main module|pyproject.toml|justfile|gemfile|rakefile|"
        "pom in|pom.xml|gradle build|composer.json|mix.exs|cmakelists.txt|taskfile|build.ninja|pubspec.yaml|"
        "configuration file provided|configuration files|project file|solution file|setup.py|pipfile|dockerfile|"
        "noxfile|tox.ini|collection named|meson.build|build directory|load cache|tsconfig.json|chart.yaml|deno.json|"
        "kustomization|importer manifest|package.swift|alembic.ini|lockfile|"
        "xcode project|podfile|this directory|current directory|parent director",
        ("cargo check", "error: could not find `Cargo.toml` in `/app` or any parent directory"),
    ),
    Shape(
        finding.UNKNOWN_OPTION,
        SURPLUS,
        "accepts at most|too many arguments",
        "",
        ("gh pr diff 7 -- src/a.py", "accepts at most 1 arg(s), received 2"),
    ),
)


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
