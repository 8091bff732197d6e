"""A GM's corrections to a bout: move it, change its winner, undo its last event or void it."""

from bot.errors import NotAllowed, TooLate
from bot.rules.sheet import Change
from bot.service.bouts import carryover, engine, later_bouts, lifecycle, scoring
from bot.service.context import Transaction
from bot.service.knights import queries
from bot.store import bouts, conditions, passes
from bot.store.bout_models import Bout, SeatState, Status, WoundReach
from bot.store.bouts import BoutHeading
from bot.store.conditions import ConditionKey
from bot.store.outbox import Address


def last_event(bout: Bout) -> str:
    """What an undo would take back."""
    _require_not_void(bout)
    if bout.state.ruling is not None:
        return "the reversal"
    if _has_concession(bout):
        return "the forfeit"
    if _ending_wound(bout) is not None:
        return "the wound that ended the bout"
    if not bout.state.contest.ridden:
        raise TooLate(f"Bout {bout.id} has no pass to undo yet.")
    return f"pass {bout.state.contest.ridden}"


def _has_concession(bout: Bout) -> bool:
    return any(change.concede for _, change in bout.state.changes)


def _ending_wound(bout: Bout) -> int | None:
    """Return the index in `changes` of the GM's wound that ended the bout, if one did."""
    position, ending = bout.state.contest, None
    for place, (seat, change) in enumerate(bout.state.changes):
        before, position = position, position.changed(seat, change)
        if change.damage and position.outcome and not before.outcome:
            ending = place
    return None if bout.state.status.live else ending


async def undo(tx: Transaction, bout: Bout, news: str) -> None:
    """Take back the `last_event`."""
    state = bout.state
    if state.ruling is not None:
        await _rule(tx, bout, None, news)
        return
    if not state.status.live:
        await _require_none_retired(tx, bout)
    await later_bouts.link(tx, bout)
    if _has_concession(bout):
        state.changes = [(seat, change) for seat, change in state.changes if not change.concede]
    elif (place := _ending_wound(bout)) is not None:
        await _undo_wound(tx, bout, place, news)
        return
    else:
        await _take_back_pass(tx, bout)
    await _ask_again(tx, bout, news)


async def _ask_again(tx: Transaction, bout: Bout, news: str) -> None:
    state = bout.state
    # With the picks cleared, the wounds of the pass before can be lessened once more.
    # Standing orders go too, or they would ride the pass again before the GM could change a thing.
    state.hands = [
        SeatState(
            player_id=hand.player_id,
            has_picked=hand.has_picked,
            may_spend=True,
            orders_cleared=hand.orders_cleared or hand.has_standing_orders,
        )
        for hand in state.hands
    ]
    await lifecycle.reopen(tx, bout, news)


async def _require_none_retired(tx: Transaction, bout: Bout) -> None:
    for rider in bout.riders:
        if (await queries.by_id(tx.db, tx.guild_id, rider.knight_id)).retired:
            raise NotAllowed(
                f"{rider.name} has retired, so bout {bout.id} cannot go on. Bring them back with "
                "/gm knight retire and its undo option, or reverse or void the bout."
            )


async def _undo_wound(tx: Transaction, bout: Bout, place: int, news: str) -> None:
    """Take back a GM's wound, here and in every other bout and condition that it reached."""
    seat, wound = bout.state.changes.pop(place)
    knight_id, reach = bout.riders[seat].knight_id, bout.state.wound_reach
    bout.state.wound_reach = None
    if reach:
        for ruleset, carry in reach.accounts:
            key = ConditionKey(bout.guild_id, knight_id, ruleset, carry)
            await conditions.remove_gms_wound(tx.db, key, bout.id, wound)
    elif own := carryover.condition_key(bout, seat):
        await conditions.remove_gms_wound(tx.db, own, bout.id, bout.position.lasting(wound))
    await _ask_again(tx, bout, news)
    for other_id, ridden in reach.bouts.items() if reach else ():
        other = None if other_id == bout.id else await bouts.get(tx.db, tx.guild_id, other_id)
        if other and other.state.status is not Status.VOID:
            await _lift_wound(tx, other, knight_id, wound, ridden)


