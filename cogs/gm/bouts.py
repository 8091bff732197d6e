"""`/gm bout`: starts, controls and corrects bouts, and answers calls for the GM."""

from collections.abc import Awaitable, Callable
from typing import TypeVarTuple

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client.interactions import actor_of, channel_to_post_in, form_answers
from bot.client.responses import Interaction, open_form, reply
from bot.client.router import pressed
from bot.rules.catalog import ON_FOOT
from bot.service.context import Actor, Services
from bot.service.gm import bout_controls, spell_effects
from bot.service.gm.bout_action import BoutSelector
from bot.ui.bouts import actions, spells, status
from bot.ui.bouts.channel import gm_card
from bot.ui.card import say
from bot.ui.gm import download_card
from bot.ui.knights.effects import effect_card
from bot.ui.times import read_duration
from cogs import autocomplete
from cogs.autocomplete import bouts, finishers, riders
from cogs.base import BaseCog, GmCog

_KINDS = {"joust": None, "duel": ON_FOOT}
_Options = TypeVarTuple("_Options")


async def _act(
    interaction: Interaction,
    bout: int | None,
    act: Callable[[Services, Actor, BoutSelector, *_Options], Awaitable[str]],
    *options: *_Options,
) -> None:
    """Act on the numbered bout, or else on this channel's, and tell the GM what was done."""
    selector = BoutSelector(bout, interaction.channel_id)
    done = await act(interaction.client.services, actor_of(interaction), selector, *options)
    await reply(interaction, say(done))


class GmBoutControls(GmCog):
    family = "bout"

    @app_commands.command()
    @app_commands.autocomplete(first=autocomplete.opponents, second=autocomplete.opponents)
    @app_commands.choices(kind=[Choice(name=kind, value=kind) for kind in _KINDS])
    async def start(
        self,
        interaction: Interaction,
        first: str,
        second: str,
        kind: str = "joust",
        friendly: bool = False,
    ) -> None:
        """Start a bout here between any two knights

        Args:
            first: One knight
            second: The other
            kind: A joust, or a duel on foot
            friendly: No points and no lasting wounds
        """
        actor, channel_id = actor_of(interaction), channel_to_post_in(interaction)
        bout = await bout_controls.start_bout(
            self.services, actor, channel_id, (first, second), _KINDS[kind], counted=not friendly
        )
        await reply(interaction, say(f"Bout {bout.id} has begun: {status.matchup(bout)}."))

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def extend(
        self, interaction: Interaction, by: Range[str, 1, 40] | None = None, bout: int | None = None
    ) -> None:
        """Give more time for this pass

        Args:
            by: Such as 12h or 2 days. Without it, one more deadline
            bout: Which, if not this channel's
        """
        seconds = read_duration(by) if by else None
        await _act(interaction, bout, bout_controls.extend, seconds)

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def pause(self, interaction: Interaction, bout: int | None = None) -> None:
        """Stop a bout's clock and dice

        Args:
            bout: Which, if not this channel's
        """
        await _act(interaction, bout, bout_controls.pause)

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def resume(self, interaction: Interaction, bout: int | None = None) -> None:
        """Let a paused bout go on

        Args:
            bout: Which, if not this channel's
        """
        await _act(interaction, bout, bout_controls.resume)

    @app_commands.command()
    @app_commands.autocomplete(knight=riders)
    @app_commands.autocomplete(bout=bouts)
    async def forfeit(
        self,
        interaction: Interaction,
        knight: str,
        bout: int | None = None,
        reason: str | None = None,
    ) -> None:
        """Put a knight out of a bout

        Args:
            knight: Who forfeits
            bout: Which, if not this channel's
            reason: Why, for all to read
        """
        await _act(interaction, bout, bout_controls.forfeit, knight, reason)

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def move(self, interaction: Interaction, bout: int | None = None) -> None:
        """Bring a bout here, with any results that could not be posted

        Args:
            bout: Which to bring
        """
        actor, channel_id = actor_of(interaction), channel_to_post_in(interaction)
        done = await bout_controls.move(self.services, actor, bout, channel_id)
        await reply(interaction, say(done))


