"""Set tactics: a knight's secret orders and words for a paced tourney."""

import json

import pytest

from bot.service import privacy
from bot.store.guilds import MINUTE
from tests.support.gm import gm
from tests.support.messages import menus, message_of, text
from tests.support.tourneys import card, create, posts, ride_to_the_end

CRY = "For the lady of the lake!"


async def set_tactics(member, knight=None, **answers):
    shown = await member.press(card(member.sim), "Set tactics")
    if knight:
        [menu] = menus(message_of(shown))
        shown = await member.choose(shown, next(o.value for o in menu.options if o.label == knight))
    return await member.fill_in(await member.press(shown, "Change"), **answers)


async def sign_up(sim, npcs=0, **options):
    await create(sim, npcs, [sim.aldric, sim.maud], pace="1 minute", **options)


async def begin(sim):
    await sim.gm.press(card(sim), "Start")


def orders(sim, name):
    """By bout, what the knight did in each pass."""
    rows = sim.query(
        """SELECT bout_id, record -> format('$.last_pass[%d].order', seat) FROM passes
        JOIN seats USING (bout_id) JOIN knights ON knights.id = knight_id
        WHERE name = ? ORDER BY passes.id""",
        name,
    )
    return [[json.loads(o) for b, o in rows if b == bout] for bout in dict(rows)]


async def test_every_bout_follows_the_picks_and_tells_the_words_once(sim):
    await sign_up(sim, npcs=1, format="round_robin")
    saved = await set_tactics(sim.maud, picks="base, lower\ncenter, raise", words=CRY)
    assert "Pass 1: lance base, shield lower\nPass 2 on: lance center, shield raise" in text(saved)
    await begin(sim)
    await ride_to_the_end(sim)
    first, later = {"lance": "base", "shield": "lower"}, {"lance": "center", "shield": "raise"}
    ridden = orders(sim, "Maud")
    assert len(posts(sim, CRY)) == len(ridden) >= 2
    assert all(bout == [first] + [later] * (len(bout) - 1) for bout in ridden)
    assert max(map(len, ridden)) >= 2


@pytest.mark.parametrize(
    ("contest", "picks"),
    [
        ("fudge", "helmet lean left; A D; crest lower"),
        (
            "grand_melee",
            "total defense; attack Aldric; fight defensively against Knight 1, fight on",
        ),
    ],
)
async def test_the_form_offers_the_picks_back_as_it_would_read_them(sim, contest, picks):
    await sign_up(sim, npcs=1, contest=contest)
    saved = await set_tactics(sim.maud, picks=picks)
    shown = text(saved)
    form = await sim.maud.press(saved, "Change")
    offered = form.modal["components"][0]["component"]["value"]
    assert len(offered.splitlines()) == 3
    assert text(await sim.maud.fill_in(form, picks=offered)) == shown


@pytest.mark.parametrize(
    "picks",
    [
        "Pass 1: lance base, shield lower\nPass 2 on: lance center, shield raise",
        "1. base lower\n2) center raise",
        "- base lower\n\n- center raise",
    ],
)
async def test_picks_may_be_typed_as_a_list_or_as_the_card_shows_them(sim, picks):
    await sign_up(sim)
    saved = await set_tactics(sim.maud, picks=picks)
    assert "Pass 1: lance base, shield lower\nPass 2 on: lance center, shield raise" in text(saved)


async def test_a_knight_who_is_out_is_not_offered(sim):
    await sign_up(sim, npcs=6)
    await begin(sim)
    await gm(sim, "bout forfeit", bout=1, knight="Maud")
    assert "with a bout to come" in text(await sim.maud.press(card(sim), "Set tactics"))
    assert "every bout of **Aldric**" in text(await sim.aldric.press(card(sim), "Set tactics"))


