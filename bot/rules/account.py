"""What happened in a joust's pass, and in a whole joust, whatever the rule set.

Every headline, story, picture and honour reads these values, so they cannot disagree.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.contest import Ending, Outcome
from bot.rules.fudge.chart import Lance, Shield

ENDINGS_BY_RIDING = (Ending.UNHORSING, Ending.POINTS, Ending.LANCES)


class Contact(Enum):
    """What a lance did."""

    MISS = auto()
    HIT = auto()
    BODY_BLOW = auto()
    CREST = auto()
    TIP = auto()
    """It met the other lance, point to point."""


class RiderAccount(NamedTuple):
    """One knight's part in a pass. The defaults suit a rule set with no picks and no wounds."""

    roll: int
    contact: Contact
    falls: bool
    points_before: int
    points_won: int
    points_lost: int = 0
    """To a foul."""
    lance: Lance = Lance.CENTER
    shield: Shield = Shield.CENTERED
    beats_shield: bool = False
    critical: bool = False
    splinters: bool = False
    """Their own lance breaks."""
    scores_by_breaking: bool = False
    """The broken lance is what won their point."""
    wounds_by_blow: bool = False
    hindered: bool = False
    """An earlier wound lowered their roll."""
    wears_crest: bool = True
    """As the pass begins."""

    @property
    def gain(self) -> int:
        return self.points_won - self.points_lost

    @property
    def points(self) -> int:
        return self.points_before + self.gain


class Highlight(Enum):
    """The most telling thing in a pass. Of several, it is the first in this list."""

    BOTH_FALL = auto()
    UNHORSING = auto()
    BOTH_CRESTS = auto()
    CREST = auto()
    BOTH_BODY_BLOWS = auto()
    BODY_BLOW = auto()
    CORONEL = auto()
    BROKEN_LANCE = auto()
    BOTH_MISS = auto()
    HIT = auto()


class PassAccount(NamedTuple):
    number: int
    riders: tuple[RiderAccount, RiderAccount]
    winner: int | None
    """Of the pass, who may yet lose the bout."""
    outcome: Outcome | None = None
    """Of the bout, if it ended with this pass."""

    @property
    def victor(self) -> int | None:
        """The winner of the bout, if it ended with this pass."""
        return self.outcome.winner if self.outcome else None

    @property
    def won_on_points(self) -> bool:
        """Whether the score decided the bout, as opposed to a fall or a tie-break."""
        by_score = self.outcome and self.outcome.ending in (Ending.POINTS, Ending.LANCES)
        return bool(by_score) and self.riders[0].points != self.riders[1].points

    @property
    def cheered(self) -> int | None:
        """The winner of the bout once it has ended, and until then of the pass."""
        return self.victor if self.outcome else self.winner

    @property
    def highlight(self) -> tuple[Highlight, int]:
        """The highlight, and the seat of a knight who did it."""
        first, second = self.riders
        broke = [first.scores_by_breaking, second.scores_by_breaking]
        for did, by_one, by_both in (
            ([second.falls, first.falls], Highlight.UNHORSING, Highlight.BOTH_FALL),
            (self._made(Contact.CREST), Highlight.CREST, Highlight.BOTH_CRESTS),
            (self._made(Contact.BODY_BLOW), Highlight.BODY_BLOW, Highlight.BOTH_BODY_BLOWS),
            (self._made(Contact.TIP), Highlight.CORONEL, Highlight.CORONEL),
            (broke, Highlight.BROKEN_LANCE, Highlight.BROKEN_LANCE),
        ):
            if any(did):
                return by_both if all(did) else by_one, did.index(True)
        hits = self._made(Contact.HIT)
        return (Highlight.HIT, hits.index(True)) if any(hits) else (Highlight.BOTH_MISS, 0)

    def _made(self, contact: Contact) -> list[bool]:
        return [rider.contact is contact for rider in self.riders]

    def began_behind(self, seat: int) -> bool:
        return self.riders[seat].points_before < self.riders[1 - seat].points_before

    @property
    def overtaker(self) -> int | None:
        """The knight who began this pass behind, and took the lead or the bout with it."""
        if (seat := self.cheered) is None or not self.began_behind(seat):
            return None
        if self.outcome:
            return seat if self.outcome.ending in ENDINGS_BY_RIDING else None
        return seat if self.riders[seat].points > self.riders[1 - seat].points else None


class Victory(NamedTuple):
    """How a joust was won."""

    with_one_lance: bool
    from_behind: bool
    """The victor trailed after some pass."""
    gave_no_point: bool
    """Not even one that the loser then lost to a foul."""

    @classmethod
    def of(cls, passes: Sequence[PassAccount], outcome: Outcome) -> "Victory":
        victor, ending = outcome.winner, outcome.ending
        if victor is None or ending not in ENDINGS_BY_RIDING:
            return cls(with_one_lance=False, from_behind=False, gave_no_point=False)
        given = sum(each.riders[1 - victor].points_won for each in passes)
        return cls(
            with_one_lance=ending is Ending.UNHORSING and len(passes) == 1,
            from_behind=any(each.began_behind(victor) for each in passes),
            gave_no_point=not given and any(each.won_on_points for each in passes),
        )
