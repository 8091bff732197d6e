"""What a tourney needs of the rules of its bouts."""

from bot.rules.d20.melee.terms import MeleeRules
from bot.rules.joust import JoustRules, Ties
from bot.rules.values import Value


def for_elimination(rules: Value) -> Value:
    """A joust rides extra passes. A duel can still be drawn, and then the higher seed goes on."""
    return rules.but(ties=Ties.EXTRA_PASS) if isinstance(rules, JoustRules) else rules


def most_passes(rules: Value) -> int:
    """Not counting extra passes."""
    assert isinstance(rules, JoustRules | MeleeRules)
    return rules.passes if isinstance(rules, JoustRules) else rules.rounds
