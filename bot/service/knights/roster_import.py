"""`/gm import` and `/gm export`: a roster is previewed, and then applied whole or not at all."""

from typing import NamedTuple

from bot.errors import BadInput, NeedsChoice, TooLate
from bot.files.roster import ALPHABETS, NotUnicode, possible_readings
from bot.service.bouts.download import MAX_FILE_BYTES
from bot.service.context import Actor, Services, Transaction, settings_of
from bot.service.gm.log import log_action
from bot.service.gm.permissions import gm_transaction, require_gm
from bot.service.knights import approval, edits, lances, queries, roster_export, roster_plan
from bot.service.knights.renumbering import recorded
from bot.service.knights.roster_export import RosterExport
from bot.service.knights.roster_plan import ImportPlan, Preview
from bot.store import rosters
from bot.store.rosters import RosterScope, RosterSnapshot, Upload

_GONE = "I no longer have that roster, so this changed nothing. /gm import starts again."


class Previewed(NamedTuple):
    preview: Preview
    upload_id: int | None
    """None when there is nothing to apply."""


async def preview(
    services: Services, actor: Actor, file: bytes, alphabet: str | None = None
) -> Previewed:
    """`alphabet` is needed only for a CSV in a code page that could be read in several ways."""
    try:
        *_, plan = await _plan(services, actor, file)
    except NotUnicode:
        if not (alphabet := alphabet or await _alphabet_of(services, actor, file)):
            raise
        try:
            file = file.decode(ALPHABETS[alphabet]).encode()
        except UnicodeDecodeError:
            raise BadInput(f"This file's alphabet is not {alphabet}.") from None
        *_, plan = await _plan(services, actor, file)
    return await _store_upload(services, actor, file, plan)


async def _alphabet_of(services: Services, actor: Actor, file: bytes) -> str | None:
    """The alphabet of the only reading. If there are several, the GM is asked."""
    readings = await services.process_pool.run(
        possible_readings, file, edits.SHEET_TYPES, guild_id=actor.guild_id, background=True
    )
    if len(readings) > 1:
        raise NeedsChoice(
            "This file does not say which letters it holds. Upload the workbook, or choose the "
            "right spelling.",
            "alphabet",
            [(reading.label, reading.alphabet) for reading in readings],
        )
    return readings[0].alphabet if readings else None


async def apply(services: Services, actor: Actor, upload_id: int) -> Preview | Previewed:
    """Apply an uploaded roster and return what changed.

    If it would no longer do what the GM was shown, return a fresh preview instead.
    """
    upload = await rosters.upload(services.db.reader, actor.guild_id, upload_id)
    if upload is None:
        raise TooLate(_GONE)
    scope, snapshot, plan = await _plan(services, actor, upload.file)
    if plan.digest != upload.previewed:
        return await _store_upload(services, actor, upload.file, plan)
    async with gm_transaction(services, actor) as tx:
        await _consume_upload(tx, upload_id)
        if await rosters.snapshot(tx.db, tx.guild_id, scope) != snapshot:
            raise TooLate("A knight changed just now, so nothing was imported. Press Apply again.")
        async with recorded(tx):
            await rosters.write(tx.db, plan.writes)
        await approval.refresh_cards(tx)
        await edits.refresh_offers(tx, plan.reseated)
        await _log(tx, actor, plan)
        await _reseat(tx, plan.reseated)
    return plan.preview


async def cancel(services: Services, actor: Actor, upload_id: int) -> None:
    async with gm_transaction(services, actor) as tx:
        await _consume_upload(tx, upload_id)


async def export(services: Services, actor: Actor) -> RosterExport:
    await require_gm(services, actor)
    knights_json = await rosters.active_knights_json(services.db.reader, actor.guild_id)
    ruleset = (await settings_of(services, actor.guild_id)).ruleset
    return await services.process_pool.run(
        roster_export.export,
        knights_json,
        actor.guild_id,
        ruleset,
        MAX_FILE_BYTES,
        guild_id=actor.guild_id,
    )


async def _plan(
    services: Services, actor: Actor, file: bytes
) -> tuple[RosterScope, RosterSnapshot, ImportPlan]:
    """Work out in the process pool what a roster would change.

    Both jobs parse the file, so that its rows need not pass through the event loop.
    """
    await require_gm(services, actor)
    scope = await services.process_pool.run(
        roster_plan.scope, file, actor.guild_id, guild_id=actor.guild_id, background=True
    )
    snapshot = await rosters.snapshot(services.db.reader, actor.guild_id, scope)
    plan = await services.process_pool.run(
        roster_plan.plan,
        file,
        snapshot,
        actor.guild_id,
        actor.user_id,
        guild_id=actor.guild_id,
        background=True,
    )
    return scope, snapshot, plan


async def _store_upload(
    services: Services, actor: Actor, file: bytes, plan: ImportPlan
) -> Previewed:
    if not plan.writes.knights:
        return Previewed(plan.preview, None)
    async with gm_transaction(services, actor) as tx:
        upload = Upload(file, plan.digest)
        upload_id = await rosters.keep_upload(tx.db, tx.guild_id, actor.user_id, upload)
    return Previewed(plan.preview, upload_id)


async def _consume_upload(tx: Transaction, upload_id: int) -> None:
    if not await rosters.drop_upload(tx.db, tx.guild_id, upload_id):
        raise TooLate(_GONE)


async def _log(tx: Transaction, actor: Actor, plan: ImportPlan) -> None:
    """Log an import. Lance-only changes are not counted, as the count would hint at them."""
    new = len(plan.preview.new)
    changed = sum(any(a.key != "sharpened" for a in e.alterations) for e in plan.preview.changed)
    if new or changed:
        await log_action(tx, actor, f"imported a roster: {new:,} new and {changed:,} changed")
    secrets = [(lances.log_text(sharp), key) for key, sharp in plan.lances.items()]
    await rosters.log_secretly(tx.db, tx.guild_id, actor.user_id, tx.wall_time, secrets)


async def _reseat(tx: Transaction, knight_ids: list[int]) -> None:
    """Update the bouts and tourneys of knights whose player changed. The rest need nothing."""
    for knight_id in await rosters.busy(tx.db, knight_ids):
        await edits.reseat(tx, await queries.by_id(tx.db, tx.guild_id, knight_id))
