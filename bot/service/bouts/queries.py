"""Looks up bouts, seats and ridden passes."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import NamedTuple

from bot.errors import NotAllowed, NotFound, TooLate
from bot.rules.contest import AnyContest
from bot.service.bouts import fudge_points, waiting
from bot.service.bouts.views import BoutView, SeatRef, SeatView, public_view, seat_view
from bot.service.context import Actor, Clock, Services
from bot.store import bouts, passes
from bot.store.bout_models import Bout
from bot.store.session import Session

PAGE_BOUTS = 5

_OUT_OF_DATE = "That was out of date, so nothing changed. This is how things stand."


class StalePrompt(TooLate):
    """The prompt is out of date. Carries the current one, so that the player can answer that."""

    def __init__(self, current: SeatView, why: str = _OUT_OF_DATE) -> None:
        super().__init__(why)
        self.current = current


async def find(db: Session, guild_id: int, bout_id: int) -> Bout:
    bout = await bouts.get(db, guild_id, bout_id)
    if bout is None:
        raise NotFound(f"This server has no bout {bout_id}. /bouts lists those under way.")
    return bout


def require_live(bout: Bout) -> Bout:
    if not bout.state.status.live:
        raise TooLate(f"Bout {bout.id} is over. /bouts lists those still under way.")
    return bout


async def live_seats(db: Session, guild_id: int, knight_id: int) -> AsyncIterator[tuple[Bout, int]]:
    """Yield each live bout of a knight, with their seat.

    Each is read as its turn comes, since what the caller does to one bout can change another.
    """
    for listed in await bouts.of_knight(db, guild_id, knight_id, live=True):
        bout = await find(db, guild_id, listed.id)
        if bout.state.status.live and (seat := bout.seat_of(knight_id)) is not None:
            yield bout, seat


def _seats_to_play(bout: Bout, actor: Actor) -> list[int]:
    if bout.state.terms.paced:
        raise NotAllowed(f"Bout {bout.id} rides by itself. Use Set tactics, on its tourney's card.")
    return bout.seats_of(actor.user_id)


def own_seat(bout: Bout, actor: Actor, wall: float) -> int:
    """Return the member's seat, preferring one that is awaited, then one offered a Fudge point."""
    seats = _seats_to_play(bout, actor)
    if not seats:
        raise NotAllowed("That button is for the knights in this bout. /joust starts your own.")
    awaited = waiting.awaited(bout, wall)
    return max(seats, key=lambda seat: (seat in awaited, bool(fudge_points.offers(bout, seat))))


def require_own_seat(bout: Bout, actor: Actor, seat: int) -> None:
    if seat not in _seats_to_play(bout, actor):
        raise NotAllowed("That prompt is for a knight whom you do not play. /bouts lists yours.")


async def find_seat(db: Session, clock: Clock, actor: Actor, ref: SeatRef) -> Bout:
    """The bout, if the seat is the member's own and the prompt is the current one."""
    bout = await find(db, actor.guild_id, ref.bout_id)
    require_own_seat(bout, actor, ref.seat)
    if ref.revision != bout.state.revision:
        raise StalePrompt(seat_view(bout, ref.seat, clock))
    return bout


async def position_of(services: Services, guild_id: int, bout_id: int) -> AnyContest:
    return (await find(services.db.reader, guild_id, bout_id)).position


class BoutsPage(NamedTuple):
    bouts: list[BoutView]
    has_more: bool


async def under_way(services: Services, guild_id: int, before: int | None = None) -> BoutsPage:
    found = await bouts.live_in(services.db.reader, guild_id, PAGE_BOUTS + 1, before)
    views = [public_view(bout, services.clock) for bout in found[:PAGE_BOUTS]]
    return BoutsPage(views, has_more=len(found) > PAGE_BOUTS)


class DiceView(NamedTuple):
    bout: BoutView
    """As it is now, but with the GM's reasons for the pass that is shown."""
    commitment: str
    seed: str | None
    """None while the seed is in use, and so secret."""
    ridden: AnyContest | None
    undone: bool


async def get_dice(
    services: Services, guild_id: int, bout_id: int, number: int, prefix: str
) -> DiceView:
    """The seed whose commitment starts with `prefix`, and pass `number` if it rolled that."""
    bout = await find(services.db.reader, guild_id, bout_id)
    for place, seed in reversed(list(enumerate(bout.state.seeds))):
        committed = seed.commitment
        if committed.startswith(prefix):
            in_use = bout.state.status.live and seed is bout.state.seeds[-1]
            stored = await passes.rolled_with(services.db.reader, bout, number, place)
            stands = stored is not None and not stored.undone
            reasons = tuple(r for r in bout.state.reasons if stands and r.number == number)
            return DiceView(
                replace(public_view(bout, services.clock), reasons=reasons),
                committed,
                None if in_use else seed.secret,
                stored.record if stored else None,
                stored is not None and stored.undone,
            )
    raise NotFound("I no longer have those dice, as my host has restored an older backup.")


async def get_rounds(
    services: Services, guild_id: int, bout_id: int, numbers: range, prefix: str
) -> list[DiceView]:
    """The dice of the rounds that were told in one post."""
    found = []
    for number in numbers or [numbers.start]:
        found.append(await get_dice(services, guild_id, bout_id, number, prefix))
        if not found[-1].ridden:
            raise NotFound("I no longer have those dice.")
    return found
