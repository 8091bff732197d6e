import asyncio

from bot.client import buckets
from cogs.catalog import create_bot

IDLE_SECONDS = 300


async def test_idle_buckets_are_forgotten_at_the_next_sweep_and_not_before(tmp_path, monkeypatch):
    loop, now = asyncio.get_running_loop(), 0
    monkeypatch.setattr(buckets, "monotonic", lambda: now)
    http = create_bot(tmp_path / "unused.db").http
    first, *_ = [http.get_ratelimit(f"channel {number}") for number in range(300)]
    later = loop.time() + IDLE_SECONDS
    monkeypatch.setattr(loop, "time", lambda: later)

    http.get_ratelimit("a new channel")
    assert http.get_ratelimit("channel 0") is first

    now += buckets.SECONDS_BETWEEN_SWEEPS
    http.get_ratelimit("another new channel")
    assert http.get_ratelimit("channel 0") is not first
