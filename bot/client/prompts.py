"""Shows a player their own prompt or result, in the message that they tapped where it can."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client.responses import Interaction, acknowledge, reply, update
from bot.errors import Refusal
from bot.service.bouts import picks
from bot.service.bouts.history import with_history
from bot.service.bouts.views import SeatRef, SeatView
from bot.service.context import Actor
from bot.service.screens import Seat, Tap
from bot.ui.bouts import actions, screens
from bot.ui.bouts.seat import seat_card
from bot.ui.card import say
from bot.ui.ids import Press
from bot.workers.retry import NETWORK_FAULTS, summarize_error

log = logging.getLogger(__name__)

_Build = Callable[[SeatView], screens.Screen]


def _private_message(interaction: Interaction) -> discord.Message | None:
    tapped = interaction.message
    return tapped if tapped and (tapped.flags.ephemeral or not interaction.guild_id) else None


def is_on_own_result(interaction: Interaction) -> bool:
    tapped = _private_message(interaction)
    rows = tapped.components if tapped else ()
    ids = (p.custom_id for row in rows if isinstance(row, discord.ActionRow) for p in row.children)
    return any(Press.read(each).action == actions.DOWNLOAD for each in ids if each)


async def show_seat(
    interaction: Interaction,
    view: SeatView,
    screen: _Build = screens.current,
    note: str | None = None,
    in_place: bool = True,
) -> None:
    """Redraws the tapped message if it is private and `in_place`, or else replies in private."""
    if in_place and _private_message(interaction):
        await show_in_place(interaction, view.bout.guild_id, view.ref, screen, note)
    else:
        view = await with_history(interaction.client.services, view)
        await reply(interaction, seat_card(view, screen, note))


async def show_in_place(
    interaction: Interaction,
    guild_id: int,
    ref: SeatRef,
    screen: _Build = screens.current,
    note: str | None = None,
) -> None:
    """Turns the tapped message into the seat as it now stands, and keeps the token to do so again.

    `screen` is shown only if the bout is still at `ref`. Await nothing between a tap's transaction
    and this, or the outbox may send by DM what is shown here.
    """
    services, tapped = interaction.client.services, _private_message(interaction)
    assert tapped, "a prompt must not replace a public message"
    actor = Actor(guild_id, interaction.user.id, "")

    async def answer(view: SeatView) -> None:
        card = seat_card(view, screen if view.ref == ref else screens.current, note)
        same_picture = view.bout.status.live and _was_tapped_at(interaction, view)
        await update(interaction, card, keep_picture=same_picture)

    if services.screens.is_being_edited(tapped.id):
        await acknowledge(interaction)
    dm_channel_id = None if interaction.guild_id else interaction.channel_id
    redraw = partial(_redraw, interaction, actor)
    tap = Tap(actor.user_id, tapped.id, dm_channel_id, services.clock.wall(), redraw)
    draw = partial(_draw, interaction, actor, answer)
    await services.screens.answer(Seat(ref.bout_id, ref.seat), tap, draw)


async def _draw(
    interaction: Interaction, actor: Actor, show: Callable[[SeatView], Awaitable[None]], seat: Seat
) -> int | None:
    try:
        view = await picks.seat_now(interaction.client.services, actor, seat)
    except Refusal as refusal:
        await update(interaction, say(str(refusal)), keep_picture=False)
        return None
    await show(view)
    return view.bout.revision


async def _redraw(interaction: Interaction, actor: Actor, seat: Seat) -> int | None:
    async def show(view: SeatView) -> None:
        await update(interaction, seat_card(view), keep_picture=False)

    try:
        return await _draw(interaction, actor, show, seat)
    except (discord.HTTPException, sqlite3.OperationalError, *NETWORK_FAULTS) as error:
        log.warning("A prompt could not be edited: %s", summarize_error(error))
        return None


def _was_tapped_at(interaction: Interaction, view: SeatView) -> bool:
    """Whether the tapped button belongs to this very pass."""
    arguments = (Press.read(interaction.custom_id or "").written or "").split(":")
    return arguments[: len(view.ref)] == list(map(str, view.ref))
