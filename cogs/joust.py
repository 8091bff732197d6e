"""`/joust`, and the buttons of a challenge."""

from functools import partial

import discord
from discord import app_commands

from bot.client.interactions import actor_of, channel_to_post_in
from bot.client.prompts import is_on_own_result, show_in_place
from bot.client.responses import Interaction, reply, update
from bot.client.router import pressed
from bot.errors import BadInput
from bot.rules.catalog import ON_FOOT
from bot.service import challenge_views, challenges
from bot.service.bouts import picks
from bot.service.bouts.views import BoutView, SeatRef
from bot.service.challenge_views import ChallengeView
from bot.service.challenges import ChallengeRequest
from bot.service.context import Actor
from bot.ui.bouts import status
from bot.ui.bouts.actions import REMATCH
from bot.ui.bouts.overview import OWN_CHALLENGE, waiting_card
from bot.ui.card import say
from bot.ui.challenge import ACCEPT, DECLINE, WITHDRAW, challenge_card, friendly_instead
from bot.ui.knights.actions import CHALLENGE, PRACTISE
from bot.ui.notices import closed_card
from bot.ui.times import read_duration
from cogs import autocomplete
from cogs.base import BaseCog, post_card


def challenge_request(
    interaction: Interaction, opponent: discord.Member | None, knight: str | None, friendly: bool
) -> ChallengeRequest:
    if opponent and opponent.bot:
        raise BadInput("Bots do not ride. For a practice bout, choose a knight in its place.")
    member_id = opponent.id if opponent else None
    return ChallengeRequest(channel_to_post_in(interaction), member_id, knight, friendly)


async def challenges_to_anyone(interaction: Interaction) -> list[ChallengeView]:
    """Those of other members, in channels that this member can see."""
    services, actor = interaction.client.services, actor_of(interaction)
    return await challenge_views.waiting_for(services, actor, partial(_can_see, interaction))


def _can_see(interaction: Interaction, channel_id: int) -> bool:
    if channel_id == interaction.channel_id:
        return True
    member = interaction.user
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    # The bot is not told who is in a private thread.
    if channel is None or channel.type is discord.ChannelType.private_thread:
        return False
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel


async def post_challenge(interaction: Interaction, request: ChallengeRequest) -> None:
    services = interaction.client.services
    await reply_with_challenge(
        interaction, await challenges.open_challenge(services, actor_of(interaction), request)
    )


async def reply_with_challenge(interaction: Interaction, opened: ChallengeView | BoutView) -> None:
    if isinstance(opened, ChallengeView):
        challenge = opened.challenge
        await post_card(interaction, challenge_card(opened), challenge.subject, challenge.lapses_at)
    elif is_on_own_result(interaction):
        seat = [rider.player_id for rider in opened.riders].index(interaction.user.id)
        await show_in_place(interaction, opened.guild_id, SeatRef(opened.id, seat, opened.revision))
    else:
        stakes = (
            "it counts in the standings" if opened.terms.counted else "a friendly, for no points"
        )
        text = f"{status.matchup(opened)}: {stakes}. Look in your DMs, or in the channel."
        await reply(interaction, say(text))


class JoustCog(BaseCog):
    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents)
    async def joust(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        knight: str | None = None,
        friendly: bool = False,
        deadline: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        """Challenge a member, anyone, or an NPC to a joust

        Args:
            opponent: The member to challenge. Leave it out to take on anyone
            knight: An NPC, a practice knight, or any knight by name
            friendly: No points and no lasting wounds
            deadline: Time for a pass, such as 2 minutes, if shorter than the server's
        """
        request = challenge_request(interaction, opponent, knight, friendly)
        request = request._replace(deadline=read_duration(deadline) if deadline else None)
        actor, is_bare = actor_of(interaction), not (opponent or knight or friendly or deadline)
        waiting = await challenges_to_anyone(interaction) if is_bare else []
        if jousts := [view for view in waiting if view.challenge.offer.kind != ON_FOOT]:
            await reply(interaction, waiting_card(actor.guild_id, actor.user_id, jousts))
        else:
            await post_challenge(interaction, request)

    @pressed(OWN_CHALLENGE)
    async def post_own(self, interaction: Interaction, actor: Actor) -> None:
        await post_challenge(interaction, ChallengeRequest(channel_to_post_in(interaction)))

    @pressed(ACCEPT)
    async def accept(
        self, interaction: Interaction, actor: Actor, challenge_id: int, as_friendly: bool
    ) -> None:
        try:
            closed = await challenges.accept(self.services, actor, challenge_id, as_friendly)
        except challenges.WouldBeFriendly as why:
            await reply(interaction, friendly_instead(actor.guild_id, challenge_id, str(why)))
        else:
            await update(interaction, closed_card(closed))

    @pressed(DECLINE)
    async def decline(self, interaction: Interaction, actor: Actor, challenge_id: int) -> None:
        closed = await challenges.decline(self.services, actor, challenge_id)
        await update(interaction, closed_card(closed))

    @pressed(WITHDRAW)
    async def withdraw(self, interaction: Interaction, actor: Actor, challenge_id: int) -> None:
        closed = await challenges.withdraw(self.services, actor, challenge_id)
        await update(interaction, closed_card(closed))

    @pressed(REMATCH)
    async def rematch(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        channel_id = None if is_on_own_result(interaction) else channel_to_post_in(interaction)
        try:
            opened = await challenges.rematch(self.services, actor, bout_id, channel_id)
        except challenges.WouldBeFriendly as why:
            await reply(interaction, friendly_instead(actor.guild_id, why.challenge_id, str(why)))
            return
        if channel_id is None and isinstance(opened, ChallengeView):
            ref = await picks.own_ref(self.services, actor, bout_id)
            await show_in_place(interaction, actor.guild_id, ref)
        else:
            await reply_with_challenge(interaction, opened)

    @pressed(CHALLENGE)
    async def from_card(self, interaction: Interaction, actor: Actor, knight_id: int) -> None:
        channel_id = channel_to_post_in(interaction)
        opened = await challenges.from_card(self.services, actor, channel_id, knight_id)
        await reply_with_challenge(interaction, opened)

    @pressed(PRACTISE)
    async def practise(
        self, interaction: Interaction, actor: Actor, knight_id: int, home_id: int
    ) -> None:
        channel_id = channel_to_post_in(interaction) if interaction.guild_id else home_id
        opened = await challenges.practise(self.services, actor, channel_id, knight_id)
        await reply_with_challenge(interaction, opened)
