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
