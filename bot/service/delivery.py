"""The service calls that the outbox worker makes, including those for failed deliveries."""

from typing import NamedTuple

from bot.service import cards
from bot.service.bouts import engine, waiting
from bot.service.bouts.notices import BoutNews, Prompt, announce
from bot.service.challenges import ChallengeMade
from bot.service.context import Services, Transaction
from bot.service.notice import Note, Notice
from bot.service.tourneys import notices, posting
from bot.store import bouts, outbox, users
from bot.store.cards import PostedCard
from bot.store.guilds import DAY
from bot.store.outbox import Address, OutboxItem

PARKED_RETENTION_DAYS = 30

_PLACEHOLDER = Note(
    title="A message is missing here",
    text="I could not show it, and my host's log says why. Play goes on, and /bouts shows where "
    "things stand.",
)


class SentMessage(NamedTuple):
    channel_id: int
    message_id: int


async def send_later(services: Services, guild_id: int, prompt: Prompt) -> None:
    """Put off the DM of a prompt that was shown by an edit, in case its player has gone."""
    async with services.transaction(guild_id) as tx:
        bout = await bouts.get(tx.db, guild_id, prompt.bout_id)
        if bout and bout.state.revision == prompt.revision:
            waiting.send_dm_later(bout, prompt.seat, tx.play_time)
            await engine.save(tx, bout)


async def is_settled(services: Services, guild_id: int, notice: Notice) -> bool:
    """Whether the notice asks a question that has lost its point while queued."""
    reading = Transaction(services, services.db.reader, guild_id)
    return bool(notice.subject and await cards.why_settled(reading, notice.subject))


async def delivered(
    services: Services, item: OutboxItem, notice: Notice, sent: SentMessage | None
) -> None:
    """Remove an item from the outbox. `sent` is None if it took no new message."""
    address = item.address
    async with services.transaction(address.guild_id) as tx:
        await outbox.remove(tx.db, item)
        if sent is None:
            return
        if notice.subject:
            lapses_at = notice.lapses_at if isinstance(notice, ChallengeMade) else None
            await cards.note_posted(tx, PostedCard(tx.guild_id, notice.subject, *sent), lapses_at)
        if address.user_id and (item.dms_closed or sent.channel_id != item.channel_id):
            await users.note_dms(tx.db, address.user_id, sent.channel_id, closed=False)


async def thread_opened(services: Services, guild_id: int, bout_id: int, thread_id: int) -> None:
    async with services.transaction(guild_id) as tx:
        if bout := await bouts.get(tx.db, guild_id, bout_id):
            bout.channel_id = bout.state.thread_id = thread_id
            await bouts.save(tx.db, bout)
            await notices.bout_moved(tx, bout)


async def replace_with_placeholder(services: Services, item: OutboxItem) -> None:
    """Replace an item that cannot be rendered, or that Discord accepts nowhere, with a note.

    An item that is already a note is dropped.
    """
    async with services.transaction(item.address.guild_id) as tx:
        if item.kind == Note.__name__:
            await outbox.remove(tx.db, item)
        else:
            await outbox.rewrite(tx.db, item, *_PLACEHOLDER.dump())


async def refused(services: Services, item: OutboxItem, notice: Notice, why: str) -> bool:
    """Handle an item that Discord refuses at its address. Returns True if it is kept for later."""
    address = item.address
    async with services.transaction(address.guild_id) as tx:
        if address.user_id:
            await outbox.remove(tx.db, item)
            await users.note_dms(tx.db, address.user_id, item.channel_id, closed=True)
            if isinstance(notice, Prompt) and not notice.called_in_channel:
                await _mention_in_channel(tx, notice)
        elif address.channel_id:
            await outbox.remove(tx.db, item)
            if not isinstance(notice, Note):
                await _report_undelivered(tx, why)
        else:
            return await _park_or_expire(tx, item, why)
    return False


async def _park_or_expire(tx: Transaction, item: OutboxItem, why: str) -> bool:
    """A tourney's own notices never expire, as they hold only ids and are not queued again."""
    address = item.address
    latest = await outbox.first_in(tx.db, address.lane)
    if latest is None or latest.channel_id != item.channel_id:
        return False  # A GM moved it, or the bot was removed, while the item was being sent.
    if address.tourney_id:  # Its notes name members, and would be stale by the time they went out.
        await outbox.remove_kind(tx.db, address, Note.__name__)
        if item.kind == Note.__name__:
            return False
    if not item.parked:
        await outbox.park(tx.db, item)
        if address.bout_id:
            await _report_lost_channel(tx, address.bout_id, why)
        elif address.tourney_id:
            await posting.report_lost_channel(tx, address.tourney_id, why)
    elif address.bout_id and tx.wall_time - item.written_at > PARKED_RETENTION_DAYS * DAY:
        await outbox.empty(tx.db, address)
        return False
    return True


async def _report_undelivered(tx: Transaction, why: str) -> None:
    text = f"I could not post a message in your server, as {why}."
    await tx.dm_gm(Note(title="Not posted", text=text))


async def _mention_in_channel(tx: Transaction, prompt: Prompt) -> None:
    bout = await bouts.get(tx.db, tx.guild_id, prompt.bout_id)
    if bout and prompt.seat in waiting.awaited(bout, tx.wall_time):
        text = f"My DMs do not reach the player of {bout.riders[prompt.seat].name}."
        if len(bout.riders) > 2:
            # Each notice mentions every player known to be unreachable, so keep only the latest.
            text = "My DMs do not reach everyone."
            await outbox.withdraw(tx.db, Address.of_bout(bout.guild_id, bout.id), text)
        announce(tx, bout, BoutNews, text=text)


async def _report_lost_channel(tx: Transaction, bout_id: int, why: str) -> None:
    bout, guild = await bouts.get(tx.db, tx.guild_id, bout_id), await tx.guild()
    if bout is None:
        return
    note = Note(
        title=f"Bout {bout.id} cannot be posted",
        text=f"The bout of {bout.riders[0].name} goes on, but {why}. I keep its results for "
        f"{PARKED_RETENTION_DAYS} days, and post them once the channel is mended or a GM runs "
        "/gm bout move in another.",
    )
    players = {rider.player_id for rider in bout.riders if rider.wants_dms}
    for user_id in filter(None, players - {guild.last_gm_id}):
        tx.enqueue(Address.of_user(tx.guild_id, user_id), note)
    await tx.dm_gm(note)
    if (home := bout.state.terms.home_channel_id) != bout.channel_id:
        tx.enqueue(Address.of_channel(tx.guild_id, home), note.replace(calls_gm=True))
