"""Groups the words of plain English into phrases, one for each thing or part of the field."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from bot.heraldry.disambiguation import ADJECTIVES, LINKS, THINGS
from bot.heraldry.model import CENTRAL, ORDINARIES, UPON
from bot.heraldry.vocabulary import Word, word_at

# What a charge "with" one of these does with it.
_CARRIED = {"crown": "wearing"} | dict.fromkeys(
    ("sword", "dagger", "axe", "spear", "hammer", "mace", "trident", "key", "torch"), "holding"
)
# Charges that are a part of the one that they come "with", and the detail that each then is.
_PARTS = {
    "leaf": "leaved",
    "flame": "enflamed",
    **dict.fromkeys(("apple", "pear", "acorn"), "fructed"),
    **{part: part for part in ("feather", "banner", "gem", "chain", "wing", "eye", "buglehorn")},
    **{part: part for part in ("tower", "tooth", "cloak")},
}

# "A tower with a sun behind it" is a tower in front of a sun.
_CONVERSE = {"BEHIND": "IN_FRONT", "IN_FRONT": "BEHIND", "BETWEEN": "AROUND"}

_DIVIDERS = ("fess", "pale", "bend", "bend sinister", "chevron", "saltire")
_TILES = {"lozenge": "lozengy", "billet": "chequy", "chevron": "chevronny", "triangle": "gyronny"}

# By direction: a split field, a striped one, one stripe, and one of several.
DIRECTIONS = {
    "fesswise": ("per fess", "barry", "fess", "bar"),
    "palewise": ("per pale", "paly", "pale", "pallet"),
    "bendwise": ("per bend", "bendy", "bend", "bendlet"),
    "bendwise sinister": (
        "per bend sinister",
        "bendy sinister",
        "bend sinister",
        "bendlet sinister",
    ),
}


@dataclass(eq=False)
class Phrase:
    """A thing or a field, with the words that describe it and the word that leads to it."""

    link: Word | None = None
    words: list[Word] = field(default_factory=list)
    after_pause: bool = False

    def of(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if word.kind in kinds]

    def take(self, kind: str) -> list[Word]:
        taken, self.words = self.of(kind), [word for word in self.words if word.kind != kind]
        return taken

    @property
    def joined_by(self) -> str | None:
        return self.link.kind if self.link else None

    @property
    def is_held(self) -> bool:
        return self.link is not None and self.link.kind == "HOLDING" and self.link.value != UPON

    @property
    def shape(self) -> str | None:
        return next((word.value for word in self.of("SHAPE")), None)

    @property
    def is_charge(self) -> bool:
        return self.shape not in (None, *ORDINARIES)

    @property
    def direction(self) -> str | None:
        said = [word.value for word in self.of("POSTURE")]
        return next((each for each in reversed(DIRECTIONS) if each in said), None)

    @property
    def has_colour(self) -> bool:
        return any(word.kind == "TINCTURE" or word.tincture for word in self.words)

    @property
    def is_division(self) -> bool:
        """It only says how the shield is parted, as `per bend` or `split diagonally` does."""
        return bool(self.of("PATTERN", "SPLIT")) and not self.of("TINCTURE", *THINGS)

    @property
    def is_field(self) -> bool:
        striped = self.of("STRIPES", "WAVES") and len(self.of("TINCTURE")) > 1
        return bool(striped) or not self.of(*THINGS, "DETAIL")


def phrases_of(words: list[Word]) -> list[Phrase]:
    phrases = _grouped(_patterns(words))
    for before, phrase in pairwise(phrases):
        _attach(before, phrase)
    _resolve_references(phrases)
    # In "a red rose, on a white bend", no later thing could lie on the bend.
    for last in [phrase for phrase in phrases if phrase.shape][-1:]:
        last.after_pause &= last.joined_by != "ON"
    _share_colours(phrases)
    return phrases


def _patterns(words: list[Word]) -> list[Word]:
    """Read `red and white diamonds` as a pattern, and `a field of gold stars` as a semy."""
    words = list(words)
    for at, word in enumerate(words):
        if word.kind != "SHAPE" or not word.plural:
            continue
        said = list(takewhile(lambda w: w.kind in ("TINCTURE", "AND"), reversed(words[:at])))
        lead = word_at(words, at - len(said) - 1)
        colours = sum(each.kind == "TINCTURE" for each in said)
        coloured = word_at(words, at - len(said) - 2).kind == "TINCTURE"
        if word.value in _TILES and colours == 2 and lead.kind not in ("COUNT", "SHAPE"):
            words[at] = word._replace(kind="PATTERN", value=_TILES[word.value])
        elif lead.text.casefold() == "field of" and (coloured or colours == len(said)):
            words[at - len(said) - 1] = lead._replace(kind="SEMY" if coloured else "SCATTERED")
    return words


def _grouped(words: list[Word]) -> list[Phrase]:
    phrases = [Phrase()]
    for at in range(len(words)):
        phrase, after = phrases[-1], word_at(words, at + 1)
        word = _in_context(words, at)
        if word.kind == "AND" and after.kind == "TINCTURE" and _takes_colour(phrase, words, at + 1):
            continue
        if word.kind == "AND" and phrase.link and phrase.is_held:
            word = phrase.link
        if word.kind == "BELOW" and word.text.casefold().startswith("howling"):
            phrase.words.append(Word("POSTURE", "howling", "howling"))
        if phrase.shape and (link := _link_after_noun(word, after)):
            phrase.link = link
        elif word.kind == "BORDERED":
            phrases.append(Phrase(None, [_bordering(phrase, words, at)]))
        elif word.kind == "SCATTERED" and phrase.shape and not word.pause:
            phrase.words.append(word)
            phrases.append(Phrase())
        elif word.kind in LINKS:
            phrases.append(Phrase(word, after_pause=word_at(words, at - 1).pause))
        elif phrase.words and _starts_another(phrase, words, at):
            phrases.append(Phrase(None, [word], after_pause=words[at - 1].pause))
        else:
            phrase.words.append(word)
    return [phrase for phrase in phrases if phrase.words]


def _in_context(words: list[Word], at: int) -> Word:
    """Read the `above` of `a star above` as a place, and `red over blue` as a division."""
    lead, before, word, after, following = (word_at(words, at + step) for step in range(-2, 3))
    if word.kind in ("ABOVE", "BELOW") and _is_dangling(word, after):
        return word._replace(kind="PLACE", value="in chief" if word.kind == "ABOVE" else "in base")
    of_colours = lead.kind in ("END", "ON", "FIELD") and before.kind == after.kind == "TINCTURE"
    if word.kind == "ABOVE" and of_colours and _is_dangling(after, following):
        return word._replace(kind="POSTURE", value="fesswise")
    return word


def _link_after_noun(word: Word, after: Word) -> Word | None:
    """The link that comes last in `a key in its beak` or `a sun behind it`."""
    if word.kind in _CONVERSE and _is_dangling(word, after):
        return word._replace(kind=_CONVERSE[word.kind])
    says_where = word.kind == "HOLDING" and word.text.casefold().startswith(("in ", "on its"))
    return word if says_where else None


def _is_dangling(word: Word, after: Word) -> bool:
    """Whether no noun follows the word."""
    return word.pause or after.kind in (*LINKS, "END")


def _bordering(before: Phrase, words: list[Word], at: int) -> Word:
    """`bordered with` brings in a ring of charges, the edge of a thing, or the shield's border."""
    word, describing = words[at], ("COUNT", "TINCTURE", *ADJECTIVES)
    if next((w for w in words[at + 1 :] if w.pause or w.kind not in describing), word).plural:
        return Word("ARRANGEMENT", "in orle", word.text)
    if before.shape and not words[at - 1].pause:
        return word._replace(kind="DETAIL")
    return Word("SHAPE", "bordure", word.text)


