"""A tourney's card, which shows its terms and is edited as it goes on."""

from collections.abc import Iterable

import discord
from discord import ButtonStyle

from bot.rules.tourney import TableRow, placings, table, why_closed
from bot.service.tourneys.views import MatchView, TourneyView
from bot.store.tourney_models import LEADERS, Entrant, LoadedTourney, Phase, TourneyRecord
from bot.ui import drawings
from bot.ui.card import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    MAX_EMBEDS_LENGTH,
    Card,
    Component,
    add_section,
    button,
)
from bot.ui.ids import Action
from bot.ui.text import escape_markdown, escape_names_within, format_time
from bot.ui.tourneys import actions, lines, schedule, terms
from bot.wording import and_more, pluralize

_MAX_ENTRANTS_NAMED = 20
_ROOM_FOR_ENTRANTS = 1400
_MEDALS = "🥇🥈🥉"
_COLOURS = {Phase.SIGN_UP: GREEN, Phase.RUNNING: BLUE, Phase.ENDED: GOLD, Phase.CANCELLED: GREY}


def tourney_embed(record: TourneyRecord, title: str | None = None) -> discord.Embed:
    heading = f"{escape_markdown(record.name)}: {title}" if title else escape_markdown(record.name)
    embed = discord.Embed(title=heading, colour=_COLOURS[record.phase])
    return embed.set_footer(text=f"Tourney {record.id}")


def tourney_card(view: TourneyView, *, live: bool) -> Card:
    """Builds a tourney's card. With `live`, it also says whom each bout is waiting for.

    Only a reader's own copy is `live`, as the channel's would need an edit for every pick.
    """
    record = view.loaded.record
    caption = f"Tourney {record.id} · {lines.kind_of(record.config)}"
    embed = tourney_embed(record).set_footer(text=caption)
    if record.phase is Phase.SIGN_UP:
        card = _sign_up(embed, view)
    elif record.phase is Phase.RUNNING:
        card = _running(embed, view, live)
    elif record.champion_id:
        card = finished_card(embed, view.loaded, record.champion_id)
    elif record.config.schedule and record.config.schedule.lapsed:
        embed.description = schedule.why_lapsed(record.config.schedule, bool(record.config.pace))
        card = Card(embed)
    else:
        embed.description = "The GM has cancelled this tourney. Points already won stay."
        card = Card(embed, [page_buttons(view.loaded), _chronicle_button(view.loaded)])
    if page := drawings.tourney_page(view.loaded):
        card.picture = page.drawing
    if view.parked and live:  # If the channel's copy gets through, so does the rest.
        how = "They follow once a GM runs `/gm tourney move` in a channel where I can post."
        add_section(embed, "⚠️ Some messages could not be posted", [how])
    if record.phase is not Phase.CANCELLED:
        _add_proclamation(embed, record)
    return card


def _sign_up(embed: discord.Embed, view: TourneyView) -> Card:
    loaded, record = view.loaded, view.loaded.record
    embed.description = "The lists are open. Press **Join** to ride; a GM presses **Start**."
    if record.config.schedule:
        embed.description = schedule.invitation(record.config.schedule)
    players_first = sorted(loaded.entrants.values(), key=lambda knight: knight.owner_id is None)
    shown = players_first[:_MAX_ENTRANTS_NAMED]
    names = escape_names_within([knight.name for knight in shown], _ROOM_FOR_ENTRANTS)
    named = [name + seed_note(knight) for name, knight in zip(names, shown, strict=True)]
    more = len(loaded.entrants) - len(named)
    entered = named + and_more(more)
    add_section(embed, pluralize(len(loaded.entrants), "knight"), entered)
    _add_prizes(embed, loaded)
    add_section(embed, "How it runs", terms.how_it_runs(view))
    add_section(embed, "How long", terms.length(view))
    buttons = [
        button("Join", actions.at(actions.JOIN, record), ButtonStyle.success),
        button("Leave", actions.at(actions.LEAVE, record)),
    ]
    if not record.config.schedule:
        buttons.append(button("Start", actions.at(actions.START, record), ButtonStyle.primary))
    rest = [button("All knights", actions.at(actions.TABLE, record, 1))] if more else []
    edit = button("Edit", actions.at(actions.EDIT, record))
    return Card(embed, [buttons, [*tactics_button(record), *rest, edit]])


def tactics_button(record: TourneyRecord) -> list[Component]:
    custom_id = actions.at(actions.TACTICS, record, 1)
    return [button("Set tactics", custom_id)] if record.config.pace else []


def _add_proclamation(embed: discord.Embed, record: TourneyRecord) -> None:
    """Quotes it, so that no line of it can pass for the bot's. A sign-up always has room for it."""
    if text := record.config.proclamation:
        quoted = "\n".join(f"> {escape_markdown(line)}" for line in text.splitlines())
        opening = f"{quoted}\n\n"
        if len(embed) + len(opening) <= MAX_EMBEDS_LENGTH:
            embed.description = f"{opening}{embed.description}"


def _add_prizes(embed: discord.Embed, loaded: LoadedTourney) -> None:
    prizes = [escape_markdown(prize) for prize in loaded.record.config.prizes]
    if len(prizes) == 1:
        add_section(embed, "🎁 Prize", prizes)
        return
    for place, knights in enumerate(loaded.prize_winners):
        if 0 < len(knights) <= LEADERS:
            prizes[place] += f": **{lines.names(loaded, knights)}**"
        else:
            prizes[place] += f": {len(knights)} knights" if knights else ": not won"
    add_section(embed, "🎁 Prizes", map("{} {}".format, _MEDALS, prizes))


