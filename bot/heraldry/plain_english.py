"""Puts plain English in a herald's order: `a red lion on gold` becomes `gold, a lion red`."""

from itertools import groupby

from bot.heraldry.disambiguation import (
    ADJECTIVES,
    IN_A_RING,
    NEW_COAT,
    OVERLAPPING,
    SURFACES,
    THINGS,
)
from bot.heraldry.divisions import PLACES_IN, drawn_as
from bot.heraldry.model import CENTRAL, DEBRUISED, ORDINARIES, PERIPHERAL, PROPER
from bot.heraldry.phrases import DIRECTIONS, Phrase, phrases_of
from bot.heraldry.vocabulary import Unreadable, Word, joined, quoted, word_at

_OF_A_FILL = ("TINCTURE", "PATTERN", "PIECES")
_ONLY_PLAIN = (
    "FIELD", "WITH", "SPLIT", "STRIPE", "STRIPES", "WAVES", "ABOVE", "BELOW", "BORDERED",
    "PIERCING", "SCATTERED", "AROUND", "BEHIND", "IN_FRONT",
)  # fmt: skip
_RELATIONS = ("BETWEEN", "WITHIN", "HOLDING", "ABOVE", "BELOW", "IN_FRONT", "BEHIND", "AROUND")
_HALVES = (*PLACES_IN["per pale"], *PLACES_IN["per fess"])
_QUARTER_PAIRS = ("in the first and fourth quarters", "in the second and third quarters")
_SEVERAL = "3"
_NATURAL, _LOWERED = Word("TINCTURE", PROPER), Word("PLACE", "in base")


def looks_plain(words: list[Word]) -> bool:
    """Whether a colour comes before its noun or after `on`, or a word is not a herald's."""
    kinds = [word.kind for word in words if word.kind not in ("POSTURE", "LINE", "POINTS")]
    pairs = set(zip(["START", *kinds], kinds, strict=False))
    telling = {("COUNT", "TINCTURE"), ("TINCTURE", "SHAPE"), ("ON", "TINCTURE"), ("ON", "PATTERN")}
    telling |= {("TINCTURE", "PATTERN")} if "SHAPE" not in kinds else set()
    telling |= {("START", "PATTERN")} if words[0].pause else set()
    # A herald's "on a fess" goes on to say what lies there.
    if "ON" in kinds and kinds[kinds.index("ON") :].count("SHAPE") == 1 < kinds.count("SHAPE"):
        return True
    return bool(pairs & telling) or kinds[:1] == ["COUNT"] or any(k in _ONLY_PLAIN for k in kinds)


def reorder(words: list[Word]) -> list[Word]:
    ordered: list[Word] = []
    for between_coats, run in groupby(words, lambda word: word.kind in NEW_COAT):
        said = list(run)
        if between_coats or [word.value for word in said] == ["quarterly"]:
            ordered += said
        else:
            ordered += _divided(phrases_of(said))
    return ordered


def _divided(phrases: list[Phrase]) -> list[Word]:
    """A coat whose parts may each have their own colour and charges."""
    division = Phrase(None, [w for p in phrases if p.is_division for w in p.words])
    parts, shared = _parts([phrase for phrase in phrases if not phrase.is_division])
    grounds = [next(phrase for phrase in part if phrase.is_field) for part in parts]
    # What is named only after both halves lies over both.
    if len(parts) < 2 or not (len(parts[0]) > 1 or len(grounds[0].of("TINCTURE")) > 1):
        return _coat(phrases)
    if not division.words and len(parts) == 2 and all(part[0].is_charge for part in parts):
        _find_parts(parts, grounds, division)
        phrases = [division, *phrases]
    said = [word.value for word in division.words]
    over_all = [
        word for phrase in shared for word in (Word("OVER_ALL", "over all"), *_thing(phrase))
    ]
    over_all += [joined("ASIDE", [word]) for word in division.of("PIECES", "LINE")]
    patterned = [ground for ground in grounds if len(ground.of("TINCTURE")) > 1]
    if "quarterly" in said and len(parts) in (2, 4):
        ordered = [Word("PATTERN", "quarterly")]
        for quarters, part in zip(("14", "23") if len(parts) == 2 else "1234", parts, strict=True):
            ordered += [Word("QUARTERS", quarters), *_coat(part)]
        return ordered + over_all
    if patterned and len(parts) == 2 and {"per pale", "palewise"}.intersection(said):
        return [*_coat(parts[0]), Word("IMPALING"), *_coat(parts[1]), *over_all]
    for ground in patterned if said else ():
        ground.words = drawn_as(ground.of("TINCTURE")[0], ground.words)
    if said or grounds[0].of("PLACE") or len(parts[1]) > 1:
        _place_in_parts(parts, grounds, _field([division, *grounds]))
    return _coat(phrases)


