"""Challenges: opening one, answering it, and whether it will count."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from bot.errors import BadInput, NotAllowed, OverLimit, TooLate
from bot.rules.catalog import rules_of
from bot.rules.joust import SEATS
from bot.service import cards, rate_limit, stakes
from bot.service.bouts import lifecycle
from bot.service.bouts.notices import redraw_screen
from bot.service.bouts.queries import find, own_seat
from bot.service.bouts.views import BoutView, public_view
from bot.service.cards import CardClosed
from bot.service.challenge_views import ChallengeView, full_view
from bot.service.context import Actor, Services, Transaction
from bot.service.knights import queries
from bot.service.notice import Note, Notice
from bot.service.renown import honours
from bot.service.screens import Seat
from bot.store import bouts, challenges, passes
from bot.store.bout_models import PlayTime
from bot.store.challenges import Challenge, Offer, subject_of
from bot.store.guilds import MAX_DEADLINE, MIN_DEADLINE, Settings
from bot.store.knights import Knight
from bot.store.outbox import Address
from bot.wording import duration

_DEADLINES_TO_ANSWER = 10
"""A challenge on a short clock lapses soon, or it could be accepted after its maker has gone."""


class ChallengeRequest(NamedTuple):
    """What a member asks for. With neither `member_id` nor `knight`, anyone may accept."""

    channel_id: int
    member_id: int | None = None
    knight: str | None = None
    friendly: bool = False
    kind: str | None = None
    """None means the joust of the server's rule set."""
    rules: Mapping[str, object] = {}
    """What differs from the house rules."""
    once: bool = False
    """It comes from a button, so a second press must not start a second bout."""
    rematch_of: int | None = None
    deadline: int | None = None


class WouldBeFriendly(NotAllowed):
    """A challenge offered as counted would now be a friendly, so the member is asked again."""

    def __init__(self, why: str, challenge_id: int) -> None:
        super().__init__(f"This would be a friendly, for no points: {why}.")
        self.challenge_id = challenge_id


class ChallengeMade(Notice):
    """Posts the card of a challenge that was made in a DM."""

    challenge_id: int
    lapses_at: PlayTime | None = None

    @property
    def subject(self) -> str:
        return subject_of(self.challenge_id)


@cards.open_while("challenge", "This challenge is no longer open.")
async def _is_open(tx: Transaction, challenge_id: int) -> bool:
    return await challenges.get(tx.db, tx.guild_id, challenge_id, tx.play_time) is not None


class ChallengeChanged(cards.CardEdit):
    challenge_id: int


async def open_challenge(
    services: Services, actor: Actor, request: ChallengeRequest
) -> ChallengeView | BoutView:
    """Open a challenge, or start the bout at once if no other member has to agree to it."""
    async with services.transaction(actor) as tx:
        longest = (await tx.guild()).settings.pass_deadline or MAX_DEADLINE
        if request.deadline is not None and not MIN_DEADLINE <= request.deadline <= longest:
            limits = f"{duration(MIN_DEADLINE)} to {duration(longest)}"
            raise OverLimit(f"A challenge's deadline may be from {limits} in this server.")
        knight = await queries.own_knight(tx, actor)
        rival = await queries.for_a_bout(tx, request.knight) if request.knight else None
        return await _challenge(tx, actor, request, knight, rival)


async def from_card(
    services: Services, actor: Actor, channel_id: int, knight_id: int, in_dm: bool = False
) -> ChallengeView | BoutView:
    """Challenge the knight on a card or, if it is the member's own, challenge anyone with them."""
    async with services.transaction(actor) as tx:
        shown = await queries.by_id(tx.db, tx.guild_id, knight_id)
        knight = await queries.for_a_bout(tx, shown.name)
        request = ChallengeRequest(channel_id, once=True)
        if knight.owner_id == actor.user_id:
            opened = await _challenge(tx, actor, request, knight, None)
        else:
            own = await queries.own_knight(tx, actor)
            opened = await _challenge(tx, actor, request, own, knight)
        return _posted(tx, opened) if in_dm else opened


