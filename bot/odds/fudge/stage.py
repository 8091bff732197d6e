"""Every position after a given number of passes, and one step back through a pass."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from bot.odds.arrays import Floats, Ints
from bot.odds.fudge.layers import Layer
from bot.odds.fudge.meetings import MEETINGS
from bot.odds.fudge.passes import PassTable
from bot.odds.fudge.standings import Standing, at_a_glance, standing_of
from bot.odds.fudge.tracks import FORMS, form_of
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.fudge.sheet import FudgeRules
from bot.rules.fudge.wounds import Track, can_ride
from bot.rules.joust import SEATS, judge


class Stage(NamedTuple):
    """A position here is `[first's track, second's track, standing]`, each a place in a layer."""

    first: Layer[Track]
    second: Layer[Track]
    standings: Layer[Standing]

    def find(self, position: FudgeJoust) -> tuple[int, int, int] | None:
        first, second = (knight.wounds for knight in position.knights)
        try:
            standing = self.standings.places[standing_of(position)]
            return self.first.places[first], self.second.places[second], standing
        except KeyError:
            return None

    def verdicts(self, rules: FudgeRules, ridden: int) -> Floats:
        """`[*position, seat]`: who has won. NaN where the bout goes on."""
        wins = np.full((2, 2, 3, len(SEATS)), np.nan)
        for first, second, lead in product((0, 1), (0, 1), (-1, 0, 1)):
            if outcome := judge(rules, ridden, lead, (bool(first), bool(second)), None):
                wins[first, second, lead] = [outcome.winner == seat for seat in SEATS]
        riding = ([int(can_ride(t)) for t in layer.examples] for layer in (self.first, self.second))
        leads = [at_a_glance(standing)[0] for standing in self.standings.examples]
        return wins[np.ix_(*riding, leads)]


class Step:
    """The pass that leads from some positions of one stage to the next stage."""

    def __init__(
        self, table: PassTable, stage: Stage, onward: Stage, positions: Sequence[Ints]
    ) -> None:
        self._table = table
        first, second, standing = positions
        self._first = table.woundings[0].transitions(stage.first, onward.first)
        self._second = table.woundings[1].transitions(stage.second, onward.second)
        # Where each effect lands in the array that `_after_wounds` makes, as two parts of an index.
        standings = len(onward.standings.examples)
        first_stride = len(self._second) * len(stage.second.examples) * standings
        self._by_tracks = first * first_stride + second * standings
        by_harms = (
            table.harm_of[0] * len(stage.first.examples) * first_stride
            + table.harm_of[1] * len(stage.second.examples) * standings
        )
        self._by_standing = by_harms + stage.standings.leads_to[:, table.swing_of]
        self._standing = standing
        forms = [np.array([form_of(t) for t in layer.examples]) for layer in stage[:2]]
        self._by_forms = alike(forms[0][first] * len(FORMS) + forms[1][second])

    def payoffs(self, onward_wins: Floats) -> Floats:
        """`[position, meeting, seat]`: the chance to win the bout, if the picks meet like that."""
        after_wounds = self._after_wounds(onward_wins)
        payoffs = np.empty((len(self._standing), len(MEETINGS), len(SEATS)))
        for code, group in self._by_forms.items():
            forms = divmod(code, len(FORMS))
            landings = self._by_tracks[group, None] + self._by_standing[self._standing[group]]
            for seat in SEATS:
                seated = after_wounds[seat].take(landings) @ self._table.chances[forms].T
                payoffs[group, :, seat] = seated + self._table.wins_by_unhorsing[forms][:, seat]
        return payoffs

    def _after_wounds(self, wins: Floats) -> Floats:
        """`[seat, first's harm and track, second's harm and track, next standing]`"""
        first_places, second_places, standings, _ = wins.shape
        by_seat = np.moveaxis(wins, -1, 0).reshape(len(SEATS), first_places, -1)
        half = self._first.reshape(-1, first_places) @ by_seat
        half = half.reshape(len(SEATS), -1, second_places, standings)
        return np.asarray(self._second.reshape(-1, second_places) @ half)


def alike(codes: Ints) -> dict[int, Ints]:
    """The indices that hold each code."""
    return {
        code: np.flatnonzero(codes == code) for code in np.bincount(codes).nonzero()[0].tolist()
    }
