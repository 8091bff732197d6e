"""Builds arms from a blazon's parse tree, and refuses what could not be drawn as it was said."""

from dataclasses import replace
from itertools import permutations

from lark import Token, Tree

from bot.heraldry.charges import catalogue
from bot.heraldry.details import FIERY, can_show
from bot.heraldry.model import (
    CENTRAL,
    COLOURS,
    COMPARTMENTS,
    COUNTERCHANGED,
    DEBRUISED,
    ORDINARIES,
    PERIPHERAL,
    PROPER,
    Arms,
    Detail,
    Fill,
    Group,
)
from bot.heraldry.ordinaries import MOST, traits_of
from bot.heraldry.patterns import COUNTED, LINED
from bot.heraldry.vocabulary import NUMBERS, Unreadable, Word, quoted

Node = Tree[Token]

_TURNS = ("bendwise", "bendwise sinister", "fesswise", "palewise")
_CHARGE_TRAITS = (*_TURNS, "reversed", "contourny", "respectant", "addorsed")
_AS_A_CHARGE = {"cross": "cross couped", "saltire": "saltire couped"}
_RHOMBS = ("lozenge", "fusil", "mascle", "rustre")
_DRAWN_POINT_DOWN = ("arrow", "broad arrow", "pheon", "nail")
_STRAIGHT = ("in fess", "in pale", "in bend", "in bend sinister", "in cross")
_STANCES = ("rampant", "salient", "passant", "statant", "courant", "sejant", "couchant", "dormant")
_MAX_DEPTH = 3


def _nodes(node: Node, name: str) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree) and child.data == name]


def _start(node: Node) -> int:
    return min(map(int, node.scan_values(lambda _: True)))


