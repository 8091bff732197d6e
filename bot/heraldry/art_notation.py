"""Turns the notation that charges are drawn in into SVG paths.

A drawing is a list of shapes, back to front, one a line; an indented line continues the last.
It is scaled to fill a box of 100 by 100, so its own units do not matter. `y` grows downwards.

    shape x,y x,y! ...      a smooth closed curve through the points; `!` makes a corner
    poly x,y x,y ...        a polygon
    limb x,y,r x,y,r ...    a smooth stroke whose half-width is `r` at each point
    bar x,y,r x,y,r ...     the same with square ends
    disc x,y,r ...          circles
    line x,y x,y! ...       an inner line
    use PART [x,y,scale,degrees ...]    a shared part, its origin put at each place given;
                                        a negative scale turns it to face the other way
    mark NAME x,y,size,degrees    where a crown, collar or the like would stand; it is not drawn

Words before the shape change it:

    +         share one outline with the shape before
    hole      cut it out of the shape before
    mirror    add its reflection in x = 0
    whole     the points are one half of the shape, and their reflection is the other
    turn=N    repeat it N times around the origin
    ink       paint it as the outline
    #rrggbb   paint it this colour when proper
    armed, hilted#rrggbb ...    it is one of the `PARTS` that a blazon can colour
"""

from cmath import rect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import radians
from typing import NamedTuple

from bot.heraldry.geometry import bezier

PARTS = (
    "armed", "attired", "beaked", "membered", "langued", "unguled", "crined", "eyed", "hilted",
    "hafted", "barbed", "feathered", "stringed", "leaved", "seeded", "fructed", "slipped",
    "enflamed",
)  # fmt: skip

_OUTLINE = 2.4  # half of it lies under the fill
_INNER_LINE = 1.2
_SPAN = 99 - _OUTLINE
_BEHIND = ("grip", "mouth", "behind", "through", "piercing", "stalk", "talons", "under", "perch")

_Curve = tuple[complex, ...]  # a start, then two controls and an end for each cubic Bézier
_Node = tuple[complex, bool]  # a point, and whether it is a corner


