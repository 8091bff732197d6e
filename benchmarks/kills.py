"""`kill -9` at random moments across live bouts and tourneys, and then an audit of the lot.

python -m benchmarks.kills [KILLS] [--seed N]
"""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.loopback.audit import acknowledged_backings, acknowledged_picks, audit
from tests.loopback.host import Host
from tests.loopback.kill_run import UNFINISHED, KillRun
from tests.loopback.server import Discord


async def measure(folder: Path, kills: int, seed: int) -> list[str]:
    async with Discord.serving(folder) as discord, Host(discord, hurry=10, forked=True) as host:
        started = time.perf_counter()
        try:
            await KillRun(host, Random(seed), challenges=4, tourneys=2).run_with_kills(kills)
            faults = []
        except TimeoutError:
            timers = host.query("SELECT * FROM timers WHERE kind IN ('bout', 'tourney')")
            faults = [f"play did not finish: {host.query(UNFINISHED)}; timers: {timers}"]
        print(f"{kills:,} kills in {time.perf_counter() - started:.0f} s")
        for table in ("tourneys", "bouts", "passes"):
            print(f"{host.query(f'SELECT count(*) FROM {table}')[0][0]:8,} {table}")
        unanswered = sum(not interaction.answer for interaction in discord.interactions.values())
        look_backs = sum(r.startswith("GET") and r.endswith("messages") for r in discord.requests)
        print(f"{len(acknowledged_picks(discord)):8,} acknowledged picks")
        print(f"{len(acknowledged_backings(discord)):8,} acknowledged backings")
        posts = (message for channel in discord.channels.values() for message in channel.messages)
        print(f"{sum(bool(post.get('uploads')) for post in posts):8,} posts with a picture")
        print(f"{unanswered:8,} interactions cut short")
        print(f"{look_backs:8,} reads of a channel for a message that may have been sent")
        return [*faults, *audit(host), *(line for line in host.log.splitlines() if "ERROR" in line)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=1000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        faults = asyncio.run(measure(Path(folder), asked.kills, asked.seed))
    print(f"{len(faults):8,} faults", *faults, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
