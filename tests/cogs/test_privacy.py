import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.guilds import DAY
from tests import tourneys
from tests.marshals import passes_told
from tests.messages import is_private, message_of, text


def dump(lists):
    with closing(sqlite3.connect(lists.database)) as connection:
        return "\n".join(connection.iterdump())


def on_disk(lists):
    """Every byte of the database and of its write-ahead log."""
    return b"".join(Path(f"{lists.database}{end}").read_bytes() for end in ("", "-wal"))


async def export(player, shown):
    [file] = message_of(await player.press(shown, "Export my data")).attachments
    return json.loads(await file.read())


async def erase(player, shown):
    return await player.press(await player.press(shown, "Erase my data"), "Yes, erase it")


async def ride_a_whole_bout(lists):
    await lists.start_steady_bout()
    for _ in range(3):
        await lists.ride_pass()


def also_in_another_server(lists, player):
    guild = lists.env.create_guild("Elsewhere")
    return guild.add_member(player.member.user), guild.create_text_channel("yard")


async def test_an_export_has_the_members_own_knights_bouts_and_orders_and_no_one_elses(lists):
    await ride_a_whole_bout(lists)
    await lists.start_bout()
    await lists.aldric.type("helmet, lean left")
    shown = await lists.maud.slash("privacy")
    assert is_private(shown)
    held = (await export(lists.maud, shown))["servers"][str(lists.guild.id)]
    [knight] = held["knights"]
    assert (knight["name"], knight["record"]["lost"]) == ("Maud", 1)
    assert [bout["status"] for bout in knight["bouts"]] == ["ended", "picking"]
    assert "helmet" not in json.dumps(held)
    own = await export(lists.aldric, await lists.aldric.slash("privacy"))
    assert own["servers"][str(lists.guild.id)]["orders"][0]["order"]["lance"] == "helmet"


async def test_erasure_leaves_no_trace_of_the_member_and_all_of_their_opponents_points(lists):
    await ride_a_whole_bout(lists)
    points = lists.query("SELECT points FROM totals WHERE knight_id = 1")
    await lists.start_bout(friendly=True)
    await lists.maud.slash("joust")
    await lists.maud.slash("melee")
    await lists.maud.slash("orders", away="3 days")
    await lists.maud.slash("knight create", name="Dame Secret", blazon="Or, a hidden thing")
    await lists.gm.slash("gm knight hand", knight="Dame Secret", to=lists.aldric)
    await lists.gm.slash("gm knight hand", knight="Dame Secret", to=lists.maud)
    await erase(lists.maud, await lists.maud.slash("privacy"))
    left = dump(lists).casefold()
    assert [t for t in (str(lists.maud.id), "maud", "dame secret", "hidden") if t in left] == []
    assert [t for t in (b"Maud", b"Dame Secret", b"hidden") if t in on_disk(lists)] == []
    assert lists.query("SELECT points FROM totals WHERE knight_id = 1") == points
    assert "Aldric wins: Former knight 2 gives up" in lists.transcript
    assert "Former knight 2" in text(await lists.aldric.slash("standings"))


async def test_results_that_wait_to_be_posted_lose_the_members_id_names_and_words(lists):
    await lists.start_steady_bout()
    await lists.maud.slash("knight edit", name='Dame "Máud"')
    path = f"/channels/{lists.channel.id}/messages"
    lists.env.inject_error("POST", path, status=403, code=50013, times=None)
    await lists.maud.fill_in(await lists.maud.press(lists.maud.prompt, "Add words"), words="Avaunt")
    await lists.ride_pass()
    await lists.gm.slash("gm knight wound", knight="Dame", damage=1)
    await lists.gm.slash("gm import", file=("r.csv", 'Name\nDame "Máud"\nNew'.encode("utf-16")))
    traces = (str(lists.maud.id), "Máud", "Avaunt")
    assert [trace for trace in traces if trace not in dump(lists)] == []
    await erase(lists.maud, await lists.maud.slash("privacy"))
    assert [trace for trace in traces if trace.encode() in on_disk(lists)] == []
    assert lists.query("SELECT * FROM roster_uploads") == []
    elsewhere = lists.guild.create_text_channel("elsewhere")
    await lists.gm.slash("gm bout move", bout=1, channel=elsewhere)
    posted = "".join(map(text, elsewhere.history()))
    assert passes_told(elsewhere) == ["Pass 1 of 3"]
    assert "The GM dealt Former knight 2 1 damage" in posted


async def test_erasing_oneself_does_not_renew_the_days_counted_challenges(lists):
    await lists.gm.slash("gm settings", counted_challenges="1")
    await ride_a_whole_bout(lists)
    await erase(lists.maud, await lists.maud.slash("privacy"))
    assert "only 1 a day" in text(await lists.aldric.slash("joust", opponent=lists.maud))
    assert "It counts" in text(await lists.gm.slash("joust", opponent=lists.maud))


async def test_a_gm_is_erased_from_the_log_and_their_npcs_pick_for_themselves(lists):
    await lists.gm.slash("gm knight create", name="Rook", picks="gm")
    await lists.gm.slash("gm bout start", first="Rook", second="fair")
    await erase(lists.gm, await lists.gm.slash("privacy"))
    assert str(lists.gm.id) not in dump(lists)
    assert lists.query("SELECT count(*) FROM bouts WHERE live") == [(0,)]
    assert "Rook" in text(await lists.maud.slash("gm log"))


async def test_a_tourney_goes_on_to_its_champion_when_an_entrant_erases_themselves(lists):
    await tourneys.start(lists, npcs=3, players=[lists.maud], format="knockout")
    await erase(lists.maud, await lists.maud.slash("privacy"))
    assert lists.query("SELECT phase FROM tourneys") == [("ended",)]
    assert str(lists.maud.id) not in dump(lists)


async def test_in_a_server_it_covers_that_server_and_in_a_dm_all_of_them(lists):
    there, channel = also_in_another_server(lists, lists.maud)
    await there.slash(channel, "joust")
    await lists.maud.slash("joust")
    assert len((await export(lists.maud, await lists.maud.slash("privacy")))["servers"]) == 1
    by_dm = await lists.maud.member.user.slash("privacy")
    assert len((await export(lists.maud, by_dm))["servers"]) == 2
    await erase(lists.maud, await lists.maud.slash("privacy"))
    assert lists.query("SELECT guild_id FROM knights WHERE name = 'Maud'") == [(there.guild.id,)]
    await erase(lists.maud, by_dm)
    assert str(lists.maud.id) not in dump(lists)


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed_and_no_others(lists):
    there, channel = also_in_another_server(lists, lists.maud)
    await there.slash(channel, "joust")
    await ride_a_whole_bout(lists)
    await tourneys.start(lists, npcs=3, players=[lists.aldric], format="knockout")
    await lists.env.bot.get_guild(lists.guild.id).leave()
    await lists.wait(29 * DAY)
    assert str(lists.guild.id) in dump(lists)
    await lists.wait(DAY + 1)
    left = dump(lists)
    assert [t for t in (str(lists.guild.id), str(lists.aldric.id), "Aldric") if t in left] == []
    assert b"Aldric" not in on_disk(lists)
    assert lists.query("SELECT guild_id, name FROM knights") == [(there.guild.id, "Maud")]
    assert lists.query("SELECT id FROM users") == [(lists.maud.id,)]
