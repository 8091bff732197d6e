"""The stored models of a bout. They hold its secrets, so they never leave the service layer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NewType

from pydantic import BeforeValidator, TypeAdapter

from bot.rules.catalog import StoredContest
from bot.rules.contest import AnyContest
from bot.rules.d20.melee.fight import Melee
from bot.rules.dice import commitment
from bot.rules.sheet import Change
from bot.rules.values import KeyEnum, Value
from bot.store.guilds import MissedDeadline
from bot.store.knights import arms_from

PlayTime = NewType("PlayTime", float)
"""Real time, less all the time that the bot was down."""

AT_ONCE = PlayTime(0)

StoredOrder = dict[str, object]

CAMPAIGN = 0
"""The value of `carry` for which a knight's wounds and other changes last beyond the bout."""


class Status(KeyEnum):
    PICKING = "picking"
    WAITING_FOR_GM = "waiting_for_gm"
    WAITING_FOR_SPEND = "waiting_for_spend"
    ENDED = "ended"
    VOID = "void"

    @cached_property
    def live(self) -> bool:
        return self not in (Status.ENDED, Status.VOID)


class Spend(KeyEnum):
    """When a knight spends Fudge points."""

    ASK = "ask"
    TO_STAY_IN = "to_stay_in"
    ON_ANY_WOUND = "on_any_wound"
    NEVER = "never"


class BoutTerms(Value):
    """What is fixed when a bout starts."""

    counted: bool
    """Its points go to the standings."""
    challenge: bool = False
    """Members set it up, so it scores only if it is really ridden."""
    unattended: bool = False
    """Its tourney runs with no GM, so none is called about a player who has left."""
    over_limit: bool = False
    """A friendly only because of the limit on counted challenges, so a rematch may count."""
    between_members: bool = False
    """It counts, and its two knights began it with different owners. Only this earns honours."""
    for_title: bool = False
    """Its result can move the title of champion of the lists."""
    carry: int | None
    """Where wounds come from and go to: `CAMPAIGN`, a tourney's id, or None for nowhere."""
    tourney_id: int | None = None
    title: str | None = None
    quiet: bool = False
    """Nothing is posted for it, as its tourney's herald reports it."""
    paced: bool = False
    """Its tourney rides it when its time comes, and asks nobody anything."""
    home_channel_id: int
    """Where it was started, which is not where it runs if it has a thread."""
    pass_deadline: int | None
    missed_deadline: MissedDeadline
    story: bool
    open_dice: bool = False
    rounds_per_order: int = 1
    """The most rounds on foot that one order covers."""

    @property
    def is_friendly_challenge(self) -> bool:
        return self.challenge and not self.counted

    @property
    def is_for_spectators(self) -> bool:
        return self.counted and (self.paced or not self.quiet)


class Topic(Value):
    """Something that happened in a pass, which its story may mention."""

    name: str
    seat: int
    uses: int
    """How often it has come up earlier in the bout."""


class Story(Value):
    """The topics of a pass, each list with the most important first."""

    clash: list[Topic] = []
    background: list[Topic] = []
    remarks: list[Topic] = []


class ModifierReason(Value):
    """Why a GM gave a seat its modifier for pass `number`."""

    number: int
    seat: int
    text: str


class SpellEffect(Value):
    """What a GM entered while round `number` waited on a spell. A modifier has no `change`."""

    number: int
    seat: int
    change: Change | None
    health_lost: int
    modifier_before: int


class WoundReach(Value):
    """Everywhere that a wound given by a GM was recorded, so that an undo can remove it all."""

    bouts: dict[int, int]
    """By bout, how many of its passes had been ridden."""
    accounts: tuple[tuple[str, int], ...]
    """The knight's condition histories that have it, each as a rule set and a `carry`."""


class Seed(Value):
    """The secret from which the dice are derived, for the passes from `first_pass` on."""

    secret: str
    first_pass: int

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))


@dataclass(kw_only=True)
class SeatState:
    """What one seat's player has chosen."""

    player_id: int | None
    order: StoredOrder | None = None
    by_hand: bool = False
    """The player locked `order` for this pass, so changing their standing orders leaves it."""
    words: str | None = None
    standing: list[StoredOrder] = field(default_factory=list[StoredOrder])
    """Orders left for the passes to come, the next first."""
    repeat: StoredOrder | None = None
    """The order for every pass after `standing` runs out."""
    trusting: bool = False
    """The player lets the knight pick automatically for the whole bout."""
    absent: bool = False
    """They missed a deadline, and the knight picks until they are back."""
    left_server: bool = False
    has_picked: bool = False
    """The player has picked or left orders at least once in this bout."""
    spend: Spend = Spend.ASK
    spend_chosen: bool = False
    """The player set `spend` themselves."""
    may_spend: bool = False
    """It is not too late to spend a Fudge point on the last pass."""
    would_ride_on: bool = False
    """The player has offered to settle a draw with extra passes."""
    orders_cleared: bool = False
    """An ending or an undo took their standing orders away. The prompt says so until they pick."""
    needs_prompt: bool = False
    """The player is prompted as soon as the bout waits for them."""
    dm_at: PlayTime | None = None
    """When a prompt that notified nobody is sent by DM too."""

    @property
    def has_standing_orders(self) -> bool:
        return self.next_order is not None or self.spend_chosen or self.trusting

    @property
    def next_order(self) -> StoredOrder | None:
        """The standing order that is due next."""
        return self.standing[0] if self.standing else self.repeat

    def lock(self, order: StoredOrder, by_hand: bool = False) -> None:
        """Set this pass's order, which uses up the standing order for it."""
        if self.order is None:
            self.standing = self.standing[1:]
        self.order, self.by_hand, self.may_spend = order, by_hand, False
        self.orders_cleared = False


