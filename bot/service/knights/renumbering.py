"""Keeps a knight's lasting condition right when their numbers change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.service.bouts import carryover
from bot.service.bouts.carryover import FUDGE_POINTS_KEY, fudge_points_of
from bot.service.conditions import condition_in, lasting_accounts
from bot.service.context import Transaction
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
    for account in await lasting_accounts(db, settings, knight):
        # Rest does not bring Fudge points back, so the date makes no difference.
        held = fudge_points_of((await condition_in(db, knight, account, calendar_time=0)).sheet)
        if held != fudge_points_of(knight.sheet(account.ruleset)):
            return knight.with_numbers({account.ruleset: {FUDGE_POINTS_KEY: held}})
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
    for account, old in before.items():
        new = after[account]
        keys = {key for key in old | new if old.get(key) != new.get(key)}
        if keys := keys | set((given or {}).get(account.ruleset, ())):
            edit = SheetEdit(before=old, keys=tuple(sorted(keys)))
            step = ConditionStep(await tx.calendar_time(), StepKind.CHANGE, edit=edit)
            await conditions.add(tx.db, [(account, step)])
            await carryover.sync_open_bouts(tx, account)
