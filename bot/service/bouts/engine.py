"""Moves a bout on and rides its passes. Every change to a bout ends with `advance`."""

from collections.abc import Collection

from bot.rules.contest import AnyContest
from bot.rules.d20.melee.fight import Melee
from bot.rules.dice import SeededDice
from bot.rules.sheet import Change
from bot.rules.values import Value
from bot.service import cards
from bot.service.bouts import carryover, fudge_points, later_bouts, scoring, story, waiting
from bot.service.bouts.notices import (
    BoutNews,
    GmWanted,
    Occasion,
    Speech,
    announce,
    announce_pass,
    prompt,
    redraw_screen,
    send_result,
)
from bot.service.bouts.views import obstacle_to_orders
from bot.service.context import Transaction
from bot.store import bouts, gm_log, knights, passes, speeches
from bot.store.bout_models import Bout, Spend, Status, StoredOrder

_MAX_ORDERS_IN_A_TRANSACTION = 40
"""Limits the orders played in one transaction, as it blocks every server's writes.

The bout's timer plays the rest of a long run.
"""


def orders_given(bout: Bout) -> list[Value]:
    position = bout.position
    return [
        position.order_type.model_validate(hand.order)
        if position.is_fighting(seat) and hand.order is not None
        else _default_order(position, seat)
        for seat, hand in enumerate(bout.state.hands)
    ]


def stored_orders(bout: Bout) -> list[StoredOrder]:
    """The orders given, in the form that a notice holds."""
    return [order.model_dump(mode="json") for order in orders_given(bout)]


def _default_order(position: AnyContest, seat: int) -> Value:
    """Return a default order for a seat that has none.

    Its fighter is out, or the GM healed them back in after the orders were given.
    """
    missed = position.missed_order(seat) if position.is_fighting(seat) else None
    order: Value = missed or position.default_orders(seat)[0]
    return order


async def ride(tx: Transaction, bout: Bout) -> None:
    state = bout.state
    # Friendly challenges ignore sharpened lances. Otherwise a player could test any lance in one,
    # and have it taken away at no risk.
    in_earnest = not state.terms.is_friendly_challenge
    sharpened = [seat for seat in bout.seats if in_earnest and bout.riders[seat].sharpened]
    ridden = _ride_with(bout, sharpened)
    exposed = [seat for seat in sharpened if ridden.drew_blood(seat)]
    # A lance that drew no blood changed nothing, so the same dice give a record without the secret.
    state.contest = ridden if exposed == sharpened else _ride_with(bout, exposed)
    if state.idle_passes >= ridden.ridden - 1:
        state.idle_passes = ridden.ridden - ridden.someone_struck
    if state.changes:
        state.absorbed.setdefault(ridden.ridden, []).extend(state.changes)
    state.changes, state.modifiers = [], [0 for _ in bout.seats]
    state.status, state.revision = Status.PICKING, state.revision + 1
    for hand in state.hands:
        hand.order, hand.words, hand.may_spend = None, None, True
    await passes.add(tx.db, bout)
    await carryover.record_pass(tx, bout)
    for seat in exposed:
        await _expose_lance(tx, bout, seat)


def _ride_with(bout: Bout, sharpened: Collection[int]) -> AnyContest:
    position, orders = bout.position, orders_given(bout)
    for seat in sharpened:
        position = position.changed(seat, Change(sharpen=True))
    dice = SeededDice(bytes.fromhex(bout.state.seeds[-1].secret), position.ridden + 1, orders)
    return position.ride(orders, bout.state.modifiers, dice)


async def _expose_lance(tx: Transaction, bout: Bout, seat: int) -> None:
    """Reveal a sharpened lance in the GM log, and clear it from the knight.

    It stays sharp, publicly, for the rest of this bout.
    """
    rider = bout.riders[seat]
    bout.riders[seat] = rider.replace(sharpened=False)
    await knights.set_sharpened(tx.db, bout.guild_id, rider.knight_id, False)
    await gm_log.reveal(tx.db, bout.guild_id, rider.knight_id)


