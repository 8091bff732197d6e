"""`tiltyard demo`: the real cogs and a real SQLite file on a simulated Discord."""

import asyncio
import sys
from contextlib import suppress
from importlib.util import find_spec

from bot.errors import CannotStart


def demo(in_browser: bool) -> None:
    extra, marker = ("browser", "av") if in_browser else ("demo", "simcord")
    if not find_spec(marker):
        # This Python's pip finds the installed Tiltyard, be it from a checkout, a wheel or git.
        install = f'{sys.executable} -m pip install "tiltyard[{extra}]"'
        raise CannotStart(f"this needs the {extra} extra; run {install}")
    from bot.cli.demo import browser, terminal

    with suppress(KeyboardInterrupt, EOFError):
        asyncio.run(browser.serve() if in_browser else terminal.play())
