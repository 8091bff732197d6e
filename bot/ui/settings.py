"""A server's settings in plain words."""

from bot.rules.catalog import RULESETS
from bot.store.guilds import DAY, HOUR, MINUTE, Healing, MissedDeadline, Settings
from bot.ui.telling.teller import counted

_MISSED = {
    MissedDeadline.KNIGHT_PICKS: "the knight picks for themselves until the player is back",
    MissedDeadline.FORFEIT: "the knight forfeits",
    MissedDeadline.WAIT_FOR_GM: "the bout waits for the GM",
}
_HEALING = {
    Healing.AFTER_EVENT: "Every challenge and tourney starts fresh.",
    Healing.DAILY: "Wounds stay on a knight, and ease with each day outside a bout.",
    Healing.GM: "Wounds stay on a knight, and ease with each game day that the GM passes.",
}


def duration(seconds: int) -> str:
    """In the largest unit that measures it exactly."""
    units = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
    unit = next(unit for unit, length in units.items() if seconds % length == 0)
    return counted(seconds // units[unit], unit)


def for_players(settings: Settings) -> list[str]:
    deadline, most = settings.pass_deadline, settings.counted_challenges
    counting = f"The first {most} challenges a day between two members count in the standings."
    if not most:
        counting = "Every challenge counts." if most is None else "Challenges are all friendlies."
    return [
        f"Rule set: {RULESETS[settings.ruleset].title}.",
        f"You have {duration(deadline)} for each pass; then {_MISSED[settings.missed_deadline]}."
        if deadline
        else "Passes have no deadline.",
        _HEALING[settings.healing],
        counting,
    ]
