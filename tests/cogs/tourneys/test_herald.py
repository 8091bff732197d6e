"""What someone learns who reads only the tourney's channel."""

import re
from itertools import pairwise
from random import Random

import discord
import pytest

from bot.odds import squire
from bot.odds.temperament import Temperament, habit_mix
from bot.rules.catalog import CONTESTS
from bot.rules.dice import SeededDice
from bot.rules.joust import Ties
from bot.service.autopick import draw
from bot.store import knights
from bot.store.knights import Knight, Profile
from tests.support.gm import gm
from tests.support.messages import dice_of, text
from tests.support.tourneys import (
    card,
    champion,
    create,
    field_of,
    fixtures,
    live_bouts,
    load_tourney,
    posts,
    ride_open_bouts,
    riders,
    start,
)


def chances_on(message):
    listed = re.findall(r"\*\*([\d.]+)%\*\* (.+)", field_of(message, "Chances of the title"))
    return {name: float(share) / 100 for share, name in listed}


def passes_told(sim, bout_id):
    return posts(sim, f"Bout {bout_id} · ")


def passes_ridden(sim, bout_id):
    return sim.query("SELECT count(*) FROM passes WHERE bout_id = ? AND NOT undone", bout_id)[0][0]


async def add_knights(sim, skills, temperaments=None):
    async with sim.services.transaction(sim.guild.id) as tx:
        for name, skill in skills.items():
            temperament = (temperaments or {}).get(name)
            profile = Profile(sheets={"fudge": {"skill": skill}}, temperament=temperament)
            await knights.add(tx.db, Knight(guild_id=sim.guild.id, name=name, profile=profile))


async def concede_to_the_end(sim):
    """The GM ends each bout that waits for a player, which is far quicker than riding it."""
    while live := live_bouts(sim):
        await gm(sim, "bout forfeit", bout=live[0], knight=riders(sim, live[0])[0])


@pytest.mark.parametrize(
    ("format", "contest"),
    [
        ("points", "fudge"),
        ("knockout", "melee"),
        ("round_robin", "d20"),
        ("swiss", "fudge"),
        ("double_elimination", "d20"),
        ("", "grand_melee"),
    ],
)
async def test_the_channel_tells_who_leads_who_rides_next_and_how_it_ended(sim, format, contest):
    await start(sim, npcs=6, contest=contest, **({"format": format} if format else {}))
    loaded, recaps = await load_tourney(sim), posts(sim, " recap\n")
    assert len(recaps) == len({fixture.match.round for fixture in loaded.fixtures.values()})
    announced = "\n".join(field_of(m, "Next") for m in [*posts(sim, "the draw"), *recaps])
    for match in loaded.state.matches:
        if len(match.knights) == 2:
            assert " against ".join(loaded.names[k] for k in match.knights) in announced
    standings = [re.search("lead|can still win|ride off|day belongs", text(m)) for m in recaps]
    # Of a winners' and a losers' round that end together, the second says how things stand.
    assert all(map(any, pairwise(standings)) if format == "double_elimination" else standings)
    assert f"The day belongs to **{await champion(sim)}**" in text(recaps[-1])
    last = (await fixtures(sim))[-1]
    if last.match.is_elimination or last.match.is_melee:
        assert re.search(f"🏆.*{await champion(sim)}", text(passes_told(sim, last.bout_id)[-1]))
    else:
        assert f"1 · {await champion(sim)}" in field_of(recaps[-1], "The table")
    assert "is the champion" in text(sim.card)


async def test_players_results_are_linked_lines_gathered_in_one_post_a_round(sim):
    kay = sim.join("Kay")
    await start(sim, npcs=5, players=[sim.aldric, sim.maud, kay], format="knockout")
    for count, player in enumerate([sim.aldric, sim.maud], start=1):
        [thread] = [t for t in sim.channel.threads if player.name in t.name]
        bout_id = int(re.match(r"Bout (\d+)", thread.name)[1])
        await gm(sim, "bout forfeit", bout=bout_id, knight=player.name)
        [news] = posts(sim, "news from the lists")
        link = f"[bout {bout_id}](https://discord.com/channels/{sim.guild.id}/{thread.id})"
        assert f"has a walkover from {player.name} · {link}" in text(news)
        assert text(news).count("•") == count
        assert posts(sim, "recap") == []
    assert all(message.mentions == [] for message in sim.channel.history())


