import hashlib
import json

import pytest

from tests.fields import dub
from tests.marshals import (
    file_of,
    finish_steady_bout,
    gm,
    hexadecimals,
    passes_told,
    ride_out,
    table,
    void,
)
from tests.messages import text
from tests.terminal import run_here, save


@pytest.fixture
def tiltyard(monkeypatch, capsys, tmp_path):
    return lambda command, bout, *more: run_here(
        monkeypatch, capsys, command, save(tmp_path, bout), *more
    )


async def downloaded(lists):
    return await file_of(await lists.gm.slash("gm bout download"))


async def assert_file_agrees_with_table(lists, tiltyard):
    written, shown = await downloaded(lists), await table(lists)
    result = json.loads(tiltyard("resolve", written, "--json")[1])
    rows = [shown[knight["name"]] for knight in written["knights"]]
    assert [points for points, *_ in rows] == result["tourney_points"]
    assert [won for _, won, *_ in rows] == [result["winner"] == seat for seat in (0, 1)]
    assert tiltyard("verify", written)[0] == 0
    return result


async def test_an_undo_reveals_the_old_seed_and_the_download_still_verifies(lists, tiltyard):
    await lists.start_steady_bout()
    [first] = hexadecimals(text(lists.card), "Commitment")
    await lists.ride_pass()
    await lists.ride_pass()
    await gm(lists, "bout undo", reason="Wrong pick")
    told = text(lists.card)
    assert "The GM undid pass 2. Reason: Wrong pick" in told
    [seed], [second] = hexadecimals(told, "Old seed"), hexadecimals(told, "Commitment")
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == first != second
    await ride_out(lists)
    written = await file_of(await lists.maud.press(lists.card, "Download"))
    assert [undone["number"] for undone in written["proof"]["undone"]] == [2]
    status, out, _ = tiltyard("verify", written)
    assert status == 0
    assert f"pass 1: {first}" in out
    assert f"pass 2: {second}" in out
    await assert_file_agrees_with_table(lists, tiltyard)


async def test_a_download_with_any_fudge_die_altered_does_not_verify(lists, tiltyard):
    await lists.start_steady_bout()
    await lists.ride_pass()
    await gm(lists, "bout undo")
    await ride_out(lists)
    written = await downloaded(lists)
    for entries in [*written["passes"], written["proof"]["undone"][0]["entries"]]:
        for dice in (entry["dice"] for entry in entries):
            for place, face in enumerate(list(dice)):
                dice[place] = 0 if face else 1
                assert tiltyard("verify", written)[0] != 0
                dice[place] = face
    assert tiltyard("verify", written)[0] == 0


async def test_an_undo_clears_picks_and_orders_and_asks_both_again(lists):
    await lists.start_steady_bout()
    await lists.aldric.slash("orders", picks="center centered")
    await lists.maud.type("base lower")
    await gm(lists, "bout undo")
    assert "Waiting for Aldric and Maud" in text(lists.card)
    assert lists.aldric.prompt.embeds[0].title == "Pass 1 of 3"
    assert "no pass to undo" in await gm(lists, "bout undo")


async def test_undoing_the_last_pass_takes_the_points_back_until_it_is_ridden(lists, tiltyard):
    await finish_steady_bout(lists)
    await gm(lists, "bout undo")
    assert await table(lists) == {}
    assert "once it has ended" in await gm(lists, "bout download")
    await ride_out(lists)
    assert passes_told(lists.channel)[2:] == ["Pass 3 of 3"] * 2
    await assert_file_agrees_with_table(lists, tiltyard)


async def test_an_undo_does_not_put_a_retired_knight_back_in_the_saddle(lists):
    await finish_steady_bout(lists)
    await gm(lists, "knight retire", knight="Maud")
    assert "Maud has retired, so bout 1 cannot go on" in await gm(lists, "bout undo")
    await gm(lists, "knight retire", knight="Maud", undo=True)
    assert "undid pass 3" in await gm(lists, "bout undo")


async def test_a_void_takes_back_that_bouts_points_alone_and_is_final(lists):
    await finish_steady_bout(lists)
    first = await table(lists)
    await finish_steady_bout(lists)
    await void(lists, bout=2)
    assert "Nothing of this bout counts" in text(lists.card)
    assert await table(lists) == first
    for act in ("void", "undo"):
        assert "already void" in await gm(lists, f"bout {act}", bout=2)
    assert "no result" in await gm(lists, "bout reverse", bout=2)