def seed_note(entrant: Entrant) -> str:
    return f" · seed {entrant.seed}" if entrant.seed else ""


def entrant_line(entrant: Entrant) -> str:
    return escape_markdown(entrant.name) + seed_note(entrant)


def _running(embed: discord.Embed, view: TourneyView, live: bool) -> Card:
    loaded, facts = view.loaded, view.loaded.state
    under_way = len(facts.open_matches)
    embed.description = pluralize(len(loaded.entrants), "knight")
    if loaded.record.paused:
        embed.description += " · paused by the GM"
    elif view.ends_at:
        embed.description += f" · ends about {format_time(view.ends_at)}"
    elif under_way:
        embed.description += f" · waiting for {pluralize(under_way, 'bout')}"
    if facts.first_rounds and not facts.is_melee:  # Latecomers can change the plan.
        embed.description += f"\n{terms.format_summary(facts.plan, facts.starters)}"
    add_matches(embed, loaded, view.open, live=live)
    add_rest(embed, under_way - len(view.open))
    if view.held:
        add_section(embed, f"✋ {view.held}", ["Waiting for the GM to release it."])
    if not loaded.progress.table_is_complete and any(m.was_ridden for m in facts.matches):
        leaders = tuple(row for row in table(facts).rows if row.points)
        add_section(embed, "Leaders", _first_few(loaded, leaders))
    calls = [release_button(loaded.record, view.held)] if view.held else []
    calls += tactics_button(loaded.record)
    if under_way and not (live or loaded.record.config.pace):
        turns = actions.at(actions.WHOSE_TURN, loaded.record)
        calls.append(button("Whose turn?", turns, ButtonStyle.primary))
    if why_closed(facts) is None:
        calls.append(button("Join", actions.at(actions.JOIN, loaded.record)))
    return Card(embed, [calls, page_buttons(loaded), _chronicle_button(loaded)])


def finished_card(embed: discord.Embed, loaded: LoadedTourney, champion_id: int) -> Card:
    champion, field = lines.names(loaded, [champion_id]), len(loaded.entrants)
    embed.description = f"🏆 **{champion}** is the champion, from a field of {field}."
    if loaded.record.config.unearned:
        embed.description = f"**{champion}** is left the winner, but too few rode for a title."
    final = list(loaded.fixtures.values())[-1]
    if final.match.is_elimination and final.nobody_rode and final.bout_id:
        embed.description += (
            f"\nNeither knight could ride bout {final.bout_id}. "
            "Once they are fit, `/gm bout undo` has it ridden."
        )
    rest = [button("Export", actions.at(actions.EXPORT, loaded.record, 0))]
    if loaded.crowning:
        embed.description += f"\n{crowning_line(loaded)}"
        rest.append(button("Undo crowning", actions.at(actions.UNDO_CROWNING, loaded.record)))
    if loaded.prize_winners:
        _add_prizes(embed, loaded)
    add_section(embed, "Placings", _first_few(loaded, placings(loaded.state).rows))
    return Card(embed, [page_buttons(loaded), [*_chronicle_button(loaded), *rest]])


def crowning_line(loaded: LoadedTourney) -> str:
    assert loaded.crowning
    assert loaded.record.champion_id
    name, title = map(escape_markdown, loaded.crowning)
    return f"👑 {lines.names(loaded, [loaded.record.champion_id])} crowns **{name}** {title}."


def _first_few(loaded: LoadedTourney, rows: tuple[TableRow, ...]) -> list[str]:
    return [lines.table_row(loaded, row) for row in rows[:LEADERS]]


def _chronicle_button(loaded: LoadedTourney) -> list[Component]:
    custom_id = actions.at(actions.CHRONICLE, loaded.record)
    return [button("Chronicle", custom_id)] if loaded.fixtures else []


def page_buttons(loaded: LoadedTourney, besides: Action | None = None) -> list[Component]:
    if not loaded.fixtures:
        return []
    labels = {
        actions.TABLE: "Table" if loaded.state.has_table else "Placings",
        actions.BOUTS: "Bouts",
        actions.PICTURES: "Pictures",
    }
    return [
        button(label, actions.at(action, loaded.record, 1))
        for action, label in labels.items()
        if action != besides
    ]


def release_button(record: TourneyRecord, title: str) -> Component:
    return button("Release", actions.at(actions.RELEASE, record, title), ButtonStyle.primary)


def add_matches(
    embed: discord.Embed, loaded: LoadedTourney, views: Iterable[MatchView], *, live: bool = True
) -> None:
    """Adds the matches to the embed, grouped under the titles of their rounds.

    Unless `live`, it leaves out anything that a pick would make out of date.
    """
    sections: dict[str, list[str]] = {}
    for view in views:
        match = view.fixture.match
        title = match.title if match.result else f"⏳ {match.title}"
        sections.setdefault(title, []).append(lines.match_line(loaded, view, live))
    for title, told in sections.items():
        add_section(embed, title, told)


def add_rest(embed: discord.Embed, left_out: int) -> None:
    if left_out > 0:
        add_section(embed, "…", [f"And {left_out} more, under **Bouts**."])
