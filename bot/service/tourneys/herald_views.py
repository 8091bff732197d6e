"""What each of the herald's posts shows, read from the record when the post is sent."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.tourney import Match
from bot.service.bouts.notices import Speech
from bot.service.bouts.queries import find as find_bout
from bot.service.bouts.retelling import retell
from bot.service.bouts.views import BoutView, public_view
from bot.service.context import Services
from bot.service.tourneys import chances, pace, recaps, views
from bot.service.tourneys.herald import BoutPost, PassesPost, RecapPost, Upcoming
from bot.service.tourneys.views import MatchView
from bot.store import speeches
from bot.store.bout_models import Status
from bot.store.tourney_models import Fixture, LoadedTourney

_MAX_PASSES_LISTED = 20


class RecapView(NamedTuple):
    post: RecapPost
    recap: recaps.Recap
    results: list[MatchView]
    upsets: list[tuple[float, BoutView]]
    """Each with the chance that its winner had."""
    pairings: list[Fixture]
    chances: dict[int, float]


class PassesView(NamedTuple):
    passes: list[BoutView]
    """The bout as it stood after each pass."""
    ended: BoutView | None
    """The bout as it ended, if no pass followed these."""
    speeches: list[Speech]


class UpcomingView(NamedTuple):
    match: Match
    bout: BoutView
    at: float


def _fixtures(loaded: LoadedTourney, keys: Iterable[str]) -> list[Fixture]:
    return [loaded.fixtures[key] for key in keys if key in loaded.fixtures]


async def matches(
    services: Services, loaded: LoadedTourney, keys: Iterable[str]
) -> list[MatchView]:
    """Those of them that the tourney still has."""
    return await views.matches(services, loaded, _fixtures(loaded, keys))


async def recap(services: Services, loaded: LoadedTourney, post: RecapPost) -> RecapView | None:
    """None if a correction has removed the round since the post was queued."""
    if post.round and not any(match.round == post.round for match in loaded.state.matches):
        return None
    told = recaps.recap(loaded, post.round, post.so_far)
    results = await matches(services, loaded, post.results)
    ridden = [view.bout for view in results if view.bout and view.fixture.match.was_ridden]
    beforehand = [(await chances.of_an_upset(services, bout), bout) for bout in ridden]
    return RecapView(
        post,
        told,
        results,
        [(chance, bout) for chance, bout in beforehand if chance is not None],
        _fixtures(loaded, post.pairings),
        await chances.of_the_title(services, loaded, told.then) if told.then else {},
    )


async def passes_of(
    services: Services, loaded: LoadedTourney, post: PassesPost | BoutPost
) -> PassesView | None:
    """None if the passes have been undone or voided since the post was queued."""
    db = services.db.reader
    bout = await find_bout(db, loaded.record.guild_id, post.bout_id)
    state, now = bout.state, public_view(bout, services.clock)
    start, last = (
        (1, state.contest.ridden) if isinstance(post, BoutPost) else (post.first, post.last)
    )
    if state.status is Status.VOID or state.contest.ridden < last:
        return None
    ended = now if state.status is Status.ENDED and state.contest.ridden == last else None
    first = max(start, last - _MAX_PASSES_LISTED + 1)
    passes = [view async for view in retell(db, services.clock, bout, first, last)]
    if len(passes) <= last - first:
        return None
    said = [
        Speech(name=rider.name, words=each.words, knight_id=rider.knight_id, arms=rider.arms)
        for each in await speeches.of_passes(db, bout, start, last)
        if state.terms.paced and (rider := bout.riders[each.seat])
    ]
    return PassesView(passes, ended, said)


async def upcoming(
    services: Services, loaded: LoadedTourney, next: Upcoming | None
) -> UpcomingView | None:
    """None if that bout is no longer the next."""
    fixture = pace.next_to_ride(loaded)
    if not (next and fixture and fixture.bout_id == next.bout_id):
        return None
    bout = await find_bout(services.db.reader, loaded.record.guild_id, next.bout_id)
    clock = services.clock
    return UpcomingView(fixture.match, public_view(bout, clock), clock.as_wall(next.at))
