import re
import time
from pathlib import Path

import pytest

from bot.heraldry.reading import read
from bot.heraldry.vocabulary import Unreadable

HERALDIC = {
    "AZURE a chevron between three mullets OR": "Azure, a chevron or between three mullets or",
    "Argent on a chevron between three ravens sable as many annulets of the first": (
        "Argent, on a chevron sable between three ravens sable three annulets argent"
    ),
    "Or two bars and a canton azure": "Or, two bars azure, a canton azure",
    "Gules a bend or, on a chief of the last 3 hurts": (
        "Gules, a bend or, on a chief or three roundels azure"
    ),
    "Sable six lozenges or three, two and one": "Sable, six lozenges three two and one or",
    "Or a bend of five fusils gules": "Or, five fusils in bend gules",
    "Azure a rose within an orle of martlets or": "Azure, a rose or, eight martlets in orle or",
    "Or a fess gules between two stars in chief and a heart in base sable": (
        "Or, a fess gules between in chief two mullets sable and in base a heart sable"
    ),
    "Or on a bend gules three roses argent in chief an anchor sable": (
        "Or, on a bend gules three roses argent, in chief an anchor sable"
    ),
    "Or a fess gules charged with two plates between three hearts vert": (
        "Or, on a fess gules between three hearts vert two roundels argent"
    ),
    "Or a lion gules armed and langued azure": "Or, a lion gules armed azure langued azure",
    "Azure a lion argent crowned or ducally gorged gules": (
        "Azure, a lion argent crowned or ducally gorged gules"
    ),
    "Or a lion crowned gules": "Or, a lion crowned gules",
    "Or a lion passant gules holding a sword erect azure": (
        "Or, a lion passant gules holding a sword azure"
    ),
    "Or a mullet gules pierced of the field": "Or, a mullet pierced gules pierced or",
    "Gules billetty a lion or": "Gules semy of billets or, a lion or",
    "Quarterly 1 & 4 or, 2 & 3 vert a sun or": (
        "Quarterly: first and fourth or; second and third vert, a sun or"
    ),
}
PLAIN = {
    "red, a gold lion, on a blue chief two white wings": (
        "Gules, a lion or, on a chief azure two wings argent"
    ),
    "A red lion on a gold field": "Or, a lion gules",
    "gold with three blue stars": "Or, three mullets azure",
    "red and white stripes": "Barry gules and argent",
    "vertical green and white stripes with a red boar": "Paly vert and argent, a boar gules",
    "a black dragon breathing fire on red": "Gules, a dragon sable breathing fire proper",
    "a black raven with a gold ring in its beak on white": (
        "Argent, a raven sable holding in the mouth an annulet or"
    ),
    "a pale gold sun on blue": "Azure, a sun or",
    "a crowned black stag on red": "Gules, a stag sable crowned proper",
    "a black dog with a gold collar on white": "Argent, a talbot sable collared or",
    "a black hammer and anvil on gold": "Or, a hammer sable, an anvil sable",
    "a tower between two stars, white on blue": "Azure, a tower argent between two mullets argent",
    "a black anchor on a sea-green field": "Vert, an anchor sable",
    "gold stars scattered on blue, trimmed in red": "Azure semy of mullets or, a bordure gules",
    "green field, white horse": "Vert, a horse argent",
    "two crossed silver swords on blue": "Azure, two swords in saltire argent",
    "bottom half green, top half blue": "Per fess azure and vert",
    "three gold stars on a blue chevron on white": "Argent, on a chevron azure three mullets or",
    "a white tower under three gold stars on green": (
        "Vert, a tower argent, in chief three mullets or"
    ),
    "a grey wolf's head on black with a red border": (
        "Sable, a wolf's head cendrée, a bordure gules"
    ),
    "an hourglass on blue beneath a gold star": "Azure, an hourglass proper, in chief a mullet or",
    "a white tower on red, flanked by two gold lions": "Gules, a tower argent between two lions or",
    "three gold stars around a white tower on red": (
        "Gules, a tower argent between three mullets or"
    ),
    "a red fox on green with white edges": "Vert, a fox gules, a bordure argent",
    "a sheaf of golden wheat on brown": "Brunâtre, a garb or",
    "a green dragon breathing red fire on gold": "Or, a dragon vert breathing fire gules",
    "a red lion armed blue on gold": "Or, a lion gules armed azure",
    "a red lion with a silver sword on gold": "Or, a lion gules holding a sword argent",
    "top half white with a red lion, bottom half blue": (
        "Per fess argent and azure, in chief a lion gules"
    ),
    "white on the left and black on the right with a red heart": (
        "Per pale argent and sable, a heart gules"
    ),
    "a silver bell on blue, with a gold top": "Per fess or and azure, a bell argent",
    "green, a white bend, three black keys on the bend": "Vert, on a bend argent three keys sable",
    "a white pale on red with three black roses on it": "Gules, on a pale argent three roses sable",
    "a black shield edged with silver, with a white raven": (
        "Sable, a bordure argent, a raven argent"
    ),
    "a red moon on a starry black field": "Sable semy of mullets proper, a crescent gules",
}


