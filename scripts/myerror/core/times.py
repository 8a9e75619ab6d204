"""Spans of time, in seconds. A moment is seconds since the Unix epoch."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
