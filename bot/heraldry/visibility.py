"""Finds the parts of arms that their drawing hides: covered, tiny, or on their own colour."""

import io
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, reduce
from itertools import count

from PIL import Image, ImageChops

from bot.heraldry.complexity import MAX_FIGURES, figures_in
from bot.heraldry.details import ON_THE_BODY
from bot.heraldry.model import CLEAR, ORDINARIES, PROPER, Arms, Detail, Fill, Group
from bot.heraldry.render import png, shield_svg
from bot.heraldry.writing import write_detail, write_group

_WIDTH, _WIDTH_FOR_DETAILS = 100, 300
_MIN_PIXELS = 2
"""For each figure of a group."""
_MIN_CONTRAST = 24
_MIN_SHARE_OF_A_CHARGE, _MIN_SHARE_OF_AN_ORDINARY = 0.6, 0.15
"""The share of its pixels that must differ from what lies beneath. A plain shape needs fewer."""
_UNASKED = ("in orle", "in annulo", "in pile")
_CONTRARY = {"in fess": "in pale", "in pale": "in fess"}


def unseen(arms: Arms) -> list[str]:
    """The groups and details that cannot be made out, in words."""
    return _Inspection(arms).unseen()


def misplaced(arms: Arms) -> list[str]:
    """The places and arrangements that the drawing ignores, as it is the same with another."""
    drawing, ignored = cache(shield_svg), []

    def note(number: int, group: Group) -> Group:
        moved = replace(group, place="in base" if "chief" in (group.place or "") else "in chief")
        mixed = replace(group, arrangement=_CONTRARY.get(group.arrangement or ""))
        for said, other in ((group.place, moved), (group.arrangement, mixed)):
            usual = said in _UNASKED or group.rows or group.shape in ("label", "pile")
            if said and not usual and drawing(_with(arms, number, other)) == drawing(arms):
                ignored.append(said)
        return group

    _changed(arms, note)
    return ignored


class _Inspection:
    """Draws each part in a marker colour, to see how much of it is uncovered.

    For a part that may be the colour of its ground, its group is also drawn clear, to see how much
    that changes. Those drawings paint about `MAX_FIGURES` between them, and a part that is still
    in doubt counts as unseen.
    """

    def __init__(self, arms: Arms) -> None:
        self._arms = arms
        self._groups: list[Group] = []
        self._marked = _picture(_changed(arms, self._mark), _WIDTH)
        grounds = [*_fields(arms), *(g.fill for g in self._groups if self._is_ground(g))]
        self._uses = Counter(tincture for fill in grounds for tincture in fill.tinctures)
        self._real = cache(lambda width: _picture(arms, width))
        self._drawings = count()

    def unseen(self) -> list[str]:
        found = []
        for number, group in enumerate(self._groups):
            if self._is_seen(number, group):
                found += [write_detail(d) for d in group.details if self._is_lost(number, d)]
            else:
                found.append(write_group(group))
        return found

    def _mark(self, number: int, group: Group) -> Group:
        self._groups.append(group)
        return replace(group, fill=Fill((_marker(number),)))

    def _is_ground(self, group: Group) -> bool:
        """Whether anything may lie on it."""
        covered = bool(group.charges) or any(other.over_all for other in self._groups)
        return covered or group.shape in ORDINARIES

    def _is_seen(self, number: int, group: Group) -> bool:
        own = _where(self._marked, _marker(number))
        if own.histogram()[255] < _MIN_PIXELS * group.count:
            return False
        if not any(self._may_blend(tincture, group) for tincture in group.fill.tinctures):
            return True
        share = _MIN_SHARE_OF_AN_ORDINARY if group.shape in ORDINARIES else _MIN_SHARE_OF_A_CHARGE
        return self._can_draw() and self._stands_out(number, own, share)

    def _is_lost(self, number: int, detail: Detail) -> bool:
        group = self._groups[number]
        if detail.word in ON_THE_BODY:
            return group.fill.tinctures == (detail.tincture,) != (PROPER,)
        if not (detail.tincture and self._may_blend(detail.tincture, group)):
            return False
        if not self._can_draw():
            return True
        marker = replace(detail, tincture=_marker(number))
        marked = replace(group, details=tuple(marker if d == detail else d for d in group.details))
        picture = _picture(_with(self._arms, number, marked), _WIDTH_FOR_DETAILS)
        own = _where(picture, _marker(number))
        return not self._stands_out(number, own, _MIN_SHARE_OF_A_CHARGE)

    def _may_blend(self, tincture: str, group: Group) -> bool:
        own_uses = self._is_ground(group) and tincture in group.fill.tinctures
        return tincture == PROPER or self._uses[tincture] > own_uses

    def _can_draw(self) -> bool:
        return next(self._drawings) * figures_in(self._arms) < MAX_FIGURES

    def _stands_out(self, number: int, own: Image.Image, share: float) -> bool:
        """Whether a share of some of a group's pixels differ from what lies behind the group."""
        clear = replace(self._groups[number], fill=Fill((CLEAR,)))
        behind = _picture(_with(self._arms, number, clear), own.width)
        pixels = _contrast(self._real(own.width), behind).histogram(own)
        return sum(pixels[_MIN_CONTRAST:]) >= share * sum(pixels)


def _with(arms: Arms, number: int, group: Group) -> Arms:
    return _changed(arms, lambda n, old: group if n == number else old)


def _fields(arms: Arms) -> list[Fill]:
    if isinstance(arms.field, Fill):
        return [arms.field]
    return [fill for coat in arms.field for fill in _fields(coat)]


def _contrast(one: Image.Image, other: Image.Image) -> Image.Image:
    """Each pixel's greatest difference in any channel."""
    return reduce(ImageChops.lighter, ImageChops.difference(one, other).split())


def _where(picture: Image.Image, colour: str) -> Image.Image:
    unlike = _contrast(picture, Image.new("RGB", picture.size, colour))
    return unlike.point(lambda level: 0 if level else 255)


def _marker(number: int) -> str:
    return f"#ff{number:02x}ff"


def _picture(arms: Arms, width: int) -> Image.Image:
    return Image.open(io.BytesIO(png(shield_svg(arms), width))).convert("RGB")


def _changed(arms: Arms, change: Callable[[int, Group], Group]) -> Arms:
    """The arms with a change to each group, which is given with its number."""
    numbers = count()

    def strewn(fill: Fill, old: Fill) -> Fill:
        return replace(fill, strewn=old.strewn and group(old.strewn))

    def group(old: Group) -> Group:
        new = change(next(numbers), old)
        fill = strewn(new.fill, old.fill)
        charges, between = (tuple(map(group, each)) for each in (old.charges, old.between))
        return replace(new, fill=fill, charges=charges, between=between)

    def coat(old: Arms) -> Arms:
        if isinstance(old.field, Fill):
            return Arms(strewn(old.field, old.field), tuple(map(group, old.groups)))
        coats = {each: coat(each) for each in dict.fromkeys(old.field)}
        return Arms(tuple(coats[each] for each in old.field), tuple(map(group, old.groups)))

    return coat(arms)
