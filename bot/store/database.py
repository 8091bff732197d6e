"""The SQLite file: one connection that writes, one that reads, and durable transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import aiosqlite

from bot.errors import CannotStart
from bot.store.backup import copy, copy_beside
from bot.store.migrate import migrate
from bot.store.restores import RestoreDetector, delete_wal, last_ids
from bot.store.session import SECONDS_TO_WAIT_FOR_A_LOCK, Session, TransactionsOnly, connect

_SECONDS_TO_WAIT_FOR_READERS = 1
_OLDEST_SQLITE = (3, 38)

_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16000000;
"""
_PROVE_WRITABLE = "BEGIN IMMEDIATE; UPDATE host SET id = id; COMMIT;"


class Database:
    """Runs transactions one at a time. Those that queue up together share one commit."""

    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        restores: RestoreDetector,
    ) -> None:
        self.path = path
        self.reader = Session(reader)
        self.restores = restores
        self.on_replaced: Callable[[str], NoReturn] | None = None
        """Must end the process, as closing the connection would write to the restored file."""
        self._writing = Session(writer)
        self._writer = writer
        self._turn = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        self._has_unfinished_work = False
        self._truncate_after_commit = False

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise CannotStart(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Tiltyard needs 3.38 or "
                "later; use a newer Python or system, or the container"
            )
        async with AsyncExitStack() as stack:
            try:
                lock = stack.enter_context(lock_file(path))
                restores = stack.enter_context(RestoreDetector.beside(lock.with_suffix(""), lock))
                async with connect(path) as migrating:
                    await migrate(migrating, path)
                writer = await stack.enter_async_context(connect(path, TransactionsOnly))
                await writer.executescript(_PRAGMAS + _PROVE_WRITABLE)
                reader = await stack.enter_async_context(connect(path))
            except (OSError, UnicodeError, sqlite3.Error) as error:
                raise _cannot_open(path, error) from None
            database = cls(path, writer, reader, restores)
            stack.push_async_callback(database._finish_writing)
            yield database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """An atomic transaction, which is on disk by the time the block exits.

        Each is a savepoint in one SQLite transaction. If SQLite gives that up, as on a full disk,
        all that share it fail.
        """
        async with self._turn:
            commit = self._commit or await self._begin()
            await self._undo_unfinished_work()
            await self._writing.run("SAVEPOINT use_case")
            self._has_unfinished_work = True
            yield self._writing
            self._has_unfinished_work = False
        await asyncio.shield(commit)

    async def truncate_wal(self) -> None:
        """Empties the write-ahead log, where deleted data would otherwise remain.

        The writer does it, in its turn: before SQLite 3.51.3, a checkpoint from another connection
        could race a write and corrupt the file.
        """
        async with self.transaction():
            self._truncate_after_commit = True

    async def _begin(self) -> asyncio.Task[None]:
        """Opens the SQLite transaction, and queues its commit behind those that wait for a turn."""
        commit = self._commit = asyncio.create_task(self._commit_in_turn())
        # If all that share it have failed, nobody awaits it, and asyncio would log its error.
        commit.add_done_callback(lambda done: done.cancelled() or done.exception())
        await self._writer.executescript("BEGIN IMMEDIATE")
        return commit

    async def _undo_unfinished_work(self) -> None:
        """Rolls back the last transaction if it failed.

        The next in turn does this, as the one that failed could be cancelled while doing it.
        """
        if self._has_unfinished_work:
            await self._writing.run("ROLLBACK TO use_case")
            self._has_unfinished_work = False

    async def _commit_in_turn(self) -> None:
        async with self._turn:
            try:
                await self._stop_if_replaced()
                await self._undo_unfinished_work()
                ids = await last_ids(self._writing)
                if self.on_replaced and self.restores.is_behind(ids):
                    self.on_replaced(f"{self.path} was rolled back while I ran, so I stopped")
                await self._writing.run("COMMIT")
                self.restores.note(ids)
            except sqlite3.Error:
                await self._writer.rollback()
                raise
            finally:
                self._commit, self._has_unfinished_work = None, False
            if self._truncate_after_commit:
                self._truncate_after_commit = False
                await self._checkpoint()

    async def _checkpoint(self) -> None:
        """Gives up soon if a backup is reading the log, rather than block play."""
        run = self._writer.executescript
        await run(f"PRAGMA busy_timeout = {_SECONDS_TO_WAIT_FOR_READERS * 1000}")
        with suppress(sqlite3.OperationalError):  # It must not fail the commit before it.
            await run("PRAGMA wal_checkpoint(TRUNCATE)")
        await run(f"PRAGMA busy_timeout = {SECONDS_TO_WAIT_FOR_A_LOCK * 1000}")

    async def _finish_writing(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit])
        await self._stop_if_replaced()

    async def _stop_if_replaced(self) -> None:
        """Stops rather than acknowledge a write that the next start would not find."""
        if self.on_replaced is None:
            return
        why = f"{self.path} was deleted or replaced while I ran, so I stopped"
        if self.restores.is_overwritten():
            delete_wal(self.path.resolve())
            self.on_replaced(why)
        if self.restores.is_unlinked():
            with suppress(OSError, sqlite3.Error):
                await self._writer.rollback()
                await self._checkpoint()  # Leaves no log to be replayed onto another file.
                await copy(self._writer, kept := copy_beside(self.path, "rescued"))
                why += f"; all play until now is in {kept}"
            self.on_replaced(why)


def _cannot_open(path: Path, error: Exception) -> CannotStart:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_CORRUPT:
        return CannotStart(f"the database at {path} is damaged; run `tiltyard restore FILE`")
    if code == sqlite3.SQLITE_NOTADB:
        return CannotStart(f"{path} is not a database; check TILTYARD_DATABASE, or move it away")
    remedy = "free some disk space" if code == sqlite3.SQLITE_FULL else "check TILTYARD_DATABASE"
    return CannotStart(f"cannot write the database at {path} ({error}); {remedy}")


@contextmanager
def lock_file(path: Path) -> Iterator[Path]:
    """Locks an empty database beside `path`, so that only one bot runs on the file.

    The operating system releases the lock even if the process is killed.
    """
    # Picks and seeds are secrets, so only its owner may read a new file.
    path.touch(mode=0o600)
    locked = Path(f"{path.resolve()}.lock")
    with closing(sqlite3.connect(locked, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CannotStart(
                    f"another Tiltyard is already running on {path}; stop it first"
                ) from None
            raise
        yield locked
