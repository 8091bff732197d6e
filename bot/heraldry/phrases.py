"""Groups the words of plain English into phrases, one for each thing or part of the field."""

from dataclasses import dataclass, field
from itertools import pairwise

from bot.heraldry.disambiguation import ADJECTIVES, word_at
from bot.heraldry.model import CENTRAL, ORDINARIES
from bot.heraldry.vocabulary import Unreadable, Word, quoted

_LINKS = (
    "ON", "WITH", "AND", "BETWEEN", "WITHIN", "CHARGED", "OVER_ALL", "HOLDING", "SEMY", "ABOVE",
    "BELOW", "IN_FRONT", "BEHIND", "AROUND",
)  # fmt: skip
THINGS = ("SHAPE", "STRIPE", "STRIPES", "WAVES")

# What a charge "with" one of these does with it.
_CARRIED = {"crown": "wearing"} | dict.fromkeys(
    ("sword", "dagger", "axe", "spear", "hammer", "mace", "trident", "key", "torch"), "holding"
)
# Charges that are a part of the one that they come "with", and the detail that each then is.
_PARTS = {"leaf": "leaved", "apple": "fructed", "pear": "fructed", "acorn": "fructed"} | {
    part: part
    for part in ("feather", "flame", "banner", "gem", "chain", "wing", "eye", "buglehorn", "tower")
}

# By direction: a split field, a striped one, one stripe, and one of several.
DIRECTIONS = {
    "fesswise": ("per fess", "barry", "fess", "bar"),
    "palewise": ("per pale", "paly", "pale", "pallet"),
    "bendwise": ("per bend", "bendy", "bend", "bendlet"),
}


@dataclass(eq=False)
class Phrase:
    """A thing or a field, with the words that describe it and the word that leads to it."""

    link: Word | None = None
    words: list[Word] = field(default_factory=list)
    after_pause: bool = False

    def of(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if word.kind in kinds]

    @property
    def joined_by(self) -> str | None:
        return self.link.kind if self.link else None

    @property
    def shape(self) -> str | None:
        return next((word.value for word in self.of("SHAPE")), None)

    @property
    def is_charge(self) -> bool:
        return self.shape not in (None, *ORDINARIES)

    @property
    def direction(self) -> str | None:
        return next((w.value for w in self.of("POSTURE") if w.value in DIRECTIONS), None)

    @property
    def is_field(self) -> bool:
        striped = self.of("STRIPES", "WAVES") and len(self.of("TINCTURE")) > 1
        return bool(striped) or not self.of(*THINGS, "DETAIL")


def phrases_of(words: list[Word]) -> list[Phrase]:
    phrases = _grouped(words)
    for before, phrase in pairwise(phrases):
        _require_link(before, phrase)
        _attach(before, phrase)
    _resolve_references(phrases)
    _place_in_halves(phrases)
    _share_colours(phrases)
    return phrases


def _grouped(words: list[Word]) -> list[Phrase]:
    phrases = [Phrase()]
    for at in range(len(words)):
        phrase, after = phrases[-1], word_at(words, at + 1)
        word = _in_context(words[at], after)
        if word.kind == "AND" and after.kind == "TINCTURE" and _takes_colour(phrase, words, at + 1):
            continue
        if word.kind == "AND" and phrase.link and phrase.joined_by == "HOLDING":
            word = phrase.link
        if word.kind == "BELOW" and word.text.casefold().startswith("howling"):
            phrase.words.append(Word("POSTURE", "howling", "howling"))
        if word.kind == "HOLDING" and word.text.casefold().startswith("in ") and phrase.shape:
            phrase.link = word
        elif word.kind == "BORDERED" and phrase.shape and not words[at - 1].pause:
            phrases.append(Phrase(None, [word._replace(kind="DETAIL")]))
        elif word.kind == "BORDERED":
            phrases.append(Phrase(None, [Word("SHAPE", "bordure", word.text)]))
        elif word.kind in _LINKS:
            phrases.append(Phrase(word, after_pause=word_at(words, at - 1).pause))
        elif phrase.words and _starts_another(phrase, words, at):
            phrases.append(Phrase(None, [word], after_pause=words[at - 1].pause))
        else:
            phrase.words.append(word)
    return [phrase for phrase in phrases if phrase.words]


def _in_context(word: Word, after: Word) -> Word:
    """Read the `above` of `a star above` as a place."""
    if word.kind in ("ABOVE", "BELOW") and (word.pause or after.kind in (*_LINKS, "END")):
        return word._replace(kind="PLACE", value="in chief" if word.kind == "ABOVE" else "in base")
    return word