def _posted(tx: Transaction, opened: ChallengeView | BoutView) -> ChallengeView | BoutView:
    """Post a challenge that was made in a DM, where no answer can be its card."""
    if isinstance(opened, ChallengeView):
        challenge = opened.challenge
        made = ChallengeMade(challenge_id=challenge.id, lapses_at=challenge.lapses_at)
        tx.enqueue(Address.of_channel(tx.guild_id, challenge.offer.channel_id), made)
    return opened


async def practise(
    services: Services, actor: Actor, channel_id: int, knight_id: int | None = None
) -> ChallengeView | BoutView:
    """Start the next joust of the practice ladder.

    `knight_id` rides it if that is one of the member's knights, and otherwise the one they ride.
    """
    async with services.transaction(actor) as tx:
        knight = await queries.by_id(tx.db, tx.guild_id, knight_id) if knight_id else None
        if knight is None or knight.owner_id != actor.user_id or knight.retired:
            knight = await queries.own_knight(tx, actor)
        rival = await queries.for_a_bout(tx, await honours.next_on_ladder(tx.db, knight))
        return await _challenge(tx, actor, ChallengeRequest(channel_id, once=True), knight, rival)


async def rematch(
    services: Services, actor: Actor, bout_id: int, channel_id: int | None
) -> ChallengeView | BoutView:
    """Offer a rematch, or start it if the opponent has offered it or need not agree.

    Each player rides their current knight. Without `channel_id`, as from a private message, the
    offer is posted where the bout was started.
    """
    async with services.transaction(actor) as tx:
        bout = await find(tx.db, actor.guild_id, bout_id)
        seat = own_seat(bout, actor, tx.wall_time)
        knight, rival = [
            await queries.by_id(tx.db, tx.guild_id, bout.riders[s].knight_id)
            for s in (seat, 1 - seat)
        ]
        if knight.owner_id is None:
            raise NotAllowed("An NPC cannot ask for a rematch. /gm bout start sets one up.")
        waiting = await challenges.rematch_of(
            tx.db, tx.guild_id, bout_id, actor.user_id, tx.play_time
        )
        if waiting:
            if waiting.challenger_id == actor.user_id:
                if channel_id is None:  # Their own result says so.
                    return await full_view(services, tx.db, waiting)
                raise TooLate("Your rematch is already on offer. /bouts has it, to withdraw.")
            started = await _take_up(tx, actor, waiting, as_friendly=False)
            await _close(tx, actor, waiting, "accepted")
            return started
        # Riding on changed the rules, and a rematch is on the terms first agreed.
        contest = await passes.numbered(tx.db, bout, 1) or bout.state.contest
        member_id = rival.owner_id if rival.owner_id != actor.user_id else None
        request = ChallengeRequest(
            channel_id or bout.state.terms.home_channel_id,
            member_id,
            friendly=not (bout.state.terms.counted or bout.state.terms.over_limit),
            kind=contest.kind,
            rules=contest.rules.model_dump(mode="json"),
            once=True,
            rematch_of=bout_id,
            deadline=bout.state.terms.pass_deadline,
        )
        if rival.owner_id == actor.user_id:
            knight = await queries.for_a_bout(tx, knight.name)
        else:
            knight = await queries.own_knight(tx, actor)
        named = None if member_id else await queries.for_a_bout(tx, rival.name)
        opened = await _challenge(tx, actor, request, knight, named)
        return _posted(tx, opened) if channel_id is None else opened


