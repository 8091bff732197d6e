"""The one limit on how fast a member can make the bot post, call a GM, or write chronicles.

Each act costs some minutes, and a member may spend an hour ahead of the clock. Acts that cost a
`CALL` or more have an hour of their own, so that they never keep a member from riding.
"""

import math

from bot.errors import OverLimit
from bot.store.guilds import HOUR, MINUTE
from bot.wording import pluralize

ALLOWANCE = HOUR
FAVOUR = MINUTE
POST = 3 * MINUTE
"""The cost of a challenge, a practice bout or a melee."""
CALL = 15 * MINUTE
"""The cost of calling a GM, or of opening a tourney."""


class RateLimit:
    """It is kept in memory, so that it stores no id and an erasure does not reset it."""

    def __init__(self) -> None:
        self._spent_until: dict[tuple[int, int, bool], float] = {}

    def spend(self, guild_id: int, user_id: int, cost: int, now: float) -> None:
        self._spent_until = {who: end for who, end in self._spent_until.items() if end > now}
        allowance = guild_id, user_id, cost >= CALL
        until = self._spent_until.get(allowance, now) + cost
        if (wait := until - now - ALLOWANCE) >= 1:
            raise OverLimit(
                "You have asked a lot of me in a short time, so I did nothing. "
                f"Try again in {pluralize(math.ceil(wait / MINUTE), 'minute')}."
            )
        self._spent_until[allowance] = until

    def credit_pick(self, guild_id: int, user_id: int) -> None:
        """Give a minute back, so that riding a bout earns the next."""
        if (allowance := (guild_id, user_id, False)) in self._spent_until:
            self._spent_until[allowance] -= MINUTE
