"""Copying a database that may be in use."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite


async def copy(source: aiosqlite.Connection, target: Path) -> None:
    """The copy appears whole or not at all."""
    with TemporaryDirectory(dir=target.parent) as folder:
        unfinished = Path(folder, target.name)
        await asyncio.to_thread(unfinished.touch, mode=0o600)
        async with aiosqlite.connect(unfinished) as connection:
            await source.backup(connection)
        await asyncio.to_thread(unfinished.replace, target)
