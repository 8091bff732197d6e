"""Reading a server's settings."""

from bot.service.yard import Yard
from bot.store import guilds
from bot.store.guilds import Settings


async def settings_of(yard: Yard, guild_id: int) -> Settings:
    return (await guilds.get(yard.db.reader, guild_id)).settings
