"""What a prompt tells of earlier passes. It reads only those that have been ridden in public."""

from bot.rules.d20.melee.fight import Melee
from bot.rules.joust import opponent
from bot.service.bouts.views import SeatView
from bot.service.context import Services
from bot.store import passes

PICKS_SHOWN = 5


async def with_history(services: Services, view: SeatView) -> SeatView:
    """Add a jouster's opponent's latest picks, or the rounds that a fighter's order covered."""
    db, bout, position = services.db.reader, view.bout, view.bout.position
    if isinstance(position, Melee):
        found = await passes.standing(db, bout.id, range(view.first_told, position.ridden))
        return view._replace(earlier_rounds=[each for each in found if isinstance(each, Melee)])
    if not (view.may_pick and position.has_choices):
        return view
    knight_id = bout.riders[opponent(view.seat)].knight_id
    seen = await passes.latest_orders(db, knight_id, position.kind, PICKS_SHOWN)
    return view._replace(opposing_picks=seen)
