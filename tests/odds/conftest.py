import pytest

from bot.odds.fudge import solving


@pytest.fixture(autouse=True)
def _nothing_solved_yet():
    solving.recent.clear()
