import re

import discord
import pytest

from bot.store.guilds import DAY
from tests.support.cards import freeze_cards
from tests.support.messages import buttons, choice_buttons, is_private, is_result, text


async def ride_to_the_end(sim):
    while "Rematch" not in buttons(sim.card):
        for player in (sim.aldric, sim.maud):
            spend = [label for label in buttons(player.dms[-1]) if label.startswith("Keep it")]
            await (player.press(player.prompt, spend[0]) if spend else player.type("A B"))
    return sim.card


def tourney_points(card):
    line = next(line for line in text(card).splitlines() if line.startswith("Standings"))
    found = re.findall(r"(\w+) \*\*([+−]?\d+)\*\*", line)
    return {name: int(points.replace("−", "-")) for name, points in found}


def totals(sim):
    sql = "SELECT name, points FROM totals JOIN knights ON id = knight_id"
    return dict(sim.query(sql))


async def test_two_members_ride_a_joust_and_find_their_points_after_a_restart(sim):
    await sim.start_bout()
    points = tourney_points(await ride_to_the_end(sim))
    await sim.restart()
    standings = text(await sim.maud.slash("standings"))
    assert points.keys() == {"Aldric", "Maud"}
    for name, scored in points.items():
        assert f"{name}** · {scored} point" in standings


async def test_a_named_challenge_pings_only_the_member_challenged(sim):
    challenge = await sim.aldric.slash("joust", opponent=sim.maud)
    assert buttons(challenge) == ["Accept", "Decline", "Withdraw", "How to play"]
    assert "Helmet: beats" in text(await sim.gm.press(challenge, "How to play"))
    assert [user.id for user in challenge.response.message.mentions] == [sim.maud.id]
    assert sim.maud.dms == []


async def test_anyone_but_the_challenger_may_take_an_open_challenge(sim):
    challenge = await sim.aldric.slash("joust")
    assert "your own challenge" in text(await sim.aldric.press(challenge, "Accept"))
    await sim.gm.press(challenge, "Accept")
    assert "against **Herald**" in text(sim.aldric.prompt)
    assert buttons(challenge) == []


@pytest.mark.parametrize(
    ("who", "label"),
    [("gm", "Accept"), ("gm", "Decline"), ("gm", "Withdraw"), ("maud", "Withdraw")],
)
async def test_someone_elses_button_gets_a_private_answer_and_changes_nothing(sim, who, label):
    challenge = await sim.aldric.slash("joust", opponent=sim.maud)
    assert is_private(await getattr(sim, who).press(challenge, label))
    assert sim.query("SELECT count(*) FROM challenges") == [(1,)]
    assert sim.query("SELECT count(*) FROM bouts") == [(0,)]


@pytest.mark.parametrize(("who", "label"), [("maud", "Decline"), ("aldric", "Withdraw")])
async def test_a_challenge_can_be_called_off(sim, who, label):
    challenge = await sim.aldric.slash("joust", opponent=sim.maud)
    await getattr(sim, who).press(challenge, label)
    assert buttons(challenge) == []
    assert sim.query("SELECT count(*) FROM challenges") == [(0,)]


async def test_nobody_can_challenge_themselves_or_a_bot(sim):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    for opponent, why in ((sim.aldric, "challenge yourself"), (robot, "Bots do not ride")):
        refusal = await sim.aldric.slash("joust", opponent=opponent)
        assert is_private(refusal)
        assert why in text(refusal)
    assert sim.query("SELECT count(*) FROM knights") == [(0,)]


async def test_a_channel_where_results_could_not_be_posted_is_refused_at_the_start(sim):
    denied = discord.PermissionOverwrite(embed_links=False)
    bare = sim.guild.create_text_channel("bare", overwrites={sim.guild.default_role: denied})
    refusal = await sim.aldric.slash("joust", channel=bare)
    assert is_private(refusal)
    assert "Embed Links" in text(refusal)
    assert sim.query("SELECT count(*) FROM challenges") == [(0,)]


async def test_a_challenge_lapses_after_seven_days(sim):
    freeze_cards(sim)
    challenge = await sim.aldric.slash("joust", opponent=sim.maud)
    await sim.wait(7 * DAY + 1)
    assert "lapsed" in text(await sim.maud.press(challenge, "Accept"))


async def test_an_eleventh_open_challenge_is_refused_with_the_limit(sim):
    for _ in range(10):
        await sim.aldric.slash("joust")
    assert "at most 10 open" in text(await sim.aldric.slash("joust"))


async def test_a_friendly_says_so_beforehand_and_scores_nothing(sim):
    challenge = await sim.aldric.slash("joust", opponent=sim.maud, friendly=True)
    assert "friendly" in text(challenge)
    await sim.maud.press(challenge, "Accept")
    assert "No points were at stake" in text(await ride_to_the_end(sim))
    assert totals(sim) == {}


async def test_a_fourth_challenge_in_a_day_is_a_friendly_and_the_next_day_counts_again(sim):
    for _ in range(3):
        await sim.start_bout()
    assert "only 3 a day" in text(await sim.maud.slash("joust", opponent=sim.aldric))
    asked_again = await sim.maud.press(await sim.aldric.slash("joust"), "Accept")
    assert sim.query("SELECT count(*) FROM bouts") == [(3,)]
    await sim.maud.press(asked_again, "Accept as a friendly")
    assert "friendly" in text(sim.card)
    await sim.wait(DAY + 1)
    assert "It counts" in text(await sim.maud.slash("joust", opponent=sim.aldric))


async def test_a_rematch_is_a_new_challenge_that_only_a_rider_can_make(sim):
    await sim.start_bout()
    result = await ride_to_the_end(sim)
    assert is_private(await sim.gm.press(result, "Rematch"))
    await sim.aldric.press(await sim.maud.press(result, "Rematch"), "Accept")
    assert "Bout 2" in text(sim.card)


