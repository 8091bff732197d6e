"""Keeps a posted card current, wherever its subject is changed.

A card is remembered under a subject such as `challenge 5`. A use case that changes the subject
calls `refresh` or `close`, and the outbox edits the card.

A card that asks for an answer says with `open_while` when it needs one. That is checked before it
is posted, once it is posted, and whenever a use case calls `close_settled`.
"""

from collections.abc import Awaitable, Callable

from bot.service.context import Actor, Services, Transaction
from bot.service.notice import Notice
from bot.store import cards
from bot.store.bout_models import PlayTime
from bot.store.cards import PostedCard
from bot.store.outbox import Address
from bot.store.timers import Timer

TIMER = "card"

_Check = Callable[..., Awaitable[bool]]
_QUESTIONS: dict[str, tuple[_Check, str]] = {}


class CardEdit(Notice):
    """A notice that replaces a posted message. It is dropped if that message is gone."""

    message_id: int = 0


class CardClosed(CardEdit):
    """Leaves one sentence and no buttons."""

    text: str
    user_id: int | None = None
    """The member whom the sentence starts with."""


async def remember(services: Services, card: PostedCard, lapses_at: PlayTime) -> None:
    """Remember a card that answered an interaction, and close it when its subject lapses.

    A card that the outbox posts is remembered under its notice's `subject` instead.
    """
    async with services.transaction(card.guild_id) as tx:
        await note_posted(tx, card, lapses_at)


async def note_posted(tx: Transaction, card: PostedCard, lapses_at: PlayTime | None) -> None:
    """A question closes any earlier copy, and itself if it was settled while on its way."""
    is_question = _kind(card.subject) in _QUESTIONS
    if is_question:
        await close(tx, card.subject, "A newer message replaces this one.")
    await cards.put(tx.db, card)
    if lapses_at is not None:
        [card_id] = await cards.find(tx.db, card.guild_id, card.subject)
        await tx.set_timer(TIMER, card_id, lapses_at, background=True)
    if is_question:
        await close_settled(tx, card.subject)


def open_while(kind: str, closing: str) -> Callable[[_Check], _Check]:
    """Registers the check for the subjects with these words, and the sentence that closes them.

    The check takes a transaction and the subject's numbers, which also fill in the sentence.
    """

    def register(check: _Check) -> _Check:
        _QUESTIONS[kind] = check, closing
        return check

    return register


def _kind(subject: str) -> str:
    return " ".join(part for part in subject.split() if not part.isdecimal())


async def why_settled(tx: Transaction, subject: str) -> str | None:
    """The sentence that closes a question, once it needs no answer."""
    if _kind(subject) not in _QUESTIONS:
        return None
    is_open, closing = _QUESTIONS[_kind(subject)]
    numbers = [int(part) for part in subject.split() if part.isdecimal()]
    return None if await is_open(tx, *numbers) else closing.format(*numbers)


async def close_settled(tx: Transaction, *subjects: str) -> None:
    """Close each question under these subjects that needs no answer any more."""
    for subject in subjects:
        for card in (await cards.find(tx.db, tx.guild_id, subject)).values():
            if closing := await why_settled(tx, card.subject):
                await close(tx, card.subject, closing)


async def refresh(
    tx: Transaction, subject: str, edit: CardEdit, actor: Actor | None = None
) -> list[int]:
    """Edit the subject's cards, but for one that the actor pressed, which the response edits.

    Returns the ids of them all.
    """
    found = await cards.find(tx.db, tx.guild_id, subject)
    for card in found.values():
        if not (actor and actor.pressed_id == card.message_id):
            address = Address.of_channel(tx.guild_id, card.channel_id)
            tx.enqueue(address, edit.replace(message_id=card.message_id))
    return list(found)


async def close(tx: Transaction, subject: str, text: str, actor: Actor | None = None) -> CardClosed:
    """Replace the subject's cards with a sentence, which starts with the actor if there is one."""
    closed = CardClosed(text=text, user_id=actor.user_id if actor else None)
    for card_id in await refresh(tx, subject, closed, actor):
        await tx.set_timer(TIMER, card_id, None)
    await cards.remove(tx.db, tx.guild_id, subject)
    return closed


async def on_timer(services: Services, timer: Timer) -> None:
    async with services.transaction(timer.guild_id) as tx:
        if subject := await cards.subject_of(tx.db, tx.guild_id, timer.subject_id):
            await close(tx, subject, f"This {subject.split()[0]} has lapsed.")
        await tx.set_timer(TIMER, timer.subject_id, None)


def prompt_subject(bout_id: int, seat: int | None = None) -> str:
    """The subject of one seat's latest prompt, or of every seat's."""
    return f"prompt {bout_id}" if seat is None else f"prompt {bout_id} {seat}"


def replies_subject(bout_id: int, seat: int) -> str:
    """The subject of the replies to a seat's typed picks."""
    return f"{prompt_subject(bout_id)} reply {seat}"


async def close_prompts(tx: Transaction, bout_id: int, seat: int, text: str) -> None:
    for subject in (prompt_subject(bout_id, seat), replies_subject(bout_id, seat)):
        await close(tx, subject, text)
