"""The states that one part of a position can be in after each pass, with equivalent ones merged.

Two states are equivalent when they look the same now, and every move takes them to equivalent
states. For example, a third scratch changes nothing in the last pass, and all leads too large to
catch are alike.
"""

from typing import NamedTuple

import numpy as np

from bot.odds.arrays import Ints, distinct_rows, unique_ints

UNREACHED = -1


class Layer(NamedTuple):
    places: Ints
    """`[state]`: its index (place) in this layer, or `UNREACHED`. Equivalent states share one."""
    examples: Ints
    """A state from each place."""
    moves: Ints
    """`[place, move]`: the state that comes next."""

    def leads_to(self, onward: "Layer") -> Ints:
        """`[place, move]`: a place in the onward layer."""
        return onward.places[self.moves]


def unfold(
    start: int, moves: Ints, looks: Ints, last_looks: Ints, passes: int, endless: bool
) -> list[Layer]:
    """A layer for now, and one after each pass. States are numbers, and index the three arrays.

    In the last layer only `last_looks` tells states apart. If `endless`, it leads to itself.
    """
    reached = [np.array([start])]
    for _ in range(passes):
        reached.append(unique_ints(moves[reached[-1]]))
    last = reached.pop()
    while endless and len(more := unique_ints(np.append(last, moves[last]))) > len(last):
        last = more
    layers = [_merged(last, last_looks[last], moves)]
    for states in reversed(reached):
        kinds = np.concatenate([looks[states], layers[-1].places[moves[states]]], axis=1)
        layers.append(_merged(states, kinds, moves))
    return layers[::-1]


def _merged(states: Ints, kinds: Ints, moves: Ints) -> Layer:
    places = np.full(len(moves), UNREACHED)
    chosen, places[states] = distinct_rows(kinds)
    examples = states[chosen]
    return Layer(places, examples, moves[examples])
