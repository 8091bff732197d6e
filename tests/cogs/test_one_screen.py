"""The bot answers where the player is: in the message that they tap, or else by DM."""

import pytest

from bot.service.screens import SECONDS_OPEN
from bot.ui.text import channel_url
from tests.support.d20 import gather
from tests.support.gm import gm
from tests.support.messages import buttons, is_private, message_of, text

LATER = SECONDS_OPEN + 1


def limited_requests(sim):
    paths = (request.path for request in sim.env.http_requests)
    return sum(not path.startswith(("/interactions", "/webhooks")) for path in paths)


def pictures(shown):
    return [picture.filename for picture in message_of(shown).attachments]


async def ride_by_taps(sim):
    await sim.aldric.pick()
    return await sim.maud.pick("base", "lower")


async def test_two_friends_ride_a_bout_and_its_rematch_in_one_message_each(sim):
    await sim.set_pictures("animated")
    await sim.start_steady_bout()
    players = sim.aldric, sim.maud
    for number in (1, 2, 3):
        before = limited_requests(sim)
        await ride_by_taps(sim)
        assert limited_requests(sim) == before + 1
        for player in players:
            assert pictures(player.dms[0]) == [f"pass-{number}.gif"]
    assert all("champion of the lists" in text(player.dms[0]) for player in players)
    assert "on offer" in text(await sim.maud.press(sim.maud.dms[0], "Rematch"))
    await sim.aldric.press(sim.aldric.dms[0], "Rematch")
    for player in players:
        assert "Bout 2" in text(player.prompt)
        assert pictures(player.prompt) == []
    await ride_by_taps(sim)
    assert [pictures(message) for player in players for message in player.dms] == [
        ["pass-1.gif"]
    ] * 2


async def test_a_pass_is_drawn_once_and_stays_through_the_next_taps(sim, monkeypatch):
    await sim.set_pictures("animated")
    await sim.start_steady_bout()
    jobs, draw = [], sim.process_pool.draw
    monkeypatch.setattr(sim.process_pool, "draw", lambda job: jobs.append(job) or draw(job))
    await ride_by_taps(sim)
    [picture] = sim.aldric.prompt.attachments
    await sim.aldric.pick()
    assert "Locked in" in text(sim.aldric.prompt)
    assert sim.aldric.prompt.attachments == [picture]
    assert sim.aldric.prompt.embeds[0].image.url.endswith("pass-1.gif")
    assert pictures(await sim.maud.press(sim.card, "Choose technique")) == ["pass-1.gif"]
    assert len(jobs) == 1


async def test_a_server_without_pictures_has_none_in_its_dms(sim):
    await sim.start_steady_bout()
    assert pictures(await ride_by_taps(sim)) == []


async def test_by_post_a_pass_takes_the_result_and_one_dm(sim):
    await sim.start_steady_bout()
    await sim.aldric.pick()
    await sim.wait(LATER)
    before = limited_requests(sim)
    assert "Pass 2" in text(await sim.maud.pick("base", "lower"))
    await sim.wait(LATER)
    assert limited_requests(sim) == before + 2
    assert (len(sim.aldric.dms), len(sim.maud.dms)) == (2, 1)


@pytest.mark.parametrize(("deadline", "seconds"), [("1 day", SECONDS_OPEN), ("1 minute", 30)])
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_dm_follows_a_prompt_that_notified_nobody(sim, deadline, seconds, restarts):
    await sim.start_steady_bout(deadline=deadline)
    await ride_by_taps(sim)
    if restarts:
        await sim.restart()
    await sim.wait(seconds - 10)
    assert len(sim.aldric.dms) == 1
    await sim.wait(11)
    assert (len(sim.aldric.dms), len(sim.maud.dms)) == (2, 1)
    assert "Pass 2" in text(sim.aldric.dms[-1])


async def test_no_dm_follows_once_the_player_has_picked(sim):
    await sim.start_steady_bout()
    await ride_by_taps(sim)
    await sim.aldric.pick()
    await sim.wait(LATER)
    assert len(sim.aldric.dms) == 1