async def test_news_outlasts_its_rounds_recap_as_members_may_have_reacted_to_it(sim):
    members = [sim.join(f"Player {number}") for number in range(7)]
    await start(sim, players=members, format="knockout")
    [news] = posts(sim, "news from the lists")
    await ride_open_bouts(sim, *members)
    [recap] = posts(sim, "quarter-final recap")
    assert posts(sim, "news from the lists")[0].id == news.id
    assert (news.content, recap.mentions) == (f"<@{members[0].id}>", [])


async def test_an_npcs_final_is_told_pass_by_pass_with_pictures_and_dice(sim):
    await sim.set_pictures("animated")
    await start(sim, npcs=2, format="knockout")
    told = passes_told(sim, 1)
    assert [m.attachments[0].filename for m in told] == [
        f"pass-{number}.gif" for number in range(1, passes_ridden(sim, 1) + 1)
    ]
    assert "Pass 1" in await dice_of(sim.maud, told[0])


async def test_a_players_final_is_told_as_it_is_ridden_and_an_undo_takes_the_pass_back(sim):
    await start(sim, players=[sim.aldric, sim.maud], format="knockout")
    [thread] = sim.channel.threads
    await sim.aldric.type("center centered")
    assert passes_told(sim, 1) == []
    await sim.maud.type("base lower")
    [told] = passes_told(sim, 1)
    assert told.embeds[0].title == thread.last_message.embeds[0].title
    assert str(thread.id) in text(told)
    await gm(sim, "bout undo", bout=1)
    assert passes_told(sim, 1) == []
    await sim.restart()
    await ride_open_bouts(sim, sim.aldric, sim.maud)
    assert len(passes_told(sim, 1)) == min(passes_ridden(sim, 1), 4)


async def test_a_final_that_runs_in_the_channel_is_not_told_twice(sim):
    async with sim.services.transaction(sim.guild.id) as tx:
        guild = await tx.guild()
        await tx.save_guild(guild.replace(settings=guild.settings.replace(tourney_threads=False)))
    await start(sim, players=[sim.aldric, sim.maud], format="knockout")
    await sim.ride_pass()
    assert len(posts(sim, "Final · Pass 1")) == 1


async def test_a_reversal_and_a_void_leave_the_channel_true(sim):
    await start(sim, npcs=4, format="knockout")
    first, names = (await fixtures(sim))[0], (await load_tourney(sim)).names
    [old_final] = await fixtures(sim, "Final")
    [loser] = set(first.match.knights) - {first.match.result.winner}
    await gm(sim, "bout reverse", bout=first.bout_id)
    [recap] = posts(sim, "semi-final recap")
    assert f"**{names[loser]}** beat {names[first.match.result.winner]} by the GM" in text(recap)
    assert names[loser] in field_of(recap, "Next")
    assert names[loser] in chances_on(recap)
    assert "by the GM's ruling" in text(passes_told(sim, first.bout_id)[-1])
    assert passes_told(sim, old_final.bout_id) == []

    [final] = await fixtures(sim, "Final")
    await gm(sim, "bout void", bout=final.bout_id)
    voided = re.compile(rf"[Bb]out ({old_final.bout_id}|{final.bout_id})\b")
    naming_them = [text(m) for m in sim.channel.history() if m.embeds and voided.search(text(m))]
    assert all("Nothing of this bout counts" in told for told in naming_them)
    [crowning] = posts(sim, "The day belongs")
    assert await champion(sim) in crowning.embeds[0].description


async def test_a_restart_and_a_later_change_repeat_nothing(sim):
    await start(sim, npcs=7, players=[sim.aldric], format="swiss")
    await ride_open_bouts(sim, sim.aldric)
    before = sim.transcript
    await sim.restart(down_for=600)
    await sim.gm.slash("gm tourney hold", rounds=False)
    assert sim.transcript.count("recap") == before.count("recap") == 1
    assert len(posts(sim, "the draw")) == 1


@pytest.mark.parametrize(
    ("format", "players"),
    [
        ("points", 6),
        ("knockout", 16),
        ("swiss", 6),
        ("double_elimination", 6),
        ("double_elimination", 16),
        ("round_robin", 16),
    ],
)
async def test_sixteen_knights_take_at_most_forty_posts(sim, format, players):
    members = [sim.join(f"Player {number}") for number in range(players)]
    await start(sim, npcs=16 - players, players=members, format=format, contest="d20")
    await concede_to_the_end(sim)
    await champion(sim)
    unridden_finals = [
        f
        for f in await fixtures(sim)
        if f.match.title.lower().endswith("final")
        if f.match.title != "Quarter-final" and not passes_told(sim, f.bout_id)
    ]
    # Each of those would have added four posts at most, had it been ridden.
    # Discord adds a line of its own for each thread, which is no post.
    told = [m for m in sim.channel.history() if m.type is not discord.MessageType.thread_created]
    assert len(posts(sim, "recap")) < len(told)
    assert len(told) + 4 * len(unridden_finals) <= 40


