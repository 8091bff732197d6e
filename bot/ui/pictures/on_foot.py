"""Draws a round on foot: each fighter's shield, side and health."""

from collections.abc import Sequence
from math import ceil

from bot.ui.pictures import palette, posters
from bot.ui.pictures.canvas import MARGIN, Box, Canvas
from bot.ui.pictures.joust.backdrop import WIDTH
from bot.ui.pictures.joust.shapes import BLOOD, FLAME, INK, NIGHT
from bot.ui.pictures.subjects import Combatant
from bot.ui.pictures.text import Style

_HEALTHY = "#6cc35f"
_SIDE_COLOURS = {
    "Red": "#f0776c",
    "Blue": palette.BLUE,
    "Green": _HEALTHY,
    "Gold": palette.GOLD,
    "Purple": "#c49bea",
    "Orange": FLAME,
    "Black": palette.MUTED,
}
_GRIDS = ((6, 1, 78), (16, 2, 74), (36, 3, 52), (64, 4, 41))
"""For a field of up to so many, the columns and the height of a row."""
_TOP = 90
_SIDE_HEIGHT = 36
_MAX_HEADINGS = 4
_GAP = 6


def round_picture(fighters: Sequence[Combatant], headline: str) -> bytes:
    return (_duel if len(fighters) == 2 else _melee)(fighters, headline).png()


def _duel(fighters: Sequence[Combatant], headline: str) -> Canvas:
    first, second = (fighter.bearer for fighter in fighters)
    canvas = posters.crossed_weapons((first, second), headline, on_foot=True)
    for seat, fighter in enumerate(fighters):
        posters.facing_shield(canvas, fighter.bearer, seat, fighter.won, bool(fighter.out))
        plate = posters.plate_of(seat)
        posters.name_plate(canvas, plate, fighter.won)
        _name_and_health(canvas, plate.inset(14, 14).padded(3), fighter, 30, figures=True)
    return canvas


def _melee(fighters: Sequence[Combatant], headline: str) -> Canvas:
    columns, pitch = next(grid[1:] for grid in _GRIDS if len(fighters) <= grid[0])
    sides = _blocks(fighters)
    heights = [
        bool(side) * _SIDE_HEIGHT + ceil(len(members) / columns) * pitch for side, members in sides
    ]
    canvas, top = Canvas(_TOP + sum(heights) + _GAP), _TOP
    canvas.heading(headline)
    width = (WIDTH - 2 * MARGIN + _GAP) // columns
    for (side, members), height in zip(sides, heights, strict=True):
        if side:
            label = f"{side}: {sum(not f.out for f in members)} of {len(members)} standing"
            canvas.text(MARGIN, top + 15, label, Style(26, _colour_of(side), bold=True))
        for index, fighter in enumerate(members):
            row, column = divmod(index, columns)
            y = top + bool(side) * _SIDE_HEIGHT + row * pitch
            tile = Box(MARGIN + column * width, y, width - _GAP, pitch - _GAP)
            _tile(canvas, tile, fighter, figures=columns <= 2)
        top += height
    return canvas


def _blocks(fighters: Sequence[Combatant]) -> list[tuple[str | None, list[Combatant]]]:
    """Each side under its heading. Many sides make one block, and are told apart by colour."""
    names = dict.fromkeys(fighter.side for fighter in fighters)
    sides = [(side, [fighter for fighter in fighters if fighter.side == side]) for side in names]
    if len(sides) <= _MAX_HEADINGS:
        return sides
    return [(None, [fighter for _, members in sides for fighter in members])]


def _colour_of(side: str) -> str:
    return _SIDE_COLOURS.get(side, palette.TEXT)


def _tile(canvas: Canvas, box: Box, fighter: Combatant, figures: bool) -> None:
    if fighter.won:
        canvas.plate(box, palette.GOLD)
    elif not fighter.out:
        canvas.plate(box, edge=_colour_of(fighter.side) if fighter.side else None)
    width = round(box.height * 0.72)
    at = box.left + 6 + width / 2, box.middle
    canvas.shield(fighter.bearer.arms, at, width, -24 * bool(fighter.out), bool(fighter.out))
    size = min(round(box.height * 0.6), 28)
    _name_and_health(canvas, box.inset(width + 13, 8), fighter, size, figures)


def _name_and_health(
    canvas: Canvas, box: Box, fighter: Combatant, size: int, figures: bool
) -> None:
    """The name over a bar of health, on which what this round cost is red."""
    ink = NIGHT if fighter.won else palette.MUTED if fighter.out else palette.TEXT
    name = box._replace(top=box.top + 1, height=box.height * (0.55 if figures else 0.7))
    canvas.text_in(name, fighter.bearer.name, Style(size, ink, bold=not fighter.out))
    middle, half = (name.bottom + box.bottom) / 2 - 2 - figures, box.height / 11
    if figures:
        words = fighter.out or f"{fighter.health}/{fighter.full_health}"
        label = Box(box.right - 130, middle - 15, 130, 30)
        canvas.text_in(label, words, Style(24, ink, bold=True), "right")
        box = box.inset(right=138 if fighter.out else 22 + 14 * len(words))
    healthy = 2 * fighter.health > fighter.full_health
    for amount, colour in (
        (fighter.full_health, INK),
        (fighter.health_before, BLOOD),
        (fighter.health, palette.LINE if fighter.out else _HEALTHY if healthy else FLAME),
    ):
        if amount > 0:
            right = box.left + box.width * min(amount / fighter.full_health, 1)
            canvas.draw.rectangle((box.left, middle - half, right, middle + half), colour)
