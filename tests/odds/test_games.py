import numpy as np
import pytest

from bot.odds.games import equilibria
from bot.odds.spread import most_even

SHAPES = [(1, 1), (1, 7), (7, 1), (13, 16), (16, 16), (30, 30)]


def gaps(games, rows, columns):
    return (games @ columns[..., None]).max(axis=(1, 2)) - (rows[:, None] @ games).min(axis=(1, 2))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("levels", [1, 2, 3, 1000])
def test_neither_player_gains_by_leaving_an_equilibrium_however_many_payoffs_tie(shape, levels):
    games = np.random.default_rng(levels).integers(levels, size=(450, *shape)) / levels
    rows, columns = (mixes.T for mixes in equilibria(games.transpose(1, 2, 0)))
    assert gaps(games, rows, columns).max() < 1e-9
    for mixes in (rows, columns):
        assert mixes.min() >= 0
        assert mixes.sum(axis=1) == pytest.approx(1)


def even(game, sizes=None):
    game = np.array(game, dtype=float)
    sizes = np.array(sizes or [1] * len(game))
    return most_even(game, equilibria(game[..., None])[0][:, 0], sizes).tolist()


def test_picks_that_are_equally_good_share_equally_and_a_worse_one_gets_nothing():
    assert even([[1, 0], [1, 0], [0, 1], [0.2, 0.2]]) == pytest.approx([0.25, 0.25, 0.5, 0])
    assert even([[1, 0], [1, 0], [0, 1], [0.2, 0.2]])[-1] == 0


def test_a_row_that_stands_for_two_picks_gets_a_double_share():
    assert even([[1, 1], [1, 1]], sizes=[2, 1]) == pytest.approx([2 / 3, 1 / 3])
