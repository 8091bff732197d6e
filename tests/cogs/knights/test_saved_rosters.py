"""Rosters as spreadsheets and people save them."""

import io
import json
import sys

import pytest
import xlsxwriter

from bot.service import privacy
from tests.support.knights import attached, card_of, create_both_knights, gm_knight
from tests.support.messages import buttons, text
from tests.support.rosters import bring_in, names, preview
from tests.support.workbooks import ods, ods_row, xlsx


async def test_a_workbook_is_read_from_the_sheet_that_holds_the_knights(sim):
    knights = {"B3": ["Name", "Skill", "HP", "Crest"], "B4": ["Doña Inés", 2, 34, False]}
    shown = text(await preview(sim, xlsx(Notes={"A1": ["Spring"]}, Knights=knights)))
    assert "Doña Inés: skill great; crest no; hit points 34" in shown
    assert "Sheet: Notes" in shown
    await bring_in(sim, ods(Knights=[ods_row("Name", "Skill"), ods_row("Łucja", "good")]))
    assert names(sim) == ["Łucja"]


async def test_a_workbooks_fault_has_the_row_and_column_that_it_shows(sim):
    saved = xlsx(Knights={"B3": ["Name", "Owner"], "B5": ["Maud", 123456789012345678]})
    refusal = text(await preview(sim, saved))
    assert refusal.startswith("Row 5, column C (owner)")
    assert "rounded" in refusal


@pytest.mark.parametrize(
    ("name", "code_page", "label"),
    [
        ("Doña Inés", "cp1252", "Doña"),
        ("Łucja", "cp1250", "Łucja"),
        ("Bors™", "cp1252", "Bors™"),
        ("Иван", "cp1251", "Иван"),
        ("Sir André", "cp1252", "André"),
        ("Müller von Straßburg", "cp1252", "Müller"),
        ("D’Artagnan", "cp1252", "D’Artagnan"),
        ("武田信玄", "cp932", "武田信玄"),
    ],
)
async def test_the_gm_chooses_among_the_readings_of_a_code_page(sim, name, code_page, label):
    shown = await preview(sim, f"Name;Skill\n{name};Good".encode(code_page))
    assert "choose the right spelling" in text(shown)
    right = next(offered for offered in buttons(shown) if offered.split(", ")[0] == label)
    shown = await sim.gm.press(shown, right)
    await sim.restart()
    await sim.gm.press(shown, "Apply")
    assert names(sim) == [name]


async def test_the_chosen_reading_finds_this_servers_knights(sim):
    await gm_knight(sim, "create", name="Doña Inés")
    asked = await preview(sim, "Name;Skill\nDoña Inés;Good\nIñigo;Fair".encode("cp1252"))
    await sim.gm.press(await sim.gm.press(asked, buttons(asked)[0]), "Apply")
    assert names(sim) == ["Doña Inés", "Iñigo"]


async def test_a_file_that_no_code_page_explains_asks_for_the_workbook(sim):
    mixed = "Name\nInés\n".encode() + "René".encode("cp1252")
    assert "Upload the workbook" in text(await preview(sim, mixed))


async def test_an_export_whose_letters_a_spreadsheet_lost_makes_no_new_knight(sim):
    await gm_knight(sim, "create", name="Łucja")
    saved = await attached(await sim.gm.slash("gm export"), ".csv")
    resaved = saved.decode("utf-8-sig").encode("cp1252", "replace")
    assert "'?ucja' lost some letters" in text(await preview(sim, resaved))


async def test_notes_and_dashes_are_passed_over_but_no_knight_in_capitals_is(sim):
    rows = ["Name,Skill,HP", "KAY", "BORS,good,-", "LOT,n/a,—", "Count: 3", "Totals,—"]
    rows += ["(retired)", "Note: ask first", "* unsure", "Last updated 3 May", "Page 1 of 2"]
    await bring_in(sim, "\n".join(rows))
    assert names(sim) == ["KAY", "BORS", "LOT"]


async def test_a_table_with_a_column_for_each_knight_is_refused(sim):
    refusal = text(await preview(sim, "Name,Kay,Bors\nSkill,Good,Fair\nArmor,3,4"))
    assert "give each knight a row" in refusal
    await bring_in(sim, "Name,House\nCrest,Varden\nKay,Varden")
    assert names(sim) == ["Crest", "Kay"]


async def test_a_file_that_is_no_spreadsheet_is_told_what_a_roster_is(sim):
    assert ".xlsx, .ods or CSV" in text(await preview(sim, b"%PDF-1.4\n" + bytes(range(256))))


