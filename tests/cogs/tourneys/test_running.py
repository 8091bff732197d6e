import pytest

from bot.rules.tourney import Verdict
from bot.service.tourneys import entrants, respites
from bot.store.guilds import DAY
from tests.marshals import void
from tests.messages import buttons, text
from tests.tourneys import (
    card,
    champion,
    check_books,
    confirm,
    create,
    fixtures,
    live_bouts,
    posts,
    ride_open_bouts,
    roll,
    start,
)


@pytest.mark.parametrize(
    ("format", "contest", "knights", "bouts"),
    [
        ("points", "fudge", 5, 3 * 2 + 1),
        ("knockout", "fudge", 6, 5),
        ("round_robin", "fudge", 4, 6),
        ("swiss", "fudge", 6, 9),
        ("points", "d20", 4, 6 + 1),
        ("knockout", "melee", 4, 3),
    ],
)
async def test_npcs_ride_any_format_and_contest_to_a_champion(
    lists, format, contest, knights, bouts
):
    await start(lists, npcs=knights, format=format, contest=contest)
    [crowning] = posts(lists, "is the champion")
    assert f"**{await champion(lists)}** is the champion" in text(crowning)
    assert sum(fixture.match.scores for fixture in await fixtures(lists)) == bouts
    assert lists.query("SELECT DISTINCT state ->> '$.contest.kind' FROM bouts") == [(contest,)]
    assert lists.query("SELECT kind FROM timers") == []
    await check_books(lists)


async def test_one_command_a_join_and_a_start_run_a_tourney_with_the_practice_knights(lists):
    await lists.gm.slash("gm tourney create", name="Midsummer", npcs="practice", contest="d20")
    await lists.aldric.press(lists.card, "Join")
    await lists.gm.press(lists.card, "Start")
    assert "Midsummer: Qualifying round 1" in text(lists.aldric.prompt)
    await confirm(lists.aldric, "tourney leave")
    assert await champion(lists) in text(card(lists))
    await check_books(lists)


async def test_npcs_bouts_come_in_one_digest_a_round_and_a_players_has_a_thread(lists):
    await start(lists, npcs=7, players=[lists.aldric], format="swiss")
    [thread] = lists.channel.threads
    assert "Aldric" in thread.name
    [digest] = posts(lists, "Round 1")
    assert text(digest).count(" · bout ") == 3
    assert "Aldric" not in text(digest)
    await ride_open_bouts(lists, lists.aldric)
    assert len(posts(lists, "Round 1")) == len(posts(lists, "Round 2")) == 1


async def test_a_knockout_bout_opens_as_soon_as_both_its_knights_are_free(lists):
    await start(lists, npcs=7, players=[lists.aldric], format="knockout")
    [semi_final] = await fixtures(lists, "Semi-final")
    assert semi_final.match.was_ridden
    assert posts(lists, "Semi-final") == []


async def test_only_an_elimination_bout_rides_extra_passes(lists):
    await start(lists, npcs=3)
    ties = dict(lists.query("SELECT id, state ->> '$.contest.rules.ties' FROM bouts"))
    for fixture in await fixtures(lists):
        assert ties[fixture.bout_id] == ("extra_pass" if fixture.match.is_elimination else "draw")


async def test_a_ride_off_decides_the_title_and_scores_nothing(lists):
    await start(lists, players=[lists.aldric, lists.maud], format="round_robin")
    await void(lists, bout=1)
    assert "Ride-off" in text(lists.maud.prompt)
    await ride_open_bouts(lists, lists.aldric, lists.maud)
    assert await champion(lists) in ("Aldric", "Maud")
    assert lists.query("SELECT * FROM totals") == []


async def test_a_swiss_of_five_over_five_rounds_gives_each_one_bye(lists):
    await start(lists, npcs=5, format="swiss", rounds=5)
    byes = [f.match.knights[0] for f in await fixtures(lists) if f.match.is_bye]
    assert sorted(byes) == sorted((await roll(lists)).entrants)
    assert len(posts(lists, "has a bye, worth 10 in the table")) == 5
    await check_books(lists)


