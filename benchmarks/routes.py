"""The ways through the bot that a `Tour` takes, which between them use nearly all of it."""

import io
from itertools import cycle

from PIL import Image

from bot.rules.fudge.sheet import Ladder
from tests.loopback.places import Upload


async def look_about(tour):
    bout, member, _, knight = tour.bout_in_first_pass()
    guide = await tour.slash(member, "help")
    await tour.press(member, guide, "practice", says="a friendly")
    await tour.press(member, guide, "help")
    await tour.press(member, await tour.slash(member, "bouts"), "older_bouts")
    await tour.press(member, await tour.slash(member, "standings"), "standings")
    await tour.slash(member, "odds", bout=bout)
    await tour.suggest(member, "odds", "bout")
    await tour.suggest(member, "joust", "knight", "Da")
    await tour.suggest(member, "knight switch", "knight")
    await tour.suggest(tour.gm, "gm bout void", "bout")
    await tour.slash(member, "orders", bout=bout, spend="never")
    card = await tour.slash(member, "knight show", knight=knight)
    history = await tour.press(member, card, "history")
    await tour.press(member, history, "download")
    await tour.press(member, history, "turn_history")
    privacy = await tour.slash(member, "privacy")
    await tour.press(member, privacy, "export_me")
    erasing = await tour.press(member, privacy, "erase_me")
    await tour.press(member, erasing, "really_erase_me", says="Erased")


async def ride_a_joust(tour):
    bout, first, second, _ = tour.bout_in_first_pass()
    prompt = await tour.timed("prompt", tour.rig.ask_for_prompt(first, bout))
    await tour.press(first, prompt, "choose", "raise")
    await tour.press(first, prompt, "squire")
    await tour.fill_in(first, prompt, "words", "For the queen!")
    await tour.timed("lock", first.pick(prompt))
    await tour.type(first, "helmet, lean left")
    await tour.press(first, prompt, "trust")
    await tour.slash(first, "orders", picks="trust")
    await tour.press(first, await tour.rig.prompt(first, bout), "back")
    asked = await tour.press(first, prompt, "concede")
    await tour.press(first, asked, "really_concede", says="conceded")
    thread = tour.rig.thread(bout - tour.realm.bout_of(0))
    challenge = await tour.press(first, thread.messages[-1], "rematch")
    await tour.press(second, challenge, "decline", says="declined")
    challenge = await tour.slash(first, "duel", opponent=second)
    await tour.press(first, challenge, "withdraw", says="withdrew")
    challenge = await tour.slash(first, "joust", opponent=second)
    await tour.press(second, challenge, "accept", says="accepted")


async def rule_on_a_bout(tour):
    (bout, first, second, knight), gm = tour.bout_in_first_pass(), tour.gm
    await tour.slash(gm, "gm bout extend", "extended", bout=bout, by="1 day")
    for command in ("pause", "resume", "move"):
        await tour.slash(gm, f"gm bout {command}", "The GM", bout=bout)
    acts = {"wound": {"damage": 1}, "heal": {}, "fudge_points": {}, "modifier": {"modifier": 1}}
    for command, options in acts.items():
        await tour.slash(gm, f"gm knight {command}", "In bout", knight=knight, bout=bout, **options)
    for member in (first, second):
        await member.pick(await tour.rig.prompt(member, bout), lance="crest")
    await tour.slash(gm, "gm knight crest", "crest", knight=knight, bout=bout)
    await tour.slash(gm, "gm bout undo", "undid", bout=bout)
    await tour.slash(gm, "gm bout forfeit", "forfeits", bout=bout, knight=knight)
    await tour.slash(gm, "gm bout reverse", "gave the win", bout=bout)
    await tour.slash(gm, "gm bout download", bout=bout)
    await tour.slash(gm, "gm bout void", "voided", bout=bout)
    await tour.slash(gm, "gm bout start", "has begun", first=knight, second="Squire Wat")
    await tour.slash(gm, "gm knight sharpen", "is sharpened", knight=knight)
    await tour.slash(gm, "gm knight fame", knight=knight)
    await tour.slash(gm, "gm award", "awards", knight=knight, points=3, reason="Courtesy")


async def keep_knights(tour):
    (_, member, _, knight), gm = tour.bout_in_first_pass(), tour.gm
    own, npc = tour.new_name("Sir Newcomer"), tour.new_name("Sir Stranger")
    card = await tour.slash(member, "knight create", name=own)
    await tour.fill_in(member, card, "edit_sheet", "skill great")
    await tour.press(gm, await tour.slash(gm, "knight show", knight=own), "review_sheet")
    await tour.press(gm, tour.posted("decide_sheet"), "decide_sheet")
    photograph = io.BytesIO()
    Image.effect_noise((16 * tour.field, 12 * tour.field), 10).save(photograph, "JPEG")
    portrait = Upload(tour.rig.discord, "portrait.jpg", photograph.getvalue())
    await tour.slash(member, "knight edit", portrait=portrait)
    await tour.slash(member, "knight switch", "now ride", knight=knight)
    leaving = await tour.slash(member, "knight retire", knight=own)
    await tour.press(member, leaving, "retire", says="has retired")
    await tour.slash(gm, "gm knight create", name=npc)
    await tour.slash(gm, "gm knight edit", knight=npc, sheet="skill good")
    await tour.slash(gm, "gm knight hand", knight=npc, to=member)
    await tour.slash(gm, "gm knight retire", "has retired", knight=npc)


