"""One round on foot: yields first, then each fighter's action in initiative order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.errors import IllegalMove
from bot.rules.d20.combat import Damage, hits
from bot.rules.d20.melee.fighter import Fighter, OutReason
from bot.rules.d20.melee.order import MeleeAction, MeleeOrder
from bot.rules.d20.melee.rules import Weapons
from bot.rules.dice import DiceRoller, Die
from bot.rules.sheet import Change
from bot.rules.values import Value

FURTHER_ATTACK_PENALTY = -5
LEAST_DAMAGE = 1
MAX_ROLL_OFFS = 30
"""Random dice never tie this often, but the dice in a bout file could tie without limit."""

INITIATIVE_DIE = Die("initiative_die", 1, 20)
ROLL_OFF_DICE = Die("roll_off_dice", 1, 20, listed=True)
ATTACK_DICE = Die("attack_dice", 1, 20, listed=True)
CONFIRM_DICE = Die("confirm_dice", 1, 20, listed=True)
DAMAGE_DICE, TARGET_DICE = "damage_dice", "target_dice"
"""Only the keys, as the sides depend on the weapon and on how many opponents stand."""


class Swing(Value):
    die: int
    bonus: int
    armor_class: int
    hit: bool
    confirm_die: int | None = None
    critical: bool = False
    damage_dice: tuple[int, ...] = ()
    damage: int = 0

    @property
    def roll(self) -> int:
        return self.die + self.bonus


def swing(seat: int, striker: Fighter, bonus: int, armor_class: int, roller: DiceRoller) -> Swing:
    die = roller.roll(seat, ATTACK_DICE)
    if not hits(die, bonus, armor_class):
        return Swing(die=die, bonus=bonus, armor_class=armor_class, hit=False)
    second = roller.roll(seat, CONFIRM_DICE) if die >= striker.threat else None
    critical = second is not None and hits(second, bonus, armor_class)
    weapon, times = Damage.parse(striker.damage), striker.multiplier if critical else 1
    dice = (Die(DAMAGE_DICE, 1, sides, listed=True) for sides in weapon.dice * times)
    faces = tuple(roller.roll(seat, die) for die in dice)
    return Swing(
        die=die,
        bonus=bonus,
        armor_class=armor_class,
        hit=True,
        confirm_die=second,
        critical=critical,
        damage_dice=faces,
        damage=max(sum(faces) + weapon.bonus * times, LEAST_DAMAGE),
    )


def with_initiative(fighters: Sequence[Fighter], roller: DiceRoller) -> list[Fighter]:
    """Roll initiative for fighters who have none yet, and roll off until no two are tied."""
    rolled = [_rolled(seat, fighter, roller) for seat, fighter in enumerate(fighters)]
    while tied := _tied_seats(rolled):
        for seat in tied:
            rolled[seat] = _rolled_off(seat, rolled[seat], roller)
    return rolled


def acting_order(fighters: Sequence[Fighter]) -> list[int]:
    return sorted(range(len(fighters)), key=lambda seat: _rank(fighters[seat]), reverse=True)


def _rank(fighter: Fighter) -> tuple[int, ...]:
    return (fighter.initiative_roll or 0, fighter.initiative, *fighter.roll_offs)


def _tied_seats(fighters: Sequence[Fighter]) -> list[int]:
    sharing = Counter(map(_rank, fighters))
    return [seat for seat, fighter in enumerate(fighters) if sharing[_rank(fighter)] > 1]


def _rolled(seat: int, fighter: Fighter, roller: DiceRoller) -> Fighter:
    if fighter.initiative_roll is not None:
        return fighter
    return fighter.replace(initiative_roll=roller.roll(seat, INITIATIVE_DIE) + fighter.initiative)


def _rolled_off(seat: int, fighter: Fighter, roller: DiceRoller) -> Fighter:
    if len(fighter.roll_offs) >= MAX_ROLL_OFFS:
        raise IllegalMove(seat, f"{ROLL_OFF_DICE.key} may tie at most {MAX_ROLL_OFFS} times")
    return fighter.replace(roll_offs=(*fighter.roll_offs, roller.roll(seat, ROLL_OFF_DICE)))


class TargetDraw(Value):
    """The die that chose among the opponents still standing."""

    die: int
    among: int


class MeleeBlow(Value):
    target: int
    draw: TargetDraw | None
    swing: Swing
    hit_points: int
    """The target's, after the blow. So are `subdual` and `out`."""
    subdual: int
    out: OutReason | None


