import pytest

from tests.knights import card_of, gm_knight, gm_log, settle
from tests.messages import buttons, text


async def test_a_players_numbers_wait_for_a_gm_on_a_card_that_outlives_a_restart(lists):
    await lists.aldric.slash("knight create", name="Aldric", sheet="skill legendary")
    request = lists.card
    assert "Skill: fair → **legendary**" in text(request)
    assert "Skill **fair**" in await card_of(lists, "Aldric")
    await lists.restart()
    assert "for a GM" in text(await lists.aldric.press(request, "Approve"))
    assert buttons(await lists.gm.press(request, "Approve")) == []
    assert "Skill **legendary**" in await card_of(lists, "Aldric")
    assert "approved skill legendary" in await gm_log(lists)


async def test_rejected_numbers_are_dropped(lists):
    await lists.aldric.slash("knight create", name="Aldric", sheet="armor 20")
    await lists.gm.press(lists.card, "Reject")
    card = await card_of(lists, "Aldric")
    assert "Armor **3**" in card
    assert "Waiting" not in card


async def test_a_card_approves_only_the_numbers_that_it_shows(lists):
    await lists.aldric.slash("knight create", name="Aldric", sheet="armor 4")
    modest = lists.card
    await lists.aldric.slash("knight edit", sheet="skill legendary")
    assert "Armor: 3 → **4**\nSkill: fair → **legendary**" in text(lists.card)
    assert "replaced" in text(await lists.gm.press(modest, "Approve"))
    assert "Skill **fair**" in await card_of(lists, "Aldric")


async def test_a_request_lapses_when_the_knight_changes_hands(lists):
    await lists.aldric.slash("knight create", name="Aldric", sheet="armor 4")
    request = lists.card
    await gm_knight(lists, "hand", knight="Aldric", to=lists.maud)
    assert "withdrawn" in text(await lists.gm.press(request, "Approve"))


async def test_a_gm_finds_a_waiting_request_from_the_knights_card(lists):
    await lists.aldric.slash("knight create", name="Aldric", sheet="armor 4")
    card = await lists.gm.slash("knight show", knight="Aldric")
    await lists.gm.press(await lists.gm.press(card, "Review (GM)"), "Approve")
    assert "Armor **4**" in await card_of(lists, "Aldric")


async def test_the_form_keeps_only_what_was_changed_and_a_sheet_for_each_rule_set(lists):
    await settle(lists, sheets="open")
    card = await lists.aldric.slash("knight create", name="Aldric")
    form = await lists.aldric.press(card, "Edit sheet")
    await lists.aldric.fill_in(form, fudge="Skill: +1\nArmor: 3", d20="Armor class: 20\nRide: 7")
    assert lists.query("SELECT json_extract(profile, '$.sheets') FROM knights") == [
        ('{"fudge":{"skill":"good"},"d20":{"armor_class":20}}',)
    ]
    await settle(lists, ruleset="d20")
    await lists.start_bout()
    assert "AC 20" in text(lists.card)


async def test_only_the_owner_or_a_gm_opens_the_form(lists):
    await lists.aldric.slash("knight create", name="Aldric")
    card = await lists.aldric.slash("knight show")
    assert "not your knight" in text(await lists.maud.press(card, "Edit sheet"))
    await lists.gm.fill_in(await lists.gm.press(card, "Edit sheet"), fudge="toughness 2")
    assert "Toughness **2**" in await card_of(lists, "Aldric")


async def test_where_only_a_gm_sets_numbers_a_player_sets_the_rest(lists):
    await settle(lists, sheets="gm_only")
    refused = await lists.aldric.slash("knight create", name="Aldric", sheet="armor 4")
    assert "only a GM" in text(refused)
    assert "Sable" in text(await lists.aldric.slash("knight create", name="Aldric", blazon="Sable"))
    assert "Armor **4**" in await gm_knight(lists, "edit", knight="Aldric", sheet="armor 4")


@pytest.mark.parametrize(
    ("sheet", "named"),
    [("AC: lots", "Armor class: 'lots'"), ("damage 9999d9999", "Damage: '9999d9999'")],
)
async def test_a_bad_value_is_refused_by_its_field_and_nothing_is_made(lists, sheet, named):
    assert named in text(await lists.aldric.slash("knight create", name="Aldric", sheet=sheet))
    assert lists.query("SELECT * FROM knights") == []