@pytest.mark.parametrize("starters", [13, 14])
async def test_a_round_robin_of_sixteen_with_latecomers_takes_at_most_forty_posts(sim, starters):
    members = [sim.join(f"Player {number}") for number in range(16)]
    await start(sim, players=members[:starters], format="round_robin", contest="d20")
    for member in members[starters:]:
        await member.slash("knight create", name=member.name)
        await gm(sim, "tourney add", knights=member.name)
    await concede_to_the_end(sim)
    assert f"The day belongs to **{await champion(sim)}**" in text(posts(sim, " recap\n")[-1])
    told = [m for m in sim.channel.history() if m.type is not discord.MessageType.thread_created]
    assert len(told) <= 40


async def test_npcs_bouts_add_no_posts(sim):
    await start(sim, npcs=64, format="knockout", contest="d20")
    told = [message for message in sim.channel.history() if message.id != card(sim).id]
    in_brief = [message for message in told if " · Pass " not in text(message)]
    assert len(in_brief) == len(["the draw", *range(6), "the champion"])
    assert len(told) - len(in_brief) <= 3 * 4


@pytest.mark.parametrize(
    ("npcs", "format", "byes"),
    [
        (2, "knockout", "A bye for Knight 1."),
        (2, "swiss", "A bye for Maud."),
        (32, "knockout", r"A bye for (Knight \d+, ){23}Knight \d+ and 7 more."),
    ],
)
async def test_the_draw_names_the_byes(sim, npcs, format, byes):
    await start(sim, npcs, [sim.maud], format=format, contest="d20", pace="1 minute")
    assert re.search(byes, text(posts(sim, "the draw")[0]))


async def test_a_list_that_takes_two_fields_does_not_look_cut_short(sim):
    await start(sim, [f"{'W' * 60}{n}" for n in range(16)], format="knockout", contest="d20")
    told = text(posts(sim, "round of 16 recap")[0])
    assert told.count(" · bout ") == 8
    assert "…" not in told


async def test_chances_start_with_the_last_eight(sim):
    await create(sim, npcs=12, format="knockout", contest="opposed")
    for number in range(1, 13):
        await gm(sim, "knight edit", knight=f"Knight {number}", sheet=f"joust bonus {number % 3}")
    await sim.gm.press(card(sim), "Start")
    shown = [chances_on(message) for message in posts(sim, "the draw") + posts(sim, " recap\n")]
    assert [len(chances) for chances in shown] == [0, 8, 4, 2, 0]
    assert [sum(chances.values()) for chances in shown[1:4]] == pytest.approx([1] * 3, abs=0.005)


@pytest.mark.parametrize(("npcs", "listed"), [(8, 0), (7, 7)])
async def test_chances_are_left_out_when_all_are_equal(sim, npcs, listed):
    await start(sim, npcs=npcs, format="knockout", contest="opposed")
    assert len(chances_on(posts(sim, "the draw")[0])) == listed


async def test_fights_on_foot_have_no_chances_but_say_who_is_still_in(sim):
    await start(sim, npcs=4, format="knockout", contest="melee")
    assert "%" not in sim.transcript
    [recap] = posts(sim, "semi-final recap")
    assert re.match(r"\*\*Knight . and Knight .\*\* can still win", recap.embeds[0].description)


async def test_a_final_on_foot_names_its_winner_and_tells_each_hit(sim):
    await start(sim, npcs=2, format="knockout", contest="melee")
    [final] = passes_told(sim, 1)
    assert final.embeds[0].title.startswith(f"🏆 {await champion(sim)} wins")
    dealt = re.findall(rf"{await champion(sim)} hits for (\d+)", text(final))
    assert sum(map(int, dealt)) > 30
    assert "knocked out" in text(final)


async def test_a_double_eliminations_last_recap_is_never_behind_an_earlier_one(sim):
    members = [sim.join(f"Player {number}") for number in range(8)]
    await start(sim, npcs=8, players=members, format="double_elimination", contest="d20")
    sql = "SELECT name FROM seats JOIN knights ON id = knight_id WHERE bout_id = ?"
    while live := live_bouts(sim):  # The newest first, so that rounds overtake each other.
        await gm(sim, "bout forfeit", bout=live[-1], knight=sim.query(sql, live[-1])[0][0])
        recaps = [recap.embeds[0].description for recap in posts(sim, " recap\n")]
        left = [int(n) for n in re.findall(r"(\d+) knights can still win", " ".join(recaps))]
        assert left[-1:] == sorted(left)[:1]


