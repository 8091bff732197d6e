"""The messages of `/gm`: the log, permission checks, days and awards."""

from functools import partial

import discord

from bot.service.gm.campaign import Award
from bot.service.gm.log import LogPage
from bot.store.gm_log import GmLogEntry
from bot.store.guilds import Healing
from bot.ui.card import GREEN, GREY, RED, Card, add_paging, add_section, button, say
from bot.ui.ids import Action
from bot.ui.knights.actions import TAKE_BACK_PRIZE
from bot.ui.text import clip, escape_markdown, mention
from bot.wording import pluralize


def days_card(days: int, healing: Healing) -> Card:
    passed = f"{pluralize(days, 'day')} {'passes' if days == 1 else 'pass'}."
    if healing is Healing.AFTER_EVENT:
        return say(
            f"{passed} Fame fades. Wounds here last until their event ends, whatever the day."
        )
    return say(f"{passed} Knights who are not in a bout heal, and fame fades.")


def award_card(award: Award) -> Card:
    name, points, told = award.knight.name, award.points, []
    if points:
        verb = "awards" if points > 0 else "docks"
        told.append(f"The GM {verb} {name} {pluralize(abs(points), 'point')}.")
    if award.prize:
        told.append(f"🎁 {name} wins a prize: {award.prize}.")
    if award.reason:
        told.append(f"Reason: {award.reason}")
    card = say(" ".join(told))
    if award.prize_id:
        take_back = TAKE_BACK_PRIZE.id(award.knight.guild_id, award.prize_id)
        card.rows = [[button("Take back the prize (GM)", take_back)]]
    return card


_PERMISSIONS = {
    "view_channel": ("View Channel", "To post here at all"),
    "send_messages": ("Send Messages", "To post results in a channel"),
    "embed_links": ("Embed Links", "Every result is an embed"),
    "attach_files": ("Attach Files", "For pictures of passes, arms and brackets"),
    "create_public_threads": ("Create Public Threads", "To give a bout its own thread"),
    "send_messages_in_threads": ("Send Messages in Threads", "For threads and forum posts"),
    "read_message_history": ("Read Message History", "To post nothing twice after a crash"),
}
"""Each with its name in Discord, and what it is for."""


def check_card(
    held: discord.Permissions, outside_thread: bool, gm: str, role_fault: str | None
) -> Card:
    """`gm` mentions whoever a call reaches, and `role_fault` is why that is not the GM role."""
    lacking = [need for flag, need in _PERMISSIONS.items() if not getattr(held, flag)]
    embed = discord.Embed()
    if lacking:
        embed.set_footer(text="Allow them for my role, in the server's or the channel's settings.")
    if outside_thread:
        lacking.insert(0, ("A place in this private thread", "Mention me here to add me"))
    if role_fault:
        lacking.insert(0, ("A GM role to call", f"The one in `/gm settings` {role_fault}"))
    lines = [f"❌ **{name}**\n{why}" for name, why in lacking]
    if not held.manage_threads:
        lines.append("To post in a locked thread, I would also need **Manage Threads**.")
    embed.title = "I lack these here" if lacking else "I have all that I need here"
    embed.description, embed.colour = "\n".join(lines), RED if lacking else GREEN
    return Card(embed, content=f"When something waits for a GM, I call {gm}.")


def download_card(bout_id: int, written: bytes) -> Card:
    name = f"bout-{bout_id}.json"
    how = f"`tiltyard verify {name}` checks every die, and `tiltyard resolve` replays the bout."
    return Card(content=how, files={name: written})


TURN_LOG_PAGE = Action("gm_log")

_MAX_ACT = 450


def log_card(page: LogPage) -> Card:
    embed = discord.Embed(title="What the GMs have done", colour=GREY)
    embed.description = None if page.entries else "Nothing yet."
    titles = _titles(page)
    for entry in page.entries:
        where = f", in bout {entry.bout_id}" if entry.bout_id else ""
        add_section(embed, f"{titles.get(entry.gm_id, 'A GM')}{where}", _lines(entry))
    buttons = add_paging(
        embed, page.number, page.pages, partial(TURN_LOG_PAGE.id, page.guild_id), ("Newer", "Older")
    )
    # A phone often shows a mention inside an embed as a bare number.
    who = " · ".join(f"{title}: {mention(gm_id)}" for gm_id, title in titles.items() if gm_id)
    return Card(embed, [buttons], content=who or None)


def _titles(page: LogPage) -> dict[int | None, str]:
    gms = dict.fromkeys(entry.gm_id for entry in page.entries if entry.gm_id)
    return {gm: f"GM {n}" if len(gms) > 1 else "The GM" for n, gm in enumerate(gms, start=1)}


def _lines(entry: GmLogEntry) -> list[str]:
    act = clip(escape_markdown(entry.act), _MAX_ACT)
    line = f"{act}. <t:{entry.at:.0f}:d>"
    return [line, f"> {escape_markdown(entry.reason)}"] if entry.reason else [line]
