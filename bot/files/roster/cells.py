"""Parses and validates the text of one roster cell."""

import re
import unicodedata
from collections.abc import Callable

from bot.errors import BadInput
from bot.files.roster.row import (
    MAX_BLAZON,
    NO_BLAZON,
    NO_TEMPERAMENT,
    NPC,
    Owner,
    Picks,
    SheetValue,
)
from bot.files.spreadsheet import UNCALCULATED
from bot.odds.temperament import Temperament
from bot.rules.names import clean_name, clean_text
from bot.rules.sheet import Sheet
from bot.rules.values import as_key, quote

_YES = {"yes", "y", "true", "t", "on", "1", "x", "✓", "✔", "✅"}
_NO = {"no", "n", "false", "f", "off", "0", "✗", "❌"}
# A spreadsheet saves a check box in the language of its menus.
_YES |= {"wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина"}
_NO |= {"falsch", "faux", "falso", "onwaar", "fałsz", "ложь"}

_WHOLE = re.compile(r"([+-]?[0-9]+)[.,]0+")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?[eE]\+0?[0-3]")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,'\s][0-9]{3}")
_MINUS_SIGNS = str.maketrans("−–", "--")
_SPACE_AFTER_A_SIGN = re.compile(r"(?<=^\+) (?=[0-9])")
_AS_RULE_BOOKS_PRINT = {
    "skill": re.compile(r"([a-z]+) ?\([+-]?[0-9]\)", re.IGNORECASE),
    **dict.fromkeys(
        ("attack", "base_attack", "weapon_attack"), re.compile(r"(\+[0-9]+)(?: ?/ ?\+[0-9]+)+")
    ),
    "armor_class": re.compile(r"([0-9]+) ?\(.*[a-z].*\)", re.IGNORECASE),
    "threat": re.compile(r"([0-9]+) ?- ?20"),
    "multiplier": re.compile(r"[xX×] ?([0-9]+)"),
    "hit_points": re.compile(r"([0-9]+)(?: ?/ ?\1| \([0-9]+d[0-9+ -]+\))"),
    "damage": re.compile(r"(.*[0-9]) (?:slashing|piercing|bludgeoning)", re.IGNORECASE),
}
REMARK = re.compile(r"(?<=[0-9]) ?\([^()0-9]+\)")
"""As in `16 (chain mail)`. One with a number in it may give another value."""
_LOWEST_ABILITY_SCORE = 6
_FAILED_FORMULA = re.compile(r"#(?:N/A|NAME\?|[A-Z]{3,}(?:/0)?!)|Err:[0-9]{3}")

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_BARE_ID = re.compile(r"[0-9]{17,19}")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?[0-9]+")
_DIGITS_A_SPREADSHEET_KEEPS = 15
_LARGEST_ID = 2**63 - 1


def is_empty(cell: str) -> bool:
    """Whether the cell holds nothing, or only a mark that stands for nothing."""
    return cell.casefold() in ("", "-", "--", "–", "—", "n/a")


def is_unset(cell: str) -> bool:
    """Whether it is empty, zero or an unticked box."""
    return is_empty(cell) or cell.casefold() in _NO


def is_ability_score(cell: str) -> bool:
    """Whether it is like d20's `16` or `16 (+3)`, and too high for a likely bonus in Fudge."""
    score = re.match(r"[0-9]{1,2}", cell)
    return score is not None and int(score[0]) >= _LOWEST_ABILITY_SCORE


def check_formula(cell: str) -> None:
    if cell == UNCALCULATED:
        raise BadInput("this formula has no saved value. Open the workbook, and save it again")
    if _FAILED_FORMULA.fullmatch(cell):
        raise BadInput(f"this formula shows the error {quote(cell)}")


def read_blazon(cell: str) -> str | None:
    if as_key(cell.strip("().")) == NO_BLAZON:
        return ""
    return clean_text(cell, MAX_BLAZON, "A blazon") or None


def read_owner(cell: str) -> Owner:
    if as_key(cell) in ("", "npc"):
        return NPC
    if _was_rounded(cell):
        raise BadInput(
            f"{quote(cell)} looks rounded by the spreadsheet. Copy the id again and write it as "
            "<@id>"
        )
    mention = _MENTION.fullmatch(cell)
    if mention or _BARE_ID.fullmatch(cell):
        owner = int(mention[1] if mention else cell)
        if 0 < owner <= _LARGEST_ID:
            return owner
    raise BadInput(
        f"{quote(cell)} should be empty, or a Discord user id (Copy User ID) written as <@id>"
    )


def read_temperament(cell: str) -> str:
    known = [*map(str, Temperament), NO_TEMPERAMENT]
    if as_key(cell) not in known:
        raise BadInput(f"{quote(cell)} should be one of {', '.join(known)}")
    return as_key(cell)


def read_picks(cell: str) -> Picks:
    match as_key(cell):
        case "self":
            return "self"
        case "gm":
            return "gm"
    raise BadInput(f"{quote(cell)} should be self or gm")


def read_yes_or_no(cell: str) -> bool:
    answer = _plain_number(cell).casefold()
    if answer not in _YES and answer not in _NO:
        raise BadInput(f"{quote(cell)} should be yes or no")
    return answer in _YES


def read_sheet_value(sheet_type: type[Sheet], key: str, cell: str) -> SheetValue:
    is_yes_or_no = sheet_type.model_fields[key].annotation is bool
    typed = read_yes_or_no(cell) if is_yes_or_no else _plain_number(REMARK.sub("", cell))
    if (form := _AS_RULE_BOOKS_PRINT.get(key)) and (printed := form.fullmatch(str(typed))):
        typed = printed[1]
    try:
        sheet = sheet_type.parse({key: typed})
    except BadInput as refusal:
        raise BadInput(str(refusal).removeprefix(f"{key}: ")) from None
    if not sheet.can_ride:
        raise BadInput(f"{quote(cell)} should be at least 1, or the knight cannot ride")
    value: SheetValue = sheet.model_dump(mode="json", include={key})[key]
    return value


KNIGHT_COLUMNS: dict[str, Callable[[str], object]] = {
    "name": clean_name,
    "blazon": read_blazon,
    "owner": read_owner,
    "temperament": read_temperament,
    "picks": read_picks,
    "body_blows": read_yes_or_no,
    "sharpened": read_yes_or_no,
    "export_code": str,
}
"""The columns that belong to no rule set, each with its reader."""


def _plain_number(cell: str) -> str:
    """Normalise `3.0`, `3,00` and `3E+00` to `3`. Other text is left for the sheet to validate."""
    cell = unicodedata.normalize("NFKC", cell).translate(_MINUS_SIGNS)
    cell = _SPACE_AFTER_A_SIGN.sub("", cell)
    if _THOUSANDS.fullmatch(cell):
        raise BadInput(f"{quote(cell)} should be a whole number with no mark for thousands")
    if _EXPONENT.fullmatch(cell):
        cell = str(float(cell.replace(",", ".")))
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else cell


def _was_rounded(cell: str) -> bool:
    if _BARE_ID.fullmatch(cell):
        return int(cell[_DIGITS_A_SPREADSHEET_KEEPS:]) == 0
    return _SCIENTIFIC.fullmatch(cell) is not None
