"""Bad Apple's fights, which are a house rule: an opposed check whose result scales the damage."""

import math
from dataclasses import replace

from bot.common.display import Tone
from bot.rules.arms import Weapon
from bot.rules.combat import BARE_HANDS, Combat, Exchange, Side
from bot.rules.dice import Dice
from bot.rules.ruleset import HouseRule

HOUSE_RULES = {
    "bare hands": HouseRule(4, 1, 99, "damage with no weapon"),
    "npc effort": HouseRule(5, 1, 9, "effort that an NPC fights with, unless a GM sets its own"),
    "least damage": HouseRule(1, 0, 99, "damage that a hit does through any armour"),
    "backfire": HouseRule(2, 0, 99, "damage to an attacker who rolls a Serious Failure"),
    "magnificent percent": HouseRule(200, 0, 999, "of the damage, on a Magnificent Success"),
    "notable percent": HouseRule(150, 0, 999, "of the damage, on a Notable Success"),
    "ordinary percent": HouseRule(100, 0, 999, "of the damage, on an Ordinary Success"),
    "partial percent": HouseRule(50, 0, 999, "of the damage, on a Partial Failure"),
}
_SHARES = {
    Tone.TRIUMPH: "magnificent percent",
    Tone.GOOD: "notable percent",
    Tone.FAIR: "ordinary percent",
    Tone.MIXED: "partial percent",
}


class BadAppleCombat(Combat):
    skill = "Fighting"

    @property
    def npc_effort(self) -> int:
        return self.house["npc effort"]

    def bare_hands(self) -> Weapon:
        return Weapon(BARE_HANDS, str(self.house["bare hands"]))

    def exchange(self, attacker: Side, defender: Side, weapon: Weapon, dice: Dice) -> Exchange:
        rolled = self._opposed(attacker, defender, weapon, dice)
        tone = rolled.attack.verdict.tone
        if tone not in _SHARES or not (share := self.house[_SHARES[tone]]):
            return replace(rolled, backfire=self.house["backfire"] if tone is Tone.DISASTER else 0)
        force, working = weapon.roll(dice)
        return replace(
            rolled,
            hit=True,
            force=math.ceil(force * share / 100),
            working=working if share == 100 else f"{working} × {share / 100:g}",
            least=self.house["least damage"],
        )
