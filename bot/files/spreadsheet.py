"""CSV as spreadsheets save and open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from bot.errors import BadInput

Cell = str | int | float | bool | None

SEPARATORS = "\t,;"

UNCALCULATED = "#UNCALCULATED!"
"""The text of a workbook's formula that has no saved value."""

_SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w"\r\n ])"?[\t,; ]*(\r\n?|\n)', re.IGNORECASE)

# Where the list separator is a semicolon, Excel starts a new cell after one, even within quotes.
_FORMULA = r"""(?=['"\s]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_FORMULA_START = re.compile(rf"(?:^|(?<=;)){_FORMULA}")
_FORMULA_MARK = re.compile(rf"(?:^|(?<=;))'{_FORMULA}")

_LETTER = r"[^\W\d_]"
_WORD_IN_A_NUMBER = (
    r"[aetpz]|[ap]m|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
    r"|(mon|fri|sun)(day)?|tue(sday)?|wed(nesday)?|thu(rsday)?|sat(urday)?"
)
_OTHER_WORD = re.compile(rf"(?<!{_LETTER})(?={_LETTER})(?!({_WORD_IN_A_NUMBER})(?!{_LETTER}))")


class CsvRow(NamedTuple):
    number: int
    """As the spreadsheet shows it: blank rows count, and a cell of several lines is one row."""
    cells: list[str]
    hidden: bool = False
    merged: Sequence[int] = ()
    """The places that the row's only cell is merged across."""


def split_off_separator(text: str) -> tuple[str, str]:
    """The separators that the text may use, and the text without Excel's `sep=;` line."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared["separator"], text[declared.end() :]
    return SEPARATORS, text


def read_csv(text: str, separator: str, *, strict: bool = True) -> Iterator[CsvRow]:
    """The rows that hold something. Unless `strict`, stray quotation marks are let through."""
    file = io.StringIO(_with_straight_quotes(text, separator), newline="")
    rows = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, row in enumerate(rows, start=1):
            cells = [_unmarked(cell.strip()) for cell in row]
            if any(cells):
                yield CsvRow(number, cells)
    except csv.Error:
        if strict:
            raise BadInput(
                f"Row {number + 1}: a quotation mark is never closed, or something follows it, or "
                'a cell is far too long. Write a cell that holds one like this: """Red"" Hugh".'
            ) from None


def _with_straight_quotes(text: str, separator: str) -> str:
    """Straighten the quotes around whole cells, which phones and word processors curl."""
    edge = rf"{re.escape(separator)}\r\n"
    cell = rf"""(?<![^{edge}]) *+(?:"(?:[^"]|"")*+"|[“„”]([^“„”"\r\n]*+)[”“] *+(?![^{edge}]))"""
    return re.sub(cell, lambda found: found[0] if found[1] is None else f'"{found[1]}"', text)


def write_csv(header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> bytes:
    """Text stays text in a spreadsheet, so pass numbers as numbers."""
    file = io.StringIO(newline="")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_written, row) for row in (header, *rows))
    # Without the byte order mark, Excel assumes the computer's code page.
    return file.getvalue().encode("utf-8-sig")


def column_letters(place: int) -> str:
    """0 is A, and 26 is AA."""
    before, letter = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def column_place(letters: str) -> int:
    return reduce(lambda place, letter: 26 * (place + 1) + ord(letter) - ord("A"), letters, -1)


def _written(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return _marked(cell) if isinstance(cell, str) else cell


def _marked(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would read as a formula or a value."""
    marked = _FORMULA_START.sub("'", text)
    return f"'{marked}" if _looks_like_a_value(text) else marked


def _unmarked(cell: str) -> str:
    if cell.startswith("'") and _looks_like_a_value(cell):
        cell = cell[1:]
    return _FORMULA_MARK.sub("", cell)


def _looks_like_a_value(text: str) -> bool:
    """Whether a spreadsheet would reformat the text, as it does `007`, `1e5`, `May 4` or `true`."""
    text = text.lstrip("'").casefold()
    if text.startswith("<") or _OTHER_WORD.search(text):
        return text in ("true", "false")
    return any(map(str.isdigit, text)) and not _FORMULA_START.match(text)
