"""The weapons and armour that count for a character."""

from bot.game.core.table import Table
from bot.game.documents.characters import Character
from bot.game.documents.pending import Claim
from bot.game.party.holders import Holder
from bot.rules.arms import Arms, Weapon
from bot.rules.errors import Refusal
from bot.rules.text import exact, fold, pick

_UNARMED = ("none", "unarmed", "fist", "fists", "hands", "punch")


def _arms(table: Table, character: Character) -> dict[str, Arms]:
    held = Holder(table, character).inventory
    return {name: arms for name, arms in held.arms.items() if held.approved(name)}


def weapons(table: Table, character: Character) -> list[Weapon]:
    """The one that does the most damage comes first, and bare hands last."""
    held = _arms(table, character).items()
    found = [Weapon(name, a.damage, a.skill, a.ranged) for name, a in held if a.damage]
    return [*sorted(found, key=lambda weapon: -weapon.average), table.combat.bare_hands()]


def weapon(table: Table, character: Character, query: str | None) -> Weapon:
    usable, holder = weapons(table, character), Holder(table, character)
    if not (query and query.strip()):
        return usable[0]
    names = {each.name: each for each in reversed(usable)}
    if found := exact(query, names):
        return found
    if fold(query) in _UNARMED:
        return usable[-1]
    if item := exact(query, {name: name for name in holder.inventory.items}):
        if holder.lot(item).arms:
            raise holder.not_approved(item)
        if item in unapproved(table, character):
            raise Refusal(f"{item} counts once a GM has approved it, and they have been asked.")
        raise Refusal(
            f"{item} has no damage yet. Give it some with /item add, and a GM's approval."
        )
    return pick(query, names, f"weapon with {character.name}")


def armour(table: Table, character: Character) -> tuple[str, int]:
    """The best piece and what it stops. Pieces do not add up."""
    pieces = ((name, arms.armour) for name, arms in _arms(table, character).items())
    return max(pieces, key=lambda piece: piece[1], default=("", 0))


def unapproved(table: Table, character: Character) -> list[str]:
    """The weapons and armour that count for nothing until a GM approves them."""
    held = Holder(table, character).inventory
    claimed = (c.item for c in table.all(Claim) if c.character == character.id)
    asked = [item.name for item in claimed if item and item.arms and not item.in_hold]
    return list(dict.fromkeys([*(name for name in held.arms if not held.approved(name)), *asked]))
