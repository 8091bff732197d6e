"""Shares out a shield between the ordinaries and charges of its arms, and paints them in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import inf

from bot.heraldry import layout, ordinaries, relations
from bot.heraldry.geometry import Area, rectangle
from bot.heraldry.layout import PLACES, ChargeSlot
from bot.heraldry.model import CENTRAL, ORDINARIES, PERIPHERAL, Arms, Fill, Group
from bot.heraldry.ordinaries import BASE, CANTON, CHIEF, INSETS, QUARTER, CompoundPolygon, family
from bot.heraldry.svg_canvas import Ground, SvgCanvas, aspect, scale_for, scale_to_touch

_HALVES = [(0, 0, 50, 120), (50, 0, 100, 120)]
_QUARTERS = [(0, 0, 50, 56), (50, 0, 100, 56), (0, 56, 50, 120), (50, 56, 100, 120)]
_LIKE_ORDINARY = {
    "per chevron": ("chevron", 3),
    "per bend": ("bend", 2),
    "per bend sinister": ("bend sinister", 2),
    "per saltire": ("saltire", 4),
    "quarterly": ("cross", 4),
}
"""Divisions on which so many charges lie as they would around an ordinary."""
_MIDDLES = ((2, (24, 12, 76, 100)), (4, (22, 28, 78, 88)), (inf, (23, 23, 77, 92)))
"""The room for a charge in the middle, with up to so many others around it."""
_ROOM_ON = dict.fromkeys(("escutcheon", "roundel", "billet", "annulet"), 0.62) | {"lozenge": 0.44}
"""The share of a charge's size that what lies on it may take, where that is more than usual."""
_NARROWER = {"fess": "bar", "pale": "pallet", "bend": "bendlet", "chevron": "chevronel"}


def paint(canvas: SvgCanvas, arms: Arms, area: Area) -> None:
    canvas.open_clip(area.outline)
    if isinstance(arms.field, Fill):
        whole = rectangle(area.x - 1, area.y - 1, area.x + area.width + 1, area.y + area.height + 1)
        ground = canvas.figures([[whole]], arms.field, area)
    else:
        for coat, part in zip(
            arms.field, _HALVES if len(arms.field) == 2 else _QUARTERS, strict=True
        ):
            paint(canvas, coat, area.part(*part))
        ground = Ground(Fill(("argent",)), area)
    top = relations.over_the_frame(arms.groups)
    for groups in (arms.groups[:top], arms.groups[top:]):
        _Composer(canvas, ground, area).paint(groups)
    canvas.close_clip()


