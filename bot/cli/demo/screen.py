"""Discord's messages, drawn in a terminal."""

import re

import discord
from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.cli.demo.stage import Stage
from bot.service.lengths import duration

_WIDTH = 88
_DATE = re.compile(r"<t:\d+:f> \((<t:\d+:R>)\)")
_COUNTDOWN = re.compile(r"<t:(\d+):\w>")
_MENTION = re.compile(r"<[@#](\d+)>")


def buttons_of(message: discord.Message) -> list[str]:
    return [p.label for p in _components(message) if isinstance(p, discord.Button) and p.label]


def _components(message: discord.Message) -> list[discord.Component]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [part for row in rows for part in row.children]


class Screen:
    """Shows what Aldric would see, in the channel and in his DMs."""

    def __init__(self, stage: Stage) -> None:
        self.console = Console(width=min(Console().width, _WIDTH), highlight=False)
        self._stage = stage
        self._shown: set[int] = set()

    def narrate(self, line: str) -> None:
        self.console.print(Text(f"\n{line}", style="bold cyan"))

    def _unseen(self) -> list[tuple[str, discord.Message]]:
        """The bot's messages since the last call, each with where it is."""
        channel, aldric = self._stage.channel, self._stage.aldric
        found = [(f"#{channel.name}", message) for message in channel.history(viewer=aldric)]
        found += [("DM to Aldric", m) for m in aldric.user.dm_channel.history(viewer=aldric.user)]
        fresh = [(p, m) for p, m in found if m.author.bot and m.id not in self._shown]
        self._shown.update(message.id for _, message in fresh)
        # A pass and the next prompt are sent together, and read better in this order.
        return sorted(fresh, key=lambda found: bool(_menus(found[1])))

    def catch_up(self) -> None:
        for place, message in self._unseen():
            self.show(place, message)

    def show(self, place: str, message: discord.Message) -> None:
        parts: list[RenderableType] = [self._markdown(message.content)] if message.content else []
        for embed in message.embeds:
            parts += [self._markdown(text) for text in _paragraphs(embed)]
        parts += map(_menu, _menus(message))
        parts += [Text(f"(picture: {file.filename})", style="dim") for file in message.attachments]
        if labels := buttons_of(message):
            parts.append(Text("\n" + "  ".join(f"[{label}]" for label in labels), style="green"))
        colour = str(message.embeds[0].colour or "white") if message.embeds else "white"
        self.console.print(
            Panel(Group(*parts), title=place, title_align="left", border_style=colour)
        )

    def _markdown(self, text: str) -> Markdown:
        stage, now = self._stage, self._stage.env.now().timestamp()
        names = {member.id: f"@{member.name}" for member in (stage.aldric, stage.maud, stage.gm)}
        text = _MENTION.sub(lambda found: names.get(int(found[1]), "a thread"), text)
        text = _COUNTDOWN.sub(
            lambda found: f"{duration(max(round(int(found[1]) - now), 1))} from now",
            _DATE.sub(r"\1", text),
        )
        return Markdown(text.replace("\n", "  \n"))


def _paragraphs(embed: discord.Embed) -> list[str]:
    heading = "\n".join(filter(None, [embed.title and f"**{embed.title}**", embed.description]))
    fields = [f"\N{NO-BREAK SPACE}\n**{field.name}**\n{field.value}" for field in embed.fields]
    return [heading, *fields] if heading else fields


def _menus(message: discord.Message) -> list[discord.SelectMenu]:
    return [part for part in _components(message) if isinstance(part, discord.SelectMenu)]


def _menu(menu: discord.SelectMenu) -> Text:
    options = (f"  {option.label:<16}{option.description or ''}" for option in menu.options)
    return Text.assemble((f"\n▾ {menu.placeholder}\n", "bold"), "\n".join(options))
