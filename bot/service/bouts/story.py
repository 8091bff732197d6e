"""Chooses what the story of a joust's pass is about. `bot.ui.bouts.story` has the words."""

from collections.abc import Iterator

from bot.rules.account import Contact, Highlight, PassAccount
from bot.rules.contest import Ending
from bot.rules.fudge.chart import HONOURABLE_LANCES
from bot.rules.joust import Joust, opponent
from bot.service.bouts import fudge_points
from bot.service.context import Transaction
from bot.store import bouts
from bot.store.bout_models import Bout, Story, Topic

_Topics = Iterator[tuple[str, int]]
"""Names of topics, the most telling first, each with the seat that it is about."""


async def plan(tx: Transaction, bout: Bout) -> None:
    """Choose the story of the pass just ridden, if the bout has one."""
    terms, ridden = bout.state.terms, bout.state.contest
    if terms.story and not terms.quiet and isinstance(ridden, Joust):
        recalls = ridden.ridden == 1 or ridden.outcome
        earlier = await bouts.last_meeting(tx.db, bout) if recalls else None
        in_doubt = any(fudge_points.spend_changes_outcome(bout, seat) for seat in bout.seats)
        choose_topics(bout, earlier, in_doubt)


def choose_topics(bout: Bout, earlier: Bout | None, in_doubt: bool = False) -> None:
    """List the last pass's topics, and count them so that no line is used twice.

    While a Fudge point leaves the outcome `in_doubt`, only what the lances did is told.
    """
    state, ridden = bout.state, bout.state.contest
    if not isinstance(ridden, Joust):
        return

    def counted(topics: _Topics) -> list[Topic]:
        listed = []
        for name, seat in topics:
            listed.append(Topic(name=name, seat=seat, uses=state.topic_uses.get(name, 0)))
            state.topic_uses[name] = listed[-1].uses + 1
        return listed

    account = ridden.account()
    state.story = Story(
        clash=counted(_clash(account)),
        background=[] if in_doubt else counted(_background(bout, account, earlier)),
        remarks=[] if in_doubt else counted(_remarks(bout, account)),
    )


def _clash(account: PassAccount) -> _Topics:
    highlight, seat = account.highlight
    doer, other = account.riders[seat], account.riders[opponent(seat)]
    match highlight:
        case Highlight.UNHORSING:
            if other.contact is Contact.CREST:
                yield "hollow", seat
            yield "critical" if doer.critical else f"unhorsed_{doer.lance}", seat
            yield "fall", seat
            return
        case Highlight.BODY_BLOW:
            yield "body_blow" if doer.wounds_by_blow else "turned_blow", seat
        case Highlight.HIT:
            yield from _hits(account, seat)
        case _:
            yield highlight.name.lower(), seat
    if not account.outcome:
        yield ("level", 0) if account.winner is None else ("better", account.winner)


def _hits(account: PassAccount, striker: int) -> _Topics:
    """The topics of a pass in which a lance struck, and did no more than score."""
    if (winner := account.winner) is not None:
        own, other = account.riders[winner], account.riders[opponent(winner)]
        if own.contact is Contact.HIT and own.lance in HONOURABLE_LANCES:
            if own.beats_shield:
                yield f"{own.lance}_beats_{other.shield}", winner
            elif own.roll > other.roll:
                yield f"stronger_{own.lance}", winner
    both = all(rider.contact is Contact.HIT for rider in account.riders)
    yield "both_hold" if both else "one_holds", striker


def _history(bout: Bout, account: PassAccount, earlier: Bout | None) -> _Topics:
    """How these two knights' last bout ended, at the start and the end of this one."""
    last = earlier.position.outcome if earlier else None
    if earlier and last and last.winner is not None:
        beaten = bout.seat_of(earlier.riders[opponent(last.winner)].knight_id) or 0
        if account.outcome is None:
            yield "grudge", beaten
        elif account.victor is not None:
            yield "revenge" if account.victor == beaten else "again", account.victor


def _background(bout: Bout, account: PassAccount, earlier: Bout | None) -> _Topics:
    """The course of the bout, the knights' history, and their wounds."""
    victor, winner = account.victor, account.winner
    on_points = account.outcome is not None and account.outcome.ending is Ending.POINTS
    if on_points and victor is not None and victor != winner:
        yield "held_on", victor
    yield from _history(bout, account, earlier)
    if account.overtaker is not None:
        yield "comeback", account.overtaker
    if account.outcome:
        return  # A final result is the longest, and lists the wounds anyway.
    if winner is not None:
        if account.riders[winner].hindered:
            yield "despite_wounds", winner
        elif account.riders[opponent(winner)].hindered:
            yield "wounds_tell", opponent(winner)


def _remarks(bout: Bout, account: PassAccount) -> _Topics:
    cheered = account.cheered
    for seat, rider in enumerate(bout.riders):
        if rider.temperament and not bout.state.hands[seat].player_id:
            mood = "level" if cheered is None else "won" if cheered == seat else "lost"
            yield f"{rider.temperament}_{mood}", seat
