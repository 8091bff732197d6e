"""What one knight's lance does, for every meeting and pair of rolls, as the rules core says.

A `Strike` for each would be most of the cost of a short bout. So the core is asked once for each
case that it tells apart, and the tests hold that grouping to the core's answer for every case.
"""

from typing import NamedTuple

import numpy as np

from bot.odds.arrays import Ints
from bot.odds.fudge.meetings import MEETINGS
from bot.rules.fudge.chart import Pick
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.rules.fudge.strike import UNHORSING_MARGIN, Strike, can_splinter
from bot.rules.fudge.wounds import LEAST_DAMAGE, level_of

_MARGINS = (-UNHORSING_MARGIN, -1, 0, 1, UNHORSING_MARGIN)
"""One margin from each band within which only a body blow's damage varies."""


class Deeds(NamedTuple):
    """Each is `[meeting, own roll, opposing roll]`."""

    points: Ints
    unhorses: Ints
    takes_crest: Ints
    lands_body_blow: Ints


def deeds(rules: FudgeRules, rolls: range) -> Deeds:
    by_lance = {picks[0].lance: picks for picks in MEETINGS}
    finds_mark = {
        lance: [int(Strike(rules, own, roll, other, roll).finds_its_mark) for roll in rolls]
        for lance, (own, other) in by_lance.items()
    }
    cases: list[list[tuple[int, ...]]] = []
    case_of = []
    for own, other in MEETINGS:
        found = finds_mark[own.lance]
        examples = dict(zip(found, rolls, strict=True))
        numbers = {kind: number for number, kind in enumerate(examples, start=len(cases))}
        cases += [_by_margin(rules, own, roll, other) for roll in examples.values()]
        case_of.append([numbers[kind] for kind in found])
    margins = _margins(rolls)
    bands = np.sign(margins) * (1 + (abs(margins) >= UNHORSING_MARGIN)) + _MARGINS.index(0)
    return Deeds(*np.array(cases).transpose(2, 0, 1)[:, np.array(case_of)[:, :, None], bands])


def _by_margin(rules: FudgeRules, own: Pick, roll: int, other: Pick) -> list[tuple[int, ...]]:
    strikes = (Strike(rules, own, roll, other, roll - margin) for margin in _MARGINS)
    return [(sum(s.awards.values()), s.unhorses, s.takes_crest, s.lands_body_blow) for s in strikes]


def body_damage(rules: FudgeRules, striker: FudgeSheet, target: FudgeSheet, rolls: range) -> Ints:
    """`[own roll, opposing roll]`, should the blow land."""
    own, other = MEETINGS[0]
    margins = range(1 - len(rolls), len(rolls))
    strikes = (Strike(rules, own, margin, other, 0) for margin in margins)
    damage = [rounded(sum(s.body_damage_terms(striker, target).values())) for s in strikes]
    return np.asarray(np.array(damage)[_margins(rolls) - margins.start])


def splinters() -> Ints:
    """`[meeting]`: whether this knight's lance can."""
    return np.array([int(can_splinter(own.lance)) for own, _ in MEETINGS])


def rounded(damage: int) -> int:
    """The least damage that makes the same wound."""
    level = level_of(damage)
    return LEAST_DAMAGE[level] if level else 0


def _margins(rolls: range) -> Ints:
    return np.subtract.outer(np.arange(len(rolls)), np.arange(len(rolls)))
