"""Using commands and buttons one at a time, and noting how long each takes to answer in full."""

import asyncio
import time
from collections import defaultdict
from itertools import count

from benchmarks.realms import name_of
from tests.loopback.players import components, text
from tests.loopback.server import until

TYPED = "a pick typed by DM"

_BUSY = """SELECT 1 FROM outbox UNION ALL
    SELECT 1 FROM timers WHERE due_at < (SELECT :now - downtime FROM host) + 1 LIMIT 1"""


def action_of(component):
    return component["custom_id"].partition(":")[0]


class Tour:
    """Most refusals are a bare sentence, so an answer like that must hold the words in `says`."""

    def __init__(self, rig, realm, field):
        """`field` is how many knights its tourneys and rosters have."""
        self.rig, self.realm, self.field, self.gm = rig, realm, field, rig.gm
        self.seconds = defaultdict(list)
        self._riding = iter(range(realm.live))
        self._numbers = count(1)

    def bout_in_first_pass(self):
        """Its id, its two members, and the first one's knight."""
        pair = next(pair for pair in self._riding if not self._passes(self.realm.bout_of(pair)))
        return self.realm.bout_of(pair), *self.rig.pair(pair), name_of(2 * pair + 1)

    def _passes(self, bout_id):
        return self.rig.host.query("SELECT 1 FROM passes WHERE bout_id = ?", bout_id)

    def new_name(self, stem):
        return f"{stem} {next(self._numbers)}"

    def posted(self, action):
        """The newest message in the channel that has this button."""
        messages = reversed(self.rig.server.channel.messages)
        return next(m for m in messages if action in map(action_of, components(m)))

    async def slash(self, member, command, says=None, **options):
        return await self.timed(f"/{command}", member.slash(command, **options), says)

    async def suggest(self, member, command, option, typed=""):
        asking = member.slash(command, focused=option, **{option: typed})
        await self.timed(f"/{command} {option}: (suggestions)", asking)

    async def press(self, member, message, action, *values, says=None):
        [*_, part] = (part for part in components(message) if action_of(part) == action)
        return await self.timed(action, member.use(message, part, *values), says)

    async def fill_in(self, member, message, action, *typed, says=None):
        await self.press(member, message, action)
        opening = next(reversed(self.rig.discord.interactions.values()))
        return await self.timed(action_of(opening.answer), member.submit(opening, *typed), says)

    async def type(self, member, words):
        """To the reply, which the loopback server is asked for every millisecond."""
        before, began = len(member.dms.messages), time.perf_counter()
        await member.type(words)
        async with asyncio.timeout(30):
            while len(member.dms.messages) == before:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        self.seconds[TYPED].append(time.perf_counter() - began)
        assert "Locked" in text(member.dms.messages[before])

    async def timed(self, label, acting, says=None):
        began = time.perf_counter()
        answer = (await acting).answer
        self.seconds[label].append(time.perf_counter() - began)
        if "content" in answer and not any(map(answer.get, ("embeds", "components", "uploads"))):
            assert says, f"{label}: {text(answer)}"
            assert says in text(answer), f"{label}: {text(answer)}"
        await until(lambda: not self.rig.host.query(_BUSY, time.time()), 120)
        return answer
