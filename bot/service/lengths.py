"""A length of time in words."""

from bot.store.guilds import DAY, HOUR, MINUTE

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


def duration(seconds: int) -> str:
    """In the largest unit that measures it exactly."""
    unit = next(unit for unit, length in _UNITS.items() if seconds % length == 0)
    count = seconds // _UNITS[unit]
    return f"{count:,} {unit}{'' if count == 1 else 's'}"
