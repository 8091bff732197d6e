from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.service.bouts.views import SeatRef
from bot.ui.ids import Action, Press, UnknownPress

seeded = settings(derandomize=True, max_examples=300, deadline=None)
storable = st.integers(-(2**63) + 1, 2**63 - 1)
pieces = st.one_of(
    st.integers(-(10**21), 10**21).map(str),
    st.sampled_from(["", "٣", "1_0", " 1", "+1"]),
    st.text(),
)
one_line = st.text(st.characters(exclude_characters="\n"))
SHAPES = [[], [int], [int, bool], [SeatRef], [SeatRef, int, str]]


@seeded
@given(st.integers(0, 2**63 - 1), st.builds(SeatRef, *[storable] * 3), st.booleans(), one_line)
def test_an_id_reads_back_as_it_was_written(guild_id, ref, flag, words):
    press = Press.read(Action("ride_on").id(guild_id, *ref, flag, words))
    assert (press.action, press.guild_id) == (Action("ride_on"), guild_id)
    assert press.arguments([SeatRef, bool, str]) == [ref, flag, words]


@seeded
@given(st.lists(pieces, max_size=7), st.sampled_from(SHAPES))
def test_any_id_is_refused_or_gives_values_that_the_database_can_hold(parts, shape):
    with suppress(UnknownPress):
        press = Press.read(":".join(["lock", *parts]))
        arguments = press.arguments(shape)
        assert list(map(type, arguments)) == shape
        flat = [part for one in arguments for part in (one if type(one) is SeatRef else [one])]
        assert all(abs(n) < 2**63 for n in [press.guild_id, *flat] if isinstance(n, int))


@pytest.mark.parametrize("written", ["", "lock", "lock:1", "lock:1:", "lock:1:٣", "lock:1:2:3"])
def test_an_id_of_the_wrong_shape_does_nothing(written):
    with pytest.raises(UnknownPress):
        Press.read(written).arguments([int])
