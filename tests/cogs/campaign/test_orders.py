import pytest

from bot.store.guilds import DAY, HOUR
from tests.marshals import file_of, gm, passes_told, table
from tests.messages import buttons, is_private, text


async def test_two_knights_with_orders_finish_at_once(lists):
    await lists.start_steady_bout()
    given = await lists.aldric.slash("orders", picks="center centered")
    assert is_private(given)
    await lists.maud.slash("orders", picks="base lower")
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3", "Pass 3 of 3"]
    assert (await table(lists))["Aldric"][1:] == (1, 0, 0)


async def test_orders_are_followed_in_turn_and_the_last_repeats(lists):
    await lists.start_steady_bout()
    await lists.aldric.slash("orders", picks="A A; top, raise")
    await lists.maud.slash("orders", picks="base lower")
    written = await file_of(await lists.maud.press(lists.card, "Download"))
    assert [first["lance"] for first, _ in written["passes"]] == ["center", "top", "top"]


async def test_orders_can_be_taken_back(lists):
    await lists.start_steady_bout()
    await lists.aldric.slash("orders", picks="center centered")
    await lists.aldric.slash("orders", picks="none")
    await lists.maud.type("base lower")
    assert "Waiting for Aldric and Maud" in text(lists.card)


async def test_orders_ride_a_d20_joust_to_its_end_with_no_word_of_fudge_points(lists):
    await gm(lists, "settings", ruleset="d20")
    await lists.start_bout()
    for player in (lists.aldric, lists.maud):
        assert "Fudge" not in text(await player.slash("orders", picks="ride"))
    assert "Download" in buttons(lists.card)


async def test_two_trusted_knights_finish_at_once_and_it_counts(lists):
    await lists.start_bout()
    for player in (lists.aldric, lists.maud):
        await player.slash("orders", picks="trust")
    assert set(await table(lists)) == {"Aldric", "Maud"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"picks": "A A; charge!"}, "cannot read 'charge!'"),
        ({"picks": "A A;" * 13}, "at most 12"),
        ({"picks": "A A", "away": "next week"}, "cannot read 'next week'"),
        ({"picks": "A A", "away": "2001-01-01"}, "already passed"),
        ({"picks": "A A", "away": "60 weeks"}, "at most 365 days"),
        ({"picks": "A A", "bout": 7}, "no bout 7"),
    ],
)
async def test_bad_orders_are_refused_whole(lists, options, cause):
    await lists.start_steady_bout()
    assert cause in text(await lists.aldric.slash("orders", **options))
    assert "Waiting for Aldric and Maud" in text(await lists.maud.slash("bouts"))


async def test_a_player_in_several_bouts_says_which_and_can_read_each_ones_orders(lists):
    await lists.start_bout()
    await lists.start_bout()
    assert "several bouts" in text(await lists.maud.slash("orders", picks="A A"))
    await lists.maud.slash("orders", picks="D E", bout=2)
    assert "helmet" in text(await lists.maud.slash("orders", bout=2)).lower()
    assert "helmet" not in text(await lists.maud.slash("orders", bout=1)).lower()


async def test_nobody_waits_for_a_player_who_is_away_until_they_are_home(lists):
    await gm(lists, "rules", rule="passes", value="9")
    await lists.start_steady_bout()
    said = text(await lists.maud.slash("orders", away="1 day"))
    assert "Nobody waits for you until" in said
    assert "ask you before" not in said
    await lists.aldric.type("center centered")
    assert passes_told(lists.channel) == ["Pass 1 of 9"]
    assert len(lists.maud.dms) == 1
    await lists.wait(DAY + HOUR)
    await lists.aldric.type("center centered")
    assert "Waiting for Aldric and Maud" in text(lists.card)


async def test_a_player_who_mutes_dms_is_called_and_reminded_in_the_channel(lists):
    await lists.maud.slash("orders", dms=False)
    await lists.start_steady_bout()
    await lists.wait(40 * HOUR)
    assert "Time is running out for Maud" in text(lists.card)
    assert f"<@{lists.maud.id}> Press" in lists.card.content
    assert "Lock in" in buttons(await lists.maud.press(lists.card, "Choose technique"))
    assert lists.maud.dms == []


async def test_a_player_who_mutes_reminders_gets_only_the_prompt(lists):
    await lists.maud.slash("orders", reminders=False)
    await lists.start_steady_bout()
    await lists.wait(47 * HOUR)
    assert (len(lists.maud.dms), len(lists.aldric.dms)) == (1, 2)
    assert "running out" not in lists.transcript
