"""Finding the knight that a member means."""

import re
from contextlib import suppress
from itertools import count

from bot.errors import BadInput, NotAllowed, NotFound
from bot.rules.names import MAX_NAME, clean_name
from bot.service.context import Actor, Services, Transaction
from bot.service.knights import naming
from bot.service.knights.practice import is_reserved, practice_knight, practice_knights
from bot.store import knights, users
from bot.store.knights import Knight
from bot.store.session import Session

MAX_SUGGESTIONS = 25

_MENTION = re.compile(r"<@!?([1-8]?[0-9]{1,18})>")


async def by_id(db: Session, guild_id: int, knight_id: int) -> Knight:
    knight = await knights.get(db, guild_id, knight_id)
    if knight is None:
        raise NotFound("That knight is no longer in this server.")
    return knight


async def by_name(
    db: Session, guild_id: int, typed: str, *, guess: bool = False, retired: bool = False
) -> Knight:
    """Find the knight whom a typed name means. See `naming.one_of`.

    Unless `retired` is set, a retired knight is found only by their whole name.
    """
    if exact := await _exactly(db, guild_id, typed):
        return exact
    if member := _MENTION.fullmatch(typed.strip()):
        return _only_one(await knights.owned_by(db, guild_id, int(member[1])), typed)
    bare = naming.unlabelled(typed)
    found = await knights.search(db, guild_id, bare, MAX_SUGGESTIONS, retired=True)
    for length in (6, 4, 2):  # A misspelt name usually starts right.
        found = found or await knights.search(db, guild_id, bare[:length], MAX_SUGGESTIONS)
    found = [k for k in found if retired or not k.retired or naming.whole_matches([k.name], bare)]
    found += practice_knights(guild_id)
    knight = found[naming.one_of([k.name for k in found], typed, guess=guess)]
    return await _exactly(db, guild_id, knight.name) or knight


def _only_one(own: list[Knight], mention: str) -> Knight:
    if not own:
        raise NotFound("That member has no knight yet. They get one with their first /joust.")
    if len(own) > 1:
        raise naming.WhichKnight(mention, [knight.name for knight in own], "knight here")
    return own[0]


async def _exactly(db: Session, guild_id: int, typed: str) -> Knight | None:
    practice = practice_knight(guild_id, typed)
    return await knights.named(db, guild_id, practice.name if practice else typed) or practice


async def listed(db: Session, guild_id: int, typed: str) -> list[str]:
    """Split a typed list of this server's knights into their names."""
    parts = naming.parts_of(typed)
    known = {
        knight.name
        for part in (set(parts) if len(parts) > 1 else ())
        for knight in await knights.search(db, guild_id, part, MAX_SUGGESTIONS, retired=True)
    }
    return naming.split_list(typed, known)


async def unretired_by_name(db: Session, guild_id: int, typed: str) -> Knight:
    knight = await by_name(db, guild_id, typed)
    if knight.retired:
        raise BadInput(f"{knight.name} has retired, and rides no more.")
    return knight


async def find_own_knight(db: Session, actor: Actor, typed: str | None) -> Knight:
    """Find one of the member's own knights. With nothing typed, the one whom they ride."""
    if typed is None:
        if knight := await knights.ridden_by(db, actor.guild_id, actor.user_id):
            return knight
        raise NotFound(
            "You have no knight yet. Your first /joust gives you one, or use /knight create."
        )
    own = await knights.owned_by(db, actor.guild_id, actor.user_id)
    if not await knights.named(db, actor.guild_id, typed):
        with suppress(NotFound):
            return own[naming.one_of([knight.name for knight in own], typed, "knight of yours")]
    return require_own(await unretired_by_name(db, actor.guild_id, typed), actor)


def require_own(knight: Knight, actor: Actor) -> Knight:
    if knight.owner_id != actor.user_id:
        raise NotAllowed(f"{knight.name} is not your knight. A GM can use /gm knight.")
    return knight


async def for_a_bout(tx: Transaction, typed: str) -> Knight:
    """Find an unretired knight by name, storing a practice knight on first use."""
    knight = await unretired_by_name(tx.db, tx.guild_id, typed)
    return knight if knight.id else await knights.add(tx.db, knight)


async def own_knight(tx: Transaction, actor: Actor) -> Knight:
    """Return the knight whom a member rides, creating one under their display name if needed."""
    await users.ensure_user(tx.db, actor.user_id)
    if knight := await knights.ridden_by(tx.db, actor.guild_id, actor.user_id):
        return knight
    name = await free_name(tx, actor.name)
    knight = Knight(guild_id=actor.guild_id, name=name, owner_id=actor.user_id)
    return await knights.add(tx.db, knight)


async def holder_of(db: Session, guild_id: int, name: str, besides: int = 0) -> str | None:
    """The name of any other knight whom `name` already means, with its accents or without."""
    if is_reserved(name):
        return name
    found = await knights.search(db, guild_id, name, MAX_SUGGESTIONS, retired=True)
    found += filter(None, [await knights.named(db, guild_id, name)])
    others = [knight.name for knight in found if knight.id != besides]
    return next((others[at] for at in naming.whole_matches(others, name)), None)


async def free_name(tx: Transaction, display_name: str) -> str:
    try:
        base = clean_name(display_name[: MAX_NAME // 2])
    except BadInput:
        base = "Nameless Knight"
    name, numbers = base, count(2)
    while await holder_of(tx.db, tx.guild_id, name):
        name = f"{base} {next(numbers)}"
    return name


async def suggest(
    services: Services, guild_id: int, typed: str, practice: bool = False, retired: bool = False
) -> list[Knight]:
    typed = naming.unlabelled(typed)
    found = await knights.search(services.db.reader, guild_id, typed, MAX_SUGGESTIONS, retired)
    last = [
        knight
        for knight in (practice_knights(guild_id) if practice else [])
        if naming.resembles(f"{knight.name} {knight.profile.blazon}", typed)
    ]
    return found[: MAX_SUGGESTIONS - len(last)] + last


async def suggest_own(services: Services, actor: Actor, typed: str) -> list[Knight]:
    own = await knights.owned_by(services.db.reader, actor.guild_id, actor.user_id)
    return [knight for knight in own if naming.resembles(knight.name, typed)]
