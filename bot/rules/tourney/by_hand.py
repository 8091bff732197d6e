"""Pairings that the GM sets."""

from bot.errors import BadInput, NotAllowed, TooLate
from bot.rules.tourney import swiss
from bot.rules.tourney.changes import Change, check_active, repaired
from bot.rules.tourney.course import Course
from bot.rules.tourney.facts import HandPairing, Tourney
from bot.rules.tourney.match import Round, Stage


def pairable_rounds(tourney: Tourney) -> list[Round]:
    """The rounds in which the GM may set a pairing now, earliest first."""
    course = Course(tourney)
    if course.table_is_complete:
        return [Round(bracket.stage, 1) for bracket in course.brackets if not bracket.is_complete]
    if tourney.is_round_robin:
        return [] if tourney.matches else [Round(Stage.TABLE, 1)]
    latest = swiss.latest_round(tourney)
    under_way = any(match.round.number == latest for match in tourney.open_matches)
    first = latest if under_way else latest + 1
    return [Round(Stage.TABLE, number) for number in range(first, tourney.table_rounds + 1)]


def pair_by_hand(tourney: Tourney, round: Round, knights: tuple[int, int]) -> Change:
    """Have two knights meet. Any matches they have in that round are discarded."""
    _check_request(tourney, round, knights)
    theirs = [m for m in tourney.matches if m.round == round and set(knights) & set(m.knights)]
    if len(theirs) == 1 and set(theirs[0].knights) == set(knights):
        return Change(tourney=tourney)
    if any(match.was_ridden for match in theirs):
        raise TooLate("One of them has already ridden in that round. Void that bout first.")
    pairing = HandPairing(round=round, knights=knights)
    change = repaired(tourney.but(hand_pairings=(*tourney.hand_pairings, pairing)), theirs)
    if round.stage is not Stage.TABLE:
        _check_bracket_obeys(Course(change.tourney), pairing)
    return change


def _check_request(tourney: Tourney, round: Round, knights: tuple[int, int]) -> None:
    for knight in knights:
        check_active(tourney, knight)
    if knights[0] == knights[1]:
        raise BadInput("Name two different knights.")
    if round not in pairable_rounds(tourney):
        raise NotAllowed(
            "You can pair by hand in a Swiss round that has not ended, in the first round of "
            "a bracket, and in the first round of a round robin that has not started."
        )


def _check_bracket_obeys(course: Course, pairing: HandPairing) -> None:
    slots = [s for bracket in course.brackets for s in bracket.slots if s.round == pairing.round]
    wanted = set(pairing.knights)
    if not wanted <= {knight for slot in slots for knight in slot.knights}:
        raise BadInput("Both knights must be in that bracket.")
    if not any(set(slot.knights) == wanted for slot in slots):
        raise NotAllowed("Both have a bye. First pair one of them with a knight who has a bout.")
