"""The surface of a still picture, with the scenery, plates and shields of the pass."""

from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.heraldry.generate import UNKNOWN
from bot.ui.pictures import palette
from bot.ui.pictures.art import figure_image, shield_image
from bot.ui.pictures.joust import backdrop, figures
from bot.ui.pictures.joust.backdrop import WIDTH
from bot.ui.pictures.joust.shapes import GOLD_DARK, NIGHT, Figure, Point
from bot.ui.pictures.text import Style, fit, fit_on_one_line, ink, stacked, width_of

# A phone shows a picture about 270 pixels wide and at most 280 high. So text is rarely under 22
# of the 720, and a picture much taller than it is wide is split into pages.
MARGIN = 16
HEADING_HEIGHT = 124
LABEL_Y = 102
LABEL = Style(22, palette.MUTED, bold=True)

_SKY_HEIGHT = 78
_SKY_FROM = 118
_RIBBON = Style(30, bold=True)
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    def inset(self, left: float = 0, right: float = 0) -> "Box":
        return self._replace(left=self.left + left, width=self.width - left - right)

    def padded(self, gap: float) -> "Box":
        """Returns the box shrunk by `gap` at the top and at the bottom."""
        return self._replace(top=self.top + gap, height=self.height - 2 * gap)


@cache
def _lists() -> Image.Image:
    image, left, top = figure_image(backdrop.lists(), 1, 0, None, False)
    return image.crop((-left, -top, WIDTH - left, backdrop.HEIGHT - top)).convert("RGB")


class Canvas:
    def __init__(self, height: float) -> None:
        self.image = Image.new("RGB", (WIDTH, round(height)), palette.BACKGROUND)
        self.draw = ImageDraw.Draw(self.image)

    def scenery(self) -> None:
        """Fills the picture with the lists, leaving out as much sky as it must."""
        self.image.paste(_lists(), (0, self.image.height - backdrop.HEIGHT))

    def heading(self, title: str, subtitle: str = "", room: float = WIDTH) -> None:
        """A strip of the lists with the title on a ribbon, and the subtitle below it."""
        self.image.paste(_lists().crop((0, _SKY_FROM, WIDTH, _SKY_FROM + _SKY_HEIGHT)))
        self.draw.rectangle((0, _SKY_HEIGHT - 3, WIDTH, _SKY_HEIGHT), GOLD_DARK)
        self.ribbon(title, _SKY_HEIGHT / 2)
        if subtitle:
            box = Box(MARGIN, LABEL_Y - 16, room - 2 * MARGIN, 32)
            self.text_in(box, subtitle, Style(26, palette.GOLD, bold=True))

    def ribbon(self, text: str, y: float, arms: str | None = None) -> None:
        """A centred scroll, with its ends in the livery of `arms`."""
        text, style = fit_on_one_line(text, _RIBBON, WIDTH - 130)
        width = figures.ribbon_width(width_of(text, style))
        self.figure(figures.ribbon(width, NIGHT, liveried=bool(arms)), (WIDTH / 2, y), arms=arms)
        self.text(WIDTH / 2, y - 3, text, style, "centre")

    def figure(
        self,
        figure: Figure,
        at: Point,
        scale: float = 1,
        degrees: int = 0,
        arms: str | None = None,
        mirrored: bool = False,
    ) -> None:
        image, left, top = figure_image(figure, scale, degrees, arms, mirrored)
        self.image.paste(image, (round(at[0]) + left, round(at[1]) + top), image)

    def shield(
        self, arms: str | None, at: Point, width: int, degrees: int = 0, faded: bool = False
    ) -> None:
        """A shield centred on `at`, and turned clockwise. Without arms it bears a question mark."""
        image = shield_image(arms or UNKNOWN, width)
        if degrees:
            image = image.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)
        corner = round(at[0] - image.width / 2), round(at[1] - image.height / 2)
        self.image.paste(image, corner, image)
        if faded:
            veil = image.getchannel("A").point(lambda alpha: alpha * 0.55)
            self.image.paste(palette.BACKGROUND, corner, veil)
        if arms is None:
            mark = Style(round(width * 0.75), palette.LINE, bold=True)
            self.text(at[0], at[1] - width / 14, "?", mark, "centre")

    def plate(self, box: Box, fill: str = palette.CARD, edge: str | None = None) -> None:
        panel = figures.plate(round(box.width), round(box.height), fill, edge or fill)
        self.figure(panel, (box.left + box.width / 2, box.middle))

    def text(
        self,
        x: float,
        middle: float,
        text: str,
        style: Style,
        align: Align = "left",
    ) -> None:
        inked = ink(text, style.size, style.bold)
        left = x - _SHIFT[align] * width_of(text, style)
        corner = (round(left) - inked.start, round(middle) - inked.middle)
        self.image.paste(style.colour, corner, inked.mask)

    def text_in(self, box: Box, text: str, style: Style, align: Align = "left") -> None:
        """Draws text of any length, such as a name, wrapped, shrunk or cut to fit the box."""
        lines, style = fit(text, style, box.width, box.height)
        for line, y in stacked(lines, style, box.middle):
            self.text(box.left + _SHIFT[align] * box.width, y, line, style, align)

    def png(self) -> bytes:
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=3)
        return file.getvalue()
