"""A typed name reaches the knight who was meant, or the bot asks."""

import pytest

from tests.support.d20 import add_npcs
from tests.support.gm import finish_steady_bout, gm, table
from tests.support.knights import card_of, gm_knight
from tests.support.messages import buttons, text


async def create(sim, *names):
    for name in names:
        await gm_knight(sim, "create", name=name)


async def award(sim, typed):
    return await gm(sim, "award", knight=typed, points=3, reason="Valour")


def entrants(sim):
    rows = sim.query(
        "SELECT name FROM entrants JOIN knights ON knights.id = knight_id ORDER BY name"
    )
    return [name for [name] in rows]


async def test_every_knight_is_reached_from_a_plain_keyboard(sim):
    typed = {
        "Éowyn": "eowyn",
        "⚔️Ulf": "ulf",
        "Søren Þórsson": "soren thorsson",
        "Иван": "ivan",
        "ᴋᴀʏ": "kay",
        "D’Arcy-Smith": "darcy smith",
        "🐉": "dragon",
        "Sir Bors de Ganis": "bors",
    }
    await create(sim, *typed)
    for name, plain in typed.items():
        offered = await sim.gm.autocomplete("gm award", "knight", plain[:3])
        assert [choice["value"] for choice in offered] == [name]
        assert f"awards {name} 3" in await award(sim, plain)
    await gm_knight(sim, "retire", knight="eowyn")
    assert await gm_knight(sim, "retire", knight="eowyn", undo=True) == "Éowyn rides again."
    await gm_knight(sim, "retire", knight="bors")
    [offered] = await sim.gm.autocomplete("gm knight retire", "knight", "bor")
    assert offered["name"] == "Sir Bors de Ganis · retired"
    assert "rides again" in await gm_knight(sim, "retire", knight="bors", undo=True)


@pytest.mark.parametrize(
    "names",
    [["Maud's Squire"], ["Maudlin"], ["Squire of Maud"], ["Dame Maud", "Maud Smith"]],
)
async def test_an_act_never_lands_on_a_guess(sim, names):
    await create(sim, *names)
    for asked in (await award(sim, "Maud"), await gm_knight(sim, "retire", knight="Maud")):
        assert f"Do you mean {' or '.join(names)}?" in asked
    assert await table(sim) == {}
    assert sim.query("SELECT sum(retired) FROM knights") == [(0,)]


async def test_the_knight_who_was_meant_is_one_press_away(sim):
    await create(sim, "Maud's Squire", "Maudlin")
    asked = await sim.gm.slash("gm award", knight="Maud", points=3, reason="Valour")
    await sim.gm.press(asked, "Maudlin")
    assert await table(sim) == {"Maudlin": (3, 0, 0, 0)}


async def test_a_look_takes_the_only_similar_name(sim):
    await create(sim, "Maudlin")
    assert "\nMaudlin\n" in await card_of(sim, "maud")


async def test_a_suggestions_label_works_as_its_value(sim):
    await create(sim, "Kay", "Red · Blue")
    for choice in await sim.gm.autocomplete("knight show", "knight", ""):
        assert choice["value"] in (await card_of(sim, choice["name"])).splitlines()
    assert "awards Kay 3" in await award(sim, "Kay · NPC")
    [rule, *_] = await sim.gm.autocomplete("gm rules", "rule", "passes")
    await gm(sim, "rules", rule=rule["name"], value="5")
    assert "5" in await gm(sim, "log")


async def test_a_name_with_a_comma_stays_whole_in_a_list(sim):
    await create(sim, "Kay", "Guy, Lord of Dampierre", "Bors", "Salt and Pepper")
    await sim.aldric.slash("knight create", name="Guy")
    knights = "Kay · NPC, Guy, Lord of Dampierre, salt and pepper and Bors"
    await gm(sim, "tourney create", name="May", knights=knights)
    assert entrants(sim) == ["Bors", "Guy, Lord of Dampierre", "Kay", "Salt and Pepper"]


async def test_a_list_with_two_readings_asks_for_semicolons(sim):
    await create(sim, "Kay", "Guy", "Bors", "Guy, Bors")
    assert "semicolons" in await gm(sim, "tourney create", name="May", knights="Kay, Guy, Bors")
    await gm(sim, "tourney create", name="May", knights="Kay; Guy, Bors")
    assert entrants(sim) == ["Guy, Bors", "Kay"]


async def test_a_melee_takes_names_in_the_same_way(sim):
    await create(sim, "Éowyn", "Guard 1", "Guard 2", "Guard Captain")
    card = await sim.gm.slash("melee")
    assert "Guard Captain" not in text(await add_npcs(sim.gm, card, names="eowyn, guard"))
    assert "Each for themselves · 3" in text(sim.card)


def knights_of(sim, player):
    return sim.query("SELECT id, name FROM knights WHERE owner_id = ? ORDER BY id", player.id)


async def test_creating_the_knight_that_one_already_rides_fills_them_in(sim):
    await finish_steady_bout(sim)
    assert "Sable" in text(await sim.aldric.slash("knight create", name="Aldric", blazon="Sable"))
    assert knights_of(sim, sim.aldric) == [(1, "Aldric")]
    assert "already exists" in text(await sim.aldric.slash("knight create", name="aldric"))


async def test_a_new_name_after_a_first_joust_offers_to_rename(sim):
    await finish_steady_bout(sim)
    asked = await sim.aldric.slash("knight create", name="Sir Kay", blazon="Sable")
    assert "Sable" in text(await sim.aldric.press(asked, "Rename Aldric"))
    assert knights_of(sim, sim.aldric) == [(1, "Sir Kay")]
    await sim.maud.press(await sim.maud.slash("knight create", name="Enid"), "Make another knight")
    await sim.maud.slash("knight create", name="Elaine")
    assert knights_of(sim, sim.maud) == [(2, "Maud"), (3, "Enid"), (4, "Elaine")]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Jean-Luc", "jeanluc"), ("Müller", "mueller"), ("Sir Gawain", "gawian"), ("李白", "li bai")],
)
async def test_a_misspelt_name_is_offered_and_not_acted_on(sim, name, typed):
    await gm_knight(sim, "create", name=name)
    asked = await sim.gm.slash("gm award", knight=typed, points=3, reason="Valour")
    assert (buttons(asked), sim.query("SELECT * FROM ledger")) == ([name], [])


async def test_a_mention_means_that_members_knight(sim):
    maud = f"<@{sim.maud.id}>"
    assert "has no knight yet" in await award(sim, maud)
    await sim.maud.slash("knight create", name="Dame Ela")
    assert "awards Dame Ela 3" in await award(sim, maud)
    await sim.maud.slash("knight create", name="Sir Odo")
    asked = await sim.gm.slash("gm award", knight=maud, prize="A rose")
    assert "Sir Odo wins a prize" in text(await sim.gm.press(asked, "Sir Odo"))
    assert "No knight here" in await award(sim, f"<@{'9' * 19}>")