async def test_a_round_robins_table_only_grows_from_recap_to_recap(sim):
    await start(sim, npcs=4, players=[sim.aldric, sim.maud], format="round_robin", contest="d20")
    await add_knights(sim, {"Late": "good"})
    await gm(sim, "tourney add", knights="Late")
    await concede_to_the_end(sim)
    tables = filter(None, (field_of(recap, "The table") for recap in posts(sim, " recap\n")))
    best = [int(re.search(r"(\d+) points?", table)[1]) for table in tables]
    assert best == sorted(best)
    assert "The day belongs" in text(posts(sim, " recap\n")[-1])


async def test_a_ride_off_is_told_in_one_post(sim):
    await start(sim, players=[sim.aldric, sim.maud], format="round_robin")
    await gm(sim, "bout void", bout=1)
    await ride_open_bouts(sim, sim.aldric, sim.maud)
    [ride_off] = await fixtures(sim, "Ride-off")
    assert passes_ridden(sim, ride_off.bout_id) > len(passes_told(sim, ride_off.bout_id)) == 1


@pytest.mark.parametrize("habits", [{}, {"Ash": "showy", "Birch": "wary", "Cedar": "green"}])
async def test_chances_agree_with_bouts_ridden_by_the_rules(sim, habits):
    skills = {"Ash": "great", "Birch": "good", "Cedar": "fair"}
    await add_knights(sim, skills, habits)
    await sim.gm.slash(
        "gm tourney create", name="Yule", npcs="all", format="knockout", seeding="order_of_entry"
    )
    await sim.gm.press(sim.card, "Start")
    joust, random, mixes = CONTESTS["fudge"], Random(1), {}

    def winner(*names):
        sheets = [joust.sheet_type(skill=skills[name]) for name in names]
        position = joust.start(joust.rules_type(ties=Ties.EXTRA_PASS), sheets)
        while not position.outcome:
            key = position.knights, position.lead, position.ridden
            if key not in mixes and habits:
                seats = enumerate(Temperament(habits[name]) for name in names)
                mixes[key] = [habit_mix(position, seat, habit) for seat, habit in seats]
            mixes[key] = mixes.get(key) or squire.forecast(position).mixes
            orders = [draw(mix, random) for mix in mixes[key]]
            position = position.ride(orders, (0, 0), SeededDice(random.randbytes(32), 1, orders))
        return names[position.outcome.winner or 0]

    champions = [winner("Ash", winner("Birch", "Cedar")) for _ in range(1000)]
    ridden = {name: champions.count(name) / len(champions) for name in skills}
    assert chances_on(posts(sim, "the draw")[0]) == pytest.approx(ridden, abs=0.04)


async def test_a_plain_npc_against_a_temperament_has_no_exact_chance_so_none_is_shown(sim):
    await add_knights(sim, {"Ash": "great", "Birch": "good"}, {"Ash": "green"})
    await sim.gm.slash("gm tourney create", name="Yule", npcs="all", format="knockout")
    await sim.gm.press(sim.card, "Start")
    assert chances_on(posts(sim, "the draw")[0]) == {}


async def test_a_sharpened_lance_and_a_pick_change_no_chance(sim):
    await create(sim, players=[sim.aldric, sim.maud, sim.gm], format="knockout")
    async with sim.services.transaction(sim.guild.id) as tx:
        await knights.set_sharpened(tx.db, sim.guild.id, 2, True)
    await sim.gm.press(card(sim), "Start")
    await sim.maud.type("body centered")
    by_the_bye_alone = {"Aldric": 0.5, "Maud": 0.25, "Herald": 0.25}
    assert chances_on(posts(sim, "the draw")[0]) == by_the_bye_alone
    await ride_open_bouts(sim, sim.maud, sim.gm)
    assert chances_on(posts(sim, "the draw")[0]) == by_the_bye_alone


async def test_a_win_against_the_odds_is_called_an_upset(sim):
    await add_knights(sim, {f"Knight {n}": ("fair", "good")[n < 8] for n in range(16)})
    await sim.gm.slash(
        "gm tourney create", name="Yule", npcs="all", format="knockout", seeding="order_of_entry"
    )
    await sim.gm.press(sim.card, "Start")
    names, opening = (await load_tourney(sim)).names, await fixtures(sim, "Round of 16")
    winners = [names[fixture.match.result.winner] for fixture in opening]
    underdogs = [name for name in winners if int(name.split()[1]) >= 8]
    told = posts(sim, "round of 16 recap")[0].embeds[0].description
    assert re.match(r"An upset! \*\*(.+?)\*\*", told)[1] in underdogs
