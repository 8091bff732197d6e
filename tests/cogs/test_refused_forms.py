"""A refused form gives back what was typed in it."""

import pytest

from tests.support.messages import is_private, text
from tests.support.tourneys import card, create, edit, load_tourney

STORY = "*She lowers her visor.* For <@1>, @everyone\n- and [the Marches](https://b.c)!"


def given_back(refused):
    """What Copy Text gives for each message that holds an answer."""
    sent = [each for each in (refused.response, *refused.followups) if "to copy" in text(each)]
    assert all(map(is_private, sent))
    return [each.content for each in sent]


async def test_a_proclamation_outlives_a_bad_start_and_is_pasted_back_as_typed(sim):
    await create(sim)
    form = await sim.gm.press(card(sim), "Edit")
    refused = await sim.gm.fill_in(form, starts="whenever", prize="A hawk", proclamation=STORY)
    assert "whenever" in text(refused)
    assert given_back(refused) == [f"```txt\n{STORY}\n```"]
    await edit(sim, sim.gm, proclamation=given_back(refused)[0])
    assert (await load_tourney(sim)).record.config.proclamation == STORY


async def test_a_members_own_code_block_stays_in_their_words(sim):
    await sim.start_steady_bout()
    words = "She reads:\n```\nYield.\n```\nand laughs."
    await sim.maud.fill_in(await sim.maud.press(sim.maud.prompt, "Add words"), words=words)
    assert words in text(await sim.ride_pass())


async def test_bad_tactics_come_back_in_private(sim):
    await create(sim, players=[sim.maud], pace="1 minute")
    before, picks = sim.transcript, "helmet, raise\nsideways, lower"
    form = await sim.maud.press(await sim.maud.press(card(sim), "Set tactics"), "Change")
    refused = await sim.maud.fill_in(form, picks=picks, words=STORY)
    assert given_back(refused) == [f"```txt\n{picks}\n```", f"```txt\n{STORY}\n```"]
    assert sim.transcript == before


@pytest.mark.parametrize("has_ended", [False, True])
async def test_words_come_back_if_the_bout_moved_on_while_they_were_written(sim, has_ended):
    await sim.start_steady_bout()
    form = await sim.maud.press(sim.maud.prompt, "Add words")
    await (sim.aldric.concede() if has_ended else sim.ride_pass())
    assert given_back(await sim.maud.fill_in(form, words=STORY)) == [f"```txt\n{STORY}\n```"]


@pytest.mark.parametrize(
    "typed",
    ["w" * 1500, "`" * 1500, "a```\n# Hear ye, hear ye, hear ye"],
    ids=["long", "backticks", "fence"],
)
async def test_any_answer_comes_back_whole_and_cannot_leave_its_block(sim, typed):
    await sim.start_steady_bout()
    form = await sim.maud.press(sim.maud.prompt, "Add words")
    await sim.ride_pass()
    blocks = given_back(await sim.maud.fill_in(form, words=typed))
    assert {block.count("```") for block in blocks} == {2}
    assert "".join(block[7:-4] for block in blocks).replace("\u200b", "") == typed


async def test_a_refused_command_gets_only_its_reason(sim):
    refused = await sim.maud.slash("gm tourney create", name="The Tourney of the Hand")
    assert given_back(refused) == []
