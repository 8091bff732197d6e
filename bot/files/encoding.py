"""Decodes a user's file to text."""

import json

UNDECODED = "\N{REPLACEMENT CHARACTER}"


def decode_unicode(saved: bytes, errors: str = "replace") -> str:
    """Reads UTF-8 or UTF-16, and never guesses: a code page's letters become `UNDECODED`."""
    return saved.decode(json.detect_encoding(saved), errors)
