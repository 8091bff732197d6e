"""The part of a position that is not wounds: the lead, and who still wears a crest."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.odds.fudge.layers import Layer, unfold
from bot.rules.fudge.joust import FudgeJoust

Standing = tuple[int, bool, bool]
"""The first knight's lead, and whether each wears a crest."""


class Swing(NamedTuple):
    lead: int
    first_loses_crest: int
    second_loses_crest: int


def standing_of(position: FudgeJoust) -> Standing:
    first, second = position.knights
    return position.lead, first.crest, second.crest


def standing_layers(start: Standing, swings: Sequence[Swing], passes: int) -> list[Layer[Standing]]:
    def moves(standing: Standing) -> list[Standing]:
        lead, first, second = standing
        # Nobody can aim at a crest that is gone, so such a swing may lead anywhere harmless.
        return [
            standing
            if lost_first > first or lost_second > second
            else (lead + gain, first > lost_first, second > lost_second)
            for gain, lost_first, lost_second in swings
        ]

    return unfold(start, moves, at_a_glance, at_a_glance, passes)


def at_a_glance(standing: Standing) -> Standing:
    """The judge asks only who leads, and not by how much."""
    lead, first, second = standing
    return (lead > 0) - (lead < 0), first, second
