"""Reads or erases all that is stored about a user."""

import json
import re
from collections.abc import Mapping

from bot.rules.d20.melee.order import ERASED_SPELL
from bot.store import schedules
from bot.store.session import Session

Rows = list[dict[str, object]]

ERASED_NAME = "Former knight"
"""With their id after it, the name of a knight whose player has been erased."""

_ERASURES = (
    "DELETE FROM members WHERE guild_id = :guild AND user_id = :user",
    "DELETE FROM challenges WHERE guild_id = :guild AND :user IN (challenger_id, opponent_id)",
    "DELETE FROM musters WHERE guild_id = :guild AND opener_id = :user",
    "DELETE FROM muster_places WHERE guild_id = :guild AND user_id = :user",
    "DELETE FROM backings WHERE user_id = :user AND guild_id = :guild",
    "DELETE FROM backer_totals WHERE guild_id = :guild AND user_id = :user",
    "DELETE FROM favours WHERE user_id = :user AND guild_id = :guild",
    "DELETE FROM crownings WHERE user_id = :user AND guild_id = :guild",
    "DELETE FROM tactics WHERE user_id = :user AND guild_id = :guild",
    "DELETE FROM speeches WHERE user_id = :user AND guild_id = :guild",
    "DELETE FROM roster_uploads WHERE guild_id = :guild AND gm_id = :user",
    """DELETE FROM questions WHERE guild_id = :guild
        AND (user_id = :user OR instr(request, :user))""",
    """DELETE FROM outbox WHERE guild_id = :guild
        AND :user IN (user_id, json_extract(notice, '$.request.knight.owner_id'))""",
    """UPDATE gm_log SET gm_id = NULL, unanswered = NULL
        WHERE guild_id = :guild AND gm_id = :user""",
    "UPDATE guilds SET last_gm_id = NULL WHERE id = :guild AND last_gm_id = :user",
)

_SPELL_ERASURES = [
    f"""UPDATE {table} SET {column} = json_set({column}, path, :erased) FROM (
        SELECT bout_id AS fought, '${contest}.last_pass[' || seat || '].order.spell' AS path
        FROM seats WHERE knight_id = :knight
    ) WHERE guild_id = :guild AND {bout_id} = fought AND {column} ->> path != ''"""
    for table, column, contest, bout_id in (
        ("passes", "record", "", "bout_id"),
        ("bouts", "state", ".contest", "id"),
    )
]
_DM_CHANNEL = "(SELECT dm_channel_id FROM users WHERE id = :user)"

_OTHER_DATA = {
    "away": """SELECT datetime(away_until, 'unixepoch') AS until FROM members
        WHERE guild_id = :guild AND user_id = :user AND away_until IS NOT NULL""",
    "challenges": """SELECT id, challenger_id = :user AS made_by_you FROM challenges
        WHERE guild_id = :guild AND :user IN (challenger_id, opponent_id)""",
    "melees_gathering": """SELECT id FROM musters WHERE guild_id = :guild AND opener_id = :user
        UNION SELECT muster_id FROM muster_places WHERE guild_id = :guild AND user_id = :user""",
    "tourneys": """SELECT tourneys.name, knights.name AS knight, withdrawn FROM knights
        JOIN entrants ON knight_id = knights.id JOIN tourneys ON tourneys.id = tourney_id
        WHERE player_id = :user AND +knights.guild_id = :guild""",
    "requests_to_sharpen": """SELECT name AS knight, answer FROM knights
        JOIN lance_requests ON knight_id = knights.id
        WHERE player_id = :user AND +knights.guild_id = :guild""",
    "tourneys_opened": """SELECT id, name, config ->> '$.proclamation' AS proclamation,
        (SELECT group_concat(value, '; ') FROM json_each(config, '$.prizes')) AS prizes
        FROM tourneys WHERE guild_id = :guild AND config ->> '$.schedule.opener_id' = :user""",
    "crownings": """SELECT tourney_id AS tourney, name, title FROM crownings
        WHERE user_id = :user AND guild_id = :guild""",
    "commands_awaiting_confirm": """SELECT request FROM questions
        WHERE guild_id = :guild AND user_id = :user""",
    "backings": """SELECT bout_id AS bout, name, seat, reward, season, earned FROM backings
        WHERE user_id = :user AND guild_id = :guild""",
    "favours": """SELECT bout_id AS bout, name, seat, accepted FROM favours
        WHERE user_id = :user AND guild_id = :guild""",
    "tactics": """SELECT tourney_id AS tourney, knight_id AS knight, picks, words FROM tactics
        WHERE user_id = :user AND guild_id = :guild""",
    "words": """SELECT bout_id AS bout, number AS pass, words FROM speeches
        WHERE user_id = :user AND guild_id = :guild""",
    "acts_as_gm": """SELECT datetime(at, 'unixepoch') AS at, replace(act, '{knight}', 'a knight')
        AS act, reason FROM gm_log WHERE guild_id = :guild AND gm_id = :user AND NOT secret""",
}


