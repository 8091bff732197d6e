"""Settles the words that name the parts of a divided shield: its quarters and its halves."""

from dataclasses import replace
from itertools import takewhile

from bot.heraldry.model import ORDINARIES, PERIPHERAL, Arms, Fill
from bot.heraldry.vocabulary import END, Word, joined, word_at

PLACES_IN = {
    "per pale": ("in dexter", "in sinister"),
    "per fess": ("in chief", "in base"),
    "per chevron": ("in chief", "in base"),
    "per bend": ("in sinister chief", "in dexter base"),
    "per bend sinister": ("in dexter chief", "in sinister base"),
    "per saltire": ("in chief", "in the flanks"),
}
"""Where the charges of a divided field's first and second parts lie."""
_AS_IF_DIVIDED = {"in fess": "per pale", "in pale": "per fess"}
_OF_A_FIELD = ("PATTERN", "LINE", "PIECES", "TINCTURE", "AND")


def quarters(words: list[Word]) -> list[Word]:
    """Make one word of `first and fourth quarters` or `1 and 4`, with the value `14`."""
    if word_at(words, 0).value != "quarterly":
        return words
    kept = words[:1]
    for at, word in enumerate(words[1:], 1):
        after = next((w for w in words[at:] if w.kind not in ("NUMBER", "AND")), END)
        if word.kind == "NUMBER" and after.kind in ("TINCTURE", "PATTERN"):
            word = word._replace(kind="QUARTERS") if words[1].kind == "NUMBER" else word
        if kept[-1].kind != "QUARTERS":
            kept.append(word)
        elif word.kind == "QUARTERS":
            kept[-1] = word._replace(value=kept[-1].value + word.value)
        elif word.kind != "AND" and word.text.casefold() not in ("quarter", "quarters"):
            kept.append(word)
    if word_at(kept, 1).kind == "PIECES" and word_at(kept, 2).kind == "QUARTERS":
        return [kept[0], joined("ASIDE", kept[1:2]), *map(_in_four, kept[2:])]
    return kept


def _in_four(word: Word) -> Word:
    """Two coats that take turns in six or nine parts are drawn in four."""
    if word.kind == "QUARTERS" and len(word.value) > 1:
        return word._replace(value="14" if "1" in word.value else "23")
    return word


def halves(words: list[Word]) -> list[Word]:
    """In `per fess, the first gules a key or, the second vert`, start a field at each half."""
    if not word_at(words, 0).value.startswith("per "):
        return words
    if not (words[0].pause or _names_a_half(words, 1)):
        return _plain_halves(words)
    kept = [words[0]._replace(pause=True)]
    for at, word in enumerate(words[1:], 1):
        if not (_names_a_half(words, at) and (kept[-1].pause or kept[-1].kind in ("AND", "FIELD"))):
            kept.append(word)
        elif kept[-1].kind != "FIELD":
            kept.append(Word("FIELD"))
    return kept


def _names_a_half(words: list[Word], at: int) -> bool:
    word, noun_follows = word_at(words, at), word_at(words, at + 1).kind == "SHAPE"
    return not noun_follows and (word.kind == "QUARTERS" or word.text in ("the", "sinister"))


def _plain_halves(words: list[Word]) -> list[Word]:
    """Draw the pattern of `per fess azure and barry or and vert` as its first colour."""
    words, field = list(words), list(takewhile(lambda word: word.kind in _OF_A_FIELD, words))
    patterns = [at for at, word in enumerate(field) if word.kind == "PATTERN"]
    colours = [at for at, word in enumerate(field) if word.kind == "TINCTURE"]
    for at in reversed(patterns[1:]):
        own = [colour for colour in colours if colour > at][:2]
        if len(own) == 2 and len(colours) == len(patterns) + 1:
            words[at : own[1] + 1] = drawn_as(field[own[0]], field[at : own[1] + 1])
    return words


def drawn_as(colour: Word, pattern: list[Word]) -> list[Word]:
    lost = joined("ASIDE", pattern).text
    return [colour, Word("ASIDE", text=f"{lost} (drawn as {colour.text})")]


def shared_out(arms: Arms) -> Arms:
    """Give places to two kinds of charge on a halved field, or to different ones in a line."""
    inner = [group for group in arms.groups if group.shape not in PERIPHERAL]
    if len(inner) < 2 or any(g.shape in ORDINARIES or g.between or g.over_all for g in inner):
        return arms
    said, last = [group.place for group in inner], inner[-1]
    pattern = (arms.field.pattern or "") if isinstance(arms.field, Fill) else ""
    paired = last.traits & {"respectant", "addorsed"} or (last.count == 1 and last.arrangement)
    halved = said == [None, None] or ("bend" in pattern and said == ["in chief", "in base"])
    if last.arrangement in _AS_IF_DIVIDED and all(g.count == 1 and not g.place for g in inner):
        pattern, last = _AS_IF_DIVIDED[last.arrangement], replace(last, arrangement=None)
    elif paired or not halved or pattern not in PLACES_IN:
        return arms
    groups, (start, end) = list(arms.groups), PLACES_IN[pattern]
    groups[groups.index(inner[0])] = replace(inner[0], place=start)
    groups[groups.index(inner[-1])] = replace(last, place=end)
    return replace(arms, groups=tuple(groups))
