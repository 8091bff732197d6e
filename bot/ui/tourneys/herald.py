"""The herald's posts in a tourney's channel: players' results, recaps, and finals pass by pass."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import discord

from bot.rules.d20.melee.fight import Melee
from bot.rules.joust import Joust
from bot.rules.tourney import Stage, TourneyProgress, TourneyState, outlook, table
from bot.rules.tourney.programme import ROUNDS_OF_A_DUEL_IN_A_POST
from bot.service.bouts.views import BoutView
from bot.service.tourneys.herald import LINES_IN_A_POST
from bot.service.tourneys.herald_views import PassesView, RecapView, UpcomingView
from bot.service.tourneys.views import MatchView
from bot.store.tourney_models import LEADERS, Fixture, LoadedTourney, Phase
from bot.ui import drawings
from bot.ui.bouts import result, round_pages, status
from bot.ui.card import BLUE, GOLD, GREEN, MAX_EMBEDS_LENGTH, Card, Row, add_section
from bot.ui.odds import percent
from bot.ui.presenters.base import result_emoji
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.joust import JoustPresenter
from bot.ui.presenters.melee import brief
from bot.ui.spectators import spectator_rows
from bot.ui.text import clip, escape_markdown
from bot.ui.tourneys import lines
from bot.ui.tourneys.announcements import with_pings
from bot.ui.tourneys.card import add_rest, page_buttons, tourney_embed
from bot.wording import join_words, pluralize

_MAX_LINE_FOR_A_PASS = 140
_ROOM_FOR_UPCOMING = 500
_BYES_IN_A_LINE = 3
_SUPPOSING = "*If all stay this fit, ride their best or by habit, and spend no Fudge point.*"
_SUPPOSING_WITHOUT_PICKS = "*If all stay this fit.*"


def results_card(loaded: LoadedTourney, ended: Sequence[MatchView]) -> Card:
    embed = tourney_embed(loaded.record, "news from the lists")
    _add_results(embed, loaded, ended)
    return with_pings(Card(embed), _players_who_did_not_ride(loaded, ended))


def _players_who_did_not_ride(
    loaded: LoadedTourney, ended: Sequence[MatchView]
) -> list[int | None]:
    """They would otherwise miss a bye or a walkover."""
    unridden = [v.fixture.match for v in ended if v.fixture.staged or v.fixture.match.is_bye]
    knights = (loaded.entrants[knight] for match in unridden for knight in match.knights)
    return [knight.player_id for knight in knights if not knight.withdrawn]


def _add_results(embed: discord.Embed, loaded: LoadedTourney, ended: Sequence[MatchView]) -> None:
    for title, views in groupby(ended, lambda view: view.fixture.match.title):
        add_section(embed, title, [lines.match_line(loaded, view) for view in views])


def _pairing_line(loaded: LoadedTourney, fixture: Fixture, upcoming: UpcomingView | None) -> str:
    if upcoming and upcoming.match == fixture.match:
        return f"⏳ **{lines.matchup(loaded, fixture.match)}**, <t:{upcoming.at:.0f}:R>"
    return f"{'•' if fixture.match.result else '⏳'} {lines.matchup(loaded, fixture.match)}"


def recap_card(loaded: LoadedTourney, view: RecapView, upcoming: UpcomingView | None) -> Card:
    """Tells a round. With very long names it lists fewer bouts, to stay within Discord's limit."""
    embeds = (_recap(loaded, view, upcoming, most) for most in range(LINES_IN_A_POST, 0, -1))
    card = Card(next(e for e in embeds if len(e) <= MAX_EMBEDS_LENGTH), [page_buttons(loaded)])
    if upcoming:
        card.rows = [*card.rows, *_backing_rows(upcoming)]
    if upcoming and view.post.round is None:  # No prompt tells them that a paced tourney is on.
        return with_pings(card, (knight.player_id for knight in loaded.entrants.values()))
    missed = _players_who_did_not_ride(loaded, view.results)
    return with_pings(card, missed) if view.post.pings else card


