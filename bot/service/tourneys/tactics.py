"""Setting a knight's tactics for a paced tourney, and following them in a bout."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.errors import IllegalMove, NotAllowed, NotFound, OverLimit, TooLate
from bot.rules.catalog import CONTESTS
from bot.rules.names import clean_text
from bot.service.bouts.queries import live_seats
from bot.service.bouts.standing_orders import MAX_STANDING_ORDERS
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.log import log_action
from bot.service.tourneys.queries import load
from bot.store import guilds, speeches, tactics
from bot.store.bout_models import Bout, StoredOrder
from bot.store.session import Session
from bot.store.speeches import Spoken
from bot.store.tactics import Tactics
from bot.store.tourney_models import UNFINISHED, Entrant, LoadedTourney, TourneyRecord

MAX_WORDS = 200
_SPEAKERS_IN_A_PASS = 4


class TacticsView(NamedTuple):
    loaded: LoadedTourney
    knight: Entrant
    tactics: Tactics


async def knights_of(
    services: Services, actor: Actor, tourney_id: int
) -> tuple[LoadedTourney, list[Entrant]]:
    """The knights whose tactics a member sets: their own, and for a GM those with no player."""
    return await _knights_of(services.db.reader, actor, tourney_id)


async def view(services: Services, actor: Actor, tourney_id: int, knight_id: int) -> TacticsView:
    return await _view(services.db.reader, actor, tourney_id, knight_id)


async def _knights_of(
    db: Session, actor: Actor, tourney_id: int
) -> tuple[LoadedTourney, list[Entrant]]:
    loaded = await load(db, actor.guild_id, tourney_id, *UNFINISHED)
    if loaded.record.config.pace is None:
        raise NotAllowed(f"{loaded.record.name} has no pace, so you pick as each pass comes.")
    is_gm = actor.is_gm((await guilds.get(db, actor.guild_id)).settings)
    riding = [knight for knight in loaded.entrants.values() if not knight.withdrawn]
    theirs = [knight for knight in riding if knight.player_id == actor.user_id]
    theirs += [knight for knight in riding if is_gm and knight.player_id is None]
    if loaded.fixtures:
        theirs = [knight for knight in theirs if loaded.progress.may_ride_again(knight.knight_id)]
    if not theirs:
        raise NotFound(f"You have no knight in {loaded.record.name} with a bout to come.")
    return loaded, theirs


async def _view(db: Session, actor: Actor, tourney_id: int, knight_id: int) -> TacticsView:
    loaded, theirs = await _knights_of(db, actor, tourney_id)
    knight = next((knight for knight in theirs if knight.knight_id == knight_id), None)
    if knight is None:
        raise NotAllowed(f"That is not a knight of yours in {loaded.record.name}.")
    found = await tactics.of_knights(db, loaded.record, [knight_id])
    return TacticsView(loaded, knight, found.get(knight_id, Tactics(actor.user_id)))


async def save(
    services: Services, actor: Actor, seen: TacticsView, picks: Sequence[StoredOrder], words: str
) -> TacticsView:
    if len(picks) > MAX_STANDING_ORDERS:
        raise OverLimit(f"Tactics may list at most {MAX_STANDING_ORDERS} picks. The last repeats.")
    record, knight = seen.loaded.record, seen.knight
    order_type = CONTESTS[record.config.kind].order_type
    orders = [order_type.parse(pick).model_dump(mode="json") for pick in picks]
    new = Tactics(actor.user_id, orders, clean_text(words, MAX_WORDS, "Your words") or None)
    async with services.transaction(actor) as tx:
        now = await _view(tx.db, actor, record.id, knight.knight_id)
        async for bout, _ in live_seats(tx.db, tx.guild_id, knight.knight_id):
            if bout.state.terms.tourney_id == record.id and bout.has_begun:
                raise TooLate(f"{knight.name} is riding now. Change tactics once the bout is over.")
        await tactics.put(tx.db, record, knight.knight_id, new)
        if now.knight.player_id is None:
            act = f"set the tactics of {{knight}} in tourney {record.id}"
            await log_action(tx, actor, act, knight_id=knight.knight_id)
    return now._replace(tactics=new)


def aimed(pick: StoredOrder, seats: Mapping[int, int]) -> StoredOrder:
    """The pick with its target's seat for their id, or with no target if they are not there."""
    target = pick.get("target")
    return pick | {"target": seats.get(target)} if isinstance(target, int) else pick


async def follow(
    tx: Transaction, record: TourneyRecord, bout: Bout, automatic: Mapping[int, StoredOrder]
) -> None:
    """Lock every order for the next pass: by tactics where they apply, and else `automatic`."""
    ridden = bout.state.contest.ridden
    found = await tactics.of_knights(tx.db, record, [rider.knight_id for rider in bout.riders])
    given = {s: found[r.knight_id] for s, r in enumerate(bout.riders) if r.knight_id in found}
    for seat, order in automatic.items():
        planned = _planned(bout, seat, given[seat].picks) if seat in given else None
        hand = bout.state.hands[seat]
        hand.lock(order if planned is None else planned)
        hand.has_picked = hand.player_id is not None  # Entering counts as picking.
    # Each knight speaks once in a bout, and in a crowd they take turns.
    spoken = [Spoken(seat, each.user_id, each.words) for seat, each in given.items() if each.words]
    turn = spoken[ridden * _SPEAKERS_IN_A_PASS :][:_SPEAKERS_IN_A_PASS]
    await speeches.put(tx.db, bout, ridden + 1, [each for each in turn if each.seat in automatic])


def _planned(bout: Bout, seat: int, picks: Sequence[StoredOrder]) -> StoredOrder | None:
    """None if there is no pick, or it cannot be ridden, as when its crest has gone."""
    if not picks:
        return None
    position = bout.position
    standing = {bout.riders[s].knight_id: s for s in bout.seats if position.is_fighting(s)}
    pick = aimed(picks[min(position.ridden, len(picks) - 1)], standing)
    try:
        position.check(seat, position.order_type.parse(pick))
    except IllegalMove:
        return None
    return pick
