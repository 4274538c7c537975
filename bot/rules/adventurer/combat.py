"""Adventurer's personal combat, a house rule with the numbers of the Cepheus Engine SRD."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.common.display import term
from bot.common.errors import Refusal, Remedy
from bot.common.text import fold
from bot.rules.adventurer import texts, weapons, wounds
from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.adventurer.tasks import EXCEPTIONAL
from bot.rules.arms import Weapon, sounds_ranged
from bot.rules.combat import BARE_HANDS, Care, Combat, Exchange, Hurt, Side
from bot.rules.conditions import Condition
from bot.rules.dice import Dice, two_d6
from bot.rules.rolls import Challenge, Check
from bot.rules.sheet import Sheet

DODGING = Condition(name="Dodging", modifier=-1, stance=True)
PARRYING = Condition(name="Parrying", modifier=-1, stance=True)

_MELEE = re.compile(
    r"\b(melee|blade|blades|sword|rapier|dagger|axe|mace|spear|staff|polearm|shield|brawling"
    r"|(bludgeoning|piercing|slashing) weapons)\b"
)


def _own(sheet: Sheet) -> AdventurerSheet:
    assert isinstance(sheet, AdventurerSheet)
    return sheet


def guard(sheet: Sheet, weapon: Weapon) -> tuple[str, int]:
    """What the target's stance takes off an attack."""
    held = {condition.name for condition in sheet.conditions if condition.stance}
    if PARRYING.name in held and not weapon.ranged:
        skills = sheet.levels().items()
        levels = (n for s, n in skills if _MELEE.search(fold(s)) and not sounds_ranged(s))
        return "parry", max(levels, default=0)
    return "dodge", int(DODGING.name in held)


class AdventurerCombat(Combat):
    has_ranged_weapons = True
    has_rests = True
    has_first_aid = True
    has_damage_rules = True
    stances = (
        (DODGING, "−1 to attacks on you, and −1 to your own rolls"),
        (PARRYING, "Your best melee skill off melee attacks on you, and −1 to your own rolls"),
    )

    def bare_hands(self) -> Weapon:
        return Weapon(BARE_HANDS, f"{self.house[texts.UNARMED_DICE]}d6")

    def check(self, side: Side, weapon: Weapon) -> Check:
        stats = _own(side.sheet).stats
        is_stronger = stats["Str"].modifier > stats["Dex"].modifier
        challenge = Challenge(
            skill=weapons.skill_for(weapon, side.sheet.levels()),
            stat="Str" if is_stronger and not weapon.ranged else "Dex",
        )
        return Check(challenge=challenge, modifier=side.modifier, boon=side.boon)

    def skills_in_doubt(self, sheet: Sheet, weapon: Weapon) -> list[str]:
        return weapons.in_doubt(weapon, sheet.levels())

    def exchange(self, attacker: Side, defender: Side, weapon: Weapon, dice: Dice) -> Exchange:
        check, (stance, penalty) = self.check(attacker, weapon), guard(defender.sheet, weapon)
        task = _own(attacker.sheet).task(check.challenge, check.modifier, check.boon)
        roll = replace(task, difficulty=-penalty, hindrance=stance).roll(dice)
        missed = Exchange(attacker=attacker.sheet, defender=defender.sheet, attack=roll)
        if (effect := roll.margin or 0) < 0:
            return missed
        force, working = weapon.roll(dice)
        return replace(
            missed,
            hit=True,
            force=force + effect,
            working=working + term("Effect", effect),
            least=int(effect >= EXCEPTIONAL),
        )

    def harmed(self, sheet: Sheet, amount: int) -> Sheet:
        return wounds.on_the_highest(*wounds.up_to_a_choice(_own(sheet), amount))

    def healed(self, sheet: Sheet, amount: int) -> Sheet:
        return wounds.healed(_own(sheet), amount)

    def up_to_a_choice(self, sheet: Sheet, amount: int) -> tuple[Sheet, int]:
        return wounds.up_to_a_choice(_own(sheet), amount)

    def places(self, sheet: Sheet) -> dict[str, int]:
        return wounds.places(_own(sheet))

    def hurt(self, sheet: Sheet) -> Hurt:
        own = _own(sheet)
        if own.dead or own.unconscious:
            return Hurt.DOWN
        if own.seriously_wounded or own.wounds >= sum(wounds.places(own).values()):
            return Hurt.BADLY
        return Hurt.HURT if own.wounds else Hurt.UNHURT

    def status(self, sheet: Sheet) -> str:
        serious = _own(sheet).seriously_wounded and self.hurt(sheet) is not Hurt.DOWN
        return super().status(sheet) + (" · seriously wounded" if serious else "")

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, ...]:
        dexterity = _own(sheet).stats["Dex"]
        return sum(two_d6(dice)) + dexterity.modifier, dexterity.current

    def first_aid(self, healer: Sheet, patient: Sheet, dice: Dice, *, on_self: bool) -> Care:
        return wounds.first_aid(_own(healer), _own(patient), dice, on_self)

    def rest(self, sheet: Sheet, kind: str, dice: Dice, doctors: Sequence[Sheet] = ()) -> Care:
        if kind == "wake":
            return wounds.wake(_own(sheet), dice)
        if kind == "treatment":
            skills = (each.levels().get(wounds.medicine(_own(each)), 0) for each in doctors)
            return wounds.treatment(_own(sheet), max(skills, default=0))
        if kind != "sleep":
            raise Refusal(
                "Adventurer has no Effort to restore. For wounds, use /rest kind:sleep.",
                Remedy.REST,
            )
        return wounds.full_rest(_own(sheet), dice)

    def convalesce(self, sheet: Sheet, days: int, dice: Dice, *, rested: bool) -> tuple[Sheet, str]:
        later, working = wounds.after_days(_own(sheet), days, dice, rested)
        changes = wounds.differences(_own(sheet), later)
        return later, f"{changes or 'no healing'} ({working})" if working else changes

    def needs(self, sheet: Sheet) -> str:
        is_stuck = wounds.needs_a_doctor(_own(sheet)) and not sheet.dead
        return (
            "Seriously wounded. Rest will not heal that: it needs first aid or a GM's Treat."
            if is_stuck
            else ""
        )