class Builder:
    def __init__(self, words: list[Word], tree: Node) -> None:
        self.left_out: list[str] = []
        self._words, self._tree = words, tree
        self._coat_node = tree
        self._beside: list[Group] = []
        """Groups listed after an ordinary's charges that have a place of their own on the field."""
        self._over_all: list[Group] = []
        """The groups that are said to be `over all`, so over every coat if they come last."""

    def arms(self) -> Arms:
        coats = [self._coat(node) for node in _nodes(self._tree, "coat")]
        if quarters := self._of(self._tree, "QUARTERS"):
            order = [(n, at) for at, word in enumerate(quarters) for n in word.value]
            if sorted(n for n, _ in order) != list("1234"):
                raise Unreadable("Each of the four quarters needs its arms, once.")
            parts = [at for _, at in sorted(order)]
        elif len(coats) == 1:
            return coats[0]
        else:
            parts = [0, 1] if self._of(self._tree, "IMPALING") else [0, 1, 1, 0]
        last = coats[-1].groups
        own = next((at for at, group in enumerate(last) if group in self._over_all), len(last))
        coats[-1] = replace(coats[-1], groups=last[:own])
        if any(group.fill.tinctures == (COUNTERCHANGED,) for group in last[own:]):
            raise Unreadable("I can't counterchange over several coats.")
        return Arms(tuple(coats[at] for at in parts), last[own:])

    def _of(self, node: Node, *kinds: str) -> list[Word]:
        tokens = [child for child in node.children if isinstance(child, Token)]
        return [self._words[int(token)] for token in tokens if token.type in kinds]

    def _last(self, node: Node, kind: str) -> str | None:
        """The value of the node's word of a kind. A second that differs is left out."""
        words = self._of(node, kind)
        self.left_out += [word.text for word in words if word.value != words[-1].value]
        return words[-1].value if words else None

    def _note_likeness(self, shape: Word) -> None:
        if shape.likeness:
            self.left_out.append(f"{shape.text} (drawn as the {shape.value})")

    def _coat(self, node: Node) -> Arms:
        self._coat_node = node
        field = self._strewn(self._fill(_nodes(node, "fill")[0]), node)
        if field.tinctures[0] in (PROPER, COUNTERCHANGED):
            raise Unreadable(f"A field cannot be {field.tinctures[0]}.")
        self.left_out.append(" ".join(word.text for word in self._of(node, "DETAIL", "TINCTURE")))
        groups = list(map(self._bearing, _nodes(node, "fronted")))
        self._over_all = []
        for clause in _nodes(node, "clause"):
            self._add_clause(clause, groups)
        for group in (*groups, *filter(None, [field.strewn])):
            _check(group, field)
        return Arms(field, tuple(groups))

    def _add_clause(self, node: Node, groups: list[Group]) -> None:
        self._beside = []
        [inner] = _nodes(node, "bearing") + _nodes(node, "holder")
        if self._is_colourless_mark(inner):
            return
        group = self._bearing(inner)
        if self._of(node, "WITHIN") and group.count == 1 and group.shape not in ORDINARIES:
            group = replace(group, place="within")
        over = self._last(node, "OVER_ALL")
        group = replace(group, over_all=over is not None)
        if over == DEBRUISED and groups and groups[-1].shape in COMPARTMENTS and groups[-1].charges:
            groups[-1] = replace(groups[-1], charges=(*groups[-1].charges, group))
        else:
            groups.append(group)
        if over == "over all":
            self._over_all.append(group)
        groups += self._beside

    def _is_colourless_mark(self, node: Node) -> bool:
        """Leave out a mark of cadency with no tincture, as in `a mullet for difference`."""
        [group] = _nodes(node, "group")
        marks = self._of(group, "SHAPE", "DIFFERENCE")
        if len(marks) < 2 or _nodes(group, "fill") or len(node.children) > 1:
            return False
        self.left_out.append(" ".join(word.text for word in marks))
        return True

    def _bearing(self, node: Node) -> Group:
        group = self._placed(self._group(_nodes(node, "group")[0]), node)
        for between in _nodes(node, "between"):
            around = tuple(map(self._group, _nodes(between, "group")))
            group = replace(group, between=group.between + around)
        lone = [(other.count, other.shape in CENTRAL) for other in (group, *group.between)]
        if lone == [(1, False), (1, True)]:
            self.left_out.append("between (drawn as beside)")
        return self._charged(group, node)

    def _charged(self, group: Group, node: Node) -> Group:
        for listed in _nodes(node, "charges"):
            first = self._bearing(bearing := _nodes(listed, "bearing")[0])
            paused = any(self._words[_start(n) - 1].pause for n in _nodes(bearing, "between"))
            if node.data == "group" and (first.count > 1 or paused) and group.shape in CENTRAL:
                # In "a fess charged with two roses between three stars", the fess is between them.
                group, first = replace(group, between=first.between), replace(first, between=())
            charges = [first]
            for other in map(self._group, _nodes(listed, "group")):
                (self._beside if other.place and not first.place else charges).append(other)
            group = replace(group, charges=group.charges + tuple(charges))
            if group.fill == first.fill and not self._has_colour(node):
                raise Unreadable(f"The {group.shape} needs a colour.")
        return group

    def _has_colour(self, node: Node) -> bool:
        group = node if node.data == "group" else _nodes(node, "group")[0]
        return bool(_nodes(group, "fill")) or self._next_fill(group).tinctures == (COUNTERCHANGED,)

    def _placed(self, group: Group, node: Node) -> Group:
        for where in _nodes(node, "where"):
            place = self._last(where, "PLACE_NEXT") or group.place
            arrangement = self._last(where, "ARRANGEMENT_NEXT") or group.arrangement
            group = replace(group, place=place, arrangement=arrangement)
        if (group.shape, group.place) == ("pile", "in base"):
            return replace(group, traits=group.traits | {"reversed"})
        if group.place == f"in {group.shape}" or (group.shape, group.place) == ("mount", "in base"):
            return replace(group, place=None)
        return group

    def _group(self, node: Node) -> Group:
        [shape], [count] = self._of(node, "SHAPE"), self._of(node, "COUNT")
        fills = _nodes(node, "fill")
        self._note_likeness(shape)
        if shape.tincture:
            fill = Fill((shape.tincture,))
        elif not fills and any("splendour" in word.value for word in self._of(node, "POSTURE")):
            fill = Fill((PROPER,))
        else:
            fill = self._fill(fills.pop(0)) if fills else self._next_fill(node)
        rows = tuple(map(int, (self._last(node, "ROWS") or "").split()))
        group = Group(
            _AS_A_CHARGE.get(shape.value, shape.value) if count.value != "1" else shape.value,
            self._strewn(fill, node),
            1 if shape.value == "flaunches" else int(count.value),
            place=self._last(node, "PLACE")
            or ("in chief" if self._of(node, "DIFFERENCE") else None),
            arrangement=self._last(node, "ARRANGEMENT"),
        )
        if sum(rows) == group.count:
            group = replace(group, rows=rows)
        elif rows:
            self.left_out.append(" and ".join(NUMBERS[row - 1] for row in rows))
        group = self._with_details(self._postured(self._lined(group, node), node), node, fills)
        return self._charged(self._placed(group, node), node)

    def _lined(self, group: Group, node: Node) -> Group:
        if group.shape in ORDINARIES and group.shape not in ("label", "fret"):
            return replace(group, line=self._last(node, "LINE"))
        self.left_out += [word.text for word in self._of(node, "LINE")]
        return group

    def _postured(self, group: Group, node: Node) -> Group:
        said = {word.value: word.text for word in self._of(node, "POSTURE")}
        self.left_out += map(said.pop, [value for value in said if value in _STANCES][1:])
        for word in self._of(node, "POINTS"):
            if group.shape == "label":
                group = replace(group, points=int(word.value))
            elif (group.shape, word.value) not in (("mullet", "5"), ("estoile", "6")):
                said[f"of {NUMBERS[int(word.value) - 1]} points"] = word.text
        if group.shape in _DRAWN_POINT_DOWN:
            said = dict(map(_pointing, said.items()))
        if group.shape in ORDINARIES:
            plain = group.count == 1 and "reversed" not in said
            possible = tuple(t for t in traits_of(group.shape) if plain or "flory" not in t)
        else:
            attitude, shown = _attitude(group.shape, list(said))
            lined = group.shape in _RHOMBS and group.arrangement in _STRAIGHT
            group = replace(group, attitude=attitude)
            possible = (*_CHARGE_TRAITS, *["conjoined"] * lined)
            said = {value: text for value, text in said.items() if value not in shown}
        self.left_out += [text for value, text in said.items() if value not in possible]
        return replace(group, traits=frozenset(said).intersection(possible))

    def _with_details(self, group: Group, node: Node, spare: list[Node]) -> Group:
        """Add the details and what is held, each in the tincture that follows it."""
        before = ""
        waiting: list[Node | Word] = []
        for child in node.children:
            if isinstance(child, Token):
                word = self._words[int(child)]
                before = word.value if word.kind == "POSTURE" else word.kind
                waiting += [word] * (word.kind == "DETAIL")
            elif child.data == "held":
                before, waiting = "DETAIL", [*waiting, child]
            else:
                is_spare = any(child is fill for fill in spare)
                own = child if is_spare and before == "DETAIL" else None
                group = self._add_details(group, waiting, own)
                if is_spare and not own:
                    group = self._spare_fill(group, before, child)
                before, waiting = "FILL", []
        group = self._add_details(group, waiting, None)
        return replace(group, details=tuple(sorted(group.details, key=lambda d: d.word)))

    def _add_details(self, group: Group, said: list[Node | Word], colour: Node | None) -> Group:
        """Add the details that can be drawn, in the colour that follows them, and name the rest."""
        fill = self._fill(colour) if colour else None
        tincture = fill.tinctures[0] if fill else None
        drawable = not (fill and fill.pattern) and tincture != COUNTERCHANGED
        suffix = f" {self._text(colour)}" if colour and tincture != PROPER else ""
        for each in said:
            if isinstance(each, Word):
                words, text = dict.fromkeys(each.value.split(", ")), each.text
                asked = [Detail(w, tincture or (PROPER if w in FIERY else None)) for w in words]
            else:
                asked, text = [self._held(each, tincture)], self._text(each)
            missed = []
            for detail in asked:
                if drawable and can_show(group, detail):
                    group = replace(group, details=(*group.details, detail))
                else:
                    missed.append(detail.word)
            if missed:
                named = text if len(missed) == len(asked) else " and ".join(missed)
                self.left_out.append((named + suffix).strip())
        return group

    def _held(self, node: Node, tincture: str | None) -> Detail:
        """What is held as a detail, which has no word if it cannot be drawn."""
        how, count, shape = self._of(node, "HOLDING", "COUNT", "SHAPE")
        key = _AS_A_CHARGE.get(shape.value, shape.value)
        if count.value != "1" or key in ORDINARIES:
            return Detail("")
        usual = ("palewise", next(iter(catalogue()[key].art)))
        adjectives = self._of(node, "POSTURE", "DETAIL")
        self.left_out += [word.text for word in adjectives if word.value not in usual]
        self._note_likeness(shape)
        worn = how.value == "wearing" and key.endswith("crown")
        return Detail("crowned with" if worn else how.value, shape.tincture or tincture, key)

    def _spare_fill(self, group: Group, before: str, node: Node) -> Group:
        fill = self._fill(node)
        if before in group.traits & {"cotised", "voided"} and fill.tinctures[0] in COLOURS:
            return replace(group, trim=fill.tinctures[0])
        if before == group.attitude:
            return self._add_details(group, [Word("DETAIL", before, before)], node)
        if before.islower():
            self.left_out.append(f"{before} {self._text(node)}")
        elif fill != group.fill:
            raise Unreadable(f"I can't tell what is {quoted(self._text(node))}.")
        return group

    def _text(self, node: Node) -> str:
        words = (self._words[int(at)] for at in node.scan_values(lambda _: True))
        return " ".join(word.text for word in words if word.text)

    def _next_fill(self, node: Node) -> Fill:
        """The fill of something that names none, which is the next that a later thing names."""
        later = [
            fills[0]
            for group in self._coat_node.find_data("group")
            if (fills := _nodes(group, "fill")) and _start(fills[0]) > _start(node)
        ]
        if not later:
            raise Unreadable(f"{quoted(self._of(node, 'SHAPE', 'STREWN')[0].text)} needs a colour.")
        return self._fill(min(later, key=_start))

    def _fill(self, node: Node) -> Fill:
        tinctures = tuple(word.value for word in self._of(node, "TINCTURE"))
        pattern = self._last(node, "PATTERN")
        if pattern and {PROPER, COUNTERCHANGED}.intersection(tinctures):
            raise Unreadable(f"{quoted(pattern)} needs two colours.")
        for kind, patterns in (("LINE", LINED), ("PIECES", COUNTED)):
            self.left_out += [w.text for w in self._of(node, kind) if pattern not in patterns]
        line = self._last(node, "LINE") if pattern in LINED else None
        pieces = self._last(node, "PIECES") if pattern in COUNTED else None
        return Fill(tinctures, pattern, line, max(int(pieces), 2) if pieces else None)

    def _strewn(self, fill: Fill, parent: Node) -> Fill:
        for node in _nodes(parent, "strewn"):
            [word] = self._of(node, "STREWN", "SHAPE")
            shape = _AS_A_CHARGE.get(word.value, word.value)
            if fill.strewn or (shape in ORDINARIES and shape != "fret"):
                raise Unreadable(f"I can't strew that with {quoted(word.text)}.")
            self._note_likeness(word)
            named = [self._fill(tincture) for tincture in _nodes(node, "tincture")]
            implied = [Fill((word.tincture,))] if word.tincture else []
            colour = (named or implied or [self._next_fill(node)])[0]
            if colour.pattern:
                raise Unreadable(f"{quoted(word.text)} needs a colour.")
            self.left_out += [word.text for word in self._of(node, "PIECES")]
            fill = replace(fill, strewn=self._postured(Group(shape, colour), node))
        return fill


