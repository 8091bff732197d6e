"""Taking back a pass or a whole bout, with all that it did to points, wounds and Fudge points."""

from bot.errors import TooLate
from bot.service.bouts import flow, opening, scoring, spending
from bot.service.yard import Work
from bot.store import conditions, passes
from bot.store.bout import Bout, Hand, Status


async def undo(work: Work, bout: Bout, news: str) -> None:
    """Take back the last thing that happened: a concession since the last pass, or that pass."""
    state = bout.state
    _require_not_void(bout)
    unconceded = [(seat, change) for seat, change in state.changes if not change.concede]
    if not state.status.live and unconceded != state.changes:
        state.changes = unconceded
    elif state.contest.ridden:
        await _take_back_pass(work, bout)
    else:
        raise TooLate(f"Bout {bout.id} has no pass to undo yet.")
    state.hands = [
        Hand(player_id=hand.player_id, has_picked=hand.has_picked) for hand in state.hands
    ]
    await opening.reopen(work, bout, news)


async def _take_back_pass(work: Work, bout: Bout) -> None:
    state, undone = bout.state, bout.state.contest
    await passes.undo_last(work.db, bout)
    await conditions.remove_pass(work.db, bout.guild_id, bout.id, undone.ridden)
    for seat in bout.seats:
        await spending.share_points(work, bout, seat, -undone.toll(seat).fudge_points)
    earlier = [p.record for p in await passes.of_bout(work.db, bout) if not p.undone]
    state.contest = undone.rewound(earlier[-1] if earlier else None)
    state.modifiers = [turn.modifier for turn in undone.last_pass]


async def void(work: Work, bout: Bout, news: str) -> None:
    state = bout.state
    _require_not_void(bout)
    ridden = [p.record for p in await passes.of_bout(work.db, bout) if not p.undone]
    for seat in bout.seats:
        spent = -sum(record.toll(seat).fudge_points for record in ridden)
        await spending.share_points(work, bout, seat, spent)
    await conditions.remove_bout(work.db, bout.guild_id, bout.id)
    state.status, state.revision, state.deadline = Status.VOID, state.revision + 1, None
    state.hands = [Hand(player_id=hand.player_id) for hand in state.hands]
    await scoring.settle(work, bout)
    await flow.advance(work, bout, news)


def _require_not_void(bout: Bout) -> None:
    if bout.state.status is Status.VOID:
        raise TooLate(f"Bout {bout.id} is already void.")
