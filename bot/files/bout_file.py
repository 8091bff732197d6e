"""The shape of a bout file, and reading one."""

import json
from typing import Any, BinaryIO

from pydantic import Field

from bot.errors import BadInput, OverLimit
from bot.files.text import decode
from bot.rules.contest import MOST_MODIFIER
from bot.rules.values import Value, Whole, as_key, quote

MOST_BYTES = 50_000_000

Written = dict[str, Any]


class SeedProof(Value):
    commitment: str
    seed: str
    first_pass: Whole = Field(ge=1)
    """The seed rules from this pass on, until a later seed takes over."""


class UndonePass(Value):
    number: Whole = Field(ge=1)
    seed: Whole = Field(ge=0)
    """Its place in `seeds`."""
    knights: list[Written]
    entries: list[Written]


class Proof(Value):
    seeds: list[SeedProof] = Field(min_length=1)
    undone: list[UndonePass] = []


class WrittenBout(Value):
    """The outline. What a knight, the rules and an entry hold is up to the kind of contest."""

    ruleset: str
    rules: Written = {}
    knights: list[Written]
    passes: list[list[Written]] = []
    after: list[Written] | None = None
    conceded: Whole | None = Field(None, ge=0, le=1)
    proof: Proof | None = None


class Seating(Value):
    """What a file says of a knight, besides their sheet."""

    name: str | None = None
    side: Whole | None = Field(None, ge=0)


class Asides(Value):
    """What an entry holds, besides the order and the dice."""

    modifier: Whole = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    before: Written = {}
    lessen: list[str] = []


def load(file: BinaryIO) -> object:
    """The JSON in a file, with its keys in their standard spelling."""
    saved = file.read(MOST_BYTES + 1)
    if len(saved) > MOST_BYTES:
        raise OverLimit(f"a bout file may be at most {MOST_BYTES // 1_000_000} MB")
    try:
        return json.loads(decode(saved), object_pairs_hook=_with_standard_keys)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: this is not JSON ({error.msg.lower()})") from None
    except RecursionError:
        raise OverLimit("the brackets are nested far deeper than a bout file needs") from None
    except ValueError:
        raise OverLimit("a number has thousands of digits") from None


def _with_standard_keys(pairs: list[tuple[str, object]]) -> Written:
    written = {as_key(key): value for key, value in pairs}
    if len(written) < len(pairs):
        keys = [as_key(key) for key, _ in pairs]
        twice = next(key for key, kept in zip(keys, [*written, None], strict=False) if key != kept)
        raise BadInput(f"the key {quote(twice)} is given twice in one object")
    return written
