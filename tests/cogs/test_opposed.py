import pytest

from bot.store.guilds import DAY
from tests.support import tourneys
from tests.support.d20 import checked_download, position, rule, save_settings
from tests.support.messages import buttons, dice_of, text

TABLE = """| Difference | Result |
|---|---|
| < 6 | Glancing blow |
| 6–15 | Solid hit (−3 to the loser) |
| 16–25 | Broken lance (+7) |
| > 25 | Unhorsed |"""
LANCES_ONLY = "1+ broken lance, +1"


async def paste(sim, bands, shown=None, **numbers):
    form = await sim.gm.press(shown or await sim.gm.slash("gm rules"), "Edit bands")
    return await sim.gm.fill_in(form, bands=bands, **numbers)


async def adopt(sim, bands, **numbers):
    await save_settings(sim, ruleset="opposed")
    return await sim.gm.press(await paste(sim, bands, **numbers), "Confirm")


async def ride_the_bout(sim):
    for player in (sim.aldric, sim.maud):
        await player.press(player.prompt, "Ride the bout")


async def test_one_form_and_one_confirmation_put_a_pasted_table_to_use(sim):
    preview = await paste(sim, TABLE, dice="3d20")
    assert "**6–15** “Solid hit”: gains +3 edge\xa0(42.4%)" in text(preview)
    assert "**26+** “Unhorsed”: unhorses\xa0(7.0%)" in text(preview)
    assert "A knight with +5 wins: " in text(preview)
    assert "Solid hit" not in text(await sim.gm.slash("gm rules"))
    assert "`/joust` rides it." in text(await sim.gm.press(preview, "Confirm, and use for /joust"))
    assert "set the opposed joust's table" in text(await sim.gm.slash("gm log"))
    await sim.start_bout()
    await ride_the_bout(sim)
    assert "3d20 [" in await dice_of(sim.maud, sim.card)
    end = (await checked_download(sim)).end
    assert [band.least for band in end.rules.bands] == [6, 16, 26]
    standings = text(await sim.maud.slash("standings"))
    assert f"Aldric** · {end.tourney_points(0)} point" in standings
    chart = await sim.maud.press(await sim.maud.slash("help"), "The chart")
    assert "“Broken lance”: breaks a lance and gains +7 edge" in text(chart)


async def test_confirming_alone_leaves_the_servers_rule_set(sim):
    preview = await paste(sim, TABLE)
    assert buttons(preview) == ["Confirm, and use for /joust", "Confirm", "Edit bands"]
    assert "after `/gm settings ruleset:opposed`" in text(await sim.gm.press(preview, "Confirm"))
    assert "Solid hit" in text(await sim.gm.slash("gm rules"))
    await sim.start_bout()
    assert (await position(sim)).kind == "fudge"


async def test_a_refused_table_names_its_line_and_is_kept_to_edit(sim):
    typed = "3-6 hit\n8+ unhorsed"
    refused = await paste(sim, typed)
    assert "Line 2: there is a gap" in text(refused)
    assert list(buttons(refused)) == ["Edit bands"]
    for _ in range(2):
        form = await sim.gm.press(refused, "Edit bands")
        assert form.modal["components"][0]["component"]["value"] == typed
    assert "nothing added" in text(await paste(sim, TABLE, dice="1d20+3"))


async def test_a_draft_lapses_and_only_a_gm_saves_one(sim):
    role = sim.guild.create_role("Marshals")
    await sim.gm.slash("gm settings", role=role)
    marshal = sim.join("Marshal", roles=[role])
    form = await marshal.press(await marshal.slash("gm rules"), "Edit bands")
    theirs, own = await marshal.fill_in(form, bands=TABLE), await paste(sim, TABLE)
    await save_settings(sim, gm_role_id=None)
    assert "Saved" not in text(await marshal.press(theirs, "Confirm"))
    await sim.wait(DAY + 1)
    assert "lapsed" in text(await sim.gm.press(own, "Confirm"))
    assert "Solid hit" not in text(await sim.gm.slash("gm rules"))


