"""A tourney's matches and rows in words."""

from collections.abc import Iterable

from bot.rules.catalog import RULESETS
from bot.rules.contest import Ending
from bot.rules.tourney import Format, Match, Result, TableRow, TieBreak, Verdict
from bot.service.bouts.views import BoutView
from bot.service.tourneys.views import MatchView
from bot.store.tourney_models import LoadedTourney, TourneyConfig
from bot.ui.bouts import status
from bot.ui.text import channel, channel_url, escape_markdown, format_time
from bot.wording import join_words, number, pluralize

_TIE_BREAKS = {
    TieBreak.WINS: "wins",
    TieBreak.HEAD_TO_HEAD: "head to head",
    TieBreak.OPPONENTS_POINTS: "opponents’ points",
    TieBreak.RIDE_OFF: "ride-off",
    TieBreak.QUALIFYING: "qualifying",
}


def remarks(row: TableRow) -> str:
    """Notes what a row's figures do not show: a withdrawal, a replacement, a tie-break or byes."""
    parts = []
    if row.withdrawn:
        parts.append("withdrawn")
    if row.in_place_of:
        parts.append("took over a place")
    if row.decided_by:
        why = f" ({number(row.opponents_points)})"
        shown = why if row.decided_by is TieBreak.OPPONENTS_POINTS else ""
        parts.append(f"tie-break: {_TIE_BREAKS[row.decided_by]}{shown}")
    if row.rounds_stood is not None:
        parts.append(f"stood {pluralize(row.rounds_stood, 'round')}")
    if row.byes:
        parts.append(pluralize(row.byes, "bye"))
    return " · ".join(parts)


_DEEDS = {
    Ending.UNHORSING: "{winner} unhorsed {loser} in pass {passes}",
    Ending.POINTS: "{winner} beat {loser} on points, {score}",
    Ending.LANCES: "{winner} beat {loser} on broken lances, {score}",
    Ending.RETIREMENT: "{winner} beat {loser}, who was too hurt to ride on",
    Ending.CONCESSION: "{winner} beat {loser}, who gave up the bout",
    Ending.RULING: "{winner} beat {loser} by the GM's ruling",
    Ending.LAST_STANDING: "{winner} beat {loser} in {rounds}",
}
_TIE_BREAK = "{winner} beat {loser} in a tie-break, at {score}"
_WITHOUT_A_WINNER = {
    Verdict.RIDDEN: "a draw",
    Verdict.NEITHER_RODE: "neither could ride",
    Verdict.VOID: "void",
}


def contest_name(kind: str, ruleset: str) -> str:
    joust = RULESETS[ruleset].joust == kind
    return f"{RULESETS[ruleset].title} {'jousts' if joust else 'duels'}"


def kind_of(config: TourneyConfig) -> str:
    """A tourney's format and contest."""
    if config.plan.format is Format.MELEE:
        return f"{RULESETS[config.ruleset].title} melee"
    return f"{config.plan.format.label} · {contest_name(config.kind, config.ruleset)}"


def names(loaded: LoadedTourney, knights: Iterable[int], joined_by: str = "and") -> str:
    return join_words([escape_markdown(loaded.names[knight]) for knight in knights], joined_by)


def runs_elsewhere(loaded: LoadedTourney, bout: BoutView) -> bool:
    """Whether the bout has messages of its own, outside the tourney's channel."""
    return bout.channel_id != loaded.record.channel_id and not bout.terms.quiet


def match_line(loaded: LoadedTourney, view: MatchView, live: bool = False) -> str:
    match, bout = view.fixture.match, view.bout
    which = f" · bout {bout.id}" if bout else ""
    if match.result is None:
        return f"**{matchup(loaded, match)}**{which}\n{_awaited(loaded, view, live)}".strip()
    if bout and runs_elsewhere(loaded, bout):
        which = f" · [bout {bout.id}]({channel_url(bout.guild_id, bout.channel_id)})"
    return f"• {result_line(loaded, match, match.result, bout)}{which}"


def matchup(loaded: LoadedTourney, match: Match) -> str:
    if match.is_melee:
        return f"A melee of {len(match.knights)}"
    return names(loaded, match.riders, "against")


def _awaited(loaded: LoadedTourney, view: MatchView, live: bool) -> str:
    if healing_wait := view.fixture.healing_wait:
        until = f", until {format_time(view.heal_by)}" if view.heal_by else ""
        return f"Waiting for the GM to heal {names(loaded, healing_wait.knights)}{until}."
    bout = view.bout
    if loaded.record.config.pace and not (bout and (bout.paused or bout.waits_for)):
        return ""
    if bout is None:
        return "About to begin."
    link = channel(bout.channel_id) if runs_elsewhere(loaded, bout) else ""
    return f"{status.waiting_for(bout)} {link}" if live else link


def deed(bout: BoutView | None) -> str | None:
    """How one knight beat another. None for a draw, or a melee."""
    outcome = bout.position.outcome if bout and len(bout.riders) == 2 else None
    if not (bout and outcome) or outcome.winner is None:
        return None
    names, end = status.shown_names(bout), bout.position
    seats = outcome.winner, 1 - outcome.winner
    is_level = outcome.ending is Ending.POINTS and end.scores[0].points == end.scores[1].points
    return (_TIE_BREAK if is_level else _DEEDS[outcome.ending]).format(
        winner=f"**{names[seats[0]]}**",
        loser=names[seats[1]],
        score=" to ".join(number(end.scores[seat].points) for seat in seats),
        passes=end.ridden,
        rounds=pluralize(end.ridden, "round"),
    )


def result_line(loaded: LoadedTourney, match: Match, result: Result, bout: BoutView | None) -> str:
    bout = bout if match.was_ridden else None
    if not match.is_melee and (told := deed(bout)):
        return told
    if match.is_bye:
        worth = f", worth {result.points[0]} in the table" if result.points[0] else ""
        return f"{names(loaded, match.knights)} has a bye{worth}"
    rider_of = dict(zip(match.knights, match.riders, strict=True))
    if match.is_melee and result.winner is None:
        ending = f"{len(result.standing)} still standing" if result.standing else "no winner"
        return f"{matchup(loaded, match)} ends with {ending}"
    knights = sorted(match.knights, key=lambda knight: knight != result.winner)
    first, second = (names(loaded, [rider_of[knight]]) for knight in knights[:2])
    if match.is_melee:
        return f"**{first}** is the last one standing, of {len(knights)}"
    if result.drawn:
        return f"**{first}** goes on past {second}, having had the better of a drawn duel"
    if result.winner is not None:
        verb = "has a walkover from" if result.verdict is Verdict.WALKOVER else "beat"
        return f"**{first}** {verb} {second}"
    scores = bout.position.scores if bout else ()
    score = " to ".join(number(each.points) for each in scores)
    ending = ", ".join(filter(None, [_WITHOUT_A_WINNER[result.verdict], score]))
    goes_on = "; the higher seed goes on" if match.is_elimination else ""
    return f"{first} and {second}: {ending}{goes_on}"


def place_of(row: TableRow) -> str:
    """Such as `3`, or `=3` if it is shared."""
    return f"{'=' * row.shared}{row.place}"


def placing(loaded: LoadedTourney, row: TableRow) -> str:
    place = place_of(row)
    return f"**{place} · {names(loaded, [row.knight])}** · {pluralize(row.points, 'point')}"


def table_row(loaded: LoadedTourney, row: TableRow) -> str:
    record = f"won {row.won}, drawn {row.drawn}, lost {row.lost}"
    return f"{placing(loaded, row)}\n{' · '.join(filter(None, [record, remarks(row)]))}"
