"""A GM's act reaches just what was meant, and a correction leaves things as if right all along."""

import pytest

from bot.store.guilds import DAY
from tests.support import tourneys
from tests.support.d20 import (
    STOUT,
    add_d20_knight,
    checked_download,
    gather,
    points,
    position,
    stout_pair,
)
from tests.support.gm import gm
from tests.support.knights import BODY_BLOW, card_of, create_both_knights, gm_log, strike_maud
from tests.support.messages import buttons, components, text
from tests.support.privacy import erase
from tests.support.tourneys import live_bouts

MELEE = {"contest": "grand_melee"}


async def cast_in_a_duel(sim, *more_taps):
    """Aldric casts and Maud defends. Returns the call for the GM."""
    form = await sim.aldric.tap("cast", *more_taps)
    await sim.aldric.fill_in(form, spell="Sleep", lethal=["false"])
    await sim.maud.tap("total_defense", *more_taps)
    return sim.card


async def enter_effect(sim, call, **answers):
    form = await sim.gm.press(call, "Enter effect")
    return text(await sim.gm.fill_in(form, **{"fighter": "Maud", **answers}))


async def health(sim, bout=1):
    return [fighter.health for fighter in (await position(sim, bout)).knights]


@pytest.mark.parametrize("by_form", [True, False])
async def test_a_spell_in_a_friendly_duel_stays_out_of_the_knights_tourney(sim, by_form):
    await stout_pair(sim)
    await tourneys.start(sim, npcs=1, players=[sim.maud], format="knockout")
    await sim.start_bout(command="duel", friendly=True)
    call = await cast_in_a_duel(sim)
    if by_form:
        await enter_effect(sim, call, damage="9", modifier="−2")
    else:
        await gm(sim, "knight wound", knight="Maud", damage=9)
        await gm(sim, "knight modifier", knight="Maud", modifier=-2)
    assert await health(sim, 2) == [900, 891]
    assert live_bouts(sim) == [1, 2]
    assert [knight.wounds for knight in (await position(sim)).knights] == [(), ()]
    assert sim.query("SELECT * FROM condition_steps WHERE change != '{}'") == []


