"""What a spectator can do: back a knight, and give a favour."""

from typing import NamedTuple

from bot.errors import NotAllowed, NotFound, OverLimit, TooLate
from bot.odds import squire
from bot.odds.answers import Chances
from bot.odds.play import Play
from bot.rules.names import MAX_NAME, clean_name, clean_text
from bot.service import cards, rate_limit
from bot.service.bouts.queries import find, require_live
from bot.service.bouts.views import BoutView, has_fair_odds, public_view
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.permissions import is_gm_here
from bot.service.notice import Notice
from bot.service.renown.record import REWARD_FOR_A_DRAW
from bot.store import bouts, spectators
from bot.store.bout_models import Bout, Spectator
from bot.store.outbox import Address
from bot.store.session import Session
from bot.store.spectators import Favour

MAX_FAVOURS_WAITING = 3

_LONGEST_ODDS = 50
"""How many times likelier than the other one knight may be to win."""


class Backing(NamedTuple):
    name: str
    chance: float
    reward: int


class FavourOffered(Notice):
    guild_id: int
    bout_id: int
    name: str
    giver: Spectator | None
    """None once the giver has erased their data."""
    calls: int | None = None
    """The player to mention, when it is posted in the channel as DMs do not reach them."""

    @property
    def subject(self) -> str | None:
        return _subject(self.bout_id, self.giver.user_id) if self.giver else None

    @property
    def cost(self) -> int:
        return rate_limit.FAVOUR


class FavourAnswered(Notice):
    name: str
    giver: Spectator | None
    accepted: bool


def _subject(bout_id: int, giver_id: int) -> str:
    return f"bout {bout_id} favour {giver_id}"


@cards.open_while("bout favour", "A favour for bout {0} is no longer on offer.")
async def _is_on_offer(tx: Transaction, bout_id: int, giver_id: int) -> bool:
    bout = await find(tx.db, tx.guild_id, bout_id)
    favour = await _unanswered(tx, bout, giver_id)
    return bout.state.status.live and favour is not None and not bout.riders[favour.seat].favour_of


async def _unanswered(tx: Transaction, bout: Bout, giver_id: int) -> Favour | None:
    offers = await spectators.favours_in(tx.db, bout)
    return next((f for f in offers if f.user_id == giver_id and f.accepted is None), None)


def _spectator(actor: Actor) -> Spectator:
    name = clean_text(actor.name, MAX_NAME, "A display name")
    return Spectator(user_id=actor.user_id, display_name=name or "A spectator")


def reward_for(chances: Chances, seat: int) -> int:
    """The reward for a win at which backing this seat earns `REWARD_FOR_A_DRAW` on average."""
    return round(REWARD_FOR_A_DRAW * sum(chances.win) / chances.win[seat])


async def back(services: Services, actor: Actor, bout_id: int, seat: int) -> Backing:
    """Back a knight at the present odds, in place of any earlier choice in this bout."""
    seen = await find(services.db.reader, actor.guild_id, bout_id)
    _require_open(seen, actor, seat)
    has_npc = not all(rider.player_id for rider in seen.riders)
    if seen.state.terms.paced and has_npc and await is_gm_here(services, actor):
        raise NotAllowed("A GM sets the tactics of NPCs, and so cannot back their bouts.")
    chances = await services.process_pool.run(
        squire.chances,
        seen.position,
        Play.BEST,
        tuple(seen.state.modifiers),
        guild_id=actor.guild_id,
    )
    if min(chances.win) * _LONGEST_ODDS <= max(chances.win):
        raise NotAllowed(f"The odds are {_LONGEST_ODDS} to 1 or more, which is too long to back.")
    async with services.transaction(actor) as tx:
        bout = await find(tx.db, actor.guild_id, bout_id)
        _require_open(bout, actor, seat)
        if (bout.position, bout.state.modifiers) != (seen.position, seen.state.modifiers):
            raise TooLate("The odds have just changed. Press again for the new ones.")
        reward = reward_for(chances, seat)
        await spectators.back(tx.db, bout, _spectator(actor), seat, reward)
    return Backing(bout.riders[seat].name, chances.win[seat], reward)


def _require_open(bout: Bout, actor: Actor, seat: int) -> None:
    _require_spectator(bout, actor, seat)
    if not (bout.state.terms.is_for_spectators and squire.has_odds(bout.position)):
        raise NotAllowed("Only a joust that counts can be backed.")
    if not has_fair_odds(bout):
        raise NotAllowed("A knight in this joust rides by habit, so it has no fair odds.")
    if bout.position.ridden:
        raise TooLate("Backing closed with the first pass.")


def _require_spectator(bout: Bout, actor: Actor, seat: int = 0) -> None:
    if seat not in require_live(bout).seats:
        raise NotFound(f"Bout {bout.id} has no such knight.")
    if bout.seats_of(actor.user_id):
        raise NotAllowed("You ride in this bout. That button is for those who watch.")


async def watched(services: Services, actor: Actor, bout_id: int) -> BoutView:
    """A live bout in which the member does not ride."""
    bout = await find(services.db.reader, actor.guild_id, bout_id)
    _require_spectator(bout, actor)
    return public_view(bout, services.clock)


