import io
import re

import pytest
from PIL import Image

from bot.store import guilds, knights
from bot.store.knights import Knight, Profile
from tests.messages import buttons, is_private, message_of, text


def advice(shown):
    return next(f.value for f in message_of(shown).embeds[0].fields if "squire" in f.name)


async def change_settings(lists, **changes):
    async with lists.yard.work(lists.guild.id) as work:
        await work.save_guild(guilds.Guild(id=work.guild_id, settings=guilds.Settings(**changes)))


async def test_good_against_fair_is_worth_what_the_engine_says(lists):
    shown = text(await lists.maud.slash("odds", knight="good", against="fair"))
    win, _, draw = map(float, re.findall(r"([\d.]+)%", shown)[:3])
    assert win + draw / 2 == pytest.approx(71.86, abs=0.1)


async def test_one_knight_named_is_matched_against_the_members_own(lists):
    await lists.start_bout()
    assert re.search(
        r"\*\*Maud\*\* wins: 0\.\d%", text(await lists.maud.slash("odds", against="legendary"))
    )


async def test_the_odds_of_a_bout_come_with_a_picture_of_each_pass(lists):
    await lists.start_steady_bout()
    await lists.ride_pass()
    shown = await lists.gm.slash("odds", bout=1)
    assert re.search(r"Pass 1: (\S+) against \1", text(shown))
    [chart] = shown.response.attachments
    assert Image.open(io.BytesIO(await chart.read())).width == 1080
    assert "squire" not in text(shown)


async def test_the_squire_advises_in_a_sentence_and_leaves_the_menus_alone(lists):
    await lists.start_bout()
    await lists.maud.choose(lists.maud.prompt, "top")
    asked = await lists.maud.press(lists.maud.prompt, "Ask the squire")
    assert re.fullmatch(r"[^.]*try lance \w+ with shield [^.]*\.", advice(asked))
    await lists.maud.choose(asked, "raise")
    assert "lance top, shield raise" in text(await lists.maud.press(asked, "Lock in"))


async def test_neither_odds_nor_advice_changes_with_a_pick_orders_or_a_sharpened_lance(lists):
    async def seen_by_maud():
        odds = await lists.maud.slash("odds")
        assert is_private(odds)
        return text(odds), advice(await lists.maud.press(lists.maud.prompt, "Ask the squire"))

    await lists.start_bout()
    before = await seen_by_maud()
    await lists.aldric.slash("orders", picks="body lower; crest raise")
    async with lists.yard.work(lists.guild.id) as work:
        await knights.set_sharpened(work.db, work.guild_id, 1, True)
    assert await seen_by_maud() == before


async def test_a_d20_joust_has_odds_and_no_advice(lists):
    await change_settings(lists, ruleset="d20")
    await lists.start_bout()
    assert "Ask the squire" not in buttons(lists.maud.prompt)
    assert re.search(
        r"Aldric\*\* wins: (\S+)\n\*\*Maud\*\* wins: \1", text(await lists.maud.slash("odds"))
    )


async def test_in_the_longest_bout_knights_still_pick(lists):
    await change_settings(lists, house_rules={"fudge": {"passes": 9, "ties": "extra_pass"}})
    await lists.maud.slash("joust", knight="great")
    await lists.maud.press(lists.maud.prompt, "Trust my knight")
    assert "Pass 1 of 9" in text(lists.card)


async def first_lances_of(lists, profile):
    async with lists.yard.work(lists.guild.id) as work:
        await knights.add(work.db, Knight(guild_id=work.guild_id, name="Rook", profile=profile))
    for _ in range(25):
        await lists.maud.slash("joust", knight="Rook")
    picked = "SELECT json_extract(state, '$.hands[1].order.lance') FROM bouts"
    return [lance for (lance,) in lists.query(picked)]


async def test_an_npc_picks_before_the_player_and_never_at_the_body_unless_allowed(lists):
    assert set(await first_lances_of(lists, Profile())) - {"crest"} == {
        "center",
        "base",
        "top",
        "helmet",
    }


async def test_an_npc_who_is_allowed_sometimes_aims_at_the_body(lists):
    assert 0 < (await first_lances_of(lists, Profile(body_blows=True))).count("body") < 15


async def test_a_showy_npc_mostly_goes_for_the_crest(lists):
    assert (await first_lances_of(lists, Profile(temperament="showy"))).count("crest") > 12


async def test_a_member_who_names_only_their_own_knight_is_asked_for_an_opponent(lists):
    await lists.start_bout()
    assert "Name their opponent" in text(await lists.maud.slash("odds", knight="Maud"))
