"""Gathers the fighters for a melee, and starts it."""

import re
from collections.abc import Sequence

from bot.errors import BadInput, NotAllowed, OverLimit, TooLate
from bot.rules.catalog import CONTESTS, rules_of
from bot.rules.names import name_key, plain_key
from bot.rules.values import Value
from bot.service import cards, rate_limit, stakes
from bot.service.bouts import lifecycle
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.log import log_action
from bot.service.knights import naming, queries
from bot.service.knights.practice import practice_knight
from bot.store import knights, musters
from bot.store.knights import Knight
from bot.store.musters import Muster, MusterTerms, Place

EVERY_NPC = "all npcs"
_NUMBERED = re.compile(r"(.+?) ?(?:[0-9]+|(?<= )(?:[a-z]|[ivx]+))")
MAX_SIDES = 8


async def _find_npcs(tx: Transaction, lines: Sequence[str]) -> list[Knight]:
    """Return the server's NPCs and the practice knights that the lines name.

    A practice knight matches only its own name or skill.
    """
    own = await knights.npcs_of(tx.db, tx.guild_id)
    names = naming.split_list("\n".join(lines), [npc.name for npc in own])
    practice = {name: practice_knight(tx.guild_id, name) for name in names}
    found = _match_names(own, [name for name, knight in practice.items() if not knight], "NPC here")
    practice_names = dict.fromkeys(knight.name for knight in practice.values() if knight)
    found += [await queries.for_a_bout(tx, name) for name in practice_names]
    if not found:
        raise BadInput("Nobody was named, so nobody was added.")
    return found


def _match_names(
    candidates: Sequence[Knight], lines: Sequence[str], called: str = "fighter in this melee"
) -> list[Knight]:
    """Return the knights that the lines name, and refuse a name that means none.

    Besides one knight's name, `Guard` means Guard 1 and Guard 2, and "all npcs" every NPC.
    """
    names = [knight.name for knight in candidates]
    groups = {EVERY_NPC: [knight for knight in candidates if knight.owner_id is None]}
    for knight in candidates:
        if numbered := _NUMBERED.fullmatch(plain_key(knight.name)):
            groups.setdefault(numbered[1], []).append(knight)
    single = {name_key(knight.name): [knight] for knight in candidates}
    found: dict[int, Knight] = {}
    for typed in dict.fromkeys(naming.split_list("\n".join(lines), names)):
        meant = single.get(name_key(typed)) or groups.get(plain_key(typed))
        for knight in meant or [candidates[naming.one_of(names, typed, called)]]:
            found[knight.id] = knight
    return list(found.values())


class MusterView(Value):
    muster: Muster
    places: list[Place]
    friendly_because: str | None
    lapses_at: float


class MusterChanged(cards.CardEdit):
    muster_id: int


class StakesChanged(TooLate):
    """Whether the melee counts has changed since its card was shown.

    Carries the current muster, so that nobody starts it on terms they did not see.
    """

    def __init__(self, current: MusterView) -> None:
        super().__init__("Whether this melee counts has changed. Read the card, and press again.")
        self.current = current


async def open_muster(services: Services, actor: Actor, terms: MusterTerms) -> MusterView:
    """Open a muster for fighters to join. `terms.rules` holds what differs from the house rules."""
    if terms.sides is not None and not 2 <= terms.sides <= MAX_SIDES:
        raise OverLimit(f"A melee has 2 to {MAX_SIDES} sides, or none.")
    async with services.transaction(actor) as tx:
        await stakes.check_open_limit(tx, actor)
        tx.cost += rate_limit.POST
        rules = (await tx.guild()).settings.rules(terms.kind).edited(terms.rules)
        muster = Muster(
            guild_id=actor.guild_id,
            opener_id=actor.user_id,
            lapses_at=stakes.lapses_at(tx),
            terms=terms.replace(rules=rules.model_dump(mode="json")),
        )
        return await _view(tx, await musters.add(tx.db, muster))


