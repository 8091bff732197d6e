import re

import discord
import pytest

from bot.store.guilds import DAY
from tests.messages import buttons, is_private, menus, text


async def ride_to_the_end(lists):
    while "Rematch" not in buttons(lists.card):
        for player in (lists.aldric, lists.maud):
            spend = [label for label in buttons(player.dms[-1]) if label.startswith("Keep it")]
            await (player.press(player.prompt, spend[0]) if spend else player.type("A B"))
    return lists.card


def tourney_points(card):
    line = next(line for line in text(card).splitlines() if line.startswith("Tourney points"))
    found = re.findall(r"(\w+) \*\*(−?\d+)\*\*", line)
    return {name: int(points.replace("−", "-")) for name, points in found}


def totals(lists):
    sql = "SELECT name, points FROM totals JOIN knights ON id = knight_id"
    return dict(lists.query(sql))


async def test_two_members_ride_a_joust_and_find_their_points_after_a_restart(lists):
    await lists.start_bout()
    points = tourney_points(await ride_to_the_end(lists))
    await lists.restart()
    standings = text(await lists.maud.slash("standings"))
    assert points.keys() == {"Aldric", "Maud"}
    for name, scored in points.items():
        assert f"{name}** · {scored} point" in standings


async def test_a_named_challenge_pings_only_the_member_challenged(lists):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud)
    assert buttons(challenge) == ["Accept", "Decline", "Withdraw"]
    assert [user.id for user in challenge.response.message.mentions] == [lists.maud.id]
    assert lists.maud.dms == []


async def test_anyone_but_the_challenger_may_take_an_open_challenge(lists):
    challenge = await lists.aldric.slash("joust")
    assert "your own challenge" in text(await lists.aldric.press(challenge, "Accept"))
    await lists.gm.press(challenge, "Accept")
    assert "against **Herald**" in text(lists.aldric.prompt)
    assert buttons(challenge) == []


@pytest.mark.parametrize(
    ("who", "label"),
    [("gm", "Accept"), ("gm", "Decline"), ("gm", "Withdraw"), ("maud", "Withdraw")],
)
async def test_someone_elses_button_gets_a_private_answer_and_changes_nothing(lists, who, label):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud)
    assert is_private(await getattr(lists, who).press(challenge, label))
    assert lists.query("SELECT count(*) FROM challenges") == [(1,)]
    assert lists.query("SELECT count(*) FROM bouts") == [(0,)]


@pytest.mark.parametrize(("who", "label"), [("maud", "Decline"), ("aldric", "Withdraw")])
async def test_a_challenge_can_be_called_off(lists, who, label):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud)
    await getattr(lists, who).press(challenge, label)
    assert buttons(challenge) == []
    assert lists.query("SELECT count(*) FROM challenges") == [(0,)]


async def test_nobody_can_challenge_themselves_or_a_bot(lists):
    robot = lists.guild.add_member(lists.env.create_user("Robot", bot=True))
    for opponent, why in ((lists.aldric, "challenge yourself"), (robot, "Bots do not ride")):
        refusal = await lists.aldric.slash("joust", opponent=opponent)
        assert is_private(refusal)
        assert why in text(refusal)
    assert lists.query("SELECT count(*) FROM knights") == [(0,)]


async def test_a_channel_where_results_could_not_be_posted_is_refused_at_the_start(lists):
    denied = discord.PermissionOverwrite(embed_links=False)
    bare = lists.guild.create_text_channel("bare", overwrites={lists.guild.default_role: denied})
    refusal = await lists.aldric.slash("joust", channel=bare)
    assert is_private(refusal)
    assert "Embed Links" in text(refusal)
    assert lists.query("SELECT count(*) FROM challenges") == [(0,)]


async def test_a_challenge_lapses_after_seven_days(lists):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud)
    await lists.wait(7 * DAY + 1)
    assert "lapsed" in text(await lists.maud.press(challenge, "Accept"))


async def test_an_eleventh_open_challenge_is_refused_with_the_limit(lists):
    for _ in range(10):
        await lists.aldric.slash("joust")
    assert "at most 10 open" in text(await lists.aldric.slash("joust"))


async def test_a_friendly_says_so_beforehand_and_scores_nothing(lists):
    challenge = await lists.aldric.slash("joust", opponent=lists.maud, friendly=True)
    assert "friendly" in text(challenge)
    await lists.maud.press(challenge, "Accept")
    assert "No points were at stake" in text(await ride_to_the_end(lists))
    assert totals(lists) == {}


