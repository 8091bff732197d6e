"""A paced tourney, which the bot rides by itself with a wait between its posts."""

import re
from itertools import pairwise

import pytest

from bot.store.guilds import DAY, HOUR, MINUTE
from bot.store.tourney_models import Phase
from tests.cogs.tourneys.walk import check_agreement
from tests.support.messages import buttons, text
from tests.support.tourneys import (
    card,
    champion,
    check_standings,
    confirm,
    create,
    edit,
    fixtures,
    live_bouts,
    load_tourney,
    posts,
    ride_to_the_end,
    riders,
    start,
)


async def start_paced(sim, npcs=0, players=(), **options):
    await start(sim, npcs, players, pace="1 minute", **options)


def seconds_between_posts(sim):
    times = [post.created_at.timestamp() for post in posts(sim, "")]
    return [round(later - earlier) for earlier, later in pairwise(times)]


def passes_ridden(sim):
    return sim.query("SELECT count(*) FROM passes WHERE NOT undone")[0][0]


async def open_for_members(sim, *guests, name="Revels"):
    await sim.aldric.slash("tourney open", name=name, starts="5 minutes", pace="1 minute")
    sign_up = sim.card
    for guest in guests:
        await guest.press(sign_up, "Join")
    await sim.wait(5 * MINUTE)


async def test_32_knights_crown_a_champion_within_the_hour_and_the_channel_tells_every_bout(sim):
    sign_up = await create(sim, npcs=30, players=[sim.aldric, sim.maud], pace="1 minute")
    assert "ending about 42 minutes after the start" in text(card(sim))
    await sim.gm.press(sign_up, "Start")

    assert await ride_to_the_end(sim) < HOUR
    assert (sim.aldric.dms, sim.maud.dms, sim.channel.threads) == ([], [], [])
    assert set(seconds_between_posts(sim)) == {MINUTE}
    assert await champion(sim) in text(sim.card)
    names = (await load_tourney(sim)).names
    assert len(await fixtures(sim)) == 31
    for fixture in await fixtures(sim):
        told = posts(sim, f"Bout {fixture.bout_id} · ")
        [(ridden,)] = sim.query("SELECT count(*) FROM passes WHERE bout_id = ?", fixture.bout_id)
        featured = fixture.match.title in ("Semi-final", "Final")
        assert len(told) == (min(ridden, 4) if featured else 1)
        assert told[-1].embeds[0].title.startswith(f"🏆 {names[fixture.match.result.winner]} ")
    await check_standings(sim)


@pytest.mark.parametrize(
    ("format", "contest"),
    [
        *[("points", "fudge"), ("knockout", "melee"), ("round_robin", "d20"), ("swiss", "fudge")],
        *[("double_elimination", "d20"), ("knockout", "opposed"), (None, "grand_melee")],
    ],
)
async def test_every_format_and_contest_ends_with_one_post_in_each_wait(sim, format, contest):
    plan = {"format": format} if format else {}
    await start_paced(sim, npcs=4, players=[sim.aldric], contest=contest, **plan)
    await ride_to_the_end(sim)
    assert set(seconds_between_posts(sim)) == {MINUTE}
    assert sim.aldric.dms == []
    for fixture in await fixtures(sim):
        assert fixture.match.is_bye or posts(sim, f"Bout {fixture.bout_id} · ")
    await check_agreement(sim)


async def test_a_post_names_the_next_bout_whose_dice_wait_for_the_time_it_gives(sim):
    await start_paced(sim, npcs=8)
    for number, meeting in enumerate(["Knight 1 against Knight 8", "Knight 4 against Knight 5"], 1):
        [at] = re.findall(rf"Next\W+Quarter-final\W+{meeting}\W+<t:(\d+):R>", text(sim.card))
        await sim.wait(MINUTE - 1)
        assert sim.query("SELECT 1 FROM passes WHERE bout_id = ?", number) == []
        await sim.wait(1)
        assert f"Bout {number} · " in text(sim.card)
        assert sim.card.created_at.timestamp() == pytest.approx(int(at), abs=1)
    assert "ends about <t:" in text(card(sim))