def _find_parts(parts: list[list[Phrase]], grounds: list[Phrase], division: Phrase) -> None:
    """With no division named, grounds lie where they or their charges are said to, or abreast."""
    for (charge, *_), ground in zip(parts, grounds, strict=True):
        ground.words += charge.take("PLACE")
    first, second = ([word.value for word in ground.of("PLACE")] for ground in grounds)
    if set(_QUARTER_PAIRS).intersection(first + second):
        division.words = [Word("PATTERN", "quarterly")]
        for ground in grounds:
            ground.take("PLACE")
        if _QUARTER_PAIRS[1] in first or _QUARTER_PAIRS[0] in second:
            parts.reverse()
    elif not (first or second):
        division.words = [Word("PATTERN", "per pale")]


def _place_in_parts(parts: list[list[Phrase]], grounds: list[Phrase], field: list[Word]) -> None:
    """Put the first charge of each part where that part's colour lies."""
    places = PLACES_IN.get(field[0].value, ())
    if len(parts) != len(places):
        raise Unreadable("I can give their own charges only to halves and quarters.")
    first = next(word for word in field if word.kind == "TINCTURE")
    for part, ground in zip(parts, grounds, strict=True):
        place = places[first not in ground.words]
        for thing in [phrase for phrase in part if phrase.is_charge][:1]:
            thing.words += [] if thing.of("PLACE") else [Word("PLACE", place, place)]
            thing.link = None


def _parts(phrases: list[Phrase]) -> tuple[list[list[Phrase]], list[Phrase]]:
    """Each coloured ground with the things that it has, and any last border or chief."""
    parts: list[list[Phrase]] = []
    waiting: list[Phrase] = []
    for phrase in phrases:
        if phrase.is_field and phrase.of("TINCTURE"):
            if parts and phrase.joined_by != "ON" and not _is_strewn(waiting):
                parts[-1], waiting = parts[-1] + waiting, []
            parts, waiting = [*parts, [*waiting, phrase]], []
        elif not phrase.is_field:
            waiting.append(phrase)
    shared = [phrase for phrase in waiting[-1:] if phrase.shape in PERIPHERAL]
    if parts:
        parts[-1] += [phrase for phrase in waiting if phrase not in shared]
    return parts, shared


def _is_strewn(phrases: list[Phrase]) -> bool:
    return any(phrase.of("SCATTERED") for phrase in phrases)


def _coat(phrases: list[Phrase]) -> list[Word]:
    fields = [phrase for phrase in phrases if phrase.is_field]
    ordered = _field(fields)
    clauses: list[list[Word]] = []
    last_thing = None
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        strewn = phrase.of("SCATTERED") or (phrase.joined_by == "SEMY" and before in fields)
        if strewn and phrase.shape:
            colour, *others = phrase.of("TINCTURE") or _colours(phrase) or [Word("ASIDE")]
            ordered += [Word("SEMY"), *phrase.of("SHAPE"), colour]
            others += [word for word in phrase.of("COUNT", *ADJECTIVES) if word.value != "1"]
            ordered += [joined("ASIDE", [word]) for word in others]
        elif phrase not in fields:
            related = before not in fields or _reaches_past_the_field(phrase, last_thing)
            _add(clauses, phrase, last_thing if related else None)
            last_thing = phrase
    return ordered + [word for clause in clauses for word in clause]


def _reaches_past_the_field(phrase: Phrase, thing: Phrase | None) -> bool:
    """As in `a book on blue beneath a star`, or `a bend on red with three roses on it`."""
    on_a_band = thing is not None and thing.shape in CENTRAL
    on_the_thing = any(on_a_band or w.value.startswith("on its") for w in phrase.of("ON_IT"))
    return on_the_thing or phrase.joined_by in _RELATIONS


