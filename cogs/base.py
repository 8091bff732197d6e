"""Base classes for the cogs."""

from dataclasses import replace
from typing import ClassVar

from discord.ext import commands

from bot.client.responses import Interaction, add_picture, reply_in_public
from bot.client.tiltyard import Tiltyard
from bot.service import cards
from bot.store.bout_models import PlayTime
from bot.store.cards import PostedCard
from bot.ui.card import Card


class BaseCog(commands.Cog):
    def __init__(self, bot: Tiltyard) -> None:
        self.bot = bot
        self.services = bot.services
        bot.router.add(self)


class GmCog(BaseCog):
    """A cog whose commands are registered under `/gm`, or under `/gm <family>`."""

    family: ClassVar[str | None] = None


async def post_card(
    interaction: Interaction, card: Card, subject: str, lapses_at: PlayTime
) -> None:
    """Answer in public with a card that is then kept current. See `bot.service.cards`.

    Its picture follows by an edit, so that a crash while drawing leaves a card that works.
    """
    message_id = await reply_in_public(interaction, replace(card, picture=None))
    if message_id and interaction.guild_id and interaction.channel_id:
        posted = PostedCard(interaction.guild_id, subject, interaction.channel_id, message_id)
        await cards.remember(interaction.client.services, posted, lapses_at)
    await add_picture(interaction, card)
