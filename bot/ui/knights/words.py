"""A knight's numbers, condition and fame, in words."""

from bot.rules.catalog import CONTESTS, RULESETS
from bot.rules.sheet import Sheet
from bot.service.knights.views import Span
from bot.store.bout_models import CAMPAIGN
from bot.store.conditions import ConditionKey
from bot.ui.presenters.catalog import presenter_for
from bot.ui.text import format_time
from bot.wording import pluralize

_WORTH_OF_FAME = {"d20": ": +2 (circumstance) on Charisma-based skill checks"}


def value(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "none" if cell is None else str(cell)


def condition(ruleset: str, sheet: Sheet) -> str:
    """Describes a sheet's condition as a bout would.

    A presenter needs a position, so the knight is seated in a dummy joust.
    """
    joust, stranger = CONTESTS[RULESETS[ruleset].joust], type(sheet)()
    position = joust.start(joust.rules_type(), [stranger, stranger]).with_knight(0, sheet)
    return presenter_for(position).condition(position, 0)


def where(key: ConditionKey) -> str:
    return "Between events" if key.carry == CAMPAIGN else f"In tourney {key.carry}"


def when(span: Span) -> str:
    return format_time(span.ends_at) if span.ends_at else f"in {pluralize(span.days, 'game day')}"


def fame(ruleset: str, left: Span) -> str:
    return f"The talk of the realm{_WORTH_OF_FAME.get(ruleset, '')}. It ends {when(left)}."
