"""Writes a server's knights as a roster. Runs in the process pool, as there may be very many."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from bot.files.roster import (
    MAX_BYTES,
    MAX_ROWS,
    NPC,
    RosterRow,
    code_for,
    roster_table,
    write_roster,
)
from bot.files.workbook import write_workbook
from bot.service.knights.edits import SHEET_TYPES
from bot.store import rosters
from bot.store.knights import Sheets, numbers_on


class RosterExport(NamedTuple):
    files: dict[str, bytes]
    importable: bool
    """False if it is too large to be imported whole."""


def export(knights_json: str, guild_id: int, ruleset: str, max_bytes: int) -> RosterExport:
    """Write the roster as CSV and as a workbook. One too large to import is only CSV, or zipped.

    Sharpened lances are left out, as players may see it.
    """
    rows = list(_rows(knights_json, guild_id, ruleset))
    roster = write_roster(rows, SHEET_TYPES)
    if len(roster) > max_bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("roster.csv", roster)
        return RosterExport({"roster.zip": packed.getvalue()}, importable=False)
    if len(roster) > MAX_BYTES or roster.count(b"\n") > MAX_ROWS + 1:
        return RosterExport({"roster.csv": roster}, importable=False)
    workbook = write_workbook(*roster_table(rows, SHEET_TYPES))
    return RosterExport({"roster.csv": roster, "roster.xlsx": workbook}, importable=True)


def _rows(knights_json: str, guild_id: int, ruleset: str) -> Iterator[RosterRow]:
    for knight_id, name, owner_id, handler_id, profile in rosters.parse_active_knights(
        knights_json
    ):
        sheets: Sheets = {ruleset: {}, **profile.sheets}
        yield RosterRow(
            name=name,
            export_code=code_for(guild_id, knight_id, name),
            blazon=profile.blazon,
            owner=owner_id or NPC,
            temperament=profile.temperament,
            picks=None if owner_id else "gm" if handler_id else "self",
            body_blows=profile.body_blows,
            sheets={key: numbers_on(key, fields) for key, fields in sheets.items()},
        )
