"""Reading a roster as a spreadsheet saved it, or as someone typed it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import filterfalse, islice
from typing import Any

from bot.errors import BadInput, OverLimit, Refusal
from bot.files.encoding import UNDECODED, decode_unicode
from bot.files.roster.cells import (
    KNIGHT_COLUMNS,
    check_formula,
    is_empty,
    read_sheet_value,
)
from bot.files.roster.code_pages import ALPHABETS, Decoding, NotUnicode, labelled
from bot.files.roster.headings import Headings, find_headings, refuse_sideways
from bot.files.roster.row import MAX_ROWS, Roster, RosterRow, SheetTypes
from bot.files.spreadsheet import CsvRow, read_csv, split_off_separator
from bot.files.workbook import SIGNATURES, read_workbook
from bot.rules.names import name_key
from bot.rules.values import quote

MAX_BYTES = 1_000_000
MAX_FAULTS_SHOWN = 8
"""As many as always fit in one Discord message."""

_FREE_TEXT = ("name", "blazon")
_READ_WHEN_EMPTY = ("name", "owner")


def check_size(size: int) -> None:
    """Refuse an attachment that is too large. Call this before downloading it."""
    if size > MAX_BYTES:
        raise OverLimit(f"A roster may be at most {MAX_BYTES // 1_000_000} MB.")


def read_roster(saved: bytes, sheet_types: SheetTypes) -> Roster:
    """Parse a roster file, or raise a refusal with a line for each error."""
    check_size(len(saved))
    if saved.startswith(SIGNATURES):
        book = read_workbook(saved)
        sheets = {sheet.name: sheet.rows for sheet in book if sheet.rows}
        active = next((sheet.name for sheet in book if sheet.active), None)
        chosen, headings = find_headings(sheets, sheet_types, active)
        roster = _RosterParser(headings, sheet_types).of(sheets.pop(chosen))
        return roster._replace(skipped_sheets=list(sheets))
    # A code page's letters raise `NotUnicode` only in a cell that is read.
    headings, lines = _table_in(decode_unicode(saved), sheet_types)
    return _RosterParser(headings, sheet_types).of(lines)


def possible_readings(saved: bytes, sheet_types: SheetTypes) -> list[Decoding]:
    """Decodes a CSV in each code page, and returns the distinct results."""
    found: dict[tuple[str, ...], Decoding] = {}
    for alphabet, code_page in ALPHABETS.items():
        with suppress(UnicodeDecodeError, BadInput):
            headings, lines = _table_in(saved.decode(code_page), sheet_types)
            cells = tuple(
                cell
                for line in islice(lines, headings.line.number + MAX_ROWS)
                for place, cell in enumerate(line.cells)
                if place in headings.keys and not (cell.isascii() or headings.is_no_knight(line))
            )
            found.setdefault(cells, Decoding(alphabet, cells))
    return labelled(list(found.values()))


def _table_in(text: str, sheet_types: SheetTypes) -> tuple[Headings, Iterable[CsvRow]]:
    separators, text = split_off_separator(text)
    readings = {separator: read_csv(text, separator, strict=False) for separator in separators}
    separator, headings = find_headings(readings, sheet_types)
    return headings, read_csv(text, separator)


def _sections_in_capitals(lines: list[CsvRow]) -> set[int]:
    """Rows like `THE NORTH`: lone cells in capitals, among many more fuller rows that are not."""
    capitals, others = set(), 0
    for line in lines:
        first, *rest = filter(None, line.cells)
        if first.isupper() and not rest:
            capitals.add(line.number)
        others += bool(rest) and not first.isupper()
    return capitals if len(capitals) * 2 <= others else set()


class _RosterParser:
    """Parses the rows of one roster, collecting its knights and its errors."""

    def __init__(self, headings: Headings, sheet_types: SheetTypes) -> None:
        self._headings, self._sheet_types = headings, sheet_types
        self._settable = {ruleset: kind.settable() for ruleset, kind in sheet_types.items()}
        # A column repeats a few values many times, so each is checked once.
        self._sheet_readers = {
            ruleset: cache(partial(read_sheet_value, kind)) for ruleset, kind in sheet_types.items()
        }
        self._rows: dict[str, RosterRow] = {}
        self._filled: set[int] = set()
        self._faults: list[str] = []

    def of(self, lines: Iterable[CsvRow]) -> Roster:
        used = filterfalse(self._headings.is_spare, lines)
        lines = list(islice(used, self._headings.line.number + MAX_ROWS + 1))
        below = [line for line in lines if line.number > self._headings.line.number]
        if len(below) > MAX_ROWS:
            raise OverLimit(f"A roster may have at most {MAX_ROWS:,} rows. Import it in parts.")
        self._headings = self._headings.without_ability_scores(below).with_armor_class(below)
        sections, skipped, hidden = _sections_in_capitals(below), [], []
        for line in lines:
            if line.hidden and line != self._headings.line:
                hidden.append(line.number)
            elif self._headings.is_no_knight(line) or line.number in sections:
                skipped.append(line.number)
            elif line != self._headings.line:
                self._check_width(line)
                self._take(line)
        if self._faults:
            raise BadInput("\n".join(self._faults))
        if not self._rows:
            raise BadInput(
                f"There are no knights below the headings in row {self._headings.line.number}."
            )
        if len(self._headings.keys) == 1:
            refuse_sideways((row.name for row in self._rows.values()), self._sheet_types)
        unknown = self._headings.unknown(self._filled)
        return Roster(list(self._rows.values()), unknown, skipped, hidden)

    def _check_width(self, line: CsvRow) -> None:
        filled = [place for place, cell in enumerate(line.cells) if cell]
        self._filled.update(filled)
        if filled[-1] >= len(self._headings.line.cells):
            reason = "this cell has no heading. If it is part of another, put that one in quotes"
            self._blame(line, filled[-1], reason)

    def _take(self, line: CsvRow) -> None:
        given: dict[str, Any] = {"sheets": {ruleset: {} for ruleset in self._settable}}
        cells = dict(enumerate(line.cells))
        exported = any(cells.get(p) for p, k in self._headings.keys.items() if k == "export_code")
        for place, key in self._headings.keys.items():
            cell = cells.get(place, "")
            if UNDECODED in cell:
                raise NotUnicode(
                    f"Row {line.number}, {self._headings.column(place)}: this file does not say "
                    f"which letters {quote(cell)} has, and I will not guess. Upload the workbook "
                    "(.xlsx or .ods), or save it as CSV UTF-8."
                )
            cell = "" if is_empty(cell) and key not in _FREE_TEXT else cell
            if cell or key in _READ_WHEN_EMPTY:
                try:
                    if not (exported and key in _FREE_TEXT):  # A member may have typed `#REF!`.
                        check_formula(cell)
                    self._read_cell(key, cell, into=given)
                except Refusal as refusal:
                    self._blame(line, place, str(refusal))
        if "name" in given:
            self._enter(RosterRow(number=line.number, **given))

    def _read_cell(self, key: str, cell: str, into: dict[str, Any]) -> None:
        if key in KNIGHT_COLUMNS:
            into[key] = KNIGHT_COLUMNS[key](cell)
        for ruleset, settable in self._settable.items():
            if key in settable:
                into["sheets"][ruleset][key] = self._sheet_readers[ruleset](key, cell)

    def _enter(self, row: RosterRow) -> None:
        first = self._rows.setdefault(name_key(row.name), row)
        if first is not row:
            self._note(f"Rows {first.number} and {row.number} both name {quote(row.name)}.")

    def _blame(self, line: CsvRow, place: int, reason: str) -> None:
        self._note(f"Row {line.number}, {self._headings.column(place)}: {reason.rstrip('.')}.")

    def _note(self, fault: str) -> None:
        if len(self._faults) == MAX_FAULTS_SHOWN:
            raise BadInput("\n".join([*self._faults, "There are more faults after these."]))
        self._faults.append(fault)
