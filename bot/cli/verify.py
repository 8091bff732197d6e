"""`tiltyard verify`: were the dice of a downloaded bout true?"""

import sys
from typing import BinaryIO

from bot.files.bout_file import load
from bot.files.replay import replay_all
from bot.files.verify import faults, proof_of
from bot.ui.telling.teller import either


def verify(file: BinaryIO) -> None:
    all_true = True
    for replay in replay_all(load(file)):
        found = faults(replay)
        all_true &= not found
        verdict = "FAILED" if found else "every die follows from the seed"
        print(f"{either(replay.names, 'and')}: {verdict}")
        for fault in found:
            print(f"  {fault}")
        for seed in proof_of(replay).seeds:
            print(f"  Commitment from pass {seed.first_pass}: {seed.commitment}")
    if not all_true:
        sys.exit(1)
    print("Compare each commitment with the one that the bot posted in the channel.")
