"""Keeps a knight's lasting condition right when their numbers change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.service.bouts import carryover
from bot.service.bouts.carryover import FUDGE_POINTS_KEY, fudge_points_of
from bot.service.conditions import condition_in, lasting_keys
from bot.service.context import Transaction
from bot.service.tourneys import entrants
from bot.store import conditions, guilds, knights
from bot.store.conditions import ConditionStep, SheetEdit, StepKind
from bot.store.knights import Knight, Sheets, overlaid
from bot.store.session import Session


async def changes_to(db: Session, knight: Knight, sheets: Sheets) -> tuple[Knight, Sheets]:
    """The knight as they are, and the fields of `sheets` that would change something.

    The sheet's own number of Fudge points is a change for a knight who now holds another.
    """
    held = await _with_points_held(db, knight)
    changes = overlaid(knight.differences(sheets), held.differences(sheets))
    return held if held.differences(changes) == changes else knight, changes


async def _with_points_held(db: Session, knight: Knight) -> Knight:
    settings = (await guilds.get(db, knight.guild_id)).settings
    for key in await lasting_keys(db, settings, knight):
        # Rest does not bring Fudge points back, so the date makes no difference.
        held = fudge_points_of((await condition_in(db, knight, key, calendar_time=0)).sheet)
        if held != fudge_points_of(knight.sheet(key.ruleset)):
            return knight.with_numbers({key.ruleset: {FUDGE_POINTS_KEY: held}})
    return knight


async def save_numbers(tx: Transaction, knight: Knight, sheets: Sheets) -> Knight:
    """Save the knight with these numbers, and return them as saved."""
    async with recorded(tx, knight.id, sheets):
        await knights.save(tx.db, saved := knight.with_numbers(sheets))
    return saved


@asynccontextmanager
async def recorded(
    tx: Transaction, knight_id: int | None = None, given: Sheets | None = None
) -> AsyncIterator[None]:
    """Record each change of numbers made inside, for one knight or for any in the server.

    Earlier wounds and rest are then still replayed on the numbers of their time. A field in
    `given` counts as set even if the sheet had that value, which restores spent Fudge points.
    """
    before = await conditions.numbers_in_use(tx.db, tx.guild_id, knight_id)
    yield
    after = await conditions.numbers_in_use(tx.db, tx.guild_id, knight_id)
    for key, old in before.items():
        new = after[key]
        fields = {field for field in old | new if old.get(field) != new.get(field)}
        if fields := fields | set((given or {}).get(key.ruleset, ())):
            edit = SheetEdit(before=old, keys=tuple(sorted(fields)))
            step = ConditionStep(await tx.calendar_time(), StepKind.CHANGE, edit=edit)
            await conditions.add(tx.db, [(key, step)])
            await carryover.sync_open_bouts(tx, key)
            await entrants.knight_changed(tx, key.knight_id)
