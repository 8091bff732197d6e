import pytest

from bot.store.guilds import DAY, HOUR
from tests.knights import card_of, dub_both, finish, gm_knight, settle, strike_maud
from tests.marshals import void
from tests.messages import text


async def maud_between_events(lists):
    card = await card_of(lists, "Maud")
    return card.split("Between events: ")[1].split("\n")[0]


async def test_by_default_each_challenge_starts_fresh(lists):
    await strike_maud(lists)
    await lists.maud.press(lists.maud.prompt, "Spend a Fudge point")
    assert "In bout 1: scratch · 0 Fudge points" in await card_of(lists, "Maud")
    await finish(lists)
    await lists.start_bout()
    assert "In bout 2: unhurt · 1 Fudge point" in await card_of(lists, "Maud")


@pytest.mark.parametrize("healing", ["daily", "gm"])
async def test_a_wound_carries_into_the_next_counted_bout_but_not_into_a_friendly(lists, healing):
    await settle(lists, healing=healing)
    await strike_maud(lists)
    await finish(lists)
    await lists.start_bout()
    await lists.start_bout(friendly=True)
    card = await card_of(lists, "Maud")
    assert "In bout 2: hurt" in card
    assert "In bout 3: unhurt" in card


async def test_a_friendly_leaves_no_wound(lists):
    await settle(lists, healing="daily")
    await strike_maud(lists, friendly=True)
    assert await maud_between_events(lists) == "unhurt · 1 Fudge point"


async def test_each_day_eases_every_wound_by_a_level_and_the_card_tells_when(lists):
    await settle(lists, healing="daily")
    await dub_both(lists)
    for damage in (3, 7):
        await gm_knight(lists, "wound", knight="Maud", damage=damage)
    now = lists.yard.clock.wall()
    card = await card_of(lists, "Maud")
    told = [card.split(f"{words} <t:")[1].split(":")[0] for words in ("ride again", "healed")]
    assert [round((int(moment) - now) / HOUR) for moment in told] == [24, 96]
    assert "too badly hurt" in text(await lists.maud.slash("joust", opponent=lists.aldric))
    await lists.wait(DAY + 1)
    for wounds in ("very hurt, scratch (", "hurt (", "scratch ·", "unhurt"):
        assert (await maud_between_events(lists)).startswith(wounds)
        await lists.wait(DAY)


async def test_only_game_days_heal_where_the_gm_keeps_the_calendar(lists):
    await settle(lists, healing="gm")
    await dub_both(lists)
    await lists.gm.slash("gm days", days=9)
    await gm_knight(lists, "wound", knight="Maud", damage=5)
    await lists.wait(3 * DAY)
    assert "Fully healed in 3 game days" in await card_of(lists, "Maud")
    await lists.gm.slash("gm days")
    assert (await maud_between_events(lists)).startswith("hurt")


@pytest.mark.parametrize("healing", ["daily", "gm"])
async def test_nobody_heals_during_a_bout(lists, healing):
    await settle(lists, healing=healing, deadline="none")
    await strike_maud(lists)
    await lists.wait(3 * DAY)
    await lists.gm.slash("gm days", days=3)
    assert "Needs 2 days of rest outside a bout" in await card_of(lists, "Maud")
    await finish(lists)
    assert (await maud_between_events(lists)).startswith("hurt")


async def test_scratches_clear_when_the_bout_ends_and_a_spent_point_stays_spent(lists):
    await settle(lists, healing="gm")
    await strike_maud(lists)
    await lists.maud.press(lists.maud.prompt, "Spend a Fudge point")
    await gm_knight(lists, "wound", knight="Maud", damage=1)
    await finish(lists)
    assert await maud_between_events(lists) == "unhurt · 0 Fudge points"


async def test_undo_and_void_put_wounds_and_points_back(lists):
    await settle(lists, healing="gm")
    await dub_both(lists)
    for correction in ("undo", "void"):
        await strike_maud(lists)
        await lists.maud.press(lists.maud.prompt, "Spend a Fudge point")
        [(bout,)] = lists.query("SELECT max(id) FROM bouts")
        await gm_knight(lists, "wound", knight="Maud", damage=5, bout=bout)
        if correction == "undo":
            await lists.gm.slash("gm bout undo", bout=bout)
            assert await maud_between_events(lists) == "very hurt (−2 to rolls) · 1 Fudge point"
        await void(lists, bout=bout)
        assert await maud_between_events(lists) == "unhurt · 1 Fudge point"


async def test_lost_hit_points_come_back_a_fifth_a_day(lists):
    await settle(lists, healing="gm", ruleset="d20")
    lists.random.seed(2)
    await lists.start_bout()
    for player in (lists.aldric, lists.maud):
        await player.press(player.prompt, "Ride the bout")
    for hit_points in (23, 29, 30):
        assert await maud_between_events(lists) == f"{hit_points} of 30 hit points"
        await lists.gm.slash("gm days")


async def test_the_gms_damage_in_a_blunted_duel_does_not_last(lists):
    await settle(lists, healing="gm", ruleset="d20")
    await lists.start_bout(command="duel")
    assert "subdual" in await gm_knight(lists, "wound", knight="Maud", damage=9)
    assert await maud_between_events(lists) == "30 of 30 hit points"
