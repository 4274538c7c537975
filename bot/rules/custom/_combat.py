"""The fights of a game from a file. By default the higher score hits."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.rules.arms import Weapon
from bot.rules.combat import Combat, Exchange, Side
from bot.rules.custom._results import is_success
from bot.rules.dice import Dice
from bot.rules.rolls import Challenge, Check
from bot.rules.sheet import HouseRules

if TYPE_CHECKING:
    from bot.rules.custom.ruleset import Custom


class CustomCombat(Combat):
    def __init__(self, game: "Custom", house: HouseRules) -> None:
        super().__init__(game, house)
        self.unarmed_damage, self.skill, self._defence, self._difficulty = game.attack

    def check(self, side: Side, weapon: Weapon) -> Check:
        check = super().check(side, weapon)
        return replace(check, challenge=check.challenge.replace(difficulty=self._difficulty))

    def exchange(self, attacker: Side, defender: Side, weapon: Weapon, dice: Dice) -> Exchange:
        check, defence = self.check(attacker, weapon), None
        if self._difficulty is None:
            skill = self._defence or check.challenge.skill
            resisting = Check(challenge=Challenge(skill=skill), modifier=defender.modifier)
            (_, attack), (_, defence) = self.game.oppose(
                (attacker.sheet, check), (defender.sheet, resisting), dice
            )
        else:
            _, attack = self.game.check(attacker.sheet, check, dice)
        rolled = Exchange(
            attacker=attacker.sheet, defender=defender.sheet, attack=attack, defence=defence
        )
        if not is_success(attack.verdict):
            return rolled
        force, working = weapon.roll(dice)
        return replace(rolled, hit=True, force=force, working=working)
