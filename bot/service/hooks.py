"""What else happens when a bout ends, or its ending is corrected."""

from bot.service.tourneys import results
from bot.service.yard import Work
from bot.store.bout import Bout


async def after_bout(work: Work, bout: Bout) -> None:
    """The bout is saved by now. This may be called again with no change in its result."""
    if tourney_id := bout.state.terms.tourney_id:
        await results.follow(work, tourney_id, bout)
