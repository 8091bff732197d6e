import csv
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.files.roster import MOST_BYTES
from bot.service.knights import importing, roster_plan
from bot.service.knights.limits import MOST_NPCS, MOST_PER_MEMBER
from bot.service.yard import Actor
from bot.store import rosters
from bot.ui.knights.roster import export_card
from tests.knights import attached, card_of, dub_both, gm_knight, gm_log, settle
from tests.messages import buttons, is_private, text


async def preview(lists, written):
    saved = written if isinstance(written, bytes) else written.encode()
    return await lists.gm.slash("gm import", file=("roster.csv", saved))


async def bring_in(lists, written):
    return text(await lists.gm.press(await preview(lists, written), "Apply"))


def names(lists):
    return [name for (name,) in lists.query("SELECT name FROM knights ORDER BY id")]


async def test_a_roster_is_previewed_and_applied_after_a_restart(lists):
    await dub_both(lists)
    roster = "Name;Skill;Notes\nAldric;Good;x\nMaud;fair;\nBlack Knight;+2;\nSquire Wat;superb;"
    shown = await preview(lists, roster)
    for line in (
        "1 new, 1 changed, 1 unchanged",
        "Black Knight: skill great",
        "Aldric: skill fair → good",
        "Column: Notes",
        "Row 5: Squire Wat is a practice knight's name",
    ):
        assert line in text(shown)
    assert is_private(shown)
    assert names(lists) == ["Aldric", "Maud"]
    await lists.restart()
    await lists.gm.press(shown, "Apply")
    assert "Skill **great**" in await card_of(lists, "black")
    assert "Ridden by" in await card_of(lists, "Aldric")
    assert "1 new and 1 changed" in await gm_log(lists)
    assert buttons(await preview(lists, roster)) == []


async def test_a_cancelled_or_replaced_roster_imports_nothing(lists):
    first, second = await preview(lists, "Name\nOne"), await preview(lists, "Name\nTwo")
    await lists.gm.press(second, "Cancel")
    assert "no longer have that roster" in text(await lists.gm.press(first, "Apply"))
    assert names(lists) == []


async def test_the_preview_names_each_owner_and_warns_of_one_who_is_not_a_member(lists):
    shown = text(await preview(lists, f"Name,Owner\nRose,<@{lists.maud.id}>\nThorn,<@12345>"))
    assert "Rose: owner Maud" in shown
    assert "Owner is not in this server\n• Thorn\nNew" in shown
    assert "Thorn: owner 12345 (not a member)" in shown


async def test_apply_does_only_what_was_previewed(lists):
    shown = await preview(lists, "Name,Owner\nMaud,")
    await lists.maud.slash("knight create", name="Maud")
    again = await lists.gm.press(shown, "Apply")
    assert "owner Maud → NPC" in text(again)
    assert lists.query("SELECT owner_id FROM knights") == [(lists.maud.id,)]


@pytest.mark.parametrize(
    ("roster", "refusal"),
    [
        ("Name,AC\nOne,18\nTwo,lots", "Row 3, column B (armor class)"),
        ("Name,Temperament\nOne,grumpy", "Row 2, column B (temperament)"),
        ("Name,Owner" + "".join(f"\nSir {n},<@5>" for n in range(26)), "at most 25 knights"),
        ("Name\n" + "x" * MOST_BYTES, "at most 1 MB"),
    ],
    ids=["number", "temperament", "a member's limit", "size"],
)
async def test_one_fault_refuses_the_whole_roster(lists, roster, refusal):
    assert refusal in text(await preview(lists, roster))
    assert names(lists) == []


async def test_a_server_takes_2000_npcs_and_no_more(lists):
    roster = "Name,Skill" + "".join(f"\nSir {n},good" for n in range(MOST_NPCS))
    shown = await preview(lists, roster)
    assert (await attached(shown)).count(b"New: ") == MOST_NPCS
    await lists.gm.press(shown, "Apply")
    assert "Sir 1999" in await card_of(lists, "1999")
    assert "at most 2,000 NPCs" in text(await preview(lists, "Name\nOne More"))
    assert "at most 2,000 NPCs" in await gm_knight(lists, "create", name="One More")


async def test_a_members_limit_counts_the_knights_that_a_roster_leaves_out(lists):
    maud = f"<@{lists.maud.id}>"
    await bring_in(lists, "Name,Owner" + "".join(f"\n{n},{maud}" for n in range(MOST_PER_MEMBER)))
    assert "the owner of Rose to 26" in text(await preview(lists, f"Name,Owner\nRose,{maud}"))
    assert "1 new, 1 changed" in await bring_in(lists, f"Name,Owner\nRose,{maud}\n7,")
    await gm_knight(lists, "retire", knight="Rose")
    assert "1 new" in await bring_in(lists, f"Name,Owner\nThorn,{maud}")


