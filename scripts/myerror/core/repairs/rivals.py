"""Several repairs of one mistake, each kept with the directory in which it worked."""

from __future__ import annotations

from myerror.core.mistakes.mistake import where
from myerror.core.shell.places import is_absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.specs import MistakeSpec, RepairSpec

_MOST_RIVALS = 5


def repairs_of(spec: MistakeSpec) -> list[RepairSpec]:
    """Those that may be advised, the newest first."""
    return [each for each in (spec.get("repair", {}), *spec.get("rivals", ())) if each.get("advice")]


def merged(new: MistakeSpec, old: MistakeSpec) -> MistakeSpec:
    """The newer repair takes the older one's place, except in another package."""
    [repair] = repairs_of(new)
    others = [each for each in repairs_of(old) if _package(each) != _package(repair)] if "place" in repair else []
    return with_repairs(new, [repair, *(each for each in others if "place" in each)][: 1 + _MOST_RIVALS])


def with_repairs(spec: MistakeSpec, repairs: list[RepairSpec]) -> MistakeSpec:
    changed = spec.copy()
    changed["repair"] = repairs[0] if repairs else {"how": "advice", "advice": ""}
    changed.pop("rivals", None)
    if repairs[1:]:
        changed["rivals"] = repairs[1:]
    return changed


def nearest(repairs: list[RepairSpec], place: str) -> RepairSpec:
    """The one that worked closest to this directory."""

    def closeness(repair: RepairSpec) -> tuple[int, bool]:
        parts = [part for part in _package(repair).split("/") if part != "."]
        shared = sum(parts[:end] == place.split("/")[:end] for end in range(1, len(parts) + 1))
        return shared, shared == len(parts)

    return max(repairs, key=closeness)


def rule_for(repairs: list[RepairSpec]) -> str:
    if len({(each.get("before"), each.get("general") or each.get("new")) for each in repairs}) == 1:
        return repairs[0]["advice"]
    return " ".join(
        f"In {where(_package(each))}: {each['advice'][0].lower()}{each['advice'][1:]}"
        for each in sorted(repairs, key=_package)
    )


def _package(repair: RepairSpec) -> str:
    place = repair.get("place") or "."
    return "." if is_absolute(place) else place