async def import_a_roster(tour):
    """All the NPCs of a tourney but two, with a new blazon each time."""
    blazon, skills = tour.new_name("Arms"), cycle(Ladder)
    rows = "".join(f"Guard {n},{next(skills)},{blazon}\n" for n in range(1, tour.field - 1))
    file = Upload(tour.rig.discord, "roster.csv", f"Name,Skill,Blazon\n{rows}".encode())
    for action, says in {"cancel_roster": "Cancelled", "apply_roster": "Imported"}.items():
        preview = await tour.slash(tour.gm, "gm import", file=file)
        await tour.press(tour.gm, preview, action, says=says)
    await tour.slash(tour.gm, "gm export")


async def hold_a_tourney(tour):
    (_, first, second, knight), gm = tour.bout_in_first_pass(), tour.gm
    plan = {"name": tour.new_name("Grand"), "format": "swiss", "hold": True}
    await tour.slash(gm, "gm tourney create", "is open", npcs="all", **plan)
    card = tour.posted("tourney_join")
    await tour.slash(second, "tourney join", "is entered")
    await tour.slash(second, "tourney leave", "have taken")
    await tour.press(second, card, "tourney_join", says="is entered")
    await tour.press(second, card, "tourney_leave", says="have taken")
    await tour.slash(gm, "gm tourney add", "entered", knights="Squire Wat")
    await tour.slash(first, "tourney join", "is entered")
    await tour.slash(gm, "gm tourney seed", "is seed", knight=knight, seed=1)
    await tour.suggest(gm, "gm tourney pair", "knight", "Gu")
    await tour.slash(gm, "gm tourney start", "has begun")
    await tour.slash(gm, "gm tourney hold", "waits for you")
    await tour.slash(gm, "gm tourney move", "is posted here")
    shown = await tour.slash(first, "tourney show")
    for action in ("tourney_table", "tourney_bouts", "tourney_pictures"):
        await tour.press(first, shown, action)
    await tour.slash(gm, "gm tourney export")
    asked = await tour.slash(gm, "gm tourney withdraw", knight=knight)
    await tour.press(gm, asked, "tourney_withdraw", says="is out of")
    await tour.slash(gm, "gm tourney pair", "against", knight="Guard 1", opponent="Squire Wat")
    await tour.slash(gm, "gm tourney release", "Released")
    asked = await tour.slash(gm, "gm tourney cancel")
    await tour.press(gm, asked, "tourney_cancel", says="is cancelled")


async def fight_a_melee(tour):
    (_, first, second, _), gm = tour.bout_in_first_pass(), tour.gm
    await tour.press(gm, await tour.slash(gm, "melee"), "muster_call_off", says="called off")
    card = await tour.slash(gm, "melee")
    for member in (first, second):
        await tour.press(member, card, "muster_join")
    await tour.press(second, card, "muster_leave")
    guards = "\n".join(f"Guard {number}" for number in range(1, min(tour.field, 64) - 1))
    await tour.fill_in(gm, card, "muster_npcs", guards)
    await tour.fill_in(gm, card, "muster_who", "Guard 1")
    await tour.press(gm, card, "muster_start")
    [[bout]] = tour.rig.host.query("SELECT max(id) FROM bouts")
    prompt = await tour.timed("prompt, in a melee", tour.rig.ask_for_prompt(first, bout))
    await tour.timed("trust, in a melee", first.press(prompt, "Trust my knight"))


async def run_the_campaign(tour):
    for command in ("settings", "rules", "check"):
        await tour.slash(tour.gm, f"gm {command}")
    await tour.slash(tour.gm, "gm days", "day passes", days=1)
    await tour.press(tour.gm, await tour.slash(tour.gm, "gm log"), "gm_log")


async def close_the_season(tour):
    """Taken once and last, as it changes what the other routes would do."""
    await tour.slash(tour.gm, "gm campaign")
    await tour.press(tour.gm, await tour.slash(tour.gm, "gm season"), "gm_season")


ROUTES = [
    look_about,
    ride_a_joust,
    rule_on_a_bout,
    keep_knights,
    import_a_roster,
    hold_a_tourney,
    fight_a_melee,
    run_the_campaign,
]
