"""Keeping the record of which servers the bot is in, as Discord tells of it."""

from functools import partial

import discord

from bot.service import presence
from bot.service.yard import Yard
from bot.workers.crew import Crew
from bot.workers.faults import persistently


class Doorkeeper:
    def __init__(self, client: discord.Client, yard: Yard) -> None:
        self._client = client
        self._yard = yard
        self._crew = Crew()

    async def stop(self) -> None:
        await self._crew.dismiss()

    def check(self, guild_id: int) -> None:
        self._crew.call(guild_id, partial(persistently, partial(self._record, guild_id)))

    def check_all(self) -> None:
        self._crew.call("every server", partial(persistently, self._find_changes))

    async def _find_changes(self) -> None:
        # A server in an outage is listed too, as unavailable.
        present = {guild.id for guild in self._client.guilds}
        for guild_id in await presence.misjudged(self._yard, present):
            self.check(guild_id)

    async def _record(self, guild_id: int) -> None:
        record = presence.come_back if self._client.get_guild(guild_id) else presence.leave
        await record(self._yard, guild_id)
