"""Something to tell people. It is stored with the change that it tells of, and sent afterwards."""

from typing import Any, ClassVar

from bot.rules.values import Value


class Notice(Value):
    """A subclass's name is stored in the outbox, so renaming one takes a migration."""

    _kinds: ClassVar[dict[str, type["Notice"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        Notice._kinds[cls.__name__] = cls

    @classmethod
    def load(cls, kind: str, stored: str) -> "Notice":
        return cls._kinds[kind].model_validate_json(stored)


class Note(Notice):
    """A few plain sentences."""

    title: str
    text: str
    role_id: int | None = None
    """A role to call."""
