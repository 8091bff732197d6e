"""Turns figures into palette sprites, and pastes them on frames.

resvg draws a figure once, in white cloth, as a template for every knight. A knight's sprite is
then two table look-ups for each pixel of cloth, which is why new arms cost so little.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.ui.pictures.joust import colours, raster
from bot.ui.pictures.joust.backdrop import HEIGHT, MATTE, WIDTH
from bot.ui.pictures.joust.colours import CLEAR, LIGHTS, Pixels, indexed, rgb
from bot.ui.pictures.joust.shapes import INK, Dye, Figure, Point
from bot.ui.pictures.text import Style, ink, width_of

SCALE = 5 / 6
"""Pixels to a unit of the art. A larger picture would not fit in 500 KB."""

_ARMS_SIZE = 62
_MAX_COLOURS_IN_ARMS = 8
_MIN_ALPHA = 72


class Sprite(NamedTuple):
    pixels: Pixels
    clear: Pixels
    """255 where what lies under it shows, and 0 elsewhere."""
    left: int
    top: int
    """Where its corner lies from its origin."""

    def paste(self, frame: Pixels, at: Point) -> None:
        pixels, clear, left, top = self
        left, top = left + round(at[0] * SCALE), top + round(at[1] * SCALE)
        bottom, right = top + pixels.shape[0], left + pixels.shape[1]
        under = frame[top:bottom, left:right]
        if under.shape != pixels.shape or left < 0 or top < 0:  # It is not all in the frame.
            under = frame[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
            x, y = max(-left, 0), max(-top, 0)
            shown = np.s_[y : y + under.shape[0], x : x + under.shape[1]]
            pixels, clear = pixels[shown], clear[shown]
        # `CLEAR` is 0, and these two are several times faster than a copy with a mask.
        under &= clear
        under |= pixels


def _sprite(pixels: Pixels, left: int, top: int) -> Sprite:
    return Sprite(pixels, (pixels == CLEAR) * np.uint8(255), left, top)


Placed = tuple[Sprite, Point]


def flattened(layers: Iterable[Placed]) -> Sprite:
    """One sprite the size of a frame, with its origin at the frame's corner."""
    pixels = np.zeros((round(HEIGHT * SCALE), round(WIDTH * SCALE)), np.uint8)
    for layer, at in layers:
        layer.paste(pixels, at)
    return _sprite(pixels, 0, 0)


def _cut_out(image: Image.Image) -> Pixels:
    """Maps an RGBA image to the palette. A GIF has no soft edges, so they blend with `MATTE`."""
    matted = Image.alpha_composite(Image.new("RGBA", image.size, MATTE), image)
    return indexed(np.asarray(matted)) * (np.asarray(image)[..., 3] >= _MIN_ALPHA)


class _Template(NamedTuple):
    plain: Sprite
    cloth: NDArray[np.int32]
    """The flat positions of the pixels that take a knight's colours."""
    texels: NDArray[np.uint16]
    light: NDArray[np.uint16]
    """For each of those, where in `_swatches` its colour is, and the start of its row of shades."""


