"""`/gm check` and a GM's `/bouts` say what is so, and a declined challenger hears of it."""

import discord
import pytest
from simcord import ChannelHandle

from tests.support import gm_calls as calls
from tests.support.gm import gm
from tests.support.messages import buttons, text


@pytest.mark.parametrize(
    ("call", "words", "button"),
    [
        (calls.missed_deadline, "a missed deadline", None),
        (calls.sheet_request, "New numbers for Aldric", "1. Review"),
        (calls.spell, "a spell to rule on", "1. Review"),
        (calls.held_round, "is held", "1. Release"),
    ],
)
async def test_a_gms_bouts_lists_what_waits_for_them(sim, call, words, button):
    await call(sim)
    shown = await sim.gm.slash("bouts")
    assert (words in text(shown), "Nothing." in text(shown)) == (True, False)
    assert button in [*buttons(shown), None]
    assert "as GM" not in text(await sim.maud.slash("bouts"))


async def test_the_check_names_a_role_that_cannot_be_called_and_who_is_instead(sim):
    await gm(sim, "settings", role=sim.guild.create_role("Marshals"))
    await calls.forbid_mentioning_everyone(sim)
    shown = await gm(sim, "check")
    assert "does not allow anyone to @mention it" in shown
    assert (f"I call <@{sim.gm.id}>" in shown, "all that I need" in shown) == (True, False)


async def test_a_private_thread_that_the_bot_is_not_in_fails_the_check_and_starts_nothing(sim):
    server = calls.server(sim)
    await server.get_channel(sim.channel.id).set_permissions(server.me, manage_threads=False)
    private = discord.ChannelType.private_thread.value
    made = sim.env.backend.create_thread(sim.channel.id, "Council", sim.gm.id, type=private)
    thread = ChannelHandle(sim.env, sim.guild, made)
    await sim.env.settle()
    assert "Mention me here" in await gm(sim, "check", channel=thread)
    assert "Mention me here" in text(await sim.gm.slash("joust", channel=thread))


async def test_a_declined_challenge_notifies_the_challenger(sim):
    await sim.maud.press(await sim.aldric.slash("joust", opponent=sim.maud), "Decline")
    assert "declined" in text(sim.card)
    assert [user.id for user in sim.card.mentions] == [sim.aldric.id]
