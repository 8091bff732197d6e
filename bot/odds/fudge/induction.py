"""Backward induction, from the last pass of a bout to the present one."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial

import numpy as np

from bot.odds.answers import Chances, Mix, ranked
from bot.odds.arrays import Floats
from bot.odds.fudge.meetings import PICKS
from bot.odds.fudge.passes import tabulate
from bot.odds.fudge.repertoire import Repertoires, Style
from bot.odds.fudge.stage import Stage, Step, alike
from bot.odds.fudge.standings import standing_layers, standing_of
from bot.rules.contest import MOST_PASSES
from bot.rules.fudge.chart import Pick
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.joust import SEATS, Ties

SETTLED = 1e-11
"""Extra passes are added until one more changes no chance by this much."""
USUAL_EXTRA_PASSES = 16
MOST_EXTRA_PASSES = 80
"""Equally good mixes can trade wins for draws without end, but by now the tail is nothing."""


class Induction:
    """The rest of a bout, laid out at once and solved when first asked."""

    def __init__(self, start: FudgeJoust, styles: Sequence[Style]) -> None:
        self._start, self._styles = start, styles
        self._repertoires = cache(partial(Repertoires, styles))
        self._table = table = tabulate(start.rules, start.knights)
        passes = max(start.rules.passes - start.ridden, 1)
        endless = start.rules.ties is Ties.EXTRA_PASS
        tracks = [
            table.woundings[s].layers(start.knights[s].wounds, passes, endless) for s in SEATS
        ]
        standings = standing_layers(standing_of(start), table.swings, passes)
        self._stages = [Stage(*layers) for layers in zip(*tracks, standings, strict=True)]
        self._verdicts = [
            stage.verdicts(start.rules, ridden)
            for ridden, stage in enumerate(self._stages, start=start.ridden)
        ]

    @cached_property
    def games(self) -> int:
        """About how many matrix games the solving takes."""
        *regular, extra = (int(np.isnan(wins[..., 0]).sum()) for wins in self._verdicts)
        return sum(regular) + extra * USUAL_EXTRA_PASSES

    def covers(self, position: FudgeJoust, styles: Sequence[Style]) -> bool:
        """Whether this is the same bout, played the same way, at the start or further on."""
        if styles != self._styles or _fixtures(position) != _fixtures(self._start):
            return False
        # The last stage stands for any extra pass, until the limit on passes comes into sight.
        further_on = self._start.ridden < position.ridden <= MOST_PASSES - MOST_EXTRA_PASSES
        in_time = further_on or position.ridden == self._start.ridden
        return in_time and self._stages[self._depth(position)].find(position) is not None

    def chances(self, position: FudgeJoust) -> Chances:
        depth = self._depth(position)
        return Chances.from_wins(*self._wins[depth][self._stages[depth].find(position)])

    def mixes(self, position: FudgeJoust) -> tuple[Mix[Pick], ...]:
        depth = self._depth(position)
        stage, onward = self._stages[depth], min(depth + 1, len(self._stages) - 1)
        place = list(np.array([stage.find(position)]).T)
        payoffs = Step(self._table, stage, self._stages[onward], place).payoffs(self._wins[onward])
        shares = self._repertoires(standing_of(position)[1:]).shares(payoffs[0])
        return tuple(ranked(dict(zip(PICKS, own.tolist(), strict=True))) for own in shares)

    def _depth(self, position: FudgeJoust) -> int:
        return min(position.ridden - self._start.ridden, len(self._stages) - 1)

    @cached_property
    def _wins(self) -> list[Floats]:
        """For each stage, `[*position, seat]`."""
        wins = [self._extra_passes()]
        for depth in reversed(range(len(self._stages) - 1)):
            wins.append(self._solver(depth, depth + 1)(wins[-1]))
        return wins[::-1]

    def _extra_passes(self) -> Floats:
        """The last stage leads to itself. Each turn allows one more pass before a draw."""
        last = len(self._stages) - 1
        wins = self._stages[last].verdicts(self._start.rules, MOST_PASSES)
        if not np.isnan(self._verdicts[last]).any():
            return wins
        solve = self._solver(last, last)
        for _ in range(min(MOST_EXTRA_PASSES, MOST_PASSES - self._start.ridden - last)):
            before, wins = wins, solve(wins)
            if np.abs(wins - before).max() < SETTLED:
                break
        return wins

    def _solver(self, depth: int, onward: int) -> Callable[[Floats], Floats]:
        """From the wins of the onward stage to those of this one."""
        stage, verdicts = self._stages[depth], self._verdicts[depth]
        going = np.isnan(verdicts[..., 0])
        positions = going.nonzero()
        step = Step(self._table, stage, self._stages[onward], positions)
        crests = np.array([2 * first + second for _, first, second in stage.standings.examples])
        by_crests = alike(crests[positions[-1]])

        def solve(onward_wins: Floats) -> Floats:
            payoffs = step.payoffs(onward_wins)
            solved = np.empty((len(payoffs), len(SEATS)))
            for code, group in by_crests.items():
                solved[group] = self._repertoires((code > 1, code % 2 > 0)).wins(payoffs[group])
            wins = verdicts.copy()
            wins[going] = solved
            return wins

        return solve


def _fixtures(position: FudgeJoust) -> object:
    """What no pass changes."""
    knights = [knight.but(wounds=(), crest=True, fudge_points=0) for knight in position.knights]
    return position.rules, knights
