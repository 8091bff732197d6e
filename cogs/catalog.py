"""Creates the bot and installs every cog in this package."""

from pathlib import Path
from typing import Any

from discord import app_commands

from bot.client.tiltyard import Tiltyard
from cogs.base import BaseCog, GmCog
from cogs.bouts import Bouts
from cogs.chronicle import Chronicles
from cogs.gm.bouts import GmBoutButtons, GmBoutControls, GmBoutCorrections
from cogs.gm.campaign import GmCampaign
from cogs.gm.knights import GmKnightEdits, GmKnightEffects
from cogs.gm.rosters import GmRosters
from cogs.gm.settings import GmSettings
from cogs.gm.tourney_calls import GmTourneyButtons
from cogs.gm.tourneys import GmTourneyControls, GmTourneyCreation
from cogs.help import Help
from cogs.joust import JoustCog
from cogs.knights import ArmsCog, OwnKnights, SheetsCog
from cogs.melee import MeleeCog
from cogs.odds import OddsCog
from cogs.orders import Orders
from cogs.picks import PromptPicks
from cogs.privacy import Privacy
from cogs.spectators import Spectators
from cogs.standings import StandingsCog
from cogs.tactics import Tactics
from cogs.tourney_event import TourneyEvent
from cogs.tourneys import Tourneys
from cogs.typed_picks import TypedPicks

GM_COGS: tuple[type[GmCog], ...] = (
    GmCampaign,
    GmBoutCorrections,
    GmSettings,
    GmBoutControls,
    GmKnightEffects,
    GmKnightEdits,
    GmRosters,
    GmTourneyCreation,
    GmTourneyControls,
)
COGS: tuple[type[BaseCog], ...] = (
    Bouts,
    GmBoutButtons,
    Help,
    JoustCog,
    SheetsCog,
    ArmsCog,
    OwnKnights,
    MeleeCog,
    OddsCog,
    Orders,
    PromptPicks,
    TypedPicks,
    Privacy,
    Spectators,
    StandingsCog,
    GmTourneyButtons,
    Tourneys,
    TourneyEvent,
    Chronicles,
    Tactics,
)

_GM_FAMILIES = {
    "bout": "Start, steer or correct a bout",
    "knight": "Make or change any knight",
    "tourney": "Create and run a tourney",
}


def create_bot(database: Path, **options: Any) -> Tiltyard:
    return Tiltyard(database, _install, **options)


async def _install(bot: Tiltyard) -> None:
    await _install_gm_commands(bot)
    for kind in COGS:
        await bot.add_cog(kind(bot))


async def _install_gm_commands(bot: Tiltyard) -> None:
    """Add the GM cogs, and move their commands into one `/gm` group.

    discord.py ties a group to a single cog, but `/gm` has commands from many.
    """
    # A server names its own GM role, so who may use it is checked at run time and not by Discord.
    gm = app_commands.Group(name="gm", description="For the GM role, or Manage Server")
    groups: dict[str | None, app_commands.Group] = {None: gm}
    for kind in GM_COGS:
        if kind.family and kind.family not in groups:
            about = _GM_FAMILIES[kind.family]
            groups[kind.family] = app_commands.Group(name=kind.family, description=about, parent=gm)
        await bot.add_cog(cog := kind(bot))
        for command in cog.get_app_commands():
            bot.tree.remove_command(command.name)
            groups[kind.family].add_command(command)
    bot.tree.add_command(gm)
