import pytest

from bot.errors import OverLimit
from bot.odds import squire
from bot.odds.fudge import solving
from bot.odds.play import Play
from tests.odds.positions import RandomDice, joust


def with_passes(position, passes):
    return position.replace(rules=position.rules.replace(passes=passes))


def test_a_bout_too_long_for_best_play_is_refused_before_any_solving_and_the_limit_is_named():
    with pytest.raises(OverLimit, match="the limit is 300,000"):
        squire.chances(with_passes(joust(), 20), Play.BEST)
    assert not solving.recent


def test_in_a_long_bout_a_knight_picks_as_if_it_were_a_few_passes_shorter():
    long, short = joust(passes=9, ties="extra_pass"), joust(passes=solving.LOOK_AHEAD)
    mix = squire.best_mix(long, 0)
    solving.recent.clear()
    assert mix == squire.best_mix(short, 0)


@pytest.mark.parametrize("position", [joust(passes=3), joust(ridden=3, ties="extra_pass")])
def test_later_passes_come_from_the_first_solve_and_agree_with_a_fresh_one(position):
    lot, mixes = RandomDice(5), squire.forecast(position).mixes
    rides = (lot.ride(position, mixes) for _ in range(200))
    later = next(ride for ride in rides if not ride.outcome and ride.knights != position.knights)
    remembered = squire.forecast(later)
    assert len(solving.recent) == 1
    solving.recent.clear()
    fresh = squire.forecast(later)
    assert remembered.chances.worth(0) == pytest.approx(fresh.chances.worth(0), abs=1e-10)
    assert dict(remembered.mixes[0]) == pytest.approx(dict(fresh.mixes[0]), abs=1e-6)


def test_a_position_that_only_a_gm_could_bring_about_is_solved_afresh():
    # Each of these can follow the first pass, but a lance at the crest wounds nobody.
    edited = joust(None, {"crest": False, "wounds": ["hurt"]}, ridden=1, lead=5)
    expected = squire.chances(edited)
    solving.recent.clear()
    squire.chances(joust())
    assert squire.chances(edited) == expected
    assert len(solving.recent) == 2


@pytest.mark.parametrize(
    "other",
    [
        joust({"sharpened": True}, passes=2),
        joust({"wounds": ["hurt"]}, passes=2),
        joust({"crest": False}, passes=2),
        joust(passes=2, lead=1),
        joust(passes=2, lance_damage=9),
    ],
)
def test_one_bout_is_never_answered_from_another(other):
    assert squire.chances(joust(passes=2), Play.RANDOM) != squire.chances(other, Play.RANDOM)


def test_only_so_many_solved_bouts_are_kept():
    for strength in range(-20, 21):
        squire.chances(joust({"strength": strength}, passes=1))
    assert len(solving.recent) < 41
    for armor in range(6):
        squire.chances(joust({"armor": armor}, passes=9), Play.RANDOM)
    assert sum(kept.games for kept in solving.recent) <= solving.MAX_GAMES_KEPT
