"""`tiltyard resolve`: a written bout, pass by pass."""

import json
from collections.abc import Iterator
from textwrap import indent
from typing import BinaryIO

from bot.files.bout_file import load
from bot.files.replay import Replay, replay_all
from bot.files.results import result_of
from bot.ui.telling.catalog import teller_of
from bot.ui.telling.teller import number


def resolve(file: BinaryIO, as_json: bool) -> None:
    loaded = load(file)
    # Nothing is printed until every bout has been read, so a refusal never follows half a result.
    if as_json:
        results = [result_of(replay) for replay in replay_all(loaded)]
        print(json.dumps(results if isinstance(loaded, list) else results[0]))
    else:
        print("\n\n".join("\n".join(_tell(replay)) for replay in replay_all(loaded)))


def _tell(replay: Replay) -> Iterator[str]:
    end, names, teller = replay.end, replay.names, teller_of(replay.end)
    for seat, name in enumerate(names):
        yield f"{name}: {teller.introduce(replay.start, seat)}; {teller.condition(replay.start, seat)}"
    for ridden in replay.passes:
        yield f"\n{teller.progress(ridden, ridden.ridden)}"
        for section in teller.arithmetic(ridden, names):
            yield f"  {section.title}"
            yield indent("\n".join(section.lines), "    ")
        yield f"  Score: {teller.score(ridden, names)}"
    if not end.outcome:
        yield "\nThe bout goes on."
        return
    yield f"\n{teller.verdict(end, names)}."
    points = (f"{name} {number(end.tourney_points(seat))}" for seat, name in enumerate(names))
    yield f"Tourney points: {' · '.join(points)}"
