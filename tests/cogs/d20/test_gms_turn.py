from tests.fields import STOUT, checked_download, dub, gather, points, position
from tests.messages import text


async def three_stout_fighters(lists, **options):
    players = lists.aldric, lists.maud, lists.join("Odo")
    for player in players:
        await dub(lists, player.name, player, **STOUT)
    await lists.aldric.press(await gather(lists, *players, **options), "Start")
    return players


async def cast(player, spell):
    await player.choose(player.prompt, "cast")
    form = await player.press(player.prompt, "Lock in")
    await player.fill_in(form, spell=spell, lethal=["false"])


async def test_the_gm_enters_a_spells_effects_and_the_round_goes_on_with_them(lists):
    aldric, maud, odo = await three_stout_fighters(lists)
    await cast(aldric, "Sleep")
    await maud.type("attack")
    await odo.type("attack")
    call = lists.card
    assert "for a GM" in text(await aldric.press(call, "Continue"))
    await lists.gm.slash("gm knight wound", knight="Maud", damage=901)
    await lists.gm.slash("gm knight modifier", knight="Odo", modifier=-2)
    assert (await position(lists)).ridden == 0
    await lists.gm.press(call, "Continue")
    assert "GM −2" in text(lists.card)
    assert (await position(lists)).standing == [0, 2]
    await lists.gm.press(call, "Continue")
    assert (await position(lists)).ridden == 1
    await aldric.type("attack")
    await odo.type("yield")
    assert points(lists) == {"Aldric": 10, "Maud": 0, "Odo": 0}
    assert (await checked_download(lists)).end == await position(lists)


async def test_a_fighter_whom_a_spell_brings_back_attacks_in_that_round(lists):
    aldric, maud, odo = await three_stout_fighters(lists)
    await lists.gm.slash("gm knight wound", knight="Odo", damage=901)
    await cast(aldric, "Cure wounds")
    await maud.type("total defense")
    call = lists.card
    await lists.gm.slash("gm knight heal", knight="Odo", amount=500)
    await lists.gm.press(call, "Continue")
    assert len((await position(lists)).last_pass[2].result.blows) == 1
    assert "Round 2" in text(odo.prompt)
