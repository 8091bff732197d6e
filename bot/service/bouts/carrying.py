"""Noting what a bout does to its knights, where that outlasts it."""

from bot.rules.sheet import Change
from bot.service.yard import Work
from bot.store import conditions
from bot.store.bout import Bout
from bot.store.conditions import Account, Step, StepKind


def account_of(bout: Bout, seat: int) -> Account | None:
    carry = bout.state.terms.carry
    if carry is None:
        return None
    return Account(bout.guild_id, bout.riders[seat].knight_id, bout.state.contest.ruleset, carry)


async def note_entry(work: Work, bout: Bout) -> None:
    await _note(work, bout, StepKind.ENTERS_BOUT, dict.fromkeys(bout.seats, Change()))


async def note_exit(work: Work, bout: Bout) -> None:
    await _note(work, bout, StepKind.LEAVES_BOUT, dict.fromkeys(bout.seats, Change()))


async def note_tolls(work: Work, bout: Bout) -> None:
    ridden = bout.state.contest
    tolls = {seat: toll for seat in bout.seats if (toll := ridden.toll(seat)) != Change()}
    await _note(work, bout, StepKind.CHANGE, tolls, ridden.ridden)


async def amend_toll(work: Work, bout: Bout, seat: int) -> None:
    ridden = bout.state.contest
    if account := account_of(bout, seat):
        await conditions.amend_toll(work.db, account, bout.id, ridden.ridden, ridden.toll(seat))


async def _note(
    work: Work, bout: Bout, kind: StepKind, changes: dict[int, Change], number: int | None = None
) -> None:
    steps = [
        (account, Step(await work.calendar_time(), kind, change, bout.id, number))
        for seat, change in changes.items()
        if (account := account_of(bout, seat))
    ]
    await conditions.add(work.db, steps)
