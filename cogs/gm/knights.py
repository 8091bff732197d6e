"""`/gm knight`: edits any knight, and applies wounds, healing and other effects."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client.interactions import actor_of
from bot.client.responses import Interaction, reply, reply_in_public
from bot.client.router import pressed
from bot.errors import BadInput
from bot.files.roster import NO_TEMPERAMENT
from bot.odds.temperament import Temperament
from bot.rules.contest import MAX_MODIFIER
from bot.rules.d20.sheet import MAX_HIT_POINTS
from bot.rules.fudge.sheet import MAX_FUDGE_POINTS
from bot.service.context import Actor
from bot.service.gm.permissions import require_gm
from bot.service.knights import effects, fame, gm_edits, lances, views
from bot.service.knights.edits import Edits, Removable
from bot.service.knights.effects import NEW_CREST, Effect, Target, healing, points, wound
from bot.service.knights.gm_edits import NpcOptions
from bot.ui.card import say
from bot.ui.knights.actions import GRANT_BOUT_FAME
from bot.ui.knights.card import knight_card
from bot.ui.knights.effects import effect_card, fame_card, lance_card
from cogs import autocomplete
from cogs.autocomplete import bouts
from cogs.base import GmCog
from cogs.knights import TypedSheet, read_edits

_TEMPERAMENTS = [Choice(name=key, value=key) for key in (*map(str, Temperament), NO_TEMPERAMENT)]


class GmKnightEdits(GmCog):
    family = "knight"

    @app_commands.command()
    @app_commands.choices(temperament=_TEMPERAMENTS)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        sheet: TypedSheet | None = None,
        blazon: str | None = None,
        picks: Literal["self", "gm"] | None = None,
        temperament: str | None = None,
        owner: discord.Member | None = None,
    ) -> None:
        """Make an NPC, or a member's knight

        Args:
            name: Their name
            sheet: As in "skill good, armor 4", "AC 19" or "joust bonus 2"
            blazon: Their arms
            picks: Who picks for an NPC: they do, or you
            temperament: An NPC's habit, in place of best play
            owner: Leave out for an NPC
        """
        actor, edits = actor_of(interaction), Edits(blazon=blazon, sheet=sheet)
        edits, remark = await read_edits(interaction, edits)
        knight_id = await gm_edits.create(
            self.services, actor, name, _player(owner), edits, NpcOptions(picks, temperament)
        )
        await self._show(interaction, knight_id, remark)

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.knights)
    @app_commands.choices(temperament=_TEMPERAMENTS)
    async def edit(
        self,
        interaction: Interaction,
        knight: str,
        sheet: TypedSheet | None = None,
        name: str | None = None,
        blazon: str | None = None,
        arms: discord.Attachment | None = None,
        portrait: discord.Attachment | None = None,
        picks: Literal["self", "gm"] | None = None,
        temperament: str | None = None,
        body_blows: bool | None = None,
        remove: Removable | None = None,
    ) -> None:
        """Change any knight

        Args:
            knight: Whom
            sheet: As in "skill good, armor 4", "AC 19" or "joust bonus 2"
            name: A new name
            blazon: Their arms
            arms: A picture of their arms
            portrait: A picture of them
            picks: Who picks for an NPC: they do, or you
            temperament: An NPC's habit, in place of best play
            body_blows: May aim at the body when picking alone
            remove: Take it off their card
        """
        await require_gm(self.services, actor := actor_of(interaction))
        typed = Edits(name, blazon, sheet, body_blows=body_blows, remove=remove)
        edits, remark = await read_edits(interaction, typed, portrait, arms)
        knight_id = await gm_edits.edit(
            self.services, actor, knight, edits, NpcOptions(picks, temperament)
        )
        await self._show(interaction, knight_id, remark)

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.knights)
    async def hand(
        self, interaction: Interaction, knight: str, to: discord.Member | None = None
    ) -> None:
        """Hand a knight to a member, or make them an NPC

        Args:
            knight: Whom
            to: Leave out to make an NPC
        """
        handed = await gm_edits.hand(self.services, actor_of(interaction), knight, _player(to))
        await self._show(interaction, handed.id)

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.knights_retired_or_not)
    async def retire(self, interaction: Interaction, knight: str, undo: bool = False) -> None:
        """Retire a knight

        Args:
            knight: Whom
            undo: Bring them back instead
        """
        act = gm_edits.bring_back if undo else gm_edits.retire
        name = (await act(self.services, actor_of(interaction), knight)).name
        await reply(interaction, say(f"{name} {'rides again' if undo else 'has retired'}."))

    async def _show(
        self, interaction: Interaction, knight_id: int, note: str | None = None
    ) -> None:
        view = await views.by_id(self.services, actor_of(interaction).guild_id, knight_id)
        await reply(interaction, knight_card(view, note, for_gm=True))


def _player(member: discord.Member | None) -> int | None:
    if member and member.bot:
        raise BadInput("A bot cannot play a knight. Leave the member out to make an NPC.")
    return member.id if member else None


_any_bout = app_commands.autocomplete(bout=bouts)
_any_knight = app_commands.autocomplete(knight=autocomplete.opponents)


class GmKnightEffects(GmCog):
    family = "knight"

    @app_commands.command()
    @_any_knight
    @_any_bout
    async def wound(
        self,
        interaction: Interaction,
        knight: str,
        damage: Range[int, 1, MAX_HIT_POINTS],
        bout: int | None = None,
        reason: str | None = None,
    ) -> None:
        """Wound a knight

        Args:
            knight: Whom
            damage: Hit points. Fudge: 1 scratch, 3 hurt, 5 very hurt, 7 incapacitated, 9 near death
            bout: Only in this bout
            reason: For the log
        """
        await self._apply(interaction, Target(knight, bout, reason), wound(damage))

    @app_commands.command()
    @_any_knight
    @_any_bout
    async def heal(
        self,
        interaction: Interaction,
        knight: str,
        amount: Range[int, 1, MAX_HIT_POINTS] | None = None,
        bout: int | None = None,
        reason: str | None = None,
    ) -> None:
        """Heal a knight

        Args:
            knight: Whom
            amount: Hit points, or levels off each wound. Leave out for all
            bout: Only in this bout
            reason: For the log
        """
        await self._apply(interaction, Target(knight, bout, reason), healing(amount))

    @app_commands.command()
    @_any_knight
    @_any_bout
    async def fudge_points(
        self,
        interaction: Interaction,
        knight: str,
        number: Range[int, -MAX_FUDGE_POINTS, MAX_FUDGE_POINTS] = 1,
        bout: int | None = None,
        reason: str | None = None,
    ) -> None:
        """Grant Fudge points

        Args:
            knight: To whom
            number: 1 unless you say. Negative takes away
            bout: Only in this bout
            reason: For the log
        """
        await self._apply(interaction, Target(knight, bout, reason), points(number))

    @app_commands.command()
    @_any_knight
    @_any_bout
    async def crest(self, interaction: Interaction, knight: str, bout: int | None = None) -> None:
        """Replace a lost crest

        Args:
            knight: Whose
            bout: Only in this bout
        """
        await self._apply(interaction, Target(knight, bout), NEW_CREST)

    @app_commands.command()
    @_any_knight
    @_any_bout
    async def modifier(
        self,
        interaction: Interaction,
        knight: str,
        modifier: Range[int, -MAX_MODIFIER, MAX_MODIFIER],
        bout: int | None = None,
        reason: str | None = None,
    ) -> None:
        """Modify a knight's rolls in the next pass

        Args:
            knight: Whose
            modifier: Such as 1 or -2. 0 clears it
            bout: Only in this bout
            reason: Told with the pass
        """
        actor, target = actor_of(interaction), Target(knight, bout, reason)
        applied = await effects.set_modifier(self.services, actor, target, modifier)
        await reply(interaction, effect_card(applied))

    @app_commands.command()
    @_any_knight
    async def sharpen(
        self, interaction: Interaction, knight: str, blunt: bool = False, reason: str | None = None
    ) -> None:
        """Secretly sharpen a lance

        Args:
            knight: Whose
            blunt: Blunt it again instead
            reason: Secret until it draws blood
        """
        changed = await lances.sharpen(
            self.services, actor_of(interaction), knight, not blunt, reason
        )
        await reply(interaction, lance_card(changed, sharp=not blunt))

    @app_commands.command()
    @_any_knight
    async def fame(self, interaction: Interaction, knight: str, reason: str | None = None) -> None:
        """Grant 1d4 days of fame

        Args:
            knight: To whom
            reason: For the log
        """
        granted = await fame.grant(self.services, actor_of(interaction), knight, reason)
        await reply_in_public(interaction, fame_card(granted))

    @pressed(GRANT_BOUT_FAME)
    async def fame_for_bout(self, interaction: Interaction, actor: Actor, bout_id: int) -> None:
        granted = await fame.grant_for_bout(self.services, actor, bout_id)
        await reply_in_public(interaction, fame_card(granted))

    async def _apply(self, interaction: Interaction, target: Target, effect: Effect) -> None:
        applied = await effects.apply_effect(self.services, actor_of(interaction), target, effect)
        await reply(interaction, effect_card(applied))
