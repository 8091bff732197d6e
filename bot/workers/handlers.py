"""Sends each kind of notice. Most are simply rendered and posted."""

from contextlib import suppress
from functools import partial, singledispatch

import discord

from bot.errors import NotAllowed, TooLate
from bot.heraldry.generate import UNKNOWN
from bot.rules.contest import Ending
from bot.rules.joust import Joust
from bot.service import challenge_views, challenges, delivery, musters
from bot.service.bouts import picks
from bot.service.bouts.notices import (
    BoutEnded,
    BoutNews,
    BoutOpened,
    Occasion,
    OpenThread,
    PassRidden,
    Prompt,
    Speech,
    Speeches,
    UnnameThread,
)
from bot.service.cards import CardClosed, CardEdit
from bot.service.context import Actor
from bot.service.notice import Notice
from bot.service.tourneys import posting
from bot.store import portraits
from bot.ui import drawings
from bot.ui.bouts import status
from bot.ui.bouts.prompt import prompt_card
from bot.ui.card import Card
from bot.ui.challenge import challenge_card
from bot.ui.muster import muster_card
from bot.ui.notices import card_for
from bot.ui.picture_jobs import Drawing, knight_icon, sample_pass
from bot.ui.text import clip, escape_markdown, mention
from bot.workers.retry import suppress_permanent_error
from bot.workers.send_once import MessageSender
from bot.workers.tourney_posts import deliver_tourney_notice

_MAX_THREAD_NAME = 100

_NOTES = {
    Occasion.REMINDER: "A reminder: this bout is waiting for you.",
    Occasion.MISSED: "The deadline passed, so your knight now picks without waiting for you.",
}


@singledispatch
async def deliver(notice: Notice, sender: MessageSender) -> None:
    await sender.send(card_for(notice))


deliver.register(deliver_tourney_notice)


@deliver.register
async def _send_opening(notice: BoutOpened, sender: MessageSender) -> None:
    card = card_for(notice)
    card.picture = drawings.opening(notice.bout)
    await sender.send(card)
    if isinstance(notice.bout.position, Joust):
        await sender.picture_renderer.warm_up(sample_pass, notice.bout.guild_id)


@deliver.register
async def _send_result(notice: PassRidden | BoutEnded, sender: MessageSender) -> None:
    bout, card = notice.bout, card_for(notice)
    outcome = bout.position.outcome
    unridden = outcome and outcome.ending in (Ending.CONCESSION, Ending.RULING)
    if not (unridden or sender.item.pictures_off):
        card.picture = drawings.last_pass(bout)
    if isinstance(notice, PassRidden):
        card.icons = await _icons(notice.speeches, sender)
        await posting.relay(sender.services, bout)
    await sender.send(card)


@deliver.register
async def _send_news(notice: BoutNews, sender: MessageSender) -> None:
    await posting.relay(sender.services, notice.bout)
    await sender.send(card_for(notice))


@deliver.register
async def _send_speeches(notice: Speeches, sender: MessageSender) -> None:
    card = card_for(notice)
    card.icons = await _icons(notice.speeches, sender)
    await sender.send(card)


async def _icons(speeches: list[Speech], sender: MessageSender) -> list[Drawing]:
    db, guild_id = sender.services.db.reader, sender.item.address.guild_id
    icons = []
    for place, speech in enumerate(speeches):
        portrait = await portraits.get(db, guild_id, speech.knight_id or 0)
        icons.append(Drawing(partial(knight_icon, place, portrait, speech.arms or UNKNOWN)))
    return icons


@deliver.register
async def _post_challenge(notice: challenges.ChallengeMade, sender: MessageSender) -> None:
    guild_id = sender.item.address.guild_id
    if view := await challenge_views.still_open(sender.services, guild_id, notice.challenge_id):
        await sender.send(challenge_card(view))


@deliver.register
async def _edit_card(notice: CardEdit, sender: MessageSender) -> None:
    with suppress(TooLate, NotAllowed):  # Its melee or bout has moved on, as a later notice says.
        card = await _edited_card(notice, sender)
        with suppress_permanent_error():  # The buttons of a stale card still get the right answer.
            await sender.edit(notice.message_id, card)


async def _edited_card(notice: CardEdit, sender: MessageSender) -> Card:
    guild_id = sender.item.address.guild_id
    if isinstance(notice, musters.MusterChanged):
        return muster_card(await musters.get_muster(sender.services, guild_id, notice.muster_id))
    if isinstance(notice, challenges.ChallengeChanged):
        if view := await challenge_views.still_open(sender.services, guild_id, notice.challenge_id):
            return challenge_card(view)
        raise TooLate
    if isinstance(notice, picks.PromptChanged):
        actor = Actor(guild_id, notice.user_id or 0, "")
        return prompt_card(await picks.prompt_at(sender.services, actor, notice.ref))
    if isinstance(notice, CardClosed):
        who = f"{mention(notice.user_id)} " if notice.user_id else ""
        return Card(content=who + escape_markdown(notice.text))
    return card_for(notice)


@deliver.register
async def _send_prompt(notice: Prompt, sender: MessageSender) -> None:
    if view := await sender.prompts.submit((sender.item.address, notice), about=notice.bout_id):
        await sender.send(prompt_card(view, note=_NOTES.get(notice.occasion)))


@deliver.register
async def _open_thread(notice: OpenThread, sender: MessageSender) -> None:
    """Opens a thread for the bout. If that is impossible, it runs where it was started."""
    bout, client = notice.bout, sender.client
    if sender.item.channel_id != bout.terms.home_channel_id:
        return
    with suppress_permanent_error():
        home = client.get_channel(bout.channel_id) or await client.fetch_channel(bout.channel_id)
        if not isinstance(home, discord.TextChannel):
            return
        name = clip(f"Bout {bout.id}: {status.matchup(bout)}", _MAX_THREAD_NAME)
        thread = await sender.open_thread(home, name)
        await delivery.thread_opened(sender.services, bout.guild_id, bout.id, thread.id)


@deliver.register
async def _unname_thread(notice: UnnameThread, sender: MessageSender) -> None:
    title = f"Bout {notice.bout_id}"
    with suppress_permanent_error():
        thread = await sender.client.fetch_channel(sender.item.channel_id or 0)
        if isinstance(thread, discord.Thread) and thread.name.startswith(f"{title}:"):
            # An archived thread takes an edit only if the same request reopens it.
            await thread.edit(name=title, archived=False)
