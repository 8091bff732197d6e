import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import BadInput
from bot.files.encoding import decode


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "Renée"),
        ("utf-8-sig", "Renée"),
        ("utf-16", "Renée"),
        ("utf-16-le", "Renée"),
        ("utf-16-be", "Renée"),
        ("cp1252", "Renée"),
        ("cp1252", "Jürgen"),
        ("cp1250", "Władysław"),
        ("cp1251", "Илья Муромец"),
        ("cp1253", "Διγενής Ακρίτας"),
        ("cp932", "たけだ信玄"),
    ],
)
def test_a_knight_keeps_their_name_however_it_was_saved(encoding, name):
    text = f"Name,Skill\r\n{name},Good\r\nMaud,Fair\r\n"
    assert decode(text.encode(encoding)) == text


def test_an_accent_far_into_a_long_file_is_read():
    text = "Aldric,good\n" * 50_000 + "Renée"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "text", ["", "a", "BMW,Renée", "+AOk-", "~{<:~}", '<meta charset="windows-1251">Renée']
)
def test_utf_8_that_resembles_something_else_is_still_utf_8(text):
    assert decode(text.encode()) == text


@settings(derandomize=True)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_misread(text):
    assert decode(text.encode()) == text


def test_a_picture_is_not_text():
    with pytest.raises(BadInput, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
