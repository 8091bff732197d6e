import io
import random
from contextlib import suppress
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.heraldry import vocabulary
from bot.heraldry.art_notation import PARTS
from bot.heraldry.charges import catalogue
from bot.heraldry.design import Design
from bot.heraldry.design_arms import arms_of, nearest_design
from bot.heraldry.generate import generate
from bot.heraldry.geometry import LINES
from bot.heraldry.model import CENTRAL, COLOURS, FURS, Arms, Fill, Group
from bot.heraldry.patterns import LINED
from bot.heraldry.reading import parse, read
from bot.heraldry.render import banner_svg, livery, png, shield_svg
from bot.heraldry.writing import write

METALS = {"or", "argent"}


def any_arms(rng):
    def fill():
        first, second = rng.sample([*COLOURS, "ermine", "vair"], 2)
        divided = Fill((first, second), rng.choice(LINED), rng.choice([None, *LINES]))
        return rng.choice([Fill((first,)), Fill((first,)), divided])

    def charges():
        charge = rng.choice(list(catalogue().values()))
        return Group(charge.key, fill(), rng.randint(1, 9))

    def some():
        return tuple(charges() for _ in range(rng.randint(0, 2)))

    line = rng.choice([None, *LINES])
    ordinary = Group(rng.choice(CENTRAL[:-1]), fill(), line=line, between=some(), charges=some())
    outer = Group(rng.choice(["chief", "bordure", "canton"]), fill(), charges=some())
    return Arms(fill(), (rng.choice([ordinary, charges()]), outer)[: rng.randint(0, 2)])


def any_text(rng):
    """Known words in a rough blazon's order, so that many get past the grammar."""
    known = {}
    for word in vocabulary._vocabulary()[0].values():
        known.setdefault(word.kind, []).append(word.text)
    known["ORDINARY"] = [*CENTRAL, "chief", "bordure", "canton", "orle", "label", "mount"]
    links = ["BETWEEN", "ON", "CHARGED", "AND", "OVER_ALL", "WITHIN", "PLACE", "WITH", "ABOVE"]
    while True:
        kinds = rng.choice([["TINCTURE"], ["PATTERN", "TINCTURE", "TINCTURE"]])
        for _ in range(rng.randint(1, 4)):
            kinds += rng.sample(links, rng.randint(0, 1))
            kinds += [rng.choice(["COUNT", "COUNT", "NUMBER"]), rng.choice(["SHAPE", "ORDINARY"])]
            kinds += [*rng.sample(list(known), rng.random() < 0.4), "TINCTURE"]
        yield " ".join(rng.choice(known[kind]) for kind in kinds)


def test_written_arms_read_back_the_same_and_are_drawn():
    rng = random.Random(1)
    for _ in range(250):
        arms = any_arms(rng)
        assert parse(write(arms)) == arms, write(arms)
        assert "nan" not in shield_svg(arms)


def test_any_words_are_drawn_or_refused():
    drawn, texts = 0, any_text(random.Random(2))
    for _ in range(600):
        with suppress(vocabulary.Unreadable):
            drawn += bool(png(shield_svg(read(next(texts)).arms), 16))
    assert drawn > 50


def test_every_charge_and_attitude_can_be_named():
    for key, charge in catalogue().items():
        for attitude in (None, *charge.attitudes):
            arms = Arms(Fill(("or",)), (Group(key, Fill(("gules",)), 2, attitude=attitude),))
            [group] = parse(write(arms)).groups
            drawing = catalogue()[group.shape].text(group.attitude)
            assert drawing == charge.text(attitude), write(arms)


def test_every_design_is_a_blazon_that_reopens_as_itself():
    rng, design = random.Random(3), Design()
    for _ in range(600):
        part, labels = rng.choice(list(design.menus().items()))
        assert len(labels) <= 25
        design = design.choosing(part, rng.randrange(len(labels)))
        assert parse(write(arms_of(design))) == arms_of(design)
        assert arms_of(nearest_design(arms_of(design))) == arms_of(design)


def test_generated_arms_are_canonical_and_keep_the_rule_of_tincture():
    def check(group, ground):
        if group.fill.tinctures == ("counterchanged",):
            assert len(METALS.intersection(ground.tinctures)) == 1
        else:
            [own] = group.fill.tinctures
            assert all((own in METALS) != (under in METALS) for under in ground.tinctures)
        for other in group.between:
            check(other, ground)
        for other in group.charges:
            check(other, group.fill)

    for number in range(460):
        arms = parse(generate(number))
        assert write(arms) == generate(number)
        for group in arms.groups:
            check(group, arms.field)


