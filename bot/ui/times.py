"""Parses lengths of time, dates and time zones as people type them. Ambiguous text is refused."""

import calendar
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from importlib.resources import files

from bot.errors import BadInput
from bot.rules.values import quote
from bot.store.guilds import DAY, HOUR, MINUTE
from bot.ui.card import MAX_OPTIONS

_COMMON_ZONES = (
    "UTC", "Europe/London", "Europe/Berlin", "Europe/Helsinki", "America/New_York",
    "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Sao_Paulo",
    "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip

_UNITS = {
    "m": MINUTE, "min": MINUTE, "minute": MINUTE,
    "h": HOUR, "hr": HOUR, "hour": HOUR,
    "d": DAY, "day": DAY,
    "w": 7 * DAY, "wk": 7 * DAY, "week": 7 * DAY, "fortnight": 14 * DAY, "month": 30 * DAY,
}  # fmt: skip
_COUNTS = {
    "half a": 0.5, "half an": 0.5, "a couple of": 2, "a couple": 2, "a": 1, "an": 1, "next": 1,
    "another": 1, "one": 1, "two": 2,
    "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "twenty": 20,
    "thirty": 30,
}  # fmt: skip
_COUNT_IN_WORDS = re.compile(rf"\b({'|'.join(_COUNTS)})\b")
_AMOUNT = rf"([0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)[ -]?({'|'.join(sorted(_UNITS, reverse=True))})s?"
_DURATION = re.compile(rf"(?:{_AMOUNT}(?:,? ?| and ))+")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))")
_FILLER = re.compile(
    r"^(?:(?:for|in|by|on|until|till?|this|the|about|around|back|away) |[+~] ?)+"
    r"|(?: from now| or so)?[.!]*$|\b(?:more|extra) "
)
_AND_A_HALF = re.compile(r"^([0-9]+) (?:and 1 half (\w+)|(\w+) and 1 half)$")
_PART_OF_A_DAY = re.compile(r" (?:morning|afternoon|evening|night)$")

_TIMESTAMP = re.compile(r"<t:([0-9]{1,10})(?::[a-z])?>")
_CLOCK = re.compile(r"(?:\bat )?\b([0-9]{1,2}(?::[0-9]{2})? ?[ap]m|[0-9]{1,2}:[0-9]{2}|noon)\b")
_DATE_ORNAMENTS = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b|[,./-]")
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2}) ([0-9]{1,2})( [0-9]{4})?")
_MONTHS = 12
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_WEEKDAYS = [name.casefold() for name in calendar.day_name]
_DATES = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def read_duration(typed: str) -> int:
    """Parses a length such as `48h`, `a week` or `1d 12h` into seconds."""
    text = _COUNT_IN_WORDS.sub(lambda count: str(_COUNTS[count[0]]), _plain(typed))
    text = _DECIMAL_COMMA.sub(".", _AND_A_HALF.sub(r"\1.5 \2\3", text))
    if not _DURATION.fullmatch(text):
        raise BadInput(f"I cannot read {quote(typed)} as a time. Try 30 minutes, 48h or 2 days.")
    return round(sum(float(count) * _UNITS[unit] for count, unit in re.findall(_AMOUNT, text)))


def read_until(typed: str, now: float, zone: tzinfo = UTC) -> float:
    """Like `read_time`, but a day with no hour lasts until its end."""
    return read_time(_PART_OF_A_DAY.sub("", _plain(typed)), now, zone, into_the_day=DAY)


