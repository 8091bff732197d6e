"""Delivers a tourney's notices: its card, announcements and the herald's posts.

Each is built from the tourney as it stands, and is skipped if it went out of date while queued.
"""

from bot.service.knights.queries import by_id
from bot.service.tourneys import herald_views, posting, views
from bot.service.tourneys.herald import (
    BoutPost,
    PassesPost,
    Post,
    PostWithdrawn,
    RecapPost,
    ResultsPost,
    RidingResumes,
)
from bot.service.tourneys.notices import (
    CardStale,
    ChampionCrowned,
    EntryRequested,
    KnightUnfit,
    RoundHeld,
    SomeoneCrowned,
    TimingChanged,
    TourneyNotice,
)
from bot.store.cards import PostedCard
from bot.store.tourney_models import LoadedTourney, Phase
from bot.ui.card import Card
from bot.ui.tourneys import announcements, crowning, editing, herald
from bot.ui.tourneys.card import tourney_card
from bot.workers.handlers.bouts import speakers_icons
from bot.workers.handlers.registry import deliver
from bot.workers.retry import suppress_permanent_error
from bot.workers.send_once import MessageSender


@deliver.register
async def _redraw_card(notice: CardStale, sender: MessageSender) -> None:
    view = await views.tourney_view(sender.services, sender.guild_id, notice.tourney_id)
    await _publish(notice, tourney_card(view, live=False), sender)


@deliver.register
async def _announce_hold(notice: RoundHeld, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if title := views.held_round(loaded):
        await sender.send(announcements.held_card(loaded, title))


@deliver.register
async def _announce_unfit(notice: KnightUnfit, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if loaded.record.phase is not Phase.RUNNING:
        return
    for match in await herald_views.matches(sender.services, loaded, [notice.key]):
        wait = match.fixture.healing_wait
        if wait and notice.knight_id in wait.knights:
            await sender.send(announcements.unfit_card(loaded, match, notice.knight_id))


@deliver.register
async def _announce_entry(notice: EntryRequested, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    knight = await by_id(sender.services.db.reader, sender.guild_id, notice.knight_id)
    await sender.send(announcements.entry_card(loaded.record, knight.id, knight.name))


@deliver.register
async def _announce_champion(notice: ChampionCrowned, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if notice.knight_id == loaded.record.champion_id:
        card = announcements.champion_card(loaded, notice.knight_id)
        await sender.send_or_edit(notice.subject, card)


@deliver.register
async def _announce_crowning(notice: SomeoneCrowned, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if loaded.crowning and notice.knight_id == loaded.record.champion_id:
        await sender.send(crowning.crowning_card(loaded))


@deliver.register
async def _announce_new_time(notice: TimingChanged, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if loaded.record.phase is Phase.SIGN_UP:
        await sender.send(editing.new_time_card(loaded, notice.first))


@deliver.register
async def _announce_next_bout(notice: RidingResumes, sender: MessageSender) -> None:
    loaded = await _load(notice, sender)
    if upcoming := await herald_views.upcoming(sender.services, loaded, notice.upcoming):
        await sender.send(herald.reopening_card(loaded, upcoming))


@deliver.register
async def _post_results(post: ResultsPost, sender: MessageSender) -> None:
    loaded = await _load(post, sender)
    if ended := await herald_views.matches(sender.services, loaded, post.keys):
        await _tell(post, loaded, herald.results_card(loaded, ended), sender)


@deliver.register
async def _post_recap(post: RecapPost, sender: MessageSender) -> None:
    loaded = await _load(post, sender)
    async with sender.locks_released():  # Its odds are slow to work out.
        recap = await herald_views.recap(sender.services, loaded, post)
    if recap:
        upcoming = await herald_views.upcoming(sender.services, loaded, post.upcoming)
        await _publish(post, herald.recap_card(loaded, recap, upcoming), sender)


@deliver.register
async def _post_passes(post: PassesPost, sender: MessageSender) -> None:
    await _tell_passes(post, await _load(post, sender), sender)


@deliver.register
async def _post_bout(post: BoutPost, sender: MessageSender) -> None:
    loaded = await _load(post, sender)
    match = next((f.match for f in loaded.fixtures.values() if f.bout_id == post.bout_id), None)
    if match and match.was_ridden:
        await _tell_passes(post, loaded, sender)
    elif match and match.result:
        ended = await herald_views.matches(sender.services, loaded, [match.key])
        await _tell(post, loaded, herald.results_card(loaded, ended), sender)


async def _tell_passes(
    post: PassesPost | BoutPost, loaded: LoadedTourney, sender: MessageSender
) -> None:
    if passes := await herald_views.passes_of(sender.services, loaded, post):
        card = herald.passes_card(loaded, passes)
        card.icons = await speakers_icons(passes.speeches, sender)
        await _tell(post, loaded, card, sender)


async def _tell(post: Post, loaded: LoadedTourney, card: Card, sender: MessageSender) -> None:
    if upcoming := await herald_views.upcoming(sender.services, loaded, post.upcoming):
        herald.add_upcoming(card, loaded, upcoming)
    await _publish(post, card, sender)


@deliver.register
async def _withdraw_post(post: PostWithdrawn, sender: MessageSender) -> None:
    if old := await sender.posted(post.subject):
        await _delete(old, sender)
        await posting.post_deleted(sender.services, sender.guild_id, post.subject)


async def _load(notice: TourneyNotice, sender: MessageSender) -> LoadedTourney:
    return await views.load_tourney(sender.services, sender.guild_id, notice.tourney_id)


async def _publish(post: Post | CardStale, card: Card, sender: MessageSender) -> None:
    """Posts or edits the card, and deletes a copy in a channel that the tourney has left."""
    old = await sender.posted(post.subject)
    if old and old.channel_id != sender.item.channel_id:
        await _delete(old, sender)
    await sender.send_or_edit(post.subject, card)


async def _delete(posted: PostedCard, sender: MessageSender) -> None:
    channel = sender.client.get_partial_messageable(posted.channel_id, guild_id=posted.guild_id)
    with suppress_permanent_error():  # It may be gone already, or out of reach.
        await channel.get_partial_message(posted.message_id).delete()
