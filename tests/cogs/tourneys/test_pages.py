import csv
import io
import json
import re

from bot.service.bouts import download
from bot.service.tourneys import export as tourney_export
from bot.ui.text import escape_markdown
from tests.support.gm import void
from tests.support.messages import buttons, is_private, message_of, text
from tests.support.terminal import run_in_process
from tests.support.tourneys import card, champion, confirm, create, fixtures, posts, start

AWKWARD = ["@everyone", "<@&1>", "[x](https://example.com)", "=1+1"]


async def every_page(player, shown, label):
    page = await player.press(shown, label)
    assert is_private(page)
    pages = [text(page)]
    while "Next" in buttons(page):
        page = await player.press(page, "Next")
        pages.append(text(page))
    return "\n".join(pages)


async def files_of(shown):
    return {file.filename: await file.read() for file in message_of(shown).attachments}


async def test_show_gives_the_card_privately_and_its_pictures_turn_from_table_to_bracket(sim):
    await start(sim, npcs=5)
    await sim.set_pictures("still")
    shown = await sim.maud.slash("tourney show")
    assert is_private(shown)
    assert text(shown) == text(card(sim))
    page = await sim.maud.press(shown, "Pictures")
    assert (await files_of(page))["table-1.png"].startswith(b"\x89PNG")
    while "Next" in buttons(page):
        page = await sim.maud.press(page, "Next")
    assert list(await files_of(page)) == ["bracket-2.png"]


async def test_the_table_names_the_tie_break_that_decided(sim):
    await start(sim, npcs=2, players=[sim.aldric, sim.maud], format="swiss")
    for bout, loser in enumerate(["Knight 1", "Knight 2", "Maud"], start=1):
        await sim.gm.slash("gm bout forfeit", bout=bout, knight=loser)
    await void(sim, bout=3)
    await void(sim, bout=4)
    await sim.gm.slash("gm bout forfeit", knight="Aldric")
    table = await every_page(sim.maud, card(sim), "Table")
    assert "**1 · Maud** · 10 points\nwon 1, drawn 0, lost 0 · tie-break: ride-off" in table


async def test_awkward_names_stay_text_and_ping_nobody(sim):
    await start(sim, npcs=AWKWARD, name="@here *", format="round_robin")
    shown = sim.transcript + await every_page(sim.maud, card(sim), "Table")
    assert all(escape_markdown(name) in shown for name in AWKWARD)
    assert not re.search(r"(?<!\\)[@<\[]", shown)
    files = await files_of(await sim.maud.press(card(sim), "Export"))
    assert '"\'=1+1"' in files["tourney-1-table.csv"].decode()


async def test_the_export_has_the_table_and_every_bout_and_resolve_reads_it(
    sim, tmp_path, monkeypatch, capsys
):
    await start(sim, npcs=4, hold=True)
    await confirm(sim.gm, "gm tourney withdraw", knight="Knight 4")
    await sim.gm.slash("gm tourney hold", rounds=False)
    files = await files_of(await sim.gm.slash("gm tourney export"))
    rows = list(csv.DictReader(io.StringIO(files["tourney-1-placings.csv"].decode("utf-8-sig"))))
    assert (rows[0]["knight"], rows[-1]["withdrawn"]) == (await champion(sim), "yes")

    path = tmp_path / "bouts.json"
    path.write_bytes(files["tourney-1-bouts.json"])
    status, printed, _ = run_in_process(monkeypatch, capsys, "resolve", str(path), "--json")
    ridden = sorted(await fixtures(sim), key=lambda fixture: fixture.bout_id)
    assert status == 0
    assert [bout["tourney_points"] for bout in json.loads(printed)] == [
        list(fixture.match.result.points) for fixture in ridden
    ]
    assert run_in_process(monkeypatch, capsys, "verify", str(path))[0] == 0


