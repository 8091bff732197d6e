"""A server's knights as a spreadsheet."""

from bot.files.roster.code_pages import ALPHABETS, NotUnicode
from bot.files.roster.headings import heading_of
from bot.files.roster.reading import MAX_BYTES, check_size, possible_readings, read_roster
from bot.files.roster.row import (
    MAX_BLAZON,
    MAX_ROWS,
    NO_TEMPERAMENT,
    NPC,
    Roster,
    RosterRow,
    code_for,
)
from bot.files.roster.typed_sheet import read_typed_sheets
from bot.files.roster.writing import roster_table, write_roster

__all__ = [
    "ALPHABETS",
    "MAX_BLAZON",
    "MAX_BYTES",
    "MAX_ROWS",
    "NO_TEMPERAMENT",
    "NPC",
    "NotUnicode",
    "Roster",
    "RosterRow",
    "check_size",
    "code_for",
    "heading_of",
    "possible_readings",
    "read_roster",
    "read_typed_sheets",
    "roster_table",
    "write_roster",
]
