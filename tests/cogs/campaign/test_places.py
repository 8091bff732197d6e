import discord
import pytest

from tests.marshals import gm, passes_told
from tests.messages import buttons, text


@pytest.fixture
async def post(lists):
    """A forum post in which a bout has begun."""
    forum = lists.guild.create_forum_channel("tourneys")
    lists.env.backend.create_thread(forum.id, "At the barriers", lists.aldric.id)
    await lists.env.settle()
    [post] = forum.threads
    await lists.start_steady_bout(channel=post)
    return post


async def test_a_challenge_can_run_in_a_thread_where_the_gm_need_not_name_it(lists):
    await gm(lists, "settings", challenge_threads=True)
    await lists.start_steady_bout()
    await lists.start_bout(lists.join("Percival"), lists.join("Isolde"))
    thread, other = lists.channel.threads
    assert thread.name == "Bout 1: Aldric against Maud"
    await lists.ride_pass()
    assert [passes_told(at) for at in (thread, other, lists.channel)] == [["Pass 1 of 3"], [], []]
    assert "undid pass 1" in await gm(lists, "bout undo", channel=thread)


async def test_a_bout_runs_in_the_channel_when_no_thread_can_be_opened(lists):
    await gm(lists, "settings", challenge_threads=True)
    lists.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await lists.start_steady_bout()
    await lists.ride_pass()
    assert passes_told(lists.channel) == ["Pass 1 of 3"]


async def test_a_bout_runs_to_its_end_in_a_forum_post(lists, post):
    for _ in range(3):
        await lists.ride_pass()
    assert "Download" in buttons(post.last_message)


async def test_an_archived_post_is_sent_to_and_never_edited(lists, post):
    """Discord reopens an archived thread for a new message, but refuses an edit."""
    lists.env.backend.get_channel(post.id).thread_metadata.archived = True
    lists.env.inject_error("PATCH", f"/channels/{post.id}/*", status=400, code=50083, times=None)
    await lists.ride_pass()
    assert passes_told(post) == ["Pass 1 of 3"]
    assert [r for r in lists.env.http_requests if r.method == "PATCH"] == []


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(403, 160005, "is locked"), (404, 10003, "has been deleted"), (403, 50013, "no longer")],
)
async def test_results_follow_a_bout_that_is_moved_from_a_lost_post(lists, post, status, code, why):
    await gm(lists, "days")
    path = f"/channels/{post.id}/messages"
    lists.env.inject_error("POST", path, status=status, code=code, times=None)
    for _ in range(3):
        await lists.ride_pass()
    for told in (lists.aldric, lists.maud, lists.gm):
        [note] = [text(m) for m in told.dms if "cannot be posted" in text(m)]
        assert why in note
    await gm(lists, "bout move", bout=1)
    assert passes_told(lists.channel) == ["Pass 1 of 3", "Pass 2 of 3", "Pass 3 of 3"]
    assert lists.query("SELECT * FROM outbox") == []


async def test_a_bout_is_neither_started_in_nor_moved_to_a_channel_that_is_shut(lists, post):
    denied = discord.PermissionOverwrite(send_messages=False)
    shut = lists.guild.create_text_channel("shut", overwrites={lists.guild.me: denied})
    assert "Send Messages" in await gm(lists, "bout move", channel=shut, bout=1)
    assert "Send Messages" in await gm(
        lists, "bout start", channel=shut, first="poor", second="good"
    )
    assert lists.query("SELECT channel_id FROM bouts") == [(post.id,)]
