"""The practice knights that every server has, one for each skill from poor to legendary."""

from bot.rules.fudge.sheet import TraitLadder
from bot.rules.names import name_key
from bot.store.knights import Knight, Profile

_NAMES_AND_ARMS = {
    TraitLadder.POOR: ("Sir Dunstan the Dented", "Tenné, a bend dancetty argent"),
    TraitLadder.MEDIOCRE: ("Squire Wat", "Chequy vert and argent"),
    TraitLadder.FAIR: ("Sir Osric of the Ford", "Barry wavy argent and azure"),
    TraitLadder.GOOD: ("Dame Ysolde", "Ermine, a rose gules"),
    TraitLadder.GREAT: ("The Heron Knight", "Sanguine, a heron argent"),
    TraitLadder.SUPERB: ("Marshal Berengar", "Gyronny or and gules, a bordure sable"),
    TraitLadder.LEGENDARY: ("The Knight of No Name", "Sable"),
}
_NAMES = {skill: name for skill, (name, _) in _NAMES_AND_ARMS.items()}
_RESERVED = {*map(str, _NAMES), *map(name_key, _NAMES.values())}

LADDER = tuple(_NAMES.values())
"""Their names, in the order in which a knight is to beat them."""

EVEN_MATCH = _NAMES[TraitLadder.FAIR]

FILLERS = [_NAMES[TraitLadder[skill]] for skill in ("FAIR", "MEDIOCRE", "GOOD", "POOR")]
"""Those who fill a tourney's short field, in order."""


def practice_knights(guild_id: int) -> list[Knight]:
    """Build the practice knights, unsaved and so without ids, as before their first bout."""
    return [
        Knight(guild_id=guild_id, name=name, practice=True, profile=_profile(skill, arms))
        for skill, (name, arms) in _NAMES_AND_ARMS.items()
    ]


def practice_knight(guild_id: int, typed: str) -> Knight | None:
    """Find a practice knight by name or by skill."""
    key = name_key(typed)
    knights = zip(_NAMES, practice_knights(guild_id), strict=True)
    return next((k for skill, k in knights if key in (skill, name_key(k.name))), None)


def is_reserved(name: str) -> bool:
    return name_key(name) in _RESERVED


def _profile(skill: TraitLadder, arms: str) -> Profile:
    edge = 2 * skill.bonus
    d20: dict[str, object] = {
        "attack": 6 + edge,
        "ride": 7 + edge,
        "weapon_attack": 6 + edge,
        "base_attack": max(4 + edge, 0),
        "hit_points": 30 + 4 * edge,
    }
    return Profile(
        blazon=f"A practice knight of {skill} skill",
        arms=arms,
        sheets={"fudge": {"skill": skill}, "d20": d20, "opposed": {"joust_bonus": edge}},
    )