class Spectator(Value):
    user_id: int
    display_name: str


class SeatedKnight(Value):
    """The knight in a seat and their player, as they are at this moment."""

    knight_id: int
    name: str
    arms: Annotated[str, BeforeValidator(arms_from)]
    player_id: int | None
    sharpened: bool
    temperament: str | None
    body_blows: bool
    away_until: float | None
    wants_dms: bool
    dms_closed: bool
    wants_reminders: bool
    favour_of: Spectator | None = None
    """The member whose favour they wear in this bout."""

    @property
    def is_reached_by_dm(self) -> bool:
        return self.wants_dms and not self.dms_closed


class TitleResult(Value):
    """Who holds the title after a joust for it. `defences` is 0 if they have just won it."""

    seat: int
    defences: int


@dataclass(kw_only=True)
class BoutState:
    """The part of a bout that is stored as one document.

    A dataclass, as a pydantic model's fields are several times slower to read and to set.
    """

    terms: BoutTerms
    opened_at: PlayTime | None = None
    """None for a bout that had ended before this was kept."""
    contest: StoredContest
    """The contest as it stood after the last pass."""
    changes: list[tuple[int, Change]] = field(default_factory=list[tuple[int, Change]])
    """Changes made to the knights since the last pass, each with its seat."""
    absorbed: dict[int, list[tuple[int, Change]]] = field(
        default_factory=dict[int, list[tuple[int, Change]]]
    )
    """By pass, the changes applied just before it. They are kept when undo goes further back."""
    follows: dict[int, int] = field(default_factory=dict[int, int])
    """By earlier bout, the last of its passes whose wounds the knights bring into this one."""
    followers: set[int] = field(default_factory=set[int])
    """The unridden bouts that follow this one."""
    waits_for: set[int] = field(default_factory=set[int])
    """The earlier bouts that are being ridden again. This one is paused until they have been."""
    stays_paused: bool = False
    """The GM has paused it too, so it does not go on when they have."""
    ended_after: int = 0
    """How many passes it had when its ending was last undone."""
    spells: list[SpellEffect] = field(default_factory=list[SpellEffect])
    forfeits: list[list[int]] = field(default_factory=list[list[int]])
    """The seats that were put out together, as by one missed deadline."""
    wound_reach: WoundReach | None = None
    """Set if a wound that a GM gave ended the bout."""
    idle_passes: int = 0
    """How many passes went by before the first in which anyone struck."""
    first_told: int | None = None
    """The first of the rounds on foot that the latest result told."""
    thread_id: int | None = None
    """The thread that was opened for it. A GM may since have moved the bout elsewhere."""
    ruling: int | None = None
    """The side to which a GM has given the win."""
    modifiers: list[int]
    reasons: list[ModifierReason] = field(default_factory=list[ModifierReason])
    hands: list[SeatState]
    seeds: list[Seed]
    status: Status = Status.PICKING
    revision: int = 0
    """Incremented by each pass and each undo, so that a press on an old prompt is detected."""
    asked: tuple[Status, int] | None = None
    """The status and revision for which prompts have gone out and the deadline runs."""
    deadline: PlayTime | None = None
    remind_at: PlayTime | None = None
    paused_at: PlayTime | None = None
    story: Story = field(default_factory=Story)
    topic_uses: dict[str, int] = field(default_factory=dict[str, int])
    season: int | None = None
    """Set when the bout first ends, so that a correction updates that season's standings."""
    title: TitleResult | None = None
    ladder: int | None = None
    """After a practice joust, how many practice knights the climber had then beaten."""


STATE_JSON = TypeAdapter(BoutState)


@dataclass
class Bout:
    id: int
    guild_id: int
    channel_id: int
    started_at: float
    due_at: PlayTime | None
    riders: list[SeatedKnight]
    state: BoutState

    @property
    def seats(self) -> range:
        return range(len(self.riders))

    @property
    def position(self) -> AnyContest:
        return self.with_changes(self.state.contest)

    @property
    def passes_per_order(self) -> int:
        return self.state.terms.rounds_per_order if isinstance(self.state.contest, Melee) else 1

    @property
    def spell_has_struck(self) -> bool:
        """A spell can end a fight before any round is recorded."""
        return any(spell.health_lost > 0 for spell in self.state.spells)

    @property
    def has_begun(self) -> bool:
        return self.state.contest.ridden > 0 or self.spell_has_struck

    def set_modifier(self, seat: int, modifier: int, reason: str | None) -> None:
        state, number = self.state, self.state.contest.ridden + 1
        state.modifiers[seat] = modifier
        state.reasons = [old for old in state.reasons if (old.number, old.seat) != (number, seat)]
        if modifier and reason:
            state.reasons.append(ModifierReason(number=number, seat=seat, text=reason))

    def with_changes(self, contest: AnyContest) -> AnyContest:
        """Apply the changes since the last pass, and any GM's ruling, to `contest`."""
        for seat, change in self.state.changes:
            contest = contest.changed(seat, change)
        return contest if self.state.ruling is None else contest.replace(ruling=self.state.ruling)

    def seats_of(self, player_id: int) -> list[int]:
        return [seat for seat in self.seats if self.riders[seat].player_id == player_id]

    def seat_of(self, knight_id: int) -> int | None:
        return next((s for s in self.seats if self.riders[s].knight_id == knight_id), None)
