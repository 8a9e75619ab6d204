"""The dates that `lessons --at` takes."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product

from myerror.core.inputs import InputError, shortened

_AGO = re.compile(r"^(\d{1,4}) (day|week)s? ago")
_DAYS = ("%Y-%m-%d", "%Y %b %d")
# Each way to write the time of day, and the span that it names.
_TIMES = {
    "": timedelta(days=1),
    " %I%p": timedelta(minutes=1),
    " %H:%M": timedelta(minutes=1),
    " %H:%M:%S": timedelta(seconds=1),
    "T%H:%M:%S%z": timedelta(seconds=1),
    "T%H:%M:%S.%f%z": timedelta(milliseconds=1),
}


def end_of(typed: str, now: datetime) -> datetime:
    """Return the first moment after the day, minute or second named. It is local, unless `typed` names a zone."""
    text = typed.strip()
    if text == "now":
        return now
    text = text.replace("yesterday", "1 day ago").replace("today", "0 days ago")
    text = _AGO.sub(lambda ago: str(now.date() - timedelta(**{f"{ago[2]}s": int(ago[1])})), text)
    # A month's name comes without a year, and means the latest such day.
    for year, day, time in product(("", f"{now.year} ", f"{now.year - 1} "), _DAYS, _TIMES):
        with suppress(ValueError):
            start = datetime.strptime(year + text, day + time)
            if 1971 <= start.year < 3000 and not (year and start.date() > now.date()):
                return start + _TIMES[time]
    forms = f"{now.date()}, '{now.date()} 9:30', 'Mar 14', 'yesterday 2pm' or '3 days ago'"
    raise InputError(f"{shortened(typed, 80)!r} is not a date, or is an ambiguous one; write it as {forms}")
