"""A tourney's pictures: its table and then its brackets, drawn one at a time in the workshop."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.tourney import Course, Tourney, table
from bot.service.workshop import Workshop
from bot.store.tourney import Roll
from bot.ui.card import Card

LATEST = 0
"""As a page: whichever shows how the tourney stands."""


class Drawn(NamedTuple):
    file_name: str
    caption: str
    png: bytes
    number: int
    pages: int


async def draw(
    workshop: Workshop, roll: Roll, page: int = LATEST, background: bool = False
) -> Drawn | None:
    """None until the tourney has a match."""
    if not roll.fixtures:
        return None
    subject = (roll.facts, roll.names, roll.event.name)
    return await workshop.run(_draw, *subject, page, background=background)


def _draw(facts: Tourney, names: Mapping[int, str], title: str, page: int) -> Drawn:
    # Imported here, so that only the workshop loads Pillow.
    from bot.ui.pictures.bracket import bracket_pictures
    from bot.ui.pictures.table import table_pictures

    subtitle, brackets = "Qualifying" if facts.finalists else "Table", Course(facts).brackets
    pictures = table_pictures(table(facts), names, title, subtitle) if facts.has_table else []
    for bracket in brackets:
        pictures += bracket_pictures(bracket, names, title)
    if page == LATEST and brackets:
        page = len(pictures)
    page = min(max(page, 1), len(pictures))
    file_name, caption, png = pictures[page - 1]
    return Drawn(file_name, caption, png(), page, len(pictures))


def illustrated(card: Card, drawn: Drawn | None) -> Card:
    if drawn and card.embed:
        card.embed.set_image(url=f"attachment://{drawn.file_name}")
        card.files = {drawn.file_name: drawn.png}
    return card
