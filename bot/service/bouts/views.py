"""What may be shown of a bout. Every message about one is built from these, never from `Bout`."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.errors import IllegalMove
from bot.heraldry.generate import UNKNOWN
from bot.odds.squire import has_odds
from bot.rules.catalog import StoredContest
from bot.rules.d20.melee.fight import Melee
from bot.service.bouts import fudge_points, scoring, waiting
from bot.service.context import Clock
from bot.store.bout_models import (
    Bout,
    BoutTerms,
    ModifierReason,
    Spectator,
    Spend,
    Status,
    StoredOrder,
    Story,
    TitleResult,
)


@dataclass(kw_only=True)
class RiderView:
    knight_id: int
    name: str
    arms: str = UNKNOWN
    player_id: int | None
    awaited: bool
    unreachable: bool
    """DMs do not reach the player, so they are mentioned in the channel."""
    bystander: bool
    """The player had no say in this bout, as when a member practises on a GM's NPC."""
    modifier: int
    offers: tuple[str, ...]
    favour_of: Spectator | None = None


@dataclass(kw_only=True)
class BoutView:
    id: int
    guild_id: int
    channel_id: int
    started_at: float
    revision: int
    terms: BoutTerms
    status: Status
    paused: bool
    deadline: float | None
    position: StoredContest
    riders: tuple[RiderView, ...]
    scores: bool
    commitment: str
    story: Story = field(default_factory=Story)
    reasons: tuple[ModifierReason, ...] = ()
    """For the modifiers of the passes that the latest result may tell."""
    title: TitleResult | None = None
    ladder: int | None = None
    has_fair_odds: bool = False
    waits_for: int | None = None
    """An earlier bout that a correction has reopened, which is why this one is paused."""

    @cached_property
    def names(self) -> list[str]:
        return [rider.name for rider in self.riders]


class SeatRef(NamedTuple):
    """Identifies the bout, seat and revision that a prompt's buttons belong to."""

    bout_id: int
    seat: int
    revision: int


class SeatView(NamedTuple):
    """A bout as one seat's own player sees it."""

    bout: BoutView
    seat: int
    order: StoredOrder | None
    words: str | None
    standing: list[StoredOrder]
    repeat: StoredOrder | None
    spend: Spend
    on_their_own: bool
    orders_cleared: bool = False
    obstacle: str | None = None
    """Why the standing order for this pass cannot be ridden."""
    opposing_picks: Sequence[StoredOrder] = ()
    """The opponent's picks in their latest public passes, newest first."""
    first_told: int = 0
    earlier_rounds: Sequence[Melee] = ()
    """On foot, those from `first_told` to just before the last."""
    rematch_from: int | None = None
    """The player who offers a rematch of this ended bout."""

    @property
    def fingerprint(self) -> int:
        """Stands for the seat's orders in a button's id, which has room for six digits."""
        return zlib.crc32(repr((self.order, self.standing, self.repeat)).encode()) % 1_000_000

    @property
    def rider(self) -> RiderView:
        return self.bout.riders[self.seat]

    @property
    def ref(self) -> SeatRef:
        return SeatRef(self.bout.id, self.seat, self.bout.revision)

    @property
    def may_pick(self) -> bool:
        return self.bout.status is Status.PICKING and self.bout.position.is_fighting(self.seat)

    @property
    def waits_for_others(self) -> bool:
        return self.bout.paused or any(rider.awaited for rider in self.bout.riders)

    @property
    def may_concede(self) -> bool:
        """True while picking, and also while waiting for the GM, who may never answer."""
        choosing = self.bout.status in (Status.PICKING, Status.WAITING_FOR_GM)
        return choosing and self.bout.position.is_fighting(self.seat)


def has_fair_odds(bout: Bout) -> bool:
    """Whether the odds under best play describe the bout. A knight's habits can be exploited."""
    by_habit = bout.position.has_choices and any(rider.temperament for rider in bout.riders)
    return has_odds(bout.position) and not by_habit


def public_view(bout: Bout, clock: Clock) -> BoutView:
    state, wall = bout.state, clock.wall()
    awaited = waiting.awaited(bout, wall)
    too_late = not state.status.live and waiting.is_due(state.deadline, clock.as_play(wall))
    riders = [
        RiderView(
            knight_id=rider.knight_id,
            name=rider.name,
            arms=rider.arms,
            player_id=rider.player_id,
            awaited=seat in awaited,
            unreachable=not rider.is_reached_by_dm,
            bystander=state.hands[seat].trusting and not state.hands[seat].has_picked,
            favour_of=rider.favour_of,
            modifier=state.modifiers[seat],
            offers=() if too_late else fudge_points.offers(bout, seat),
        )
        for seat, rider in enumerate(bout.riders)
    ]
    return BoutView(
        id=bout.id,
        guild_id=bout.guild_id,
        channel_id=bout.channel_id,
        started_at=bout.started_at,
        revision=state.revision,
        terms=state.terms,
        status=state.status,
        paused=state.paused_at is not None,
        deadline=None if state.deadline is None else clock.as_wall(state.deadline),
        position=bout.position,
        riders=tuple(riders),
        scores=scoring.scores(bout),
        commitment=state.seeds[-1].commitment,
        story=state.story,
        reasons=tuple(
            r for r in state.reasons if 0 <= state.contest.ridden - r.number < bout.passes_per_order
        ),
        title=bout.state.title,
        ladder=state.ladder,
        has_fair_odds=has_fair_odds(bout),
        waits_for=min(state.waits_for, default=None),
    )


def obstacle_to_orders(bout: Bout, seat: int) -> str | None:
    """Why a seat's standing order for this pass is not legal, as when its crest has gone."""
    hand = bout.state.hands[seat]
    if hand.order is None and hand.next_order is not None:
        position = bout.position
        try:
            position.check(seat, position.order_type.parse(hand.next_order))
        except IllegalMove as refusal:
            return str(refusal)
    return None


def seat_view(bout: Bout, seat: int, clock: Clock) -> SeatView:
    hand = bout.state.hands[seat]
    return SeatView(
        bout=public_view(bout, clock),
        seat=seat,
        order=hand.order,
        words=hand.words,
        standing=list(hand.standing),
        repeat=hand.repeat,
        spend=hand.spend,
        on_their_own=waiting.on_their_own(bout, seat, clock.wall()),
        orders_cleared=hand.orders_cleared,
        obstacle=obstacle_to_orders(bout, seat),
        first_told=bout.state.first_told or bout.state.contest.ridden,
    )
