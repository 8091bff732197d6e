"""The private messages that players have just tapped on, which the taps' tokens can still edit.

They are kept in memory, and are only a shortcut: the outbox holds a DM for every prompt and result,
and sends it unless a screen shows the same.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

SECONDS_OPEN = 120
"""How long after a tap the player is taken to be looking at that message."""
MAX_SCREENS = 500
"""Each holds its tap's whole interaction. Past this many, the oldest gives way to a DM."""


class Seat(NamedTuple):
    bout_id: int
    number: int


Draw = Callable[[Seat], Awaitable[int | None]]
"""Edits a message to show a seat as it now stands. Returns the revision shown, if it could."""


class Tap(NamedTuple):
    user_id: int
    message_id: int
    dm_channel_id: int | None
    """None for a message in a server's channel, which its player can dismiss."""
    wall_time: float
    redraw: Draw


@dataclass
class Screen:
    seat: Seat
    tap: Tap
    revision: int | None = None
    """Of the bout as it is shown. None once the message is of no more use."""
    answers_tap: bool = True
    """It was last drawn in answer to a tap, so its player has seen it."""
    stale: bool = False
    edits: asyncio.Lock = field(default_factory=asyncio.Lock)


class Screens:
    """Each message is edited in order, and reads the database when its turn comes."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._by_message: OrderedDict[int, Screen] = OrderedDict()
        self._by_seat: dict[Seat, Screen] = {}
        self._redraws: set[asyncio.Task[bool]] = set()

    async def stop(self) -> None:
        for task in self._redraws:
            task.cancel()
        await asyncio.gather(*self._redraws, return_exceptions=True)

    def is_being_edited(self, message_id: int) -> bool:
        screen = self._by_message.get(message_id)
        return screen is not None and screen.edits.locked()

    async def answer(self, seat: Seat, tap: Tap, draw: Draw) -> None:
        """Make the tapped message the seat's screen, and draw it."""
        screen = self._by_message.setdefault(tap.message_id, Screen(seat, tap))
        self._by_message.move_to_end(tap.message_id)
        # A late tap must not take a message back from the rematch that it has gone on to.
        self._seat(screen, seat if seat.bout_id >= screen.seat.bout_id else screen.seat)
        screen.tap = screen.tap._replace(wall_time=tap.wall_time)
        self._forget_oldest()
        async with screen.edits:
            screen.tap = tap  # Only now, as a token edits nothing until its tap is answered.
            await self._draw(screen, draw, answers_tap=True)

    def changed(self, seat: Seat) -> None:
        """Redraw the seat's screen, if it has one."""
        if screen := self.of(seat):
            screen.stale = True
            self._redraws.add(task := asyncio.create_task(self.shows_current(screen)))
            task.add_done_callback(self._redraws.discard)

    def move(self, user_id: int, from_bout_id: int, seat: Seat) -> None:
        """Have a player's screen in a bout of two go on to their seat in its rematch."""
        for screen in filter(None, (self.of(Seat(from_bout_id, number)) for number in (0, 1))):
            if screen.tap.user_id == user_id:
                self._seat(screen, seat)
                self.changed(seat)
                return

    def close(self, seat: Seat) -> None:
        """Stop using a seat's screen, as a newer message has come below it."""
        self._by_seat.pop(seat, None)

    def of(self, seat: Seat) -> Screen | None:
        screen = self._by_seat.get(seat)
        return screen if screen and self._is_open(screen) else None

    async def redraw(self, message_id: int) -> bool:
        """Redraw a message if it is an open screen, and return whether it was."""
        screen = self._by_message.get(message_id)
        if screen is None or not self._is_open(screen):
            return False
        screen.stale = True
        return await self.shows_current(screen)

    async def shows_current(self, screen: Screen) -> bool:
        """Wait until the screen is up to date. False if an edit failed."""
        async with screen.edits:
            if screen.stale and screen.revision is not None:
                await self._draw(screen, screen.tap.redraw, answers_tap=False)
            return screen.revision is not None

    async def _draw(self, screen: Screen, draw: Draw, answers_tap: bool) -> None:
        screen.stale, screen.answers_tap, screen.revision = False, answers_tap, None
        screen.revision = await draw(screen.seat)

    def _is_open(self, screen: Screen) -> bool:
        return self._wall() - screen.tap.wall_time < SECONDS_OPEN

    def _seat(self, screen: Screen, seat: Seat) -> None:
        self._unseat(screen)
        screen.seat, self._by_seat[seat] = seat, screen

    def _unseat(self, screen: Screen) -> None:
        if self._by_seat.get(screen.seat) is screen:
            del self._by_seat[screen.seat]

    def _forget_oldest(self) -> None:
        while oldest := next(iter(self._by_message.values()), None):
            if self._is_open(oldest) and len(self._by_message) <= MAX_SCREENS:
                return
            self._unseat(self._by_message.pop(oldest.tap.message_id))