async def test_an_export_leaves_out_bouts_under_way_and_a_large_one_comes_in_parts(
    sim, monkeypatch
):
    monkeypatch.setattr(tourney_export, "MAX_BYTES", 1)
    await start(sim, npcs=5, players=[sim.aldric], format="swiss")
    first = await tourney_export.export(sim.services, sim.guild.id, 1)
    second = await tourney_export.export(sim.services, sim.guild.id, 1, first.goes_on_from)
    parts = [first.files["tourney-1-bouts.json"], *second.files.values()]
    assert [len(json.loads(part)) for part in parts] == [1, 1]
    assert second.goes_on_from is None
    assert b"Aldric" not in b"".join(parts)


async def test_a_long_export_has_each_bout_once_and_in_order(sim):
    await start(sim, npcs=7, format="round_robin", contest="d20")
    ridden = sorted(filter(None, (fixture.bout_id for fixture in await fixtures(sim))))
    export = await tourney_export.export(sim.services, sim.guild.id, 1)
    singly = [await download.download(sim.services, sim.guild.id, bout_id) for bout_id in ridden]
    assert len(singly) >= 21
    assert json.loads(export.files["tourney-1-bouts.json"]) == [*map(json.loads, singly)]


async def test_a_deleted_card_is_posted_afresh(sim):
    sign_up = await create(sim)
    await sim.env.bot.http.delete_message(sim.channel.id, sign_up.id)
    await sim.maud.slash("tourney join")
    assert "Maud" in text(card(sim))
    assert len(sim.channel.history()) == 1


async def test_when_its_channel_is_gone_the_gm_is_told_once_and_a_move_loses_nothing(sim):
    await start(sim, npcs=3, players=[sim.aldric], format="knockout", hold=True)
    hall = sim.guild.create_text_channel("hall")
    for place in (sim.channel, *sim.channel.threads):
        sim.env.inject_error("*", f"/channels/{place.id}/*", status=404, code=10003, times=None)
    await sim.gm.slash("gm bout forfeit", bout=1, knight="Aldric", channel=hall)
    await sim.gm.slash("gm tourney release", channel=hall)
    assert sum("/gm tourney move" in text(dm) for dm in sim.gm.dms) == 1
    assert "could not be posted" in text(await sim.maud.slash("tourney show", channel=hall))

    await sim.gm.slash("gm tourney move", channel=hall)
    assert len(posts(sim, ": final recap", hall)) == len(posts(sim, "is the champion", hall)) == 1
    assert posts(sim, "Aldric gives up the bout", hall)
    assert "could not be posted" not in text(card(sim, channel=hall))
    assert sim.query("SELECT * FROM outbox") == []


async def test_256_knights_with_long_names_of_markdown_all_fit_and_none_is_left_out(sim):
    names = [f"{number:08b}".replace("0", "*").replace("1", "_") * 8 for number in range(256)]
    sign_up = await create(sim, npcs=names, name="*" * 64, format="swiss", rounds=2, hold=True)
    assert "at most 256 knights" in text(await sim.maud.press(sign_up, "Join"))
    entered = await every_page(sim.maud, sign_up, "All knights")
    await sim.gm.press(sign_up, "Start")
    [digest] = posts(sim, "round 1 recap")
    bouts = await every_page(sim.maud, digest, "Bouts")
    table = await every_page(sim.maud, card(sim), "Table")
    for shown in (entered, bouts, table):
        assert all(escape_markdown(name) in shown for name in names)


async def test_a_full_card_and_page_of_players_with_long_names_fit_in_a_message(sim):
    players = [sim.join(f"Player {number}") for number in range(16)]
    sign_up = await create(sim, players=players, name="*" * 64, format="swiss")
    async with sim.services.transaction(sim.guild.id) as tx:
        await tx.db.run("UPDATE knights SET name = substr(id || ?, 1, 64)", ["_" * 64])
    await sim.gm.press(sign_up, "Start")
    assert "And 2 more" in text(card(sim))
    assert (await every_page(sim.maud, card(sim), "Bouts")).count("Waiting for") == 8
