"""Finding a roster's row of headings, and which column is which."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from bot.errors import BadInput
from bot.files.roster.cells import KNIGHT_COLUMNS, is_ability_score, is_empty, is_unset
from bot.files.roster.row import SheetTypes
from bot.files.spreadsheet import CsvRow, column_letters
from bot.rules.values import quote

_ROWS_SEARCHED = 20
_MAX_HEADING = 40
_TOTAL = re.compile(
    r"(?:(?:grand |sub[- ]?)?totals?|sum|average|count(?=\W*\d))\b"
    r"(?:[\W\d]|knights?|npcs?|players?|all)*"
    r"|[0-9]+ (?:knights|npcs|players)(?: in (?:all|total)| total)?",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:[-=*_~#/—─]{2}|# ).*|.*:|([-—]).*\1|\[.*\]|\(.*\)|[-–—.…]+"
    r"|\* .*|(?:notes?|nb|source|updated): .*|last updated\b.*|page [0-9]+(?: of [0-9]+)?"
    r"|(?:the |other |retired |npc |player |non-player )?"
    r"(?:players|knights|characters|npcs?|pcs|others|reserves|notes)(?: \(.*\))?",
    re.IGNORECASE | re.DOTALL,
)

_OTHER_HEADINGS = {
    "name": ("names", "knight", "knights", "knight name", "character", "character name"),
    "blazon": ("arms", "coat of arms", "heraldry"),
    "owner": ("owner id", "player id", "user id", "discord id"),
    "sharpened": ("sharpened lance",),
    "skill": ("jousting", "jousting skill"),
    "strength": ("str",),
    "armor": ("armour",),
    "fudge_points": ("fp", "fudge point"),
    "attack": ("lance attack",),
    "armor_class": ("ac", "armour class"),
    "ride": ("ride skill",),
    "hit_points": ("hp",),
    "initiative": ("init",),
    "base_attack": ("bab",),
    "damage": ("dmg", "weapon damage"),
    "threat": ("threat range",),
    "multiplier": ("critical multiplier", "crit multiplier"),
    "joust_bonus": ("jousting bonus", "joust modifier", "jousting modifier"),
}
_EXACT_HEADINGS = {
    "strength": ("strength bonus",),
    "attack": ("attack bonus", "attack mod", "attack modifier"),
    "ride": ("ride bonus", "ride mod", "ride modifier"),
    "hit_points": ("max hp", "hp max", "max hit points", "maximum hit points"),
    "initiative": (
        "initiative bonus", "initiative mod", "initiative modifier", "init bonus", "init mod",
    ),
    "base_attack": ("base attack bonus",),
    "weapon_attack": ("weapon attack bonus",),
}  # fmt: skip
"""Beside one of these, the plainer heading holds something else, such as the last roll."""
_ABILITIES = {
    "str", "dex", "dexterity", "con", "constitution", "int", "intelligence", "wis", "wisdom",
    "cha", "charisma",
}  # fmt: skip


class Headings(NamedTuple):
    line: CsvRow
    keys: dict[int, str]
    """The key of each known column, by its index."""

    def column(self, place: int) -> str:
        """Describe a column for an error message: `column C (armor class)`."""
        key = self.keys.get(place)
        return f"column {column_letters(place)}" + (f" ({key.replace('_', ' ')})" if key else "")

    def is_no_knight(self, line: CsvRow) -> bool:
        """Whether the row is a title, a section's heading, the headings over again or a total."""
        if line.number <= self.line.number:
            return line.number < self.line.number
        if sum(bool(cell) for at, cell in enumerate(self.line.cells) if at in line.merged) > 1:
            return True
        label, *rest = filter(None, line.cells)
        if _TOTAL.fullmatch(label):
            return all(
                cell[0].isdigit() or is_empty(cell) or _TOTAL.fullmatch(cell) for cell in rest
            )
        if rest:
            return line.cells == self.line.cells or not "".join(line.cells).strip("-=_:")
        return label == "```" or bool(_SECTION.fullmatch(label))

    def is_spare(self, line: CsvRow) -> bool:
        """Whether the row only waits for a knight, with boxes, formulas' zeros or its number."""
        return all(
            cell in ("", "0")
            if self.keys.get(place) == "name"
            else is_unset(cell) or (place not in self.keys and cell.isdigit())
            for place, cell in enumerate(line.cells)
        )

    def without_ability_scores(self, lines: Iterable[CsvRow]) -> "Headings":
        """Leave out d20's Strength, a score such as 16, which is not Fudge's bonus."""
        headings = list(map(normalize_heading, self.line.cells))
        for place, key in self.keys.items():
            if key == "strength" and not _is_exact(headings[place]) and _ABILITIES & {*headings}:
                cells = (cell for line in lines for cell in line.cells[place : place + 1])
                if any(map(is_ability_score, cells)):
                    return self._replace(keys={p: k for p, k in self.keys.items() if p != place})
        return self

    def with_armor_class(self, lines: Iterable[CsvRow]) -> "Headings":
        """On a d20 sheet with no other column for it, an Armor such as 18 is the armor class."""
        places = {key: place for place, key in self.keys.items()}
        if {"armor", "hit_points"} <= places.keys() and not {"armor_class", "skill"} & {*places}:
            cells = (cell for line in lines for cell in line.cells[places["armor"] :][:1])
            if any(re.match(r"[1-9][0-9]", cell) for cell in cells):
                return self._replace(keys=self.keys | {places["armor"]: "armor_class"})
        return self

    def unknown(self, filled: set[int]) -> list[str]:
        """The columns not known, of those that have a heading or are among the `filled`."""
        return [
            _shortened(heading) or f"{self.column(place)}, which has no heading"
            for place, heading in enumerate(self.line.cells)
            if place not in self.keys and (heading or place in filled)
        ]


