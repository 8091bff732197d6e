"""Splits text into the words and phrases of heraldry."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.errors import BadInput
from bot.heraldry.charges import catalogue

NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty", "twenty-one", "twenty-two", "twenty-three", "twenty-four",
)  # fmt: skip
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
LAST = "0"
"""The value of `of the last` and of `as many`, which both refer to the latest of their kind."""
UNKNOWN = "UNKNOWN"

_TYPED = re.compile(r"\w[\w'\u2019]*|&|[^\w\s!-~\u00a1-\u00bf\u2010-\u2027]")
_PAUSE = re.compile(r"[,;:.]")
_BRACKETS = re.compile(r"(\([^()]*\))")
_ACTION = re.compile(r"[a-z]{3,}ing", re.IGNORECASE)
_SHADE = re.compile(r"(.{3,}?)(.??)(?:ish|y|ed|en|s)")
_MAX_QUOTED = 30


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

    @property
    def is_possessive(self) -> bool:
        return self.text.replace("\u2019", "'").endswith(("'s", "s'"))


END = Word("END")


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else END


def split(text: str) -> list[Word]:
    """The longest known phrases that make up the text, from left to right."""
    words: list[Word] = []
    for part in _BRACKETS.split(unicodedata.normalize("NFC", text)):
        found = _words_in(part)
        if _BRACKETS.fullmatch(part) and any(word.kind in (UNKNOWN, "ASIDE") for word in found):
            found = [Word("ASIDE", text=part[1:-1])]
        words += found
    return [_as_noun(words, at) for at in range(len(words))]


def _words_in(text: str) -> list[Word]:
    words: list[Word] = []
    for number, clause in enumerate(_PAUSE.split(text)):
        if number:
            words[-1:] = [(words[-1] if words else Word("FILLER"))._replace(pause=True)]
        typed = list(_TYPED.finditer(clause))
        while typed:
            length, found = _colour_inside(typed) or _longest_phrase(typed)
            words += found
            del typed[:length]
    return words


def joined(kind: str, words: list[Word]) -> Word:
    """Several words as one, which is named and not drawn."""
    text = " ".join(word.text for word in words if word.text)
    return Word(kind, text.casefold(), text, pause=words[-1].pause)


def quoted(text: str) -> str:
    return f"“{text[:_MAX_QUOTED]}{'…' * (len(text) > _MAX_QUOTED)}”"


def _text_of(typed: list[re.Match[str]]) -> str:
    return typed[0].string[typed[0].start() : typed[-1].end()]


def _longest_phrase(typed: list[re.Match[str]]) -> tuple[int, list[Word]]:
    """How many of the typed words the next phrase takes, and its meaning."""
    known, longest = _vocabulary()
    keys = tuple(fold(match[0]) for match in typed[:longest])
    length = next((n for n in range(len(keys), 1, -1) if keys[:n] in known), 1)
    word = known.get(keys[:length]) or _shade(keys[0]) or _compound(keys[0]) or Word(UNKNOWN)
    if word.kind == "ASIDE":
        length = len(typed)
    elif word.kind == "TINCTURE" and len(keys) > length == 1 and (mixed := _mixed(typed)):
        return 2, mixed
    return length, [word._replace(text=_text_of(typed[:length]))]


def _shade(key: str) -> Word | None:
    """The colour that a word such as `reddish` or `rusty` is made from."""
    match = _SHADE.fullmatch(key)
    stems = [match[1] + end for end in (match[2], "", f"{match[2]}e")] if match else []
    found = (single_words().get(stem) for stem in stems)
    return next((word for word in found if word and word.kind == "TINCTURE"), None)


def _compound(key: str) -> Word | None:
    """The charge that ends a word made of two known ones, such as `stormcrow`."""
    known = single_words()
    ends = (known.get(key[at:]) for at in range(3, len(key) - 2) if key[:at] in known)
    charges = (word for word in ends if word and word.kind == "SHAPE" and word.value in catalogue())
    return next((word._replace(likeness=True) for word in charges), None)


def _mixed(typed: list[re.Match[str]]) -> list[Word] | None:
    """Read `grey-green` or `reddish brown` as its last colour, and `black iron` as its first."""
    text, last = _text_of(typed[:2]), single_words().get(fold(typed[1][0]))
    if last and last.text in ("iron", "steel"):
        return _longest_phrase(typed[:1])[1]
    if not last or last.kind != "TINCTURE" or not re.search(r"\w-\w|ish ", text):
        return None
    return [Word("ASIDE", text=f"{text} (drawn as {last.text})"), last._replace(text=text)]


def _colour_inside(typed: list[re.Match[str]]) -> tuple[int, list[Word]] | None:
    """Read `sheaf of golden wheat` or `breathing blue fire` as a phrase and then its colour."""
    known, keys = _vocabulary()[0], [fold(match[0]) for match in typed[:5]]
    for at in range(1, len(keys) - 1):
        colour, word = known.get((keys[at],)), known.get((*keys[:at], keys[at + 1]))
        awaits_noun = keys[at - 1] in ("of", "in", "from") or _ACTION.fullmatch(keys[at - 1])
        if not (awaits_noun and word and colour):
            continue
        if word.kind in ("SHAPE", "DETAIL") and colour.kind == "TINCTURE":
            return at + 2, [word, colour]
    return None


def fold(typed: str) -> str:
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")


@cache
def _vocabulary() -> tuple[dict[tuple[str, ...], Word], int]:
    """Every phrase by its folded words, and the most words in one. The first meaning wins."""
    known: dict[tuple[str, ...], Word] = {}
    words = [*_numbers(), *_listed(), *_charges()]
    for word in sorted((*words, *_heads(words)), key=_precedence):
        known.setdefault(_key(word.text), word)
    return known, max(map(len, known))


@cache
def single_words() -> dict[str, Word]:
    return {key[0]: word for key, word in _vocabulary()[0].items() if len(key) == 1}


def _precedence(word: Word) -> tuple[bool, bool, bool]:
    return word.likeness, word.kind == "SHAPE" and word.value in catalogue(), word.kind == "DETAIL"


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(map(fold, _TYPED.findall(phrase)))


@cache
def _nouns() -> dict[tuple[str, ...], Word]:
    return {_key(word.text): word for word in (*_listed(), *_charges()) if word.kind == "SHAPE"}


def _as_noun(words: list[Word], at: int) -> Word:
    """Read a word as a charge where a noun is due, as in `two gold wings` or `a white bone`."""
    word, key = words[at], _key(words[at].text)
    # A posture such as "wings elevated" starts with a noun.
    noun = _nouns().get(key[:1] if word.kind == "POSTURE" else key)
    if not noun or word.kind not in ("DETAIL", "FILLER", "WAVES", "TINCTURE", "POSTURE"):
        return word
    before = (w for w in reversed(words[:at]) if w.kind not in ("TINCTURE", "FILLER", "ASIDE"))
    lead = next(before, word)
    counted = lead.kind in ("COUNT", "NUMBER", "SEMY") and lead.text.casefold() != "the"
    counted |= lead.is_possessive
    after = next((w for w in words[at + 1 :] if w.kind not in ("TINCTURE", "FILLER", "AND")), word)
    describes = not word.pause and after.kind in ("SHAPE", "FIELD", "STRIPE", "STRIPES", "WAVES")
    if counted and not (describes and after is not word):
        likeness = noun.likeness or word.kind == "POSTURE"
        return noun._replace(text=word.text, pause=word.pause, likeness=likeness)
    return word


def _listed() -> Iterator[Word]:
    tables = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    plain = tables.pop("words")
    for kind, table in tables.items():
        for meaning, others in table.items():
            same, _, near = others.partition("; ")
            yield from _spellings(kind, meaning, same.split(", ") if same else [])
            yield from (Word(kind, meaning, n, likeness=True) for n in near.split(", ") if n)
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


def _heads(words: list[Word]) -> Iterator[Word]:
    """`wolf head`, `wolves' heads` and the like, for every name of every creature.

    A creature that has no head of its own in the catalogue is drawn whole.
    """
    for word in words:
        if word.kind != "SHAPE" or word.value not in catalogue():
            continue
        owner, _, part = word.text.partition("'s ")
        if not part and (catalogue()[word.value].creature or word.value == "man"):
            part, head = "head", f"{word.value}'s head"
            drawn = head in catalogue()
            word = word._replace(value=head) if drawn else word._replace(likeness=True)
        for form in (owner, f"{owner}'s", f"{owner}s'") if part else ():
            yield word._replace(text=f"{form} {part}", plural=word.plural and part != "head")
            yield word._replace(text=f"{form} {part}s", plural=True)


def _numbers() -> Iterator[Word]:
    for count, name in enumerate(NUMBERS, 1):
        for said in (name, str(count)):
            yield Word("NUMBER", str(count), said)
            yield Word("PIECES", str(count), f"of {said}")
            yield Word("PIECES", str(count), f"of {said} pieces")
            for form in ("of {} points", "of {} rays", "with {} points", "{} pointed", "{} point"):
                yield Word("POINTS", str(count), form.format(said))
    counts = {"a": "1", "an": "1", "the": "1", "a pair of": "2", "twin": "2", "a trio of": "3"}
    counts |= {"another": "1", "a dozen": "12", "as many": LAST, "so many": LAST}
    for said, value in counts.items():
        yield Word("COUNT", value, said)
    for place, name in enumerate(ORDINALS, 1):
        short = f"{place}{name[-2:]}"
        yield from (Word("QUARTERS", str(place), said) for said in (name, short))
    earlier = {name: str(place) for place, name in enumerate(ORDINALS, 1)}
    earlier |= {f"{place}{name[-2:]}": place for name, place in earlier.items()}
    for name, value in (earlier | {"field": "1", "last": LAST, "same": LAST}).items():
        yield from (Word("EARLIER", value, f"{word} the {name}") for word in ("of", "as", "like"))
