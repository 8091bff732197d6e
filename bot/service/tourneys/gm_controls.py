"""A GM's controls for a tourney: holding rounds, setting pairs and cancelling it."""

from bot.errors import TooLate
from bot.rules import tourney as rules
from bot.rules.tourney import Stage
from bot.service.bouts import corrections
from bot.service.bouts.queries import find as find_bout
from bot.service.context import Actor, Services, Transaction
from bot.service.gm.log import log_action
from bot.service.gm.permissions import gm_transaction
from bot.service.tourneys import changes, creation, notices
from bot.service.tourneys.queries import find, load
from bot.store import tourneys
from bot.store.tourney_models import UNFINISHED, Phase, TourneyRecord


async def hold(services: Services, actor: Actor, tourney_id: int, holds: bool) -> str:
    """Hold or free the rounds, or pause a paced tourney that is under way. Returns the reply."""
    async with gm_transaction(services, actor) as tx:
        record = await find(tx.db, actor.guild_id, tourney_id, *UNFINISHED)
        if holds and record.config.pace and record.phase is Phase.RUNNING:
            if not record.paused:
                notices.post_news(tx, record, f"The GM has paused {record.name}.", None)
            await _set_paused(tx, record, True)
            await log_action(tx, actor, f"paused tourney {record.id}")
            return f"{record.name} is paused until /gm tourney release."
        overrides = record.overrides.replace(holds_rounds=holds)
        await _set_paused(tx, record.replace(overrides=overrides), False)
        await log_action(
            tx, actor, f"{'held' if holds else 'freed'} the rounds of tourney {record.id}"
        )
    return f"Each new round {'waits for you to release it' if holds else 'opens by itself'}."


async def _set_paused(tx: Transaction, record: TourneyRecord, paused: bool) -> None:
    """It drops any wait, so a paced tourney goes on with a post that names its next bout."""
    await tourneys.save(tx.db, record.replace(paused=paused, next_post_at=None))
    await notices.schedule_advance(tx, record)


async def release(
    services: Services, actor: Actor, tourney_id: int, title: str | None = None
) -> str:
    """Release the held round, or a paused tourney, and return its name.

    With `title`, release only that round.
    """
    async with gm_transaction(services, actor) as tx:
        loaded = await load(tx.db, actor.guild_id, tourney_id, Phase.RUNNING)
        if loaded.record.paused and title is None:
            await _set_paused(tx, loaded.record, False)
            await log_action(tx, actor, f"resumed tourney {tourney_id}")
            return loaded.record.name
        step = rules.advance(loaded.state)
        held = step.held_title
        if not (step.held and held) or title not in (None, held):
            raise TooLate(f"{title or 'The next round'} is not waiting to be released.")
        record = loaded.record.replace(next_post_at=None)
        await changes.save_overrides(tx, record, rules.release(loaded.state, step.held))
        await log_action(tx, actor, f"released a round of tourney {tourney_id}: {held}")
    return held


async def pair(services: Services, actor: Actor, tourney_id: int, knights: tuple[int, int]) -> str:
    """Pair two knights by hand, and return the reply to show."""
    async with gm_transaction(services, actor) as tx:
        record = await find(tx.db, actor.guild_id, tourney_id, *UNFINISHED)
        if record.phase is Phase.SIGN_UP:
            loaded = await creation.as_seeded(tx, record)
        else:
            loaded = await tourneys.load(tx.db, record)
        await changes.apply(tx, loaded, rules.pair_by_hand(loaded.state, knights))
        act = f"set the opponent of {{knight}} in tourney {record.id}"
        await log_action(tx, actor, act, knight_id=knights[0])

    def meeting(pair: tuple[int, int]) -> str:
        return " against ".join(loaded.names[knight] for knight in pair)

    round = rules.soonest_round(loaded.state, knights)
    proviso = "" if round.stage is Stage.TABLE or round.number == 1 else ", if both get that far"
    undone = " and ".join(map(meeting, rules.overruled_by(loaded.state, knights)))
    instead = undone and f" This replaces {undone}."
    return f"{loaded.progress.title_of(round)}: {meeting(knights)}{proviso}.{instead}"


async def cancel(services: Services, actor: Actor, tourney_id: int) -> str:
    """Cancel a tourney, voiding its live bouts, and return the reply to show."""
    async with gm_transaction(services, actor) as tx:
        record = await find(tx.db, actor.guild_id, tourney_id, *UNFINISHED)
        fixtures = (await tourneys.load(tx.db, record)).fixtures.values()
        under_way = [f.bout_id for f in fixtures if f.bout_id and f.match.result is None]
        tx.warn(
            f"{record.name} would end with no champion, and could not be resumed.",
            [f"Bouts under way are voided: {len(under_way)}.", "Points already won stay."],
        )
        await tourneys.save(tx.db, record.replace(phase=Phase.CANCELLED))
        unopened = [fixture.match.key for fixture in fixtures if fixture.needs_bout]
        await tourneys.remove_fixtures(tx.db, record, unopened)
        for bout_id in under_way:
            bout = await find_bout(tx.db, actor.guild_id, bout_id)
            await corrections.void(tx, bout, "The GM has cancelled the tourney.")
        await notices.schedule_advance(tx, record)
        await log_action(tx, actor, f"cancelled tourney {record.id}")
    return f"{record.name} is cancelled.{_what_of_repeats(record)}"


def _what_of_repeats(record: TourneyRecord) -> str:
    if not (record.config.schedule and record.config.schedule.series):
        return ""
    if record.phase is Phase.SIGN_UP:
        return " It no longer repeats."
    return " It repeats until its next sign-up is cancelled too."
