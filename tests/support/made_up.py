"""Lessons in plain English to crowd a store with. They share everyday words with any prompt, as a real store would."""

from __future__ import annotations

import random

_AREAS = """billing checkout inventory shipping search profile analytics notification admin payroll catalog booking chat
reporting gateway scheduler importer mobile dashboard audit loyalty warehouse forum media ledger routing telemetry"""
_PARTS = """service worker handler page module class file script test job endpoint table form client parser config queue
component template index helper build query cache request version editor list"""
_FAULTS = (
    ("crashed on an empty {}", "Check for an empty {} before reading it"),
    ("returned a stale {}", "Refresh the {} after every update"),
    ("dropped the last {}", "Flush the {} before closing"),
    ("logged the whole {}", "Log only the id of the {}"),
    ("timed out on a large {}", "Process the {} in batches"),
    ("accepted an invalid {}", "Validate the {} at the boundary"),
    ("sent the same {} twice", "Give each {} a unique key"),
    ("ignored the configured {}", "Read the {} from the settings"),
    ("broke when the {} was renamed", "Search for every use of the {} first"),
    ("showed another user's {}", "Filter each {} by its owner"),
    ("lost the {} after a restart", "Write the {} to disk"),
    ("used a hard-coded {}", "Pass the {} as a parameter"),
)
_THINGS = """payload record message address price token path date name image label status batch order comment title
field response account coupon receipt locale header attachment session permission threshold currency draft row"""


def english_lessons(count: int) -> list[dict[str, str]]:
    rng = random.Random(0)
    lessons = []
    for _ in range(count):
        area, part, thing, other = (rng.choice(words.split()) for words in (_AREAS, _PARTS, _THINGS, _THINGS))
        fault, rule = rng.choice(_FAULTS)
        cause = f"The {part} assumed that the {other} never changes"
        lessons.append(
            {"title": f"The {area} {part} {fault.format(thing)}", "cause": cause, "rule": rule.format(thing)}
        )
    return lessons
