import re

import discord
import pytest

from bot.store.guilds import DAY
from tests import tourneys
from tests.messages import buttons, is_private, text
from tests.tourneys import add_npcs, card, create, meetings, roll


async def seeds(lists):
    return list((await roll(lists)).names.values())


async def test_members_join_and_leave_and_the_one_card_follows(lists):
    sign_up = await create(lists, players=[lists.aldric])
    assert buttons(sign_up) == ["Join", "Leave", "Start"]
    joined = await lists.maud.slash("tourney join")
    assert is_private(joined)
    assert "2 knights\nAldric\nMaud" in text(card(lists))
    await lists.aldric.press(sign_up, "Leave")
    assert "1 knight\nMaud" in text(card(lists))
    assert [message.id for message in lists.channel.history()] == [sign_up.id]


async def test_a_member_enters_one_knight_and_only_their_own(lists):
    await add_npcs(lists, ["Sir Kay"])
    sign_up = await create(lists, players=[lists.aldric])
    assert "already entered Aldric" in text(await lists.aldric.press(sign_up, "Join"))
    assert "not your knight" in text(await lists.maud.slash("tourney join", knight="Sir Kay"))
    assert "no knight in Midsummer" in text(await lists.maud.slash("tourney leave"))
    assert await seeds(lists) == ["Aldric"]


async def test_a_crowd_of_npcs_does_not_push_a_player_off_the_card(lists):
    await create(lists, npcs=20, players=[lists.maud])
    assert "21 knights\nMaud\nKnight 1\n" in text(card(lists))


async def test_only_a_gm_starts_it_and_only_with_two_knights(lists):
    sign_up = await create(lists, players=[lists.aldric])
    assert "at least 2 knights" in text(await lists.gm.press(sign_up, "Start"))
    await lists.maud.press(sign_up, "Join")
    assert "That is for a GM" in text(await lists.maud.press(sign_up, "Start"))
    assert "has begun" in text(await lists.gm.slash("gm tourney start"))
    assert "already started" in text(await lists.join("Late").slash("tourney join"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("create", {"name": "Mine"}),
        ("add", {"npcs": "practice"}),
        ("seed", {"knight": "Maud", "seed": 1}),
        ("pair", {"knight": "Maud", "opponent": "Aldric"}),
        ("withdraw", {"knight": "Aldric"}),
        *((command, {}) for command in ("start", "hold", "release", "cancel", "move", "export")),
    ],
)
async def test_a_player_cannot_use_the_gms_commands(lists, command, options):
    await create(lists, players=[lists.aldric, lists.maud])
    assert "That is for a GM" in text(await lists.maud.slash(f"gm tourney {command}", **options))


async def test_the_gm_adds_knights_in_bulk_and_none_twice(lists):
    await add_npcs(lists, ["Kay", "Bors", "Hugh, the Red"])
    await create(lists, knights="Kay, bors")
    assert "1 more knight" in text(await lists.gm.slash("gm tourney add", knights="Hugh, the Red"))
    assert "7 more knights" in text(await lists.gm.slash("gm tourney add", npcs="practice"))
    assert "0 more knights" in text(await lists.gm.slash("gm tourney add", npcs="all"))
    assert "10 knights" in text(card(lists))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"format": "round_robin", "npcs": "all"}, "at most 32 knights"),
        ({"format": "knockout", "rounds": 3}, "number of rounds"),
        ({"knights": "Knight 12, Nobody"}, "No knight here is called 'Nobody'"),
        ({"name": "x" * 65}, "at most 64 characters"),
    ],
)
async def test_a_tourney_that_cannot_be_is_refused_and_nothing_is_kept(lists, options, why):
    await add_npcs(lists, 33)
    assert why in text(await lists.gm.slash("gm tourney create", **{"name": "Fair", **options}))
    assert lists.query("SELECT * FROM tourneys") == []


async def test_a_channel_that_takes_no_pictures_is_refused(lists):
    no_files = {lists.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = lists.guild.create_text_channel("bare", overwrites=no_files)
    refused = await lists.gm.slash("gm tourney create", name="Fair", channel=bare)
    assert "without Attach Files" in text(refused)


async def test_the_card_gives_the_rounds_and_the_latest_date_before_the_start(lists):
    await create(lists, npcs=8, format="knockout")
    shown = text(card(lists))
    start, end = map(int, re.findall(r"<t:(\d+):D>", shown))
    assert "3 rounds" in shown
    assert end - start == 3 * (3 + 1) * 2 * DAY


async def test_seeds_follow_the_standings(lists):
    await lists.start_steady_bout()
    for _ in range(3):
        await lists.ride_pass()
    await tourneys.start(lists, players=[lists.maud, lists.aldric], seeding="standings")
    assert await seeds(lists) == ["Aldric", "Maud"]


async def test_a_lot_shuffles_all_but_the_seeds_that_the_gm_sets(lists):
    sign_up = await create(lists, npcs=8, format="knockout", seeding="lot", hold=True)
    await lists.gm.slash("gm tourney seed", knight="Knight 2", seed=1)
    await lists.gm.slash("gm tourney seed", knight="Knight 7", seed=1)
    await lists.gm.slash("gm tourney seed", knight="Knight 1", seed=8)
    assert "1 to 8" in text(await lists.gm.slash("gm tourney seed", knight="Knight 3", seed=9))
    await lists.gm.press(sign_up, "Start")
    first, *between, last = await seeds(lists)
    assert (first, last) == ("Knight 7", "Knight 1")
    assert between != sorted(between)
    assert {first, last} in await meetings(lists, "Quarter-final")


async def test_the_rules_are_those_of_the_day_it_was_created(lists):
    sign_up = await create(lists, players=[lists.aldric, lists.maud])
    async with lists.yard.work(lists.guild.id) as work:
        guild = await work.guild()
        changed = guild.settings.but(house_rules={"fudge": {"passes": 5}}, tourney_threads=False)
        await work.save_guild(guild.but(settings=changed))
    await lists.gm.press(sign_up, "Start")
    assert "Pass 1 of 3" in text(lists.aldric.prompt)
    assert len(lists.channel.threads) == 1


async def test_with_several_tourneys_a_command_means_this_channels_or_asks(lists):
    yard = lists.guild.create_text_channel("yard")
    await create(lists)
    await lists.gm.slash("gm tourney create", name="Harvest", channel=yard)
    await lists.maud.slash("tourney join", channel=yard)
    assert "Maud" in text(card(lists, 2, yard))
    await create(lists, name="Yule")
    assert "more than one tourney" in text(await lists.maud.slash("tourney join"))
    offered = await lists.maud.autocomplete("tourney join", "tourney", "yul")
    assert [choice["name"] for choice in offered] == ["3: Yule (sign up)"]
    await lists.maud.slash("tourney join", tourney=3)
    assert "Maud" in text(card(lists, 3))


async def test_another_server_sees_nothing_of_a_tourney(lists):
    await tourneys.start(lists, players=[lists.aldric, lists.maud])
    abroad = lists.env.create_guild("Abroad")
    there, stranger = abroad.create_text_channel("hall"), lists.join("Odo", abroad, True)
    await lists.env.settle()
    assert "no tourney yet" in text(await stranger.slash("tourney show", channel=there))
    assert await stranger.member.autocomplete(there, "tourney show", "tourney", "") == []
    gm_commands = [f"gm tourney {name}" for name in ("cancel", "export", "move", "hold", "start")]
    for command in ("tourney show", "tourney join", "tourney leave", *gm_commands):
        assert "has no tourney 1" in text(await stranger.slash(command, channel=there, tourney=1))
