"""A lost database, a restore at the wrong time, and backups that fail or clash lose nothing."""

import asyncio
import json
import re
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from bot.store.guilds import DAY
from bot.ui.bouts.actions import PICK
from tests.faults.test_backups import by_another_tool, by_the_command, exit_of
from tests.loopback.fault_scene import FaultScene
from tests.loopback.host import Host
from tests.loopback.players import components, text
from tests.loopback.server import until

NUMBERED = ("bouts", "challenges", "knights", "musters", "questions", "tourneys")


async def first_backup(folder):
    [backup] = await until(lambda: list(folder.glob("backups/*.db")))
    return backup


def delete(folder, pattern="tiltyard.db*"):
    for file in folder.glob(pattern):
        file.unlink()


def count(database, table):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("left", [None, b"", bytes(4096)], ids=["nothing", "empty", "zeros"])
async def test_a_lost_database_stops_the_start_and_names_the_way_back(field, tmp_path, left):
    backup = await first_backup(tmp_path)
    await field.host.stop()
    delete(tmp_path)
    if left is not None:
        field.host.database.write_bytes(left)
    field.discord.clock.skip(40 * DAY)
    assert (await exit_of(field.discord, "export", 1))[0] == 2, "it must make no database"
    for _ in range(2):
        status, log = await exit_of(field.discord, "run")
        assert (status, f'restore "{backup}"' in log, "--fresh" in log) == (1, True, True)
    assert (await exit_of(field.discord, "restore", backup))[0] == 0
    await field.host.start()


async def test_a_lost_database_is_noticed_with_no_backup_left(field, tmp_path):
    await field.open_bout()
    await field.host.stop()
    shutil.rmtree(tmp_path / "backups")
    field.host.database.unlink()
    status, log = await exit_of(field.discord, "run")
    assert (status, "--fresh" in log) == (1, True)


async def test_a_fresh_start_over_an_unreadable_file_says_what_to_do(host):
    host.database.write_bytes(b"x" * 4096)
    host.program = ("bot", "run", "--fresh")
    assert "move it away" in await host.refusal_to_start()


async def test_a_fresh_start_replaces_no_database_and_reuses_no_id(field, tmp_path):
    await field.open_bout()
    backup = await first_backup(tmp_path)
    await field.host.stop()
    status, log = await exit_of(field.discord, "run", "--fresh")
    assert (status, "there is a database" in log) == (1, True)
    field.host.database.replace(backup)
    delete(tmp_path)
    field.host.program = ("bot", "run", "--fresh")
    await field.host.start()
    await field.aldric.challenge(field.maud)
    [[bout_id]] = field.host.query("SELECT id FROM bouts")
    assert bout_id > 1


async def use_every_kind_of_id(field):
    """Returns each table's ids, and a challenge that is still open."""
    await field.aldric.challenge(field.maud)
    await field.gm.slash("gm tourney create", name="Spring")
    await field.maud.slash("melee")
    await field.gm.slash("gm season")
    challenge = deepcopy((await field.gm.slash("joust", opponent=field.maud)).answer)
    await field.all_sent()
    ids = {table: {*field.host.query(f"SELECT id FROM {table}")} for table in NUMBERED}
    assert all(ids.values()), ids
    return ids, challenge


async def with_the_command(field, backup):
    assert (await exit_of(field.discord, "restore", backup))[0] == 0


async def by_hand(field, backup):
    shutil.copy(backup, field.host.database)


async def on_another_machine(field, backup):
    delete(field.discord.folder)
    shutil.copy(backup, field.host.database)
    field.discord.clock.skip(3600)


@pytest.mark.parametrize("restore", [with_the_command, by_hand, on_another_machine])
async def test_no_id_is_used_again_after_a_restore(field, tmp_path, restore):
    (saved := tmp_path / "saved").mkdir()
    await by_the_command(field, saved)
    used, old_challenge = await use_every_kind_of_id(field)
    for _ in range(2):
        await field.host.stop()
        await restore(field, saved / "tiltyard.db")
        await field.host.start()
        ids, challenge = await use_every_kind_of_id(field)
        assert [table for table in NUMBERED if used[table] & ids[table]] == []
        await field.maud.press(old_challenge, "Accept")
        assert count(field.host.database, "bouts") == 1
        used, old_challenge = {t: used[t] | ids[t] for t in NUMBERED}, challenge


async def test_a_prompt_of_a_lost_pass_is_not_taken_for_the_restored_bouts(field, tmp_path):
    def buttons_sent():
        ids = {part["custom_id"] for m in field.maud.dms.messages for part in components(m)}
        field.maud.dms.messages.clear()
        return {custom_id for custom_id in ids if custom_id.startswith(f"{PICK.name}:")}

    prompts = await field.open_bout()
    await by_the_command(field, saved := tmp_path / "backups")
    await field.lock_both(prompts)
    await field.play_out()
    await field.host.stop()
    lost = buttons_sent()
    await with_the_command(field, saved / "tiltyard.db")
    await field.host.start()
    await field.all_sent()
    restored = buttons_sent()
    assert restored
    assert not restored & lost


