"""A server's knights as a spreadsheet."""

from bot.files.roster.headings import heading_of
from bot.files.roster.reading import MOST_BYTES, check_size, read_roster
from bot.files.roster.row import MOST_BLAZON, NO_TEMPERAMENT, NPC, Roster, RosterRow
from bot.files.roster.typed_sheet import read_typed_sheets
from bot.files.roster.writing import write_roster

__all__ = [
    "MOST_BLAZON",
    "MOST_BYTES",
    "NO_TEMPERAMENT",
    "NPC",
    "Roster",
    "RosterRow",
    "check_size",
    "heading_of",
    "read_roster",
    "read_typed_sheets",
    "write_roster",
]
