"""`/bouts`, and the buttons of a result."""

from discord import app_commands

from bot.client.interactions import actor_of
from bot.client.responses import Interaction, reply, show_page, update
from bot.client.router import pressed
from bot.service import challenge_views, musters
from bot.service.bouts import download, lifecycle, picks, queries
from bot.service.context import Actor
from bot.service.gm import pending
from bot.ui.bouts import actions, result, round_pages
from bot.ui.bouts.overview import OLDER_BOUTS, older_card, overview_card, with_pending
from bot.ui.card import say
from bot.ui.gm import download_card
from bot.ui.knights.actions import WHAT_WAITS
from bot.ui.muster import with_musters
from cogs.base import BaseCog
from cogs.joust import challenges_to_anyone


class Bouts(BaseCog):
    @app_commands.command()
    async def bouts(self, interaction: Interaction) -> None:
        """What waits for you, and whom everyone is waiting for"""
        await self.what_waits(interaction, actor_of(interaction))

    @pressed(WHAT_WAITS)
    async def what_waits(self, interaction: Interaction, actor: Actor) -> None:
        own = await picks.prompts_of(self.services, actor.user_id, actor.guild_id)
        unanswered = await challenge_views.involving(self.services, actor)
        unanswered += await challenges_to_anyone(interaction)
        page = await queries.under_way(self.services, actor.guild_id)
        card = overview_card(actor.user_id, own, unanswered, page)
        card = with_musters(card, await musters.involving(self.services, actor))
        for_gm = await pending.for_gm(self.services, actor)
        await reply(interaction, with_pending(card, actor.guild_id, for_gm))

    @pressed(OLDER_BOUTS)
    async def older(self, interaction: Interaction, actor: Actor, before: int) -> None:
        page = await queries.under_way(self.services, actor.guild_id, before)
        await update(interaction, older_card(page))

    @pressed(actions.RIDE_ON)
    async def ride_on(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        agreed = await lifecycle.ride_on(self.services, actor, bout_id)
        text = "You ride on." if agreed else "You ride on once your opponent presses Ride on too."
        await reply(interaction, say(text))

    @pressed(actions.SHOW_DICE)
    async def show_dice(
        self, interaction: Interaction, actor: Actor, bout_id: int, number: int, prefix: str
    ) -> None:
        dice = await queries.get_dice(self.services, actor.guild_id, bout_id, number, prefix)
        await reply(interaction, result.dice_card(dice))

    @pressed(actions.DOWNLOAD)
    async def download(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        written = await download.download(self.services, actor.guild_id, bout_id)
        await reply(interaction, download_card(bout_id, written))


class RoundPagesCog(BaseCog):
    @pressed(round_pages.SHOW_DICE)
    async def show_dice(
        self,
        interaction: Interaction,
        actor: Actor,
        bout_id: int,
        first: int,
        last: int,
        page: int,
        prefix: str,
    ) -> None:
        numbers = range(first, last + 1)
        dice = await queries.get_rounds(self.services, actor.guild_id, bout_id, numbers, prefix)
        await show_page(interaction, round_pages.page_card(dice, actor.user_id, page))

    @pressed(round_pages.OPEN)
    async def open(self, interaction: Interaction, actor: Actor, bout_id: int, number: int) -> None:
        await self.turn_page(interaction, actor, bout_id, number, 0)

    @pressed(round_pages.TURN_PAGE)
    async def turn_page(
        self, interaction: Interaction, actor: Actor, bout_id: int, number: int, page: int
    ) -> None:
        await self.show_dice(interaction, actor, bout_id, number, number, page, "")
