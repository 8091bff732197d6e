"""Deletes all of a server's data, in small batches."""

import json

from bot.store.session import Session

_AT_A_TIME = 200

# Skips tables that a cascade empties, and the points, which are deleted with their knights.
_OTHER_TABLES = """
    SELECT name FROM sqlite_schema AS tables
    WHERE type = 'table' AND name NOT IN ('ledger', 'totals')
    AND EXISTS (SELECT 1 FROM pragma_table_info(tables.name) WHERE name = 'guild_id')
    AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(tables.name) WHERE on_delete = 'CASCADE')
"""


async def delete_batch(db: Session, guild_id: int) -> bool:
    """Deletes one batch of the server's data. True once nothing is left."""
    if await _delete_rows(db, "tourneys", guild_id, 1) or await _delete_rows(db, "bouts", guild_id):
        return False
    if await _delete_knights(db, guild_id):
        return False
    for [table] in await db.run(_OTHER_TABLES):
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    # The cascade from bouts leaves the departures, which have none.
    await db.run("DELETE FROM title_events WHERE guild_id = ?", (guild_id,))
    await db.run("DELETE FROM guilds WHERE id = ?", (guild_id,))
    await db.run(
        """DELETE FROM users WHERE NOT EXISTS (SELECT 1 FROM knights WHERE player_id = users.id)
        AND id NOT IN (SELECT last_gm_id FROM guilds WHERE last_gm_id IS NOT NULL)"""
    )
    return True


async def _delete_rows(db: Session, table: str, guild_id: int, most: int = _AT_A_TIME) -> bool:
    some = f"SELECT id FROM {table} WHERE guild_id = ? LIMIT ?"
    deleted = await db.run(
        f"DELETE FROM {table} WHERE id IN ({some}) RETURNING 1", (guild_id, most)
    )
    return bool(deleted)


async def _delete_knights(db: Session, guild_id: int) -> bool:
    rows = await db.run("SELECT id FROM knights WHERE guild_id = ? LIMIT ?", (guild_id, _AT_A_TIME))
    ids = json.dumps([knight_id for [knight_id] in rows])
    for table, column in (("ledger", "knight_id"), ("totals", "knight_id"), ("knights", "id")):
        await db.run(
            f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", (ids,)
        )
    return bool(rows)
