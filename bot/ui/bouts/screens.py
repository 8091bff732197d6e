"""The screens of a prompt. Each asks one thing, with at most eight buttons."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.odds.squire import has_odds
from bot.rules.d20.melee.fight import Melee
from bot.rules.fudge import wounds
from bot.rules.fudge.joust import FudgeJoust
from bot.service.bouts.views import SeatView
from bot.ui.bouts import actions, status
from bot.ui.bouts.actions import pick_custom_id, seat_custom_id
from bot.ui.bouts.choices import Draft, menu_rows
from bot.ui.card import BLUE, GREEN, GREY, RED, Component, Row, button, in_rows
from bot.ui.presenters.base import Menu
from bot.ui.text import escape_markdown, format_time
from bot.wording import pluralize, signed


class Screen(NamedTuple):
    lines: Sequence[str]
    rows: Sequence[Row] = ()
    colour: int = BLUE
    title: str | None = None
    """In place of the number of the coming pass."""


def current(view: SeatView) -> Screen:
    """The screen that a prompt opens on."""
    if view.rider.offers:
        return _wound(view)
    if not view.may_pick:
        return _idle(view)
    if view.order is not None:
        return _locked(view)
    return choice(Draft(view))


def choice(draft: Draft) -> Screen:
    """Asks for the next part of an order."""
    view = draft.view
    if (menu := draft.menu) is None:
        lines = ["There is nothing to pick: the dice and your sheet decide.", *_time_left(view)]
        return Screen(lines, [[_ride(view, True), _ride(view, False)], _words_and_more(view)])
    lines = [
        f"Your {key}: **{escape_markdown(option.label)}** ({option.in_full})."
        for key, option in draft.options
    ]
    lines.append(" ".join(filter(None, [f"**{menu.instruction}**", menu.about])))
    if draft.repeat:
        lines.append("Unless it is a spell, this order repeats until you give another.")
    if draft.then(menu, menu.options[0]).menu is None:
        lines.append(_warning(view))
    if draft.options:
        controls = [button("Back", draft.back().custom_id)]
    elif draft.repeat or view.order is not None:
        controls = [_back(view)]
    else:
        controls = _words_and_more(view)
    lines += [*_habits(view, menu), *([] if draft.options else _time_left(view))]
    return Screen(lines, [*menu_rows(draft, menu), controls])


def _warning(view: SeatView) -> str:
    what = "The blows fall" if isinstance(view.bout.position, Melee) else "The pass is ridden"
    return f"Your next tap locks in. {what} as soon as {_all_have(view)}."


def _all_have(view: SeatView) -> str:
    return "you both have" if len(view.bout.riders) == 2 else "everyone has"


def _habits(view: SeatView, menu: Menu) -> list[str]:
    if not (menu.answers and view.opposing_picks):
        return []
    name = status.shown_names(view.bout)[1 - view.seat]
    seen = [str(pick[menu.answers]).replace("_", " ") for pick in view.opposing_picks]
    which = f"{menu.answers}s, newest first" if len(seen) > 1 else menu.answers
    return [f"{name}'s last {which}: **{', '.join(seen)}**."]


def _time_left(view: SeatView) -> list[str]:
    bout = view.bout
    if bout.paused:
        return [status.waiting_for(bout)]
    is_due = bout.deadline and view.rider.awaited
    return [f"⏳ Due <t:{bout.deadline:.0f}:R>."] if is_due else []


def _locked(view: SeatView) -> Screen:
    """Nothing redraws it when the pass is ridden, so its words must hold afterwards too."""
    if view.bout.position.has_choices:
        lines = [f"You can change it until {_all_have(view)} locked in."]
        change = button("Change", Draft(view).custom_id)
    else:
        lines, change = [], _ride(view, repeat=view.repeat is None)
    if view.bout.paused:
        lines.append("Nothing happens while the GM has the bout paused.")
    return Screen(lines, [[change, *_words_and_more(view)]], GREEN)


def after_typing(view: SeatView) -> Screen:
    """It has no controls once nobody else is awaited, because the pass is then ridden."""
    if view.waits_for_others:
        return current(view)
    return Screen([status.link(view.bout)], colour=GREEN)


def _ride(view: SeatView, repeat: bool) -> Component:
    leads = repeat and view.order is None
    return button(
        "Ride the bout" if repeat else "Ride one pass",
        Draft(view, repeat).custom_id,
        ButtonStyle.success if leads else ButtonStyle.secondary,
    )


def _words_and_more(view: SeatView) -> list[Component]:
    first = (
        button("I'm back", seat_custom_id(actions.COME_BACK, view), ButtonStyle.primary)
        if view.on_their_own
        else button("Add words", seat_custom_id(actions.ADD_WORDS, view))
    )
    return [first, button("More", seat_custom_id(actions.MORE, view))]


def _back(view: SeatView) -> Component:
    return button("Back", seat_custom_id(actions.REDRAW, view))


def _concede(view: SeatView) -> Component:
    return button("Concede", seat_custom_id(actions.CONCEDE, view))


def _idle(view: SeatView) -> Screen:
    bout = view.bout
    line = status.waiting_for(bout) if bout.status.live else "The bout is over."
    rows = [[_concede(view)]] if view.may_concede else []
    return Screen([line], rows, GREY, "Nothing is wanted of you now")


def more(view: SeatView) -> Screen:
    offered = list(_more_buttons(view))
    lines = [f"**{label}** {does}." for label, does, _ in offered]
    buttons = [button(label, custom_id) for label, _, custom_id in offered]
    rules = button("How to play", actions.HOW_TO_PLAY.id(view.bout.guild_id, view.bout.id))
    return Screen(lines, in_rows([*buttons, rules, _back(view)]))


def _more_buttons(view: SeatView) -> Iterator[tuple[str, str, str]]:
    """Yields each button's label, what it does, and its id."""
    position = view.bout.position
    if position.has_choices and has_odds(position):
        yield "Ask the squire", "suggests a pick", seat_custom_id(actions.ASK_SQUIRE, view)
    if position.has_choices:
        trust = pick_custom_id(actions.TRUST, view)
        yield "Trust my knight", "locks in your knight's own choice", trust
    if isinstance(position, Melee):
        repeat = Draft(view, repeat=True).custom_id
        yield "Repeat an order", "gives one order for the whole fight", repeat
    if view.on_their_own:
        yield "Add words", "adds your own story", seat_custom_id(actions.ADD_WORDS, view)
    yield "Concede", "gives up the bout", seat_custom_id(actions.CONCEDE, view)


