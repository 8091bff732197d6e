"""Checking that every die of an exported bout follows from its seeds."""

from collections.abc import Iterator, Sequence

from bot.errors import BadInput
from bot.files.bout_file import Proof, SeedProof, UndonePass
from bot.files.replay import Replay, at, ride, sheets_of
from bot.rules.contest import AnyContest
from bot.rules.dice import SeededDice, commitment


def faults(replay: Replay) -> list[str]:
    """Everything in the bout that the seeds do not account for. Empty when the dice are true."""
    proof = proof_of(replay)
    found = [
        f"seed {number}: it does not match its commitment"
        for number, seed in enumerate(proof.seeds, start=1)
        if commitment(_secret(seed)) != seed.commitment.lower()
    ]
    for ridden in replay.passes:
        ruling = [seed for seed in proof.seeds if seed.first_pass <= ridden.ridden]
        if not ruling:
            raise BadInput(f"proof: no seed covers pass {ridden.ridden}")
        found += _false_dice(f"pass {ridden.ridden}", ridden, ruling[-1], replay.names)
    for undone in proof.undone:
        place = f"undone pass {undone.number}"
        with at(place, replay.names):
            if undone.seed >= len(proof.seeds):
                raise BadInput(f"there is no seed {undone.seed}")
            ridden = _ride_undone(replay, undone)
        found += _false_dice(place, ridden, proof.seeds[undone.seed], replay.names)
    return found


def proof_of(replay: Replay) -> Proof:
    if replay.proof is None:
        raise BadInput("there is no proof to check; only a bout downloaded from the bot has one")
    return replay.proof


def _ride_undone(replay: Replay, undone: UndonePass) -> AnyContest:
    if len(undone.knights) != len(replay.names):
        raise BadInput(f"needs {len(replay.names)} knights")
    position = replay.start.but(knights=tuple(sheets_of(type(replay.start), undone.knights)))
    # The pass's number goes into its dice, but must not end a bout whose points are not listed.
    return ride(position, undone.entries).but(ridden=undone.number)


def _false_dice(
    place: str, ridden: AnyContest, seed: SeedProof, names: Sequence[str]
) -> Iterator[str]:
    orders = [turn.order for turn in ridden.last_pass]
    modifiers = [turn.modifier for turn in ridden.last_pass]
    dice = SeededDice(_secret(seed), ridden.ridden, orders)
    true = ridden.rewound(None).but(ridden=0).ride(orders, modifiers, dice)
    for name, written, rolled in zip(names, ridden.last_pass, true.last_pass, strict=True):
        for key in written.dice.keys() & rolled.dice.keys():
            if written.dice[key] != rolled.dice[key]:
                shown = f"{key} is {written.dice[key]}, but the seed gives {rolled.dice[key]}"
                yield f"{place}, {name}: {shown}"


def _secret(seed: SeedProof) -> bytes:
    try:
        return bytes.fromhex(seed.seed)
    except ValueError:
        raise BadInput("proof: a seed should be written in hexadecimal digits") from None