async def test_a_restore_waits_for_the_bot_to_stop_and_can_be_undone(field, tmp_path):
    backup = await first_backup(tmp_path)
    await field.open_bout()
    status, log = await exit_of(field.discord, "restore", backup)
    assert (status, "stop it first" in log) == (1, True)
    await field.host.kill()  # The bout is now only in the write-ahead log.
    _, log = await exit_of(field.discord, "restore", backup)
    assert count(field.host.database, "bouts") == 0
    await with_the_command(field, re.search("To undo this, restore (.*)", log)[1])
    assert count(field.host.database, "bouts") == 1


async def test_what_a_restore_replaced_is_not_named_as_the_way_back(field, tmp_path):
    backup = await first_backup(tmp_path)
    await field.host.stop()
    await with_the_command(field, backup)
    field.host.database.unlink()
    assert f'restore "{backup}"' in (await exit_of(field.discord, "run"))[1]


async def test_a_restore_repeats_an_erasure_but_spares_a_knights_former_owner(field, tmp_path):
    await field.maud.slash("knight create", name="Dame Quenby")
    await field.open_bout()
    await field.gm.slash("gm knight create", name="Sir Osric", owner=field.aldric)
    await by_the_command(field, saved := tmp_path / "backups")
    await field.gm.slash("gm knight hand", knight="Sir Osric", to=field.maud)
    await field.host.stop()
    assert (await exit_of(field.discord, "erase", field.maud.id, "--yes"))[0] == 0
    assert b"Osric" not in field.host.database.read_bytes()
    status, log = await exit_of(field.discord, "restore", saved / "tiltyard.db")
    assert (status, "Repeated 1 erasure" in log) == (0, True)
    assert b"Quenby" not in field.host.database.read_bytes()
    assert (await exit_of(field.discord, "export", field.maud.id))[0] == 2
    owned = field.host.query("SELECT name FROM knights WHERE owner_id = ?", field.aldric.id)
    assert sorted(owned) == [("Aldric",), ("Sir Osric",)]
    await field.host.start()
    await field.all_sent()
    assert "has left the field" in "".join(map(text, field.channel.messages))


async def erase_maud_and_restore(field, backup):
    await field.host.stop()
    assert (await exit_of(field.discord, "erase", field.maud.id, "--yes"))[0] == 0
    assert (await exit_of(field.discord, "restore", backup))[0] == 0
    return field.host.query("SELECT name, owner_id FROM knights")


async def test_a_restore_gives_back_a_members_only_knight_that_another_erased(field, tmp_path):
    await field.gm.slash("gm knight create", name="Sir Osric", owner=field.aldric)
    await by_the_command(field, saved := tmp_path / "backups")
    await field.gm.slash("gm knight hand", knight="Sir Osric", to=field.maud)
    knights = await erase_maud_and_restore(field, saved / "tiltyard.db")
    assert knights == [("Sir Osric", field.aldric.id)]


async def test_a_restore_repeats_no_erasure_from_a_database_that_began_anew(field, tmp_path):
    await field.aldric.slash("knight create", name="Sir Osric")
    (saved := tmp_path / "elsewhere").mkdir()
    await by_the_command(field, saved)
    await field.host.stop()
    delete(tmp_path)
    shutil.rmtree(tmp_path / "backups")
    await field.host.start()
    await field.maud.slash("knight create", name="Dame Quenby")
    knights = await erase_maud_and_restore(field, saved / "tiltyard.db")
    assert knights == [("Sir Osric", field.aldric.id)]


async def test_a_damaged_database_is_replaced_and_kept(field, tmp_path):
    backup = await first_backup(tmp_path)
    await field.host.stop()
    field.host.database.write_bytes(damaged := field.host.database.read_bytes()[:5000])
    await with_the_command(field, backup)
    assert [kept.read_bytes() for kept in tmp_path.glob("*.replaced-*")] == [damaged]
    await field.host.start()


