"""A posted card shows what is true, wherever its subject was changed."""

import pytest

from bot.store.guilds import DAY
from tests.support import tourneys
from tests.support.cards import now_showing
from tests.support.gm import deadline_on, gm, void
from tests.support.knights import card_of, create_both_knights, gm_knight, run_gm_settings
from tests.support.messages import buttons, text
from tests.support.privacy import erase
from tests.support.rosters import bring_in


@pytest.mark.parametrize(
    ("who", "label", "act"),
    [("maud", "Accept 1", "accepted"), ("aldric", "Withdraw 1", "withdrew")],
)
async def test_a_challenge_answered_from_bouts_loses_its_buttons(sim, who, label, act):
    challenge, player = await sim.aldric.slash("joust", opponent=sim.maud), getattr(sim, who)
    await sim.restart()
    await player.press(await player.slash("bouts"), label)
    card = now_showing(sim.channel, challenge)
    assert text(card) == f"<@{player.id}> {act} the challenge of Aldric."
    assert buttons(card) == []


async def test_a_card_that_is_answered_on_itself_is_edited_once_and_does_not_lapse(sim):
    challenge = await sim.aldric.slash("joust", opponent=sim.maud)
    await sim.maud.press(challenge, "Decline")
    await sim.wait(8 * DAY)
    assert "declined the challenge of Aldric." in text(now_showing(sim.channel, challenge))
    assert sim.query("SELECT * FROM cards") == []


@pytest.mark.parametrize(("command", "noun"), [("joust", "challenge"), ("melee", "melee")])
async def test_a_card_says_when_it_has_lapsed(sim, command, noun):
    await sim.aldric.slash(command)
    await sim.wait(8 * DAY)
    assert (text(sim.card), buttons(sim.card)) == (f"This {noun} has lapsed.", [])


async def test_a_melee_that_is_joined_and_started_from_bouts_keeps_its_card_current(sim):
    public = await sim.aldric.slash("melee")
    await sim.maud.press(public, "Join")
    private = await sim.aldric.press(await sim.aldric.slash("bouts"), "Melee 1")
    private = await sim.aldric.press(private, "Join")
    assert "Maud\nAldric" in text(now_showing(sim.channel, public))
    await sim.aldric.press(private, "Start")
    card = now_showing(sim.channel, public)
    assert (text(card), buttons(card)) == (f"<@{sim.aldric.id}> started the melee.", [])


async def ask(sim, sheet):
    await sim.aldric.slash("knight edit", sheet=sheet)
    return sim.card


@pytest.fixture
async def approving(sim):
    await create_both_knights(sim)
    await run_gm_settings(sim, sheets="approval")
    return sim


async def test_a_replaced_or_withdrawn_sheet_request_loses_its_buttons(approving):
    sim = approving
    first, second = await ask(sim, "armor 5"), await ask(sim, "armor 6")
    assert buttons(now_showing(sim.channel, first)) == []
    assert buttons(second) == ["Approve", "Reject"]
    await ask(sim, "armor 3")
    assert buttons(now_showing(sim.channel, second)) == []


async def test_a_request_does_not_overwrite_a_number_that_was_set_after_it(approving):
    sim = approving
    await ask(sim, "armor 5, skill great")
    await gm_knight(sim, "edit", knight="Aldric", sheet="armor 1")
    assert "Armor" not in text(sim.card)
    await sim.gm.press(sim.card, "Approve")
    card = await card_of(sim, "Aldric")
    assert "Skill **great**" in card
    assert "Armor **1**" in card


async def test_a_request_ends_with_a_roster_that_sets_its_number_or_with_its_knight(approving):
    sim = approving
    await ask(sim, "armor 5")
    preview = await sim.gm.slash("gm import", file=("r.csv", b"Name,Armor\nAldric,1"))
    await sim.gm.press(preview, "Apply")
    assert buttons(sim.card) == []
    await ask(sim, "armor 5")
    await gm_knight(sim, "retire", knight="Aldric")
    assert buttons(sim.card) == []


async def test_an_open_form_saves_only_what_was_changed_in_it(sim):
    await create_both_knights(sim)
    await run_gm_settings(sim, sheets="open")
    form = await sim.aldric.press(await sim.aldric.slash("knight show"), "Edit sheet")
    await gm_knight(sim, "edit", knight="Aldric", sheet="armor 1, skill poor")
    await sim.aldric.fill_in(form, fudge="Skill: fair\nStrength: 2\nArmor: 3")
    assert "Skill **poor** · Strength **2** · Armor **1**" in await card_of(sim, "Aldric")


async def test_a_withdrawn_knights_prompt_and_their_opponents_lose_their_buttons(sim):
    await tourneys.start(sim, players=[sim.aldric, sim.maud], format="round_robin")
    assert buttons(sim.maud.dms[-1])
    await sim.gm.press(await sim.gm.slash("gm tourney withdraw", knight="Maud"), "Confirm")
    assert buttons(sim.maud.dms[0]) == buttons(sim.aldric.dms[0]) == []
    assert "Maud withdraws" in text(sim.maud.dms[0])


async def test_a_void_bouts_prompts_lose_their_buttons(sim):
    await sim.start_bout()
    await void(sim)
    assert text(sim.maud.dms[-1]) == "Bout 1 is void."
    assert sim.query("SELECT * FROM cards") == []


async def test_an_erased_member_is_taken_off_every_open_card(sim):
    theirs = await sim.maud.slash("melee")
    await sim.aldric.press(theirs, "Join")
    own = [await sim.aldric.slash("joust"), await sim.aldric.slash("melee")]
    own.append(await ask(sim, "armor 5"))
    await erase(sim.aldric, await sim.aldric.slash("privacy"))
    assert "Aldric" not in sim.transcript
    assert not any(buttons(now_showing(sim.channel, card)) for card in own)
    assert "Join" in buttons(now_showing(sim.channel, theirs))


async def test_a_melees_card_follows_a_fighters_new_name_and_retirement(sim):
    await sim.aldric.press(await sim.maud.slash("melee"), "Join")
    await sim.aldric.slash("knight edit", name="Sir Kay")
    assert "Sir Kay" in text(sim.card)
    await gm_knight(sim, "retire", knight="Kay")
    assert "Nobody yet" in text(sim.card)


async def test_a_challenges_card_follows_its_knights_name_and_retirement(sim):
    await sim.aldric.slash("joust", opponent=sim.maud)
    await sim.aldric.slash("knight edit", name="Sir Kay")
    assert "**Sir Kay** challenges you" in text(sim.card)
    await gm_knight(sim, "retire", knight="Kay")
    assert ("Sir Kay has since retired" in text(sim.card), buttons(sim.card)) == (True, [])


async def test_a_roster_that_takes_a_knight_away_updates_their_open_cards(sim):
    melee = await sim.maud.slash("melee")
    await sim.aldric.press(melee, "Join")
    challenge = await sim.aldric.slash("joust")
    await bring_in(sim, "Name,Owner\nAldric,")
    assert "Aldric" not in text(now_showing(sim.channel, melee))
    assert buttons(now_showing(sim.channel, challenge)) == []


async def test_a_prompt_shows_an_extension_and_a_pause(sim):
    await sim.start_bout()
    due = deadline_on(sim.maud.prompt)
    await gm(sim, "bout extend", by="3 more days")
    assert deadline_on(sim.maud.prompt) == due + 3 * DAY
    await gm(sim, "bout pause")
    assert "paused" in text(sim.maud.prompt)
    await sim.wait(DAY)
    await gm(sim, "bout resume")
    assert deadline_on(sim.maud.prompt) == due + 4 * DAY
