"""The notices that a bout sends to its channel and its players."""

from collections.abc import Sequence
from functools import partial

from bot.rules.catalog import StoredContest
from bot.rules.contest import AnyContest
from bot.rules.values import KeyEnum, Value
from bot.service.bouts.views import BoutView, SeatView, public_view
from bot.service.cards import open_while, prompt_subject
from bot.service.context import Transaction
from bot.service.notice import Notice
from bot.service.screens import Seat
from bot.store import bouts
from bot.store.bout_models import Bout, Status, StoredOrder
from bot.store.outbox import Address

_SPEECHES_IN_A_MESSAGE = 4
_ROOM_FOR_SPEECHES = 3200
"""Of a message's 6,000 characters. The rest is for a result with its arithmetic."""


class BoutNotice(Notice):
    bout: BoutView


class OpenThread(BoutNotice):
    """Opens the bout's thread. It is first in its lane, so that later messages go to the thread."""


class UnnameThread(Notice):
    """Takes the knights' names out of the title of a bout's thread, after an erasure."""

    bout_id: int


class BoutOpened(BoutNotice):
    pass


class Speech(Value):
    name: str
    words: str
    knight_id: int | None = None
    arms: str | None = None

    @property
    def length(self) -> int:
        """The most characters that the words take once their links and mentions are escaped."""
        return len(self.words) + sum(map(self.words.count, "]<|#"))


class Speeches(Notice):
    speeches: list[Speech]


class PassRidden(BoutNotice):
    speeches: list[Speech]
    earlier: list[StoredContest] = []
    """The rounds on foot that the same orders covered before the last."""


class BoutEnded(BoutNotice):
    """The result, by DM to the player of `seat`. Like a prompt, it is built when it is sent."""

    seat: int

    def is_due(self, now: SeatView) -> bool:
        """False if the bout was reopened or voided while it was queued."""
        return (now.bout.status, now.bout.revision) == (self.bout.status, self.bout.revision)


class BoutNews(BoutNotice):
    text: str
    reseeded: bool = False
    calls: tuple[int, ...] = ()
    """Seats whose players are mentioned, besides those that DMs do not reach."""


class GmWanted(BoutNotice):
    text: str = ""
    orders: list[StoredOrder] = []
    """The orders, when they need the GM's ruling. Only the part to rule on is shown."""
    gone: tuple[int, ...] = ()
    """Seats whose players have left the server."""

    @property
    def subject(self) -> str | None:
        if self.gone:
            return f"bout {self.bout.id} left {' '.join(map(str, self.gone))}"
        return f"bout {self.bout.id} ruling {self.bout.revision}" if self.orders else None


@open_while("bout ruling", "Bout {0} no longer waits for a GM's ruling here.")
async def _awaits_ruling(tx: Transaction, bout_id: int, revision: int) -> bool:
    bout = await bouts.get(tx.db, tx.guild_id, bout_id)
    waiting = Status.WAITING_FOR_GM, revision
    return bout is not None and (bout.state.status, bout.state.revision) == waiting


@open_while("bout left", "A player of bout {0} left the server. It needs no answer any more.")
async def _has_leaver(tx: Transaction, bout_id: int, *seats: int) -> bool:
    bout = await bouts.get(tx.db, tx.guild_id, bout_id)
    if bout is None or not bout.state.status.live:
        return False
    return any(bout.state.hands[s].left_server and bout.position.is_fighting(s) for s in seats)


class Occasion(KeyEnum):
    NEW_PASS = "new_pass"
    UNANSWERED = "unanswered"
    """It was shown in a way that notified nobody."""
    REMINDER = "reminder"
    MISSED = "missed"


class Prompt(Notice):
    """A DM asking a player to answer.

    It is built from the bout as it stands when sent, so the outbox holds no pick.
    """

    bout_id: int
    seat: int
    revision: int
    occasion: Occasion
    called_in_channel: bool
    """The pass's own post mentions the player, as their DMs were known to be closed."""

    @property
    def subject(self) -> str:
        return prompt_subject(self.bout_id, self.seat)

    def is_due(self, now: SeatView) -> bool:
        """False if it was answered or became stale while queued."""
        if self.occasion is Occasion.MISSED:
            return now.bout.status.live
        return bool(now.rider.awaited or now.rider.offers) and now.bout.revision == self.revision


def announce(tx: Transaction, bout: Bout, kind: type[BoutNotice], **details: object) -> None:
    if not bout.state.terms.quiet:
        notice = kind.model_validate({"bout": public_view(bout, tx.services.clock), **details})
        tx.enqueue(Address.of_bout(bout.guild_id, bout.id), notice)


def announce_pass(
    tx: Transaction, bout: Bout, speeches: list[Speech], earlier: Sequence[AnyContest]
) -> None:
    """Enqueue a pass's result.

    Speeches that would not fit in it, as with more than two fighters, are sent first.
    """
    batches: list[list[Speech]] = []
    for speech in speeches:
        batch = [*batches[-1], speech] if batches else []
        if 0 < len(batch) <= _SPEECHES_IN_A_MESSAGE and (
            sum(each.length for each in batch) <= _ROOM_FOR_SPEECHES
        ):
            batches[-1] = batch
        else:
            batches.append([speech])
    with_result = batches.pop() if batches and len(bout.riders) == 2 else []
    for batch in batches:
        tx.enqueue(Address.of_bout(bout.guild_id, bout.id), Speeches(speeches=batch))
    announce(tx, bout, PassRidden, speeches=with_result, earlier=earlier)


def send_result(tx: Transaction, bout: Bout) -> None:
    """Enqueue the result for each player who wants DMs, in place of a next prompt."""
    seats = [seat for seat in bout.seats if bout.riders[seat].wants_dms]
    if not seats or bout.state.terms.paced:
        return
    view = public_view(bout, tx.services.clock)
    told = set()
    for seat in sorted(seats, key=lambda seat: not view.riders[seat].offers):
        rider = view.riders[seat]
        if rider.player_id and (rider.offers or not (rider.bystander or rider.player_id in told)):
            told.add(rider.player_id)
            address = Address.of_user(bout.guild_id, rider.player_id)
            tx.enqueue(address, BoutEnded(bout=view, seat=seat))


def redraw_screen(tx: Transaction, bout_id: int, seat: int) -> None:
    tx.after_commit.append(partial(tx.services.screens.changed, Seat(bout_id, seat)))


def prompt(tx: Transaction, bout: Bout, seat: int, occasion: Occasion) -> None:
    """Enqueue a DM prompt for a seat's player, if they want DMs.

    Closed DMs are tried again each pass, as that is the only way to learn that they opened.
    """
    rider, hand = bout.riders[seat], bout.state.hands[seat]
    hand.needs_prompt, hand.dm_at = False, None
    if occasion is Occasion.NEW_PASS:
        redraw_screen(tx, bout.id, seat)
    if rider.player_id is not None and rider.wants_dms:
        notice = Prompt(
            bout_id=bout.id,
            seat=seat,
            revision=bout.state.revision,
            occasion=occasion,
            called_in_channel=rider.dms_closed,
        )
        tx.enqueue(Address.of_user(bout.guild_id, rider.player_id), notice)
