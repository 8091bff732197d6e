from tests.messages import buttons, text


async def test_two_members_ride_a_joust_and_find_their_points_after_a_restart(lists):
    await lists.start_bout()
    while "Rematch" not in buttons(lists.card):
        await lists.aldric.pick("helmet", "lower")
        await lists.maud.pick("top", "lean_left")
    result = text(lists.card)
    await lists.restart()
    standings = text(await lists.maud.slash("standings"))
    for name in ("Aldric", "Maud"):
        points = result.split(f"{name} **")[1].split("**")[0]
        assert f"{name}** · {points} point" in standings
