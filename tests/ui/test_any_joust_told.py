"""Every sentence, picture and honour agrees with the record, over thousands of random jousts.

The checks read the record's rolls, awards and blows themselves, and never a pass's account.
"""

import re
from itertools import pairwise
from random import Random

import pytest

from bot.rules.account import Victory
from bot.rules.fudge.chart import HONOURABLE_LANCES, MATCHES
from bot.service.bouts import story
from bot.service.bouts.notices import PassRidden, Speech
from bot.service.bouts.views import public_view
from bot.service.context import Clock
from bot.store.bout_models import (
    Bout,
    BoutState,
    BoutTerms,
    ModifierReason,
    SeatedKnight,
    SeatState,
    Seed,
    Spectator,
    Status,
)
from bot.ui import drawings
from bot.ui.bouts import channel
from bot.ui.bouts.story import lines_by_topic
from bot.ui.text import escape_markdown
from tests.support.played_bouts import NAMES, play

CLOCK = Clock(wall=lambda: 0)
TERMS = BoutTerms(
    counted=True,
    carry=None,
    home_channel_id=1,
    pass_deadline=60,
    missed_deadline="knight_picks",
    story=True,
)


def told_passes(passes, number, names=NAMES):
    """Yields each pass's record, and the bout as it stood after it. The second knight is an NPC."""
    riders = [
        SeatedKnight(
            knight_id=seat,
            name=name,
            arms="Azure",
            player_id=None if seat else 1,
            sharpened=False,
            temperament=["showy", "brutal", "green", "wary"][number % 4] if seat else None,
            body_blows=False,
            away_until=None,
            wants_dms=True,
            dms_closed=False,
            wants_reminders=True,
        )
        for seat, name in enumerate(names)
    ]
    state = BoutState(
        terms=TERMS,
        contest=None,
        modifiers=[0, 0],
        hands=[SeatState(player_id=rider.player_id) for rider in riders],
        seeds=[Seed(secret="00", first_pass=1)],
        deadline=60,
    )
    bout = Bout(number, 1, 1, 0, None, riders, state)
    for record in passes:
        state.contest, state.status = record, Status.ENDED if record.outcome else Status.PICKING
        story.choose_topics(bout, earlier=None)
        yield record, bout


class Side:
    """One knight's pass, read straight from the record."""

    def __init__(self, record, seat):
        own, other = record.last_pass[seat], record.last_pass[1 - seat]
        self.fell, self.gain = own.result.unhorsed, own.result.points
        self.before, self.after = own.score.points, record.scores[seat].points
        self.won_pass = (not self.fell, self.gain) > (
            not other.result.unhorsed,
            other.result.points,
        )
        self.won_bout = record.outcome is not None and record.outcome.winner == seat
        self.cheered = self.won_bout if record.outcome else self.won_pass
        awards = getattr(own.result, "awards", {})
        blows = {blow.cause: blow.level for blow in getattr(other.result, "blows", ())}
        self.earned = self.gain > 0 or any(points > 0 for points in awards.values())
        self.crest, self.coronel = "crest" in awards, "coronel" in awards
        self.body_blow, self.bled = "body" in blows, bool(blows.get("body"))
        self.splintered = bool(blows.get("splinter"))
        if record.kind == "fudge":
            self.roll, self.lance, self.shield = own.result.roll, own.order.lance, own.order.shield
            self.hindered, self.critical = own.result.terms["wounds"] < 0, False
            aimed = self.lance in HONOURABLE_LANCES
            landed = aimed and (self.roll >= other.result.roll or "match" in awards)
            self.struck = bool(landed or blows or self.crest or other.result.unhorsed)
        else:
            self.roll, self.lance, self.shield = own.result.attack.roll, "center", None
            self.hindered, self.critical = False, own.result.attack.critical
            self.struck = own.result.attack.hit


def threw(a, b):
    return b.fell and not a.fell


def no_fall(a, b):
    return not (a.fell or b.fell)


def tips_meet(a, b):
    return a.coronel and not (a.crest or b.crest or a.body_blow or b.body_blow)


