"""A page of a server's standings."""

import math
from itertools import accumulate
from typing import NamedTuple

from bot.errors import NotFound
from bot.service.yard import Actor, Yard
from bot.store import guilds, standings
from bot.store.standings import Board, Standing

PAGE_ROWS = 10


class Ranked(NamedTuple):
    rank: int
    standing: Standing


class StandingsPage(NamedTuple):
    board: Board
    number: int
    pages: int
    rows: list[Ranked]
    own: list[Ranked]
    """The caller's knights, whichever page they are on."""


async def page(
    yard: Yard, actor: Actor, season: int | None, tourneys_only: bool, number: int
) -> StandingsPage:
    db = yard.db.reader
    current = (await guilds.get(db, actor.guild_id)).season
    if season is not None and not 1 <= season <= current:
        raise NotFound(f"There is no season {season}. This server is in season {current}.")
    board = Board(actor.guild_id, season or current, tourneys_only)
    counts = await standings.score_counts(db, board)
    *above, knights = accumulate((knights for _, knights in counts), initial=0)
    ahead_of = {points: ahead for (points, _), ahead in zip(counts, above, strict=True)}
    pages = max(math.ceil(knights / PAGE_ROWS), 1)
    number = min(max(number, 1), pages)
    first, past = (number - 1) * PAGE_ROWS, min(number * PAGE_ROWS, knights)
    # Thousands may share a score, so the page is counted off from whichever side is nearer.
    skip, points, upward = min(
        (*_way_in(counts, first), False), (*_way_in(counts[::-1], knights - past), True)
    )
    rows = await standings.from_score(db, board, points, skip, past - first, upward)
    own = await standings.of_member(db, board, actor.user_id)

    def ranked(standing: Standing) -> Ranked:
        # A bout that ended between the reads can bring a score that the counts lack.
        points = standing.tally.points
        ahead = ahead_of.get(points) or sum(n for score, n in counts if score > points)
        return Ranked(ahead + 1, standing)

    return StandingsPage(board, number, pages, list(map(ranked, rows)), list(map(ranked, own)))


def _way_in(counts: list[tuple[int, int]], skip: int) -> tuple[int, int]:
    """How many rows are still to skip within the score at which `skip` runs out, and that score."""
    for points, knights in counts:
        if skip < knights:
            return skip, points
        skip -= knights
    return 0, 0
