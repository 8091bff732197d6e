from bot.rules.d20.melee.order import MOST_SPELL_NAME, Order
from bot.service.bouts import flow
from bot.store import bouts
from bot.store.guilds import DAY
from bot.ui.text import plain
from tests.fields import STOUT, add_npcs, checked_download, dub, gather, points, position, rule
from tests.messages import buttons, menus, text

NAMES = [f"{'*_~|`[]<@' * 7}"[:62] + f"{number:02}" for number in range(64)]


async def full_field(lists, players, **options):
    for name, owner in zip(NAMES, [*players, *[None] * 64], strict=False):
        await dub(lists, name, owner, hit_points=12, base_attack=16, weapon_attack=12)
    card = await gather(lists, *players, opener=lists.gm, **options)
    await add_npcs(lists.gm, card, names="all npcs")
    assert all(plain(name[-4:]) in text(lists.card) for name in NAMES)
    await lists.gm.press(card, "Start")


async def test_a_full_field_fits_every_message_and_the_whole_round_leaves_nobody_out(lists):
    await full_field(lists, [lists.aldric], arms="sharp")
    prompt = lists.aldric.prompt
    assert sum(len(menu.options) for menu in menus(prompt)[1:]) == 1 + 63
    assert {"Concede", "Add words", "Lock in and repeat"} <= set(buttons(prompt))
    await lists.aldric.choose(prompt, "3")
    await lists.aldric.choose(prompt, "63")
    await lists.aldric.press(prompt, "Lock in and repeat")
    replayed = await checked_download(lists)
    assert replayed.passes[0].last_pass[0].order.target == 63
    first = next(card for card in lists.channel.history() if "Whole round" in buttons(card))
    page = await lists.aldric.press(first, "Whole round")
    assert text(page).splitlines()[1] == plain(NAMES[0])
    told = text(page)
    for _ in range(int(told.rpartition(" ")[2]) - 1):
        page = await lists.aldric.press(page, "Next")
        told += text(page)
    assert all(f"**{plain(name)}**: " in told for name in NAMES)
    assert told.count("🎯") == len(list(replayed.passes[0].blows()))


async def test_the_gm_sees_every_spell_and_the_channel_all_the_words_of_a_full_field(lists):
    await full_field(lists, [lists.aldric])
    spells = [f"{seat:02}".ljust(MOST_SPELL_NAME, "x") for seat in range(64)]
    async with lists.yard.work(lists.guild.id) as work:
        bout = await bouts.get(work.db, lists.guild.id, 1)
        for seat, hand in enumerate(bout.state.hands):
            order = Order(action="cast", spell=spells[seat], target=(seat + 1) % 64)
            hand.order, hand.words = order.model_dump(mode="json"), f"{seat:02}!".ljust(300, "*")
        await bouts.save(work.db, bout)
    await lists.aldric.type("attack")
    assert [spell for spell in spells[1:] if spell not in text(lists.card)] == []
    await lists.wait(2 * DAY + 1)
    assert all(f"> {seat:02}!" in lists.transcript for seat in range(64))


async def test_a_fighter_who_concedes_is_asked_no_more_and_still_wins_with_their_side(lists):
    odo = lists.join("Odo")
    for player in (lists.aldric, lists.maud, odo):
        await dub(lists, player.name, player, **STOUT)
    await lists.aldric.press(await gather(lists, lists.aldric, lists.maud, odo, sides=2), "Start")
    asked = await odo.press(odo.prompt, "Concede")
    assert "with your side" in text(asked)
    await odo.press(asked, "Yes, concede")
    sent = len(odo.dms)
    await lists.ride_pass("attack", "attack")
    assert len(odo.dms) == sent
    assert "Nothing is wanted" in text(await odo.press(lists.card, "Give orders"))
    assert "No bout is waiting" in text(await odo.type("attack"))
    await lists.ride_pass("attack", "yield")
    assert points(lists) == {"Aldric": 10, "Odo": 10, "Maud": 0}
    assert (await checked_download(lists)).end == await position(lists)


async def test_an_undone_round_cannot_be_read_in_full_and_is_fought_again(lists):
    card = await gather(lists, lists.aldric)
    await add_npcs(lists.aldric, card, practice=["all"])
    await lists.aldric.press(card, "Start")
    await lists.aldric.type("total defense")
    told = lists.card
    await rule(lists, "undo")
    assert "undone" in text(await lists.maud.press(told, "Whole round"))
    await lists.aldric.type("yield")
    assert len((await checked_download(lists)).proof.undone) == 1


async def test_a_full_field_of_repeating_orders_is_ridden_in_steps_that_outlast_a_restart(lists):
    await full_field(lists, [lists.aldric])
    async with lists.yard.work(lists.guild.id) as work:
        bout = await bouts.get(work.db, lists.guild.id, 1)
        for hand in bout.state.hands:
            hand.repeat = {"action": "total_defense"}
        await flow.advance(work, bout)
    assert bout.position.ridden == 1
    await lists.restart()
    rounds = bout.position.rules.rounds
    titles = [embed.title for message in lists.channel.history() for embed in message.embeds]
    assert titles[-rounds:] == [f"Round {n} of at most {rounds}" for n in range(1, rounds + 1)]
    assert "A draw" in text(lists.card)


async def test_three_players_who_only_ever_defend_reach_the_draw_with_one_press_each(lists):
    players = (lists.aldric, lists.maud, lists.join("Odo"))
    await lists.aldric.press(await gather(lists, *players), "Start")
    for player in players:
        prompt = player.prompt
        await player.choose(prompt, "total_defense")
        await player.press(prompt, "Lock in and repeat")
    fight = await position(lists)
    assert fight.ridden == fight.rules.rounds
    assert "A draw" in text(lists.card)
