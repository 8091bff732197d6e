"""`tiltyard restore`: put a backup in the database's place, and keep what was there."""

import asyncio
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import environment
from bot.cli.members import offline_services
from bot.errors import BadInput
from bot.service import privacy
from bot.store.backup import UNFINISHED, copy_beside, copy_file
from bot.store.database import lock_file
from bot.store.migrate import migrations, version_of
from bot.store.privacy import erased_since
from bot.store.restores import delete_wal
from bot.store.session import snapshot
from bot.wording import pluralize


def restore(file: Path) -> None:
    database = environment.database().resolve()
    try:
        _check(file, database)
        with TemporaryDirectory(UNFINISHED, dir=database.parent) as folder, lock_file(database):
            asyncio.run(copy_file(file, checked := Path(folder, database.name)))
            kept = _keep_copy(database)
            delete_wal(database)
            checked.replace(database)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot restore {file} to {database}: {cause}") from None
    print(f"Restored {file} to {database}.")
    if kept:
        print(f"To undo this, restore {kept}")
        # Erasing would upgrade an earlier release's backup, which the host may want to go back to.
        if version_of(database) == len(migrations()):
            asyncio.run(_erase_again(database, kept))
    print("Tell your servers that members who erased their data since may be back in it.")


async def _erase_again(database: Path, replaced: Path) -> None:
    try:
        async with snapshot(database) as backup, snapshot(replaced) as later:
            erased = await erased_since(backup, later)
    except sqlite3.DatabaseError:  # What was replaced is damaged, or of an earlier release.
        return
    if erased:
        async with offline_services() as services:
            for user_id, guild_id in erased:
                await privacy.erase(services, user_id, guild_id)
        print(f"Repeated {pluralize(len(erased), 'erasure')} made since the backup.")


def _check(file: Path, database: Path) -> None:
    if not file.is_file():
        raise BadInput(f"there is no file {file}; daily backups are in {environment.backups()}")
    if file.resolve() == database:
        raise BadInput(f"{file} is the live database; name a backup")
    if not (version := version_of(file)):
        raise BadInput(f"{file} is not a Tiltyard database")
    if version > len(migrations()):
        raise BadInput(f"{file} was written by a newer Tiltyard; upgrade first")


def _keep_copy(database: Path) -> Path | None:
    if not database.stat().st_size:
        return None
    kept = copy_beside(database, "replaced")
    try:
        asyncio.run(copy_file(database, kept))
    except sqlite3.DatabaseError:  # It is damaged, and may yet be salvaged.
        shutil.copy(database, kept)
    return kept
