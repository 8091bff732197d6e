"""Makes a checked backup each day, and deletes those that the privacy policy no longer allows."""

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime
from errno import ENOSPC
from glob import escape
from pathlib import Path

from bot.errors import CannotStart
from bot.service.privacy import DAYS_KEPT
from bot.store.backup import UNFINISHED, copy_file, daily_copy_of, saved_copies
from bot.store.guilds import HOUR, MINUTE

log = logging.getLogger(__name__)

_NEWEST_KEPT = 7
_MAX_DAYS = DAYS_KEPT - 1
_MONDAY = 0


class DailyBackups:
    """Keeps the newest seven backups, and older ones from Mondays."""

    def __init__(self, database: Path, folder: Path, wall: Callable[[], float]) -> None:
        self._database, self._folder, self._wall = database, folder, wall

    def claim_folder(self, application_id: int, new_application: bool) -> None:
        """Refuses a folder in which another bot keeps backups under the same name."""
        claim = self._folder / f".{self._database.stem}.owner"
        # A relative path still holds when the two are moved together.
        beside = self._folder.parent == self._database.parent
        ours = Path("..", self._database.name) if beside else self._database
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            owner, _, path = (
                claim.read_text("utf-8").partition(" ") if claim.exists() else ("",) * 3
            )
            theirs = (self._folder / path).resolve() if path else self._database
            same_bot = new_application or owner in ("", str(application_id))
            if not same_bot or (theirs.exists() and not theirs.samefile(self._database)):
                raise CannotStart(
                    f"{self._folder} holds the backups of another bot, on {theirs}; give this one "
                    f"its own TILTYARD_BACKUPS, or if that bot is gone, delete {claim}"
                )
            if (owner, path) != (str(application_id), str(ours)):
                claim.write_text(f"{application_id} {ours}", "utf-8")
        except OSError as error:
            raise CannotStart(
                f"cannot keep backups in {self._folder} ({error.strerror}); check TILTYARD_BACKUPS"
            ) from None

    async def run(self, tell_host: Callable[[str], Awaitable[None]]) -> None:
        """Backs up for ever, and tells the host once on each day that it fails."""
        told_on = None
        while True:
            today = datetime.fromtimestamp(self._wall(), UTC).date()
            try:
                await self._back_up(today)
            except (OSError, sqlite3.Error) as error:
                news = f"No backup in {self._folder} ({error}). I try again each hour"
                log.error(news)
                if told_on != today:
                    told_on = today
                    await tell_host(news)
                await asyncio.sleep(HOUR)
            else:
                await asyncio.sleep(MINUTE)

    async def _back_up(self, today: date) -> None:
        target = daily_copy_of(self._database, self._folder, today)
        try:
            if await asyncio.to_thread(self._prepare, target):
                await copy_file(self._database, target)
        finally:
            await asyncio.to_thread(self._delete_old, today)

    def _prepare(self, target: Path) -> bool:
        """Clears the way for a backup. False if it exists already."""
        if target.is_file():
            return False
        self._folder.mkdir(mode=0o700, exist_ok=True)
        unfinished = f"{escape(self._database.stem)}-????-??-??.db.*{UNFINISHED}"
        for cut_short in self._folder.glob(unfinished):
            shutil.rmtree(cut_short)
        # Filling the disk would stop play.
        if shutil.disk_usage(self._folder).free < 2 * self._database.stat().st_size:
            raise OSError(ENOSPC, "too little room is left on its disk")
        return True

    def _delete_old(self, today: date) -> None:
        copies = saved_copies(self._database, self._folder)
        daily = [copy for copy in copies if copy.suffix == ".db"]
        thinned = {copy for copy in daily[_NEWEST_KEPT:] if copies[copy].weekday() != _MONDAY}
        last_good = (daily or [*copies])[:1]
        for copy, day in copies.items():
            if copy not in last_good and (copy in thinned or (today - day).days >= _MAX_DAYS):
                copy.unlink()
