"""Writes each GM's act to the log, and reads the log for any member."""

from typing import NamedTuple

from bot.rules.names import clean_text
from bot.service.context import Actor, Services, Transaction
from bot.service.paging import clamp_page
from bot.store import gm_log
from bot.store.gm_log import GmLogEntry

MAX_REASON = 200
PAGE_ENTRIES = 6


class LogPage(NamedTuple):
    guild_id: int
    number: int
    pages: int
    entries: list[GmLogEntry]


def clean_reason(typed: str | None) -> str | None:
    return clean_text(typed or "", MAX_REASON, "A reason") or None


async def log_action(
    tx: Transaction,
    actor: Actor,
    act: str,
    *,
    knight_id: int | None = None,
    bout_id: int | None = None,
    reason: str | None = None,
    secret: bool = False,
) -> None:
    """Add an entry to the GM log.

    `act` follows the GM's name, as in "wounded {knight}", and contains no name itself.
    """
    entry = GmLogEntry(tx.wall_time, actor.user_id, act, clean_reason(reason), knight_id, bout_id)
    await gm_log.add(tx.db, tx.guild_id, entry, secret, *(actor.command or ()))


async def page(services: Services, guild_id: int, number: int) -> LogPage:
    db = services.db.reader
    number, pages = clamp_page(number, await gm_log.count_public(db, guild_id), PAGE_ENTRIES)
    entries = await gm_log.public(db, guild_id, (number - 1) * PAGE_ENTRIES, PAGE_ENTRIES)
    return LogPage(guild_id, number, pages, entries)
