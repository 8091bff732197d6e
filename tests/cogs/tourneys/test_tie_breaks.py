"""The table's tie-breaks as members read them. A forfeit is worth 10 points to the other knight."""

import re

from tests.support.gm import gm, table
from tests.support.messages import text
from tests.support.tourneys import card, champion, live_bouts, start


async def run(sim, names, wins, **options):
    """Run a tourney seeded in the order of `names`. Each of `wins` is a winner and a loser."""
    await start(sim, players=[sim.join(name) for name in names], contest="d20", **options)
    losers = {frozenset(win.split()): win.split()[1] for win in wins}
    sql = "SELECT name FROM seats JOIN knights ON id = knight_id WHERE bout_id = ?"
    while live := live_bouts(sim):
        loser = losers.pop(frozenset(name for (name,) in sim.query(sql, live[0])))
        await gm(sim, "bout forfeit", bout=live[0], knight=loser)
    assert not losers


async def rows(sim):
    """Each row's place and name, its points, and what follows its record."""
    shown = text(await sim.maud.press(card(sim), "Table"))
    found = re.findall(r"\*\*(.+)\*\* · (\d+) points\nwon \d, drawn \d, lost \d(?: · )?(.*)", shown)
    return [(who, int(points), remarks) for who, points, remarks in found]


async def test_head_to_head_puts_the_lower_seed_first_and_a_reversal_moves_the_table(sim):
    wins = ["Bea Ann", "Ann Cid", "Ann Dot", "Bea Dot", "Cid Bea", "Dot Cid"]
    await run(sim, ["Ann", "Bea", "Cid", "Dot"], wins, format="round_robin")
    assert await rows(sim) == [
        ("1 · Bea", 20, "tie-break: head to head"),
        ("2 · Ann", 20, "tie-break: head to head"),
        ("3 · Dot", 10, "tie-break: head to head"),
        ("4 · Cid", 10, "tie-break: head to head"),
    ]
    assert await champion(sim) == "Bea"
    await gm(sim, "bout reverse", bout=5)  # Ann now beats Bea, which leaves a circle of three.
    assert [who for who, _, _ in await rows(sim)] == ["1 · Ann", "=2 · Bea", "=2 · Cid", "=2 · Dot"]
    assert await champion(sim) == "Ann"


async def test_level_knights_who_have_not_all_met_go_by_opponents_points_with_neutral_byes(sim):
    wins = ["Cid Ann", "Dot Bea", "Dot Cid", "Ann Eve", "Eve Dot", "Bea Cid"]
    await run(sim, ["Ann", "Bea", "Cid", "Dot", "Eve"], wins, format="swiss", rounds=3)
    # Ann beat Eve, but Bea met neither. Eve's 60 is Ann's 20, Dot's 20, and her own 20 for the bye.
    assert await rows(sim) == [
        ("1 · Dot", 20, "tie-break: wins"),
        ("2 · Eve", 20, "tie-break: opponents’ points (60) · 1 bye"),
        ("=3 · Ann", 20, "1 bye"),
        ("=3 · Bea", 20, "1 bye"),
        ("5 · Cid", 10, ""),
    ]
    standings = {name: points for name, (points, *_) in (await table(sim)).items()}
    assert standings == {"Dot": 20, "Eve": 10, "Ann": 10, "Bea": 10, "Cid": 10}
