"""`/bouts`, the buttons of a result, and the answer to a button that is no longer known."""

from contextlib import suppress

from discord import app_commands

from bot.client.interactions import actor_of
from bot.client.prompts import is_on_own_result, show_in_place, show_seat
from bot.client.responses import Interaction, reply, show_page, update
from bot.client.router import pressed
from bot.errors import Refusal
from bot.service import challenge_views, musters, spectators
from bot.service.bouts import download, lifecycle, picks, queries
from bot.service.bouts.views import SeatView
from bot.service.context import Actor
from bot.service.gm import pending
from bot.ui.bouts import actions, result, round_pages
from bot.ui.bouts.overview import OLDER_BOUTS, Waiting, older_card, overview_card
from bot.ui.card import Card, say
from bot.ui.gm import download_card
from bot.ui.ids import NO_LONGER_WORKS, UNKNOWN, UnknownPress
from bot.ui.knights.actions import WHAT_WAITS
from cogs.base import BaseCog
from cogs.joust import challenges_to_anyone


class Bouts(BaseCog):
    @app_commands.command()
    async def bouts(self, interaction: Interaction) -> None:
        """What waits for you, and whom everyone is waiting for"""
        await self.what_waits(interaction, actor_of(interaction))

    @pressed(WHAT_WAITS)
    async def what_waits(self, interaction: Interaction, actor: Actor) -> None:
        await reply(interaction, await self._overview(interaction, actor))

    @pressed(UNKNOWN)
    async def unknown(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        """Lead from an outdated button to what waits for the member.

        Every button of a bout has the bout as its first argument. Another button's number may
        match one by chance, which at worst shows the member a prompt of their own.
        """
        if view := await self._prompt_to_show(interaction, actor, bout_id):
            note = f"{NO_LONGER_WORKS} Here is your current prompt."
            await show_seat(interaction, view, note=note, in_place=view.bout.id == bout_id)
        elif interaction.guild_id:
            card = await self._overview(interaction, actor)
            card.content = NO_LONGER_WORKS
            await reply(interaction, card)
        else:
            raise UnknownPress

    async def _prompt_to_show(
        self, interaction: Interaction, actor: Actor, bout_id: int
    ) -> SeatView | None:
        """That bout's prompt, or else any that waits if this is a DM, which has no `/bouts`."""
        with suppress(Refusal):
            return await picks.prompt_for(self.services, actor, bout_id)
        if interaction.guild_id:
            return None
        own = await picks.prompts_of(self.services, actor.user_id, actor.guild_id)
        return next((view for view in own if view.rider.awaited), None)

    async def _overview(self, interaction: Interaction, actor: Actor) -> Card:
        services = self.services
        challenges = await challenge_views.involving(services, actor)
        waiting = Waiting(
            as_gm=await pending.for_gm(services, actor),
            seats=await picks.prompts_of(services, actor.user_id, actor.guild_id),
            challenges=challenges + await challenges_to_anyone(interaction),
            musters=await musters.involving(services, actor),
            favours=await spectators.offers_to(services, actor),
        )
        return overview_card(actor, waiting, await queries.under_way(services, actor.guild_id))

    @pressed(OLDER_BOUTS)
    async def older(self, interaction: Interaction, actor: Actor, before: int) -> None:
        page = await queries.under_way(self.services, actor.guild_id, before)
        await update(interaction, older_card(page))

    @pressed(actions.RIDE_ON)
    async def ride_on(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        ref = await picks.own_ref(self.services, actor, bout_id)
        agreed = await lifecycle.ride_on(self.services, actor, bout_id)
        text = "You ride on." if agreed else "You ride on once your opponent presses Ride on too."
        if is_on_own_result(interaction):
            await show_in_place(interaction, actor.guild_id, ref, note=text)
        else:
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

    @pressed(round_pages.SHOW_DICE)
    async def show_round_dice(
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
        show = reply if is_on_own_result(interaction) else show_page
        await show(interaction, round_pages.page_card(dice, actor.user_id, page))
