"""A GM makes, changes, hands over and retires any knight."""

from typing import Literal, NamedTuple

from bot.errors import BadInput, NotAllowed
from bot.files.roster import NO_TEMPERAMENT
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.log import log_action
from bot.service.gm.permissions import gm_transaction
from bot.service.knights import approval, queries
from bot.service.knights import edits as knight_edits
from bot.service.knights.edits import Edits, hand_over
from bot.service.knights.renumbering import save_numbers
from bot.store import knights
from bot.store.knights import Knight


class NpcOptions(NamedTuple):
    """Settings for how an NPC's picks are made. A field that is None is left unchanged."""

    picks: Literal["self", "gm"] | None = None
    temperament: str | None = None


async def create(
    services: Services,
    actor: Actor,
    name: str,
    owner_id: int | None,
    edits: Edits,
    npc_options: NpcOptions,
) -> int:
    async with gm_transaction(services, actor) as tx:
        knight = await knight_edits.create_knight(tx, name, owner_id)
        knight = await save_numbers(tx, knight, edits.numbers)
        await _edit(tx, actor, knight, edits, npc_options)
        await log_action(tx, actor, "created {knight}", knight_id=knight.id)
    return knight.id


async def edit(
    services: Services, actor: Actor, typed: str, edits: Edits, npc_options: NpcOptions
) -> int:
    async with gm_transaction(services, actor) as tx:
        knight = await _editable(tx, typed)
        knight = await approval.save_as_gm(tx, actor, knight, edits.numbers)
        await _edit(tx, actor, knight, edits, npc_options)
        if parts := _parts_edited(edits, npc_options):
            await log_action(
                tx, actor, f"changed {{knight}}'s {', '.join(parts)}", knight_id=knight.id
            )
    return knight.id


def _parts_edited(edits: Edits, npc_options: NpcOptions) -> list[str]:
    """List the edited fields, except the numbers, which are logged with their values."""
    given = edits._replace(sheet=None, remove=None, arms=None)._asdict() | npc_options._asdict()
    parts = [key for key, value in given.items() if value is not None or key == edits.remove]
    return [part.replace("_", " ") for part in parts]


async def hand(services: Services, actor: Actor, typed: str, owner_id: int | None) -> Knight:
    """Give a knight a new owner. With None, they become an NPC who picks for themselves."""
    async with gm_transaction(services, actor) as tx:
        knight = await _editable(tx, typed)
        if knight.owner_id == owner_id:
            raise BadInput(f"{knight.name} is already {'theirs' if owner_id else 'an NPC'}.")
        await hand_over(tx, knight, knight.handed_to(owner_id))
        act = "handed {knight} to another member" if owner_id else "made {knight} an NPC"
        await log_action(tx, actor, act, knight_id=knight.id)
    return knight


async def retire(services: Services, actor: Actor, typed: str) -> Knight:
    async with gm_transaction(services, actor) as tx:
        knight = await _editable(tx, typed)
        await knight_edits.retire(tx, knight)
        await log_action(tx, actor, "retired {knight}", knight_id=knight.id)
    return knight


async def bring_back(services: Services, actor: Actor, typed: str) -> Knight:
    async with gm_transaction(services, actor) as tx:
        knight = await queries.by_name(tx.db, tx.guild_id, typed, retired=True)
        if not knight.retired:
            raise BadInput(f"{knight.name} has not retired.")
        await knight_edits.require_room(tx, knight.owner_id)
        await knights.save(tx.db, knight.replace(retired=False))
        await log_action(tx, actor, "brought {knight} out of retirement", knight_id=knight.id)
    return knight


async def _edit(
    tx: Transaction, actor: Actor, knight: Knight, edits: Edits, npc_options: NpcOptions
) -> None:
    knight = await knight_edits.apply_edits(tx, knight, edits)
    if npc_options != NpcOptions():
        await hand_over(tx, knight, _with_npc_options(knight, npc_options, actor.user_id))


def _with_npc_options(knight: Knight, npc_options: NpcOptions, gm_id: int) -> Knight:
    if knight.owner_id:
        raise BadInput(f"Picks and temperament are for NPCs, and a member plays {knight.name}.")
    if npc_options.picks:
        knight = knight.replace(handler_id=gm_id if npc_options.picks == "gm" else None)
    if npc_options.temperament:
        none = npc_options.temperament == NO_TEMPERAMENT
        knight = knight.with_profile(temperament=None if none else npc_options.temperament)
    return knight


async def _editable(tx: Transaction, typed: str) -> Knight:
    knight = await queries.unretired_by_name(tx.db, tx.guild_id, typed)
    if knight.practice:
        raise NotAllowed(
            f"{knight.name} is a practice knight, the same in every server. "
            "/gm knight create makes an NPC of your own."
        )
    return knight
