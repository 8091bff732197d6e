import asyncio
import socket

import aiohttp
import pytest

from bot.client import wire
from bot.workers.faults import may_pass


async def test_a_server_that_never_finishes_connecting_is_given_up_on_for_now(monkeypatch):
    monkeypatch.setattr(wire, "_CONNECTING", aiohttp.ClientTimeout(connect=0.05))
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"https://127.0.0.1:{mute.getsockname()[1]}/"
        connector = wire.Wire(on_token_rejected=pytest.fail, on_global_limit=pytest.fail)
        async with aiohttp.ClientSession(connector=connector) as session, asyncio.timeout(20):
            with pytest.raises(aiohttp.ConnectionTimeoutError) as raised:
                await session.get(url)
    assert may_pass(raised.value)
