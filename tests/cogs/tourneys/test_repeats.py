"""A GM's tourneys that start by themselves and repeat, in the server's time zone."""

import re
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.service.tourneys.entrants import titles_of
from bot.store import feats
from bot.store.guilds import DAY, HOUR
from bot.store.schedules import Repeat, Series
from tests.support import tourneys
from tests.support.gm import gm, table
from tests.support.messages import buttons, text

LONDON = ZoneInfo("Europe/London")


def now(sim):
    return sim.services.clock.wall()


async def wait_until(sim, wall):
    await sim.wait(wall - now(sim))


def phases(sim):
    return [phase for (phase,) in sim.query("SELECT phase FROM tourneys ORDER BY id")]


def starts_of(sim):
    starts = sim.query("SELECT config ->> '$.schedule.starts_at' FROM tourneys ORDER BY id")
    return [start for (start,) in starts]


async def repeating(sim, **options):
    options = {"starts": "1 hour", "repeat": "weekly", "contest": "d20", "deadline": "1h"} | options
    return await gm(sim, "tourney create", name="Friday Lists", format="knockout", **options)


def messages_sent(sim):
    """Every post and DM that is not an answer to a member, as its channel's id and its body."""
    return [
        (int(sent[1]), request.json)
        for request in sim.env.http_requests
        if request.method == "POST"
        and (sent := re.search(r"/channels/(\d+)/messages$", request.path))
    ]


async def test_forty_members_ride_eight_weeks_with_no_gm(sim):
    members = [sim.aldric, sim.maud, *(sim.join(f"Member {n}") for n in range(37))]
    regulars, random, joined = members[:9], Random(1), set()
    await gm(sim, "settings", timezone="london")
    first = datetime(2026, 3, 6, 20, tzinfo=LONDON)
    await sim.restart(down_for=first.timestamp() - 3 * DAY - now(sim))
    await repeating(sim, starts="Friday 20:00")
    hours = [(first + timedelta(weeks=week)).timestamp() for week in range(8)]
    assert hours[4] - hours[3] == 7 * DAY - HOUR
    began = []
    for week, hour in enumerate(hours):
        for member in random.sample(regulars, random.randint(1, 5)):
            assert "is entered" in text(await member.slash("tourney join"))
            joined.add(member)
        await sim.restart(down_for=DAY if week == 1 else 600)
        await wait_until(sim, hour - 5)
        assert phases(sim) == ["ended"] * week + ["sign_up"]
        if week == 5:
            await sim.restart(down_for=DAY)
        else:
            await sim.wait(5)
        began.append(now(sim) - hour)
        assert phases(sim) == ["ended"] * week + ["running", "sign_up"]
        if week % 2:
            await sim.restart()
        await sim.wait(DAY)
    assert phases(sim) == ["ended"] * 8 + ["sign_up"]
    assert starts_of(sim)[:8] == hours
    assert began == pytest.approx([0, 0, 0, 0, 0, DAY - 5, 0, 0], abs=2)
    assert len(tourneys.posts(sim, "Friday Lists: the champion")) == 8
    assert sim.query("SELECT count(*) FROM gm_log") == [(2,)]
    assert {member for member in (*members, sim.gm) if member.dms} == joined
    mentions = [body["allowed_mentions"] for _, body in messages_sent(sim) if body]
    assert not any(allowed.get("parse") or allowed.get("roles") for allowed in mentions)
    pinged = {int(user) for allowed in mentions for user in allowed.get("users", ())}
    assert set() < pinged <= {member.id for member in joined}


@pytest.mark.parametrize(("repeat", "days"), [("daily", 1), ("weekly", 7), ("monthly", 31)])
async def test_an_empty_repeat_posts_nothing_and_stops_after_three(sim, repeat, days):
    await repeating(sim, repeat=repeat, npcs="practice")
    [first], sent = starts_of(sim), messages_sent(sim)
    await sim.wait(HOUR)
    assert f"<t:{first + days * DAY}:f>" in text(tourneys.card(sim))
    await sim.wait(days * DAY)
    assert phases(sim) == ["sign_up"]
    await sim.wait(days * DAY)
    assert "no longer repeats" in text(tourneys.card(sim))
    assert buttons(tourneys.card(sim)) == []
    assert messages_sent(sim) == sent
    assert sim.query("SELECT * FROM timers WHERE kind != 'forget posts'") == []


async def test_an_idle_week_brings_three_posts_if_the_card_is_deleted_each_day(sim):
    await repeating(sim, repeat="daily")
    sent = len(messages_sent(sim))
    for _ in range(7):
        for message in sim.channel.history():
            with sim.env.time_context():
                await sim.env.bot.http.delete_message(sim.channel.id, message.id)
        await sim.wait(DAY)
    assert len(messages_sent(sim)) - sent == 3


async def test_one_that_is_ridden_starts_the_count_of_empty_ones_again(sim):
    await repeating(sim, repeat="daily")
    await sim.wait(HOUR + DAY)
    await sim.aldric.slash("tourney join")
    await sim.wait(3 * DAY)
    assert phases(sim) == ["ended", "sign_up"]
    await sim.wait(DAY)
    assert phases(sim) == ["ended", "cancelled"]


async def test_the_next_sign_up_keeps_the_npcs_but_no_player_or_filler(sim):
    await tourneys.add_npcs(sim, ["Black Knight"])
    await repeating(sim, npcs="all")
    await sim.aldric.slash("tourney join")
    await sim.wait(HOUR)
    assert list((await tourneys.load_tourney(sim, 2)).names.values()) == ["Black Knight"]
    assert "Tourney 1" in text(await sim.maud.slash("tourney show"))
    await sim.maud.slash("tourney join")
    assert "have taken Maud out" in text(await sim.maud.slash("tourney leave"))


