"""Riding a written bout through the rules."""

from collections.abc import Iterator, KeysView, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bot.errors import BadInput, IllegalMove, Refusal
from bot.files.bout_file import Asides, Proof, Seating, Written, WrittenBout
from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest
from bot.rules.dice import WrittenDice
from bot.rules.sheet import Change, Sheet
from bot.rules.values import Value, as_key, quote


class Replay(NamedTuple):
    names: list[str]
    start: AnyContest
    passes: list[AnyContest]
    """The position just after each pass."""
    end: AnyContest
    proof: Proof | None


def replay_all(loaded: object) -> Iterator[Replay]:
    """The bouts of a file that holds one, or an array of them."""
    if not isinstance(loaded, list):
        yield replay(loaded)
        return
    for number, bout in enumerate(loaded, start=1):
        with at(f"bout {number}", joined_by=", "):
            replayed = replay(bout)
        yield replayed


def replay(loaded: object) -> Replay:
    bout = WrittenBout.read(loaded)
    kind = CONTESTS.get(as_key(bout.ruleset))
    if kind is None:
        raise BadInput(f"ruleset: {quote(bout.ruleset)} should be one of {', '.join(CONTESTS)}")
    with at("rules"):
        rules = kind.rules_type.read(bout.rules)
    names, start = _line_up(kind, rules, bout.knights)
    passes, position = [], start
    for number, entries in enumerate(bout.passes, start=1):
        with at(f"pass {number}", names):
            position = ride(position, entries)
        passes.append(position)
    if bout.after is not None:
        with at("after", names):
            position = _set_conditions(position, bout.after)
    if bout.conceded is not None:
        if position.outcome:
            raise BadInput("conceded: the bout had already ended")
        position = position.changed(bout.conceded, Change(concede=True))
    return Replay(names, start, passes, position, bout.proof)


def _line_up(
    kind: type[AnyContest], rules: Value, knights: Sequence[Written]
) -> tuple[list[str], AnyContest]:
    names, sides = [], []
    with at("knights"):
        kind.check_field(len(knights))
    for seat, knight in enumerate(knights):
        with at(f"knight {seat + 1}"):
            seating = Seating.read(_part(knight, Seating))
        names.append(seating.name or f"Knight {seat + 1}")
        sides.append(seat if seating.side is None else seating.side)
    with at("knights", names):
        return names, kind.start(rules, sheets_of(kind, knights), sides)


def sheets_of(kind: type[AnyContest], knights: Sequence[Written]) -> list[Sheet]:
    sheets = []
    for seat, knight in enumerate(knights):
        with _blaming(seat):
            sheet = {key: value for key, value in knight.items() if key not in _keys(Seating)}
            sheets.append(kind.sheet_type.read(sheet))
    return sheets


def ride(position: AnyContest, entries: Sequence[Written]) -> AnyContest:
    _require_one_each(position, entries)
    orders, asides = [], []
    known = {*_keys(position.order_type), *_keys(Asides), *position.dice_keys}
    for seat, entry in enumerate(entries):
        with _blaming(seat):
            if unknown := entry.keys() - known:
                raise BadInput(f"unknown key {quote(min(unknown))}")
            orders.append(position.order_type.read(_part(entry, position.order_type)))
            asides.append(Asides.read(_part(entry, Asides)))
    position = _set_conditions(position, [aside.before for aside in asides])
    dice = WrittenDice(entries)
    position = position.ride(orders, [aside.modifier for aside in asides], dice)
    dice.refuse_leftovers()
    for seat, aside in enumerate(asides):
        for cause in aside.lessen:
            position = position.lessened(seat, as_key(cause))
    return position


def _set_conditions(position: AnyContest, conditions: Sequence[Written]) -> AnyContest:
    _require_one_each(position, conditions)
    for seat, condition in enumerate(conditions):
        if not condition:
            continue
        knight = position.knights[seat]
        with _blaming(seat):
            if unknown := condition.keys() - set(knight.condition_keys):
                allowed = ", ".join(knight.condition_keys)
                raise BadInput(f"unknown key {quote(min(unknown))}; a GM's change sets {allowed}")
            position = position.with_knight(seat, knight.edited(condition))
    return position


def _require_one_each(position: AnyContest, entries: Sequence[Written]) -> None:
    if len(entries) != len(position.knights):
        raise BadInput(f"needs one entry for each of the {len(position.knights)} knights")


def _keys(shape: type[Value]) -> KeysView[str]:
    return shape.__pydantic_fields__.keys()


def _part(written: Written, shape: type[Value]) -> Written:
    return {key: written[key] for key in _keys(shape) if key in written}


@contextmanager
def _blaming(seat: int) -> Iterator[None]:
    try:
        yield
    except BadInput as refusal:
        raise IllegalMove(seat, str(refusal)) from None


@contextmanager
def at(place: str, names: Sequence[str] = (), joined_by: str = ": ") -> Iterator[None]:
    """Put the place in the file in front of any refusal."""
    try:
        yield
    except IllegalMove as refusal:
        raise BadInput(f"{place}, {names[refusal.seat]}: {refusal}") from None
    except Refusal as refusal:
        raise BadInput(f"{place}{joined_by}{refusal}") from None