async def get_muster(services: Services, guild_id: int, muster_id: int) -> MusterView:
    return await _find(Transaction(services, services.db.reader, guild_id), muster_id)


async def require_in_charge(services: Services, actor: Actor, muster_id: int) -> None:
    reading = Transaction(services, services.db.reader, actor.guild_id)
    await _require_in_charge(reading, actor, (await _find(reading, muster_id)).muster)


async def involving(services: Services, actor: Actor) -> list[Muster]:
    return await musters.involving(
        services.db.reader, actor.guild_id, actor.user_id, services.clock.play()
    )


async def refresh_cards(tx: Transaction, knight_ids: list[int]) -> None:
    """Redraw the cards that list a knight who was renamed, retired or handed over."""
    for muster in await musters.of_knights(tx.db, tx.guild_id, knight_ids):
        await cards.refresh(tx, muster.subject, MusterChanged(muster_id=muster.id))


async def join(services: Services, actor: Actor, muster_id: int, side: int | None) -> MusterView:
    """Add the member's knight to a muster.

    A member has one place, so joining again changes their side or their knight.
    """
    async with services.transaction(actor) as tx:
        view = await _find(tx, muster_id)
        await stakes.check_active_limit(tx, actor)
        place = Place(knight=await queries.own_knight(tx, actor), user_id=actor.user_id, side=side)
        return await _update_places(tx, actor, view.muster, _without(view, actor), [place])


async def leave(services: Services, actor: Actor, muster_id: int) -> MusterView:
    async with services.transaction(actor) as tx:
        view = await _find(tx, muster_id)
        if (staying := _without(view, actor)) == view.places:
            raise NotAllowed("You have not joined this melee.")
        return await _update_places(tx, actor, view.muster, staying, [])


async def add_npcs(
    services: Services, actor: Actor, muster_id: int, typed: Sequence[str], side: int | None
) -> MusterView:
    """Add the named NPCs to a muster. Any that are already in it move to `side`."""
    async with services.transaction(actor) as tx:
        view, npcs = await _find(tx, muster_id), await _find_npcs(tx, typed)
        if own := sum(not npc.practice for npc in npcs):
            if not actor.is_gm((await tx.guild()).settings):
                raise NotAllowed("Only a GM can add this server's NPCs. Choose a practice knight.")
            await log_action(tx, actor, f"added NPCs to a melee: {own}")
        moved = {npc.id for npc in npcs}
        staying = [place for place in view.places if place.knight.id not in moved]
        arriving = [Place(knight=npc, user_id=actor.user_id, side=side) for npc in npcs]
        return await _update_places(tx, actor, view.muster, staying, arriving)


async def remove_fighters(
    services: Services, actor: Actor, muster_id: int, typed: Sequence[str]
) -> MusterView:
    async with services.transaction(actor) as tx:
        view = await _in_charge_of(tx, actor, muster_id, "sent fighters away from a melee")
        gone = {knight.id for knight in _match_names([p.knight for p in view.places], typed)}
        staying = [place for place in view.places if place.knight.id not in gone]
        return await _update_places(tx, actor, view.muster, staying, [])


async def call_off(services: Services, actor: Actor, muster_id: int) -> cards.CardClosed:
    async with services.transaction(actor) as tx:
        view = await _in_charge_of(tx, actor, muster_id, "called off a melee")
        await musters.remove(tx.db, view.muster)
        return await cards.close(tx, view.muster.subject, "called off the melee.", actor)


async def start(services: Services, actor: Actor, muster_id: int, counted: bool) -> MusterView:
    """Start the melee. `counted` is what the card said when its button was pressed."""
    async with services.transaction(actor) as tx:
        view = await _in_charge_of(tx, actor, muster_id, "started a melee")
        if counted != (view.friendly_because is None):
            raise StakesChanged(view)
        await _open_fight(tx, view.muster.terms, view.places, counted)
        await cards.close(tx, view.muster.subject, "started the melee.", actor)
        await musters.remove(tx.db, view.muster)
        return view


