"""Real time, and the time that players have really had."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.store.bout import PlayTime


@dataclass
class Clock:
    """Deadlines are kept in play time, so adding to `downtime` moves every one of them at once."""

    wall: Callable[[], float]
    downtime: float = 0

    def play(self) -> PlayTime:
        return PlayTime(self.wall() - self.downtime)

    def as_wall(self, moment: PlayTime) -> float:
        return moment + self.downtime
