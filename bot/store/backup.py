"""Copying a database that may be in use, and finding its copies."""

import asyncio
import os
import sqlite3
from contextlib import suppress
from datetime import UTC, date, datetime
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import aiosqlite

UNFINISHED = ".unfinished"
"""Ends the name of the folder in which a copy is made, which a crash leaves behind."""

_PAGES_AT_A_TIME = 250


def daily_copy_of(database: Path, folder: Path, day: date) -> Path:
    return folder / f"{database.stem}-{day}.db"


def copy_beside(database: Path, why: Literal["replaced", "rescued"]) -> Path:
    """Where to keep a database that a restore has replaced, or that was deleted while in use."""
    return Path(f"{database}.{why}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.backup")


def saved_copies(database: Path, folder: Path) -> dict[Path, date]:
    """The daily backups and the copies beside the database, with the best to restore first.

    That is the newest, but one that a restore replaced comes last, as the host has turned it down.
    """
    days = {
        copy: datetime.fromtimestamp(copy.stat().st_mtime, UTC).date()
        for pattern in ("v*", "replaced-*", "rescued-*")
        for copy in database.parent.glob(f"{escape(database.name)}.{pattern}.backup")
    }
    for daily in folder.glob(f"{escape(database.stem)}-????-??-??.db"):
        with suppress(ValueError):
            days[daily] = date.fromisoformat(daily.stem[-10:])

    def merit(copy: Path) -> tuple[bool, date, float]:
        return not copy.match("*.replaced-*.backup"), days[copy], copy.stat().st_mtime

    return {copy: days[copy] for copy in sorted(days, key=merit, reverse=True)}


async def copy_file(database: Path, target: Path) -> None:
    async with aiosqlite.connect(database) as source:
        await copy(source, target)


async def copy(source: aiosqlite.Connection, target: Path) -> None:
    """Copies the database to `target` atomically, once the copy has been checked."""
    with TemporaryDirectory(UNFINISHED, f"{target.name}.", target.parent) as folder:
        unfinished = Path(folder, target.name)
        await asyncio.to_thread(unfinished.touch, mode=0o600)
        with await asyncio.to_thread(unfinished.open, "r+b") as file:
            async with aiosqlite.connect(unfinished) as connection:
                await _copy_in_steps(source, connection, file.fileno())
                # This makes it one whole file, and marks it as a backup for `RestoreDetector`.
                await connection.execute_fetchall("PRAGMA journal_mode = DELETE")
                await _check(connection)
        await asyncio.to_thread(unfinished.replace, target)


async def _check(copied: aiosqlite.Connection) -> None:
    try:
        [[verdict]] = await copied.execute_fetchall("PRAGMA integrity_check(1)")
    except asyncio.CancelledError:
        await copied.interrupt()
        raise
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged: {' '.join(verdict.split())}")


async def _copy_in_steps(
    source: aiosqlite.Connection, target: aiosqlite.Connection, file: int
) -> None:
    """Copies a few pages at a time, syncing after each step.

    Flushing a large copy at once would tie up the disk and block every pick until it finished.
    """
    # Outside a transaction, the copy would start again each time that the bot wrote.
    await source.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
    try:
        await source.backup(target, pages=_PAGES_AT_A_TIME, progress=lambda *_: os.fsync(file))
    finally:
        await source.rollback()
