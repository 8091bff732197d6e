"""One pass between two knights, as a table of what can come of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.odds.answers import Chances
from bot.odds.arrays import Floats, Ints
from bot.odds.dice import totals
from bot.odds.fudge import strikes
from bot.odds.fudge.meetings import MEETINGS, REVERSED
from bot.odds.fudge.standings import Swing
from bot.odds.fudge.tracks import FORMS, Harm, Wounding
from bot.rules.fudge.chart import matches
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.rules.fudge.strike import FUDGE_DIE, roll_terms
from bot.rules.joust import SEATS, judge, opponent


class PassTable(NamedTuple):
    """An effect is a swing and a harm to each knight, in a pass that unhorses nobody."""

    chances: Floats
    """`[first's form, second's form, meeting, effect]`"""
    wins_by_unhorsing: Floats
    """`[first's form, second's form, meeting, seat]`"""
    swings: list[Swing]
    swing_of: Ints
    woundings: list[Wounding]
    harm_of: list[Ints]


def tabulate(rules: FudgeRules, knights: Sequence[FudgeSheet]) -> PassTable:
    rolls, (first, second) = _roll_chances(rules, knights)
    # [first's form, second's form, case], a case being a meeting with a roll for each knight.
    chances = first[:, None, :, :, None] * second[None, :, REVERSED, None, :]
    possible = chances.any(axis=(0, 1))
    own = strikes.deeds(rules, rolls)
    answer = strikes.Deeds(*map(_from_the_other_saddle, own))
    seated = possible & (own.unhorses + answer.unhorses == 0)

    swings, swing_of = _distinct(
        (own.points - answer.points)[seated], answer.takes_crest[seated], own.takes_crest[seated]
    )
    woundings, harm_of = [], []
    for seat in SEATS:
        striker = knights[opponent(seat)]
        damage = own.lands_body_blow * strikes.body_damage(rules, striker, knights[seat], rolls)
        dealt = [damage, np.broadcast_to(strikes.splinters()[:, None, None], damage.shape)]
        taken = dealt if seat else map(_from_the_other_saddle, dealt)
        harms, numbers = _distinct(*(part[seated] for part in taken))
        woundings.append(Wounding([Harm(*harm) for harm in harms], striker))
        harm_of.append(numbers)
    effects, effect_of = _distinct(swing_of, *harm_of)
    swing_of, *harm_of = np.array(effects, dtype=np.intp).reshape(-1, 3).T

    return PassTable(
        chances=_by_effect(chances[:, :, seated], seated.nonzero()[0], effect_of, len(effects)),
        wins_by_unhorsing=_wins_by_unhorsing(rules, chances, (answer.unhorses, own.unhorses)),
        swings=[Swing(*swing) for swing in swings],
        swing_of=swing_of,
        woundings=woundings,
        harm_of=harm_of,
    )


def _roll_chances(rules: FudgeRules, knights: Sequence[FudgeSheet]) -> tuple[range, Floats]:
    """All the rolls that can come up, and `[seat, form, meeting as they see it, roll]`."""
    dice = totals(FUDGE_DIE, rules.fudge_dice)
    sheets = [knight.but(wounds=track) for knight in knights for track in FORMS.values()]
    bonuses = np.array(
        [[sum(roll_terms(sheet, 0, m, 0).values()) for m in (False, True)] for sheet in sheets]
    )
    rolls = range(bonuses.min() + min(dice), bonuses.max() + max(dice) + 1)
    chances = (np.array(rolls)[:, None] - bonuses[..., None, None] == list(dice)) @ [*dice.values()]
    matched = [int(matches(own.lance, other.shield)) for own, other in MEETINGS]
    return rolls, chances[:, matched].reshape(len(SEATS), len(FORMS), len(MEETINGS), len(rolls))


def _from_the_other_saddle(table: Ints) -> Ints:
    return table[REVERSED].transpose(0, 2, 1)


def _distinct(*columns: Ints) -> tuple[list[list[int]], Ints]:
    """The distinct rows of small whole numbers, and which of them each row is."""
    rows = np.stack(columns, axis=1)
    codes = rows @ 256 ** np.arange(len(columns))
    _, firsts, numbers = np.unique(codes, return_index=True, return_inverse=True)
    return rows[firsts].tolist(), numbers


def _by_effect(chances: Floats, meeting_of: Ints, effect_of: Ints, effects: int) -> Floats:
    cells = meeting_of * effects + effect_of
    summed = [np.bincount(cells, row, len(MEETINGS) * effects) for form in chances for row in form]
    return np.reshape(summed, (*chances.shape[:2], len(MEETINGS), effects))


def _wins_by_unhorsing(rules: FudgeRules, chances: Floats, falls: Sequence[Ints]) -> Floats:
    wins = np.zeros((*chances.shape[:3], len(SEATS)))
    for seat in SEATS:
        outcome = judge(rules, ridden=1, lead=0, can_ride=(True, True), fallen=seat)
        assert outcome, "an unhorsing ends a Fudge joust"
        falling = (chances * falls[seat]).sum(axis=(3, 4))
        wins += falling[..., None] * Chances.after(outcome).win
    return wins
