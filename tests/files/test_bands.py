import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.files.bands import read_bands, write_bands
from bot.rules.opposed.sheet import OpposedRules

USUAL = [(3, 1, False, False), (7, 2, False, False), (11, 3, True, False), (15, 0, False, True)]


def effects(pasted):
    return [(b.least, b.edge, b.lance, b.unhorsed) for b in read_bands(pasted).bands]


WAYS_TO_WRITE_IT = {
    "plain": "0-2: miss\n3-6: hit, +1\n7-10: strong hit, +2\n11-14: broken lance, +3\n15+ unhorsed",
    "other dashes, Windows lines": "0–2 — miss\r\n3 – 6 — hit (+1)\r\n7—10 — hard hit (+2)\r\n"
    "11\u201114 — Broken Lance (+3)\r\n15 or more — Unhorsed!\r\n",
    "signs": "<3 nothing\n3-6 hit +1\n7-10 strong hit +2\n11-14 broken lance +3\n>14 unhorsed",
    "signs after": "3 > No hit\n3-6 Hit +1\n7-10 Hit +2\n11-14 Broken lance +3\n14 < Unhorsed",
    "or equal": "≤2 miss\n3 to 6 hit +1\n7 to 10 hit +2\n11 to 14 lance breaks +3\n>= 15 unseated",
    "thresholds": "3+ hit +1\n7+ strong hit +2\n11+ broken lance +3\n15+ unhorsed",
    "only signs": ">14 unhorsed\n> 10 broken lance +3\n>=7 strong hit +2\n>2 - hit +1",
    "ceilings": "<15 lance snaps +3\n<3 miss\n<=6 hit +1\nunder 11 strong hit +2\n15+ unsaddled",
    "margins last": "Hit, you get +1: 3-6\nHit, the enemy takes -2: 7-10\n"
    "Solid hit with a splintered lance, +3: 11-14\nThe loser is violently unhorsed: 15+",
    "quoted, with a title": "Jousts\n> 3-6 +1\n> 7-10 +2\n> 11-14 Broken-lance +3\n> >14 unhorsed",
    "tabs": "Margin\tResult\tMalus\n0-2\tMiss\t0\n3-6\tHit\t-1\n7-10\tStrong hit\t−2\n"
    "11-14\tBroken lance\t-3\n15+\tUnhorsed\t—",
    "Markdown": "### Jousting\n\n| Difference | Result |\n|:--|--:|\n| 0-2 | *Miss* |\n"
    "| 3-6 | Hit (+1 to the winner’s rolls) |\n| 7\\-10 | Strong (+2 to winner's joust roll) |\n"
    "| **11-14** | **Broken lance** (+3 bonus) |\n| &gt;14 | [Unhorsed](https://example.org/9) |",
    "wiki source": '{| class="wikitable"\n! Margin !! Result\n|-\n| 3-6 || hit || +1\n|-\n'
    "| 7-10 || hit || +2\n|-\n| 11-14 || '''broken lance''' || +3\n|-\n| 15+ || unhorsed\n|}",
    "penalties, from the top": "- 15 pt. diff. or more = loser unhorsed, bout over.\n"
    "- 11-14 pt. diff. = broken lance, loser takes a -3pt malus.\n"
    "- 7-10 pt. diff. = hard hit, -2 to the loser.\n- 3-6 pt. diff. = hit, penalty of 1.\n"
    "- 0-2 pt. diff. = a graze or a miss, no malus.",
    "both kinds": "3-6 hit, -1\n7-10 hit; +1 winner, -1 loser\n"
    "11-14 broken lance and +3 for the rest of the joust\n15 and up knocked off their horse",
    "names first": "Miss (0-2)\nHit (3-6): +1\nStrong hit (7-10): +2\n"
    "Broken lance (11-14): +3\nUnhorsed (15+)",
    "numbered": "1. 0: tie\n2. 1-2: miss\n3. 3-6: +1\n4. 7-10: +2\n5. 11-14: broken lance, +3\n"
    "6. 15-19: unhorsed, roll 1d20 for injury",
    "quoted": "> 3-6 -> hit +1\n> 7-10 -> hit +2\n> 11-14 => broken lance +3\n> 15+ → unhorsed",
    "struck out": "~~1-2: hit, +1~~\n3-6: hit, ~~broken lance,~~ +1\n~~7-9~~ 7-10: hit ~~+5~~ +2\n"
    "11-14: <s>unhorsed</s> broken lance, +3\n15+ <DEL>**broken lance**</DEL> unhorsed",
    "footnotes and comments": "3-6[1] hit, +1[2]\n7-10 hit, +2 <!-- broken lance -->\n"
    "[11-14] broken lance[3], +3\n15[4]+ unhorsed",
    "sentences": "Win by less than 3: nothing happens\nWin by between 3 and 6: hit, +1\n"
    "Win by 7-10: hit, +2\nA difference of 11-14: breaks a lance, +3\nAt least 15: dismounted",
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE_IT)
def test_the_usual_table_is_read_however_it_is_written(way):
    pasted = WAYS_TO_WRITE_IT[way]
    assert effects(pasted) == USUAL
    bands = read_bands(pasted).bands
    assert read_bands(write_bands(bands)).bands == bands


def test_the_usual_table_is_written_as_it_is_read():
    bands = OpposedRules().bands
    assert read_bands(write_bands(bands)) == (bands, [])


def test_a_bands_words_are_its_name_and_headings_are_reported():
    table = read_bands(
        "| Roll | Result |\n| 0-4 | Glancing |\n| 5-9 | Solid Hit (+2 to winner) |\n"
        "💥 10-12 | a dead center hit\n| 13+ | broken lance, unhorsed: roll for injury or death |"
    )
    names = ["Solid Hit", "a dead center hit", "broken lance, unhorsed: roll for injury or death"]
    assert [band.name for band in table.bands] == names
    assert (table.bands[2].lance, table.bands[2].unhorsed) == (True, True)
    assert table.skipped == ["Roll, Result"]


