"""One order on foot covers up to three rounds, which are told in one post."""

from random import Random
from statistics import median

import pytest

from bot.rules.d20.melee.fight import Melee
from bot.rules.d20.melee.rules import MeleeRules
from bot.rules.d20.sheet import D20Sheet
from bot.rules.dice import SeededDice
from bot.service.bouts import lifecycle, picks
from bot.service.bouts.queries import find
from bot.service.bouts.views import SeatRef
from bot.service.context import Actor
from bot.store import knights, passes
from bot.store.guilds import DAY
from tests.support.d20 import (
    STOUT,
    add_d20_knight,
    checked_download,
    gather,
    position,
    rule,
    save_settings,
    stout_pair,
)
from tests.support.messages import buttons, count_words, dice_of, text

SURE = {"weapon_attack": 99, "damage": "1d2+20", "threat": 20, "multiplier": 2}


async def attack(*players):
    for player in players:
        if "Against whom?" in text(shown := await player.tap("attack")):
            shown = await player.choose(shown, "anyone")
        if "Arms are sharp" in text(shown):
            await player.choose(shown, "false")


def results(sim):
    return [card for card in sim.channel.history() if "· Round" in text(card)]


async def test_one_tap_each_fights_three_rounds_told_in_one_post_with_every_die_behind_it(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    assert "Rounds 1–3" in text(sim.aldric.prompt)
    await attack(sim.aldric, sim.maud)
    [card] = results(sim)
    assert (await position(sim)).ridden == 3
    assert "leads" in card.embeds[0].title
    assert "d20" not in text(card)
    dice = await dice_of(sim.gm, card)
    assert dice.count("🎯") == 6
    assert all(f"Round {number} · Maud" in dice for number in (1, 2, 3))
    assert "Rounds 4–6" in text(sim.maud.prompt)


async def test_open_dice_shows_all_three_rounds_in_the_post(sim):
    await save_settings(sim, open_dice=True)
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await attack(sim.aldric, sim.maud)
    assert text(sim.card).count("🎯") == 6


async def test_an_npc_picks_for_each_round_of_a_players_order(sim):
    await add_d20_knight(sim, "Aldric", sim.aldric, **STOUT)
    await add_d20_knight(sim, "Guard", **STOUT)
    await sim.aldric.slash("duel", knight="Guard")
    await attack(sim.aldric)
    assert ((await position(sim)).ridden, len(results(sim))) == (3, 1)


async def test_the_order_stops_at_half_health(sim):
    await add_d20_knight(sim, "Aldric", sim.aldric, **STOUT, **SURE)
    await add_d20_knight(sim, "Maud", sim.maud, hit_points=200)
    await sim.start_bout(command="duel")
    await sim.gm.slash("gm knight wound", knight="Maud", damage=90)
    await attack(sim.aldric, sim.maud)
    assert (await position(sim)).ridden == 1
    assert "Aldric leads on health" in sim.card.embeds[0].title
    assert "Rounds 2–4" in text(sim.maud.prompt)


async def test_the_order_stops_when_its_target_falls(sim):
    odo = sim.join("Odo")
    await add_d20_knight(sim, "Aldric", sim.aldric, **STOUT)
    await add_d20_knight(sim, "Maud", sim.maud, **STOUT)
    await sim.aldric.press(await gather(sim, sim.aldric, sim.maud, odo), "Start")
    await sim.aldric.tap("attack", "2")
    await attack(sim.maud)
    await odo.type("yield")
    fight = await position(sim)
    assert (fight.ridden, fight.last_pass[0].order.target) == (1, 2)
    await attack(sim.aldric, sim.maud)
    assert (await position(sim)).ridden == 4


async def test_undo_takes_back_one_round_and_the_download_verifies(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await attack(sim.aldric, sim.maud)
    card = sim.card
    await rule(sim, "undo")
    assert (await position(sim)).ridden == 2
    assert "undone round 3." in await dice_of(sim.maud, card)
    await sim.ride_pass("attack", "yield")
    replayed = await checked_download(sim)
    assert (len(replayed.passes), len(replayed.proof.undone)) == (3, 1)


async def test_one_deadline_covers_the_three_rounds(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await attack(sim.maud)
    await sim.wait(2 * DAY + 1)
    assert (await position(sim)).ridden == 3
    assert "Waiting for Maud" in text(sim.card)


async def test_a_bout_stored_without_the_term_asks_for_every_round(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    async with sim.services.transaction(sim.guild.id) as tx:
        await tx.db.run("UPDATE bouts SET state = json_remove(state, '$.terms.rounds_per_order')")
    await sim.restart()
    await attack(sim.aldric, sim.maud)
    assert (await position(sim)).ridden == 1


@pytest.mark.parametrize("arms", ["blunted", "sharp"])
async def test_a_duels_prompts_and_results_are_short(sim, arms):
    await sim.start_bout(command="duel", arms=arms)
    while not (await position(sim)).outcome:
        prompt = sim.maud.prompt
        assert count_words(" ".join([text(prompt), *buttons(prompt)])) <= 90
        await attack(sim.aldric, sim.maud)
        assert count_words(text(sim.card)) <= 70
    assert " wins " in sim.card.embeds[0].title


async def test_a_modifier_is_for_one_round_and_its_reason_is_told_with_it(sim):
    await stout_pair(sim)
    await sim.start_bout(command="duel")
    await sim.gm.slash("gm knight modifier", knight="Maud", modifier=-2, reason="Mud *everywhere*")
    await attack(sim.aldric, sim.maud)
    assert r"Maud −2: Mud \*everywhere\*" in text(sim.card)
    assert (await dice_of(sim.maud, sim.card)).count("GM −2), needs") in (1, 2)
    await attack(sim.aldric, sim.maud)
    assert "Mud" not in text(sim.card)


async def replies_in_a_duel(sim, seed, **changed_terms):
    """Fights a quiet duel of default sheets and orders. Returns each player's replies, and it."""
    services, guild_id, chance = sim.services, sim.guild.id, Random(seed)
    sim.random.seed(seed)
    async with services.transaction(guild_id) as tx:
        terms = lifecycle.terms_under((await tx.guild()).settings, sim.channel.id, counted=False)
        terms = terms.replace(quiet=True, **changed_terms)
        pair = [await knights.named(tx.db, guild_id, name) for name in ("Aldric", "Maud")]
        start = Melee.start(MeleeRules(), [D20Sheet()] * 2)
        bout = await lifecycle.open_bout(tx, start, pair, terms, in_thread=False)
    replies = 0
    while bout.state.status.live:
        replies += 1
        for seat, player in enumerate((sim.aldric, sim.maud)):
            order = chance.choice(bout.position.default_orders(seat)).model_dump(mode="json")
            ref = SeatRef(bout.id, seat, bout.state.revision)
            await picks.lock(services, Actor(guild_id, player.id, ""), ref, order)
        bout = await find(services.db.reader, guild_id, bout.id)
    return replies, bout


async def quiet_pair(sim):
    for player in (sim.aldric, sim.maud):
        await add_d20_knight(sim, player.name, player)
        await player.slash("orders", dms=False)


async def test_the_median_duel_takes_four_replies_at_most_on_the_rules_own_dice(sim):
    await quiet_pair(sim)
    duels = [await replies_in_a_duel(sim, seed) for seed in range(61)]
    assert median(replies for replies, _ in duels) <= 4
    assert median(bout.position.ridden for _, bout in duels) >= 8
    for _, bout in duels[:10]:
        fight = Melee.start(MeleeRules(), [D20Sheet()] * 2)
        for record in await passes.standing(sim.services.db.reader, bout.id):
            orders = [turn.order for turn in record.last_pass]
            dice = SeededDice(bytes.fromhex(bout.state.seeds[0].secret), fight.ridden + 1, orders)
            fight = fight.ride(orders, [0, 0], dice)
        assert fight == bout.position