async def test_a_stat_block_is_read_as_it_is_pasted(sim):
    sheet = "**AC** 19, HP 34 (4d10+8), ride + 3, mounted combat, damage 1d8+1d6 slashing"
    await gm_knight(sim, "create", name="Kay", sheet=sheet)
    [(saved,)] = sim.query("SELECT json_extract(profile, '$.sheets.d20') FROM knights")
    wanted = {"armor_class": 19, "hit_points": 34, "ride": 3, "damage": "1d8+1d6"}
    assert wanted.items() <= json.loads(saved).items()
    refusal = await gm_knight(sim, "edit", knight="Kay", sheet="damage 1d8 2")
    assert "should be dice such as 1d8+2" in refusal


async def test_letters_in_a_column_that_is_not_read_need_no_alphabet(sim):
    await bring_in(sim, "Name;Notes\nInes;señora".encode("cp1252"))
    await bring_in(sim, "Name\tSkill\nDoña Inés\tGood".encode("utf-16"))
    assert names(sim) == ["Ines", "Doña Inés"]


async def test_headings_and_totals_are_not_knights_and_curled_quotes_hold_a_cell(sim):
    rows = ["Name,Blazon", "PLAYERS", "Kay,“Gules, a lion”", "--- NPCs ---", "THE NORTH"]
    rows += ['Bors,"Or, “a, b”, c"', "Ulf,Sable", "Lot,Vert", "Visitors:", "Total (4 knights)"]
    await bring_in(sim, "\n".join(rows))
    await bring_in(sim, "Name\nKnights\nNPCs\nEctor\nTotal: 1")
    assert names(sim) == ["Kay", "Bors", "Ulf", "Lot", "Ector"]
    assert "\nGules, a lion\n" in await card_of(sim, "Kay")
    assert "\nOr, “a, b”, c\n" in await card_of(sim, "Bors")


async def test_none_clears_a_blazon(sim):
    await bring_in(sim, "Name,Blazon\nKay,Of the marsh")
    await bring_in(sim, "Name,Blazon\nKay,None")
    assert sim.query("SELECT json_extract(profile, '$.blazon') FROM knights") == [(None,)]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
async def test_an_old_export_neither_doubles_the_renamed_nor_restores_the_erased(sim, suffix):
    await create_both_knights(sim)
    for name in ("{=1+1}", "=A1", "007", "'=x"):
        await gm_knight(sim, "create", name=name, sheet="strength -1")
    saved = await attached(await sim.gm.slash("gm export"), suffix)
    await gm_knight(sim, "edit", knight="Aldric", name="Sir Aldric")
    await privacy.erase(sim.services, sim.maud.id, sim.guild.id)
    assert "0 new, 0 changed, 5 unchanged" in text(await preview(sim, saved))


async def test_an_exported_row_that_is_given_another_name_is_a_new_knight(sim):
    await gm_knight(sim, "create", name="Kay")
    saved = await attached(await sim.gm.slash("gm export"), ".csv")
    await bring_in(sim, saved.replace(b"Kay", b"Bors"))
    assert names(sim) == ["Kay", "Bors"]


async def test_too_many_rows_are_refused_before_any_is_read(sim):
    many = "Name,Skill\nKay,mighty\n" + "\n".join(f"k{number}" for number in range(135_000))
    assert "at most 10,000 rows" in text(await preview(sim, many))


@pytest.mark.skipif(sys.platform != "linux", reason="The limit on memory is Linux's")
@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(Knights={"A1": ["Name"], "XFD1048576": ["Kay"]}),
        lambda: ods(A=[ods_row("Name" * 2000, attributes='table:number-rows-repeated="1000000"')]),
        lambda: ods(A=[ods_row("Name" * 10_000_000)]),
    ],
)
async def test_a_workbook_that_expands_hugely_is_refused(sim, make):
    assert "too large once opened" in text(await preview(sim, make()))


async def test_a_formulas_error_is_not_read_as_an_empty_cell(sim):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Name", "Maud"])
        sheet.write("B1", "Owner")
        sheet.write_formula("B2", "=C9", None, "#REF!")
    assert "Row 2, column B (owner)" in text(await preview(sim, file.getvalue()))


async def test_numbers_and_names_from_other_programs_are_read(sim):
    shown = await preview(sim, "Name,Armor,HP\n\x1b[32mKay\x1b[0m,\uff14,3.40E+01")
    assert "• Kay: armor 4; hit points 34" in text(shown)
