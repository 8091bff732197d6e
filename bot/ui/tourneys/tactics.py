"""The private cards and the form behind **Set tactics**."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import discord
from discord import ButtonStyle

from bot.rules.catalog import CONTESTS
from bot.service.knights import naming
from bot.service.paging import clamp_page
from bot.service.tourneys.tactics import MAX_WORDS, TacticsView, aimed
from bot.store.bout_models import StoredOrder
from bot.store.tourney_models import Entrant, TourneyConfig, TourneyRecord
from bot.ui.bouts.dialogs import WORDS
from bot.ui.card import MAX_OPTIONS, Card, add_paging, add_section, button
from bot.ui.forms import text_field
from bot.ui.parsing import read_picks
from bot.ui.presenters.base import Menu
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.text import escape_markdown
from bot.ui.tourneys import actions
from bot.ui.tourneys.card import tourney_embed

PICKS = "picks"
_MAX_TYPED = 1000
_NUMBERING = re.compile(r"^ *(?:(?:pass|round) *\d+(?: on)?:?|\d+[.):]|[-•*]) *", re.I | re.M)
"""As a list is typed, or copied from the card."""


def which_knight_card(record: TourneyRecord, knights: Sequence[Entrant], page: int) -> Card:
    page, pages = clamp_page(page, len(knights), MAX_OPTIONS)
    shown = knights[(page - 1) * MAX_OPTIONS : page * MAX_OPTIONS]
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=actions.at(actions.WHOSE_TACTICS, record),
        placeholder="Whose tactics?",
        options=[discord.SelectOption(label=k.name, value=str(k.knight_id)) for k in shown],
    )
    embed = tourney_embed(record, "tactics")
    paging = add_paging(embed, page, pages, partial(actions.at, actions.TACTICS, record))
    return Card(embed, [[menu], paging])


def tactics_card(view: TacticsView) -> Card:
    record, (_, picks, words) = view.loaded.record, view.tactics
    step = PRESENTERS[record.config.kind].step.capitalize()
    embed = tourney_embed(record, "tactics")
    embed.description = (
        f"These hold for every bout of **{escape_markdown(view.knight.name)}**. They are secret "
        "until ridden, and you can change them between bouts."
    )
    if CONTESTS[record.config.kind].has_choices:
        lines = [
            f"{step} {number}{' on' * (number == len(picks))}: {escape_markdown(pick)}"
            for number, pick in enumerate(_described(view), start=1)
        ]
        add_section(embed, "Your picks", lines or ["None, so your knight picks alone."])
    add_section(embed, "Your words", [escape_markdown(words) if words else "None."])
    for menu in _menus(record.config):
        choices = (f"**{o.label}** {o.description or ''}" for o in menu.options)
        add_section(embed, menu.key.replace("_", " ").capitalize(), choices)
    change = actions.at(actions.CHANGE_TACTICS, record, view.knight.knight_id)
    return Card(embed, [[button("Change", change, ButtonStyle.primary)]])


def _menus(config: TourneyConfig) -> Iterator[Menu]:
    """What there is to choose from, as the first prompt of a bout would offer it."""
    contest, chosen = CONTESTS[config.kind], dict[str, str]()
    start = contest.start(config.bout_rules, [contest.sheet_type()] * 2)
    while menu := PRESENTERS[config.kind].next_menu(start, 0, ["", ""], chosen):
        chosen[menu.key] = menu.options[0].value
        yield menu


def _described(view: TacticsView) -> list[str]:
    names, presenter = view.loaded.names, PRESENTERS[view.loaded.record.config.kind]
    places = {knight_id: place for place, knight_id in enumerate(names)}
    return [presenter.describe(aimed(p, places), [*names.values()]) for p in view.tactics.picks]


def form(view: TacticsView) -> discord.ui.Modal:
    record, presenter = view.loaded.record, PRESENTERS[view.loaded.record.config.kind]
    custom_id = actions.at(actions.SAVE_TACTICS, record, view.knight.knight_id)
    modal = discord.ui.Modal(title="Set tactics", custom_id=custom_id)

    def ask(key: str, label: str, about: str, now: str | None, most: int) -> None:
        now = now and now[:most]
        modal.add_item(
            text_field(
                key, label, about, default=now, max_length=most, required=False, paragraph=True
            )
        )

    if CONTESTS[record.config.kind].has_choices:
        about = f"Such as {presenter.typing_hint}. The last repeats."
        label = f"Your picks, a line for each {presenter.step}"
        ask(PICKS, label, about, "\n".join(_described(view)), _MAX_TYPED)
    about = "Shown with each of their bouts."
    ask(WORDS, "What your knight says or does", about, view.tactics.words, MAX_WORDS)
    return modal


def read(view: TacticsView, typed: str) -> list[StoredOrder]:
    """Parses the form's picks. A target is any other knight in the tourney."""
    presenter = PRESENTERS[view.loaded.record.config.kind]
    others = [knight for knight in view.loaded.entrants.values() if knight != view.knight]

    def read_one(text: str) -> StoredOrder | None:
        order = presenter.read_typed(text)
        if not (order and "target" in order):
            return order
        meant = naming.one_of([k.name for k in others], str(order["target"]), "opponent here")
        return order | {"target": others[meant].knight_id}

    lines = [line for line in _NUMBERING.sub("", typed).splitlines() if line.strip()]
    return read_picks(";".join(lines), read_one, presenter.typing_hint or "") if lines else []