@pytest.mark.parametrize("title", ["the draw", "quarter-final recap"])
async def test_a_recap_names_the_next_bout_once_with_its_time_and_backing(sim, title):
    await start_paced(sim, npcs=8, contest="d20")
    while not posts(sim, title):
        await sim.wait(MINUTE)
    [bout] = live_bouts(sim)
    first, second = riders(sim, bout)
    assert text(sim.card).count(f"{first} against {second}") == 1
    assert f"{first} against {second}**, <t:" in text(sim.card)
    assert "You back" in text(await sim.maud.press(sim.card, f"Back {second}"))


@pytest.mark.parametrize("members", [3, 81])
async def test_the_draw_calls_the_players_to_watch_as_far_as_one_post_can(sim, members):
    players = [sim.join(f"Rider {number}") for number in range(members)]
    await start_paced(sim, npcs=1, players=players, contest="d20")
    await sim.wait(MINUTE)
    posted = [r.json for r in sim.env.http_requests if r.method == "POST" and r.json]
    [called] = filter(None, (m.get("allowed_mentions", {}).get("users") for m in posted))
    assert called == [player.id for player in players[:80]]


async def test_a_melee_is_fought_and_told_one_round_in_each_wait(sim):
    await start_paced(sim, npcs=6, contest="grand_melee")
    for number in (1, 2, 3):
        await sim.wait(MINUTE)
        assert passes_ridden(sim) == number
        assert f"Round {number} of" in text(sim.card)
        assert f"Next, round {number + 1} of" in text(sim.card)


async def test_a_spectator_backs_the_next_bout_and_is_paid(sim):
    await start_paced(sim, players=[sim.aldric, sim.maud], contest="d20")
    draw, watcher, other = sim.card, sim.join("Odo"), sim.join("Ela")
    assert "You ride in this bout" in text(await sim.maud.press(draw, "Back Aldric"))
    await watcher.press(draw, "Back Aldric")
    await other.press(draw, "Back Maud")
    await ride_to_the_end(sim)
    [(winner,)] = sim.query("SELECT user_id FROM backings WHERE earned > 0")
    assert winner == {"Aldric": watcher.id, "Maud": other.id}[await champion(sim)]


async def test_a_gm_cannot_back_a_bout_whose_tactics_they_could_set(sim):
    await start_paced(sim, npcs=1, players=[sim.aldric], contest="d20")
    assert "cannot back" in text(await sim.gm.press(sim.card, "Back Aldric"))


async def test_nobody_picks_in_a_paced_bout(sim):
    await start_paced(sim, players=[sim.aldric, sim.maud])
    assert "Set tactics" in text(await sim.aldric.slash("orders", picks="A D", bout=1))
    await sim.ride_pass()
    assert passes_ridden(sim) == 0


async def test_hold_pauses_it_and_release_lets_it_go_on(sim):
    await start_paced(sim, npcs=8)
    assert "paused" in text(await sim.gm.slash("gm tourney hold"))
    await sim.wait(HOUR)
    assert passes_ridden(sim) == 0
    assert "paused by the GM" in text(card(sim))
    assert "go on" not in text(await sim.maud.slash("tourney show"))
    await sim.gm.slash("gm tourney release")
    assert passes_ridden(sim) == 0
    assert "Next, Quarter-final:** Knight 1 against Knight 8" in text(sim.card)
    await sim.wait(MINUTE)
    assert len(posts(sim, "🏆")) == 1
    await ride_to_the_end(sim)


async def test_with_its_rounds_held_it_asks_the_gm_once_the_round_is_told(sim):
    await start_paced(sim, npcs=4, hold=True)
    for _ in range(12):
        await sim.wait(MINUTE)
    *_, recap, held = posts(sim, "")
    assert "semi-final recap" in text(recap)
    await sim.gm.press(held, "Release")
    await ride_to_the_end(sim)


@pytest.mark.parametrize(("act", "options"), [("release", {}), ("hold", {"rounds": False})])
@pytest.mark.parametrize("waited", [0, HOUR])
async def test_the_first_bout_after_a_held_round_can_be_backed(sim, act, options, waited):
    players = [sim.aldric, sim.maud, sim.join("Odo")]
    await start_paced(sim, players=players, contest="d20", hold=True)
    while not posts(sim, "recap"):
        await sim.wait(MINUTE)
    await sim.wait(waited)
    await sim.gm.slash(f"gm tourney {act}", **options)
    assert "Next, Final:** Aldric against" in text(sim.card)
    await sim.wait(MINUTE - 1)
    assert "You back" in text(await sim.join("Ela").press(sim.card, "Back Aldric"))
    await sim.wait(1)
    assert "Final · Pass 1" in text(sim.card)


