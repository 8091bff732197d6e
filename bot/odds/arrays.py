"""NumPy array type aliases, and helpers that turn values into array indices."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

T = TypeVar("T", bound=Hashable)


def numbered(things: Iterable[T]) -> tuple[list[T], Ints]:
    """Return the distinct values, and each input's index in that list."""
    numbers: dict[T, int] = {}
    number_of = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), np.array(number_of, dtype=np.intp)


def distinct_rows(rows: Floats | Ints) -> tuple[Ints, Ints]:
    """Return the index of one example of each distinct row, and each row's index among those."""
    kinds, kind_of = numbered([row.tobytes() for row in rows])
    examples = np.empty(len(kinds), dtype=np.intp)
    examples[kind_of] = np.arange(len(rows))
    return examples, kind_of


def unique_ints(numbers: Ints) -> Ints:
    """Return the sorted distinct numbers. `np.unique` is several times slower on small integers."""
    return np.bincount(numbers.ravel()).nonzero()[0]


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """Return the sorted distinct numbers, and each input's index among them."""
    distinct = unique_ints(numbers)
    return distinct, distinct.searchsorted(numbers)
