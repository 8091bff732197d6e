"""What else happens when a bout ends, or its ending is corrected."""

from bot.service import cards
from bot.service.context import Transaction
from bot.service.tourneys import results
from bot.store import cards as posted_cards
from bot.store.bout_models import Bout, Status


async def after_bout(tx: Transaction, bout: Bout) -> None:
    """Pass a saved bout's result on to its tourney, if it has one.

    This may be called again with no change in the result.
    """
    await _close_prompts(tx, bout)
    if tourney_id := bout.state.terms.tourney_id:
        await results.sync_with_bout(tx, tourney_id, bout)


async def _close_prompts(tx: Transaction, bout: Bout) -> None:
    """Close the prompts of a bout that ended between passes, which nobody can now answer."""
    subject = cards.prompt_subject(bout.id)
    if bout.state.status is Status.VOID:
        await cards.close(tx, subject, f"Bout {bout.id} is void.")
    elif bout.state.status is Status.ENDED and bout.state.changes:
        await cards.close(tx, subject, f"Bout {bout.id} is over.")
    elif not bout.state.status.live:
        await posted_cards.remove(tx.db, tx.guild_id, subject)
