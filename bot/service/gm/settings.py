"""Changes a server's settings and house rules.

Bouts and tourneys under way keep those that they started with.
"""

from collections.abc import Mapping

from bot.errors import BadInput, NotAllowed, OverLimit
from bot.rules.catalog import CONTESTS
from bot.rules.values import as_key, quote
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.log import log_action
from bot.service.gm.permissions import gm_transaction
from bot.service.tourneys import healing_waits, repeats
from bot.store.guilds import (
    DAY,
    MAX_DEADLINE,
    MIN_DEADLINE,
    Healing,
    MissedDeadline,
    Settings,
    SheetChanges,
)
from bot.wording import duration, pluralize

FOR_A_CAMPAIGN = {
    "healing": Healing.GM,
    "sheets": SheetChanges.APPROVAL,
    "pass_deadline": 2 * DAY,
    "missed_deadline": MissedDeadline.KNIGHT_PICKS,
    "challenge_threads": True,
    "tourney_threads": True,
    "rest": 3,
}
DEFAULT = "default"
DEADLINE_LIMITS = f"{duration(MIN_DEADLINE)} to {duration(MAX_DEADLINE)}"


async def change(services: Services, actor: Actor, changes: Mapping[str, object]) -> Settings:
    async with gm_transaction(services, actor) as tx:
        if "gm_role_id" in changes and not actor.manages_server:
            raise NotAllowed("Only someone with Manage Server can change the GM role.")
        check_deadline(changes.get("pass_deadline"))
        before = (await tx.guild()).settings
        after = before.edited(changes)
        await save_settings(tx, after)
        if told := [
            _describe_setting(key, value) for key, value in after if value != getattr(before, key)
        ]:
            await log_action(tx, actor, f"set {', '.join(told)}")
    return after


def check_deadline(seconds: object) -> None:
    if isinstance(seconds, int) and not MIN_DEADLINE <= seconds <= MAX_DEADLINE:
        raise OverLimit(f"A deadline may be from {DEADLINE_LIMITS}, or none.")


def _describe_setting(key: str, value: object) -> str:
    if key == "gm_role_id":
        return "a new GM role" if value else "no GM role"
    return f"{humanize_key(key)} to {value_in_words(key, value)}"


def value_in_words(key: str, value: object) -> str:
    match key, value:
        case "timezone", str(zone):
            return zone
        case "pass_deadline", int(seconds):
            return duration(seconds)
        case "rest", int(days):
            return pluralize(days, "game day")
        case "counted_challenges", None:
            return "any"
        case "counted_challenges", int(most):
            return f"{most} a day"
    return humanize_key(value)


def humanize_key(value: object) -> str:
    """Format a key or a value as people would type it."""
    return str(value).lower().replace("_", " ")


async def save_settings(tx: Transaction, settings: Settings) -> None:
    guild = await tx.guild()
    calendar = guild.calendar.running(settings.healing is not Healing.GM, tx.wall_time)
    await tx.save_guild(guild.replace(settings=settings, calendar=calendar))
    if settings.healing is not guild.settings.healing:
        await healing_waits.review(tx)
    if settings.timezone != guild.settings.timezone:
        await repeats.follow_zone(tx, settings.zone)


def described_rules(kind: str) -> dict[str, str]:
    """Return the house rules that a kind of contest offers, each with its description."""
    fields = CONTESTS[kind].rules_type.model_fields
    return {key: field.description for key, field in fields.items() if field.description}


def rule_key(typed: str) -> str:
    """The key in a typed rule, or in a suggestion's label such as `passes: How many`."""
    return as_key(typed.partition(":")[0])


def contest_with(settings: Settings, kind: str | None, rule: str) -> str:
    """Return the kind of contest that has `rule`. Without `kind`, try the server's joust first."""
    kinds = [kind] if kind else [settings.joust, *CONTESTS]
    for candidate in kinds:
        if rule_key(rule) in described_rules(candidate):
            return candidate
    known = dict.fromkeys(key for candidate in kinds for key in described_rules(candidate))
    raise BadInput(f"There is no rule {quote(rule)}. The rules are {', '.join(known)}.")


async def set_house_rule(
    services: Services, actor: Actor, kind: str | None, rule: str, typed: str
) -> None:
    async with gm_transaction(services, actor) as tx:
        settings, key = (await tx.guild()).settings, rule_key(rule)
        kind = contest_with(settings, kind, rule)
        before = settings.rules(kind)
        value = type(before).model_fields[key].default if as_key(typed) == DEFAULT else typed
        after = before.edited({key: value})
        await save_settings(tx, settings.with_rules(kind, after))
        if after != before:
            await log_action(
                tx,
                actor,
                f"set the {kind} house rule {_describe_setting(key, getattr(after, key))}",
            )