@pytest.mark.parametrize(("typed", "blazon"), (HERALDIC | PLAIN).items())
def test_a_blazon_is_read_whole(typed, blazon):
    assert read(typed)[1:] == (blazon, ())


@pytest.mark.parametrize(
    ("typed", "blazon", "detail"),
    [
        ("Or a key gules armed and langued azure", "Or, a key gules", "armed and langued azure"),
        ("Or a bear gules collared and lined vert", "Or, a bear gules collared vert", "lined vert"),
        ("a three-headed black dragon on red", "Gules, a dragon sable", "three-headed"),
        ("Or a lion gules holding two keys azure", "Or, a lion gules", "holding two keys azure"),
        ("a white tree with gold leaves on green", "Vert, a tree argent", "gold leaves"),
        ("Gules an anchor argent the ring or", "Gules, an anchor argent", "the ring or"),
        ("Or a hedgehog gules crowned azure", "Or, a hedgehog gules", "crowned azure"),
        ("Or a tower sejant gules", "Or, a tower gules", "sejant"),
        ("Or a kingfisher gules", "Or, a bird gules", "kingfisher (drawn as the bird)"),
        ("Or a fess gules a mullet for diff", "Or, a fess gules", "mullet for diff"),
        ("a silver falcon diving on blue", "Azure, a falcon argent", "diving"),
        ("a silver helmet with a red plume on blue", "Azure, a helmet argent", "a red plume"),
        ("a red cross bordered in gold on white", "Argent, a cross gules", "bordered in gold"),
        ("a blue cross with a gold border on white", "Argent, a cross azure", "a gold border"),
        ("a gold rose surrounded by thorns on green", "Vert, a rose or", "surrounded by thorns"),
    ],
)
def test_what_is_not_drawn_is_named(typed, blazon, detail):
    assert read(typed)[1:] == (blazon, (detail,))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Azure, a chevorn or", "“chevorn”. The nearest that I know is “chevron”"),
        ("a red 🦁 on gold", "“🦁”"),
        ("a ring of gold stars on blue", "how “ring” and “stars” go together"),
        ("silver with a blue stripe down the left side", "what is “left”"),
        ("a golden viking on red", "the word “viking”"),
        ("a red lion", "the colour of the field"),
        ("Azure, a lion", "“lion” needs a colour"),
        ("Azure, a lion of the third", "“of the third”"),
        ("Azure, 99 lions or", "from 1 to 24"),
        ("Azure, a lion counterchanged", "divided field"),
        ("Azure, on a canton a lion or", "The canton needs a colour"),
        ("Azure, two chiefs or", "at most 1"),
        ("Quarterly, first or, second gules", "four quarters"),
        ("", "starts with a colour"),
        ("or " * 101, "at most 300"),
    ],
)
def test_a_refusal_says_why(typed, reason):
    with pytest.raises(Unreadable, match=re.escape(reason)):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (
            "He was born in a barn",
            "It does not read as arms, like “a red lion on gold”. "
            "I don't know “He”, “was”, “born”.",
        ),
        ("Undefeated", "I don't know the word “Undefeated”."),
        ("Or, a wombat", "I don't know the word “wombat”. The nearest that I know is “combatant”."),
        ("Azur a lyon orr", "I don't know the word “Azur”. The nearest that I know is “azure”."),
        ("Azur, a lyon or", "I don't know the word “Azur”. The nearest that I know is “azure”."),
    ],
)
def test_a_nearest_word_is_offered_for_arms_but_not_for_prose(typed, message):
    with pytest.raises(Unreadable) as refusal:
        read(typed)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    "piece", ["a ", "or ", "1 ", "on a fess ", "a x on each ", "é", "in base "]
)
def test_the_longest_texts_are_refused_at_once(piece):
    read("Or")
    began = time.process_time()
    with pytest.raises(Unreadable):
        read(("Or " + piece * 300)[:300])
    assert time.process_time() - began < 0.5


def test_the_manuals_examples_are_read():
    page = (Path(__file__).parents[2] / "docs" / "knights.md").read_text("utf-8")
    examples = re.findall(r"^\|.*\| `(.*)` \|$", page, re.MULTILINE)
    assert len(examples) > 5
    assert not any(read(example).left_out for example in examples)
