"""`/gm tourney`: creates, starts and controls tourneys."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client.interactions import actor_of, channel_to_post_in
from bot.client.responses import Interaction, reply
from bot.client.router import pressed
from bot.errors import BadInput
from bot.rules.catalog import CONTESTS, ON_FOOT
from bot.rules.tourney import Format, Plan
from bot.rules.tourney.plan import MAX_SWISS_ROUNDS
from bot.service.context import Actor
from bot.service.gm.permissions import require_gm
from bot.service.tourneys import creation, field, gm_controls, posting, signup
from bot.service.tourneys import export as tourney_export
from bot.service.tourneys.creation import TourneyRequest
from bot.service.tourneys.signup import EntryList, Npcs
from bot.store.guilds import MAX_REST
from bot.store.schedules import Repeat
from bot.store.tourney_models import Phase, Seeding
from bot.ui.card import say
from bot.ui.tourneys import actions, pages
from bot.ui.tourneys.lines import contest_name
from bot.wording import pluralize
from cogs import autocomplete
from cogs.base import GmCog
from cogs.tourneys import (
    Entries,
    TourneyOption,
    TypedTime,
    knight_id,
    reply_opened,
    resolve_tourney_id,
    with_timing,
)

_FORMATS = [
    Choice(name="Points, then finals", value=Format.POINTS.value),
    Choice(name="Knockout", value=Format.KNOCKOUT.value),
    Choice(name="Double elimination", value=Format.DOUBLE_ELIMINATION.value),
    Choice(name="Round robin", value=Format.ROUND_ROBIN.value),
    Choice(name="Swiss", value=Format.SWISS.value),
]
_CONTESTS = [Choice(name=contest_name(k, c.ruleset), value=k) for k, c in CONTESTS.items()]
_GRAND_MELEE = Choice(name="d20 melee", value="grand_melee")
_SEEDINGS = [Choice(name=seeding.label.capitalize(), value=seeding.value) for seeding in Seeding]
_REPEATS = [Choice(name=repeat.label, value=repeat.value) for repeat in Repeat]
_NPCS = [
    Choice(name="All of this server's", value=Npcs.ALL.value),
    Choice(name="The practice knights", value=Npcs.PRACTICE.value),
]


class GmTourneyCreation(GmCog):
    family = "tourney"

    @app_commands.command()
    @app_commands.choices(
        npcs=_NPCS,
        format=_FORMATS,
        contest=[*_CONTESTS, _GRAND_MELEE],
        seeding=_SEEDINGS,
        repeat=_REPEATS,
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        starts: TypedTime | None = None,
        repeat: str | None = None,
        deadline: TypedTime | None = None,
        pace: TypedTime | None = None,
        npcs: str | None = None,
        knights: str | None = None,
        format: str | None = None,
        contest: str | None = None,
        seeding: str = Seeding.STANDINGS.value,
        rounds: Range[int, 1, MAX_SWISS_ROUNDS] | None = None,
        finals: Literal[0, 2, 4, 8] | None = None,
        third_place: bool = False,
        rest: Range[int, 0, MAX_REST] | None = None,
        hold: bool = False,
        prize: str | None = None,
        proclamation: str | None = None,
        entries: Entries = 1,
    ) -> None:
        """Open a tourney here

        Args:
            name: Its name
            starts: By itself, as in Friday 20:00
            repeat: From that start on
            deadline: Time for a pass
            pace: I ride it, with this wait between posts
            npcs: NPCs to enter
            knights: Names, with commas
            format: Default: points. Paced: knockout
            contest: Default: jousts
            seeding: Default: standings
            rounds: Swiss or qualifying rounds
            finals: How many qualify
            third_place: Ride for third place
            rest: Game days between rounds
            hold: Each round waits for you
            prize: Up to three, as in A hawk; A ring
            proclamation: Your opening words
            entries: Knights for each member
        """
        if contest == _GRAND_MELEE.value:
            if format:
                raise BadInput("A melee is one fight of the whole field, so leave format out.")
            format, contest = Format.MELEE, ON_FOOT
        shape = {"rounds": rounds, "finals": finals, "third_place": third_place}
        # A knockout fits in an evening, as it has the fewest bouts.
        usual = Format.KNOCKOUT if pace and rounds is None and finals is None else Format.POINTS
        plan = Plan.parse({"format": format or usual, **shape})
        here = channel_to_post_in(interaction)
        request = TourneyRequest(
            name, here, plan, contest, Seeding(seeding), hold, rest, prize, proclamation, entries
        )
        request = await with_timing(interaction, request, starts, deadline, pace, repeat)
        entry_list = EntryList(Npcs(npcs) if npcs else None, knights)
        record = await creation.create(self.services, actor_of(interaction), request, entry_list)
        await reply_opened(interaction, record)

    @app_commands.command()
    @app_commands.choices(npcs=_NPCS)
    @app_commands.autocomplete(knights=autocomplete.opponents)
    async def add(
        self,
        interaction: Interaction,
        npcs: str | None = None,
        knights: str | None = None,
        tourney: TourneyOption = None,
    ) -> None:
        """Enter more knights, even late

        Args:
            npcs: NPCs to enter
            knights: Names, with commas
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney, [Phase.SIGN_UP])
        entry_list = EntryList(Npcs(npcs) if npcs else None, knights)
        added = await signup.add(self.services, actor_of(interaction), tourney_id, entry_list)
        await reply(interaction, say(f"{pluralize(added, 'more knight')} entered."))

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents)
    async def seed(
        self, interaction: Interaction, knight: str, seed: int, tourney: TourneyOption = None
    ) -> None:
        """Set a knight's seed

        Args:
            knight: Whose
            seed: 1 is the top
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney, [Phase.SIGN_UP])
        actor, whose = actor_of(interaction), await knight_id(interaction, knight)
        name = await creation.set_seed(self.services, actor, tourney_id, whose, seed)
        await reply(interaction, say(f"{name} is seed {seed}."))

    @app_commands.command()
    async def start(self, interaction: Interaction, tourney: TourneyOption = None) -> None:
        """Close the sign-up and begin

        Args:
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney, [Phase.SIGN_UP])
        await self.start_pressed(interaction, actor_of(interaction), tourney_id)

    @pressed(actions.START)
    async def start_pressed(self, interaction: Interaction, actor: Actor, tourney_id: int) -> None:
        await reply(interaction, say(await creation.start(self.services, actor, tourney_id)))


