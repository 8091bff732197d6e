"""The cards that a bout posts in its channel, and its result by DM."""

from collections.abc import Collection, Sequence

import discord
from discord import ButtonStyle

from bot.rules.contest import AnyContest, Ending
from bot.rules.d20.joust import D20Joust
from bot.rules.d20.melee.fight import Melee
from bot.rules.joust import Joust, opponent
from bot.service.bouts.notices import BoutNews, BoutOpened, GmWanted, PassRidden, Speeches
from bot.service.bouts.views import BoutView, SeatView
from bot.service.knights.practice import LADDER
from bot.store.bout_models import Status
from bot.ui.bouts import actions, result, round_pages, screens, spells, status
from bot.ui.card import (
    BLUE,
    GOLD,
    GREY,
    MAX_EMBEDS_LENGTH,
    Card,
    Component,
    add_section,
    button,
    in_rows,
)
from bot.ui.knights.actions import GRANT_BOUT_FAME, PRACTISE
from bot.ui.presenters.base import result_emoji
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.melee.brief import span
from bot.ui.spectators import spectator_rows
from bot.ui.text import channel_url, clip, escape_markdown, escape_names_within, mention

_ROOM_FOR_NAMES = 3500
_SEAL_SHOWN = 12
_ENDINGS_BETWEEN_PASSES = (Ending.CONCESSION, Ending.RULING)


def opening_card(notice: BoutOpened) -> Card:
    bout, position = notice.bout, notice.bout.position
    presenter = presenter_for(position)
    embed = discord.Embed(title=f"The {presenter.noun} begins")
    if len(bout.riders) > status.MAX_NAMED:
        embed.description = ", ".join(escape_names_within(bout.names, _ROOM_FOR_NAMES))
    else:
        for seat, name in enumerate(status.shown_names(bout)):
            about = [presenter.introduce(position, seat), status.condition(bout, seat)]
            add_section(embed, name, [line[:1].upper() + line[1:] for line in about])
    # A mention is what brings a player into a new thread.
    card = _card_with_status(embed, bout, calls=range(len(bout.riders)), commits=True)
    card.rows = [*card.rows, *spectator_rows(bout)]
    return card


def pass_card(notice: PassRidden) -> Card:
    bout = notice.bout
    # A mention tells the end to those who get no DMs, and brings the others back to the channel.
    calls = () if bout.status.live else range(len(bout.riders))
    speeches = result.speech_embeds(notice.speeches)
    embed, dice = _last_pass(bout, notice.earlier, MAX_EMBEDS_LENGTH - sum(map(len, speeches)))
    rows = in_rows([*_buttons(bout), dice], rows=2)
    return Card(embed, rows, *_mentions(bout, calls), more_embeds=speeches)


def _last_pass(
    bout: BoutView, earlier: Sequence[AnyContest], room: int
) -> tuple[discord.Embed, Component]:
    """Tells the last pass, or the rounds that one order covered, with the button for their dice."""
    lines = [status.waiting_for(bout)] if bout.status.live else _ending(bout)
    embed = discord.Embed(description="\n".join(lines), colour=BLUE if bout.status.live else GOLD)
    if isinstance(bout.position, Joust):
        embed.set_footer(text=status.pass_caption(bout))
        result.tell_pass(embed, bout, room)
        return embed, result.dice_button(bout, bout.position.ridden)
    rounds = [each for each in (*earlier, bout.position) if isinstance(each, Melee)]
    embed.set_footer(text=f"{status.caption(bout)} · {span(rounds)}")
    round_pages.tell_rounds(embed, bout, rounds, room)
    return embed, round_pages.dice_button(bout, rounds, bout.commitment, "Show the dice")


def _ending(bout: BoutView) -> list[str]:
    return [*status.title_lines(bout), status.points_line(bout), *status.open_offers(bout)]


def _verdict(bout: BoutView) -> tuple[str, str]:
    """The title and text of a result that is told without a pass."""
    verdict = presenter_for(bout.position).verdict(bout.position, status.shown_names(bout))
    return f"{result_emoji(bout.position)} Result", "\n".join([f"**{verdict}**", *_ending(bout)])


def ended_card(view: SeatView) -> Card:
    """A player's own result, with the last pass or rounds if those decided it."""
    bout, position = view.bout, view.bout.position
    buttons = [*screens.spending_buttons(view, keep="Keep it"), *_buttons(bout, in_dm=True)]
    ending = position.outcome and position.outcome.ending
    if position.ridden and ending not in _ENDINGS_BETWEEN_PASSES:
        embed, dice = _last_pass(bout, view.earlier_rounds, MAX_EMBEDS_LENGTH)
        buttons.append(dice)
    else:
        embed = discord.Embed(colour=GOLD).set_footer(text=status.caption(bout))
        embed.title, embed.description = _verdict(bout)
    embed.url = channel_url(bout.guild_id, bout.channel_id)
    return Card(embed, in_rows(buttons, rows=3))


def speeches_card(notice: Speeches) -> Card:
    first, *rest = result.speech_embeds(notice.speeches)
    return Card(first, more_embeds=rest)


def news_card(notice: BoutNews) -> Card:
    embed = discord.Embed(description=escape_markdown(notice.text) or None)
    return _card_with_status(embed, notice.bout, notice.calls, commits=notice.reseeded)


