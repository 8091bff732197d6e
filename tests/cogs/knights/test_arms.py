from bot.heraldry.generate import generate
from bot.heraldry.reading import parse
from bot.service.knights import practice
from bot.store import knights
from tests.support.knights import gm_knight
from tests.support.messages import buttons, is_private, message_of, text


async def arms_of(sim, name):
    return (await knights.named(sim.services.db.reader, sim.guild.id, name)).arms


async def import_roster(sim, rows):
    return await sim.gm.slash("gm import", file=("roster.csv", rows.encode()))


async def test_new_knights_take_the_next_arms_however_they_are_made_and_keep_them(sim):
    await sim.aldric.slash("knight create", name="First")
    await sim.gm.press(await import_roster(sim, "Name\nSecond\nThird\n"), "Apply")
    await gm_knight(sim, "create", name="Fourth")
    await sim.aldric.slash("knight edit", name="Renamed")
    found = [await arms_of(sim, name) for name in ("Renamed", "Second", "Third", "Fourth")]
    assert found == [generate(sim.guild.id % 7919 + n) for n in range(1, 5)]


def test_the_practice_knights_have_their_own_arms():
    assert len({parse(knight.arms) for knight in practice.practice_knights(1)}) == 7


async def test_a_blazon_sets_the_arms_and_says_what_is_left_out(sim):
    typed = "Or, a lion gules chained sable"
    reply = await sim.aldric.slash("knight create", name="Leo", blazon=typed)
    assert "Left out or changed: “chained sable”." in text(reply)
    assert typed in text(reply)
    assert await arms_of(sim, "Leo") == "Or, a lion gules"


async def test_a_text_that_is_no_blazon_is_kept_and_so_are_the_earlier_arms(sim):
    await gm_knight(sim, "create", name="Rook", blazon="a white tower on black")
    reply = await gm_knight(sim, "edit", knight="Rook", blazon="Sable, a towre or")
    assert "“towre”. Did you mean “tower”?" in reply
    assert "Sable, a towre or" in reply
    assert await arms_of(sim, "Rook") == "Sable, a tower argent"


async def test_a_roster_sets_arms_and_previews_what_it_cannot_read(sim):
    preview = await import_roster(sim, "Name,Blazon\nAsh,red and white stripes\nElm,Or a lyonn\n")
    assert "Elm: The text is kept, but not drawn. I don't know the word “lyonn”" in text(preview)
    await sim.gm.press(preview, "Apply")
    assert await arms_of(sim, "Ash") == "Barry gules and argent"
    assert await arms_of(sim, "Elm") == generate(sim.guild.id % 7919 + 2)


async def test_arms_are_designed_from_menus_with_a_picture_and_change_only_on_save(sim):
    await sim.set_pictures("still")
    card = await sim.aldric.slash("knight create", name="Leo", blazon="Gules, a lion or")
    shown = await sim.aldric.press(card, "Design arms")
    assert is_private(shown)
    assert "Gules, a lion or" in text(shown)
    shown = await sim.aldric.choose(shown, "field 1")
    shown = await sim.aldric.choose(await sim.aldric.press(shown, "Band"), "ordinary 4")
    shown = await sim.aldric.choose(await sim.aldric.press(shown, "Emblem"), "charge 1")
    shown = await sim.aldric.choose(shown, "number 2")
    designed = "Azure, a chevron or between three wolves or"
    assert designed in text(shown)
    assert [picture.filename for picture in message_of(shown).attachments] == ["arms.png"]
    assert await arms_of(sim, "Leo") == "Gules, a lion or"
    assert designed in text(await sim.aldric.press(shown, "Save"))
    assert await arms_of(sim, "Leo") == designed


async def test_a_part_that_the_drawing_hides_is_named(sim):
    reply = await sim.aldric.slash(
        "knight create", name="Leo", blazon="Vert, a pale or, a pale gules"
    )
    assert "Hidden or hard to see: “a pale or”." in text(reply)


async def test_a_roster_names_a_part_that_a_drawing_hides(sim):
    preview = await import_roster(sim, "Name,Blazon\nAsh,Vert a key vert\n")
    assert "Ash: Hidden or hard to see: “a key vert”." in text(preview)


async def test_the_designer_starts_from_the_rest_of_a_text_with_an_unknown_charge(sim):
    typed = "three white wombats on green with a gold border"
    card = await sim.aldric.slash("knight create", name="Leo", blazon=typed)
    assert "Press Design arms to start from the rest" in text(card)
    shown = await sim.aldric.press(await sim.aldric.press(card, "Design arms"), "Emblem")
    shown = await sim.aldric.choose(shown, "family 1")
    assert "Vert, three lions argent, a bordure or" in text(shown)


async def test_the_designer_says_what_saving_would_drop(sim):
    card = await sim.aldric.slash(
        "knight create", name="Leo", blazon="Or, a bordure vert, a bear sable"
    )
    assert "drops" not in text(await sim.aldric.press(card, "Design arms"))
    card = await sim.aldric.slash("knight edit", blazon="Or, a bear sable holding a key gules")
    shown = await sim.aldric.press(await sim.aldric.press(card, "Design arms"), "Band")
    assert "**Save** replaces “Or, a bear sable holding a key gules”, which" in text(shown)


async def test_the_designer_names_the_arms_that_a_text_with_an_unknown_charge_left(sim):
    await sim.aldric.slash("knight create", name="Leo", blazon="Or, a lion passant gules")
    card = await sim.aldric.slash("knight edit", blazon="a white wombat on green")
    shown = await sim.aldric.press(card, "Design arms")
    assert "Vert\n\n**Save** replaces “Or, a lion passant gules”" in text(shown)


async def test_nobody_designs_another_members_arms(sim):
    await sim.aldric.slash("knight create", name="Leo")
    refused = await sim.maud.press(await sim.aldric.slash("knight show"), "Design arms")
    assert "Leo" in text(refused)
    assert not buttons(refused)


async def test_a_card_that_a_visitor_asks_for_has_only_buttons_that_they_can_use(sim):
    await sim.aldric.slash("knight create", name="Sir Kay")
    assert buttons(await sim.maud.slash("knight show", knight="Sir Kay")) == [
        "Challenge",
        "History",
    ]
    for member in (sim.aldric, sim.gm):
        assert "Design arms" in buttons(await member.slash("knight show", knight="Sir Kay"))
