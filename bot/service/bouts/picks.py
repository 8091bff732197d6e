"""A player's answers to a prompt."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.errors import BadInput, IllegalMove, NotAllowed, OverLimit, TooLate
from bot.rules.contest import AnyContest
from bot.rules.names import clean_text
from bot.rules.sheet import Change
from bot.service import cards
from bot.service.bouts import engine, fudge_points, scoring
from bot.service.bouts.history import with_history
from bot.service.bouts.notices import Occasion, Prompt, redraw_screen
from bot.service.bouts.queries import (
    StalePrompt,
    find,
    find_seat,
    own_seat,
    require_live,
    require_own_seat,
)
from bot.service.bouts.views import SeatRef, SeatView, seat_view
from bot.service.context import Actor, Clock, Services, Transaction
from bot.service.renown import title
from bot.service.screens import Seat
from bot.store import bouts, challenges, outbox, users
from bot.store import cards as posted_cards
from bot.store.bout_models import Bout, SeatState, Status, StoredOrder
from bot.store.cards import PostedCard
from bot.store.outbox import Address
from bot.store.session import Session

MAX_WORDS = 1500


class PromptChanged(cards.CardEdit):
    """Redraws a prompt whose locked pick was changed."""

    ref: SeatRef
    user_id: int | None


async def redraw_prompt(tx: Transaction, actor: Actor, ref: SeatRef) -> None:
    """The message that was tapped is queued too, in case a crash cuts off the tap's answer."""
    redraw_screen(tx, ref.bout_id, ref.seat)
    changed = PromptChanged(ref=ref, user_id=actor.user_id)
    for subject in (cards.prompt_subject(ref.bout_id, ref.seat), _reply_subject(ref)):
        await cards.refresh(tx, subject, changed)


def _reply_subject(ref: SeatRef) -> str:
    return f"{cards.replies_subject(ref.bout_id, ref.seat)} {ref.revision}"


async def remember_reply(
    services: Services, actor: Actor, locked: SeatView, channel_id: int, message_id: int
) -> None:
    """Keep the reply to a typed pick current, and close the one that it replaces."""
    ref, subject = locked.ref, _reply_subject(locked.ref)
    async with services.transaction(actor) as tx:
        bout = await find(tx.db, tx.guild_id, ref.bout_id)
        if not bout.state.status.live or bout.state.revision != ref.revision:
            return
        await cards.close(tx, subject, "A later pick replaced this one.")
        await posted_cards.remove(tx.db, tx.guild_id, cards.replies_subject(ref.bout_id, ref.seat))
        await posted_cards.put(tx.db, PostedCard(tx.guild_id, subject, channel_id, message_id))
        if bout.state.hands[ref.seat].order != locked.order:
            await redraw_prompt(tx, actor, ref)


async def prompt_for(services: Services, actor: Actor, bout_id: int) -> SeatView:
    bout = await find(services.db.reader, actor.guild_id, bout_id)
    view = seat_view(bout, own_seat(bout, actor, services.clock.wall()), services.clock)
    if not view.rider.offers:
        require_live(bout)
    return view


async def prompt_at(services: Services, actor: Actor, ref: SeatRef) -> SeatView:
    bout = await find_seat(services.db.reader, services.clock, actor, ref)
    view = seat_view(bout, ref.seat, services.clock)
    if not bout.state.status.live:
        raise StalePrompt(view)
    return view


async def open_prompt(
    services: Services, actor: Actor, ref: SeatRef, shown: int | None = None
) -> SeatView:
    """The prompt, if it takes a pick now."""
    bout = await find_seat(services.db.reader, services.clock, actor, ref)
    return _require_open(seat_view(bout, ref.seat, services.clock), shown)


async def own_ref(services: Services, actor: Actor, bout_id: int) -> SeatRef:
    bout = await find(services.db.reader, actor.guild_id, bout_id)
    return SeatRef(bout_id, own_seat(bout, actor, services.clock.wall()), bout.state.revision)


async def seat_now(services: Services, actor: Actor, seat: Seat) -> SeatView:
    """The member's own seat as it stands, with all that its prompt shows."""
    bout = await find(services.db.reader, actor.guild_id, seat.bout_id)
    if seat.number not in bout.seats_of(actor.user_id):
        raise NotAllowed("That knight has another player now. /bouts lists yours.")
    view = await with_history(services, seat_view(bout, seat.number, services.clock))
    if bout.state.status.live:
        return view
    rematch = await challenges.rematch_of(
        services.db.reader, actor.guild_id, bout.id, actor.user_id, services.clock.play()
    )
    return view._replace(rematch_from=rematch.challenger_id if rematch else None)


async def prompts_of(
    services: Services, user_id: int, guild_id: int | None = None
) -> list[SeatView]:
    """Every seat that a user plays in a bout under way, in one server or in all."""
    live = await bouts.live_for_player(services.db.reader, user_id, guild_id)
    return [
        seat_view(bout, seat, services.clock) for bout in live for seat in bout.seats_of(user_id)
    ]


async def dm_channels_in_play(services: Services) -> list[int]:
    return await bouts.dm_channels_in_play(services.db.reader)


