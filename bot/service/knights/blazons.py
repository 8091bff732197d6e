"""The process pool's jobs on blazons. Each imports the reader, which the bot itself never loads."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.heraldry.design import Design
from bot.wording import join_words


class BlazonCheck(NamedTuple):
    arms: str | None
    """The canonical blazon, or None if the text is not one."""
    remark: str | None
    """What was left out, is hard to see, or was not understood."""


@lru_cache(maxsize=4096)
def check(text: str, draws: bool = True) -> BlazonCheck:
    """Reads a text and, if it `draws`, looks for what the drawing hides, which is slower."""
    from bot.heraldry.reading import read, sketch
    from bot.heraldry.visibility import misplaced, unseen
    from bot.heraldry.vocabulary import Unreadable

    try:
        reading = read(text)
    except Unreadable as refusal:
        offer = " Press Design arms to start from the rest, or upload a picture." * bool(
            sketch(text)
        )
        return BlazonCheck(None, f"The text is kept, but not drawn. {refusal}{offer}")
    hidden = unseen(reading.arms) if draws else []
    left_out = [*reading.left_out, *(misplaced(reading.arms) if draws else [])]
    remarks = {"Left out or changed": left_out, "Hidden or hard to see": hidden}
    remark = " ".join(f"{lead}: {_listed(parts)}." for lead, parts in remarks.items() if parts)
    return BlazonCheck(reading.blazon, remark or None)


def design_of(arms: str, typed: str | None) -> Design:
    """Where the menus start: from the rest of a text that could not be drawn, or from the arms."""
    from bot.heraldry.design_arms import nearest_design
    from bot.heraldry.reading import parse, sketch

    return nearest_design(sketch(typed or "") or parse(arms))


def preview(design: Design, present: str | None) -> tuple[str, str | None]:
    """A design's blazon, and a warning if the menus cannot make the present arms again."""
    from bot.heraldry.design_arms import arms_of, nearest_design
    from bot.heraldry.reading import parse
    from bot.heraldry.writing import write

    nearest = write(arms_of(nearest_design(parse(present)))) if present else ""
    lost = _words(present or "") - _words(nearest)
    warning = f"**Save** replaces “{present}”, which these menus can make only in part."
    return write(arms_of(design)), warning if lost else None


def _words(blazon: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", blazon.lower()))


def _listed(parts: Sequence[str]) -> str:
    return join_words([f"“{part}”" for part in dict.fromkeys(parts)], "and")