def _attach(before: Phrase, phrase: Phrase) -> None:
    """Settle the `with` of `a tree with apples`, `a cross with a border`, `a lion with a sword`."""
    link, shape = phrase.link, phrase.shape or ""
    if link and link.kind == "PIERCING":
        before.words, phrase.words = phrase.words, before.words
        phrase.link = link._replace(kind="HOLDING", value="pierced by", text="pierced by")
    if phrase.joined_by == "ON" and phrase.is_field and phrase.of("TINCTURE"):
        # A shield that lies on a field is a charge.
        before.words = [
            w._replace(kind="SHAPE", value="escutcheon") if w.value == "shield" else w
            for w in before.words
        ]
    if shape in _DIVIDERS and not (link or phrase.after_pause) and before.take("SPLIT"):
        before.words.append(Word("PATTERN", f"per {shape}"))
    bears = phrase.joined_by in ("WITH", "CHARGED") and before.shape in ORDINARIES
    if bears and phrase.take("SCATTERED"):
        phrase.link = link = Word("SEMY")
    elif not link and shape in ORDINARIES and before.take("SCATTERED"):
        before.words, phrase.words, phrase.link = phrase.words, before.words, Word("SEMY")
    if not (link and link.kind == "WITH") or phrase.of("PLACE", "ON_IT"):
        return
    is_edging = shape == "bordure" and before.shape in CENTRAL and not phrase.after_pause
    if is_edging or (before.is_charge and shape in (*_PARTS, before.shape)):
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


def _share_colours(phrases: list[Phrase]) -> None:
    """Colour both in `red horns and mane`, `a black key and bell`, `a key and a rose, white`."""
    for before, part in pairwise(phrases):
        both_parts = all(each.of("DETAIL") and not each.shape for each in (before, part))
        if both_parts and part.joined_by == "AND" and not part.has_colour:
            part.words[:0] = before.of("TINCTURE")
    things = [phrase for phrase in phrases if phrase.shape]
    for at, phrase in enumerate(things):
        own = phrase.has_colour or any(word.value == "1" for word in phrase.of("COUNT"))
        if at and phrase.joined_by == "AND" and not own:
            phrase.words += things[at - 1].of("TINCTURE")
        first = phrase.of("SHAPE", "TINCTURE")[0]
        if first.kind == "SHAPE" and (first.pause or not phrase.is_held):
            for earlier in things[:at]:
                earlier.words += [] if earlier.has_colour else phrase.of("TINCTURE")


def _takes_colour(phrase: Phrase, words: list[Word], at: int) -> bool:
    """Whether the colour at `at` describes this phrase's noun, and not a later one."""
    if not phrase.of(*THINGS, "FIELD"):
        return not words[at - 1].pause
    noun = next((w for w in words[at:] if w.kind not in ("TINCTURE", *ADJECTIVES)), None)
    if noun and noun.kind == "STRIPES" and words[at - 1].kind == "AND" and not phrase.of(*THINGS):
        return True
    leads = noun is not None and noun.kind in (*THINGS, "FIELD") and not words[at].pause
    awaited = not (phrase.has_colour or words[at - 1].pause)
    return not leads and (awaited or word_at(words, at + 1).kind != "DETAIL")


def _starts_another(phrase: Phrase, words: list[Word], at: int) -> bool:
    word = words[at]
    if phrase.is_division and words[at - 1].pause:
        return True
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
    if word.kind in ("PLACE", "FIELD", *THINGS) and words[at - 1].pause:
        return True
    return word.kind in (*THINGS, "FIELD") and bool(phrase.of("SHAPE"))
