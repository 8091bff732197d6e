"""Background task helpers: one task for each key, and batching of concurrent calls."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)


class KeyedTasks:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._run_again: set[Hashable] = set()
        self._cancelled = False

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    def __len__(self) -> int:
        return len(self._tasks)

    def run(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run the job now or, if this key's job is already running, once more after it."""
        if key in self._tasks:
            self._run_again.add(key)
        elif not self._cancelled:
            self._tasks[key] = asyncio.create_task(self._run(key, job))

    async def _run(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await job()
        except Exception:
            log.exception("The job for %s failed", key)
        finally:
            del self._tasks[key]
        if key in self._run_again:
            self._run_again.remove(key)
            self.run(key, job)

    async def cancel_all(self) -> None:
        """Cancels every task. Unfinished work stays in the database until the next start."""
        self._cancelled = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


_RequestT = TypeVar("_RequestT")
_ResultT = TypeVar("_ResultT")


class Batcher(Generic[_RequestT, _ResultT]):
    """Batches calls, with no added delay. One that arrives while a batch runs joins the next."""

    def __init__(
        self,
        tasks: KeyedTasks,
        process_batch: Callable[[list[_RequestT]], Awaitable[Sequence[_ResultT]]],
    ) -> None:
        self._tasks = tasks
        self._process_batch = process_batch
        self._waiting: dict[Hashable, list[tuple[_RequestT, asyncio.Future[_ResultT]]]] = {}

    async def submit(self, request: _RequestT, about: Hashable = None) -> _ResultT:
        """Returns this request's result. Only requests with the same `about` share a batch."""
        future: asyncio.Future[_ResultT] = asyncio.get_running_loop().create_future()
        if about not in self._waiting:
            self._tasks.run((self, about), partial(self._run_batch, about))
        self._waiting.setdefault(about, []).append((request, future))
        return await future

    async def _run_batch(self, about: Hashable) -> None:
        batch = self._waiting.pop(about)
        try:
            results = await self._process_batch([request for request, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
