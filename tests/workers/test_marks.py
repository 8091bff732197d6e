from bot.service.bouts.notices import Prompt
from bot.service.notice import Note
from bot.store import outbox
from bot.store.outbox import Address


async def test_a_letter_is_not_mistaken_for_one_of_the_same_second_and_mark(lists):
    here, wall = Address.of_channel(lists.guild.id, lists.channel.id), lists.yard.clock.wall()
    async with lists.yard.db.transaction() as db:  # This wakes no sender.
        for title in ("First", "Second"):
            await outbox.add(
                db, [(here, "Note", Note(title=title, text="News").model_dump_json())], wall
            )
            await db.run("UPDATE sqlite_sequence SET seq = seq + 999 WHERE name = 'outbox'")
    await lists.restart(down_for=120)
    assert [message.embeds[0].title for message in lists.channel.history()] == ["First", "Second"]


async def test_a_prompt_that_went_out_is_known_though_it_would_now_read_differently(lists):
    await lists.start_steady_bout()
    mark = lists.maud.prompt.embeds[0].timestamp
    await lists.ride_pass()
    sent = len(lists.maud.dms)
    prompt = Prompt(bout_id=1, seat=1, revision=1, occasion="new_pass", called_in_channel=False)
    letter = Address.of_user(lists.guild.id, lists.maud.id), "Prompt", prompt.model_dump_json()
    async with lists.yard.db.transaction() as db:
        await outbox.add(db, [letter], mark.timestamp())
        await db.run("UPDATE outbox SET id = ?", (mark.microsecond // 1000,))
    await lists.restart(down_for=120)
    assert lists.query("SELECT * FROM outbox") == []
    assert len(lists.maud.dms) == sent
