"""A tourney's chronicle, read as a member gets it."""

import asyncio
import json
import os
import re
import subprocess
import sys
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from discord import InteractionResponseType
from PIL import Image

from bot.rules.catalog import CONTESTS
from bot.rules.joust import Joust
from bot.rules.tourney import Format, placings
from bot.store.guilds import HOUR
from bot.ui.chronicle.writing import ChronicleRequest, write
from bot.ui.text import without_markdown
from cogs.chronicle import Chronicles
from tests.support.arms_pictures import saved, shield
from tests.support.chronicles import (
    all_words,
    chronicle,
    chronicle_file,
    parsed,
    part,
    results,
    words,
)
from tests.support.d20 import stout_pair
from tests.support.gm import file_of, gm
from tests.support.messages import buttons, is_private, text
from tests.support.privacy import erase
from tests.support.renown import offer_favour
from tests.support.tourneys import (
    card,
    champion,
    create,
    fixtures,
    load_tourney,
    posts,
    ride_open_bouts,
    ride_to_the_end,
    start,
)

IN_PAIRS = [kind for kind in CONTESTS if kind != "grand_melee"]
FORMATS = [each.value for each in Format if each is not Format.MELEE]


async def start_final(sim, **options):
    """Aldric against Maud, in the tourney's own channel."""
    await gm(sim, "settings", tourney_threads=False)
    await start(sim, players=[sim.aldric, sim.maud], format="knockout", **options)


async def say(player, said):
    await player.fill_in(await player.press(player.prompt, "Add words"), words=said)


async def check_against_the_record(sim):
    """Assert that the chronicle has each bout that stands, with its passes, and the placings."""
    page, loaded = await chronicle(sim.maud), await load_tourney(sim)
    told = [
        (words(section.find("h2")), bout)
        for section in page.iterfind(".//section[@class='round']")
        for bout in section.iterfind("article")
    ]
    for fixture in loaded.fixtures.values():
        match = fixture.match
        names = [loaded.names[knight] for knight in match.riders]
        [found] = [
            (title, bout)
            for title, bout in told
            if title == match.title and (match.is_melee or names_in(bout) == set(names))
        ]
        told.remove(found)
        [result] = results(found[1])
        if match.result.winner:
            assert result.startswith(f"{names[match.knights.index(match.result.winner)]} ")
        if issubclass(CONTESTS[loaded.record.config.kind], Joust):
            sql = "SELECT number FROM passes WHERE bout_id = ? AND NOT undone ORDER BY 1"
            ridden = [f"Pass {number}" for (number,) in sim.query(sql, fixture.bout_id)]
            assert all_words(found[1], "h4") == ridden
    assert told == []
    rows = placings(loaded.state).rows
    assert all_words(part(page, "placings"), "bdi") == [loaded.names[row.knight] for row in rows]
    assert all_words(part(page, "placings"), "td[4]") == [str(row.points) for row in rows]
    assert all_words(part(page, "title"), "p[@class='name']") == [await champion(sim)]
    return page


def names_in(bout):
    return set(re.findall(r"Knight \d+", results(bout)[0]))


@pytest.mark.parametrize(
    ("format", "contest"),
    [
        *((each, "d20") for each in FORMATS if each != "knockout"),
        *(("knockout", kind) for kind in IN_PAIRS),
        (None, "grand_melee"),
    ],
)
async def test_it_tells_every_format_and_contest_as_recorded(sim, format, contest):
    await start(sim, npcs=5, contest=contest, **{"format": format} if format else {})
    page = await check_against_the_record(sim)
    assert len(all_words(part(page, "knights"), "li")) == 5
    assert len(page.findall(".//img")) == 1
    assert not re.search(r"[*\\]", words(page.find("body")))


async def test_it_follows_a_correction(sim):
    await start(sim, npcs=8, format="knockout", third_place=True)
    before = await check_against_the_record(sim)
    titles = all_words(before, "section[@class='round']/h2")
    assert titles == ["Quarter-final", "Semi-final", "Third place", "Final"]
    await gm(sim, "bout reverse", bout=1)
    after = await check_against_the_record(sim)
    assert results(after)[0].endswith("by the GM's ruling.")