def test_generated_arms_differ_and_never_change():
    assert len({generate(number) for number in range(7820)}) == 7820
    assert generate(1) == "Argent, a chevron azure between three crescents azure"
    assert generate(5000) == "Gules, a fess wavy or between three roses or"
    neighbours = [parse(generate(number)) for number in range(100, 120)]
    for a, b in combinations(neighbours, 2):
        assert (a.field, a.groups[0].fill) != (b.field, b.groups[0].fill)


@pytest.mark.parametrize(
    ("blazon", "expected"),
    [
        ("Per pale or and gules", {(25, 60): "or", (75, 60): "gules"}),
        ("Per bend or and gules", {(80, 20): "or", (20, 90): "gules"}),
        ("Per saltire or and gules", {(50, 10): "or", (10, 55): "gules"}),
        ("Quarterly or and gules", {(25, 25): "or", (75, 25): "gules", (75, 90): "or"}),
        ("Gyronny or and gules", {(40, 10): "or", (60, 10): "gules"}),
        ("Vert a bend or", {(10, 11): "or", (90, 11): "vert"}),
        ("Vert a bend sinister or", {(10, 11): "vert", (90, 11): "or"}),
        ("Per pale or and gules a fess counterchanged", {(25, 54): "gules", (75, 54): "or"}),
        ("Vert an orle or in chief a hurt", {(50, 14): "azure", (10, 11): "vert", (50, 34): "or"}),
        (
            "Vert on a canton or a hurt debruised by a bend gules",
            {(5, 5): "gules", (50, 55): "vert"},
        ),
        ("Vert a canton or over all a bend gules", {(5, 5): "gules", (50, 55): "gules"}),
        ("Or impaling vert a hurt debruised by a bend gules", {(10, 11): "or", (55, 11): "gules"}),
        ("Vert two hurts between a pile or", {(50, 5): "or", (50, 80): "or", (18, 71): "azure"}),
        ("Quarterly or and vert four hurts", {(23, 60): "vert", (23, 80): "azure"}),
        ("Per saltire or and vert in the flanks a hurt", {(15, 55): "azure", (38, 55): "vert"}),
        ("Vert an escutcheon or", {(50, 50): "or", (12, 40): "vert"}),
        ("Vert on a chief or a hurt", {(50, 17): "azure", (10, 17): "or", (50, 80): "vert"}),
    ],
)
def test_tinctures_lie_where_the_blazon_puts_them(blazon, expected):
    picture = Image.open(io.BytesIO(png(banner_svg(parse(blazon)), 100))).convert("RGB")
    for point, tincture in expected.items():
        assert picture.getpixel(point) == ImageColor.getrgb(COLOURS[tincture])


@pytest.mark.parametrize("word", [*PARTS, "crowned", "collared", "holding a key", "enflamed"])
def test_a_detail_shows_in_its_tincture_or_is_named_as_left_out(word):
    shown = 0
    for key in catalogue():
        reading = read(f"Or, a {key} gules {word} azure")
        if not reading.left_out:
            assert COLOURS["azure"] in shield_svg(reading.arms), key
            shown += 1
    assert shown


@pytest.mark.parametrize("perch", ["skull", "branch", "key", "rock", "tower"])
def test_a_bird_touches_what_it_stands_on(perch):
    arms = parse(f"Or, a raven gules upon a {perch} azure")
    picture = np.asarray(Image.open(io.BytesIO(png(banner_svg(arms), 200))).convert("RGB"))
    rows = np.flatnonzero((picture != ImageColor.getrgb(COLOURS["or"])).any(axis=(1, 2)))
    assert len(rows) == rows[-1] - rows[0] + 1 > 100


def test_a_phoenix_has_only_its_own_flames():
    plain, burning = (parse(f"Or, a phoenix gules {said}") for said in ("", "enflamed gules"))
    assert shield_svg(burning) == shield_svg(plain)


def test_a_livery_has_two_colours_even_for_a_plain_field():
    assert livery(parse("Gules, a lion or")) == (COLOURS["gules"], COLOURS["or"])
    assert all(len(set(livery(parse(field)))) == 2 for field in (*COLOURS, *FURS))