def test_what_is_struck_out_is_reported():
    table = read_bands("3~6: hit, ~~broken lance~~")
    assert ([band.name for band in table.bands], table.skipped) == (["hit"], ["~~broken lance~~"])


def test_a_band_with_an_effect_cannot_start_below_1():
    assert effects("0-4: hit, +1\n5+: unhorsed") == [(1, 1, False, False), (5, 0, False, True)]


@pytest.mark.parametrize(
    ("second_line", "why"),
    [
        ("8-14: hit", "gap after line 1: no line has 7"),
        (">7: unhorsed", "gap after line 1: no line has 7"),
        ("6-14: hit", "overlaps line 1: a margin of 6"),
        ("7+: hit, 2 points", "do not understand '2 points'"),
        ("7+: hit, +1 point", "do not understand '+1 point'"),
        ("7+: hit, +2 damage", "do not understand '+2 damage'"),
        ("7+: hit for 1d6", "do not understand '1d6'"),
        ("7+: hit, +1.5", "do not understand"),
        ("7+\thit\t2", "do not understand '2'"),
        ("7+: two broken lances", "do not understand 'broken lances'"),
        ("7+: hit, loser has disadvantage", "do not understand 'disadvantage'"),
        ("7+: the loser yields", "do not understand 'yields'"),
        ("7+: thrown hard", "do not understand 'thrown hard'"),
        ("7+: unhorsd", "do not understand 'unhorsd'"),
        ("7+: brokn lance", "do not understand 'brokn lance'"),
        ("7+: unhorsed or shaken", "cannot follow 'unhorsed or'"),
        ("7+: nearly unhorsed", "cannot follow 'nearly'"),
        ("7+: no broken lance", "cannot follow 'no'"),
        ("7+: roll to stay on or be unhorsed", "cannot follow"),
        ("7+: resists unhorsing", "cannot follow 'resists'"),
        ("7+: close to being unhorsed, -2", "cannot follow 'close to being'"),
        ("7+: isn't unhorsed", "cannot follow"),
        ("7+: fails to break a lance", "cannot follow 'fails to'"),
        ("7+: the loser's lance is broken", "only the higher roller"),
        ("7+: sent to the ground", "do not understand 'to the ground'"),
        ("7+: lance", "do not understand 'lance'"),
        ("7+: hit, -1 to the loser (max -3)", "cannot follow 'max'"),
        ("7+: hit, +1 (does not stack)", "cannot follow 'stack'"),
        ("7+: hit, +1 (next pass only)", "cannot follow 'next'"),
        ("7+: hit, both get -1", "cannot follow 'both'"),
        ("7+: hit, the enemy gets +1", "helps the lower roller"),
        ("7+: hit, you take -1", "helps the lower roller"),
        ("7+: winner is unhorsed", "only the lower roller"),
        ("7+: hit, +11", "at most +10"),
        ("7+: hit, +2 to the loser", "helps the lower roller"),
        ("7+: hit, winner gets -2", "helps the lower roller"),
        ("7+: hit, -2 on the loser's next roll", "lasts to the end of the bout"),
        ("7+", "does not say what happens"),
        ("7+ ~~broken lance~~", "does not say what happens"),
        ("7+ hit, ~~broken lance\n9+ unhorsed~~", "struck out"),
        ("7+ hit, ~broken lance~", "struck out"),
        ("7+ hit, +1 (was +2)", "struck out"),
        ("7+ hit, <s>broken lance", "struck out"),
        ("7+ hit, " + "\u0336".join("unhorsed"), "struck out"),
        ("unhorsed", "has no margin"),
        ("0: both are thrown", "do not understand"),
        ("0: broken lance", "equal rolls"),
        ("7+: " + "long " * 20, "1 to 80 characters"),
        ("7+: " + "long " * 90, "at most 300"),
    ],
)
def test_a_line_that_cannot_be_followed_is_named(second_line, why):
    with pytest.raises(Refusal) as refusal:
        read_bands(f"3-6: hit, +1\n{second_line}")
    assert str(refusal.value).startswith("Line 2: ")
    assert why in str(refusal.value)


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("15+ unhorsed\n17+ roll for injury", "Line 2: it is above line 1"),
        ("\n".join(f"{n}: hit" for n in range(1, 14)), "Line 13: a table has at most 12"),
        ("Three broken lances win\n3+ hit", "Line 1: .* has no margin"),
        ("+3: hit\n7+ unhorsed", "Line 1: .* has no margin"),
        ("Margin\tResult\tPoints\n3+\thit\t+1", "Line 1: I do not understand 'Points'"),
        ("<7 hit, +1\n<7 broken lance", "Line 2: it overlaps"),
        ("Jousting\n0-2 miss", "no band"),
    ],
)
def test_a_table_that_cannot_be_followed_is_refused(pasted, why):
    with pytest.raises(Refusal, match=why):
        read_bands(pasted)


SCRAPS = ["0", "3", "15", "-", "+", "<", ">", " ", " ", "\n", "|", ",", "(", ")", ":", "*", "hit"]
SCRAPS += ["miss", "unhorsed", "broken lance", "loser", "or more", "malus", "d", "1+ ", "and", "~"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=14).map("".join))
def test_any_text_is_refused_or_gives_a_table_that_can_be_edited_again(pasted):
    try:
        bands = read_bands(pasted).bands
    except Refusal:
        return
    assert effects(write_bands(OpposedRules(bands=bands).bands)) == effects(pasted)