async def test_after_downtime_it_goes_on_at_its_pace(sim):
    await start_paced(sim, npcs=8)
    await sim.wait(MINUTE + 20)
    await sim.restart(down_for=HOUR)
    await ride_to_the_end(sim)
    assert sorted(set(seconds_between_posts(sim))) == [MINUTE, HOUR + MINUTE]


async def test_nothing_is_ridden_while_its_channel_refuses_posts(sim):
    await start_paced(sim, npcs=8)
    path = f"/channels/{sim.channel.id}/messages"
    sim.env.inject_error("POST", path, status=403, code=50013, times=None)
    for _ in range(5):
        await sim.wait(MINUTE)
    assert len([fixture for fixture in await fixtures(sim) if fixture.match.result]) == 1
    elsewhere = sim.guild.create_text_channel("lists")
    await sim.gm.slash("gm tourney move", channel=elsewhere)
    assert len(posts(sim, "🏆", elsewhere)) == 1
    await ride_to_the_end(sim)


async def test_an_undone_bout_is_the_next_to_be_ridden_and_is_told_once(sim):
    await start_paced(sim, npcs=8)
    await sim.wait(MINUTE)
    await sim.wait(MINUTE)
    await confirm(sim.gm, "gm bout undo", bout=1)
    *_, undone, named = map(text, posts(sim, ""))
    assert "The GM undid pass" in undone
    assert re.search("Next, .*Knight 1 against Knight 8", named)
    assert posts(sim, "Bout 1 · ") == []
    await sim.wait(MINUTE)
    assert posts(sim, "Bout 1 · ") == [sim.card]
    assert live_bouts(sim) == [3]


async def test_a_voided_bout_is_named_again_and_can_be_backed(sim):
    await start_paced(sim, players=[sim.aldric, sim.maud], contest="d20")
    await confirm(sim.gm, "gm bout void", bout=1)
    assert "You back" in text(await sim.join("Ela").press(sim.card, "Back Aldric"))
    assert sim.query("SELECT bout_id FROM backings") == [(2,)]


async def test_a_paused_bout_holds_the_tourney_until_it_is_resumed(sim):
    await start_paced(sim, npcs=8)
    await sim.gm.slash("gm bout pause", bout=1)
    await sim.wait(HOUR)
    assert passes_ridden(sim) == 0
    await sim.gm.slash("gm bout resume", bout=1)
    await sim.wait(MINUTE)
    assert posts(sim, "Bout 1 · ") == [sim.card]


async def test_bouts_start_fresh_unless_there_is_rest(sim):
    await start_paced(sim, npcs=2)
    await sim.gm.slash("gm tourney create", name="Rested", pace="1m", rest=1, npcs="all")
    await sim.gm.press(sim.card, "Start")
    assert sim.query("SELECT state ->> '$.terms.carry' FROM bouts") == [(None,), (2,)]


async def test_where_wounds_last_an_unfit_player_gives_a_walkover_with_no_wait(sim):
    await sim.gm.slash("gm settings", healing="gm")
    sign_up = await create(sim, npcs=1, players=[sim.aldric], pace="1 minute")
    await sim.gm.slash("gm knight wound", knight="Aldric", damage=9)
    await sim.gm.press(sign_up, "Start")
    await ride_to_the_end(sim)
    assert posts(sim, "**Knight 1** has a walkover from Aldric")
    assert set(seconds_between_posts(sim)) == {MINUTE}


async def test_a_knight_whom_a_correction_leaves_unfit_gives_a_walkover(sim):
    await sim.gm.slash("gm settings", healing="gm", ruleset="d20")
    await sim.gm.slash("gm rules", contest="d20", rule="passes", value="1")
    players = [sim.aldric, sim.maud, sim.join("Odo")]
    sign_up = await create(sim, players=players, format="round_robin", contest="d20", pace="1m")
    await sim.gm.slash("gm knight wound", knight="Odo", damage=29)
    await sim.gm.press(sign_up, "Start")
    await sim.gm.slash("gm knight modifier", knight="Maud", modifier=-99, bout=1)
    await sim.wait(MINUTE)
    assert "Aldric against Odo" in text(sim.card)

    await confirm(sim.gm, "gm bout undo", bout=1)
    await sim.gm.slash("gm knight modifier", knight="Maud", modifier=99, bout=1)
    await ride_to_the_end(sim)
    assert posts(sim, "**Aldric** has a walkover from Odo · bout 2")


