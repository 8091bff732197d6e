"""Reads an interaction's user, channel, permissions and submitted values."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import discord

from bot.client.responses import Interaction
from bot.errors import NotAllowed
from bot.service.context import Actor, Command
from bot.ui.forms import without_code_blocks
from bot.ui.ids import UnknownPress
from bot.wording import join_words
from bot.workers.retry import NETWORK_FAULTS

REQUEST, AGREED = "request", "agreed"
"""Keys of `Interaction.extras`, set when the answer to a question runs a request again."""


def request_of(interaction: Interaction) -> dict[str, Any]:
    """The command or press that is being run, ready to store. A form's answers are its options."""
    if REQUEST in interaction.extras:
        return dict(interaction.extras[REQUEST])
    data: Any = interaction.data
    if interaction.command is None:
        answers = list(_answers_in(data.get("components", [])))
        return {"custom_id": interaction.custom_id, "options": answers}
    name, options = interaction.command.qualified_name, data.get("options", [])
    for _ in name.split()[1:]:
        options = options[0].get("options", [])
    return {"command": name, "options": options, "resolved": data.get("resolved", {})}


def command_digest(interaction: Interaction) -> str | None:
    """Identifies a `/gm` command and its retries. None for anything else."""
    request = request_of(interaction)
    if not request.get("command", "").startswith("gm "):
        return None
    options = {option["name"]: option["value"] for option in request["options"]}
    sent = interaction.guild_id, interaction.user.id, request["command"], options
    return hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()[:16]


def actor_of(interaction: Interaction, guild_id: int | None = None) -> Actor:
    """Builds the `Actor` for the interaction's user.

    `guild_id` is the server that a pressed component belongs to, as a DM does not name one.
    """
    user, guild_id = interaction.user, guild_id or interaction.guild_id
    if guild_id is None or interaction.guild_id not in (None, guild_id):
        raise NotAllowed("That works only in the server that it belongs to.")
    roles = user.roles if isinstance(user, discord.Member) else []
    digest = command_digest(interaction)
    return Actor(
        guild_id,
        user.id,
        user.display_name,
        role_ids=frozenset(role.id for role in roles),
        manages_server=interaction.permissions.manage_guild,
        command=Command(digest, interaction.channel_id) if digest else None,
        agreed=interaction.extras.get(AGREED),
        pressed_id=interaction.message.id if interaction.message else None,
    )


async def with_roles(interaction: Interaction, actor: Actor) -> Actor:
    """Adds the member's roles and rights to an actor from a DM, where Discord sends neither."""
    guild = interaction.client.get_guild(actor.guild_id)
    if interaction.guild_id or guild is None:
        return actor
    try:
        member = await guild.fetch_member(actor.user_id)
    except discord.NotFound:
        return actor
    return actor._replace(
        role_ids=frozenset(role.id for role in member.roles),
        manages_server=member.guild_permissions.manage_guild,
    )


OUTSIDE_THREAD = "outside thread"
"""A key of `Interaction.extras`: the channel is a private thread that the bot is not in."""


async def note_if_outside_thread(interaction: Interaction) -> None:
    """Commands work in a private thread that the bot is not in, but its own posts are refused."""
    thread = interaction.channel
    if isinstance(thread, discord.Thread) and thread.is_private() and thread.me is None:
        try:
            if not interaction.app_permissions.manage_threads and interaction.client.user:
                await thread.fetch_member(interaction.client.user.id)
        except (discord.NotFound, discord.Forbidden):
            interaction.extras[OUTSIDE_THREAD] = True
        except (discord.HTTPException, *NETWORK_FAULTS):
            pass  # If a post is then refused, it is kept and the GM is told.


def missing_to_post(interaction: Interaction) -> list[str]:
    """The permissions, by Discord's names for them, that a bout here would need and lack."""
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel, "Embed Links": allowed.embed_links}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
        needed["Manage Threads"] = allowed.manage_threads or not interaction.channel.locked
    else:
        needed["Send Messages"] = allowed.send_messages
    return [name for name, held in needed.items() if not held]


def channel_to_post_in(interaction: Interaction) -> int:
    """Returns the channel's id, or raises `NotAllowed` if the bot cannot post there.

    Results are posted long after the interaction expires, so they need the bot's own permissions.
    """
    if OUTSIDE_THREAD in interaction.extras:
        raise NotAllowed(
            "I am not in this private thread. Mention me here to add me, and try again."
        )
    if (missing := missing_to_post(interaction)) or interaction.channel_id is None:
        raise NotAllowed(
            f"I cannot post results here without {join_words(missing, 'and')}. "
            "Ask an admin to allow that for me, or use another channel."
        )
    return interaction.channel_id


def selected(interaction: Interaction) -> str:
    """The value just chosen from a menu."""
    payload: Any = interaction.data
    return str(payload["values"][0])


class _Answers(dict[str, str]):
    def __missing__(self, key: str) -> str:
        """The form lacks a field, as one that was opened before an upgrade may."""
        raise UnknownPress


def form_answers(interaction: Interaction) -> dict[str, str]:
    options = request_of(interaction).get("options", [])
    return _Answers((option["name"], option["value"]) for option in options)


def _answers_in(parts: list[Any]) -> Iterator[dict[str, str]]:
    for part in parts:
        if "custom_id" in part:
            value = part.get("value") or next(iter(part.get("values", ())), "")
            yield {"name": part["custom_id"], "value": without_code_blocks(value)}
        else:
            yield from _answers_in([part["component"]] if "component" in part else [])
