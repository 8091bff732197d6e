"""How a card with files is answered."""

from discord import Embed, app_commands

from bot.client.responses import Interaction, reply_in_public
from bot.ui.card import Card
from tests.support.messages import buttons, message_of, text


async def answered_with(sim, card):
    @app_commands.command(description="Show a card")
    async def show(interaction: Interaction):
        await reply_in_public(interaction, card)

    tree = sim.env.bot.tree
    tree.add_command(show)
    await tree.sync()
    return await sim.aldric.slash("show")


def first_response(sim):
    [first] = [r.json for r in sim.env.http_requests if r.path.endswith("/callback")]
    return first.get("data", {})


async def test_a_card_with_files_is_deferred_as_an_upload_can_be_slow(sim):
    shown = message_of(await answered_with(sim, Card(Embed(title="A"), files={"a.txt": b"a"})))
    assert not first_response(sim).get("attachments")
    assert (text(shown), len(shown.attachments)) == ("A", 1)
    assert len(sim.channel.history()) == 1


async def test_a_challenge_notifies_with_its_first_response_and_then_gains_its_picture(sim):
    await sim.set_pictures("still")
    await sim.aldric.slash("joust", opponent=sim.maud)
    first = first_response(sim)
    assert first["allowed_mentions"]["users"] == [sim.maud.id]
    assert not first.get("attachments")
    [card] = sim.channel.history()
    assert card.content == first["content"] == f"<@{sim.maud.id}>"
    assert "challenge.png" in card.embeds[0].image.url
    assert "Accept" in buttons(card)


async def test_a_file_past_discords_limit_is_refused_before_any_upload(sim):
    answer = await answered_with(sim, Card(files={"huge.json": bytes(101 << 20)}))
    assert "over Discord's limit" in text(answer)