@pytest.mark.parametrize("by_dm", [True, False])
async def test_both_riders_pressing_rematch_start_one_bout_however_often(sim, by_dm):
    await sim.start_steady_bout()
    result = await ride_to_the_end(sim)
    shown = {player: player.dms[-1] if by_dm else result for player in (sim.maud, sim.aldric)}
    await sim.maud.press(shown[sim.maud], "Rematch")
    challenge = sim.card
    assert [user.id for user in challenge.mentions] == [sim.aldric.id]
    again = await sim.maud.press(shown[sim.maud], "Rematch")
    assert ("rematch is on offer" if by_dm else "already on offer") in text(again)
    await sim.aldric.press(shown[sim.aldric], "Rematch")
    assert sim.query("SELECT state ->> '$.terms.counted' FROM bouts WHERE live") == [(1,)]
    for player in shown:
        assert "already under way" in text(await player.press(result, "Rematch"))
    assert sim.query("SELECT count(*) FROM bouts") == [(2,)]
    assert sim.query("SELECT count(*) FROM challenges") == [(0,)]
    assert [buttons(m) for m in sim.channel.history() if m.id == challenge.id] == [[]]


async def test_a_rematch_is_ridden_by_each_players_current_knight(sim):
    await sim.start_steady_bout()
    result = await ride_to_the_end(sim)
    for player, name in ((sim.aldric, "Sir Kay"), (sim.maud, "Dame Edith")):
        asked = await player.slash("knight create", name=name)
        await player.press(asked, buttons(asked)[-1])  # A second knight, not a new name.
        await player.press(result, "Rematch")
    assert "**Sir Kay** against **Dame Edith**" in text(sim.aldric.prompt)


async def test_a_practice_bout_or_its_rematch_pressed_twice_makes_one_bout(sim):
    guide = await sim.maud.slash("help")
    await sim.maud.press(guide, "Practice bout")
    assert "already under way" in text(await sim.maud.press(guide, "Practice bout"))
    await sim.maud.concede()
    [result] = filter(is_result, sim.maud.dms)
    await sim.maud.press(result, "Rematch")
    [posted] = filter(is_result, sim.channel.history())
    assert "already under way" in text(await sim.maud.press(posted, "Rematch"))
    assert sim.query("SELECT count(*) FROM bouts") == [(2,)]


async def test_concede_says_whether_it_goes_into_the_standings(sim):
    await sim.start_steady_bout()
    assert "Nothing goes into" in text(await sim.maud.more("Concede"))
    await sim.ride_pass()
    assert "counts as a loss" in text(await sim.maud.more("Concede"))


async def test_conceding_after_a_pass_gives_the_opponent_the_win(sim):
    await sim.start_steady_bout()
    await sim.ride_pass()
    await sim.maud.concede()
    assert "Aldric wins: Maud gives up" in text(sim.card)
    assert totals(sim) == tourney_points(sim.card)
    assert totals(sim)["Aldric"] >= 10


async def test_conceding_before_the_first_pass_scores_nothing(sim):
    await sim.start_bout()
    await sim.maud.concede()
    assert "scores nothing" in text(sim.card)
    assert totals(sim) == {}


async def test_a_lone_member_rides_a_practice_bout_from_help(sim):
    guide = await sim.maud.slash("help")
    assert "D · Helmet: beats centered or lower" in text(await sim.maud.press(guide, "The chart"))
    await sim.maud.press(guide, "Practice bout")
    while "Rematch" not in buttons(sim.card):
        prompt = sim.maud.prompt
        await (
            sim.maud.pick()
            if choice_buttons(prompt)
            else sim.maud.press(prompt, buttons(prompt)[-1])
        )
    assert "Sir Dunstan the Dented" in text(sim.card)
    assert "Rematch" in buttons(sim.card)
    assert totals(sim) == {}


async def test_practice_knights_from_poor_to_legendary_are_suggested_and_ridden_against(sim):
    choices = await sim.maud.autocomplete("joust", "knight", "")
    skills = [re.search(r"of (\w+) skill", choice["name"])[1] for choice in choices]
    assert skills == ["poor", "mediocre", "fair", "good", "great", "superb", "legendary"]
    await sim.maud.slash("joust", knight=choices[-1]["value"])
    assert "Legendary skill (+4)" in text(sim.card)


async def test_two_members_with_one_display_name_get_knights_that_can_be_told_apart(sim):
    await sim.start_bout(sim.maud, sim.join("maud"))
    assert sim.query("SELECT name FROM knights ORDER BY id") == [("Maud",), ("maud 2",)]


async def test_commands_are_synced_once_each_however_often_the_bot_starts(sim):
    await sim.restart()
    names = [command.name for command in await sim.env.bot.tree.fetch_commands()]
    assert len(names) == len(set(names))
    assert {"joust", "standings", "help"} <= set(names)


async def test_the_bot_asks_for_no_privileged_intent(sim):
    assert {name for name, on in sim.env.bot.intents if on} == {"guilds", "dm_messages"}


async def test_a_member_is_in_at_most_25_challenges_at_once_practice_included(sim):
    for number in range(25):
        await sim.maud.slash("joust", knight="fair")
        if number == 19:
            await sim.wait(DAY / 24)  # For the rate limit.
    refusals = [
        await sim.maud.slash("joust", knight="fair"),
        await sim.start_bout(),
        await sim.maud.press(await sim.aldric.slash("melee"), "Join"),
    ]
    assert all("at most 25 challenges" in text(refusal) for refusal in refusals)
    await sim.maud.concede()
    assert "a friendly" in text(await sim.maud.slash("joust", knight="fair"))
