"""A knight's card, and the pages of their history."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from bot.files.roster import heading_of
from bot.rules.catalog import RULESETS
from bot.service.bouts.views import BoutView
from bot.service.knights.views import Health, History, KnightView
from bot.store.bout_models import Status
from bot.store.knights import Knight
from bot.ui import drawings, renown
from bot.ui.bouts import status
from bot.ui.bouts.actions import DOWNLOAD
from bot.ui.card import BLUE, GOLD, GREY, Card, Component, add_section, button, in_rows
from bot.ui.knights import actions, designer, sheets, words
from bot.ui.standings import record
from bot.ui.text import escape_markdown, mention
from bot.wording import and_more, pluralize

_MAX_TITLES = 5
_MAX_ACCOUNTS = 4
_PORTRAIT = "portrait.webp"


def knight_card(view: KnightView, note: str | None = None, for_gm: bool = False) -> Card:
    """Builds a knight's card. `note` says what was just done. Only a GM sees a temperament."""
    knight = view.knight
    embed = discord.Embed(
        title=escape_markdown(knight.name),
        description=escape_markdown(knight.profile.blazon or "") or None,
        colour=GREY if knight.retired else GOLD if view.fame else BLUE,
    )
    champion = view.renown.champion
    add_section(embed, f"👑 {renown.TITLE}", [renown.reign(champion)] if champion else [])
    add_section(embed, "🏆 Titles", _newest([*map(escape_markdown, view.titles)]))
    add_section(embed, "🎁 Prizes", _newest(renown.prize_lines(view.renown)))
    add_section(embed, renown.honours_heading(view.renown), view.renown.honours)
    if view.fame:
        fame = words.fame(knight.profile.fame_ruleset or view.ruleset, view.fame)
        add_section(embed, "🌟 Fame", [fame])
    add_section(embed, "Condition", [] if knight.retired else _condition(view))
    for ruleset in dict.fromkeys([view.ruleset, *knight.profile.sheets]):
        add_section(embed, f"{RULESETS[ruleset].title} sheet", [_numbers(view, ruleset)])
    add_section(
        embed, "⏳ Waiting for a GM", sheets.requested_changes(view.request) if view.request else []
    )
    add_section(embed, "Record", [_career(view)])
    if knight.owner_id and not knight.retired:
        add_section(embed, "Practice ladder", [status.ladder_line(view.renown.climbed)])
    embed.set_footer(text=_autopick_note(knight, for_gm))
    if view.portrait:
        embed.set_thumbnail(url=f"attachment://{_PORTRAIT}")
    return Card(
        embed,
        in_rows(list(_buttons(view, for_gm))),
        content="\n".join(filter(None, [note and escape_markdown(note), _played_by(view)])),
        files={_PORTRAIT: view.portrait} if view.portrait else {},
        alt_texts={_PORTRAIT: f"A portrait of {knight.name}"},
        picture=drawings.knight(knight.name, knight.arms),
    )


def _played_by(view: KnightView) -> str:
    knight = view.knight
    if knight.retired:
        return "Retired"
    if knight.owner_id:
        return f"{'Ridden by' if view.is_ridden else 'A knight of'} {mention(knight.owner_id)}"
    if knight.handler_id:
        return f"An NPC, with picks by {mention(knight.handler_id)}"
    return "An NPC who picks for themselves"


def _newest(lines: list[str]) -> list[str]:
    return lines[:_MAX_TITLES] + and_more(len(lines) - _MAX_TITLES)


def _condition(view: KnightView) -> list[str]:
    lines = [line for health in view.health[:_MAX_ACCOUNTS] for line in _health(health)]
    for bout in view.live:
        seat = [rider.knight_id for rider in bout.riders].index(view.knight.id)
        due = " · ⏳ to answer" if bout.riders[seat].awaited else ""
        lines.append(f"In bout {bout.id}: {status.condition(bout, seat)}{due}")
    return lines or ["Fresh for the next event"]


