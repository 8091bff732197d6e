import pytest

from bot.errors import BadInput
from bot.files.replay import replay


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"ruling": 0}, "ruling: the bout has not ended"),
        ({"conceded": 0, "ruling": 2}, "ruling: there is no knight or side 2"),
        ({"ruleset": "melee", "knights": [{"side": 1}, {}, {}]}, "side to every knight"),
    ],
)
def test_a_ruling_or_a_side_that_makes_no_sense_is_refused(keys, cause):
    with pytest.raises(BadInput, match=cause):
        replay({"ruleset": "fudge", "knights": [{}, {}]} | keys)
