"""Draws every charge for docs/knights.md: `python -m tests.docs.charges`."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from bot.heraldry.charges import catalogue
from bot.heraldry.model import Arms, Fill, Group
from bot.heraldry.render import png, shield_svg

PICTURE = Path(__file__).parents[2] / "docs" / "charges.png"
COLUMNS, WIDTH, HEIGHT, SHIELD = 11, 92, 98, 64
COLOURS = [("gules", "or"), ("azure", "argent"), ("or", "sable"), ("vert", "argent")]


def main():
    keys = list(catalogue())
    sheet = Image.new("RGB", (COLUMNS * WIDTH, -(-len(keys) // COLUMNS) * HEIGHT), "white")
    for number, key in enumerate(keys):
        field, tincture = (Fill((each,)) for each in COLOURS[number % len(COLOURS)])
        drawn = png(shield_svg(Arms(field, (Group(key, tincture),))), SHIELD)
        shield = Image.open(io.BytesIO(drawn))
        x, y = number % COLUMNS * WIDTH + WIDTH // 2, number // COLUMNS * HEIGHT
        sheet.paste(shield, (x - SHIELD // 2, y + 3), shield)
        ImageDraw.Draw(sheet).text((x, y + HEIGHT - 7), key, "black", anchor="ms")
    sheet.quantize(128).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
