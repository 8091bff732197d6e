import re
from random import Random

from bot.store import knights, ledger, standings
from bot.store.knights import Knight
from bot.store.ledger import Tally
from tests.messages import buttons, is_private, text


async def enter(lists, points_by_name, owners=None, in_tourney=False):
    async with lists.yard.work(lists.guild.id) as work:
        for name, points in points_by_name.items():
            new = Knight(guild_id=work.guild_id, name=name, owner_id=(owners or {}).get(name))
            knight = await knights.named(work.db, work.guild_id, name)
            knight = knight or await knights.add(work.db, new)
            tally = {knight.id: Tally(points, won=1)}
            await ledger.add(work.db, work.guild_id, 1, tally, in_tourney=in_tourney)


def rows(shown):
    found = re.findall(r"\*\*(\d+) · (\w+)\*\* · (−?\d+)", shown.response.embeds[0].description)
    return [(int(rank), name, int(points.replace("−", "-"))) for rank, name, points in found]


async def test_a_new_server_has_empty_standings_that_say_how_to_start(lists):
    assert "/joust" in text(await lists.maud.slash("standings"))


async def test_the_pages_list_every_knight_once_and_level_knights_share_a_rank(lists):
    random, total = Random(1), {}
    for _ in range(3):
        gains = {f"K{number}": random.randint(-2, 3) for number in random.sample(range(47), 35)}
        await enter(lists, gains)
        total |= {name: total.get(name, 0) + points for name, points in gains.items()}
    listed = [r for n in range(1, 6) for r in rows(await lists.maud.slash("standings", page=n))]
    expected = [(1 + sum(p > own for p in total.values()), n, own) for n, own in total.items()]
    assert sorted(listed) == sorted(expected)
    assert [rank for rank, _, _ in listed] == sorted(rank for rank, _, _ in expected)


async def test_the_callers_own_row_is_shown_and_turning_the_page_is_private(lists):
    await enter(lists, {f"K{n}": n for n in range(1, 26)}, owners={"K2": lists.maud.id})
    first = await lists.maud.slash("standings")
    assert "Yours\n**24 · K2**" in text(first)
    second = await lists.aldric.press(first, "Next")
    assert is_private(second)
    assert (rows(second)[0], buttons(second)) == ((11, "K15", 15), ["Previous", "Next"])
    assert rows(first)[0] == (1, "K25", 25)


async def test_the_tourney_standings_leave_out_challenges(lists):
    await enter(lists, {"Ann": 5, "Bea": 30})
    await enter(lists, {"Ann": 12}, in_tourney=True)
    assert rows(await lists.maud.slash("standings")) == [(1, "Bea", 30), (2, "Ann", 17)]
    assert rows(await lists.maud.slash("standings", tourneys_only=True)) == [(1, "Ann", 12)]


async def test_a_season_that_has_not_been_is_refused(lists):
    assert "no season 2" in text(await lists.maud.slash("standings", season=2))


async def test_a_page_is_read_through_indexes_alone(lists):
    class Explaining:
        """Has SQLite say how it would run each statement."""

        steps = []

        async def run(self, sql, parameters):
            plan = lists.query(f"EXPLAIN QUERY PLAN {sql}", *parameters)
            self.steps += [step for *_, step in plan]
            return lists.query(sql, *parameters)

    board = standings.Board(lists.guild.id, 1, False)
    await standings.score_counts(Explaining(), board)
    await standings.from_score(Explaining(), board, 10, 0, 10)
    await standings.of_member(Explaining(), board, lists.maud.id)
    assert any("totals_ranked" in step for step in Explaining.steps)
    assert [step for step in Explaining.steps if step.startswith("SCAN")] == ["SCAN shown"]
