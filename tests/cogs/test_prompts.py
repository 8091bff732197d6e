import pytest

from bot.service.bouts.notices import Prompt
from bot.service.notice import Note
from bot.store import outbox
from bot.store.outbox import Address
from tests.messages import buttons, is_private, menus, text


def passes(lists):
    return lists.query("SELECT count(*) FROM passes")[0][0]


def rate_limited(requests):
    return [r for r in requests if not r.path.startswith(("/interactions/", "/webhooks/"))]


@pytest.fixture(autouse=True)
async def _a_bout(lists):
    await lists.start_steady_bout()


async def test_each_option_says_what_it_beats_or_risks(lists):
    lances, shields = (
        {o.value: o.description for o in m.options} for m in menus(lists.maud.prompt)
    )
    assert list(lances) == ["center", "base", "top", "helmet", "body", "crest"]
    assert lances["top"] == "Beats lower or raise"
    assert list(shields) == ["centered", "lower", "raise", "lean_right", "lean_left"]
    assert shields["lean_left"] == "Open to a lance at center or body"


async def test_the_prompt_links_back_to_the_channel(lists):
    assert f"/channels/{lists.guild.id}/{lists.channel.id})" in text(lists.maud.prompt)


async def test_locking_in_half_a_pick_says_what_is_missing(lists):
    await lists.maud.choose(lists.maud.prompt, "top")
    refusal = await lists.maud.press(lists.maud.prompt, "Lock in")
    assert "Choose a shield" in text(refusal)


async def test_a_pick_is_on_disk_once_it_is_acknowledged(lists):
    assert "Locked in" in text(await lists.maud.pick("top", "raise"))
    [(order,)] = lists.query("SELECT json_extract(state, '$.hands[1].order') FROM bouts")
    assert order == '{"lance":"top","shield":"raise"}'


async def test_a_locked_pick_can_be_changed_until_the_other_knight_locks(lists):
    await lists.maud.pick("top", "raise")
    await lists.maud.choose(lists.maud.prompt, "helmet")
    await lists.maud.press(lists.maud.prompt, "Lock in")
    await lists.aldric.pick("center", "lean_left")
    assert "🎯 Helmet · 🛡️ Raise" in text(lists.card)


async def test_every_button_works_after_a_restart_between_any_two_steps(lists):
    for player in (lists.aldric, lists.maud):
        for value in ("base", "lower"):
            await lists.restart()
            await player.choose(player.prompt, value)
        await lists.restart()
        await player.press(player.prompt, "Lock in")
    assert text(lists.card).count("🎯 Base · 🛡️ Lower") == 2


async def test_a_stale_prompt_changes_nothing_and_brings_the_current_one(lists):
    old = lists.aldric.prompt
    await lists.ride_pass()
    answer = await lists.aldric.press(old, "Trust my knight")
    assert is_private(answer)
    assert "That prompt is over" in text(answer)
    assert "Pass 2 of 3" in text(answer)
    await lists.aldric.pick(prompt=answer.response)
    await lists.maud.type("B B")
    assert passes(lists) == 2


async def test_a_knights_words_stay_secret_until_the_pass_and_then_replace_the_story(lists):
    await lists.maud.choose(lists.maud.prompt, "top")
    form = await lists.maud.press(lists.maud.prompt, "Add words")
    saved = await lists.maud.fill_in(form, words="For the **Marches**!")
    assert [o.value for o in menus(saved)[0].options if o.default] == ["top"]
    assert "Marches" not in lists.transcript
    card = await lists.ride_pass()
    assert card.embeds[0].description == "**Maud**\n> For the \\*\\*Marches\\*\\*!"
    assert "Marches" not in text(await lists.ride_pass())


async def test_with_closed_dms_the_bout_goes_on_through_the_channel(lists):
    lists.maud.close_dms()
    await lists.aldric.type("A A")
    await lists.maud.pick("base", "lower", (await lists.maud.press(lists.card, "Choose technique")))
    assert lists.card.content == f"<@{lists.maud.id}> Press **Choose technique** below."
    private = await lists.maud.press(lists.card, "Choose technique")
    assert is_private(private)
    await lists.maud.pick("base", "lower", private)
    await lists.aldric.type("A A")
    assert "Pass 2 of 3" in lists.card.embeds[0].title
    assert [user.id for user in lists.card.mentions] == [lists.maud.id]


async def test_an_onlooker_is_shown_no_prompt(lists):
    await lists.maud.pick("top", "raise")
    answer = await lists.gm.press(lists.card, "Choose technique")
    assert is_private(answer)
    assert (menus(answer), buttons(answer)) == ([], [])


async def test_a_steady_pass_costs_three_rate_limited_requests(lists):
    before = len(lists.env.http_requests)
    await lists.aldric.pick("center", "centered")
    await lists.maud.pick("base", "lower")
    assert "Next: pass 2" in text(lists.card)
    assert len(rate_limited(lists.env.http_requests[before:])) == 3


async def test_a_typed_pick_is_repeated_back(lists):
    assert "lance helmet, shield lean left" in text(await lists.maud.type("Helmet, lean left"))


@pytest.mark.parametrize("typed", ["I think a helmet would be nice", "A", "A Z", "top? lower?"])
async def test_prose_is_never_read_as_a_pick(lists, typed):
    assert "nothing changed" in text(await lists.maud.type(typed))
    await lists.aldric.type("A A")
    assert passes(lists) == 0


async def test_a_typed_pick_asks_which_bout_when_several_wait(lists):
    await lists.start_bout(lists.gm, lists.maud)
    question = await lists.maud.type("top: raise")
    assert buttons(question) == ["1 · Bout 1, as Maud", "2 · Bout 2, as Maud"]
    await lists.maud.press(question, "2 · Bout 2, as Maud")
    await lists.gm.type("A A")
    assert "Bout 2" in text(lists.card)
    assert "🎯 Top · 🛡️ Raise" in text(lists.card)
    assert passes(lists) == 1


async def test_a_dm_from_someone_in_no_bout_says_how_to_start(lists):
    assert "/joust" in text(await lists.gm.type("A A"))


async def test_a_typed_pick_that_beats_the_new_prompt_is_not_taken_for_the_new_pass(lists):
    await lists.ride_pass()
    unsent = Prompt(bout_id=1, seat=1, revision=1, occasion="new_pass", called_in_channel=False)
    letter = Address.of_user(lists.guild.id, lists.maud.id), "Prompt", unsent.model_dump_json()
    ahead = letter[0], "Note", Note(title="Of another bout", text="News").model_dump_json()
    async with lists.yard.db.transaction() as session:  # This wakes no sender.
        await outbox.add(session, [ahead, letter], lists.yard.clock.wall())
    assert "just moved on" in text(await lists.maud.type("A D"))
    await lists.restart()
    assert "Pass 2 of 3" in text(lists.maud.prompt)
    assert "Locked in" not in text(lists.maud.prompt)
    assert "Locked in" in text(await lists.maud.type("A D"))
