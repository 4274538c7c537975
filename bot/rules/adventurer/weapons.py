"""Which of a character's skills a weapon is used with, whatever their sheet calls it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.common.text import fold
from bot.rules.adventurer.skills import parent
from bot.rules.arms import Weapon, sounds_ranged
from bot.rules.combat import BARE_HANDS


class _Kind(NamedTuple):
    weapons: str  # a pattern for the end of a word of the weapon's name
    skills: str  # what a skill or a speciality for it is called, less "weapons" or "combat"
    general: str  # the skill that those are specialities of


_ENERGY = "(?:laser|plasma|fusion|blaster|stun|energy)"
_PISTOL, _RIFLE = "(?:pistol|revolver|handgun|derringer)", "(?:rifle|carbine|musket|acr)"
_GUNS, _MELEE = "gun", "melee"
_KINDS = (
    _Kind(
        "launcher|bazooka|rocket|cannon|mortar|pgmp|fgmp|flamer|flame ?thrower",
        "heavy|launcher|man portable|portable",
        "heavy",
    ),
    _Kind(f"{_ENERGY}.*{_PISTOL}", "energy pistol|energy|laser|pistol|handgun", _GUNS),
    _Kind(f"{_ENERGY}.*{_RIFLE}", "energy rifle|energy|laser|rifle", _GUNS),
    _Kind("blaster|laser", "energy pistol|energy rifle|energy|laser", _GUNS),
    _Kind("shotgun|blunderbuss", "shotgun|slug", _GUNS),
    _Kind(_PISTOL, "slug pistol|slug|pistol|handgun", _GUNS),
    _Kind(f"{_RIFLE}|smg|machine ?gun", "slug rifle|slug|rifle", _GUNS),
    _Kind(r"(?<!\bel)bow", "bow|archery|archaic", ""),
    _Kind("sling|dart|javelin|shuriken", "thrown|throwing|archaic", ""),
    _Kind(
        "dagger|knife|knive|stiletto|dirk|bayonet|rapier|foil|epee",
        "blade|small blade|piercing|fencing",
        _MELEE,
    ),
    _Kind(
        "sword|blade|cutlass|sabre|saber|scimitar|katana|machete|falchion|claymore",
        "blade|large blade|sword|slashing|fencing|swordplay",
        _MELEE,
    ),
    _Kind("axe|hatchet", "axe|blade|slashing", _MELEE),
    _Kind("spear|pike|lance|halberd|glaive|trident", "spear|polearm|piercing|blade", _MELEE),
    _Kind(
        "club|cudgel|mace|hammer|staff|stick|baton|flail|maul|crowbar",
        "bludgeon|bludgeoning|blunt|club",
        _MELEE,
    ),
    _Kind("claw|teeth|fang|bite|horn|tusk|talon|hoove|stinger", "natural|unarmed|brawling", _MELEE),
)
_HANDS = _Kind("", "unarmed|brawl|brawling|natural", _MELEE)
_ANY = "|".join(filter(None, (part for kind in (*_KINDS, _HANDS) for part in kind[1:])))


def _gist(skill: str) -> str:
    """Its speciality, if it has one, in the singular and without "weapons" or "combat"."""
    name = fold(skill)
    name = name.partition("(")[2].rstrip(")") or name
    return re.sub(r" (?:weapons?|combat|throwers?)$|s$", "", name)


def _called(pattern: str, skills: Iterable[str]) -> list[str]:
    return [each for each in skills if pattern and re.fullmatch(pattern, _gist(each))]


def _kind_of(weapon: Weapon) -> _Kind | None:
    if weapon.name == BARE_HANDS:
        return _HANDS
    name = re.sub(r".* (?=bayonet)", "", fold(weapon.name))  # a rifle bayonet is no rifle
    return next((k for k in _KINDS if re.search(rf"(?:{k.weapons})s?\b", name)), None)


def _sure_skill(weapon: Weapon, levels: dict[str, int]) -> str | None:
    """None if the weapon is not a usual one, and no skill is plainly for it."""
    kind, name = _kind_of(weapon), fold(weapon.name)
    own = [each for each in levels if fold(each) in name or re.search(_word(each), name)]
    fitting = [*own, *(_called(kind.skills, levels) if kind else ())]
    general = kind.general if kind else _GUNS if weapon.ranged else _MELEE
    fitting += _called(general, (each for each in levels if each == parent(each)))
    if fitting or kind is None:
        return max(fitting, key=levels.__getitem__, default=None)
    # A speciality gives level 0 in the rest of its skill.
    others = _called(general, map(parent, levels))
    return next(iter(others), "Unarmed" if kind is _HANDS else weapon.name)


def _word(skill: str) -> str:
    return rf"\b{re.escape(_gist(skill))}s?$"


def in_doubt(weapon: Weapon, levels: dict[str, int]) -> list[str]:
    """The skills that an unusual weapon may be used with, likeliest first. Usually none."""
    if weapon.skill or _sure_skill(weapon, levels):
        return []
    found = [s for s in levels if _called(_ANY, [s, parent(s)]) or sounds_ranged(s)]
    others = [skill for skill in levels if found and skill not in found]
    return [*sorted(found, key=lambda skill: -levels[skill]), *others]


def skill_for(weapon: Weapon, levels: dict[str, int]) -> str:
    """Until someone has said, an unusual weapon is used unskilled."""
    return weapon.skill or _sure_skill(weapon, levels) or weapon.name
