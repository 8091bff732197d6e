"""The form for a knight's numbers, and the card on which a GM approves them."""

import discord
from discord import ButtonStyle

from bot.files.roster import heading_of
from bot.rules.catalog import CONTESTS, ON_FOOT, RULESETS
from bot.service.knights.approval import PendingSheetChange, SheetRequested
from bot.service.knights.player_edits import marks_of
from bot.store.knights import Knight
from bot.ui.card import GOLD, GREEN, GREY, Card, button
from bot.ui.forms import text_field
from bot.ui.knights import actions, words
from bot.ui.text import clip, escape_markdown, mention

MAX_TYPED = 500
_MAX_FORM_TITLE = 45


def sheet_form(knight: Knight, first_ruleset: str) -> discord.ui.Modal:
    """Builds the sheet form: a text box for each rule set, with a line for each field."""
    custom_id = actions.SAVE_CHANGES.id(knight.guild_id, knight.id, marks_of(knight))
    form = discord.ui.Modal(title=clip(knight.name, _MAX_FORM_TITLE), custom_id=custom_id)
    for ruleset in dict.fromkeys([first_ruleset, *RULESETS]):
        fields = knight.numbers(ruleset).items()
        typed = "\n".join(f"{heading_of(key)}: {words.value(cell)}" for key, cell in fields)
        about = _use_of(ruleset, first_ruleset)
        label = f"{RULESETS[ruleset].title} sheet"
        form.add_item(
            text_field(
                ruleset,
                label,
                about,
                default=typed,
                max_length=MAX_TYPED,
                required=False,
                paragraph=True,
            )
        )
    return form


def _use_of(ruleset: str, jousting_ruleset: str) -> str:
    uses = {"jousts": jousting_ruleset, "fights on foot": CONTESTS[ON_FOOT].ruleset}
    here = [use for use, under in uses.items() if under == ruleset]
    return f"For {' and '.join(here)}" if here else "Kept for a change of rules"


def requested_changes(request: PendingSheetChange) -> list[str]:
    now = request.knight.numbers
    return [
        f"{heading_of(key)}: {words.value(now(ruleset)[key])} → **{words.value(cell)}**"
        for ruleset, fields in request.sheets.items()
        for key, cell in fields.items()
    ]


def request_card(notice: SheetRequested) -> Card:
    request, knight = notice.request, notice.request.knight
    embed = _embed(request, "New numbers for", GOLD)
    embed.set_footer(text="For a GM to answer. Until then the old numbers stand.")
    at = (knight.guild_id, knight.id, request.id)
    answers = [
        button("Approve", actions.DECIDE_SHEET.id(*at, True), ButtonStyle.success),
        button("Reject", actions.DECIDE_SHEET.id(*at, False), ButtonStyle.danger),
    ]
    return Card(embed, [answers], _from(knight), calls_gm=not notice.repeated)


def decided_card(request: PendingSheetChange, approved: bool, gm_id: int) -> Card:
    verdict = "Approved" if approved else "Rejected"
    embed = _embed(request, f"{verdict}:", GREEN if approved else GREY)
    return Card(embed, content=f"{_from(request.knight)}, {verdict.lower()} by {mention(gm_id)}")


def _from(knight: Knight) -> str:
    return f"Asked for by {mention(knight.owner_id or 0)}"


def _embed(request: PendingSheetChange, heading: str, colour: int) -> discord.Embed:
    title = f"{heading} {escape_markdown(request.knight.name)}"
    return discord.Embed(
        title=title, description="\n".join(requested_changes(request)), colour=colour
    )