async def test_a_repeat_is_put_off_while_the_last_is_still_running(sim):
    options = {"starts": "1 hour", "repeat": "daily", "pace": "12 hours"}
    await create(sim, players=[sim.aldric], **options)
    await sim.wait(HOUR)
    await sim.maud.press(card(sim, 2), "Join")
    due = (await load_tourney(sim, 2)).record.config.schedule.starts_at
    await sim.wait(DAY)
    second = await load_tourney(sim, 2)
    assert (second.record.phase, list(second.names.values())) == (Phase.SIGN_UP, ["Maud"])
    assert second.record.config.schedule.starts_at == due + DAY


async def test_a_repeat_waits_only_for_its_own_series_even_if_moved(sim):
    options = {"repeat": "daily", "pace": "1 day"}
    await create(sim, players=[sim.aldric], starts="1 hour", **options)
    await create(sim, players=[sim.maud], starts="2 hours", **options)
    await sim.wait(HOUR)
    await sim.maud.press(card(sim, 3), "Join")
    await edit(sim, sim.gm, 3, starts="1 hour")
    await sim.wait(HOUR)
    phases = [(await load_tourney(sim, number)).record.phase for number in (1, 2, 3)]
    assert phases == [Phase.RUNNING, Phase.RUNNING, Phase.SIGN_UP]


async def test_joining_leads_to_the_tactics(sim):
    joined = await sim.maud.press(await create(sim, pace="1 minute"), "Join")
    assert "every bout of **Maud**" in text(await sim.maud.press(joined, "Set tactics"))


async def test_a_favour_is_offered_answered_and_worn_within_the_wait(sim):
    await start_paced(sim, players=[sim.aldric, sim.maud], contest="d20")
    giver = sim.join("Ela")
    form = await giver.press(await giver.press(sim.card, "Give favour"), "Maud")
    await giver.fill_in(form, name="Lady Jeyne")
    await sim.maud.press(sim.maud.dms[-1], "Accept")
    assert "**Maud** wears the favour of Lady Jeyne" in text(sim.card)


async def test_a_members_paced_tourney_is_called_off_without_three_members(sim):
    await open_for_members(sim, sim.maud)
    assert "needs 3 members" in text(card(sim))
    assert sim.query("SELECT 1 FROM bouts") == []


async def test_members_score_by_entering_and_past_the_daily_limit_win_no_points_or_title(sim):
    await sim.gm.slash("gm settings", counted_challenges="1")
    guests = [sim.maud, sim.join("Odo"), sim.join("Ela")]
    earned = []
    for number in range(1, 5):
        await open_for_members(sim, *guests, name=f"Revels {number}")
        await ride_to_the_end(sim, number)
        earned.append((await load_tourney(sim, number)).record.config.gives_title)
    pairs = sim.query("SELECT min(knight_id), max(knight_id) FROM ledger GROUP BY bout_id")
    assert 3 <= len(pairs) == len(set(pairs))
    # Four members make six pairs, and a title takes two of them.
    assert earned[0]
    assert not all(earned)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"pace": "9 seconds"}, "from 10 seconds to 1 day"),
        ({"pace": "0 minutes"}, "from 10 seconds to 1 day"),
        ({"pace": "25h"}, "from 10 seconds to 1 day"),
        ({"pace": "30"}, "such as 90 seconds"),
        ({"pace": "30s", "deadline": "1h"}, "give a pace or a deadline"),
    ],
)
async def test_a_bad_pace_is_refused_with_what_would_work(sim, options, advice):
    assert advice in text(await sim.gm.slash("gm tourney create", name="Fête", **options))
    assert sim.query("SELECT 1 FROM tourneys") == []


async def test_a_members_pace_is_a_minute_or_more(sim):
    refusal = await sim.maud.slash("tourney open", name="Fête", starts="1h", pace="59 secs")
    assert "from 1 minute to 1 day" in text(refusal)
    assert "Set tactics" not in buttons(await create(sim))
