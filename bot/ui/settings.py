"""A server's settings and house rules in plain words."""

from collections.abc import Collection
from enum import Enum

import discord

from bot.rules.catalog import CONTESTS, ON_FOOT, RULESETS
from bot.service.gm.bands import KIND as OPPOSED
from bot.service.gm.settings import DEFAULT, described_rules, humanize_key, value_in_words
from bot.store.guilds import Healing, MissedDeadline, Settings, SheetChanges
from bot.ui.bands import edit_button
from bot.ui.card import BLUE, GREEN, Card, add_section
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.text import escape_markdown
from bot.wording import duration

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
_SHEETS = {
    SheetChanges.APPROVAL: "A player's change to a knight's numbers needs a GM's approval.",
    SheetChanges.OPEN: "Players change their knights' numbers freely.",
    SheetChanges.GM_ONLY: "Only a GM changes a knight's numbers.",
}
_AS_TYPED = {"pass_deadline": "deadline", "gm_role_id": "role"}
_APPLIES = "Bouts and tourneys under way keep the terms that they started with."


def _counted_challenges_line(settings: Settings) -> str:
    match settings.counted_challenges:
        case None:
            return "Every challenge counts."
        case 0:
            return "Challenges are all friendlies."
        case 1:
            return "The first challenge of a day between two members counts in the standings."
        case most:
            return f"The first {most} challenges a day between two members count in the standings."


def for_players(settings: Settings) -> list[str]:
    deadline = settings.pass_deadline
    return [
        f"Rule set: {RULESETS[settings.ruleset].title}.",
        f"You have {duration(deadline)} for each pass; then {_MISSED[settings.missed_deadline]}."
        if deadline
        else "Passes have no deadline.",
        _HEALING[settings.healing],
        _counted_challenges_line(settings),
    ]


def settings_card(settings: Settings, changed: Collection[str] = ()) -> Card:
    """Shows all the settings, or only those in `changed` if it is given."""
    meanings = {
        "missed_deadline": f"Then {_MISSED[settings.missed_deadline]}.",
        "healing": _HEALING[settings.healing],
        "sheets": _SHEETS[settings.sheets],
    }
    lines = [
        _line(key, value, meanings.get(key))
        for key, value in settings
        if key in changed or not (changed or key == "house_rules")
    ]
    title, colour = ("Now set", GREEN) if changed else ("Settings", BLUE)
    embed = discord.Embed(title=title, description="\n".join(lines), colour=colour)
    more = "Give an option to change one. /gm rules has the house rules."
    return Card(embed.set_footer(text=_APPLIES if changed else more))


def _line(key: str, value: object, meaning: str | None) -> str:
    is_role = key == "gm_role_id" and value
    shown = f"<@&{value}>" if is_role else f"**{escape_markdown(value_in_words(key, value))}**"
    return f"`{_AS_TYPED.get(key, key)}` {shown}" + (f"\n{meaning}" if meaning else "")


def contest_title(kind: str) -> str:
    return f"{RULESETS[CONTESTS[kind].ruleset].title} {PRESENTERS[kind].noun}"


def house_rules_card(settings: Settings, guild_id: int, only: str | None) -> Card:
    """Shows one contest's rules, or else those of the contests that the server uses or changed."""
    changed = [kind for kind, own in settings.house_rules.items() if own]
    kinds = dict.fromkeys([only] if only else [settings.joust, *changed, ON_FOOT])
    embed = discord.Embed(title="House rules", colour=BLUE)
    for kind in kinds:
        rules, lines = settings.rules(kind), []
        for key, meaning in described_rules(kind).items():
            value, usual = getattr(rules, key), type(rules).model_fields[key].default
            differs = "" if value == usual else f" (usually {humanize_key(usual)})"
            lines.append(f"`{key}` **{humanize_key(value)}**{differs}\n{meaning}")
        add_section(embed, contest_title(kind), lines)
        add_section(embed, "Its table", PRESENTERS[kind].table(rules))
    more = "Give a rule and a value to change one, or a contest to see its rules."
    embed.set_footer(text=_APPLIES if only else f"{more} Edit bands takes your own joust table.")
    return Card(embed, [[edit_button(guild_id)]] if only in (None, OPPOSED) else [])


def values_for(kind: str, rule: str) -> list[str]:
    """Lists the values to suggest for a house rule. Numbers are left out, as there are too many."""
    usual = CONTESTS[kind].rules_type.model_fields[rule].default
    if isinstance(usual, Enum):
        return [*map(humanize_key, type(usual)), DEFAULT]
    return ["true", "false", DEFAULT] if isinstance(usual, bool) else [DEFAULT]
