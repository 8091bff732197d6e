"""The Fudge joust's wording: techniques, prompts, results and the arithmetic."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.rules.contest import POINTS_FOR_A_WIN
from bot.rules.fudge import strike, wounds
from bot.rules.fudge.chart import MATCHES, Lance, Pick, Shield, matches
from bot.rules.fudge.joust import FudgeJoust
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.rules.fudge.strike import AwardReason, Blow, Cause
from bot.rules.joust import SEATS, opponent
from bot.ui.presenters.base import Menu, Names, Option, Section, format_terms
from bot.ui.presenters.fudge_typing import LANCE_LETTERS, SHIELD_LETTERS, find_pick, read_pick
from bot.ui.presenters.fudge_why import why_line
from bot.ui.presenters.joust import JoustPresenter
from bot.wording import join_words, pluralize, signed

_FACES = {-1: "[−]", 0: "[0]", 1: "[+]"}
_REASONS = {
    AwardReason.CREST: "took the crest",
    AwardReason.HIGHER_ROLL: "higher roll",
    AwardReason.MATCH: "match",
    AwardReason.FOUL: "foul at the body",
    AwardReason.CORONEL: "coronel (same picks)",
}
CAUSES = {Cause.BODY: "body blow", Cause.SPLINTER: "splinter"}


def _lines(ridden: FudgeJoust, seat: int) -> Iterator[str]:
    turn, other = ridden.last_pass[seat], ridden.last_pass[opponent(seat)]
    result = turn.result
    beats = f" (beats {other.order.shield.label})" if result.terms["match"] else ""
    lance, shield = turn.order.lance.label.capitalize(), turn.order.shield.label.capitalize()
    yield f"🎯 {lance}{beats} · 🛡️ {shield}"
    yield _roll(ridden, seat)
    if turn.order.lance is Lance.CREST and not result.took_crest:
        yield f"🪶 Missed the crest, which needs {signed(ridden.rules.crest_difficulty.bonus)}"
    if turn.order.lance is Lance.BODY and all(b.cause != Cause.BODY for b in other.result.blows):
        yield f"💨 Missed the body, which needs {signed(ridden.rules.body_difficulty.bonus)}"
    if result.unhorsed:
        margin = other.result.roll - result.roll
        yield f"🐎 Unhorsed: beaten by {margin}, and {strike.UNHORSING_MARGIN} is enough"
    if result.awards:
        reasons = format_terms({_REASONS[reason]: worth for reason, worth in result.awards.items()})
        yield f"⭐ {pluralize(result.points, 'point')}: {reasons}"
    yield from map(_blow, result.blows)


def _roll(ridden: FudgeJoust, seat: int) -> str:
    turn = ridden.last_pass[seat]
    dice, terms = turn.dice[strike.FUDGE_DIE.key], turn.result.terms
    faces = "".join(_FACES[face] for face in dice) if isinstance(dice, list) else ""
    labels = {"skill": f"{turn.knight.skill} skill", "modifier": "GM"}
    bonuses = {labels.get(name, name): value for name, value in terms.items() if name != "dice"}
    parts = [f"{faces} {signed(terms['dice'])}", format_terms(bonuses)]
    line = f"🎲 Rolled {signed(turn.result.roll)}: {', '.join(filter(None, parts))}"
    injury = turn.dice.get(strike.INJURY_DIE.key)
    if not isinstance(injury, int):
        return line
    fate = "it splinters" if injury == strike.SPLINTER_FACE else "no splinter"
    return f"{line}\n🪵 Lance die {_FACES[injury]}: {fate}"


def _blow(blow: Blow) -> str:
    if blow.level is None:
        # A sharpened lance is secret until it wounds, and showing the total would reveal it.
        sums = format_terms(blow.terms | {"sharpened": 0})
        return f"🔩 Armor turns a {CAUSES[blow.cause]}" + (f" ({sums})" if sums else "")
    taken = f"{CAUSES[blow.cause]} for {blow.damage} ({_damage(blow)})"
    note = ""
    if blow.lessened:
        note = ", lessened by a Fudge point"
    elif blow.level is not wounds.level_of(blow.damage):
        note = ", moved up because its own boxes are full"
    return f"🩸 {blow.level.label.capitalize()}: {taken}{note}"


def _damage(blow: Blow) -> str:
    die = [f"d6 [{blow.terms['d6']}]"] if "d6" in blow.terms else []
    return ", ".join(filter(None, [*die, format_terms(blow.terms | {"d6": 0})]))


def _beaten_by(lance: Lance) -> str:
    return join_words([shield.label for shield in MATCHES[lance]])


_BODY_BONUS = f"beats {_beaten_by(Lance.BODY)}, for the +1 only"


def _lance_option(lance: Lance, rules: FudgeRules) -> Option:
    name = lance.label.capitalize()
    if lance is Lance.CREST:
        needed = signed(rules.crest_difficulty.bonus)
        effect = f"{strike.CREST_POINTS} points if you roll {needed} or more"
        return Option(lance, name, effect, "beats no shield, and cannot unhorse")
    if lance is Lance.BODY:
        return Option(lance, name, "may wound, but costs a point", _BODY_BONUS)
    return Option(lance, name, f"beats {_beaten_by(lance)}")


def _first_lesson(rules: FudgeRules) -> str:
    return (
        "Your opponent secretly holds their shield one of five ways. Beat it for a bonus: "
        f"a point, and +1 to your roll. Body {_BODY_BONUS}.\n"
        f"The dice run from {signed(-rules.fudge_dice)} to {signed(rules.fudge_dice)}. "
        f"The higher roll scores a point, and {strike.UNHORSING_MARGIN} higher unhorses and wins, "
        "unless you aim at the crest."
    )


def _shield_option(shield: Shield) -> Option:
    risks = join_words([lance.label for lance in Lance if matches(lance, shield)])
    return Option(shield, shield.label.capitalize(), f"loses to {risks}")


class FudgePresenter(JoustPresenter[FudgeJoust]):
    typing_hint = "“A D” or “helmet, lean left”"

    def arithmetic(self, ridden: FudgeJoust, names: Names) -> list[Section]:
        return [Section(names[seat], list(_lines(ridden, seat))) for seat in SEATS]

    def why(self, ridden: FudgeJoust, names: Names) -> str:
        return why_line(ridden, names)

    def injury(self, position: FudgeJoust, seat: int) -> str:
        return position.knights[seat].wounds[-1].label

    def exceptions(self, ridden: FudgeJoust) -> list[str]:
        turns = ridden.last_pass
        rules = []
        if ridden.fallen is not None:
            rules.append("An unhorsing pass scores no points for the roll, a match or a coronel.")
        for turn, other in zip(turns, reversed(turns), strict=True):
            margin = turn.result.roll - other.result.roll
            if turn.result.took_crest and turn.result.unhorsed:
                rules.append("A crest taken in falling scores, but it is a hollow victory.")
            if turn.order.lance is Lance.CREST and margin >= strike.UNHORSING_MARGIN:
                rules.append("A lance at the crest cannot unhorse.")
            if turn.order.lance is Lance.BODY and turn.result.terms["match"]:
                rules.append("A match at the body adds to the roll, but scores no point.")
        return list(dict.fromkeys(rules))

    def condition(self, position: FudgeJoust, seat: int) -> str:
        knight = position.knights[seat]
        parts = [_wounds(knight), pluralize(knight.fudge_points, "Fudge point")]
        parts += [] if knight.crest else ["no crest"]
        parts += ["sharpened lance"] if knight.sharpened else []
        return " · ".join(parts)

    def introduce(self, position: FudgeJoust, seat: int) -> str:
        knight = position.knights[seat]
        build = format_terms({"strength": knight.strength, "toughness": knight.toughness})
        skill = f"{knight.skill} skill ({signed(knight.skill.bonus)})"
        return ", ".join(filter(None, [skill, f"armor {knight.armor}", build]))

    def how_to_play(self, position: FudgeJoust) -> list[Section]:
        rules = position.rules
        lines = [
            "Pick a lance and a shield in secret.",
            "A lance that beats their shield is a match: +1 to your roll, and a point.",
            f"You roll {rules.fudge_dice} dice of −1, 0 or +1, plus skill. The higher roll scores "
            f"a point, and {strike.UNHORSING_MARGIN} higher unhorses and wins.",
            f"The same picks are a coronel: {strike.CORONEL_POINTS} points each, or "
            f"{strike.CORONEL_POINTS_ON_EQUAL_ROLLS} on equal rolls.",
            "Wounds lower your roll. A Fudge point makes a new one a scratch.",
            f"After {pluralize(rules.passes, 'pass', 'passes')} the most points win. "
            f"The winner takes {POINTS_FOR_A_WIN} more.",
        ]
        return [Section("A pass", lines)]

    def chart(self, position: FudgeJoust) -> list[Section]:
        lances = [
            _in_chart(LANCE_LETTERS.get(lance), _lance_option(lance, position.rules))
            for lance in Lance
        ]
        shields = [_in_chart(SHIELD_LETTERS[shield], _shield_option(shield)) for shield in Shield]
        return [Section("Lances", lances), Section("Shields", shields)]

    def next_menu(
        self, position: FudgeJoust, seat: int, names: Names, chosen: Mapping[str, str]
    ) -> Menu | None:
        if "lance" not in chosen:
            lances = [_lance_option(lance, position.rules) for lance in position.lances(seat)]
            about = "Beat their shield for a point and +1 to your roll."
            if not position.ridden:
                about = _first_lesson(position.rules)
            return Menu("lance", "Aim your lance.", lances, about, answers="shield")
        if "shield" not in chosen:
            shields = [_shield_option(shield) for shield in Shield]
            risk = None if position.ridden else "If it loses to their lance, they get the bonus."
            return Menu("shield", "Now set your shield.", shields, risk, answers="lance")
        return None

    def describe(self, order: Mapping[str, object], names: Names) -> str:
        pick = Pick.parse(order)
        return f"lance {pick.lance.label}, shield {pick.shield.label}"

    def read_typed(self, text: str) -> dict[str, object] | None:
        return read_pick(text)

    def find_typed(self, text: str) -> dict[str, object] | None:
        return find_pick(text)


def _in_chart(letter: str | None, option: Option) -> str:
    return " · ".join(filter(None, [letter, f"{option.label}: {option.in_full}"]))


def _wounds(knight: FudgeSheet) -> str:
    boxes = Counter(reversed(knight.wounds))
    marked = ", ".join(level.label + (f" ×{n}" if n > 1 else "") for level, n in boxes.items())
    if not knight.can_ride:
        return f"{marked} (cannot ride)"
    penalty = wounds.penalty(knight.wounds)
    return f"{marked} ({signed(penalty)} to rolls)" if penalty else marked or "unhurt"
