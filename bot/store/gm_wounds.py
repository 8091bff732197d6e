"""Taking back a lasting wound that a GM gave."""

from bot.rules.sheet import Change
from bot.store.conditions import Account
from bot.store.session import Session


async def remove_latest(db: Session, account: Account, bout_id: int, wound: Change) -> None:
    """The last such wound that no pass dealt, of those given since the bout began."""
    await db.run(
        """DELETE FROM condition_steps WHERE id = (
            SELECT max(id) FROM condition_steps
            WHERE (guild_id, knight_id, ruleset, carry) = (?, ?, ?, ?)
            AND kind = 'change' AND pass_number IS NULL AND change = ?
            AND id > (SELECT min(id) FROM condition_steps WHERE bout_id = ?)
        )""",
        (*account, wound.model_dump_json(exclude_defaults=True), bout_id),
    )
