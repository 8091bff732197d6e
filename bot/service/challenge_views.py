"""What a challenge's card shows, and the lists of challenges that a member can answer."""

from collections.abc import Callable

from bot.heraldry.generate import UNKNOWN
from bot.rules.catalog import ON_FOOT
from bot.rules.values import Value
from bot.service.context import Actor, Services
from bot.service.knights import queries
from bot.service.renown import title
from bot.store import challenges, feats
from bot.store.challenges import Challenge
from bot.store.feats import HeadToHead
from bot.store.knights import ridden_by
from bot.store.session import Session

_MAX_LISTED = 10


class ChallengeView(Value):
    challenge: Challenge
    knight_name: str
    arms: str = UNKNOWN
    lapses_at: float
    rival_name: str | None = None
    rival_arms: str | None = None
    head_to_head: HeadToHead | None = None
    """The challenger's record against the knight who is challenged, if there is one."""
    champion: str | None = None
    """The name of either knight who would ride for the title of champion of the lists."""


async def still_open(services: Services, guild_id: int, challenge_id: int) -> ChallengeView | None:
    db = services.db.reader
    challenge = await challenges.get(db, guild_id, challenge_id, services.clock.play())
    return await full_view(services, db, challenge) if challenge else None


async def full_view(services: Services, db: Session, challenge: Challenge) -> ChallengeView:
    """The view for a challenge's own card, with the pair's record and any title at stake."""
    offer, at = challenge.offer, (db, challenge.guild_id)
    view = await _brief_view(services, db, challenge)
    rival = await ridden_by(*at, challenge.opponent_id) if challenge.opponent_id else None
    if offer.opposing_knight_id:
        rival = await queries.by_id(*at, offer.opposing_knight_id)
    if rival:
        record = await feats.head_to_head(*at, offer.knight_id, rival.id)
        view = view.replace(rival_name=rival.name, rival_arms=rival.arms, head_to_head=record)
    champion = await title.champion(*at, services.clock.wall())
    for_the_title = offer.kind != ON_FOOT and not offer.friendly_because
    if for_the_title and champion and champion.knight_id in (offer.knight_id, rival and rival.id):
        view = view.replace(champion=champion.name)
    return view


async def involving(services: Services, actor: Actor) -> list[ChallengeView]:
    """The member's challenges. Those that they made name the rival."""
    db, guild_id, views = services.db.reader, actor.guild_id, []
    for challenge in await challenges.involving(db, guild_id, actor.user_id, services.clock.play()):
        view_of = full_view if challenge.challenger_id == actor.user_id else _brief_view
        views.append(await view_of(services, db, challenge))
    return views


async def _brief_view(services: Services, db: Session, challenge: Challenge) -> ChallengeView:
    """The view for a list, with nothing about the rival."""
    knight = await queries.by_id(db, challenge.guild_id, challenge.offer.knight_id)
    lapses_at = services.clock.as_wall(challenge.lapses_at)
    return ChallengeView(
        challenge=challenge, knight_name=knight.name, arms=knight.arms, lapses_at=lapses_at
    )


async def waiting_for(
    services: Services, actor: Actor, can_see: Callable[[int], bool]
) -> list[ChallengeView]:
    """The oldest challenges to anyone, one of each kind from each member.

    `can_see` takes a channel's id. The bout would be ridden there.
    """
    db, now = services.db.reader, services.clock.play()
    oldest: dict[tuple[int, str], Challenge] = {}
    for challenge in await challenges.open_to(db, actor.guild_id, actor.user_id, now):
        if can_see(challenge.offer.channel_id):
            oldest.setdefault((challenge.challenger_id, challenge.offer.kind), challenge)
    return [await _brief_view(services, db, each) for each in list(oldest.values())[:_MAX_LISTED]]
