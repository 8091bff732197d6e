"""Delivers a player's prompts and result by DM, unless a message that they tapped shows them."""

from contextlib import suppress

from bot.errors import Refusal
from bot.service import delivery
from bot.service.bouts import picks
from bot.service.bouts.notices import BoutEnded, Occasion, Prompt
from bot.service.bouts.views import SeatView
from bot.service.context import Actor
from bot.service.screens import Screen, Seat
from bot.ui.bouts.seat import seat_card
from bot.ui.card import Card
from bot.workers.handlers.registry import deliver
from bot.workers.send_once import MessageSender

_NOTES = {
    Occasion.REMINDER: "A reminder: this bout is waiting for you.",
    Occasion.MISSED: "The deadline passed.",
}


@deliver.register
async def _send_prompt(notice: Prompt, sender: MessageSender) -> None:
    services, seat = sender.services, Seat(notice.bout_id, notice.seat)
    screen = await _drawn_screen(sender, seat) if notice.occasion is Occasion.NEW_PASS else None
    if screen and screen.revision == notice.revision:
        _, message_id, dm_channel_id, *_ = screen.tap
        if dm_channel_id:
            sender.sent = delivery.SentMessage(dm_channel_id, message_id)
        if not (notice.called_in_channel or (dm_channel_id and screen.answers_tap)):
            await delivery.send_later(services, sender.guild_id, notice)
    elif (view := await _seat_now(sender, seat)) and notice.is_due(view):
        await sender.send(seat_card(view, note=_NOTES.get(notice.occasion)))


@deliver.register
async def _send_ending(notice: BoutEnded, sender: MessageSender) -> None:
    if await _drawn_screen(sender, seat := Seat(notice.bout.id, notice.seat)):
        return
    if (view := await _seat_now(sender, seat)) and notice.is_due(view):
        await sender.send(seat_card(view))


async def _seat_now(
    sender: MessageSender, seat: Seat, user_id: int | None = None
) -> SeatView | None:
    """The seat as it stands, unless it has another player than this user, or the addressee."""
    actor = Actor(sender.guild_id, user_id or sender.item.address.user_id or 0, "")
    with suppress(Refusal):
        return await picks.seat_now(sender.services, actor, seat)
    return None


async def _drawn_screen(sender: MessageSender, seat: Seat) -> Screen | None:
    """The addressee's screen for a seat once it is up to date, if they have one that works."""
    screens = sender.services.screens
    screen = screens.of(seat)
    if screen is None or screen.tap.user_id != sender.item.address.user_id:
        return None
    async with sender.locks_released():
        return screen if await screens.shows_current(screen) else None


@deliver.register
async def _redraw_prompt(notice: picks.PromptChanged, sender: MessageSender) -> None:
    screen = await _drawn_screen(sender, seat := Seat(*notice.ref[:2]))
    if screen and screen.tap.message_id == notice.message_id:
        return
    view = await _seat_now(sender, seat, notice.user_id)
    if view and view.ref == notice.ref and view.bout.status.live:  # Or a later notice has the news.
        await edit_in_turn(sender, notice.message_id, seat_card(view))


async def edit_in_turn(sender: MessageSender, message_id: int, card: Card) -> None:
    """Edits a message, but redraws one that is a player's screen, in order with their taps."""
    screens = sender.services.screens
    if not await screens.redraw(message_id):
        await sender.edit(message_id, card)
        await screens.redraw(message_id)  # In case it was tapped during the edit.
