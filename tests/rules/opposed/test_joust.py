import pytest

from bot.errors import BadInput
from bot.files import verify
from bot.files.replay import replay
from bot.files.results import result_of
from bot.rules.account import Victory
from bot.ui.presenters.catalog import presenter_for
from tests.support.played_bouts import NAMES, play


def ride(*faces, bonus=0, **rules):
    passes = [[{"dice": [face]} for face in pair] for pair in faces]
    knights = [{"joust_bonus": bonus}, {}]
    return replay({"ruleset": "opposed", "rules": rules, "knights": knights, "passes": passes})


def ending(bout):
    result = result_of(bout)
    return result["ending"], result["winner"], result["bout_points"]


def test_a_broken_lance_scores_and_its_edge_adds_to_later_rolls():
    first, second = result_of(ride((14, 5), (10, 10), bonus=2))["passes"]
    assert first[0] == {"roll": 16, "points": 1, "unhorsed": False}
    assert [entry["roll"] for entry in second] == [15, 10]


@pytest.mark.parametrize(
    ("margin", "edge", "winner"), [(0, 0, None), (2, 0, None), (3, 1, 1), (6, 1, 1), (7, 2, 1)]
)
def test_the_margin_falls_in_the_last_band_that_it_reaches(margin, edge, winner):
    end = ride((1, 1 + margin)).end
    assert [knight.edge for knight in end.knights] == [0, edge]
    assert end.account().winner == winner


def test_each_way_that_a_bout_ends():
    assert ending(ride((12, 1), (1, 19))) == ("unhorsing", 1, [1, 0])
    assert ending(ride((12, 1), (9, 1), (6, 1))) == ("lances", 0, [3, 0])
    assert ending(ride((12, 1), (9, 1), (6, 1), lances=0)) == (None, None, [3, 0])
    assert ending(ride((12, 1), (1, 1), passes=2)) == ("points", 0, [1, 0])
    assert ending(ride((9, 1), passes=1)) == ("draw", None, [0, 0])


def test_a_lance_counts_beside_an_unhorsing():
    bands = [{"from": 1, "name": "thrown", "lance": True, "unhorsed": True}]
    assert ending(ride((2, 1), bands=bands, lances=1)) == ("unhorsing", 0, [1, 0])


def test_the_first_extra_pass_with_a_higher_roll_breaks_a_tie():
    assert ending(ride((2, 1), (5, 5), passes=1, ties="extra_pass")) == (None, None, [0, 0])
    bout = ride((2, 1), (5, 5), (5, 6), passes=1, ties="extra_pass")
    assert ending(bout) == ("points", 1, [0, 0])
    assert presenter_for(bout.end).verdict(bout.end, NAMES) == "Maud wins the tie-break"
    assert not any(Victory.of([each.account() for each in bout.passes], bout.end.outcome))


def test_three_lances_to_none_give_no_point():
    bout = ride((12, 1), (9, 1), (6, 1))
    assert Victory.of([each.account() for each in bout.passes], bout.end.outcome).gave_no_point


def test_a_result_says_why():
    first, second = ride((1, 8), (10, 9)).passes
    why = presenter_for(first).why
    assert why(first, NAMES) == "Maud rolled 8, against Aldric's 1. By 7: “strong hit”."
    assert why(second, NAMES) == (
        "Maud rolled 11, with +2 edge, against Aldric's 10. It takes a margin of 3 to win a pass."
    )


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"dice": "1d20+2"}, "nothing added"),
        ({"dice": "11d6"}, "1 to 10 dice"),
        ({"dice": "1d1"}, "2 to 100 sides"),
        ({"passes": 21}, "passes: 21"),
        ({"bands": [{"from": 0}]}, "bands.from: 0"),
        ({"bands": [{"from": 1, "edge": 11}]}, "bands.edge: 11"),
        ({"bands": [{"from": 5}, {"from": 3}]}, "3 follows 5"),
        ({"bands": [{"from": n} for n in range(1, 14)]}, "at most 12 bands"),
    ],
)
def test_rules_past_their_limits_are_refused(rules, why):
    with pytest.raises(BadInput, match=why):
        ride(**rules)


def test_any_bout_comes_back_from_its_file_with_true_dice():
    for seed in range(150):
        bout = play("opposed", seed)
        replayed, faults = verify.check(bout.export())
        assert faults == []
        assert (replayed.end.outcome, replayed.end.knights, replayed.end.scores) == (
            bout.position.outcome,
            bout.position.knights,
            bout.position.scores,
        )
