"""The buttons and the form with which a GM rules on a spell."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle

from bot.rules.d20.melee.order import MeleeOrder
from bot.service.bouts.notices import GmWanted
from bot.service.gm.spell_effects import Spell
from bot.ui.bouts.actions import GM_CONTINUE
from bot.ui.card import Component, button
from bot.ui.forms import text_field
from bot.ui.ids import Action

# The custom id's arguments are the bout and its revision.
REVIEW = Action("review_spells")
ASK_EFFECT = Action("spell_effect")
ENTER_EFFECT = Action("enter_spell_effect")


def ruling_buttons(guild_id: int, bout_id: int, revision: int) -> list[Component]:
    at = guild_id, bout_id, revision
    enter = button("Enter effect", ASK_EFFECT.id(*at), ButtonStyle.primary)
    return [enter, button("Continue", GM_CONTINUE.id(*at))]


def effect_form(call: GmWanted) -> discord.ui.Modal:
    custom_id = ENTER_EFFECT.id(call.bout.guild_id, call.bout.id, call.bout.revision)
    form = discord.ui.Modal(title="The spell's effect", custom_id=custom_id)
    for key, field in Spell.model_fields.items():
        needed = field.is_required()
        default = _likely_target(call) if needed else None
        form.add_item(
            text_field(key, key.capitalize(), field.description, default=default, required=needed)
        )
    return form


def _likely_target(call: GmWanted) -> str:
    """The name of the fighter whom the round's first spell most likely affects."""
    names = call.bout.names
    for seat, order in enumerate(map(MeleeOrder.parse, call.orders)):
        if order.spell:
            opponent = 1 - seat if len(names) == 2 else seat
            return names[opponent if order.target is None else order.target]
    return ""


def read_effect(answers: Mapping[str, str]) -> Spell:
    return Spell.parse(
        {k: typed.replace("−", "-") for k, typed in answers.items() if typed.strip()}
    )
