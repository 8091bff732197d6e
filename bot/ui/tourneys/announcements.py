"""The announcements that a tourney posts besides its card."""

from collections.abc import Iterable

import discord
from discord import ButtonStyle

from bot.service.tourneys.editing import MENTIONS_IN_A_POST
from bot.service.tourneys.views import MatchView
from bot.store.tourney_models import LoadedTourney, TourneyRecord
from bot.ui import drawings
from bot.ui.card import Card, button
from bot.ui.forms import text_field
from bot.ui.pictures.subjects import Bearer
from bot.ui.text import escape_markdown, format_time, mention
from bot.ui.tourneys import actions, lines
from bot.ui.tourneys.card import finished_card, release_button, tourney_embed

CHAMPION_FIELD = "champion"


def held_card(loaded: LoadedTourney, title: str) -> Card:
    embed = tourney_embed(loaded.record, "for the GM")
    embed.description = f"**{title}** is ready, and waits for you to release it."
    return Card(embed, [[release_button(loaded.record, title)]], calls_gm=True)


def unfit_card(loaded: LoadedTourney, view: MatchView, knight_id: int) -> Card:
    record, match = loaded.record, view.fixture.match
    embed = tourney_embed(record, "too hurt to ride")
    until = (
        f" It is a walkover unless a GM acts by {format_time(view.heal_by)}."
        if view.heal_by
        else ""
    )
    embed.description = (
        f"**{lines.names(loaded, [knight_id])}** cannot start this bout.\n"
        f"{match.title}: {lines.matchup(loaded, match)}.{until}"
    )
    answers = [
        button("Heal", actions.at(actions.HEAL, record, knight_id), ButtonStyle.success),
        button("Name a champion", actions.at(actions.ASK_CHAMPION, record, knight_id)),
        button("Walkover", actions.at(actions.WALKOVER, record, knight_id), ButtonStyle.danger),
    ]
    players = [loaded.entrants[knight_id].player_id] if match.is_melee else loaded.players_in(match)
    return with_pings(Card(embed, [answers], calls_gm=True), sorted(filter(None, players)))


def champion_form(guild_id: int, tourney_id: int, knight_id: int) -> discord.ui.Modal:
    custom_id = actions.NAME_CHAMPION.id(guild_id, tourney_id, knight_id)
    about = "A knight who is not in this tourney. They ride from here on."
    field = text_field(CHAMPION_FIELD, "Who takes their place?", about)
    return discord.ui.Modal(title="Name a champion", custom_id=custom_id).add_item(field)


def entry_card(record: TourneyRecord, knight_id: int, name: str) -> Card:
    embed = tourney_embed(record, "a late entry")
    embed.description = f"**{escape_markdown(name)}** asks to ride."
    answers = [
        button(label, actions.at(actions.ANSWER_ENTRY, record, knight_id, admits), style)
        for label, admits, style in (
            ("Admit", True, ButtonStyle.success),
            ("Refuse", False, ButtonStyle.secondary),
        )
    ]
    return Card(embed, [answers], calls_gm=True)


def champion_card(loaded: LoadedTourney, champion_id: int) -> Card:
    if loaded.record.config.unearned:
        return finished_card(tourney_embed(loaded.record, "the end"), loaded, champion_id)
    card = finished_card(tourney_embed(loaded.record, "the champion"), loaded, champion_id)
    if loaded.record.config.gives_title:
        grant = button("Grant fame", actions.at(actions.GRANT_FAME, loaded.record, champion_id))
        card.rows = [card.rows[0], [grant, *card.rows[1]]]
    if not loaded.crowning:
        crown = actions.at(actions.ASK_WHOM_TO_CROWN, loaded.record, champion_id)
        card.rows = [[button("Crown someone", crown, ButtonStyle.primary)], *card.rows]
    champion = loaded.entrants[champion_id]
    card.picture = drawings.champion(Bearer(champion.name, champion.arms), loaded.record.name)
    return with_pings(card, [champion.owner_id])


def with_pings(card: Card, user_ids: Iterable[int | None]) -> Card:
    card.pings = list(dict.fromkeys(filter(None, user_ids)))[:MENTIONS_IN_A_POST]
    card.content = " ".join(map(mention, card.pings)) or None
    return card
