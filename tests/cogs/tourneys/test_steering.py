from tests.marshals import void
from tests.messages import buttons, text
from tests.tourneys import (
    card,
    champion,
    check_books,
    confirm,
    create,
    fixtures,
    live_bouts,
    meetings,
    posts,
    roll,
    start,
)


async def test_a_held_round_calls_the_gm_once_and_waits_for_release(lists):
    await start(lists, npcs=8, format="knockout", hold=True)
    await lists.gm.slash("gm tourney hold")
    [call] = posts(lists, "**Semi-final** is ready")
    assert call.content == f"<@{lists.gm.id}>"
    assert await fixtures(lists, "Semi-final") == []
    assert "Release" in buttons(card(lists))
    await lists.gm.press(call, "Release")
    assert len(await fixtures(lists, "Semi-final")) == 2
    assert "not waiting to be released" in text(await lists.gm.press(call, "Release"))
    assert await fixtures(lists, "Final") == []
    await lists.gm.slash("gm tourney hold", rounds=False)
    assert await champion(lists)


async def test_a_pair_set_before_the_start_opens_a_round_robin(lists):
    sign_up = await create(lists, npcs=4, format="round_robin", hold=True)
    await lists.gm.slash("gm tourney pair", knight="Knight 1", opponent="Knight 2")
    await lists.gm.press(sign_up, "Start")
    assert {"Knight 1", "Knight 2"} in await meetings(lists, "Round 1")
    again = await lists.gm.slash("gm tourney pair", knight="Knight 1", opponent="Knight 2")
    assert "already met" in text(again)
    await lists.gm.slash("gm tourney pair", knight="Knight 1", opponent="Knight 4")
    await lists.gm.slash("gm tourney release")
    assert {"Knight 1", "Knight 4"} in await meetings(lists, "Round 2")


async def test_held_semi_finals_can_be_set_by_hand(lists):
    await start(lists, npcs=8, format="knockout", hold=True)
    names = (await roll(lists)).names
    first, _, _, last = [names[f.match.result.winner] for f in await fixtures(lists)]
    paired = await lists.gm.slash("gm tourney pair", knight=first, opponent=last)
    assert text(paired).startswith(f"Semi-final: {first} against {last}")
    await lists.gm.slash("gm tourney release")
    assert {first, last} in await meetings(lists, "Semi-final")


async def test_a_pair_set_for_a_held_swiss_round_may_be_a_rematch(lists):
    await start(lists, npcs=4, format="swiss", hold=True)
    paired = await lists.gm.slash("gm tourney pair", knight="Knight 1", opponent="Knight 3")
    assert "Round 2" in text(paired)
    await lists.gm.slash("gm tourney release")
    assert await meetings(lists, "Round 1") == await meetings(lists, "Round 2")


async def test_pairing_knights_who_are_riding_asks_before_it_voids_their_bouts(lists):
    await start(lists, npcs=2, players=[lists.aldric, lists.maud], format="swiss")
    lists.random.seed(13)
    await lists.aldric.type("center centered")
    asked = await lists.gm.slash("gm tourney pair", knight="Aldric", opponent="Maud")
    assert "Knight 1 against Aldric" in text(asked)
    assert live_bouts(lists) == [1, 2]
    await lists.gm.press(asked, "Confirm")
    assert await meetings(lists, "Round 1") == [{"Aldric", "Maud"}, {"Knight 1", "Knight 2"}]
    assert live_bouts(lists) == [3]
    await check_books(lists)


async def test_a_knight_who_leaves_concedes_their_bout_and_gives_walkovers_after_it(lists):
    await start(lists, npcs=3, players=[lists.aldric], format="round_robin")
    lists.random.seed(13)
    await lists.aldric.type("center centered")
    asked = await lists.aldric.slash("tourney leave")
    assert live_bouts(lists)
    await lists.aldric.press(asked, "Confirm")
    assert lists.transcript.count("has a walkover from Aldric") == 2
    assert await champion(lists) != "Aldric"
    assert "withdrawn" in text(await lists.maud.press(card(lists), "Table")).split("Aldric")[1]
    await check_books(lists)


async def test_a_withdrawn_knights_bout_cannot_be_taken_up_again(lists):
    await start(lists, npcs=2, players=[lists.aldric, lists.maud], format="knockout")
    await confirm(lists.gm, "gm tourney withdraw", knight="Maud")
    assert "Maud has left Midsummer" in text(await lists.gm.slash("gm bout undo", bout=1))


async def test_the_last_knight_who_can_win_cannot_be_withdrawn(lists):
    await start(lists, npcs=3, format="round_robin", hold=True)
    await confirm(lists.gm, "gm tourney withdraw", knight="Knight 1")
    await confirm(lists.gm, "gm tourney withdraw", knight="Knight 2")
    refused = await lists.gm.slash("gm tourney withdraw", knight="Knight 3")
    assert "Cancel the tourney instead" in text(refused)


async def test_cancelling_voids_the_bouts_under_way_and_keeps_the_points_won(lists):
    await start(lists, npcs=3, players=[lists.aldric], format="knockout")
    asked = await lists.gm.slash("gm tourney cancel")
    assert live_bouts(lists)
    await lists.gm.press(asked, "Confirm")
    assert live_bouts(lists) == []
    assert "cancelled this tourney" in text(card(lists))
    assert posts(lists, "champion") == []
    assert lists.query("SELECT count(*) FROM totals WHERE tourneys_only") == [(2,)]
    assert "was cancelled" in text(await lists.aldric.slash("tourney leave"))


async def test_a_cancelled_tourney_awaits_nobody_and_its_table_still_follows_its_bouts(lists):
    await start(lists, npcs=3, players=[lists.aldric], format="knockout")
    await confirm(lists.gm, "gm tourney cancel")
    assert "⏳" not in text(await lists.maud.press(card(lists), "Bouts"))
    assert "was cancelled" in text(await lists.gm.slash("gm bout undo", bout=2))
    await lists.gm.slash("gm bout reverse", bout=2)
    await check_books(lists)


async def test_a_player_who_is_through_can_leave_though_that_ends_the_ride_off_of_others(lists):
    await start(lists, npcs=5, players=[lists.aldric], rounds=1, finals=4, hold=True)
    await lists.gm.slash("gm bout forfeit", bout=3, knight="Knight 3")
    await void(lists, bout=1)
    await void(lists, bout=2)
    await lists.gm.slash("gm tourney release")
    asked = await lists.aldric.slash("tourney leave")
    assert "no coming back" in text(asked)
    assert "Voided: Ride-off, bout 4, Knight 1 against Knight 5" in text(asked)
    assert "You have taken Aldric out" in text(await lists.aldric.press(asked, "Confirm"))
