"""Picking for a knight who is left to themselves."""

from random import Random

from bot.rules.contest import AnyContest
from bot.store.bout import Order, Rider


class Squire:
    """Is shown only the public position, so it cannot know what the opponent has picked."""

    def __init__(self, random: Random) -> None:
        self._random = random

    async def pick(self, position: AnyContest, seat: int, rider: Rider) -> Order:
        order: Order = self._random.choice(position.instinct(seat)).model_dump(mode="json")
        return order
