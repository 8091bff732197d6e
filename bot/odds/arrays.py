"""Names for the kinds of NumPy array in use, and numbering things to index them by."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

T = TypeVar("T", bound=Hashable)


def numbered(things: Iterable[T]) -> tuple[list[T], Ints]:
    """The distinct things, and which of them each one is."""
    numbers: dict[T, int] = {}
    number_of = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), np.array(number_of, dtype=np.intp)


def distinct_rows(rows: Floats | Ints) -> tuple[Ints, Ints]:
    """The index of one row of each kind, and which kind each row is."""
    kinds, kind_of = numbered([row.tobytes() for row in rows])
    examples = np.empty(len(kinds), dtype=np.intp)
    examples[kind_of] = np.arange(len(rows))
    return examples, kind_of


def each_once(numbers: Ints) -> Ints:
    """As `np.unique`, which takes several times as long over small numbers."""
    return np.bincount(numbers.ravel()).nonzero()[0]


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """The distinct numbers, and which of them each one is."""
    distinct = each_once(numbers)
    return distinct, distinct.searchsorted(numbers)
