import os
import signal
from concurrent.futures import BrokenExecutor

import pytest

from bot.service.workshop import Workshop


async def test_a_job_outlives_the_death_of_the_process_before_it():
    with Workshop() as workshop:
        killed = await workshop.run(os.getpid)
        os.kill(killed, signal.SIGKILL)
        assert await workshop.run(os.getpid) != killed


async def test_a_job_that_kills_every_process_is_given_up_and_the_next_is_done():
    with Workshop() as workshop:
        with pytest.raises(BrokenExecutor):
            await workshop.run(os._exit, 1)
        assert await workshop.run(abs, -3) == 3
