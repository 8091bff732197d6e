"""Looking back at passes, without the cost of parsing a whole bout on the event loop."""

from typing import NamedTuple

from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest
from bot.store.bout import Bout
from bot.store.session import Session


class Unread(NamedTuple):
    record: str
    seed: int
    undone: bool


async def all_unread(db: Session, bout: Bout) -> list[Unread]:
    rows = await db.run(
        "SELECT record, seed, undone FROM passes WHERE guild_id = ? AND bout_id = ? ORDER BY id",
        (bout.guild_id, bout.id),
    )
    return [Unread(record, seed, bool(undone)) for record, seed, undone in rows]


async def numbered(db: Session, bout: Bout, number: int) -> AnyContest | None:
    row = await db.one(
        """SELECT record FROM passes
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND NOT undone""",
        (bout.guild_id, bout.id, number),
    )
    return CONTESTS[bout.state.contest.kind].model_validate_json(row[0]) if row else None
