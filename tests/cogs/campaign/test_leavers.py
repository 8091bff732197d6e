import pytest

from bot.store.guilds import DAY
from tests import tourneys
from tests.marshals import gm, passes_told, table
from tests.messages import buttons, text


@pytest.fixture
async def call(lists):
    """The card that tells the GM that Maud has left, after a pass and a missed deadline."""
    await lists.start_steady_bout()
    await lists.ride_pass()
    await lists.aldric.type("center centered")
    lists.guild.remove_member(lists.maud.member)
    await lists.wait(2 * DAY + 1)
    return lists.card


async def test_the_gm_is_offered_a_choice_which_no_player_can_make(lists, call):
    assert "The player of Maud has left the server" in text(call)
    assert buttons(call)[:2] == ["Withdraw Maud", "Run Maud as an NPC"]
    for label in buttons(call)[:2]:
        assert "for a GM" in text(await lists.aldric.press(call, label))


async def test_withdrawing_forfeits_every_bout_of_that_knight(lists, call):
    await gm(lists, "bout start", first="Maud", second="poor")
    await lists.gm.press(call, "Withdraw Maud")
    assert (await table(lists))["Maud"][1:] == (0, 0, 2)
    assert "no longer in any bout" in text(await lists.gm.press(call, "Withdraw Maud"))
    assert (await gm(lists, "log")).count("withdrew Maud") == 1


async def test_withdrawing_takes_the_knight_out_of_a_tourney_too(lists):
    await gm(lists, "settings", tourney_threads=False)
    await tourneys.start(lists, npcs=3, players=[lists.maud], format="round_robin")
    lists.guild.remove_member(lists.maud.member)
    await lists.wait(2 * DAY + 1)
    [call] = tourneys.posts(lists, "has left the server")
    await lists.gm.press(call, "Withdraw Maud")
    assert await tourneys.champion(lists) != "Maud"
    await tourneys.check_books(lists)


async def test_a_knight_run_as_an_npc_picks_at_once(lists, call):
    await lists.gm.press(call, "Run Maud as an NPC")
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3"]
    assert "changed hands" in text(await lists.gm.press(call, "Withdraw Maud"))


async def test_a_player_who_has_come_back_keeps_their_knight(lists, call):
    lists.guild.add_member(lists.maud.member.user)
    assert "player is back" in text(await lists.gm.press(call, "Run Maud as an NPC"))


async def test_with_no_word_from_the_gm_the_usual_policy_follows(lists, call):
    await lists.wait(2 * DAY + 1)
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3"]
    assert lists.transcript.count("has left the server") == 1
