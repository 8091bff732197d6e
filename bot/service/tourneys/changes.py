"""Storing a change to a tourney that has started, and undoing what it no longer leads to."""

from collections.abc import Sequence

from bot.errors import NeedsConfirmation
from bot.rules import tourney as rules
from bot.rules.tourney import Change, Course, Tourney
from bot.service.bouts import corrections, ending
from bot.service.bouts.finding import find
from bot.service.tourneys import waking
from bot.service.yard import Work
from bot.store import tourney_rolls, tourneys
from bot.store.bout import Bout, Status
from bot.store.tourney import Event, Phase, Roll, Steering


async def apply(work: Work, roll: Roll, change: Change) -> None:
    fixtures, event = roll.fixtures, roll.event
    dropped = [fixtures[match.key] for match in change.discarded]
    dependents = [await find(work.db, work.guild_id, f.bout_id) for f in dropped if f.bout_id]
    _ask_before_discarding(work, dependents)
    rewritten = [fixtures[m.key].but(match=m, respite=None) for m in change.rewritten]
    await tourney_rolls.save_fixtures(work.db, event, rewritten)
    await tourney_rolls.remove_fixtures(work.db, event, [f.match.key for f in dropped])
    await steer(work, _uncrowned_if_in_doubt(event, change.tourney), change.tourney)
    for bout in dependents:
        if bout.state.status is not Status.VOID:
            await corrections.void(work, bout, "After a change, the tourney no longer leads here.")


async def steer(work: Work, event: Event, facts: Tourney) -> None:
    steering = Steering(**{field: getattr(facts, field) for field in Steering.model_fields})
    await tourneys.save(work.db, event.but(steering=steering))
    await waking.wake(work, event)


async def withdraw(work: Work, event: Event, knight_id: int) -> None:
    """Before the start the knight is struck out. After it, they concede any bout under way."""
    if event.phase is Phase.SIGN_UP:
        await tourney_rolls.strike_out(work.db, event, knight_id)
        await waking.redraw(work, event)
        return
    roll = await tourney_rolls.load(work.db, event)
    change = rules.withdraw(roll.facts, knight_id)
    await apply(work, roll, change)
    await tourney_rolls.withdraw(work.db, event, knight_id)
    for match in change.rewritten:
        if bout_id := roll.fixtures[match.key].bout_id:
            bout, seat = await find(work.db, work.guild_id, bout_id), match.knights.index(knight_id)
            news = f"{roll.names[knight_id]} withdraws from the tourney."
            await ending.forfeit(work, bout, seat, news)


def _ask_before_discarding(work: Work, dependents: Sequence[Bout]) -> None:
    ridden = [bout for bout in dependents if bout.state.contest.ridden]
    if ridden and not work.confirmed:
        raise NeedsConfirmation(
            "The tourney would no longer lead to these bouts, so they would be voided:",
            list(map(_describe, ridden)),
        )


def _describe(bout: Bout) -> str:
    knights = " against ".join(rider.name for rider in bout.riders)
    return f"Bout {bout.id}, {bout.state.terms.title}: {knights}"


def _uncrowned_if_in_doubt(event: Event, facts: Tourney) -> Event:
    course = Course(facts)
    if event.phase is not Phase.ENDED or (course.is_over and course.champion == event.champion_id):
        return event
    return event.but(phase=Phase.RUNNING, champion_id=None)
