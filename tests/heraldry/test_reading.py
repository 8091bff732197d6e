import re
import time
from pathlib import Path

import pytest

from bot.heraldry.reading import read
from bot.heraldry.vocabulary import Unreadable

HERALDIC = {
    "Sable, a pale argent charged with a key gules, between two roses or": (
        "Sable, on a pale argent between two roses or a key gules"
    ),
    "Or, on a canton vert a key or surmounted by a bend gules": (
        "Or, on a canton vert a key or debruised by a bend gules"
    ),
    "Or, on a fess vert a key or surmounted by a bend gules": (
        "Or, on a fess vert a key or, over all a bend gules"
    ),
    "Or; impaling vert, a key or surmounted by a bend gules": (
        "Or; impaling vert, a key or, debruised by a bend gules"
    ),
    "Azure, a crescent argent, above it a mullet or": (
        "Azure, a crescent argent, in chief a mullet or"
    ),
    "Or goutté de sang, a key sable": "Or semy of gouttes gules, a key sable",
    "Or, between two flaunches a key vert": "Or, a key vert between two flaunches vert",
    "Or, a dexter wing vert": "Or, a wing vert",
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
    "Or, a raven sable perched upon a skull vert, a chief gules": (
        "Or, a raven close sable upon a skull vert, a chief gules"
    ),
    "Or, a lion gules, on a tower vert a key or": "Or, a lion gules, on a tower vert a key or",
    "Sable, a phoenix or issuant from flames gules": "Sable, a phoenix or enflamed gules",
    "Or, an eagle vert, in its talons a key gules": (
        "Or, an eagle vert holding in the talons a key gules"
    ),
    "Or, three owls, the first gules, the second vert, the third sable": (
        "Or, an owl gules, an owl vert, an owl sable"
    ),
    "Per pale, the dexter gules a key or, the sinister azure a bell argent": (
        "Per pale gules and azure, in dexter a key or, in sinister a bell argent"
    ),
    "Per pale, or and gules, the sun vert": "Per pale or and gules, a sun vert",
    "Or, a sword vert through a heart gules": "Or, a heart gules pierced by a sword vert",
    "Or, a sun gules behind a tower vert": "Or, a sun gules, over all a tower vert",
    "Quarterly, I and IV or, II and III vert": (
        "Quarterly: first and fourth or; second and third vert"
    ),
}
PLAIN = {
    "a grey owl, perched on a gold key, on blue": "Azure, an owl close cendrée upon a key or",
    "Quarterly: a gold bell on red; a white key on blue; a red boar on gold; green": (
        "Quarterly: first gules, a bell or; second azure, a key argent; third or, a boar gules; "
        "fourth vert"
    ),
    "a gold phoenix with red flames on black": "Sable, a phoenix or enflamed gules",
    "two wolves, one black and one white, on red": "Gules, a wolf sable, a wolf argent",
    "a flock of white geese on blue": "Azure semy of geese argent",
    "gold stars scattered on a blue chief, on white": "Argent, a chief azure semy of mullets or",
    "white, a red bend with many gold stars": "Argent, a bend gules semy of mullets or",
    "a red lion with many gold stars on blue": "Azure semy of mullets or, a lion gules",
    "a line of four red towers on white": "Argent, four towers in fess gules",
    "a red dagger across a black chevron on white": (
        "Argent, a chevron sable, over all a dagger gules"
    ),
    "a gold key against a red flame on black": "Sable, a flame gules, over all a key or",
    "a black arrow pointing up on gold": "Or, an arrow reversed sable",
    "a black arrow pointing down on gold": "Or, an arrow palewise sable",
    "a red fox on a field of white and green stripes": "Barry argent and vert, a fox gules",
    "a fist gripping a key, silver on grey": "Cendrée, a fist argent holding a key argent",
    "Or, a ship gules upon waves proper": "Or, a ship gules, a base wavy azure",
    "a red rose in a gold ring on blue": "Azure, a rose gules, within an annulet or",
    "two white wings on blue, a gold star between them": (
        "Azure, a mullet or between two wings argent"
    ),
    "black and gold, divided by a white bend": "Per bend sable and or, a bend argent",
    "a gold crown over a white key, all on a red lozenge, on black": (
        "Sable, on a lozenge gules in chief a crown or and a key argent"
    ),
    "a brown otter on wavy blue and white": "Barry wavy azure and argent, an otter brunâtre",
    "red, a gold lion, on a blue chief two white wings": (
        "Gules, a lion or, on a chief azure two wings argent"
    ),
    "a gold lion on red and a white tower on blue": (
        "Per pale gules and azure, in dexter a lion or, in sinister a tower argent"
    ),
    "a gold lion on red and a white tower on the left on blue": (
        "Per pale azure and gules, in sinister a lion or, in dexter a tower argent"
    ),
    "a gold lion on red in the second and third quarters, a white rose on blue": (
        "Quarterly: first and fourth azure, a rose argent; second and third gules, a lion or"
    ),
    "a white mountain on blue with a gold sun behind it": (
        "Azure, a sun or, over all a mountain argent"
    ),
    "a black eagle on gold with a red heart on its breast": "Or, on an eagle sable a heart gules",
    "a white lion on red, a gold crown on its head": "Gules, a lion argent crowned with a crown or",
    "blue over green, a white horse": "Per fess azure and vert, a horse argent",
    "a red diagonal stripe from top right to bottom left on white": "Argent, a bend sinister gules",
    "A red lion on a gold field": "Or, a lion gules",
    "gold with three blue stars": "Or, three mullets azure",
    "red and white stripes": "Barry gules and argent",
    "vertical green and white stripes with a red boar": "Paly vert and argent, a boar gules",
    "a black dragon breathing fire on red": "Gules, a dragon sable breathing fire proper",
    "a black raven with a gold ring in its beak on white": (
        "Argent, a raven sable holding in the mouth an annulet or"
    ),
    "a crowned black stag on red": "Gules, a stag sable crowned proper",
    "a black dog with a gold collar on white": "Argent, a talbot sable collared or",
    "a black hammer and anvil on gold": "Or, a hammer sable, an anvil sable",
    "a tower between two stars, white on blue": "Azure, a tower argent between two mullets argent",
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
    "Quartered, a red boar on gold and a white key on blue": (
        "Quarterly: first and fourth or, a boar gules; second and third azure, a key argent"
    ),
    "Per bend, a gold bee on black, a red rose on white": (
        "Per bend sable and argent, in sinister chief a bee or, in dexter base a rose gules"
    ),
    "Per pale: a red lion on gold; black and white checks": (
        "Or, a lion gules; impaling chequy sable and argent"
    ),
    "a blue key on a gold top half and a white bell on a red bottom half": (
        "Per fess or and gules, in chief a key azure, in base a bell argent"
    ),
    "a field of green and gold diamonds": "Lozengy vert and or",
    "a red field of gold bees": "Gules semy of bees or",
    "white roses strewn across a blue field": "Azure semy of roses argent",
    "a red key on blue, bordered with gold stars": "Azure, a key gules, eight mullets in orle or",
    "a ring of seven gold stars on blue": "Azure, seven mullets in annulo or",
    "a gold star surrounded by a green wreath on red": (
        "Gules, a mullet or, within a laurel wreath vert"
    ),
    "a white key on red, beneath a gold chief with two black boars": (
        "Gules, a key argent, on a chief or two boars sable"
    ),
    "a black bear bearing a black axe on gold": "Or, a bear sable holding an axe sable",
    "a green field with a white tower and two stars": "Vert, a tower argent, two mullets argent",
    "a white sword piercing a red heart on black": "Sable, a heart gules pierced by a sword argent",
    "a black bull on a white shield on a red field": "Gules, on an escutcheon argent a bull sable",
    "a red rose, on a white bend, on blue": "Azure, on a bend argent a rose gules",
    "a white bone on a rusty field": "Tenné, a bone argent",
    "a grey direwolf's head on bone": "Argent, a wolf's head cendrée",
    "Azure, a fess and a chief or, both wavy": "Azure, a fess wavy or, a chief wavy or",
    "a gold bend and a gold chief on blue, both wavy": "Azure, a bend wavy or, a chief wavy or",
    "Vert, a bend between two bendlets argent, all wavy": (
        "Vert, a bend wavy argent between two bendlets wavy argent"
    ),
    "Gules, a lion or and a bear argent, both passant": (
        "Gules, a lion passant or, a bear passant argent"
    ),
    "Gules, a boar or, two lions or, both passant": "Gules, a boar or, two lions passant or",
    "white with a red stripe on the left": "Argent, in dexter a pale gules",
    "a field of black and white triangles": "Gyronny sable and argent",
    "three gold crowns stacked vertically on blue": "Azure, three crowns in pale or",
    "a red rose with green leaves and thorns on white": (
        "Argent, a rose gules barbed vert leaved vert"
    ),
    "a gold sun above a white key above a red star on blue": (
        "Azure, in chief a sun or, a key argent, in base a mullet gules"
    ),
    "a gold lion between a white rose and a red rose above a white key on blue": (
        "Azure, a lion or between a rose argent and a rose gules, in base a key argent"
    ),
    "a gold lion and a white unicorn side by side on black": (
        "Sable, in dexter a lion or, in sinister a unicorn argent"
    ),
    "Per fess gules and or, three keys argent and a rose sable, a bordure vert": (
        "Per fess gules and or, in chief three keys argent, in base a rose sable, a bordure vert"
    ),
    "Per bend or and gules, in chief a raven sable, in base a key argent": (
        "Per bend or and gules, in sinister chief a raven sable, in dexter base a key argent"
    ),
    "Per fess gules and or, a key and a sword in saltire sable": (
        "Per fess gules and or, a key sable, a sword in saltire sable"
    ),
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
        ("a black stormcrow on gold", "Or, a raven sable", "stormcrow (drawn as the raven)"),
        ("red and blue keys strewn on gold", "Or semy of keys gules", "blue"),
        (
            "a speckled red and white cat on blue",
            "Azure, a cat per pale gules and argent",
            "speckled",
        ),
        ("Ser Bran bears a white fox on green", "Vert, a fox argent", "Ser Bran bears"),
        (
            "Or, a key vert between a pile gules",
            "Or, a key vert between a pile gules",
            "between (drawn as beside)",
        ),
        ("a red hand, palm out, on grey", "Cendrée, a hand gules", "palm out"),
        ("a red key on gold, within a tressure", "Or, a key gules", "within a tressure"),
        ("a grey mountain with a white peak on blue", "Azure, a mountain cendrée", "a white peak"),
        (
            "a white gull above a stormy sea on red",
            "Gules, a gull argent, a base wavy azure",
            "stormy",
        ),
        ("Or masoned sable, a key gules", "Or, a key gules", "masoned sable"),
        (
            "Per fess vert and barry or and gules",
            "Per fess vert and or",
            "barry or and gules (drawn as or)",
        ),
        (
            "Quarterly of six, first, third and fifth or, second, fourth and sixth vert",
            "Quarterly: first and fourth or; second and third vert",
            "of six",
        ),
        ("Or, a key vert near", "Or, a key vert", "near"),
        ("a grumpy black bear on gold", "Or, a bear sable", "grumpy"),
        ("a white key on blue and mud red", "Per pale azure and gules, a key argent", "mud"),
        ("a white key on blue-green", "Vert, a key argent", "blue-green (drawn as green)"),
        ("a white key on a raven black field", "Sable, a key argent", "raven"),
        ("Or, a frog tergiant vert", "Or, a frog vert", "tergiant"),
        ("Or, a key vert (for his mother)", "Or, a key vert", "for his mother"),
        ("Or, a cup vert inlaid with opals", "Or, a cup vert", "inlaid with opals"),
        ("Or, a boar sable and gules", "Or, a boar sable", "and gules"),
        ("Or, a sword gules, its blade vert", "Or, a sword gules", "its blade vert"),
        ("a red key on gold, symbolising the sea", "Or, a key gules", "symbolising the sea"),
        ("a white dragon skull on black", "Sable, a skull argent", "dragon"),
        ("a crown of golden roses on green", "Vert, a crown or", "of roses"),
        ("a blue field of gold and white stars", "Azure semy of mullets or", "white"),
        ("a gold lion on wavy blue", "Azure, a lion or", "wavy"),
        ("red, white and blue stripes", "Barry gules and argent", "blue"),
        (
            "a red key on pale green",
            "Vert, a key gules",
            "pale green (drawn as the nearest colour)",
        ),
        ("a pale gold sun on blue", "Azure, a sun or", "pale gold (drawn as the nearest colour)"),
        ("a red key on sea-green", "Vert, a key gules", "sea-green (drawn as the nearest colour)"),
        ("a pale silver star on black", "Sable, a mullet argent", "pale"),
        ("a gold key on light red", "Gules, a key or", "light"),
        ("a tiny gold star on blue", "Azure, a mullet or", "tiny"),
        ("Or, a lion sejant rampant gules", "Or, a lion sejant gules", "rampant"),
        ("Or, a lion gules issuing from the line", "Or, a lion gules", "issuing from the line"),
        (
            "a gold knight on a white horse on blue",
            "Azure, a knight or upon a horse argent",
            "on the horse (drawn standing on top)",
        ),
        (
            "a white skull on a black flag on red",
            "Gules, a skull argent upon a banner sable",
            "on the flag (drawn standing on top)",
        ),
        (
            "three black ravens on a white tree on red",
            "Gules, a tree argent, in chief three ravens sable",
            "on the tree (drawn above it)",
        ),
        ("Or, an otter's head vert", "Or, an otter vert", "otter's head (drawn as the otter)"),
    ],
)
def test_what_is_not_drawn_is_named(typed, blazon, detail):
    assert read(typed)[1:] == (blazon, (detail,))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Azure, a chevorn or", "“chevorn”. Did you mean “chevron”?"),
        ("a red 🦁 on gold", "“🦁”"),
        ("a puce lion on gold", "the word “puce”"),
        ("a gold dragon egg on black", "the word “egg”"),
        ("a gold lion and a red wombat on black", "the word “wombat”"),
        ("a gold lion on black, and a red wombat", "the word “wombat”"),
        ("Wears black", "the word “Wears”"),
        ("silver with a blue stripe down the left side", "what is “left”"),
        ("a golden teapot on red", "the word “teapot”"),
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
        ("Marches", "I don't know the word “Marches”."),
        ("Or, a chevrin vert", "I don't know the word “chevrin”. Did you mean “chevron”?"),
        ("Undefeated", "I don't know the word “Undefeated”."),
        ("Or, a wombat", "I don't know the word “wombat”."),
        ("Or, a maze vert", "I don't know the word “maze”."),
        ("a lion on a bleu field", "I don't know the word “bleu”. Did you mean “blue”?"),
        ("Azur a lyon orr", "I don't know the word “Azur”. Did you mean “azure”?"),
        ("Azur, a lyon or", "I don't know the word “Azur”. Did you mean “azure”?"),
    ],
)
def test_a_hint_is_offered_only_for_a_likely_misspelling(typed, message):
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