def _field(fields: list[Phrase]) -> list[Word]:
    # `_fill` takes the first place to be the first colour's.
    fields = sorted(fields, key=lambda phrase: not (phrase.of("PLACE") and phrase.of("TINCTURE")))
    whole = Phrase(None, [word for phrase in fields for word in phrase.words])
    colours = whole.of("TINCTURE")
    if not colours:
        raise Unreadable("I need the colour of the field, as in “a red lion on gold”.")
    patterned = whole.of("PATTERN", "SPLIT", "STRIPES", "WAVES", "PLACE")
    if not patterned and sum(bool(phrase.of("TINCTURE")) for phrase in fields) > 1:
        raise Unreadable(f"I can't tell what is {quoted(colours[-1].text)}.")
    places = [word for word in whole.of("PLACE") if word.value != "in the centre"]
    for place in places:
        if len(colours) == 1 or not (place.value in _HALVES or whole.of("PATTERN")):
            raise Unreadable(f"I can't tell what is {quoted(place.text)}.")
    understood = [*_OF_A_FILL, *_ONLY_PLAIN, "COUNT", "PLACE", "STREWN"]
    understood += ["LINE"] if len(colours) > 1 else []
    stray = [w for w in whole.words if w.kind not in understood and w.value not in DIRECTIONS]
    strewn = [part for word in whole.of("STREWN") for part in _with_own_colour(word)]
    return [*_fill(whole), *strewn, *(joined("ASIDE", [word]) for word in stray)]


def _with_own_colour(strewn: Word) -> list[Word]:
    """The stars of a `starry` field do not take the next charge's colour, as a herald's would."""
    return [strewn] if strewn.tincture else [strewn, _NATURAL]


def _fill(phrase: Phrase) -> list[Word]:
    colours, places = phrase.of("TINCTURE"), [word.value for word in phrase.of("PLACE")]
    if len(colours) < 2:
        return [*phrase.of("PATTERN", "SPLIT"), *colours]
    if places[:1] in (["in base"], ["in sinister"]):
        colours.reverse()
    wavy = phrase.of("LINE") and not phrase.of("SHAPE", "STRIPE", "SPLIT", "PLACE")
    striped = bool(wavy or phrase.of("STRIPES", "WAVES"))
    level = striped or "in chief" in places or "in base" in places
    pattern = DIRECTIONS[phrase.direction or ("fesswise" if level else "palewise")][striped]
    lines = phrase.of("LINE") if not phrase.shape else []
    lines += [Word("LINE", "wavy", word.text) for word in phrase.of("WAVES")]
    counts = [word for word in phrase.of("COUNT") if striped and word.value != "1"]
    pieces = [word._replace(kind="PIECES") for word in (*counts, *phrase.of("PIECES"))]
    first, *others = phrase.of("PATTERN") or [Word("PATTERN", pattern)]
    # A fill has one pattern of two colours.
    asides = [joined("ASIDE", [word]) for word in (*others, *colours[2:])]
    return [first, *lines, *pieces, *colours[:2], *asides]


def _colours(phrase: Phrase) -> list[Word]:
    """A thing's fill. A charge with no colour has its natural one."""
    if phrase.of("TINCTURE"):
        return _fill(phrase)
    coloured = phrase.shape in ORDINARIES or phrase.has_colour
    return [] if coloured or not phrase.shape else [_NATURAL]


def _thing(phrase: Phrase) -> list[Word]:
    noun = phrase.of(*THINGS)[0]
    if phrase.of("TINCTURE"):
        noun = noun._replace(tincture=None)
    several = (noun.plural and noun.value != "bordure") or noun.kind == "STRIPES"
    count = next((w for w in phrase.of("COUNT") if w.value != "1" or not several), None)
    if count is None:
        pair = any(word.value in ("in saltire", "respectant", "addorsed") for word in phrase.words)
        ring = any(word.value == "in orle" for word in phrase.words)
        count = Word(
            "COUNT", ("2" if pair else IN_A_RING if ring else _SEVERAL) if several else "1"
        )
    rest = [w for w in phrase.words if w.kind not in (*THINGS, *_OF_A_FILL, "COUNT", "ON_IT")]
    colours = _colours(phrase)
    if noun.kind == "WAVES":
        noun, rest = Word("SHAPE", "base", noun.text), [Word("LINE", "wavy"), *phrase.of("PLACE")]
        colours = [word for word in colours if word.value != PROPER] or [Word("TINCTURE", "azure")]
    elif noun.kind != "SHAPE":
        at_a_side = any(word.value in PLACES_IN["per pale"] for word in rest)
        direction = phrase.direction or ("palewise" if at_a_side else "fesswise")
        shape = DIRECTIONS[direction][2 + several]
        edges = PLACES_IN["per fess"] if shape == "fess" else ()
        edge = next((word for word in rest if word.value in edges), None)
        noun = Word("SHAPE", edge.value.removeprefix("in ") if edge else shape, noun.text)
        rest = [word for word in rest if word.value not in DIRECTIONS and word != edge]
    details = [word for word in rest if word.kind == "DETAIL"]
    rest = [word for word in rest if word.kind != "DETAIL"]
    return [count, noun, *colours, *rest, *details, *[_NATURAL] * bool(details and colours)]


