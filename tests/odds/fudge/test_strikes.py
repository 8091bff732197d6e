from itertools import product

import pytest

from bot.odds.fudge import strikes
from bot.odds.fudge.meetings import MEETING_OF, PICKS, REVERSED
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.rules.fudge.strike import Strike, can_splinter
from bot.rules.fudge.wounds import level_of

ROLLS = range(-3, 3)


@pytest.mark.parametrize("house", [{}, {"body_difficulty": "good", "crest_difficulty": "poor"}])
def test_the_grouped_table_says_what_the_rules_say_for_all_900_pairs_of_picks(house):
    rules = FudgeRules.read(house)
    striker, target = FudgeSheet(strength=1), FudgeSheet(armor=4)
    deeds = strikes.deeds(rules, ROLLS)
    damage, splinters = strikes.body_damage(rules, striker, target, ROLLS), strikes.splinters()
    for (i, own), (j, other) in product(enumerate(PICKS), repeat=2):
        meeting = MEETING_OF[i, j]
        assert REVERSED[meeting] == MEETING_OF[j, i]
        assert splinters[meeting] == can_splinter(own.lance)
        for (r, roll), (s, opposing_roll) in product(enumerate(ROLLS), repeat=2):
            strike = Strike(rules, own, roll, other, opposing_roll)
            points = sum(strike.awards.values())
            expected = [points, strike.unhorses, strike.takes_crest, strike.lands_body_blow]
            assert [table[meeting, r, s] for table in deeds] == expected
            if strike.lands_body_blow:
                dealt = sum(strike.body_damage_terms(striker, target).values())
                assert level_of(damage[r, s]) == level_of(dealt)
