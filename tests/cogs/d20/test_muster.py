from bot.store import knights
from bot.store.guilds import DAY
from tests.fields import add_npcs, dub, gather, points, position, rule, settle_on
from tests.messages import buttons, is_private, text

COUNTS = "It counts in the standings."


def now_showing(lists):
    return text(lists.card)


async def test_fighters_join_change_sides_and_leave_across_a_restart(lists):
    card = await gather(lists, lists.aldric, lists.maud, lists.gm, sides=2, arms="sharp")
    await lists.restart()
    await lists.aldric.press(card, "Join 🔵 Blue")
    await lists.maud.press(card, "Leave")
    assert "Red · 1\nHerald\n🔵 Blue · 1\nAldric" in now_showing(lists)
    assert "not joined" in text(await lists.maud.press(card, "Leave"))
    assert buttons(await lists.aldric.press(card, "Start")) == []
    fight = await position(lists)
    assert (fight.sides, fight.rules.arms) == ((0, 1), "sharp")


async def test_only_the_opener_or_a_gm_starts_it_sends_away_or_calls_it_off(lists):
    card = await gather(lists, lists.aldric, lists.maud)
    for label in ("Start", "Send away", "Call off"):
        refusal = await lists.maud.press(card, label)
        assert is_private(refusal)
        assert "opened this melee, or a GM" in text(refusal)
    await lists.aldric.fill_in(await lists.aldric.press(card, "Send away"), names="maud")
    assert "Maud" not in now_showing(lists)
    assert "called off" in text(await lists.gm.press(card, "Call off"))
    assert lists.query("SELECT act FROM gm_log") == [("called off a melee",)]
    assert lists.query("SELECT * FROM muster_places") == []


async def test_a_melee_needs_two_sides_to_start(lists):
    card = await gather(lists, lists.aldric, sides=3)
    await lists.maud.press(card, "Join 🔴 Red")
    assert "at least 2 sides" in text(await lists.aldric.press(card, "Start"))


async def test_a_muster_counts_toward_the_open_limit_until_it_lapses(lists):
    card = await lists.aldric.slash("melee")
    for _ in range(9):
        await lists.aldric.slash("joust")
    for command in ("melee", "duel"):
        assert "at most 10 open" in text(await lists.aldric.slash(command))
    await lists.wait(7 * DAY + 1)
    assert "lapsed" in text(await lists.maud.press(card, "Join"))
    assert "Join" in buttons(await lists.aldric.slash("melee"))


async def test_the_list_of_bouts_brings_back_a_gathering_card(lists):
    await gather(lists, lists.aldric, lists.maud)
    again = await lists.aldric.press(await lists.aldric.slash("bouts"), "Melee 1")
    await lists.aldric.press(again, "Start")
    assert len((await position(lists)).knights) == 2


async def test_a_practice_knight_makes_it_a_friendly_until_sent_away(lists):
    card = await gather(lists, lists.aldric, lists.maud)
    assert COUNTS in now_showing(lists)
    assert "a practice knight is in it" in text(await add_npcs(lists.maud, card, practice=["all"]))
    assert "9 of at most 64" in now_showing(lists)
    await lists.aldric.fill_in(await lists.aldric.press(card, "Send away"), names="All NPCs")
    assert COUNTS in now_showing(lists)


async def test_a_gms_npcs_count_unless_that_gm_fights_too(lists):
    for name in ("Guard 1", "Guard 2", "Guardian", "Ogre"):
        await dub(lists, name)
    card = await gather(lists, lists.aldric, sides=2)
    assert "Troll" in text(await add_npcs(lists.gm, card, names="Ogre\nTroll", side=["1"]))
    await add_npcs(lists.gm, card, names="guard\n\nOgre", side=["1"])
    assert "Blue · 3\nGuard 1\nGuard 2\nOgre" in now_showing(lists)
    assert COUNTS in now_showing(lists)
    await lists.gm.press(card, "Join 🔴 Red")
    assert "also added or plays an NPC" in now_showing(lists)


async def test_one_who_is_no_longer_a_gm_cannot_send_in_the_form_for_npcs(lists):
    role = lists.guild.create_role("Marshals")
    await settle_on(lists, gm_role_id=role.id)
    marshal = lists.join("Marshal", roles=[role])
    await dub(lists, "Ogre")
    form = await marshal.press(await gather(lists, lists.aldric), "Add NPCs")
    await settle_on(lists, gm_role_id=None)
    assert "Only a GM" in text(await marshal.fill_in(form, names="Ogre"))


async def test_the_sixty_fifth_fighter_is_refused(lists):
    for number in range(64):
        await dub(lists, f"Guard {number}")
    card = await lists.gm.slash("melee")
    await add_npcs(lists.gm, card, names="all npcs")
    assert "at most 64 fighters" in text(await lists.maud.press(card, "Join"))


async def test_a_knight_who_changes_hands_loses_their_place(lists):
    hired = await dub(lists, "Hireling", lists.maud)
    card = await gather(lists, lists.aldric, lists.maud)
    async with lists.yard.work(lists.guild.id) as work:
        await knights.save(work.db, hired.but(owner_id=lists.aldric.id))
    assert "at least 2 fighters" in text(await lists.aldric.press(card, "Start"))


async def test_melees_and_challenges_share_the_daily_number_between_two_members(lists):
    await settle_on(lists, counted_challenges=1)
    first = await gather(lists, lists.aldric, lists.maud, lists.gm)
    second = await gather(lists, lists.maud, lists.aldric, lists.join("Odo"))
    await lists.aldric.press(first, "Start")
    assert "has changed" in text(await lists.maud.press(second, "Start"))
    assert lists.query("SELECT count(*) FROM bouts") == [(1,)]
    assert "only 1 a day" in text(await lists.gm.slash("joust", opponent=lists.maud))
    await lists.wait(DAY + 1)
    assert COUNTS in text(await lists.gm.slash("joust", opponent=lists.maud))


async def test_a_gm_can_set_npcs_on_each_other_and_watch(lists):
    for name in ("Ogre", "Troll", "Imp"):
        await dub(lists, name)
    card = await lists.gm.slash("melee")
    await add_npcs(lists.gm, card, names="all npcs")
    await lists.gm.press(card, "Start")
    assert set(points(lists)) == {"Ogre", "Troll", "Imp"}


async def test_a_voided_melee_no_longer_uses_up_the_daily_number(lists):
    await settle_on(lists, counted_challenges=1)
    await lists.aldric.press(await gather(lists, lists.aldric, lists.maud), "Start")
    await rule(lists, "void")
    assert COUNTS in text(await lists.aldric.slash("duel", opponent=lists.maud))
