"""The ways to read a CSV roster that is not Unicode, and so does not say which letters it holds."""

from typing import NamedTuple

from bot.errors import BadInput

ALPHABETS = {
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Baltic": "cp1257",
    "Mac": "mac_roman",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Thai": "cp874",
    "Japanese": "cp932",
    "Chinese": "gbk",
    "Korean": "cp949",
    "Taiwanese": "cp950",
}
"""The code pages in which spreadsheets save CSV, by the name that a GM knows them under."""


class NotUnicode(BadInput):
    """A cell that is read holds bytes that are not UTF-8 or UTF-16."""


class Decoding(NamedTuple):
    alphabet: str
    cells: tuple[str, ...]
    """The cells that are read and are not plain ASCII."""
    label: str = ""
    """Enough of its words to tell it from the other readings."""


def labelled(readings: list[Decoding]) -> list[Decoding]:
    labels: list[tuple[str, ...]] = [()] * len(readings)
    for words in zip(*(" ".join(reading.cells).split() for reading in readings), strict=False):
        longer = [(*label, word) for label, word in zip(labels, words, strict=True)]
        if len(set(longer)) > len(set(labels)):
            labels = longer
    return [
        reading._replace(label=", ".join(label) or reading.alphabet)
        for reading, label in zip(readings, labels, strict=True)
    ]
