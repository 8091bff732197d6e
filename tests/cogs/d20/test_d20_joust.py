import pytest

from bot.store.guilds import DAY
from tests.fields import checked_download, dub, points, position, rule, settle_on
from tests.messages import buttons, menus, text

UNSHAKEABLE = {"ride": 99, "hit_points": 900}


@pytest.fixture
async def lists(lists):
    await settle_on(lists, ruleset="d20")
    return lists


async def ride_the_bout(lists):
    for player in (lists.aldric, lists.maud):
        await player.press(player.prompt, "Ride the bout")


async def draw(lists):
    await dub(lists, "Aldric", lists.aldric, **UNSHAKEABLE)
    await dub(lists, "Maud", lists.maud, **UNSHAKEABLE)
    await lists.start_bout()
    await ride_the_bout(lists)
    assert "A draw" in text(lists.card)


async def test_one_press_each_rides_the_bout_and_the_standings_have_its_points(lists):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud)
    assert "By the d20 rules: 3 passes." in text(challenge)
    await lists.maud.press(challenge, "Accept")
    assert menus(lists.aldric.prompt) == []
    await ride_the_bout(lists)
    assert lists.transcript.count("needs 18") >= 6
    assert len(lists.aldric.dms) == 1
    end = (await checked_download(lists)).end
    assert end.ridden == 3
    standings = text(await lists.maud.slash("standings"))
    for seat, name in enumerate(["Aldric", "Maud"]):
        assert f"{name}** · {end.tourney_points(seat)} point" in standings


async def test_a_knight_who_rides_one_pass_is_asked_again_and_may_write_between(lists):
    await lists.start_bout()
    await lists.maud.press(lists.maud.prompt, "Ride the bout")
    await lists.aldric.press(lists.aldric.prompt, "Ride one pass")
    assert (await position(lists)).ridden == 1
    form = await lists.aldric.press(lists.aldric.prompt, "Add words")
    await lists.aldric.fill_in(form, words="Again!")
    await lists.aldric.press(lists.aldric.prompt, "Ride one pass")
    assert "Pass 2 of 3" in text(lists.card)
    assert "Again!" in text(lists.card)


async def test_riding_on_takes_both_knights_and_a_new_seed_and_turns_the_draw_into_a_win(lists):
    await draw(lists)
    drawn = lists.card
    await lists.aldric.press(drawn, "Ride on")
    assert (await position(lists)).ridden == 3
    await lists.maud.press(drawn, "Ride on")
    replayed = await checked_download(lists)
    assert [seed.first_pass for seed in replayed.proof.seeds] == [1, 4]
    assert sorted(points(lists).values()) == [0, 11]
    assert lists.query("SELECT sum(won), sum(drawn), sum(lost) FROM ledger") == [(1, 0, 1)]
    assert "no longer" in text(await lists.maud.press(drawn, "Ride on"))


async def test_a_rematch_after_riding_on_is_on_the_terms_first_agreed(lists):
    await draw(lists)
    drawn = lists.card
    for player in (lists.aldric, lists.maud):
        await player.press(drawn, "Ride on")
    assert "3 passes." in text(await lists.maud.press(lists.card, "Rematch"))


async def test_a_draw_stands_once_a_deadline_has_passed(lists):
    await draw(lists)
    await lists.wait(3 * DAY)
    assert "no longer" in text(await lists.maud.press(lists.card, "Ride on"))


async def test_an_npc_needs_no_press_to_ride_or_to_ride_on(lists):
    await dub(lists, "Aldric", lists.aldric, **UNSHAKEABLE)
    await dub(lists, "Sir Post", **UNSHAKEABLE)
    await lists.aldric.slash("joust", knight="Sir Post")
    await lists.aldric.press(lists.aldric.prompt, "Ride the bout")
    await lists.aldric.press(lists.card, "Ride on")
    assert (await checked_download(lists)).end.outcome.winner is not None
    assert points(lists) == {}


async def test_orders_ride_the_bout_and_a_missed_deadline_rides_it_for_the_other(lists):
    await lists.start_bout()
    await lists.aldric.slash("orders", picks="ride")
    assert (await position(lists)).ridden == 0
    await lists.wait(2 * DAY + 1)
    assert "Download" in buttons(lists.card)
    assert set(points(lists)) == {"Aldric", "Maud"}


async def test_an_undone_pass_is_ridden_again_and_the_file_still_verifies(lists):
    await lists.start_bout()
    await ride_the_bout(lists)
    await rule(lists, "undo")
    assert set(points(lists).values()) == {0}
    await ride_the_bout(lists)
    assert [undone.number for undone in (await checked_download(lists)).proof.undone] == [3]
