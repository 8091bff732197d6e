"""`/bouts`: what waits for a member, and whom everyone else is waiting for."""

from collections.abc import Collection, Sequence

import discord
from discord import ButtonStyle

from bot.service.bouts.queries import PAGE_BOUTS, BoutsPage
from bot.service.bouts.views import BoutView, SeatView
from bot.service.challenge_views import ChallengeView
from bot.service.gm.pending import Pending
from bot.ui.bouts import actions, spells, status
from bot.ui.card import BLUE, MAX_IN_A_ROW, MAX_ROWS, Card, Component, add_section, button, in_rows
from bot.ui.challenge import ACCEPT, WITHDRAW
from bot.ui.ids import Action
from bot.ui.knights import lances
from bot.ui.knights.actions import REVIEW_SHEET
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.text import channel, clip, escape_markdown
from bot.ui.tourneys.actions import HEAL, RELEASE
from bot.wording import and_more, duration, pluralize

OLDER_BOUTS = Action("older_bouts")
OWN_CHALLENGE = Action("own_challenge")

_MAX_MATCHUP = 80
_MAX_PENDING_LINE = 95


def overview_card(
    user_id: int, own: Sequence[SeatView], challenges: Sequence[ChallengeView], page: BoutsPage
) -> Card:
    embed = discord.Embed(title="Bouts", colour=BLUE)
    wanted = list({view.bout.id: view.bout for view in own if view.rider.awaited}.values())
    is_challenged = any(view.challenge.opponent_id == user_id for view in challenges)
    nothing = [] if is_challenged else ["Nothing."]
    lines = [_line(bout) for bout in wanted[:PAGE_BOUTS]]
    add_section(embed, "Waiting for you", lines + _and_more_waiting(wanted, "bout") or nothing)
    buttons = [
        button(
            f"Bout {bout.id}", actions.SHOW_PROMPT.id(bout.guild_id, bout.id), ButtonStyle.primary
        )
        for bout in wanted[:PAGE_BOUTS]
    ]
    lines = [_challenge_line(view, user_id) for view in challenges[:PAGE_BOUTS]]
    add_section(embed, "Open challenges", lines + _and_more_waiting(challenges, "challenge"))
    buttons += [_answer(view, user_id) for view in challenges[:PAGE_BOUTS]]
    return _with_page(embed, buttons, page, {bout.id for bout in wanted[:PAGE_BOUTS]})


def waiting_card(guild_id: int, user_id: int, challenges: Sequence[ChallengeView]) -> Card:
    """Offers the jousts that already wait for an opponent, in place of opening one more."""
    shown = challenges[:PAGE_BOUTS]
    lines = "\n".join(_challenge_line(view, user_id) for view in shown)
    embed = discord.Embed(title="A joust is waiting", description=lines, colour=BLUE)
    own = button("Post my own", OWN_CHALLENGE.id(guild_id))
    return Card(embed, in_rows([*(_answer(view, user_id) for view in shown), own]))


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


def _challenge_line(view: ChallengeView, user_id: int) -> str:
    challenge = view.challenge
    whom = "anyone"
    if challenge.opponent_id:
        whom = "you" if challenge.opponent_id == user_id else view.rival_name or "a member"
    friendly = "friendly " if challenge.offer.friendly_because else ""
    what = f"{escape_markdown(whom)} to a {friendly}{PRESENTERS[challenge.offer.kind].noun}"
    if challenge.offer.deadline:
        what += f", with {duration(challenge.offer.deadline)} for each pick"
    return f"**{challenge.id}** · {escape_markdown(view.knight_name)} challenges {what}"


def _answer(view: ChallengeView, user_id: int) -> Component:
    at = view.challenge.guild_id, view.challenge.id
    if view.challenge.challenger_id == user_id:
        return button(f"Withdraw {view.challenge.id}", WITHDRAW.id(*at))
    return button(f"Accept {view.challenge.id}", ACCEPT.id(*at, False), ButtonStyle.success)


def _and_more_waiting(items: Sequence[object], noun: str) -> list[str]:
    more = len(items) - PAGE_BOUTS
    return [f"And {pluralize(more, f'more {noun}')}, once these are answered."] if more > 0 else []


def with_pending(card: Card, guild_id: int, pending: Sequence[Pending]) -> Card:
    """Puts what waits for a GM at the top of the overview."""
    if not pending or card.embed is None:
        return card
    embed: discord.Embed = card.embed
    if embed.fields[0].value == "Nothing.":
        embed.remove_field(0)
    shown, more = list(enumerate(pending[:MAX_IN_A_ROW], start=1)), len(pending) - MAX_IN_A_ROW
    lines = [
        f"{number}. {escape_markdown(clip(one.text, _MAX_PENDING_LINE))}" for number, one in shown
    ]
    lines += and_more(more)
    embed.insert_field_at(0, name="Waiting for you as GM", value="\n".join(lines), inline=False)
    row = [part for number, one in shown if (part := _pending_button(guild_id, number, one))]
    rows = list(filter(None, card.rows))
    card.rows = [row, *rows] if len(rows) < MAX_ROWS else rows
    return card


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
