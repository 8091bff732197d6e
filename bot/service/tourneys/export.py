"""A tourney's table as a spreadsheet, and its bouts as a bout file."""

from typing import NamedTuple

from bot.errors import TooLate
from bot.files.spreadsheet import write_csv
from bot.rules.tourney import Table, Verdict, placings, table
from bot.service.bouts.download import download
from bot.service.context import Services
from bot.service.tourneys.views import load_tourney
from bot.store.tourney_models import LoadedTourney

MAX_BYTES = 8_000_000
"""The size limit for one bout file. Discord takes 10 MB in any server."""

_HEADER = (
    *("place", "knight", "points", "won", "drawn", "lost"),
    *("byes", "opponents_points", "tie_break", "withdrawn"),
)


class TourneyExport(NamedTuple):
    files: dict[str, bytes]
    goes_on_from: int | None
    """The first bout that did not fit."""


async def export(
    services: Services, guild_id: int, tourney_id: int, first_bout: int = 0
) -> TourneyExport:
    """Export the tables and ended bouts. Any other bout's seed would reveal the dice to come."""
    loaded = await load_tourney(services, guild_id, tourney_id)
    if not loaded.fixtures:
        raise TooLate(f"{loaded.record.name} has no bouts yet, so there is nothing to export.")
    files = {} if first_bout else _tables(loaded)
    written: list[bytes] = []
    size, goes_on_from = 0, None
    for bout_id in (ended for ended in _ended_bouts(loaded) if ended >= first_bout):
        file = await download(services, guild_id, bout_id)
        if written and size + len(file) > MAX_BYTES:
            goes_on_from = bout_id
            break
        written.append(file)
        size += len(file)
    if written:
        part = f"-from-{first_bout}" if first_bout else ""
        files[f"tourney-{tourney_id}-bouts{part}.json"] = b"[%b]" % b",\n".join(written)
    return TourneyExport(files, goes_on_from)


def _ended_bouts(loaded: LoadedTourney) -> list[int]:
    no_result = (Verdict.VOID, Verdict.NEITHER_RODE)
    return sorted(
        fixture.bout_id
        for fixture in loaded.fixtures.values()
        if fixture.bout_id and (end := fixture.match.result) and end.verdict not in no_result
    )


def _tables(loaded: LoadedTourney) -> dict[str, bytes]:
    state = loaded.state
    tables = {"table": table(state)}
    if state.has_table and state.finalists:
        tables["placings"] = placings(state)
    return {f"tourney-{loaded.record.id}-{name}.csv": _csv(loaded, t) for name, t in tables.items()}


def _csv(loaded: LoadedTourney, ranked: Table) -> bytes:
    rows = (
        (
            *(row.place, loaded.names[row.knight], row.points, row.won, row.drawn, row.lost),
            *(row.byes, row.opponents_points, row.decided_by, row.withdrawn),
        )
        for row in ranked.rows
    )
    return write_csv(_HEADER, rows)
