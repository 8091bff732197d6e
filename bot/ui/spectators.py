"""A spectator's buttons on a joust, and the answers to them."""

import discord
from discord import ButtonStyle

from bot.odds import squire
from bot.rules.names import MAX_NAME
from bot.service.bouts.views import BoutView
from bot.service.renown.record import REWARD_FOR_A_DRAW
from bot.service.spectators import Backing, FavourAnswered, FavourOffered
from bot.store.bout_models import Spectator
from bot.ui.card import GREY, Card, Row, button, in_rows
from bot.ui.forms import text_field
from bot.ui.ids import Action
from bot.ui.text import escape_markdown, mention

# The custom id's arguments are the bout and then, but for the first, a seat.
GIVE_FAVOUR = Action("give_favour")
OFFER_FAVOUR = Action("offer_favour")
SEND_FAVOUR = Action("send_favour")
BACK = Action("back_knight")

# The arguments are the bout and the giver.
SHOW_FAVOUR = Action("show_favour")
ANSWER_FAVOUR = Action("answer_favour")  # And whether it is accepted.

GIVER = "name"


def spectator_rows(bout: BoutView) -> list[Row]:
    if not (bout.terms.is_for_spectators and squire.has_odds(bout.position)):
        return []
    at = bout.guild_id, bout.id
    backs = [button(f"Back {name}", BACK.id(*at, seat)) for seat, name in enumerate(bout.names)]
    favour = button("Give favour", GIVE_FAVOUR.id(*at))
    return in_rows([*backs, favour] if bout.has_fair_odds else [favour])


def backed_card(backing: Backing) -> Card:
    return Card(
        content=f"You back **{escape_markdown(backing.name)}**, who has a {backing.chance:.1%} "
        f"chance. A win earns you **{backing.reward:,}** among the backers in `/standings`, and a "
        f"draw {REWARD_FOR_A_DRAW}. You can change sides until the first pass."
    )


def whose_favour_card(bout: BoutView) -> Card:
    knights = [
        button(name, OFFER_FAVOUR.id(bout.guild_id, bout.id, seat))
        for seat, name in enumerate(bout.names)
    ]
    question = "Who shall wear your favour? If they accept, you are named beside them."
    return Card(content=question, rows=in_rows(knights))


def favour_form(guild_id: int, bout_id: int, seat: int, name: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Give favour", custom_id=SEND_FAVOUR.id(guild_id, bout_id, seat))
    about = "Yours, or a character's. The channel sees the answer."
    return form.add_item(
        text_field(GIVER, "In whose name?", about, default=name, max_length=MAX_NAME)
    )


def favour_card(offer: FavourOffered) -> Card:
    giver, name = offer.giver, escape_markdown(offer.name)
    if giver is None:
        return Card(discord.Embed(description=f"A favour for **{name}** was withdrawn."))
    who = escape_markdown(giver.display_name)
    text = f"🎀 {who} offers **{name}** a favour to wear in bout {offer.bout_id}."
    at = offer.guild_id, offer.bout_id, giver.user_id
    answers = [
        button("Accept", ANSWER_FAVOUR.id(*at, True), ButtonStyle.success),
        button("Decline", ANSWER_FAVOUR.id(*at, False)),
    ]
    pings = [offer.calls] if offer.calls else []
    embed = discord.Embed(description=text, colour=GREY)
    return Card(embed, [answers], "".join(map(mention, pings)), pings)


def answer_line(name: str, giver: str, accepted: bool) -> str:
    answer = f"wears the favour of {escape_markdown(giver)}" if accepted else "declines a favour"
    return f"🎀 **{escape_markdown(name)}** {answer}."


def answer_card(answer: FavourAnswered, giver: Spectator) -> Card:
    text = answer_line(answer.name, giver.display_name, answer.accepted)
    embed = discord.Embed(description=text, colour=GREY)
    return Card(embed, content=mention(giver.user_id), pings=[giver.user_id])
