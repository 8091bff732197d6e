import pytest

from bot.service.bouts import download
from bot.store.guilds import DAY
from tests.support.d20 import stout_pair
from tests.support.gm import finish_steady_bout
from tests.support.knights import (
    BODY_BLOW,
    create_both_knights,
    run_gm_settings,
    start_bloody_bout,
    strike_maud,
)
from tests.support.messages import dice_of, message_of, text


def mentioned(card):
    return {user.name for user in card.mentions}


async def test_the_last_pass_calls_both_players_and_an_earlier_one_neither(sim):
    await sim.start_steady_bout()
    called = [mentioned(await sim.ride_pass()) for _ in range(3)]
    assert called == [set(), set(), {"Aldric", "Maud"}]


async def test_a_player_is_called_when_their_opponent_concedes(sim):
    await sim.start_steady_bout()
    await sim.maud.concede()
    assert "Aldric" in mentioned(sim.card)


async def test_a_player_whose_dms_just_closed_is_offered_the_fudge_point_on_the_result(sim):
    await run_gm_settings(sim, healing="gm")
    await sim.gm.slash("gm rules", rule="passes", value="1")
    await start_bloody_bout(sim)
    await sim.maud.type("base lower")
    sim.maud.close_dms()
    await sim.aldric.type(BODY_BLOW)
    result = sim.card
    assert "Maud" in mentioned(result)
    assert "Maud may spend a Fudge point. ⏳" in text(result)
    offer = await sim.maud.press(result, "Spend a Fudge point")
    await sim.maud.press(offer, "Spend a Fudge point")
    assert "Maud spends a Fudge point" in text(sim.card)
    assert mentioned(sim.card) == set()


async def test_a_point_that_the_deadline_spent_is_not_said_to_be_kept(sim):
    await create_both_knights(sim, aldric="strength 4")
    await strike_maud(sim)
    question = sim.maud.prompt
    await sim.wait(2 * DAY + 1)
    assert "out of date" in text(await sim.maud.press(question, "Keep it and retire"))


async def test_a_bout_too_long_to_upload_is_refused_with_the_limit(sim, monkeypatch):
    await finish_steady_bout(sim)
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 500)
    assert "at most 0.0005 MB" in text(await sim.maud.press(sim.card, "Download"))


async def test_a_gm_is_not_called_when_a_member_practises_on_their_npc(sim):
    await sim.gm.slash("gm knight create", name="The Black Knight", picks="gm")
    await sim.maud.slash("joust", knight="The Black Knight")
    opening = sim.card
    assert "only to stay in the saddle" in text(await sim.maud.slash("orders", picks="trust"))
    assert "🏆" in text(sim.card)
    assert mentioned(opening) == mentioned(sim.card) == {"Maud"}


async def test_a_pick_typed_while_a_fudge_point_is_awaited_brings_that_question(sim):
    await create_both_knights(sim, aldric="strength 4")
    await strike_maud(sim)
    await sim.maud.press(await sim.maud.type("A D"), "Keep it and retire")
    assert "Maud is too hurt to ride on" in text(sim.card)


async def test_a_duelist_can_concede_while_a_spell_waits_for_a_gm_who_never_comes(sim):
    await run_gm_settings(sim, deadline="none")
    await sim.start_bout(command="duel")
    form = await sim.maud.choose(sim.maud.prompt, "cast")
    await sim.maud.fill_in(form, spell="Sleep", lethal=["false"])
    await sim.aldric.type("attack")
    assert "Waiting for the GM." in text(sim.card)
    prompt = await sim.aldric.press(sim.card, "For players")
    await sim.aldric.press(await sim.aldric.press(prompt, "Concede"), "Yes, concede")
    assert "Maud wins" in text(sim.card)


async def start_duel(sim, rounds):
    await stout_pair(sim)
    await sim.gm.slash("gm rules", rule="rounds", value=str(rounds))
    await sim.start_bout(command="duel")


@pytest.mark.parametrize("give", ["tap", "type"])
async def test_a_duelists_own_result_tells_the_same_rounds_as_the_post(sim, give):
    await start_duel(sim, rounds=3)
    for player in (sim.aldric, sim.maud):
        await getattr(player, give)("attack")
    own = sim.aldric.dms[-1]
    assert "Rounds 1–3" in text(own)
    assert text(own) in text(sim.card)
    assert await dice_of(sim.aldric, own) == await dice_of(sim.aldric, sim.card)


async def test_the_reply_to_a_typed_order_tells_all_the_last_rounds(sim):
    await start_duel(sim, rounds=6)
    await sim.ride_pass("attack", "attack")
    assert (await sim.maud.type("attack")).embeds[0].title == "Rounds 1–3"


async def test_the_dice_do_not_replace_a_duelists_own_result_in_the_channel(sim):
    await start_duel(sim, rounds=3)
    await sim.aldric.type("attack")
    own = await sim.maud.tap("attack", prompt=await sim.maud.press(sim.card, "Give orders"))
    assert message_of(await sim.maud.press(own, "Show the dice")).id != message_of(own).id