async def guilds_of(db: Session, user_id: int) -> list[int]:
    rows = await db.run(
        f"""SELECT guild_id FROM knights WHERE player_id = :user
        UNION SELECT guild_id FROM members WHERE user_id = :user
        UNION SELECT guild_id FROM meetings WHERE user_id = :user
        UNION SELECT guild_id FROM challenges WHERE :user IN (challenger_id, opponent_id)
        UNION SELECT guild_id FROM musters WHERE opener_id = :user
        UNION SELECT guild_id FROM muster_places WHERE user_id = :user
        UNION SELECT guild_id FROM backings WHERE user_id = :user
        UNION SELECT guild_id FROM backer_totals WHERE user_id = :user
        UNION SELECT guild_id FROM favours WHERE user_id = :user
        UNION SELECT guild_id FROM crownings WHERE user_id = :user
        UNION SELECT guild_id FROM tourneys WHERE config ->> '$.schedule.opener_id' = :user
        UNION SELECT guild_id FROM tactics WHERE user_id = :user
        UNION SELECT guild_id FROM speeches WHERE user_id = :user
        UNION SELECT guild_id FROM roster_uploads WHERE gm_id = :user
        UNION SELECT guild_id FROM questions WHERE instr(request, :user) OR user_id = :user
        UNION SELECT guild_id FROM outbox WHERE instr(notice, :user) OR user_id = :user
            OR channel_id = {_DM_CHANNEL}
        UNION SELECT guild_id FROM cards WHERE channel_id = {_DM_CHANNEL}
        UNION SELECT guild_id FROM gm_log WHERE gm_id = :user
        UNION SELECT id FROM guilds WHERE last_gm_id = :user""",
        {"user": user_id},
    )
    return [guild_id for [guild_id] in rows]


async def erased_since(backup: Session, later: Session) -> list[tuple[int, int]]:
    """Each member of the backup, with their server, whom a later copy shows to have been erased.

    Their nameless knights are the only trace. One that changed hands first has another `tenure`.
    """
    nameless = await later.run(
        """SELECT tenure FROM knights
        WHERE retired AND owner_id IS NULL AND name LIKE ? || ' ' || id || '%'""",
        (ERASED_NAME,),
    )
    owners = await backup.run(
        """SELECT DISTINCT owner_id, guild_id FROM knights
        WHERE owner_id AND tenure IN (SELECT value FROM json_each(?))""",
        (json.dumps([tenure for [tenure] in nameless]),),
    )
    return [(user_id, guild_id) for user_id, guild_id in owners]


async def knight_ids(db: Session, guild_id: int, user_id: int) -> list[int]:
    """The ids of the user's knights, retired or not, and of the NPCs that they pick for."""
    rows = await db.run(
        "SELECT id FROM knights WHERE player_id = ? AND +guild_id = ?", (user_id, guild_id)
    )
    return [knight_id for [knight_id] in rows]


async def bouts_of(db: Session, guild_id: int, knight_id: int) -> Rows:
    rows = await db.run(
        """SELECT id AS bout, datetime(started_at, 'unixepoch') AS started,
            json_extract(state, '$.status') AS status,
            (SELECT sum(points) FROM ledger
                WHERE (bout_id, knight_id) = (bouts.id, seats.knight_id)) AS points
        FROM seats JOIN bouts ON id = bout_id WHERE knight_id = ? AND +guild_id = ? ORDER BY id""",
        (knight_id, guild_id),
    )
    return [dict(row) for row in rows]


