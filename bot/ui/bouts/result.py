"""A joust's result in at most 60 words, the players' own words, and the dice behind it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.rules.contest import AnyContest
from bot.rules.joust import SEATS
from bot.service.bouts.notices import Speech
from bot.service.bouts.queries import DiceView
from bot.service.bouts.views import BoutView
from bot.store.bout_models import Status
from bot.ui.bouts import actions, status, story
from bot.ui.bouts.word_limit import MAX_WORDS, count_words
from bot.ui.card import BLUE, GREY, Card, Component, add_section, button
from bot.ui.presenters.base import Section
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.joust import JoustPresenter
from bot.ui.presenters.melee.truncation import fit_items
from bot.ui.text import escape_markdown, escape_names_within
from bot.wording import signed

_WORDS_IN_A_SHORT_NAME = 2
_ROOM_FOR_TITLE_NAMES = 200
_ROOM_FOR_REASONS = 600
_MIN_WORDS_OF_A_REASON = 4
_HIDES_TEXT = re.compile(r"\](?=\()|<(?=[@#/:]|\w+:)|\|(?=\|)|#(?= )")
"""The start of a masked link, a mention, a timestamp, a spoiler or a heading."""


def headline(bout: BoutView) -> str:
    """Says who won and why: the bout if it has ended, and otherwise the last pass."""
    presenter = presenter_for(bout.position)
    names = escape_names_within(bout.names, _ROOM_FOR_TITLE_NAMES)
    if isinstance(presenter, JoustPresenter) and bout.status is not Status.ENDED:
        return presenter.headline(bout.position, names)
    return f"🏆 {presenter.verdict(bout.position, names)}"


def tell_pass(
    embed: discord.Embed, bout: BoutView, presenter: JoustPresenter[Any], used: int
) -> None:
    """Writes a pass into the embed. `used` counts the words of the rest of the message.

    The facts always go in. The story's parts follow in order of importance, as far as they fit.
    """
    ridden, names = bout.position, status.shown_names(bout)
    embed.title = headline(bout)
    knights = [
        presenter.part_in_pass(ridden, seat, name) + status.favour(bout, seat)
        for seat, name in enumerate(names)
    ]
    room = MAX_WORDS - used - count_words(embed.title, embed.description, *knights)
    reasons = brief_reasons(bout, [ridden], room)
    room -= count_words(*reasons)

    def first_that_fits(lines: Iterator[tuple[int, str]]) -> tuple[int, str]:
        nonlocal room
        for seat, line in lines if room > 0 else ():
            if (words := count_words(line)) <= room:
                room -= words
                return seat, line
        return 0, ""

    _, clash = first_that_fits(story.unused_lines(bout, bout.story.clash))
    if not clash and any(count_words(name) > _WORDS_IN_A_SHORT_NAME for name in names):
        # This passes the limit, so that the caller shortens the names and keeps the story.
        _, clash = next(story.unused_lines(bout, bout.story.clash), (0, ""))
    for remark in bout.story.remarks:
        seat, said = first_that_fits(story.unused_lines(bout, [remark]))
        knights[seat] += f"\n> “{said}”\n" if said else ""
    _, background = first_that_fits(story.unused_lines(bout, bout.story.background))
    told = f"{clash} {background}".strip()
    paragraphs = [told and f"*{told}*", "\n".join(knights + reasons).strip(), embed.description]
    embed.description = "\n\n".join(filter(None, paragraphs))
    if bout.terms.open_dice:
        _add_arithmetic(embed, ridden, names)


def _reasons(bout: BoutView, told: Sequence[AnyContest]) -> list[tuple[str, str]]:
    """Each modifier in these passes for which the GM gave a reason, and that reason."""
    return [
        (
            f"⚖️ {escape_markdown(bout.names[reason.seat])} "
            f"{signed(ridden.last_pass[reason.seat].modifier)}:",
            escape_markdown(reason.text),
        )
        for ridden in told
        for reason in bout.reasons
        if reason.number == ridden.ridden
    ]


def brief_reasons(bout: BoutView, told: Sequence[AnyContest], room: int) -> list[str]:
    """A line for each of the GM's reasons, the longest cut short to fit in `room` words."""
    if not bout.reasons:
        return []
    reasons = [(modifier, text.split()) for modifier, text in _reasons(bout, told)]
    most = max((len(words) for _, words in reasons), default=0)
    room -= count_words(*(modifier for modifier, _ in reasons))
    while most > _MIN_WORDS_OF_A_REASON and not bout.terms.open_dice:
        if sum(len(words[:most]) for _, words in reasons) <= room:
            break
        most -= 1
    lines = [
        f"{modifier} {' '.join(words[:most])}{'…' * (len(words) > most)}"
        for modifier, words in reasons
    ]
    return lines if len(lines) <= len(SEATS) else fit_items(lines, _ROOM_FOR_REASONS)


def whole_reasons(dice: Sequence[DiceView]) -> Section:
    reasons = (r for each in dice if each.ridden for r in _reasons(each.bout, [each.ridden]))
    return Section("The GM's reasons", [f"{modifier} {text}" for modifier, text in reasons])


def _add_arithmetic(embed: discord.Embed, ridden: AnyContest, names: Sequence[str]) -> None:
    presenter = presenter_for(ridden)
    for section in presenter.arithmetic(ridden, names):
        add_section(embed, section.title, section.lines)
    add_section(embed, "By the rules", presenter.exceptions(ridden))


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
        _add_arithmetic(embed, ridden, status.shown_names(bout))
    add_section(embed, *whole_reasons([dice]))
    add_section(embed, *proof(dice))
    return Card(embed)


def proof(dice: DiceView) -> Section:
    lines = [
        "They were sealed in advance. After the bout, `tiltyard verify` checks its **Download**.",
        f"Commitment: `{dice.commitment}`",
    ]
    return Section("To check the dice", [*lines, f"Seed: `{dice.seed}`"] if dice.seed else lines)
