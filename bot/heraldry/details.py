"""Which details a charge can show, such as its claws' colour or a crown, and how they are drawn."""

from bot.heraldry.art_notation import ChargeArt, Extra
from bot.heraldry.charges import catalogue
from bot.heraldry.model import COLOURS, PROPER, UPON, Detail, Group

FIERY = ("breathing fire", "enflamed")
ON_THE_BODY = (
    "eyed", "collared", "ducally gorged", "gorged with", "muzzled", "bridled", "seeded", "fructed",
    "pierced",
)  # fmt: skip
"""The details that lie on the charge itself. The others lie on its ground."""

_COVERS = {"armed": ("armed", "attired", "beaked", "membered"), "barbed": ("barbed", "leaved")}
"""Words that colour more than the part of their own name."""

_ON_TOP = ("head", "top")
_ADDED: dict[str, tuple[tuple[str, ...], str | None]] = {
    "crowned": (_ON_TOP, "crown"),
    "royally crowned": (_ON_TOP, "royal crown"),
    "collared": (("neck",), None),
    "ducally gorged": (("neck",), "crown"),
    "bridled": (("bridle",), None),
    "muzzled": (("muzzle",), None),
    "slipped": (("stalk",), None),
    "belled": (("leg",), "roundel"),
    "breathing fire": (("mouth",), "flame"),
    "enflamed": (("behind",), "flame"),
    "crowned with": (_ON_TOP, None),
    "gorged with": (("neck",), None),
    "holding": (("grip", "mouth"), None),
    "supporting": (("grip",), None),
    "holding in the mouth": (("mouth",), None),
    "holding in the talons": (("grip", "talons"), None),
    "pierced": (("piercing",), "roundel"),
    "enclosing": (("inside",), None),
    "pierced by": (("through",), None),
    UPON: (("under",), None),
}
"""The marks on which each may stand, the best first, and the charge that the word implies."""

_LAID_FLAT = ("branch", "sword", "spear", "arrow", "key", "staff", "bone", "axe", "feather")
"""What is drawn upright, but lies level when something stands on it."""

_SHARED_PARTS = {
    "collared": ("collar", "or"),
    "muzzled": ("collar", "or"),
    "bridled": ("bridle", "brunâtre"),
    "slipped": ("slip", "vert"),
}
"""What is drawn from `art/parts.toml`, and its natural colour."""


def can_show(group: Group, detail: Detail) -> bool:
    """Whether the group's drawing has the part, or a free place for what is added."""
    if group.shape not in catalogue() or detail.word in (own.word for own in group.details):
        return False
    parts = catalogue()[group.shape].figure(group.attitude).parts
    if not parts.isdisjoint(_COVERS.get(detail.word, [detail.word])):
        return True
    # Several beasts support one thing between them.
    if detail.word == "supporting" and group.count > 1:
        return False
    return _mark(group, detail) not in (None, *(_mark(group, own) for own in group.details))


def figure(group: Group) -> ChargeArt:
    """The drawing of one of a group's charges, with what is added to it."""
    extras = [_extra(mark, detail) for detail in group.details if (mark := _mark(group, detail))]
    return catalogue()[group.shape].figure(group.attitude, tuple(extras))


def tinctures(group: Group) -> dict[str, str | None]:
    """The tincture of each part that has its own, or None where that is its natural one."""
    widest_first = sorted(group.details, key=lambda detail: detail.word not in _COVERS)
    return {
        part: None if detail.tincture == PROPER else detail.tincture
        for detail in widest_first
        for part in _COVERS.get(detail.word, [detail.word])
        if detail.tincture
    }


def _mark(group: Group, detail: Detail) -> str | None:
    charge = catalogue()[group.shape]
    if detail.word in charge.figure(group.attitude).parts:
        return None
    # The top of a creature's drawing may be its tail or its wing.
    marks = charge.figure(group.attitude).marks - ({"top"} if charge.creature else set())
    return next((mark for mark in _ADDED.get(detail.word, ((),))[0] if mark in marks), None)


def _extra(mark: str, detail: Detail) -> Extra:
    if detail.word in _SHARED_PARTS:
        part, natural = _SHARED_PARTS[detail.word]
        return Extra(mark, f"use {part}", detail.word, COLOURS[natural])
    charge = catalogue()[detail.shape or _ADDED[detail.word][1] or ""]
    art = charge.art.get("passant", charge.text()) if mark == "under" else charge.text()
    mark = "perch" if mark == "under" and charge.key in _LAID_FLAT else mark
    return Extra(mark, art, detail.word, COLOURS.get(charge.proper, charge.proper))
