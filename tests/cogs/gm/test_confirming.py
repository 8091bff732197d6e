import pytest

from tests import tourneys
from tests.marshals import gm, table
from tests.messages import buttons, text


@pytest.fixture(autouse=True)
async def _knockout_ridden_to_its_end(lists):
    await tourneys.start(lists, npcs=4, format="knockout")


@pytest.mark.parametrize("act", ["undo", "void", "reverse"])
async def test_a_correction_that_voids_the_final_waits_for_confirm(lists, act):
    before = await table(lists)
    asked = await lists.gm.slash(f"gm bout {act}", bout=1, reason=f"A foul: {'x' * 42}")
    assert "Voided: Final, bout 3" in text(asked)
    assert (await table(lists), "foul" in await gm(lists, "log")) == (before, False)
    await lists.restart()
    await lists.gm.press(asked, "Confirm")
    assert (await gm(lists, "log")).count(f"> A foul: {'x' * 42}") == 1
    assert "Reason: A foul" in lists.transcript
    assert "already void" in await gm(lists, "bout void", bout=3)
    await tourneys.check_books(lists)


async def test_confirm_is_refused_once_the_bout_has_changed(lists):
    first, second = [await lists.gm.slash("gm bout reverse", bout=1) for _ in range(2)]
    await lists.gm.press(first, "Confirm")
    after = await table(lists)
    assert "has changed since" in text(await lists.gm.press(second, "Confirm"))
    assert await table(lists) == after


async def test_a_correction_on_which_nothing_depends_asks_nothing(lists):
    champion = await tourneys.champion(lists)
    assert buttons(await lists.gm.slash("gm bout reverse", bout=3)) == []
    assert await tourneys.champion(lists) != champion
