"""The 900 pairs of picks, grouped into the 30 meetings that the rules can tell apart."""

from collections.abc import Hashable
from itertools import product

import numpy as np

from bot.odds.arrays import Ints
from bot.rules.fudge.chart import HONOURABLE_LANCES, Lance, Pick, Shield, matches

PICKS = tuple(Pick(lance=lance, shield=shield) for lance in Lance for shield in Shield)


def _aim(pick: Pick, opposing_pick: Pick) -> Hashable:
    target = None if pick.lance in HONOURABLE_LANCES else pick.lance
    return target, matches(pick.lance, opposing_pick.shield)


def _group() -> tuple[list[tuple[Pick, Pick]], Ints, Ints]:
    pairs = list(product(PICKS, PICKS))
    kinds = [(_aim(a, b), _aim(b, a), a is b) for a, b in pairs]
    examples = dict(zip(kinds, pairs, strict=True))
    number = {kind: index for index, kind in enumerate(examples)}
    return (
        list(examples.values()),
        np.array([number[kind] for kind in kinds]).reshape(len(PICKS), len(PICKS)),
        np.array([number[second, first, same] for first, second, same in examples]),
    )


# One pair of picks for each meeting; the meeting of any two picks; each from the other saddle.
MEETINGS, MEETING_OF, REVERSED = _group()


def _twins() -> Ints:
    """A number for each pick, shared by picks that the chart treats as mirror images.

    Groups split until the members of each meet every group in the same ways. Some equilibrium
    then shares evenly within each group, so a game has 16 rows in place of 30.
    """
    groups = [0] * len(PICKS)
    while True:
        views = [tuple(sorted(zip(groups, row, strict=True))) for row in MEETING_OF.tolist()]
        finer = [views.index(view) for view in views]
        if finer == groups:
            return np.array(groups)
        groups = finer


TWINS = _twins()