def column_keys(sheet_types: SheetTypes) -> list[str]:
    on_sheets = (key for sheet_type in sheet_types.values() for key in sheet_type.settable())
    return list(dict.fromkeys([*KNIGHT_COLUMNS, *on_sheets]))


def heading_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


def spellings_of(keys: Iterable[str]) -> dict[str, str]:
    """The key that each `normalize_heading` heading stands for."""
    return {
        normalize_heading(heading): key
        for key in keys
        for heading in (key, *_OTHER_HEADINGS.get(key, ()), *_EXACT_HEADINGS.get(key, ()))
    }


def find_headings(
    tables: Mapping[str, Iterable[CsvRow]], sheet_types: SheetTypes, active: str | None = None
) -> tuple[str, Headings]:
    """The table and the row that give the most known columns; of equals, the first.

    The tables are a workbook's sheets by name, or a text's readings by separator. The `active`
    sheet comes before any other, if it has a Name and another known column.
    """
    spellings = spellings_of(column_keys(sheet_types))
    candidates = (
        (table, Headings(line, _keys_in(line, spellings)))
        for table, lines in tables.items()
        for line in islice(lines, _ROWS_SEARCHED)
    )
    table, headings = max(
        candidates, key=lambda found: _likelihood(found[1], found[0] == active), default=("", None)
    )
    if headings is None or "name" not in headings.keys.values():
        raise BadInput(
            f"None of the first {_ROWS_SEARCHED} rows is a row of headings with a Name column. "
            "A roster is .xlsx, .ods or CSV, with headings such as: Name, Skill, Armor."
        )
    _refuse_twin_columns(headings)
    return table, headings


def _likelihood(headings: Headings, active: bool) -> tuple[int, ...]:
    """Score a candidate row of headings.

    The number of filled cells tells a title such as `Knights` from the headings `Name, Notes`.
    """
    keys = set(headings.keys.values())
    named, filled = "name" in keys, sum(map(bool, headings.line.cells))
    return active and named and len(keys) > 1, len(keys), named, min(filled, 2), active


def _keys_in(line: CsvRow, spellings: Mapping[str, str]) -> dict[int, str]:
    headings = enumerate(map(normalize_heading, line.cells))
    known = [(at, spellings[text], _is_exact(text)) for at, text in headings if text in spellings]
    have_exact = {key for _, key, exact in known if exact}
    return {place: key for place, key, exact in known if exact or key not in have_exact}


@cache
def _is_exact(heading: str) -> bool:
    return heading in map(normalize_heading, chain(*_EXACT_HEADINGS.values()))


def normalize_heading(heading: str) -> str:
    """Normalise a heading, so that `Hit Points:`, `hit_points` and `HitPoints` are equal."""
    return "".join(filter(str.isalnum, heading.casefold()))


def _shortened(heading: str) -> str:
    return " ".join(heading.split())[:_MAX_HEADING]


def refuse_sideways(names: Iterable[str], sheet_types: SheetTypes) -> None:
    """A table with a column for each knight would give knights called Skill and Armor."""
    spellings = spellings_of(column_keys(sheet_types))
    fields = [name for name in names if normalize_heading(name) in spellings]
    if len(fields) > 1:
        raise BadInput(
            f"{quote(fields[0])} and {quote(fields[1])} look like headings. Put the headings "
            "across the top, and give each knight a row."
        )


def _refuse_twin_columns(headings: Headings) -> None:
    first_places: dict[str, int] = {}
    for place, key in headings.keys.items():
        first = first_places.setdefault(key, place)
        if first != place:
            raise BadInput(
                f"Row {headings.line.number}: {headings.column(first)} and "
                f"{headings.column(place)} hold the same thing. Remove or rename one."
            )
