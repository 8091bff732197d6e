"""Decodes a user's file to text."""

import json

from bot.errors import BadInput

# Only common encodings: a few accented names are little evidence, so rare ones cause wrong guesses.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)

UNDECODED = "\N{REPLACEMENT CHARACTER}"


def decode_unicode(saved: bytes) -> str:
    """Reads UTF-8 or UTF-16, and never guesses: a code page's letters become `UNDECODED`."""
    return saved.decode(json.detect_encoding(saved), "replace")


def decode(saved: bytes) -> str:
    """Guesses the encoding, so use it only where a misread letter does no harm."""
    import chardet  # It takes 28 MB, and only the terminal's commands need it.

    found = chardet.detect(saved, max_bytes=len(saved) + 1, include_encodings=_ENCODINGS)
    try:
        return saved.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise BadInput("This is not a text file. Save it as UTF-8 text and try again.") from None
