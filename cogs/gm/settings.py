"""`/gm settings`, `/gm campaign`, `/gm rules` and `/gm check`."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client.interactions import OUTSIDE_THREAD, actor_of, form_answers
from bot.client.responses import Interaction, open_form, reply, show_page
from bot.client.router import pressed
from bot.errors import BadInput
from bot.rules.catalog import CONTESTS, RULESETS
from bot.rules.values import as_key
from bot.service.context import Actor, settings_of
from bot.service.gm import bands, settings
from bot.service.gm.permissions import note_gm, require_gm
from bot.store.guilds import MAX_REST, Healing, MissedDeadline, Pictures, SheetChanges
from bot.ui import bands as bands_ui
from bot.ui.card import MAX_OPTION_LABEL
from bot.ui.gm import check_card
from bot.ui.parsing import read_daily_number, read_deadline
from bot.ui.settings import contest_title, house_rules_card, settings_card, values_for
from bot.ui.text import clip
from bot.ui.zones import read_zone, suggest_zones
from bot.workers.gm_calls import whom_to_call
from cogs.base import GmCog


def _choices(keys: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=settings.humanize_key(key), value=str(key)) for key in keys]


async def _rules(interaction: Interaction, typed: str) -> list[Choice[str]]:
    contest = interaction.namespace.contest
    kinds = [contest] if contest in CONTESTS else CONTESTS
    rules = {key: about for kind in kinds for key, about in settings.described_rules(kind).items()}
    return [
        Choice(name=clip(f"{key}: {about}", MAX_OPTION_LABEL), value=key)
        for key, about in rules.items()
        if as_key(typed) in as_key(f"{key} {about}")
    ]


async def _values(interaction: Interaction, typed: str) -> list[Choice[str]]:
    current = await settings_of(interaction.client.services, actor_of(interaction).guild_id)
    rule = settings.rule_key(interaction.namespace.rule or "")
    with suppress(BadInput):
        values = values_for(settings.contest_with(current, None, rule), rule)
        return _choices(value for value in values if as_key(typed) in as_key(value))
    return []


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=zone, value=zone) for zone in suggest_zones(typed)]


class GmSettings(GmCog):
    @app_commands.command(name="settings")
    @app_commands.autocomplete(timezone=_zones)
    @app_commands.choices(
        ruleset=_choices(RULESETS),
        missed_deadline=_choices(MissedDeadline),
        healing=_choices(Healing),
        sheets=_choices(SheetChanges),
        pictures=_choices(Pictures),
    )
    async def show_or_change(
        self,
        interaction: Interaction,
        ruleset: str | None = None,
        deadline: Range[str, 1, 40] | None = None,
        missed_deadline: str | None = None,
        healing: str | None = None,
        sheets: str | None = None,
        counted_challenges: Range[str, 1, 40] | None = None,
        challenge_threads: bool | None = None,
        tourney_threads: bool | None = None,
        rest: Range[int, 0, MAX_REST] | None = None,
        story: bool | None = None,
        open_dice: bool | None = None,
        pictures: str | None = None,
        member_tourneys: bool | None = None,
        timezone: Range[str, 1, 60] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        """Show this server's settings, or change them

        Args:
            ruleset: The rules of new jousts
            deadline: Time for a pass, such as 48h or 3 days; or none
            missed_deadline: What follows a missed deadline
            healing: When wounds heal: after each event, daily, or by /gm days
            sheets: How players change their knights' numbers
            counted_challenges: How many a day count between two members; or any, or none
            challenge_threads: Give each challenge a thread
            tourney_threads: Give each tourney bout a thread
            rest: Game days between tourney rounds
            story: Add a line of story to each pass
            open_dice: Show the dice and arithmetic in each result
            pictures: Pictures of passes, arms and tables
            member_tourneys: Any member may open a tourney
            timezone: For the days and hours that people type. Type a city
            role: The GM role. Choose @everyone to have none
        """
        actor = actor_of(interaction)
        await require_gm(self.services, actor)
        given = {
            "ruleset": ruleset,
            "missed_deadline": missed_deadline,
            "healing": healing,
            "sheets": sheets,
            "challenge_threads": challenge_threads,
            "tourney_threads": tourney_threads,
            "rest": rest,
            "story": story,
            "open_dice": open_dice,
            "pictures": pictures,
            "member_tourneys": member_tourneys,
            "timezone": read_zone(timezone) if timezone else None,
        }
        changes: dict[str, object] = {k: value for k, value in given.items() if value is not None}
        if deadline:
            changes["pass_deadline"] = read_deadline(deadline)
        if counted_challenges:
            changes["counted_challenges"] = read_daily_number(counted_challenges)
        if role:
            changes["gm_role_id"] = None if role.is_default() else role.id
        current = await settings.change(self.services, actor, changes)
        await reply(interaction, settings_card(current, changes))

    @app_commands.command()
    async def campaign(self, interaction: Interaction) -> None:
        """Turn on the usual campaign settings: lasting wounds, game days, threads"""
        current = await settings.change(
            self.services, actor_of(interaction), settings.FOR_A_CAMPAIGN
        )
        await reply(interaction, settings_card(current, settings.FOR_A_CAMPAIGN))

    @app_commands.command()
    @app_commands.autocomplete(rule=_rules, value=_values)
    @app_commands.choices(contest=[Choice(name=contest_title(k), value=k) for k in CONTESTS])
    async def rules(
        self,
        interaction: Interaction,
        rule: Range[str, 1, 100] | None = None,
        value: Range[str, 1, 40] | None = None,
        contest: str | None = None,
    ) -> None:
        """Show the house rules, or change one

        Args:
            rule: The rule to change
            value: Its new value, or default
            contest: Whose rule it is, if not this server's joust
        """
        actor = actor_of(interaction)
        await require_gm(self.services, actor)
        if value and not rule:
            raise BadInput("Say which rule to change, with the rule option.")
        if rule and value:
            await settings.set_house_rule(self.services, actor, contest, rule, value)
        current = await settings_of(self.services, actor.guild_id)
        kind = settings.contest_with(current, contest, rule) if rule else contest
        await reply(interaction, house_rules_card(current, actor.guild_id, kind))

    @pressed(bands_ui.EDIT)
    async def edit_bands(self, interaction: Interaction, actor: Actor, draft_id: int) -> None:
        filled = await bands.to_edit(self.services, actor, draft_id)
        await open_form(interaction, bands_ui.bands_form(actor.guild_id, filled))

    @pressed(bands_ui.PREVIEW)
    async def preview_bands(self, interaction: Interaction, actor: Actor) -> None:
        read = await bands.preview(self.services, actor, form_answers(interaction))
        await show_page(interaction, bands_ui.draft_card(actor.guild_id, read))

    @pressed(bands_ui.SAVE)
    async def save_bands(
        self, interaction: Interaction, actor: Actor, draft_id: int, use: bool
    ) -> None:
        saved = await bands.save(self.services, actor, draft_id, use)
        card = house_rules_card(saved, actor.guild_id, bands.KIND)
        when = "" if saved.joust == bands.KIND else " after `/gm settings ruleset:opposed`"
        card.content = f"Saved. `/joust` rides it{when}."
        await show_page(interaction, card)

    @app_commands.command()
    async def check(self, interaction: Interaction) -> None:
        """Check my permissions here, and whom I call"""
        actor = actor_of(interaction)
        await note_gm(self.services, actor)
        gm = await whom_to_call(self.bot, self.services, actor.guild_id, interaction.channel_id)
        held, outside_thread = interaction.app_permissions, OUTSIDE_THREAD in interaction.extras
        await reply(interaction, check_card(held, outside_thread, gm.mention, gm.role_fault))