async def test_a_void_names_the_bout_and_waits_for_confirm(lists):
    await finish_steady_bout(lists)
    before = await table(lists)
    asked = await lists.gm.slash("gm bout void")
    assert "Void bout 1, Aldric against Maud? This cannot be undone." in text(asked)
    assert "Its result and points leave the standings" in text(asked)
    assert (await table(lists), "voided" in await gm(lists, "log")) == (before, False)
    await lists.start_bout()
    await lists.gm.press(asked, "Confirm")
    assert (await table(lists), lists.query("SELECT id FROM bouts WHERE live")) == ({}, [(2,)])


async def test_a_bout_voided_under_way_takes_no_more_picks_and_has_no_timer(lists):
    await lists.start_steady_bout()
    await void(lists)
    assert "is over" in text(await lists.maud.press(lists.maud.prompt, "Trust my knight"))
    assert lists.query("SELECT * FROM timers") == []


async def test_a_reversal_moves_the_win_in_the_card_the_table_and_the_file(lists, tiltyard):
    await finish_steady_bout(lists)
    before = await table(lists)
    await gm(lists, "bout reverse", reason="A foul")
    assert "Maud wins by the GM's ruling" in text(lists.card)
    assert await table(lists) == {
        "Aldric": (before["Aldric"][0] - 10, 0, 0, 1),
        "Maud": (before["Maud"][0] + 10, 1, 0, 0),
    }
    assert (await assert_file_agrees_with_table(lists, tiltyard))["ending"] == "ruling"


@pytest.mark.parametrize("act", ["reverse", "undo"])
async def test_a_reversal_taken_back_leaves_the_result_as_ridden(lists, act):
    await finish_steady_bout(lists)
    before, written = await table(lists), await downloaded(lists)
    await gm(lists, "bout reverse")
    await gm(lists, f"bout {act}")
    assert (await table(lists), await downloaded(lists)) == (before, written)


async def test_a_forfeit_can_be_reversed(lists, tiltyard):
    await lists.start_steady_bout()
    await lists.ride_pass()
    assert "no result" in await gm(lists, "bout reverse")
    await gm(lists, "bout forfeit", knight="Maud")
    assert "already the winner" in await gm(lists, "bout reverse", winner="Aldric")
    await gm(lists, "bout reverse")
    assert (await assert_file_agrees_with_table(lists, tiltyard))["winner"] == 1


async def test_a_duel_can_be_reversed(lists, tiltyard):
    await dub(lists, "Goliath", weapon_attack=99, damage="1d2+99", initiative=50)
    await gm(lists, "bout start", first="Goliath", second="poor", kind="duel")
    await gm(lists, "bout reverse")
    assert "Sir Dunstan the Dented wins by the GM's ruling" in text(lists.card)
    assert (await assert_file_agrees_with_table(lists, tiltyard))["winner"] == 1


async def test_a_draw_needs_its_winner_named(lists, tiltyard):
    await gm(lists, "settings", ruleset="d20")
    await gm(lists, "rules", rule="passes", value="1")
    for name in ("Castor", "Pollux"):
        await dub(lists, name, attack=0, ride=40)
    await gm(lists, "bout start", first="Castor", second="Pollux")
    assert "was a draw" in await gm(lists, "bout reverse")
    await gm(lists, "bout reverse", winner="pol")
    assert (await assert_file_agrees_with_table(lists, tiltyard))["winner"] == 1


async def test_a_gms_wound_between_two_passes_outlasts_the_undoing_of_both(lists):
    await lists.start_steady_bout()
    await lists.ride_pass()
    await lists.gm.slash("gm knight wound", knight="Maud", damage=3)
    await lists.ride_pass()
    for _ in range(2):
        await lists.gm.slash("gm bout undo")
    assert "Pass 1 of 3" in text(lists.maud.prompt)
    assert "**You:** fair skill (0), armor 3 · hurt (−1 to rolls)" in text(lists.maud.prompt)


async def test_a_forfeit_in_a_melee_that_goes_on_can_be_undone(lists):
    gathering = await lists.aldric.slash("melee")
    for player in (lists.aldric, lists.maud, lists.gm):
        await player.press(gathering, "Join")
    await lists.aldric.press(gathering, "Start")
    await lists.gm.slash("gm bout forfeit", knight="Maud")
    assert "Waiting for Aldric and Herald" in text(lists.card)
    await lists.gm.slash("gm bout undo")
    assert "Waiting for Aldric, Maud and Herald" in text(lists.card)
