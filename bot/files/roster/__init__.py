"""A server's knights as a spreadsheet."""

from bot.files.roster.reading import MOST_BYTES, check_size, read_roster
from bot.files.roster.row import MOST_BLAZON, NPC, Roster, RosterRow
from bot.files.roster.writing import write_roster

__all__ = [
    "MOST_BLAZON",
    "MOST_BYTES",
    "NPC",
    "Roster",
    "RosterRow",
    "check_size",
    "read_roster",
    "write_roster",
]
