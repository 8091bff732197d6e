"""The models of a bout file, and loading its JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, BinaryIO

from pydantic import AfterValidator, Field

from bot.errors import BadInput, IllegalMove, OverLimit, Refusal
from bot.files.encoding import decode
from bot.rules.contest import MAX_MODIFIER
from bot.rules.values import Value, Whole, as_key, quote

MAX_BYTES = 50_000_000

Written = dict[str, Any]

_HEX_BYTES = re.compile(r"(?:[0-9a-fA-F]{2}){1,64}")
_ARRAY_START = re.compile(r"\s*\[\s*")
_COMMA = re.compile(r"\s*,\s*")
_ARRAY_END = re.compile(r"\s*\]\s*")


def _hexadecimal(text: str) -> str:
    if not _HEX_BYTES.fullmatch(text):
        raise ValueError("should be 1 to 64 bytes in hexadecimal digits")
    return text.lower()


class SeedProof(Value):
    commitment: Annotated[str, AfterValidator(_hexadecimal)]
    seed: Annotated[str, AfterValidator(_hexadecimal)]
    first_pass: Whole = Field(ge=1)
    """The seed applies from this pass on, until a later seed replaces it."""


class UndonePass(Value):
    number: Whole = Field(ge=1)
    seed: Whole = Field(ge=0)
    """An index into `seeds`."""
    knights: list[Written]
    entries: list[Written]


class Proof(Value):
    seeds: list[SeedProof] = Field(min_length=1)
    undone: list[UndonePass] = Field(default_factory=list)


class WrittenBout(Value):
    """A bout file's top level. The kind of contest defines its knights, rules and entries."""

    ruleset: str
    rules: Written = Field(default_factory=dict)
    knights: list[Any]
    passes: list[Any] = Field(default_factory=list)
    after: list[Any] | None = None
    conceded: Whole | None = Field(None, ge=0, le=1)
    ruling: Whole | None = Field(None, ge=0)
    proof: Proof | None = None


class Seating(Value):
    """What a file says of a knight, besides their sheet."""

    name: str | None = None
    arms: str | None = None
    """A blazon, or a picture as a `data:` URL. Only the drawings use it."""
    side: Whole | None = Field(None, ge=0)


class EntryExtras(Value):
    """What an entry holds, besides the order and the dice."""

    modifier: Whole = Field(0, ge=-MAX_MODIFIER, le=MAX_MODIFIER)
    before: Written = Field(default_factory=dict)
    lessen: tuple[str, ...] = ()


@contextmanager
def at(place: str, names: Sequence[str] = (), joined_by: str = ": ") -> Iterator[None]:
    """Prefix the message of any refusal with its location in the file."""
    try:
        yield
    except IllegalMove as error:
        raise BadInput(f"{place}, {names[error.seat]}: {error}") from None
    except Refusal as error:
        raise BadInput(f"{place}{joined_by}{error}") from None


@contextmanager
def for_seat(seat: int) -> Iterator[None]:
    """Re-raise `BadInput` as one seat's `IllegalMove`, so that `at` can name the knight."""
    try:
        yield
    except BadInput as error:
        raise IllegalMove(seat, str(error)) from None


def load(file: BinaryIO) -> object:
    """The JSON in a file, with its keys in their standard spelling.

    An array comes as an iterator, so that one bout is in memory at a time.
    """
    saved = file.read(MAX_BYTES + 1)
    if len(saved) > MAX_BYTES:
        raise OverLimit(f"a bout file may be at most {MAX_BYTES // 1_000_000} MB")
    text = decode(saved)
    if opening := _ARRAY_START.match(text):
        return _items(text, opening.end())
    with _refusing_bad_json():
        return _DECODER.decode(text)


def _items(text: str, position: int) -> Iterator[object]:
    if _ARRAY_END.fullmatch(text, position):
        return
    with _refusing_bad_json():
        while True:
            item, position = _DECODER.raw_decode(text, position)
            yield item
            if not (comma := _COMMA.match(text, position)):
                break
            position = comma.end()
        if not _ARRAY_END.fullmatch(text, position):
            raise json.JSONDecodeError("Expecting ',' or a final ']'", text, position)


@contextmanager
def _refusing_bad_json() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: this is not JSON ({_cause(error)})") from None
    except RecursionError:
        raise OverLimit("the brackets are nested far deeper than a bout file needs") from None
    except ValueError:
        raise OverLimit("a number has thousands of digits") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not rest:
        return "the file ends too soon" if before else "the file is empty"
    if before.endswith(",") and rest[0] in "]}":
        return f"take out the comma before {quote(rest[0])}"
    line, _, _ = rest.partition("\n")
    return f"{error.msg.lower().removesuffix(' at')} at {quote(line.rstrip())}"


def _with_standard_keys(pairs: list[tuple[str, object]]) -> Written:
    written = {as_key(key): value for key, value in pairs}
    if len(written) < len(pairs):
        keys = [as_key(key) for key, _ in pairs]
        twice = next(key for key, kept in zip(keys, [*written, None], strict=False) if key != kept)
        raise BadInput(f"the key {quote(twice)} is given twice in one object")
    return written


_DECODER = json.JSONDecoder(object_pairs_hook=_with_standard_keys)
