"""Settles the words whose meaning depends on their neighbours, before the grammar reads them."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, takewhile

from bot.heraldry import divisions
from bot.heraldry.charges import catalogue
from bot.heraldry.model import COUNTERCHANGED, ORDINARIES, PERIPHERAL, PROPER, UPON
from bot.heraldry.vocabulary import END, Unreadable, Word, joined, quoted, word_at

ADJECTIVES = ("POSTURE", "LINE", "DETAIL")
THINGS = ("SHAPE", "STRIPE", "STRIPES", "WAVES")
LINKS = (
    "ON", "WITH", "AND", "BETWEEN", "WITHIN", "CHARGED", "OVER_ALL", "HOLDING", "SEMY", "ABOVE",
    "BELOW", "IN_FRONT", "BEHIND", "AROUND", "PIERCING", "SURROUNDED",
)  # fmt: skip
DEFINITE = ("the", "its", "his", "her", "their")
SURFACES = (*ORDINARIES, "roundel", "escutcheon", "lozenge", "heart", "billet", "mullet", "sun")
"""What a charge lies on, where it would stand on anything else."""
OVERLAPPING = ("across", "against", "set against")
NEW_COAT = ("QUARTERS", "QUARTERING", "IMPALING")
_RIDERS, _FOOTINGS = ("knight", "man", "woman"), ("rock", "mountain", "pillar", "tower", "anvil")
IN_A_RING = "8"
"""How many charges make a ring, when no number is given."""
_RINGS = {"orle": "in orle", "bordure": "in orle", "annulet": "in annulo", "roundel": "in annulo"}
_LINES_OF_CHARGES = _RINGS | {
    line: f"in {line}"
    for line in ("fess", "pale", "bend", "bend sinister", "chevron", "cross", "saltire")
}
_COLOURED_IN_TURN = re.compile(
    r"COUNT ((?:(?:POSTURE|DETAIL|ARRANGEMENT|SHAPE) )+)"
    r"((?:(?:AND )?COUNT (?:QUARTERS )?TINCTURE ){2,})(?!SHAPE)"
)


def settle(words: list[Word]) -> tuple[list[Word], list[str]]:
    """What heraldic and plain English share: no fillers, and numbers and references resolved.

    Also gives the asides, which are left out.
    """
    words = _said_of_several(_parts_of_charges(_compounds(words)))
    kept: list[Word] = []
    for at, word in enumerate(words):
        encloses = word.text == "in" and word_at(words, at + 1).text in ("a", "an")
        if encloses and any(map(_is_charge, kept)):
            kept.append(word._replace(kind="WITHIN"))
        elif word.kind not in ("FILLER", "ASIDE"):
            kept.append(_by_neighbours(word, kept))
        elif kept and word.pause:
            kept[-1] = kept[-1]._replace(pause=True)
    for step in (
        _details,
        divisions.quarters,
        _rows,
        _references,
        _colours_in_turn,
        divisions.halves,
        _lines_of_charges,
        _surrounds,
        _perches,
    ):
        kept = step(kept)
    asides = [word.text for word in (*words, *kept) if word.kind == "ASIDE"]
    shades = [word.text for word in kept if word.kind == "TINCTURE" and word.likeness]
    asides += [f"{shade} (drawn as the nearest colour)" for shade in shades]
    return [word for word in kept if word.kind != "ASIDE"], asides


def heraldic(words: list[Word]) -> list[Word]:
    """Decide what each place and each `and` belongs to, and supply a missing `a`."""
    words = _places(_articles(_second_colours(words)))
    return [word for at, word in enumerate(words) if not _is_idle(words, at)]


def _is_charge(word: Word) -> bool:
    return word.kind == "SHAPE" and word.value not in ORDINARIES


def _compounds(words: list[Word]) -> list[Word]:
    """Keep the one charge of `a dragon skull`, `a pale silver fox` or `a crown of roses`."""
    words = list(words)
    for at, word in enumerate(words):
        if not (_is_charge(word) or word[:2] == ("SHAPE", "pale")) or word.pause:
            continue
        after = word_at(words, at + 1)
        last = at + 2 + (word_at(words, at + 2).kind == "TINCTURE")
        noun = word_at(words, last)
        shaded = word_at(words, at + 2) if after.kind == "TINCTURE" and not after.pause else END
        if _is_charge(after) or shaded.kind == "FIELD" or (_is_charge(shaded) and not word.plural):
            words[at] = joined("ASIDE", [word])
        elif after.text == "of" and _is_charge(noun) and not (noun.plural and word.value in _RINGS):
            words[last] = joined("ASIDE", [after, noun])
    return words


def _parts_of_charges(words: list[Word]) -> list[Word]:
    """Read the `its blade` of `a sword argent, its blade or` as a detail, not a second sword."""
    words = list(words)
    for at, word in enumerate(words):
        part, follows = word_at(words, at + 1), any(w.kind == "SHAPE" for w in words[:at])
        unlinked = word_at(words, at - 1).kind not in LINKS or word_at(words, at - 1).kind == "AND"
        is_part = part.kind == "DETAIL" or _is_charge(part)
        if word.text in DEFINITE and follows and unlinked and is_part:
            detail = part if part.kind == "DETAIL" else joined("DETAIL", [word, part])
            words[at : at + 2] = Word("FILLER"), detail
    return words


def _said_of_several(words: list[Word]) -> list[Word]:
    """Reword `a fess and a chief, both wavy` as `a fess wavy and a chief wavy`."""
    for at, (lead, shared) in enumerate(pairwise(words)):
        most = {"both": 2, "all": len(words)}.get(lead.text.casefold())
        if not most or shared.kind not in ("LINE", "POSTURE"):
            continue
        coat = takewhile(lambda n: words[n].kind not in NEW_COAT, reversed(range(at)))
        nouns = [n for n in coat if words[n].kind == "SHAPE"]
        nouns = [n for n in nouns if _is_charge(words[n]) == (shared.kind == "POSTURE")][:most]
        if len(nouns) > 1 and not (most == 2 and words[nouns[0]].plural):
            reworded = [*words[:at], *words[at + 2 :]]
            for n in nouns:
                noun = words[n]
                reworded[n : n + 1] = noun._replace(pause=False), shared._replace(pause=noun.pause)
            return reworded
    return words


def _by_neighbours(word: Word, before: list[Word]) -> Word:
    if word.kind == "CHARGED" and word.text.casefold() == "bearing":
        bearer = next((w for w in reversed(before) if w.kind in ("SHAPE", "ON")), END)
        if _is_charge(bearer) and catalogue()[bearer.value].creature:
            return word._replace(kind="HOLDING", value="holding")
    # Accents are ignored, so only a count tells "goutte de sang" from "goutté de sang".
    uncounted = bool(before) and before[-1].kind == "TINCTURE" and bool(word.tincture)
    if uncounted and word.kind == "SHAPE" and word.text.casefold().startswith("goutt"):
        return word._replace(kind="STREWN")
    return word


def _second_colours(words: list[Word]) -> list[Word]:
    """Name the `and sable` of `a boar argent and sable`, which does not say what is sable."""
    marked, undivided = list(words), False
    for at, word in enumerate(words):
        if word.kind in ("SHAPE", "PATTERN", "STREWN", "DETAIL", *NEW_COAT):
            undivided = word.kind in ("SHAPE", "DETAIL")
        if undivided and [w.kind for w in words[at : at + 3]] == ["TINCTURE", "AND", "TINCTURE"]:
            marked[at + 2] = joined("DETAIL", words[at + 1 : at + 3])
    return marked


def _details(words: list[Word]) -> list[Word]:
    """Join details that follow one another, as in `armed and langued`."""
    kept: list[Word] = []
    for word in words:
        reach = 2 if word_at(kept, len(kept) - 1).kind == "AND" else 1
        if word.kind == "DETAIL" and word_at(kept, len(kept) - reach).kind == "DETAIL":
            text = " ".join(each.text for each in (*kept[-reach:], word))
            value = f"{kept[-reach].value}, {word.value}"
            kept[-reach:] = [word._replace(value=value, text=text)]
        else:
            kept.append(word)
    return kept


def _rows(words: list[Word]) -> list[Word]:
    """Tell a count from rows such as `three, two and one`, which add up to an earlier count."""
    settled: list[Word] = []
    at = 0
    while at < len(words):
        word, at = words[at], at + 1
        if word.kind == "NUMBER":
            run = [word, *takewhile(lambda w: w.kind in ("NUMBER", "AND"), words[at:])]
            counts = {int(w.value) for w in settled if w.kind == "COUNT"}
            sums = list(accumulate(int(w.value) if w.kind == "NUMBER" else 0 for w in run))
            ends = [n for n, w in enumerate(run) if n and w.kind == "NUMBER" and sums[n] in counts]
            word = word._replace(kind="COUNT")
            if ends:
                rows = " ".join(w.value for w in run[: ends[-1] + 1] if w.kind == "NUMBER")
                word, at = Word("ROWS", rows, rows), at + ends[-1]
        settled.append(word)
    return settled


def _ellipses(words: list[Word]) -> Iterator[Word]:
    """Supply what is unsaid in `of the second and first` and in `two more`."""
    for at, word in enumerate(words):
        before = [word_at(words, at - back).kind for back in (2, 1)]
        if word.kind == "QUARTERS" and before == ["EARLIER", "AND"]:
            yield word._replace(kind="EARLIER")
        elif word.kind == "MORE":
            yield next((w for w in words[at::-1] if w.kind == "SHAPE" and w.plural), word)
        else:
            yield word


def _references(words: list[Word]) -> list[Word]:
    """Replace `of the first` with its tincture, and `as many` with its number."""
    named: list[str] = []
    settled, count = [], "0"
    for word in _ellipses(words):
        if word.kind in NEW_COAT:
            named = []
        elif word.kind == "EARLIER":
            place, distinct = int(word.value), list(dict.fromkeys(named))
            if len(distinct) < max(place, 1):
                raise Unreadable(f"There is no tincture for {quoted(word.text)} to refer to.")
            word = word._replace(kind="TINCTURE", value=distinct[place - 1] if place else named[-1])
        elif word.kind == "COUNT" and not int(word.value):
            if not int(count):
                raise Unreadable("There is no number for “as many” to refer to.")
            word = word._replace(value=count)
        if word.kind == "TINCTURE" and word.value not in (PROPER, COUNTERCHANGED):
            named.append(word.value)
        if word.kind in ("COUNT", "PIECES") and word.value != "1":
            count = word.value
        settled.append(word)
    return settled


def _colours_in_turn(words: list[Word]) -> list[Word]:
    """Reword `two owls, one white and one red` as `an owl white and an owl red`."""
    kinds = "".join(f"{word.kind} " for word in words)
    if not (match := _COLOURED_IN_TURN.search(kinds)):
        return words
    start, middle, end = (kinds[:at].count(" ") for at in (match.start(1), *match.span(2)))
    noun, listed = words[start:middle], words[middle:end]
    counts, colours = ([w for w in listed if w.kind == kind] for kind in ("COUNT", "TINCTURE"))
    lined_up = any(word.kind == "ARRANGEMENT" and word.value != "in saltire" for word in noun)
    if lined_up or sum(int(count.value) for count in counts) != int(words[start - 1].value):
        return words
    each = [word._replace(plural=False, pause=False) for word in noun]
    groups = ([Word("AND"), n, *each, colour] for n, colour in zip(counts, colours, strict=True))
    return [*words[: start - 1], *[word for group in groups for word in group][1:], *words[end:]]


def _perches(words: list[Word]) -> list[Word]:
    """Read the `on` of `a raven on a skull` as a detail of the raven, so that the two touch."""

    def is_one_charge(phrase: Iterable[Word]) -> bool:
        said = [word for word in phrase if word.kind in ("COUNT", "SHAPE", "FIELD", *LINKS)][:2]
        alone = sorted(word.kind for word in said) == ["COUNT", "SHAPE"]
        return alone and not any(word.plural or word.value in SURFACES for word in said)

    settled = list(words)
    for at, word in enumerate(words):
        before, after = word_at(words, at - 1), word_at(words, at + 1)
        follows = not before.pause and before.kind in ("SHAPE", "TINCTURE", *ADJECTIVES)
        if word.kind != "ON" or word.value in OVERLAPPING or not follows or after.kind != "COUNT":
            continue
        if is_one_charge(reversed(words[:at])) and is_one_charge(words[at + 1 :]):
            settled[at] = word._replace(kind="HOLDING", value=UPON)
            upper, lower = _next_shape(words[at::-1], 0), _next_shape(words, at)
            # A rider sits, and a skull on a flag lies within it.
            walks = upper.value not in _RIDERS and catalogue()[upper.value].creature
            if not (walks or lower.value in _FOOTINGS):
                settled.append(Word("ASIDE", text=f"on the {lower.text} (drawn standing on top)"))
    return settled


def _lines_of_charges(words: list[Word]) -> list[Word]:
    """Reword `a bend of five lozenges` as `five lozenges in bend`, and a ring likewise."""
    settled: list[Word] = []
    for word in words:
        said = list(takewhile(lambda w: w.kind in ("PIECES", "TINCTURE"), reversed(settled)))
        at = len(settled) - len(said) - 1
        line, counts = word_at(settled, at), [w.value for w in said if w.kind == "PIECES"]
        is_line = line.kind == "SHAPE" and line.value in _LINES_OF_CHARGES
        is_ring = line.value in _RINGS and word.plural and not any(w.pause for w in (line, *said))
        has_article = word_at(settled, at - 1)[:2] == ("COUNT", "1")
        if word.kind == "SHAPE" and is_line and has_article and (counts or is_ring):
            count = Word("COUNT", (counts or [IN_A_RING])[0], line.text)
            arranged = Word("ARRANGEMENT", _LINES_OF_CHARGES[line.value], line.text)
            colours = [w for w in reversed(said) if w.kind == "TINCTURE"]
            settled[at - 1 :] = [count, *colours, word, arranged._replace(pause=word.pause)]
        else:
            settled.append(word)
    return settled


def _surrounds(words: list[Word]) -> list[Word]:
    """What is `surrounded by` one thing lies within it, and by several between them."""
    return [
        word._replace(kind="WITHIN" if word_at(words, at + 1).value == "1" else "BETWEEN")
        if word.kind == "SURROUNDED"
        else word
        for at, word in enumerate(words)
    ]


def _articles(words: list[Word]) -> list[Word]:
    supplied: list[Word] = []
    for word in words:
        before = next((w for w in reversed(supplied) if w.kind not in ADJECTIVES), END)
        bare = word.kind == "SHAPE" and not word.plural and before.kind not in ("COUNT", "SEMY")
        # In "a horn base", it is an "in" that is missing.
        bare &= not (word.value in ("chief", "base") and before.kind == "SHAPE")
        supplied += [Word("COUNT", "1", word.text), word] if bare else [word]
    return supplied


def _places(words: list[Word]) -> list[Word]:
    """Mark each place or arrangement that belongs to what follows it, from the right."""
    marked = list(words)
    for at in reversed(range(len(words))):
        word = words[at]
        if word.kind in ("PLACE", "ARRANGEMENT") and _looks_ahead(marked, at):
            marked[at] = word._replace(kind=f"{word.kind}_NEXT")
    return marked


def _looks_ahead(words: list[Word], at: int) -> bool:
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    if after.kind not in ("COUNT", "ON", "ARRANGEMENT_NEXT"):
        return False
    if before.pause or before.kind in ("AND", "BETWEEN", "CHARGED", "OVER_ALL"):
        return True
    coat = takewhile(lambda w: w.kind not in NEW_COAT, reversed(words[:at]))
    if not any(w.kind == "SHAPE" for w in coat):
        return True
    shape = _next_shape(words, at)
    if word.pause or (shape.value in PERIPHERAL and shape.value != "label"):
        return False
    if word.kind == "ARRANGEMENT":
        return before.kind in ("TINCTURE", "PLACE") and after.kind == "COUNT" and shape.plural
    rest = takewhile(lambda w: w.kind not in ("COUNT", "AND"), words[at + 2 :])
    return not any(w.kind == "PLACE" for w in rest)


def _next_shape(words: list[Word], at: int) -> Word:
    return next((word for word in words[at:] if word.kind == "SHAPE"), END)


def _is_idle(words: list[Word], at: int) -> bool:
    """Whether a word joins nothing: an `and` that extends no list, or the `on` of `on a mount`."""
    word, after = words[at], word_at(words, at + 1)
    if word.kind == "ON":
        return _next_shape(words, at).value == "mount"
    if word.kind != "AND":
        return False
    if after.kind.endswith("_NEXT"):
        after = next(w for w in words[at + 1 :] if not w.kind.endswith("_NEXT"))
    return after.kind != "COUNT" or _next_shape(words, at).value in PERIPHERAL