def gm_card(notice: GmWanted) -> Card:
    bout, position = notice.bout, notice.bout.position
    orders = [position.order_type.parse(order) for order in notice.orders]
    embed = discord.Embed(title="For the GM", description=escape_markdown(notice.text) or None)
    add_section(
        embed, "Spells", presenter_for(position).gm_request(orders, status.shown_names(bout))
    )
    card, at = _card_with_status(embed, bout), (bout.guild_id, bout.id)
    choices: list[Component] = []
    if orders:
        how = "Press **Enter effect** for each fighter that a spell affects, then **Continue**."
        add_section(embed, "What to do", [how])
        choices += spells.ruling_buttons(*at, bout.revision)
    for seat in notice.gone:
        name = clip(bout.names[seat], 20)
        choices.append(button(f"Withdraw {name}", actions.GM_WITHDRAW.id(*at, seat)))
        choices.append(button(f"Run {name} as an NPC", actions.GM_TAKE_OVER.id(*at, seat)))
    card.rows = [*in_rows(choices, rows=4), *card.rows]
    card.calls_gm = True
    return card


def _card_with_status(
    embed: discord.Embed, bout: BoutView, calls: Collection[int] = (), commits: bool = False
) -> Card:
    if bout.status is Status.VOID:
        embed.colour = discord.Colour(GREY)
        add_section(embed, "Void", ["Nothing of this bout counts."])
    elif bout.status is Status.ENDED:
        embed.colour = discord.Colour(GOLD)
        title, text = _verdict(bout)
        add_section(embed, title, text.splitlines())
    else:
        embed.colour = discord.Colour(BLUE)
        coming = f": {status.next_pass(bout).lower()}" if bout.status is Status.PICKING else ""
        add_section(embed, f"Next{coming}", [status.waiting_for(bout)])
    embed.set_footer(text=status.caption(bout))
    buttons = _buttons(bout)
    if commits:
        sealed = f"Sealed as `{bout.commitment[:_SEAL_SHOWN]}`, before any is rolled."
        add_section(embed, "The dice", [sealed])
    if commits or not bout.status.live:
        buttons.append(result.dice_button(bout))
    return Card(embed, in_rows(buttons, rows=1), *_mentions(bout, calls))


def _mentions(bout: BoutView, calls: Collection[int]) -> tuple[str | None, list[int]]:
    """Returns the mentions and the ids to ping. Players whom DMs miss are told what to press."""
    wanted = [r for r in bout.riders if r.unreachable and (r.awaited or r.offers)]
    told = dict.fromkeys(rider.player_id for rider in wanted if rider.player_id)
    called = (bout.riders[seat].player_id for seat in calls if not bout.riders[seat].bystander)
    others = dict.fromkeys(player for player in called if player and player not in told)
    lines = [" ".join(map(mention, others))] if others else []
    if told:
        lines.append(f"{' '.join(map(mention, told))} Press **{_prompt_label(bout)}** below.")
    return "\n".join(lines) or None, [*others, *told]


def _prompt_label(bout: BoutView) -> str:
    if bout.status is Status.WAITING_FOR_GM:  # Their orders are in, but they may still concede.
        return "For players"
    choosing = bout.status is Status.PICKING
    return presenter_for(bout.position).choose_label if choosing else "Spend a Fudge point"


def _beat_a_practice_knight(bout: BoutView) -> int | None:
    """The id of a knight who has won a practice joust, if this is one."""
    end = bout.position
    winner = end.outcome.winner if end.outcome else None
    if not isinstance(end, Joust) or winner is None or bout.names[opponent(winner)] not in LADDER:
        return None
    return bout.riders[winner].knight_id


def _buttons(bout: BoutView, in_dm: bool = False) -> list[Component]:
    at, buttons = (bout.guild_id, bout.id), []
    has_players = any(rider.player_id for rider in bout.riders)
    wanted = bout.status.live or any(rider.offers for rider in bout.riders)
    if has_players and wanted and not in_dm:
        gms_turn = bout.status is Status.WAITING_FOR_GM
        style = ButtonStyle.secondary if gms_turn else ButtonStyle.primary
        buttons.append(button(_prompt_label(bout), actions.SHOW_PROMPT.id(*at), style))
    if bout.status is Status.ENDED and has_players and bout.terms.tourney_id is None:
        if bout.position.ridden_on():
            buttons.append(button("Ride on", actions.RIDE_ON.id(*at), ButtonStyle.success))
        if len(bout.riders) == 2:
            buttons.append(button("Rematch", actions.REMATCH.id(*at), ButtonStyle.primary))
        if (climber := _beat_a_practice_knight(bout)) is not None and bout.ladder != len(LADDER):
            practise = PRACTISE.id(bout.guild_id, climber, bout.terms.home_channel_id)
            buttons.append(button("Next opponent", practise, ButtonStyle.success))
    if _may_win_fame(bout) and not in_dm:
        buttons.append(button("Grant fame", GRANT_BOUT_FAME.id(*at)))
    if not bout.status.live:
        buttons.append(button("Download", actions.DOWNLOAD.id(*at)))
    return buttons


def _may_win_fame(bout: BoutView) -> bool:
    """Whether this is a won d20 joust, other than a player's friendly or a tourney's bout."""
    terms, outcome = bout.terms, bout.position.outcome
    won = bout.status is Status.ENDED and outcome is not None and outcome.winner is not None
    in_earnest = terms.tourney_id is None and not terms.is_friendly_challenge
    return won and in_earnest and isinstance(bout.position, D20Joust)
