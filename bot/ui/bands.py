"""The form for an opposed joust's table, and the preview of how it was read."""

import discord
from discord import ButtonStyle

from bot.service.gm.bands import KIND, Form, Preview, RefusedDraft
from bot.ui.card import GOLD, Card, Component, add_section, button, in_rows, say
from bot.ui.forms import text_field
from bot.ui.ids import Action
from bot.ui.odds import percent
from bot.ui.presenters.catalog import PRESENTERS
from bot.ui.text import clip, escape_markdown
from bot.wording import signed

EDIT = Action("edit_bands")
PREVIEW = Action("preview_bands")
SAVE = Action("save_bands")

_MAX_PASTED = 4000
_MAX_NUMBER = 20
_MAX_SKIPPED = 300
_BOXES = {
    "bands": ("Bands", "Paste your table, one band a line. Leave it empty for the usual one"),
    "dice": ("Dice", "What each knight rolls, such as 1d20"),
    "passes": ("Passes", "In a bout, up to 20"),
    "lances": ("Lances", "Broken lances that win at once, or 0 for no limit"),
}


def edit_button(guild_id: int, draft_id: int = 0) -> Component:
    return button("Edit bands", EDIT.id(guild_id, draft_id))


def bands_form(guild_id: int, filled: Form) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Your joust's table", custom_id=PREVIEW.id(guild_id))
    for key, (label, about) in _BOXES.items():
        is_long = key == "bands"
        box = text_field(
            key,
            label,
            about,
            default=filled.get(key),
            max_length=_MAX_PASTED if is_long else _MAX_NUMBER,
            required=False,
            paragraph=is_long,
        )
        form.add_item(box)
    return form


def draft_card(guild_id: int, draft: Preview | RefusedDraft) -> Card:
    return _preview(guild_id, draft) if isinstance(draft, Preview) else _refusal(guild_id, draft)


def _refusal(guild_id: int, refused: RefusedDraft) -> Card:
    card = say(f"{refused.reason}\nNothing has changed. Edit bands has what you wrote.")
    card.rows = [[edit_button(guild_id, refused.draft_id)]]
    return card


def _preview(guild_id: int, preview: Preview) -> Card:
    presenter, rules, odds = PRESENTERS[KIND], preview.rules, preview.odds
    embed = discord.Embed(
        title="Is this your table?", description="\n".join(presenter.terms(rules)), colour=GOLD
    )
    shares = map(percent, [max(1 - sum(odds.bands), 0), *odds.bands])
    lines = map("{}\N{NO-BREAK SPACE}({})".format, presenter.table(rules), shares)
    add_section(embed, "A first pass between equals", lines)
    wins = (f"A knight with {signed(by)} wins: {percent(win)}" for by, win in odds.wins.items())
    ends = [f"Equals end in a fall: {percent(odds.fall)}", f"Equals draw: {percent(odds.draw)}"]
    add_section(embed, "A bout", [*ends, *wins])
    skipped = escape_markdown(clip("\n".join(preview.skipped), _MAX_SKIPPED))
    add_section(embed, "Left out", skipped.splitlines())
    embed.set_footer(text="The chances are exact. Nothing has changed yet.")
    at = guild_id, preview.draft_id
    if preview.is_in_use:
        saves = [button("Confirm", SAVE.id(*at, False), ButtonStyle.success)]
    else:
        use = button("Confirm, and use for /joust", SAVE.id(*at, True), ButtonStyle.success)
        saves = [use, button("Confirm", SAVE.id(*at, False))]
    return Card(embed, in_rows([*saves, edit_button(*at)]))
