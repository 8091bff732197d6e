"""Times every command and button, in a small server and in one at Tiltyard's limits."""

from statistics import median

from benchmarks.command_timer import TYPED, CommandTimer
from benchmarks.figures import ms, table
from benchmarks.routes import ROUTES
from benchmarks.routes.campaign import close_the_season
from benchmarks.scale import side_by_side
from cogs.catalog import COGS, GM_COGS

FIELDS = (8, 256)
TOURS = 2
SLOW = 0.045
"""Seconds. Commands quicker than this in the large server are counted but not listed."""


def command_names(command, path="/"):
    inner = [option for option in command.get("options", []) if option["type"] < 3]
    if not inner:
        yield path + command["name"]
    for option in inner:
        yield from command_names(option, f"{path}{command['name']} ")


def action_names():
    for cog in (*COGS, *GM_COGS):
        yield from (one.action.name for one in vars(cog).values() if hasattr(one, "action"))


async def measure(datasets):
    async with side_by_side(datasets) as harnesses:
        timers = [
            CommandTimer(harness, dataset, n)
            for (dataset, harness), n in zip(harnesses.items(), FIELDS, strict=True)
        ]
        for route in [*ROUTES * TOURS, close_the_season]:
            for timer in timers:
                await route(timer)
    declared = timers[0].harness.discord.commands.values()
    known = {*action_names(), *(name for one in declared for name in command_names(one))}
    times = {name: [min(timer.seconds[name]) for timer in timers] for name in timers[0].seconds}
    return report(times, untimed=sorted(known - set(times)))


def report(times, untimed):
    slow = sorted((name for name in times if times[name][1] >= SLOW), key=lambda n: -times[n][1])
    rows = [(f"`{name}`", *map(ms, times[name])) for name in slow]
    rows += [] if TYPED in slow else [("A pick typed by DM", *map(ms, times[TYPED]))]
    usual = [ms(median(column)) for column in zip(*times.values(), strict=True)]
    rows.append((f"The median of all {len(times)}", *usual))
    missing = f" Not timed: {', '.join(f'`{name}`' for name in untimed)}." if untimed else ""
    return (
        f"{table(('Command or button', 'Small', 'Large'), rows)}\n\n"
        f"The other {len(times) - len(slow)} take under {SLOW * 1000:.0f} ms in the large server."
        f"{missing}"
    )