def squire(view: SeatView, advice: str, pick: Mapping[str, str]) -> Screen:
    draft = Draft.read(view, False, ",".join(pick.values()))
    names = ", ".join(option.label.lower() for _, option in draft.options)
    take = button(f"Lock in {names}", draft.custom_id, ButtonStyle.success)
    return Screen([f"**Your squire says:** {advice}"], [[take, _back(view)]])


def concession(view: SeatView, scores: bool, is_champion: bool) -> Screen:
    sides = view.bout.position.sides
    cost = "It counts as a loss" if scores else "Nothing goes into the standings"
    if sides.count(sides[view.seat]) > 1:
        cost = "You are out for good, and win or lose with your side"
    question = f"Concede for **{escape_markdown(view.rider.name)}**? {cost}."
    if is_champion and scores and view.bout.terms.for_title:
        question += f" Your title goes to {escape_markdown(view.bout.names[1 - view.seat])}."
    elif is_champion:
        question += " It does not pass your title on."
    confirm = seat_custom_id(actions.CONFIRM_CONCEDE, view)
    return Screen(
        [question], [[button("Yes, concede", confirm, ButtonStyle.danger), _back(view)]], RED
    )


def _wound(view: SeatView) -> Screen:
    bout, keep = view.bout, "Keep it"
    if view.may_pick:
        lines = [*_cost_of_wound(view), "Spend it on this wound now, or keep it for a later one."]
        lines += _time_left(view)
    else:
        line = "Your new wound will outlast this bout. A Fudge point makes it a scratch."
        when = "The offer stands until"
        if view.rider.awaited:
            line = "A Fudge point makes your new wound a scratch, and keeps you in the bout."
            when, keep = "I will spend it for you", "Keep it and retire"
        until = f" {when} {format_time(bout.deadline)}." if bout.deadline else ""
        lines = [f"You: {status.condition(bout, view.seat)}", line + until]
    buttons = list(spending_buttons(view, keep))
    return Screen(lines, in_rows(buttons), RED, "Spend a Fudge point?")


def _cost_of_wound(view: SeatView) -> Iterator[str]:
    position = view.bout.position
    if isinstance(position, FudgeJoust):
        knight = position.knights[view.seat]
        treated = position.lessened(view.seat, view.rider.offers[0]).knights[view.seat]
        now, then = wounds.penalty(knight.wounds), wounds.penalty(treated.wounds)
        yield f"You are **{knight.wounds[-1].label}**: {signed(now)} on every roll."
        left = f"leaving you at {signed(then)}" if then else "with no penalty"
        points = pluralize(knight.fudge_points, "Fudge point")
        yield f"You have {points}. Spending one makes the new wound a scratch, {left}."


def spending_buttons(view: SeatView, keep: str) -> Iterator[Component]:
    """Yields a button for each wound that a Fudge point can lessen, and one labelled `keep`."""
    offers = view.rider.offers
    for cause in offers:
        label = "Spend a Fudge point" + (f": {cause}" if len(offers) > 1 else "")
        yield button(label, seat_custom_id(actions.SPEND, view, cause), ButtonStyle.primary)
    if offers:
        yield button(keep, seat_custom_id(actions.KEEP_POINT, view))