async def test_a_prompt_in_the_channel_goes_on_there_and_a_dm_follows(sim):
    await sim.start_steady_bout()
    await sim.aldric.type("center centered")
    shown = await sim.maud.pick("base", "lower", await sim.maud.press(sim.card, "Choose technique"))
    assert is_private(shown)
    assert "Pass 2" in text(shown)
    assert len(sim.maud.dms) == 1
    await sim.wait(LATER)
    assert "Pass 2" in text(sim.maud.dms[1])


async def ride_in_the_channel(sim, card):
    await sim.aldric.type("center centered")
    await sim.maud.pick("base", "lower", await sim.maud.press(card, "Choose technique"))


def mentions_of_maud(sim):
    return sum(f"<@{sim.maud.id}> Press" in message.content for message in sim.channel.history())


async def test_a_mention_follows_if_another_bout_finds_the_dms_closed_meanwhile(sim):
    await sim.start_steady_bout()
    await ride_in_the_channel(sim, sim.card)
    sim.maud.close_dms()
    await sim.start_bout(sim.gm, sim.maud, friendly=True)
    before = mentions_of_maud(sim)
    await sim.wait(LATER)
    assert mentions_of_maud(sim) == before + 1
    assert "Bout 1" in text(sim.card)


async def test_a_player_whom_the_result_mentioned_is_not_mentioned_again(sim):
    sim.maud.close_dms()
    await sim.start_steady_bout()
    before = mentions_of_maud(sim)
    await ride_in_the_channel(sim, sim.card)
    await sim.wait(LATER)
    assert mentions_of_maud(sim) == before + 1


async def test_a_mention_follows_if_the_player_has_turned_off_dms_meanwhile(sim):
    await sim.start_steady_bout()
    await ride_by_taps(sim)
    await sim.aldric.slash("orders", dms=False)
    await sim.wait(LATER)
    assert sim.card.content == f"<@{sim.aldric.id}> Press **Choose technique** below."


async def test_a_fighter_who_is_healed_back_into_a_round_is_prompted(sim):
    odo, una = sim.join("Odo"), sim.join("Una")
    await sim.aldric.press(await gather(sim, sim.aldric, odo, una), "Start")
    await gm(sim, "knight wound", knight="Una", damage=31)
    for player in (sim.aldric, odo):
        await player.type("total defense")
    before = len(una.dms)
    await gm(sim, "knight heal", knight="Una")
    assert "Waiting for 3 knights" in text(await sim.gm.slash("bouts"))
    assert ["Rounds 4–6" in text(message) for message in una.dms[before:]] == [True]


async def test_if_the_edit_fails_the_dm_comes_at_once(sim):
    await sim.start_steady_bout()
    await sim.aldric.pick()
    sim.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await sim.maud.pick("base", "lower")
    assert "Pass 2" in text(sim.aldric.dms[1])


async def test_when_too_many_messages_are_kept_the_oldest_gives_way_to_a_dm(sim, monkeypatch):
    monkeypatch.setattr("bot.service.screens.MAX_SCREENS", 1)
    await sim.start_steady_bout()
    await ride_by_taps(sim)
    assert "Pass 2" in text(sim.aldric.dms[1])
    assert ["Pass 2" in text(message) for message in sim.maud.dms] == [True]


async def test_a_rematch_accepted_in_the_channel_shows_no_prompt_there(sim):
    await sim.start_steady_bout()
    for _ in range(3):
        await ride_by_taps(sim)
    await sim.aldric.press(sim.aldric.dms[0], "Rematch")
    accepted = await sim.maud.press(sim.card, "Accept")
    assert buttons(accepted) == []
    assert all("Bout 2" in text(player.dms[0]) for player in (sim.aldric, sim.maud))