async def lock(
    services: Services,
    actor: Actor,
    ref: SeatRef,
    typed: Mapping[str, object],
    repeat: bool = False,
    shown: int | None = None,
) -> SeatView:
    """Lock in a seat's pick and advance the bout.

    A tap gives the fingerprint that its message had `shown`, and replaces no other pick.
    Returns the prompt as the pick left it, before any pass that it triggered.
    """
    async with services.transaction(actor) as tx:
        bout = await _open_for_picks(tx.db, services.clock, actor, ref, shown)
        hand = bout.state.hands[ref.seat]
        if hand.order is None:
            credit = partial(services.rate_limit.credit_pick, actor.guild_id, actor.user_id)
            tx.after_commit.append(credit)
        else:
            await redraw_prompt(tx, actor, ref)
        hand.lock(legal_order(bout.position, ref.seat, typed), by_hand=True)
        hand.has_picked = True
        _resume_control(hand)
        # Where there is nothing to pick, the only choice is between one pass and all of them.
        if repeat or not bout.position.has_choices:
            hand.repeat = hand.order if repeat else None
        locked = seat_view(bout, ref.seat, services.clock)
        await engine.advance(tx, bout)
    return locked


async def require_prompted(services: Services, actor: Actor, view: SeatView) -> None:
    """Refuse a typed pick if the current pass's prompt has not been sent yet.

    A typed pick names no pass, so one that arrives before the prompt was meant for the last pass.
    """
    if not view.bout.revision:
        return
    lane = Address.of_user(actor.guild_id, actor.user_id).lane
    unsent = await outbox.notices_in(services.db.reader, lane, Prompt.__name__)
    if any(
        prompt.occasion is Occasion.NEW_PASS
        and SeatRef(prompt.bout_id, prompt.seat, prompt.revision) == view.ref
        for prompt in map(Prompt.model_validate_json, unsent)
    ):
        raise TooLate("The bout has just moved on, so I did not take that. A new prompt is coming.")


async def lock_auto_pick(services: Services, actor: Actor, ref: SeatRef, shown: int) -> SeatView:
    bout = await _open_for_picks(services.db.reader, services.clock, actor, ref, shown)
    order = await services.auto_picker.pick(bout, ref.seat)
    return await lock(services, actor, ref, order, shown=shown)


async def add_words(services: Services, actor: Actor, ref: SeatRef, typed: str) -> SeatView:
    lines = [clean_text(line, MAX_WORDS, "Your words") for line in typed.splitlines()]
    words = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(words) > MAX_WORDS:
        raise OverLimit(f"Your words may be at most {MAX_WORDS} characters.")
    async with services.transaction(actor) as tx:
        bout = await _open_for_picks(tx.db, services.clock, actor, ref)
        bout.state.hands[ref.seat].words = words or None
        await engine.advance(tx, bout)
    return seat_view(bout, ref.seat, services.clock)


async def spend_point(services: Services, actor: Actor, ref: SeatRef, cause: str) -> SeatView:
    async with services.transaction(actor) as tx:
        bout = await find_seat(tx.db, services.clock, actor, ref)
        if cause not in (view := seat_view(bout, ref.seat, services.clock)).rider.offers:
            raise StalePrompt(view)
        await fudge_points.spend(tx, bout, ref.seat, cause)
        name = bout.riders[ref.seat].name
        await engine.advance(tx, bout, f"{name} spends a Fudge point: the wound is only a scratch.")
    return seat_view(bout, ref.seat, services.clock)


async def keep_point(services: Services, actor: Actor, ref: SeatRef) -> SeatView:
    async with services.transaction(actor) as tx:
        bout = await find_seat(tx.db, services.clock, actor, ref)
        if not fudge_points.offers(bout, ref.seat):
            raise StalePrompt(seat_view(bout, ref.seat, services.clock))
        bout.state.hands[ref.seat].may_spend = False
        await engine.advance(tx, bout)
    return seat_view(bout, ref.seat, services.clock)


async def concession_stakes(services: Services, actor: Actor, ref: SeatRef) -> tuple[bool, bool]:
    """Whether conceding now would go into the standings, and whether the knight is champion."""
    bout = await find_seat(services.db.reader, services.clock, actor, ref)
    champion = await title.champion(services.db.reader, bout.guild_id, services.clock.wall())
    holds = champion is not None and bout.seat_of(champion.knight_id) == ref.seat
    changes = [*bout.state.changes, (ref.seat, Change(concede=True))]
    conceded = replace(bout.state, status=Status.ENDED, changes=changes)
    return scoring.scores(replace(bout, state=conceded)), holds


async def come_back(services: Services, actor: Actor, bout_id: int, seat: int) -> SeatView:
    """Return a seat to its player's control. The button of any prompt works, however old."""
    async with services.transaction(actor) as tx:
        bout = require_live(await find(tx.db, actor.guild_id, bout_id))
        require_own_seat(bout, actor, seat)
        _resume_control(bout.state.hands[seat])
        await users.set_away(tx.db, actor.guild_id, actor.user_id, None)
        bout.riders[seat] = bout.riders[seat].replace(away_until=None)
        await engine.advance(tx, bout)
    return seat_view(bout, seat, services.clock)


def legal_order(position: AnyContest, seat: int, typed: Mapping[str, object]) -> StoredOrder:
    order = position.order_type.parse(typed)
    try:
        position.check(seat, order)
        position.check_intent(seat, order)
    except IllegalMove as refusal:
        raise BadInput(f"That cannot be done: {refusal}.") from None
    return order.model_dump(mode="json")


def _resume_control(hand: SeatState) -> None:
    hand.absent = hand.trusting = hand.left_server = False


async def _open_for_picks(
    db: Session, clock: Clock, actor: Actor, ref: SeatRef, shown: int | None = None
) -> Bout:
    bout = await find_seat(db, clock, actor, ref)
    _require_open(seat_view(bout, ref.seat, clock), shown)
    return bout


def _require_open(view: SeatView, shown: int | None) -> SeatView:
    if not view.may_pick or shown not in (None, view.fingerprint):
        raise StalePrompt(view)
    return view
