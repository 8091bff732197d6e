"""Knights: characters, apart from the accounts that play them."""

from sqlite3 import Row

from bot.rules.catalog import RULESETS
from bot.rules.names import name_key
from bot.rules.sheet import Sheet
from bot.rules.values import Value
from bot.store.session import Session

Sheets = dict[str, dict[str, object]]
"""By rule set, only the fields that have been set."""


class Profile(Value):
    blazon: str | None = None
    sheets: Sheets = {}
    temperament: str | None = None
    body_blows: bool = False
    """Whether the knight may aim at the body when picking for themselves."""


class Knight(Value):
    """What anyone in the server may know of a knight."""

    id: int = 0
    guild_id: int
    name: str
    owner_id: int | None = None
    handler_id: int | None = None
    practice: bool = False
    retired: bool = False
    fame_until: float | None = None
    profile: Profile = Profile()

    def sheet(self, ruleset: str) -> Sheet:
        return RULESETS[ruleset].sheet_type.read(self.profile.sheets.get(ruleset, {}))


_COLUMNS = ", ".join(f"knights.{field}" for field in Knight.model_fields)


def _knight(row: Row) -> Knight:
    return Knight.model_validate({**row, "profile": Profile.model_validate_json(row["profile"])})


def _row(knight: Knight) -> dict[str, object]:
    profile = knight.profile.model_dump_json()
    return {**dict(knight), "profile": profile, "name_key": name_key(knight.name)}


async def _select(db: Session, rest: str, *parameters: object) -> list[Knight]:
    return list(map(_knight, await db.run(f"SELECT {_COLUMNS} FROM knights {rest}", parameters)))


async def get(db: Session, guild_id: int, knight_id: int) -> Knight | None:
    return next(iter(await _select(db, "WHERE guild_id = ? AND id = ?", guild_id, knight_id)), None)


async def named(db: Session, guild_id: int, name: str) -> Knight | None:
    found = await _select(db, "WHERE guild_id = ? AND name_key = ?", guild_id, name_key(name))
    return next(iter(found), None)


async def search(db: Session, guild_id: int, typed: str, most: int) -> list[Knight]:
    """Knights with a word in their name that starts as `typed` does."""
    start = name_key(typed)
    return await _select(
        db,
        """WHERE id IN (
            SELECT DISTINCT knight_id FROM name_tails
            WHERE guild_id = ? AND tail >= ? AND tail < ? || char(1114111) LIMIT ?
        ) ORDER BY name_key""",
        *(guild_id, start, start, most),
    )


async def owned_by(db: Session, guild_id: int, user_id: int | None) -> list[Knight]:
    """A member's knights, or with None the NPCs. Retired ones are left out."""
    return await _select(
        db,
        "INDEXED BY knights_by_owner WHERE guild_id = ? AND owner_id IS ? AND NOT retired",
        *(guild_id, user_id),
    )


async def ridden_by(db: Session, guild_id: int, user_id: int) -> Knight | None:
    """The knight whom a member has chosen, or failing that their first."""
    found = await _select(
        db,
        """LEFT JOIN members ON (members.guild_id, user_id) = (knights.guild_id, owner_id)
        WHERE knights.guild_id = ? AND owner_id = ? AND NOT retired
        ORDER BY id IS knight_id DESC, id LIMIT 1""",
        *(guild_id, user_id),
    )
    return next(iter(found), None)


async def add(db: Session, knight: Knight) -> Knight:
    knight_id = await db.number(
        """INSERT INTO knights (
            guild_id, name, name_key, owner_id, handler_id, practice, retired, fame_until, profile
        ) VALUES (
            :guild_id, :name, :name_key, :owner_id, :handler_id, :practice, :retired, :fame_until,
            :profile
        ) RETURNING id""",
        _row(knight),
    )
    added = knight.but(id=knight_id)
    await _index_name(db, added)
    return added


async def save(db: Session, knight: Knight) -> None:
    await db.run(
        """UPDATE knights SET name = :name, name_key = :name_key, owner_id = :owner_id,
            handler_id = :handler_id, retired = :retired, fame_until = :fame_until,
            profile = :profile
        WHERE guild_id = :guild_id AND id = :id""",
        _row(knight),
    )
    await db.run(
        "DELETE FROM name_tails WHERE knight_id = ? AND guild_id = ?", (knight.id, knight.guild_id)
    )
    await _index_name(db, knight)


async def set_sharpened(db: Session, guild_id: int, knight_id: int, sharpened: bool) -> None:
    await db.run(
        "UPDATE knights SET sharpened = ? WHERE guild_id = ? AND id = ?",
        (sharpened, guild_id, knight_id),
    )


async def _index_name(db: Session, knight: Knight) -> None:
    words = [] if knight.retired or knight.practice else name_key(knight.name).split()
    tails = [(knight.guild_id, " ".join(words[start:]), knight.id) for start in range(len(words))]
    await db.run_for_each("INSERT INTO name_tails VALUES (?, ?, ?)", tails)
