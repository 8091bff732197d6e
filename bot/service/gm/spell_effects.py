"""A GM enters the effect of a spell that a fight waits on."""

from pydantic import Field

from bot.errors import BadInput
from bot.rules.contest import MAX_MODIFIER
from bot.rules.d20.sheet import MAX_HIT_POINTS
from bot.rules.values import Value, Whole
from bot.service.bouts import engine, spells
from bot.service.bouts.notices import GmWanted
from bot.service.bouts.queries import find
from bot.service.bouts.views import public_view
from bot.service.context import Actor, Services
from bot.service.gm.bout_action import seat_named
from bot.service.gm.permissions import gm_transaction, require_gm
from bot.service.knights import effects, queries
from bot.service.knights.effects import AppliedEffect, Target
from bot.wording import join_words


class Spell(Value):
    """A spell's effect on one fighter, as a GM types it."""

    fighter: str
    damage: Whole = Field(0, ge=0, le=MAX_HIT_POINTS)
    healing: Whole = Field(0, ge=0, le=MAX_HIT_POINTS)
    modifier: Whole = Field(
        0, ge=-MAX_MODIFIER, le=MAX_MODIFIER, description="To their rolls this round, such as -2"
    )


async def awaited_call(services: Services, actor: Actor, bout_id: int, revision: int) -> GmWanted:
    """The call about a round's spells, while that round still waits for them."""
    await require_gm(services, actor)
    bout = spells.require_awaited(await find(services.db.reader, actor.guild_id, bout_id), revision)
    return GmWanted(bout=public_view(bout, services.clock), orders=engine.stored_orders(bout))


async def enter_spell(
    services: Services, actor: Actor, bout_id: int, revision: int, spell: Spell
) -> AppliedEffect:
    async with gm_transaction(services, actor) as tx:
        bout = spells.require_awaited(await find(tx.db, tx.guild_id, bout_id), revision)
        rider = bout.riders[seat_named(bout, spell.fighter)]
        knight = await queries.by_id(tx.db, tx.guild_id, rider.knight_id)
        on, done = (tx, actor, knight, Target(knight.name, bout_id)), []
        if spell.modifier:
            done.append(await effects.record_modifier(*on, spell.modifier))
        if spell.healing:
            done.append(await effects.record_effect(*on, effects.healing(spell.healing)))
        if spell.damage:
            done.append(await effects.record_effect(*on, effects.wound(spell.damage)))
        if not done:
            raise BadInput("Give damage, healing or a modifier. With no effect, press Continue.")
        deeds = join_words([effect.deed for effect in done], "and")
        return await effects.announce(tx, knight, done[-1]._replace(deed=deeds))
