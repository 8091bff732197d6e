"""Reads an opposed joust's table as a community writes it, one band a line, and writes it back.

Words that it does not know become the band's name. Any that look like a rule, such as a number or
a condition, are refused by their line, as the joust would otherwise ignore them unseen.
"""

import html
import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from bot.errors import BadInput, OverLimit
from bot.files.bout_file import at
from bot.rules.names import clean_text
from bot.rules.opposed.sheet import MAX_BANDS, MAX_EDGE, Band
from bot.rules.values import quote

MAX_LINE = 300

_DASHES = "\u2010\u2011\u2012–—\u2015−"
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "\t": "|"} | dict.fromkeys(_DASHES, "-"))
_FOOTNOTE = r"(?<=[\w+)])\[[0-9]{1,2}\]"
_MARKUP = re.compile(rf"{_FOOTNOTE}|[*_`\\\[]|''+|\](?:\([^)]*\))?")
_STRUCK_OUT = re.compile(r"~~.+?~~|<(s|del|strike)>.*?</\1>|<!--.*?-->", re.IGNORECASE)
_MAYBE_STRUCK_OUT = (
    r"~~|(?<!\w)~\w[^~]*~|</?(?:s|del|strike)\b|<!--|[\u0335\u0336]"
    r"|\((?:was|formerly|previously|used to|removed)\b"
)
_BULLET = re.compile(r"^(?:[-+•] |[0-9]{1,2}[.)] (?=.*[0-9]))")
_QUOTE = re.compile(r">(?!=? *[0-9]+\b(?! ?(?:-+ ?[0-9]|\+(?![0-9])|(?:to|or|and)\b)))")
"""Markdown's quotation mark, which before a lone number is "more than" instead."""

_UNITS = r"(?: ?(?:pts?|points?|diff(?:erence)?|margin)\b\.?)*"
_FROM, _TO = (rf"(?P<{name}>[0-9]{{1,4}})(?![0-9]|d[0-9]|[.,][0-9]){_UNITS}" for name in "ab")
_BEFORE_A_MARGIN = r"an?|the|margin|diff(?:erence)?|wins?|won|by|of|is|from|between"
_LEAD_IN = rf"(?<![\w+-])(?:(?:{_BEFORE_A_MARGIN})\b[.:]? ){{0,5}}"
_MARGINS = [
    # How it is written, and what to add to its first and last number to get the margins it holds.
    (rf"{_FROM} ?(?:-+|~|\.\.+|…|to|through|(?<=[0-9] )and) ?{_TO}", 0, 0),
    (rf"(?:>=|=>|at least) ?{_FROM}", 0, None),
    (rf"(?:>|over|above|(?:more|greater|higher) than) ?{_FROM}", 1, None),
    (rf"(?:<=|=<|up to|at most) ?{_TO}", None, 0),
    (rf"(?:<|under|below|(?:less|fewer|lower) than) ?{_TO}", None, -1),
    (rf"{_FROM} ?(?:\+(?![0-9])|<=|(?:or|and|&) (?:more|higher|greater|above|over|up)\b)", 0, None),
    (rf"{_FROM} ?<", 1, None),
    (rf"{_TO} ?(?:>=|(?:or|and|&) (?:less|lower|fewer|below|under)\b)", None, 0),
    (rf"{_TO} ?>", None, -1),
    (rf"(?={_TO}){_FROM}", 0, 0),
]

_WINNER = r"winner|victor|attacker|higher roller|you"
_LOSER = r"loser|opponent|defender|lower roller|foe|enemy|rival|target"
_PENALTY = r"malus|penalty"
_BONUS = r"bonus|edge|modifier"
_ABOUT_AN_EDGE = (
    rf"(?:(?:{_WINNER}|{_LOSER})(?:['’]?s)?|{_PENALTY}|{_BONUS}|pts?|points?|cumulative"
    r"|(?:get|take|gain|receive|suffer|roll|tilt|round)s?|pass(?:es)?|has|an?|the|their|this"
    r"|to|for|on|of|in|all|next|later|future|following|subsequent|remaining|rest|joust|bout|match)"
)
_END_OF_CLAUSE = r"(?= ?(?:$|[,;:.!|()/&]|-+ |and\b))"
_EDGE = re.compile(
    rf"(?<!\w)(?:{_ABOUT_AN_EDGE}:? ){{0,8}}"
    r"(?P<sign>[+-]?) ?(?<![\w.])(?P<amount>[0-9]+)(?![.,][0-9])"
    rf"(?: ?{_ABOUT_AN_EDGE}\b)*{_END_OF_CLAUSE}",
    re.IGNORECASE,
)
_LIMIT_ON_AN_EDGE = (
    r"\b(?:next|once|only|until|if|unless|both|each|max\w*|cap\w*|stack\w*|temporar\w+|non-?\w+)\b"
)
_NO_EDGE = rf"\bno (?:{_PENALTY}|{_BONUS})(?: awarded| given)?\b|(?<=\|) ?(?:none|n/a) ?(?=\||$)"