BANNERS = {
    "Both knights are down!": lambda a, b: a.fell and b.fell,
    "{a} unhorses {b}!": threw,
    "Both crests fall!": lambda a, b: a.crest and b.crest,
    "{a} takes the crest!": lambda a, b: a.crest and not b.crest,
    "Both land a body blow!": lambda a, b: a.body_blow and b.body_blow,
    "{a} lands a body blow!": lambda a, b: a.body_blow and not b.body_blow,
    "Coronel! The tips meet": tips_meet,
    "Both lances miss": lambda a, b: not (a.struck or b.struck),
    "An even pass": lambda a, b: not (a.won_pass or b.won_pass),
    "{a} wins the pass": lambda a, b: a.won_pass,
    "{a} wins on points!": lambda a, b: a.won_bout and a.after > b.after,
    "{a} wins the bout!": lambda a, b: a.won_bout,
    "The bout is drawn": lambda a, b: a.after == b.after and not (a.won_bout or b.won_bout),
}

TOPICS = {
    "hollow": lambda a, b: threw(a, b) and b.crest,
    "critical": lambda a, b: threw(a, b) and a.critical,
    "fall": threw,
    r"unhorsed_(\w+)": lambda a, b, lance: threw(a, b) and a.lance == lance,
    "both_fall": BANNERS["Both knights are down!"],
    "crest": BANNERS["{a} takes the crest!"],
    "both_crests": BANNERS["Both crests fall!"],
    "both_body_blows": BANNERS["Both land a body blow!"],
    "body_blow": lambda a, _: a.bled,
    "turned_blow": lambda a, _: a.body_blow and not a.bled,
    "coronel": tips_meet,
    "both_miss": BANNERS["Both lances miss"],
    "both_hold": lambda a, b: a.struck and b.struck and no_fall(a, b),
    "one_holds": lambda a, b: a.struck and not b.struck and no_fall(a, b),
    r"(\w+)_beats_(\w+)": lambda a, b, lance, shield: (
        (a.lance, b.shield) == (lance, shield) and shield in MATCHES[lance]
    ),
    r"stronger_(\w+)": lambda a, b, lance: a.struck and a.lance == lance and a.roll > b.roll,
    "better": lambda a, _: a.won_pass and a.cheered,
    "level": lambda a, b: not (a.won_pass or b.won_pass or a.won_bout or b.won_bout),
    "held_on": lambda a, b: a.won_bout and not a.won_pass and a.before > b.before,
    "comeback": lambda a, b: a.before < b.before and (a.won_bout or a.after > b.after),
    "despite_wounds": lambda a, _: a.hindered and a.cheered,
    "wounds_tell": lambda a, b: a.hindered and b.cheered,
    r"\w+_won": lambda a, _: a.cheered,
    r"\w+_lost": lambda _, b: b.cheered,
    r"\w+_level": lambda a, b: not (a.cheered or b.cheered),
}


def check_title(title, record, sides):
    cheered = [name for name, side in zip(NAMES, sides, strict=True) if side.cheered]
    if record.outcome:
        assert title.startswith(f"🏆 {cheered[0]} wins" if cheered else "🤝 A draw")
    else:
        assert title.startswith(f"{cheered[0]} wins the pass" if cheered else "An even pass")


def check_picture(scene, record, sides):
    text, seat = scene.banner
    assert BANNERS[text](sides[seat], sides[1 - seat]), text
    assert bool(re.search("on points|bout", text)) == bool(
        record.outcome and record.outcome.ending != "unhorsing"
    )
    for seat, (rider, side) in enumerate(zip(scene.account.riders, sides, strict=True)):
        assert (scene.account.victor == seat) == side.won_bout
        assert (scene.account.cheered == seat) == side.cheered
        assert (rider.falls, rider.points) == (side.fell, side.after)
        assert (rider.contact.name == "TIP") == tips_meet(*sides)
        assert (rider.contact.name != "MISS") == (side.struck or tips_meet(*sides))


def check_story(chosen, sides):
    """Returns the patterns of the topics that were checked."""
    patterns = set()
    for topic in (*chosen.clash, *chosen.background, *chosen.remarks):
        [(pattern, found)] = [(p, m) for p in TOPICS if (m := re.fullmatch(p, topic.name))]
        assert topic.name in lines_by_topic()
        assert TOPICS[pattern](sides[topic.seat], sides[1 - topic.seat], *found.groups()), topic
        patterns.add(pattern)
    return patterns


def said_of(name, why):
    return " ".join(s for s in why.split(". ") if s.startswith((f"{name} ", "Each ")))


