"""Chances and advice. Both use only public positions, so they cannot reveal a secret."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from bot.errors import BadInput, NotAllowed
from bot.odds import squire
from bot.odds.answers import NO_MODIFIERS, Advice, Chances, Modifiers
from bot.odds.play import Play
from bot.rules.catalog import CONTESTS
from bot.rules.contest import AnyContest
from bot.rules.fudge.chart import Pick
from bot.service.autopick import draw
from bot.service.bouts.fudge_points import offers, with_offers_taken
from bot.service.bouts.queries import find, find_seat, require_live
from bot.service.bouts.views import SeatRef
from bot.service.conditions import carry_for, condition_of
from bot.service.context import Actor, Services
from bot.service.knights import queries
from bot.store import guilds, knights, passes
from bot.store.bout_models import Bout, Status

MAX_PASSES_CHARTED = 9


class SquireAdvice(NamedTuple):
    advice: Advice
    pick: Pick
    """Drawn from the mix, so that an opponent who also asks cannot learn it."""
    spend_first: bool
    """Whether the advice supposes that the player first spends the Fudge point on offer."""


class Odds(NamedTuple):
    names: list[str]
    position: AnyContest
    history: dict[int, Chances]
    """By the number of passes ridden. The last is for `position`."""
    squire_advice: SquireAdvice | None = None
    modifiers: Modifiers = NO_MODIFIERS
    spenders: Sequence[int] = ()
    """The seats with a Fudge point on offer, which the chances suppose is spent."""
    unspent: Chances | None = None
    """The chances if those points are kept."""
    arms: Sequence[str] = ()


async def between(services: Services, actor: Actor, first: str | None, second: str) -> Odds:
    """Return the odds of a joust between two knights in their current condition.

    Without `first`, the member's own knight is used.
    """
    db, guild = services.db.reader, await guilds.get(services.db.reader, actor.guild_id)
    own = await knights.ridden_by(db, actor.guild_id, actor.user_id)
    pair = [
        await queries.by_name(db, actor.guild_id, name, guess=True)
        if name
        else own or knights.Knight(guild_id=actor.guild_id, name="A new knight")
        for name in (first, second)
    ]
    if first is None and pair[0] == pair[1]:
        raise BadInput(f"{pair[0].name} is your own knight. Name their opponent.")
    settings, now = guild.settings, guild.calendar.time(services.clock.wall())
    sheets = []
    for knight in pair:
        condition = await condition_of(db, knight, settings.ruleset, carry_for(settings), now)
        if not condition.sheet.can_ride:
            raise NotAllowed(f"{knight.name} is too badly hurt to ride, so there are no odds.")
        sheets.append(condition.sheet)
    start = CONTESTS[settings.joust].start(settings.rules(settings.joust), sheets)
    chances = await _chances(services, actor.guild_id, start, NO_MODIFIERS)
    return Odds([knight.name for knight in pair], start, {0: chances})


async def of_bout(services: Services, actor: Actor, bout_id: int) -> Odds:
    bout = await find(services.db.reader, actor.guild_id, bout_id)
    position = bout.position
    if not squire.has_odds(position):
        raise BadInput(f"Only a joust has odds, and bout {bout.id} is a fight on foot.")
    if bout.state.status is Status.VOID:
        raise BadInput(f"Bout {bout.id} is void, so it has no odds.")
    charted = range(position.ridden + 1)[-MAX_PASSES_CHARTED:]
    history = {}
    for record in await passes.standing(services.db.reader, bout.id, charted):
        before, added = record.rewound(None), tuple(turn.modifier for turn in record.last_pass)
        history[before.ridden] = await _chances(services, bout.guild_id, before, added)
    spent, modifiers = with_offers_taken(bout).position, tuple(bout.state.modifiers)
    history[spent.ridden] = await _chances(services, bout.guild_id, spent, modifiers)
    spenders = [seat for seat in bout.seats if spent.knights[seat] != position.knights[seat]]
    unspent = await _chances(services, bout.guild_id, position, modifiers) if spenders else None
    seats = bout.seats_of(actor.user_id)
    squire_advice = await _squire_advice(services, bout, seats[0]) if len(seats) == 1 else None
    names = [rider.name for rider in bout.riders]
    arms = [rider.arms for rider in bout.riders]
    return Odds(names, position, history, squire_advice, modifiers, spenders, unspent, arms)


async def ask_the_squire(services: Services, actor: Actor, ref: SeatRef) -> SquireAdvice | None:
    bout = require_live(await find_seat(services.db.reader, services.clock, actor, ref))
    return await _squire_advice(services, bout, ref.seat)


async def _chances(
    services: Services, guild_id: int, position: AnyContest, modifiers: Modifiers
) -> Chances:
    return await services.process_pool.run(
        squire.chances, position, Play.BEST, modifiers, guild_id=guild_id
    )


async def _squire_advice(services: Services, bout: Bout, seat: int) -> SquireAdvice | None:
    position, body = with_offers_taken(bout).position, bout.riders[seat].body_blows
    job = partial(squire.advice, position, seat, body, (*bout.state.modifiers,))
    if not (advice := await services.process_pool.play(job, bout.guild_id)):
        return None
    # Seeded, so that asking twice gets the same answer.
    lot = Random(f"{bout.state.seeds[-1].secret} {seat} {bout.state.revision}")
    return SquireAdvice(advice, draw(advice.mix, lot), spend_first=bool(offers(bout, seat)))