async def test_a_player_is_told_of_their_bye(lists):
    await start(lists, npcs=2, players=[lists.aldric], format="swiss", hold=True)
    [digest] = posts(lists, "Aldric has a bye")
    assert digest.content == f"<@{lists.aldric.id}>"


async def test_the_card_links_to_the_bouts_awaited_and_its_button_tells_whose_turn_it_is(lists):
    await start(lists, players=[lists.aldric, lists.maud])
    [thread] = lists.channel.threads
    assert f"**Aldric against Maud** · bout 1\n<#{thread.id}>" in text(card(lists))
    assert card(lists).attachments[0].filename == "table-1.png"
    await lists.aldric.type("center centered")
    assert "Waiting for Maud, until" in text(await lists.gm.press(card(lists), "Whose turn?"))
    hall = lists.guild.create_text_channel("hall")
    await lists.gm.slash("gm bout move", bout=1, channel=hall)
    assert f"<#{hall.id}>" in text(card(lists))


async def test_a_slow_pass_takes_three_rate_limited_requests(lists):
    await start(lists, players=[lists.aldric, lists.maud])
    before = len(lists.env.http_requests)
    for player in (lists.aldric, lists.maud):
        await player.pick()
        await lists.wait(DAY / 2)
    sent = [r.method for r in lists.env.http_requests[before:] if r.path.startswith("/channels")]
    assert sent == ["POST"] * 3


async def test_the_champion_is_called_gains_a_title_and_is_offered_fame(lists):
    await start(lists, players=[lists.aldric, lists.maud], format="knockout")
    await lists.gm.slash("gm bout forfeit", knight="Maud", bout=1)
    [crowning] = posts(lists, "**Aldric** is the champion")
    assert crowning.content == f"<@{lists.aldric.id}>"
    assert crowning.attachments[0].filename == "knockout-1.png"
    assert "Champion of Midsummer" in text(await lists.aldric.slash("knight show"))
    assert "That is for a GM" in text(await lists.aldric.press(crowning, "Grant fame"))
    await lists.gm.press(crowning, "Grant fame")
    assert lists.query("SELECT name FROM knights WHERE fame_until") == [("Aldric",)]


async def test_sixteen_knights_reach_a_champion_with_a_restart_in_each_round(lists):
    players = [lists.aldric, lists.maud]
    await start(lists, npcs=14, players=players, format="swiss")
    rounds = 0
    while live_bouts(lists) and rounds < 8:
        await lists.restart(down_for=DAY)
        await ride_open_bouts(lists, *players)
        rounds += 1
    assert rounds >= 4
    assert [len(posts(lists, f"Round {number}\n")) for number in (1, 2, 3, 4)] == [1] * 4
    assert len(posts(lists, f"**{await champion(lists)}** is the champion")) == 1
    await check_books(lists)


async def test_a_start_that_is_cut_short_is_taken_up_after_the_restart(lists):
    await create(lists, npcs=6, format="swiss")
    await lists.env.bot.on_shard_disconnect(0)
    await lists.gm.slash("gm tourney start")
    await lists.restart()
    assert len(posts(lists, f"**{await champion(lists)}** is the champion")) == 1


async def test_a_player_who_has_left_is_reported_when_their_bout_opens(lists):
    sign_up = await create(lists, players=[lists.aldric, lists.maud], format="knockout")
    lists.guild.remove_member(lists.maud.member)
    await lists.gm.press(sign_up, "Start")
    report = lists.channel.threads[0].last_message
    assert "The player of Maud has left the server" in text(report)
    await lists.gm.press(report, "Withdraw Maud")
    assert await champion(lists) == "Aldric"


async def lay_low(lists, *names):
    for name in names:
        await lists.gm.slash("gm knight wound", knight=name, damage=99)


