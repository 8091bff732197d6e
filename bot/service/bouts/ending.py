"""What players can do about a bout's end: give up, ride on after a draw, take the record away."""

import json
from collections.abc import Sequence

from bot.errors import NotAllowed, OverLimit, TooLate
from bot.files.bout_file import Proof, SeedProof, Written
from bot.files.export import write_bout, write_undone
from bot.rules.dice import commitment
from bot.rules.sheet import Change
from bot.service.bouts import flow, opening, waiting
from bot.service.bouts.finding import find, find_seat, own_seat, require_live
from bot.service.bouts.views import SeatRef
from bot.service.yard import Actor, Work, Yard
from bot.store import bouts, passes
from bot.store.bout import Bout, Status
from bot.store.passes import StoredPass

MOST_FILE_BYTES = 10_000_000
"""Discord takes this much in any server."""


def give_up(bout: Bout, seat: int) -> None:
    bout.state.changes.append((seat, Change(concede=True)))


async def forfeit(work: Work, bout: Bout, seat: int, news: str) -> None:
    if not bout.position.is_fighting(seat):
        raise TooLate(f"{bout.riders[seat].name} is already out of this bout.")
    give_up(bout, seat)
    await flow.advance(work, bout, news)


async def forfeit_everywhere(work: Work, knight_id: int, news: str) -> int:
    """Returns how many bouts the knight was still fighting in."""
    forfeited = 0
    for listed in await bouts.of_knight(work.db, work.guild_id, knight_id, live=True):
        # Read afresh, as the end of one bout can change another.
        bout = await find(work.db, work.guild_id, listed.id)
        seat = bout.seat_of(knight_id)
        if seat is not None and bout.state.status.live and bout.position.is_fighting(seat):
            await forfeit(work, bout, seat, news)
            forfeited += 1
    return forfeited


async def concede(yard: Yard, actor: Actor, ref: SeatRef) -> None:
    async with yard.work(actor.guild_id) as work:
        bout = require_live(await find_seat(work.db, yard.clock, actor, ref))
        await forfeit(work, bout, ref.seat, f"{bout.riders[ref.seat].name} concedes.")


async def ride_on(yard: Yard, actor: Actor, bout_id: int) -> bool:
    """Agree to go on to a clear winner. True once every player has."""
    async with yard.work(actor.guild_id) as work:
        bout = await find(work.db, actor.guild_id, bout_id)
        state, seat = bout.state, own_seat(bout, actor, work.wall)
        going_on = state.contest.ridden_on()
        in_time = state.status is Status.ENDED and not waiting.has_come(state.deadline, work.play)
        if not (going_on and bout.position.ridden_on() and in_time) or state.terms.tourney_id:
            raise TooLate("This bout can no longer be ridden on. Rematch starts a new one.")
        unasked = not state.hands[seat].would_ride_on
        for mine in bout.seats_of(actor.user_id):
            state.hands[mine].would_ride_on = True
        others = [s for s in bout.seats if not _would_ride_on(bout, s)]
        if others:
            news = f"{bout.riders[seat].name} would ride on to a clear winner."
            await flow.advance(work, bout, news if unasked else None, calls=others)
            return False
        state.contest = going_on
        for hand in state.hands:
            hand.repeat = {} if hand.would_ride_on and not going_on.has_choices else None
        await opening.reopen(work, bout, "The knights will not have a draw, and ride on.")
    return True


def _would_ride_on(bout: Bout, seat: int) -> bool:
    hand = bout.state.hands[seat]
    return hand.would_ride_on or hand.trusting or hand.player_id is None


async def download(
    yard: Yard, guild_id: int, bout_id: int, most_bytes: int = MOST_FILE_BYTES
) -> Written:
    """A bout under way is refused, as its seed would tell the dice to come."""
    bout = await find(yard.db.reader, guild_id, bout_id)
    if bout.state.status.live:
        raise NotAllowed("A bout can be downloaded once it has ended.")
    stored = await passes.of_bout(yard.db.reader, bout)
    return await yard.workshop.run(_write_within, bout, stored, most_bytes)


def _write_within(bout: Bout, stored: Sequence[StoredPass], most_bytes: int) -> Written:
    written = _write_down(bout, stored)
    if len(json.dumps(written)) > most_bytes:
        limit = f"{most_bytes / 1e6:g} MB"
        raise OverLimit(f"Bout {bout.id} is too long for a file: I can send at most {limit}.")
    return written


def _write_down(bout: Bout, stored: Sequence[StoredPass]) -> Written:
    seeds = bout.state.seeds
    # Passes ridden since `bout` was read would belong to a seed that it does not reveal.
    revealed = [ridden for ridden in stored if ridden.seed < len(seeds)]
    proof = Proof(
        seeds=[
            SeedProof(
                commitment=commitment(bytes.fromhex(seed.secret)),
                seed=seed.secret,
                first_pass=seed.first_pass,
            )
            for seed in seeds
        ],
        undone=[write_undone(p.record, p.seed) for p in revealed if p.undone],
    )
    standing = [ridden.record for ridden in revealed if not ridden.undone]
    return write_bout([rider.name for rider in bout.riders], standing, bout.position, proof)
