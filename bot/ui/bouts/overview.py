"""`/bouts`: what waits for a member, and whom everyone else is waiting for."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.service.bouts.queries import PAGE_BOUTS, BoutsPage
from bot.service.bouts.views import BoutView, SeatView
from bot.service.challenge_views import ChallengeView
from bot.service.context import Actor
from bot.service.gm.pending import Pending
from bot.service.spectators import FavourOffered
from bot.store.bout_models import Spectator
from bot.store.musters import Muster
from bot.ui.bouts import actions, spells, status
from bot.ui.card import BLUE, Card, Component, add_section, button, in_rows
from bot.ui.challenge import ACCEPT, WITHDRAW
from bot.ui.ids import Action
from bot.ui.knights import lances
from bot.ui.knights.actions import REVIEW_SHEET
from bot.ui.muster import SHOW_MUSTER
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.spectators import SHOW_FAVOUR
from bot.ui.text import channel, clip, escape_markdown
from bot.ui.tourneys.actions import HEAL, RELEASE
from bot.wording import and_more, duration

OLDER_BOUTS = Action("older_bouts")
OWN_CHALLENGE = Action("own_challenge")

_MAX_MATCHUP = 80
_MAX_GIVER = 32
_MAX_PENDING_LINE = 95


class Waiting(NamedTuple):
    """All that a member might answer."""

    as_gm: Sequence[Pending]
    seats: Sequence[SeatView]
    challenges: Sequence[ChallengeView]
    musters: Sequence[Muster]
    favours: Sequence[FavourOffered]


class _Item(NamedTuple):
    line: str
    button: Component | None


def overview_card(actor: Actor, waiting: Waiting, page: BoutsPage) -> Card:
    awaited = {view.bout.id: view.bout for view in waiting.seats if view.rider.awaited}
    sections = {
        "Waiting for you as GM": [
            _gm_item(actor.guild_id, number, one) for number, one in enumerate(waiting.as_gm, 1)
        ],
        "Waiting for you": [_bout_item(bout) for bout in awaited.values()],
        "Open challenges": [_challenge_item(view, actor.user_id) for view in waiting.challenges],
        "Melees gathering": [_muster_item(muster) for muster in waiting.musters],
        "Favours offered to you": [_favour_item(f, f.giver) for f in waiting.favours if f.giver],
    }
    embed, buttons = discord.Embed(title="Bouts", colour=BLUE), []
    for title, items in sections.items():
        shown = items[:PAGE_BOUTS]
        add_section(embed, title, [item.line for item in shown] + and_more(len(items) - len(shown)))
        buttons += [item.button for item in shown if item.button]
    if not embed.fields:
        add_section(embed, "Waiting for you", ["Nothing."])
    return _with_page(embed, buttons, page, list(awaited)[:PAGE_BOUTS])


def waiting_card(guild_id: int, user_id: int, challenges: Sequence[ChallengeView]) -> Card:
    """Offers the jousts that already wait for an opponent, in place of opening one more."""
    items = [_challenge_item(view, user_id) for view in challenges[:PAGE_BOUTS]]
    lines, answers = zip(*items, strict=True)
    embed = discord.Embed(title="A joust is waiting", description="\n".join(lines), colour=BLUE)
    return Card(embed, in_rows([*answers, button("Post my own", OWN_CHALLENGE.id(guild_id))]))


def older_card(page: BoutsPage) -> Card:
    return _with_page(discord.Embed(title="Older bouts", colour=BLUE), [], page)


def _with_page(
    embed: discord.Embed, buttons: list[Component], page: BoutsPage, listed: Collection[int] = ()
) -> Card:
    """Adds the bouts under way, but for those already `listed`."""
    lines = [_line(bout) for bout in page.bouts if bout.id not in listed]
    none = [] if page.bouts else ["None. `/joust` starts one."]
    add_section(embed, "Also under way" if listed else "Under way in this server", lines or none)
    if page.has_more:
        last = page.bouts[-1]
        buttons.append(button("Older bouts", OLDER_BOUTS.id(last.guild_id, last.id)))
    return Card(embed, in_rows(buttons))


def _line(bout: BoutView) -> str:
    matchup = escape_markdown(clip(status.matchup(bout), _MAX_MATCHUP))
    line = f"**{bout.id}** · {matchup} · {status.next_pass(bout)} · {channel(bout.channel_id)}"
    return f"{line}\n{status.waiting_for(bout, max_named=2)}"


def _bout_item(bout: BoutView) -> _Item:
    prompt = actions.SHOW_PROMPT.id(bout.guild_id, bout.id)
    return _Item(_line(bout), button(f"Bout {bout.id}", prompt, ButtonStyle.primary))


def _challenge_item(view: ChallengeView, user_id: int) -> _Item:
    challenge = view.challenge
    whom = "anyone"
    if challenge.opponent_id:
        whom = "you" if challenge.opponent_id == user_id else view.rival_name or "a member"
    friendly = "friendly " if challenge.offer.friendly_because else ""
    what = f"{escape_markdown(whom)} to a {friendly}{PRESENTERS[challenge.offer.kind].noun}"
    if challenge.offer.deadline:
        what += f", with {duration(challenge.offer.deadline)} for each pick"
    line = f"**{challenge.id}** · {escape_markdown(view.knight_name)} challenges {what}"
    at = challenge.guild_id, challenge.id
    if challenge.challenger_id == user_id:
        return _Item(line, button(f"Withdraw {challenge.id}", WITHDRAW.id(*at)))
    return _Item(line, button(f"Accept {challenge.id}", ACCEPT.id(*at, False), ButtonStyle.success))


def _muster_item(muster: Muster) -> _Item:
    """Its button brings back a card that has scrolled away or was deleted."""
    show = button(f"Melee {muster.id}", SHOW_MUSTER.id(muster.guild_id, muster.id))
    return _Item(f"**{muster.id}** · in {channel(muster.terms.channel_id)}", show)


def _favour_item(offer: FavourOffered, giver: Spectator) -> _Item:
    line = f"**{offer.bout_id}** · from {escape_markdown(clip(giver.display_name, _MAX_GIVER))}"
    show = SHOW_FAVOUR.id(offer.guild_id, offer.bout_id, giver.user_id)
    return _Item(line, button(f"Answer {giver.display_name}", show))


def _gm_item(guild_id: int, number: int, one: Pending) -> _Item:
    line = f"{number}. {escape_markdown(clip(one.text, _MAX_PENDING_LINE))}"
    return _Item(line, _pending_button(guild_id, number, one))


def _pending_button(guild_id: int, number: int, one: Pending) -> Component | None:
    if one.round_of_bout:
        return button(f"{number}. Review", spells.REVIEW.id(guild_id, *one.round_of_bout))
    if one.held_round:
        return button(f"{number}. Release", RELEASE.id(guild_id, *one.held_round))
    if one.hurt:
        return button(f"{number}. Heal", HEAL.id(guild_id, *one.hurt))
    if one.sheet_of:
        return button(f"{number}. Review", REVIEW_SHEET.id(guild_id, one.sheet_of))
    if one.lance_of:
        return button(f"{number}. Review", lances.REVIEW.id(guild_id, one.lance_of))
    return None
