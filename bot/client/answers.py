"""Answering an interaction within Discord's three seconds, however long the work takes."""

import asyncio
from typing import Any

import discord

from bot.errors import TooLate
from bot.ui.card import Card

SECONDS_BEFORE_DEFERRING = 1.5

Interaction = discord.Interaction[Any]


class _Patience:
    """Defers the interaction unless it is answered first."""

    def __init__(self, interaction: Interaction) -> None:
        self._deferral: asyncio.Task[object] | None = None
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(SECONDS_BEFORE_DEFERRING, self._defer, interaction)

    def _defer(self, interaction: Interaction) -> None:
        self._deferral = asyncio.create_task(interaction.response.defer(ephemeral=True))

    async def end(self) -> None:
        self._alarm.cancel()
        if self._deferral:
            await self._deferral


def start_waiting(interaction: Interaction) -> None:
    interaction.extras[_Patience] = _Patience(interaction)


async def _already_acknowledged(interaction: Interaction) -> bool:
    if patience := interaction.extras.pop(_Patience, None):
        await patience.end()
    return interaction.response.is_done()


async def reply(interaction: Interaction, card: Card) -> None:
    """For the member's eyes only."""
    if await _already_acknowledged(interaction):
        await interaction.followup.send(**card.for_sending(), ephemeral=True)
    else:
        await interaction.response.send_message(**card.for_sending(), ephemeral=True)


async def reply_in_public(interaction: Interaction, card: Card) -> None:
    if not await _already_acknowledged(interaction):
        await interaction.response.send_message(**card.for_sending())
        return
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        # The first message after a private deferral is private too, so use it up.
        await interaction.edit_original_response(content="Done.")
    await interaction.followup.send(**card.for_sending())


async def update(interaction: Interaction, card: Card) -> None:
    """Replace the message that was pressed."""
    if await _already_acknowledged(interaction):
        await interaction.edit_original_response(**card.for_editing())
    else:
        await interaction.response.edit_message(**card.for_editing())


async def open_form(interaction: Interaction, form: discord.ui.Modal) -> None:
    if await _already_acknowledged(interaction):
        raise TooLate("I was too slow to open that form. Please try again.")
    form.stop()
    await interaction.response.send_modal(form)
