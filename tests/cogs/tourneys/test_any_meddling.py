from random import Random

import pytest

from tests.messages import buttons
from tests.tourneys import champion, check_books, live_bouts, ride_open_bouts, start

KNIGHTS = ["Aldric", *(f"Knight {number}" for number in range(1, 6))]


def some_act(lists, random):
    [(bouts,)] = lists.query("SELECT count(*) FROM bouts")
    knight, opponent = random.sample(KNIGHTS, 2)
    acts = {
        **{
            f"bout {act}": {"bout": random.randint(1, bouts)} for act in ("reverse", "void", "undo")
        },
        "tourney withdraw": {"knight": knight},
        "tourney pair": {"knight": knight, "opponent": opponent},
        "tourney release": {},
    }
    return random.choices(list(acts.items()), weights=[2, 2, 2, 1, 1, 4])[0]


@pytest.mark.parametrize("format", ["points", "knockout", "round_robin", "swiss"])
async def test_whatever_the_gm_does_it_ends_with_a_champion_and_true_standings(lists, format):
    random = Random(format)
    await start(lists, npcs=5, players=[lists.aldric], format=format, hold=True)
    for _ in range(15):
        act, options = some_act(lists, random)
        answer = await lists.gm.slash(f"gm {act}", **options)
        if "Confirm" in buttons(answer):
            await lists.gm.press(answer, "Confirm")
        if random.random() < 0.3:
            await ride_open_bouts(lists, lists.aldric)
        await check_books(lists)
    await lists.gm.slash("gm tourney hold", rounds=False)
    for _ in range(10):
        await ride_open_bouts(lists, lists.aldric)
    assert await champion(lists)
    assert live_bouts(lists) == []
    await check_books(lists)