async def test_a_pass_is_told_as_the_channel_was_told_with_its_words_and_favour(sim):
    await start_final(sim)
    [opening] = posts(sim, "The joust begins")
    await offer_favour(sim.join("Odo"), opening, "Maud", name="Lady Elinor")
    await sim.maud.press(sim.maud.dms[-1], "Accept")
    await say(sim.aldric, "For the queen!\n*spurs on*")
    await sim.ride_pass()
    posted = without_markdown(posts(sim, "Pass 1 of")[-1].embeds[0].description)
    await ride_open_bouts(sim, sim.aldric, sim.maud)
    page = await chronicle(sim.maud)
    first = page.find(".//div[@class='pass']")
    assert all_words(page, "blockquote") == all_words(first, "blockquote")
    assert all_words(first, "cite") == ["Aldric"]
    assert first.find("blockquote/p").text == "For the queen!\n*spurs on*"
    assert f"*{first.find('p').text.strip()}*" in posted
    assert [fact in posted for fact in all_words(first, "li")] == [True, True]
    assert all_words(page, "p[@class='favour']") == ["Maud wore the favour of Lady Elinor"]
    assert page.find(".//source").get("srcset").startswith("data:image/gif;")


async def test_words_go_with_their_undone_round_and_no_others(sim):
    await stout_pair(sim)
    await start_final(sim, contest="melee")
    for said in ("Standing", "Undone"):
        await say(sim.aldric, said)
        await sim.ride_pass("attack", "attack")
    for _ in range(sim.query("SELECT count(*) FROM passes")[0][0] // 2):
        await gm(sim, "bout undo", bout=1)
    assert sim.query("SELECT words FROM speeches") == [("Standing",)]
    await sim.ride_pass("attack", "attack")
    await gm(sim, "bout forfeit", bout=1, knight="Aldric")
    assert all_words(await chronicle(sim.maud), "blockquote/p") == ["Standing"]


async def test_only_a_tourneys_words_are_kept_and_the_form_says_which(sim):
    await sim.start_steady_bout()
    form = await sim.maud.press(sim.maud.prompt, "Add words")
    assert "chronicle" not in json.dumps(form.modal)
    await sim.maud.fill_in(form, words="Fleeting")
    for _ in range(3):
        await sim.ride_pass()
    assert sim.query("SELECT * FROM speeches") == []
    await start_final(sim)
    assert "chronicle" in json.dumps((await sim.maud.press(sim.maud.prompt, "Add words")).modal)


async def test_kept_words_are_exported_and_erased(sim):
    await start_final(sim)
    await say(sim.maud, "Have at you")
    await say(sim.aldric, "And you")
    await ride_open_bouts(sim, sim.aldric, sim.maud)
    exported = await sim.maud.press(await sim.maud.slash("privacy"), "Export my data")
    mine = json.dumps(await file_of(exported))
    assert ("Have at you" in mine, "And you" in mine) == (True, False)
    await erase(sim.maud, await sim.maud.slash("privacy"))
    page = await chronicle(sim.aldric)
    assert all_words(page, "blockquote/p") == ["And you"]
    assert "Maud" not in words(page)


async def test_the_words_of_tactics_are_told_once_ridden(sim):
    players = [sim.aldric, sim.maud]
    sign_up = await create(sim, players=players, format="knockout", pace="1 minute")
    form = await sim.maud.press(await sim.maud.press(sign_up, "Set tactics"), "Change")
    await sim.maud.fill_in(form, words="For Ely!")
    await sim.gm.press(sign_up, "Start")
    assert "For Ely!" not in words(await chronicle(sim.aldric))
    await ride_to_the_end(sim)
    assert all_words(await chronicle(sim.aldric), "blockquote/p") == ["For Ely!"]


async def test_nothing_in_it_depends_on_a_secret_of_a_bout_under_way(sim):
    await start_final(sim)
    await sim.ride_pass()
    before = await chronicle_file(sim.aldric, card(sim))
    await sim.maud.pick("body", "raise")
    await say(sim.maud, "Not yet said")
    await gm(sim, "knight sharpen", knight="Maud")
    assert sim.query("SELECT name FROM knights WHERE sharpened") == [("Maud",)]
    assert await chronicle_file(sim.aldric, card(sim)) == before
    [(seed,)] = sim.query("SELECT state ->> '$.seeds[0].secret' FROM bouts")
    assert seed.encode() not in before
    assert results(parsed(before)) == ["Not yet decided."]


async def test_markup_in_every_field_stays_text_and_nothing_is_run_or_loaded(sim):
    typed = {}

    def marked(field):
        return typed.setdefault(field, f"<x-{field} a='\">&lt;{{{{7*7}}}}**\\")

    sim.env.bot.get_guild(sim.guild.id).name = marked("server")
    await sim.aldric.slash("knight create", name=marked("knight"), blazon="Or, a <x-arms>")
    await start_final(
        sim, name=marked("name"), proclamation=marked("call"), prize="<x-prize>; </style><x-second>"
    )
    [opening] = posts(sim, "The joust begins")
    await offer_favour(sim.join("Odo"), opening, "Maud", name=marked("favour"))
    await sim.maud.press(sim.maud.dms[-1], "Accept")
    await say(sim.aldric, marked("words"))
    await gm(sim, "knight modifier", knight="Maud", modifier=1, reason=marked("reason"))
    await ride_open_bouts(sim, sim.aldric, sim.maud)
    form = await sim.gm.press(posts(sim, "is the champion")[-1], "Crown someone")
    await sim.gm.fill_in(form, name=marked("queen"), title=marked("title"))

    html = await chronicle_file(sim.maud, card(sim))
    page = parsed(html)
    for field in (*typed.values(), "<x-prize>", "</style><x-second>"):
        assert field in words(page.find("body"))
    assert b"<x-" not in html
    assert [e.tag for e in page.iter() if e.tag in ("script", "link", "iframe", "object")] == []
    attributes = {name for element in page.iter() for name in element.attrib}
    assert [name for name in attributes if name.startswith("on")] == []
    wanted = re.findall(rb'(?:url\(|(?:src|srcset|href)="|@import)(.{5})', html)
    assert {url[:1] if url.startswith(b"#") else url for url in wanted} == {b"data:", b"#"}


async def test_a_round_on_foot_is_told_with_its_spell_and_words(sim):
    await stout_pair(sim)
    await start_final(sim, contest="melee")
    await say(sim.maud, "<b>Sleep!</b>")
    await sim.maud.fill_in(await sim.maud.tap("cast"), spell="Ely's doze", lethal=["false"])
    await sim.aldric.type("total defense")
    await sim.gm.press(posts(sim, "casts")[-1], "Continue")
    await gm(sim, "bout forfeit", bout=1, knight="Aldric")
    first = (await chronicle(sim.maud)).find(".//div[@class='pass']")
    assert all_words(first, "blockquote/p") == ["<b>Sleep!</b>"]
    assert "Maud casts “Ely's doze”" in words(first)


async def test_uploaded_arms_are_drawn_and_their_reference_is_not_shown(sim):
    lime = (100, 235, 30)
    await sim.aldric.slash("knight create", name="Aldric", arms=("arms.png", saved(shield(lime))))
    await start_final(sim)
    html = await chronicle_file(sim.maud, card(sim))
    shields = [
        Image.open(BytesIO(b64decode(each))) for each in re.findall(rb"webp;base64,([^)]+)", html)
    ]
    assert (
        sum((abs(np.asarray(s.convert("RGB"), int) - lime).max(2) < 20).any() for s in shields) == 1
    )
    assert all_words(part(parsed(html), "knights"), "i")[0] == "their own arms"


async def test_in_chromium_it_requests_nothing_and_long_names_fit_a_phone(sim):
    browser = pytest.importorskip("tests.support.browser")
    if browser.CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    await start(sim, npcs=[f"{'W' * 60}{n}" for n in range(5)], name="W" * 60, contest="d20")
    html, requests = await chronicle_file(sim.maud, card(sim)), []

    async def width():
        async with browser.blank_page(browser.PHONE_WIDTH, 800) as page:
            page.on("request", lambda request: requests.append(request.url))
            await page.set_content(html.decode())
            return await page.evaluate("document.documentElement.scrollWidth")

    # The simulator has stopped this loop's clock.
    assert await asyncio.to_thread(asyncio.run, width()) == browser.PHONE_WIDTH
    assert [url for url in requests if not url.startswith("data:")] == []


async def test_past_the_upload_limit_the_earliest_rounds_lose_their_passes(sim, monkeypatch):
    await start(sim, npcs=8, format="knockout", contest="d20")
    whole = await chronicle_file(sim.maud, card(sim))
    assert part(parsed(whole), "shortened") is None
    html = whole
    for in_brief in (1, 2, 3):
        limit = len(html) - 1
        monkeypatch.setattr("cogs.chronicle.MAX_FILE_BYTES", limit)
        html = await chronicle_file(sim.maud, card(sim))
        page = parsed(html)
        rounds = page.findall(".//section[@class='round']")
        assert len(html) <= limit
        assert [not all_words(each, "h4") for each in rounds] == [n < in_brief for n in range(3)]
        assert f"only the results of its first {in_brief} round" in words(part(page, "shortened"))
        assert results(page) == results(parsed(whole))


async def test_a_cancelled_tourney_has_one_and_a_sign_up_none(sim):
    sign_up = await create(sim, npcs=3, players=[sim.aldric], format="knockout")
    assert "Chronicle" not in buttons(sign_up)
    await sim.gm.press(sign_up, "Start")
    await gm(sim, "tourney cancel")
    assert is_private(await sim.maud.press(card(sim), "Chronicle"))
    page = await chronicle(sim.maud)
    assert "was cancelled" in words(part(page, "title"))
    assert len(results(page)) == len(await fixtures(sim))
    assert "Not yet decided." not in results(page)


async def test_the_member_sees_that_it_is_coming_before_it_is_written(sim, monkeypatch):
    await start_final(sim)
    written, answers = Chronicles.written, []

    def watched(cog, request):
        answers.extend(r.json for r in sim.env.http_requests if r.path.endswith("/callback"))
        return written(cog, request)

    monkeypatch.setattr(Chronicles, "written", watched)
    await chronicle_file(sim.maud, card(sim))
    assert answers[-1]["type"] == InteractionResponseType.deferred_channel_message.value


async def test_a_member_who_keeps_pressing_is_refused_and_nobody_else(sim):
    await start_final(sim)
    answers = [await sim.maud.press(card(sim), "Chronicle") for _ in range(21)]
    assert ["Try again in" in text(each) for each in answers] == [False] * 19 + [True] * 2
    assert await chronicle(sim.aldric) is not None
    await sim.wait(HOUR)
    assert await chronicle(sim.maud) is not None


async def test_those_who_ask_together_share_one_writing(sim):
    await start_final(sim)
    cog = sim.env.bot.get_cog(Chronicles.__name__)
    request = ChronicleRequest(sim.database, sim.guild.id, 1, "", 10**7)
    first, second = await asyncio.gather(cog.written(request), cog.written(request))
    assert first is second
    assert await cog.written(request) is not first


async def test_it_is_not_written_by_the_worker_that_answers_members(sim, tmp_path):
    await start_final(sim)
    cog = sim.env.bot.get_cog(Chronicles.__name__)
    os.mkfifo(pipe := tmp_path / "pipe")
    busy = asyncio.create_task(cog.services.process_pool.run(pipe.read_bytes, guild_id=0))
    with await asyncio.to_thread(pipe.open, "wb"):
        async with asyncio.timeout(60):
            assert await cog.written(ChronicleRequest(sim.database, sim.guild.id, 1, "", 10**7))
    await busy


def test_the_worker_needs_no_discord_library_and_the_bot_starts_without_jinja():
    check = f"import sys, {write.__module__}; print({{'discord', 'jinja2'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