_BREAKS = r"(?:broken?|breaks?|(?:shatter|splinter)(?:s|ed)?|snap(?:s|ped)?)"
_LANCE = rf"\b(?:{_BREAKS}[ -](?:a |their |his |her |your )?lance|lance (?:is )?{_BREAKS})\b"
_UNHORSED = (
    r"\b(?:(?:un|de)-?hors(?:e[ds]?|ing)|unseat(?:ed|s)?|unsaddle[ds]?|dismount(?:ed|s)?"
    r"|(?:knocked|thrown|falls) (?:off|from) (?:\w+ )?(?:horse|saddle|mount))\b"
)
_BEFORE_AN_EFFECT = (
    rf"(?:{_WINNER}|{_LOSER})(?:['’]?s)?|an?|one|the|their|his|her|your|is|are|gets?|has|scores?"
    r"|knight|rider|hit|blow|strike|clean|hard|strong|solid|critical|(?!bare|hard|part)\w+ly"
)
"""Any other word might deny the effect, as in "resists unhorsing"."""
_MISS = r"\b(?:miss(?:es|ed)?|glanc\w+|no (?:hit|effect|result)|nothing|tied?|draw|even)\b"
_CONDITION = (
    r"\b(?:not?|never|without|nearly|almost|may|might|can|could|chance|risks?|possibl[ey]"
    r"|if|unless|avoids?|saves?|check|both|roll (?:to|for) (?:be|see|stay|keep|unhors\w+))\b|\?"
    rf"|\bor(?= (?:\w+ )?(?:{_LANCE}|{_UNHORSED}))|(?:{_LANCE}|{_UNHORSED}) or\b"
)
_A_RULE = (
    rf"\b(?:{_PENALTY}|{_BONUS}|points?|lances|(?:dis)?advantage|re-?rolls?|rolls? again"
    r"|plus|minus|doubled?|skips?)\b|\S*[0-9]\S*"
)
_AN_ENDING = (
    r"\b(?:thrown|falls?|fallen|knocked|wins|loses|victory|yields?|forfeits?|eliminated"
    r"|disqualified|dies|dead(?! cent)|death|killed|(?:joust|bout|match) (?:is )?(?:over|ends)"
    r"|to the (?:ground|dirt)|(?:out of|from|off) \w+ (?:saddle|horse))\b"
)
_MISSPELT = r"\b(?:unho\w+|br\w*k\w* la\w+)|^lance$"
_OTHER_COLUMN = r"(?<=, )(?:points|score|damage|wounds)(?=,|$)"
_GMS_ROLL = r"\b[0-9]*d[0-9]+\b"
_PUNCTUATION = " ,;:.=>→|/&•-"


class PastedTable(NamedTuple):
    bands: tuple[Band, ...]
    skipped: list[str]
    """The headings above the first band, and whatever is struck out."""


class _Line(NamedTuple):
    number: int
    low: int
    high: int | None
    """None if it has no upper end."""
    band: Band
    is_a_ceiling: bool
    """Whether it names only its upper end, as `<7` does."""

    @property
    def is_a_miss(self) -> bool:
        band = self.band
        acts = band.edge or band.lance or band.unhorsed
        return not acts and (self.low == 0 or _has(_MISS, band.name))