def check_why(why, sides):
    """A reader can work out each knight's roll, points and wounds from the words alone."""
    for name, side, other in zip(NAMES, sides, reversed(sides), strict=True):
        said = said_of(name, why).replace("−", "-")
        assert int(re.search(r"rolled ([+-]?\d+)", said)[1]) == side.roll
        points = re.findall(r"(loses)? (\d) for ", said)
        gain = sum(-int(worth) if lost else int(worth) for lost, worth in points)
        gain += ", which scores 1" in said
        gain += "The higher roll scores 1." in why and side.roll > other.roll
        assert gain == side.gain
        assert ("5 for the crest" in said) == side.crest
        assert ("a body blow" in said) == other.bled
        assert ("splinter" in said) == other.splintered


def test_headline_story_reason_and_picture_agree_with_the_record():
    topics, banners = set(), set()
    for number in range(3000):
        passes = play("fudge" if number % 4 else "d20", number).passes
        for record, bout in told_passes(passes, number // 4):
            view, sides = public_view(bout, CLOCK), [Side(record, 0), Side(record, 1)]
            embed = channel.pass_card(PassRidden(bout=view, speeches=[])).embed
            tale, why, *_ = embed.description.split("\n\n")
            [scene] = drawings.last_pass(view).still.args
            check_title(embed.title, record, sides)
            check_why(why, sides)
            check_picture(scene, record, sides)
            assert re.fullmatch(r"\*[^*]+\*", tale)
            topics |= check_story(view.story, sides)
            banners.add(scene.banner.text)
    assert (topics, banners) == (TOPICS.keys(), BANNERS.keys())


def test_the_manner_of_a_victory_agrees_with_the_record():
    seen = set()
    for number in range(3000):
        bout = play("fudge" if number % 4 else "d20", number, meddling=0.05)
        outcome, leads = bout.position.outcome, [record.lead for record in bout.passes]
        victory = Victory.of([record.account() for record in bout.passes], outcome)
        by_riding = outcome.ending in ("unhorsing", "points")
        trailed = any(lead > 0 if outcome.winner else lead < 0 for lead in leads[:-1])
        gave = by_riding and any(Side(each, 1 - outcome.winner).earned for each in bout.passes)
        assert victory == (
            outcome.ending == "unhorsing" and len(leads) == 1,
            by_riding and trailed,
            outcome.ending == "points" and not gave,
        )
        seen |= {name for name, holds in victory._asdict().items() if holds}
    assert seen == set(Victory._fields)


def test_no_line_of_story_comes_twice_in_three_passes():
    for number in range(300):
        passes = play("fudge" if number % 4 else "d20", number, meddling=0).passes[:3]
        cards = (
            channel.pass_card(PassRidden(bout=public_view(bout, CLOCK), speeches=[]))
            for _, bout in told_passes(passes, number)
        )
        tales = [card.embed.description.partition("\n")[0] for card in cards]
        assert all(first != second for first, second in pairwise(sorted(tales)))


@pytest.mark.parametrize("name", ["Sir John of the Long Green Vale in the North, Warden", "*" * 63])
@pytest.mark.parametrize("words", [0, 1600])
def test_a_result_keeps_its_story_and_whole_names_within_discords_limits(name, words):
    chance, names = Random(1), [f"{name}{seat}" for seat in (0, 1)]
    speeches = [Speech(name=each, words="w" * words) for each in names if words]
    for number in range(40):
        for record, bout in told_passes(play("fudge", number).passes, number, names):
            giver = Spectator(user_id=9, display_name=name)
            bout.riders = [rider.replace(favour_of=giver) for rider in bout.riders]
            bout.state.terms = TERMS.replace(open_dice=chance.random() < 0.5, title="T" * 100)
            bout.state.reasons = [
                ModifierReason(number=record.ridden, seat=seat, text="*" * 200) for seat in (0, 1)
            ]
            card = channel.pass_card(PassRidden(bout=public_view(bout, CLOCK), speeches=speeches))
            told = card.embed.description
            assert len(told) <= 4096
            assert sum(map(len, [card.embed, *card.more_embeds])) <= 6000
            assert re.match(r"\*[^*]", told)
            assert all(f"**{escape_markdown(each)}** " in told for each in names)
            assert "Waiting for" in told or "Standings" in told
