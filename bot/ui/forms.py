"""The parts of a form, and the cards that give back what was typed in a refused one."""

import re
from collections.abc import Iterator

import discord

from bot.ui.card import MAX_CONTENT, Card

_QUICK_TO_RETYPE = 20
_BLOCK = "```txt\n{}\n```"
"""Discord hides the language, which tells this block from one that a member wrote."""


def text_field(
    key: str,
    label: str,
    description: str | None = None,
    *,
    default: str | None = None,
    max_length: int | None = None,
    required: bool = True,
    paragraph: bool = False,
) -> discord.ui.Label[discord.ui.Modal]:
    text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=key,
        style=discord.TextStyle.paragraph if paragraph else discord.TextStyle.short,
        default=default or None,
        max_length=max_length,
        required=required,
    )
    return discord.ui.Label(text=label, description=description, component=text)


def copyable_cards(answer: str) -> Iterator[Card]:
    """A phone copies a message's whole content and none of its embed, so the text goes alone."""
    if len(answer) > _QUICK_TO_RETYPE:
        text, room = answer.replace("``", "`\N{ZERO WIDTH SPACE}`"), MAX_CONTENT - len(_BLOCK)
        label = discord.Embed(description="What you typed, to copy")
        for start in range(0, len(text), room):
            yield Card(label, content=_BLOCK.format(text[start : start + room]))


def without_code_blocks(answer: str) -> str:
    """A phone copies a code block with its backticks."""
    return re.sub(_BLOCK.format("(.*?)"), r"\1", answer, flags=re.DOTALL)