def read_bands(pasted: str) -> PastedTable:
    texts = html.unescape(pasted).translate(_SIGNS).splitlines()
    quoted = any(map(_QUOTE.match, texts))
    lines, skipped = list[_Line](), []
    for number, typed in enumerate(texts, start=1):
        with at(f"Line {number}"):
            text = clean_text(typed.removeprefix(">") if quoted else typed, MAX_LINE, "a line")
            text = _MARKUP.sub("", text)
            skipped += [struck[0] for struck in _STRUCK_OUT.finditer(text)]
            text = _BULLET.sub("", _without_struck_out(text))
            if line := _read_line(number, text):
                lines.append(line)
            elif _has(r"\w", text):
                if lines or _has(rf"{_LANCE}|{_UNHORSED}|lances|\b\d+\b", text):
                    raise BadInput(f"{quote(text)} has no margin, such as 3-6 or 15+.")
                skipped.append(_heading(text))
    lines = _in_order(lines)
    for lower, higher in pairwise(lines):
        with at(f"Line {higher.number}"):
            _check_neighbours(lower, higher)
    banded = list(dropwhile(lambda line: line.is_a_miss, lines))
    if not banded:
        raise BadInput("I found no band. Write one on each line, such as 11-14: broken lance, +3")
    if len(banded) > MAX_BANDS:
        raise OverLimit(f"Line {banded[MAX_BANDS].number}: a table has at most {MAX_BANDS} bands.")
    return PastedTable(tuple(line.band for line in banded), skipped)


def _without_struck_out(text: str) -> str:
    kept = " ".join(_STRUCK_OUT.sub(" ", text).split())
    if _has(_MAYBE_STRUCK_OUT, kept):
        raise BadInput("part of it may be struck out. Delete what no longer applies.")
    return kept


def _heading(text: str) -> str:
    """A column of points would otherwise be read as one of edges."""
    heading = _tidied(text)
    if column := re.search(_OTHER_COLUMN, heading, re.IGNORECASE):
        raise _not_understood(column[0])
    return heading


def _in_order(lines: list[_Line]) -> list[_Line]:
    """From the least margin. `<7` after `<3` begins where that ends."""
    ordered = list[_Line]()
    for line in sorted(lines, key=lambda line: (line.low, line.high or 0)):
        low = (ordered[-1].high or 0) + 1 if ordered and line.is_a_ceiling else line.low
        raised = line._replace(low=low, band=line.band.replace(least=max(low, 1)))
        ordered.append(raised if low <= (line.high or 0) else line)
    return ordered


def _read_line(number: int, text: str) -> _Line | None:
    """None if the line has no margin."""
    found = [
        (match, to_low, to_high)
        for written, to_low, to_high in _MARGINS
        if (match := re.search(f"{_LEAD_IN}{written}{_UNITS}", text, re.IGNORECASE))
    ]
    if not found:
        return None
    match, to_low, to_high = min(found, key=lambda each: each[0].start())
    low = 0 if to_low is None else int(match["a"]) + to_low
    high = None if to_high is None else int(match["b"]) + to_high
    if high is not None:
        low, high = sorted((low, high))
    words = f"{text[: match.start()]}|{text[match.end() :].lstrip(_PUNCTUATION[:-1])}"
    if not _has(r"\w", words):
        raise BadInput(f"{quote(text)} does not say what happens. Keep each band on one line.")
    band = Band.parse({"from": max(low, 1), **_effects(words)})
    line = _Line(number, low, high, band, is_a_ceiling=to_low is None)
    if high is not None and high < 1 and not line.is_a_miss:
        raise BadInput("equal rolls have no higher roller, so nothing can follow from them.")
    return line


def _effects(words: str) -> dict[str, object]:
    """The fields of a band, from what follows its margin."""
    words = re.sub(_NO_EDGE, "", words, flags=re.IGNORECASE)
    edge, name = sum(map(_edge, _EDGE.finditer(words))), _tidied(_EDGE.sub("|", words))
    lance, unhorsed = _has(_LANCE, name), _has(_UNHORSED, name)
    if edge > MAX_EDGE:
        raise BadInput(f"an edge may be at most +{MAX_EDGE}, and this is +{edge}.")
    if edge and (limit := re.search(_LIMIT_ON_AN_EDGE, name, re.IGNORECASE)):
        raise BadInput(
            f"I cannot follow {quote(limit[0])}: "
            "edges add up for the higher roller, and last to the end of the bout."
        )
    if (lance or unhorsed) and (doubt := _doubt(name)):
        raise BadInput(
            f"I cannot follow {quote(doubt)}. Write “broken lance” or “unhorsed” "
            "after a comma, with no condition, or leave it out."
        )
    # After a fall the bout is over, and any dice are for the GM to roll.
    rest = re.sub(_GMS_ROLL, "", name, flags=re.IGNORECASE) if unhorsed else name
    rest = re.sub(f"{_LANCE}|{_UNHORSED}", "", rest, flags=re.IGNORECASE)
    rules = [_A_RULE, _MISSPELT, *([] if unhorsed else [_AN_ENDING])]
    if unknown := re.search("|".join(rules), rest, re.IGNORECASE):
        raise _not_understood(rest[unknown.start() :])
    if _has(rf"\b(?:{_WINNER}) (?:is |are )?{_UNHORSED}(?!.*(?:{_LOSER}))", name):
        raise BadInput("only the lower roller can be unhorsed.")
    if _has(rf"\b(?:{_LOSER})(?:['’]?s)? {_LANCE}", name):
        raise BadInput("only the higher roller can break a lance.")
    return {"name": name or "hit", "edge": edge, "lance": lance, "unhorsed": unhorsed}


