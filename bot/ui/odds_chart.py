"""The chart as a job for the workshop, which the bot can name without loading Pillow."""

from bot.odds.answers import Chances


def chart(names: list[str], history: dict[int, Chances]) -> bytes:
    from bot.ui.pictures.chances import chances_picture

    return chances_picture(names, history)