class _Composer:
    """Paints groups on one ground, keeping track of the room that is left."""

    def __init__(self, canvas: SvgCanvas, ground: Ground, area: Area) -> None:
        self.canvas, self.ground, self.whole, self.area = canvas, ground, area, area
        self.taken: list[CompoundPolygon] = []

    def paint(self, groups: Sequence[Group]) -> None:
        groups = self._above_orle(groups)
        flanks = [g for group in groups for g in group.between if g.shape in PERIPHERAL]
        outer = [group for group in (*groups, *flanks) if group.shape in PERIPHERAL]
        # From the outside in: a chief is not enclosed, and the later border encloses the earlier.
        borders = [group for group in reversed(outer) if group.shape in INSETS]
        outer = [*borders, *(group for group in outer if group.shape not in INSETS)]
        outer.sort(key=lambda group: (group.shape != "chief", group.shape != "bordure"))
        frames = [(group, self._make_room(group)) for group in outer]
        shapes = {group.shape for group in groups}
        if "label" in shapes and shapes.isdisjoint(CENTRAL) and relations.total(groups) > 2:
            self.area = self.area.part(0, 22, 100, 120)
        for group, area in frames:
            if group.shape in ("base", "mount"):
                self._ordinary(group, area)
        for layer in relations.layers([group for group in groups if group.shape not in PERIPHERAL]):
            self._layer(layer)
            self.taken = []
        for group, area in sorted(frames, key=lambda frame: frame[0].shape not in INSETS):
            if group.shape not in ("base", "mount"):
                self._ordinary(group, area)

    def _above_orle(self, groups: Sequence[Group]) -> Sequence[Group]:
        """Paint what is `in chief` after an orle, lower the orle, and return the other groups."""
        shapes = [group.shape for group in groups]
        if "orle" not in shapes or {"chief", "bordure"}.intersection(shapes):
            return groups
        above = [group for group in groups[shapes.index("orle") :] if group.place == "in chief"]
        above = [group for group in above if group.shape not in PERIPHERAL]
        if above:
            self._rows(above, self.area.part(0, 1, 100, 29), one_row=True)
            self.area = self.area.part(0, 22, 100, 120)
        return [group for group in groups if group not in above]

    def _make_room(self, group: Group) -> Area:
        """Shrink the room for charges by what an outer ordinary takes, and return its own area."""
        area = self.area
        if group.shape == "chief":
            self.area = area.part(0, CHIEF + 2 * bool(group.line), 100, 120)
        elif group.shape in ("base", "mount"):
            self.area = area.part(0, 0, 100, BASE + 2 * (group.shape == "mount"))
        elif group.shape in INSETS:
            self.area = area.inset(INSETS[group.shape][1] + 6 * ("double" in group.traits) - 1)
        elif group.shape == "flaunches":
            self.area = area.part(21, 0, 79, 120)
        elif group.shape in ("canton", "quarter", "label"):
            return self.whole if group.shape != "label" else area
        return area

    def _layer(self, groups: list[Group]) -> None:
        area = self.area
        for ring in [group for group in groups if group.place == "within"]:
            self._charges(ring, layout.in_rows(area, [1]))
            area = area.part(26, 28, 74, 82)
        groups = [
            relations.around_ordinary(part)
            for group in groups
            if group.place != "within"
            for part in relations.by_place(group)
        ]
        central = [group for group in groups if group.place in (None, "in the centre")]
        if len(central) == 1:
            groups = [replace(g, place=None) if g.place == "in the centre" else g for g in groups]
        middle = [group for group in groups if group.place is None]
        placed = [group for group in groups if group.place]
        if [(g.shape, g.count, g.place, g.between) for g in groups] == [
            ("escutcheon", 1, None, ())
        ]:
            area = area.part(26, 28, 74, 86) if groups[0].over_all else area.part(16, 16, 84, 98)
        main = next((g for g in middle if g.shape in CENTRAL or g.between), None)
        if main is None and len(middle) == 2 and middle[0].count == 1 and middle[1].count > 2:
            main = middle[0]
        if main is None:
            self._rows(middle, self._placed(placed, area, bool(middle)))
            return
        beside = [
            p for g in main.between if g.shape not in PERIPHERAL for p in relations.by_place(g)
        ]
        beside += [group for group in middle if group is not main]
        kind = relations.kind_of(main)
        if kind == "charge" or (main.count > 1 and main.shape in CENTRAL):
            area = self._placed(placed + [g for g in beside if g.place], area, True)
            beside, placed = [group for group in beside if not group.place], []
        self._middle(main, area, beside)
        beside = [
            part
            for g in beside
            if not relations.is_flanking(g)
            for part in relations.opposite(g, kind)
        ]
        if kind == "fess" and main.count > 1 and main.shape in CENTRAL:
            self._fill_slots(
                beside,
                layout.between_bars(relations.bar_edges(main), relations.total(beside), area),
            )
        else:
            self._beside(kind, beside + placed, area)

    def _placed(self, placed: list[Group], area: Area, shared: bool) -> Area:
        """Paint the groups that have places, and return the room that they leave in the middle."""
        places = dict.fromkeys(group.place or "" for group in placed)
        pattern = self.ground.fill.pattern
        halves = not shared and ("in base" in places or bool(pattern))
        top, bottom = (56, 56) if halves else (32, 86) if shared else (40, 72)
        parts = PLACES | {"in chief": (0, 0, 100, top), "in base": (0, bottom, 100, 120)}
        if shared:
            parts |= {"in dexter chief": (0, 0, 32, 34), "in sinister chief": (68, 0, 100, 34)}
            parts |= {"in dexter": (0, 30, 28, 80), "in sinister": (72, 30, 100, 80)}
        for place in places:
            here = [group for group in placed if group.place == place]
            kind = {"per chevron": "chevron", "per saltire": "saltire"}.get(pattern or "", "")
            if not shared and (usual := layout.around(kind, place, relations.total(here), area)):
                self._fill_slots(here, usual)
            else:
                self._rows(here, area.part(*parts[place]), one_row=place == "in chief")
        left, right = 26 * ("in dexter" in places), 100 - 26 * ("in sinister" in places)
        top = 30 if "in chief" in places else 16 * any("chief" in place for place in places)
        return area.part(left, top, right, 88 if any("base" in p for p in places) else 120)

    def _rows(self, groups: list[Group], area: Area, one_row: bool = False) -> None:
        if len(groups) == 1 and groups[0].shape in CENTRAL:
            self._small_ordinary(groups[0], area)
        elif groups:
            groups = relations.paired(
                [part for group in groups for part in relations.in_line(group)]
            )
            if [(g.count, g.arrangement) for g in groups] == [(1, "in saltire")] * 2:
                self._fill_slots(groups, layout.in_rows(area, [1]) * 2)
                return
            first, count = groups[0], relations.total(groups)
            if one_row and count < 6 and not first.rows and not first.arrangement:
                first = replace(first, rows=(count,))
            self._fill_slots(groups, self._arranged(first, count, area))

    def _arranged(self, group: Group, count: int, area: Area) -> list[ChargeSlot]:
        arrangement, shape = group.arrangement or "", aspect(group)
        if relations.is_crossed(group) and count == 2:
            return layout.in_rows(area, [1]) * 2
        if arrangement == "in orle":
            return layout.in_orle(area, count, 14, 21)
        if arrangement == "in annulo":
            return layout.in_annulo(area, count)
        lions = (group.shape, count) == ("lion", 3) and shape > 1.2 and area.height > area.width
        rows = {"in fess": (count,), "in pale": (1,) * count}.get(arrangement)
        rows = rows or (group.rows if sum(group.rows) == count else None)
        rows = rows or ((1, 1, 1) if lions and not arrangement else None)
        if group.traits & {"respectant", "addorsed"} and count == 2:
            rows = (2,)
        if rows is None and count > 1 and (usual := self._usual(arrangement, count, area)):
            return usual
        return layout.in_rows(area, rows or layout.usual_rows(count, area, shape), shape)

    def _usual(self, arrangement: str, count: int, area: Area) -> list[ChargeSlot] | None:
        if arrangement not in ("", "in pile"):
            slots = layout.along(arrangement.removeprefix("in "), count, area, 1.4)
            return slots and [slot._replace(angle=0, width=slot.height) for slot in slots]
        kind, fits = _LIKE_ORDINARY.get(self.ground.fill.pattern or "", ("", 0))
        slots = layout.around(kind, None, count, area) if count == fits else None
        return slots and [s._replace(width=s.width * 1.1, height=s.height * 1.1) for s in slots]

    def _middle(self, main: Group, area: Area, beside: list[Group]) -> None:
        for group in filter(relations.is_flanking, beside):
            if family(group.shape) == "chevron" and relations.kind_of(main) != "chevron":
                for part in ((0, -2, 100, 52), (0, 62, 100, 126)):
                    self._ordinary(replace(group, count=1), area.part(*part))
            else:
                self._ordinary(group, area, flanking=True)
        among_three = [(group.count, group.place) for group in beside] == [(3, None)]
        if main.shape == "pile" and main.count == 1 and among_three:
            # The third charge lies beyond its point.
            top, bottom = (22, 120) if "reversed" in main.traits else (0, 96)
            area = area.part(0, top, 100, bottom)
        if main.shape in CENTRAL:
            self._ordinary(main, area)
            return
        row = layout.along(relations.kind_of(main), main.count, area, 1.15)
        if main.count == 2 and main.arrangement == "in chevron":
            row = [layout.slot_at(area, x, 62, 36) for x in (32, 68)]
        if row:
            self._charges(main, [slot._replace(angle=0) for slot in row])
        elif not beside:
            self._rows([replace(main, between=())], area)
        else:
            box = next(box for most, box in _MIDDLES if relations.total(beside) <= most)
            self._charges(main, self._arranged(main, main.count, area.part(*box)))

    def _beside(self, kind: str, groups: list[Group], area: Area) -> None:
        for place in dict.fromkeys(group.place for group in groups):
            here = [group for group in groups if group.place == place]
            count = relations.total(here)
            room = area.part(*PLACES[place]) if place else area
            if place and here[0].shape in CENTRAL and kind != "cross":
                self._rows(here, room)
                continue
            ringed = here[0].arrangement == "in orle"
            spread = place or ("one and two" if here[0].rows == (1, 2) else None)
            slots = layout.around("charge" if ringed else kind, spread, count, area)
            if not slots or not all(layout.is_free(slot, self.taken, 0.3) for slot in slots):
                slots = layout.scattered(room, count, self.taken)
            self._fill_slots(here, slots)

    def _fill_slots(self, groups: Sequence[Group], slots: list[ChargeSlot]) -> None:
        left = iter(slots)
        for group in groups:
            self._charges(group, list(islice(left, group.count)))

    def _charges(self, group: Group, slots: list[ChargeSlot]) -> None:
        self.taken += [[slot.corners] for slot in slots]
        if group.shape in ORDINARIES:
            for slot in slots:
                box = Area.box(slot.centre, min(slot.width, slot.height * 1.2), slot.height)
                self._small_ordinary(replace(group, count=1), box)
            return
        copies = [relations.turned(group, number) for number in range(len(slots))]
        scale = scale_for(copies[0], slots)
        if "conjoined" in group.traits and len(slots) > 1:
            copies = relations.point_to_point(group, slots)
            scale = scale_to_touch(copies[0], slots)
        for copy, slot in zip(copies, slots, strict=True):
            ground = self.canvas.charge(copy, slot, scale, self.ground)
            if group.charges:
                side = 100 * scale * _ROOM_ON.get(group.shape, 0.3)
                inner = _Composer(self.canvas, ground, Area.box(slot.centre, side, side))
                inner._paint_clipped(group.charges)

    def _paint_clipped(self, groups: Sequence[Group]) -> None:
        self.canvas.open_clip(self.whole.outline)
        self.paint(groups)
        self.canvas.close_clip()

    def _small_ordinary(self, group: Group, area: Area) -> None:
        self.canvas.open_clip(area.outline)
        _Composer(self.canvas, self.ground, area)._ordinary(group, area)
        self.canvas.close_clip()
        self.taken.append([area.outline])

    def _ordinary(self, group: Group, area: Area, flanking: bool = False) -> None:
        if group.shape == "fret" and group.count > 1:
            self._charges(group, self._arranged(group, group.count, area))
            return
        if "flory counterflory" in group.traits:
            lis = Group("fleur-de-lis", group.fill)
            for slot in relations.slots_astride(group, area):
                self.canvas.charge(lis, slot, slot.height / 100, self.ground)
        figures = ordinaries.figures(group, area, flanking)
        ground = self.canvas.figures(figures, *ordinaries.own_fill(group, area), self.ground)
        if trimmings := ordinaries.trimmings(group, area):
            trim = Fill((group.trim,)) if group.trim else group.fill
            self.canvas.figures(trimmings, trim, area, self.ground)
        self.taken += ordinaries.figures(replace(group, line=None), area, flanking)
        if group.charges:
            self._on_ordinary(group, area, ground)

    def _on_ordinary(self, group: Group, area: Area, ground: Ground) -> None:
        charges = [part for charge in group.charges for part in relations.in_line(charge)]
        count, margin = relations.total(charges), 3 * bool(group.line)
        part = {
            "chief": (0, 0, 100, CHIEF - margin),
            "base": (0, BASE, 100, 120),
            "mount": (0, BASE, 100, 120),
            "canton": (0, 0, CANTON, CANTON),
            "quarter": (0, 0, QUARTER, QUARTER),
        }.get(group.shape)
        if group.shape == "pile" and group.count == 1 and count in (1, 3):
            part = (28, 2, 72, 52) if count == 1 else (24, 0, 76, 56)
        inner = _Composer(self.canvas, ground, area.part(*part) if part else area)
        crossed = count == 2 and charges[-1].arrangement == "in saltire"
        if crossed and group.count == 1 and group.shape in (*CENTRAL, "chief"):
            middle = layout.in_rows(inner.area, [1]) if part else relations.slots_on(group, 1, area)
            inner._fill_slots(relations.paired(charges), middle * 2)
        elif group.shape == "chief" and not any(
            g.shape in ORDINARIES or g.over_all for g in charges
        ):
            inner._fill_slots(charges, layout.in_rows(inner.area, [count]))
        elif part:
            inner._paint_clipped(group.charges)
        elif all(charge.shape in CENTRAL for charge in charges):
            inner._ordinaries_on(group, charges)
        else:
            inner._fill_slots(charges, relations.slots_on(group, count, area))

    def _ordinaries_on(self, holder: Group, charges: list[Group]) -> None:
        """Paint ordinaries that lie on an ordinary, cut to its shape."""
        self.canvas.open_clip(ordinaries.figures(holder, self.area)[0][0])
        for charge in charges:
            narrow = _NARROWER.get(charge.shape) if charge.shape == holder.shape else None
            if charge.shape in ("cross", "saltire") and charge.shape != holder.shape:
                self._charges(charge, relations.slots_on(holder, 1, self.area))
            else:
                self._ordinary(replace(charge, shape=narrow or charge.shape), self.area)
        self.canvas.close_clip()
