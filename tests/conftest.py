import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket

from bot.service.workshop import Workshop
from tests.lists import Lists

# No test may reach the real Discord, whatever goes wrong with a simulated one.
discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/")


@pytest.fixture(scope="session")
def workshop():
    with Workshop() as shared:
        yield shared


@pytest.fixture
async def lists(tmp_path, workshop):
    """The real bot and a real database on a simulated server."""
    async with Lists.open(tmp_path / "tiltyard.db", workshop) as opened:
        yield opened
