"""The two usual ways to get these odds, for `odds.py` to time the engine against.

Both are given a fair start: the 25 meetings in place of 900 pairs of picks, a memo for each part
of a pass, and no more of a wound track than its penalty before a pass that must be the last.
"""

from collections import Counter
from functools import cache

import icepool
import numpy as np
from scipy.optimize import linprog

from bot.odds.dice import faces
from bot.odds.fudge.meetings import MEETINGS
from bot.rules.fudge import strike, wounds
from bot.rules.joust import SEATS, Ties
from tests.odds.plain_joust import PlainJoust, State, worst

WORTH = {0: 1.0, None: 0.5, 1: 0.0}


def trimmed(rules, state):
    if rules.ties is Ties.DRAW and state.ridden + 1 == rules.passes:
        return state._replace(tracks=tuple(map(worst, state.tracks)))
    return state


def best_by_linprog(position):
    """The first knight's expected score under best play, for a bout without extra passes."""
    joust = PlainJoust(position)

    @cache
    def worth(state):
        if not isinstance(state, State):
            return WORTH[state.winner]
        if (same := trimmed(joust.rules, state)) != state:
            return worth(same)
        meetings = joust.meetings(state)
        payoffs = np.zeros(len(MEETINGS))
        for meeting in np.unique(meetings).tolist():
            payoffs[meeting] = sum(p * worth(s) for s, p in joust.onward(state, meeting).items())
        game = payoffs[meetings] + 1
        rows, columns = game.shape
        return 1 / linprog(np.ones(rows), A_ub=-game.T, b_ub=-np.ones(columns)).fun - 1

    return worth(joust.start)


def random_by_icepool(position):
    """Each knight's chance to win, for a bout without extra passes."""
    model = IcepoolJoust(position)
    passes = position.rules.passes - position.ridden
    ends = icepool.Die([("on", *model.start)]).map(model.ride, star=False, repeat=passes)
    return [float(ends.probability(("over", seat))) for seat in SEATS]


class IcepoolJoust(PlainJoust):
    """Models a bout as an icepool die whose faces are ("on", *state) or ("over", winner)."""

    def __init__(self, position):
        super().__init__(position)
        self.clash_die, self.track_die = cache(self.clash_die), cache(self.track_die)
        self.after_wounds = cache(self.after_wounds)

    def ride(self, bout):
        if bout[0] == "over":
            return bout
        _, ridden, lead, crests, tracks = bout

        def after_clash(clash):
            fallen, gain, lost, *harms = clash
            if outcome := self.foregone(ridden + 1, lead + gain, None if fallen < 0 else fallen):
                return ended(outcome)
            worn = (crests[0] and not lost[0], crests[1] and not lost[1])
            return self.after_wounds(ridden + 1, lead + gain, worn, tracks, *harms)

        return self.clash_die(crests, tuple(map(worst, tracks))).map(after_clash, star=False)

    def clash_die(self, crests, tracks):
        throws = len(faces(strike.FUDGE_DIE)) ** (2 * self.rules.fudge_dice)
        weights = Counter()
        for meeting, pairs in Counter(self.meetings(State(0, 0, crests, tracks)).flat).items():
            splinters = tuple(strike.can_splinter(pick.lance) for pick in MEETINGS[meeting][::-1])
            for (fallen, *rest), chance in self.clashes(meeting, tracks).items():
                clash = (-1 if fallen is None else fallen, *rest, splinters)
                weights[clash] += pairs * round(chance * throws)
        return icepool.Die(weights)

    def track_die(self, *harm):
        throws = len(faces(strike.INJURY_DIE)) * len(faces(strike.INJURY_DAMAGE))
        return icepool.Die({track: round(p * throws) for track, p in self.tracks_after(*harm)})

    def after_wounds(self, ridden, lead, crests, tracks, damage, splinters):
        def judged(*after):
            if outcome := self.verdict(ridden, lead, tuple(map(wounds.can_ride, after)), None):
                return ended(outcome)
            return ("on", *trimmed(self.rules, State(ridden, lead, crests, after)))

        dice = (self.track_die(s, tracks[s], damage[s], splinters[s]) for s in SEATS)
        return icepool.map(judged, *dice, star=False)


def ended(outcome):
    return ("over", -1 if outcome.winner is None else outcome.winner)
