"""Which figures may be built. Each refusal states the rule that is broken."""

from collections.abc import Iterable

from bot.common.display import counted, listed
from bot.common.errors import Refusal
from bot.common.text import clean_name, exact, once_each
from bot.rules.bricks.figure import MINIFIG_TYPES, Figure, Limit, Type
from bot.rules.bricks.gear import HATS, HELD, HELMETS, PROTECTION, TWO_HANDED, WEAPONS, Kind

TYPE_NAMES = {kind.value: kind for kind in MINIFIG_TYPES} | {
    "mage": Type.WIZARD,
    "thief": Type.ROGUE,
    "townsfolk": Type.TOWNIE,
}
OWN_SKILLS = {
    "Veteran": Type.FIGHTER,
    "Warrior": Type.FIGHTER,
    "Magician": Type.WIZARD,
    "Necromancer": Type.WIZARD,
    "Summoner": Type.WIZARD,
    "Unobtrusiveness": Type.ROGUE,
}
LIMITS: dict[Type, tuple[Limit, ...]] = {
    Type.FIGHTER: ("hands",),
    Type.WIZARD: ("weapons", "armour", "hands"),
    Type.ROGUE: ("weapons", "hands"),
    Type.TOWNIE: ("weapons", "armour", "hands"),
    Type.MONSTER: (),
}
_ONE_EACH = (Kind.ARMOUR, Kind.BEARD, Kind.CAPE, Kind.HORSE, Kind.SHIELD)


def checked_skills(names: Iterable[str], figure_type: Type, limit: int) -> tuple[str, ...]:
    cleaned = (clean_name(name, "skill's name") for name in names)
    titled = (name[0].upper() + name[1:] if name.islower() else name for name in cleaned)
    skills = tuple(once_each((name, None) for name in titled))
    for skill in skills:
        # "Veteran 2" and "Veteran (archer)" are the same locked skill.
        owner = exact(skill.rstrip("0123456789 -"), OWN_SKILLS)
        if owner and owner is not figure_type:
            raise Refusal(f"Only a {owner} can take {skill}. Choose another skill.")
    if len(skills) > limit:
        raise Refusal(f"A figure has up to {counted(limit, 'skill')}, and that is {len(skills)}.")
    return skills


def require_look(figure: Figure) -> None:
    """Check that a new figure has what its type requires. It may lose those pieces later."""
    if figure.type is Type.FIGHTER and not figure.has(Kind.ARMOUR):
        raise Refusal("A fighter needs printed armour. Add it to the gear.")
    if figure.type is Type.WIZARD and not figure.has(Kind.BEARD, Kind.WIZARDS_HAT):
        raise Refusal("A wizard needs a beard or a wizard's hat. Add one to the gear.")


def barred(figure: Figure, kind: Kind) -> str:
    """The rule that keeps this kind of gear from this figure, if there is one."""
    if figure.monster and kind in HELD | HATS | PROTECTION | {Kind.HORSE}:
        return "A monster fights with its own numbers, and uses no gear"
    if figure.type is Type.WIZARD:
        if kind in WEAPONS - {Kind.DAGGER, Kind.STAFF} and "weapons" not in figure.lifted:
            return "A wizard's only weapons are the dagger and the staff"
    elif kind is Kind.WIZARDS_HAT:
        return "Only a wizard wears a wizard's hat"
    elif kind is Kind.BEARD and figure.type is Type.TOWNIE:
        return "A townie wears no beard, which is the mark of a wizard"
    elif kind in TWO_HANDED and figure.type is not Type.FIGHTER and "weapons" not in figure.lifted:
        return "Only a fighter wields a two-handed weapon"
    unarmoured = figure.type in (Type.WIZARD, Type.TOWNIE) and "armour" not in figure.lifted
    if unarmoured and kind in PROTECTION:
        return f"A {figure.type} wears no armour, helmet or shield"
    return ""


def problem(figure: Figure) -> str:
    """The first rule that the figure's gear breaks, and what to do about it."""
    for piece in figure.gear:
        if rule := barred(figure, piece.kind):
            return f"{rule}. Leave out the {piece.name}."
    # Where a skill allows it, a two-handed weapon leaves room for a shield or a second weapon.
    is_deft = "hands" in figure.lifted and figure.has(*TWO_HANDED)
    if figure.hands_full > 2 + is_deft:
        held = [
            piece.name + (" (both hands)" if piece.hands > 1 else "")
            for piece in figure.pieces(HELD)
        ]
        return f"A figure has two hands, and {listed(held)} need {figure.hands_full}. Drop one."
    if len(worn := figure.pieces(HATS | HELMETS)) > 1:
        return f"A figure has one head. Choose {listed([piece.name for piece in worn], 'or')}."
    for kind in _ONE_EACH:
        if len(figure.pieces({kind})) > 1:
            return f"A figure has room for one {kind}. Leave out the other."
    return ""


def require_legal(figure: Figure) -> None:
    if rule := problem(figure):
        raise Refusal(rule)
