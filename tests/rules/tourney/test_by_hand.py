import pytest

from bot.errors import BadInput, NotAllowed, TooLate
from bot.rules.tourney import Round, Stage, pair_by_hand, pairable_rounds
from tests.rules.tourney.lists import enter, meetings, opened, ride, start, win

FIRST = Round(Stage.TABLE, 1)
FIRST_OF_KNOCKOUT = Round(Stage.KNOCKOUT, 1)


@pytest.mark.parametrize("format", ["points", "knockout", "round_robin", "swiss"])
def test_the_gm_can_choose_an_opening_bout(format):
    tourney = enter(7, format=format)
    tourney = opened(pair_by_hand(tourney, pairable_rounds(tourney)[0], (1, 2)).tourney)
    assert (1, 2) in meetings(tourney.open_matches)


@pytest.mark.parametrize(("format", "others"), [("knockout", (8, 7)), ("swiss", (5, 6))])
def test_in_an_open_round_their_old_opponents_meet_each_other(format, others):
    tourney = start(8, format=format)
    change = pair_by_hand(tourney, pairable_rounds(tourney)[0], (1, 2))
    assert meetings(change.discarded) == sorted(zip((1, 2), others, strict=True))
    assert meetings(opened(change.tourney).matches[2:]) == [(1, 2), tuple(sorted(others))]


def test_a_later_swiss_round_can_be_arranged_and_the_last_word_stands():
    tourney = start(8, format="swiss")
    for knights in [(1, 8), (1, 5)]:
        tourney = pair_by_hand(tourney, Round(Stage.TABLE, 2), knights).tourney
    assert (1, 5) in meetings(ride(tourney).open_matches)


def test_pairings_that_cannot_be_made_are_refused():
    with pytest.raises(TooLate, match="already ridden"):
        pair_by_hand(win(start(8, format="swiss"), 1, 5), FIRST, (1, 2))
    with pytest.raises(NotAllowed, match="not started"):
        pair_by_hand(start(4, format="round_robin"), FIRST, (1, 2))
    with pytest.raises(NotAllowed, match="Both have a bye"):
        pair_by_hand(start(6, format="knockout"), FIRST_OF_KNOCKOUT, (1, 2))
    with pytest.raises(BadInput, match="in that bracket"):
        pair_by_hand(ride(start(8, rounds=1)), FIRST_OF_KNOCKOUT, (1, 8))
    with pytest.raises(BadInput, match="different"):
        pair_by_hand(start(8), FIRST, (1, 1))
