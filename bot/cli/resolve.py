"""`tiltyard resolve`: a written bout, pass by pass."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from bot.cli.output import print_when_complete
from bot.errors import BadInput
from bot.files.bout_file import at, load
from bot.files.pictures import arms_in_data_url
from bot.files.replay import Replay, for_each_bout, is_array, replay
from bot.files.results import result_of
from bot.heraldry import uploaded
from bot.ui.presenters.catalog import presenter_for
from bot.wording import number


def resolve(file: BinaryIO, as_json: bool, pictures: Path | None = None) -> None:
    loaded = load(file)
    replays, many = for_each_bout(loaded, replay), is_array(loaded)
    if pictures:
        replays = _drawing_into(pictures, replays, many)
    print_when_complete(_in_json(replays, many) if as_json else _in_words(replays))


def _drawing_into(folder: Path, replays: Iterable[Replay], many: bool) -> Iterator[Replay]:
    """Yields the bouts, then draws each joust pass, so that a refused file writes nothing."""
    from bot.heraldry.generate import generate
    from bot.ui.picture_jobs import pass_drawing

    drawings = []
    pictures: dict[int, bytes] = {}
    for count, bout in enumerate(replays, start=1):
        arms = []
        for seat, (name, written) in enumerate(zip(bout.names, bout.arms, strict=True)):
            with at(f"the arms of {name}"):
                arms.append(_read_arms(written or generate(seat), pictures))
        for ridden in bout.passes:
            settled = (ridden.ridden, ridden.outcome) == (bout.end.ridden, bout.end.outcome)
            if drawing := pass_drawing(ridden, bout.names, arms, settled):
                drawings.append((f"bout-{count}-" if many else "", drawing))
        yield bout
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for prefix, drawing in drawings:
            with uploaded.found_by(pictures.get):
                drawn = (drawing.animated or drawing.still)()
            (folder / f"{prefix}{drawn.file_name}").write_bytes(drawn.data)
    except OSError as error:
        raise BadInput(f"cannot write pictures in {folder}: {error.strerror}") from error


def _read_arms(written: str, pictures: dict[int, bytes]) -> str:
    """Checks a blazon, or adds a picture to `pictures` and gives its reference."""
    from bot.heraldry.reading import parse

    if not written.startswith("data:"):
        parse(written)
        return written
    number = len(pictures)
    pictures[number] = arms_in_data_url(written)
    return uploaded.new_reference(number)


def _in_json(replays: Iterable[Replay], many: bool) -> Iterator[str]:
    yield "[" if many else ""
    for earlier, bout in enumerate(replays):
        yield (", " if earlier else "") + json.dumps(result_of(bout))
    yield "]\n" if many else "\n"


def _in_words(replays: Iterable[Replay]) -> Iterator[str]:
    for earlier, bout in enumerate(replays):
        yield ("\n" if earlier else "") + "\n".join(_tell(bout)) + "\n"


def _tell(bout: Replay) -> Iterator[str]:
    end, names, presenter = bout.end, bout.names, presenter_for(bout.end)
    for seat, name in enumerate(names):
        numbers = presenter.introduce(bout.start, seat)
        yield f"{name}: {numbers}; {presenter.condition(bout.start, seat)}"
    for ridden in bout.passes:
        yield f"\n{presenter.progress(ridden, ridden.ridden)}"
        for section in presenter.arithmetic(ridden, names):
            yield f"  {section.title}"
            yield from (f"    {line}" for line in "\n".join(section.lines).splitlines())
        yield f"  Score: {presenter.score(ridden, names)}"
    if not end.outcome:
        yield "\nThe bout goes on."
        return
    yield f"\n{presenter.verdict(end, names)}."
    points = (f"{name} {number(end.tourney_points(seat))}" for seat, name in enumerate(names))
    yield f"Tourney points: {' · '.join(points)}"