async def test_a_restore_refuses_what_is_no_sound_backup(field, tmp_path):
    sound = (await first_backup(tmp_path)).read_bytes()
    await field.host.stop()
    before = field.host.database.read_bytes()
    for name, content, cause in [
        ("missing.db", None, "there is no file"),
        ("tiltyard.db", None, "is the live database"),
        ("empty.db", b"", "not a Tiltyard database"),
        ("cut.db", sound[: len(sound) // 2], "malformed"),
        ("newer.db", sound[:60] + (999).to_bytes(4) + sound[64:], "newer Tiltyard"),
    ]:
        if content is not None:
            (tmp_path / name).write_bytes(content)
        status, log = await exit_of(field.discord, "restore", name)
        assert (status, cause in log) == (2, True), log
    assert field.host.database.read_bytes() == before


async def try_to_write(field):
    """The bot must stop rather than answer."""
    command = asyncio.ensure_future(field.gm.slash("knight create", name="Osric"))
    assert await field.host.exit_status() == 1
    field.discord.on_bot_stopped()
    assert (await command).answer is None


def delete_and_copy(backup, database):
    for end in ("", "-wal", "-shm"):
        Path(f"{database}{end}").unlink()
    shutil.copy(backup, database)


def through_sqlite(backup, database):
    with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(database)) as target:
        source.backup(target)


@pytest.mark.parametrize(
    ("back_up", "put_back"),
    [
        (by_the_command, delete_and_copy),
        (by_the_command, shutil.copy),
        (by_the_command, through_sqlite),
        (by_another_tool, shutil.copy),
        (by_another_tool, Path.replace),
    ],
)
async def test_a_restore_under_a_running_bot_stops_it_before_another_pick(
    field, tmp_path, back_up, put_back
):
    (saved := tmp_path / "saved").mkdir()
    await back_up(field, saved)
    prompts = await field.open_bout()
    put_back(saved / "tiltyard.db", field.host.database)
    pick = asyncio.ensure_future(field.aldric.pick(prompts[0]))
    await try_to_write(field)
    assert not (await pick).answer or "Locked" not in text(pick.result().answer)
    assert "while I ran, so I stopped" in field.host.log
    await field.host.start()
    assert field.host.query("PRAGMA integrity_check") == [("ok",)]
    assert count(field.host.database, "bouts") == 0


@pytest.mark.parametrize("deleted", ["tiltyard.db*", "tiltyard.db-wal"])
async def test_a_database_deleted_under_a_running_bot_is_saved(field, tmp_path, deleted):
    await field.open_bout()
    delete(tmp_path, deleted)
    await try_to_write(field)
    [kept] = re.findall("all play until now is in (.*)", field.host.log)
    assert count(kept, "bouts") == 1
    if field.host.database.exists():
        assert count(field.host.database, "bouts") == 1
    else:
        assert f'restore "{kept}"' in (await exit_of(field.discord, "run"))[1]


async def test_failing_backups_keep_the_last_good_one_and_tell_the_owner(host, tmp_path):
    field = FaultScene(host)
    host.discord.application["owner"], host.hurry = field.gm.account, 200
    await host.start()
    good = await first_backup(tmp_path)
    await host.stop()
    with closing(sqlite3.connect(host.database)) as database:
        database.executescript(
            """CREATE TABLE damaged (name); INSERT INTO damaged VALUES (NULL);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = 'CREATE TABLE damaged (name NOT NULL)'
            WHERE name = 'damaged'"""
        )
    host.discord.clock.skip(40 * DAY)
    await host.start()
    [told] = await field.told(field.gm, "No backup in")
    assert "damaged" in text(told)
    assert list(tmp_path.glob("backups/*.db")) == [good]


@pytest.mark.parametrize("application", [None, "77"])
async def test_a_second_bot_is_refused_the_first_ones_backups(field, tmp_path, application):
    await first_backup(tmp_path)
    await field.host.stop()
    (elsewhere := tmp_path / "second").mkdir()
    async with Host(field.discord, ("bot", "run", "--fresh"), forked=True) as second:
        second.environment["TILTYARD_BACKUPS"] = str(tmp_path / "backups")
        if application:  # As in two containers, which have the same path.
            field.discord.application["id"] = application
            delete(tmp_path)
        else:
            second.environment["TILTYARD_DATABASE"] = str(elsewhere / "tiltyard.db")
        second.launch()
        assert (await second.exit_status(), "backups of another bot" in second.log) == (1, True)


async def test_a_database_that_has_moved_keeps_its_backups(field, tmp_path):
    await first_backup(tmp_path)
    await field.host.stop()
    (moved := tmp_path / "moved").mkdir()
    field.host.environment["TILTYARD_DATABASE"] = shutil.move(field.host.database, moved)
    field.host.environment["TILTYARD_BACKUPS"] = str(tmp_path / "backups")
    await field.host.start()


async def test_the_host_exports_and_erases_a_member_who_has_left(field):
    made = await field.maud.slash("knight create", name="Dame Quenby")
    assert "Dame Quenby" in text(made.answer)
    await field.open_bout()
    del field.server.players[field.maud.id]
    assert not field.maud.shares_a_server
    await field.host.stop()
    status, exported = await exit_of(field.discord, "export", field.maud.id)
    [knight] = json.loads(exported)["servers"][str(field.server.id)]["knights"]
    assert (status, knight["name"]) == (0, "Dame Quenby")
    assert (await exit_of(field.discord, "erase", field.maud.id))[0] == 1, "it was not confirmed"
    assert b"Quenby" in field.host.database.read_bytes()
    assert (await exit_of(field.discord, "erase", field.maud.id, "--yes"))[0] == 0
    assert b"Quenby" not in field.host.database.read_bytes()
    for command in ("export", "erase"):
        status, log = await exit_of(field.discord, command, field.maud.id)
        assert (status, "nothing is kept" in log, "for good?" in log) == (2, True, False)
    await field.host.start()
    await field.all_sent()
    assert "has left the field" in "".join(map(text, field.channel.messages))
