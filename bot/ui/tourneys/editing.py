"""The form behind a sign-up's Edit, and the post that tells its entrants of a new time."""

from collections.abc import Mapping
from datetime import tzinfo

import discord

from bot.rules.values import as_key
from bot.service.tourneys.editing import Edit
from bot.service.tourneys.host_text import MAX_PROCLAMATION
from bot.store.tourney_models import LoadedTourney, TourneyRecord
from bot.ui.card import Card
from bot.ui.forms import text_field
from bot.ui.parsing import read_deadline
from bot.ui.text import escape_markdown, format_time
from bot.ui.tourneys import actions
from bot.ui.tourneys.announcements import with_pings
from bot.ui.tourneys.card import tourney_embed
from bot.ui.tourneys.schedule import read_pace, read_schedule
from bot.ui.tourneys.terms import pace_or_deadline
from bot.wording import duration

_SKIP = "skip"
_MAX_TIME = 60


def edit_form(record: TourneyRecord) -> discord.ui.Modal:
    config, deadline = record.config, record.config.terms.pass_deadline
    starts = "Such as Friday 20:00. Leave it empty for no change."
    if config.schedule and config.schedule.series:
        starts = f"A time moves the whole series. “{_SKIP}” leaves out this one date."
    times = {
        "starts": ("New start", starts, None),
        "pace": (
            "Pace",
            "The wait between posts. Empty lets the players pick.",
            duration(config.pace) if config.pace else None,
        ),
        "deadline": (
            "Deadline",
            "Time for a pick, or none. A pace takes its place.",
            duration(deadline) if deadline and not config.pace else None,
        ),
    }
    form = discord.ui.Modal(title="Edit", custom_id=actions.at(actions.SAVE_EDIT, record))
    for key, (label, about, now) in times.items():
        form.add_item(
            text_field(key, label, about, default=now, max_length=_MAX_TIME, required=False)
        )
    prizes, about = "; ".join(config.prizes), "Up to three, as in A hawk; A ring"
    form.add_item(text_field("prize", "Prizes", about, default=prizes, required=False))
    return form.add_item(
        text_field(
            "proclamation",
            "Proclamation",
            default=config.proclamation,
            max_length=MAX_PROCLAMATION,
            required=False,
            paragraph=True,
        )
    )


def read_edit(answers: Mapping[str, str], now: float, zone: tzinfo) -> Edit:
    starts, pace, deadline = (answers[key].strip() for key in ("starts", "pace", "deadline"))
    skips = as_key(starts).startswith(_SKIP)
    seconds = read_pace(pace) if pace and as_key(pace) != "none" else None
    return Edit(
        read_schedule(starts, None, now, zone).starts_at if starts and not skips else None,
        skips,
        seconds,
        {"pass_deadline": read_deadline(deadline)} if deadline and not seconds else {},
        answers["prize"],
        answers["proclamation"],
    )


def _timing(record: TourneyRecord) -> str:
    config, lines = record.config, []
    if due := config.schedule:
        repeats = f", and repeats {due.series.repeat} from then" if due.series else ""
        lines.append(f"It starts {format_time(due.starts_at)}{repeats}.")
    return "\n".join([*lines, pace_or_deadline(config)])


def edited_card(record: TourneyRecord) -> Card:
    return Card(content=f"{escape_markdown(record.name)} is saved.\n{_timing(record)}")


def new_time_card(loaded: LoadedTourney, first: int) -> Card:
    embed = tourney_embed(loaded.record, "a new time")
    embed.description = _timing(loaded.record)
    players = sorted({knight.player_id for knight in loaded.entrants.values() if knight.player_id})
    return with_pings(Card(embed), players[first:])
