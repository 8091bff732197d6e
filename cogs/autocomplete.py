"""Autocomplete that several commands share. A member may still submit any text."""

from contextlib import suppress

from discord.app_commands import Choice

from bot.client.interactions import actor_of
from bot.client.responses import Interaction
from bot.errors import Refusal
from bot.rules.values import whole_or_none
from bot.service.bouts import picks
from bot.service.gm import bout_action
from bot.service.gm.bout_action import BoutSelector
from bot.service.knights import naming, queries
from bot.store.bouts import BoutHeading
from bot.store.knights import Knight
from bot.ui.bouts import status
from bot.ui.card import MAX_OPTION_LABEL, MAX_OPTIONS
from bot.ui.text import clip

_MAX_NAME = 34


async def knights(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggested(interaction, typed)


async def opponents(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggested(interaction, typed, practice=True)


async def knights_retired_or_not(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggested(interaction, typed, retired=True)


async def _suggested(interaction: Interaction, typed: str, **also: bool) -> list[Choice[str]]:
    services, guild_id = interaction.client.services, actor_of(interaction).guild_id
    return list(map(_choice, await queries.suggest(services, guild_id, typed, **also)))


async def own_knights(interaction: Interaction, typed: str) -> list[Choice[str]]:
    own = await queries.suggest_own(interaction.client.services, actor_of(interaction), typed)
    return list(map(_choice, own))


async def own_bouts(interaction: Interaction, typed: str) -> list[Choice[int]]:
    actor = actor_of(interaction)
    views = await picks.prompts_of(interaction.client.services, actor.user_id, actor.guild_id)
    labels = {view.bout.id: f"{view.bout.id}: {status.matchup(view.bout)}" for view in views}
    return [
        Choice(name=clip(label, MAX_OPTION_LABEL), value=bout_id)
        for bout_id, label in labels.items()
        if naming.resembles(label, str(typed))
    ][:MAX_OPTIONS]


def _choice(knight: Knight) -> Choice[str]:
    about = knight.profile.blazon if knight.practice else None if knight.owner_id else "NPC"
    about = "retired" if knight.retired else about
    label = f"{knight.name}{naming.LABEL_MARK}{about}" if about else knight.name
    return Choice(name=clip(label, MAX_OPTION_LABEL), value=knight.name)


async def bouts(interaction: Interaction, typed: str) -> list[Choice[int]]:
    services, guild_id = interaction.client.services, actor_of(interaction).guild_id
    found = await bout_action.suggest(services, guild_id, interaction.channel_id, str(typed))
    return [Choice(name=_label(heading), value=heading.id) for heading in found[:MAX_OPTIONS]]


def _label(heading: BoutHeading) -> str:
    names = [clip(name, _MAX_NAME) for name in heading.names]
    who = " against ".join(names) if len(names) == 2 else f"A melee of {len(names)}"
    return f"{heading.id}: {who}{'' if heading.live else ' (over)'}"


async def riders(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _knights_in_bout(interaction, typed, live=True)


async def finishers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _knights_in_bout(interaction, typed, live=False)


async def _knights_in_bout(interaction: Interaction, typed: str, live: bool) -> list[Choice[str]]:
    services, guild_id = interaction.client.services, actor_of(interaction).guild_id
    selector = BoutSelector(whole_or_none(interaction.namespace.bout), interaction.channel_id)
    with suppress(Refusal):
        names = await bout_action.names_in(services, guild_id, selector, live)
        matching = [name for name in names if naming.resembles(name, typed)]
        return [Choice(name=name, value=name) for name in matching[:MAX_OPTIONS]]
    return await knights(interaction, typed)
