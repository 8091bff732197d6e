import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.spreadsheet import column_letters, read_csv, write_csv


def as_opened(cell):
    return list(csv.reader(write_csv(["Name"], [[cell]]).decode("utf-8-sig").splitlines()))[1][0]


def test_a_table_opens_as_utf_8_with_its_numbers_as_numbers():
    saved = write_csv(["Knight", "Points", "Crest"], [["Renée", -2, True]])
    assert saved == '\ufeff"Knight","Points","Crest"\r\n"Renée",-2,"yes"\r\n'.encode()


@pytest.mark.parametrize(
    "text", ["=1+1", "+x", "-x", "@x", " =x", "'=x", "007", "1e5", "3-1-0", "Mon May 4", "true"]
)
def test_text_that_a_spreadsheet_would_change_is_marked_as_text(text):
    assert as_opened(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Maud", "'Tis Himself", "Knight 2", "1d8+2", "<@12>", "May"])
def test_other_text_is_written_as_it_is(text):
    assert as_opened(text) == text


def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons():
    assert as_opened("Maud;=1+1") == "Maud;'=1+1"


@settings(derandomize=True, max_examples=300)
@given(st.text("'\";,=-@< 1eK\n", min_size=1).map(str.strip).filter(bool))
def test_marked_text_is_read_back_without_its_marks(text):
    saved = write_csv(["Name"], [[text]])
    assert list(read_csv(saved.decode("utf-8-sig"), ","))[1].cells == [text]


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert list(map(column_letters, [0, 25, 26, 701, 702])) == ["A", "Z", "AA", "ZZ", "AAA"]


def test_a_yes_is_not_taken_for_a_one_that_came_before():
    saved = write_csv(["A", "B", "C", "D"], [[1, True, False, 0], [1.0, True, 1, 0]])
    assert saved.decode("utf-8-sig").splitlines()[1:] == ['1,"yes","no",0', '1.0,"yes",1,0']
