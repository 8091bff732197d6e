"""Exports or erases a member's data, and deletes a server's 30 days after removal."""

import json
import re
from base64 import b64encode
from contextlib import suppress

from bot.errors import Refusal
from bot.rules.names import plain_key
from bot.service import cards
from bot.service.bouts import lifecycle
from bot.service.bouts.notices import UnnameThread
from bot.service.bouts.views import seat_view
from bot.service.context import Services, Transaction
from bot.service.knights import approval, edits, queries, roster_plan
from bot.service.musters import MusterChanged
from bot.service.redaction import any_of, redact
from bot.service.renown import honours
from bot.service.tourneys import entrants
from bot.store import (
    absences,
    bouts,
    challenges,
    feats,
    knight_pictures,
    knights,
    ledger,
    meetings,
    musters,
    privacy,
    purge,
    rosters,
    sheet_requests,
    timers,
)
from bot.store.bout_models import PlayTime
from bot.store.guilds import DAY
from bot.store.knights import Knight
from bot.store.outbox import Address
from bot.store.timers import Timer

TIMER = "forget server"
ERASURE_TIMER = "finish erasure"
DAYS_KEPT = 30
_NO_SERVER = 0
"""The server id of these timers. A server's own timers stop while the bot is out of it."""


async def schedule_deletion(tx: Transaction) -> None:
    await _set_timer(tx, TIMER, DAYS_KEPT)


async def _set_timer(tx: Transaction, kind: str, days: int) -> None:
    due_at = PlayTime(tx.play_time + days * DAY)
    await timers.put(tx.db, Timer(kind, tx.guild_id, _NO_SERVER, due_at, background=True))


async def on_timer(services: Services, timer: Timer) -> None:
    """Delete one batch of a server's data.

    The timer stays due until all of the data is gone, or the bot rejoins the server.
    """
    async with services.db.transaction() as db:
        still_out = timer.subject_id in await absences.guild_ids(db)
        if still_out and not await purge.delete_batch(db, timer.subject_id):
            return
        await timers.clear(db, TIMER, timer.subject_id, _NO_SERVER)
    await services.db.truncate_wal()


async def _servers(services: Services, user_id: int, guild_id: int | None) -> list[int]:
    return [guild_id] if guild_id else await privacy.guilds_of(services.db.reader, user_id)


async def export(services: Services, user_id: int, guild_id: int | None) -> dict[str, object]:
    """Return a user's data from one server, or from all of them if `guild_id` is None."""
    servers = await _servers(services, user_id, guild_id)
    return {
        "user": await privacy.user_row(services.db.reader, user_id),
        "servers": {
            str(server): await _export_guild(services, server, user_id) for server in servers
        },
    }


async def _export_guild(services: Services, guild_id: int, user_id: int) -> dict[str, object]:
    db = services.db.reader
    ids = await privacy.knight_ids(db, guild_id, user_id)
    return {
        "knights": [
            await _export_knight(services, await queries.by_id(db, guild_id, k)) for k in ids
        ],
        "orders": [
            seat_view(bout, seat, services.clock)._asdict() | {"bout": bout.id}
            for bout in await bouts.live_for_player(db, user_id, guild_id)
            for seat in bout.seats_of(user_id)
        ],
        **await privacy.other_data(db, guild_id, user_id),
    }


async def _export_knight(services: Services, knight: Knight) -> dict[str, object]:
    at = services.db.reader, knight.guild_id, knight.id
    request = await sheet_requests.of_knight(*at)
    pictures = {kind: await knight_pictures.get(*at, kind) for kind in knight_pictures.KINDS}
    return knight.model_dump(mode="json") | {
        "sheet_awaiting_approval": request and request.sheets,
        **{f"{kind}_base64": each and b64encode(each).decode() for kind, each in pictures.items()},
        "record": (await ledger.career(*at))._asdict(),
        "titles": await entrants.titles_of(*at),
        **await _export_renown(services, knight),
        "lasting_changes": await privacy.wounds_of(*at),
        "bouts": await privacy.bouts_of(*at),
    }


async def _export_renown(services: Services, knight: Knight) -> dict[str, object]:
    renown = await honours.renown_of(services.db.reader, knight, services.clock.wall())
    return {
        "champion_of_the_lists": renown.champion and renown.champion._asdict(),
        "honours": renown.honours,
        "prizes": renown.prizes,
        "practice_knights_beaten": renown.climbed,
    }


async def erase(services: Services, user_id: int, guild_id: int | None) -> None:
    """Erase a user's data from one server, or from all of them if `guild_id` is None.

    Their knights remain as nameless, retired NPCs, so that opponents' records stay whole.
    """
    servers = await _servers(services, user_id, guild_id)
    for server in servers:
        await _drop_rosters_naming(services, server, user_id)
        async with services.transaction(server) as tx:
            await _erase_from(tx, user_id)
    async with services.db.transaction() as db:
        for server in servers:
            await privacy.erase_dm_channel(db, server, user_id)
        await privacy.forget_if_unused(db, user_id)
    await services.db.truncate_wal()


