"""What a knight may choose among. Best play, random play and a habit differ only in this."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from bot.odds.arrays import Floats
from bot.odds.fudge.meetings import MEETING_OF, MEETINGS, PICKS, TWINS
from bot.odds.games import equilibria
from bot.odds.spread import most_even
from bot.odds.temperament import Temperament
from bot.rules.fudge.chart import Lance, legal_lances
from bot.rules.joust import SEATS, opponent


class Freedom(Enum):
    RANDOM = auto()
    BEST = auto()
    HONOURABLE = auto()
    """Best, but never at the body."""
    COUNTER = auto()
    """Best against a habit, which may tell twin picks apart."""


Style = Freedom | Temperament

_IS_MEETING = np.eye(len(MEETINGS))[MEETING_OF].transpose(2, 0, 1).copy()


def options(style: Style, crest_in_sight: bool) -> Floats:
    """`[option, pick]`: each option is a fixed mix of picks."""
    lances = legal_lances(crest_in_sight)
    if isinstance(style, Temperament):
        shares = dict(style.mix(lances))
        return np.array([[shares.get(pick, 0.0) for pick in PICKS]])
    if style is Freedom.HONOURABLE:
        lances.remove(Lance.BODY)
    allowed = np.array([pick.lance in lances for pick in PICKS])
    groups = {Freedom.RANDOM: TWINS * 0, Freedom.COUNTER: np.arange(len(PICKS))}.get(style, TWINS)
    members = (np.array(sorted(set(groups[allowed])))[:, None] == groups) & allowed
    return np.asarray(members / members.sum(axis=1, keepdims=True))


class Repertoires:
    """Both knights' options, while these crests are worn.

    Payoffs are `[..., meeting, seat]`: that seat's chance to win the bout after that meeting.
    """

    def __init__(self, styles: Sequence[Style], crests: Sequence[bool]) -> None:
        self._options = [options(styles[seat], crests[opponent(seat)]) for seat in SEATS]
        self._meetings = self._options[0] @ _IS_MEETING @ self._options[1].T
        """`[meeting, row, column]`: the chance that two options come to that meeting."""

    def wins(self, payoffs: Floats) -> Floats:
        """`[position, seat]`, when each knight chooses as well as their options allow."""
        rows, columns = equilibria(self._games(payoffs))
        both = (rows[:, :, None] * columns[:, None, :]).reshape(len(payoffs), -1)
        met = both @ self._meetings.reshape(len(MEETINGS), -1).T
        return np.asarray((met[:, None, :] @ payoffs)[:, 0])

    def shares(self, payoffs: Floats) -> list[Floats]:
        """Each knight's share for every pick, in one position."""
        game = self._games(payoffs[None])[0]
        corners = equilibria(game[None])
        return [
            most_even(own_game, corner[0], (own > 0).sum(axis=1)) @ own
            for own_game, corner, own in zip((game, -game.T), corners, self._options, strict=True)
        ]

    def _games(self, payoffs: Floats) -> Floats:
        # With a draw worth half, a knight plays for their wins less the other's.
        edge = payoffs[..., 0] - payoffs[..., 1]
        games = edge @ self._meetings.reshape(len(MEETINGS), -1)
        return games.reshape(-1, *self._meetings.shape[1:])
