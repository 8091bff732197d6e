"""Knights' portraits. The bytes are kept, as the address of an attachment expires."""

from bot.store.session import Session


async def get(db: Session, guild_id: int, knight_id: int) -> bytes | None:
    row = await db.one(
        "SELECT picture FROM portraits WHERE guild_id = ? AND knight_id = ?", (guild_id, knight_id)
    )
    return row[0] if row else None


async def put(db: Session, guild_id: int, knight_id: int, picture: bytes) -> None:
    await db.run("REPLACE INTO portraits VALUES (?, ?, ?)", (knight_id, guild_id, picture))


async def remove(db: Session, guild_id: int, knight_id: int) -> None:
    await db.run(
        "DELETE FROM portraits WHERE guild_id = ? AND knight_id = ?", (guild_id, knight_id)
    )