async def test_a_roster_finds_a_knight_by_any_spelling_of_the_name(lists):
    await gm_knight(lists, "create", name='Éa "the \\ 🐎"')
    shown = await preview(lists, "Name,Skill\néa “THE \\ 🐎”,good")
    assert "0 new, 1 changed" in text(shown)


@pytest.mark.parametrize(
    ("act", "options", "bears_on_it"),
    [
        ("sharpen", {"knight": "Maud"}, True),
        ("create", {"name": "Rose"}, True),
        ("create", {"name": "One More NPC"}, True),
        ("retire", {"knight": "Aldric"}, False),
    ],
    ids=["a knight in it", "a name in it", "a count that it relies on", "another knight"],
)
async def test_apply_checks_again_all_that_bears_on_it(lists, act, options, bears_on_it):
    await dub_both(lists)
    asked = lists.yard.db.reader, lists.guild.id, roster_plan.scope(b"Name\nMaud\nRose")
    before = await rosters.excerpt(*asked)
    await gm_knight(lists, act, **options)
    assert (await rosters.excerpt(*asked) != before) is bears_on_it


async def test_an_export_comes_back_unchanged_and_holds_no_secret(lists):
    await dub_both(lists, maud="skill great, AC 21, crest no")
    await gm_knight(lists, "create", name="=1+1", blazon="@Or, a «lion»", temperament="wary")
    await gm_knight(lists, "create", name="007", picks="gm")
    await gm_knight(lists, "sharpen", knight="007")
    await lists.aldric.slash("joust", knight="Squire Wat")
    export = await lists.gm.slash("gm export")
    saved = await attached(export)
    assert is_private(export)
    assert b"harpen" not in saved
    assert b'"\'=1+1"' in saved
    assert "0 new, 0 changed, 4 unchanged" in text(await preview(lists, saved))


async def test_an_export_has_those_who_still_ride_in_order_each_with_their_own_sheet(lists):
    await bring_in(lists, "Name,Skill,AC\nZed,good,\néa,good,21\nGone,poor,\nAda,,")
    await gm_knight(lists, "retire", knight="Gone")
    saved = (await attached(await lists.gm.slash("gm export"))).decode("utf-8-sig")
    rows = [(r["Name"], r["Skill"], r["Armor class"]) for r in csv.DictReader(saved.splitlines())]
    assert rows == [("Ada", "fair", ""), ("éa", "good", "21"), ("Zed", "good", "")]


async def test_an_export_too_large_for_discord_is_zipped(lists):
    await dub_both(lists)
    saved = await attached(await lists.gm.slash("gm export"))
    gm = Actor(lists.guild.id, lists.gm.id, "Herald", manages_server=True)
    assert await importing.export(lists.yard, gm, most_bytes=len(saved)) == (saved, False)
    card = export_card(await importing.export(lists.yard, gm, most_bytes=len(saved) - 1))
    assert ZipFile(BytesIO(card.files["roster.zip"])).read("roster.csv") == saved
    assert "import it in parts" in card.content


async def test_a_lance_sharpened_by_a_roster_is_secret(lists):
    await dub_both(lists)
    before = await gm_log(lists)
    await bring_in(lists, "Name,Sharpened\nMaud,yes")
    assert await gm_log(lists) == before
    assert lists.query("SELECT knight_id FROM gm_log WHERE secret") == [(2,)]
    assert lists.query("SELECT id FROM knights WHERE sharpened") == [(2,)]


async def test_a_knight_whom_a_roster_makes_an_npc_rides_on_in_their_bout(lists):
    await lists.start_bout()
    await lists.aldric.type("center centered")
    await bring_in(lists, "Name,Owner\nMaud,")
    assert len(lists.query("SELECT * FROM passes")) == 1


async def test_a_tourney_stops_waiting_for_a_hurt_knight_whom_a_roster_makes_an_npc(lists):
    await dub_both(lists)
    await settle(lists, healing="gm")
    await gm_knight(lists, "wound", knight="Maud", damage=7)
    await lists.gm.slash("gm tourney create", name="May", format="knockout", knights="Aldric, Maud")
    await lists.gm.slash("gm tourney start")
    assert lists.query("SELECT champion_id FROM tourneys") == [(None,)]
    await bring_in(lists, "Name,Owner\nMaud,")
    assert lists.query("SELECT champion_id FROM tourneys") == [(1,)]


async def test_rosters_are_for_a_gm(lists):
    assert "for a GM" in text(await lists.maud.slash("gm export"))
    assert "for a GM" in text(await lists.maud.slash("gm import", file=("r.csv", b"Name\nOne")))
