"""The attack roll."""

NATURAL_MISS = 1
NATURAL_HIT = 20


def hits(die: int, bonus: int, armor_class: int) -> bool:
    return die == NATURAL_HIT or (die != NATURAL_MISS and die + bonus >= armor_class)
