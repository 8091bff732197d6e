"""Public views of a tourney. A `LoadedTourney` holds no secrets, and bouts come as `BoutView`s."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.tourney import Format, advance, programme
from bot.service.bouts.queries import find as find_bout
from bot.service.bouts.views import BoutView, public_view
from bot.service.context import Services
from bot.service.paging import clamp_page
from bot.service.tourneys.queries import load
from bot.service.tourneys.schedule import FULL_FIELD
from bot.store import outbox, tourney_posts
from bot.store.guilds import MissedDeadline
from bot.store.outbox import Address
from bot.store.tourney_models import Fixture, LoadedTourney, Phase

MAX_ON_CARD = 6
BOUTS_ON_A_PAGE = 8


class MatchView(NamedTuple):
    fixture: Fixture
    bout: BoutView | None
    heal_by: float | None


class TourneyView(NamedTuple):
    loaded: LoadedTourney
    seen_at: float
    open: list[MatchView]
    """The first few open matches, with players' bouts ahead of NPCs'."""
    held: str | None
    """The title of a round that waits for the GM."""
    parked: bool
    """Whether its channel has refused a message, which now waits with those after it."""
    ends_at: float | None
    """About when a paced tourney that is under way will end."""


class MatchesPage(NamedTuple):
    loaded: LoadedTourney
    matches: list[MatchView]
    number: int
    pages: int


async def load_tourney(services: Services, guild_id: int, tourney_id: int) -> LoadedTourney:
    return await load(services.db.reader, guild_id, tourney_id)


async def tourney_view(services: Services, guild_id: int, tourney_id: int) -> TourneyView:
    loaded = await load_tourney(services, guild_id, tourney_id)
    running = loaded.record.phase is Phase.RUNNING
    open = [f for f in _in_display_order(loaded) if running and f.match.result is None]
    return TourneyView(
        loaded,
        seen_at=services.clock.wall(),
        open=await matches(services, loaded, open[:MAX_ON_CARD]),
        held=held_round(loaded),
        parked=await outbox.is_parked(services.db.reader, Address.of_tourney(guild_id, tourney_id)),
        ends_at=await _paced_end(services, loaded),
    )


def paced_length(loaded: LoadedTourney, posted: int = 0) -> int:
    """About how many seconds a paced tourney takes, from its next post to its champion."""
    config = loaded.record.config
    posts = programme.usual_posts(config.plan, config.bout_rules, starting_field(loaded))
    return max(posts - posted, 1) * (config.pace or 0)


async def _paced_end(services: Services, loaded: LoadedTourney) -> float | None:
    record = loaded.record
    if record.next_post_at is None:
        return None
    posted = await tourney_posts.fingerprints(services.db.reader, record)
    return services.clock.as_wall(record.next_post_at) + paced_length(loaded, len(posted))


def held_round(loaded: LoadedTourney) -> str | None:
    """The title of the round that would open if the GM released it."""
    if loaded.record.phase is not Phase.RUNNING or not loaded.record.overrides.holds_rounds:
        return None
    return advance(loaded.state).held_title


def starting_field(loaded: LoadedTourney) -> int:
    """How many would ride if it started now, with any practice knights who would fill it."""
    return max(len(loaded.entrants), FULL_FIELD if loaded.record.config.terms.unattended else 0)


def longest_run(loaded: LoadedTourney) -> int | None:
    """Return a tourney's length in seconds if every pass and healing wait hits its deadline."""
    config, terms = loaded.record.config, loaded.record.config.terms
    waits_for_gm = terms.missed_deadline is MissedDeadline.WAIT_FOR_GM
    if terms.pass_deadline is None or waits_for_gm:
        return None
    is_melee = config.plan.format is Format.MELEE
    bouts = 1 if is_melee else config.plan.max_rounds(starting_field(loaded))
    return bouts * (config.bout_rules.max_passes + 1) * terms.pass_deadline


async def bouts_page(
    services: Services, guild_id: int, tourney_id: int, number: int
) -> MatchesPage:
    """Return a page of matches: open ones first, then ended ones from the latest round back."""
    loaded = await load_tourney(services, guild_id, tourney_id)
    fixtures = _in_display_order(loaded)
    number, pages = clamp_page(number, len(fixtures), BOUTS_ON_A_PAGE)
    shown = fixtures[(number - 1) * BOUTS_ON_A_PAGE : number * BOUTS_ON_A_PAGE]
    return MatchesPage(loaded, await matches(services, loaded, shown), number, pages)


def _in_display_order(loaded: LoadedTourney) -> list[Fixture]:
    rounds = list(dict.fromkeys(fixture.match.round for fixture in loaded.fixtures.values()))

    def interest(fixture: Fixture) -> tuple[bool, int, bool, bool]:
        match = fixture.match
        ended, npcs_only = match.result is not None, not loaded.players_in(match)
        return ended, -rounds.index(match.round) * ended, npcs_only, match.is_bye

    return sorted(loaded.fixtures.values(), key=interest)


async def matches(
    services: Services, loaded: LoadedTourney, fixtures: Iterable[Fixture]
) -> list[MatchView]:
    return [await _view(services, loaded.record.guild_id, fixture) for fixture in fixtures]


async def _view(services: Services, guild_id: int, fixture: Fixture) -> MatchView:
    clock, wait = services.clock, fixture.healing_wait
    if fixture.bout_id is None:
        return MatchView(fixture, None, clock.as_wall(wait.until) if wait and wait.until else None)
    bout = await find_bout(services.db.reader, guild_id, fixture.bout_id)
    return MatchView(fixture, public_view(bout, clock), None)