def _recap(
    loaded: LoadedTourney, view: RecapView, upcoming: UpcomingView | None, most: int
) -> discord.Embed:
    round, then = view.post.round, view.recap.then
    title = min((m.title for m in loaded.state.matches if m.round == round), default="the draw")
    embed = tourney_embed(loaded.record, f"{title.lower()} recap" if round else title)
    standing = [_standing(loaded, view, then)] if then else []
    embed.description = "\n".join([*_upset(view), *standing])
    if round is None:
        embed.description += _byes(loaded, most * _BYES_IN_A_LINE)
    results = view.results[:most]
    _add_results(embed, loaded, results)
    add_rest(embed, len(view.recap.results) - len(results))
    if then and round and round.stage is Stage.TABLE:
        ranked = table(then)
        leaders = ranked.rows[: max(LEADERS, ranked.cut)]
        add_section(embed, "The table", [lines.placing(loaded, row) for row in leaders])
    if loaded.record.phase is Phase.CANCELLED:
        return embed
    titles = list(dict.fromkeys(fixture.match.title for fixture in loaded.fixtures.values()))
    first = [loaded.fixtures[upcoming.match.key]] if upcoming else []
    rest = [fixture for fixture in view.pairings if fixture not in first][: most - len(first)]
    pairings = first + sorted(rest, key=lambda fixture: titles.index(fixture.match.title))
    for title, coming in groupby(pairings, lambda fixture: fixture.match.title):
        add_section(embed, f"Next: {title}", [_pairing_line(loaded, f, upcoming) for f in coming])
    add_rest(embed, len(view.pairings) + view.post.more_pairings - len(pairings))
    _add_chances(embed, loaded, view)
    return embed


def _byes(loaded: LoadedTourney, most: int) -> str:
    """Who sits out the first round, with players' knights named before NPCs."""
    state = loaded.state
    byes = [match for match in state.matches if match.is_bye and match.round == state.first_round]
    byes.sort(key=lambda match: not loaded.players_in(match))
    named = [escape_markdown(loaded.names[match.knights[0]]) for match in byes[:most]]
    named += [f"{len(byes) - most} more"] * (len(byes) > most)
    return f"\nA bye for {join_words(named, 'and')}." if byes else ""


def _upset(view: RecapView) -> list[str]:
    if not view.upsets:
        return []
    chance, bout = min(view.upsets, key=lambda upset: upset[0])
    return [f"An upset! {lines.deed(bout)}. The heralds gave that a chance of {percent(chance)}."]


def _standing(loaded: LoadedTourney, view: RecapView, then: TourneyState) -> str:
    """Who is winning, in a sentence."""
    progress = TourneyProgress(then)
    contenders = [knight for knight in outlook.contenders(then) if knight not in then.withdrawn]
    if view.post.round is None:
        return f"Hear ye! {pluralize(len(loaded.entrants), 'knight')} take the field."
    if not all(fixture.match.result for fixture in view.recap.results):
        return "This round is open again, by the GM's word."
    if progress.champion is not None:
        return f"The day belongs to **{lines.names(loaded, [progress.champion])}**!"
    if progress.ride_off and not progress.ride_off.is_complete:
        prize = "a place in the finals" if then.finalists else "the title"
        return f"Knights stand level, and must ride off for {prize}."
    if 0 < len(contenders) <= outlook.MAX_CONTENDERS and not view.chances:
        return f"**{lines.names(loaded, contenders)}** can still win the day."
    if contenders:
        return f"{pluralize(len(contenders), 'knight')} can still win the day."
    rows = table(then).rows
    leaders = [row.knight for row in rows if row.place == 1]
    points = pluralize(rows[0].points, "point")
    if len(leaders) == 1:
        return f"**{lines.names(loaded, leaders)}** leads the field, with {points}."
    who = lines.names(loaded, leaders) if len(leaders) <= LEADERS else f"{len(leaders)} knights"
    return f"**{who}** share the lead, with {points}."


def _add_chances(embed: discord.Embed, loaded: LoadedTourney, view: RecapView) -> None:
    are_unequal = len(set(map(percent, view.chances.values()))) > 1
    if are_unequal and (then := view.recap.then):
        still_in = (entry for entry in view.chances.items() if entry[0] not in then.withdrawn)
        ranked = sorted(still_in, key=lambda entry: -round(entry[1], 9))
        shown = [f"**{percent(share)}** {lines.names(loaded, [k])}" for k, share in ranked]
        picks = loaded.record.config.ruleset == "fudge"
        supposing = _SUPPOSING if picks else _SUPPOSING_WITHOUT_PICKS
        add_section(embed, "Chances of the title", [*shown, supposing])


