"""What the sender asks of the service, and what follows when a letter cannot be delivered."""

from bot.service.bouts import waiting
from bot.service.bouts.notices import BoutNews, Occasion, Prompt, announce
from bot.service.bouts.views import SeatView, seat_view
from bot.service.notice import Note, Notice
from bot.service.yard import Work, Yard
from bot.store import bouts, outbox, people
from bot.store.outbox import Address, Letter


async def prompt_to_send(yard: Yard, address: Address, prompt: Prompt) -> SeatView | None:
    """None if it has been answered or overtaken while it waited."""
    bout = await bouts.get(yard.db.reader, address.guild_id, prompt.bout_id)
    if bout is None or bout.riders[prompt.seat].player_id != address.user_id:
        return None
    view = seat_view(bout, prompt.seat, yard.clock)
    if prompt.occasion is Occasion.MISSED:
        return view if bout.state.status.live else None
    wanted = view.rider.awaited or view.rider.offers
    return view if wanted and bout.state.revision == prompt.revision else None


async def delivered(yard: Yard, letter: Letter, channel_id: int | None) -> None:
    """`channel_id` is where it went, or None if it turned out not to be needed."""
    user_id = letter.address.user_id
    async with yard.work(letter.address.guild_id) as work:
        await outbox.remove(work.db, letter)
        if user_id and channel_id and (letter.dms_closed or channel_id != letter.channel_id):
            await people.note_dms(work.db, user_id, channel_id, closed=False)


async def thread_opened(yard: Yard, guild_id: int, bout_id: int, thread_id: int) -> None:
    async with yard.work(guild_id) as work:
        if bout := await bouts.get(work.db, guild_id, bout_id):
            bout.channel_id = thread_id
            await bouts.save(work.db, bout)


async def refused(yard: Yard, letter: Letter, notice: Notice, why: str) -> None:
    """Discord will not take the letter where it is addressed, so trying again is no use."""
    address = letter.address
    async with yard.work(address.guild_id) as work:
        if address.user_id:
            await outbox.remove(work.db, letter)
            await people.note_dms(work.db, address.user_id, letter.channel_id, closed=True)
            if isinstance(notice, Prompt) and not notice.called_in_channel:
                await _call_in_channel(work, notice)
        elif address.bout_id is None:
            await outbox.remove(work.db, letter)
        elif not letter.parked:
            await outbox.park(work.db, letter)
            await _report_lost_channel(work, address.bout_id, why)


async def _call_in_channel(work: Work, prompt: Prompt) -> None:
    bout = await bouts.get(work.db, work.guild_id, prompt.bout_id)
    if bout and prompt.seat in waiting.awaited(bout, work.wall):
        text = f"My DMs do not reach the player of {bout.riders[prompt.seat].name}."
        announce(work, bout, BoutNews, text=text)


async def _report_lost_channel(work: Work, bout_id: int, why: str) -> None:
    bout, guild = await bouts.get(work.db, work.guild_id, bout_id), await work.guild()
    if bout is None:
        return
    note = Note(
        title=f"Bout {bout.id} cannot be posted",
        text=f"The bout of {bout.riders[0].name} goes on, but {why}. Nothing is lost: once a GM "
        "runs /gm bout move in a channel where I can post, the results follow there.",
    )
    players = {rider.player_id for rider in bout.riders if rider.wants_dms}
    for user_id in filter(None, players | {guild.last_gm_id}):
        work.post(Address.of_user(work.guild_id, user_id), note)
    if (home := bout.state.terms.home_channel_id) != bout.channel_id:
        call = note.but(role_id=guild.settings.gm_role_id)
        work.post(Address.of_channel(work.guild_id, home), call)