async def _challenge(
    tx: Transaction, actor: Actor, request: ChallengeRequest, knight: Knight, rival: Knight | None
) -> ChallengeView | BoutView:
    if request.member_id == actor.user_id or (rival and rival.id == knight.id):
        raise BadInput("You cannot challenge yourself. Name someone else, or a practice knight.")
    if rival and request.member_id not in (None, rival.owner_id):
        raise BadInput(f"{rival.name} is not that member's knight. Name one or the other.")
    await stakes.check_active_limit(tx, actor)
    tx.cost += rate_limit.POST
    settings = (await tx.guild()).settings
    kind = request.kind or settings.joust
    rules = settings.rules(kind).edited(request.rules).model_dump(mode="json")
    offer = Offer(
        kind=kind,
        rules=rules,
        channel_id=request.channel_id,
        knight_id=knight.id,
        rematch_of=request.rematch_of,
        deadline=_if_shorter(request.deadline, settings),
    )
    if request.once:
        await _require_none_under_way(tx, actor, request, kind, rival)
    if rival and rival.owner_id in (None, actor.user_id):
        return await _start(tx, offer, [knight, rival], counted=False)
    opponent_id = rival.owner_id if rival else request.member_id
    opponents = [(actor.user_id, opponent_id)] if opponent_id else []
    because = stakes.FRIENDLY_BY_REQUEST if request.friendly else None
    because = because or await stakes.why_not_counted(tx, opponents)
    offer = offer.replace(opposing_knight_id=rival and rival.id, friendly_because=because)
    if not because:
        await stakes.require_fit(tx, kind, rules, knight)
    await stakes.check_open_limit(tx, actor)
    lapses_at = stakes.lapses_at(tx)
    if offer.deadline:
        lapses_at = min(lapses_at, PlayTime(tx.play_time + offer.deadline * _DEADLINES_TO_ANSWER))
    challenge = Challenge(
        guild_id=actor.guild_id,
        challenger_id=actor.user_id,
        opponent_id=opponent_id,
        lapses_at=lapses_at,
        offer=offer,
    )
    _redraw_results(tx, offer)
    return await full_view(tx.services, tx.db, await challenges.add(tx.db, challenge))


def _redraw_results(tx: Transaction, offer: Offer) -> None:
    """A player's own result says whether its rematch is on offer."""
    if offer.rematch_of:
        for seat in SEATS:
            redraw_screen(tx, offer.rematch_of, seat)


def _if_shorter(deadline: int | None, settings: Settings) -> int | None:
    usual = settings.pass_deadline
    return deadline if deadline and (usual is None or deadline < usual) else None


async def _require_none_under_way(
    tx: Transaction, actor: Actor, request: ChallengeRequest, kind: str, rival: Knight | None
) -> None:
    for bout in await bouts.live_for_player(tx.db, actor.user_id, tx.guild_id):
        opposed = (
            bout.seat_of(rival.id) is not None if rival else bout.seats_of(request.member_id or 0)
        )
        is_challenge = bout.state.terms.challenge and not bout.state.terms.tourney_id
        alike = is_challenge and (bout.position.kind, len(bout.riders)) == (kind, 2)
        if opposed and alike and bout.id > (request.rematch_of or 0):
            raise TooLate(f"That is already under way, as bout {bout.id}. /bouts has its prompt.")


async def accept(
    services: Services, actor: Actor, challenge_id: int, as_friendly: bool
) -> CardClosed:
    async with services.transaction(actor) as tx:
        challenge = await _unanswered(tx, challenge_id)
        await _take_up(tx, actor, challenge, as_friendly)
        return await _close(tx, actor, challenge, "accepted")


async def _take_up(
    tx: Transaction, actor: Actor, challenge: Challenge, as_friendly: bool
) -> BoutView:
    offer = challenge.offer
    if actor.user_id == challenge.challenger_id:
        raise NotAllowed("This is your own challenge. Someone else has to accept it.")
    if challenge.opponent_id not in (None, actor.user_id):
        raise NotAllowed("This challenge is for someone else. /joust starts your own.")
    await stakes.check_active_limit(tx, actor)
    counted = not (as_friendly or offer.friendly_because)
    if counted and (
        why := await stakes.why_not_counted(tx, [(challenge.challenger_id, actor.user_id)])
    ):
        raise WouldBeFriendly(why, challenge.id)
    own = await queries.own_knight(tx, actor)
    knights = [
        await _still_theirs(tx, offer.knight_id, challenge.challenger_id),
        await _still_theirs(tx, offer.opposing_knight_id or own.id, actor.user_id),
    ]
    return await _start(tx, offer, knights, counted)


