"""Arms as data. Every string in them is the heraldic word that a blazon would use."""

from dataclasses import dataclass

COLOURS = {
    "or": "#f2c230",
    "argent": "#f6f4ee",
    "gules": "#c8262c",
    "azure": "#1f56b3",
    "vert": "#1c8040",
    "sable": "#27252a",
    "purpure": "#7a3696",
    "tenné": "#d2691e",
    "sanguine": "#8c1820",
    "murrey": "#862454",
    "celeste": "#7dbbea",
    "brunâtre": "#77492a",
    "cendrée": "#8f949c",
    "carnation": "#f2a6b4",
}
FURS = {
    "ermine": ("argent", "sable"),
    "ermines": ("sable", "argent"),
    "erminois": ("or", "sable"),
    "pean": ("sable", "or"),
    "vair": ("argent", "azure"),
    "potent": ("argent", "azure"),
}
"""Each fur's ground, and the tincture of its spots or bells."""

PROPER, COUNTERCHANGED = "proper", "counterchanged"
DEBRUISED = "debruised by"
"""Like `over all`, but over no more than the coat or the compartment that it follows."""
UPON = "upon"
"""The detail of a charge that stands on another."""
CLEAR = "none"
"""A tincture that no blazon can name. What has it keeps its room, but is not painted."""

CENTRAL = (
    "fess", "bar", "barrulet", "pale", "pallet", "bend", "bendlet", "baton", "bend sinister",
    "bendlet sinister", "baton sinister", "chevron", "chevronel", "cross", "saltire", "pile",
    "pall", "fret",
)  # fmt: skip
PERIPHERAL = (
    "chief", "base", "mount", "bordure", "orle", "tressure", "canton", "quarter", "flaunches",
    "label", "gyron",
)  # fmt: skip
ORDINARIES = CENTRAL + PERIPHERAL
COMPARTMENTS = ("chief", "canton", "quarter", "escutcheon")
"""What can bear a small coat of its own."""

MAX_COUNT = 24


@dataclass(frozen=True)
class Fill:
    """How a field or a charge is coloured: one tincture, or two in a pattern."""

    tinctures: tuple[str, ...]
    pattern: str | None = None
    line: str | None = None
    pieces: int | None = None
    strewn: "Group | None" = None
    """The charge of a semy. A fret makes it fretty."""


@dataclass(frozen=True)
class Detail:
    """A part of a charge, or something added to it: `armed gules`, `holding a sword argent`."""

    word: str
    tincture: str | None = None
    """None where it is the charge's own."""
    shape: str | None = None


@dataclass(frozen=True)
class Group:
    """One ordinary or charge, or several alike."""

    shape: str
    """One of `ORDINARIES`, or a key of the catalogue of charges."""
    fill: Fill
    count: int = 1
    line: str | None = None
    attitude: str | None = None
    traits: frozenset[str] = frozenset()
    """What the renderer does to any drawing, such as `reversed`, `bendwise` or `cotised`."""
    trim: str | None = None
    """The tincture of its cotises or its voiding, where they have their own."""
    points: int | None = None
    """Of a label."""
    place: str | None = None
    arrangement: str | None = None
    rows: tuple[int, ...] = ()
    charges: tuple["Group", ...] = ()
    """What lies on it."""
    between: tuple["Group", ...] = ()
    """What it lies between."""
    over_all: bool = False
    details: tuple[Detail, ...] = ()


@dataclass(frozen=True)
class Arms:
    """A field, or two or four coats side by side, and what lies on that."""

    field: "Fill | tuple[Arms, ...]"
    groups: tuple[Group, ...] = ()
