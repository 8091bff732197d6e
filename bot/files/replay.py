"""Replays a bout file through the rules."""

from collections.abc import Callable, Iterable, Iterator, KeysView, Sequence
from typing import NamedTuple, TypeGuard, TypeVar

from bot.errors import BadInput, OverLimit
from bot.files.bout_file import EntryExtras, Proof, Seating, Written, WrittenBout, at, for_seat
from bot.rules.catalog import CONTESTS
from bot.rules.contest import MAX_PASSES, AnyContest
from bot.rules.dice import WrittenDice
from bot.rules.names import clean_name
from bot.rules.sheet import Change, Sheet
from bot.rules.values import Value, as_key, quote

_T = TypeVar("_T")


class Replay(NamedTuple):
    names: list[str]
    start: AnyContest
    passes: list[AnyContest]
    """The position just after each pass."""
    end: AnyContest
    proof: Proof | None
    dice: Sequence[WrittenDice] = ()
    """The dice that each pass read from the file."""
    arms: Sequence[str | None] = ()


def for_each_bout(loaded: object, work: Callable[[object], _T]) -> Iterator[_T]:
    """Apply a function to each bout of a file. In an array, a refusal gives the bout's number."""
    if not is_array(loaded):
        yield work(loaded)
        return
    for number, bout in enumerate(loaded, start=1):
        with at(f"bout {number}", joined_by=", "):
            done = work(bout)
        yield done


def is_array(loaded: object) -> TypeGuard[Iterable[object]]:
    return isinstance(loaded, list | Iterator)


def replay(loaded: object, dice: list[WrittenDice] | None = None) -> Replay:
    """Replay one bout. Pass a list as `dice` to learn which were read, even after a refusal."""
    bout, names, start = starting_position(loaded)
    passes, dice, position = [], [] if dice is None else dice, start
    for number, entries in enumerate(bout.passes, start=1):
        dice.append(WrittenDice(entries))
        with at(f"pass {number}", names):
            position = ride(position, entries, dice[-1])
        passes.append(position)
    if bout.after is not None:
        with at("after", names):
            _require_one_each(position, bout.after)
            position = _set_conditions(position, bout.after)
    if bout.conceded is not None:
        if _fully_lessened(position).outcome:
            raise BadInput("conceded: the bout had already ended")
        position = position.changed(bout.conceded, Change(concede=True))
    if bout.ruling is not None:
        position = _overruled(position, bout.ruling)
    arms = [Seating.parse(_part(knight, Seating)).arms for knight in bout.knights]
    return Replay(names, start, passes, position, bout.proof, dice, arms)


def starting_position(loaded: object) -> tuple[WrittenBout, list[str], AnyContest]:
    """A bout as written, its knights' names and its starting position."""
    bout = WrittenBout.parse(loaded)
    kind = CONTESTS.get(as_key(bout.ruleset))
    if kind is None:
        raise BadInput(f"ruleset: {quote(bout.ruleset)} should be one of {', '.join(CONTESTS)}")
    if len(bout.passes) > MAX_PASSES:
        raise OverLimit(f"passes: a bout has at most {MAX_PASSES:,} passes")
    with at("rules"):
        rules = kind.rules_type.parse(bout.rules)
    return bout, *_line_up(kind, rules, bout.knights)


def _overruled(position: AnyContest, side: int) -> AnyContest:
    if side not in position.sides:
        raise BadInput(f"ruling: there is no knight or side {side}")
    if not position.outcome:
        raise BadInput("ruling: the bout has not ended")
    return position.replace(ruling=side)


def _fully_lessened(position: AnyContest) -> AnyContest:
    """Return the position with every wound lessened that Fudge points allow.

    A bout that a Fudge point could still save has not ended, so it can be conceded.
    """
    for seat in range(len(position.knights)):
        while causes := position.lessenable(seat):
            position = position.lessened(seat, causes[0])
    return position


def _line_up(
    kind: type[AnyContest], rules: Value, knights: Sequence[Written]
) -> tuple[list[str], AnyContest]:
    names, sides = [], []
    with at("knights"):
        kind.check_knight_count(len(knights))
    for seat, knight in enumerate(knights):
        with at(f"knight {seat + 1}"):
            _require_object(knight)
            seating = Seating.parse(_part(knight, Seating))
            names.append(clean_name(seating.name) if seating.name else f"Knight {seat + 1}")
        sides += [] if seating.side is None else [seating.side]
    with at("knights", names):
        if 0 < len(sides) < len(knights):
            raise BadInput("give a side to every knight, or to none")
        return names, kind.start(rules, sheets_of(kind, knights), sides or None)


def sheets_of(kind: type[AnyContest], knights: Sequence[Written]) -> list[Sheet]:
    sheets, seating = [], _keys(Seating)
    for seat, knight in enumerate(knights):
        with for_seat(seat):
            sheet = {key: value for key, value in knight.items() if key not in seating}
            sheets.append(kind.sheet_type.parse(sheet))
    return sheets


def ride(
    position: AnyContest, entries: Sequence[Written], dice: WrittenDice | None = None
) -> AnyContest:
    """Replay one pass of a file. Pass the entries' `dice` to learn afterwards which were read."""
    _require_one_each(position, entries)
    known = position.dice_keys.union(_keys(position.order_type), _keys(EntryExtras))
    orders, extras = [], []
    for seat, entry in enumerate(entries):
        with for_seat(seat):
            if unknown := entry.keys() - known:
                raise BadInput(f"unknown key {quote(min(unknown))}")
            orders.append(order_in(position, entry))
            extras.append(EntryExtras.parse(_part(entry, EntryExtras)))
    position = _set_conditions(position, [extra.before for extra in extras])
    dice = dice or WrittenDice(entries)
    position = position.ride(orders, [extra.modifier for extra in extras], dice)
    dice.refuse_leftovers()
    for seat, extra in enumerate(extras):
        for cause in extra.lessen:
            position = position.lessened(seat, as_key(cause))
    return position


def order_in(position: AnyContest, entry: Written) -> Value:
    order: Value = position.order_type.parse(_part(entry, position.order_type))
    return order


def _set_conditions(position: AnyContest, conditions: Sequence[Written]) -> AnyContest:
    for seat, condition in enumerate(conditions):
        if not condition:
            continue
        knight = position.knights[seat]
        with for_seat(seat):
            if unknown := condition.keys() - set(knight.condition_keys):
                allowed = ", ".join(knight.condition_keys)
                raise BadInput(f"unknown key {quote(min(unknown))}; a GM's change sets {allowed}")
            position = position.with_knight(seat, knight.edited(condition))
    return position


def _require_one_each(position: AnyContest, entries: object) -> None:
    knights = len(position.knights)
    if not isinstance(entries, list | tuple) or len(entries) != knights:
        raise BadInput(f"should be a list with one entry for each of the {knights} knights")
    for entry in entries:
        _require_object(entry)


def _require_object(written: object) -> None:
    if not isinstance(written, dict):
        raise BadInput(f"{quote(written)} should be an object in braces")


def _keys(shape: type[Value]) -> KeysView[str]:
    return shape.__pydantic_fields__.keys()


def _part(written: Written, shape: type[Value]) -> Written:
    return {key: written[key] for key in _keys(shape) if key in written}
