"""Runs an unmodified program with discord.py pointed at the loopback server.

python -m tests.loopback.launch PORT HURRY (MODULE | SCRIPT.py) [ARGUMENT ...]
"""

import asyncio
import os
import runpy
import sys
from datetime import UTC, datetime
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket

from tests.loopback.clock import SharedClock


def launch(port, hurry, program, *arguments):
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    clock = SharedClock(Path.cwd())
    discord.utils.utcnow = lambda: datetime.fromtimestamp(clock.now(), UTC)
    if float(hurry) != 1:
        _shorten_waits(float(hurry))
    sys.argv = [program, *arguments]
    if program.endswith(".py"):
        runpy.run_path(program, run_name="__main__")
    else:
        runpy.run_module(program, run_name="__main__", alter_sys=True)


def launch_forked(folder, environment, log, *arguments):
    os.chdir(folder)
    os.environ.update(environment)
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    launch(*arguments)


def _shorten_waits(hurry):
    call_at = asyncio.BaseEventLoop.call_at

    def call_sooner(loop, when, *arguments, **options):
        now = loop.time()
        # The long ones are limits on a request, which a busy machine must not trip.
        least = 3 if when - now > 19 else 0
        return call_at(loop, now + max((when - now) / hurry, least), *arguments, **options)

    asyncio.BaseEventLoop.call_at = call_sooner


if __name__ == "__main__":
    launch(*sys.argv[1:])
