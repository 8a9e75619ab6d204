"""The made-up projects of sample_history.py: their routine work, and what goes wrong in them."""

from __future__ import annotations

from typing import NamedTuple


class Habit(NamedTuple):
    chance: float  # that a session makes this mistake
    wrong: str  # {} is one of the operands, here and in the error and the fix
    status: int
    error: str
    fix: str
    output: str
    operands: tuple[str, ...] = ("",)


class Project(NamedTuple):
    path: str
    source: str
    tasks: tuple[str, ...]
    corrections: tuple[str, ...]
    routine: tuple[tuple[str, str], ...]  # (command, output)
    tests: tuple[str, str, str]  # (command, output when it fails, output when it passes)
    habits: tuple[Habit, ...]


_GIT = (
    ("git status --short", " M README.md"),
    ("git diff --stat", " 2 files changed, 31 insertions(+), 8 deletions(-)"),
    ("git log --oneline -3", "4be1c07 Tidy the imports\n91d03aa Add a test\n0c7f2e5 Update the docs"),
    ("ls", "README.md\ndocs\nsrc\ntests"),
)

# fmt: off
PROJECTS = (
    Project(
        "/home/dev/billing-api", "src/billing/invoices.py",
        ("Add proration to plan upgrades", "Refunds round the wrong way for yen; find out why", "Paginate /invoices"),
        ("No, don't edit the old migrations. Add a new one.", "I already told you not to mock the database in tests"),
        (*_GIT, ("uv run ruff check", "All checks passed!"), ("grep -rn Invoice src", "src/billing/invoices.py:12")),
        ("uv run pytest -q", "FAILED tests/test_tax.py::test_vat - assert 1999 == 2000\n1 failed", "212 passed"),
        (
            Habit(0.45, "pytest {}", 127, "zsh: command not found: pytest", "uv run pytest {}", "18 passed",
                  ("-q", "tests/test_invoices.py", "-x tests/test_tax.py", "-k refund")),
            Habit(0.2, "python {}", 127, "zsh: command not found: python", "python3 {}", "done",
                  ("scripts/seed.py", "scripts/rates.py")),
            Habit(0.08, "cat docs/{}.md", 1, "cat: docs/{}.md: No such file or directory", "ls docs", "index.md",
                  ("api", "setup", "webhooks")),
        ),
    ),
    Project(
        "/home/dev/storefront", "app/cart/page.tsx",
        ("Show the stock level on product pages", "Keep the cart after signing in", "Add a size filter to search"),
        ("Don't use npm here, use pnpm", "No, use pnpm here, not npm"),
        (*_GIT, ("pnpm lint", "Done in 3.1s"), ("pnpm build", "Compiled successfully")),
        ("pnpm test", "FAIL app/cart/total.test.ts\nAssertionError: expected 42 to be 40", "Tests  96 passed (96)"),
        (
            Habit(0.35, "git add {}", 1, "zsh: no matches found: {}", "git add '{}'", "",
                  ("app/products/[slug]/page.tsx", "app/orders/[id]/page.tsx")),
            Habit(0.22, "gh pr diff {} --stat 2>&1 | head -20", 0, "unknown flag: --stat\n\nUsage:  gh pr diff [flags]",
                  "gh pr diff {} --name-only 2>&1 | head -20", "app/cart/page.tsx", ("41", "57", "63")),
            Habit(0.05, "git sttaus", 1, "git: 'sttaus' is not a git command. See 'git --help'.", "git status",
                  "On branch main"),
        ),
    ),
    Project(
        "/home/dev/tile-server", "engine/src/cache.rs",
        ("Evict tiles by age as well as size", "Zoom level 18 is slow; profile it", "Serve vector tiles gzipped"),
        ("Stop adding unwrap() everywhere, return the error instead",),
        (*_GIT, ("make lint", "Finished in 1.8s"), ("wc -l engine/src/cache.rs", "412 engine/src/cache.rs")),
        ("make test", "test cache::evicts_oldest ... FAILED\nmake: *** [test] Error 101", "test result: ok. 74 passed"),
        (
            Habit(0.3, "cargo check", 101,
                  "error: could not find `Cargo.toml` in `/home/dev/tile-server` or any parent directory",
                  "cd engine && cargo check", "    Finished `dev` profile in 2.41s"),
            Habit(0.18, "timeout 60 {}", 127, "zsh: command not found: timeout", "{}", "Finished in 12.4s",
                  ("make bench", "make smoke")),
        ),
    ),
)
# fmt: on