@pytest.mark.parametrize(("who", "answer"), [("aldric", "Decline"), ("maud", "Withdraw")])
async def test_both_results_show_a_rematch_for_as_long_as_it_is_on_offer(sim, who, answer):
    await sim.start_steady_bout()
    for _ in range(3):
        await ride_by_taps(sim)
    await sim.maud.press(sim.maud.dms[0], "Rematch")
    assert sim.maud.dms[0].content.startswith("Your rematch is on offer.")
    assert sim.aldric.dms[0].content == "Maud offers a rematch. Press **Rematch** to accept."
    await getattr(sim, who).press(sim.card, answer)
    for player in (sim.aldric, sim.maud):
        [result] = player.dms
        assert not result.content
        assert "Rematch" in buttons(result)


async def test_a_second_tap_on_rematch_neither_offers_it_twice_nor_buries_the_result(sim):
    await sim.start_steady_bout()
    await sim.maud.concede()
    for _ in range(2):
        await sim.maud.press(sim.maud.dms[0], "Rematch")
    assert [message.content[:25] for message in sim.maud.dms] == ["Your rematch is on offer."]
    assert sim.transcript.count("challenges you") == 1


async def test_a_practice_bout_and_its_rematch_take_one_message(sim):
    await sim.aldric.slash("joust", knight="Squire Wat")
    while "Rematch" not in (labels := buttons(shown := sim.aldric.dms[0])):
        keep = next((label for label in labels if label.startswith("Keep it")), None)
        await (sim.aldric.press(shown, keep) if keep else sim.aldric.pick())
    assert "Bout 2" in text(await sim.aldric.press(shown, "Rematch"))
    assert len(sim.aldric.dms) == 1


@pytest.mark.parametrize("command", ["joust", "duel"])
async def test_d20_bouts_go_on_in_the_same_message(sim, command):
    await sim.gm.slash("gm settings", ruleset="d20")
    await sim.start_bout(command=command)
    first = text(sim.aldric.prompt)
    one_pass = next(b for b in buttons(sim.aldric.prompt) if b.startswith(("Ride one", "Attack")))
    for player in (sim.aldric, sim.maud):
        await player.press(player.prompt, one_pass)
    for player in (sim.aldric, sim.maud):
        [message] = player.dms
        assert text(message) != first
        assert "Locked in" not in text(message)


async def test_a_concession_shows_the_result_to_both(sim):
    await sim.start_steady_bout()
    await sim.aldric.pick()
    await sim.maud.concede()
    for player in (sim.aldric, sim.maud):
        [result] = player.dms
        assert "Rematch" in buttons(result)
        assert result.embeds[0].url == channel_url(sim.guild.id, sim.channel.id)


async def test_a_challenge_may_shorten_the_deadline_and_its_rematch_keeps_that(sim):
    assert "2 days" in text(await sim.aldric.slash("joust", opponent=sim.maud, deadline="3 days"))
    for too_short in ("0.5m", "1s", "0 seconds"):
        refusal = await sim.aldric.slash("joust", opponent=sim.maud, deadline=too_short)
        assert "from 1 minute" in text(refusal)
    challenge = await sim.aldric.slash("joust", opponent=sim.maud, deadline="5m")
    assert "5 minutes" in text(challenge)
    assert "5 minutes" in text(await sim.maud.slash("bouts"))
    await sim.maud.press(challenge, "Accept")
    await sim.maud.concede()
    for player in (sim.maud, sim.aldric):
        await player.press(player.dms[-1], "Rematch")
    assert sim.query("SELECT state ->> '$.terms.pass_deadline' FROM bouts") == [(300,), (300,)]


async def test_a_knight_handed_over_leaves_its_old_player_no_buttons(sim):
    await sim.start_steady_bout()
    await sim.maud.type("top, raise")
    await sim.maud.choose(sim.maud.dms[0], "top")
    await sim.gm.slash("gm knight hand", knight="Maud", to=sim.join("Edith"))
    assert [buttons(message) for message in sim.maud.dms] == [[], []]
