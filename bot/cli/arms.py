"""`tiltyard arms`: draws a blazon."""

import sys
from pathlib import Path

from bot.errors import BadInput
from bot.heraldry.reading import read
from bot.heraldry.render import png, shield_svg
from bot.heraldry.visibility import misplaced, unseen


def arms(blazon: str, out: Path, width: int) -> None:
    kind = out.suffix.lower()
    if kind not in (".png", ".svg"):
        raise BadInput(f"{out} should end in .png or .svg")
    reading = read(blazon)
    svg = shield_svg(reading.arms)
    try:
        out.write_bytes(svg.encode() if kind == ".svg" else png(svg, width))
    except OSError as error:
        raise BadInput(f"cannot write {out}: {error.strerror}") from None
    print(reading.blazon)
    for detail in (*reading.left_out, *misplaced(reading.arms)):
        print(f"Left out: {detail}", file=sys.stderr)
    for part in unseen(reading.arms):
        print(f"Hidden or hard to see: {part}", file=sys.stderr)