def _require_link(before: Phrase, phrase: Phrase) -> None:
    """Refuse `a ring of stars` or `a dragon skull`, which would be drawn as two separate things."""
    noun = before.words[-1]
    listed = phrase.link or phrase.after_pause or (not before.is_charge and before.of("TINCTURE"))
    if noun.kind == "SHAPE" and phrase.is_charge and not listed:
        raise Unreadable(
            f"I can't tell how {quoted(noun.text)} and {quoted(phrase.of('SHAPE')[0].text)} go "
            "together. Join them with a word such as “and”, “on” or “holding”."
        )


def _attach(before: Phrase, phrase: Phrase) -> None:
    """Settle the `with` of `a tree with apples`, `a cross with a border`, `a lion with a sword`."""
    link, shape = phrase.link, phrase.shape or ""
    if not (link and link.kind == "WITH") or phrase.of("PLACE", "ON_IT"):
        return
    is_edging = shape == "bordure" and before.shape in CENTRAL and not phrase.after_pause
    if is_edging or (before.is_charge and shape in _PARTS):
        detail = _PARTS.get(shape, shape)
        phrase.words = [
            word._replace(kind="DETAIL", value=detail) if word.kind == "SHAPE" else word
            for word in phrase.words
        ]
    elif before.is_charge and shape in _CARRIED and not any(w.plural for w in phrase.words):
        phrase.link = link._replace(kind="HOLDING", value=_CARRIED[shape])


def _resolve_references(phrases: list[Phrase]) -> None:
    """In `a white bend, three roses on the bend`, put the roses on the bend already named."""
    for charge, surface in list(pairwise(phrases)):
        if surface.joined_by != "ON" or surface.of("TINCTURE") or not charge.shape:
            continue
        earlier = phrases[: phrases.index(charge)]
        if named := next((p for p in earlier if p.shape and p.shape == surface.shape), None):
            phrases.remove(surface)
            phrases.remove(charge)
            phrases.insert(phrases.index(named) + 1, Phrase(Word("CHARGED"), charge.words))


def _place_in_halves(phrases: list[Phrase]) -> None:
    """Put the lion of `top half white with a red lion, bottom half blue` in its half.

    What is named only after both halves lies over both.
    """
    halves = [phrase for phrase in phrases if phrase.is_field and phrase.of("PLACE")]
    borne = {
        half: thing
        for half, thing in pairwise(phrases)
        if half in halves and thing.joined_by == "WITH" and thing.is_charge
    }
    if len(halves) == 2 and halves[0] in borne:
        for half, thing in borne.items():
            thing.words += [] if thing.of("PLACE") else half.of("PLACE")


def _share_colours(phrases: list[Phrase]) -> None:
    """Colour both things in `a black hammer and anvil` and `a key and a rose, white on red`."""
    things = [phrase for phrase in phrases if phrase.shape]
    for at, phrase in enumerate(things):
        if at and phrase.joined_by == "AND" and not phrase.of("COUNT", "TINCTURE"):
            phrase.words += things[at - 1].of("TINCTURE")
        if any(a.pause and b.kind == "TINCTURE" for a, b in pairwise(phrase.words)):
            for earlier in things[:at]:
                earlier.words += [] if earlier.of("TINCTURE") else phrase.of("TINCTURE")


def _takes_colour(phrase: Phrase, words: list[Word], at: int) -> bool:
    """Whether the colour at `at` describes this phrase's noun, and not a later one."""
    if not phrase.of(*THINGS, "FIELD"):
        return not words[at - 1].pause
    noun = next((w for w in words[at:] if w.kind not in ("TINCTURE", *ADJECTIVES)), None)
    leads = noun is not None and noun.kind in (*THINGS, "FIELD") and not words[at].pause
    return not leads and word_at(words, at + 1).kind != "DETAIL"


def _starts_another(phrase: Phrase, words: list[Word], at: int) -> bool:
    word = words[at]
    if word.kind == "TINCTURE":
        of_a_detail = words[at - 1].kind == "DETAIL" and not words[at - 1].pause
        return not (of_a_detail or _takes_colour(phrase, words, at))
    if word.kind == "COUNT":
        return bool(phrase.of(*THINGS, "FIELD", "TINCTURE"))
    if word.kind == "DETAIL":
        # In "a red lion armed blue", the blue is not the lion's.
        coloured = word_at(words, at + 1).kind == "TINCTURE" and not word.pause
        if coloured and phrase.shape and phrase.of("TINCTURE"):
            return True
        return phrase.joined_by == "ON" and words[at - 1].pause
    if word.kind in ("PLACE", *THINGS) and words[at - 1].pause:
        return True
    return word.kind in (*THINGS, "FIELD") and bool(phrase.of("SHAPE"))