async def finish_erasure(services: Services, timer: Timer) -> None:
    """A day later, drop the checksums, and overwrite what the last edits of their DMs left."""
    async with services.db.transaction() as db:
        await meetings.drop_old_pseudonyms(db, timer.subject_id, services.clock.wall())
        await timers.clear(db, ERASURE_TIMER, timer.subject_id, _NO_SERVER)
    await services.db.truncate_wal()


async def _drop_rosters_naming(services: Services, guild_id: int, user_id: int) -> None:
    db = services.db.reader
    ids = await privacy.knight_ids(db, guild_id, user_id)
    names = {plain_key((await queries.by_id(db, guild_id, k)).name) for k in ids}
    for upload_id, file in (await privacy.waiting_rosters(db, guild_id)).items():
        with suppress(Refusal):  # One that can no longer be read goes too.
            named = await services.process_pool.run(
                roster_plan.scope, file, guild_id, guild_id=guild_id, background=True
            )
            if (
                names.isdisjoint(json.loads(named.plain_keys))
                and set(ids).isdisjoint(json.loads(named.knight_ids))
                and user_id not in json.loads(named.owner_ids)
            ):
                continue
        async with services.db.transaction() as writer:
            await rosters.drop_upload(writer, guild_id, upload_id)


async def _erase_from(tx: Transaction, user_id: int) -> None:
    """Erase a user's data from this transaction's server.

    Every knight is released before any bout advances, so that no new message names one.
    """
    ids = await privacy.knight_ids(tx.db, tx.guild_id, user_id)
    held = [await queries.by_id(tx.db, tx.guild_id, knight_id) for knight_id in ids]
    released = [await _release(tx, knight) for knight in held]
    erased = [(was, now) for was, now in zip(held, released, strict=True) if was.owner_id]
    await _close_cards(tx, user_id, ids)
    await meetings.erase(tx.db, tx.guild_id, user_id, tx.wall_time)
    opened = (await privacy.other_data(tx.db, tx.guild_id, user_id))["tourneys_opened"]
    await privacy.erase(tx.db, tx.guild_id, user_id)
    await redact(tx, user_id, erased, opened)
    await _set_timer(tx, ERASURE_TIMER, days=1)
    if names := [was.name for was, _ in erased]:
        await privacy.drop_questions_naming(tx.db, tx.guild_id, any_of(names, re.IGNORECASE))
    await cards.close_settled(tx, "bout", "lance", "call")
    for _, knight in erased:
        await privacy.erase_words(tx.db, tx.guild_id, knight.id)
        for bout_id, thread_id in await privacy.threads_of(tx.db, tx.guild_id, knight.id):
            tx.enqueue(Address.of_channel(tx.guild_id, thread_id), UnnameThread(bout_id=bout_id))
    for knight in released:
        await (_withdraw_and_forfeit if knight.retired else edits.reseat)(tx, knight)


async def _close_cards(tx: Transaction, user_id: int, knight_ids: list[int]) -> None:
    """Take the member off the posted cards of all that is about to be deleted."""
    theirs = tx.db, tx.guild_id, user_id, tx.play_time
    for challenge in await challenges.involving(*theirs):
        await cards.close(tx, challenge.subject, "This challenge is withdrawn.")
    for muster in await musters.involving(*theirs):
        if muster.opener_id == user_id:
            await cards.close(tx, muster.subject, "This melee is called off.")
        else:
            await cards.refresh(tx, muster.subject, MusterChanged(muster_id=muster.id))
    for knight_id in knight_ids:
        await approval.refresh_cards(tx, knight_id)


async def _release(tx: Transaction, knight: Knight) -> Knight:
    """Detach a knight from the member, anonymising and retiring it if they owned it.

    An NPC that the member picked for is the server's, and only loses its handler.
    """
    if knight.owner_id:
        name = await queries.free_name(tx, f"{privacy.ERASED_NAME} {knight.id}")
        knight = Knight(id=knight.id, guild_id=knight.guild_id, name=name, retired=True)
        for kind in knight_pictures.KINDS:
            await knight_pictures.remove(tx.db, tx.guild_id, knight.id, kind)
        await feats.remove_prizes(tx.db, tx.guild_id, knight.id)
    released = knight.replace(handler_id=None)
    await knights.save(tx.db, released)
    return released


async def _withdraw_and_forfeit(tx: Transaction, knight: Knight) -> None:
    await entrants.withdraw_everywhere(tx, knight.id)
    await lifecycle.forfeit_everywhere(tx, knight.id, f"{knight.name} has left the field.")
    await entrants.knight_changed(tx, knight.id)