def _doubt(name: str) -> str | None:
    """Any words that may deny a broken lance or a fall, or put a condition on it."""
    if condition := re.search(_CONDITION, name, re.IGNORECASE):
        return condition[0]
    for lead_in in re.split(f"{_LANCE}|{_UNHORSED}", name, flags=re.IGNORECASE)[:-1]:
        clause = re.split(r"[^\w '’]|\b(?:and|with)\b", lead_in, flags=re.IGNORECASE)[-1]
        unknown = re.sub(rf"\b(?:{_BEFORE_AN_EFFECT})\b", "", clause, flags=re.IGNORECASE)
        if unknown.strip():
            return clause.strip()
    return None


def _edge(found: re.Match[str]) -> int:
    """What a bonus to the winner or a penalty to the loser adds to the winner's edge."""
    phrase, amount = found[0].strip(), int(found["amount"])
    is_named = _has(f"{_PENALTY}|{_BONUS}", phrase)
    is_penalty = found["sign"] == "-" or _has(_PENALTY, phrase)
    if amount and not is_named and (not found["sign"] or _has(r"pts?\b|point", phrase)):
        raise _not_understood(phrase)
    if amount and _has(_WINNER if is_penalty else _LOSER, phrase):
        raise BadInput(f"{quote(phrase)} helps the lower roller, and a band acts for the higher.")
    if _has(r"\b(?:next|following) (?:joust )?(?:roll|tilt|round|pass|joust|bout|match)\b", phrase):
        raise BadInput(f"an edge lasts to the end of the bout. If that will do, write +{amount}.")
    return amount


def _not_understood(words: str) -> BadInput:
    return BadInput(
        f"I do not understand {quote(words)}. "
        "The effects are “broken lance”, “unhorsed”, and an edge such as +2 or -2 to the loser."
    )


def _check_neighbours(lower: _Line, higher: _Line) -> None:
    # `11+` and then `15+` are thresholds, so the first ends where the second begins.
    thresholds = lower.high is None and higher.high is None and lower.low < higher.low
    if not thresholds and (lower.high is None or lower.high >= higher.low):
        raise BadInput(f"it overlaps line {lower.number}: a margin of {higher.low} is in both.")
    if lower.high is not None and lower.high + 1 < higher.low:
        missing = span(lower.high + 1, higher.low - 1)
        raise BadInput(f"there is a gap after line {lower.number}: no line has {missing}.")
    if lower.band.unhorsed and not higher.band.unhorsed:
        raise BadInput(f"it is above line {lower.number}, so it should say “unhorsed” too.")


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def _tidied(words: str) -> str:
    """The words without the punctuation of a table, or any left by taking a part out."""
    words = re.sub(r"\([ ,;|]*\)", "|", re.sub(r"\band ?\||\| ?and\b", "|", words))
    cells = (cell.strip(_PUNCTUATION) for cell in words.split("|"))
    return re.sub(r"(?<=\(), |, (?=\))", "", ", ".join(c for c in cells if _has(r"[\w()]", c)))


def span(low: int, high: int | None) -> str:
    return f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}"


def spans(bands: Sequence[Band]) -> list[str]:
    """The margins of no band, and then of each band."""
    lows = [0, *(band.least for band in bands)]
    return [*(span(low, above - 1) for low, above in pairwise(lows)), span(lows[-1], None)]


def write_bands(bands: Sequence[Band]) -> str:
    """The text that `read_bands` reads as these bands, if they came from it."""
    words = [f"{band.name}, +{band.edge}" if band.edge else band.name for band in bands]
    return "\n".join(map("{}: {}".format, spans(bands), ["miss", *words]))
