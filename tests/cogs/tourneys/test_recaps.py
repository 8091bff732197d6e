"""Each recap agrees with the record at the moment when it is posted."""

import re
from collections import Counter
from random import Random

import pytest

from bot.rules.tourney import Stage
from bot.service.tourneys import herald
from bot.store import tourneys
from tests.support.gm import gm
from tests.support.messages import text
from tests.support.tourneys import (
    add_npcs,
    card,
    champion,
    field_of,
    live_bouts,
    posts,
    riders,
    start,
)


class Record:
    """Sums of the stored matches, made without the code that recaps use."""

    def __init__(self, loaded):
        self.names, self.state = loaded.names, loaded.state
        self.points, self.defeats, self.ended = Counter(), Counter(), set()
        for match in self.state.matches:
            if match.result is None:
                continue
            names = [self.names[knight] for knight in match.knights]
            self.ended.add((match.title, " against ".join(names)))
            if match.round.stage is Stage.TABLE:
                self.points.update(dict(zip(names, match.result.points, strict=True)))
            elif len(names) == 2 and match.title != "Third place":
                winner = match.result.winner or min(match.knights, key=self.state.entrants.index)
                self.defeats.update(set(names) - {self.names[winner]})
        self.active = {self.names[knight] for knight in self.state.active}

    def check(self, recap):
        said = recap.embeds[0].description or ""
        for field in recap.embeds[0].fields:
            if field.name.startswith("Next: "):
                listed = {(field.name[6:], line[2:]) for line in field.value.splitlines()}
                assert not listed & self.ended
        rows = re.findall(r"\*\*=?(\d+) · (.+)\*\* · (.+) point", field_of(recap, "The table"))
        shown = {name: int(points.replace("−", "-")) for _, name, points in rows}
        assert shown == {name: self.points[name] for name in shown}
        if leader := re.search(r"\*\*(.+)\*\* leads the field", said):
            assert leader[1] == rows[0][1]
            assert shown[leader[1]] == max(self.points[name] for name in self.active)
        if not self.state.has_table:
            self._check_contenders(said, recap)

    def _check_contenders(self, said, recap):
        lives = 2 if self.state.plan.format == "double_elimination" else 1
        still_in = {name for name in self.active if self.defeats[name] < lives}
        if count := re.search(r"(\d+) knights? can still win", said):
            assert int(count[1]) == len(still_in)
        elif named := re.search(r"\*\*(.+)\*\* can still win", said):
            assert set(re.split(", | and ", named[1])) == still_in
        chances = re.findall(r"%\*\* (.+)", field_of(recap, "Chances"))
        assert not chances or set(chances) == still_in


@pytest.fixture
def records(monkeypatch):
    """By title, the record as it stood when each round's recap was first queued."""
    update, seen, kept = herald.update, set(), []

    async def watched(tx, loaded):
        await update(tx, loaded)
        for (name,) in await tx.db.run("SELECT name FROM tourney_posts ORDER BY rowid", ()):
            if name.startswith("recap") and name not in seen:
                seen.add(name)
                kept.append(Record(await tourneys.load(tx.db, loaded.record)))

    monkeypatch.setattr(herald, "update", watched)
    return kept


async def play(sim, random, records, latecomers=0, withdrawals=0):
    """End the players' bouts in any order, and check each new recap."""
    checked = 0
    while True:
        recaps = posts(sim, " recap\n")
        for recap, record in zip(recaps[checked:], records[checked:], strict=True):
            record.check(recap)
        checked = len(recaps)
        if not (live := live_bouts(sim)):
            break
        bout = random.choice(live)
        knight = random.choice(riders(sim, bout))
        if latecomers and checked and random.random() < 0.5:
            latecomers -= 1
            await add_npcs(sim, [f"Late {latecomers}"])
            await gm(sim, "tourney add", knights=f"Late {latecomers}")
        elif withdrawals and random.random() < 0.2:
            withdrawals -= 1
            await gm(sim, "tourney withdraw", knight=knight)
        else:
            await gm(sim, "bout forfeit", bout=bout, knight=knight)
    numbers = re.findall(r": (?:qualifying )?round (\d+) recap", "".join(map(text, recaps)))
    assert list(map(int, numbers)) == list(range(1, len(numbers) + 1))
    assert posts(sim, "The day belongs") == recaps[-1:]
    assert f"The day belongs to **{await champion(sim)}**" in text(recaps[-1])
    assert not posts(sim, "open again")


def members(sim, count):
    return [sim.join(f"Player {number}") for number in range(count)]


@pytest.mark.parametrize(
    ("format", "npcs", "players", "latecomers"),
    [
        ("round_robin", 3, 2, 0),
        ("round_robin", 3, 2, 1),
        ("round_robin", 2, 2, 2),
        ("double_elimination", 4, 2, 0),
        ("double_elimination", 6, 3, 0),
        ("knockout", 27, 3, 0),
    ],
)
async def test_rounds_that_overlap(sim, records, format, npcs, players, latecomers):
    await start(sim, npcs, members(sim, players), format=format, contest="d20")
    await play(sim, Random(1), records, latecomers)


@pytest.mark.parametrize("seed", range(15))
async def test_any_tourney(sim, records, seed):
    random = Random(seed)
    sim.random.seed(seed)
    format = ["round_robin", "knockout", "double_elimination", "points", "swiss"][seed % 5]
    players = members(sim, random.randint(1, 4))
    await start(sim, random.randint(2, 5), players, format=format, contest="d20")
    await play(sim, random, records, random.randrange(3), random.randrange(2))


async def test_a_latecomers_bout_of_a_round_already_told_is_in_the_next_recap(sim):
    await start(sim, players=members(sim, 3), format="round_robin", contest="d20")
    await gm(sim, "bout forfeit", bout=1, knight=riders(sim, 1)[0])
    await add_npcs(sim, ["Late"])
    await gm(sim, "tourney add", knights="Late")
    while live := live_bouts(sim):
        await gm(sim, "bout forfeit", bout=live[0], knight=riders(sim, live[0])[0])
    first, second, *_ = posts(sim, " recap\n")
    assert "Late" not in field_of(first, "Round 1")
    assert "Late" in field_of(second, "Round 1")


async def test_the_recap_and_the_list_of_bouts_tell_a_bout_in_the_same_words(sim):
    await start(sim, npcs=8, format="swiss", rounds=1, contest="d20")
    told = field_of(posts(sim, "round 1 recap")[0], "Round 1").splitlines()
    assert any("on points" in line for line in told)
    assert set(told) <= set(text(await sim.maud.press(card(sim), "Bouts")).splitlines())
    assert "A win adds 10" in text(await sim.maud.press(card(sim), "Table"))