async def test_a_fourth_challenge_in_a_day_is_a_friendly_and_the_next_day_counts_again(lists):
    for _ in range(3):
        await lists.start_bout()
    assert "only 3 a day" in text(await lists.maud.slash("joust", opponent=lists.aldric))
    asked_again = await lists.maud.press(await lists.aldric.slash("joust"), "Accept")
    assert lists.query("SELECT count(*) FROM bouts") == [(3,)]
    await lists.maud.press(asked_again, "Accept as a friendly")
    assert "friendly" in text(lists.card)
    await lists.wait(DAY + 1)
    assert "It counts" in text(await lists.maud.slash("joust", opponent=lists.aldric))


async def test_a_rematch_is_a_new_challenge_that_only_a_rider_can_make(lists):
    await lists.start_bout()
    result = await ride_to_the_end(lists)
    assert is_private(await lists.gm.press(result, "Rematch"))
    await lists.aldric.press(await lists.maud.press(result, "Rematch"), "Accept")
    assert "Bout 2" in text(lists.card)


async def test_both_riders_pressing_rematch_make_one_challenge(lists):
    await lists.start_bout()
    result = await ride_to_the_end(lists)
    await lists.maud.press(result, "Rematch")
    assert "already on offer" in text(await lists.aldric.press(result, "Rematch"))
    assert lists.query("SELECT count(*) FROM challenges") == [(1,)]


async def concede(player):
    await player.press(await player.press(player.prompt, "Concede"), "Yes, concede")


async def test_conceding_after_a_pass_gives_the_opponent_the_win(lists):
    await lists.start_steady_bout()
    await lists.ride_pass()
    await concede(lists.maud)
    assert "Aldric wins: Maud gives up" in text(lists.card)
    assert totals(lists) == tourney_points(lists.card)
    assert totals(lists)["Aldric"] >= 10


async def test_conceding_before_the_first_pass_scores_nothing(lists):
    await lists.start_bout()
    await concede(lists.maud)
    assert "scores nothing" in text(lists.card)
    assert totals(lists) == {}


async def test_a_lone_member_rides_a_practice_bout_from_help(lists):
    guide = await lists.maud.slash("help")
    assert "D · Helmet: Beats centered or lower" in text(await lists.maud.press(guide, "The chart"))
    await lists.maud.press(guide, "Practice bout")
    while menus(lists.maud.dms[-1]) or "Keep it and retire" in buttons(lists.maud.dms[-1]):
        await lists.maud.press(lists.maud.prompt, buttons(lists.maud.prompt)[1])
    assert "Sir Osric of the Ford" in text(lists.card)
    assert "Rematch" in buttons(lists.card)
    assert totals(lists) == {}


async def test_practice_knights_from_poor_to_legendary_are_suggested_and_ridden_against(lists):
    choices = await lists.maud.autocomplete("joust", "knight", "")
    skills = [re.search(r"of (\w+) skill", choice["name"])[1] for choice in choices]
    assert skills == ["poor", "mediocre", "fair", "good", "great", "superb", "legendary"]
    await lists.maud.slash("joust", knight=choices[-1]["value"])
    assert "Legendary skill (+4)" in text(lists.card)


async def test_two_members_with_one_display_name_get_knights_that_can_be_told_apart(lists):
    await lists.start_bout(lists.maud, lists.join("maud"))
    assert lists.query("SELECT name FROM knights ORDER BY id") == [("Maud",), ("maud 2",)]


async def test_commands_are_synced_once_each_however_often_the_bot_starts(lists):
    await lists.restart()
    names = [command.name for command in await lists.env.bot.tree.fetch_commands()]
    assert len(names) == len(set(names))
    assert {"joust", "standings", "help"} <= set(names)


async def test_the_bot_asks_for_no_privileged_intent(lists):
    assert {name for name, on in lists.env.bot.intents if on} == {"guilds", "dm_messages"}


async def test_a_member_is_in_at_most_25_challenges_at_once_practice_included(lists):
    for _ in range(25):
        await lists.maud.slash("joust", knight="fair")
    refusals = [
        await lists.maud.slash("joust", knight="fair"),
        await lists.start_bout(),
        await lists.maud.press(await lists.aldric.slash("melee"), "Join"),
    ]
    assert all("at most 25 challenges" in text(refusal) for refusal in refusals)
    await concede(lists.maud)
    assert "a friendly" in text(await lists.maud.slash("joust", knight="fair"))
