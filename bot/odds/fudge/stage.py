"""Every position after a given number of passes, and one step through a pass.

A stage's values are `[measure, *position]`, each what the bout is worth from there by that measure.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from bot.odds.arrays import Bools, Floats, Ints, distinct_rows, renumbered
from bot.odds.fudge.layers import UNREACHED, Layer
from bot.odds.fudge.passes import PassTable
from bot.odds.fudge.standings import StandingIndex
from bot.odds.fudge.tracks import CAN_RIDE, FORM, FORMS, TRACKS
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.fudge.sheet import FudgeRules
from bot.rules.joust import judge

MEASURES = np.array([[1.0, -1.0], [1.0, 0.0]])
"""`[measure, seat]`: what that seat's win counts for in the edge, and in the first's chance."""


class Verdicts(NamedTuple):
    going: Bools
    """`[*position]`: whether the bout goes on."""
    values: Floats
    """Zero where it does."""


class PassStage(NamedTuple):
    """A position here is `[standing, first's track, second's track]`, each a place in a layer."""

    standings: Layer
    first: Layer
    second: Layer

    def find(self, position: FudgeJoust, standings: StandingIndex) -> tuple[int, ...] | None:
        tracks = [TRACKS.index(knight.wounds) for knight in position.knights]
        states = zip(self, [standings.number_of(position), *tracks], strict=True)
        places = tuple(int(layer.places[state]) for layer, state in states)
        return None if UNREACHED in places else places

    def verdicts(self, rules: FudgeRules, ridden: int, standings: StandingIndex) -> Verdicts:
        first, second = CAN_RIDE[self.first.examples], CAN_RIDE[self.second.examples]
        leaders = standings.leader[self.standings.examples]
        going, values = np.zeros((3, 2, 2), dtype=bool), np.zeros((len(MEASURES), 3, 2, 2))
        for lead, a, b in product(*(set(part.tolist()) for part in (leaders, first, second))):
            outcome = judge(rules, ridden, lead, (bool(a), bool(b)), None)
            going[lead, a, b] = not outcome
            if outcome and outcome.winner is not None:
                values[:, lead, a, b] = MEASURES[:, outcome.winner]
        return Verdicts(
            going.take(second, axis=-1).take(first, axis=-2).take(leaders, axis=-3),
            values.take(second, axis=-1).take(first, axis=-2).take(leaders, axis=-3),
        )


class _Wounds(NamedTuple):
    """What a pass can do to one knight's tracks. Harms that do the same to them are merged."""

    chances: Floats
    """`[harm and track, onward place]`"""
    by_clash: Ints
    by_position: Ints
    """A clash's number and a position's add up to a row of `chances`."""

    @classmethod
    def of(
        cls, table: PassTable, seat: int, layer: Layer, onward: Layer, places: Ints
    ) -> "_Wounds":
        used, by_position = renumbered(places)
        by_harm = table.woundings[seat].transitions(layer, onward)[used].swapaxes(0, 1)
        examples, harm_of = distinct_rows(by_harm)
        chances = by_harm[examples].reshape(-1, len(onward.examples))
        return cls(chances, harm_of[table.harm_of[seat]] * len(used), by_position)


class StageStep:
    """The pass that leads from some positions of one stage to the onward stage.

    Clashes have the same effect when they swing alike, and their harms do the same to each track.
    An effect takes a position to a landing: the onward standing, and each knight's harm and track
    before the injury dice are rolled. Landings are numbered as `_after_wounds` lays them out.
    """

    def __init__(
        self,
        table: PassTable,
        stage: PassStage,
        onward: PassStage,
        positions: tuple[Ints, ...],
        blends: Floats,
    ) -> None:
        forms = FORM[stage.first.examples][positions[1]] * len(FORMS)
        forms += FORM[stage.second.examples][positions[2]]
        # Positions with one pair of forms have the same chances, so they are worked out together.
        order = forms.astype(np.uint8).argsort(kind="stable")
        self.positions = self._standings, firsts, seconds = tuple(p[order] for p in positions)
        self.kinds = forms[order] * len(stage.standings.examples) + self._standings
        """`[position]`: a number for its standing and its pair of forms."""
        counts = np.bincount(forms)
        ends = zip(counts.tolist(), counts.cumsum().tolist(), strict=True)
        self._runs = {pair: slice(end - size, end) for pair, (size, end) in enumerate(ends) if size}

        first = _Wounds.of(table, 0, stage.first, onward.first, firsts)
        second = _Wounds.of(table, 1, stage.second, onward.second, seconds)
        self._first, self._second = first.chances, second.chances
        self._shape = len(onward.standings.examples), len(self._first), len(self._second)
        harms, harm_of = renumbered(first.by_clash * len(self._second) + second.by_clash)
        effects, effect_of = renumbered(harm_of * len(table.swings) + table.swing_of)
        harm_of, swing_of = np.divmod(effects, len(table.swings))
        self._onward_standings = stage.standings.leads_to(onward.standings)[:, swing_of]
        """`[standing, effect]`"""
        area = len(self._first) * len(self._second)
        self._by_standing = self._onward_standings * area + harms[harm_of]
        self._by_position = (first.by_position * len(self._second) + second.by_position)[:, None]

        self._chances = blends @ table.by_effect(effect_of, len(effects))
        """`[pair of forms, blend, effect]`"""
        self._unhorsings = MEASURES @ (blends @ table.wins_by_unhorsing).swapaxes(1, 2)
        """`[pair of forms, measure, blend]`"""

    def reached(self) -> Bools:
        """`[*onward position]`: whether the pass can lead there."""
        landed = np.zeros(self._shape, dtype=bool)
        for run in self._runs.values():
            landed.ravel()[self._landings(run)] = True
        return np.asarray(self._first.T @ landed @ self._second > 0)

    def payoffs(self, onward: Floats) -> Floats:
        """`[measure, blend, position]`: the bout's value, if the picks meet like that."""
        wounded, measures = self._after_wounds(onward), len(onward)
        payoffs = np.empty((measures, self._chances.shape[1], len(self.kinds)))
        for pair, run in self._runs.items():
            seated = self._chances[pair] @ wounded.take(self._landings(run), axis=1).swapaxes(1, 2)
            np.add(seated, self._unhorsings[pair, :measures, :, None], out=payoffs[..., run])
        return payoffs

    def expectation(self, played: Floats, standings: Bools) -> Callable[[Floats], Floats]:
        """Return a function that averages onward values over the pass, as `[measure, position]`.

        The picks are fixed, with `played[blend, position]` as the chance of each blend. The values
        must be zero outside these onward `standings`, so that most effects can be left out.
        """
        by_effect = np.vstack([played[:, r].T @ self._chances[p] for p, r in self._runs.items()])
        by_effect *= standings[self._onward_standings].take(self._standings, axis=0)
        kept = np.flatnonzero(by_effect > 0)
        chances, landings = by_effect.take(kept), self._landings(slice(None)).take(kept)
        owners, count = kept // by_effect.shape[1], len(by_effect)

        def average(onward: Floats) -> Floats:
            weighted = self._after_wounds(onward).take(landings, axis=1) * chances
            return np.array([np.bincount(owners, own, count) for own in weighted])

        return average

    def _landings(self, run: slice) -> Ints:
        """`[position, effect]`"""
        return self._by_standing.take(self._standings[run], axis=0) + self._by_position[run]

    def _after_wounds(self, onward: Floats) -> Floats:
        """`[measure, landing]`"""
        return (self._first @ onward @ self._second.T).reshape(len(onward), -1)
