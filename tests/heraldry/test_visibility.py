import io
from unittest import mock

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageOps, ImageStat

from bot.heraldry.generate import generate
from bot.heraldry.reading import parse
from bot.heraldry.render import png, shield_svg
from bot.heraldry.visibility import misplaced, unseen
from bot.service.knights.blazons import check


@pytest.mark.parametrize(
    ("blazon", "hidden"),
    [
        ("Vert, a bend or, a bend gules", ["a bend or"]),
        ("Gules, a saltire gules", ["a saltire gules"]),
        ("Sable, a lion sable", ["a lion sable"]),
        ("Vert, on a fess or three roses or", ["three roses or"]),
        ("Or semy of bees or", ["a bee or"]),
        ("Vert, two keys or each charged with nine stags sable", ["nine stags sable"]),
        ("Per fess or and gules, in chief a key or, in base a bell or", ["a key or"]),
        ("Vert, a key vert; impaling or, a key vert", ["a key vert"]),
        ("Per pale or and gules, a lion counterchanged", []),
        ("Gules, a lion or armed gules langued azure", ["armed gules"]),
        ("Gules, three lions or langued gules", ["langued gules"]),
        ("Azure, a lion or holding a sword azure", ["holding a sword azure"]),
        ("Or, a lion gules crowned proper", ["crowned proper"]),
        ("Per pale azure and or, a lion gules holding a key azure", ["holding a key azure"]),
        ("Sable, a wolf argent eyed argent", ["eyed argent"]),
        ("Per pale azure and or, a lion gules holding a key or", []),
        ("Gules, on a pale or a lion sable armed gules", []),
        ("Gules, a wolf argent eyed gules", []),
        ("Or, a mullet gules pierced or", []),
        ("Or, two bars vert, a canton vert", []),
        ("Or, on a fess gules three roses or", []),
        ("Or, a lion gules, over all a bend azure", []),
    ],
)
def test_what_cannot_be_made_out_is_found(blazon, hidden):
    assert unseen(parse(blazon)) == hidden


@pytest.mark.parametrize(
    ("blazon", "ignored"),
    [
        ("Azure, on a chief or in sinister a rose gules", ["in sinister"]),
        ("Azure, on a bend or in chief a rose gules", ["in chief"]),
        ("Azure, two swords in cross or", ["in cross"]),
        ("Azure, a lion or between three mullets in fess argent", ["in fess"]),
        ("Azure, two swords in saltire or, in chief a key argent", []),
        ("Azure, two keys in fess or", []),
        ("Azure, an anchor or between five mullets in annulo argent", []),
        ("Azure, a rose or, eight keys in orle argent", []),
        ("Per pale or and vert, in dexter a key gules, in sinister a rose or", []),
    ],
)
def test_a_place_that_the_drawing_ignores_is_found(blazon, ignored):
    assert misplaced(parse(blazon)) == ignored


def test_a_player_is_told_of_an_ignored_place():
    remark = check("a blue field with red waves at the top").remark
    assert remark == "Left out or changed: “in chief”."


def test_the_worst_arms_cost_only_a_few_drawings():
    arms = parse("Or semy of lions or" + ", a lion or" * 25)
    with mock.patch("resvg_py.svg_to_bytes", wraps=resvg_py.svg_to_bytes) as drawings:
        assert unseen(arms)[-1] == "a lion or"
    assert drawings.call_count <= 6


def test_generated_arms_hide_nothing():
    assert not any(unseen(parse(generate(number))) for number in range(0, 7820, 199))


@pytest.mark.parametrize("ordinary", ["pile", "pile reversed", "pall reversed", "chevron reversed"])
def test_three_charges_lie_evenly_around_an_ordinary(ordinary):
    arms = parse(f"Sable, a {ordinary} or between three roundels argent")
    picture = Image.open(io.BytesIO(png(shield_svg(arms), 100))).convert("L")
    assert ImageStat.Stat(ImageChops.difference(picture, ImageOps.mirror(picture))).mean[0] < 1
    assert not unseen(arms)
