"""A player's prompt: how the bout stands, what they have locked, and one of its screens."""

from collections.abc import Mapping

import discord

from bot.rules.d20.melee.fight import Melee
from bot.rules.joust import Joust
from bot.service.bouts.notices import Speech
from bot.service.bouts.views import BoutView, SeatView
from bot.ui.bouts import screens, status
from bot.ui.bouts.result import speech_embeds
from bot.ui.card import GREY, Card
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.joust import JoustPresenter
from bot.ui.presenters.melee.brief import health, span
from bot.ui.presenters.melee.own_part import own_part
from bot.ui.presenters.melee.report import allies, summary
from bot.ui.text import channel_url
from bot.wording import signed


def prompt_card(view: SeatView, shown: screens.Screen) -> Card:
    bout = view.bout
    embed = discord.Embed(
        title=shown.title or _title(bout),
        description="\n".join([*_knights(view), "", *_orders(view), *shown.lines]),
        colour=shown.colour,
    )
    words = [Speech(name=view.rider.name, words=view.words)] if view.words else []
    # The picture goes in the first embed, which leaves the question next to its buttons.
    embeds = [*_last_pass(view), embed, *speech_embeds(words)]
    embeds[0].set_footer(text=status.caption(bout))
    embeds[0].url = channel_url(bout.guild_id, bout.channel_id)
    return Card(embeds[0], shown.rows, more_embeds=embeds[1:])


def _last_pass(view: SeatView) -> list[discord.Embed]:
    position, names = view.bout.position, status.shown_names(view.bout)
    if not (position.ridden and view.bout.status.live):
        return []
    presenter = presenter_for(position)
    if isinstance(position, Melee):
        rounds = [*view.earlier_rounds, position]
        title, text = span(rounds), "\n".join(own_part(rounds, view.seat, names))
    elif isinstance(position, Joust) and isinstance(presenter, JoustPresenter):
        account = position.account()
        went = "was even" if account.winner is None else f"went to {names[account.winner]}"
        title = f"Pass {position.ridden} {went}"
        text = presenter.why(position, names)
    return [discord.Embed(title=title, description=text, colour=GREY)]


def _orders(view: SeatView) -> list[str]:
    """Every screen shows these, as a tap on it may replace them."""
    if not view.may_pick:
        return []
    lines = [] if view.order is None else [f"🔒 Locked in: **{describe(view, view.order)}**"]
    if view.obstacle:
        lines.append(f"Your order cannot be ridden: {view.obstacle}.")
    return [*lines, *_standing_orders(view)]


def describe(view: SeatView, order: Mapping[str, object] | None) -> str:
    return presenter_for(view.bout.position).describe(order or {}, status.shown_names(view.bout))


def _title(bout: BoutView) -> str:
    """Names the passes that an order given now would cover."""
    position = bout.position
    first = position.ridden + 1
    last = min(position.ridden + bout.terms.rounds_per_order, position.rules.max_passes)
    several = isinstance(position, Melee) and last > first
    return f"Rounds {first}–{last}" if several else status.next_pass(bout)


def _knights(view: SeatView) -> list[str]:
    """Says who rides and how they stand, the player's own knight first."""
    bout, position = view.bout, view.bout.position
    presenter, names = presenter_for(position), status.shown_names(bout)

    def standing(seat: int) -> str:
        modifier = bout.riders[seat].modifier
        return (
            presenter.standing(position, seat, names[seat])
            if isinstance(presenter, JoustPresenter)
            else f"**{names[seat]}** {health(position.knights[seat])}"
        ) + (f" (GM {signed(modifier)})" if modifier else "")

    if isinstance(position, Melee) and len(names) > 2:
        lines = [f"Health: {standing(view.seat)}"]
        if side := allies(position, view.seat, names):
            lines.append(side)
        return [*lines, summary(position, names)] if position.ridden else lines
    both = standing(view.seat), standing(1 - view.seat)
    if isinstance(position, Melee):
        return [f"Health: {' · '.join(both)}"]
    return [f"Points: {' · '.join(both)}" if position.ridden else " against ".join(both)]


def _standing_orders(view: SeatView) -> list[str]:
    if view.repeat is not None and not view.bout.position.has_choices:
        return ["You ride every pass without being asked."]
    orders = [describe(view, order) for order in view.standing[1 if view.obstacle else 0 :]]
    if view.repeat is not None and (view.standing or not view.obstacle):
        always = describe(view, view.repeat)
        orders = [*(orders[:-1] if orders[-1:] == [always] else orders), f"always {always}"]
    if orders:
        more = ", and more in `/orders`" if len(orders) > 1 else ""
        waits = view.order is None and not view.obstacle
        return [f"{'Your orders' if waits else 'Then'}: {orders[0]}{more}."]
    if view.orders_cleared:
        return ["Your standing `/orders` were cleared."]
    return ["Your knight picks without waiting for you."] if view.on_their_own else []
