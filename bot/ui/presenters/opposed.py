"""The presenter for the opposed joust: the wording of its table, prompts and results."""

from collections.abc import Iterator

from bot.files.bands import spans
from bot.rules.contest import POINTS_FOR_A_WIN, Ending
from bot.rules.joust import SEATS, opponent
from bot.rules.opposed.joust import OpposedJoust
from bot.rules.opposed.sheet import DICE_KEY, Band, OpposedRules
from bot.ui.presenters.base import Names, Section, format_terms
from bot.ui.presenters.joust import JoustPresenter, bout_length
from bot.ui.text import escape_markdown
from bot.wording import join_words, number, pluralize, signed

_TIE_BREAK = "In an extra pass, any higher roll wins the bout."


class OpposedPresenter(JoustPresenter[OpposedJoust]):
    choose_label = "Ride"

    def arithmetic(self, ridden: OpposedJoust, names: Names) -> list[Section]:
        return [Section(names[seat], list(_lines(ridden, seat))) for seat in SEATS]

    def why(self, ridden: OpposedJoust, names: Names) -> str:
        first = int(ridden.margin(1) > 0)
        rolls = (f"{names[first]} rolled {_roll(ridden, first)}", _roll(ridden, opponent(first)))
        told = f"{rolls[0]}, against {names[opponent(first)]}'s {rolls[1]}."
        if band := ridden.band(first):
            told += f" By {ridden.margin(first)}: {_name(band)}."
        if ridden.broke_the_tie is not None:
            return f"{told} {_TIE_BREAK}"
        if band or not (ridden.margin(first) and ridden.rules.bands):
            return told
        return f"{told} It takes a margin of {ridden.rules.bands[0].least} to win a pass."

    def exceptions(self, ridden: OpposedJoust) -> list[str]:
        return [_TIE_BREAK] if ridden.ridden > ridden.rules.passes else []

    def condition(self, position: OpposedJoust, seat: int) -> str:
        edge = position.knights[seat].edge
        return f"edge {signed(edge)}" if edge else "fresh"

    def standing(self, position: OpposedJoust, seat: int, name: str) -> str:
        has_edge = position.knights[seat].edge and not position.outcome
        edge = f" ({self.condition(position, seat)})" if has_edge else ""
        return super().standing(position, seat, name) + edge

    def introduce(self, position: OpposedJoust, seat: int) -> str:
        return f"joust bonus {signed(position.knights[seat].joust_bonus)}"

    def verdict(self, position: OpposedJoust, names: Names) -> str:
        outcome = position.outcome
        if outcome and outcome.ending is Ending.POINTS and position.broke_the_tie is not None:
            return f"{names[position.broke_the_tie]} wins the tie-break"
        return super().verdict(position, names)

    def terms(self, rules: OpposedRules) -> list[str]:
        length = bout_length(rules)
        limit = f" The first to break {pluralize(rules.lances, 'lance')} wins."
        return [f"Opposed rolls of {rules.dice}: {length}.{limit if rules.lances else ''}"]

    def how_to_play(self, position: OpposedJoust) -> list[Section]:
        rules = position.rules
        limit = f"So does breaking {pluralize(rules.lances, 'lance')}. " if rules.lances else ""
        passes = pluralize(rules.passes, "pass", "passes")
        lines = [
            f"Both knights roll {rules.dice}, and add their joust bonus and edge.",
            "**The chart** says what the margin does for the higher roller.",
            "Edges add up, and last to the end of the bout.",
            f"Unhorsing wins at once. {limit}After {passes} the most broken lances win.",
            f"Each lance is a point, and the winner takes {POINTS_FOR_A_WIN} more.",
        ]
        return [Section("A pass", lines)]

    def chart(self, position: OpposedJoust) -> list[Section]:
        return [Section("By the margin", self.table(position.rules))]

    def table(self, rules: OpposedRules) -> list[str]:
        told = ["an even pass", *(f"{_name(band)}: {_effects(band)}" for band in rules.bands)]
        return list(map("**{}** {}".format, spans(rules.bands), told))


def _name(band: Band) -> str:
    return f"“{escape_markdown(band.name)}”"


def _effects(band: Band) -> str:
    effects = {
        "unhorses": band.unhorsed,
        "breaks a lance": band.lance,
        f"gains {signed(band.edge)} edge": band.edge and not band.unhorsed,
    }
    return join_words([told for told, has in effects.items() if has] or ["wins the pass"], "and")


def _lines(ridden: OpposedJoust, seat: int) -> Iterator[str]:
    turn = ridden.last_pass[seat]
    terms = {"joust bonus": turn.knight.joust_bonus, "edge": turn.knight.edge, "GM": turn.modifier}
    sums = filter(None, [f"{ridden.rules.dice} {turn.dice[DICE_KEY]}", format_terms(terms)])
    yield f"🎲 Roll {number(turn.result.roll)} ({', '.join(sums)})"
    if (margin := ridden.margin(seat)) > 0:
        band = ridden.band(seat)
        result = f"{_name(band)}, which {_effects(band)}" if band else "in no band"
        yield f"🎯 Margin {margin}: {result}"


def _roll(ridden: OpposedJoust, seat: int) -> str:
    turn = ridden.last_pass[seat]
    causes = {"edge": turn.knight.edge, "from the GM": turn.modifier}
    parts = [f"{signed(by)} {cause}" for cause, by in causes.items() if by]
    return number(turn.result.roll) + (f", with {join_words(parts, 'and')}" if parts else "")
