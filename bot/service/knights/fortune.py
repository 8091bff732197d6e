"""The things that a GM can do to a knight's condition, each with its words."""

from typing import NamedTuple

from bot.rules.d20.sheet import MOST_HIT_POINTS
from bot.rules.sheet import Change

_IN_FULL = 2 * MOST_HIT_POINTS
"""From the least that a sheet can show to the most."""


class Fortune(NamedTuple):
    change: Change
    act: str
    """As the GM's log has it."""
    needless: str
    """Why it might change nothing."""


NEW_CREST = Fortune(
    Change(new_crest=True),
    "gave {knight} a new crest",
    "{knight} has no lost crest to replace",
)


def wound(damage: int) -> Fortune:
    act = f"dealt {{knight}} {damage:,} damage"
    return Fortune(Change(damage=(damage,)), act, "{knight} cannot be hurt any worse")


def healing(amount: int | None) -> Fortune:
    act = f"healed {{knight}} {f'by {amount:,}' if amount else 'in full'}"
    return Fortune(Change(healing=amount or _IN_FULL), act, "{knight} is unhurt")


def points(number: int) -> Fortune:
    some = f"{abs(number)} Fudge point{'' if abs(number) == 1 else 's'}"
    act = f"gave {{knight}} {some}" if number > 0 else f"took {some} from {{knight}}"
    needless = "{knight} has as many or as few as can be, or these rules have no Fudge points"
    return Fortune(Change(fudge_points=number), act, needless if number else "the number was 0")
