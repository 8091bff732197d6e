"""A GM pastes an opposed joust's table, sees how it was read and its odds, and then saves it."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.errors import BadInput, OverLimit, TooLate
from bot.files.bands import PastedTable, read_bands, write_bands
from bot.odds import squire
from bot.odds.answers import TableOdds
from bot.rules.opposed.sheet import OpposedRules
from bot.service.context import Actor, Services, settings_of
from bot.service.gm.log import log_action
from bot.service.gm.permissions import gm_transaction, require_gm
from bot.service.gm.settings import save_settings
from bot.service.questions import keep
from bot.store import questions
from bot.store.guilds import Settings

KIND = "opposed"
_NUMBERS = ("dice", "passes", "lances")
_BONUSES = (1, 5)

Form = Mapping[str, str]
"""The text of `bands`, and of each house rule that goes with them."""


class Preview(NamedTuple):
    draft_id: int
    rules: OpposedRules
    skipped: list[str]
    odds: TableOdds
    is_in_use: bool
    """Whether `/joust` opens an opposed joust here."""


class RefusedDraft(NamedTuple):
    draft_id: int
    reason: str


async def to_edit(services: Services, actor: Actor, draft_id: int) -> Form:
    """What the form starts with: the draft, or with 0 the saved table."""
    await require_gm(services, actor)
    if draft_id:
        return await _draft(services, actor, draft_id)
    rules = _rules(await settings_of(services, actor.guild_id))
    return {"bands": write_bands(rules.bands)} | {key: str(getattr(rules, key)) for key in _NUMBERS}


async def preview(services: Services, actor: Actor, form: Form) -> Preview | RefusedDraft:
    """Keep the form as a draft, even if it is refused, so that nobody has to paste it again."""
    await require_gm(services, actor)
    settings = await settings_of(services, actor.guild_id)
    draft_id = await keep(services, actor, {KIND: form})
    try:
        rules, skipped = _read(settings, form)
    except (BadInput, OverLimit) as refusal:
        return RefusedDraft(draft_id, str(refusal))
    odds = await services.process_pool.run(
        squire.table_odds, rules, _BONUSES, guild_id=actor.guild_id
    )
    return Preview(draft_id, rules, skipped, odds, settings.joust == KIND)


async def save(services: Services, actor: Actor, draft_id: int, use: bool) -> Settings:
    """With `use`, the opposed joust also becomes the server's rule set."""
    form = await _draft(services, actor, draft_id)
    async with gm_transaction(services, actor) as tx:
        before = (await tx.guild()).settings
        after = before.with_rules(KIND, _read(before, form)[0])
        if after.rules(KIND) != before.rules(KIND):
            await log_action(tx, actor, "set the opposed joust's table")
        if use and after.ruleset != KIND:
            after = after.replace(ruleset=KIND)
            await log_action(tx, actor, f"set ruleset to {KIND}")
        await save_settings(tx, after)
    return after


async def _draft(services: Services, actor: Actor, draft_id: int) -> Form:
    db, now = services.db.reader, services.clock.wall()
    kept = await questions.get(db, actor.guild_id, actor.user_id, draft_id, now)
    if not (kept and KIND in kept):
        raise TooLate("That draft has lapsed. Start again from /gm rules.")
    form: Form = kept[KIND]
    return form


def _rules(settings: Settings) -> OpposedRules:
    return OpposedRules.parse(settings.house_rules.get(KIND, {}))


def _read(settings: Settings, form: Form) -> tuple[OpposedRules, list[str]]:
    """A box that is left empty gives the default."""
    usual, pasted = OpposedRules(), form.get("bands", "")
    table = read_bands(pasted) if pasted.strip() else PastedTable(usual.bands, [])
    numbers = {key: form.get(key, "").strip() or getattr(usual, key) for key in _NUMBERS}
    return _rules(settings).edited({"bands": table.bands, **numbers}), table.skipped
