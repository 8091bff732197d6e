"""Why a Fudge pass went as it did: both rolls, each point, and who was wounded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from bot.rules.account import Contact
from bot.rules.fudge import strike
from bot.rules.fudge.chart import Lance, Shield
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.fudge.strike import AwardReason, Cause
from bot.rules.joust import opponent
from bot.ui.presenters.base import Names
from bot.ui.presenters.joust import winner_first
from bot.wording import join_words, signed

_SHIELDS = {
    Shield.CENTERED: "centered shield",
    Shield.LOWER: "lowered shield",
    Shield.RAISE: "raised shield",
    Shield.LEAN_RIGHT: "right lean",
    Shield.LEAN_LEFT: "left lean",
}
_EARNED_BY = {
    AwardReason.CREST: "the crest",
    AwardReason.FOUL: "aiming at the body",
    AwardReason.CORONEL: "making the same picks",
}
"""The other awards are told with the rolls."""
_WOUNDED_BY = {Cause.BODY: "a body blow", Cause.SPLINTER: "a splinter"}


def why_line(ridden: FudgeJoust, names: Names) -> str:
    return " ".join(
        [
            *_sentences(ridden, names, lambda seat: [_roll(ridden, seat, names)]),
            *_what_the_rolls_did(ridden),
            *_sentences(ridden, names, lambda seat: _points(ridden, seat)),
            *_sentences(ridden, names, lambda seat: _wounds(ridden, seat)),
        ]
    )


def _sentences(
    ridden: FudgeJoust, names: Names, deeds_of: Callable[[int], Iterable[str]]
) -> Iterator[str]:
    """Says once what both knights did, and then what each did alone."""
    deeds = {seat: list(deeds_of(seat)) for seat in winner_first(ridden)}
    shared = [deed for deed in deeds[0] if deed in deeds[1]]
    if shared:
        yield f"Each {_joined(shared)}."
    for seat, done in deeds.items():
        if alone := [deed for deed in done if deed not in shared]:
            yield f"{names[seat]} {_joined(alone)}."


def _joined(deeds: Sequence[str]) -> str:
    """Joins deeds without repeating a verb, as in `scores 5 for this and 2 for that`."""
    rest = [deed.removeprefix(f"{before.split()[0]} ") for before, deed in pairwise(deeds)]
    return join_words([deeds[0], *rest], "and")


def _roll(ridden: FudgeJoust, seat: int, names: Names) -> str:
    result, shield = ridden.last_pass[seat].result, ridden.last_pass[opponent(seat)].order.shield
    causes = {
        "wounds": "for wounds",
        "modifier": "from the GM",
        "match": f"for beating {names[opponent(seat)]}'s {_SHIELDS[shield]}",
    }
    parts = [f"{signed(by)} {cause}" for key, cause in causes.items() if (by := result.terms[key])]
    told = f"rolled {signed(result.roll)}"
    if parts:
        told += f", including {join_words(parts, 'and')}"
    if points := result.awards.get(AwardReason.MATCH):
        told += f", which scores {points}"
    return told


def _what_the_rolls_did(ridden: FudgeJoust) -> Iterator[str]:
    riders = ridden.account().riders
    for turn in ridden.last_pass:
        if points := turn.result.awards.get(AwardReason.HIGHER_ROLL):
            yield f"The higher roll scores {points}."
    if ridden.fallen is not None:
        yield f"Rolling {strike.UNHORSING_MARGIN} higher unhorses, for no points."
    elif abs(riders[0].roll - riders[1].roll) >= strike.UNHORSING_MARGIN:
        yield "A lance at the crest cannot unhorse."
    elif not any(r.beats_shield or r.lance in (Lance.CREST, Lance.BODY) for r in riders):
        yield "Neither lance beat a shield."


def _points(ridden: FudgeJoust, seat: int) -> Iterator[str]:
    rider, rules = ridden.account().riders[seat], ridden.rules
    if rider.lance is Lance.CREST and rider.contact is not Contact.CREST:
        yield f"needed {signed(rules.crest_difficulty.bonus)} for the crest"
    if rider.lance is Lance.BODY and rider.contact is not Contact.BODY_BLOW:
        yield f"needed {signed(rules.body_difficulty.bonus)} to strike the body"
    for reason, points in ridden.last_pass[seat].result.awards.items():
        if reason in _EARNED_BY:
            yield f"{'scores' if points > 0 else 'loses'} {abs(points)} for {_EARNED_BY[reason]}"


def _wounds(ridden: FudgeJoust, seat: int) -> Iterator[str]:
    if causes := [_WOUNDED_BY[cause] for cause in ridden.last_pass[seat].result.wounds]:
        yield f"bleeds from {join_words(causes, 'and')}"