@pytest.mark.parametrize("npcs", [None, "practice", "all"])
async def test_alone_in_a_repeat_a_knight_earns_nothing(sim, npcs):
    await tourneys.add_npcs(sim, 3)
    await repeating(sim, prize="A silver spur", **({"npcs": npcs} if npcs else {}))
    await sim.aldric.slash("tourney join")
    await sim.wait(DAY)
    won = (
        sim.services.db.reader,
        sim.guild.id,
        (await tourneys.load_tourney(sim)).record.champion_id,
    )
    assert await titles_of(*won) == await feats.prizes_of(*won) == []
    assert "A silver spur" in text(tourneys.card(sim, 2))
    assert phases(sim)[0] == "ended"
    assert sim.query("SELECT * FROM ledger") == []


@pytest.mark.parametrize("late", [False, True])
async def test_with_a_second_member_a_repeats_bouts_against_npcs_count(sim, late):
    await tourneys.add_npcs(sim, 3)
    options = {"starts": "1 hour", "repeat": "weekly", "contest": "d20", "deadline": "1h"}
    card = await tourneys.create(sim, players=[sim.aldric], format="round_robin", **options)
    await gm(sim, "tourney add", npcs="all")
    assert "points and a title if 2 members ride" in text(tourneys.card(sim))
    await sim.wait(HOUR if late else 0)
    await sim.maud.press(card, "Join")
    await sim.wait(DAY)
    records = {name: sum(row[1:]) for name, row in (await table(sim)).items()}
    assert (records["Aldric"], records["Maud"]) == (3 if late else 4, 4)
    assert (await tourneys.load_tourney(sim)).record.config.gives_title


async def test_a_long_outage_starts_one_and_leaves_out_the_rest(sim):
    await repeating(sim, repeat="daily")
    await sim.aldric.slash("tourney join")
    await sim.restart(down_for=5 * DAY)
    assert phases(sim) == ["running", "sign_up"]
    assert starts_of(sim)[1] == starts_of(sim)[0] + 5 * DAY


async def test_an_early_start_keeps_the_next_date_and_a_cancel_stops_the_repeat(sim):
    await repeating(sim)
    await sim.aldric.slash("tourney join")
    await gm(sim, "tourney start")
    assert starts_of(sim)[1] == starts_of(sim)[0] + 7 * DAY
    assert "no longer repeats" in await gm(sim, "tourney cancel", tourney=2)
    await sim.wait(15 * DAY)
    assert phases(sim) == ["ended", "cancelled"]
    assert sim.query("SELECT * FROM timers WHERE kind = 'tourney start'") == []


async def test_a_single_tourney_of_npcs_starts_at_its_hour_and_an_empty_one_lapses(sim):
    await gm(sim, "tourney create", name="Show", starts="2h", npcs="practice", contest="d20")
    await gm(sim, "tourney create", name="Empty", starts="2h")
    await sim.wait(2 * HOUR)
    assert phases(sim) == ["ended", "cancelled"]


async def test_a_tourney_that_a_gm_starts_has_its_own_deadline_too(sim):
    assert "10 minutes for each pass" in text(await tourneys.create(sim, deadline="10m"))


async def test_a_repeat_needs_a_start_and_holds_no_rounds(sim):
    assert "Give starts" in await gm(sim, "tourney create", name="Cup", repeat="daily")
    assert "leave hold out" in await repeating(sim, hold=True)
    assert phases(sim) == []


async def test_the_zone_is_suggested_read_by_city_and_used(sim):
    suggested = await sim.gm.autocomplete("gm settings", "timezone", "new y")
    assert [choice["value"] for choice in suggested] == ["America/New_York"]
    assert "America/New" in await gm(sim, "settings", timezone="new york")
    await repeating(sim, starts="5 July 7pm")
    await repeating(sim, starts="5 July")
    evening = datetime(2026, 7, 5, 23, tzinfo=ZoneInfo("UTC")).timestamp()
    assert starts_of(sim) == [evening, evening - HOUR]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "UTC+2", "Europe", "../UTC"])
async def test_an_unknown_zone_is_refused(sim, zone):
    assert "I know no time zone" in await gm(sim, "settings", timezone=zone)
    assert "**UTC**" in await gm(sim, "settings")


def test_a_monthly_repeat_returns_to_its_day_after_a_short_month():
    series = Series(repeat=Repeat.MONTHLY, first=datetime.fromisoformat("2027-12-31T20:00"))
    dates = [f"{series.date(number):%Y-%m-%d %H}" for number in (1, 2, 3)]
    assert dates == ["2028-01-31 20", "2028-02-29 20", "2028-03-31 20"]


@pytest.mark.parametrize(("first", "second"), [("03-28", "02:30"), ("10-24", "01:30")])
def test_an_hour_that_the_clocks_skip_or_repeat_comes_once(first, second):
    series = Series(repeat=Repeat.DAILY, first=datetime.fromisoformat(f"2026-{first}T01:30"))
    on_the_day = series.next_after(0, LONDON, 0)
    after = on_the_day.series.next_after(on_the_day.starts_at, LONDON, 0)
    local = [datetime.fromtimestamp(s.starts_at, LONDON) for s in (on_the_day, after)]
    assert [f"{start:%H:%M}" for start in local] == [second, "01:30"]
    assert local[1].day == local[0].day + 1
