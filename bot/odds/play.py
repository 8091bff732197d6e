"""How the knights pick. This imports nothing of ours, so that the command line starts quickly."""

from enum import StrEnum


class Play(StrEnum):
    BEST = "best"
    RANDOM = "random"
