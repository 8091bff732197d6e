"""Helpers that run a tourney on the simulated server and check its points."""

from bot.rules.tourney import Stage
from bot.service.tourneys import views
from bot.store import knights
from bot.store.knights import Knight, Profile
from bot.store.tourney_models import Phase
from tests.support.messages import buttons, text


async def add_npcs(sim, names):
    """Add NPCs with a temperament, to skip the odds solver, and Fudge points, to stay fit."""
    if isinstance(names, int):
        names = [f"Knight {number}" for number in range(1, names + 1)]
    profile = Profile(temperament="green", sheets={"fudge": {"fudge_points": 20}})
    async with sim.services.transaction(sim.guild.id) as tx:
        for name in names:
            await knights.add(tx.db, Knight(guild_id=sim.guild.id, name=name, profile=profile))


async def create(sim, npcs=0, players=(), name="Midsummer", **options):
    """Create a tourney and return its sign-up card. Seeds follow order of entry, NPCs first."""
    if npcs:
        await add_npcs(sim, npcs)
        options["npcs"] = "all"
    options.setdefault("seeding", "order_of_entry")
    await sim.gm.slash("gm tourney create", name=name, **options)
    sign_up = sim.card
    for player in players:
        await player.press(sign_up, "Join")
    return sign_up


async def start(sim, npcs=0, players=(), **options):
    await sim.gm.press(await create(sim, npcs, players, **options), "Start")


def card(sim, tourney=1, channel=None):
    [(card_id,)] = sim.query("SELECT message_id FROM cards WHERE subject = ?", f"tourney {tourney}")
    [message] = [m for m in (channel or sim.channel).history() if m.id == card_id]
    return message


async def edit(sim, member, tourney=1, **answers):
    """Save the Edit form with these answers, and the rest as it opened. Returns the reply."""
    form = await member.press(card(sim, tourney), "Edit")
    fields = [label["component"] for label in form.modal["components"]]
    as_opened = {field["custom_id"]: field.get("value", "") for field in fields}
    return text(await member.fill_in(form, **as_opened | answers))


def posts(sim, words, channel=None):
    """The messages in the channel, other than the tourney's card, that hold these words."""
    rows = sim.query("SELECT message_id FROM cards WHERE subject LIKE 'tourney %'")
    cards = {card_id for (card_id,) in rows}
    history = (channel or sim.channel).history()
    return [m for m in history if m.id not in cards and words in text(m)]


def field_of(message, title):
    return "\n".join(f.value for f in message.embeds[0].fields if f.name.startswith(title))


async def load_tourney(sim, tourney=1):
    return await views.load_tourney(sim.services, sim.guild.id, tourney)


async def fixtures(sim, title=None):
    found = (await load_tourney(sim)).fixtures.values()
    return [fixture for fixture in found if title in (None, fixture.match.title)]


async def meetings(sim, title):
    names = (await load_tourney(sim)).names
    return [{names[k] for k in f.match.knights} for f in await fixtures(sim, title)]


def live_bouts(sim):
    return [bout_id for (bout_id,) in sim.query("SELECT id FROM bouts WHERE live")]


def riders(sim, bout_id):
    sql = "SELECT name FROM seats JOIN knights ON id = knight_id WHERE bout_id = ?"
    return [name for (name,) in sim.query(sql, bout_id)]


async def ride_open_bouts(sim, *players):
    """Each player rides to the end of the bout that they are in now, and is healed if need be."""
    for bout_id in live_bouts(sim):
        seated = sim.query(
            "SELECT owner_id FROM seats JOIN knights ON id = knight_id WHERE bout_id = ?", bout_id
        )
        riding = [player for player in players if (player.id,) in seated]
        for _ in range(30):
            if bout_id not in live_bouts(sim):
                break
            for player in riding:
                await _answer(player)
    for fixture in await fixtures(sim):
        for knight in fixture.healing_wait.knights if fixture.healing_wait else ():
            await sim.gm.slash("gm knight heal", knight=(await load_tourney(sim)).names[knight])


async def _answer(player):
    """Spend a Fudge point if asked to, or else type a pick, for the first bout if several wait."""
    if spends := [label for label in buttons(player.dms[-1]) if label.startswith("Spend")]:
        await player.press(player.dms[-1], spends[0])
    elif "Which bout" in text(asked := await player.type("center centered")):
        await player.press(asked, buttons(asked)[0])


async def ride_to_the_end(sim, tourney=1):
    """Let a paced tourney run, and return how many seconds that took."""
    for waits in range(200):
        record = (await load_tourney(sim, tourney)).record
        if record.phase is Phase.ENDED:
            return waits * record.config.pace
        await sim.wait(record.config.pace)
    raise AssertionError("the tourney did not end")


async def confirm(member, command, **options):
    return await member.press(await member.slash(command, **options), "Confirm")


async def champion(sim):
    whole = await load_tourney(sim)
    assert whole.record.phase is Phase.ENDED
    return whole.names[whole.record.champion_id]


async def check_standings(sim):
    """Assert that the server's standings equal the points scored in the tourney's matches."""
    owed = {}
    for fixture in await fixtures(sim):
        match = fixture.match
        if not match.is_bye and match.round.stage is not Stage.RIDE_OFF:
            for knight, rider in zip(match.knights, match.riders, strict=True):
                owed[rider] = owed.get(rider, 0) + match.points_of(knight)
    kept = sim.query("SELECT knight_id, points FROM totals WHERE tourneys_only AND points")
    assert dict(kept) == {knight: points for knight, points in owed.items() if points}
