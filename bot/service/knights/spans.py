"""A stretch of a server's calendar, as a reader can be told of it."""

import math
from typing import NamedTuple

from bot.store.guilds import DAY, Calendar

_ROUNDING = 0.001
"""Seconds by which a sum of clock times may be off."""


class Span(NamedTuple):
    days: int
    ends_at: float | None
    """In real time. None where the days are the GM's to advance."""


def span(seconds: float, calendar: Calendar, wall: float) -> Span:
    days = math.ceil((seconds - _ROUNDING) / DAY)
    return Span(days, wall + seconds if calendar.stopped_at is None else None)
