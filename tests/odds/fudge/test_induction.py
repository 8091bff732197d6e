from functools import cache
from random import Random

import numpy as np
import pytest

from bot.odds import squire
from bot.odds.answers import Chances
from bot.odds.fudge.induction import Induction
from bot.odds.fudge.meetings import MEETINGS, PICKS
from bot.odds.fudge.repertoire import Freedom
from bot.odds.games import equilibria
from bot.odds.play import Play
from bot.rules.contest import MAX_PASSES
from bot.rules.fudge.chart import Lance
from tests.odds.plain_joust import PlainJoust, State
from tests.odds.positions import joust

BATTERED = {"wounds": ["scratch", "scratch", "scratch", "very_hurt"], "crest": False}
POSITIONS = {
    "fresh": joust({"skill": "good"}, passes=2),
    "one blow from retiring": joust(BATTERED | {"skill": "great"}, BATTERED, lead=1),
    "house rules": joust(
        {"sharpened": True, "strength": 3, "wounds": ["hurt"]},
        {"armor": 7, "toughness": -1, "crest": False},
        ridden=2,
        lead=-2,
        passes=4,
        fudge_dice=2,
        lance_damage=6,
        body_difficulty="good",
        crest_difficulty="mediocre",
    ),
    "only a crest can save it": joust(ridden=2, lead=-4),
    "hopelessly outmatched": joust(
        {"skill": "terrible"}, {"skill": "legendary"}, fudge_dice=2, ridden=1
    ),
    "two passes from the limit": joust(ridden=MAX_PASSES - 2, ties="extra_pass", fudge_dice=2),
}
TIEBREAKS = {
    "in the last pass": joust({"skill": "good"}, BATTERED, ridden=2, lead=-1, ties="extra_pass"),
    "in an extra pass": joust(BATTERED, {"wounds": ["hurt"]}, ridden=7, ties="extra_pass"),
}


def every(positions):
    return pytest.mark.parametrize("position", positions.values(), ids=positions)


def payoffs(plain, state, chances_at):
    """`[first's pick, second's pick, seat]`, given the chances one pass later."""
    meetings, wins = plain.meetings(state), np.zeros((len(MEETINGS), 2))
    for meeting in np.unique(meetings):
        for after, chance in plain.onward(state, meeting).items():
            ahead = chances_at(after) if isinstance(after, State) else Chances.after(after)
            wins[meeting] += chance * ahead.win[0], chance * ahead.win[1]
    return wins[meetings]


def engine_payoffs(position, play):
    plain = PlainJoust(position)
    chances_at = cache(lambda state: squire.chances(plain.position_at(state), play))
    return payoffs(plain, plain.start, chances_at)


def as_shares(position, seat, mix):
    shares = dict(mix)
    return np.array([shares.get(pick, 0) for pick in PICKS if pick.lance in position.lances(seat)])


def test_good_against_fair_has_the_known_odds():
    position = joust({"skill": "good"})
    by_lot = squire.chances(position, Play.RANDOM)
    assert (by_lot.win[0], by_lot.draw) == pytest.approx((0.69967643, 0.03182420), abs=5e-9)
    assert squire.chances(position, Play.BEST).worth(0) == pytest.approx(0.71861881, abs=5e-9)


@every(POSITIONS)
def test_random_play_agrees_with_brute_force(position):
    plain = PlainJoust(position)

    @cache
    def brute_force(state):
        return Chances.from_wins(*payoffs(plain, state, brute_force).mean(axis=(0, 1)))

    expected = brute_force(plain.start).win
    assert squire.chances(position, Play.RANDOM).win == pytest.approx(expected, abs=1e-12)


@every(POSITIONS | TIEBREAKS)
def test_no_pick_gains_against_the_advice(position):
    forecast = squire.forecast(position)
    wins = engine_payoffs(position, Play.BEST)
    worth = (1 + wins[..., 0] - wins[..., 1]) / 2
    first, second = (as_shares(position, seat, mix) for seat, mix in enumerate(forecast.mixes))
    assert (first @ worth).min() == pytest.approx(forecast.chances.worth(0), abs=1e-9)
    assert (worth @ second).max() == pytest.approx(forecast.chances.worth(0), abs=1e-9)


@every(TIEBREAKS)
def test_the_endless_tail_is_summed_so_that_one_more_pass_changes_nothing(position):
    wins = squire.chances(position, Play.RANDOM).win
    assert engine_payoffs(position, Play.RANDOM).mean(axis=(0, 1)) == pytest.approx(wins, abs=1e-10)


def test_a_knight_barred_from_the_body_makes_the_best_of_what_is_left():
    position = joust({"strength": 4}, {"wounds": ["hurt"]}, passes=2)
    plain = PlainJoust(position)

    @cache
    def game_at(state):
        wins = payoffs(plain, state, guaranteed)
        return (1 + wins[..., 0] - wins[..., 1]) / 2

    def guaranteed(state):
        here = plain.position_at(state)
        floor = (as_shares(here, 0, squire.best_mix(here, 0)) @ game_at(state)).min()
        return Chances.from_wins(floor, 1 - floor)

    assert Lance.BODY in {pick.lance for pick, _ in squire.best_mix(position, 0, body=True)}
    assert Lance.BODY not in {pick.lance for pick, _ in squire.best_mix(position, 0)}
    honourable = [place for place, pick in enumerate(PICKS) if pick.lance is not Lance.BODY]
    game = game_at(plain.start)[honourable]
    ceiling = (game @ equilibria(game[..., None])[1][:, 0]).max()
    assert guaranteed(plain.start).worth(0) == pytest.approx(ceiling, abs=1e-9)
    assert squire.least_worth(position, 0) == pytest.approx(ceiling, abs=1e-9)
    assert ceiling < squire.chances(position).worth(0) - 0.01


@pytest.mark.parametrize("seed", range(24))
def test_the_few_options_against_a_barred_knight_are_worth_as_much_as_all_thirty_picks(seed):
    lot = Random(seed)
    knights = [
        {"skill": lot.randint(-2, 3), "strength": lot.randint(-2, 5), "sharpened": seed % 5 == seat}
        for seat in (0, 1)
    ]
    position = joust(
        *knights,
        passes=2,
        ties="extra_pass" if seed % 3 else "draw",
        fudge_dice=lot.choice([2, 4]),
        body_difficulty=lot.randint(-3, 3),
        crest_difficulty=lot.randint(-3, 3),
    )
    few, every_pick = (
        Induction(position, (Freedom.HONOURABLE, free)[:: 1 if seed % 2 else -1])._solved
        for free in (Freedom.BEST, Freedom.COUNTER)
    )
    for stage, in_full in zip(few, every_pick, strict=True):
        assert np.abs(stage.values - in_full.values).max() < 1e-11