def _add(clauses: list[list[Word]], phrase: Phrase, before: Phrase | None) -> None:
    """Add a phrase as a clause of its own, or join it to the last as its link says."""
    if not phrase.of(*THINGS):
        clauses[-1:] = [[*(clauses[-1] if clauses else []), *_detail(phrase)]]
        return
    thing, link = _thing(phrase), phrase.link
    if link and link.value == "all on" and clauses and phrase.shape in SURFACES:
        borne = sorted(clauses, key=lambda clause: all(word.kind != "PLACE" for word in clause))
        listed = [word for clause in borne for word in (Word("AND"), *clause)]
        clauses[:] = [[*thing, Word("CHARGED"), *listed[1:]]]
    elif link is None or before is None or (link.kind == "ON" and phrase.after_pause):
        leads = link is not None and link.kind == "ON" and thing[1].value != "mount"
        clauses.append([Word("ON")] * leads + thing)
    elif link.kind == "HOLDING":
        adjectives, places = phrase.of("POSTURE", "DETAIL"), phrase.of("PLACE")
        noun = thing[1]._replace(text=" ".join(w.text for w in phrase.of("TINCTURE", *THINGS)))
        colours = [word._replace(text="") for word in _colours(phrase)]
        clauses[-1] += [link, thing[0], *adjectives, noun, *colours, *places]
    elif _lies_on(phrase, before):
        clauses[-1] += [Word("CHARGED"), *thing]
    elif link.kind in ("BETWEEN", "WITHIN", "OVER_ALL", "AND", "SEMY"):
        clauses[-1] += [link, *thing[link.kind == "SEMY" :]]
    else:
        clauses[-1:] = _positioned(clauses[-1], _relation(link, before, phrase), thing)


def _detail(phrase: Phrase) -> list[Word]:
    """A phrase such as `red claws`. One that says more than that is named as left out."""
    details, colours = phrase.of("DETAIL"), phrase.of("TINCTURE")
    apart = [phrase.link] if phrase.link and phrase.joined_by in _RELATIONS else []
    said = [*apart, *phrase.words]
    text = " ".join(word.text for word in said)
    if len(details) == 1 >= len(colours) and said == phrase.of("DETAIL", "TINCTURE", "COUNT"):
        return [details[0]._replace(text=text), (colours or [_NATURAL])[0]._replace(text="")]
    return [Word("DETAIL", text, text)]


def _lies_on(phrase: Phrase, before: Phrase) -> bool:
    framed = before.shape in ("chief", "bordure", "canton") and phrase.shape not in ORDINARIES
    with_it = framed and phrase.joined_by == "WITH" and not phrase.after_pause
    return with_it or phrase.joined_by == "CHARGED" or bool(phrase.of("ON_IT"))


def _relation(link: Word, first: Phrase, second: Phrase) -> str:
    """One thing `across` another lies in front of it, as does a band `over` a band."""
    bands = link.value == "over" and first.shape in CENTRAL and second.shape in CENTRAL
    across = link.value in OVERLAPPING and second.shape not in (None, *PERIPHERAL)
    return "IN_FRONT" if bands or across else link.kind


def _positioned(first: list[Word], link: str, second: list[Word]) -> list[list[Word]]:
    shape = second[1].value
    if link == "WITH" or shape in ("base", "mount") or (link, shape) == ("BELOW", "chief"):
        return [first, second]
    if link == "BELOW" and shape.startswith(("bend", "baton")):
        return [[*first, Word("AND"), *second]]
    if link == "AROUND":
        return [[*second, Word("WITHIN" if first[0].value == "1" else "BETWEEN"), *first]]
    if link in ("IN_FRONT", "BEHIND"):
        under, over = (first, second) if link == "BEHIND" else (second, first)
        return [under, [Word("OVER_ALL", DEBRUISED), *over]]
    if link == "ON" and shape in SURFACES:
        return [[*second, Word("CHARGED"), *first]]
    if link == "ON":
        second = [*second, Word("ASIDE", text=f"on the {second[1].text} (drawn above it)")]
    upper, lower = (second, first) if link == "BELOW" else (first, second)
    raised = [*upper, Word("PLACE", "in chief")]
    lowered = [*lower, _LOWERED]
    if link != "BELOW" and (first[-1] == _LOWERED or any(w.kind == "BETWEEN" for w in first)):
        return [[word for word in first if word != _LOWERED], lowered]
    if link == "BELOW" or shape in ORDINARIES or first[0].value != "1" or first[1].value == "crown":
        return [upper, lowered] if word_at(upper, 1).value in ORDINARIES else [lower, raised]
    if first[1].value in ORDINARIES or second[0].value != "1":
        return [upper, lowered]
    return [raised, lowered]
