"""How one knight's wound track changes from pass to pass."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.odds.arrays import Floats
from bot.odds.dice import faces
from bot.odds.fudge.layers import Layer, unfold
from bot.odds.fudge.strikes import rounded
from bot.rules.fudge import strike, wounds
from bot.rules.fudge.sheet import FudgeSheet
from bot.rules.fudge.wounds import Level, Track

OUT: Track = (Level.NEAR_DEATH,)
"""Stands for every track on which a knight cannot ride."""

FORMS: dict[int, Track] = {wounds.penalty((level,)): (level,) for level in Level}
"""A track for each penalty. A knight's form is the place of their penalty here."""


class Harm(NamedTuple):
    """What the opposing lance did, before the injury die is rolled."""

    body_damage: int
    may_splinter: int


def form_of(track: Track) -> int:
    return list(FORMS).index(wounds.penalty(track))


class Wounding:
    """What these harms from this striker can do. A move is a body blow and a splinter."""

    def __init__(self, harms: Sequence[Harm], striker: FudgeSheet) -> None:
        splinters = _splinter_damage(striker)
        by_harm = [
            {(body, damage): p for damage, p in (splinters if splinter else {0: 1.0}).items()}
            for body, splinter in harms
        ]
        self._moves = sorted({move for chances in by_harm for move in chances})
        self._chances = np.array([[of.get(move, 0) for move in self._moves] for of in by_harm])

    def layers(self, start: Track, passes: int, endless: bool) -> list[Layer[Track]]:
        def moves(track: Track) -> list[Track]:
            return [damaged(damaged(track, body), splinter) for body, splinter in self._moves]

        # After a pass that must be the last, wounds decide nothing.
        return unfold(start, moves, _look, lambda track: track if endless else None, passes)

    def transitions(self, layer: Layer[Track], onward: Layer[Track]) -> Floats:
        """`[harm, place, next place]`"""
        arrives = np.eye(len(onward.examples))[layer.leads_to]
        return np.asarray((self._chances @ arrives).transpose(1, 0, 2))


@cache
def damaged(track: Track, damage: int) -> Track:
    """The cache has a bound: there are 17 tracks, and 6 amounts of rounded damage."""
    after = wounds.damaged(track, damage)
    return after if wounds.can_ride(after) else OUT


def _look(track: Track) -> Hashable:
    return wounds.can_ride(track), wounds.penalty(track)


def _splinter_damage(striker: FudgeSheet) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    each = 1 / len(faces(strike.INJURY_DIE)) / len(faces(strike.INJURY_DAMAGE))
    for d6 in faces(strike.INJURY_DAMAGE):
        damage = rounded(sum(strike.splinter_damage_terms(d6, striker).values()))
        for face in faces(strike.INJURY_DIE):
            chances[damage if face == strike.SPLINTER_FACE else 0] += each
    return chances