class MeleeResult(Value):
    """What one fighter did in a round."""

    yielded_first: bool = False
    acted: bool = False
    """False if the fighter was out before their turn came."""
    blows: tuple[MeleeBlow, ...] = ()

    @property
    def points(self) -> int:
        return sum(blow.out is not None for blow in self.blows)


class MeleeRound:
    """Resolves one round. `fighters` holds every fighter's current state as it does so."""

    def __init__(
        self,
        arms: Weapons,
        fighters: Sequence[Fighter],
        sides: Sequence[int],
        orders: Sequence[MeleeOrder],
        roller: DiceRoller,
    ) -> None:
        self.fighters = with_initiative(fighters, roller)
        self._acting_order = acting_order(self.fighters)
        self._arms = arms
        self._sides = sides
        self._orders = orders
        self._roller = roller

    def fight(self, modifiers: Sequence[int]) -> list[MeleeResult]:
        """Resolve the round and return each fighter's result, in seat order."""
        results = [
            MeleeResult(yielded_first=self._yields(seat)) for seat in range(len(self.fighters))
        ]
        for seat, result in enumerate(results):
            if result.yielded_first:
                self._affect(seat, Change(concede=True))
        for seat in self._acting_order:
            if not self.fighters[seat].out:
                results[seat] = MeleeResult(
                    acted=True, blows=tuple(self._blows(seat, modifiers[seat]))
                )
        return results

    def _yields(self, seat: int) -> bool:
        ordered = self._orders[seat].action is MeleeAction.YIELD and not self.fighters[seat].out
        return ordered or self._must_yield(seat)

    def _must_yield(self, seat: int) -> bool:
        return self.fighters[seat].should_yield(self._arms) and not self._orders[seat].fight_on

    def _affect(self, seat: int, change: Change) -> None:
        self.fighters[seat] = self.fighters[seat].affected(change, self._arms)

    def _blows(self, seat: int, modifier: int) -> Iterator[MeleeBlow]:
        striker, order = self.fighters[seat], self._orders[seat]
        if not order.action.strikes:
            return
        bonus = striker.weapon_attack + order.action.attack_modifier + modifier
        target = order.target
        for earlier in range(striker.attacks):
            draw = None
            if target is None or self.fighters[target].out:
                if not (opponents := self._opponents(seat)):
                    return
                target, draw = self._draw(seat, opponents)
            yield self._strike(seat, target, draw, bonus + earlier * FURTHER_ATTACK_PENALTY)

    def _opponents(self, seat: int) -> list[int]:
        """Standing opponents in initiative order, so that seats do not affect who is drawn."""
        return [
            other
            for other in self._acting_order
            if self._sides[other] != self._sides[seat] and not self.fighters[other].out
        ]

    def _draw(self, seat: int, opponents: Sequence[int]) -> tuple[int, TargetDraw | None]:
        if len(opponents) == 1:
            return opponents[0], None
        die = self._roller.roll(seat, Die(TARGET_DICE, 1, len(opponents), listed=True))
        return opponents[die - 1], TargetDraw(die=die, among=len(opponents))

    def _strike(self, seat: int, target: int, draw: TargetDraw | None, bonus: int) -> MeleeBlow:
        armor_class = self.fighters[target].armor_class + self._orders[target].action.armor_bonus
        swung = swing(seat, self.fighters[seat], bonus, armor_class, self._roller)
        if swung.hit:
            self._affect(target, Change(damage=(swung.damage,)))
        if self._must_yield(target):
            self._affect(target, Change(concede=True))
        struck = self.fighters[target]
        return MeleeBlow(
            target=target,
            draw=draw,
            swing=swung,
            hit_points=struck.hit_points,
            subdual=struck.subdual,
            out=struck.out,
        )
