import json
import random

import pytest

from myerror.core.corrections import cues
from myerror.core.corrections.cues import LONGEST_EXCERPT, asks_to_remember, excerpt, is_correction
from myerror.core.corrections.own_prose import sentences
from myerror.host.prompts import typed_part
from support.driver import DATA

PROMPTS = json.loads((DATA / "prompts.json").read_text(encoding="utf-8"))
# Only the conversation shows that this one corrects, so it is left to Claude.
NO_CUE = "python does not exist here, it is python3"
CORRECTIONS = [*PROMPTS["corrections"], "no, don't", "That's wrong.", "use uv, not pip", "From now on answer briefly"]
REQUESTS = [
    "remember to lint",
    "Good. Please remember that we squash",
    "from now on use uv",
    "going forward, no emoji",
    "In the future, ask first",
    "next time run the tests",
    "add this to CLAUDE.md",
    "can you put that in `AGENTS.md`?",
    "save this to your memory",
]
NO_REQUESTS = ["I don't remember the flag", "fix the remember me box", "what does CLAUDE.md say?", "the next time slot"]
BACKGROUND = "The importer reads each row and keeps a running total. " * 300


def test_corrections_are_noticed_and_ordinary_prompts_are_not():
    assert [each for each in CORRECTIONS if not is_correction(each)] == [NO_CUE]
    assert [each for each in PROMPTS["ordinary"] if is_correction(typed_part(each))] == []


def test_requests_to_remember():
    assert [each for each in REQUESTS + NO_REQUESTS if asks_to_remember(each)] == REQUESTS


@pytest.mark.parametrize(("table", "samples"), [(cues._CORRECTS, CORRECTIONS), (cues._ASKS_TO_REMEMBER, REQUESTS)])
def test_every_row_has_a_sample(table, samples):
    said = [sentence for sample in samples for sentence in sentences(sample.replace("`", ""))]
    assert [row for row in table if cues._first_with((row,), said) is None] == []


def test_a_correction_at_either_end_of_a_long_prompt():
    assert not is_correction(BACKGROUND)
    assert is_correction(f"You forgot the header row. {BACKGROUND}")
    assert excerpt(f"{BACKGROUND} You forgot the header row.") == "You forgot the header row."


def test_a_short_correction_is_kept_whole_without_its_paste():
    assert excerpt("No.\nUse  `pnpm`, not npm.\n```\nnpm ERR! 404\n```") == "No. Use `pnpm`, not npm."


def test_any_text_gives_a_short_single_line():
    rng = random.Random(1)
    pieces = [*" \n\"'`?.,:;(>-…\0\ud83d", "```", "no", "you forgot ", "don't ", "x" * 400, "<ide_selection>"]
    for _ in range(1000):
        text = excerpt("".join(rng.choices(pieces, k=rng.randint(0, 12))))
        assert len(text) <= LONGEST_EXCERPT
        assert "\n" not in text
