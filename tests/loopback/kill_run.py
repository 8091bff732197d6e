"""Challenges and tourneys played without a break, while the bot is killed again and again."""

import asyncio
from functools import partial
from itertools import count

from tests.loopback.audit import tells_result
from tests.loopback.places import SECONDS_A_NONCE_LASTS
from tests.loopback.players import Player, button, components, text
from tests.loopback.server import until

_SECONDS_FOR_AN_EVENT = 3600
UNFINISHED = """SELECT 'bout', id, state ->> '$.status' FROM bouts WHERE live
    UNION ALL SELECT 'tourney', id, phase FROM tourneys WHERE phase IN ('sign_up', 'running')
    UNION ALL SELECT lane, id, kind FROM outbox"""
_PACE = 10
_FORMATS = ("knockout", "swiss", "round_robin", "points")


class KillRun:
    def __init__(self, host, random, challenges, tourneys):
        """Keep that many challenges, and tourneys of each kind, going in servers of their own."""
        self.host, self.discord, self.random = host, host.discord, random
        events = [self._hold_challenge] * challenges + [self._hold_backed_challenge]
        events += [self._hold_tourney, self._hold_scheduled_tourney] * tourneys
        events.append(self._hold_paced_tourney)
        self._events = {self.discord.add_server(): event for event in events}
        self._still_killing = True
        self._numbers = count(1)
        self._playing = []

    async def run_with_kills(self, kills, seconds_to_finish=60):
        """Kill and restart the bot `kills` times during play, then finish all that has begun."""
        await self.host.start()
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as servers:
            for server, event in self._events.items():
                servers.create_task(self._keep_holding(event, server))
            for _ in range(kills):
                await self._kill_and_restart()
            self._still_killing = False
            limit.reschedule(asyncio.get_running_loop().time() + seconds_to_finish)
        await until(lambda: not self.host.query(UNFINISHED), seconds_to_finish)
        for playing in self._playing:
            playing.cancel()

    async def _kill_and_restart(self):
        """Kill the bot after a random wait, and relaunch it.

        Most waits are short. A few are long enough for the workers to start, and to draw and pair.
        """
        if self.random.random() < 0.9:
            await self.discord.gateway.connected()
        seconds = (2, 6) if self.random.random() < 0.05 else (0, 0.2)
        await asyncio.sleep(self.random.uniform(*seconds))
        await self.host.kill()
        if self.random.random() < 0.5:
            self.discord.clock.skip(5 * SECONDS_A_NONCE_LASTS)
        self.host.launch()

    async def _keep_holding(self, event, server):
        while self._still_killing:
            await event(server)

    def _new_player(self, server, **rights):
        player = Player(server, f"Knight {next(self._numbers)}", **rights)
        self._playing.append(asyncio.create_task(player.play_on()))
        return player

    async def _hold_challenge(self, server):
        first, second = self._new_player(server), self._new_player(server)
        since = len(server.channel.messages)
        await _challenge(first, second)
        await _posted(server, since, tells_result)

    async def _hold_backed_challenge(self, server):
        """A challenge whose players wait until a spectator has backed one of them."""
        names = (f"Knight {next(self._numbers)}" for _ in range(3))
        first, second, backer = (Player(server, name) for name in names)
        since = len(server.channel.messages)
        await _challenge(first, second)
        label = f"Back {self.random.choice([first, second]).name}"
        opening = await _posted(server, since, lambda message: button(message, label))
        await backer.insist(lambda: backer.press(opening, label))
        self._playing += [asyncio.create_task(player.play_on()) for player in (first, second)]
        await _posted(server, since, tells_result)

    async def _hold_tourney(self, server):
        gm, since = self._new_player(server, manages_server=True), len(server.channel.messages)
        plan = {"name": f"Tourney {next(self._numbers)}", "format": self.random.choice(_FORMATS)}
        await gm.insist(lambda: gm.slash("gm tourney create", knights="Squire Wat", **plan))
        card = await _posted(server, since, lambda message: button(message, "Join"))
        join, start = button(card, "Join"), button(card, "Start")
        entrants = [self._new_player(server) for _ in range(4)]
        for player in entrants:
            await player.insist(partial(player.use, card, join))
        await gm.insist(lambda: gm.use(card, start))
        healing = asyncio.create_task(_heal_when_asked(gm, since, entrants))
        # Match by name, as the last tourney's champion may be posted after this one has opened.
        await _posted(server, since, lambda m: f"{plan['name']}: the champion" in text(m))
        healing.cancel()

    async def _hold_scheduled_tourney(self, server):
        """A member's tourney, which starts by itself while kills keep moving play time."""
        opener, guest = self._new_player(server), self._new_player(server)
        name, since = f"Tourney {next(self._numbers)}", len(server.channel.messages)
        opening = partial(opener.slash, "tourney open", name=name, starts="0.05 minutes")
        # It is refused if the paced tourney skips the clock past its start meanwhile.
        while not self.host.query("SELECT 1 FROM tourneys WHERE name = ?", name):
            await opener.insist(opening)
        # After a long outage, the first card to be posted is that of a tourney under way.
        card = await _posted(server, since, lambda message: name in text(message))
        if join := button(card, "Join"):
            await guest.insist(partial(guest.use, card, join))
        await _posted(server, since, lambda message: f"{name}: the champion" in text(message))

    async def _hold_paced_tourney(self, server):
        """A tourney that rides itself. Its waits are skipped, as they would take minutes."""
        gm, since = self._new_player(server, manages_server=True), len(server.channel.messages)
        name, knights = f"Tourney {next(self._numbers)}", {"npcs": "practice", "pace": f"{_PACE}s"}
        await gm.insist(lambda: gm.slash("gm tourney create", name=name, **knights))
        card = await _posted(server, since, lambda message: button(message, "Join"))
        player, join, start = self._new_player(server), button(card, "Join"), button(card, "Start")
        await player.insist(lambda: player.use(card, join))
        await gm.insist(lambda: gm.use(card, start))
        while not any(f"{name}: the champion" in text(m) for m in server.channel.messages[since:]):
            await self.discord.gateway.connected()
            # Any faster, and the bot wakes so late that it gives the time back as an outage.
            self.discord.clock.skip(1)
            await asyncio.sleep(0.1)


async def _challenge(first, second):
    """If a kill cuts off the challenge's card, it is accepted from `/bouts`."""
    accept = None
    while not accept:
        await first.discord.gateway.connected()
        card = (await first.slash("joust", opponent=second)).answer
        card = card or (await second.insist(lambda: second.slash("bouts"))).answer
        accept = next((b for b in components(card) if b["label"].startswith("Accept")), None)
    await second.insist(lambda: second.use(card, accept))


async def _heal_when_asked(gm, since, entrants):
    names = ["Squire Wat", *(player.name for player in entrants)]
    while plea := await _posted(gm.server, since, lambda m: "too hurt to ride" in text(m)):
        since = gm.server.channel.messages.index(plea) + 1
        for name in names:
            await gm.insist(partial(gm.slash, "gm knight heal", knight=name))


async def _posted(server, since, wanted):
    def found():
        return next(filter(wanted, server.channel.messages[since:]), None)

    return await until(found, _SECONDS_FOR_AN_EVENT)
