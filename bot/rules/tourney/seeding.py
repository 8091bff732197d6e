"""The order of the field, and who stands opposite whom in a first round."""

from collections.abc import Iterable, Mapping, Sequence

Lineup = list[int | None]
"""Neighbours meet: the first two, the next two, and so on. None is an empty place."""


def seed_order(lots: Mapping[int, float], points: Mapping[int, int]) -> tuple[int, ...]:
    """The knights in `lots`, by most points in the standings and then by lowest lot.

    A knight who is not in `points` has 0, so with no points at all this seeds by lot.
    """
    return tuple(sorted(lots, key=lambda knight: (-points.get(knight, 0), lots[knight])))


def with_set_seeds(order: Sequence[int], seeds: Mapping[int, int]) -> list[int]:
    """The knights in `seeds` take those places, counted from 1, and the rest close up in order."""
    seeded = [knight for knight in order if knight not in seeds]
    for knight in sorted(seeds, key=seeds.__getitem__):
        seeded.insert(seeds[knight] - 1, knight)
    return seeded


def knockout_lineup(seeds: Sequence[int], places: int, rounds: int) -> Lineup:
    """The best seeds get the byes, and meet each other as late as they can."""
    order = list(range(places))
    for _ in range(rounds):
        last = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, last - better)]
    return [seeds[seed] if seed < len(seeds) else None for seed in order]


def rearranged(lineup: Lineup, pairs: Iterable[tuple[int, int]]) -> Lineup:
    """The second of each pair changes places with the opponent of the first.

    Two knights who both have a bye stay apart, since one bout would be left with nobody.
    """
    lineup = list(lineup)
    for first, second in pairs:
        if first in lineup and second in lineup:
            opposite, old = lineup.index(first) ^ 1, lineup.index(second)
            if lineup[opposite] is not None or lineup[old ^ 1] is not None:
                lineup[opposite], lineup[old] = second, lineup[opposite]
    return lineup
