"""The champion of the lists, honours, prizes, the practice ladder and the knight's card."""

import pytest

from bot.store.guilds import DAY
from tests.support import tourneys
from tests.support.gm import gm
from tests.support.messages import buttons, text
from tests.support.renown import (
    beat,
    card_of,
    champion,
    make_winner,
    newest_bout,
    ride_to_the_end,
)


async def test_the_title_goes_to_whoever_last_beat_the_champion(sim):
    una, ulf = sim.join("Una"), sim.join("Ulf")
    assert await champion(sim) is None
    await beat(sim, sim.aldric, sim.maud)
    assert "Aldric is champion of the lists" in text(sim.card)
    assert "Aldric is champion of the lists" in text(sim.maud.dms[-1])
    await beat(sim, una, ulf)
    assert "👑" not in text(sim.card)
    await beat(sim, sim.aldric, una)
    assert "Aldric keeps the title: 1 defence" in text(sim.card)
    assert await champion(sim) == ("Aldric", 1)
    assert "Champion of the lists\n1 defence" in await card_of(sim, "Aldric")
    taken = await beat(sim, ulf, sim.aldric)
    assert await champion(sim) == ("Ulf", 0)
    card = await card_of(sim, "Aldric")
    assert "Champion of the lists" not in card
    assert "Held the title" in card
    await gm(sim, "bout void", bout=taken)
    assert await champion(sim) == ("Aldric", 1)
    assert "Honours" not in await card_of(sim, "Ulf")


async def test_the_title_falls_vacant_after_14_days(sim):
    await beat(sim, sim.aldric, sim.maud)
    await sim.wait(14 * DAY - 60)
    assert await champion(sim) == ("Aldric", 0)
    await sim.wait(120)
    assert await champion(sim) is None
    await beat(sim, sim.maud, sim.join("Una"))
    assert await champion(sim) == ("Maud", 0)


async def test_a_challenge_shows_the_pairs_record_and_the_title(sim):
    await beat(sim, sim.aldric, sim.maud)
    shown = text(await sim.maud.slash("joust", opponent=sim.aldric))
    assert "Maud has won 0, drawn 0, lost 1" in shown
    assert "Aldric's title is at stake" in shown
    assert "title" not in text(await sim.maud.slash("joust", opponent=sim.aldric, friendly=True))


async def test_nothing_is_earned_from_friendlies_npcs_or_a_second_knight(sim):
    await beat(sim, sim.aldric, sim.maud, friendly=True)
    await gm(sim, "knight create", name="Second")
    await gm(sim, "knight hand", knight="Second", to=sim.aldric)
    await gm(sim, "knight create", name="Guard")
    for opponent in ("Second", "Guard"):
        await gm(sim, "bout start", first="Aldric", second=opponent)
        while sim.query("SELECT 1 FROM bouts WHERE live"):
            await sim.wait(3 * DAY)
        await make_winner(sim, newest_bout(sim), "Aldric")
    card = await card_of(sim, "Aldric")
    assert "won 2" in card
    assert "Honours" not in card
    assert await champion(sim) is None


@pytest.mark.parametrize(("skill", "upset"), [("great", True), ("fair", False)])
async def test_a_win_at_long_odds_is_an_upset_until_it_is_reversed(sim, skill, upset):
    await sim.maud.slash("knight create", name="Maud")
    await gm(sim, "knight edit", knight="Maud", sheet=f"skill {skill}, armor 5")
    sim.random.seed(15)
    await sim.start_bout()
    await ride_to_the_end(sim, sim.aldric, sim.maud)
    assert await champion(sim) == ("Aldric", 0)
    assert ("Upset against long odds" in await card_of(sim, "Aldric")) == upset
    await make_winner(sim, 1, "Maud")
    assert "Upset" not in await card_of(sim, "Aldric") + await card_of(sim, "Maud")


@pytest.mark.parametrize("by_ruling", [False, True])
async def test_a_win_that_was_not_ridden_for_is_no_upset(sim, by_ruling):
    await sim.maud.slash("knight create", name="Maud")
    await gm(sim, "knight edit", knight="Maud", sheet="skill legendary, armor 5")
    sim.random.seed(10)
    await sim.start_bout()
    await sim.ride_pass()
    await gm(sim, "bout forfeit", knight="Aldric" if by_ruling else "Maud")
    if by_ruling:
        await make_winner(sim, 1, "Aldric")
    card = await card_of(sim, "Aldric")
    assert "First victory" in card
    assert "Upset" not in card


async def test_the_practice_ladder_is_climbed_in_order_for_no_points(sim):
    await sim.aldric.slash("joust", knight="Squire Wat")
    await make_winner(sim, await ride_to_the_end(sim, sim.aldric), "Aldric")
    card = await sim.aldric.slash("knight show")
    assert "0 of 7 beaten\nNext: Sir Dunstan the Dented" in text(card)
    assert "Sir Dunstan" in text(await sim.aldric.press(card, "Practise"))
    assert "already under way" in text(await sim.aldric.press(card, "Practise"))
    await make_winner(sim, await ride_to_the_end(sim, sim.aldric), "Aldric")
    assert "Sir Osric" in text(await sim.aldric.press(sim.card, "Next opponent"))
    card = await card_of(sim, "Aldric")
    assert "2 of 7 beaten" in card
    assert "No counted bouts yet" in card
    assert "Honours" not in card


async def test_the_card_challenges_and_shows_what_waits(sim):
    card = await sim.aldric.slash("knight create", name="Aldric")
    assert {"Challenge", "Practise", "Design arms", "What waits"} <= set(buttons(card))
    assert "Practise" not in buttons(await sim.gm.slash("gm knight edit", knight="Aldric"))
    assert "anyone who dares" in text(await sim.aldric.press(card, "Challenge"))
    public = await sim.maud.slash("knight show", knight="Aldric")
    await sim.aldric.press(await sim.maud.press(public, "Challenge"), "Accept")
    assert "Bout 1" in buttons(await sim.aldric.press(card, "What waits"))
    assert "to answer" in await card_of(sim, "Aldric")


async def test_a_prize_stays_on_the_card_until_a_gm_takes_it_back(sim):
    await sim.aldric.slash("knight create", name="Aldric")
    assert "points, a prize, or both" in await gm(sim, "award", knight="Aldric", prize=" ")
    assert "at most 80" in await gm(sim, "award", knight="Aldric", prize="x" * 81)
    given = await sim.gm.slash("gm award", knight="Aldric", prize="A *golden* spur")
    await gm(sim, "season")
    assert "Prizes\nA \\*golden\\* spur" in await card_of(sim, "Aldric")
    await sim.maud.press(given, "Take back the prize (GM)")
    assert "Prizes" in await card_of(sim, "Aldric")
    await sim.gm.press(given, "Take back the prize (GM)")
    assert "Prizes" not in await card_of(sim, "Aldric")


async def test_a_tourneys_prize_follows_its_champion(sim):
    await tourneys.start(sim, npcs=2, format="knockout", prize="A hawk")
    assert "Prize\nA hawk" in text(tourneys.card(sim))
    winner = await tourneys.champion(sim)
    [(loser,)] = sim.query("SELECT name FROM knights WHERE name != ?", winner)
    assert "Prizes\nA hawk" in await card_of(sim, winner)
    await make_winner(sim, newest_bout(sim), loser)
    assert "Prizes" not in await card_of(sim, winner)
    assert "Prizes\nA hawk" in await card_of(sim, loser)
