from bot.service.tourneys.entrants import titles_of
from tests.marshals import void
from tests.messages import buttons, text
from tests.tourneys import (
    card,
    champion,
    check_books,
    confirm,
    fixtures,
    live_bouts,
    meetings,
    posts,
    ride_open_bouts,
    roll,
    start,
)


async def test_reversing_a_quarter_final_lists_what_was_ridden_since_and_then_repairs_all(lists):
    await start(lists, npcs=8, format="knockout")
    before = await roll(lists)
    quarter = (await fixtures(lists, "Quarter-final"))[0]
    old = quarter.match.result.winner
    [semi] = [f for f in await fixtures(lists, "Semi-final") if old in f.match.knights]
    [final] = await fixtures(lists, "Final")

    asked = await lists.gm.slash("gm bout reverse", bout=quarter.bout_id)
    assert f"Voided: Semi-final, bout {semi.bout_id}, " in text(asked)
    assert f"Voided: Final, bout {final.bout_id}, " in text(asked)
    assert await roll(lists) == before

    await lists.gm.press(asked, "Confirm")
    assert [f.match.title for f in await fixtures(lists) if old in f.match.knights] == [
        "Quarter-final"
    ]
    won = lists.query("SELECT won FROM totals WHERE knight_id = ? AND tourneys_only", old)
    assert won == [(0,)]
    assert len(posts(lists, "is the champion")) == 2
    await check_books(lists)


async def test_a_later_bout_with_no_pass_yet_is_replaced_without_asking(lists):
    await start(lists, npcs=3, players=[lists.aldric], format="knockout")
    await lists.gm.slash("gm bout forfeit", knight="Knight 1", bout=1)
    [old_final] = await fixtures(lists, "Final")
    assert "Confirm" not in buttons(await lists.gm.slash("gm bout reverse", bout=2))
    [final] = await fixtures(lists, "Final")
    assert final.match.knights != old_final.match.knights
    assert live_bouts(lists) == [final.bout_id]


async def test_reversing_the_final_moves_the_title(lists):
    await start(lists, npcs=2, format="knockout")
    old = (await roll(lists)).event.champion_id
    await lists.gm.slash("gm bout reverse", bout=1)
    titles = [await titles_of(lists.yard.db.reader, lists.guild.id, k) for k in (old, 3 - old)]
    assert titles == [[], ["Champion of Midsummer"]]
    assert f"**{await champion(lists)}** is the champion" in text(card(lists))
    await check_books(lists)


async def test_a_void_knockout_bout_is_ridden_again(lists):
    await start(lists, npcs=2, format="knockout")
    await void(lists, bout=1)
    [final] = await fixtures(lists)
    assert (final.bout_id, final.match.was_ridden) == (2, True)
    await check_books(lists)


async def test_a_void_swiss_bout_counts_for_nothing_and_later_pairings_stand(lists):
    await start(lists, npcs=4, format="swiss")
    later = await fixtures(lists, "Round 2")
    await void(lists, bout=1)
    assert await fixtures(lists, "Round 2") == later
    assert (await fixtures(lists))[0].match.result.points == (0, 0)
    await check_books(lists)


async def test_undoing_the_finals_last_pass_takes_back_the_title_until_it_is_ridden(lists):
    players = [lists.aldric, lists.maud]
    await start(lists, players=players, format="knockout")
    await ride_open_bouts(lists, *players)
    await lists.gm.slash("gm bout undo", bout=1)
    assert "waiting for 1 bout" in text(card(lists))
    assert (await roll(lists)).event.champion_id is None
    await ride_open_bouts(lists, *players)
    assert await champion(lists)
    await check_books(lists)


async def test_a_walkover_is_reversed_like_any_bout(lists):
    await start(lists, npcs=4, format="round_robin", hold=True)
    await confirm(lists.gm, "gm tourney withdraw", knight="Knight 1")
    await lists.gm.slash("gm tourney release")
    [walkover] = [fixture for fixture in await fixtures(lists) if fixture.staged]
    await lists.gm.slash("gm bout reverse", bout=walkover.bout_id)
    assert (await roll(lists)).fixtures[walkover.match.key].match.points_of(1) == 10
    await check_books(lists)


async def final_ridden_and_a_qualifying_bout_undone(lists):
    """Maud and Aldric qualified by forfeits, and Maud's bout goes on again."""
    await start(lists, npcs=2, players=[lists.aldric, lists.maud], rounds=1, contest="d20")
    for bout, loser in enumerate(["Knight 1", "Knight 2", "Maud"], start=1):
        await lists.gm.slash("gm bout forfeit", bout=bout, knight=loser)
    asked = await lists.gm.slash("gm bout undo", bout=2)
    assert "At risk: Final, bout 3, Aldric against Maud" in text(asked)
    await lists.gm.press(asked, "Confirm")
    assert (await roll(lists)).event.champion_id is None


async def test_a_final_stands_if_a_qualifying_bout_that_is_undone_ends_as_before(lists):
    await final_ridden_and_a_qualifying_bout_undone(lists)
    await lists.gm.slash("gm bout forfeit", bout=2, knight="Knight 2")
    assert [final.bout_id for final in await fixtures(lists, "Final")] == [3]
    assert await champion(lists) == "Aldric"
    await check_books(lists)


async def test_a_final_is_voided_if_a_qualifying_bout_that_is_undone_ends_otherwise(lists):
    await final_ridden_and_a_qualifying_bout_undone(lists)
    await lists.gm.slash("gm bout forfeit", bout=2, knight="Maud")
    assert await meetings(lists, "Final") == [{"Aldric", "Knight 2"}]
    assert live_bouts(lists) == [4]
    await check_books(lists)
