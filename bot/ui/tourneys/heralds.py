"""What a tourney posts besides its card."""

from discord import ButtonStyle

from bot.service.tourneys.views import MatchView
from bot.store.tourney import Roll
from bot.ui.card import Card, add_section, button
from bot.ui.knights.actions import GRANT_FAME
from bot.ui.text import mention
from bot.ui.tourneys import lines
from bot.ui.tourneys.card import blank, crowned, release_button, ways_in

_MOST_IN_A_DIGEST = 12


def digest_card(roll: Roll, ended: list[MatchView]) -> Card:
    embed, more = blank(roll.event), len(ended) - _MOST_IN_A_DIGEST
    lines.add_matches(embed, roll, ended[:_MOST_IN_A_DIGEST])
    if more > 0:
        add_section(embed, "…", [f"And {more} more, under **Bouts**."])
    return Card(embed, [ways_in(roll)])


def held_card(roll: Roll, title: str, gm_role_id: int | None) -> Card:
    embed = blank(roll.event, "for the GM")
    embed.description = f"**{title}** is ready, and waits for you to release it."
    return _calling_gm(Card(embed, [[release_button(roll.event, title)]]), gm_role_id)


def unfit_card(roll: Roll, view: MatchView, gm_role_id: int | None) -> Card:
    embed = blank(roll.event, "too hurt to ride")
    lines.add_matches(embed, roll, [view])
    how = "`/gm knight heal` lets the bout begin. A knight who stays unfit gives a walkover."
    add_section(embed, "For the GM", [how])
    players = sorted(roll.players_in(view.fixture.match))
    card = Card(embed, content=" ".join(map(mention, players)), pings=players)
    return _calling_gm(card, gm_role_id)


def champion_card(roll: Roll, champion_id: int) -> Card:
    card = crowned(blank(roll.event, "the champion"), roll, champion_id)
    fame = button(
        "Grant fame", GRANT_FAME.id(roll.event.guild_id, champion_id), ButtonStyle.primary
    )
    card.rows = [card.rows[0], [fame, *card.rows[1]]]
    if owner_id := roll.entrants[champion_id].owner_id:
        card.content, card.pings = mention(owner_id), [owner_id]
    return card


def _calling_gm(card: Card, role_id: int | None) -> Card:
    if role_id:
        card.content, card.role_ping = f"<@&{role_id}> {card.content or ''}", role_id
    return card
