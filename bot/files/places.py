"""Naming the place in a file where a refusal arose."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from bot.errors import BadInput, IllegalMove, Refusal

# These are classes because a `contextmanager` is slower, once for every entry.


class at(AbstractContextManager[None, None]):
    """Put the place in the file in front of any refusal."""

    def __init__(self, place: str, names: Sequence[str] = (), joined_by: str = ": ") -> None:
        self._place, self._names, self._joined_by = place, names, joined_by

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, IllegalMove):
            raise BadInput(f"{self._place}, {self._names[error.seat]}: {error}") from None
        if isinstance(error, Refusal):
            raise BadInput(f"{self._place}{self._joined_by}{error}") from None


class blaming(AbstractContextManager[None, None]):
    """Lay bad input at one knight's door, for `at` to name them."""

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, BadInput):
            raise IllegalMove(self._seat, str(error)) from None