@lru_cache(maxsize=768)
def _template(figure: Figure, degrees: int) -> _Template:
    white = raster.painted(figure, {})
    painted, left, top = raster.rasterize(figure, white, SCALE, degrees, smooth=figure.smooth)
    width, height = painted.size
    owners = np.zeros(width * height, np.uint8)
    if any(isinstance(shape.fill, Dye) for shape in figure.shapes):
        # A second drawing, whose red channel numbers the cloth that shows at each pixel.
        numbered = (
            f'<path d="{shape.path}" fill="rgb({number * isinstance(shape.fill, Dye)},0,0)"/>'
            for number, shape in enumerate(figure.shapes, start=1)
            if shape.fill and shape.opacity == 1
        )
        drawn = raster.rasterize(figure, "".join(numbered), SCALE, degrees, smooth=False)
        owners = np.asarray(drawn.image)[..., 0].ravel()
    cloth = np.flatnonzero(owners).astype(np.int32)
    centres = np.array([cloth % width + left, cloth // width + top]) + 0.5
    grey = np.asarray(painted)[..., 1].ravel()[cloth]
    greys = np.interp(LIGHTS, (0, 1), (rgb(INK)[1], 255))
    light = np.interp(grey, greys, range(len(LIGHTS))).round().astype(np.uint16)
    used = {paint for s in figure.shapes for paint in (s.fill, s.stroke) if isinstance(paint, str)}
    return _Template(
        _sprite(colours.limited_to(frozenset({*used, MATTE})).take(_cut_out(painted)), left, top),
        cloth,
        _texels(figure, owners[cloth] - 1, raster.rotation(-degrees) @ centres / SCALE),
        light * np.uint16(len(colours.palette())),
    )


def _texels(figure: Figure, owners: Pixels, places: NDArray[np.float64]) -> NDArray[np.uint16]:
    texels = np.zeros(len(owners), np.uint16)
    for number, shape in enumerate(figure.shapes):
        if shape.fill is Dye.ARMS:
            own = owners == number
            start, end = np.array(shape.arms_box).reshape(2, 2, 1)
            across = (places[:, own] - start) / (end - start) * _ARMS_SIZE
            column, row = across.clip(0, _ARMS_SIZE - 1).astype(np.uint16)
            texels[own] = row * _ARMS_SIZE + column
        elif isinstance(shape.fill, Dye):
            texels[owners == number] = _ARMS_SIZE**2 + raster.PLAIN_DYES.index(shape.fill)
    return texels


def _simplified(pixels: Pixels) -> Pixels:
    """Keeps the few commonest colours, as the blends at their edges would swell the GIF."""
    counts = np.bincount(pixels.ravel())
    common = np.argsort(-counts, kind="stable")[:_MAX_COLOURS_IN_ARMS]
    return colours.nearest_among(common[counts[common] > 0].astype(np.uint8)).take(pixels)


@lru_cache(maxsize=128)
def _swatches(arms: str) -> tuple[Pixels, Pixels]:
    """A knight's colours, facing right and left: the pixels of their arms, then the plain dyes."""
    banner = raster.banner(arms, _ARMS_SIZE)
    square = np.asarray(banner.resize((_ARMS_SIZE, _ARMS_SIZE), Image.Resampling.HAMMING))
    pattern = _simplified(indexed(square))
    plain = indexed(np.array([rgb(colour) for colour in raster.plain_dyes(arms).values()]))
    # Mirroring the sprite would reverse the arms, so they are reversed beforehand.
    return np.append(pattern, plain), np.append(pattern[:, ::-1], plain)


@lru_cache(maxsize=1024)
def sprite(figure: Figure, degrees: int = 0, arms: str = "", mirrored: bool = False) -> Sprite:
    """A figure, turned clockwise, in a knight's colours, and perhaps mirrored to face left."""
    template = _template(figure, degrees)
    pixels, clear, left, top = template.plain
    if len(template.cloth):
        pixels = pixels.copy()
        dyed = _swatches(arms)[mirrored].take(template.texels)
        pixels.ravel()[template.cloth] = colours.shaded().take(template.light + dyed)
    if mirrored:
        return _sprite(pixels[:, ::-1].copy(), -left - pixels.shape[1], top)
    return Sprite(pixels, clear, left, top)


@lru_cache(maxsize=64)
def _shield_image(arms: str) -> Image.Image:
    return raster.shield(arms, 75)


@lru_cache(maxsize=1024)
def shield(arms: str, width: int, degrees: int = 0) -> Sprite:
    """A knight's shield, centred on the origin and turned clockwise."""
    size = round(width * SCALE), round(width * SCALE * 1.2)
    image = _shield_image(arms).resize(size, Image.Resampling.HAMMING)
    image = image.rotate(-degrees, Image.Resampling.BILINEAR, expand=True)
    return _sprite(_cut_out(image), -image.width // 2, -image.height // 2)


@lru_cache(maxsize=256)
def lettering(text: str, style: Style, ground: str) -> Sprite:
    """A line of text to lie on a plain colour, centred on the origin."""
    style = style._replace(size=round(style.size * SCALE))
    inked = ink(text, style.size, style.bold)
    coverage = np.asarray(inked.mask)
    pixels = colours.ramp(ground, style.colour).take(coverage) * (coverage > 0)
    return _sprite(pixels, -inked.start - round(width_of(text, style) / 2), -inked.middle)
