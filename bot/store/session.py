"""Runs SQL statements, in as few round trips to the connection's thread as possible."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Row
from typing import Any, NamedTuple

import aiosqlite

SECONDS_TO_WAIT_FOR_A_LOCK = 20

Parameters = Sequence[object] | Mapping[str, object]


_Write = tuple[str, Parameters]

SAVEPOINT, _ROLL_BACK_TO_SAVEPOINT = "SAVEPOINT use_case", "ROLLBACK TO use_case"


@dataclass
class LastWrites:
    """The writes that end a savepoint's work. If one fails, that work alone is rolled back."""

    writes: list[_Write]
    error: Exception | None = None


class _AfterWrites(NamedTuple):
    """A statement's parameters, and the writes to make before it."""

    earlier: list[LastWrites]
    writes: list[_Write]
    parameters: Parameters


class _Connection(sqlite3.Connection):
    """Lets aiosqlite, which takes one statement to its thread at a time, take several."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.row_factory = Row

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if isinstance(parameters, _AfterWrites):
            earlier, writes, parameters = parameters
            for last in earlier:
                self._finish(last)
            for write in writes:
                super().execute(*write)
        return super().execute(sql, parameters)

    def _finish(self, last: LastWrites) -> None:
        try:
            for write in last.writes:
                super().execute(*write)
        except Exception as error:
            last.error = error
            if not self.in_transaction:
                raise  # What follows would otherwise run outside any transaction.
            super().execute(_ROLL_BACK_TO_SAVEPOINT)


def connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(
        path, isolation_level=None, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, factory=_Connection
    )


class Session:
    """Statements on a connection from `connect`. They always run in the order given."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._earlier: list[LastWrites] = []
        self._writes: list[_Write] = []

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        trip = _AfterWrites(self._earlier, self._writes, parameters)
        self._earlier, self._writes = [], []
        return list(await self._connection.execute_fetchall(sql, trip))

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.run(sql, parameters)), None)

    async def number(self, sql: str, parameters: Parameters = ()) -> int:
        """For a statement that always gives one integer: a count, or a new row's id."""
        return int((await self.run(sql, parameters))[0][0])

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        """For a statement that gives no rows. It is run, and may fail, with the next trip."""
        self._writes.append((sql, parameters))

    async def write_each(self, sql: str, rows: Iterable[Parameters]) -> None:
        """A `write` for each row."""
        self._writes += [(sql, row) for row in rows]

    def end_savepoint(self) -> LastWrites:
        """Leaves the writes that have not been run for the next trip, whoever makes it."""
        last, self._writes = LastWrites(self._writes), []
        self._earlier.append(last)
        return last

    def undo_savepoint(self) -> None:
        """Has the next trip roll back the latest savepoint, so that no cancelling can interrupt it.

        If SQLite has rolled back the whole transaction, as on a full disk, that trip fails instead.
        """
        if SAVEPOINT not in self.drop_writes():  # Otherwise nothing of it was run.
            self._earlier.append(LastWrites([(_ROLL_BACK_TO_SAVEPOINT, ())]))

    def drop_writes(self) -> list[str]:
        """Forgets the writes that have not been run, and returns their SQL."""
        dropped, self._writes = self._writes, []
        return [sql for sql, _ in dropped]
