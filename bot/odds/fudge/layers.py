"""The states that one part of a position can be in after each pass, with equivalent ones merged.

Two states are equivalent when they look the same now, and every move takes them to equivalent
states. A third scratch is nothing in the last pass, and neither is a lead beyond all catching.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

import numpy as np

from bot.odds.arrays import Ints

StateT = TypeVar("StateT", bound=Hashable)


@dataclass(frozen=True)
class Layer(Generic[StateT]):
    places: dict[StateT, int]
    """Equivalent states share a place."""
    examples: list[StateT]
    """A state from each place."""
    leads_to: Ints
    """`[place, move]`: a place in the next layer. The last layer leads to itself."""


def unfold(
    start: StateT,
    moves: Callable[[StateT], Sequence[StateT]],
    look: Callable[[StateT], Hashable],
    last_look: Callable[[StateT], Hashable],
    passes: int,
) -> list[Layer[StateT]]:
    """A layer for now, and one after each pass. In the last, only `last_look` tells them apart."""
    moves = cache(moves)
    reached = [[start]]
    for _ in range(passes):
        reached.append(list({after: None for state in reached[-1] for after in moves(state)}))
    layers = [_last_layer(reached.pop(), moves, last_look)]
    for states in reversed(reached):
        onward = layers[-1].places
        kinds = {s: (look(s), *[onward[after] for after in moves(s)]) for s in states}
        places, examples = _merge(kinds)
        layers.append(_layer(places, examples, (kinds[example][1:] for example in examples)))
    return layers[::-1]


def _last_layer(
    states: list[StateT],
    moves: Callable[[StateT], Sequence[StateT]],
    look: Callable[[StateT], Hashable],
) -> Layer[StateT]:
    kinds: dict[StateT, Hashable] = {}
    seen = set()
    for state in states:
        if state not in kinds:
            kinds[state] = kind = look(state)
            if kind not in seen:
                seen.add(kind)
                states.extend(moves(state))
    places, examples = _merge(kinds)
    return _layer(places, examples, ([places[after] for after in moves(s)] for s in examples))


def _merge(kinds: Mapping[StateT, Hashable]) -> tuple[dict[StateT, int], list[StateT]]:
    examples: dict[Hashable, StateT] = {}
    for state, kind in kinds.items():
        examples.setdefault(kind, state)
    numbers = {kind: number for number, kind in enumerate(examples)}
    return {state: numbers[kind] for state, kind in kinds.items()}, list(examples.values())


def _layer(
    places: dict[StateT, int], examples: list[StateT], leads_to: Iterable[Sequence[object]]
) -> Layer[StateT]:
    return Layer(places, examples, np.array(list(leads_to), dtype=np.intp))
