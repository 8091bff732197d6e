"""A finished bout as a file."""

import json

from bot.files.bout_file import Written
from bot.ui.card import Card


def download_card(bout_id: int, written: Written) -> Card:
    name = f"bout-{bout_id}.json"
    how = f"`tiltyard verify {name}` checks every die, and `tiltyard resolve` replays the bout."
    return Card(content=how, files={name: json.dumps(written, ensure_ascii=False).encode()})
