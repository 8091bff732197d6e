"""Fudge points: when one is on offer, when the bout hangs on it, and spending it."""

from bot.rules.contest import AnyContest
from bot.rules.sheet import Change
from bot.service.bouts import carrying
from bot.service.yard import Work
from bot.store import bouts, passes
from bot.store.bout import AT_ONCE, CAMPAIGN, Bout


def offers(bout: Bout, seat: int) -> tuple[str, ...]:
    """The wounds that this knight may lessen now, the worst first."""
    return _affordable(bout, bout.state.contest, seat) if bout.state.hands[seat].may_spend else ()


def _affordable(bout: Bout, ridden: AnyContest, seat: int) -> tuple[str, ...]:
    causes = ridden.lessenable(seat)
    # The point may since have gone to another bout, or been taken by the GM.
    return causes if causes and bout.with_changes(ridden).lessenable(seat) else ()


def _rescue(bout: Bout, seat: int) -> tuple[list[str], AnyContest] | None:
    """The spends that would put a knight who cannot ride back in the saddle, and the result."""
    if not bout.state.hands[seat].may_spend:
        return None
    ridden, causes = bout.state.contest, []
    while not bout.with_changes(ridden).knights[seat].can_ride:
        if not (affordable := _affordable(bout, ridden, seat)):
            return None
        causes.append(affordable[0])
        ridden = ridden.lessened(seat, affordable[0])
    return (causes, bout.with_changes(ridden)) if causes else None


def bout_hangs_on(bout: Bout, seat: int) -> bool:
    rescue = _rescue(bout, seat)
    return rescue is not None and rescue[1].outcome != bout.position.outcome


async def spend_to_stay_in(work: Work, bout: Bout, seat: int) -> None:
    """Where wounds outlast the bout, being able to ride the next one counts as staying in."""
    rescue = _rescue(bout, seat)
    if rescue and (bout.state.terms.carry is not None or bout_hangs_on(bout, seat)):
        for cause in rescue[0]:
            await spend(work, bout, seat, cause)


async def spend_on_every_wound(work: Work, bout: Bout, seat: int) -> None:
    worth_it = bout.state.terms.carry is not None or not bout.position.outcome
    while (worth_it or bout_hangs_on(bout, seat)) and (causes := offers(bout, seat)):
        await spend(work, bout, seat, causes[0])


async def spend(work: Work, bout: Bout, seat: int, cause: str) -> None:
    bout.state.contest = bout.state.contest.lessened(seat, cause)
    await passes.amend_last(work.db, bout)
    await carrying.amend_toll(work, bout, seat)
    await share_points(work, bout, seat, -1)


async def share_points(work: Work, bout: Bout, seat: int, points: int) -> None:
    """A campaign knight's bouts draw on one purse, so that no point is spent twice."""
    if not points or bout.state.terms.carry != CAMPAIGN:
        return
    knight_id = bout.riders[seat].knight_id
    for other in await bouts.of_knight(work.db, bout.guild_id, knight_id, live=True):
        if other.id != bout.id and other.state.terms.carry == CAMPAIGN:
            seats = [s for s in other.seats if other.riders[s].knight_id == knight_id]
            other.state.changes += [(s, Change(fudge_points=points)) for s in seats]
            await bouts.save(work.db, other)
            await work.set_timer(bouts.TIMER, other.id, AT_ONCE)
