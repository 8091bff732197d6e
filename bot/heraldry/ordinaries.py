"""The shapes of the ordinaries and their diminutives."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.heraldry.geometry import Area, Polygon, band, edges, follow, rectangle
from bot.heraldry.model import Fill, Group

CompoundPolygon = list[Polygon]
"""Polygons that are filled as one, so that one inside another is a hole."""

# Each band's family, and its width when there is one of it.
_BANDS = {
    "fess": ("fess", 30), "bar": ("fess", 16), "barrulet": ("fess", 7),
    "pale": ("pale", 32), "pallet": ("pale", 14),
    "bend": ("bend", 28), "bendlet": ("bend", 11), "baton": ("bend", 9),
    "bend sinister": ("bend sinister", 28), "bendlet sinister": ("bend sinister", 11),
    "baton sinister": ("bend sinister", 9),
    "chevron": ("chevron", 29), "chevronel": ("chevron", 13),
}  # fmt: skip

# A family's middle line, the direction across it, and the room that several share.
_COURSES: dict[str, tuple[list[complex], complex, float]] = {
    "fess": ([-33 + 54j, 133 + 54j], 1j, 108),
    "pale": ([50 + 150j, 50 - 30j], 1, 100),
    "bend": ([-30 - 33j, 130 + 143j], -0.74 + 0.67j, 100),
    "bend sinister": ([-30 + 143j, 130 - 33j], 0.74 + 0.67j, 100),
    "chevron": ([-20 + 114j, 50 + 44j, 120 + 114j], 1j, 112),
}

# The ends of the arms, clockwise, their meeting point, and half their width.
_STARS: dict[str, tuple[list[complex], complex, float]] = {
    "cross": ([50 - 30j, 134 + 52j, 50 + 150j, -34 + 52j], 50 + 52j, 12),
    "saltire": ([-20 - 22j, 120 - 22j, 120 + 132j, -20 + 132j], 50 + 55j, 11.5),
    "pall": ([-20 - 22j, 120 - 22j, 50 + 150j], 50 + 55j, 12),
}

MOST = dict.fromkeys(_BANDS, 8) | {"pile": 5, "fret": 8}
CHIEF, BASE, CANTON, QUARTER = 34, 92, 38, 50
INSETS = {"bordure": (0, 11), "orle": (8, 16), "tressure": (7, 10.5)}
"""How far inside the edge each of these starts and ends."""

# The corners of the edge that shows, and those beyond the shield that close it.
_CORNERS: dict[str, tuple[Polygon, Polygon]] = {
    "chief": ([133 + CHIEF * 1j, -33 + CHIEF * 1j], [-33 - 9j, 133 - 9j]),
    "base": ([-33 + BASE * 1j, 133 + BASE * 1j], [133 + 130j, -33 + 130j]),
    "canton": ([CANTON - 9j, CANTON * (1 + 1j), CANTON * 1j - 9], [-9 - 9j]),
    "quarter": ([QUARTER - 9j, QUARTER * (1 + 1j), QUARTER * 1j - 9], [-9 - 9j]),
    "gyron": ([-5 - 5.5j, 50 + 55j, -5 + 55j], []),
}


def family(shape: str) -> str:
    return _BANDS[shape][0] if shape in _BANDS else shape


def is_narrow(group: Group) -> bool:
    return group.shape in _BANDS and _BANDS[group.shape][1] < 20


def traits_of(shape: str) -> tuple[str, ...]:
    """The traits with which an ordinary can be drawn."""
    turns = ("reversed",) * (family(shape) in ("chevron", "pile", "pall"))
    flory = ("flory counterflory",) * (shape in ("fess", "pale", "bend", "chevron", "tressure"))
    if shape in _BANDS:
        return (*turns, *flory, "cotised", "voided", "gemel", "couped")
    if shape in _STARS:
        return (*turns, "voided", "couped", *["quarterly pierced"] * (shape == "cross"))
    return (*flory, "double") if shape == "tressure" else turns


def offsets(group: Group, flanking: bool = False) -> list[float]:
    """How far each band of a group lies from the middle line."""
    if group.shape not in _BANDS:
        return [0]
    pitch = 2 * _COURSES[family(group.shape)][2] / (2 * group.count + 1)
    if flanking:
        pitch = 66 if family(group.shape) == "chevron" else 52
    return [(n - (group.count - 1) / 2) * pitch for n in range(group.count)]


def width_of(group: Group, flanking: bool = False) -> float:
    kind, width = _BANDS[group.shape]
    if flanking:
        return 12 if "gemel" in group.traits else min(width, 8)
    shared = _COURSES[kind][2] / (2 * group.count + 1)
    if group.count > 1:
        return min(width + 3, shared * 0.9)
    return width * (0.8 if "cotised" in group.traits else 1)


def figures(group: Group, area: Area, flanking: bool = False) -> list[CompoundPolygon]:
    """The figures of an ordinary, to be painted in order. `flanking` leaves room between two."""
    if group.shape in _BANDS:
        drawn = list(_bands(group, area, flanking))
    elif group.shape in _STARS:
        drawn = [_star(group, area)]
        if "quarterly pierced" in group.traits:
            drawn[0].append(area.points(38.5 + 40.5j, 61.5 + 40.5j, 61.5 + 63.5j, 38.5 + 63.5j))
    elif group.shape in INSETS:
        drawn = list(_borders(group, area))
    else:
        drawn = _others(group, area)
    return _turned(drawn, group, area)


def trimmings(group: Group, area: Area) -> list[CompoundPolygon]:
    """The cotises beside a band, and the filling of an ordinary that is voided with a tincture."""
    drawn: list[CompoundPolygon] = []
    if "cotised" in group.traits:
        reach = width_of(group) / 2 + (8 if family(group.shape) == "chevron" else 6)
        places = [offset + side * reach for offset in offsets(group) for side in (-1, 1)]
        drawn += [[_band(replace(group, line=None), area, place, 4)] for place in places]
    drawn = _turned(drawn, group, area)
    if "voided" in group.traits and group.trim:
        drawn += [figure[1:] for figure in figures(group, area)]
    return drawn


def own_fill(group: Group, area: Area) -> tuple[Fill, Area]:
    """An ordinary's pattern as it follows the ordinary's shape, and the area that it spans."""
    fill, kind = group.fill, family(group.shape)
    if fill.pattern == "compony":
        along = {"fess": "paly", "chief": "paly", "pale": "barry", "chevron": "paly"}
        along |= {"bend": "bendy sinister", "bend sinister": "bendy", "cross": "chequy"}
        pieces = 5 if kind == "cross" else 6 if kind in along else 16
        return replace(fill, pattern=along.get(kind, "gyronny"), pieces=pieces), area
    if fill.pattern in ("chequy", "countercompony"):
        pieces = 10 if fill.pattern == "chequy" or kind == "bordure" else 7
        top = 39 if kind == "fess" and group.count == 1 else 0
        return replace(fill, pattern="chequy", pieces=pieces), area.part(0, top, 100, 120)
    if fill.pattern in ("vairy", "lozengy", "potenty"):
        return replace(fill, pieces=7), area
    parts = {"chief": (0, 0, 100, CHIEF), "canton": (0, 0, CANTON, CANTON)}
    parts |= {"base": (0, BASE, 100, 120), "fess": (0, 39, 100, 71)}
    return fill, area.part(*parts.get(group.shape, (0, 0, 100, 120)))


def lattice(area: Area) -> list[CompoundPolygon]:
    """The laths of a fretty field."""
    laths: list[CompoundPolygon] = []
    for start in range(-140, 101, 34):
        for course in (
            [start - 10 - 11j, start + 130 + 143j],
            [-30 - start + 143j, 110 - start - 11j],
        ):
            laths.append([band(area.points(*course), 3.6j * area.unit, None, 1)])
    return laths


def _turned(drawn: list[CompoundPolygon], group: Group, area: Area) -> list[CompoundPolygon]:
    if "reversed" not in group.traits:
        return drawn
    axis = 2 * area.at(0, 60 if group.shape == "pile" else 56).imag
    return [[[complex(p.real, axis - p.imag) for p in part] for part in parts] for parts in drawn]


def _bands(group: Group, area: Area, flanking: bool) -> Iterator[CompoundPolygon]:
    width = width_of(group, flanking)
    for offset in offsets(group, flanking):
        if "gemel" in group.traits:
            for side in (-1, 1):
                yield [_band(group, area, offset + side * width / 3, width / 3.2)]
        else:
            widths = (width, width / 2) if "voided" in group.traits else (width,)
            yield [_band(group, area, offset, each) for each in widths]


def _band(group: Group, area: Area, offset: float, width: float) -> Polygon:
    course, across, _ = _COURSES[family(group.shape)]
    if "couped" in group.traits or group.shape.startswith("baton"):
        middle = course[1] if len(course) == 3 else sum(course) / 2
        course = [middle + (point - middle) * 0.46 for point in course]
    half = area.at(across.real * width / 2, across.imag * width / 2) - area.at(0, 0)
    unit = area.unit * (0.75 if width < 12 and group.line not in ("wavy", "dancetty") else 1)
    return band(area.points(*(p + across * offset for p in course)), half, group.line, unit)


def _star(group: Group, area: Area) -> CompoundPolygon:
    ends, middle, half = _STARS[group.shape]
    if "couped" in group.traits:
        ends = [middle + (end - middle) * 42 / abs(end - middle) for end in ends]
    centre, tips = area.points(middle)[0], area.points(*ends)
    headings = [(tip - centre) / abs(tip - centre) for tip in tips]

    def outline(half: float) -> Polygon:
        points: list[complex] = []
        for at, heading in enumerate(headings):
            after = (at + 1) % len(tips)
            other = headings[after]
            corner = centre + (heading + other) * half / abs((other / heading).imag)
            course = [tips[at] + heading * 1j * half, corner, tips[after] - other * 1j * half]
            points += edges(course, group.line, area.unit * 0.85)
        return points

    halves = (half, half / 2) if "voided" in group.traits else (half,)
    return [outline(each * area.unit) for each in halves]


def _borders(group: Group, area: Area) -> Iterator[CompoundPolygon]:
    outer, inner = INSETS[group.shape]
    for extra in (0, 6) if "double" in group.traits else (0,):
        hole = area.inset(inner + extra).outline
        inside = follow([*hole, hole[0]], group.line, area.unit * 0.75, side=-1)
        yield [area.inset(outer + extra if outer else -2).outline, inside]


def _others(group: Group, area: Area) -> list[CompoundPolygon]:
    def shaped(corners: Polygon, outside: Polygon = ()) -> CompoundPolygon:
        """A clockwise polygon, closed by corners that lie outside the area."""
        return [edges(area.points(*corners), group.line, area.unit) + area.points(*outside)]

    match group.shape:
        case "mount":
            hill = [complex(x, 88 + (x - 50) ** 2 / 130) for x in range(-10, 111, 5)]
            return [shaped((), (*hill, 110 + 130j, -10 + 130j))]
        case "pile":
            return [shaped(_pile(number, group.count)) for number in range(group.count)]
        case "flaunches":
            arc = [complex(27 * math.sin(math.pi * n / 16) - 2, n * 6.8) for n in range(17)]
            sides = (arc, [100 - point.conjugate() for point in arc[::-1]])
            return [[follow(area.points(*side), group.line, area.unit)] for side in sides]
        case "label":
            return [shaped(_label(group.points or 3))]
        case "fret":
            return list(_fret(area))
    return [shaped(*_CORNERS[group.shape])]


def _pile(number: int, count: int) -> Polygon:
    top, half = 100 * (number + 0.5) / count, 44 / max(count, 1.3)
    return [top + half - 2j, 50 + (top - 50) * 0.62 + (106j if count < 3 else 96j), top - half - 2j]


def _label(points: int) -> list[complex]:
    corners = rectangle(-5, 11, 105, 16)
    half = min(5, 20 / points)
    for n in reversed(range(points)):
        x = 8 + 84 * (n + 0.5) / points
        corners[-1:-1] = [
            x + half + 16j,
            x + half * 1.4 + 31j,
            x - half * 1.4 + 31j,
            x - half + 16j,
        ]
    return corners


def _fret(area: Area) -> Iterator[CompoundPolygon]:
    def lozenge(reach: float) -> Polygon:
        return area.points(*(50 + 55j + reach * way for way in (-1.1j, 1, 1.1j, -1)))

    laths = [Group(shape, Fill(())) for shape in ("bend", "bend sinister")]
    yield [_band(laths[0], area, 0, 8)]
    yield [lozenge(40), lozenge(29)]
    yield [_band(laths[1], area, 0, 8)]
