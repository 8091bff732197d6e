"""`/gm import` and `/gm export`."""

import discord
from discord import app_commands

from bot.client.answers import Interaction, reply, update
from bot.client.asking import actor_of
from bot.client.presses import pressed
from bot.files.roster import check_size
from bot.service.gm.authority import require_gm
from bot.service.knights import importing
from bot.service.yard import Actor
from bot.ui.card import say
from bot.ui.knights import actions
from bot.ui.knights.roster import applied_card, export_card, preview_card
from cogs.base import GmCog


class Rosters(GmCog):
    @app_commands.command(name="import")
    async def import_roster(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add and update knights from a spreadsheet

        Args:
            file: A CSV with a Name column. You see the changes first
        """
        actor = actor_of(interaction)
        await require_gm(self.yard, actor)
        check_size(file.size)
        previewed = await importing.preview(self.yard, actor, await file.read())
        await reply(interaction, preview_card(actor.guild_id, previewed))

    @app_commands.command(name="export")
    async def export_roster(self, interaction: Interaction) -> None:
        """Every knight, as a CSV to edit and import"""
        file = await importing.export(self.yard, actor_of(interaction))
        await reply(interaction, export_card(file))

    @pressed(actions.APPLY_ROSTER)
    async def apply(self, interaction: Interaction, actor: Actor, upload_id: int) -> None:
        result = await importing.apply(self.yard, actor, upload_id)
        if isinstance(result, importing.Previewed):
            note = "Knights have changed since that preview, so nothing was imported. Look again."
            await update(interaction, preview_card(actor.guild_id, result, note))
        else:
            await update(interaction, applied_card(result))

    @pressed(actions.CANCEL_ROSTER)
    async def cancel(self, interaction: Interaction, actor: Actor, upload_id: int) -> None:
        await importing.cancel(self.yard, actor, upload_id)
        await update(interaction, say("Cancelled. Nothing was imported."))