async def _open_fight(
    tx: Transaction, terms: MusterTerms, places: Sequence[Place], counted: bool
) -> None:
    sides = [seat if place.side is None else place.side for seat, place in enumerate(places)]
    if len(set(sides)) < 2:
        wanted = "fighters on at least 2 sides" if terms.sides else "at least 2 fighters"
        raise BadInput(f"A melee needs {wanted}. Wait for more to join, or press Add NPCs.")
    settings, fighters = (await tx.guild()).settings, [place.knight for place in places]
    bout_terms = lifecycle.terms_under(settings, terms.channel_id, counted)
    rules = rules_of(terms.kind, terms.rules)
    await lifecycle.open_bout(
        tx,
        await lifecycle.line_up(tx, terms.kind, rules, fighters, bout_terms.carry, sides),
        fighters,
        bout_terms.replace(challenge=not all(place.npc for place in places)),
        in_thread=settings.challenge_threads,
        # The GM who picks for an NPC is waited for only if it was they who brought it.
        left_to_themselves=[
            seat
            for seat, place in enumerate(places)
            if place.npc and place.knight.handler_id != place.user_id
        ],
    )


def _without(view: MusterView, actor: Actor) -> list[Place]:
    return [place for place in view.places if place.knight.owner_id != actor.user_id]


async def _update_places(
    tx: Transaction,
    actor: Actor,
    muster: Muster,
    staying: Sequence[Place],
    arriving: Sequence[Place],
) -> MusterView:
    terms, most = muster.terms, CONTESTS[muster.terms.kind].max_knights
    if (wanted := len(staying) + len(arriving)) > most:
        raise OverLimit(f"A melee takes at most {most} fighters, and that would make {wanted:,}.")
    if any(place.side not in (range(terms.sides) if terms.sides else [None]) for place in arriving):
        raise BadInput("This melee has no such side.")
    await musters.set_places(tx.db, muster, [*staying, *arriving])
    view = await _view(tx, muster)
    for place in [] if view.friendly_because else arriving:
        await stakes.require_fit(tx, terms.kind, terms.rules, place.knight)
    await cards.refresh(tx, muster.subject, MusterChanged(muster_id=muster.id), actor)
    return view


async def _in_charge_of(tx: Transaction, actor: Actor, muster_id: int, act: str) -> MusterView:
    """Return the muster if the actor opened it or is a GM, and refuse otherwise.

    `act` is logged when a GM does it to another member's melee.
    """
    view = await _find(tx, muster_id)
    await _require_in_charge(tx, actor, view.muster)
    if actor.user_id != view.muster.opener_id:
        await log_action(tx, actor, act)
    return view


async def _require_in_charge(tx: Transaction, actor: Actor, muster: Muster) -> None:
    if actor.user_id != muster.opener_id and not actor.is_gm((await tx.guild()).settings):
        raise NotAllowed("That is for the member who opened this melee, or a GM.")


async def _find(tx: Transaction, muster_id: int) -> MusterView:
    muster = await musters.get(tx.db, tx.guild_id, muster_id, tx.play_time)
    if muster is None:
        raise TooLate("That melee has begun, was called off, or has lapsed. /melee opens one.")
    return await _view(tx, muster)


async def _view(tx: Transaction, muster: Muster) -> MusterView:
    places = await musters.places(tx.db, muster)
    because = (
        stakes.FRIENDLY_BY_REQUEST
        if muster.terms.friendly
        else await stakes.why_melee_not_counted(tx, places)
    )
    lapses_at = tx.services.clock.as_wall(muster.lapses_at)
    return MusterView(muster=muster, places=places, friendly_because=because, lapses_at=lapses_at)
