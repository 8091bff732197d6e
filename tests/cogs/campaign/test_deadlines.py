import pytest

from bot.store.guilds import DAY, HOUR
from tests.marshals import deadline_on, gm, now, passes_told, table
from tests.messages import buttons, text


def reminders(player):
    return sum("A reminder" in message.content for message in player.dms)


async def test_one_reminder_goes_only_to_the_player_who_has_not_picked(lists):
    await lists.start_steady_bout()
    await lists.aldric.type("center centered")
    await lists.wait(35 * HOUR)
    assert reminders(lists.maud) == 0
    await lists.wait(2 * HOUR)
    await lists.restart()
    await lists.wait(10 * HOUR)
    assert (reminders(lists.aldric), reminders(lists.maud)) == (0, 1)


async def test_a_late_knight_picks_for_themselves_and_nobody_waits_again(lists):
    await lists.start_steady_bout()
    await lists.aldric.type("center centered")
    await lists.wait(2 * DAY + 1)
    assert "Maud missed the deadline" in lists.transcript
    assert passes_told(lists.channel) == ["Pass 1 of 3"]
    await lists.aldric.type("center centered")
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3"]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_player_who_says_that_they_are_back_is_waited_for_again(lists, by_button):
    await gm(lists, "rules", rule="passes", value="9")
    await lists.start_steady_bout()
    await lists.aldric.type("center centered")
    await lists.wait(2 * DAY + 1)
    if by_button:
        await lists.maud.press(lists.maud.prompt, "I'm back")
    else:
        await lists.maud.slash("orders", away="back")
    await lists.aldric.type("center centered")
    assert "Waiting for Aldric and Maud" in text(lists.card)


async def test_a_challenge_in_which_nobody_ever_picks_ends_and_scores_nothing(lists):
    await lists.start_bout()
    await lists.wait(2 * DAY + 1)
    assert "scores nothing" in text(lists.card)
    assert await table(lists) == {}


async def test_under_forfeit_the_late_knight_loses(lists):
    await gm(lists, "settings", missed_deadline="forfeit")
    await lists.start_steady_bout()
    await lists.ride_pass()
    await lists.maud.type("base lower")
    await lists.wait(2 * DAY + 1)
    assert "Aldric missed the deadline, which is a forfeit" in text(lists.card)
    assert (await table(lists))["Maud"][1:] == (1, 0, 0)


async def test_under_wait_for_gm_the_role_is_called_once_and_the_gm_gives_more_time(lists):
    role = lists.guild.create_role("Marshals")
    await gm(lists, "settings", missed_deadline="wait_for_gm", role=role)
    await lists.start_steady_bout()
    await lists.aldric.type("center centered")
    await lists.wait(9 * DAY)
    assert lists.transcript.count(f"<@&{role.id}>") == 1
    assert passes_told(lists.channel) == []
    await gm(lists, "bout extend", by="1 day")
    assert deadline_on(lists.card) == pytest.approx(now(lists) + DAY, abs=60)
    await lists.wait(DAY + 1)
    assert lists.transcript.count(f"<@&{role.id}>") == 2
    await lists.maud.type("base lower")
    assert passes_told(lists.channel) == ["Pass 1 of 3"]


async def test_time_that_the_bot_was_down_is_given_back_once(lists):
    await lists.start_steady_bout()
    was = deadline_on(lists.card)
    await lists.wait(DAY)
    await lists.restart(down_for=3 * DAY)
    await lists.restart()
    due = deadline_on(await lists.maud.slash("bouts"))
    assert due == pytest.approx(was + 3 * DAY, abs=60)
    await lists.wait(DAY - HOUR)
    assert "missed the deadline" not in lists.transcript
    await lists.wait(2 * HOUR)
    assert lists.transcript.count("missed the deadline") == 1


async def test_a_pick_two_days_after_the_command_is_still_told(lists):
    await gm(lists, "settings", deadline="3 days")
    await lists.start_steady_bout()
    await lists.aldric.pick()
    await lists.wait(2 * DAY)
    await lists.maud.pick("base", "lower")
    assert passes_told(lists.channel) == ["Pass 1 of 3"]


async def test_bouts_tells_each_player_what_waits_and_for_whom(lists):
    await lists.start_steady_bout()
    await lists.aldric.type("center centered")
    done, wanted = await lists.aldric.slash("bouts"), await lists.maud.slash("bouts")
    assert "Waiting for you\nNothing." in text(done)
    assert "Waiting for Maud" in text(done)
    assert "Lock in" in buttons(await lists.maud.press(wanted, "Bout 1"))
