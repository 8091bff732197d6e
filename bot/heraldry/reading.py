"""Reads a blazon, in heraldic or plain English, as arms."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import regex  # type: ignore[import-untyped]
from lark import Lark, Token, UnexpectedToken

from bot.heraldry import disambiguation, divisions, plain_english, unknown_words
from bot.heraldry.builder import Builder, Node
from bot.heraldry.complexity import MAX_FIGURES, figures_in
from bot.heraldry.model import Arms
from bot.heraldry.vocabulary import UNKNOWN, Unreadable, Word, quoted, split
from bot.heraldry.writing import write

MAX_LENGTH = 300

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_DESCRIBING = (*disambiguation.ADJECTIVES, "PATTERN", "PIECES", "POINTS", "PLACE", "ARRANGEMENT")
_STAND_INS = (Word("SHAPE", "ermine spot"), Word("TINCTURE", "argent"))
"""For an unknown word: a charge that the designer's menus lack, or else a colour."""


class Reading(NamedTuple):
    arms: Arms
    blazon: str
    """The canonical form, which `parse` always accepts."""
    left_out: tuple[str, ...]
    """The details that will not be drawn, as they were typed."""


def read(text: str) -> Reading:
    """Read what someone typed, or raise `Unreadable` with the word at fault."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"A blazon may be at most {MAX_LENGTH} characters.")
    arms, left_out = _understood(split(_INVISIBLE.sub("", text)))
    arms = divisions.shared_out(arms)
    if (figures := figures_in(arms)) > MAX_FIGURES:
        raise Unreadable(
            f"That makes about {figures:,} figures, and I draw at most {MAX_FIGURES}. "
            "Try fewer charges, or less semy and fur."
        )
    blazon = write(arms)
    # Only the canonical form is stored, so it must mean the same.
    try:
        if parse(blazon) == arms:
            return Reading(arms, blazon, left_out)
    except Unreadable:
        pass
    raise Unreadable("I can't tell what lies on what. Try fewer charges.")


@lru_cache(maxsize=256)
def parse(blazon: str) -> Arms:
    """The arms of a canonical blazon."""
    return _build(split(blazon))[0]


def sketch(text: str) -> Arms | None:
    """The rest of the arms in a text that has an unknown charge or colour."""
    words = unknown_words.set_aside(split(_INVISIBLE.sub("", text[:MAX_LENGTH])))
    for stand_in in _STAND_INS if any(word.kind == UNKNOWN for word in words) else ():
        with suppress(Unreadable):
            filled = [stand_in._replace(pause=w.pause) if w.kind == UNKNOWN else w for w in words]
            return _build(filled)[0]
    return None


def _understood(typed: list[Word]) -> tuple[Arms, tuple[str, ...]]:
    words = unknown_words.set_aside(typed)
    if any(word.kind == UNKNOWN for word in words):
        reason = unknown_words.why_unknown(words)
    else:
        try:
            return _build(words)
        except Unreadable as refusal:
            # What was set aside may have been needed after all.
            reason = str(refusal) if words == typed else unknown_words.why_unknown(typed)
    for fewer in unknown_words.without_a_clause(words):
        with suppress(Unreadable):
            return _build(fewer)
    raise Unreadable(reason)


def _build(typed: list[Word]) -> tuple[Arms, tuple[str, ...]]:
    words, asides = disambiguation.settle(typed)
    if not words:
        raise Unreadable("A blazon starts with a colour, as in “Azure, a lion or”.")
    ordered = disambiguation.heraldic(words)
    try:
        tree = _tree(ordered)
    except Unreadable:
        if plain_english.looks_plain(words):
            ordered = plain_english.reorder(words)
        tree = _tree(ordered, asides)
    builder = Builder(ordered, tree)
    arms = builder.arms()
    return arms, tuple(dict.fromkeys(filter(None, (*asides, *builder.left_out))))


def _tree(words: list[Word], asides: list[str] | None = None) -> Node:
    """Parse the words. Each token of the tree holds its word's index.

    Given `asides`, a describing word for which the grammar has no place is added to them.
    """
    parser = _grammar().parse_interactive("")
    at = 0
    try:
        for at, word in enumerate(words):
            spare = word.kind in _DESCRIBING and word.kind not in parser.choices()  # type: ignore[no-untyped-call]
            if asides is not None and (spare or word.kind == "ASIDE"):
                asides.append(word.text)
            else:
                parser.feed_token(Token(word.kind, str(at)))
        at = len(words)
        tree: Node = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        last = next((word.text for word in reversed(words[: at + 1]) if word.text), "")
        if at < len(words):
            raise Unreadable(f"I can't follow it at {quoted(last)}.") from None
        missing = "A colour" if error.expected == {"TINCTURE"} else "Something"
        raise Unreadable(f"{missing} is missing after {quoted(last)}.") from None
    return tree


@cache
def _grammar() -> Lark:
    return Lark((files(__package__) / "blazon.lark").read_text("utf-8"), parser="lalr")
