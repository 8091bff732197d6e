import pytest

from bot.store.guilds import DAY, HOUR
from tests.fields import dub
from tests.marshals import (
    deadline_on,
    finish_steady_bout,
    gm,
    now,
    passes_told,
    ride_out,
    table,
)
from tests.messages import buttons, text


async def test_a_gm_sets_two_npcs_riding_and_it_counts_unless_friendly(lists):
    await gm(lists, "bout start", first="poor", second="legendary", friendly=True)
    assert "No points were at stake" in text(lists.card)
    assert await table(lists) == {}
    await gm(lists, "bout start", first="poor", second="legendary")
    assert set(await table(lists)) == {"Sir Dunstan the Dented", "The Knight of No Name"}


async def test_a_gm_starts_a_duel_for_a_players_knight_who_is_called_in_the_channel(lists):
    await dub(lists, "Maud", lists.maud)
    await gm(lists, "bout start", first="Maud", second="fair", kind="duel")
    assert f"<@{lists.maud.id}> Press" in lists.card.content
    assert "Round 1" in text(await lists.maud.press(lists.card, buttons(lists.card)[0]))
    assert lists.maud.dms == []


async def test_a_knight_cannot_be_set_against_themselves(lists):
    assert "both sides" in await gm(lists, "bout start", first="poor", second="poor")
    assert lists.query("SELECT * FROM bouts") == []


async def test_an_extension_moves_the_deadline_and_is_told_in_the_channel(lists):
    await lists.start_steady_bout()
    was = deadline_on(lists.card)
    await gm(lists, "bout extend", by="12h")
    assert "extended the deadline by 12 hours" in text(lists.card)
    assert deadline_on(lists.card) == was + 12 * HOUR
    assert "1 minute to 14 days" in await gm(lists, "bout extend", by="3 weeks")
    await lists.wait(59 * HOUR)
    assert passes_told(lists.channel) == []
    await lists.wait(2 * HOUR)
    assert "missed the deadline" in lists.transcript


async def test_a_pause_stops_the_clock_and_the_dice_until_the_gm_resumes(lists):
    await lists.start_steady_bout()
    await lists.wait(DAY)
    await gm(lists, "bout pause")
    assert "already paused" in await gm(lists, "bout pause")
    await lists.wait(5 * DAY)
    await gm(lists, "bout resume")
    assert deadline_on(lists.card) == pytest.approx(now(lists) + DAY, abs=60)
    await gm(lists, "bout pause")
    await lists.ride_pass()
    assert passes_told(lists.channel) == []
    await gm(lists, "bout resume")
    assert passes_told(lists.channel) == ["Pass 1 of 3"]
    assert deadline_on(lists.card) == pytest.approx(now(lists) + 2 * DAY, abs=60)
    assert "not paused" in await gm(lists, "bout resume")


async def test_a_forfeit_gives_the_other_knight_the_win_and_can_be_undone(lists):
    await lists.start_steady_bout()
    await lists.ride_pass()
    assert "No knight in bout 1" in await gm(lists, "bout forfeit", knight="Percival")
    await gm(lists, "bout forfeit", knight="ald", reason="A {low} blow")
    assert "The GM ruled that Aldric forfeits. Reason: A {low} blow" in text(lists.card)
    assert (await table(lists))["Maud"][1:] == (1, 0, 0)
    assert "undid the forfeit" in await gm(lists, "bout undo")
    assert await table(lists) == {}
    await ride_out(lists)
    assert passes_told(lists.channel)[:2] == ["Pass 1 of 3", "Pass 2 of 3"]


async def test_a_moved_bout_goes_on_in_its_new_channel(lists):
    await lists.start_steady_bout()
    field = lists.guild.create_text_channel("field")
    await gm(lists, "bout move", channel=field, bout=1)
    await lists.ride_pass()
    assert (passes_told(lists.channel), passes_told(field)) == ([], ["Pass 1 of 3"])
    assert f"/{field.id})" in text(lists.maud.prompt)


async def test_the_bout_option_is_needed_only_where_there_is_doubt(lists):
    assert "has no bout" in await gm(lists, "bout pause")
    await finish_steady_bout(lists)
    await lists.start_bout()
    await gm(lists, "bout pause")
    assert "Bout 2" in text(lists.card)
    await lists.start_bout()
    assert "several bouts" in await gm(lists, "bout resume")
    assert "no bout 9" in await gm(lists, "bout resume", bout=9)
    assert "Bout 1 is over" in await gm(lists, "bout pause", bout=1)


async def test_bouts_are_suggested_by_name_with_finished_ones_last(lists):
    await lists.start_bout(lists.join("Percival"), lists.join("Isolde"))
    await finish_steady_bout(lists)

    async def offered(option, typed, command="gm bout void"):
        return [c["name"] for c in await lists.gm.autocomplete(command, option, typed)]

    assert await offered("bout", "") == [
        "1: Percival against Isolde",
        "2: Aldric against Maud (over)",
    ]
    assert await offered("bout", "mau") == ["2: Aldric against Maud (over)"]
    assert await offered("knight", "", "gm bout forfeit") == ["Percival", "Isolde"]
    assert await offered("winner", "", "gm bout reverse") == ["Aldric", "Maud"]
