"""One pass of a bout, without the cost of reading them all."""

from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest
from bot.store.bout import Bout
from bot.store.session import Session


async def numbered(db: Session, bout: Bout, number: int) -> AnyContest | None:
    row = await db.one(
        """SELECT record FROM passes
        WHERE guild_id = ? AND bout_id = ? AND number = ? AND NOT undone""",
        (bout.guild_id, bout.id, number),
    )
    return CONTESTS[bout.state.contest.kind].model_validate_json(row[0]) if row else None
