"""Pictures as jobs for the workshop.

Each job imports what draws it, so that the bot can name one without loading Pillow.
Nothing here imports discord.py, which the workshop has no use for.
"""

from bot.odds.answers import Chances


def chances_chart(names: list[str], history: dict[int, Chances]) -> bytes:
    from bot.ui.pictures.chances import chances_picture

    return chances_picture(names, history)
