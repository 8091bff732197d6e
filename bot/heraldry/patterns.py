"""The shapes of divided and patterned fields."""

import cmath
from collections.abc import Iterator

from bot.heraldry.geometry import Area, Polygon, edges, rectangle
from bot.heraldry.model import Fill

# Each division is a line from left to right, closed by corners on the second tincture's side.
_BELOW = (300 + 300j, -200 + 300j)
_PALE = ([50 + 150j, 50 - 30j], (300 - 30j, 300 + 150j))
_FESS = ([-33 + 56j, 133 + 56j], _BELOW)
_BEND = ([-20 - 22j, 120 + 132j], _BELOW[1:])
_SINISTER = ([-20 + 132j, 120 - 22j], _BELOW[:1])
_CHEVRON = ([-20 + 112j, 50 + 42j, 120 + 112j], _BELOW)
_DIVISIONS: dict[str, list[tuple[list[complex], tuple[complex, ...]]]] = {
    "per pale": [_PALE],
    "per fess": [_FESS],
    "per chief": [([-33 + 34j, 133 + 34j], _BELOW)],
    "per bend": [_BEND],
    "per bend sinister": [_SINISTER],
    "per chevron": [_CHEVRON],
    "per chevron reversed": [([-20 + 2j, 50 + 76j, 120 + 2j], _BELOW)],
    "per pile": [([5 - 5j, 50 + 108j, 95 - 5j], ())],
    "per pile reversed": [([0 + 135j, 50 + 8j, 100 + 135j], ())],
    "per saltire": [_BEND, _SINISTER],
    "quarterly": [_PALE, _FESS],
    "per pale and per chevron": [_PALE, _CHEVRON],
    "per pale and per saltire": [_PALE, _BEND, _SINISTER],
}

# Stripes are a line, and how far it moves to cross the shield.
_BARS = ([-33 + 0j, 133 + 0j], 120j)
_PALES = ([150j, -30j], 100 + 0j)
_BENDS = ([-10 - 110j, 190 + 110j], -90 + 99j)
_SCARPES = ([-90 + 110j, 110 - 110j], 90 + 99j)
_STRIPES = {
    "barry": [_BARS],
    "barruly": [_BARS],
    "paly": [_PALES],
    "bendy": [_BENDS],
    "bendy sinister": [_SCARPES],
    "chevronny": [([-20 + 50j, 50 - 20j, 120 + 50j], 130j)],
    "barry bendy": [_BARS, _BENDS],
    "paly bendy": [_PALES, _BENDS],
}

# One tile of vair, and one of potent.
BELL = [0, 1, 0.75 + 0.28j, 0.75 + 0.72j, 0.5 + 1j, 0.25 + 0.72j, 0.25 + 0.28j]
CRUTCH = [
    0.375, 0.625, 0.625 + 0.5j, 0.875 + 0.5j, 0.875 + 1j, 0.125 + 1j, 0.125 + 0.5j, 0.375 + 0.5j,
]  # fmt: skip

LINED = (*_DIVISIONS, *_STRIPES, "gyronny")
COUNTED = (*_STRIPES, "gyronny", "chequy")
"""The patterns that can have a line of partition, and those that can have a number of pieces."""


def second_parts(fill: Fill, area: Area) -> list[Polygon]:
    """The polygons of a pattern. The second tincture is where an odd number of them overlap."""
    pattern = fill.pattern or ""
    if pattern in _DIVISIONS:
        return [
            edges(area.points(*course), fill.line, area.unit) + area.points(*corners)
            for course, corners in _DIVISIONS[pattern]
        ]
    if pattern in _STRIPES:
        return [part for lines in _STRIPES[pattern] for part in _stripes(*lines, fill, area)]
    if pattern == "gyronny":
        return list(_gyrons(fill, area))
    return list(_tiles(fill, area))


def _stripes(course: list[complex], across: complex, fill: Fill, area: Area) -> Iterator[Polygon]:
    pieces = fill.pieces or (12 if fill.pattern == "barruly" else 6)

    def edge(number: int) -> list[complex]:
        # The last edge of level or upright stripes lies well outside, so no sliver shows.
        beyond = number >= pieces and across in (_BARS[1], _PALES[1])
        moved = (point + across * (number + 3 * beyond) / pieces for point in course)
        return edges(area.points(*moved), fill.line, area.unit)

    slanted = across not in (_BARS[1], _PALES[1])
    for number in range(1 - 4 * slanted, pieces + 4 * slanted, 2):
        yield edge(number) + edge(number + 1)[::-1]


def _gyrons(fill: Fill, area: Area) -> Iterator[Polygon]:
    pieces, centre = fill.pieces or 8, 50 + 55j
    turn = 2 * cmath.pi / pieces
    for number in range(1, pieces, 2):
        angles = ((number - 1) * turn, (number - 0.5) * turn, number * turn)
        a, middle, b = (cmath.rect(200, angle - cmath.pi / 2) for angle in angles)
        rays = [centre + complex(ray.real, ray.imag * 1.1) for ray in (a, middle, b)]
        corners = area.points(rays[2], centre, rays[0])
        yield edges(corners, fill.line, area.unit) + area.points(rays[1])


def _tiles(fill: Fill, area: Area) -> Iterator[Polygon]:
    columns = fill.pieces or (6 if fill.pattern == "fusilly" else 5)
    width = area.width / columns
    height = width * {"lozengy": 1.4, "fusilly": 2.2}.get(fill.pattern or "", 1)
    for row in range(-1, int(area.height / height) + 2):
        for column in range(-1, columns + 1):
            for tile in _tile(fill.pattern, row, column):
                yield [
                    complex(area.x + (column + p.real) * width, area.y + (row + p.imag) * height)
                    for p in tile
                ]


def _tile(pattern: str | None, row: int, column: int) -> list[Polygon]:
    if pattern in ("lozengy", "fusilly"):
        return [[0.5, 1 + 0.5j, 0.5 + 1j, 0.5j]]
    if pattern == "vairy":
        return [[point + row % 2 / 2 for point in BELL]]
    if pattern == "potenty":
        return [[point + row % 2 / 2 for point in CRUTCH]]
    return [rectangle(0, 0, 1, 1)] * ((row + column) % 2)
