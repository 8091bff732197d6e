"""Everyone meets once."""

from collections.abc import Callable, Iterator

from bot.rules.tourney.facts import Tourney
from bot.rules.tourney.match import Match, Round, Stage
from bot.rules.tourney.seeding import Lineup, rearranged


def is_complete(tourney: Tourney) -> bool:
    knights = len(tourney.entrants)
    ended = sum(match.result is not None for match in tourney.matches_in(Stage.TABLE))
    return ended == knights * (knights - 1) // 2


def ready(tourney: Tourney, may_open: Callable[[Round], bool]) -> list[Match]:
    """The meetings whose knights are both free, with earlier rounds served first."""
    met = {match.knights for match in tourney.matches_in(Stage.TABLE)}
    busy = {knight for match in tourney.open_matches for knight in match.knights}
    matches = []
    for round, knights in _schedule(tourney):
        if knights not in met and busy.isdisjoint(knights) and may_open(round):
            title = tourney.table_title(round.number)
            matches.append(Match(round=round, title=title, knights=knights))
            if tourney.withdrawn.isdisjoint(knights):
                busy.update(knights)
    return matches


def _schedule(tourney: Tourney) -> Iterator[tuple[Round, tuple[int, int]]]:
    """The circle method: one knight stays put while the others move round a place."""
    circle = _first_circle(tourney)
    for number in range(1, len(circle)):
        round = Round(Stage.TABLE, number)
        for first, second in _facing(circle):
            if first is not None and second is not None:
                yield round, (first, second)
        circle.insert(1, circle.pop())


def _first_circle(tourney: Tourney) -> Lineup:
    """In seed order, which keeps the top two seeds for the last round."""
    circle: Lineup = [*tourney.entrants, *[None] * (len(tourney.entrants) % 2)]
    lineup = [knight for pair in _facing(circle) for knight in pair]
    lineup = rearranged(lineup, tourney.set_by_hand(Round(Stage.TABLE, 1)))
    return lineup[::2] + lineup[::-2]


def _facing(circle: Lineup) -> list[tuple[int | None, int | None]]:
    return [(circle[place], circle[-1 - place]) for place in range(len(circle) // 2)]
