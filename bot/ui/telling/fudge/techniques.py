"""The techniques as a player sees and types them, drawn from the chart."""

import re

from bot.rules.fudge import strike
from bot.rules.fudge.chart import HONOURABLE_LANCES, MATCHES, Lance, Shield, matches
from bot.rules.fudge.sheet import FudgeRules
from bot.ui.telling.teller import Option, either, signed

LANCE_LETTERS = dict(zip((*HONOURABLE_LANCES, Lance.BODY), "ABCDE", strict=True))
SHIELD_LETTERS = dict(zip(Shield, "ABCDE", strict=True))

_LONGEST_PICK = 60
_FILLER = frozenset({"lance", "shield", "and"})


def beaten_by(lance: Lance) -> str:
    return either([shield.label for shield in MATCHES[lance]])


def lance_option(lance: Lance, rules: FudgeRules) -> Option:
    if lance is Lance.CREST:
        needed = signed(rules.crest_difficulty.bonus)
        effect = f"{strike.CREST_POINTS} points if you roll {needed} or more. Cannot unhorse"
        return Option(lance, "Crest", effect)
    effect = f"Beats {beaten_by(lance)}"
    if lance is Lance.BODY:
        effect += ". Can wound, but costs a point"
    return Option(lance, f"{LANCE_LETTERS[lance]} · {lance.label.capitalize()}", effect)


def shield_option(shield: Shield) -> Option:
    risks = either([lance.label for lance in Lance if matches(lance, shield)])
    label = f"{SHIELD_LETTERS[shield]} · {shield.label.capitalize()}"
    return Option(shield, label, f"Open to a lance at {risks}")


def _spellings(letters: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    return {letter.lower(): key for key, letter in letters.items()} | others


_LANCES = _spellings(
    {str(lance): letter for lance, letter in LANCE_LETTERS.items()},
    {lance.label: lance for lance in Lance} | {"centre": Lance.CENTER, "helm": Lance.HELMET},
)
_SHIELDS = _spellings(
    {str(shield): letter for shield, letter in SHIELD_LETTERS.items()},
    {shield.label: shield for shield in Shield}
    | dict.fromkeys(("centred", "center", "centre"), Shield.CENTERED)
    | {"lowered": Shield.LOWER, "raised": Shield.RAISE}
    | {"left": Shield.LEAN_LEFT, "right": Shield.LEAN_RIGHT},
)


def read_pick(text: str) -> dict[str, object] | None:
    """`A D`, `helmet, lean left` and the like. Any other word makes it prose, and no pick."""
    if len(text) > _LONGEST_PICK or "?" in text:
        return None
    typed = re.findall(r"[^\W_]+", text.casefold())
    words = [word for word in typed if word not in _FILLER]
    # `AD` is a pick, but `be` and `ad` in small letters are words.
    if re.fullmatch("[A-E]{2}", text.strip()):
        words = list(words[0])
    if len(words) < 2:
        return None
    lance_first = words[0], " ".join(words[1:])
    shield_first = words[-1], " ".join(words[:-1])
    readings = [shield_first] if typed[0] == "shield" else [lance_first, shield_first]
    for lance, shield in readings:
        if lance in _LANCES and shield in _SHIELDS:
            return {"lance": _LANCES[lance], "shield": _SHIELDS[shield]}
    return None
