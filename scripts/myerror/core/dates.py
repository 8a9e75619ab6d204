"""Dates and times as people type them."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta, timezone

from myerror.core.inputs import InputError

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_UNITS = {
    "seconds": timedelta(seconds=1),
    "secs": timedelta(seconds=1),
    "hours": timedelta(hours=1),
    "hrs": timedelta(hours=1),
    "minutes": timedelta(minutes=1),
    "mins": timedelta(minutes=1),
    "days": timedelta(days=1),
    "weeks": timedelta(weeks=1),
    "months": timedelta(days=30),
    "years": timedelta(days=365),
}
_DAY = _UNITS["days"]
_LONGEST = 80

_AGO = re.compile(r"(?P<count>\d+ ?|(?:an?|one|last) )(?P<unit>[a-z]+)(?: ago)?")
_EPOCH = re.compile(r"@?(\d{9,11}(?:\.\d+)?)")
_CLOCK = re.compile(
    r"(?:^|(?: at)? |(?<=\d)t)(?P<hour>\d\d?)(?=:| ?[ap]m)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,6})\d*)?)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$"
)
_YEAR_AFTER_CLOCK = re.compile(r"( \d\d:\d\d:\d\d(?: [a-z]+)?)( \d{4})\b")  # as `date` and `git log` print it
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?\.?")


def end_of(typed: str, now: datetime) -> datetime:
    """The first moment after the day, minute or second named. Like `now` it is local, unless `typed` names a zone."""
    text = " ".join(typed.lower().replace(",", " ").split())
    try:
        if len(text) <= _LONGEST:
            moment = _moment(_YEAR_AFTER_CLOCK.sub(r"\2\1", text), now)
            if 1971 <= moment.year < 3000:
                return moment
    except _AmbiguousError as error:
        raise InputError(f"{typed!r} is ambiguous: write {' or '.join(map(str, error.args))}") from None
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{typed[:_LONGEST]!r} is not a date; use a form such as {now.date()}, yesterday or '3 days ago'")


class _AmbiguousError(Exception):
    """Its arguments are the dates that could be meant."""


def _moment(text: str, now: datetime) -> datetime:
    if text == "now":
        return now
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(float(epoch[1]) + ("." not in text), timezone.utc)
    if (span := _span(text)) and span[1] < _DAY:
        return now - span[0] * span[1]
    clock = _CLOCK.search(text)
    if clock is None:
        return datetime.combine(_day(text, now.date()), time()) + _DAY
    return _at_clock(_day(text[: clock.start()] or "today", now.date()), clock)


def _span(text: str) -> tuple[int, timedelta] | None:
    """`3 days ago`, `an hour ago`, `last week` or `2h`, as a count and a unit."""
    if not (found := _AGO.fullmatch(text)):
        return None
    unit = next((unit for name, unit in _UNITS.items() if name.startswith(found["unit"])), None)
    count = found["count"].strip()
    return (int(count) if count.isdecimal() else 1, unit) if unit else None


def _at_clock(day: date, clock: re.Match[str]) -> datetime:
    hour, fraction = int(clock["hour"]), clock["fraction"] or ""
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + 12 * (clock["half"] == "pm")
    start = time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), int(fraction.ljust(6, "0")))
    length = timedelta(seconds=10 ** -len(fraction) if clock["second"] else 60)
    return datetime.combine(day, start, _zone(clock["zone"])) + length


def _zone(text: str | None) -> timezone | None:
    if not text or text.isalpha():
        return timezone.utc if text else None
    offset = timedelta(hours=int(text[1:3]), minutes=int(text[3:].lstrip(":") or 0))
    return timezone(-offset if text[0] == "-" else offset)


def _day(text: str, today: date) -> date:
    if text in ("yesterday", "today", "tomorrow"):
        return today + _DAY * (("yesterday", "today", "tomorrow").index(text) - 1)
    if weekday := _number_in(_WEEKDAYS, text.removeprefix("last ")):
        days_back = (today.isoweekday() - weekday) % 7
        return today - _DAY * (days_back or 7 * text.startswith("last "))
    if span := _span(text):
        return today - span[0] * span[1]
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, *day = (int(part) for part in found.groups() if part)
        return date(year, month, day[0]) if day else _last_day(year, month)
    if found := _YEAR_LAST.fullmatch(text):
        return _either_order(int(found[1]), int(found[2]), found[3], today)
    return _with_month_name(text, today)


def _either_order(first: int, second: int, year: str | None, today: date) -> date:
    readings = set()
    for month, day in ((first, second), (second, first)):
        try:
            readings.add(_dated(year, month, day, today))
        except ValueError:
            continue
    if len(readings) > 1:
        raise _AmbiguousError(*sorted(readings))
    (only,) = readings
    return only


def _with_month_name(text: str, today: date) -> date:
    words = [word for word in re.findall(r"\d+|[^\W\d]+", text) if word not in ("st", "nd", "rd", "th", "of", "the")]
    (name,) = (word for word in words if not word.isdecimal() and not _number_in(_WEEKDAYS, word))
    month = _number_in(_MONTHS, name)
    numbers = sorted((word for word in words if word.isdecimal()), key=lambda word: len(word) == 4)
    if not numbers:
        return _last_day(_dated(None, month, 1, today).year, month)
    if len(numbers[0]) == 4:
        (only,) = numbers
        return _last_day(int(only), month)
    day, year = numbers if len(numbers) > 1 else (numbers[0], None)
    return _dated(year, month, int(day), today)


def _dated(year: str | None, month: int, day: int, today: date) -> date:
    """Without a year, the latest such day."""
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)


def _last_day(year: int, month: int) -> date:
    return (date(year, month, 28) + 4 * _DAY).replace(day=1) - _DAY


def _number_in(names: tuple[str, ...], word: str) -> int:
    """From 1, for a name or at least its first three letters; else 0."""
    return next((number for number, name in enumerate(names, 1) if len(word) >= 3 and name.startswith(word)), 0)