@dataclass(frozen=True)
class _Shape:
    curves: tuple[_Curve, ...]  # the edge, then any holes
    paint: str
    joined: bool

    def moved(self, move: Callable[[complex], complex]) -> "_Shape":
        return replace(self, curves=tuple(tuple(map(move, curve)) for curve in self.curves))

    def placed(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> "_Shape":
        turn = rect(abs(scale), radians(degrees))
        return self.moved(lambda p: (p if scale > 0 else -p.conjugate()) * turn + complex(x, y))


class Extra(NamedTuple):
    """A second drawing that stands on a mark of the first, as a crown does on a head."""

    mark: str
    text: str
    part: str
    """The name under which it is coloured."""
    natural: str


@dataclass(frozen=True)
class ChargeArt:
    """A finished drawing: layers, back to front, of (paint, path data) that share an outline."""

    layers: tuple[tuple[tuple[str, str], ...], ...]
    size: tuple[float, float]
    marks: frozenset[str]

    @property
    def parts(self) -> set[str]:
        return {paint.partition("#")[0] for layer in self.layers for paint, _ in layer} - {""}

    def svg(self, fill: str, ink: str, paints: Mapping[str, str | None], proper: bool) -> str:
        """The figure as one SVG group. A part whose paint is None has its natural colour."""
        paints = {"ink": ink, "eyed": ink, **paints}
        out = []
        for layer in self.layers:
            if edge := "".join(d for paint, d in layer if paint not in ("ink", "eyed", "line")):
                out.append(f'<path d="{edge}" stroke="{ink}" stroke-width="{_OUTLINE}"/>')
            for paint, d in layer:
                if paint == "line":
                    out.append(f'<path d="{d}" stroke="{ink}" stroke-width="{_INNER_LINE}"/>')
                else:
                    part, sign, digits = paint.partition("#")
                    colour = paints.get(part, None if proper else fill) or sign + digits or fill
                    holes = ' fill-rule="evenodd"' if d.count("M") > 1 else ""
                    out.append(f'<path d="{d}" fill="{colour}"{holes}/>')
        style = 'fill="none" stroke-linejoin="round" stroke-linecap="round"'
        return f"<g {style}>{''.join(out)}</g>"


def figure(text: str, parts: Mapping[str, str], extras: Sequence[Extra] = ()) -> ChargeArt:
    """Read a drawing, add its extras, and centre it in its box."""
    shapes, marks = _marked(text, parts)
    for extra in extras:
        # Two heads take two crowns, but only one paw holds a sword.
        for mark in marks[extra.mark][: None if extra.mark in ("head", "neck") else 1]:
            added = _on_mark(extra, mark, parts)
            added = _under(shapes, added) if extra.mark in ("under", "perch") else added
            shapes = added + shapes if extra.mark in _BEHIND else shapes + added
    centre, width, height = _bounds(shapes)
    scale = _SPAN / max(width, height)
    layers: list[list[tuple[str, str]]] = []
    for shape in shapes:
        if not (shape.joined and layers):
            layers.append([])
        curves = shape.moved(lambda p: (p - centre) * scale + 50 + 50j).curves
        layers[-1].append((shape.paint, "".join(map(_path, curves))))
    size = (width * scale + _OUTLINE, height * scale + _OUTLINE)
    return ChargeArt(tuple(map(tuple, layers)), size, frozenset(marks))


def _under(upper: Sequence[_Shape], lower: Sequence[_Shape]) -> list[_Shape]:
    """The lower shapes, moved until the top of their middle is under the feet of the upper."""
    (centre, _, height), (middle, width, _) = _bounds(upper), _bounds(lower)
    soles = [p.real for p in _points(upper) if p.imag > centre.imag + height * 0.42]
    feet = complex((min(soles) + max(soles)) / 2, centre.imag + height * 0.44)
    top = min(_points(lower), key=lambda p: p.imag + width * (abs((p - middle).real) > width / 8))
    return [shape.moved(lambda p: p + feet - complex(middle.real, top.imag)) for shape in lower]


def _points(shapes: Sequence[_Shape]) -> list[complex]:
    return [point for shape in shapes for point in _samples(shape.curves[0])]


def _bounds(shapes: Sequence[_Shape]) -> tuple[complex, float, float]:
    points = _points(shapes)
    xs, ys = [p.real for p in points], [p.imag for p in points]
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    return complex(min(xs) + width / 2, min(ys) + height / 2), width, height


def _marked(text: str, parts: Mapping[str, str]) -> tuple[list[_Shape], dict[str, list[_Curve]]]:
    """A drawing's shapes, and its marks, each as the foot and the tip of what would stand there."""
    read = _shapes(text, parts)
    shapes = [shape for shape in read if not shape.paint.startswith("@")]
    centre, width, height = _bounds(shapes)
    top, side = centre - height * 0.46j, max(width, height)
    marks: dict[str, list[_Curve]] = {
        "top": [(top, top - side * 0.5j)],
        "behind": [(centre + height * 0.2j, centre + height * 0.2j - side * 0.95j)],
        "under": [(0, side * -1.05j)],
        "perch": [(0, side * -1.2)],
        "through": [(centre + side * (0.62 + 0.62j), centre - side * (0.62 + 0.62j))],
    }
    for shape in read:
        if shape.paint.startswith("@"):
            marks.setdefault(shape.paint[1:], []).append(shape.curves[0])
    return shapes, marks


def _on_mark(extra: Extra, mark: _Curve, parts: Mapping[str, str]) -> list[_Shape]:
    shapes, _ = _marked(extra.text, parts)
    centre, width, height = _bounds(shapes)
    foot, tip = mark
    # What is carried is kept narrow, to clear its bearer.
    room = 0.55 if extra.mark in ("grip", "mouth", "talons") else 1
    turn = (tip - foot) * 1j / max(width / room, height)

    def painted(shape: _Shape) -> _Shape:
        if shape.paint in ("ink", "eyed", "line"):
            return shape
        natural = shape.paint.partition("#")[2] or extra.natural[1:]
        return replace(shape, paint=f"{extra.part}#{natural}")

    return [painted(s).moved(lambda p: (p - centre - height * 0.5j) * turn + foot) for s in shapes]


def _shapes(text: str, parts: Mapping[str, str]) -> list[_Shape]:
    shapes: list[_Shape] = []
    for line in text.strip().replace("\n ", " ").splitlines():
        words = [word for word in line.split() if "," not in word]
        points = [word for word in line.split() if "," in word]
        new = _repeat(_read_line(words, points, parts), words)
        if "hole" in words:
            holes = tuple(shape.curves[0] for shape in new)
            shapes[-1] = replace(shapes[-1], curves=shapes[-1].curves + holes)
        else:
            shapes += [replace(new[0], joined="+" in words), *new[1:]]
    return shapes


def _read_line(words: list[str], points: list[str], parts: Mapping[str, str]) -> list[_Shape]:
    paint = next((w for w in words if w in ("ink", "line", *PARTS) or "#" in w), "")
    rows = [[float(number) for number in point.rstrip("!").split(",")] for point in points]
    if "mark" in words:
        x, y, size, degrees = (*rows[0], 0)[:4]
        return [_Shape(((0, -1j),), f"@{words[-1]}", joined=True).placed(x, y, size, degrees)]
    if "use" in words:
        part = [replace(s, paint=s.paint or paint) for s in _shapes(parts[words[-1]], parts)]
        part[0] = replace(part[0], joined="+" in words)
        return [shape.placed(*row) for row in rows or [[0, 0]] for shape in part]
    kind = words[-1]
    nodes = [
        (complex(*row[:2]), kind == "poly" or point.endswith("!"))
        for row, point in zip(rows, points, strict=True)
    ]
    if "whole" in words:
        nodes += [(-p.conjugate(), corner) for p, corner in reversed(nodes) if p.real]
    if kind == "disc":
        curves = [_circle(complex(x, y), radius) for x, y, radius in rows]
    elif kind in ("limb", "bar"):
        curves = [_stroke(nodes, [row[2] for row in rows], square=kind == "bar")]
    else:
        curves = [_spline(nodes, closed={"shape": True, "poly": True, "line": False}[kind])]
    return [_Shape((curve,), paint, joined=True) for curve in curves]


def _repeat(shapes: list[_Shape], words: list[str]) -> list[_Shape]:
    if "mirror" in words:
        shapes = shapes + [shape.placed(0, 0, -1) for shape in shapes]
    turns = next((int(w.removeprefix("turn=")) for w in words if w.startswith("turn=")), 1)
    return [shape.placed(0, 0, 1, 360 * n / turns) for n in range(turns) for shape in shapes]


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0


def _headings(points: Sequence[complex], closed: bool) -> list[complex]:
    """The direction of a smooth curve at each of its points."""
    before = [points[-1 if closed else 0], *points[:-1]]
    after = [*points[1:], points[0 if closed else -1]]
    return [
        _unit(_unit(p - a) + _unit(b - p)) for a, p, b in zip(before, points, after, strict=True)
    ]


def _spline(nodes: Sequence[_Node], closed: bool) -> _Curve:
    headings = _headings([point for point, _ in nodes], closed)
    steps = [(p, 0 if corner else h) for (p, corner), h in zip(nodes, headings, strict=True)]
    curve = [nodes[0][0]]
    for (start, leaving), (end, arriving) in pairwise(steps + steps[:1] if closed else steps):
        reach = abs(end - start) * 0.37
        curve += [start + leaving * reach, end - arriving * reach, end]
    return tuple(curve)


def _circle(centre: complex, radius: float) -> _Curve:
    quarter = (1 + 0.5523j, 0.5523 + 1j, 1j)
    return (centre + radius, *(centre + radius * p * 1j**n for n in range(4) for p in quarter))


def _stroke(nodes: Sequence[_Node], radii: Sequence[float], square: bool) -> _Curve:
    """Go along one side of a stroke, round its end, and back along the other."""
    headings = _headings([point for point, _ in nodes], closed=False)
    steps = [heading * radius for heading, radius in zip(headings, radii, strict=True)]
    left, right = (
        _spline([(p + step * side, c) for (p, c), step in zip(nodes, steps, strict=True)], False)
        for side in (1j, -1j)
    )
    bulge = 0 if square else 4 / 3  # puts the middle of the cap one radius out
    end, start = steps[-1] * bulge, -steps[0] * bulge
    return (
        *(*left, left[-1] + end, right[-1] + end),
        *(*right[::-1], right[0] + start, left[0] + start, left[0]),
    )


def _samples(curve: _Curve) -> Iterator[complex]:
    for n in range(0, len(curve) - 1, 3):
        yield from bezier(curve[n : n + 4], steps=5)


def _path(curve: _Curve) -> str:
    start, *rest = (f"{p.real:.1f} {p.imag:.1f}" for p in curve)
    return f"M{start}C{' '.join(rest)}"
