"""A watch on every HTTP request, for the faults that discord.py leaves to its caller."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp
from discord.http import Route

_SECONDS_FOR_A_REQUEST = 20


def watch(
    on_token_rejected: Callable[[], None], on_global_limit: Callable[[], None]
) -> aiohttp.TraceConfig:
    async def check_status(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status == HTTPStatus.UNAUTHORIZED and "Authorization" in end.headers:
            on_token_rejected()
        if "X-RateLimit-Global" in end.response.headers:
            on_global_limit()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_start_clock)
    trace.on_request_end.extend([check_status, _check_readable, _stop_clock])
    trace.on_request_exception.append(_stop_clock)
    return trace


async def _start_clock(_: object, request: SimpleNamespace, __: object) -> None:
    """A timeout around discord.py's call would also cut short its wait on a rate limit. If that
    limit is the global one, discord.py then never sends another request."""
    request.limit = await asyncio.timeout(_SECONDS_FOR_A_REQUEST).__aenter__()


async def _stop_clock(_: object, request: SimpleNamespace, ending: object) -> None:
    """Raises `TimeoutError` if it was the clock that ended the request."""
    error = getattr(ending, "exception", None)
    if limit := vars(request).pop("limit", None):
        await limit.__aexit__(error and type(error), error, None)


async def _check_readable(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    """A proxy's own page says nothing of what became of the request."""
    answer = end.response
    unreadable = answer.status == HTTPStatus.OK and answer.content_type != "application/json"
    if unreadable and str(end.url).startswith(Route.BASE):
        answer.close()
        raise aiohttp.ClientPayloadError(f"the answer was {answer.content_type}, not JSON")
