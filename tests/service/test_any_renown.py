"""After any history, the title, honours and backers' scores equal a plain recomputation."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from bot.errors import NotAllowed, Refusal
from bot.odds import squire
from bot.rules.contest import Ending
from bot.service import challenges, hooks, privacy, spectators, standings, timer_handlers
from bot.service.bouts import corrections, lifecycle, picks
from bot.service.bouts.views import SeatRef, public_view
from bot.service.challenges import ChallengeRequest
from bot.service.context import Actor, Clock, Services
from bot.service.knights import views
from bot.store import bouts, feats, knights, passes, timers
from bot.store.bout_models import Status
from bot.store.database import Database
from bot.store.guilds import DAY

GUILD = 1


class History:
    """Plays d20 jousts at random, and remembers only what happened and in what order."""

    def __init__(self, db, process_pool, seed):
        self.lot, self.now, self.db, self.user_ids = Random(seed), 1e9, db.reader, count(1)
        self.services = Services(
            db=db,
            clock=Clock(lambda: self.now),
            random=self.lot,
            process_pool=process_pool,
            owner_of=lambda guild_id: None,
            is_member=None,
            wake=lambda lanes, due_at: None,
            after_bout=hooks.after_bout,
        )
        self.members = [self.newcomer() for _ in range(4)]
        self.starts, self.backings, self.seasons, self.season = {}, {}, {}, 1
        self.endings, self.rode_on, self.erased = [], set(), set()
        """Each ending is ("bout", id, when) or ("left", knight, when)."""
        self.opened, self.judged_at, self.live = {}, {}, []

    def newcomer(self):
        user_id = next(self.user_ids)
        return Actor(GUILD, user_id, f"Knight {user_id}")

    async def bout(self, bout_id):
        return await bouts.get(self.db, GUILD, bout_id)

    async def any_bout(self, live=None):
        found = [await self.bout(bout_id) for bout_id in self.starts]
        found = [bout for bout in found if live in (None, bout.state.status.live)]
        return self.lot.choice(found) if found else None

    async def joust(self):
        first, second, *watchers = self.lot.sample(self.members, len(self.members))
        request = ChallengeRequest(2, second.user_id, kind="d20")
        opened = await challenges.open_challenge(self.services, first, request)
        await challenges.accept(self.services, second, opened.challenge.id, False)
        bout = await self.bout(len(self.starts) + 1)
        self.starts[bout.id], self.opened[bout.id] = bout.position, self.now
        for watcher in watchers if bout.state.terms.counted else ():
            seat = self.lot.randrange(2)
            with suppress(NotAllowed):  # The odds may be too long.
                await spectators.back(self.services, watcher, bout.id, seat)
                self.backings[bout.id, watcher.user_id] = seat
        await self.ride(bout, self.lot.choice([1, 9, 9, 9]))

    async def ride(self, bout=None, passes=9):
        bout = bout or await self.any_bout(live=True)
        while bout and bout.state.status.live and passes:
            for seat, rider in enumerate(bout.riders):
                ref = SeatRef(bout.id, seat, bout.state.revision)
                await picks.lock(self.services, Actor(GUILD, rider.player_id, ""), ref, {})
            bout, passes = await self.bout(bout.id), passes - 1

    async def correct(self):
        chosen = await self.any_bout()
        async with self.services.transaction(GUILD) as tx:
            bout, act = await bouts.get(tx.db, GUILD, chosen.id), self.lot.randrange(5)
            await corrections.last_event(tx, bout)
            if act == 0:
                await corrections.void(tx, bout, "Void.")
            elif act < 3 and not bout.state.status.live:
                await corrections.give_win(tx, bout, self.lot.randrange(2), "Reversed.")
            else:
                await corrections.undo(tx, bout, "Undone.")

    async def ride_on(self):
        for bout in [await self.bout(bout_id) for bout_id in self.starts]:
            if bout.position.ridden_on() and all(rider.player_id for rider in bout.riders):
                for rider in bout.riders:
                    await lifecycle.ride_on(
                        self.services, Actor(GUILD, rider.player_id, ""), bout.id
                    )
                self.rode_on.add(bout.id)
                self.endings = [e for e in self.endings if e[:2] != ("bout", bout.id)]
                return

    async def train(self):
        async with self.services.transaction(GUILD) as tx:
            if knight := await knights.ridden_by(tx.db, GUILD, self.lot.choice(self.members)[1]):
                sheet = {"attack": self.lot.choice([0, 14]), "ride": self.lot.choice([0, 14])}
                await knights.save(tx.db, knight.with_numbers({"d20": sheet}))

    async def wait(self):
        self.now += self.lot.choice([1, 6, 15]) * DAY

    async def close_season(self):
        self.season += 1
        async with self.services.transaction(GUILD) as tx:
            await tx.save_guild((await tx.guild()).replace(season=self.season))

    async def erase(self):
        leaver = self.members.pop(self.lot.randrange(len(self.members)))
        self.members.append(self.newcomer())
        if knight := await knights.ridden_by(self.db, GUILD, leaver.user_id):
            self.endings.append(("left", knight.id, self.now))
            self.erased.add(knight.id)
        await privacy.erase(self.services, leaver.user_id, GUILD)
        self.backings = {k: seat for k, seat in self.backings.items() if k[1] != leaver.user_id}

    async def step(self):
        acts = [self.joust] * 6 + [self.correct] * 5 + [self.ride, self.ride_on, self.train] * 2
        acts += [self.wait, self.wait, self.close_season, self.erase]
        was_live = self.live
        with suppress(Refusal):
            await (self.lot.choice(acts) if self.starts else self.joust)()
        for timer in await timers.soonest(self.db, 99):
            if timer.kind == feats.UPSET_TIMER:
                await timer_handlers.fire(self.services, timer)
        self.counting = {}
        self.live = await bouts.live_in(self.db, GUILD, 99)
        for bout in [await self.bout(bout_id) for bout_id in self.starts]:
            if not bout.state.status.live:
                self.seasons.setdefault(bout.id, self.season)
            if public_view(bout, self.services.clock).scores:
                self.counting[bout.id] = bout
        self.endings = [e for e in self.endings if e[0] == "left" or e[1] in self.counting]
        ended = self.counting.keys() - {e[1] for e in self.endings if e[0] == "bout"}
        for bout_id in sorted(ended, reverse=True):  # An erased knight concedes the newest first.
            was_live = [bout for bout in was_live if bout.id <= bout_id or bout.id not in ended]
            riding = [*was_live, self.counting[bout_id]]
            self.judged_at[bout_id] = self.defended_since(self.reigns()[0], riding)
            self.endings.append(("bout", bout_id, self.now))
            gone = self.erased & {rider.knight_id for rider in self.counting[bout_id].riders}
            self.endings += [("left", knight_id, self.now) for knight_id in gone]

    def defended_since(self, holder, riding):
        """A title is judged as of when its holder's oldest joust for it began, or else now."""
        theirs = [b for b in riding if b.state.terms.counted and b.seat_of(holder) is not None]
        return min((self.opened[bout.id] for bout in theirs), default=self.now)

    def title_afresh(self):
        """The champion with their defences, and each knight's most defences in a reign."""
        holder, defences, since, best = self.reigns()
        holds = holder and self.defended_since(holder, self.live) - since < 14 * DAY
        return (holder, defences) if holds else None, best

    def reigns(self):
        holder, defences, since, best = None, 0, 0, {}
        for kind, subject, when in self.endings:
            lapsed = kind == "bout" and self.judged_at[subject] - since >= 14 * DAY
            if lapsed or (kind, subject) == ("left", holder):
                holder = None
            if kind == "left":
                continue
            bout = self.counting[subject]
            ids, seat = [rider.knight_id for rider in bout.riders], bout.position.outcome.winner
            winner = None if seat is None else ids[seat]
            if holder in ids and winner in (holder, None):
                defences, since = defences + 1, when
            elif holder in ids or holder is None:
                holder, defences, since = winner, 0, when
            if holder:
                best[holder] = max(best.get(holder, 0), defences)
        return holder, defences, since, best

    async def honours_afresh(self, knight_id, best):
        tally, beaten = Counter(), set()
        for bout in self.counting.values():
            if (seat := bout.seat_of(knight_id)) is None:
                continue
            end, other = bout.position, 1 - seat
            tally["unhorsed"] += end.scores[seat].unhorsings > 0
            if end.outcome.winner != seat:
                continue
            beaten.add(bout.riders[other].knight_id)
            ridden = await passes.standing(self.services.db.reader, bout.id)
            how = end.outcome.ending
            results = [each.last_pass[other].result for each in ridden]
            given = [n for r in results for n in (r.points, *getattr(r, "awards", {}).values())]
            trailed = any(r.scores[seat].points < r.scores[other].points for r in ridden[:-1])
            tally["won"] += 1
            tally["at once"] += how is Ending.UNHORSING and end.ridden == 1
            tally["to nil"] += how is Ending.POINTS and max(given, default=0) <= 0
            tally["behind"] += how in (Ending.UNHORSING, Ending.POINTS) and trailed
            start = self.starts[bout.id]
            uneven = start.knights[0] != start.knights[1]
            by_riding = how not in (Ending.RULING, Ending.CONCESSION)
            tally["upset"] += uneven and by_riding and squire.chances(start).win[seat] <= 0.2
        earned = {
            "First victory": tally["won"],
            "Ten victories": tally["won"] >= 10,
            "First unhorsing": tally["unhorsed"],
            "Five saddles emptied": tally["unhorsed"] >= 5,
            "Won with one lance": tally["at once"],
            "Not a point given": tally["to nil"],
            "Won from behind": tally["behind"],
            "Upset against long odds": tally["upset"],
            "Five rivals beaten": len(beaten) >= 5,
            "Held the title": knight_id in best,
            "Three defences": best.get(knight_id, 0) >= 3,
        }
        return {name for name, holds in earned.items() if holds}

    def backers_afresh(self, season):
        scores = defaultdict(int)
        for (bout_id, user_id), seat in self.backings.items():
            if bout_id in self.counting and self.seasons[bout_id] == season:
                end, odds = self.counting[bout_id].position, squire.chances(self.starts[bout_id])
                after_a_draw = bout_id in self.rode_on and end.ridden > 3 and end.ruling is None
                if end.outcome.winner is None or after_a_draw:
                    scores[user_id] += 100
                else:
                    reward = round(100 * (1 - odds.draw) / odds.win[seat])
                    reward = 100 if end.conceded is not None else reward
                    scores[user_id] += reward if end.outcome.winner == seat else 0
        return scores

    async def check(self):
        """Compare what members are shown with the recomputation. Returns what was seen."""
        title, best = self.title_afresh()
        for season in range(1, self.season + 1):
            page = await standings.page(self.services, self.members[0], season, False, 1)
            assert {b.user_id: b.score for b in page.backers} == self.backers_afresh(season)
        assert (page.champion and (page.champion.knight_id, page.champion.defences)) == title
        seen = set()
        for [knight_id] in await self.db.run("SELECT id FROM knights"):
            honours = set((await views.by_id(self.services, GUILD, knight_id)).renown.honours)
            assert honours == await self.honours_afresh(knight_id, best)
            seen |= honours
        return seen


@pytest.mark.parametrize("seed", [1, 2, 4])
async def test_corrections_leave_renown_as_if_computed_afresh(tmp_path, process_pool, seed):
    async with Database.open(tmp_path / "renown.db") as db:
        history, seen = History(db, process_pool, seed), set()
        for _ in range(60):
            await history.step()
            seen |= await history.check()
        statuses = {(await history.bout(n)).state.status for n in history.starts}
    assert len(seen) >= 5
    assert {Status.ENDED, Status.VOID} <= statuses
