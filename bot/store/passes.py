"""The record of every pass ridden, undone ones included."""

import json
from collections.abc import AsyncIterator
from sqlite3 import Row
from typing import NamedTuple

from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest
from bot.store.bout_models import Bout
from bot.store.session import Session

_TURNS_IN_A_BATCH = 1000


class StoredPass(NamedTuple):
    kind: str
    written: str
    seed: int
    undone: bool

    @property
    def record(self) -> AnyContest:
        """The pass's record, parsed on demand, as parsing a whole melee blocks the event loop."""
        return CONTESTS[self.kind].model_validate_json(self.written)


def _stored(bout: Bout, rows: list[Row]) -> list[StoredPass]:
    kind = bout.state.contest.kind
    return [StoredPass(kind, written, seed, bool(undone)) for written, seed, undone in rows]


async def add(db: Session, bout: Bout) -> None:
    record = bout.state.contest
    await db.write(
        "INSERT INTO passes (guild_id, bout_id, number, seed, record) VALUES (?, ?, ?, ?, ?)",
        (
            bout.guild_id,
            bout.id,
            record.ridden,
            len(bout.state.seeds) - 1,
            record.model_dump_json(),
        ),
    )


async def amend_last(db: Session, bout: Bout) -> None:
    """Rewrites the last pass's record. Only spending a Fudge point changes a ridden pass."""
    record = bout.state.contest
    await db.write(
        """UPDATE passes SET record = ?
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND NOT undone""",
        (record.model_dump_json(), bout.guild_id, bout.id, record.ridden),
    )


async def undo_last(db: Session, bout: Bout) -> None:
    await db.write(
        "UPDATE passes SET undone = 1 WHERE guild_id = ? AND bout_id = ? AND number = ?",
        (bout.guild_id, bout.id, bout.state.contest.ridden),
    )


async def of_bout(db: Session, bout: Bout) -> list[StoredPass]:
    rows = await db.run(
        "SELECT record, seed, undone FROM passes WHERE guild_id = ? AND bout_id = ? ORDER BY id",
        (bout.guild_id, bout.id),
    )
    return _stored(bout, rows)


async def in_batches(db: Session, bout: Bout) -> AsyncIterator[list[StoredPass]]:
    """Yields the bout's passes in order, in at least one batch of a megabyte or so.

    Passes ridden on a seed that was drawn after `bout` was read are left out.
    """
    ids = await db.run(
        "SELECT id FROM passes WHERE guild_id = ? AND bout_id = ? AND seed < ? ORDER BY id",
        (bout.guild_id, bout.id, len(bout.state.seeds)),
    )
    size = max(_TURNS_IN_A_BATCH // len(bout.riders), 1)
    for start in range(0, max(len(ids), 1), size):
        rows = await db.run(
            """SELECT record, seed, undone FROM passes
            WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id""",
            (json.dumps([pass_id for [pass_id] in ids[start : start + size]]),),
        )
        yield _stored(bout, rows)


async def rolled_with(db: Session, bout: Bout, number: int, seed: int) -> StoredPass | None:
    """The pass of this number that this seed rolled, undone or not."""
    rows = await db.run(
        """SELECT record, seed, undone FROM passes
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND seed = ?""",
        (bout.guild_id, bout.id, number, seed),
    )
    return next(iter(_stored(bout, rows)), None)


async def numbered(db: Session, bout: Bout, number: int) -> AnyContest | None:
    row = await db.one(
        """SELECT record FROM passes
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND NOT undone""",
        (bout.guild_id, bout.id, number),
    )
    return CONTESTS[bout.state.contest.kind].model_validate_json(row[0]) if row else None