async def test_nothing_shown_before_a_bout_depends_on_tactics(sim):
    await sign_up(sim)
    await begin(sim)
    draw, watcher = sim.card, sim.join("Odo")

    async def seen():
        answers = [await watcher.press(draw, label) for label in ("Back Maud", "Bouts")]
        answers += [await sim.aldric.slash(name) for name in ("tourney show", "bouts")]
        answers.append(await sim.aldric.press(card(sim), "Set tactics"))
        return sim.transcript, [*map(text, answers)], sim.query("SELECT state FROM bouts")

    before = await seen()
    await set_tactics(sim.maud, picks="body, raise", words=CRY)
    assert await seen() == before


async def test_tactics_cannot_change_in_the_middle_of_a_bout(sim):
    await sign_up(sim)
    await begin(sim)
    for player in (sim.aldric, sim.maud):
        await set_tactics(player, picks="crest, centered")
    await sim.wait(MINUTE)
    assert "riding now" in text(await set_tactics(sim.maud, picks="A D"))


async def test_a_corrected_post_keeps_the_words_that_were_said(sim):
    await sign_up(sim, npcs=1, format="round_robin")
    await set_tactics(sim.maud, words=CRY)
    await begin(sim)
    while not orders(sim, "Maud"):
        await sim.wait(MINUTE)
    await set_tactics(sim.maud, words="A secret yet")
    [(bout,)] = sim.query("SELECT bout_id FROM speeches")
    for name in ("Maud", "Aldric", "Knight 1"):
        await sim.gm.slash("gm bout reverse", bout=bout, winner=name)
    [post] = posts(sim, CRY)
    assert post.edited_at
    assert "A secret yet" not in sim.transcript


async def test_in_a_melee_a_fighter_attacks_the_knight_named(sim):
    await sign_up(sim, npcs=3, contest="grand_melee")
    await set_tactics(sim.maud, picks="attack knight 2\ntotal defense")
    await begin(sim)
    await ride_to_the_end(sim)
    [[first, second, *_]] = orders(sim, "Maud")
    assert (first["target"], second["action"]) == (1, "total_defense")


async def test_a_gm_sets_an_npcs_tactics_and_no_players(sim):
    await sign_up(sim, npcs=2)
    [menu] = menus(message_of(await sim.gm.press(card(sim), "Set tactics")))
    assert [option.label for option in menu.options] == ["Knight 1", "Knight 2"]
    assert "no knight in" in text(await sim.join("Odo").press(card(sim), "Set tactics"))
    await set_tactics(sim.gm, "Knight 2", picks="base, lower")
    await begin(sim)
    await ride_to_the_end(sim)
    assert {order["lance"] for bout in orders(sim, "Knight 2") for order in bout} == {"base"}


@pytest.mark.parametrize(
    ("picks", "advice"), [("charge!", "Write each as in"), ("A D\n" * 13, "at most 12 picks")]
)
async def test_bad_picks_are_refused_and_the_old_ones_kept(sim, picks, advice):
    await sign_up(sim)
    await set_tactics(sim.maud, picks="base, lower")
    assert advice in text(await set_tactics(sim.maud, picks=picks))
    assert "lance base" in text(await sim.maud.press(card(sim), "Set tactics"))


async def test_a_knights_next_player_gets_none_of_the_tactics(sim):
    await sign_up(sim)
    await set_tactics(sim.maud, picks="base, lower", words=CRY)
    await sim.gm.slash("gm knight hand", knight="Maud", to=(heir := sim.join("Odo")))
    shown = text(await heir.press(card(sim), "Set tactics"))
    assert "picks alone" in shown
    assert CRY not in shown


async def test_tactics_and_words_are_exported_and_erased(sim):
    await sign_up(sim)
    await set_tactics(sim.maud, picks="base, lower", words=CRY)
    await begin(sim)
    await sim.wait(MINUTE)
    [data] = (await privacy.export(sim.services, sim.maud.id, None))["servers"].values()
    assert "base" in data["tactics"][0]["picks"]
    assert data["tactics"][0]["words"] == data["words"][0]["words"] == CRY
    await privacy.erase(sim.services, sim.maud.id, None)
    assert sim.query("SELECT words FROM tactics UNION SELECT words FROM speeches") == []
