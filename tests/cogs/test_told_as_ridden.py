"""What a result says and shows, and the honours that it earns, are what happened."""

import io
import re
import sqlite3
from contextlib import closing
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

from bot.rules.dice import SeededDice
from bot.rules.fudge.chart import Pick
from bot.service.knights.practice import LADDER
from bot.store import bouts
from bot.ui.bouts.story import lines_by_topic
from tests.support.d20 import checked_download, gather
from tests.support.gm import gm, table
from tests.support.messages import buttons, count_words, text
from tests.support.renown import card_of, make_winner, newest_bout

ALDRIC_BY_ONE = ("center centered", 1), ("base lower", 0)
ALDRIC_BY_TWO = ("top centered", 1), ("base lower", 0)
MAUD_BY_ONE = ("center centered", 0), ("base lower", 1)
EVEN = ("center centered", 0), ("base lower", 0)


@pytest.fixture
async def joust(sim):
    await sim.set_pictures("still")
    await sim.start_steady_bout()
    for player in (sim.aldric, sim.maud):
        await player.slash("orders", spend="on_any_wound")
    return sim


async def ride(sim, *passes):
    """Rides passes given as each knight's pick and roll, which the GM's modifiers bring about."""
    for wanted in passes:
        bout = await bouts.get(sim.services.db.reader, sim.guild.id, newest_bout(sim))
        typed = [pick for pick, _ in wanted]
        picks = [Pick(lance=each.split()[0], shield=each.split()[1]) for each in typed]
        seed, position = bytes.fromhex(bout.state.seeds[-1].secret), bout.position
        unaided = position.ride(picks, [0, 0], SeededDice(seed, position.ridden + 1, picks))
        for name, (_, roll), turn in zip(
            ("Aldric", "Maud"), wanted, unaided.last_pass, strict=True
        ):
            await gm(sim, "knight modifier", knight=name, modifier=roll - turn.result.roll)
        await sim.ride_pass(*typed)
    return next(
        message for message in reversed(sim.channel.history()) if " rolled " in text(message)
    )


def shown(card):
    return card.attachments[0].description


def tells_of(card, topic, a="Aldric", b="Maud"):
    return any(line.format(a=a, b=b) in text(card) for line in lines_by_topic()[topic])


async def laurels(card):
    """Whether there are green leaves outside each knight's shield."""
    with Image.open(io.BytesIO(await card.attachments[0].read())) as picture:
        band = np.asarray(picture.convert("RGB"), dtype=int)[20:80]
    green = (band[..., 1] > band[..., 0] + 30) & (band[..., 1] > band[..., 2] + 30)
    return [bool(green[:, :18].any()), bool(green[:, -18:].any())]


async def test_the_laurel_is_for_the_bouts_winner_and_not_the_last_passs(joust):
    assert await laurels(await ride(joust, ALDRIC_BY_ONE)) == [False, False]
    card = await ride(joust, ALDRIC_BY_ONE, MAUD_BY_ONE)
    assert card.embeds[0].title == "🏆 Aldric wins on points"
    assert await laurels(card) == [True, False]
    assert "Aldric wins on points!" in shown(card)
    assert "Standings: Aldric **+12** · Maud **+1** (a win adds 10)" in text(card)


async def test_a_draw_crowns_nobody_and_can_be_ridden_on(joust):
    card = await ride(joust, ALDRIC_BY_ONE, EVEN, MAUD_BY_ONE)
    assert await laurels(card) == [False, False]
    assert card.embeds[0].title == "🤝 A draw, level on points"
    for player in (joust.aldric, joust.maud):
        await player.press(card, "Ride on")
    assert "is under way again" in text(await joust.maud.press(card, "Ride on"))
    assert "**Maud** wins: 50.0%" in text(await joust.gm.slash("odds", bout=1))
    card = await ride(joust, MAUD_BY_ONE)
    assert card.embeds[0].title == "🏆 Maud wins on points"
    assert len((await checked_download(joust)).passes) == 4
    assert await table(joust) == {"Maud": (12, 1, 0, 0), "Aldric": (1, 0, 0, 1)}


async def test_a_wound_of_the_drawn_pass_can_be_lessened_on_riding_on(sim):
    await gm(sim, "rules", rule="passes", value="1")
    await sim.start_steady_bout()
    await sim.aldric.slash("orders", spend="never")
    card = await ride(sim, (("body centered", 1), ("base lower", 0)))
    for player in (sim.aldric, sim.maud):
        await player.press(card, "Ride on")
    await sim.maud.press(sim.maud.prompt, "Spend a Fudge point")
    assert "Maud spends a Fudge point" in sim.transcript
    assert sim.query("SELECT record ->> '$.rules.ties' FROM passes") == [("draw",)]


async def test_a_body_blow_is_put_down_to_the_knight_who_struck_it(joust):
    card = await ride(joust, (("body centered", 0), ("base lower", 1)))
    assert card.embeds[0].title == "Maud wins the pass"
    assert "Aldric lands a body blow!" in shown(card)
    assert "Aldric loses 1 for aiming at the body." in text(card)


async def test_a_missed_crest_with_the_higher_roll_is_no_blow(joust):
    card = await ride(joust, (("crest centered", 0), ("base lower", -1)))
    assert card.embeds[0].title == "Aldric wins the pass"
    assert "The higher roll scores 1. Aldric needed +1 for the crest." in text(card)
    assert "Aldric misses the crest" in shown(card)