async def decline(services: Services, actor: Actor, challenge_id: int) -> CardClosed:
    async with services.transaction(actor) as tx:
        challenge = await _unanswered(tx, challenge_id)
        if challenge.opponent_id != actor.user_id:
            raise NotAllowed("Only the member who was challenged can decline.")
        note = Note(
            title="Declined",
            text="Your challenge was declined. A bare /joust takes on anyone.",
            user_id=challenge.challenger_id,
        )
        tx.enqueue(Address.of_channel(tx.guild_id, challenge.offer.channel_id), note)
        return await _close(tx, actor, challenge, "declined")


async def withdraw(services: Services, actor: Actor, challenge_id: int) -> CardClosed:
    async with services.transaction(actor) as tx:
        challenge = await _unanswered(tx, challenge_id)
        if challenge.challenger_id != actor.user_id:
            raise NotAllowed("Only the challenger can withdraw a challenge.")
        return await _close(tx, actor, challenge, "withdrew")


async def _close(tx: Transaction, actor: Actor, challenge: Challenge, act: str) -> CardClosed:
    await challenges.remove(tx.db, challenge)
    _redraw_results(tx, challenge.offer)
    knight = await queries.by_id(tx.db, tx.guild_id, challenge.offer.knight_id)
    return await cards.close(tx, challenge.subject, f"{act} the challenge of {knight.name}.", actor)


async def refresh_cards(tx: Transaction, knight_ids: list[int]) -> None:
    """Redraw the challenges of knights who changed, and close those that cannot now be ridden."""
    for challenge in await challenges.of_knights(tx.db, tx.guild_id, knight_ids, tx.play_time):
        offer = challenge.offer
        try:
            await _still_theirs(tx, offer.knight_id, challenge.challenger_id)
            if offer.opposing_knight_id and challenge.opponent_id:
                await _still_theirs(tx, offer.opposing_knight_id, challenge.opponent_id)
        except TooLate as why:
            await challenges.remove(tx.db, challenge)
            await cards.close(tx, challenge.subject, f"This challenge is off. {why}")
        else:
            await cards.refresh(tx, challenge.subject, ChallengeChanged(challenge_id=challenge.id))


async def _start(tx: Transaction, offer: Offer, knights: list[Knight], counted: bool) -> BoutView:
    settings = (await tx.guild()).settings
    terms = lifecycle.terms_under(settings, offer.channel_id, counted).replace(challenge=True)
    between_members = bool(lifecycle.two_members(knights))
    unasked = between_members and offer.friendly_because != stakes.FRIENDLY_BY_REQUEST
    terms = terms.replace(over_limit=unasked and not counted)
    if deadline := _if_shorter(offer.deadline, settings):
        terms = terms.replace(pass_deadline=deadline)
    rules = rules_of(offer.kind, offer.rules)
    start = await lifecycle.line_up(tx, offer.kind, rules, knights, terms.carry)
    bout = await lifecycle.open_bout(
        tx,
        start,
        knights,
        terms,
        in_thread=settings.challenge_threads,
        # The GM who picks for an NPC has not agreed to this bout, so it does not wait for them.
        left_to_themselves=[seat for seat, knight in enumerate(knights) if not knight.owner_id],
    )
    for seat, rider in enumerate(bout.riders):
        if offer.rematch_of and rider.player_id:
            move = tx.services.screens.move
            tx.after_commit.append(
                partial(move, rider.player_id, offer.rematch_of, Seat(bout.id, seat))
            )
    return public_view(bout, tx.services.clock)


async def _unanswered(tx: Transaction, challenge_id: int) -> Challenge:
    challenge = await challenges.get(tx.db, tx.guild_id, challenge_id, tx.play_time)
    if challenge is None:
        raise TooLate("That challenge was answered or withdrawn, or has lapsed. /joust opens one.")
    return challenge


async def _still_theirs(tx: Transaction, knight_id: int, user_id: int) -> Knight:
    knight = await queries.by_id(tx.db, tx.guild_id, knight_id)
    if knight.retired or knight.owner_id != user_id:
        raise TooLate(f"{knight.name} has since retired or changed hands. /joust starts afresh.")
    return knight
