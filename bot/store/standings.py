"""Reading the standings from the kept totals."""

from typing import NamedTuple

from bot.store.ledger import COLUMNS, Tally
from bot.store.session import Session


class Board(NamedTuple):
    guild_id: int
    season: int
    tourneys_only: bool


class Standing(NamedTuple):
    knight_id: int
    name: str
    tally: Tally


_ON_BOARD = "(totals.guild_id, season, tourneys_only) = (?, ?, ?)"


async def score_counts(db: Session, board: Board) -> list[tuple[int, int]]:
    """Each score and how many knights have it, the highest first."""
    rows = await db.run(
        """SELECT points, knights FROM score_counts
        WHERE (guild_id, season, tourneys_only) = (?, ?, ?) ORDER BY points DESC""",
        board,
    )
    return [(points, knights) for points, knights in rows]


async def from_score(
    db: Session, board: Board, points: int, skip: int, most: int, upward: bool = False
) -> list[Standing]:
    """The rows from those with `points` downward or upward, less the first `skip` of them."""
    way = (
        ">= ? ORDER BY points, knight_id DESC" if upward else "<= ? ORDER BY points DESC, knight_id"
    )
    knight_ids = f"SELECT knight_id FROM totals WHERE {_ON_BOARD} AND points {way} LIMIT ? OFFSET ?"
    return await _standings(db, knight_ids, (*board, points, most, skip), board)


async def of_member(db: Session, board: Board, user_id: int) -> list[Standing]:
    owned = "SELECT id FROM knights WHERE guild_id = ? AND owner_id = ?"
    return await _standings(db, owned, (board.guild_id, user_id), board)


async def _standings(
    db: Session, knight_ids: str, parameters: tuple[object, ...], board: Board
) -> list[Standing]:
    rows = await db.run(
        f"""SELECT knights.id, name, {COLUMNS}
        FROM knights CROSS JOIN totals ON knight_id = knights.id
        WHERE knights.id IN ({knight_ids}) AND {_ON_BOARD} ORDER BY points DESC, knights.id""",
        (*parameters, *board),
    )
    return [Standing(knight_id, name, Tally(*tally)) for knight_id, name, *tally in rows]
