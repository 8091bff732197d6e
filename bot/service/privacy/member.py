"""A member's own data: a copy of it, and its erasure."""

from base64 import b64encode

from bot.service.bouts import ending
from bot.service.bouts.views import seat_view
from bot.service.knights import finding, handing
from bot.service.tourneys import entrants
from bot.service.yard import Work, Yard
from bot.store import bouts, knights, ledger, personal, portraits, sheet_requests
from bot.store.knights import Knight, Profile


async def _servers(yard: Yard, user_id: int, guild_id: int | None) -> list[int]:
    return [guild_id] if guild_id else await personal.guilds_of(yard.db.reader, user_id)


async def export(yard: Yard, user_id: int, guild_id: int | None) -> dict[str, object]:
    """From one server or, with none named, from all of them."""
    servers = await _servers(yard, user_id, guild_id)
    return {
        "user": await personal.wishes(yard.db.reader, user_id),
        "servers": {str(server): await _held_in(yard, server, user_id) for server in servers},
    }


async def _held_in(yard: Yard, guild_id: int, user_id: int) -> dict[str, object]:
    db = yard.db.reader
    ids = await personal.knight_ids(db, guild_id, user_id)
    return {
        "knights": [await _of_knight(yard, await finding.by_id(db, guild_id, k)) for k in ids],
        "orders": [
            {"bout": bout.id}
            | seat_view(bout, seat, yard.clock).model_dump(mode="json", exclude={"bout"})
            for bout in await bouts.live_for_player(db, user_id, guild_id)
            for seat in bout.seats_of(user_id)
        ],
        **await personal.holdings(db, guild_id, user_id),
    }


async def _of_knight(yard: Yard, knight: Knight) -> dict[str, object]:
    at = yard.db.reader, knight.guild_id, knight.id
    portrait, request = await portraits.get(*at), await sheet_requests.of_knight(*at)
    return knight.model_dump(mode="json") | {
        "sheet_awaiting_approval": request and request.sheets,
        "portrait_base64": portrait and b64encode(portrait).decode(),
        "record": (await ledger.career(*at))._asdict(),
        "titles": await entrants.titles_of(*at),
        "bouts": await personal.bouts_of(*at),
    }


async def erase(yard: Yard, user_id: int, guild_id: int | None) -> None:
    """Their knights stay on as nameless, retired NPCs, so that opponents' records stay whole."""
    for server in await _servers(yard, user_id, guild_id):
        async with yard.work(server) as work:
            for knight_id in await personal.knight_ids(work.db, server, user_id):
                knight = await finding.by_id(work.db, server, knight_id)
                if knight.owner_id:
                    await _unname(work, knight)
                else:
                    await handing.hand_over(work, knight, knight.but(handler_id=None))
            await personal.erase(work.db, server, user_id)
    async with yard.db.transaction() as db:
        await personal.forget_if_unused(db, user_id)


async def _unname(work: Work, knight: Knight) -> None:
    name = await finding.free_name(work, f"Former knight {knight.id}")
    nameless = knight.but(name=name, owner_id=None, retired=True, profile=Profile())
    await knights.save(work.db, nameless)
    await portraits.remove(work.db, work.guild_id, knight.id)
    await entrants.withdraw_everywhere(work, knight.id)
    await ending.forfeit_everywhere(work, knight.id, f"{name} has left the field.")
    await entrants.knight_changed(work, knight.id)
