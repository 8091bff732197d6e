"""The card of an open challenge."""

import discord
from discord import ButtonStyle

from bot.rules.catalog import rules_of
from bot.service.challenge_views import ChallengeView
from bot.ui import drawings
from bot.ui.card import BLUE, Card, Component, button
from bot.ui.ids import Action
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.renown import head_to_head_line
from bot.ui.text import escape_markdown, format_time, mention
from bot.wording import duration

ACCEPT = Action("accept")
DECLINE = Action("decline")
WITHDRAW = Action("withdraw")
HOW_TO_PLAY = Action("rules_of")


def challenge_card(view: ChallengeView) -> Card:
    challenge, offer = view.challenge, view.challenge.offer
    presenter = PRESENTERS[offer.kind]
    whom = "you" if challenge.opponent_id else "anyone who dares"
    lines = [f"**{escape_markdown(view.knight_name)}** challenges {whom} to a {presenter.noun}."]
    lines.append(stakes_line(offer.friendly_because))
    if offer.deadline:
        lines.append(f"You have **{duration(offer.deadline)}** for each pick.")
    if view.champion:
        lines.append(f"👑 {escape_markdown(view.champion)}'s title is at stake.")
    if view.head_to_head and any(view.head_to_head):
        lines.append(head_to_head_line(escape_markdown(view.knight_name), view.head_to_head))
    lines += presenter.terms(rules_of(offer.kind, offer.rules))
    embed = discord.Embed(title="A challenge!", description="\n".join(lines), colour=BLUE)
    embed.add_field(name="Open until", value=format_time(view.lapses_at))
    pings = [challenge.opponent_id] if challenge.opponent_id else []
    content = " ".join(map(mention, pings)) or None
    return Card(embed, [_answers(view)], content, pings, picture=drawings.challenge(view))


def _answers(view: ChallengeView) -> list[Component]:
    at = view.challenge.guild_id, view.challenge.id
    decline = [button("Decline", DECLINE.id(*at))] if view.challenge.opponent_id else []
    accept = button("Accept", ACCEPT.id(*at, False), ButtonStyle.success)
    rules = button("How to play", HOW_TO_PLAY.id(at[0], view.challenge.offer.kind))
    return [accept, *decline, button("Withdraw", WITHDRAW.id(*at)), rules]


def friendly_instead(guild_id: int, challenge_id: int, why: str) -> Card:
    accept = ACCEPT.id(guild_id, challenge_id, True)
    return Card(content=why, rows=[[button("Accept as a friendly", accept, ButtonStyle.success)]])


def stakes_line(friendly_because: str | None) -> str:
    if friendly_because:
        return f"A friendly, for no points and no lasting wounds: {friendly_because}."
    return "It counts in the standings."