async def _lift_wound(
    tx: Transaction, bout: Bout, knight_id: int, wound: Change, ridden: int
) -> None:
    """Remove a wound that was undone in another bout. `ridden` is as when it was dealt."""
    state, seat = bout.state, bout.seat_of(knight_id)
    places = [place for place, given in enumerate(state.changes) if given == (seat, wound)]
    ended_by_it = _ending_wound(bout) in places and not _has_concession(bout)
    may_go_on = state.status.live or (ended_by_it and state.ruling is None)
    if seat is None or not (places and may_go_on and state.contest.ridden == ridden):
        if _ending_wound(bout) in places:  # Undoing it here too must not remove another wound.
            state.wound_reach = WoundReach(bouts={}, accounts=())
            await bouts.save(tx.db, bout)
        later_bouts.warn_that_it_stands(tx, bout)
        return
    news = f"The GM undid the wound to {bout.riders[seat].name}."
    del state.changes[places[-1]]
    if state.status.live:
        await engine.advance(tx, bout, news)
        return
    title = BoutHeading.of(bout).title
    tx.warn("The same wound ended other bouts.", [f"Goes on too: bout {title}"])
    await _require_none_retired(tx, bout)
    await later_bouts.link(tx, bout)
    state.wound_reach = None
    await _ask_again(tx, bout, news)


async def _take_back_pass(tx: Transaction, bout: Bout) -> None:
    state, undone = bout.state, bout.state.contest
    await passes.undo_last(tx.db, bout)
    await conditions.remove_pass(tx.db, bout.guild_id, bout.id, undone.ridden)
    await _return_fudge_points(tx, bout)
    state.contest = undone.rewound(await passes.numbered(tx.db, bout, undone.ridden - 1))
    state.changes = state.absorbed.pop(undone.ridden + 1, []) + state.changes
    state.modifiers = [turn.modifier for turn in undone.last_pass]
    state.reasons = [reason for reason in state.reasons if reason.number <= undone.ridden]
    for seat in bout.seats:
        await carryover.refresh_starting_wounds(tx, bout, seat)
    await carryover.sync_fudge_points(tx, bout)


async def _return_fudge_points(tx: Transaction, bout: Bout) -> None:
    for key in carryover.condition_keys(bout):
        await carryover.sync_open_bouts(tx, key, but_for=bout.id)


async def void(tx: Transaction, bout: Bout, news: str) -> None:
    state = bout.state
    _require_not_void(bout)
    await later_bouts.link(tx, bout)
    await conditions.remove_bout(tx.db, bout.guild_id, bout.id)
    await _return_fudge_points(tx, bout)
    state.status, state.revision, state.deadline = Status.VOID, state.revision + 1, None
    state.paused_at = None
    state.hands = [SeatState(player_id=hand.player_id) for hand in state.hands]
    await scoring.sync_ledger(tx, bout)
    await engine.advance(tx, bout, news)


async def give_win(tx: Transaction, bout: Bout, seat: int, news: str) -> None:
    """Award the win to a seat's side. The passes, with their points and wounds, are unchanged."""
    side, as_ridden = bout.position.sides[seat], bout.position.outcome_as_ridden
    await _rule(tx, bout, None if as_ridden and as_ridden.winner == side else side, news)


async def _rule(tx: Transaction, bout: Bout, side: int | None, news: str) -> None:
    bout.state.ruling = side
    await scoring.sync_ledger(tx, bout)
    await engine.advance(tx, bout, news)


async def move(tx: Transaction, bout: Bout, channel_id: int, news: str | None = None) -> None:
    """Move a bout to another channel. Its undelivered messages are posted there, in order."""
    bout.channel_id = channel_id
    await tx.retry_parked(Address.of_bout(bout.guild_id, bout.id))
    await engine.advance(tx, bout, news, calls=bout.seats)


def _require_not_void(bout: Bout) -> None:
    if bout.state.status is Status.VOID:
        raise TooLate(f"Bout {bout.id} is already void.")
