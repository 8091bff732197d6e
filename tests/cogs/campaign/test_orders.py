import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.store import bouts
from bot.store.bout_models import AT_ONCE
from bot.store.guilds import DAY, HOUR
from tests.support.gm import file_of, gm, posted_pass_titles, table
from tests.support.messages import buttons, choice_buttons, is_private, text


async def test_two_knights_with_orders_finish_at_once(sim):
    await sim.start_steady_bout()
    given = await sim.aldric.slash("orders", picks="center centered")
    assert is_private(given)
    await sim.maud.slash("orders", picks="base lower")
    assert posted_pass_titles(sim.channel) == ["Pass 1 of 3", "Pass 2 of 3", "Pass 3 of 3"]
    assert (await table(sim))["Aldric"][1:] == (1, 0, 0)


async def test_orders_are_followed_in_turn_and_the_last_repeats(sim):
    await sim.start_steady_bout()
    await sim.aldric.slash("orders", picks="A A; top, raise")
    await sim.maud.slash("orders", picks="base lower")
    written = await file_of(await sim.maud.press(sim.card, "Download"))
    assert [first["lance"] for first, _ in written["passes"]] == ["center", "top", "top"]


async def test_orders_can_be_taken_back(sim):
    await sim.start_steady_bout()
    await sim.aldric.slash("orders", picks="center centered")
    await sim.aldric.slash("orders", picks="none")
    await sim.maud.type("base lower")
    assert posted_pass_titles(sim.channel) == []


async def test_orders_ride_a_d20_joust_to_its_end_with_no_word_of_fudge_points(sim):
    await gm(sim, "settings", ruleset="d20")
    await sim.start_bout()
    for player in (sim.aldric, sim.maud):
        assert "Fudge" not in text(await player.slash("orders", picks="ride"))
    assert "Download" in buttons(sim.card)


async def test_two_trusted_knights_finish_at_once_and_it_counts(sim):
    await sim.start_bout()
    for player in (sim.aldric, sim.maud):
        await player.slash("orders", picks="trust")
    assert set(await table(sim)) == {"Aldric", "Maud"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"picks": "A A; charge!"}, "cannot read 'charge!'"),
        ({"picks": "A A;" * 13}, "at most 12"),
        ({"picks": "A A", "away": "whenever"}, "cannot read 'whenever'"),
        ({"picks": "A A", "away": "2001-01-01"}, "already passed"),
        ({"picks": "A A", "away": "60 weeks"}, "at most 365 days"),
        ({"picks": "A A", "bout": 7}, "no bout 7"),
    ],
)
async def test_bad_orders_are_refused_whole(sim, options, cause):
    await sim.start_steady_bout()
    assert cause in text(await sim.aldric.slash("orders", **options))
    assert "Waiting for Aldric and Maud" in text(await sim.maud.slash("bouts"))


async def test_a_player_in_several_bouts_says_which_and_can_read_each_ones_orders(sim):
    await sim.start_bout()
    await sim.start_bout()
    assert "several bouts" in text(await sim.maud.slash("orders", picks="A A"))
    await sim.maud.press(await sim.maud.slash("orders", picks="D E"), "2, Aldric against Maud")
    assert "helmet" in text(await sim.maud.slash("orders", bout=2)).lower()
    assert "helmet" not in text(await sim.maud.slash("orders", bout=1)).lower()


async def test_nobody_waits_for_a_player_who_is_away_until_they_are_home(sim):
    await gm(sim, "rules", rule="passes", value="9")
    await sim.start_steady_bout()
    said = text(await sim.maud.slash("orders", away="1 day"))
    assert "Nobody waits for you until" in said
    assert "ask you before" not in said
    await sim.aldric.type("center centered")
    assert posted_pass_titles(sim.channel) == ["Pass 1 of 9"]
    assert len(sim.maud.dms) == 1
    await sim.wait(DAY + HOUR)
    await sim.aldric.type("center centered")
    assert "Waiting for Aldric and Maud" in text(sim.card)


@pytest.mark.parametrize("dms", ["open", "closed", "muted"])
async def test_a_player_whose_absence_ends_in_an_outage_is_called_once(sim, dms):
    if dms == "closed":
        sim.maud.close_dms()
    await sim.start_steady_bout()
    await sim.maud.slash("orders", away="1 day", dms=dms != "muted")
    await sim.aldric.type("center centered")
    async with sim.services.db.transaction() as db:  # As a crash before her next pick leaves it.
        await db.run("UPDATE bouts SET state = json_set(state, '$.hands[1].order', NULL)")
        await db.run("UPDATE timers SET due_at = ? WHERE kind = ?", (AT_ONCE, bouts.TIMER))
    posts, sent = len(sim.channel.history()), len(sim.maud.dms)
    await sim.restart(down_for=2 * DAY)
    await sim.wait(HOUR)
    called = [message.content for message in sim.channel.history()[posts:]]
    assert called == [f"<@{sim.maud.id}> Press **Choose technique** below."] * (dms != "open")
    assert ["Pass 2" in text(message) for message in sim.maud.dms[sent:]] == [True] * (not called)


async def test_a_day_away_ends_at_the_servers_midnight(sim):
    await sim.gm.slash("gm settings", timezone="Asia/Tokyo")
    said = text(await sim.maud.slash("orders", away="tomorrow"))
    until = int(re.search(r"<t:(\d+)", said)[1])
    assert datetime.fromtimestamp(until, ZoneInfo("Asia/Tokyo")).time() == time(0)


async def test_a_player_who_mutes_dms_is_called_and_reminded_in_the_channel(sim):
    await sim.maud.slash("orders", dms=False)
    await sim.start_steady_bout()
    await sim.wait(40 * HOUR)
    assert "Time is running out for Maud" in text(sim.card)
    assert f"<@{sim.maud.id}> Press" in sim.card.content
    assert "top" in choice_buttons(await sim.maud.press(sim.card, "Choose technique"))
    assert sim.maud.dms == []


async def test_a_player_who_mutes_reminders_gets_only_the_prompt(sim):
    await sim.maud.slash("orders", reminders=False)
    await sim.start_steady_bout()
    await sim.wait(47 * HOUR)
    assert (len(sim.maud.dms), len(sim.aldric.dms)) == (1, 2)
    assert "running out" not in sim.transcript


async def test_the_question_of_which_bout_calls_a_melee_a_melee(sim):
    await sim.start_bout()
    muster = await sim.maud.slash("melee")
    for player in (sim.maud, sim.aldric, sim.gm):
        await player.press(muster, "Join")
    await sim.maud.press(sim.card, next(b for b in buttons(sim.card) if b.startswith("Start")))
    asked = buttons(await sim.maud.slash("orders", picks="trust"))
    assert asked == ["1, Aldric against Maud", "2, a melee of Maud and 2 others"]


async def test_taking_orders_back_leads_a_player_without_dms_to_the_prompt(sim):
    await sim.start_steady_bout()
    assert buttons(await sim.aldric.slash("orders", picks="center centered", dms=False)) == []
    taken_back = await sim.aldric.slash("orders", picks="none")
    assert "center" in choice_buttons(await sim.aldric.press(taken_back, "Choose technique"))
