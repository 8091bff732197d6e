"""The log of GMs' acts, which players can read.

It also detects an act that was saved but whose answer never reached the GM. An entry keeps its
command's digest in `unanswered` until the answer is sent. If the answer is lost, the act is
announced in `channel_id`, which is then cleared.
"""

from sqlite3 import Row
from typing import NamedTuple

from bot.store.session import Session


def with_name(act: str, knight_name: str | None) -> str:
    """An act with the knight's name in place of `{knight}`."""
    return act.replace("{knight}", knight_name or "a knight")


class GmLogEntry(NamedTuple):
    at: float
    gm_id: int | None
    act: str
    """It is stored with `{knight}`, and read with the knight's present name in its place."""
    reason: str | None
    knight_id: int | None
    bout_id: int | None


_ENTRY = f"{', '.join(GmLogEntry._fields)}, name"
_WITH_NAMES = "gm_log LEFT JOIN knights ON knights.id = knight_id"


def _named(row: Row) -> GmLogEntry:
    entry = GmLogEntry._make(row[field] for field in GmLogEntry._fields)
    return entry._replace(act=with_name(entry.act, row["name"]))


async def add(
    db: Session,
    guild_id: int,
    entry: GmLogEntry,
    secret: bool,
    command: str | None = None,
    channel_id: int | None = None,
) -> None:
    """Adds an entry. `command` is the digest of the GM's command, given in `channel_id`."""
    await db.run(
        """INSERT INTO gm_log (
            guild_id, at, gm_id, act, reason, knight_id, bout_id, secret, unanswered, channel_id
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (guild_id, *entry, secret, command, channel_id),
    )


async def reveal(db: Session, guild_id: int, knight_id: int) -> None:
    """Publishes the knight's newest secret entry. Earlier ones were withdrawn, and stay secret."""
    await db.run(
        """UPDATE gm_log SET secret = 0 WHERE id = (
            SELECT max(id) FROM gm_log WHERE guild_id = ? AND secret = 1 AND knight_id = ?
        )""",
        (guild_id, knight_id),
    )


async def count_public(db: Session, guild_id: int) -> int:
    return await db.number(
        "SELECT count(*) FROM gm_log WHERE guild_id = ? AND secret = 0", (guild_id,)
    )


async def public(db: Session, guild_id: int, skip: int, most: int) -> list[GmLogEntry]:
    """Public entries, newest first.

    Ids are left out, as a gap in them would reveal a secret entry.
    """
    rows = await db.run(
        f"""SELECT {_ENTRY} FROM {_WITH_NAMES}
        WHERE gm_log.guild_id = ? AND secret = 0 ORDER BY gm_log.id DESC LIMIT ? OFFSET ?""",
        (guild_id, most, skip),
    )
    return list(map(_named, rows))


async def awaits_answer(db: Session, command: str) -> bool:
    return bool(await db.one("SELECT 1 FROM gm_log WHERE unanswered = ?", (command,)))


async def mark_answered(db: Session, command: str) -> None:
    await db.run(
        "UPDATE gm_log SET unanswered = NULL, channel_id = NULL WHERE unanswered = ?", (command,)
    )


async def unanswered(db: Session, command: str, since: float) -> list[GmLogEntry]:
    """This command's entries whose answer is known to be lost."""
    rows = await db.run(
        f"""SELECT {_ENTRY} FROM {_WITH_NAMES}
        WHERE unanswered = ? AND channel_id IS NULL AND at > ?""",
        (command, since),
    )
    return list(map(_named, rows))


_TO_ANNOUNCE = """unanswered IS NOT NULL AND unanswered = coalesce(:command, unanswered)
    AND channel_id IS NOT NULL"""


async def guilds_to_announce_in(db: Session, command: str | None) -> list[int]:
    rows = await db.run(
        f"SELECT DISTINCT +guild_id FROM gm_log WHERE {_TO_ANNOUNCE}", {"command": command}
    )
    return [guild_id for [guild_id] in rows]


async def take_to_announce(
    db: Session, guild_id: int, command: str | None
) -> list[tuple[int, GmLogEntry]]:
    """Marks unanswered entries as announced, and returns each with its channel.

    Secret ones are left out, and so are those of a bout, which announces them itself.
    """
    these = f"+gm_log.guild_id = :guild AND {_TO_ANNOUNCE}"
    given = {"guild": guild_id, "command": command}
    rows = await db.run(
        f"""SELECT channel_id, {_ENTRY} FROM {_WITH_NAMES}
        WHERE {these} AND NOT secret AND bout_id IS NULL ORDER BY at""",
        given,
    )
    await db.run(f"UPDATE gm_log SET channel_id = NULL WHERE {these}", given)
    return [(row["channel_id"], _named(row)) for row in rows]
