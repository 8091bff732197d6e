"""Scenarios for creating and editing knights, singly and by roster import."""

import io
from itertools import cycle

from PIL import Image

from bot.rules.fudge.sheet import TraitLadder
from bot.ui.knights.actions import SAVE_SHEET
from tests.loopback.places import Upload


async def keep_knights(timer):
    (_, member, _, knight), gm = timer.bout_in_first_pass(), timer.gm
    own, npc = timer.new_name("Sir Newcomer"), timer.new_name("Sir Stranger")
    card = await timer.slash(
        member, "knight create", name=own, blazon="a red lion on gold", rename=False
    )
    designer = await timer.press(member, card, "design_arms")
    designer = await timer.press(member, designer, "turn_arms", label="Band")
    designer = await timer.press(member, designer, "choose_arms", "ordinary 1")
    await timer.press(member, designer, "save_arms", says="are saved")
    await timer.fill_in(member, card, "edit_sheet", "skill great")
    await timer.press(gm, await timer.slash(gm, "knight show", knight=own), "review_sheet")
    await timer.press(gm, timer.posted("decide_sheet"), "decide_sheet")
    await _save_released_form(timer, member, card)
    photograph = io.BytesIO()
    Image.effect_noise((16 * timer.field, 12 * timer.field), 10).save(photograph, "JPEG")
    portrait = Upload(timer.harness.discord, "portrait.jpg", photograph.getvalue())
    await timer.slash(member, "knight edit", portrait=portrait)
    await timer.slash(member, "knight switch", "now ride", knight=knight)
    leaving = await timer.slash(member, "knight retire", knight=own)
    await timer.press(member, leaving, "retire", says="has retired")
    await timer.slash(gm, "gm knight create", name=npc)
    await timer.slash(gm, "gm knight edit", knight=npc, sheet="skill good")
    await timer.slash(gm, "gm knight hand", knight=npc, to=member)
    await timer.slash(gm, "gm knight retire", "has retired", knight=npc)


async def _save_released_form(timer, member, card):
    """Submit Edit sheet as the first release opened it, with no marks of the numbers shown."""
    opening = await member.press(card, "Edit sheet")
    _, guild_id, knight_id, _ = opening.answer["custom_id"].split(":", 3)
    opening.answer["custom_id"] = SAVE_SHEET.id(int(guild_id), int(knight_id))
    await timer.timed("save_sheet", member.submit(opening, "skill good"), "Waiting for a GM")
    await timer.untimed(timer.gm.press(timer.posted("decide_sheet"), "Approve"), "pproved")


async def import_a_roster(timer):
    """Import enough NPCs to fill all but two places in a tourney, with a new blazon each run."""
    blazon, skills = timer.new_name("Arms"), cycle(TraitLadder)
    rows = "".join(f"Guard {n},{next(skills)},{blazon}\n" for n in range(1, timer.field - 1))
    file = Upload(timer.harness.discord, "roster.csv", f"Name,Skill,Blazon\n{rows}".encode())
    for action, says in {"cancel_roster": "Cancelled", "apply_roster": "Imported"}.items():
        preview = await timer.slash(timer.gm, "gm import", file=file)
        await timer.press(timer.gm, preview, action, says=says)
    await timer.slash(timer.gm, "gm export")
