import pytest

from myerror.core.corrections.similar import same_point, same_rule, says_no_more

SAME = [
    ("don't use npm here, use pnpm", "I already told you to use pnpm, not npm"),
    ("don't use npm here, use pnpm", "use pnpm!"),
    ("don't use npm here, use pnpm", "não, use pnpm em vez de npm"),
    ("don't use npm here, use pnpm", "Use pnpm, not npm. Install packages with pnpm add; the lockfile is pnpm's"),
    ("I already told you to use pnpm", "npm used in a pnpm workspace. Use pnpm for every install and script"),
    ("no, you used npm again, use pnpm", "don't use npm here, use pnpm"),
    ("stop using npm", "Use pnpm in this repo. Never run npm; use pnpm"),
    ("you forgot to run the migration again", "run the migrations, you forgot"),
    ("stop adding comments to every line", "I said no comments on every line"),
    ("don't touch the generated files", "I already told you not to touch the generated files"),
    ("don't edit the generated files", "Generated files edited by hand. Change the schema and regenerate"),
    ("never push to main", "why did you push to main? always open a PR"),
    ("never run tsc without --noEmit", "you ran tsc without --noEmit again"),
]
DIFFERENT = [
    ("use pnpm, not npm", "use npm, not pnpm"),
    ("don't use npm, use pnpm", "don't use npm, use yarn"),
    ("don't use npm, use pnpm", "don't use pip, use uv"),
    ("always use semicolons", "never use semicolons"),
    ("don't push to main", "don't push to staging"),
    ("you forgot the migration", "you forgot the changelog"),
    ("you forgot the tests", "Tests depend on execution order. Reset shared state in fixtures"),
    ("you broke the login page", "you broke the checkout page"),
    ("don't use npm, use pnpm", "pnpm install needs --frozen-lockfile in CI. Pass the flag"),
    ("no, that's wrong", "no, that's wrong"),
    ("wrong file", "don't touch the generated files"),
    ("", ""),
]


@pytest.mark.parametrize(("a", "b"), SAME)
def test_the_same_point(a, b):
    assert same_point(a, b)
    assert same_point(b, a)


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_different_points(a, b):
    assert not same_point(a, b)
    assert not same_point(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Never create git tags", "Do not make git tags in this repo."),
        ("Run the linter before you push", "Always run the linter before pushing"),
        ("Use pnpm, not npm", "Use `pnpm` instead of `npm`"),
        ("Add a changeset before opening a PR", "Create a changeset before you open a PR"),
    ],
)
def test_the_same_rule_in_other_words(a, b):
    assert same_rule(a, b) and same_rule(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Run the linter before you push", "Run the tests before you push"),
        ("Run the linter before you push", "Run the linter after you push"),
        ("Rebase before you test", "Test before you rebase"),
        ("Use pnpm, not npm", "Use npm, not pnpm"),
        ("Always create git tags", "Never create git tags"),
        ("Keep subjects under 50 characters", "Keep subjects under 72 characters"),
        ("Keep functions under 50 lines", "Keep functions over 50 lines"),
        ("Never use `any` in TypeScript", "Never use `this` in TypeScript"),
        ("Never use `any` in TypeScript", "Never use TypeScript"),
        ("Never git add .", "Never git add"),
        ("Never `import *`", "Never `import`"),
        ("Stop the dev server before migrations", "Avoid the dev server before migrations"),
        ("Use tabs", "Use tabs in Makefiles"),
        ("Never git push -f", "Never git push -u"),
        ("Never run migrations", "Never create migrations"),
        ("Never commit a.py", "Never commit b.py"),
        ("Merge main into release", "Merge release into main"),
        ("Never commit generated files", "Never edit generated files"),
    ],
)
def test_rules_that_only_look_alike(a, b):
    assert not same_rule(a, b) and not same_rule(b, a)


@pytest.mark.parametrize(
    ("new", "stored", "trigger", "is_covered"),
    [
        ("Do not tag releases; CI does that", "Never create git tags", "git tag", True),
        ("Before pushing, run the linter", "Run the linter before you push", "git push", True),
        ("Lint before every push", "Run the linter before you push", "git push pnpm lint", True),
        ("Always sign tags", "Never create git tags", "git tag", False),
        ("Run the tests before you push", "Run the linter before you push", "git push", False),
        ("Never commit", "Never commit on Fridays", "git commit", False),
        ("Never commit secrets", "Never commit on Fridays", "git commit", False),
        ("House rule 2", "House rule 1", "git push", False),
    ],
)
def test_rules_with_one_trigger(new, stored, trigger, is_covered):
    assert says_no_more(new, stored, trigger) == is_covered