async def test_a_bout_under_way_keeps_its_table_and_an_empty_form_restores_the_usual(sim):
    await adopt(sim, LANCES_ONLY, lances="2")
    await sim.start_bout()
    assert "“strong hit”" in text(await adopt(sim, "", lances=""))
    await ride_the_bout(sim)
    assert "wins on broken lances" in text(sim.card)
    assert max(score.points for score in (await checked_download(sim)).end.scores) == 2


async def test_a_bands_name_stays_text(sim):
    await adopt(sim, "1+ ~ @everyone ~ broken lance", dice="9d100", passes="1")
    await sim.start_bout()
    await ride_the_bout(sim)
    assert r"“\~ \@everyone \~ broken lance”" in text(sim.card)


async def test_an_undo_takes_back_the_edge_and_the_odds_count_a_modifier(sim):
    await adopt(sim, LANCES_ONLY, lances="0")
    await sim.start_bout()
    await sim.gm.slash("gm knight modifier", knight="Maud", modifier=50)
    odds = text(await sim.maud.slash("odds", bout=1))
    assert "GM's +50" in odds
    assert odds.endswith("Exact, if no GM steps in.")
    await sim.maud.press(sim.maud.prompt, "Ride the bout")
    await sim.aldric.press(sim.aldric.prompt, "Ride one pass")
    assert "**Maud** 1 (edge +1)" in text(sim.aldric.prompt)
    assert "no wounds" in text(await sim.gm.slash("gm knight wound", knight="Maud", damage=9))
    await rule(sim, "undo")
    assert [knight.edge for knight in (await position(sim)).knights] == [0, 0]
    await ride_the_bout(sim)
    assert len((await checked_download(sim)).proof.undone) == 1


async def test_practice_knights_and_typed_sheets_have_a_joust_bonus(sim):
    await save_settings(sim, ruleset="opposed", sheets="open", healing="daily")
    await sim.aldric.slash("knight create", name="Aldric", sheet="joust bonus +3")
    await sim.aldric.slash("joust", knight="Dame Ysolde")
    await sim.aldric.press(sim.aldric.prompt, "Ride the bout")
    assert [knight.joust_bonus for knight in (await checked_download(sim)).end.knights] == [3, 2]


@pytest.mark.parametrize(
    "format", ["points", "knockout", "double_elimination", "round_robin", "swiss"]
)
@pytest.mark.parametrize("pace", [{}, {"pace": "1m"}])
async def test_a_tourney_of_any_format_is_ridden_to_its_end(sim, format, pace):
    await tourneys.start(sim, npcs=4, contest="opposed", format=format, **pace)
    for _ in range(120):
        if not sim.query("SELECT 1 FROM tourneys WHERE phase = 'running'"):
            break
        await sim.wait(60)
    assert await tourneys.champion(sim)
    assert (await position(sim)).kind == "opposed"
    await tourneys.check_standings(sim)


async def test_a_tourney_tells_a_tie_break_as_one_and_gives_the_chances_of_the_title(sim):
    await adopt(sim, "1+ hit")
    await tourneys.start(sim, npcs=5, format="knockout")
    assert "Chances of the title" in sim.transcript
    assert " in a tie-break" in sim.transcript
    assert "on points" not in sim.transcript


async def test_a_backer_of_the_winner_is_paid(sim):
    await adopt(sim, LANCES_ONLY, lances="1")
    await sim.start_bout()
    opening, backers = sim.card, [sim.join("Odo"), sim.join("Ela")]
    for backer, name in zip(backers, ["Aldric", "Maud"], strict=True):
        await backer.press(opening, f"Back {name}")
    await ride_the_bout(sim)
    paid = backers[(await position(sim)).outcome.winner]
    assert sim.query("SELECT user_id FROM backings WHERE earned > 0") == [(paid.id,)]


async def test_the_longest_table_fits_in_its_messages(sim):
    table = "\n".join(f"{n}+ broken lance {'@' * 64} x, +10" for n in range(1, 13))
    assert "**12+**" in text(await adopt(sim, table))
    assert "**12+**" in text(await sim.gm.slash("gm rules"))
    assert "**12+**" in text(await sim.maud.press(await sim.maud.slash("help"), "The chart"))