async def test_both_crests_are_named(joust):
    card = await ride(joust, (("crest centered", 2), ("crest lower", 1)))
    assert "Both crests fall!" in shown(card)
    assert tells_of(card, "both_crests")


async def test_a_coronel_is_told_and_drawn_tip_to_tip(joust):
    card = await ride(joust, (("top centered", 1), ("top centered", 0)))
    assert shown(card).count("meets the other lance") == 2
    assert tells_of(card, "coronel")


async def test_an_even_last_pass_does_not_make_the_bout_even(joust):
    card = await ride(joust, ALDRIC_BY_ONE, EVEN, EVEN)
    assert tells_of(card, "held_on")
    assert not tells_of(card, "level")
    assert "even" not in text(card) + shown(card)


async def test_a_first_bout_invents_no_history(joust):
    assert not re.search("met|meeting|introduced|last bout", text(await ride(joust, EVEN)))


async def test_a_result_says_why_with_both_rolls_and_what_the_picks_did(joust):
    card = await ride(joust, (("top centered", 2), ("base lower", -1)))
    assert re.search(
        r"Aldric rolled \+2, including .*\+1 for beating Maud's lowered shield\. "
        r"Maud rolled −1.*\. Rolling 3 higher unhorses, for no points\.",
        text(card),
    )


async def test_what_both_knights_did_is_said_once(joust):
    card = await ride(joust, (("top raise", 1), ("top raise", 0)))
    assert text(card).count("raised shield, which scores 1.") == 2
    assert "The higher roll scores 1. Each scores 2 for making the same picks." in text(card)


async def test_a_bout_posts_its_opening_and_its_passes_in_about_seventy_words_each(sim):
    await sim.start_steady_bout()
    cards = [await sim.ride_pass() for _ in range(3)]
    assert max(count_words(text(card)) for card in cards) <= 70
    _challenge, _opening, *passes = sim.channel.history()
    assert [each.id for each in passes] == [card.id for card in cards]


async def test_a_comeback_is_one_whenever_the_winner_trailed_and_earlier_bouts_earn_it(joust):
    await ride(joust, MAUD_BY_ONE, ALDRIC_BY_TWO, ALDRIC_BY_ONE)
    assert "Won from behind" in await card_of(joust, "Aldric")
    await joust.stop()
    [migration] = (f for f in files("bot.store.migrations").iterdir() if "_honours" in f.name)
    with closing(sqlite3.connect(joust.database)) as connection:
        connection.executescript("UPDATE feats SET feat = 'shutout' WHERE feat = 'comeback'")
        connection.executescript(migration.read_text())
    await joust.restart()
    await joust.wait(1)
    honours = await card_of(joust, "Aldric")
    assert "Won from behind" in honours
    assert "Not a point given" not in honours


@pytest.mark.parametrize(
    ("first", "earned"), [((("center centered", -1), ("body lower", 0)), False), (EVEN, True)]
)
async def test_a_point_that_was_lost_to_a_foul_was_still_given(joust, first, earned):
    card = await ride(joust, first, ALDRIC_BY_ONE, ALDRIC_BY_ONE)
    assert "Maud **0** (a win adds 10)" in text(card)
    assert ("Not a point given" in await card_of(joust, "Aldric")) is earned


async def test_six_equal_fighters_are_told_as_they_stand(sim):
    players = [sim.aldric, sim.maud, *map(sim.join, ["Bors", "Isolde", "Wat", "Una"])]
    sim.random.seed(3)
    await sim.aldric.press(await gather(sim, *players), "Start")
    for player in players:
        await player.type("attack")
    fight = (await bouts.get(sim.services.db.reader, sim.guild.id, 1)).position
    best = max(fighter.health for fighter in fight.knights)
    leaders = [p.name for p, f in zip(players, fight.knights, strict=True) if f.health == best]
    assert 1 < len(leaders) <= 3
    assert set(re.findall(r"[A-Z]\w+", sim.card.embeds[0].title)) == set(leaders)
    assert len(re.findall(r"\w+ hits \w+ for \d+ damage", text(sim.card))) == 3
    assert ": 0" not in text(sim.card)
    assert "blows landed" not in text(sim.aldric.prompt)


async def test_a_newcomer_is_shown_a_knight_of_their_own(sim):
    card = await sim.maud.slash("knight show")
    assert "Maud" in text(card)
    assert "Design arms" in buttons(card)


async def test_a_practice_result_shows_the_ladder_and_its_top_has_an_ending(sim):
    for climbed, name in enumerate(LADDER, start=1):
        await sim.maud.slash("joust", knight=name)
        await gm(sim, "knight modifier", knight="Maud", modifier=30)
        await sim.maud.type("center centered")
        assert f"{climbed} of 7 beaten" in text(sim.card)
        at_the_top = climbed == len(LADDER)
        assert ("Next opponent" in buttons(sim.card)) is not at_the_top
        assert ("Maud has climbed the whole ladder" in text(sim.card)) is at_the_top
    await make_winner(sim, newest_bout(sim), LADDER[-1])
    assert f"6 of 7 beaten\nNext: {LADDER[-1]}" in text(sim.card)
