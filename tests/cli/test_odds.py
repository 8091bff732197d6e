import json
import subprocess
import sys

import pytest

GOOD_AND_FAIR = {"ruleset": "fudge", "knights": [{"name": "[red]Aldric", "skill": "good"}, {}]}
D20 = {"ruleset": "d20", "knights": [{}, {}]}


def odds(bouts, *options):
    command = [sys.executable, "-X", "utf8", "-m", "bot", "odds", "-", *options]
    return subprocess.run(command, input=json.dumps(bouts), capture_output=True, encoding="utf-8")


def test_random_play_gives_the_chances_and_no_advice():
    result = json.loads(odds(GOOD_AND_FAIR, "--play", "random", "--json").stdout)
    assert result == {
        "win": pytest.approx([0.69967643, 0.26849937], abs=5e-9),
        "draw": pytest.approx(0.03182420, abs=5e-9),
    }


def test_best_play_is_the_default_and_advises_only_where_there_is_a_pick_to_make():
    bouts = [GOOD_AND_FAIR, D20, GOOD_AND_FAIR | {"conceded": 0}]
    fudge, d20, finished = json.loads(odds(bouts, "--json").stdout)
    assert fudge["win"][0] + fudge["draw"] / 2 == pytest.approx(0.71861881, abs=5e-9)
    assert [sum(pick["share"] for pick in mix) for mix in fudge["advice"]] == pytest.approx([1, 1])
    assert fudge["advice"][0][0].keys() == {"lance", "shield", "share"}
    assert d20["advice"] == [[], []]
    assert finished == {"win": [0, 1], "draw": 0, "advice": [[], []]}


def test_the_table_shows_each_knight_by_the_name_as_it_was_written():
    rows = [line.split() for line in odds(GOOD_AND_FAIR).stdout.splitlines()]
    assert [row[-1] for row in rows if row[:1] == ["[red]Aldric"]] == ["71.86%"]
    assert sum(row[:1] == ["helmet"] for row in rows) == 2


def test_a_melee_is_refused_by_its_place_in_the_file_and_nothing_else_is_printed():
    run = odds([D20, D20 | {"ruleset": "melee"}])
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr == "tiltyard: bout 2, only a joust has odds, and this bout is not one\n"
