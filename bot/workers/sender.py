"""Emptying the outbox: each lane in order, and no lane waiting on another."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.service.bouts import delivery
from bot.service.notice import Notice
from bot.service.yard import Yard
from bot.store import outbox
from bot.store.outbox import Letter
from bot.workers.carriers import carry
from bot.workers.crew import Crew
from bot.workers.errand import Errand
from bot.workers.faults import INVALID_FORM_BODY, persistently, why_refused

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 32
_SECONDS_FOR_ONE_TRY = 30


class Sender:
    def __init__(self, client: discord.Client, yard: Yard) -> None:
        self._client = client
        self._yard = yard
        self._crew = Crew()
        self._slots = asyncio.Semaphore(_MOST_AT_ONCE)
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._newest_inherited = 0

    async def start(self) -> None:
        """Letters left by an earlier run may have gone out just before it stopped."""
        self._newest_inherited = await outbox.newest_id(self._yard.db.reader)
        self.wake(await outbox.open_lanes(self._yard.db.reader))

    async def stop(self) -> None:
        await self._crew.dismiss()

    def wake(self, lanes: Iterable[str]) -> None:
        for lane in lanes:
            self._crew.call(lane, partial(self._empty, lane))

    async def _empty(self, lane: str) -> None:
        while letter := await persistently(partial(outbox.first_in, self._yard.db.reader, lane)):
            if not await self._deliver(letter):
                return

    async def _deliver(self, letter: Letter) -> bool:
        """False if the letter stays, and holds up its lane."""
        errand = Errand(self._client, self._yard, letter, letter.id <= self._newest_inherited)
        try:
            notice = Notice.load(letter.kind, letter.notice)
            await persistently(partial(self._try, notice, errand))
        except discord.HTTPException as error:
            if error.code != INVALID_FORM_BODY:
                log.info("Discord refused a letter in %s: %s", letter.address.lane, error)
                refuse = partial(delivery.refused, self._yard, errand.letter, notice)
                await persistently(partial(refuse, why_refused(error)))
                return letter.address.bout_id is None
            log.error("Dropped a %s that Discord found invalid: %s", letter.kind, error)
        except Exception:
            log.exception("Dropped a %s that could not be drawn", letter.kind)
        await persistently(partial(delivery.delivered, self._yard, letter, errand.sent_to))
        return True

    async def _try(self, notice: Notice, errand: Errand) -> None:
        # A channel takes its letters one at a time, so a slow one cannot use up every slot.
        place = errand.letter.channel_id or errand.letter.address.lane
        turn = self._turns.setdefault(place, asyncio.Lock())
        async with turn, self._slots, asyncio.timeout(_SECONDS_FOR_ONE_TRY):
            await carry(notice, errand)
