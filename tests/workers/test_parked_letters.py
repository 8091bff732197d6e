"""Letters that a channel refuses, over days of virtual time."""

from bot.service.bouts.notices import Speeches
from bot.store.guilds import DAY, HOUR
from bot.store.outbox import Address
from tests.messages import text


def refuse_posts(lists, times=None):
    path = f"/channels/{lists.channel.id}/messages"
    lists.env.inject_error("POST", path, status=403, code=50013, times=times)
    already = len(lists.env.http_requests)
    return lambda: [(r.method, r.path) for r in lists.env.http_requests[already:]].count(
        ("POST", path)
    )


async def test_a_result_is_posted_unasked_once_the_permission_is_back(lists):
    await lists.start_steady_bout()
    refuse_posts(lists, times=2)
    await lists.ride_pass()
    await lists.restart()
    assert "Pass 1 of 3" not in lists.transcript
    await lists.wait(HOUR)
    assert lists.transcript.count("Pass 1 of 3") == 1
    assert sum("cannot be posted" in text(message) for message in lists.maud.dms) == 1


async def test_a_refusal_is_tried_about_once_a_day_and_given_up_after_a_month(lists):
    await lists.start_steady_bout()
    tries = refuse_posts(lists)
    for _ in range(3):
        await lists.ride_pass()
    await lists.wait(29 * DAY)
    assert lists.query("SELECT count(*) FROM outbox") == [(3,)]
    await lists.wait(3 * DAY)
    assert lists.query("SELECT count(*) FROM outbox") == [(0,)]
    assert 30 < tries() < 45


async def test_the_gm_hears_of_a_message_that_a_channel_refused(lists):
    await lists.gm.slash("gm tourney create", name="May Day")
    refuse_posts(lists)
    async with lists.yard.work(lists.guild.id) as work:
        work.post(Address.of_channel(lists.guild.id, lists.channel.id), Speeches(speeches=[]))
    await lists.restart()
    assert "no longer allowed to post" in text(lists.gm.dms[-1])
    assert lists.query("SELECT * FROM outbox") == []
