"""`tiltyard odds`: the exact chances for the rest of a written bout."""

import json
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from bot.files.bout_file import load
from bot.files.replay import Replay, for_each_bout, is_array, replay
from bot.odds import squire
from bot.odds.answers import Chances, Forecast, Mix, lance_shares, shield_shares
from bot.odds.play import Play
from bot.rules.fudge.chart import Pick, Shield
from bot.ui.presenters.catalog import presenter_for


def odds(file: BinaryIO, play: Play, as_json: bool) -> None:
    loaded = load(file)
    # Nothing is printed until every bout is solved, so a refusal never follows half a result.
    solved = list(for_each_bout(loaded, partial(_solve, play)))
    if as_json:
        results = [_in_json(forecast, play) for _, forecast in solved]
        print(json.dumps(results if is_array(loaded) else results[0]))
        return
    console = Console(markup=False, emoji=False, highlight=False)
    for replayed, forecast in solved:
        for part in _in_words(replayed, forecast, play):
            console.print(part)


def _solve(play: Play, bout: object) -> tuple[Replay, Forecast]:
    replayed = replay(bout)
    if play is Play.BEST:
        return replayed, squire.forecast(replayed.end)
    return replayed, Forecast(squire.chances(replayed.end, play))


def _in_json(forecast: Forecast, play: Play) -> dict[str, object]:
    result: dict[str, object] = forecast.chances._asdict()
    if play is Play.BEST:
        result["advice"] = [
            [{**pick.model_dump(mode="json"), "share": share} for pick, share in mix]
            for mix in forecast.mixes
        ]
    return result


def _in_words(bout: Replay, forecast: Forecast, play: Play) -> Iterator[RenderableType]:
    end, names = bout.end, bout.names
    if end.outcome:
        yield f"The bout is over. {presenter_for(end).verdict(end, names)}."
    else:
        manner = f", with {play} play" if end.has_choices else ""
        yield f"Chances before pass {end.ridden + 1}{manner}"
    yield _chances_table(names, forecast.chances)
    for name, mix in zip(names, forecast.mixes, strict=True):
        if mix:
            yield f"How often {name} should make each pick in the next pass"
            yield _mix_table(mix)


def _chances_table(names: list[str], chances: Chances) -> Table:
    table = _table("knight", ["wins", "draws", "wins + half the draws"])
    for seat, name in enumerate(names):
        figures = (chances.win[seat], chances.draw, chances.worth(seat))
        table.add_row(name, *(_percent(figure, places=2) for figure in figures))
    return table


def _mix_table(mix: Mix[Pick]) -> Table:
    shares = {(pick.lance, pick.shield): share for pick, share in mix}
    table = _table("lance / shield", [*(shield.label for shield in Shield), "all"])
    for lance, total in lance_shares(mix).items():
        row = [shares.get((lance, shield), 0) for shield in Shield]
        table.add_row(lance.label, *map(_percent, [*row, total]))
    table.add_row("all", *map(_percent, shield_shares(mix).values()))
    return table


def _table(corner: str, headings: list[str]) -> Table:
    table = Table(corner, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def _percent(chance: float, places: int = 1) -> str:
    """Format a chance as a percentage, without ever rounding it to 0% or 100%."""
    least = 10 ** -(places + 2)
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    if 1 - least < chance < 1:
        return f">{1 - least:.{places}%}"
    return f"{chance:.{places}%}" if chance else "-"
