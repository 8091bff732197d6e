import pytest

from bot.errors import OverLimit
from bot.service.bouts import record
from bot.store.guilds import DAY
from tests.knights import BODY_BLOW, dub_both, settle, start_bloody_bout, strike_maud
from tests.marshals import finish_steady_bout
from tests.messages import text


def mentioned(card):
    return {user.name for user in card.mentions}


async def test_the_last_pass_calls_both_players_and_an_earlier_one_neither(lists):
    await lists.start_steady_bout()
    called = [mentioned(await lists.ride_pass()) for _ in range(3)]
    assert called == [set(), set(), {"Aldric", "Maud"}]


async def test_a_player_is_called_when_their_opponent_concedes(lists):
    await lists.start_steady_bout()
    await lists.maud.press(await lists.maud.press(lists.maud.prompt, "Concede"), "Yes, concede")
    assert "Aldric" in mentioned(lists.card)


async def test_a_player_whose_dms_just_closed_is_offered_the_fudge_point_on_the_result(lists):
    await settle(lists, healing="gm")
    await lists.gm.slash("gm rules", rule="passes", value="1")
    await start_bloody_bout(lists)
    await lists.maud.type("base lower")
    lists.maud.close_dms()
    await lists.aldric.type(BODY_BLOW)
    result = lists.card
    assert "Maud" in mentioned(result)
    assert "Maud may spend a Fudge point to make the new wound a scratch, until" in text(result)
    offer = await lists.maud.press(result, "Spend a Fudge point")
    await lists.maud.press(offer, "Spend a Fudge point")
    assert "Maud spends a Fudge point" in text(lists.card)
    assert mentioned(lists.card) == set()


async def test_a_point_that_the_deadline_spent_is_not_said_to_be_kept(lists):
    await dub_both(lists, aldric="strength 4")
    await strike_maud(lists)
    question = lists.maud.prompt
    await lists.wait(2 * DAY + 1)
    assert "settled already" in text(await lists.maud.press(question, "Keep it and retire"))


async def test_a_bout_too_long_to_upload_is_refused_with_the_limit(lists):
    await finish_steady_bout(lists)
    with pytest.raises(OverLimit, match=r"at most 0\.0005 MB"):
        await record.download(lists.yard, lists.guild.id, 1, most_bytes=500)


async def test_a_gm_is_not_called_when_a_member_practises_on_their_npc(lists):
    await lists.gm.slash("gm knight create", name="The Black Knight", picks="gm")
    await lists.maud.slash("joust", knight="The Black Knight")
    opening = lists.card
    assert "only to stay in the saddle" in text(await lists.maud.slash("orders", picks="trust"))
    assert "Result" in text(lists.card)
    assert mentioned(opening) == mentioned(lists.card) == {"Maud"}


async def test_a_pick_typed_while_a_fudge_point_is_awaited_brings_that_question(lists):
    await dub_both(lists, aldric="strength 4")
    await strike_maud(lists)
    await lists.maud.press(await lists.maud.type("A D"), "Keep it and retire")
    assert "Maud is too hurt to ride on" in text(lists.card)


async def test_a_duelist_can_concede_while_a_spell_waits_for_a_gm_who_never_comes(lists):
    await settle(lists, deadline="none")
    await lists.start_bout(command="duel")
    await lists.maud.choose(lists.maud.prompt, "cast")
    form = await lists.maud.press(lists.maud.prompt, "Lock in")
    await lists.maud.fill_in(form, spell="Sleep", lethal=["false"])
    await lists.aldric.type("attack")
    assert "Waiting for the GM." in text(lists.card)
    prompt = await lists.aldric.press(lists.card, "Give orders")
    await lists.aldric.press(await lists.aldric.press(prompt, "Concede"), "Yes, concede")
    assert "Maud wins" in text(lists.card)