def passes_card(loaded: LoadedTourney, view: PassesView) -> Card:
    """Tells the last of the passes in full, under a line for each one before it."""
    *before, bout = view.passes
    said = result.speech_embeds(view.speeches)
    room = MAX_EMBEDS_LENGTH - sum(map(len, said)) - _ROOM_FOR_UPCOMING * bout.terms.paced
    presenter, latest = presenter_for(bout.position), (view.ended or bout).position
    if isinstance(presenter, JoustPresenter):
        embed = _framed(view, bout, "\n".join(_closing(loaded, view, bout)))
        add_section(embed, "Before that", map(_pass_line, before))
        result.tell_pass(embed, bout, room)
        card = Card(embed, [[result.dice_button(bout, bout.position.ridden)]])
    elif bout.terms.paced and len(view.passes) <= ROUNDS_OF_A_DUEL_IN_A_POST:
        positions = [*(each.position for each in before), latest]
        fought = [each for each in positions if isinstance(each, Melee)]
        embed = _framed(view, bout, "")
        round_pages.tell_rounds(embed, bout, fought, room)
        dice = round_pages.dice_button(bout, fought, bout.commitment, "Show the dice")
        card = Card(embed, [[dice]])
    else:
        assert isinstance(latest, Melee)
        names, rounds = status.shown_names(bout), filter(None, map(_pass_line, view.passes))
        told = [*rounds, "", *brief.how_they_stand(latest, names), *_closing(loaded, view, bout)]
        embed = _framed(view, bout, "\n".join(told).strip())
        embed.title = brief.headline(latest, names)
        card = Card(embed)
    card.picture = drawings.last_pass(bout, [each.position for each in before])
    card.more_embeds = said
    return card


def add_upcoming(card: Card, loaded: LoadedTourney, view: UpcomingView) -> None:
    """Ends a paced tourney's post with who rides next and when, and the buttons to back them."""
    embed = discord.Embed(description=_upcoming_line(loaded, view), colour=GREEN)
    card.more_embeds = [*card.more_embeds, embed]
    card.rows = [*card.rows, *_backing_rows(view)]


def reopening_card(loaded: LoadedTourney, view: UpcomingView) -> Card:
    embed = tourney_embed(loaded.record, "the lists reopen")
    embed.description = _upcoming_line(loaded, view)
    return Card(embed, _backing_rows(view))


def _upcoming_line(loaded: LoadedTourney, view: UpcomingView) -> str:
    match, bout = view.match, view.bout
    what = status.next_pass(bout).lower() if bout.position.ridden else match.title
    return f"**Next, {what}:** {lines.matchup(loaded, match)}, <t:{view.at:.0f}:R>"


def _backing_rows(view: UpcomingView) -> list[Row]:
    return [] if view.bout.position.ridden else spectator_rows(view.bout)


def _framed(view: PassesView, bout: BoutView, text: str) -> discord.Embed:
    embed = discord.Embed(description=text, colour=GOLD if view.ended else BLUE)
    return embed.set_footer(text=status.pass_caption(bout))


def _closing(loaded: LoadedTourney, view: PassesView, bout: BoutView) -> Iterator[str]:
    if view.ended and bout.status.live and isinstance(bout.position, Joust):
        end = view.ended.position
        yield f"{result_emoji(end)} **{presenter_for(end).verdict(end, status.shown_names(bout))}**"
    if lines.runs_elsewhere(loaded, bout):
        yield status.link(bout)


def _pass_line(bout: BoutView) -> str:
    """Empty for a round on foot in which nothing happened."""
    ridden, names = bout.position, status.shown_names(bout)
    presenter, told = presenter_for(ridden), ""
    if isinstance(presenter, JoustPresenter):
        told = presenter.headline(ridden, names)
    elif isinstance(ridden, Melee):
        told = brief.highlight(ridden, names)
    label = f"{presenter.step.capitalize()} {ridden.ridden}"
    return told and f"**{label}** · {clip(told, _MAX_LINE_FOR_A_PASS)}"
