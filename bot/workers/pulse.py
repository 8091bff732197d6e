"""Noting that the bot is alive, so that any time when it was not is given back to the players."""

import math

from bot.service import timekeeping
from bot.service.yard import Yard
from bot.store.bout import PlayTime

SECONDS_BETWEEN_HEARTBEATS = 60
"""After a crash, players are given back up to this much more than they lost."""


class Pulse:
    def __init__(self, yard: Yard, seconds: float) -> None:
        self._yard = yard
        self._seconds = seconds
        self.due_at = -math.inf

    async def beat(self) -> PlayTime:
        """The time, once all that was lost has been given back."""
        clock = self._yard.clock
        if self._has_lapsed():
            await timekeeping.give_back_downtime(self._yard)
        elif (now := clock.play()) < self.due_at:
            return now
        else:
            await timekeeping.note_alive(self._yard)
        self.due_at = clock.play() + self._seconds
        return clock.play()

    async def stop(self) -> None:
        was_beating, self.due_at = not self._has_lapsed(), -math.inf
        if was_beating:
            await timekeeping.note_alive(self._yard)

    def _has_lapsed(self) -> bool:
        """A whole beat goes missing when the machine sleeps or the database cannot be written."""
        return self._yard.clock.play() > self.due_at + self._seconds
