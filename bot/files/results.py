"""A replayed bout as the JSON that `tiltyard resolve --json` prints."""

from functools import singledispatch

from bot.files.bout_file import Written
from bot.files.replay import Replay
from bot.rules.contest import AnyContest
from bot.rules.d20.joust import D20Joust
from bot.rules.d20.melee.fight import Melee
from bot.rules.fudge.joust import FudgeJoust


def result_of(replay: Replay) -> Written:
    end, outcome = replay.end, replay.end.outcome
    seats = range(len(end.knights))
    return {
        "passes": [[_entry(ridden, seat) for seat in seats] for ridden in replay.passes],
        "bout_points": [score.points for score in end.scores],
        "tourney_points": [end.tourney_points(seat) for seat in seats],
        "winner": outcome.winner if outcome else None,
        "ending": outcome.ending if outcome else None,
    }


@singledispatch
def _entry(ridden: AnyContest, seat: int) -> Written:
    entry: Written = ridden.last_pass[seat].result.model_dump(mode="json")
    return entry


@_entry.register
def _fudge_entry(ridden: FudgeJoust, seat: int) -> Written:
    result = ridden.last_pass[seat].result
    return {
        "roll": result.roll,
        "points": result.points,
        "unhorsed": result.unhorsed,
        "took_crest": result.took_crest,
        "wounds": [{"cause": cause, "level": level} for cause, level in result.wounds.items()],
    }


@_entry.register
def _d20_entry(ridden: D20Joust, seat: int) -> Written:
    result = ridden.last_pass[seat].result
    return {
        "roll": result.attack.roll,
        "points": result.points,
        "unhorsed": result.unhorsed,
        "hit": result.attack.hit,
        "critical": result.attack.critical,
        "hit_points": ridden.knights[seat].hit_points,
    }


@_entry.register
def _melee_entry(ridden: Melee, seat: int) -> Written:
    deeds, fighter = ridden.last_pass[seat].result, ridden.knights[seat]
    attacks = [
        {"target": blow.target, "roll": blow.swing.roll}
        | blow.swing.model_dump(include={"hit", "critical", "damage"})
        for blow in deeds.blows
    ]
    return {
        "initiative": fighter.initiative_roll,
        "attacks": attacks,
        "points": deeds.points,
        "hit_points": fighter.hit_points,
        "subdual": fighter.subdual,
        "out": fighter.out,
    }
