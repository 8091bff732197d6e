"""Checks shared by challenges and musters: whether they count, and how many a member may have."""

from collections.abc import Sequence
from itertools import combinations

from bot.errors import OverLimit
from bot.rules.catalog import rules_of
from bot.service.bouts import lifecycle
from bot.service.conditions import carry_for
from bot.service.context import Actor, Transaction
from bot.store import bouts, challenges, meetings, musters
from bot.store.bout_models import PlayTime
from bot.store.guilds import DAY
from bot.store.knights import Knight
from bot.store.musters import Place

MAX_OPEN_CHALLENGES = 10
MAX_UNDER_WAY = 25
DAYS_TO_ANSWER = 7

FRIENDLY_BY_REQUEST = "it was asked for as one"


def lapses_at(tx: Transaction) -> PlayTime:
    return PlayTime(tx.play_time + DAYS_TO_ANSWER * DAY)


async def why_not_counted(tx: Transaction, opponents: Sequence[tuple[int, int]]) -> str | None:
    """Return why a bout would be a friendly, or None if it would count.

    `opponents` holds each pair of members who would face each other.
    """
    most = (await tx.guild()).settings.counted_challenges
    if most == 0:
        return "challenges do not count in this server's standings"
    if most is None:
        return None
    members = {member for pair in opponents for member in pair}
    met = await meetings.since(tx.db, tx.guild_id, members, tx.wall_time - DAY)

    def times_opposed(one: int, other: int) -> int:
        return sum(met[other].get(bout_id, side) != side for bout_id, side in met[one].items())

    if any(times_opposed(*pair) >= most for pair in opponents):
        return f"only {most} a day between the same two members count"
    return None


async def why_melee_not_counted(tx: Transaction, places: Sequence[Place]) -> str | None:
    """Why a melee of these fighters would be a friendly, if it would."""
    if any(place.knight.practice for place in places):
        return "a practice knight is in it"
    members = [place for place in places if not place.npc]
    npcs = [place for place in places if place.npc]
    behind_npcs = {user for place in npcs for user in (place.user_id, place.knight.handler_id)}
    if any(place.user_id in behind_npcs for place in members):
        return "one of its players also added or plays an NPC in it"
    opponents = [
        (one.user_id, other.user_id)
        for one, other in combinations(members, 2)
        if one.side is None or one.side != other.side
    ]
    return await why_not_counted(tx, opponents)


async def require_fit(tx: Transaction, kind: str, rules: object, knight: Knight) -> None:
    """Refuse a knight who is not fit to ride, before anyone agrees to the bout.

    It checks by building an opening position of the knight against themselves.
    """
    carry = carry_for((await tx.guild()).settings)
    await lifecycle.line_up(tx, kind, rules_of(kind, rules), [knight] * 2, carry)


async def check_active_limit(tx: Transaction, actor: Actor) -> None:
    """Refuse a member who is already in `MAX_UNDER_WAY` live challenges and melees.

    Tourney bouts are left out, as a member does not choose when those begin.
    """
    under_way = await bouts.count_challenges_under_way(tx.db, actor.guild_id, actor.user_id)
    if under_way >= MAX_UNDER_WAY:
        raise OverLimit(
            f"You may be in at most {MAX_UNDER_WAY} challenges and melees at once. "
            "Finish or concede one first; /bouts lists them."
        )


async def check_open_limit(tx: Transaction, actor: Actor) -> None:
    await challenges.remove_lapsed(tx.db, actor.guild_id, tx.play_time)
    await musters.remove_lapsed(tx.db, actor.guild_id, tx.play_time)
    theirs = actor.guild_id, actor.user_id, tx.play_time
    openers = [c.challenger_id for c in await challenges.involving(tx.db, *theirs)]
    openers += [muster.opener_id for muster in await musters.involving(tx.db, *theirs)]
    if openers.count(actor.user_id) >= MAX_OPEN_CHALLENGES:
        raise OverLimit(
            f"You may have at most {MAX_OPEN_CHALLENGES} open challenges and melees. "
            "Withdraw one first; /bouts lists them."
        )
