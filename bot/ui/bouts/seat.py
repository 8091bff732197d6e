"""A player's own message for a bout: their prompt or the result, with the last pass's picture."""

from collections.abc import Callable

from bot.service.bouts.views import SeatView
from bot.store.bout_models import Status
from bot.ui import drawings
from bot.ui.bouts import channel, screens
from bot.ui.bouts.prompt import prompt_card
from bot.ui.card import Card
from bot.ui.text import escape_markdown


def seat_card(
    view: SeatView,
    screen: Callable[[SeatView], screens.Screen] = screens.current,
    note: str | None = None,
) -> Card:
    ended = view.bout.status is Status.ENDED
    card = channel.ended_card(view) if ended else prompt_card(view, screen(view))
    card.content = escape_markdown(note) if note else _rematch_line(view)
    if view.bout.status is not Status.VOID:
        card.picture = drawings.last_pass(view.bout, view.earlier_rounds)
    return card


def _rematch_line(view: SeatView) -> str | None:
    if view.rematch_from is None:
        return None
    if view.rematch_from == view.rider.player_id:
        return "Your rematch is on offer. It starts once your opponent agrees."
    opponent = escape_markdown(view.bout.names[1 - view.seat])
    return f"{opponent} offers a rematch. Press **Rematch** to accept."