async def second_round_with_unfit(lists, *names):
    """Aldric is to meet Knight 1, and Maud Knight 2."""
    players = [lists.aldric, lists.maud]
    await start(lists, npcs=2, players=players, format="round_robin", contest="d20", hold=True)
    for bout_id, name in zip(live_bouts(lists), ("Knight 1", "Knight 2"), strict=True):
        await lists.gm.slash("gm bout forfeit", bout=bout_id, knight=name)
    await lay_low(lists, *names)
    await lists.gm.slash("gm tourney release")


async def verdicts(lists):
    return [f.match.result and f.match.result.verdict for f in await fixtures(lists, "Round 2")]


async def test_an_unfit_npc_gives_a_walkover_at_once_which_is_worth_ten(lists):
    await second_round_with_unfit(lists, "Knight 1")
    assert len(posts(lists, "**Aldric** has a walkover from Knight 1")) == 1
    assert "Aldric** · 20 points" in text(await lists.aldric.slash("standings"))
    await check_books(lists)


async def test_a_players_unfit_knight_rides_once_the_gm_heals_them(lists):
    await second_round_with_unfit(lists, "Aldric")
    [call] = posts(lists, "Waiting for the GM to heal Aldric, until")
    assert call.content == f"<@{lists.gm.id}> <@{lists.aldric.id}>"
    await lists.gm.slash("gm knight heal", knight="Aldric")
    assert "Round 2" in text(lists.aldric.prompt)
    assert "heal" not in text(card(lists))


async def test_a_players_unfit_knight_has_one_deadline_which_downtime_does_not_use_up(lists):
    await second_round_with_unfit(lists, "Aldric")
    await lists.restart(down_for=5 * DAY)
    await lists.wait(2 * DAY - 60)
    assert Verdict.WALKOVER not in await verdicts(lists)
    await lists.wait(60)
    assert len(posts(lists, "**Knight 1** has a walkover from Aldric")) == 1
    assert len(posts(lists, "too hurt to ride")) == 1


async def test_a_wait_for_healing_can_be_put_off_for_the_time_that_the_bot_was_away(lists):
    await second_round_with_unfit(lists, "Aldric")
    async with lists.yard.work(lists.guild.id) as work:
        await respites.review(work, put_off_by=DAY)
    await lists.restart()
    await lists.wait(3 * DAY - 60)
    assert Verdict.WALKOVER not in await verdicts(lists)
    await lists.wait(60)
    assert Verdict.WALKOVER in await verdicts(lists)


async def test_when_neither_knight_can_ride_neither_scores(lists):
    await second_round_with_unfit(lists, "Aldric", "Knight 1")
    await lists.wait(2 * DAY)
    assert len(posts(lists, "neither could ride")) == 1
    await check_books(lists)


async def test_a_walkover_that_is_undone_is_ridden_once_the_knight_is_healed(lists):
    await second_round_with_unfit(lists, "Knight 1")
    [walkover] = [f.bout_id for f in await fixtures(lists, "Round 2") if f.staged]
    assert "too badly hurt" in text(await lists.gm.slash("gm bout undo", bout=walkover))
    await lists.gm.slash("gm knight heal", knight="Knight 1")
    await lists.gm.slash("gm bout undo", bout=walkover)
    assert await verdicts(lists) == [None, None]
    assert "Round 2" in text(lists.aldric.prompt)
    assert buttons(posts(lists, f"Bout {walkover} ")[-1])
    await check_books(lists)


async def test_a_knight_is_entered_until_the_tourney_ends(lists):
    db, guild_id = lists.yard.db.reader, lists.guild.id
    sign_up = await create(lists, players=[lists.aldric, lists.maud], format="knockout")
    assert await entrants.is_entered(db, guild_id, 1)
    assert await entrants.running_carries(db, guild_id, 1) == []
    await lists.gm.press(sign_up, "Start")
    assert await entrants.running_carries(db, guild_id, 1) == [("fudge", 1)]
    await lists.gm.slash("gm bout forfeit", knight="Maud", bout=1)
    assert not await entrants.is_entered(db, guild_id, 1)