async def test_a_spell_with_two_effects_is_announced_once(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    call = await cast_in_a_duel(sim)
    deeds = "gave Maud −2 on their next roll and dealt Maud 7 damage."
    assert f"You {deeds}" in await enter_effect(sim, call, damage="7", modifier="-2")
    assert f"The GM {deeds}" in text(sim.card)
    assert sim.transcript.count("The GM gave") == 1


async def test_a_spell_is_ruled_on_from_the_gms_list_with_no_scrolling_back(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await cast_in_a_duel(sim)
    call = await sim.gm.press(await sim.gm.slash("bouts"), "1. Review")
    assert "Aldric casts “Sleep”" in text(call)
    form = await sim.gm.press(call, "Enter effect")
    assert form.modal["components"][0]["component"]["value"] == "Maud"
    entered = await sim.gm.fill_in(form, fighter="Maud", damage="7")
    await sim.gm.press(entered, "Continue")
    assert ((await position(sim)).ridden, await health(sim)) == (1, [900, 893])


async def test_the_form_for_a_spell_refuses_what_it_cannot_use(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    call = await cast_in_a_duel(sim)
    styles = [(part.label, part.style.name) for part in components(call)]
    assert styles == [
        ("Enter effect", "primary"),
        ("Continue", "secondary"),
        ("For players", "secondary"),
    ]
    assert "for a GM" in text(await sim.aldric.press(call, "Enter effect"))
    assert "'2d6' should be a whole number" in await enter_effect(sim, call, damage="2d6")
    assert "Give damage, healing or a modifier" in await enter_effect(sim, call)
    assert "No knight in bout 1" in await enter_effect(sim, call, fighter="Odo", damage="2")
    assert await health(sim) == [900, 900]


@pytest.mark.parametrize("arms", ["blunted", "sharp"])
async def test_a_spells_effects_go_with_its_round(sim, arms):
    await gm(sim, "settings", healing="gm", ruleset="d20")
    await gm(sim, "rules", contest="melee", rule="arms", value=arms)
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await gm(sim, "knight wound", knight="Aldric", damage=5, bout=1)
    call = await cast_in_a_duel(sim, *["false"] * (arms == "sharp"))
    await enter_effect(sim, call, damage="40", modifier="-3")
    await enter_effect(sim, call, fighter="Aldric", healing="99")
    await sim.gm.press(call, "Continue")
    assert await health(sim) == [900, 860]
    assert "undid round 1 and its spells" in await gm(sim, "bout undo")
    assert await health(sim) == [895, 900]
    assert sim.query("SELECT state ->> '$.modifiers' FROM bouts") == [("[0,0]",)]
    await gm(sim, "bout forfeit", knight="Maud")
    await checked_download(sim)
    await gm(sim, "bout start", first="Aldric", second="Maud", kind="duel")
    assert await health(sim, 2) == [895 if arms == "sharp" else 900, 900]


async def test_a_mistyped_effect_is_undone_and_the_orders_stand(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    call = await cast_in_a_duel(sim)
    await enter_effect(sim, call, damage="500")
    assert "undid the spells of round 1" in await gm(sim, "bout undo")
    await enter_effect(sim, call, damage="50")
    await sim.gm.press(call, "Continue")
    assert ((await position(sim)).ridden, await health(sim)) == (1, [900, 850])


async def test_a_duel_won_by_a_spell_in_round_1_scores_until_it_is_undone(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await enter_effect(sim, await cast_in_a_duel(sim), damage="901")
    assert "never really" not in sim.transcript
    assert points(sim) == {"Aldric": 10, "Maud": 0}
    assert "Victor on foot" in await card_of(sim, "Aldric")
    await gm(sim, "bout undo")
    assert await health(sim) == [900, 900]
    await sim.maud.concede()
    assert points(sim) == {"Aldric": 0, "Maud": 0}


async def four_fighters(sim):
    players = [sim.aldric, sim.maud, sim.join("Odo"), sim.join("Una")]
    for player in players:
        await add_d20_knight(sim, player.name, player, **STOUT)
    return players


async def standing(sim):
    return (await position(sim)).standing


@pytest.mark.parametrize("how", ["withdrawn", "conceded", "erased"])
async def test_an_undo_brings_back_only_the_last_to_forfeit(sim, how):
    players = await four_fighters(sim)
    await tourneys.start(sim, players=players, **MELEE)
    if how == "withdrawn":
        await gm(sim, "tourney withdraw", knight="Aldric")
    elif how == "conceded":
        await sim.aldric.concede()
    else:
        await erase(sim.aldric, await sim.aldric.slash("privacy"))
    await players[2].type("attack")
    await gm(sim, "bout forfeit", knight="Maud")
    assert "undid the forfeit of Maud" in await gm(sim, "bout undo")
    assert await standing(sim) == [1, 2, 3]
    await gm(sim, "bout undo")
    assert (0 in await standing(sim)) == (how == "conceded")
    for player in players[how != "conceded" :]:
        if player.name != "Odo":  # His order has stood through it all.
            await player.type("attack")
    assert (await position(sim)).ridden


async def test_undoing_a_round_leaves_the_forfeit_before_it_to_be_undone_next(sim):
    players = await four_fighters(sim)
    await sim.aldric.press(await gather(sim, *players), "Start")
    await gm(sim, "bout forfeit", knight="Una")
    for player in players[:3]:
        await player.type("attack")
    while (await position(sim)).ridden:
        await gm(sim, "bout undo")
        assert await standing(sim) == [0, 1, 2]
    await gm(sim, "bout undo")
    assert await standing(sim) == [0, 1, 2, 3]


async def test_all_who_missed_one_deadline_come_back_together(sim):
    await gm(sim, "settings", missed_deadline="forfeit")
    players = await four_fighters(sim)
    await sim.aldric.press(await gather(sim, *players), "Start")
    await sim.aldric.type("attack")
    await sim.wait(2 * DAY + 1)
    assert await standing(sim) == [0]
    await gm(sim, "bout undo")
    assert await standing(sim) == [0, 1, 2, 3]


async def test_a_fighter_who_fell_and_then_withdrew_is_not_healed_back_in(sim):
    await tourneys.start(sim, players=await four_fighters(sim), **MELEE)
    await gm(sim, "knight wound", knight="Una", damage=901)
    await gm(sim, "tourney withdraw", knight="Una")
    await gm(sim, "knight heal", knight="Una")
    assert await standing(sim) == [0, 1, 2]


async def test_a_fighter_who_is_brought_back_rejoins_a_melee_that_another_has_left(sim):
    await tourneys.start(sim, players=await four_fighters(sim), **MELEE)
    await gm(sim, "tourney withdraw", knight="Aldric")
    await gm(sim, "bout forfeit", knight="Maud")
    await gm(sim, "tourney withdraw", knight="Aldric", undo=True)
    assert (live_bouts(sim), await standing(sim)) == ([1], [0, 2, 3])


async def semi_finalists(sim):
    """Ride a knockout of four. Returns the first semi-final's bout, loser and the other winner."""
    await tourneys.start(sim, npcs=4, format="knockout")
    first, second = await tourneys.fixtures(sim, "Semi-final")
    names = (await tourneys.load_tourney(sim)).names
    [loser] = set(first.match.knights) - {first.match.result.winner}
    return first.bout_id, names[loser], names[second.match.result.winner]


async def test_a_semi_final_is_not_reversed_to_a_knight_who_has_retired(sim):
    bout, loser, _ = await semi_finalists(sim)
    await gm(sim, "knight retire", knight=loser)
    before = await tourneys.load_tourney(sim)
    assert "a knight who has retired. Bring them back" in await gm(sim, "bout reverse", bout=bout)
    assert await tourneys.load_tourney(sim) == before


async def test_the_gm_is_told_that_a_retired_finalist_would_give_a_walkover(sim):
    bout, _, finalist = await semi_finalists(sim)
    await gm(sim, "knight retire", knight=finalist)
    asked = await sim.gm.slash("gm bout reverse", bout=bout)
    assert f"{finalist} has retired, and gives a walkover" in text(asked)


async def correct_with_seed(sim, act, **options):
    """Confirm a correction whose new dice let `BODY_BLOW` wound Maud as it first did."""
    asked = await sim.gm.slash(f"gm bout {act}", **options)
    question = text(asked)
    sim.random.seed(108)
    await sim.gm.press(asked, "Confirm")
    return question


@pytest.mark.parametrize("act", ["undo", "void"])
@pytest.mark.parametrize("blunted", [True, False])
async def test_a_sharpened_lance_follows_the_correction(sim, act, blunted):
    await create_both_knights(sim)
    await gm(sim, "knight sharpen", knight="Aldric", reason="A first thought")
    await gm(sim, "knight sharpen", knight="Aldric", blunt=True)
    await gm(sim, "knight sharpen", knight="Aldric")
    assert "sharpened" in text(await strike_maud(sim))
    await correct_with_seed(sim, act)
    if blunted:
        assert "blunt again" in await gm(sim, "knight sharpen", knight="Aldric", blunt=True)
    await (sim.ride_pass(BODY_BLOW) if act == "undo" else strike_maud(sim))
    aldric, maud = (await position(sim, live_bouts(sim)[0])).knights
    assert maud.wounds
    assert aldric.sharpened != blunted
    assert "blunted" not in await gm_log(sim)


async def wound_maud_and_open_her_next_bout(sim, between):
    await gm(sim, "settings", healing="daily" if between == "daily" else "gm")
    await gm(sim, "rules", rule="passes", value="1")
    await create_both_knights(sim, maud="fudge points 0")
    await strike_maud(sim)
    if between == "daily":
        await sim.wait(DAY + 1)
    elif between == "day":
        await gm(sim, "days", days=1)
    elif between == "heal":
        await gm(sim, "knight heal", knight="Maud")
    odo = sim.join("Odo")
    await sim.start_bout(odo, sim.maud)
    return odo


async def mauds_wounds(sim, bout):
    return [str(level) for level in (await position(sim, bout)).knights[1].wounds]


async def ride_the_first_bout_again(sim):
    await sim.aldric.type(BODY_BLOW)
    prompts = [m for m in sim.maud.dms if "Bout 1" in text(m) and "More" in buttons(m)]
    await sim.maud.pick("base", "lower", prompt=prompts[-1])
    assert await mauds_wounds(sim, 1) == ["hurt"]


@pytest.mark.parametrize(
    ("between", "left"), [("day", ["scratch"]), ("daily", ["scratch"]), ("heal", [])]
)
async def test_a_pass_that_is_ridden_again_keeps_its_place_in_the_calendar(sim, between, left):
    await wound_maud_and_open_her_next_bout(sim, between)
    assert await mauds_wounds(sim, 2) == left
    await correct_with_seed(sim, "undo", bout=1)
    await ride_the_first_bout_again(sim)
    assert await mauds_wounds(sim, 2) == left
    assert "🩸 hurt" not in await card_of(sim, "Maud")


async def test_a_heal_before_the_new_ride_does_not_mend_its_wound(sim):
    await gm(sim, "settings", healing="gm")
    await gm(sim, "rules", rule="passes", value="1")
    await create_both_knights(sim, maud="fudge points 0")
    await strike_maud(sim)
    await correct_with_seed(sim, "undo", bout=1)
    await gm(sim, "knight wound", knight="Maud", damage=1)
    await gm(sim, "knight heal", knight="Maud")
    await ride_the_first_bout_again(sim)
    await sim.start_bout()
    assert await mauds_wounds(sim, 2) == ["hurt"]


async def both_pick_in_the_second_bout(sim, odo):
    await odo.type("center centered")
    prompts = [m for m in sim.maud.dms if "Bout 2" in text(m) and "More" in buttons(m)]
    await sim.maud.pick("base", "lower", prompt=prompts[-1])


async def test_a_later_bout_waits_for_the_wound_and_says_why(sim):
    odo = await wound_maud_and_open_her_next_bout(sim, None)
    assert "Waits for it: bout 2, Odo against Maud" in await correct_with_seed(sim, "undo", bout=1)
    assert "waits for the wounds of bout 1" in text(odo.prompt)
    await both_pick_in_the_second_bout(sim, odo)
    assert (await position(sim, 2)).ridden == 0
    await ride_the_first_bout_again(sim)
    assert [*map(str, (await position(sim, 2)).last_pass[1].knight.wounds)] == ["hurt"]


@pytest.mark.parametrize(("act", "bout"), [("resume", 2), ("void", 1)])
async def test_a_gm_can_end_the_wait(sim, act, bout):
    odo = await wound_maud_and_open_her_next_bout(sim, None)
    await correct_with_seed(sim, "undo", bout=1)
    await both_pick_in_the_second_bout(sim, odo)
    await gm(sim, f"bout {act}", bout=bout)
    assert (await position(sim, 2)).ridden == 1


async def test_a_waiting_bout_whose_forfeit_is_undone_waits_again(sim):
    odo = await wound_maud_and_open_her_next_bout(sim, None)
    await gm(sim, "bout undo", bout=1)
    await gm(sim, "bout forfeit", bout=2, knight="Odo")
    await gm(sim, "bout undo", bout=2)
    await both_pick_in_the_second_bout(sim, odo)
    assert (await position(sim, 2)).ridden == 0
    await gm(sim, "bout void", bout=1)
    assert (await position(sim, 2)).ridden == 1


async def test_a_later_bout_that_the_gm_paused_stays_paused(sim):
    odo = await wound_maud_and_open_her_next_bout(sim, None)
    await gm(sim, "bout pause", bout=2)
    await correct_with_seed(sim, "undo", bout=1)
    await both_pick_in_the_second_bout(sim, odo)
    await ride_the_first_bout_again(sim)
    assert (await position(sim, 2)).ridden == 0
    await gm(sim, "bout resume", bout=2)
    assert (await position(sim, 2)).ridden == 1


async def test_a_spell_on_an_ally_is_not_followed_by_an_attack_on_them(sim):
    aldric, *others = await four_fighters(sim)
    await aldric.press(await gather(sim, aldric, *others, sides=2), "Start")
    await aldric.fill_in(await aldric.tap("cast", "1"), spell="Bless", lethal=["false"])
    for player in others:
        await player.type("attack")
    assert "(nonlethal) at Odo" in text(sim.card)
    await sim.gm.press(sim.card, "Continue")
    for player in others:
        await player.type("attack")
    await sim.wait(2 * DAY + 1)
    assert {blow.target for blow in (await position(sim)).last_pass[0].result.blows} <= {2, 3}
    assert (await position(sim)).ridden > 1
