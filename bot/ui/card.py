"""`Card`, a Discord message that is ready to send, and helpers that build its parts."""

import io
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord
from discord import ButtonStyle

from bot.ui.picture_jobs import Drawing, Drawn
from bot.ui.text import clip, escape_markdown

MAX_ROWS = 5
MAX_IN_A_ROW = 5
MAX_OPTIONS = 25
MAX_LABEL = 80
MAX_OPTION_LABEL = 100
MAX_FIELD = 1024
MAX_DESCRIPTION = 4096
MAX_EMBEDS_LENGTH = 6000
"""Of all the embeds of a message together."""
MAX_CONTENT = 2000
MAX_ALT_TEXT = 1024

_NO_TITLE = "\N{ZERO WIDTH SPACE}"
"""Discord refuses a field with an empty name."""

BLUE, GOLD, GREEN, RED, GREY = 0x3B6EA5, 0xD4A017, 0x3F8F5B, 0xB5432F, 0x80848E

Component = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]
Row = Sequence[Component]


@dataclass
class Card:
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    content: str | None = None
    pings: Sequence[int] = ()
    """The only users whom it may notify."""
    role_ping: int | None = None
    calls_gm: bool = False
    """The outbox worker adds a mention of someone who can act as GM."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    alt_texts: Mapping[str, str] = field(default_factory=dict)
    """By file name."""
    picture: Drawing | None = None
    """Drawn as the card is sent. It may be left out, so the words must do without it."""
    more_embeds: Sequence[discord.Embed] = ()
    """Shown below `embed`."""
    icons: Sequence[Drawing] = ()
    """One for each embed that has an author. Like `picture`, they may be left out."""

    def with_icons(self, icons: Sequence[Drawn | None]) -> "Card":
        """A copy of the card with each drawn icon as the thumbnail of its speaker's embed."""
        if self.embed is None:
            return self
        first, *rest = embeds = [embed.copy() for embed in (self.embed, *self.more_embeds)]
        files = dict(self.files)
        for embed, icon in zip((e for e in embeds if e.author.name), icons, strict=False):
            if icon:
                embed.set_thumbnail(url=f"attachment://{icon.file_name}")
                files[icon.file_name] = icon.data
        return replace(self, embed=first, more_embeds=rest, files=files)

    def showing(self, drawn: Drawn) -> "Card":
        """A copy of the card with its picture in the embed."""
        embed, name = self.embed and self.embed.copy(), drawn.file_name
        if embed is not None:
            embed.set_image(url=f"attachment://{name}")
        files = {**self.files, name: drawn.data}
        alt_texts = {**self.alt_texts, name: clip(drawn.alt_text, MAX_ALT_TEXT)}
        return replace(self, embed=embed, files=files, alt_texts=alt_texts)

    def for_sending(self) -> dict[str, Any]:
        parts = self.for_editing()
        parts["files"] = parts.pop("attachments") or None
        return {name: part for name, part in parts.items() if part is not None}

    def for_editing(self) -> dict[str, Any]:
        roles = [discord.Object(self.role_ping)] if self.role_ping else []
        users = [discord.Object(user_id) for user_id in self.pings]
        return {
            "content": self.content or None,
            "embeds": [self.embed, *self.more_embeds] if self.embed is not None else [],
            "view": _view(self.rows) if any(self.rows) else None,
            "attachments": [
                _Upload(io.BytesIO(data), name, description=self.alt_texts.get(name))
                for name, data in self.files.items()
            ],
            "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles),
        }


class _Upload(discord.File):
    def close(self) -> None:
        """Frees the bytes too.

        discord.py leaves the buffer in a reference cycle. The garbage collector counts objects and
        not their size, so it would let hundreds of megabytes of sent pictures pile up.
        """
        super().close()
        self.fp.close()


def _view(rows: Sequence[Row]) -> discord.ui.View:
    """The view is stopped, so discord.py does not keep it. Its presses still reach the router."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for part in row:
            part.row = number
            view.add_item(part)
    view.stop()
    return view


def say(text: str) -> Card:
    """Builds a text-only card. Markdown is escaped, as the text may quote a user."""
    return Card(content=escape_markdown(clip(text, MAX_CONTENT // 2)))


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, emoji: str | None = None
) -> Component:
    return discord.ui.Button(
        label=clip(label, MAX_LABEL), custom_id=custom_id, style=style, emoji=emoji
    )


def in_rows(buttons: Sequence[Component], rows: int = MAX_ROWS) -> list[Row]:
    """Lays out buttons two to a row, which suits a phone, or wider if needed to fit in `rows`."""
    width = min(max(math.ceil(len(buttons) / rows), 2), MAX_IN_A_ROW)
    return [buttons[start : start + width] for start in range(0, len(buttons), width)][:rows]


def add_section(embed: discord.Embed, title: str, lines: Iterable[str]) -> None:
    """Adds the lines to the embed as one field, or as several if they are too long for one."""
    values: list[str] = []
    for line in lines:
        if values and len(values[-1]) + len(line) < MAX_FIELD:
            values[-1] += f"\n{line}"
        else:
            values.append(line)
    for number, value in enumerate(values):
        embed.add_field(name=_NO_TITLE if number else title, value=value, inline=False)


def add_paging(
    embed: discord.Embed,
    number: int,
    pages: int,
    custom_id: Callable[[int], str],
    labels: tuple[str, str] = ("Previous", "Next"),
) -> Row:
    """Puts the page number in the footer, and returns buttons to the neighbouring pages."""
    if pages > 1:
        embed.set_footer(text=f"Page {number:,} of {pages:,}")
    neighbours = zip(labels, (number - 1, number + 1), strict=True)
    return [button(label, custom_id(page)) for label, page in neighbours if 1 <= page <= pages]
