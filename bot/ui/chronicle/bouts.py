"""A chronicle's bouts, in the sentences that told them in Discord, as plain text."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.d20.melee.fight import Melee
from bot.rules.joust import SEATS
from bot.service.bouts.views import BoutView
from bot.store.speeches import Spoken
from bot.store.tourney_models import Fixture, LoadedTourney
from bot.ui.bouts import status, story
from bot.ui.pictures.subjects import Bearer
from bot.ui.presenters.base import Names
from bot.ui.presenters.catalog import presenter_for
from bot.ui.presenters.joust import JoustPresenter
from bot.ui.presenters.melee import brief, report
from bot.ui.text import without_markdown
from bot.ui.tourneys import lines


class ToldBout(NamedTuple):
    fixture: Fixture
    knights: list[Bearer]
    result: str
    favours: list[tuple[str, str]]
    """Each knight who wore one, and its giver."""
    started_at: float | None


class ToldPass(NamedTuple):
    label: str
    speeches: list[tuple[Bearer, str]]
    tale: str
    headline: str
    facts: list[str]


def tell_bout(loaded: LoadedTourney, fixture: Fixture, ended: BoutView | None) -> ToldBout:
    match, result = fixture.match, "Not yet decided"
    if match.result:
        result = lines.result_line(loaded, match, match.result, ended)
    riders = ended.riders if ended else ()
    arms = {rider.knight_id: rider.arms for rider in riders}
    arms |= {k: loaded.entrants[k].arms for k in match.riders if k in loaded.entrants}
    return ToldBout(
        fixture,
        [Bearer(loaded.names[knight], arms.get(knight)) for knight in match.riders],
        without_markdown(result),
        [(rider.name, rider.favour_of.display_name) for rider in riders if rider.favour_of],
        ended.started_at if ended else None,
    )


def tell_pass(bout: BoutView, spoken: Sequence[Spoken]) -> ToldPass:
    ridden, names = bout.position, status.shown_names(bout)
    presenter, headline = presenter_for(ridden), ""
    if isinstance(presenter, JoustPresenter):
        tale, headline = story.tale(bout), presenter.headline(ridden, names)
        facts = [presenter.part_in_pass(ridden, seat, names[seat]) for seat in SEATS]
    else:
        tale, facts = _round_on_foot(bout, names, bool(spoken))
    knights = [Bearer(rider.name, rider.arms) for rider in bout.riders]
    return ToldPass(
        f"{presenter.step.capitalize()} {ridden.ridden}",
        [(knights[each.seat], each.words) for each in spoken],
        without_markdown(tale),
        without_markdown(headline),
        [without_markdown(fact) for fact in (*facts, *status.reasons(bout, [ridden]))],
    )


def _round_on_foot(bout: BoutView, names: Names, has_words: bool) -> tuple[str, list[str]]:
    """Its tale and facts, which are empty if nothing happened. In a crowd, hits are not told."""
    ridden = bout.position
    assert isinstance(ridden, Melee)
    facts = report.spells_cast(ridden, names)
    if len(names) == 2 and (hits := brief.highlight(ridden, names)):
        facts.append(hits)
    if falls := report.departures(ridden, names):
        return f"{'. '.join(falls)}.", facts
    has_story = bout.terms.story and (facts or has_words)
    return brief.story([ridden], names) if has_story else "", facts