async def wounds_of(db: Session, guild_id: int, knight_id: int) -> Rows:
    """Every lasting wound, healing and Fudge point, oldest first."""
    rows = await db.run(
        """SELECT bout_id, change FROM condition_steps
        WHERE knight_id = ? AND guild_id = ? AND change != '{}' ORDER BY id""",
        (knight_id, guild_id),
    )
    return [{"bout": bout_id, **json.loads(change)} for bout_id, change in rows]


async def other_data(db: Session, guild_id: int, user_id: int) -> dict[str, Rows]:
    who = {"guild": guild_id, "user": user_id}
    return {
        what: [dict(row) for row in await db.run(sql, who)] for what, sql in _OTHER_DATA.items()
    }


async def user_row(db: Session, user_id: int) -> dict[str, object]:
    row = await db.one("SELECT * FROM users WHERE id = ?", (user_id,))
    return dict(row) if row else {}


async def erase(db: Session, guild_id: int, user_id: int) -> None:
    await schedules.erase_opener(db, guild_id, user_id)
    for sql in _ERASURES:
        await db.run(sql, {"guild": guild_id, "user": user_id})


async def erase_words(db: Session, guild_id: int, knight_id: int) -> None:
    """Erases the names of a knight's spells, and those of their prizes in the GM log."""
    await db.run(
        """UPDATE gm_log SET reason = NULL
        WHERE guild_id = ? AND knight_id = ? AND act LIKE '%prize%'""",
        (guild_id, knight_id),
    )
    for sql in _SPELL_ERASURES:
        await db.run(sql, {"guild": guild_id, "knight": knight_id, "erased": ERASED_SPELL})


async def erase_dm_channel(db: Session, guild_id: int, user_id: int) -> None:
    """Forgets the cards in their DMs. Edits that close them stay only if they can be sent now."""
    these = f"guild_id = :guild AND channel_id = {_DM_CHANNEL}"
    who = {"guild": guild_id, "user": user_id}
    await db.run(f"DELETE FROM cards WHERE {these}", who)
    await db.run(
        f"DELETE FROM outbox WHERE {these} AND :guild IN (SELECT guild_id FROM absences)", who
    )


async def drop_questions_naming(db: Session, guild_id: int, names: re.Pattern[str]) -> None:
    typed = await db.run(
        """SELECT questions.id, atom FROM questions, json_tree(request)
        WHERE guild_id = ? AND type = 'text' AND (key = 'value' OR path LIKE '$.choices%')""",
        (guild_id,),
    )
    naming = [(question_id,) for question_id, words in typed if names.search(words)]
    await db.run_each("DELETE FROM questions WHERE id = ?", naming)


async def waiting_rosters(db: Session, guild_id: int) -> dict[int, bytes]:
    rows = await db.run("SELECT id, file FROM roster_uploads WHERE guild_id = ?", (guild_id,))
    return {row["id"]: row["file"] for row in rows}


async def unsent(db: Session, guild_id: int) -> dict[int, str]:
    """The server's queued notices, by outbox item id."""
    rows = await db.run("SELECT id, notice FROM outbox WHERE guild_id = ?", (guild_id,))
    return {row["id"]: row["notice"] for row in rows}


async def threads_of(db: Session, guild_id: int, knight_id: int) -> list[tuple[int, int]]:
    """Each bout of the knight's that may have a thread of its own, and that thread's id."""
    rows = await db.run(
        """SELECT id, coalesce(json_extract(state, '$.thread_id'), channel_id) AS thread
        FROM seats JOIN bouts ON id = bout_id WHERE knight_id = ? AND +guild_id = ?
        AND thread != json_extract(state, '$.terms.home_channel_id')""",
        (knight_id, guild_id),
    )
    return [(bout_id, thread_id) for bout_id, thread_id in rows]


async def rewrite_notices(db: Session, guild_id: int, notices: Mapping[int, str]) -> None:
    await db.run_each(
        "UPDATE outbox SET notice = ? WHERE id = ? AND guild_id = ?",
        [(notice, item_id, guild_id) for item_id, notice in notices.items()],
    )


async def forget_if_unused(db: Session, user_id: int) -> None:
    """Deletes the user's row unless they play a knight or are a server's last GM."""
    await db.run(
        """DELETE FROM users WHERE id = :user
        AND NOT EXISTS (SELECT 1 FROM knights WHERE player_id = :user)
        AND NOT EXISTS (SELECT 1 FROM guilds WHERE last_gm_id = :user)""",
        {"user": user_id},
    )
