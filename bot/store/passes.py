"""The record of every pass ridden, undone ones included."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.rules.catalog import StoredContest
from bot.rules.contest import MAX_PASSES, AnyContest
from bot.store.bout_models import Bout, StoredOrder
from bot.store.session import SECONDS_TO_WAIT_FOR_A_LOCK, Session

_BOUTS_SEARCHED = 10
_EVERY_PASS = range(1, MAX_PASSES + 1)
_RECORD: TypeAdapter[AnyContest] = TypeAdapter(StoredContest)


class StoredPass(NamedTuple):
    record: AnyContest
    seed: int
    undone: bool


async def add(db: Session, bout: Bout) -> None:
    record = bout.state.contest
    await db.run(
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
    """Rewrites the last pass's record. Only spending a Fudge point changes a ridden pass.

    The record keeps the rules that it was ridden under, though the knights have since ridden on.
    """
    record = bout.state.contest
    await db.run(
        """UPDATE passes SET record = json_set(?, '$.rules', record -> '$.rules')
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND NOT undone""",
        (record.model_dump_json(), bout.guild_id, bout.id, record.ridden),
    )


async def undo_last(db: Session, bout: Bout) -> None:
    await db.run(
        "UPDATE passes SET undone = 1 WHERE guild_id = ? AND bout_id = ? AND number = ?",
        (bout.guild_id, bout.id, bout.state.contest.ridden),
    )


async def standing(db: Session, bout_id: int, numbers: range = _EVERY_PASS) -> list[AnyContest]:
    """The contest as it stood after each of these passes, unless that was undone."""
    rows = await db.run(
        """SELECT record FROM passes
        WHERE bout_id = ? AND number >= ? AND number < ? AND NOT undone ORDER BY number""",
        (bout_id, numbers.start, numbers.stop),
    )
    return [_RECORD.validate_json(record) for (record,) in rows]


async def numbered(db: Session, bout: Bout, number: int) -> AnyContest | None:
    return next(iter(await standing(db, bout.id, range(number, number + 1))), None)


def stream(database: Path, bout: Bout, undone: bool) -> Iterator[StoredPass]:
    """Yields the bout's standing or undone passes in order. It blocks, so it is for a worker.

    Passes ridden on a seed that was drawn after `bout` was read are left out.
    """
    with closing(sqlite3.connect(database, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)) as connection:
        for written, seed in connection.execute(
            """SELECT record, seed FROM passes
            WHERE guild_id = ? AND bout_id = ? AND undone = ? AND seed < ? ORDER BY id""",
            (bout.guild_id, bout.id, undone, len(bout.state.seeds)),
        ):
            yield StoredPass(_RECORD.validate_json(written), seed, undone)


async def rolled_with(db: Session, bout: Bout, number: int, seed: int) -> StoredPass | None:
    """The pass of this number that this seed rolled, undone or not."""
    row = await db.one(
        """SELECT record, undone FROM passes
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND seed = ?""",
        (bout.guild_id, bout.id, number, seed),
    )
    return StoredPass(_RECORD.validate_json(row[0]), seed, bool(row[1])) if row else None


async def latest_orders(db: Session, knight_id: int, kind: str, count: int) -> list[StoredOrder]:
    """A knight's orders in their latest posted passes of one kind of contest, newest first."""
    rows = await db.run(
        """SELECT record -> format('$.last_pass[%d].order', seat)
        FROM (
            SELECT bout_id, seat FROM seats WHERE knight_id = :knight
            ORDER BY live DESC, bout_id DESC LIMIT :bouts
        ) JOIN bouts ON bouts.id = bout_id JOIN passes USING (bout_id)
        WHERE NOT undone AND state ->> '$.contest.kind' = :kind
            AND state ->> '$.terms.quiet' IS NOT TRUE
        ORDER BY passes.id DESC LIMIT :count""",
        {"knight": knight_id, "bouts": _BOUTS_SEARCHED, "kind": kind, "count": count},
    )
    return [json.loads(order) for (order,) in rows]
