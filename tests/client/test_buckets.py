import asyncio

from discord.http import HTTPClient

from bot.client.buckets import SECONDS_BETWEEN_SWEEPS, sweep_seldom

IDLE_SECONDS = 300


async def test_idle_buckets_are_forgotten_at_the_next_sweep_and_not_before(monkeypatch):
    loop, now = asyncio.get_running_loop(), 0
    http = HTTPClient(loop)
    sweep_seldom(http, clock=lambda: now)
    first, *_ = [http.get_ratelimit(f"channel {number}") for number in range(300)]
    later = loop.time() + IDLE_SECONDS
    monkeypatch.setattr(loop, "time", lambda: later)

    http.get_ratelimit("a new channel")
    assert http.get_ratelimit("channel 0") is first

    now += SECONDS_BETWEEN_SWEEPS
    http.get_ratelimit("another new channel")
    assert http.get_ratelimit("channel 0") is not first