class GmBoutCorrections(GmCog):
    family = "bout"

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def undo(
        self, interaction: Interaction, bout: int | None = None, reason: str | None = None
    ) -> None:
        """Take back the last pass, spell, forfeit or reversal

        Args:
            bout: Which, if not this channel's
            reason: Why, for all to read
        """
        await _act(interaction, bout, bout_controls.undo, reason)

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def void(
        self, interaction: Interaction, bout: int | None = None, reason: str | None = None
    ) -> None:
        """Strike a bout out for good, with its points and wounds

        Args:
            bout: Which, if not this channel's
            reason: Why, for all to read
        """
        await _act(interaction, bout, bout_controls.void, reason)

    @app_commands.command()
    @app_commands.autocomplete(winner=finishers)
    @app_commands.autocomplete(bout=bouts)
    async def reverse(
        self,
        interaction: Interaction,
        bout: int | None = None,
        winner: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Give a finished bout to the other knight

        Args:
            bout: Which, if not this channel's
            winner: Who wins, if it was a draw
            reason: Why, for all to read
        """
        await _act(interaction, bout, bout_controls.reverse, winner, reason)

    @app_commands.command()
    @app_commands.autocomplete(bout=bouts)
    async def download(self, interaction: Interaction, bout: int | None = None) -> None:
        """Get a finished bout as a file

        Args:
            bout: Which, if not this channel's
        """
        selector = BoutSelector(bout, interaction.channel_id)
        bout_id, written = await bout_controls.download_bout(
            self.services, actor_of(interaction), selector
        )
        await reply(interaction, download_card(bout_id, written))


class GmBoutButtons(BaseCog):
    @pressed(actions.GM_CONTINUE)
    async def continue_round(
        self, interaction: Interaction, actor: Actor, bout_id: int, revision: int
    ) -> None:
        done = await bout_controls.continue_round(self.services, actor, bout_id, revision)
        await reply(interaction, say(done))

    @pressed(spells.REVIEW)
    async def review_spells(
        self, interaction: Interaction, actor: Actor, bout_id: int, revision: int
    ) -> None:
        call = await spell_effects.awaited_call(self.services, actor, bout_id, revision)
        await reply(interaction, gm_card(call))

    @pressed(spells.ASK_EFFECT)
    async def ask_for_effect(
        self, interaction: Interaction, actor: Actor, bout_id: int, revision: int
    ) -> None:
        call = await spell_effects.awaited_call(self.services, actor, bout_id, revision)
        await open_form(interaction, spells.effect_form(call))

    @pressed(spells.ENTER_EFFECT)
    async def enter_effect(
        self, interaction: Interaction, actor: Actor, bout_id: int, revision: int
    ) -> None:
        spell = spells.read_effect(form_answers(interaction))
        applied = await spell_effects.enter_spell(self.services, actor, bout_id, revision, spell)
        card = effect_card(applied)
        if not any(each.position.outcome for each in applied.bouts):
            card.rows = [spells.ruling_buttons(actor.guild_id, bout_id, revision)]
        await reply(interaction, card)

    @pressed(actions.GM_WITHDRAW)
    async def withdraw(
        self, interaction: Interaction, actor: Actor, bout_id: int, seat: int
    ) -> None:
        done = await bout_controls.withdraw(self.services, actor, bout_id, seat)
        await reply(interaction, say(done))

    @pressed(actions.GM_TAKE_OVER)
    async def take_over(
        self, interaction: Interaction, actor: Actor, bout_id: int, seat: int
    ) -> None:
        done = await bout_controls.take_over(self.services, actor, bout_id, seat)
        await reply(interaction, say(done))
