"""`tiltyard export` and `tiltyard erase`, for a member who can no longer reach `/privacy`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import SystemRandom

import discord
import typer

from bot.cli import environment
from bot.errors import NotFound
from bot.service import hooks, privacy, startup, timer_handlers
from bot.service.context import Clock, Services
from bot.service.process_pool import ProcessPool
from bot.store.database import Database
from bot.store.privacy import guilds_of, user_row
from bot.ui.privacy import as_json


def export(user_id: int) -> None:
    async def read() -> dict[str, object]:
        async with _services_for(user_id) as services:
            return await privacy.export(services, user_id, None)

    print(as_json(asyncio.run(read())))


def erase(user_id: int, yes: bool) -> None:
    async def remove() -> None:
        async with _services_for(user_id) as services:
            if not yes:
                typer.confirm(f"Erase user {user_id} from every server, for good?", abort=True)
            await privacy.erase(services, user_id, None)

    asyncio.run(remove())
    print("Erased. Backups hold the data until they are deleted.")


@asynccontextmanager
async def _services_for(user_id: int) -> AsyncIterator[Services]:
    async with offline_services() as services:
        db = services.db.reader
        if not (await user_row(db, user_id) or await guilds_of(db, user_id)):
            raise NotFound(f"nothing is kept about user {user_id}")
        yield services


@asynccontextmanager
async def offline_services() -> AsyncIterator[Services]:
    """The services with no Discord. What they post waits in the outbox for the next start."""
    async with Database.open(environment.existing_database()) as db:
        with ProcessPool() as pool:
            services = Services(
                db=db,
                clock=Clock(wall=lambda: discord.utils.utcnow().timestamp()),
                random=SystemRandom(),
                process_pool=pool,
                is_member=_assume_member,
                owner_of=lambda _: None,
                wake=lambda *_: None,
                after_bout=hooks.after_bout,
            )
            await timer_handlers.account_for_downtime(services)
            async with db.transaction() as session:
                await startup.recover_if_restored(services, session)
            yield services


async def _assume_member(_guild_id: int, _user_id: int) -> bool:
    return True
