"""Leaves out unknown adjectives and asides, and explains an unknown charge or colour."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from bot.heraldry.disambiguation import DEFINITE, LINKS, NEW_COAT, THINGS
from bot.heraldry.model import MAX_COUNT
from bot.heraldry.vocabulary import UNKNOWN, Word, fold, joined, quoted, single_words, word_at

_ADJECTIVE = re.compile(r".{2,}(ed|ing|[ae]nt|[eé]e|é|ly|wise|ways|ous|ful|less|ish|ic|like)")
_ADJECTIVE_BEFORE_A_NOUN = re.compile(r".{3,}(y|al|en|ive|[ai]n|ar)")
_PREPOSITIONS = ("with", "by", "of", "in", "from", "at", "to", "into", "through", "along", "near")
_INTRODUCING = ("is", "are", "bears", "shows", "has", "depicts", "features", "displays")
_ESSENTIAL = ("TINCTURE", "PATTERN", "LINE", *LINKS)
"""The kinds of word whose misspelling is refused, as the arms would be others without them."""
_ALIKE_IN_SOUND = ((r"(.)\1", r"\1"), ("y", "i"), ("ph", "f"), ("ck", "k"), ("(?<=...)e$", ""))
_VOWEL = re.compile("[aeiouy]")
_MAX_CLAUSES = 12
_LONG = 6
"""In a word of fewer letters, one wrong letter usually makes another word."""


def set_aside(words: list[Word]) -> list[Word]:
    """Make an aside or a detail of each unknown word that is neither a charge nor a colour."""
    words, at = _lead_in_aside(words), 0
    if _is_prose(words):
        return words
    while at < len(words):
        if words[at].kind == UNKNOWN and (found := _aside_at(words, at)):
            kind, at, end = found
            words[at:end] = [joined(kind, words[at:end])]
        at += 1
    return words


def without_a_clause(words: list[Word]) -> Iterator[list[Word]]:
    """The words with one clause after the first charge set aside, for each that can be spared."""
    ends = [at for at, word in enumerate(words, 1) if word.pause or at == len(words)]
    for start, end in reversed(list(pairwise(ends[:_MAX_CLAUSES]))):
        before, clause, after = words[:start], words[start:end], words[end:]
        names_a_field = clause[0].kind == "ON" or _has(clause, "FIELD", *NEW_COAT)
        names_a_charge = clause[0].kind in LINKS or _has(clause, "COUNT", "NUMBER")
        unknown = _has(before + after, UNKNOWN) or (names_a_charge and _has(clause, UNKNOWN))
        if _has(before, *THINGS) and not (names_a_field or unknown):
            yield [*before, joined("ASIDE", clause), *after]


def why_unknown(words: list[Word]) -> str:
    """Name the first word that is not known, with the one that it is likely to be."""
    unknown = [word.text for word in words if word.kind == UNKNOWN]
    if len(unknown) > 1 and _is_prose(words) and not all(map(_meant, unknown)):
        listed = ", ".join(map(quoted, list(dict.fromkeys(unknown))[:3]))
        return f"It does not read as arms, like “a red lion on gold”. I don't know {listed}."
    if unknown[0].isdecimal():
        return f"I draw from 1 to {MAX_COUNT} of a thing, and not {quoted(unknown[0])}."
    typed = next(filter(_meant, unknown), unknown[0])
    hint = f" Did you mean “{meant.text}”?" if (meant := _meant(typed)) else ""
    return f"I don't know the word {quoted(typed)}.{hint}"


def _lead_in_aside(words: list[Word]) -> list[Word]:
    """Make one aside of the `House Varn's banner shows` that comes before the arms."""
    for at, word in enumerate(takewhile(lambda w: w.kind != "TINCTURE", words), 1):
        named = _has(words[:at], UNKNOWN) and words[0].text.casefold() not in ("a", "an")
        if named and word.text.casefold() in _INTRODUCING and _has(words[at:], "TINCTURE"):
            return [joined("ASIDE", words[:at]), *words[at:]]
    return list(words)


def _is_prose(words: list[Word]) -> bool:
    unknown = sum(word.kind == UNKNOWN for word in words)
    of_arms = _has(words, "TINCTURE") and _has(words, *THINGS, "PATTERN", "FIELD", "SPLIT", "COUNT")
    return not of_arms or unknown > max(2, len(words) // 3)


def _has(words: list[Word], *kinds: str) -> bool:
    return any(word.kind in kinds for word in words)


def _aside_at(words: list[Word], at: int) -> tuple[str, int, int] | None:
    """What the unknown word begins or is part of, and where that starts and ends."""
    word, (start, end) = words[at], _phrase_around(words, at)
    meant = _meant(word.text)
    if not word.text[0].isalpha() or (meant and meant.kind in _ESSENTIAL):
        return None
    past = at + len(list(takewhile(lambda w: w.kind == UNKNOWN, words[at:end])))
    describes = bool(_ADJECTIVE.fullmatch(word.text.casefold()))
    # As the "thrice" of "thrice-headed" does.
    describes |= word_at(words, past).text in ("headed", "pointed", "winged", "towered")
    # With no colour beside it, it may be the colour.
    harmless = describes or _has(words[start:end], "TINCTURE")
    previous = word_at(words, at - 1)
    if _has(words[start:at], *THINGS):
        if previous.text.casefold() == "of":
            return "ASIDE", at - 1, past
        if word.text in _PREPOSITIONS:
            return "DETAIL", at, max(past, _end_of_detail(words, at))
        # What a "dragon egg" shows is the egg.
        is_noun = previous.kind in THINGS and (previous.is_possessive or not describes)
        return ("DETAIL", at, _end_of_detail(words, past)) if harmless and not is_noun else None
    if _has(words[past:end], *THINGS, "FIELD", "PATTERN"):
        harmless |= bool(_ADJECTIVE_BEFORE_A_NOUN.fullmatch(word.text))
        return ("ASIDE", at, past) if harmless else None
    return _without_noun(words, at, past, describes)


def _without_noun(
    words: list[Word], at: int, past: int, describes: bool
) -> tuple[str, int, int] | None:
    """As `_aside_at`, where the unknown word may itself be the charge."""
    start, end = _phrase_around(words, at)
    link, definite = word_at(words, start - 1), words[start].text.casefold() in DEFINITE
    linked = link.kind in LINKS and not link.pause
    nouns = [w for w in words[:start] if w.kind in (*THINGS, "FIELD", "ON")]
    of_a_thing = bool(nouns) and nouns[-1].kind in THINGS
    if of_a_thing and linked and (definite or link.kind in ("WITH", "HOLDING")):
        return "DETAIL", start - 1, _before_colour(words, end)
    if _has(words[start:at], "COUNT", "NUMBER") and not definite:
        is_field = _has(words[start:at], "FIELD", "PATTERN")
        shade = word_at(words, past).kind == "TINCTURE"
        return ("ASIDE", at, past) if is_field and (describes or shade) else None
    if of_a_thing and (describes or (definite and not linked)):
        return "DETAIL", start if definite else at, _end_of_detail(words, past)
    if describes or (past < end and words[past].kind == "TINCTURE"):
        return "ASIDE", at, past
    return None if linked or _has(words[start:end], "TINCTURE") else ("ASIDE", start, end)


def _phrase_around(words: list[Word], at: int) -> tuple[int, int]:
    """The bounds of the words around one, as far as a pause, a link or the next count."""

    def starts(n: int) -> bool:
        linked = _is_link(words, n) or _is_link(words, n - 1)
        return linked or words[n - 1].pause or words[n].kind in ("COUNT", "NUMBER")

    start = next((n for n in range(at, 0, -1) if starts(n)), 0)
    return start, next((n for n in range(at + 1, len(words)) if starts(n)), len(words))


def _is_link(words: list[Word], at: int) -> bool:
    """The `and` of `red and white` is not one."""
    kinds = [word_at(words, at + step).kind for step in (-1, 0, 1)]
    return words[at].kind in LINKS and kinds != ["TINCTURE", "AND", "TINCTURE"]


def _end_of_detail(words: list[Word], at: int) -> int:
    """Where a detail ends that may go on at `at`, as `studded` does with `with three gems`."""
    goes_on = word_at(words, at).text.casefold() in _PREPOSITIONS and not words[at - 1].pause
    if goes_on and at + 1 < len(words):
        return _before_colour(words, _phrase_around(words, at + 1)[1])
    return at


def _before_colour(words: list[Word], end: int) -> int:
    """A colour that ends a detail stays a word, since the charge may have no other."""
    return end - (words[end - 1].kind in ("TINCTURE", "EARLIER"))


def _meant(typed: str) -> Word | None:
    """The known word that this is likely to be a misspelling of."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed, known = fold(typed), single_words()
    for near, slips, _ in process.extract(typed, list(known), scorer=OSA.distance, score_cutoff=2):
        long = max(len(typed), len(near)) >= _LONG
        swapped = sorted(typed) == sorted(near)
        # One consonant for another makes another word, as "marches" is to "manches".
        slipped = len(typed) != len(near) or _VOWEL.sub("", typed) == _VOWEL.sub("", near)
        likely = _sound(typed) == _sound(near) or (slips == 1 and (swapped or (long and slipped)))
        if likely and len(typed) > 2 and typed[0] == near[0]:
            return known[near]
    return None


def _sound(word: str) -> str:
    for letters, plainer in _ALIKE_IN_SOUND:
        word = re.sub(letters, plainer, word)
    return word
