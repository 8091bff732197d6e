"""Solves zero-sum matrix games in large batches.

A general LP solver spends far longer setting up a game this small than solving it, so the simplex
method runs here on a whole stack of games at once. The game is the last axis of every array, which
makes each NumPy loop a long one.
"""

import numpy as np

from bot.odds.arrays import Floats, Ints

TOLERANCE = 1e-11
USUAL_PIVOTS = 40
MAX_PIVOTS = 10_000


def equilibria(games: Floats) -> tuple[Floats, Floats]:
    """Return optimal mixes for `games[row, column, game]`, in which the row player maximises."""
    weights = np.maximum(_simplex(rescaled(games) + 1), 0)
    rows, columns = weights[: len(games)], weights[len(games) :]
    return rows / rows.sum(axis=0), columns / columns.sum(axis=0)


def gaps(games: Floats, rows: Floats, columns: Floats) -> Floats:
    """What the two players of each game could gain in all by leaving these mixes."""
    ceiling = np.einsum("rcg,cg->rg", games, columns).max(axis=0)
    return np.asarray(ceiling - np.einsum("rcg,rg->cg", games, rows).min(axis=0))


def rescaled(games: Floats) -> Floats:
    """The same games with payoffs from 0 to 1. Differences that are only rounding stay small."""
    shifted = games - games.min(axis=(0, 1))
    shifted /= np.maximum(shifted.max(axis=(0, 1)), 1e-3)
    return np.asarray(shifted)


def _simplex(payoffs: Floats) -> Floats:
    """Maximise sum(y) where payoffs @ y <= 1. Gives the duals (the rows' weights), then y."""
    rows, columns, count = payoffs.shape
    tableaus = np.empty((rows + 1, columns + 1, count))
    tableaus[:-1, :-1], tableaus[:, -1], tableaus[-1] = payoffs, 1, -1
    # Which variable each row, and then each column, of a tableau stands for.
    labels = np.arange(rows + columns).repeat(count).reshape(-1, count)
    unsolved, weights = np.arange(count), np.empty(labels.shape)
    # The safest column comes first, which solves a game with a saddle point in one pivot.
    entering = payoffs.max(axis=0).argmin(axis=0)
    for pivots in range(MAX_PIVOTS):
        _pivot(tableaus, labels, entering)
        going = tableaus[-1, :-1].min(axis=0) < -TOLERANCE
        left = np.count_nonzero(going)
        # Copying the stack costs as much as a pivot, so solved games are removed in groups.
        if not left or (left < 0.6 * len(going) and len(going) > 64):
            weights[labels, unsolved] = _read_off(tableaus, labels)
            if not left:
                return weights
            tableaus, labels, unsolved = (
                part.compress(going, axis=-1) for part in (tableaus, labels, unsolved)
            )
        entering = _entering(tableaus, pivots)
    raise ArithmeticError("the simplex method is going round in circles")


def _entering(tableaus: Floats, pivots: int) -> Ints:
    """Choose the steepest edge, which takes a third fewer pivots than the lowest cost."""
    costs, body = tableaus[-1, :-1], tableaus[:-1, :-1]
    if pivots < USUAL_PIVOTS:
        slopes = costs * costs / (1 + np.einsum("rcg,rcg->cg", body, body))
    else:
        # These games have many ties, on which a fixed pivot rule can cycle. Seeded random choice
        # avoids that.
        slopes = 1 + np.random.default_rng(pivots).random((len(costs), 1))
    return np.asarray((slopes * (costs < -TOLERANCE)).argmax(axis=0))


def _pivot(tableaus: Floats, labels: Ints, entering: Ints) -> None:
    """Pivot in place. A game that its entering column cannot improve is left as it is."""
    height, _, count = tableaus.shape
    games = np.arange(count)
    in_row = entering * count + games
    column = tableaus.reshape(height, -1).take(in_row, axis=1)
    going = column[-1] < -TOLERANCE
    # The ratio test, inverted. The added tolerance breaks ties in favour of the largest pivot,
    # which is the most stable.
    leaving = (column[:-1] / (np.maximum(tableaus[:-1, -1], 0) + TOLERANCE / 10)).argmax(axis=0)
    in_column = leaving * count + games
    row = tableaus[leaving, :, games].T.copy()
    pivot = np.where(going, column.take(in_column), np.inf)
    # With these two changes, one subtraction also gives the new pivot row and pivot column.
    column.ravel()[in_column] -= 1
    row.ravel()[in_row] += 1
    tableaus -= column[:, None] * (row / pivot)
    left, entered = in_column[going], in_row[going] + (height - 1) * count
    flat = labels.ravel()
    flat[left], flat[entered] = flat[entered], flat[left]


def _read_off(tableaus: Floats, labels: Ints) -> Floats:
    """The weight of the variable that each label names."""
    rows = len(tableaus) - 1
    entries = np.concatenate([tableaus[:-1, -1], tableaus[-1, :-1]])
    changed_sides = (labels < rows) != (np.arange(len(labels)) < rows)[:, None]
    return np.asarray(entries * changed_sides)