def _pointing(posture: tuple[str, str]) -> tuple[str, str]:
    """An arrow that is `pointing up` is reversed, where a sword is that when `pointing down`."""
    value, text = posture
    swapped = {"palewise": "reversed", "reversed": "palewise"} if "point" in text else {}
    return swapped.get(value, value), text


def _attitude(shape: str, said: list[str]) -> tuple[str | None, set[str]]:
    """The drawing that shows the most of what was said, and the words that it shows."""
    art = catalogue()[shape].art
    for pair in permutations(said, 2):
        if " ".join(pair) in art:
            return " ".join(pair), set(pair)
    usual = next(iter(art.values()))
    drawn = sorted((word for word in said if word in art), key=lambda word: art[word] == usual)
    if drawn:
        return drawn[0], {word for word in drawn if art[word] in (usual, art[drawn[0]])}
    # Such as "passant" from "passant regardant".
    part = next((p for phrase in said for p in phrase.split() if p in art), None)
    return part, set()


def _check(group: Group, ground: Fill, depth: int = 0) -> None:
    """Refuse a group that could not be drawn on its ground as it was blazoned."""
    swapped = group.fill.tinctures == (COUNTERCHANGED,)
    if swapped and not ground.pattern:
        raise Unreadable("Only what lies on a divided field can be counterchanged.")
    if group.shape in ORDINARIES:
        _check_ordinary(group)
    if depth == _MAX_DEPTH:
        raise Unreadable("That is too many charges, one on another, to be seen.")
    own = ground if swapped else group.fill
    for other in group.between:
        if other.shape in PERIPHERAL and other.shape != "flaunches":
            raise Unreadable(f"I can't draw something between a {other.shape}.")
        _check(other, ground, depth)
    for other in (*group.charges, *filter(None, [group.fill.strewn])):
        _check(other, own, depth + 1)


def _check_ordinary(group: Group) -> None:
    if group.count > (most := MOST.get(group.shape, 1)):
        raise Unreadable(f"I can draw at most {most} of the {group.shape}.")
    if group.fill.tinctures == (PROPER,) and group.shape != "mount":
        raise Unreadable(f"The {group.shape} needs a colour.")
