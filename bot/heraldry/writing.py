"""Writes arms as a canonical blazon, which names every tincture and reads back the same."""

from bot.heraldry.charges import catalogue
from bot.heraldry.model import DEBRUISED, ORDINARIES, Arms, Detail, Fill, Group
from bot.heraldry.vocabulary import NUMBERS, ORDINALS


def write(arms: Arms) -> str:
    text = _coat(arms)
    return text[0].upper() + text[1:]


def _coat(arms: Arms, over: str = "over all") -> str:
    coats = arms.field
    if isinstance(coats, Fill):
        field = _fill(coats)
    elif len(coats) == 2:
        field = f"{_coat(coats[0])}; impaling {_coat(coats[1], DEBRUISED)}"
    else:
        *_, last = distinct = dict.fromkeys(coats)
        field = "quarterly: " + "; ".join(
            f"{' and '.join(n for n, c in zip(ORDINALS, coats, strict=False) if c == coat)} "
            + _coat(coat, DEBRUISED if coat == last else over)
            for coat in distinct
        )
    return ", ".join([field, *(_clause(group, over) for group in arms.groups)])


def _fill(fill: Fill) -> str:
    pieces = f"of {NUMBERS[fill.pieces - 1]}" if fill.pieces else None
    text = _join(fill.pattern, fill.line, pieces, " and ".join(fill.tinctures))
    if not (strewn := fill.strewn):
        return text
    what = "fretty" if strewn.shape == "fret" else f"semy of {_name(strewn.shape, plural=True)}"
    return _join(text, what, strewn.attitude, *sorted(strewn.traits), _fill(strewn.fill))


def _clause(group: Group, over: str) -> str:
    lead = over if group.over_all else None
    if not group.charges or group.place == "within" or group.shape == "mount":
        return _join(lead, _bearing(group))
    return _join(
        lead, group.place, "on", write_group(group), _between(group), _listed(group.charges)
    )


def _bearing(group: Group) -> str:
    each = "each " * (group.count > 1)
    charged = f"{each}charged with {_listed(group.charges)}" if group.charges else None
    return _join(group.place, write_group(group), charged, _between(group))


def _between(group: Group) -> str | None:
    return f"between {_listed(group.between)}" if group.between else None


def _listed(groups: tuple[Group, ...]) -> str:
    links = ["", *(DEBRUISED if group.over_all else "and" for group in groups[1:])]
    return " ".join(map(_join, links, map(_bearing, groups)))


def write_group(group: Group) -> str:
    """A group without what lies on or around it, as in `three stags sable`."""
    name = _name(group.shape, plural=group.count > 1)
    article = "two" if name == "flaunches" else "an" if _starts_with_vowel(name) else "a"
    *upper, last = [NUMBERS[row - 1] for row in group.rows] or [""]
    trimmed = sorted(group.traits & {"cotised", "voided"}) if group.trim else []
    return _join(
        NUMBERS[group.count - 1] if group.count > 1 else article,
        "double" if "double" in group.traits else None,
        name,
        f"of {NUMBERS[group.points - 1]} points" if group.points else None,
        group.line,
        group.attitude,
        *sorted(group.traits.difference(trimmed, ["double"])),
        group.arrangement,
        _join(*upper, "and", last) if upper else None,
        *(write_detail(detail) for detail in group.details if not detail.tincture),
        _fill(group.fill),
        *trimmed,
        group.trim,
        *(write_detail(detail) for detail in group.details if detail.tincture),
    )


def write_detail(detail: Detail) -> str:
    shape = detail.shape
    article = shape and ("an" if _starts_with_vowel(shape) else "a")
    return _join(detail.word, article, shape, detail.tincture)


def _starts_with_vowel(name: str) -> bool:
    return name.startswith((*"aeiou", "hour")) and not name.startswith("uni")


def _name(shape: str, plural: bool) -> str:
    if not plural:
        return shape
    if shape not in ORDINARIES:
        return catalogue()[shape].plurals[0]
    noun, *rest = shape.split()
    return _join(noun + ("es" if noun.endswith("s") else "s"), *rest)


def _join(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
