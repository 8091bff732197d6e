"""The sign-up card of a melee, and its forms."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.rules.catalog import CONTESTS, rules_of
from bot.service.knights.practice import practice_knights
from bot.service.musters import EVERY_NPC, MusterView
from bot.store.musters import Muster
from bot.ui.bouts.dialogs import question_field
from bot.ui.card import (
    BLUE,
    GREY,
    MAX_FIELD,
    MAX_ROWS,
    Card,
    Row,
    add_section,
    button,
    in_rows,
)
from bot.ui.challenge import stakes_line
from bot.ui.forms import text_field
from bot.ui.ids import Action
from bot.ui.presenters.base import Option, Question
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.presenters.melee.report import SIDES
from bot.ui.presenters.melee.truncation import clip_middle
from bot.ui.text import escape_markdown, format_time, mention

SHOW_MUSTER = Action("muster")
JOIN = Action("muster_join")
JOIN_SIDE = Action("muster_side")
LEAVE = Action("muster_leave")
ASK_FOR_NPCS = Action("muster_npcs")
ADD_NPCS = Action("muster_add")
ASK_WHO_LEAVES = Action("muster_who")
SEND_AWAY = Action("muster_send_away")
START = Action("muster_start")
CALL_OFF = Action("muster_call_off")

_NAMES, _PRACTICE, _SIDE, _EVERY_ONE = "names", "practice", "side", "all"
_ROOM_FOR_NAMES = 4600
_MAX_LISTED_DOWNWARD = 12
_BETWEEN = " · "


def muster_card(view: MusterView) -> Card:
    embed = _terms_and_fighters(view, "A melee gathers!", BLUE)
    add_section(embed, "Open until", [format_time(view.lapses_at)])
    opener = mention(view.muster.opener_id)
    return Card(embed, _buttons(view), f"{opener} calls a melee, and they or a GM will start it.")


def started_card(view: MusterView, member_id: int) -> Card:
    embed = _terms_and_fighters(view, "The melee has begun", GREY)
    return Card(embed, content=f"{mention(member_id)} started the melee.")


def _terms_and_fighters(view: MusterView, title: str, colour: int) -> discord.Embed:
    terms, contest = view.muster.terms, CONTESTS[view.muster.terms.kind]
    lines = [stakes_line(view.friendly_because)]
    lines += PRESENTERS[terms.kind].terms(rules_of(terms.kind, terms.rules))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=colour)
    room = _ROOM_FOR_NAMES // max(len(view.places), 1)
    for side in range(terms.sides) if terms.sides else [None]:
        names = [
            clip_middle(escape_markdown(p.knight.name), room) for p in view.places if p.side == side
        ]
        heading = "Each for themselves" if side is None else SIDES[side]
        add_section(embed, f"{heading} · {len(names)}", _name_lines(names, len(view.places)))
    return embed.set_footer(text=f"{len(view.places)} of at most {contest.max_knights} fighters")


def _name_lines(names: Sequence[str], field: int) -> list[str]:
    """Lists names one to a line, or several to a line in a crowd to keep the buttons in view."""
    if field <= _MAX_LISTED_DOWNWARD or not names:
        return list(names) or ["Nobody yet"]
    abreast = MAX_FIELD // (max(map(len, names)) + len(_BETWEEN))
    return [_BETWEEN.join(names[at : at + abreast]) for at in range(0, len(names), abreast)]


def _buttons(view: MusterView) -> list[Row]:
    at, sides = (view.muster.guild_id, view.muster.id), view.muster.terms.sides
    joins = [
        button(f"Join {SIDES[side]}", JOIN_SIDE.id(*at, side), ButtonStyle.success)
        for side in range(sides or 0)
    ] or [button("Join", JOIN.id(*at), ButtonStyle.success)]
    rows = in_rows(joins, rows=MAX_ROWS - 2)
    npcs, end = button("Add NPCs", ASK_FOR_NPCS.id(*at)), button("Call off", CALL_OFF.id(*at))
    if not view.places:
        return [*rows, [npcs, end]]
    start = button("Start", START.id(*at, view.friendly_because is None), ButtonStyle.primary)
    send_away = button("Send away", ASK_WHO_LEAVES.id(*at))
    return [*rows, [button("Leave", LEAVE.id(*at)), npcs], [start, send_away, end]]


def npcs_form(muster: Muster, for_gm: bool) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Add NPCs", custom_id=ADD_NPCS.id(muster.guild_id, muster.id))
    if for_gm:
        form.add_item(_names_field("This server's NPCs", required=False))
    stabled = practice_knights(muster.guild_id)
    options = [Option(knight.name, knight.name, knight.profile.blazon) for knight in stabled]
    practice = Question(
        _PRACTICE, "A practice knight (makes it a friendly)", [*options, Option(_EVERY_ONE, "All")]
    )
    form.add_item(question_field(practice, required=not for_gm))
    if muster.terms.sides:
        sides = [Option(str(side), SIDES[side]) for side in range(muster.terms.sides)]
        form.add_item(question_field(Question(_SIDE, "On which side?", sides)))
    return form


def send_away_form(guild_id: int, muster_id: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Send away", custom_id=SEND_AWAY.id(guild_id, muster_id))
    return form.add_item(_names_field("Who leaves the field?", required=True))


def _names_field(label: str, required: bool) -> discord.ui.Label[discord.ui.Modal]:
    how = f"One to a line. “Guard” means Guard 1, Guard 2 and so on, and “{EVERY_NPC}” every NPC."
    return text_field(_NAMES, label, how, required=required, paragraph=True)


def names_in(answers: dict[str, str], guild_id: int) -> list[str]:
    practice = [answers.get(_PRACTICE, "")]
    if practice == [_EVERY_ONE]:
        practice = [knight.name for knight in practice_knights(guild_id)]
    return list(filter(str.strip, [*answers.get(_NAMES, "").splitlines(), *practice]))


def side_in(answers: dict[str, str]) -> int | None:
    return int(answers[_SIDE]) if answers.get(_SIDE) else None
