"""All of a server's knights at once, in a few statements, and rosters that wait for Apply."""

import json
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from bot.rules.names import name_key
from bot.store import knights
from bot.store.knights import Knight
from bot.store.session import Session


class Enrolled(NamedTuple):
    knight: Knight
    sharpened: bool


class Writes(NamedTuple):
    """Rows that are ready for the database, so that they can be made in another process."""

    knights: list[dict[str, object]]
    name_tails: list[tuple[str, int, str]]


class Upload(NamedTuple):
    file: bytes
    previewed: str


_AS_JSON = ", ".join(
    f"'{field}', {'json(profile)' if field == 'profile' else field}"
    for field in Knight.model_fields
)


async def roll(db: Session, guild_id: int) -> str:
    """Every knight in one text for `read_roll`, which leaves the event loop nothing to parse."""
    [[written]] = await db.run(
        f"""SELECT json_group_array(json_array(json_object({_AS_JSON}), sharpened))
        FROM (SELECT * FROM knights WHERE guild_id = ? AND NOT practice ORDER BY name_key)""",
        (guild_id,),
    )
    return str(written)


def read_roll(written: str, name_keys: Container[str] | None = None) -> list[Enrolled]:
    """Every knight, or only those with these names."""
    return [
        Enrolled(Knight(**knight), bool(sharp))
        for knight, sharp in json.loads(written)
        if name_keys is None or name_key(knight["name"]) in name_keys
    ]


def riding_by_owner(written: str) -> Counter[int | None]:
    return Counter(knight["owner_id"] for knight, _ in json.loads(written) if not knight["retired"])


def writes_for(enrolled: Sequence[Enrolled]) -> Writes:
    return Writes(
        [knights.as_row(knight) | {"sharpened": sharpened} for knight, sharpened in enrolled],
        [
            (tail, knight.guild_id, name_key(knight.name))
            for knight, _ in enrolled
            if not knight.id
            for tail in knights.name_tails(knight)
        ],
    )


async def write(db: Session, writes: Writes) -> None:
    await db.run_for_each(
        """INSERT INTO knights (
            guild_id, name, name_key, owner_id, handler_id, practice, retired, profile, sharpened
        ) VALUES (:guild_id, :name, :name_key, :owner_id, :handler_id, 0, 0, :profile, :sharpened)
        ON CONFLICT (guild_id, name_key) DO UPDATE SET name = :name, owner_id = :owner_id,
            handler_id = :handler_id, profile = :profile, sharpened = :sharpened""",
        writes.knights,
    )
    await db.run_for_each(
        """INSERT INTO name_tails
        SELECT guild_id, ?, id FROM knights WHERE guild_id = ? AND name_key = ?""",
        writes.name_tails,
    )


async def log_secretly(
    db: Session, guild_id: int, gm_id: int, wall: float, acts: Iterable[tuple[str, str]]
) -> None:
    """Each act comes with the key of its knight's name, as a new knight has no id beforehand."""
    await db.run_for_each(
        """INSERT INTO gm_log (guild_id, at, gm_id, act, knight_id, secret)
        SELECT guild_id, ?, ?, ?, id, 1 FROM knights WHERE guild_id = ? AND name_key = ?""",
        [(wall, gm_id, act, guild_id, key) for act, key in acts],
    )


async def busy(db: Session, guild_id: int) -> set[int]:
    """The knights who are in a bout or a tourney that has not ended."""
    rows = await db.run(
        """SELECT knight_id FROM bouts JOIN seats ON bout_id = id
        WHERE guild_id = :guild_id AND bouts.live = 1
        UNION SELECT knight_id FROM tourneys JOIN entrants ON tourney_id = tourneys.id
        WHERE tourneys.guild_id = :guild_id AND phase IN ('sign_up', 'running')""",
        {"guild_id": guild_id},
    )
    return {knight_id for [knight_id] in rows}


async def keep_upload(db: Session, guild_id: int, gm_id: int, upload: Upload) -> int:
    """It takes the place of the GM's last one, under a new id."""
    return await db.number(
        """REPLACE INTO roster_uploads (guild_id, gm_id, file, previewed)
        VALUES (?, ?, ?, ?) RETURNING id""",
        (guild_id, gm_id, *upload),
    )


async def upload(db: Session, guild_id: int, upload_id: int) -> Upload | None:
    row = await db.one(
        "SELECT file, previewed FROM roster_uploads WHERE guild_id = ? AND id = ?",
        (guild_id, upload_id),
    )
    return Upload(*row) if row else None


async def drop_upload(db: Session, guild_id: int, upload_id: int) -> bool:
    """False if it was no longer there."""
    sql = "DELETE FROM roster_uploads WHERE guild_id = ? AND id = ? RETURNING 1"
    return bool(await db.run(sql, (guild_id, upload_id)))
