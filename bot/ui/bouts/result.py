"""A joust's result and why, the players' own words, and the dice behind it."""

import re
from collections.abc import Sequence
from typing import Any

import discord

from bot.rules.contest import AnyContest
from bot.rules.joust import SEATS
from bot.service.bouts.notices import Speech
from bot.service.bouts.queries import DiceView
from bot.service.bouts.views import BoutView
from bot.store.bout_models import Status
from bot.ui.bouts import actions, status, story
from bot.ui.card import (
    BLUE,
    GREY,
    MAX_DESCRIPTION,
    MAX_EMBEDS_LENGTH,
    Card,
    Component,
    add_section,
    button,
)
from bot.ui.presenters.base import Section, result_emoji
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.joust import JoustPresenter
from bot.ui.presenters.melee.truncation import fit_items, length
from bot.ui.text import clip, escape_names_within

_ROOM_FOR_TITLE_NAMES = 200
_ROOM_FOR_REASONS = 1100
_HIDES_TEXT = re.compile(r"\](?=\()|<(?=[@#/:]|\w+:)|\|(?=\|)|#(?= )")
"""The start of a masked link, a mention, a timestamp, a spoiler or a heading."""


def _headline(presenter: JoustPresenter[Any], bout: BoutView) -> str:
    """Says who won: the bout if it has ended, and otherwise the last pass."""
    names = escape_names_within(bout.names, _ROOM_FOR_TITLE_NAMES)
    if bout.status is not Status.ENDED:
        return presenter.headline(bout.position, names)
    return f"{result_emoji(bout.position)} {presenter.verdict(bout.position, names)}"


def tell_pass(embed: discord.Embed, bout: BoutView, room: int = MAX_EMBEDS_LENGTH) -> None:
    """Writes a joust's last pass above the embed's text, within `room` characters in all."""
    ridden, names = bout.position, status.shown_names(bout)
    presenter = presenter_for(ridden)
    assert isinstance(presenter, JoustPresenter)
    knights = [
        presenter.part_in_pass(ridden, seat, names[seat]) + status.favour(bout, seat)
        for seat in SEATS
    ]
    for remark in bout.story.remarks:
        knights[remark.seat] += f"\n> “{story.line_for(bout, [remark])}”\n"
    embed.title = _headline(presenter, bout)
    paragraphs = [presenter.why(ridden, names), "\n".join(knights).strip()]
    tell(embed, bout, [ridden], story.tale(bout), paragraphs, room)
    dice = _arithmetic(ridden, names) if bout.terms.open_dice else []
    for section in dice if len(embed) + length(dice) <= room else ():
        add_section(embed, *section)


def tell(
    embed: discord.Embed,
    bout: BoutView,
    told: Sequence[AnyContest],
    tale: str,
    facts: Sequence[str],
    room: int,
) -> None:
    """Puts the story, the facts and the GM's reasons above the embed's text.

    Where Discord's limits leave too little room, the reasons give way. The dice have them whole.
    """
    closing = embed.description or ""
    room = min(room - len(embed) + len(closing), MAX_DESCRIPTION)
    paragraphs = [tale and f"*{tale}*", *facts, "", closing]
    spare = min(room - len("\n\n".join(paragraphs)), _ROOM_FOR_REASONS)
    if reasons := status.reasons(bout, told):
        paragraphs[-2] = "\n".join(fit_items(reasons, spare))
    embed.description = clip("\n\n".join(filter(None, paragraphs)), room)


def whole_reasons(dice: Sequence[DiceView]) -> Section:
    reasons = [r for d in dice if d.ridden for r in status.reasons(d.bout, [d.ridden])]
    return Section("The GM's reasons", reasons)


def _arithmetic(ridden: AnyContest, names: Sequence[str]) -> list[Section]:
    presenter = presenter_for(ridden)
    rules = Section("By the rules", presenter.exceptions(ridden))
    return [*presenter.arithmetic(ridden, names), rules]


def speech_embeds(speeches: Sequence[Speech]) -> list[discord.Embed]:
    """Shows each player's words under their knight's name, apart from the bot's own text."""
    return [
        discord.Embed(
            description=_HIDES_TEXT.sub(lambda mark: f"{mark[0]}\u200b", speech.words), colour=GREY
        ).set_author(name=speech.name)
        for speech in speeches
    ]


def dice_button(bout: BoutView, number: int = 0) -> Component:
    """The button for the dice of pass `number`, or with 0 only for the commitment to them.

    Its id holds the commitment, which is how that is published before any die is rolled.
    """
    custom_id = actions.SHOW_DICE.id(bout.guild_id, bout.id, number, bout.commitment)
    return button("Show the dice", custom_id[: actions.MAX_CUSTOM_ID])


def dice_card(dice: DiceView) -> Card:
    bout, ridden = dice.bout, dice.ridden
    embed = discord.Embed(title="The dice", colour=BLUE).set_footer(text=status.caption(bout))
    if ridden:
        embed.title = presenter_for(ridden).progress(ridden, ridden.ridden)
        embed.description = "The GM has since undone this pass." if dice.undone else None
        for section in _arithmetic(ridden, status.shown_names(bout)):
            add_section(embed, *section)
    add_section(embed, *whole_reasons([dice]))
    add_section(embed, *proof(dice))
    return Card(embed)


def proof(dice: DiceView) -> Section:
    lines = [
        "They were sealed in advance. After the bout, `tiltyard verify` checks its **Download**.",
        f"Commitment: `{dice.commitment}`",
    ]
    return Section("To check the dice", [*lines, f"Seed: `{dice.seed}`"] if dice.seed else lines)
