"""Answering for an act that may have to be confirmed first."""

from collections.abc import Awaitable

from bot.client.answers import Interaction, reply, update
from bot.errors import NeedsConfirmation
from bot.ui.card import say
from bot.ui.gm.confirm import confirm_card


async def do_or_ask(interaction: Interaction, act: Awaitable[str], confirm_id: str) -> None:
    """`act` gives the sentence to answer with. The answer to Confirm replaces the question."""
    try:
        card = say(await act)
    except NeedsConfirmation as question:
        card = confirm_card(question, confirm_id)
    await (update if interaction.custom_id == confirm_id else reply)(interaction, card)