class GmTourneyControls(GmCog):
    family = "tourney"

    @app_commands.command()
    async def hold(
        self, interaction: Interaction, rounds: bool = True, tourney: TourneyOption = None
    ) -> None:
        """Have each round wait for you, or pause a pace

        Args:
            rounds: False stops holding them
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney)
        done = await gm_controls.hold(self.services, actor_of(interaction), tourney_id, rounds)
        await reply(interaction, say(done))

    @app_commands.command()
    async def release(self, interaction: Interaction, tourney: TourneyOption = None) -> None:
        """Go on after a hold

        Args:
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney, [Phase.RUNNING])
        await self.release_pressed(interaction, actor_of(interaction), tourney_id, "")

    @pressed(actions.RELEASE)
    async def release_pressed(
        self, interaction: Interaction, actor: Actor, tourney_id: int, title: str
    ) -> None:
        released = await gm_controls.release(self.services, actor, tourney_id, title or None)
        await reply(interaction, say(f"Released: {released}."))

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents, opponent=autocomplete.opponents)
    async def pair(
        self, interaction: Interaction, knight: str, opponent: str, tourney: TourneyOption = None
    ) -> None:
        """Have two knights meet next

        Args:
            knight: One knight
            opponent: The other
            tourney: Which one
        """
        knights = await knight_id(interaction, knight), await knight_id(interaction, opponent)
        tourney_id = await resolve_tourney_id(interaction, tourney)
        done = await gm_controls.pair(self.services, actor_of(interaction), tourney_id, knights)
        await reply(interaction, say(done))

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents)
    async def withdraw(
        self,
        interaction: Interaction,
        knight: str,
        undo: bool = False,
        tourney: TourneyOption = None,
    ) -> None:
        """Take a knight out

        Args:
            knight: Whom
            undo: Bring them back
            tourney: Which one
        """
        whom = await knight_id(interaction, knight)
        tourney_id = await resolve_tourney_id(interaction, tourney)
        act = field.bring_back if undo else signup.withdraw
        done = await act(self.services, actor_of(interaction), tourney_id, whom)
        await reply(interaction, say(done))

    @app_commands.command()
    @app_commands.autocomplete(knight=autocomplete.opponents, by=autocomplete.opponents)
    async def replace(
        self, interaction: Interaction, knight: str, by: str, tourney: TourneyOption = None
    ) -> None:
        """Put one knight in another's place

        Args:
            knight: Who leaves
            by: Who comes in
            tourney: Which one
        """
        whom = await knight_id(interaction, knight)
        tourney_id = await resolve_tourney_id(interaction, tourney)
        done = await field.replace(self.services, actor_of(interaction), tourney_id, whom, by)
        await reply(interaction, say(done))

    @app_commands.command()
    async def cancel(self, interaction: Interaction, tourney: TourneyOption = None) -> None:
        """Call a tourney off

        Args:
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney)
        done = await gm_controls.cancel(self.services, actor_of(interaction), tourney_id)
        await reply(interaction, say(done))

    @app_commands.command()
    async def move(self, interaction: Interaction, tourney: TourneyOption = None) -> None:
        """Move a tourney to this channel

        Args:
            tourney: Which one
        """
        tourney_id = await resolve_tourney_id(interaction, tourney)
        here = channel_to_post_in(interaction)
        record = await posting.move(self.services, actor_of(interaction), tourney_id, here)
        await reply(interaction, say(f"{record.name} is posted here from now on."))

    @app_commands.command()
    async def export(self, interaction: Interaction, tourney: TourneyOption = None) -> None:
        """Download the table and the bouts

        Args:
            tourney: Which one
        """
        actor = actor_of(interaction)
        await require_gm(self.services, actor)
        tourney_id = await resolve_tourney_id(interaction, tourney, [Phase.RUNNING])
        export = await tourney_export.export(self.services, actor.guild_id, tourney_id)
        await reply(interaction, pages.export_card(actor.guild_id, tourney_id, export))
