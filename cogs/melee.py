"""`/duel`, `/melee`, and the buttons of a melee's sign-up card."""

import discord
from discord import app_commands

from bot.client.interactions import actor_of, channel_to_post_in, form_answers
from bot.client.responses import Interaction, open_form, reply, update
from bot.client.router import pressed
from bot.rules.catalog import ON_FOOT
from bot.rules.d20.melee.rules import Spells, Weapons
from bot.service import musters
from bot.service.context import Actor
from bot.service.gm.permissions import is_gm_here
from bot.store.musters import MusterTerms
from bot.ui import muster as cards
from bot.ui.card import say
from bot.ui.muster import muster_card
from bot.ui.notices import closed_card
from cogs import autocomplete, joust
from cogs.base import BaseCog, post_card

_choose_terms = app_commands.choices(
    arms=[app_commands.Choice(name=arms.label, value=str(arms)) for arms in Weapons],
    spells=[app_commands.Choice(name=spells.label, value=str(spells)) for spells in Spells],
)


def _rules(arms: str | None, spells: str | None) -> dict[str, object]:
    return {key: chosen for key, chosen in (("arms", arms), ("spells", spells)) if chosen}


class MeleeCog(BaseCog):
    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents)
    @_choose_terms
    async def duel(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        knight: str | None = None,
        arms: str | None = None,
        spells: str | None = None,
        friendly: bool = False,
    ) -> None:
        """Challenge a member, anyone, or an NPC to a d20 fight on foot

        Args:
            opponent: The member to challenge. Leave it out to take on anyone
            knight: An NPC, a practice knight, or any knight by name
            arms: Blunted arms only subdue, and sharp ones wound
            spells: Which spells may be cast
            friendly: No points and no lasting wounds
        """
        request = joust.challenge_request(interaction, opponent, knight, friendly)
        duel = request._replace(kind=ON_FOOT, rules=_rules(arms, spells))
        await joust.post_challenge(interaction, duel)

    @app_commands.command()
    @_choose_terms
    async def melee(
        self,
        interaction: Interaction,
        sides: app_commands.Range[int, 2, musters.MAX_SIDES] | None = None,
        arms: str | None = None,
        spells: str | None = None,
        friendly: bool = False,
    ) -> None:
        """Gather up to 64 fighters for a d20 fight on foot

        Args:
            sides: How many sides. Leave it out and each is for themselves
            arms: Blunted arms only subdue, and sharp ones wound
            spells: Which spells may be cast
            friendly: No points and no lasting wounds
        """
        terms = MusterTerms(
            kind=ON_FOOT,
            rules=_rules(arms, spells),
            channel_id=channel_to_post_in(interaction),
            sides=sides,
            friendly=friendly,
        )
        view = await musters.open_muster(self.services, actor_of(interaction), terms)
        await post_card(interaction, muster_card(view), view.muster.subject, view.muster.lapses_at)

    @pressed(cards.SHOW_MUSTER)
    async def show(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        view = await musters.get_muster(self.services, actor.guild_id, muster_id)
        await reply(interaction, muster_card(view))

    @pressed(cards.JOIN)
    async def join(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        view = await musters.join(self.services, actor, muster_id, None)
        await update(interaction, muster_card(view))

    @pressed(cards.JOIN_SIDE)
    async def join_side(
        self, interaction: Interaction, actor: Actor, muster_id: int, side: int
    ) -> None:
        view = await musters.join(self.services, actor, muster_id, side)
        await update(interaction, muster_card(view))

    @pressed(cards.LEAVE)
    async def leave(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        await update(interaction, muster_card(await musters.leave(self.services, actor, muster_id)))

    @pressed(cards.ASK_FOR_NPCS)
    async def ask_for_npcs(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        view = await musters.get_muster(self.services, actor.guild_id, muster_id)
        for_gm = await is_gm_here(self.services, actor)
        await open_form(interaction, cards.npcs_form(view.muster, for_gm))

    @pressed(cards.ADD_NPCS)
    async def add_npcs(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        answers = form_answers(interaction)
        names, side = cards.names_in(answers, actor.guild_id), cards.side_in(answers)
        view = await musters.add_npcs(self.services, actor, muster_id, names, side)
        await update(interaction, muster_card(view))

    @pressed(cards.ASK_WHO_LEAVES)
    async def ask_who_leaves(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        await musters.require_in_charge(self.services, actor, muster_id)
        await open_form(interaction, cards.send_away_form(actor.guild_id, muster_id))

    @pressed(cards.SEND_AWAY)
    async def send_away(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        names = cards.names_in(form_answers(interaction), actor.guild_id)
        view = await musters.remove_fighters(self.services, actor, muster_id, names)
        await update(interaction, muster_card(view))

    @pressed(cards.START)
    async def start(
        self, interaction: Interaction, actor: Actor, muster_id: int, counted: bool
    ) -> None:
        try:
            view = await musters.start(self.services, actor, muster_id, counted)
        except musters.StakesChanged as change:
            await update(interaction, muster_card(change.current))
            await reply(interaction, say(str(change)))
        else:
            await update(interaction, cards.started_card(view, actor.user_id))

    @pressed(cards.CALL_OFF)
    async def call_off(self, interaction: Interaction, actor: Actor, muster_id: int) -> None:
        closed = await musters.call_off(self.services, actor, muster_id)
        await update(interaction, closed_card(closed))
