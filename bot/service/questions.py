"""Stores a request that awaits confirmation, and handles GM commands whose reply was lost."""

from typing import Any

from bot.errors import TooLate
from bot.service.context import Actor, Services, Transaction
from bot.service.notice import Note
from bot.store import gm_log, questions
from bot.store.outbox import Address


async def keep(services: Services, actor: Actor, request: dict[str, Any]) -> int:
    async with services.transaction(actor) as tx:
        return await questions.add(tx.db, tx.guild_id, actor.user_id, request, tx.wall_time)


async def take(services: Services, actor: Actor, question_id: int) -> dict[str, Any]:
    async with services.transaction(actor) as tx:
        request = await questions.take(tx.db, tx.guild_id, actor.user_id, question_id, tx.wall_time)
    if request is None:
        raise TooLate("That question has been answered, or has lapsed. Run the command again.")
    return request


async def warn_of_repeat(tx: Transaction, actor: Actor) -> None:
    """Ask before repeating an act that was saved, but whose answer never reached the GM."""
    since = tx.wall_time - questions.LIFETIME
    if actor.command and (acts := await gm_log.unanswered(tx.db, actor.command.digest, since)):
        done = [f"You {entry.act}." for entry in acts]
        tx.warn("You have already done this, but my answer was lost. Do it a second time?", done)


async def note_answered(services: Services, digest: str) -> None:
    if await gm_log.awaits_answer(services.db.reader, digest):
        async with services.db.transaction() as db:
            await gm_log.mark_answered(db, digest)


async def announce_unanswered(services: Services, digest: str | None = None) -> None:
    """Announce the saved acts of a command that got no answer or, at a start, of every such one."""
    for guild_id in await gm_log.guilds_to_announce_in(services.db.reader, digest):
        async with services.transaction(guild_id) as tx:
            for channel_id, entry in await gm_log.take_to_announce(tx.db, guild_id, digest):
                reason = f" Reason: {entry.reason}" if entry.reason else ""
                note = Note(title="Already done", text=f"The GM {entry.act}.{reason}")
                tx.enqueue(Address.of_channel(guild_id, channel_id), note)
