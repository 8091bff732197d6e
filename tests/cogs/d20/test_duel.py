import pytest

from bot.store.guilds import DAY
from tests.fields import checked_download, dub, points, position, rule, settle_on, stout_pair
from tests.messages import buttons, menus, text


async def duel(lists, **options):
    await stout_pair(lists)
    await lists.start_bout(command="duel", **options)


async def order(player, *values, press="Lock in"):
    prompt = player.prompt
    for value in values:
        await player.choose(prompt, value)
    return await player.press(prompt, press)


async def cast(player, spell="Sleep", lethal="false", press="Lock in"):
    return await player.fill_in(
        await order(player, "cast", press=press), spell=spell, lethal=[lethal]
    )


async def test_the_challenge_shows_the_arms_and_spells_before_it_is_accepted(lists):
    challenge = await lists.aldric.slash("duel", opponent=lists.maud, arms="sharp", spells="none")
    assert "Arms are sharp" in text(challenge)
    assert "No spells are allowed" in text(challenge)
    assert "**Aldric** challenged" in text(await lists.maud.press(challenge, "Accept"))


@pytest.mark.parametrize("ruleset", ["fudge", "d20"])
async def test_repeated_orders_fight_a_duel_out_from_d20_sheets_in_either_server(lists, ruleset):
    await settle_on(lists, ruleset=ruleset)
    await dub(lists, "Aldric", lists.aldric, weapon_attack=20, hit_points=200)
    await lists.start_bout(command="duel")
    await order(lists.aldric, press="Lock in and repeat")
    await order(lists.maud, "fight_defensively", press="Lock in and repeat")
    assert "Aldric wins" in text(lists.card)
    assert points(lists) == {"Aldric": 11, "Maud": 0}
    assert (await checked_download(lists)).end == await position(lists)
    assert "to a fight" in text(await lists.maud.press(lists.card, "Rematch"))


async def test_a_spell_waits_for_the_gm_does_nothing_by_the_deadline_and_never_repeats(lists):
    await duel(lists)
    assert "one round only" in text(await cast(lists.aldric, press="Lock in and repeat"))
    await order(lists.maud, "total_defense", press="Lock in and repeat")
    assert "Aldric casts “Sleep” (nonlethal)" in text(lists.card)
    assert "defense" not in text(lists.card)
    await lists.wait(2 * DAY + 1)
    assert (await position(lists)).ridden == 1
    assert "Waiting for Aldric" in text(lists.card)


@pytest.mark.parametrize(
    ("spell", "lethal", "why"),
    [("Fireball", "true", "only nonlethal"), ("<@&1>", "false", "only letters")],
)
async def test_a_forbidden_spell_is_refused_and_nothing_is_locked(lists, spell, lethal, why):
    await duel(lists)
    assert why in text(await cast(lists.aldric, spell, lethal))
    await order(lists.maud)
    assert "For the GM" not in lists.transcript
    assert (await position(lists)).ridden == 0


async def test_the_choice_to_fight_on_outlasts_a_typed_attack_and_an_untouched_menu(lists):
    await duel(lists, arms="sharp")
    await order(lists.maud, "total_defense", press="Lock in and repeat")
    await lists.gm.slash("gm knight wound", knight="Aldric", damage=500)
    await order(lists.aldric, "attack+fight_on")
    await lists.aldric.type("attack")
    await order(lists.aldric)
    fight = await position(lists)
    assert (fight.ridden, fight.outcome) == (3, None)
    await lists.aldric.type("yield")
    assert (await checked_download(lists)).end.outcome.winner == 1


async def test_a_fighter_newly_at_half_is_asked_to_choose_and_not_yielded_by_an_attack(lists):
    await duel(lists, arms="sharp")
    await order(lists.maud)
    await lists.gm.slash("gm knight wound", knight="Aldric", damage=500)
    assert "and fight on" in text(await lists.aldric.type("attack"))
    assert "and fight on" in text(await order(lists.aldric))
    assert (await position(lists)).ridden == 0


async def test_a_locked_order_to_fight_on_is_what_a_fresh_prompt_shows(lists):
    await duel(lists, arms="sharp")
    await lists.aldric.type("attack and fight on")
    [actions] = menus(await lists.aldric.press(lists.card, "Give orders"))
    assert [option.value for option in actions.options if option.default] == ["attack+fight_on"]


async def test_a_missed_order_is_an_attack(lists):
    await duel(lists)
    await lists.maud.type("total defense")
    await lists.wait(2 * DAY + 1)
    assert [turn.order.action for turn in (await position(lists)).last_pass] == [
        "attack",
        "total_defense",
    ]


async def test_conceding_while_the_gm_is_awaited_ends_the_duel(lists):
    await duel(lists)
    await order(lists.aldric)
    await order(lists.maud)
    prompt = lists.maud.prompt
    asked = await lists.maud.press(prompt, "Concede")
    await cast(lists.aldric)
    await lists.maud.press(prompt, "Lock in")
    assert "For the GM" in text(lists.card)
    await lists.maud.press(asked, "Yes, concede")
    assert points(lists) == {"Aldric": 10, "Maud": 0}
    assert (await checked_download(lists)).end.outcome.winner == 0


async def test_a_duel_with_a_practice_knight_starts_at_once_and_scores_nothing(lists):
    await lists.aldric.slash("duel", knight="Squire Wat")
    await order(lists.aldric, press="Lock in and repeat")
    assert "Download" in buttons(lists.card)
    assert points(lists) == {}


async def test_a_reversed_duel_is_won_by_the_gms_ruling(lists):
    await duel(lists)
    await lists.ride_pass("attack", "yield")
    await rule(lists, "reverse", winner="Maud")
    assert "Maud wins by the GM's ruling" in text(lists.card)
    assert points(lists) == {"Aldric": 0, "Maud": 10}


async def test_orders_may_be_left_for_the_rounds_to_come(lists):
    await duel(lists)
    await lists.aldric.slash("orders", picks="total defense; attack; yield")
    await order(lists.maud, press="Lock in and repeat")
    fought = (await checked_download(lists)).passes
    assert [ridden.last_pass[0].order.action for ridden in fought] == [
        "total_defense",
        "attack",
        "yield",
    ]


async def test_sharp_wounds_outlast_a_duel_and_bar_the_fallen_from_a_counted_melee(lists):
    await settle_on(lists, healing="gm")
    await dub(lists, "Aldric", lists.aldric, weapon_attack=99, damage="1d2+99", hit_points=900)
    await lists.start_bout(command="duel", arms="sharp")
    await order(lists.aldric, press="Lock in and repeat")
    await order(lists.maud, press="Lock in and repeat")
    assert "the GM decides their fate" in text(lists.card)
    assert "too badly hurt" in text(await lists.maud.press(await lists.gm.slash("melee"), "Join"))
    friendly = await lists.gm.slash("melee", friendly=True)
    assert "Maud" in text(await lists.maud.press(friendly, "Join"))
