"""What the presenters of all jousts share: a pass told briefly."""

from abc import abstractmethod
from typing import TypeVar

from bot.rules.account import Highlight
from bot.rules.fudge.chart import Shield
from bot.rules.joust import AnyJoust, JoustRules, Ties, opponent
from bot.ui.presenters.base import Names, Presenter
from bot.wording import number, pluralize

JoustT = TypeVar("JoustT", bound=AnyJoust)

_HELD = {
    Shield.CENTERED: "shield centered",
    Shield.LOWER: "shield lowered",
    Shield.RAISE: "shield raised",
    Shield.LEAN_RIGHT: "leaning right",
    Shield.LEAN_LEFT: "leaning left",
}
_WON_BY = {
    Highlight.UNHORSING: " by unhorsing",
    Highlight.CREST: " by taking the crest",
    Highlight.BROKEN_LANCE: " with a broken lance",
}


def bout_length(rules: JoustRules) -> str:
    level = ", and more if it is level" if rules.ties is Ties.EXTRA_PASS else ""
    return f"{pluralize(rules.passes, 'pass', 'passes')}{level}"


def winner_first(ridden: AnyJoust) -> tuple[int, int]:
    first = ridden.account().winner or 0
    return first, opponent(first)


class JoustPresenter(Presenter[JoustT]):
    @abstractmethod
    def why(self, ridden: JoustT, names: Names) -> str:
        """Explains the last pass in a line, with both rolls."""

    def progress(self, position: JoustT, number: int) -> str:
        passes = position.rules.passes
        if number > passes:
            return f"Pass {number}, to break the tie"
        return f"Pass {number} of {passes}"

    def injury(self, position: JoustT, seat: int) -> str:
        """How hurt a knight is, in a word or two."""
        return "hurt"

    def headline(self, ridden: JoustT, names: Names) -> str:
        """Who won the last pass."""
        account = ridden.account()
        if account.winner is None:
            return "An even pass"
        return f"{names[account.winner]} wins the pass{_WON_BY.get(account.highlight[0], '')}"

    def standing(self, position: JoustT, seat: int, name: str) -> str:
        """A knight's name, points so far, and any wound."""
        points = f" {number(position.scores[seat].points)}" if position.ridden else ""
        hurt = "" if position.knights[seat].unhurt else f" 🩸 {self.injury(position, seat)}"
        # A position shows a sharpened lance only once it has drawn blood.
        sharp = " 🗡️ sharpened" if getattr(position.knights[seat], "sharpened", False) else ""
        return f"**{name}**{points}{hurt}{sharp}"

    def part_in_pass(self, ridden: JoustT, seat: int, name: str) -> str:
        """How a knight stands after the last pass, and their picks in it or their fall."""
        rider, standing = ridden.account().riders[seat], self.standing(ridden, seat, name)
        if ridden.has_choices:
            return f"{standing} · {rider.lance.label} lance, {_HELD[rider.shield]}"
        return f"{standing} · unhorsed" if rider.falls else standing
