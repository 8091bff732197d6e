"""A finished bout as a bout file, with the proof of its dice."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import NotAllowed, OverLimit
from bot.service.bouts.queries import find
from bot.service.context import Services
from bot.store import passes
from bot.store.bout_models import Bout
from bot.store.passes import StoredPass

MAX_FILE_BYTES = 10_000_000
"""The upload size that Discord accepts in any server."""


class _Part(NamedTuple):
    """As JSON: some passes, and the rest of the file as it would be if they were the last."""

    passes: list[bytes]
    undone: list[bytes]
    outline: bytes
    proof: bytes


async def download(services: Services, guild_id: int, bout_id: int) -> bytes:
    """Return a finished bout's file. A live bout is refused, as its seed reveals future dice.

    It is written a batch of passes at a time, as a long melee's records would fill the memory.
    """
    bout = await find(services.db.reader, guild_id, bout_id)
    if bout.state.status.live:
        raise NotAllowed("A bout can be downloaded once it has ended.")
    ridden: list[bytes] = []
    undone: list[bytes] = []
    first_and_last: list[StoredPass] = []
    size = 0
    async for batch in passes.in_batches(services.db.reader, bout):
        part = await services.process_pool.run(
            _write_part, bout, first_and_last, batch, guild_id=guild_id
        )
        ridden += part.passes
        undone += part.undone
        size += sum(map(len, part.passes + part.undone))
        _check_size(bout, size)
        standing = [*first_and_last, *(stored for stored in batch if not stored.undone)]
        first_and_last = standing[:1] + standing[1:][-1:]
    proof = _with_key(part.proof, b"undone", _array(undone)) if undone else part.proof
    file = _with_key(_with_key(part.outline, b"proof", proof), b"passes", _array(ridden))
    _check_size(bout, len(file))
    return file


def _array(encoded: list[bytes]) -> bytes:
    return b"[%b]" % b", ".join(encoded)


def _with_key(encoded_object: bytes, key: bytes, encoded: bytes) -> bytes:
    return b'%b, "%b": %b}' % (encoded_object[:-1], key, encoded)


def _encode(written: object) -> bytes:
    return json.dumps(written, ensure_ascii=False).encode()


def _check_size(bout: Bout, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES / 1e6:g} MB"
        raise OverLimit(f"Bout {bout.id} is too long for a file: I can send at most {limit}.")


def _write_part(
    bout: Bout, first_and_last: Sequence[StoredPass], batch: Sequence[StoredPass]
) -> _Part:
    """Of the passes before the batch, it needs only the `first_and_last`."""
    # Only the worker process needs the file's models.
    from bot.files.bout_file import Proof, SeedProof
    from bot.files.export import write_bout, write_undone

    seeds = [
        SeedProof(
            commitment=seed.commitment,
            seed=seed.secret,
            first_pass=seed.first_pass,
        )
        for seed in bout.state.seeds
    ]
    proof = Proof(seeds=seeds, undone=[write_undone(p.record, p.seed) for p in batch if p.undone])
    standing = [stored.record for stored in (*first_and_last, *batch) if not stored.undone]
    names, arms = [rider.name for rider in bout.riders], [rider.arms for rider in bout.riders]
    outline = write_bout(names, standing, bout.position, proof, arms)
    ridden = outline.pop("passes")[len(first_and_last) :]
    undone = outline["proof"].pop("undone", [])
    seeds_only = _encode(outline.pop("proof"))
    return _Part([*map(_encode, ridden)], [*map(_encode, undone)], _encode(outline), seeds_only)
