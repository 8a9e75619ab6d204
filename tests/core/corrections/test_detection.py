import json
import random

import pytest

from myerror.core.corrections import cues as cue_tables
from myerror.core.corrections.detection import LONGEST_EXCERPT, Cues, excerpt, is_correction
from myerror.core.corrections.own_prose import plain_words, sentences, unquoted
from myerror.host.prompts import typed_part
from support.driver import DATA

NAMES = ("prompts.json", "prompts_phrasings.json")
SETS = [json.loads((DATA / name).read_text(encoding="utf-8")) for name in NAMES]
# Known misses. Most need the conversation to be told apart.
MISJUDGED = {
    "That command is for Linux, I'm on macOS",
    "You don't need a new class for this",
    "The env var is DATABASE_URL, you had DB_URL",
    "pytest, not unittest",
    "why are you using sudo?",
    "your last commit includes node_modules",
    "No. Smaller commits.",
    "I wanted a dropdown, this is a radio group",
    "now the header is gone",
    "the path is wrong, it's src/app not app",
    "no, Python 3.8",
    "this project uses tabs",
    "it's spelled colour in our code, fix what you wrote",
    "use single quotes like the rest of the file, you used double",
    "you accidentally committed the lock file",
    "no, lowercase",
    "it's uv run pytest here",
    "we use conventional commits, you didn't",
    "the goal is speed, not elegance. Optimise this loop",
    "it's slow, not broken",
    "return JSON, not HTML, from the new endpoint",
    "No, it's the first time it happens",
    "as I said, thanks",
    "stop loading images above the fold lazily",
    "the meeting is at 3, not 4",
    "make it a warning, not an error",
    "the report is for managers, not engineers",
}
BACKGROUND = "The importer reads each row and keeps a running total. " * 300


@pytest.mark.parametrize("data", SETS)
def test_corrections_are_noticed(data):
    assert {prompt for prompt in data["corrections"] if not is_correction(typed_part(prompt))} <= MISJUDGED


@pytest.mark.parametrize("data", SETS)
def test_ordinary_prompts_are_not(data):
    assert {prompt for prompt in data["ordinary"] if is_correction(typed_part(prompt))} <= MISJUDGED


@pytest.mark.xfail(strict=True, reason="the words alone do not show what the user means")
@pytest.mark.parametrize("prompt", sorted(MISJUDGED))
def test_known_misjudgements(prompt):
    assert is_correction(prompt) == any(prompt in data["corrections"] for data in SETS)


def test_every_phrase_has_a_sample():
    tables = [table for name, table in vars(cue_tables).items() if name.isupper()]
    phrases = {phrase for table in tables if table.startswith("\n") for phrase in table.strip().split("\n")}
    cues = Cues({phrase: phrase for phrase in phrases})
    for prompt in [prompt for data in SETS for prompts in data.values() for prompt in prompts]:
        for sentence in sentences(prompt):
            phrases -= {phrase for phrase, _ in cues.find(plain_words(unquoted(sentence)), opens_prompt=True)}
    assert phrases == set()


def test_a_correction_at_either_end_of_a_long_prompt():
    assert not is_correction(BACKGROUND)
    assert is_correction(f"You forgot the header row. {BACKGROUND}")
    assert excerpt(f"{BACKGROUND} You forgot the header row.") == "You forgot the header row."


def test_a_short_correction_is_kept_whole_without_its_paste():
    assert excerpt("No.\nUse  `pnpm`, not npm.\n```\nnpm ERR! 404\n```") == "No. Use `pnpm`, not npm."


def test_a_long_excerpt_starts_near_the_correction_and_ends_at_a_word():
    text = excerpt("so " * 200 + "now you forgot the header row " + "and more " * 50)
    assert "you forgot the header row" in text
    assert text.endswith((" and…", " more…"))
    assert len(text) <= LONGEST_EXCERPT


def test_any_text_gives_a_short_single_line():
    rng = random.Random(1)
    pieces = [*" \n\"'`?.,:;(>-…\0\ud83d", "```", "no", "you forgot ", "don't ", "x" * 400, "<ide_selection>"]
    for _ in range(1000):
        text = excerpt("".join(rng.choices(pieces, k=rng.randint(0, 12))))
        assert len(text) <= LONGEST_EXCERPT
        assert "\n" not in text
