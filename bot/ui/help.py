"""`/help`: how to play, on one screen."""

import discord
from discord import ButtonStyle

from bot.rules.catalog import CONTESTS, RULESETS
from bot.store.guilds import Settings
from bot.ui.card import BLUE, Card, add_section, button
from bot.ui.ids import Action
from bot.ui.settings import for_players
from bot.ui.telling.catalog import teller_of

PRACTICE = Action("practice")

_INTRODUCTION = (
    "`/joust` challenges someone. I send each of you a DM for every pass, and tell it in the "
    "channel once both have answered. `/bouts` shows what waits for you, `/orders` picks ahead, "
    "and `/standings` has the points."
)


def help_card(guild_id: int, settings: Settings) -> Card:
    kind = RULESETS[settings.ruleset].joust
    contest, rules = CONTESTS[kind], settings.rules(kind)
    example = contest.start(rules, [contest.sheet_type()] * 2)
    embed = discord.Embed(title="How to joust", description=_INTRODUCTION, colour=BLUE)
    for section in teller_of(example).how_to_play(example):
        add_section(embed, section.title, (f"- {line}" for line in section.lines))
    changed = rules.model_dump(mode="json", exclude_defaults=True)
    house = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in changed.items())
    lines = for_players(settings) + ([f"House rules: {house}."] if house else [])
    add_section(embed, "In this server", (f"- {line}" for line in lines))
    return Card(embed, [[button("Practice bout", PRACTICE.id(guild_id), ButtonStyle.success)]])
