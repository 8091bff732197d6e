"""Running statements. Each call is one trip to the connection's thread."""

from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Row

import aiosqlite

Parameters = Sequence[object] | Mapping[str, object]


class Session:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.run(sql, parameters)), None)

    async def number(self, sql: str, parameters: Parameters = ()) -> int:
        """For a statement that always gives one integer: a count, or a new row's id."""
        return int((await self.run(sql, parameters))[0][0])

    async def run_for_each(self, sql: str, rows: Iterable[Parameters]) -> None:
        if listed := list(rows):
            # Left to Python to free, the cursor would reset its statement from the wrong thread.
            async with self._connection.executemany(sql, listed):
                pass
