import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import BadInput, OverLimit
from bot.rules.names import clean_name, clean_text, name_key


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Sir\tAldric\r\nthe\xa0Bold ", "Sir Aldric the Bold"),
        ("Rene\u0301e", "Renée"),
        ("Rene\u200b\u0301e", "Renée"),
        ("\u202eMaud\u202c", "Maud"),
        ("\ufeffMa\x00u\x1bd\ud800", "Maud"),
        ("e\u0301" * 64, "é" * 64),
    ],
    ids=ascii,
)
def test_a_name_is_kept_as_one_clean_line(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "name",
    [
        "نیک\u200cبخت",
        "👩\u200d🦰 Maud",
        "⚔\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_scripts_and_emoji_keep_their_joiners(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("typed", ["", " \n", "\u200d \u200c", "\u3164", "\u2800", "\u202e"])
def test_a_name_that_shows_nothing_is_refused(typed):
    with pytest.raises(BadInput, match="empty"):
        clean_name(typed)


@pytest.mark.parametrize("typed", ["a" * 65, "a" + "\u0301\u0323" * 200_000], ids=len)
def test_a_long_name_is_refused_with_the_limit(typed):
    with pytest.raises(OverLimit, match="A name may be at most 64 characters"):
        clean_name(typed)


def test_a_blazon_may_be_empty_but_not_long():
    assert clean_text(" ", 5, "a blazon") == ""
    with pytest.raises(OverLimit, match="A blazon may be at most 5 characters"):
        clean_text("Argent", 5, "a blazon")


def test_case_and_invisible_marks_do_not_make_another_knight():
    assert name_key("STRASSE  Ma\u200dud") == name_key("Straße maud")
    assert name_key("d’Arcy–Roe") == name_key("D'Arcy-Roe")
    assert name_key("Renée") != name_key("Renee")


def test_accented_names_sort_with_their_letter():
    assert sorted(["Zed", "Éowyn", "aldric"], key=name_key) == ["aldric", "Éowyn", "Zed"]


@settings(derandomize=True)
@given(st.text(max_size=20))
def test_cleaning_a_name_again_changes_nothing(typed):
    name = clean_name(f"Sir{typed}")
    assert clean_name(name) == name
