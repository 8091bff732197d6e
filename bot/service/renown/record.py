"""Keeps feats, the title and backers' scores in line with a bout's result."""

from collections.abc import AsyncIterator

from bot.rules.account import Victory
from bot.rules.joust import SEATS, Joust, Ties
from bot.service.context import Transaction
from bot.service.knights import practice
from bot.service.renown import honours, title
from bot.store import feats, passes, spectators
from bot.store.bout_models import Bout, Status
from bot.store.feats import Feat

REWARD_FOR_A_DRAW = 100
"""What each backer of a drawn joust earns, and what any backing earns on average."""


async def sync(tx: Transaction, bout: Bout, scores: bool, ended_at: float | None) -> None:
    """Replace all that follows from a bout's result with what follows from it now.

    `ended_at` is None for a bout that ended before these were kept.
    """
    if len(bout.riders) != len(SEATS):
        return
    end, terms = bout.position, bout.state.terms
    ridden_out = bout.state.status is Status.ENDED and bout.has_begun
    counts = scores and ridden_out
    won = [s for s in SEATS if end.outcome and end.outcome.winner == end.sides[s]]
    winner = won[0] if won else None
    if terms.between_members:
        await feats.remove(tx.db, bout)
        await feats.add(tx.db, bout, [f async for f in _feats(tx, bout, winner)] if counts else ())
    if not isinstance(end, Joust):
        return
    if any(rider.name in practice.LADDER for rider in bout.riders):
        await _climb(tx, bout, winner if ridden_out else None)
    elif terms.between_members and counts:
        bout.state.title = await title.enter(tx, bout, winner, ended_at)
        if winner is not None:
            await tx.set_timer(feats.UPSET_TIMER, bout.id, tx.play_time, background=True)
    elif terms.between_members:
        bout.state.title = None
        await title.withdraw(tx, bout)
    if terms.is_for_spectators:
        await _settle_backings(tx, bout, counts, winner)


async def _climb(tx: Transaction, bout: Bout, winner: int | None) -> None:
    """Enter a joust against a practice knight, and note the ladder for its result to show."""
    await feats.remove(tx.db, bout)
    terms = bout.state.terms
    for seat, rider in enumerate(bout.riders):
        if rider.name not in practice.LADDER:
            await feats.add(tx.db, bout, [(seat, Feat.PRACTICE_WIN)] if seat == winner else ())
            if rider.player_id and not (terms.counted or terms.tourney_id):
                bout.state.ladder = await honours.climbed_by(tx.db, tx.guild_id, rider.knight_id)


async def _feats(
    tx: Transaction, bout: Bout, winner: int | None
) -> AsyncIterator[tuple[int, Feat]]:
    for seat, score in enumerate(bout.position.scores):
        yield seat, Feat.DREW if winner is None else Feat.WON if seat == winner else Feat.LOST
        if score.unhorsings:
            yield seat, Feat.UNHORSING
        if score.crests:
            yield seat, Feat.CREST
        for feat in await _manner_of_win(tx, bout) if seat == winner else ():
            yield seat, feat


async def _manner_of_win(tx: Transaction, bout: Bout) -> list[Feat]:
    end = bout.position
    if not (isinstance(end, Joust) and end.outcome):
        return [Feat.ON_FOOT]
    records = await passes.standing(tx.db, bout.id)
    victory = Victory.of([r.account() for r in records if isinstance(r, Joust)], end.outcome)
    earned = {
        Feat.FIRST_PASS: victory.with_one_lance,
        Feat.SHUTOUT: victory.gave_no_point,
        Feat.COMEBACK: victory.from_behind,
    }
    return [feat for feat, holds in earned.items() if holds]


async def _settle_backings(tx: Transaction, bout: Bout, counts: bool, winner: int | None) -> None:
    if not counts:
        await spectators.settle(tx.db, bout, None, None)
    elif winner is None or await _rode_on(tx, bout):
        await spectators.settle(tx.db, bout, None, REWARD_FOR_A_DRAW)
    else:
        # The odds were for a win by riding, and a concession or a GM's wound is none.
        by_riding = bout.position.outcome_as_ridden == bout.state.contest.outcome_as_ridden
        await spectators.settle(tx.db, bout, winner, 0, None if by_riding else REWARD_FOR_A_DRAW)


async def _rode_on(tx: Transaction, bout: Bout) -> bool:
    """Whether the knights rode on after a draw. The odds did not cover that, so the draw stands."""
    end = bout.position
    if end.ruling is not None or end.ridden <= end.rules.max_passes:
        return False
    first = await passes.numbered(tx.db, bout, 1)
    return first is not None and first.rules.ties is Ties.DRAW
