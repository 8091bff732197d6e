"""Opening a challenge, for whichever command or button asks for one."""

import discord

from bot.client.answers import Interaction, reply, reply_in_public
from bot.client.asking import actor_of, channel_to_post_in
from bot.errors import BadInput
from bot.service import challenges
from bot.service.bouts.views import BoutView
from bot.service.challenges import ChallengeView, Gauntlet
from bot.ui.bouts import status
from bot.ui.card import say
from bot.ui.challenge import challenge_card


def gauntlet_for(
    interaction: Interaction, opponent: discord.Member | None, knight: str | None, friendly: bool
) -> Gauntlet:
    if opponent and opponent.bot:
        raise BadInput("Bots do not ride. For a practice bout, choose a knight in its place.")
    member_id = opponent.id if opponent else None
    return Gauntlet(channel_to_post_in(interaction), member_id, knight, friendly)


async def throw_down(interaction: Interaction, gauntlet: Gauntlet) -> None:
    yard = interaction.client.yard
    await show(interaction, await challenges.throw_down(yard, actor_of(interaction), gauntlet))


async def show(interaction: Interaction, opened: ChallengeView | BoutView) -> None:
    if isinstance(opened, ChallengeView):
        await reply_in_public(interaction, challenge_card(opened))
    else:
        text = f"{status.matchup(opened)}: a friendly, for no points. Look in your DMs, or below."
        await reply(interaction, say(text))
