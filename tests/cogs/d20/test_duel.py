import pytest

from bot.store.guilds import DAY
from tests.support.d20 import (
    add_d20_knight,
    checked_download,
    points,
    position,
    rule,
    save_settings,
    stout_pair,
)
from tests.support.messages import buttons, text


async def duel(sim, **options):
    await stout_pair(sim)
    await sim.start_bout(command="duel", **options)


async def order(player, *values, repeat=False):
    prompt = await player.more("Repeat an order") if repeat else None
    return await player.tap(*values or ["attack"], prompt=prompt)


async def cast(player, spell="Sleep", lethal="false", repeat=False):
    form = await order(player, "cast", repeat=repeat)
    return await player.fill_in(form, spell=spell, lethal=[lethal])


async def test_the_challenge_shows_the_arms_and_spells_before_it_is_accepted(sim):
    challenge = await sim.aldric.slash("duel", opponent=sim.maud, arms="sharp", spells="none")
    assert "Arms are sharp" in text(challenge)
    assert "No spells are allowed" in text(challenge)
    assert "accepted the challenge of Aldric." in text(await sim.maud.press(challenge, "Accept"))


@pytest.mark.parametrize("ruleset", ["fudge", "d20"])
async def test_repeated_orders_fight_a_duel_out_from_d20_sheets_in_either_server(sim, ruleset):
    await save_settings(sim, ruleset=ruleset)
    await add_d20_knight(sim, "Aldric", sim.aldric, weapon_attack=20, hit_points=200)
    await sim.start_bout(command="duel")
    await order(sim.aldric, repeat=True)
    await order(sim.maud, "fight_defensively", repeat=True)
    assert "Aldric wins" in text(sim.card)
    assert points(sim) == {"Aldric": 11, "Maud": 0}
    assert (await checked_download(sim)).end == await position(sim)
    assert "to a fight" in text(await sim.maud.press(sim.card, "Rematch"))


async def test_a_spell_waits_for_the_gm_does_nothing_by_the_deadline_and_never_repeats(sim):
    await duel(sim)
    assert "always" not in text(await cast(sim.aldric, repeat=True))
    await order(sim.maud, "total_defense", repeat=True)
    assert "Aldric casts “Sleep” (nonlethal)" in text(sim.card)
    assert "defense" not in text(sim.card)
    await sim.wait(2 * DAY + 1)
    assert (await position(sim)).ridden == 1
    assert "Waiting for Aldric" in text(sim.card)


@pytest.mark.parametrize(
    ("spell", "lethal", "why"),
    [("Fireball", "true", "only nonlethal"), ("<@&1>", "false", "only letters")],
)
async def test_a_forbidden_spell_is_refused_and_nothing_is_locked(sim, spell, lethal, why):
    await duel(sim)
    assert why in text(await cast(sim.aldric, spell, lethal))
    await order(sim.maud)
    assert "For the GM" not in sim.transcript
    assert (await position(sim)).ridden == 0


async def test_the_choice_to_fight_on_outlasts_a_typed_attack(sim):
    await duel(sim, arms="sharp")
    await order(sim.maud, "total_defense", "false", repeat=True)
    await sim.gm.slash("gm knight wound", knight="Aldric", damage=500)
    assert "Half your hit points are gone" in text(await order(sim.aldric))
    await order(sim.aldric, "attack+fight_on")
    await sim.aldric.type("attack")
    assert "you fight on and risk your life" in text(sim.aldric.prompt)
    await order(sim.aldric, "attack+fight_on")
    fight = await position(sim)
    assert (fight.ridden, fight.outcome) == (9, None)
    await sim.aldric.type("yield")
    assert (await checked_download(sim)).end.outcome.winner == 1


async def test_a_fighter_newly_at_half_is_asked_to_choose_and_not_yielded_by_an_attack(sim):
    await duel(sim, arms="sharp")
    await order(sim.maud, "attack", "false")
    await sim.gm.slash("gm knight wound", knight="Aldric", damage=500)
    assert "and fight on" in text(await sim.aldric.type("attack"))
    assert "Half your hit points are gone" in text(await order(sim.aldric))
    assert (await position(sim)).ridden == 0


async def test_a_locked_order_to_fight_on_is_what_a_fresh_prompt_shows(sim):
    await duel(sim, arms="sharp")
    await sim.aldric.type("attack and fight on")
    shown = await sim.aldric.press(sim.card, "Give orders")
    assert "Locked in: **attack, and fight on" in text(shown)


async def test_a_missed_order_is_an_attack(sim):
    await duel(sim)
    await sim.maud.type("total defense")
    await sim.wait(2 * DAY + 1)
    assert [turn.order.action for turn in (await position(sim)).last_pass] == [
        "attack",
        "total_defense",
    ]


async def test_conceding_while_the_gm_is_awaited_ends_the_duel(sim):
    await duel(sim)
    await order(sim.aldric)
    await order(sim.maud)
    asked = await sim.maud.more("Concede")
    await cast(sim.aldric)
    await sim.maud.type("attack")
    assert "For the GM" in text(sim.card)
    await sim.maud.press(asked, "Yes, concede")
    assert points(sim) == {"Aldric": 10, "Maud": 0}
    assert (await checked_download(sim)).end.outcome.winner == 0


async def test_a_duel_with_a_practice_knight_starts_at_once_and_scores_nothing(sim):
    await sim.aldric.slash("duel", knight="Squire Wat")
    await order(sim.aldric, repeat=True)
    assert "Download" in buttons(sim.card)
    assert points(sim) == {}


async def test_a_reversed_duel_is_won_by_the_gms_ruling(sim):
    await duel(sim)
    await sim.ride_pass("attack", "attack")
    await sim.ride_pass("attack", "yield")
    await rule(sim, "reverse", winner="Maud")
    assert "Maud wins by the GM's ruling" in text(sim.card)
    assert points(sim) == {"Aldric": 0, "Maud": 10}


async def test_orders_may_be_left_for_the_rounds_to_come(sim):
    await duel(sim)
    await sim.aldric.slash("orders", picks="total defense; attack; yield")
    await order(sim.maud, repeat=True)
    fought = (await checked_download(sim)).passes
    assert [ridden.last_pass[0].order.action for ridden in fought] == [
        "total_defense",
        "attack",
        "yield",
    ]


async def test_sharp_wounds_outlast_a_duel_and_bar_the_fallen_from_a_counted_melee(sim):
    await save_settings(sim, healing="gm")
    await add_d20_knight(
        sim, "Aldric", sim.aldric, weapon_attack=99, damage="1d2+99", hit_points=900
    )
    await sim.start_bout(command="duel", arms="sharp")
    await order(sim.aldric, "attack", "false", repeat=True)
    await order(sim.maud, "attack", "false", repeat=True)
    assert "the GM decides their fate" in text(sim.card)
    assert "too badly hurt" in text(await sim.maud.press(await sim.gm.slash("melee"), "Join"))
    friendly = await sim.gm.slash("melee", friendly=True)
    assert "Maud" in text(await sim.maud.press(friendly, "Join"))