def read_time(typed: str, now: float, zone: tzinfo = UTC, into_the_day: int = 0) -> float:
    """Parses a length from `now`, a day, an hour, or a Discord timestamp into a Unix time.

    A day with no hour means `into_the_day` seconds after its midnight in `zone`.
    """
    text = _plain(typed)
    if stamp := _TIMESTAMP.fullmatch(text):
        return int(stamp[1])
    with suppress(BadInput):
        return now + read_duration(text)
    local = datetime.fromtimestamp(now, zone)
    try:
        clock = _CLOCK.search(text)
        hour = _read_hour(clock[1]) if clock else None
        passed = hour is None or hour <= local.time()
        day = _read_day(_plain(_CLOCK.sub("", text, count=1)), local.date(), passed)
        if not text:
            raise ValueError
        start = datetime.combine(day, hour or time(), zone)
        return start.timestamp() + (0 if clock else into_the_day)
    except (ValueError, OverflowError):
        soon = local + timedelta(days=10)
        raise BadInput(
            f"I cannot read {quote(typed)}. Give a length such as 5 days, "
            f"or a day such as Friday, {soon.day} {soon:%B} or {soon.date()}."
        ) from None


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).casefold().strip(" \"'“”")
    return _FILLER.sub("", " ".join(text.split()))


def _read_hour(text: str) -> time:
    text = text.replace(" ", "").replace("noon", "12:00")
    form = ("%I:%M%p" if ":" in text else "%I%p") if text.endswith("m") else "%H:%M"
    return datetime.strptime(text, form).replace(tzinfo=UTC).time()


def _read_day(text: str, today: date, hour_has_passed: bool) -> date:
    """The next day that fits the text. Raises `ValueError` if it names none."""
    text = " ".join(_DATE_ORNAMENTS.sub(" ", text).split())
    text = {"weekend": "sunday", "tmrw": "tomorrow"}.get(text, re.sub(r"\bsept\b", "sep", text))
    first, _, rest = text.partition(" ")
    if rest and len(first) >= 3 and any(weekday.startswith(first) for weekday in _WEEKDAYS):
        day = _read_day(rest, today, hour_has_passed)
        if not _WEEKDAYS[day.weekday()].startswith(first):
            raise ValueError
        return day
    if text in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[text])
    soonest = today + timedelta(days=hour_has_passed or text.startswith("next "))
    if not text:
        return soonest
    for number, weekday in enumerate(_WEEKDAYS):
        if len(named := text.removeprefix("next ")) >= 3 and weekday.startswith(named):
            return soonest + timedelta(days=(number - soonest.weekday()) % 7)
    return _read_date(text, today)


def _read_date(text: str, today: date) -> date:
    if numbers := _DAY_AND_MONTH.fullmatch(text):
        month, day_number = sorted(map(int, numbers.groups()[:2]))
        if month != day_number and day_number <= _MONTHS:
            raise ValueError  # 3/4 is in March or in April, as the reader's country has it.
        text = f"{day_number} {date(2000, month, 1):%b}{numbers[3] or ''}"
    for year in ("", today.year, today.year + 1):
        for form in _DATES:
            with suppress(ValueError):
                day = datetime.strptime(f"{text} {year}".strip(), form).replace(tzinfo=UTC).date()
                if not year or day >= today:
                    return day
    raise ValueError


def _zone_key(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    """Zones by key, the common ones first.

    `EST` and its like are left out as they have no summer time, and `Etc/GMT+2` as it is 2 behind.
    """
    listed = files("tzdata").joinpath("zones").read_text("utf-8").split()
    places = sorted(name for name in listed if "/" in name and not name.startswith("Etc/"))
    return {_zone_key(name): name for name in (*_COMMON_ZONES, *places, "Etc/UTC")}


def suggest_zones(typed: str) -> list[str]:
    key = _zone_key(typed)
    return [name for known, name in _zones().items() if key in known][:MAX_OPTIONS]


def read_zone(typed: str) -> str:
    """Parses `europe/paris` or `new york` into a zone's name."""
    key, zones = _zone_key(typed), _zones()
    found = [name for known, name in zones.items() if key in (known, known.rpartition("/")[2])]
    if not found:
        raise BadInput(
            f"I know no time zone {quote(typed)}. Type a large city near you and pick from the "
            "list, such as Europe/London or America/New_York."
        )
    return zones.get(key, found[0])
