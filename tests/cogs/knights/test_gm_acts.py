import pytest

from bot.store.guilds import DAY
from tests import tourneys
from tests.knights import (
    BODY_BLOW,
    card_of,
    dub_both,
    finish,
    gm_knight,
    gm_log,
    settle,
    start_bloody_bout,
    strike_maud,
)
from tests.marshals import deadline_on
from tests.messages import buttons, is_private, text

ACTS = {
    "create": {"name": "New"},
    "edit": {"knight": "Maud", "sheet": "armor 0"},
    "hand": {"knight": "Maud"},
    "retire": {"knight": "Maud"},
    "wound": {"knight": "Maud", "damage": 3},
    "heal": {"knight": "Maud"},
    "fudge_points": {"knight": "Maud"},
    "crest": {"knight": "Maud"},
    "modifier": {"knight": "Maud", "modifier": 1},
    "sharpen": {"knight": "Maud"},
    "fame": {"knight": "Maud"},
}


async def test_every_act_is_refused_to_a_player(lists):
    await lists.start_bout()
    for act, options in ACTS.items():
        assert "for a GM" in text(await lists.aldric.slash(f"gm knight {act}", **options))
    assert lists.query("SELECT * FROM gm_log") == []


async def test_a_wound_goes_to_every_bout_and_the_campaign_unless_a_bout_is_named(lists):
    await settle(lists, healing="gm")
    await lists.start_bout()
    await lists.start_bout(friendly=True)
    await gm_knight(lists, "wound", knight="Maud", damage=3, reason="A fall on the stairs")
    assert "The GM dealt Maud 3 damage" in text(lists.card)
    assert "A fall on the stairs" in await gm_log(lists)
    await gm_knight(lists, "heal", knight="Maud", bout=2)
    card = await card_of(lists, "Maud")
    for line in ("Between events: hurt", "In bout 1: hurt", "In bout 2: unhurt"):
        assert line in card


async def test_an_act_that_would_change_nothing_says_why_and_is_not_logged(lists):
    await lists.maud.slash("knight create", name="Maud")
    assert "starts each event fresh" in await gm_knight(lists, "wound", knight="Maud", damage=3)
    assert "in no bout" in await gm_knight(lists, "modifier", knight="Maud", modifier=1)
    await lists.start_bout()
    assert "Maud is unhurt" in await gm_knight(lists, "heal", knight="Maud")
    assert "crest" in await gm_knight(lists, "crest", knight="Maud")
    assert "not in bout 1" in await gm_knight(lists, "heal", knight="Squire Wat", bout=1)
    assert lists.query("SELECT * FROM gm_log") == []


async def test_a_disabling_wound_ends_the_bout(lists):
    await lists.start_bout()
    await gm_knight(lists, "wound", knight="Maud", damage=7)
    assert "Maud is too hurt to ride on" in text(lists.card)


async def test_a_modifier_lasts_for_one_pass(lists):
    await lists.start_steady_bout()
    await gm_knight(lists, "modifier", knight="Maud", modifier=1)
    assert "GM +1" in text(await lists.ride_pass())
    assert "GM +1" not in text(await lists.ride_pass())


async def test_a_crest_from_the_gm_lasts_for_its_bout(lists):
    await settle(lists, healing="daily")
    await dub_both(lists, maud="crest no")
    await lists.start_bout()
    await gm_knight(lists, "crest", knight="Maud")
    card = await card_of(lists, "Maud")
    assert "Between events: unhurt · 1 Fudge point · no crest" in card
    assert "In bout 1: unhurt · 1 Fudge point\n" in card


async def test_a_wound_between_rounds_lasts_through_the_tourney(lists):
    await tourneys.start(lists, players=[lists.aldric, lists.maud])
    await gm_knight(lists, "wound", knight="Maud", damage=3)
    assert "In tourney 1: hurt" in await card_of(lists, "Maud")


async def test_a_sharpened_lance_is_secret_until_it_draws_blood(lists):
    await dub_both(lists)
    assert is_private(await lists.gm.slash("gm knight sharpen", knight="Aldric"))
    await start_bloody_bout(lists)
    seen = [await card_of(lists, "Aldric"), await gm_log(lists), *map(text, lists.maud.dms)]
    assert "sharpen" not in "".join([*seen, lists.transcript]).lower()
    assert "sharpened" in text(await lists.ride_pass(BODY_BLOW))
    assert "sharpened" in await gm_log(lists)
    await finish(lists)
    assert "sharpened" not in text(await strike_maud(lists))


async def test_a_sharpened_lance_that_armor_stops_stays_secret(lists):
    await dub_both(lists, maud="armor 20")
    await gm_knight(lists, "sharpen", knight="Aldric")
    await strike_maud(lists)
    assert "sharpen" not in lists.transcript + await gm_log(lists)
    assert "already sharpened" in await gm_knight(lists, "sharpen", knight="Aldric")


