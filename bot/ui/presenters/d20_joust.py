"""The presenter for the d20 joust: the wording of its prompts and results."""

from collections.abc import Iterator

from bot.rules.contest import POINTS_FOR_A_WIN
from bot.rules.d20 import joust
from bot.rules.d20.combat import NATURAL_HIT, NATURAL_MISS
from bot.rules.d20.joust import D20Joust, D20JoustRules
from bot.rules.dice import Die
from bot.rules.joust import SEATS, opponent
from bot.ui.presenters.base import Names, Section, format_terms
from bot.ui.presenters.joust import JoustPresenter, bout_length, winner_first
from bot.wording import number, pluralize, signed


class D20JoustPresenter(JoustPresenter[D20Joust]):
    choose_label = "Ride"

    def arithmetic(self, ridden: D20Joust, names: Names) -> list[Section]:
        return [Section(names[seat], list(_lines(ridden, seat))) for seat in SEATS]

    def why(self, ridden: D20Joust, names: Names) -> str:
        account = ridden.account()
        sentences = [_attack(ridden, seat, names) for seat in winner_first(ridden)]
        if account.winner is not None:
            sentences.append(f"{names[account.winner]} scores 1 for the unhorsing.")
        elif all(rider.falls for rider in account.riders):
            sentences.append("Both fall, so nobody scores.")
        return " ".join(sentences)

    def injury(self, position: D20Joust, seat: int) -> str:
        knight = position.knights[seat]
        return f"{number(knight.hit_points)}/{knight.full_hit_points}"

    def exceptions(self, ridden: D20Joust) -> list[str]:
        results = [turn.result for turn in ridden.last_pass]
        applies = {
            "When both fall, neither scores.": all(result.unhorsed for result in results),
            "A critical allows no Ride check.": any(result.attack.critical for result in results),
        }
        return [rule for rule, holds in applies.items() if holds]

    def condition(self, position: D20Joust, seat: int) -> str:
        knight = position.knights[seat]
        return f"{number(knight.hit_points)} of {knight.full_hit_points} hit points"

    def introduce(self, position: D20Joust, seat: int) -> str:
        knight = position.knights[seat]
        feat = "" if knight.mounted_combat else ", no Mounted Combat"
        return (
            f"attack {signed(knight.attack)}, AC {knight.armor_class}, "
            f"Ride {signed(knight.ride)}{feat}"
        )

    def terms(self, rules: D20JoustRules) -> list[str]:
        fall = " The first lone fall ends it." if rules.first_fall else ""
        return [f"By the d20 rules: {bout_length(rules)}.{fall}"]

    def how_to_play(self, position: D20Joust) -> list[Section]:
        rules = position.rules
        ending = f"After {pluralize(rules.passes, 'pass', 'passes')} the most points win."
        lines = [
            "Both knights attack at once: d20 + attack hits if it reaches the other's AC.",
            "A knight who is hit rolls d20 + Ride, and must beat the attack's total to stay up.",
            f"A natural {NATURAL_HIT} that a second attack roll confirms unhorses outright.",
            f"Without Mounted Combat these rolls take {signed(joust.UNTRAINED_PENALTY)}.",
            "A fall costs 1d6 hit points. When only one falls, the other scores a point.",
            f"The first lone fall ends the bout. {ending}" if rules.first_fall else ending,
            f"The winner takes {POINTS_FOR_A_WIN} more points.",
        ]
        return [Section("A pass", lines)]


def _attack(ridden: D20Joust, seat: int, names: Names) -> str:
    attack, target = ridden.last_pass[seat].result.attack, ridden.last_pass[opponent(seat)]
    armor, check = target.knight.armor_class, target.result.ride_check
    rolled = f"{names[seat]} rolled {number(attack.roll)} against AC {armor}"
    if attack.critical:
        return f"{rolled}: a critical hit, which unhorses."
    natural = "" if attack.hit == (attack.roll >= armor) else "natural "
    if check is None:
        return f"{rolled}: a {natural}miss."
    fate = "fell" if target.result.unhorsed else "stayed up"
    return (
        f"{rolled}: a {natural}hit. {names[opponent(seat)]} needed {number(attack.roll + 1)} "
        f"on Ride, got {number(check)} and {fate}."
    )


def _lines(ridden: D20Joust, seat: int) -> Iterator[str]:
    turn, other = ridden.last_pass[seat], ridden.last_pass[opponent(seat)]
    knight, result, attack = turn.knight, turn.result, turn.result.attack
    untrained = joust.saddle_modifier(knight, 0)

    def working(die: Die, name: str, bonus: int) -> str:
        terms = {name: bonus, "no Mounted Combat": untrained, "GM": turn.modifier}
        return ", ".join(filter(None, [f"d20 [{turn.dice[die.key]}]", format_terms(terms)]))

    def against_armor(die: Die, total: int, landed: str) -> str:
        natural = " on a natural roll" if turn.dice[die.key] in (NATURAL_HIT, NATURAL_MISS) else ""
        sums = working(die, "attack", knight.attack)
        return f"{number(total)} ({sums}), needs {other.knight.armor_class}: {landed}{natural}"

    landed = "hit" if attack.hit else "miss"
    yield f"🎯 Attack {against_armor(joust.ATTACK_DIE, attack.roll, landed)}"
    if attack.confirmation is not None:
        landed = "critical" if attack.critical else "no critical"
        yield f"💥 Confirm {against_armor(joust.CONFIRM_DIE, attack.confirmation, landed)}"
    if result.ride_check is not None:
        sums, needed = working(joust.RIDE_DIE, "Ride", knight.ride), other.result.attack.roll + 1
        fate = "falls" if result.unhorsed else "stays up"
        yield f"🛡️ Ride {number(result.ride_check)} ({sums}), needs {number(needed)}: {fate}"
    if result.unhorsed:
        cause = " by a critical" if other.result.attack.critical else ""
        yield f"🐎 Unhorsed{cause}: loses d6 [{result.fall_damage}] hit points"
    if result.points:
        yield f"⭐ {pluralize(result.points, 'point')}: the only one still in the saddle"
