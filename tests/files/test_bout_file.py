import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.resolve import resolve
from bot.errors import BadInput, OverLimit, Refusal
from bot.files.bout_file import MAX_BYTES, load
from bot.files.replay import for_each_bout, is_array, replay
from bot.files.results import result_of
from bot.files.verify import faults
from tests.support.played_bouts import play
from tests.support.written_bouts import entry, level_pass, written

SEEDED = settings(derandomize=True, max_examples=400, deadline=None, database=None)


def loaded(text, encoding="utf-8"):
    read = load(io.BytesIO(text.encode(encoding)))
    return list(read) if is_array(read) else read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_name_survives_however_the_file_was_saved(encoding):
    text = json.dumps(written(level_pass(), maud={"name": "Éowyn 🐎"}), ensure_ascii=False)
    assert replay(loaded(text, encoding)).names == ["Aldric", "Éowyn 🐎"]


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Renée"), ("cp1250", "Władysław")])
def test_a_file_saved_in_a_code_page_opens(encoding, name):
    text = json.dumps(written(level_pass(), maud={"name": name}), ensure_ascii=False)
    assert replay(loaded(text, encoding)).names == ["Aldric", name]


def test_keys_techniques_and_numbers_may_be_spelt_as_people_spell_them():
    plain = written([entry("top", "lean_left", 1), entry()], maud={"fudge_points": 2})
    loose = {"Lance": "Top", "SHIELD": "Lean-Left", "dice": ["+1", 0.0, "0", 0], "Injury Die": "0"}
    typed = written([loose, entry()], maud={"Fudge points": "2"}, ruleset="Fudge")
    assert replay(loaded(json.dumps(typed))).end == replay(plain).end


def test_all_but_the_rule_set_and_two_knights_may_be_left_out():
    bare = replay({"ruleset": "d20", "knights": [{}, {}]})
    assert (bare.names, result_of(bare)["ending"]) == (["Knight 1", "Knight 2"], None)


def test_a_die_that_the_pass_does_not_need_is_ignored():
    spare = written([entry("crest", splinter=6), entry(injury_damage=99)])
    assert all(knight.unhurt for knight in replay(spare).end.knights)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the file is empty"),
        ('{"ruleset": ', "line 1, column 13: .*ends too soon"),
        ('{"passes": [],\n}', "line .*comma"),
        ("[{},]", "take out the comma before ']'"),
        ("[{} {}]", "expecting ',' or a final ']' at '{}]'"),
        ("[{}] []", "this is not JSON"),
        ("```json\n{}", "line 1, column 1: .* at '```json'"),
        ('{"ruleset": 1, "Ruleset": 2}', "'ruleset' is given twice"),
    ],
)
def test_text_that_is_not_json_is_refused_with_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        loaded(text)


@pytest.mark.parametrize(
    ("repeated", "times", "limit"),
    [(" ", MAX_BYTES + 1, "50 MB"), ("[", 200_000, "nested"), ("9", 5000, "digits")],
)
def test_a_file_past_a_limit_is_refused_with_the_limit_named(repeated, times, limit):
    with pytest.raises(OverLimit, match=limit):
        loaded(repeated * times)


def test_a_tie_that_lasts_a_thousand_passes_is_a_draw_and_no_file_holds_more():
    bout = written(*[level_pass()] * 1000, rules={"ties": "extra_pass"})
    assert replay(bout).end.outcome.ending == "draw"
    bout["passes"].append(level_pass())
    with pytest.raises(OverLimit, match="at most 1,000 passes"):
        replay(bout)


WORDS = ["body", "splinter", "crest", "hurt", "near_death", "d20", "fudge", "lessen", "before"]
WORDS += ["wounds", "name", "side", "hit_points", "after", "conceded", "modifier", "\ud800", "\0"]
TEXT = st.sampled_from(WORDS) | st.text(max_size=5)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 21) | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def places_in(holder):
    for place in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, place
        if isinstance(holder[place], dict | list):
            yield from places_in(holder[place])


@SEEDED
@given(st.sampled_from(["fudge", "d20"]), st.integers(0, 50), st.data())
def test_a_damaged_bout_gives_a_result_or_a_harmless_refusal(ruleset, seed, chosen):
    bout = play(ruleset, seed).export()
    for _ in range(chosen.draw(st.integers(1, 2))):
        holder, place = chosen.draw(st.sampled_from(list(places_in(bout))))
        match chosen.draw(st.sampled_from(["replace", "remove", "add"])):
            case "remove":
                del holder[place]
            case "add" if isinstance(holder, dict):
                holder[chosen.draw(TEXT)] = chosen.draw(ANY_JSON)
            case _:
                holder[place] = chosen.draw(ANY_JSON)
    saved, refusal = json.dumps(bout).encode(), ""
    try:
        resolve(io.BytesIO(saved), as_json=False)
        resolve(io.BytesIO(saved), as_json=True)
        faults(replay(load(io.BytesIO(saved))))
    except Refusal as error:
        refusal = str(error)
    assert refusal.isprintable()


@SEEDED
@given(st.text('[]{},: \n1"', max_size=9) | st.lists(st.integers()).map(json.dumps))
def test_an_array_read_bout_by_bout_is_what_any_json_reader_sees(text):
    expected = got = "refused"
    with suppress(ValueError):
        expected = json.loads(text)
    with suppress(Refusal):
        got = loaded(text)
    assert got == expected or isinstance(expected, dict)


@SEEDED
@given(st.binary(max_size=30))
def test_stray_bytes_are_never_a_bout(saved):
    replays = []
    with suppress(Refusal):
        replays += for_each_bout(load(io.BytesIO(saved)), replay)
    assert replays == []
