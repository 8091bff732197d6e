"""Areas, bands and the lines of partition. A point is a complex number, with y downward."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

Polygon = Sequence[complex]

WIDTH, HEIGHT = 100, 120
"""The size of a shield, and the scale on which `Area.at` and the tables of places measure."""


def _sampled(height: float, arch: bool = False) -> list[complex]:
    steps = [n / 12 for n in range(12)]
    if arch:
        return [complex(t, height * (0.5 - math.sin(math.pi * t))) for t in steps]
    return [complex(t, height * math.cos(2 * math.pi * t)) for t in steps]


_BATTLEMENT = [0.2j, 0.25 + 0.2j, 0.25 - 0.2j, 0.75 - 0.2j, 0.75 + 0.2j]
_CLOUD = [0.3j, 0.2 + 0.28j, 0.32 + 0.18j, 0.3 + 0.06j, 0.2 - 0.06j, 0.18 - 0.18j, 0.3 - 0.28j]

# The length of one repeat, and its points: x along the line and y outward, in repeats.
LINES: dict[str, tuple[float, list[complex]]] = {
    "wavy": (30, _sampled(0.11)),
    "engrailed": (13, _sampled(0.36, arch=True)),
    "invected": (13, _sampled(-0.36, arch=True)),
    "embattled": (19, _BATTLEMENT),
    "bretessed": (19, _BATTLEMENT),
    "counterembattled": (19, _BATTLEMENT),
    "indented": (13, [-0.25j, 0.5 + 0.25j]),
    "dancetty": (33, [-0.2j, 0.5 + 0.2j]),
    "nebuly": (20, [*_CLOUD, 0.5 - 0.3j, *(1 - p.conjugate() for p in _CLOUD[:0:-1])]),
    "raguly": (18, [0.17j, 0.35 + 0.17j, 0.15 - 0.17j, 0.65 - 0.17j, 0.85 + 0.17j]),
    "dovetailed": (18, [0.17j, 0.35 + 0.17j, 0.15 - 0.17j, 0.85 - 0.17j, 0.65 + 0.17j]),
    "rayonny": (12, [-0.45j, 0.3 - 0.2j, 0.25 + 0.15j, 0.5 + 0.5j, 0.6 + 0.15j, 0.9 - 0.15j]),
}
_PARALLEL = ("wavy", "dancetty", "nebuly", "counterembattled")
"""The lines whose two edges on a band follow each other, where the others mirror each other."""


@dataclass(frozen=True)
class Area:
    """A rectangle, and the convex outline of the part of it that shows."""

    x: float
    y: float
    width: float
    height: float
    outline: tuple[complex, ...]

    @classmethod
    def box(cls, centre: complex, width: float, height: float) -> Self:
        x, y = centre.real - width / 2, centre.imag - height / 2
        return cls(x, y, width, height, tuple(rectangle(x, y, x + width, y + height)))

    @property
    def unit(self) -> float:
        """Its size as a share of a whole shield's, for lengths that must not be stretched."""
        return math.sqrt(self.width * self.height / (WIDTH * HEIGHT))

    @property
    def centre(self) -> complex:
        return self.at(WIDTH / 2, HEIGHT / 2)

    def at(self, x: float, y: float) -> complex:
        return complex(self.x + x * self.width / WIDTH, self.y + y * self.height / HEIGHT)

    def points(self, *points: complex) -> list[complex]:
        return [self.at(point.real, point.imag) for point in points]

    def part(self, left: float, top: float, right: float, bottom: float) -> "Area":
        low, high = self.at(left, top), self.at(right, bottom)
        clamped = (
            complex(min(max(p.real, low.real), high.real), min(max(p.imag, low.imag), high.imag))
            for p in self.outline
        )
        size = high - low
        return Area(low.real, low.imag, size.real, size.imag, tuple(dict.fromkeys(clamped)))

    def inset(self, by: float) -> "Area":
        by *= self.unit
        across, down = max(1 - 2 * by / self.width, 0.1), max(1 - 2.1 * by / self.height, 0.1)
        x, y = self.x + self.width * (1 - across) / 2, self.y + by
        moved = (
            complex(x + (p.real - self.x) * across, y + (p.imag - self.y) * down)
            for p in self.outline
        )
        return Area(x, y, self.width * across, self.height * down, tuple(moved))

    def span(self, y: float) -> tuple[float, float]:
        """The left and right of the outline at a height."""
        crossings = list(_crossings(self.outline, y)) or [self.centre.real]
        return min(crossings), max(crossings)


def rectangle(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def bezier(controls: Polygon, steps: int) -> list[complex]:
    """Points along a cubic Bézier curve, from its start to its end."""
    a, b, c, d = controls
    shares = (n / steps for n in range(steps + 1))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares]


def shield_outline() -> tuple[complex, ...]:
    curve = bezier((100 + 60j, 100 + 93j, 76 + 111j, 50 + 120j), steps=16)
    return (0j, 100 + 0j, *curve, *(100 - p.conjugate() for p in curve[-2::-1]))


def _crossings(polygon: Polygon, y: float) -> Iterable[float]:
    for a, b in pairwise((*polygon, polygon[0])):
        if (a.imag <= y) != (b.imag <= y):
            yield a.real + (y - a.imag) * (b.real - a.real) / (b.imag - a.imag)


def covers(polygons: Iterable[Polygon], point: complex) -> bool:
    """Whether the point is in the figure that the polygons make, where an overlap is a hole."""
    return sum(x > point.real for p in polygons for x in _crossings(p, point.imag)) % 2 == 1


def follow(course: Polygon, line: str | None, unit: float, side: int = 1) -> list[complex]:
    """Draw a line of partition along a course. Outward is to the left, or the right for side -1."""
    lengths = [0.0, *accumulate(abs(b - a) for a, b in pairwise(course))]
    if line is None or not lengths[-1]:
        return list(course)
    length, profile = LINES[line]
    repeats = max(round(lengths[-1] / (length * unit)), 1)
    step = lengths[-1] / repeats
    points = []
    for point in (*(n + p for n in range(repeats) for p in profile), repeats + profile[0]):
        along = point.real * step
        at = min(bisect_right(lengths, along), len(course) - 1)
        heading = (course[at] - course[at - 1]) / (lengths[at] - lengths[at - 1] or 1)
        outward = side * point.imag * length * unit
        points.append(course[at - 1] + heading * complex(along - lengths[at - 1], -outward))
    return points


def edges(corners: Polygon, line: str | None, unit: float, side: int = 1) -> list[complex]:
    """Like `follow`, starting afresh at each corner."""
    return [point for ends in pairwise(corners) for point in follow(ends, line, unit, side)]


def band(course: Polygon, half: complex, line: str | None, unit: float) -> list[complex]:
    """The strip between a course moved by `-half`, which must be to its left, and by `half`."""
    level = abs(course[0].imag - course[-1].imag) < 1
    lower_line = None if line == "embattled" and level else line
    upper = edges([point - half for point in course], line, unit)
    lower = edges([p + half for p in course], lower_line, unit, 1 if line in _PARALLEL else -1)
    return upper + lower[::-1]


def path(polygons: Iterable[Polygon]) -> str:
    return "".join(
        "M" + " ".join(f"{p.real:.2f} {p.imag:.2f}" for p in polygon) + "Z" for polygon in polygons
    )
