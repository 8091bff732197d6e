"""A knight's lasting condition: wounds and Fudge points that outlive a bout, and healing."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.sheet import Sheet
from bot.store import conditions
from bot.store.bout import CAMPAIGN
from bot.store.conditions import Account, Step, StepKind
from bot.store.guilds import DAY, Healing, Settings
from bot.store.knights import Knight
from bot.store.session import Session


class Condition(NamedTuple):
    sheet: Sheet
    in_bout: bool
    rest: float
    """Seconds of rest that count toward the next day's healing."""

    @property
    def days_to_heal(self) -> int:
        sheet, days = self.sheet, 0
        while not sheet.unhurt:
            sheet, days = sheet.rested(), days + 1
        return days


def carry_for(settings: Settings, tourney_id: int | None = None) -> int | None:
    """Where the wounds of a counted bout come from and go to."""
    return tourney_id if settings.healing is Healing.AFTER_EVENT else CAMPAIGN


async def condition_of(
    db: Session, knight: Knight, ruleset: str, carry: int | None, calendar_time: float
) -> Condition:
    steps = []
    if carry is not None:
        steps = await conditions.of(db, Account(knight.guild_id, knight.id, ruleset, carry))
    return _replay(knight.sheet(ruleset), steps, calendar_time, heals=carry == CAMPAIGN)


def _replay(sheet: Sheet, steps: Sequence[Step], now: float, heals: bool) -> Condition:
    bouts_under_way, rest, since = 0, 0.0, now
    for step in (*steps, Step(now, StepKind.CHANGE)):
        if heals and not bouts_under_way:
            rest += max(step.at - since, 0)
        while rest >= DAY and not sheet.unhurt:
            sheet, rest = sheet.rested(), rest - DAY
        # Rest cannot be saved up against wounds to come.
        rest, since = 0 if sheet.unhurt else rest, step.at
        match step.kind:
            case StepKind.ENTERS_BOUT:
                bouts_under_way += 1
            case StepKind.LEAVES_BOUT:
                bouts_under_way -= 1
                sheet = sheet.between_bouts()
            case StepKind.CHANGE:
                sheet = sheet.changed(step.change)
    return Condition(sheet, bouts_under_way > 0, rest)
