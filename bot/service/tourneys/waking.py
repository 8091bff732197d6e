"""Having a tourney move on, and its card catch up, after the transaction that changed it."""

from bot.service.tourneys.notices import CardStale, proclaim
from bot.service.yard import Work, Yard
from bot.store import tourney_post, tourneys
from bot.store.bout import AT_ONCE, PlayTime
from bot.store.guilds import MINUTE
from bot.store.timers import Timer
from bot.store.tourney import Event

CARD_LAG = 5 * MINUTE
"""Picks and passes are many, so all of those in this time share one edit of the card."""


async def wake(work: Work, event: Event, background: bool = False) -> None:
    await tourneys.stir(work.db, event.guild_id, event.id)
    await work.set_timer(tourneys.TIMER, event.id, AT_ONCE, background)


async def redraw(work: Work, event: Event) -> None:
    if not await tourney_post.is_queued(work.db, event, CardStale.__name__):
        proclaim(work, event, CardStale)


async def redraw_soon(work: Work, tourney_id: int) -> None:
    if await tourney_post.card_due_at(work.db, work.guild_id, tourney_id) is None:
        await work.set_timer(tourneys.CARD_TIMER, tourney_id, PlayTime(work.play + CARD_LAG))


async def redraw_when_due(yard: Yard, timer: Timer) -> None:
    async with yard.work(timer.guild_id) as work:
        await work.set_timer(timer.kind, timer.subject_id, None)
        if event := await tourneys.get(work.db, timer.guild_id, timer.subject_id):
            await redraw(work, event)
