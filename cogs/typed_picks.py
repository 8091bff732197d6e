"""Picks and `help` typed in a DM, including those typed while the bot was down."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from functools import partial

import discord
from discord.ext import commands

from bot.client.errors import explain
from bot.client.prompts import show_seat
from bot.client.responses import Interaction
from bot.client.router import pressed
from bot.errors import BadInput, Refusal
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.service.bouts import picks
from bot.service.bouts.history import with_history
from bot.service.bouts.queries import StalePrompt
from bot.service.bouts.views import SeatRef, SeatView
from bot.service.context import Actor
from bot.service.screens import Seat
from bot.ui.bouts import actions, dialogs, screens
from bot.ui.bouts.seat import seat_card
from bot.ui.card import Card
from bot.ui.presenters.catalog import presenter_for
from bot.ui.typed_orders import read_order
from bot.workers.retry import NETWORK_FAULTS, summarize_error
from cogs.base import BaseCog

log = logging.getLogger(__name__)

_MAX_PICK = 48
"""Longer text is not read as a pick. It would not fit in the id of a "which bout" button."""
_HELP = {"help", "rules", "how to play", ""}
_DMS_READ_A_SECOND = 4
_MESSAGES_READ = 10


class TypedPicks(BaseCog):
    _catching_up: asyncio.Task[None] | None = None

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not (message.guild or message.author.bot):
            await self._answer(message, sure=True)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """DMs arrive on shard 0, and a new session is not told of those that it missed."""
        if shard_id == 0:
            await self.cog_unload()
            self._catching_up = asyncio.create_task(self._catch_up(discord.utils.utcnow()))

    async def cog_unload(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    @pressed(actions.LOCK_TYPED)
    async def lock_for_bout(
        self, interaction: Interaction, actor: Actor, ref: SeatRef, shown: int, typed: str
    ) -> None:
        view = await picks.prompt_at(self.services, actor, ref)
        if (order := _read(view, typed)) is None:
            raise _not_a_pick(view)
        locked = await picks.lock(self.services, actor, ref, order, shown=shown)
        await show_seat(interaction, locked)
        if interaction.message:
            await self._remember(interaction.message, actor.user_id, locked)

    async def _remember(self, reply: discord.Message, user_id: int, locked: SeatView) -> None:
        """Keep the reply current while the pick can still change."""
        if locked.waits_for_others:
            actor = Actor(locked.bout.guild_id, user_id, "")
            await picks.remember_reply(self.services, actor, locked, reply.channel.id, reply.id)

    async def _catch_up(self, connected_at: datetime) -> None:
        """Answer what the players in live bouts typed while the bot could not hear them."""
        channel_ids = await picks.dm_channels_in_play(self.services)
        for done, channel_id in enumerate(channel_ids, start=1):
            try:
                await self._answer_missed(channel_id, connected_at)
            except (discord.HTTPException, *NETWORK_FAULTS) as error:
                log.debug("A player's DMs could not be read: %s", summarize_error(error))
            if done % _DMS_READ_A_SECOND == 0 and done < len(channel_ids):
                await asyncio.sleep(1)

    async def _answer_missed(self, channel_id: int, connected_at: datetime) -> None:
        missed, sure = [], True
        history = self.bot.get_partial_messageable(channel_id).history(limit=_MESSAGES_READ)
        async for message in history:
            if not message.author.bot:
                if message.created_at > connected_at:
                    return
                missed.append(message)
            elif missed or not (message.embeds and message.embeds[0].timestamp):
                break  # Only the outbox's messages have a timestamp, so this one is an answer.
            else:
                sure = False  # The bout may have moved on since they typed.
        if missed:
            views = await picks.prompts_of(self.services, missed[0].author.id)
            is_pick = partial(_is_pick, views)
            await self._answer(next(filter(is_pick, missed), missed[0]), sure)

    async def _answer(self, message: discord.Message, sure: bool) -> None:
        try:
            taken = await self._take(message.author, _typed_in(message), sure)
        except StalePrompt as stale:
            taken = seat_card(await with_history(self.services, stale.current), note=str(stale))
        except Exception as error:
            taken = explain(error)
        if isinstance(taken, Card):
            await message.channel.send(**taken.for_sending())
        else:
            card = seat_card(await with_history(self.services, taken), screens.after_typing)
            reply = await message.channel.send(**card.for_sending())
            await self._remember(reply, message.author.id, taken)

    async def _take(self, author: discord.abc.User, typed: str, sure: bool) -> SeatView | Card:
        """Lock a typed pick. If it, its pass or its bout is in doubt, ask for a confirming tap."""
        played = await picks.prompts_of(self.services, author.id)
        seats = [view for view in played if view.bout.position.is_fighting(view.seat)]
        seats.sort(key=lambda view: not view.rider.awaited)
        if typed and typed.lower().strip("/!?. ") in _HELP:
            usual = FudgeJoust.start(FudgeRules(), [FudgeSheet()] * 2)
            return dialogs.how_to_play_card(seats[0].bout.position if seats else usual)
        if not seats:
            raise BadInput("No bout is waiting for your pick. /joust in a server starts one.")
        if not (views := [view for view in seats if view.may_pick]):
            raise StalePrompt(seats[0], "I need no pick just now, so nothing changed.")
        views = [view for view in views if not view.rider.bystander] or views
        if not any(_read(view, typed) for view in views):
            typed, sure = _pick_within(views, typed), False
        meant = [(view, order) for view in views if (order := _read(view, typed))]
        view, order = meant[0]
        if len(meant) > 1:
            listed = sorted((view for view, _ in meant), key=lambda view: view.ref)
            return dialogs.which_bout_card(listed, order, typed)
        actor = Actor(view.bout.guild_id, author.id, author.display_name)
        await picks.require_prompted(self.services, actor, view)
        if not sure:
            return dialogs.confirm_pick_card(view, order, typed)
        self.services.screens.close(Seat(view.bout.id, view.seat))
        return await picks.lock(self.services, actor, view.ref, order)


def _typed_in(message: discord.Message) -> str:
    return " ".join(message.content.split())


def _is_pick(views: list[SeatView], message: discord.Message) -> bool:
    return any(_read(view, _typed_in(message)) for view in views)


def _read(view: SeatView, typed: str) -> dict[str, object] | None:
    with suppress(Refusal):  # It may name an opponent in another of their bouts.
        return read_order(view, typed) if len(typed) <= _MAX_PICK else None
    return None


def _pick_within(views: list[SeatView], sentence: str) -> str:
    """The pick inside a sentence, as it would be typed alone."""
    for view in views:
        if found := presenter_for(view.bout.position).find_typed(sentence):
            return ", ".join(map(str, found.values())).replace("_", " ")
    for view in views:
        read_order(view, sentence)  # Says so, if only the opponent's name is at fault.
    raise _not_a_pick(views[0])


def _not_a_pick(view: SeatView) -> BadInput:
    hint = presenter_for(view.bout.position).typing_hint
    how = f"Type a pick, such as {hint}, or use" if hint else "Use"
    return BadInput(
        f"I did not take that as a pick, so nothing changed. {how} the prompt. "
        "Type help for the rules."
    )
