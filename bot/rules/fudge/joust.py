"""A Fudge joust, pass by pass."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from bot.errors import IllegalMove
from bot.rules.account import Contact, RiderAccount
from bot.rules.contest import Score, replaced
from bot.rules.dice import DiceRoller
from bot.rules.fudge import strike, wounds
from bot.rules.fudge.chart import HONOURABLE_LANCES, Lance, Pick, Shield, legal_lances, matches
from bot.rules.fudge.sheet import FudgeRules, FudgeSheet
from bot.rules.fudge.strike import AwardReason, Blow, Cause, Strike, SumParts, mark
from bot.rules.fudge.wounds import Level
from bot.rules.joust import SEATS, Joust, opponent
from bot.rules.sheet import Change
from bot.rules.values import Value, quote


class FudgeResult(Value):
    terms: SumParts
    awards: dict[AwardReason, int]
    unhorsed: bool
    blows: tuple[Blow, ...]
    """The blows that this knight took."""

    @property
    def roll(self) -> int:
        return sum(self.terms.values())

    @property
    def points(self) -> int:
        return sum(self.awards.values())

    @property
    def took_crest(self) -> bool:
        return AwardReason.CREST in self.awards

    @property
    def wounds(self) -> dict[Cause, Level]:
        return {blow.cause: blow.level for blow in self.blows if blow.level}


class FudgeJoust(Joust[FudgeRules, FudgeSheet, Pick, FudgeResult]):
    kind: Literal["fudge"] = "fudge"
    ruleset = "fudge"
    rules_type = FudgeRules
    sheet_type = FudgeSheet
    order_type = Pick
    dice_keys = frozenset({strike.FUDGE_DIE.key, strike.INJURY_DIE.key, strike.INJURY_DAMAGE.key})

    def lances(self, seat: int) -> list[Lance]:
        return legal_lances(crest_in_sight=self.knights[opponent(seat)].crest)

    def check(self, seat: int, order: Pick) -> None:
        if order.lance not in self.lances(seat):
            raise IllegalMove(seat, "the opponent's crest is already gone, so aim elsewhere")

    def default_orders(self, seat: int) -> list[Pick]:
        return [
            Pick(lance=lance, shield=shield) for lance in HONOURABLE_LANCES for shield in Shield
        ]

    @property
    def fallen(self) -> int | None:
        for seat, turn in enumerate(self.last_pass):
            if turn.result.unhorsed:
                return seat
        return None

    def _resolve(
        self, orders: Sequence[Pick], modifiers: Sequence[int], roller: DiceRoller
    ) -> list[tuple[FudgeResult, FudgeSheet, Score]]:
        terms = [self._roll(seat, orders, modifiers[seat], roller) for seat in SEATS]
        rolls = [sum(parts.values()) for parts in terms]
        first = Strike(self.rules, orders[0], rolls[0], orders[1], rolls[1])
        return [
            self._resolve_seat(0, first, terms[0], roller),
            self._resolve_seat(1, first.answer, terms[1], roller),
        ]

    def _roll(
        self, seat: int, picks: Sequence[Pick], modifier: int, roller: DiceRoller
    ) -> SumParts:
        dice = sum(roller.roll(seat, strike.FUDGE_DIE) for _ in range(self.rules.fudge_dice))
        matched = matches(picks[seat].lance, picks[opponent(seat)].shield)
        return strike.roll_terms(self.knights[seat], dice, matched, modifier)

    def _resolve_seat(
        self, seat: int, own: Strike, terms: SumParts, roller: DiceRoller
    ) -> tuple[FudgeResult, FudgeSheet, Score]:
        knight, answer = self.knights[seat], own.answer
        track, blows = mark(knight.wounds, list(self._blows_dealt(opponent(seat), answer, roller)))
        result = FudgeResult(terms=terms, awards=own.awards, unhorsed=answer.unhorses, blows=blows)
        after = knight.replace(wounds=track, crest=knight.crest and not answer.takes_crest)
        score = Score(points=result.points, unhorsings=own.unhorses, crests=own.takes_crest)
        return result, after, score

    def _blows_dealt(self, seat: int, own: Strike, roller: DiceRoller) -> Iterator[Blow]:
        striker, target = self.knights[seat], self.knights[opponent(seat)]
        if own.lands_body_blow:
            yield Blow(cause=Cause.BODY, terms=own.body_damage_terms(striker, target))
        if not strike.can_splinter(own.pick.lance):
            return
        if roller.roll(seat, strike.INJURY_DIE) == strike.SPLINTER_FACE:
            d6 = roller.roll(seat, strike.INJURY_DAMAGE)
            yield Blow(cause=Cause.SPLINTER, terms=strike.splinter_damage_terms(d6, striker))

    def _rider_account(self, seat: int) -> RiderAccount:
        own, other = self.last_pass[seat], self.last_pass[opponent(seat)]
        lance = Strike(self.rules, own.order, own.result.roll, other.order, other.result.roll)
        foul = -own.result.awards.get(AwardReason.FOUL, 0)
        splinters = any(blow.cause is Cause.SPLINTER for blow in other.result.blows)
        return RiderAccount(
            roll=own.result.roll,
            contact=_contact(lance, splinters),
            falls=own.result.unhorsed,
            points_before=own.score.points,
            points_won=own.result.points + foul,
            points_lost=foul,
            lance=own.order.lance,
            shield=own.order.shield,
            beats_shield=lance.matched,
            splinters=splinters,
            wounds_by_blow=Cause.BODY in other.result.wounds,
            hindered=own.result.terms["wounds"] < 0,
            wears_crest=own.knight.crest,
        )

    def lessenable(self, seat: int) -> tuple[str, ...]:
        if not (self.last_pass and self.knights[seat].fudge_points):
            return ()
        taken = self.last_pass[seat].result.wounds
        grave = [cause for cause, level in taken.items() if level is not Level.SCRATCH]
        if not grave or self._gm_set_wounds(seat):
            return ()
        if len(grave) > 1:
            # Sort by result: a light wound may be in a worse box as the other blow took its box.
            grave.sort(key=lambda cause: _wound_severity(self.lessened(seat, cause), seat))
        return tuple(grave)

    def lessened(self, seat: int, cause: str) -> Self:
        if not self.last_pass or cause not in self.last_pass[seat].result.wounds:
            raise IllegalMove(seat, f"took no {quote(str(cause))} wound to lessen in this pass")
        if cause in self.causes_lessened(seat):
            raise IllegalMove(seat, f"has already lessened the {cause} wound")
        if self._gm_set_wounds(seat):
            raise IllegalMove(seat, "cannot lessen a wound, as the GM has changed their wounds")
        turn, knight = self.last_pass[seat], self.knights[seat]
        if not knight.fudge_points:
            raise IllegalMove(seat, "has no Fudge point left to lessen a wound with")
        chosen = [b.replace(lessened=b.lessened or b.cause == cause) for b in turn.result.blows]
        track, blows = mark(turn.knight.wounds, chosen)
        amended = turn.replace(result=turn.result.replace(blows=blows))
        paid = knight.replace(wounds=track, fudge_points=knight.fudge_points - 1)
        return self.with_knight(seat, paid).replace(
            last_pass=replaced(self.last_pass, seat, amended)
        )

    def _gm_set_wounds(self, seat: int) -> bool:
        """Whether a GM has changed this knight's wounds since the last pass.

        If so, marking that pass's blows again would overwrite the GM's change.
        """
        turn = self.last_pass[seat]
        return mark(turn.knight.wounds, turn.result.blows)[0] != self.knights[seat].wounds

    def causes_lessened(self, seat: int) -> tuple[str, ...]:
        return tuple(blow.cause for blow in self.last_pass[seat].result.blows if blow.lessened)

    def drew_blood(self, seat: int) -> bool:
        return bool(self.last_pass[opponent(seat)].result.wounds)

    def lasting_cost(self, seat: int) -> Change:
        boxes = self.last_pass[seat].result.wounds.values()
        return Change(
            damage=tuple(wounds.LEAST_DAMAGE[box] for box in boxes if box is not Level.SCRATCH),
            fudge_points=-len(self.causes_lessened(seat)),
        )


def _contact(lance: Strike, splinters: bool) -> Contact:
    """The rules name no plain miss, so a lance misses if it lost the roll and achieved nothing."""
    if lance.finds_its_mark:
        return Contact.CREST if lance.takes_crest else Contact.BODY_BLOW
    if AwardReason.CORONEL in lance.awards and not lance.answer.finds_its_mark:
        return Contact.TIP
    scores = AwardReason.MATCH in lance.awards
    lands = lance.pick.lance in HONOURABLE_LANCES and (lance.margin >= 0 or scores)
    return Contact.HIT if lands or splinters or lance.unhorses else Contact.MISS


def _wound_severity(joust: FudgeJoust, seat: int) -> list[int]:
    return [wounds.LEAST_DAMAGE[level] for level in reversed(joust.knights[seat].wounds)]
