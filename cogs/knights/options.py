"""The options that several of these commands share."""

import discord
from discord import app_commands

from bot.client.answers import Interaction
from bot.files import portrait
from bot.service.knights import editing
from bot.ui.knights.sheets import MOST_TYPED

TypedSheet = app_commands.Range[str, 1, MOST_TYPED]


async def portrait_in(
    interaction: Interaction, attachment: discord.Attachment | None
) -> bytes | None:
    if attachment is None:
        return None
    portrait.check_size(attachment.size)
    return await editing.shrunk(interaction.client.yard, await attachment.read())