@pytest.mark.parametrize("blunted", [True, False])
async def test_neither_a_blunted_lance_nor_a_friendly_gives_the_secret_away(lists, blunted):
    await dub_both(lists)
    await gm_knight(lists, "sharpen", knight="Aldric")
    if blunted:
        await gm_knight(lists, "sharpen", knight="Aldric", blunt=True)
    assert "Hurt" in text(await strike_maud(lists, friendly=not blunted))
    assert "sharpen" not in lists.transcript + await gm_log(lists)


async def test_an_npc_picks_by_themselves_or_waits_for_their_gm(lists):
    await dub_both(lists)
    await gm_knight(lists, "create", name="Black Knight", picks="gm", temperament="brutal")
    assert "brutal" not in await card_of(lists, "Black Knight")
    await lists.gm.slash("gm bout start", first="Aldric", second="Black Knight")
    await lists.aldric.type("center centered")
    assert lists.query("SELECT * FROM passes") == []
    assert "You are **Black Knight**" in text(lists.gm.prompt)
    await gm_knight(lists, "edit", knight="Black Knight", picks="self")
    assert len(lists.query("SELECT * FROM passes")) == 1


async def test_a_new_player_gets_the_knight_without_the_last_ones_pick(lists):
    await lists.start_bout()
    await lists.maud.type("helmet raise")
    await gm_knight(lists, "hand", knight="Maud", to=lists.gm)
    assert "Locked" not in text(lists.gm.prompt)
    await lists.aldric.type("center centered")
    assert lists.query("SELECT * FROM passes") == []
    await lists.gm.type("base lower")
    assert len(lists.query("SELECT * FROM passes")) == 1


async def test_only_an_npc_has_a_temperament(lists):
    await gm_knight(lists, "create", name="Black Knight", temperament="wary", picks="gm")
    await gm_knight(lists, "hand", knight="Black", to=lists.maud)
    habits = "SELECT json_extract(profile, '$.temperament'), handler_id FROM knights"
    assert lists.query(habits) == [(None, None)]
    assert "for NPCs" in await gm_knight(lists, "edit", knight="Black", temperament="wary")


async def grant_fame(lists, days):
    lists.random.seed({1: 2, 4: 0}[days])
    told = await gm_knight(lists, "fame", knight="Maud")
    assert f"shows **{days}**" in told
    return told


async def test_fame_does_not_stack_and_the_later_end_stands(lists):
    await dub_both(lists)
    assert "+2" not in await grant_fame(lists, 4)
    assert "stands" in await grant_fame(lists, 1)
    await lists.wait(4 * DAY - 60)
    assert "Fame" in await card_of(lists, "Maud")
    await lists.wait(120)
    assert "Fame" not in await card_of(lists, "Maud")


async def test_fame_fades_by_game_days_where_the_gm_keeps_the_calendar(lists):
    await settle(lists, healing="gm", ruleset="d20")
    await dub_both(lists)
    await grant_fame(lists, 1)
    await lists.wait(2 * DAY)
    assert "Charisma-based skill checks. It ends in 1 game day" in await card_of(lists, "Maud")
    await lists.gm.slash("gm days")
    assert "Fame" not in await card_of(lists, "Maud")


async def test_a_champions_card_grants_fame_once_and_their_own_card_shows_the_title(lists):
    await tourneys.start(lists, npcs=2, format="knockout")
    [card] = [m for m in lists.channel.history() if "Grant fame" in buttons(m)]
    assert "for a GM" in text(await lists.maud.press(card, "Grant fame"))
    assert "The d4 shows" in text(await lists.gm.press(card, "Grant fame"))
    assert "has had fame" in text(await lists.gm.press(card, "Grant fame"))
    assert "Champion of Midsummer" in await card_of(lists, await tourneys.champion(lists))


async def test_a_practice_knight_named_by_skill_is_the_one_who_is_riding(lists):
    await lists.aldric.slash("joust", knight="fair")
    assert "In bout 1: hurt" in await gm_knight(lists, "wound", knight="fair", damage=3)
    assert "In bout 1: hurt" in await card_of(lists, "fair")


async def test_a_practice_knight_who_has_never_ridden_can_be_given_a_lasting_wound(lists):
    await lists.gm.slash("gm campaign")
    await gm_knight(lists, "wound", knight="good", damage=3)
    assert "Between events: hurt" in await card_of(lists, "Dame Ysolde")


async def test_the_log_says_what_a_gm_changed_of_a_knight(lists):
    await gm_knight(lists, "create", name="Rook", blazon="Sable")
    await gm_knight(lists, "edit", knight="Rook", name="Raven", remove="blazon", body_blows=False)
    assert "changed Raven's name, blazon, body blows." in await gm_log(lists)


async def test_handing_a_knight_over_does_not_cut_an_extension_short(lists):
    await lists.start_bout()
    await lists.gm.slash("gm bout extend", by="7 days")
    extended = deadline_on(lists.card)
    await gm_knight(lists, "hand", knight="Maud", to=lists.join("Isolde"))
    assert "new player" in text(lists.card)
    assert deadline_on(lists.card) == extended