async def advance(tx: Transaction, bout: Bout, news: str | None = None, **details: object) -> None:
    """Take every step that needs no answer, and save. `news` is announced before any pass."""
    status = bout.state.status
    await update_status(tx, bout)
    if status.live and bout.state.status is Status.ENDED:
        details["calls"] = bout.seats
    if news or bout.state.status is not status:
        announce(tx, bout, BoutNews, text=news or "", **details)
    for _ in range(
        max(_MAX_ORDERS_IN_A_TRANSACTION // (len(bout.riders) * bout.passes_per_order), 1)
    ):
        if not waiting.all_orders_in(bout):
            break
        if bout.position.needs_gm(orders_given(bout)):
            await _wait_for_gm(tx, bout)
        else:
            await _ride_and_announce(tx, bout)
    await later_bouts.refresh(tx, bout)
    await save(tx, bout)
    if not bout.state.status.live:
        await tx.services.after_bout(tx, bout)


async def advance_past_gm(tx: Transaction, bout: Bout) -> None:
    """Ride the pass that was waiting for the GM's ruling, then advance the bout."""
    await _ride_and_announce(tx, bout)
    await advance(tx, bout)


async def _ride_and_announce(tx: Transaction, bout: Bout) -> None:
    said = [
        Speech(name=rider.name, words=hand.words, knight_id=rider.knight_id, arms=rider.arms)
        for rider, hand in zip(bout.riders, bout.state.hands, strict=True)
        if hand.words
    ]
    if said and bout.state.terms.tourney_id:
        await _keep_words(tx, bout)
    await ride(tx, bout)
    bout.state.first_told = bout.state.contest.ridden
    earlier: list[AnyContest] = []
    while len(earlier) + 1 < bout.passes_per_order and await _renew_orders(tx, bout):
        earlier.append(bout.state.contest)
        await ride(tx, bout)
    await story.plan(tx, bout)
    await update_status(tx, bout)
    announce_pass(tx, bout, said, earlier)


async def _keep_words(tx: Transaction, bout: Bout) -> None:
    """Keep the words for the coming pass, for the tourney's chronicle."""
    spoken = [
        speeches.Spoken(seat, hand.player_id, hand.words)
        for seat, hand in enumerate(bout.state.hands)
        if hand.words and hand.player_id
    ]
    await speeches.put(tx.db, bout, bout.state.contest.ridden + 1, spoken)


async def _renew_orders(tx: Transaction, bout: Bout) -> bool:
    """Lock everyone's order for one more round on foot, unless a player has something to decide."""
    fight, hands = bout.position, bout.state.hands
    if not isinstance(fight, Melee) or fight.outcome:
        return False
    orders, automatic = {}, []
    for seat in fight.standing:
        if (standing := hands[seat].next_order) is not None:
            orders[seat] = standing
        elif waiting.on_their_own(bout, seat, tx.wall_time):
            automatic.append(seat)
        elif lasting := fight.lasting_order(seat):
            orders[seat] = lasting.model_dump(mode="json")
        else:
            return False
    orders |= await tx.services.auto_picker.picks_for(bout, automatic)
    for seat, order in orders.items():
        hands[seat].lock(order)
    return True


async def save(tx: Transaction, bout: Bout) -> None:
    await bouts.save(tx.db, bout)
    await cards.close_settled(tx, f"bout {bout.id}")
    due_at = waiting.next_due(bout, tx.wall_time)
    if due_at != bout.due_at:
        await tx.set_timer(bouts.TIMER, bout.id, due_at, background=bout.state.terms.quiet)
        bout.due_at = due_at


async def update_status(tx: Transaction, bout: Bout) -> None:
    """Set the bout's status to what it now waits for, or end it, and prompt the players."""
    state = bout.state
    if not state.status.live:
        return
    await _spend_as_ordered(tx, bout)
    if any(fudge_points.spend_changes_outcome(bout, seat) for seat in bout.seats):
        state.status = Status.WAITING_FOR_SPEND
    elif bout.position.outcome:
        await _end(tx, bout)
    elif state.status is not Status.WAITING_FOR_GM:
        state.status = Status.PICKING
        _follow_standing_orders(bout, tx.wall_time)
    _prompt_players(tx, bout)
    if state.status is Status.ENDED:
        send_result(tx, bout)


async def _spend_as_ordered(tx: Transaction, bout: Bout) -> None:
    for seat, hand in enumerate(bout.state.hands):
        if hand.spend is Spend.NEVER:
            hand.may_spend = False
        elif hand.spend is Spend.ON_ANY_WOUND:
            await fudge_points.spend_on_every_wound(tx, bout, seat)
        elif hand.spend is Spend.TO_STAY_IN or waiting.on_their_own(bout, seat, tx.wall_time):
            await fudge_points.spend_to_stay_in(tx, bout, seat)


def _follow_standing_orders(bout: Bout, wall: float) -> None:
    """Lock each standing order that is due. A seat that is left without one is prompted."""
    for seat in waiting.without_orders(bout):
        hand = bout.state.hands[seat]
        if hand.next_order is None or obstacle_to_orders(bout, seat):
            continue
        asks_first = hand.spend is Spend.ASK and not waiting.on_their_own(bout, seat, wall)
        if not (asks_first and fudge_points.offers(bout, seat)):
            hand.lock(hand.next_order)


def _prompt_players(tx: Transaction, bout: Bout) -> None:
    """A seat may come to be awaited later than the rest, as when a GM heals its fighter."""
    state = bout.state
    if has_moved_on := state.asked != (state.status, state.revision):
        state.asked = (state.status, state.revision)
        waiting.start_deadline(bout, tx.play_time)
    awaited = waiting.awaited(bout, tx.wall_time)
    for seat, hand in enumerate(state.hands):
        hand.needs_prompt |= has_moved_on
        if hand.needs_prompt and seat in awaited:
            prompt(tx, bout, seat, Occasion.NEW_PASS)
        elif has_moved_on:
            redraw_screen(tx, bout.id, seat)


async def _wait_for_gm(tx: Transaction, bout: Bout) -> None:
    bout.state.status = Status.WAITING_FOR_GM
    _prompt_players(tx, bout)
    announce(tx, bout, GmWanted, orders=stored_orders(bout))


async def _end(tx: Transaction, bout: Bout) -> None:
    state = bout.state
    state.status, state.paused_at = Status.ENDED, None
    for seat, hand in enumerate(state.hands):
        hand.orders_cleared = hand.next_order is not None
        # Picks for a pass that will never be ridden stay secret for good.
        hand.order, hand.words, hand.standing, hand.repeat = None, None, [], None
        is_asked = bout.riders[seat].player_id is not None and not state.terms.paced
        hand.may_spend &= is_asked and state.terms.carry is not None
    await scoring.sync_ledger(tx, bout)
    await carryover.record_exit(tx, bout)
