"""`tiltyard demo`: the real cogs and a real SQLite file on a simulated Discord."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec

from bot.errors import CannotStart


def demo(in_browser: bool) -> None:
    extra, marker = ("browser", "av") if in_browser else ("demo", "simcord")
    if not find_spec(marker):
        raise CannotStart(f'this needs the {extra} extra: pip install ".[{extra}]" in the checkout')
    from bot.cli.demo import browser, terminal

    with suppress(KeyboardInterrupt, EOFError):
        asyncio.run(browser.serve() if in_browser else terminal.play())
