"""Splits text into the words and phrases of heraldry, and names any that it does not know."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.errors import BadInput
from bot.heraldry.charges import catalogue
from bot.heraldry.model import MAX_COUNT

NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty", "twenty-one", "twenty-two", "twenty-three", "twenty-four",
)  # fmt: skip
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LAST = "0"
"""The value of `of the last` and of `as many`, which both refer to the latest of their kind."""

_TYPED = re.compile(r"\w[\w'\u2019]*|&|[^\w\s!-~\u00a1-\u00bf\u2010-\u2027]")
_PAUSE = re.compile(r"[,;:.]")
_ACTION = re.compile(r"[a-z]{3,}ing", re.IGNORECASE)
_UNKNOWN = "UNKNOWN"
_MAX_QUOTED = 30
_MISSPELT, _ALIKE_AT_ALL = 0.66, 0.01
"""The share of its letters that a word must have right to be given a nearest word."""


class Unreadable(BadInput):
    """A text is not a blazon that can be drawn. The message says why."""


class Word(NamedTuple):
    kind: str
    """A terminal of the grammar, or a kind that is rewritten before the grammar sees it."""
    value: str = ""
    text: str = ""
    """As it was typed."""
    plural: bool = False
    tincture: str | None = None
    """The tincture that a name implies, as with a bezant."""
    likeness: bool = False
    """It has no drawing of its own, and `value` is the nearest."""
    pause: bool = False
    """Punctuation follows it."""


def split(text: str) -> list[Word]:
    """The longest known phrases that make up the text, from left to right."""
    words: list[Word] = []
    for clause in _PAUSE.split(unicodedata.normalize("NFC", text)):
        if words:
            words[-1] = words[-1]._replace(pause=True)
        typed = list(_TYPED.finditer(clause))
        while typed:
            length, found = _colour_inside(typed) or _longest_phrase(typed, words)
            words += found
            del typed[:length]
    words = [_as_action(words, at) for at in range(len(words))]
    if unknown := [word.text for word in words if word.kind == _UNKNOWN]:
        raise Unreadable(_why_unknown(unknown, words))
    return words


def quoted(text: str) -> str:
    return f"“{text[:_MAX_QUOTED]}{'…' * (len(text) > _MAX_QUOTED)}”"


def _text_of(typed: list[re.Match[str]]) -> str:
    return typed[0].string[typed[0].start() : typed[-1].end()]


def _longest_phrase(typed: list[re.Match[str]], before: list[Word]) -> tuple[int, list[Word]]:
    """How many of the typed words the next phrase takes, and its meaning."""
    known, longest = _vocabulary()
    keys = tuple(_fold(match[0]) for match in typed[:longest])
    length = next((n for n in range(len(keys), 1, -1) if keys[:n] in known), 1)
    word = known.get(keys[:length], Word(_UNKNOWN))
    if word.kind in ("DETAIL", "FILLER", "WAVES") and _is_counted(before):
        word = _nouns().get(keys[:length], word)
    return length, [word._replace(text=_text_of(typed[:length]))]


def _colour_inside(typed: list[re.Match[str]]) -> tuple[int, list[Word]] | None:
    """Read `sheaf of golden wheat` or `breathing blue fire` as a phrase and then its colour."""
    known, keys = _vocabulary()[0], [_fold(match[0]) for match in typed[:4]]
    for at in range(1, len(keys) - 1):
        colour, word = known.get((keys[at],)), known.get((*keys[:at], keys[at + 1]))
        awaits_noun = keys[at - 1] in ("of", "in") or _ACTION.fullmatch(keys[at - 1])
        if not (awaits_noun and word and colour):
            continue
        if word.kind in ("SHAPE", "DETAIL") and colour.kind == "TINCTURE":
            return at + 2, [word, colour]
    return None


def _as_action(words: list[Word], at: int) -> Word:
    """Read an unknown action beside its charge, as in `a falcon diving`, as a detail."""
    word = words[at]
    if word.kind != _UNKNOWN or not _ACTION.fullmatch(word.text):
        return word
    follows = at > 0 and words[at - 1].kind in ("SHAPE", "POSTURE")
    after = next((later.kind for later in words[at + 1 :] if later.kind != "TINCTURE"), None)
    leads = after == "SHAPE" and not word.pause
    return word._replace(kind="DETAIL", value=word.text.casefold()) if follows or leads else word


def _why_unknown(unknown: list[str], words: list[Word]) -> str:
    """Name an unknown word of arms with the nearest known one. Prose gets no such hint."""
    has_colour = any(word.kind == "TINCTURE" for word in words)
    many = len(unknown) > max(2 if has_colour else 1, len(words) // 3)
    if many and not all(_nearest(word, _MISSPELT) for word in unknown):
        listed = ", ".join(map(quoted, list(dict.fromkeys(unknown))[:3]))
        return f"It does not read as arms, like “a red lion on gold”. I don't know {listed}."
    typed = unknown[0]
    if typed.isdecimal():
        return f"I draw from 1 to {MAX_COUNT} of a thing, and not {quoted(typed)}."
    nearest = _nearest(typed, _ALIKE_AT_ALL if has_colour else _MISSPELT)
    hint = f" The nearest that I know is “{nearest}”." if nearest else ""
    return f"I don't know the word {quoted(typed)}.{hint}"


def _nearest(typed: str, min_likeness: float) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    spellings = [word.text for word in _vocabulary()[0].values()]
    found = process.extractOne(
        typed.casefold(), spellings, scorer=OSA.normalized_similarity, score_cutoff=min_likeness
    )
    return found[0] if found and len(typed) > 2 else None


def _fold(typed: str) -> str:
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")


@cache
def _vocabulary() -> tuple[dict[tuple[str, ...], Word], int]:
    """Every phrase by its folded words, and the most words in one. The first meaning wins."""
    known: dict[tuple[str, ...], Word] = {}
    for word in sorted((*_numbers(), *_listed(), *_charges()), key=_precedence):
        known.setdefault(_key(word.text), word)
    return known, max(map(len, known))


def _precedence(word: Word) -> tuple[bool, bool, bool]:
    return word.likeness, word.kind == "SHAPE" and word.value in catalogue(), word.kind == "DETAIL"


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(map(_fold, _TYPED.findall(phrase)))


@cache
def _nouns() -> dict[tuple[str, ...], Word]:
    return {_key(word.text): word for word in _charges() if word.kind == "SHAPE"}


def _is_counted(before: list[Word]) -> bool:
    """Whether a noun is due, as with the `wings` of `two gold wings`."""
    kinds = (word.kind for word in reversed(before) if word.kind != "TINCTURE")
    return next(kinds, None) in ("COUNT", "NUMBER", "SEMY")


def _listed() -> Iterator[Word]:
    tables = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    plain = tables.pop("words")
    for kind, table in tables.items():
        for meaning, others in table.items():
            yield from _spellings(kind, meaning, others.split(", ") if others else [])
    for kind, phrases in plain.items():
        yield from (Word(kind, phrase, phrase) for phrase in re.split(r",\s", phrases))


def _spellings(kind: str, meaning: str, others: list[str]) -> Iterator[Word]:
    word = Word(kind, meaning, likeness=kind == "LIKENESS")
    if kind.endswith("COLOURED"):
        shape, tincture = meaning.rsplit(maxsplit=1)
        word = Word(kind, shape, tincture=tincture)
    if kind.startswith("STREWN"):
        yield from (word._replace(kind="STREWN", text=name) for name in others)
    elif kind in ("ORDINARY", "COLOURED", "SYNONYM", "LIKENESS"):
        for name in [*others, meaning] if kind == "ORDINARY" else others:
            one, _, many = name.partition("/")
            yield word._replace(kind="SHAPE", text=one)
            yield word._replace(kind="SHAPE", text=many or f"{one}s", plural=True)
    else:
        yield from (word._replace(text=name) for name in (meaning, *others))


def _charges() -> Iterator[Word]:
    charges = catalogue().values()
    for charge in charges:
        for one, many in zip(charge.names, charge.plurals, strict=True):
            yield Word("SHAPE", charge.key, one)
            yield Word("SHAPE", charge.key, many, plural=True)
    for charge in charges:
        yield from (Word("POSTURE", attitude, attitude) for attitude in charge.attitudes)
        for name in charge.names:
            yield from _possessives(charge.key, name)


def _possessives(key: str, name: str) -> Iterator[Word]:
    """Other ways to write a name such as `wolf's head`: `wolf head` and `wolves' heads`."""
    owner, _, part = name.partition("'s ")
    if part:
        owners = catalogue()[owner].plurals[:1] if owner in catalogue() else ()
        for form in (owner, f"{owner}'s", *owners):
            yield Word("SHAPE", key, f"{form} {part}")
            yield Word("SHAPE", key, f"{form} {part}s", plural=True)


def _numbers() -> Iterator[Word]:
    for count, name in enumerate(NUMBERS, 1):
        for said in (name, str(count)):
            yield Word("NUMBER", str(count), said)
            yield Word("PIECES", str(count), f"of {said}")
            yield Word("PIECES", str(count), f"of {said} pieces")
            for form in ("of {} points", "of {} rays", "with {} points", "{} pointed", "{} point"):
                yield Word("POINTS", str(count), form.format(said))
    counts = {"a": "1", "an": "1", "the": "1", "a pair of": "2", "twin": "2", "a trio of": "3"}
    for said, value in (counts | {"as many": LAST}).items():
        yield Word("COUNT", value, said)
    for place, name in enumerate(ORDINALS, 1):
        short = f"{place}{name[-2:]}"
        yield from (Word("QUARTERS", str(place), said) for said in (name, short) if place < 5)
    earlier = {name: str(place) for place, name in enumerate(ORDINALS, 1)}
    earlier |= {f"{place}{name[-2:]}": place for name, place in earlier.items()}
    for name, value in (earlier | {"field": "1", "last": LAST, "same": LAST}).items():
        yield from (Word("EARLIER", value, f"{word} the {name}") for word in ("of", "as", "like"))
