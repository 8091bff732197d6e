"""Whole tourneys with seeded results, changes to the field, corrections, holds and pairings."""

import pickle
from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from bot.errors import Refusal
from bot.rules.tourney import (
    Format,
    Stage,
    TourneyChange,
    TourneyProgress,
    TourneyState,
    Verdict,
    advance,
    enter_late,
    pair_by_hand,
    placings,
    record_result,
    reinstate,
    release,
    substitute,
    table,
    withdraw,
)
from tests.rules.tourney.driver import by_chance, enter, level, opened, reverse, ride

FIELDS = [
    (format, knights)
    for format in Format
    for knights in [*range(2, 34), 256]
    if format not in (Format.ROUND_ROBIN, Format.MELEE) or knights <= 32
]


def any_plan(chance, format):
    finals = chance.choice([None, 0, 2, 4, 8]) if format is Format.POINTS else None
    has_rounds = format in (Format.POINTS, Format.SWISS)
    has_semi_finals = format is Format.KNOCKOUT or finals in (4, 8)
    return {
        "format": format,
        "finals": finals,
        "rounds": chance.choice([None, None, 1, 4]) if has_rounds else None,
        "third_place": has_semi_finals and chance.random() < 0.5,
    }


def any_result(chance, match):
    match chance.randrange(12):
        case 0:
            return match.walkover(chance.choice(match.knights))
        case 1:
            return match.neither_rode()
        case 2 | 3 | 4:
            return level(match)
    return by_chance(chance, match)


def any_correction(chance, tourney):
    match = chance.choice(tourney.matches[-chance.choice([4, 999]) :])
    return record_result(
        tourney, chance.choice([lambda: reverse(match), match.voided, match.reopened])()
    )


def any_withdrawal(chance, tourney):
    riding = [knight for match in tourney.matches[-4:] for knight in match.knights]
    return withdraw(tourney, chance.choice(chance.choice([riding, tourney.active])))


def any_pairing(chance, tourney):
    recent = sorted({k for match in tourney.matches[-4:] for k in match.knights})
    return pair_by_hand(tourney, tuple(chance.choices(recent, k=2)))


def any_late_entry(chance, tourney):
    return enter_late(tourney, chance.sample(range(1000, 10**6), chance.randint(1, 2)))


def any_reinstatement(chance, tourney):
    return reinstate(tourney, chance.choice(sorted(tourney.withdrawn) or tourney.entrants))


def any_replacement(chance, tourney):
    old, new = chance.choice(tourney.entrants), chance.randrange(1000, 10**6)
    after = substitute(tourney, old, new)
    before, now = ([(row.place, row.points) for row in placings(t).rows] for t in (tourney, after))
    assert now == before
    assert not TourneyProgress(after).misplaced()
    return TourneyChange(tourney=after)


EVERY_ACT = [
    *(any_correction, any_correction, any_withdrawal, any_withdrawal, any_pairing),
    *(any_late_entry, any_reinstatement, any_replacement),
]


def meddle(chance, tourney, acts):
    with suppress(Refusal):
        change = chance.choice(acts)(chance, tourney)
        kept, gone = ({m.key for m in ms} for ms in (change.tourney.matches, change.discarded))
        assert len(kept | gone) == len(tourney.matches)
        if change.tourney.entrants == tourney.entrants:
            assert kept | gone == {match.key for match in tourney.matches}
        assert not kept & gone
        if tourney.is_round_robin:
            assert all(match.is_elimination or not match.result for match in change.discarded)
        return change.tourney
    return tourney


