import json
from pathlib import Path

import pytest

from bot.files.replay import replay
from bot.files.results import result_of

CASES = json.loads(Path(__file__).with_name("worked-bouts.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_a_worked_bout_comes_out_as_it_did_by_hand(case):
    assert result_of(replay(case["bout"])) == case["result"]
