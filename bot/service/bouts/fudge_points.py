"""Fudge points: when one may be spent, when spending would change the outcome, and spending it."""

from dataclasses import replace

from bot.rules.contest import AnyContest, replaced
from bot.rules.sheet import Change
from bot.service.bouts import carryover
from bot.service.context import Transaction
from bot.store import passes
from bot.store.bout_models import Bout

_ONE_MORE, _ONE_FEWER = Change(fudge_points=1), Change(fudge_points=-1)


def offers(bout: Bout, seat: int) -> tuple[str, ...]:
    """The wounds that this knight may lessen now, the worst first."""
    if not bout.state.hands[seat].may_spend:
        return ()
    position = bout.position
    causes = position.lessenable(seat)
    if bout.state.status.live:
        return causes
    # A point that comes after the result may lessen a wound, but not change the result.
    result = position.outcome_as_ridden
    return tuple(
        c for c in causes if _after_spend(bout, seat, c).position.outcome_as_ridden == result
    )


def _after_spend(bout: Bout, seat: int, cause: str) -> Bout:
    """A copy of the bout, as it would be with this wound lessened."""
    ridden, changes = bout.state.contest, bout.state.changes
    if any(place == seat and change.fudge_points for place, change in changes):
        # The knight's Fudge points have changed since the pass. Add one to the pass's record for
        # it to spend, and deduct one from the current total.
        ridden, changes = _lent_a_point(ridden, seat), [*changes, (seat, _ONE_FEWER)]
    paid = replace(bout.state, contest=ridden.lessened(seat, cause), changes=changes)
    return replace(bout, state=paid)


def with_offers_taken(bout: Bout) -> Bout:
    """A copy of a live bout, as it would be if every Fudge point now on offer were spent."""
    for seat in bout.seats if bout.state.status.live else ():
        while causes := offers(bout, seat):
            bout = _after_spend(bout, seat, causes[0])
    return bout


def _lent_a_point(ridden: AnyContest, seat: int) -> AnyContest:
    turn = ridden.last_pass[seat]
    richer = turn.replace(knight=turn.knight.changed(_ONE_MORE))
    return ridden.changed(seat, _ONE_MORE).replace(
        last_pass=replaced(ridden.last_pass, seat, richer)
    )


def _rescue(bout: Bout, seat: int) -> tuple[list[str], AnyContest] | None:
    """Return the wounds to lessen so that a knight can ride again, and the resulting position.

    Returns None if the knight can already ride, or if spending cannot achieve it.
    """
    if not bout.state.hands[seat].may_spend:
        return None
    causes = []
    while not bout.position.knights[seat].can_ride:
        if not (offered := offers(bout, seat)):
            return None
        causes.append(offered[0])
        bout = _after_spend(bout, seat, offered[0])
    return (causes, bout.position) if causes else None


def spend_changes_outcome(bout: Bout, seat: int) -> bool:
    rescue = _rescue(bout, seat)
    return rescue is not None and rescue[1].outcome != bout.position.outcome


async def spend_to_stay_in(tx: Transaction, bout: Bout, seat: int) -> None:
    """Spend the Fudge points that keep a knight in the bout, if any would.

    Where wounds outlast the bout, being able to ride the next one counts as staying in.
    """
    rescue = _rescue(bout, seat)
    if rescue and (bout.state.terms.carry is not None or spend_changes_outcome(bout, seat)):
        for cause in rescue[0]:
            await spend(tx, bout, seat, cause)


async def spend_on_every_wound(tx: Transaction, bout: Bout, seat: int) -> None:
    worth_it = bout.state.terms.carry is not None or not bout.position.outcome
    while (worth_it or spend_changes_outcome(bout, seat)) and (causes := offers(bout, seat)):
        await spend(tx, bout, seat, causes[0])


async def spend(tx: Transaction, bout: Bout, seat: int, cause: str) -> None:
    paid = _after_spend(bout, seat, cause).state
    bout.state.contest, bout.state.changes = paid.contest, paid.changes
    await passes.amend_last(tx.db, bout)
    await carryover.record_spend(tx, bout, seat)
    await _deduct_elsewhere(tx, bout, seat)


async def _deduct_elsewhere(tx: Transaction, bout: Bout, seat: int) -> None:
    """Take a spent point from the knight's other open bouts, so that it is not spent twice."""
    if key := carryover.condition_key(bout, seat):
        for other, place in await carryover.open_seats(tx, key, but_for=bout.id):
            other.state.changes.append((place, _ONE_FEWER))
            await carryover.refresh_starting_wounds(tx, other, place)
            await carryover.save_and_wake(tx, other)
