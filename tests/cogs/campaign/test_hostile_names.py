import pytest

from bot.ui.text import plain
from tests.fields import dub
from tests.marshals import gm
from tests.messages import text


@pytest.mark.parametrize(
    "name", ["@everyone", "<@&1>", "[x](https://example.com)", "{knight} {0}", "*_" * 32]
)
async def test_a_name_stays_plain_text_through_every_act_and_pings_nobody(lists, name):
    await dub(lists, name, lists.maud)
    await lists.start_steady_bout()
    await lists.ride_pass()
    said = [
        await gm(lists, "bout forfeit", knight=name, reason=name),
        await gm(lists, "bout reverse"),
        await gm(lists, "award", knight=name, points=1, reason=name),
        await gm(lists, "bout start", first=name, second="poor"),
        await gm(lists, "log"),
        text(await lists.maud.slash("orders")),
        text(await lists.maud.slash("bouts")),
    ]
    assert [words for words in said if plain(name) not in words] == []
    shown = "\n".join([*said, lists.transcript, *map(text, lists.maud.dms)])
    assert name not in shown.replace(plain(name), "")
    for message in lists.channel.history():
        assert (message.mention_everyone, message.role_mentions) == (False, [])
