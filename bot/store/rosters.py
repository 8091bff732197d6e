"""Bulk reads and writes of knights, and uploaded rosters that wait for Apply."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.rules.names import name_key, plain_key
from bot.store import knights
from bot.store.knights import Knight, Profile
from bot.store.session import Session


class RosterKnight(NamedTuple):
    knight: Knight
    sharpened: bool


class RosterScope(NamedTuple):
    """The names and owners in a roster, as JSON arrays so the event loop need not iterate them."""

    name_keys: str
    plain_keys: str
    knight_ids: str
    owner_ids: str


class RosterSnapshot(NamedTuple):
    """The stored data that a roster import depends on, as JSON for the process pool to parse."""

    named: str
    """The knights that the roster may name."""
    counts: str
    """How many active knights each owner has."""

    def knights(self) -> list[RosterKnight]:
        return [RosterKnight(Knight(**row), bool(sharp)) for row, sharp in json.loads(self.named)]

    def active_by_owner(self) -> Counter[int | None]:
        """Counts active knights by owner.

        It covers the scope's owners, the owners of the knights it names, and None for the NPCs.
        """
        return Counter(dict(json.loads(self.counts)))


class Writes(NamedTuple):
    """Rows that are ready for the database, so that they can be made in another process."""

    knights: list[dict[str, object]]
    name_tails: list[tuple[str, int, str]]


class Upload(NamedTuple):
    file: bytes
    previewed: str
    """The digest of the changes that the GM was shown."""


_AS_JSON = ", ".join(
    f"'{field}', {'json(profile)' if field == 'profile' else field}"
    for field in Knight.model_fields
)


async def active_knights_json(db: Session, guild_id: int) -> str:
    """The active knights as one JSON text, so that they can be parsed off the event loop."""
    [[written]] = await db.run(
        """SELECT json_group_array(json_array(name_key, id, name, owner_id, handler_id, profile))
        FROM knights WHERE guild_id = ? AND NOT practice AND NOT retired""",
        (guild_id,),
    )
    return str(written)


def parse_active_knights(
    written: str,
) -> Iterator[tuple[int, str, int | None, int | None, Profile]]:
    """Each knight's id, name, owner, handler and profile, in the order of their names."""
    # Sorting in SQL would hold the only read connection three times as long.
    for _, knight_id, name, owner_id, handler_id, profile in sorted(
        json.loads(written), key=itemgetter(0)
    ):
        yield knight_id, name, owner_id, handler_id, Profile.model_validate_json(profile)


def scope_of(
    names: Sequence[str], knight_ids: Iterable[int], owner_ids: Iterable[int]
) -> RosterScope:
    parts = map(name_key, names), map(plain_key, names), knight_ids, owner_ids
    return RosterScope(*(json.dumps(list(part)) for part in parts))


async def snapshot(db: Session, guild_id: int, scope: RosterScope) -> RosterSnapshot:
    """Reads the scope's knights and counts in one statement, so that they are consistent."""
    [row] = await db.run(
        f"""WITH named AS MATERIALIZED (
            SELECT * FROM knights WHERE guild_id = :guild_id AND NOT practice
            AND name_key IN (
                SELECT value FROM json_each(:name_keys) UNION SELECT name_key FROM knights
                WHERE id IN (
                    SELECT value FROM json_each(:knight_ids) UNION SELECT knight_id FROM name_tails
                    WHERE guild_id = :guild_id
                    AND tail IN (SELECT value FROM json_each(:plain_keys))
                )
            ) ORDER BY name_key
        ), owners (id) AS (
            SELECT value FROM json_each(:owner_ids)
            UNION SELECT owner_id FROM named UNION SELECT NULL ORDER BY 1
        ) SELECT (
            SELECT json_group_array(json_array(json_object({_AS_JSON}), sharpened)) FROM named
        ), (
            SELECT json_group_array(json_array(owners.id, (
                SELECT count(*) FROM knights INDEXED BY knights_by_owner WHERE guild_id = :guild_id
                AND owner_id IS owners.id AND NOT retired AND NOT practice
            ))) FROM owners
        )""",
        {"guild_id": guild_id, **scope._asdict()},
    )
    return RosterSnapshot(*row)


def writes_for(changed: Sequence[RosterKnight]) -> Writes:
    return Writes(
        [knights.as_row(knight) | {"sharpened": sharpened} for knight, sharpened in changed],
        [
            (tail, knight.guild_id, name_key(knight.name))
            for knight, _ in changed
            if not knight.id
            for tail in knights.name_tails(knight)
        ],
    )


async def write(db: Session, writes: Writes) -> None:
    await db.run_each(
        f"""INSERT INTO knights (
            guild_id, name, name_key, owner_id, handler_id, practice, retired, profile, sharpened,
            arms_number
        ) VALUES (
            :guild_id, :name, :name_key, :owner_id, :handler_id, 0, 0, :profile, :sharpened,
            {knights.NEXT_ARMS_NUMBER}
        ) ON CONFLICT (guild_id, name_key) DO UPDATE SET name = :name, owner_id = :owner_id,
            handler_id = :handler_id, profile = :profile, sharpened = :sharpened""",
        writes.knights,
    )
    await db.run_each(
        """INSERT INTO name_tails
        SELECT guild_id, ?, id FROM knights WHERE guild_id = ? AND name_key = ?""",
        writes.name_tails,
    )


async def log_secretly(
    db: Session, guild_id: int, gm_id: int, wall: float, acts: Iterable[tuple[str, str]]
) -> None:
    """Adds secret entries to the GM log.

    Each act comes with its knight's name key, as a new knight has no id beforehand.
    """
    await db.run_each(
        """INSERT INTO gm_log (guild_id, at, gm_id, act, knight_id, secret)
        SELECT guild_id, ?, ?, ?, id, 1 FROM knights WHERE guild_id = ? AND name_key = ?""",
        [(wall, gm_id, act, guild_id, key) for act, key in acts],
    )


async def busy(db: Session, knight_ids: Sequence[int]) -> list[int]:
    """Which of these knights are in a bout or a tourney that has not ended."""
    rows = await db.run(
        """SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM seats WHERE knight_id = value AND live = 1) OR EXISTS (
            SELECT 1 FROM entrants JOIN tourneys ON tourney_id = tourneys.id
            WHERE knight_id = value AND phase IN ('sign_up', 'running')
        ) ORDER BY value""",
        (json.dumps(knight_ids),),
    )
    return [knight_id for [knight_id] in rows]


async def keep_upload(db: Session, guild_id: int, gm_id: int, upload: Upload) -> int:
    """Stores the upload in place of the GM's previous one, and returns its new id."""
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
    """Deletes the upload. False if it was already gone."""
    sql = "DELETE FROM roster_uploads WHERE guild_id = ? AND id = ? RETURNING 1"
    return bool(await db.run(sql, (guild_id, upload_id)))