def run(chance, tourney, acts):
    """Yields the tourney each time its due matches have been made."""
    meddlings = 12
    tourney = opened(tourney.replace(holds_rounds=chance.random() < 0.3))
    for _ in range(500):
        yield tourney
        if meddlings and chance.random() < 0.4:
            meddlings -= 1
            tourney = meddle(chance, tourney, acts)
        elif waiting := tourney.open_matches:
            for match in chance.sample(
                waiting, chance.randint(-(-len(waiting) // 2), len(waiting))
            ):
                tourney = record_result(tourney, any_result(chance, match)).tourney
        elif held := advance(tourney).held:
            tourney = release(tourney, held)
        else:
            return
        tourney = opened(tourney)
    pytest.fail("The tourney does not end.")


def check_draw(tourney):
    # All of a latecomer's bouts in a round robin may be in one round.
    late = tourney.entrants[tourney.starters :] if tourney.is_round_robin else ()
    rides = Counter(
        (match.round, knight)
        for match in tourney.matches
        for knight in match.knights
        if match.is_elimination or knight not in late
    )
    assert set(rides.values()) == {1}
    for match in tourney.open_matches:
        assert match.absent == tourney.withdrawn.intersection(match.knights)
        assert len(match.knights) - len(match.absent) >= 2
    assert not TourneyProgress(tourney).misplaced()
    assert not TourneyProgress(tourney).in_doubt() or tourney.open_matches or advance(tourney).held


def check_sums(tourney, rows, stages):
    points, wins = Counter(), Counter()
    for match in tourney.matches:
        if match.round.stage in stages:
            points.update(dict(zip(match.knights, match.result.points, strict=True)))
            wins[match.result.winner] += 1
    expected = [(knight, points[knight], wins[knight]) for knight in tourney.entrants]
    assert sorted((row.knight, row.points, row.won) for row in rows) == sorted(expected)


def check_end(tourney):
    course, rows = TourneyProgress(tourney), placings(tourney).rows
    assert course.is_over
    assert [row.knight for row in rows if row.place == 1] == [course.champion]
    check_sums(tourney, rows, set(Stage) - {Stage.RIDE_OFF})
    if tourney.has_table:
        check_sums(tourney, table(tourney).rows, {Stage.TABLE, Stage.MELEE})
    if tourney.is_round_robin:
        met = sorted(tuple(sorted(match.knights)) for match in tourney.matches_in(Stage.TABLE))
        assert met == list(combinations(sorted(tourney.entrants), 2))
    for match in tourney.matches:
        if match.result.verdict is Verdict.BYE:
            assert match.result.points == ((0,) if match.is_elimination else (10,))
        elif match.round.stage is Stage.RIDE_OFF:
            assert match.result.points == (0, 0)


@pytest.mark.parametrize(("format", "knights"), FIELDS)
def test_whatever_the_gm_does_a_tourney_ends_with_one_champion(format, knights):
    chance = Random(f"meddling {format} {knights}")
    for _ in range(8 if knights < 10 else 1):
        entered = enter(knights, **any_plan(chance, format))
        for tourney in run(chance, entered, EVERY_ACT):
            check_draw(tourney)
        check_end(tourney)
    assert TourneyState.model_validate_json(tourney.model_dump_json()) == tourney
    assert pickle.loads(pickle.dumps(tourney)) == tourney


@pytest.mark.parametrize(("format", "knights"), FIELDS)
def test_withdrawals_keep_to_the_rules_of_byes_and_leave_a_champion_who_stayed(format, knights):
    chance = Random(f"withdrawals {format} {knights}")
    seen, byes = set(), Counter()
    for tourney in run(chance, enter(knights, **any_plan(chance, format)), [any_withdrawal]):
        for match in tourney.matches_in(Stage.TABLE):
            if match.is_bye and match.key not in seen:
                seen.add(match.key)
                assert byes[match.knights[0]] == min(byes[knight] for knight in tourney.active)
                byes.update(match.knights)
        if TourneyProgress(tourney).champion:
            break
    assert TourneyProgress(tourney).champion in tourney.active


@pytest.mark.parametrize(("format", "knights"), [f for f in FIELDS if f[1] < 20])
def test_a_tourney_of_draws_fits_in_the_most_rounds(format, knights):
    tourney = opened(enter(knights, **any_plan(Random(f"draws {format} {knights}"), format)))
    tourney = ride(tourney, level, rounds=tourney.plan.max_rounds(knights))
    check_end(tourney)
    assert len({m.round for m in tourney.matches}) >= tourney.plan.planned_rounds(knights)


@pytest.mark.parametrize("knights", range(2, 13))
def test_a_round_robin_that_falls_out_of_step_fits_in_the_most_rounds(knights):
    chance = Random(knights)
    tourney = opened(enter(knights, format="round_robin"))
    now, ends = 0, {}
    while tourney.open_matches:
        for match in tourney.open_matches:
            ends.setdefault(match.key, now + chance.choice([0.01, 0.9, 1, 1]))
        riding = [knight for match in tourney.open_matches for knight in match.knights]
        assert len(riding) == len(set(riding))
        match = min(tourney.open_matches, key=lambda match: ends[match.key])
        now = ends[match.key]
        tourney = opened(record_result(tourney, level(match)).tourney)
    assert now <= tourney.plan.max_rounds(knights)
