"""Deleting a server's data, 30 days after the bot was removed from it."""

from bot.service.yard import Work, Yard
from bot.store import absences, purge, timers
from bot.store.bout import PlayTime
from bot.store.guilds import DAY
from bot.store.timers import Timer

TIMER = "forget server"
DAYS_KEPT = 30

_NO_SERVER = 0
"""A server's own timers stop while the bot is out of it, so this one belongs to none."""


async def start_countdown(work: Work) -> None:
    due_at = work.soonest_due = PlayTime(work.play + DAYS_KEPT * DAY)
    await timers.put(work.db, Timer(TIMER, work.guild_id, _NO_SERVER, due_at, background=True))


async def attend(yard: Yard, timer: Timer) -> None:
    """The timer stays due until the last of the data has gone, or the bot is let back in."""
    async with yard.db.transaction() as db:
        still_out = timer.subject_id in await absences.guild_ids(db)
        if still_out and not await purge.some_of(db, timer.subject_id):
            return
        await timers.clear(db, TIMER, timer.subject_id, _NO_SERVER)
    await purge.empty_journal(yard.db.reader)
