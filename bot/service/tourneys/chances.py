"""A tourney's odds: the chances of the title, and what a winner's chance was before a bout.

Both use only the public sheets with which knights start bouts, so they cannot reveal a secret.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations

from bot.odds import squire
from bot.odds.answers import Chances
from bot.odds.temperament import Temperament
from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest, ContestRules
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.joust import JoustRules
from bot.rules.sheet import Sheet
from bot.rules.tourney import TourneyState, outlook
from bot.rules.tourney.plan import for_elimination
from bot.service.bouts import upsets
from bot.service.bouts.queries import find as find_bout
from bot.service.bouts.views import BoutView
from bot.service.conditions import condition_of
from bot.service.context import Services
from bot.service.knights.queries import by_id
from bot.store import guilds, passes
from bot.store.bout_models import Bout
from bot.store.knights import Knight
from bot.store.session import Session
from bot.store.tourney_models import LoadedTourney

_MAX_PASSES = 5
"""A longer bout with picks takes up to a second to solve, and the last eight make 28 pairs."""


def _has_odds(kind: str, rules: ContestRules) -> bool:
    is_quick = rules.max_passes <= _MAX_PASSES or not CONTESTS[kind].has_choices
    return isinstance(rules, JoustRules) and is_quick


async def of_the_title(
    services: Services, loaded: LoadedTourney, then: TourneyState
) -> dict[int, float]:
    """Each contender's chance when the tourney stood as `then`. Empty if it cannot be had exactly.

    It supposes that every bout is ridden by temperament or else at best play, with no Fudge point
    spent, by knights as fit as they were then.
    """
    knights, config = outlook.contenders(then), loaded.record.config
    if not (
        _has_odds(config.kind, config.bout_rules) and 1 < len(knights) <= outlook.MAX_CONTENDERS
    ):
        return {}
    sheets = {knight: await _next_sheet(services, loaded, then, knight) for knight in knights}
    if any(sheet and not sheet.can_ride for sheet in sheets.values()):
        return {}
    db, guild_id = services.db.reader, loaded.record.guild_id
    riders = {knight: await by_id(db, guild_id, knight) for knight in knights if sheets[knight]}
    if CONTESTS[config.kind] is FudgeJoust and _has_unsolved_pair(riders.values()):
        return {}
    rules, beats = for_elimination(config.bout_rules), {}
    for higher, lower in combinations(knights, 2):
        first, second = sheets[higher], sheets[lower]
        if not (first and second):
            beats[higher, lower] = float(second is None)
            continue
        start = CONTESTS[config.kind].start(rules, [first, second])
        habits = _habit(riders[higher]), _habit(riders[lower])
        # One job for each bout, so that NPCs' picks never wait behind all of them.
        bout = await services.process_pool.run(
            _cached_chances, start, habits, guild_id=guild_id, background=True
        )
        beats[higher, lower] = bout.win[0] + bout.draw
    return await services.process_pool.run(
        outlook.title_chances, then, beats, guild_id=guild_id, background=True
    )


def _habit(knight: Knight) -> Temperament | None:
    named = None if knight.player_id else knight.profile.temperament
    return Temperament(named) if named else None


def _has_unsolved_pair(knights: Collection[Knight]) -> bool:
    """Whether a plain NPC may meet a temperament. It never exploits one, as the solver would."""
    return len({_habit(knight) is None for knight in knights if not knight.player_id}) == 2


async def _next_sheet(
    services: Services, loaded: LoadedTourney, then: TourneyState, knight_id: int
) -> Sheet | None:
    """The sheet that a knight brings to their next bout, or None if they give a walkover.

    A sheet that cannot ride means that the GM has yet to decide.
    """
    db, record = services.db.reader, loaded.record
    if knight_id in then.withdrawn:
        return None
    past = {match.key for match in then.matches if match.result}
    later = (f for f in loaded.fixtures.values() if knight_id in f.match.knights)
    fixture = next((f for f in later if f.bout_id and f.match.key not in past), None)
    if fixture and fixture.bout_id and not fixture.staged:
        bout = await find_bout(db, record.guild_id, fixture.bout_id)
        sheet: Sheet = (await _start_of(db, bout)).knights[fixture.match.knights.index(knight_id)]
        return sheet
    gave_walkover = fixture and fixture.match.result and fixture.match.result.winner != knight_id
    if gave_walkover:
        return None
    knight, config = await by_id(db, record.guild_id, knight_id), record.config
    now = (await guilds.get(db, record.guild_id)).calendar.time(services.clock.wall())
    return (await condition_of(db, knight, config.ruleset, config.terms.carry, now)).sheet


async def of_an_upset(services: Services, ended: BoutView) -> float | None:
    """The chance that the winner of a joust had, if it was an upset."""
    if not _has_odds(ended.position.kind, ended.position.rules):
        return None
    bout = await find_bout(services.db.reader, ended.guild_id, ended.id)
    return await upsets.chance_of_upset(services, bout, upsets.worth_heralding)


async def _start_of(db: Session, bout: Bout) -> AnyContest:
    first = await passes.numbered(db, bout, 1)
    return upsets.blunted(first.rewound(None) if first else bout.state.contest)


@lru_cache(maxsize=256)
def _cached_chances(start: AnyContest, habits: tuple[Temperament | None, ...]) -> Chances:
    return squire.chances_by_habit(start, habits)
