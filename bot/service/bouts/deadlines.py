"""Handles a bout's timer: automatic picks, delayed DMs, reminders and missed deadlines."""

from bot.service.bouts import engine, fudge_points, lifecycle, waiting
from bot.service.bouts.notices import BoutNews, GmWanted, Occasion, announce, prompt
from bot.service.bouts.views import obstacle_to_orders
from bot.service.context import Services, Transaction
from bot.store import bouts
from bot.store.bout_models import Bout, Status, StoredOrder
from bot.store.guilds import MissedDeadline
from bot.store.timers import Timer

_MAX_NAMED = 4


async def on_timer(services: Services, timer: Timer) -> None:
    """Make any automatic picks, act on a due reminder or deadline, and advance the bout.

    The slow parts, picking and asking Discord, are done before the transaction opens.
    """
    seen = await bouts.get(services.db.reader, timer.guild_id, timer.subject_id)
    picks = await _auto_picks(services, seen) if seen else {}
    gone = await _players_gone(services, seen) if seen else set()
    async with services.transaction(timer.guild_id) as tx:
        bout = await bouts.get(tx.db, timer.guild_id, timer.subject_id)
        if bout is None or seen is None:
            await tx.set_timer(timer.kind, timer.subject_id, None)
            return
        if bout.position == seen.position:
            for seat in picks.keys() & waiting.auto_picking_seats(bout, tx.wall_time):
                bout.state.hands[seat].lock(picks[seat])
        await _handle_due_times(tx, bout, gone)


async def _auto_picks(services: Services, bout: Bout) -> dict[int, StoredOrder]:
    seats = waiting.auto_picking_seats(bout, services.clock.wall())
    return await services.auto_picker.picks_for(bout, seats)


async def _players_gone(services: Services, bout: Bout) -> set[int]:
    if bout.state.terms.unattended or not waiting.is_due(
        bout.state.deadline, services.clock.play()
    ):
        return set()
    late = {bout.riders[seat].player_id for seat in waiting.awaited(bout, services.clock.wall())}
    return {
        player for player in late if player and not await services.is_member(bout.guild_id, player)
    }


async def _handle_due_times(tx: Transaction, bout: Bout, gone: set[int]) -> None:
    state, news = bout.state, None
    running = state.status.live and state.paused_at is None
    if running and waiting.is_due(state.deadline, tx.play_time):
        if state.status is Status.WAITING_FOR_GM:
            await engine.advance_past_gm(tx, bout)
            return
        news = await _miss_deadline(tx, bout, gone)
    elif running and waiting.is_due(state.remind_at, tx.play_time):
        _remind(tx, bout)
    elif running:
        _send_delayed_dms(tx, bout)
    await engine.advance(tx, bout, news)


def _send_delayed_dms(tx: Transaction, bout: Bout) -> None:
    """Also call anyone whom no post has named, as when their absence has ended in an outage."""
    hands, now, awaited = bout.state.hands, tx.play_time, waiting.awaited(bout, tx.wall_time)
    seats = [s for s in awaited if hands[s].needs_prompt or waiting.is_due(hands[s].dm_at, now)]
    _call_again(tx, bout, seats, Occasion.UNANSWERED, "It is the turn of")


def _remind(tx: Transaction, bout: Bout) -> None:
    bout.state.remind_at = None
    seats = [s for s in waiting.awaited(bout, tx.wall_time) if bout.riders[s].wants_reminders]
    _call_again(tx, bout, seats, Occasion.REMINDER, "Time is running out for")


def _call_again(
    tx: Transaction, bout: Bout, seats: list[int], occasion: Occasion, lead_in: str
) -> None:
    """Prompt these seats by DM, or name them in the channel if DMs do not reach their players."""
    in_channel = []
    for seat in seats:
        bout.state.hands[seat].dm_at = None
        if bout.riders[seat].is_reached_by_dm:
            prompt(tx, bout, seat, occasion)
        else:
            in_channel.append(seat)
    if in_channel:
        announce(tx, bout, BoutNews, text=f"{lead_in} {_names(bout, in_channel)}.")


async def _miss_deadline(tx: Transaction, bout: Bout, gone: set[int]) -> str | None:
    state, late = bout.state, waiting.awaited(bout, tx.wall_time)
    waiting.start_deadline(bout, tx.play_time)
    if not late:
        return None
    if state.status is Status.WAITING_FOR_SPEND:
        for seat in late:
            await fudge_points.spend_to_stay_in(tx, bout, seat)
        return f"With no answer in time, a Fudge point keeps {_names(bout, late)} in the saddle."
    for seat in late:
        # Their standing order waited only for an answer about a Fudge point.
        if state.hands[seat].next_order is not None and not obstacle_to_orders(bout, seat):
            state.hands[seat].may_spend = False
            late = [other for other in late if other != seat]
    if not late:
        return None
    just_left = [
        seat
        for seat in late
        if bout.riders[seat].player_id in gone and not state.hands[seat].left_server
    ]
    if just_left:
        await report_leavers(tx, bout, just_left)
        return None
    return await _apply_policy(tx, bout, late)


async def report_leavers(tx: Transaction, bout: Bout, seats: list[int]) -> None:
    """Tell the GM that these seats' players have left the server.

    The GM has one more deadline to decide, and then the usual policy applies.
    """
    for seat in seats:
        bout.state.hands[seat].left_server = True
    text = f"The player of {_names(bout, seats)} has left the server."
    announce(tx, bout, GmWanted, text=text, gone=seats)


async def _apply_policy(tx: Transaction, bout: Bout, late: list[int]) -> str | None:
    state, position = bout.state, bout.position
    missed = f"{_names(bout, late)} missed the deadline"
    someone_answered = any(position.is_fighting(seat) and seat not in late for seat in bout.seats)
    if state.terms.missed_deadline is MissedDeadline.WAIT_FOR_GM:
        state.deadline = state.remind_at = None
        text = f"{missed}. The bout waits for a pick, or for the GM to extend or forfeit it."
        announce(tx, bout, GmWanted, text=text)
        return None
    if state.terms.missed_deadline is MissedDeadline.FORFEIT and someone_answered:
        lifecycle.give_up(bout, *late)
        return f"{missed}, which is a forfeit."
    for seat in late:
        state.hands[seat].absent = True
        prompt(tx, bout, seat, Occasion.MISSED)
    return f"{missed}, and will pick for themselves until their player is back."


def _names(bout: Bout, seats: list[int]) -> str:
    if len(seats) > _MAX_NAMED:
        return f"{len(seats)} knights"
    return " and ".join(bout.riders[seat].name for seat in seats)
