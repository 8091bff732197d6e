"""Standing orders: future picks, when to spend Fudge points, being away, and automatic picks."""

from typing import NamedTuple

from bot.errors import BadInput, NeedsChoice, NotFound, OverLimit
from bot.service.bouts import carryover, engine, picks
from bot.service.bouts.queries import find_seat, require_live
from bot.service.bouts.views import SeatRef, SeatView, seat_view
from bot.service.context import Actor, Services, Transaction
from bot.store import bouts, users
from bot.store.bout_models import Bout, Spend, Status, StoredOrder
from bot.store.bouts import BoutHeading
from bot.store.guilds import DAY
from bot.store.users import User

MAX_STANDING_ORDERS = 12
MAX_DAYS_AWAY = 365


class StandingOrders(NamedTuple):
    """A player's standing orders for one bout. None leaves a part unchanged."""

    ref: SeatRef
    picks: list[StoredOrder] | None
    """The first is for this pass, and the last repeats. An empty list clears them."""
    trusting: bool
    spend: Spend | None


class Preferences(NamedTuple):
    """A member's preferences for every bout. None leaves a preference unchanged."""

    dms: bool | None
    reminders: bool | None
    changes_away: bool = False
    away_until: float | None = None


class OrdersResult(NamedTuple):
    seat: SeatView | None
    away_until: float | None
    user: User


async def seat_for(
    services: Services, actor: Actor, bout_id: int | None, needed: bool
) -> SeatView | None:
    """Return the member's seat in the given bout, or in their only live bout.

    If there is no such bout, refuse when `needed` and return None otherwise.
    """
    if bout_id is not None:
        return await picks.prompt_for(services, actor, bout_id)
    views = await picks.prompts_of(services, actor.user_id, actor.guild_id)
    if len({view.bout.id for view in views}) == 1:
        return max(views, key=lambda view: view.rider.awaited)
    if needed and views:
        live = await bouts.live_for_player(services.db.reader, actor.user_id, actor.guild_id)
        choices = [(BoutHeading.of(bout).title, bout.id) for bout in live]
        raise NeedsChoice("You are in several bouts. Which one?", "bout", choices)
    if needed:
        raise NotFound("You are in no bout to give orders for. /joust starts one.")
    return None


async def set_orders(
    services: Services, actor: Actor, plan: StandingOrders | None, preferences: Preferences
) -> OrdersResult:
    async with services.transaction(actor) as tx:
        await users.ensure_user(tx.db, actor.user_id)
        user = await users.set_preferences(
            tx.db, actor.user_id, preferences.dms, preferences.reminders
        )
        if preferences.changes_away:
            await _set_away(tx, actor, preferences.away_until)
        seat = await _apply_standing_orders(tx, actor, plan) if plan else None
        until = await users.away_until(tx.db, actor.guild_id, actor.user_id)
    return OrdersResult(seat, until if until and until > tx.wall_time else None, user)


async def _apply_standing_orders(tx: Transaction, actor: Actor, plan: StandingOrders) -> SeatView:
    bout = require_live(await find_seat(tx.db, tx.services.clock, actor, plan.ref))
    hand = bout.state.hands[plan.ref.seat]
    was_locked = hand.order is not None
    if plan.picks is not None or plan.trusting:
        _set_picks(bout, plan.ref.seat, plan.picks or [], plan.trusting)
    if plan.spend:
        hand.spend, hand.spend_chosen = plan.spend, True
    # A player who leaves picks does not want the bout to wait on a Fudge point question.
    if plan.picks and not hand.spend_chosen and hand.spend is Spend.ASK:
        hand.spend = Spend.TO_STAY_IN
    if was_locked:
        await picks.redraw_prompt(tx, actor, plan.ref)
    hand.needs_prompt |= was_locked or bool(plan.picks)
    given = seat_view(bout, plan.ref.seat, tx.services.clock)
    await engine.advance(tx, bout)
    return given


def _set_picks(bout: Bout, seat: int, typed: list[StoredOrder], trusting: bool) -> None:
    if len(typed) > MAX_STANDING_ORDERS:
        raise OverLimit(f"Orders may list at most {MAX_STANDING_ORDERS} picks.")
    hand = bout.state.hands[seat]
    hand.standing = [picks.legal_order(bout.position, seat, pick) for pick in typed]
    hand.repeat = hand.standing[-1] if hand.standing else None
    hand.trusting, hand.absent, hand.left_server = trusting, False, False
    hand.orders_cleared = False
    hand.has_picked |= trusting or bool(typed)
    if (typed or not hand.by_hand) and bout.state.status is Status.PICKING:
        hand.order = None


async def _set_away(tx: Transaction, actor: Actor, until: float | None) -> None:
    """Mark the member as away until a time, or as back if `until` is None.

    While away, their knights follow their orders or pick for themselves. Coming back also stops the
    automatic picks that a missed deadline began.
    """
    if until is not None and until <= tx.wall_time:
        raise BadInput("That time has already passed. Give one to come, such as 5 days.")
    if until is not None and until > tx.wall_time + MAX_DAYS_AWAY * DAY:
        raise OverLimit(f"You can be away for at most {MAX_DAYS_AWAY} days at a time.")
    await users.set_away(tx.db, actor.guild_id, actor.user_id, until)
    for bout in await bouts.live_for_player(tx.db, actor.user_id, actor.guild_id):
        if until is None:
            for seat in bout.seats_of(actor.user_id):
                bout.state.hands[seat].absent = False
        await carryover.save_and_wake(tx, bout)
