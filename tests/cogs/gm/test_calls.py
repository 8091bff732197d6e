import pytest

from tests.fields import stout_pair
from tests.marshals import gm
from tests.messages import text


@pytest.fixture
async def call(lists):
    """The card that asks the GM about Aldric's spell."""
    await stout_pair(lists)
    await gm(lists, "bout start", first="Aldric", second="Maud", kind="duel")
    prompt = await lists.aldric.press(lists.card, lists.card.components[0].children[0].label)
    await lists.aldric.choose(prompt, "cast")
    form = await lists.aldric.press(prompt, "Lock in")
    await lists.aldric.fill_in(form, spell="Sleep", lethal=["false"])
    await lists.maud.type("attack")
    return lists.card


def rounds_fought(lists):
    return len(lists.query("SELECT * FROM passes"))


async def test_only_a_gm_lets_a_round_with_a_spell_go_on_and_only_once(lists, call):
    assert "for a GM" in text(await lists.maud.press(call, "Continue"))
    assert rounds_fought(lists) == 0
    await lists.gm.press(call, "Continue")
    assert "gone on since" in text(await lists.gm.press(call, "Continue"))
    assert rounds_fought(lists) == 1


async def test_no_round_is_fought_while_the_bout_is_paused(lists, call):
    await gm(lists, "bout pause")
    assert "is paused" in text(await lists.gm.press(call, "Continue"))
    assert rounds_fought(lists) == 0