async def _open_to_favour(db: Session, actor: Actor, bout_id: int, seat: int) -> Bout:
    bout = await find(db, actor.guild_id, bout_id)
    _require_spectator(bout, actor, seat)
    rider, favours = bout.riders[seat], await spectators.favours_in(db, bout)
    if any(favour.user_id == actor.user_id for favour in favours):
        raise TooLate("You have already offered your favour in this bout.")
    _require_no_favour(bout, seat)
    if sum(f.seat == seat and f.accepted is None for f in favours) >= MAX_FAVOURS_WAITING:
        raise OverLimit(f"{rider.name} has yet to answer {MAX_FAVOURS_WAITING} other offers.")
    return bout


async def usual_giver(services: Services, actor: Actor, bout_id: int, seat: int) -> str:
    """The name to suggest for a favour. Refuses if the member cannot offer this one."""
    await _open_to_favour(services.db.reader, actor, bout_id, seat)
    last = await spectators.last_favour_name(services.db.reader, actor.guild_id, actor.user_id)
    return last or _spectator(actor).display_name


def _offer(bout: Bout, favour: Favour) -> FavourOffered:
    name = bout.riders[favour.seat].name
    return FavourOffered(guild_id=bout.guild_id, bout_id=bout.id, name=name, giver=favour.giver)


def _tell_answer(tx: Transaction, bout: Bout, favour: Favour) -> None:
    name, accepted = bout.riders[favour.seat].name, bool(favour.accepted)
    answer = FavourAnswered(name=name, giver=favour.giver, accepted=accepted)
    tx.enqueue(Address.of_bout(bout.guild_id, bout.id), answer)


async def offers_to(services: Services, actor: Actor) -> list[FavourOffered]:
    """The favours that wait for the member's answer."""
    db = services.db.reader
    return [
        _offer(bout, favour)
        for bout in await bouts.live_for_player(db, actor.user_id, actor.guild_id)
        for favour in await spectators.favours_in(db, bout)
        if favour.accepted is None
        and favour.seat in bout.seats_of(actor.user_id)
        and not bout.riders[favour.seat].favour_of
    ]


async def offer_to(services: Services, actor: Actor, bout_id: int, giver_id: int) -> FavourOffered:
    for offer in await offers_to(services, actor):
        if offer.subject == _subject(bout_id, giver_id):
            return offer
    raise TooLate("That favour is no longer on offer.")


async def offer_favour(
    services: Services, actor: Actor, bout_id: int, seat: int, giver: str
) -> tuple[str, bool]:
    """Offer a favour in a character's name.

    Returns the knight's name, and True if they had no player to ask.
    """
    async with services.transaction(actor) as tx:
        bout = await _open_to_favour(tx.db, actor, bout_id, seat)
        rider = bout.riders[seat]
        favour = Favour(actor.user_id, clean_name(giver), seat, None if rider.player_id else True)
        offer = _offer(bout, favour)
        if rider.player_id and rider.is_reached_by_dm:
            tx.enqueue(Address.of_user(bout.guild_id, rider.player_id), offer)
        elif rider.player_id:
            address = Address.of_bout(bout.guild_id, bout.id)
            tx.enqueue(address, offer.replace(calls=rider.player_id))
        else:
            tx.cost += offer.cost
            _tell_answer(tx, bout, favour)
        await spectators.put_favour(tx.db, bout, favour)
    return rider.name, bool(favour.accepted)


async def answer_favour(
    services: Services, actor: Actor, bout_id: int, giver_id: int, accepts: bool
) -> tuple[str, str]:
    """Accept or decline a favour, and return the knight's name and the giver's."""
    async with services.transaction(actor) as tx:
        bout = require_live(await find(tx.db, actor.guild_id, bout_id))
        favour = await _unanswered(tx, bout, giver_id)
        if favour is None:
            raise TooLate("That favour is no longer on offer.")
        if favour.seat not in bout.seats_of(actor.user_id):
            raise NotAllowed(f"That is for the player of {bout.riders[favour.seat].name}.")
        if accepts:
            _require_no_favour(bout, favour.seat)
        favour = favour._replace(accepted=accepts)
        await spectators.put_favour(tx.db, bout, favour)
        _tell_answer(tx, bout, favour)
        await cards.close(tx, _subject(bout_id, giver_id), "has answered.", actor)
        await cards.close_settled(tx, f"bout {bout_id} favour")
    return bout.riders[favour.seat].name, favour.name


async def withdraw_offers(tx: Transaction, bout: Bout, seat: int) -> None:
    """Decline the favours that wait for a player who no longer has the seat."""
    for favour in await spectators.favours_in(tx.db, bout):
        if favour.seat == seat and favour.accepted is None:
            await spectators.put_favour(tx.db, bout, favour._replace(accepted=False))


def _require_no_favour(bout: Bout, seat: int) -> None:
    if bout.riders[seat].favour_of:
        raise TooLate(f"{bout.riders[seat].name} already wears a favour in this bout.")