def _health(health: Health) -> Iterator[str]:
    key, condition = health.key, health.condition
    yield f"{words.where(key)}: {words.condition(key.ruleset, condition.sheet)}"
    if health.heals_in and condition.in_bout:
        yield f"Needs {pluralize(health.heals_in.days, 'day')} of rest outside a bout."
    elif health.heals_in:
        if health.rides_in and health.rides_in != health.heals_in:
            yield f"Can ride again {words.when(health.rides_in)}."
        yield f"Fully healed {words.when(health.heals_in)}."


def _numbers(view: KnightView, ruleset: str) -> str:
    numbers = view.knight.numbers(ruleset)
    if any(health.key.ruleset == ruleset for health in view.health):
        numbers.pop("fudge_points", None)  # The condition says how many the knight holds.
    fields = numbers.items()
    # A field and its value stay on one line of a narrow screen.
    pairs = (f"{heading_of(key)} **{words.value(cell)}**" for key, cell in fields)
    return " · ".join(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in pairs)


def _career(view: KnightView) -> str:
    if not any(view.career):
        return "No counted bouts yet"
    return f"{pluralize(view.career.points, 'point')} · {record(view.career)}"


def _autopick_note(knight: Knight, for_gm: bool) -> str | None:
    if knight.profile.temperament:
        return f"Temperament: {knight.profile.temperament}" if for_gm else None
    return "May aim at the body when picking alone" if knight.profile.body_blows else None


def _buttons(view: KnightView, for_gm: bool) -> Iterator[Component]:
    knight = view.knight
    at = (knight.guild_id, knight.id)
    if knight.id and not knight.retired:
        yield button("Challenge", actions.CHALLENGE.id(*at), ButtonStyle.primary)
    if knight.owner_id and not (knight.retired or view.for_visitor or for_gm):
        yield button("Practise", actions.PRACTISE.id(*at, 0), ButtonStyle.success)
        yield button("What waits", actions.WHAT_WAITS.id(knight.guild_id))
    if knight.id:
        yield button("History", actions.HISTORY.id(*at))
    if not (knight.practice or knight.retired or view.for_visitor):
        yield button("Edit sheet", actions.EDIT_SHEET.id(*at))
        yield button("Design arms", designer.DESIGN.id(*at))


def history_card(history: History) -> Card:
    knight, page = history.knight, history.page
    entries = "\n\n".join(_entry(bout, knight.id) for bout in history.bouts)
    embed = discord.Embed(
        title=f"The bouts of {escape_markdown(knight.name)}",
        description=entries or "None has ended yet.",
        colour=BLUE,
    )
    downloads = [
        button(f"Download {bout.id}", DOWNLOAD.id(bout.guild_id, bout.id)) for bout in history.bouts
    ]
    turns = [("Newer", page - 1, page > 1), ("Older", page + 1, history.has_older)]
    paging = [
        button(label, actions.TURN_HISTORY.id(knight.guild_id, knight.id, number))
        for label, number, exists in turns
        if exists
    ]
    return Card(embed, [*in_rows(downloads, rows=4), paging])


def _entry(bout: BoutView, knight_id: int) -> str:
    seat = [rider.knight_id for rider in bout.riders].index(knight_id)
    names = status.shown_names(bout)
    against = f"against {names[1 - seat]}" if len(names) == 2 else f"in a melee of {len(names)}"
    points = f" · {pluralize(bout.position.tourney_points(seat), 'point')}" if bout.scores else ""
    when = f"{escape_markdown(status.caption(bout))} · <t:{bout.started_at:.0f}:d>"
    return f"**{_result(bout, seat)}** {against}{points}\n{when}"


def _result(bout: BoutView, seat: int) -> str:
    outcome = bout.position.outcome
    if bout.status is Status.VOID or outcome is None:
        return "Void"
    if outcome.winner is None:
        return "Drew"
    return "Won" if outcome.winner == bout.position.sides[seat] else "Lost"
