"""Keeps a tourney's channel in line with its record: players' results, recaps and finals.

`update` lists the posts that the record calls for, each with a fingerprint of what it shows, and
queues those that are new, changed or gone. So a correction needs no code of its own.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules.joust import Joust
from bot.rules.tourney import Match, Round, Stage, outlook, programme
from bot.rules.values import Value
from bot.service.bouts.queries import find as find_bout
from bot.service.context import Transaction
from bot.service.tourneys import recaps
from bot.service.tourneys.notices import TourneyNotice
from bot.store import passes, tourney_posts, tourneys
from bot.store.bout_models import Bout, PlayTime, Status
from bot.store.outbox import Address
from bot.store.tourney_models import Fixture, LoadedTourney, Phase, TourneyRecord

LINES_IN_A_POST = 8
_POSTS_FOR_A_JOUST = 4
"""Each pass has a post of its own, but the last of these also takes any passes after it."""


class Upcoming(Value):
    """The next bout of a paced tourney, and when it is ridden."""

    bout_id: int
    at: PlayTime


class RidingResumes(TourneyNotice):
    """Names the next bout of a paced tourney, when no post is due that would."""

    upcoming: Upcoming


class Post(TourneyNotice):
    """Posts a message, or edits the one that was posted under the same name."""

    name: str
    upcoming: Upcoming | None = None
    """Only when it is first posted, so that no post is edited just to drop this."""

    @property
    def subject(self) -> str:
        return f"post {self.tourney_id} {self.name}"


class PostWithdrawn(Post):
    pass


class ResultsPost(Post):
    keys: tuple[str, ...]


class PassesPost(Post):
    bout_id: int
    first: int
    last: int


class BoutPost(Post):
    """A whole bout of a paced tourney, or its walkover."""

    bout_id: int


class RecapPost(Post):
    round: Round | None
    """None for the draw, which has only the first pairings to tell."""
    so_far: tuple[Round, ...]
    """This round and those told before it. Rounds that run side by side end in any order."""
    results: tuple[str, ...]
    pairings: tuple[str, ...]
    more_pairings: int
    pings: bool
    """Whether it is the first post to tell players of their byes and walkovers."""


class _PlannedPost(NamedTuple):
    post: Post
    shows: object
    """Whatever else the post depends on."""

    @property
    def fingerprint(self) -> int:
        return _fingerprint((self.post.model_dump_json(exclude={"upcoming"}), self.shows))


def _fingerprint(facts: object) -> int:
    return zlib.crc32(repr(facts).encode())


def _facts(fixture: Fixture) -> object:
    match, result = fixture.match, fixture.match.result
    ending = result and (result.verdict.value, result.winner, result.points, fixture.bout_id)
    return match.knights, match.riders, ending


async def update(tx: Transaction, loaded: LoadedTourney) -> None:
    """Queue whatever the channel has yet to be told. Safe to run twice."""
    record = loaded.record
    if record.phase is Phase.SIGN_UP:
        return
    posted = await tourney_posts.fingerprints(tx.db, record)
    planned = await _plan(tx, loaded, posted, *recaps.told_and_due(loaded, posted))
    if record.phase is Phase.CANCELLED:
        planned = {name: each for name, each in planned.items() if name in posted}
    await _queue(tx, record, posted, planned)


async def correct(tx: Transaction, loaded: LoadedTourney) -> list[str]:
    """Queue edits and withdrawals only. Returns the names of the posts yet to be made, in turn."""
    posted = await tourney_posts.fingerprints(tx.db, loaded.record)
    told, due = recaps.told_and_due(loaded, posted)
    planned = await _plan(tx, loaded, posted, told, [])
    await _queue(tx, loaded.record, posted, {n: planned[n] for n in planned if n in posted})
    untold = [each.post for name, each in planned.items() if name not in posted]
    untold.sort(key=lambda post: post.bout_id if isinstance(post, BoutPost | PassesPost) else 0)
    # The champion's card does for the last round's recap.
    due = [] if loaded.progress.is_over else due
    return [*(post.name for post in untold), *map(recaps.name, due)]


async def add(tx: Transaction, loaded: LoadedTourney, name: str, upcoming: Upcoming | None) -> None:
    """Queue one of the posts that `correct` listed."""
    posted = await tourney_posts.fingerprints(tx.db, loaded.record)
    told, due = recaps.told_and_due(loaded, posted)
    new = [round for round in due if recaps.name(round) == name]
    planned = (await _plan(tx, loaded, posted, told, new))[name]
    planned = planned._replace(post=planned.post.replace(upcoming=upcoming))
    await _queue(tx, loaded.record, {}, {name: planned})


async def _plan(
    tx: Transaction,
    loaded: LoadedTourney,
    posted: Collection[str],
    told: list[Round],
    new: list[Round],
) -> dict[str, _PlannedPost]:
    """Every post, by name, given the rounds whose recaps are `told` and those that are `new`."""
    record = loaded.record
    channels = await tourney_posts.bout_channels(tx.db, record)
    marked = {f.match.key: f for f in recaps.marked(loaded, told, new[-1] if new else None)}
    await tourneys.save_fixtures(tx.db, record, marked.values())
    loaded = replace(loaded, fixtures=loaded.fixtures | marked) if marked else loaded
    posts = await _Planner(tx, loaded, posted, channels, told + new).posts()
    return {each.post.name: each for each in posts}


async def _queue(
    tx: Transaction,
    record: TourneyRecord,
    posted: Mapping[str, int],
    planned: Mapping[str, _PlannedPost],
) -> None:
    gone = [name for name in posted if name not in planned]
    changed = {n: w.fingerprint for n, w in planned.items() if w.fingerprint != posted.get(n)}
    await tourney_posts.save(tx.db, record, changed, gone)
    withdrawals = [PostWithdrawn(tourney_id=record.id, name=name) for name in gone]
    for post in (*withdrawals, *(planned[name].post for name in changed)):
        tx.enqueue(Address.of_tourney(record.guild_id, record.id), post)


class _Planner:
    """Lists the posts that a tourney's record calls for, in the order in which they are told."""

    def __init__(
        self,
        tx: Transaction,
        loaded: LoadedTourney,
        posted: Collection[str],
        channels: Mapping[int, int],
        recapped: Sequence[Round],
    ) -> None:
        self._tx, self._loaded, self._posted, self._channels = tx, loaded, posted, channels
        self._recapped, self._rounds = recapped, recaps.by_round(loaded)
        self._is_paced = bool(loaded.record.config.pace)
        counted = defaultdict(list)
        for fixture in loaded.fixtures.values():
            if fixture.match.result:
                counted[fixture.counted_in or fixture.match.round].append(_facts(fixture))
        self._counted = {round: _fingerprint(facts) for round, facts in counted.items()}

    async def posts(self) -> list[_PlannedPost]:
        planned, fixtures = [], self._loaded.fixtures.values()
        if fixtures and not any(fixture.told for fixture in fixtures):
            planned.append(self._recap(None))
        for round, in_round in self._rounds.items():
            recapped = round in self._recapped
            untold, in_brief = [fixture for fixture in in_round if not fixture.told], []
            for fixture in untold:
                if self._is_paced:
                    planned += await self._paced(fixture)
                    continue
                told_in_full = await self._passes(fixture, recapped)
                planned += told_in_full
                if not told_in_full and self._loaded.players_in(fixture.match):
                    in_brief.append(fixture)
            results = list(self._results(f"{round.stage}-{round.number}", in_brief, recapped))
            planned += results
            if untold and recapped:
                planned.append(self._recap(round, pings=not (results or self._is_paced)))
        return planned

    def _results(
        self, name: str, fixtures: Sequence[Fixture], recapped: bool
    ) -> Iterator[_PlannedPost]:
        """The players' results, gathered into posts. None is needed if the recap says it all."""
        recap_will_do = recapped and len(fixtures) <= LINES_IN_A_POST
        for start in range(0, len(fixtures), LINES_IN_A_POST):
            page, title = fixtures[start : start + LINES_IN_A_POST], f"results-{name}-{start}"
            ended = [f for f in page if f.match.result and not f.needs_bout]
            if ended and (title in self._posted or not recap_will_do):
                post = ResultsPost(
                    tourney_id=self._loaded.record.id,
                    name=title,
                    keys=tuple(fixture.match.key for fixture in ended),
                )
                yield _PlannedPost(post, self._lines(ended))

    def _recap(self, round: Round | None, pings: bool = False) -> _PlannedPost:
        loaded = self._loaded
        so_far = recaps.so_far(loaded, self._recapped, round) if round else ()
        recap = recaps.recap(loaded, round, so_far)
        shown, coming = self._first_few(recap.results), self._first_few(recap.coming)
        post = RecapPost(
            tourney_id=loaded.record.id,
            name=recaps.name(round) if round else "draw",
            round=round,
            so_far=so_far,
            results=tuple(fixture.match.key for fixture in shown),
            pairings=tuple(fixture.match.key for fixture in coming),
            more_pairings=len(recap.coming) - len(coming),
            pings=pings,
        )
        withdrawn = round and recap.then and sorted(recap.then.withdrawn)
        history = [self._counted.get(each) for each in so_far], withdrawn
        states = [(f.match.result is None, f.staged, f.healing_wait is None) for f in coming]
        cancelled = loaded.record.phase is Phase.CANCELLED
        return _PlannedPost(post, (round and history, self._lines(shown), states, cancelled))

    def _first_few(self, fixtures: Sequence[Fixture]) -> list[Fixture]:
        def interest(fixture: Fixture) -> tuple[bool, bool]:
            return not self._loaded.players_in(fixture.match), fixture.match.is_bye

        return sorted(fixtures, key=interest)[:LINES_IN_A_POST]

    def _lines(self, fixtures: Sequence[Fixture]) -> object:
        return [(_facts(f), self._channels.get(f.bout_id or 0)) for f in fixtures]

    async def _paced(self, fixture: Fixture) -> list[_PlannedPost]:
        """The posts of a paced bout, as far as it has been ridden."""
        record, match, bout_id = self._loaded.record, fixture.match, fixture.bout_id
        if bout_id is None:
            return []
        plan, rules = record.config.plan, record.config.bout_rules
        if programme.is_told_in_parts(plan, match) and (match.was_ridden or not match.result):
            bout = await find_bout(self._tx.db, record.guild_id, bout_id)
            ridden, is_over = bout.state.contest.ridden, not bout.state.status.live
            return [
                self._part(bout, first, min(last, ridden), shows=None)
                for first, last in programme.parts(plan, rules, match)
                if (first if is_over else last) <= ridden
            ]
        post = BoutPost(tourney_id=record.id, name=f"bout-{bout_id}", bout_id=bout_id)
        return [_PlannedPost(post, _facts(fixture))] if match.result else []

    def _part(self, bout: Bout, first: int, last: int, shows: str | None) -> _PlannedPost:
        post = PassesPost(
            tourney_id=self._loaded.record.id,
            name=f"passes-{bout.id}-{first}",
            bout_id=bout.id,
            first=first,
            last=last,
        )
        has_ended = last == bout.state.contest.ridden and bout.state.status is Status.ENDED
        ending = bout.position.outcome if has_ended else None
        return _PlannedPost(post, (shows, ending, self._channels.get(bout.id)))

    async def _passes(self, fixture: Fixture, recapped: bool) -> list[_PlannedPost]:
        """The posts that tell a featured bout, unless it runs in this channel anyway."""
        db, record = self._tx.db, self._loaded.record
        if not (fixture.bout_id and outlook.is_featured(record.config.plan, fixture.match)):
            return []
        bout = await find_bout(db, record.guild_id, fixture.bout_id)
        state, channel = bout.state, self._channels.get(bout.id)
        begun = f"passes-{bout.id}-1" in self._posted
        is_due = self._is_due(fixture.match, recapped) if state.terms.quiet else channel
        if not (begun or is_due):
            return []
        in_one = fixture.match.round.stage is Stage.RIDE_OFF or not isinstance(state.contest, Joust)
        ridden, planned = state.contest.ridden, []
        posts = min(ridden, 1 if in_one else _POSTS_FOR_A_JOUST)
        for first in range(1, posts + 1):
            last = ridden if first == posts else first
            shown = await passes.numbered(db, bout, last)
            planned.append(
                self._part(bout, first, last, shown.model_dump_json() if shown else None)
            )
        return planned

    def _is_due(self, match: Match, recapped: bool) -> bool:
        """Whether to post a bout between NPCs yet. It may be ridden days before its round."""
        before = match.round._replace(number=match.round.number - 1)
        is_next = recaps.is_complete(self._loaded, before, self._rounds.get(before, ()))
        return match.result is not None and (recapped or is_next)
