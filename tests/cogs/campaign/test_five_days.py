"""Campaign bouts, whose wounds and Fudge points stay with the knights."""

import pytest

from bot.files import verify
from bot.files.replay import replay
from bot.service.conditions import condition_of
from bot.store import knights
from bot.store.bout import CAMPAIGN
from bot.store.guilds import DAY, HOUR
from tests.marshals import file_of, gm, passes_told, table, void
from tests.messages import buttons, text

BODY_BLOW = "body centered"
SEED = 13


@pytest.fixture(autouse=True)
async def _campaign(lists):
    await gm(lists, "settings", healing="gm", deadline="30h")
    await gm(lists, "rules", rule="lance_damage", value="7")


async def mauds(lists):
    """Her wounds and Fudge points, as her next bout would find them."""
    async with lists.yard.work(lists.guild.id) as work:
        knight = await knights.named(work.db, lists.guild.id, "Maud")
        now = await work.calendar_time()
        sheet = (await condition_of(work.db, knight, "fudge", CAMPAIGN, now)).sheet
    return [wound for wound in sheet.wounds if wound != "scratch"], sheet.fudge_points


async def wound_maud(lists):
    lists.random.seed(SEED)
    await lists.start_bout()
    await lists.ride_pass(BODY_BLOW)
    assert await mauds(lists) == (["hurt"], 1)


async def next_day(lists):
    await lists.wait(DAY - HOUR)
    await lists.restart(down_for=HOUR)


@pytest.mark.parametrize("act", ["undo", "void"])
@pytest.mark.parametrize("lessened", [False, True])
async def test_a_correction_puts_back_the_wound_and_the_point(lists, act, lessened):
    await wound_maud(lists)
    if lessened:
        await lists.maud.press(lists.maud.prompt, "Spend a Fudge point")
        assert await mauds(lists) == ([], 0)
    await (void(lists) if act == "void" else gm(lists, "bout undo"))
    assert await mauds(lists) == ([], 1)


async def test_a_wound_heals_by_the_gms_days_alone(lists):
    await wound_maud(lists)
    await gm(lists, "days", days=5)
    await gm(lists, "bout forfeit", knight="Maud")
    await lists.wait(3 * DAY)
    assert await mauds(lists) == (["hurt"], 1)
    await gm(lists, "days")
    assert await mauds(lists) == ([], 1)


async def test_a_gms_wound_that_ended_a_bout_is_undone_and_the_pass_before_it_stands(lists):
    await wound_maud(lists)
    await gm(lists, "knight wound", knight="Maud", damage=8)
    assert "too hurt to ride on" in text(lists.card)
    assert "undid the wound" in await gm(lists, "bout undo")
    assert "pass 2 of 3" in text(lists.card)
    assert (await mauds(lists), await table(lists)) == ((["hurt"], 1), {})


async def test_a_point_that_would_save_the_bout_is_spent_after_one_deadline(lists):
    await gm(lists, "rules", rule="lance_damage", value="11")
    lists.random.seed(SEED)
    await lists.start_bout()
    assert "A Fudge point can keep Maud" in text(await lists.ride_pass(BODY_BLOW))
    await lists.wait(31 * HOUR)
    assert "a Fudge point keeps Maud in the saddle" in text(lists.card)
    assert await mauds(lists) == ([], 0)


async def test_orders_spend_a_point_on_a_wound_without_asking(lists):
    lists.random.seed(SEED)
    await lists.start_bout()
    await lists.maud.slash("orders", spend="on_any_wound")
    await lists.ride_pass(BODY_BLOW)
    assert await mauds(lists) == ([], 0)


async def test_a_bout_of_five_days_with_a_restart_each_night_ends_in_the_right_standings(lists):
    await wound_maud(lists)
    await next_day(lists)

    await lists.maud.press(lists.maud.prompt, "Spend a Fudge point")
    await lists.maud.pick("base", "lower")
    assert await mauds(lists) == ([], 0)
    await next_day(lists)

    assert "Aldric missed the deadline" in lists.transcript
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3"]
    lists.random.seed(SEED + 1)  # For the new seed, however many draws the knight's pick took.
    await gm(lists, "bout undo", reason="Aldric's player was ill")
    assert "Waiting for Aldric and Maud" in text(lists.card)
    await lists.aldric.pick("top", "raise")
    await next_day(lists)

    await lists.maud.pick("base", "lower")
    await lists.aldric.pick("helmet", "lean_left")
    assert await table(lists) == {}
    await next_day(lists)

    await lists.maud.pick("center", "centered")
    assert passes_told(lists.channel) == [f"Pass {number} of 3" for number in (1, 2, 2, 3)]
    assert "Download" in buttons(lists.card)
    written = await file_of(await lists.maud.press(lists.card, "Download"))
    assert written["passes"][0][1]["lessen"] == ["body"]
    assert verify.faults(replay(written)) == []
    # Aldric: −1 for the foul, 1 for a match. Maud: two higher rolls, a match, and 10 for the win.
    assert await table(lists) == {"Maud": (13, 1, 0, 0), "Aldric": (0, 0, 0, 1)}
    assert await mauds(lists) == ([], 0)
