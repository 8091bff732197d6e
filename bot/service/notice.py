"""The content of a message. It is stored with the change that it reports, and sent afterwards."""

from collections import OrderedDict
from typing import Any, ClassVar

from bot.rules.values import Value

_MAX_KEPT = 128
_just_dumped: OrderedDict[tuple[str, str], "Notice"] = OrderedDict()


class Notice(Value):
    """Base class for what the outbox holds.

    A subclass's name is stored in the outbox, so renaming one takes a migration.
    """

    _kinds: ClassVar[dict[str, type["Notice"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        Notice._kinds[cls.__name__] = cls

    def dump(self) -> tuple[str, str]:
        """The kind and the JSON to store. The notice is kept a while, to spare `load` the parse."""
        stored = type(self).__name__, self.model_dump_json()
        _just_dumped[stored] = self
        if len(_just_dumped) > _MAX_KEPT:
            _just_dumped.popitem(last=False)
        return stored

    @classmethod
    def load(cls, kind: str, stored: str) -> "Notice":
        kept = _just_dumped.pop((kind, stored), None)
        return kept or cls._kinds[kind].model_validate_json(stored)


class Note(Notice):
    """A notice with only a title and text."""

    title: str
    text: str
    user_id: int | None = None
    """A member to mention."""
    calls_gm: bool = False
    role_id: int | None = None
    """Only in notices stored by the first release, where it means `calls_gm`."""
