"""Bytes from a user, as text."""

from charset_normalizer import from_bytes

from bot.errors import BadInput


def decode(saved: bytes) -> str:
    reading = from_bytes(saved).best()
    if reading is None:
        raise BadInput("This is not a text file. Save it as UTF-8 text and try again.")
    return str(reading)
