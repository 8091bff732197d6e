"""The main process's memory after many interactions, against the baseline's."""

import asyncio
import gc
import sqlite3
from contextlib import closing

from benchmarks.figures import Figure
from benchmarks.harness import DMS, THREADS, baseline, tiltyard
from benchmarks.picks import AT_A_TIME
from benchmarks.traffic import INTERACTIONS_IN_A_VISIT, visit

INTERACTIONS = 60_000
"""Enough that half of them outlast the two minutes after which the delayed DMs begin."""
BASELINE_INTERACTIONS = 10_000
"""The baseline gets fewer interactions, to save time. That can only understate its memory."""
_IN_A_BATCH = 5000
_PAIRS_WITH_CHANNELS = 100


async def megabytes_per_batch(harness, dataset, interactions, first):
    """Run the interactions in batches, and return the resident megabytes after each batch."""
    sizes, visits = [], _IN_A_BATCH // INTERACTIONS_IN_A_VISIT

    async def keep_visiting(numbers):
        for number in numbers:
            await visit(harness, dataset, number)

    for batch in range(interactions // _IN_A_BATCH):
        numbers = iter(range(first + batch * visits, first + (batch + 1) * visits))
        await asyncio.gather(*(keep_visiting(numbers) for _ in range(AT_A_TIME)))
        sizes.append(harness.process.memory_info().rss / 1e6)
        clear_loopback_history(harness)
    return sizes


def clear_loopback_history(harness):
    """Clear the loopback server's history, but for the taps whose tokens the bot may still use."""
    for old in list(harness.discord.interactions)[:-_IN_A_BATCH]:
        del harness.discord.interactions[old]
    for channel in harness.discord.channels.values():
        channel.messages.clear()
    gc.collect(0)


def share_channels(harness):
    """Make all bouts and DMs share a few channels.

    discord.py keeps a record of each channel that it has posted in, for five minutes.

    With no rate limit here to hold it back, either bot would gather more than Discord allows.
    """
    for pair in range(_PAIRS_WITH_CHANNELS):
        harness.pair(pair)
    with closing(sqlite3.connect(harness.host.database)) as db, db:
        fold = "UPDATE {0} SET {1} = :first + ({1} - :first) % :few"
        few = _PAIRS_WITH_CHANNELS
        db.execute(fold.format("bouts", "channel_id"), {"first": THREADS, "few": few})
        db.execute(fold.format("users", "dm_channel_id"), {"first": DMS + 1, "few": 2 * few})


async def script_from(harness, dataset):
    """Build the baseline's script from Tiltyard's replies to four visits.

    It has one reply of each kind. In the script, every pick posts a result.
    """
    made = [one for number in range(4) for one in await visit(harness, dataset, number)]
    await harness.all_sent()
    bouts, prompt, choice, _, standings = (one.answer for one in made[:INTERACTIONS_IN_A_VISIT])
    shown = choice | {"replaces": True}
    return {
        "bouts": [bouts],
        "prompt": [prompt],
        "pick": [shown],
        "lock": [shown, *harness.thread(0).messages],
        "standings": [standings],
        "joust": [made[-1].answer],
    }


async def measure(datasets):
    dataset = await datasets.busy()
    async with tiltyard(dataset.path) as harness:
        share_channels(harness)
        await harness.start()
        script, commands = await script_from(harness, dataset), harness.discord.commands
        ours = await megabytes_per_batch(harness, dataset, INTERACTIONS, first=4)
    async with baseline(script) as harness:
        harness.discord.commands = commands
        await harness.start()
        bare = await megabytes_per_batch(harness, dataset, BASELINE_INTERACTIONS, first=0)
    halfway, end = ours[len(ours) // 2 - 1], ours[-1]
    after = f"Memory after {INTERACTIONS:,} interactions ÷ "
    return [
        Figure(f"{after}the baseline's", f"{end:.0f} and {bare[-1]:.0f} MB", end / bare[-1], 2.5),
        Figure(f"{after}after half", f"{end:.0f} and {halfway:.0f} MB", end / halfway, 1.05),
    ]
