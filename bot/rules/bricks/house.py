"""The numbers that the author's text leaves open, each of which a campaign may set."""

from bot.rules.ruleset import HouseRule

MAX_SKILLS = 12
MAX_POINTS = 20

HOUSE_RULES = {
    "attack die": HouseRule(6, 2, 20, "sides on the die that each figure rolls in an attack"),
    "gorehead": HouseRule(0, 0, 1, "1 makes a fighter's natural 6 double the hits"),
    "knockout hits": HouseRule(1, 1, 10, "unblocked hits that knock a figure out"),
    "breaking hits": HouseRule(1, 1, 10, "further hits that break it"),
    "helmet bonus": HouseRule(1, 0, 5, "CR for a plain helmet"),
    "helmet blocks": HouseRule(1, 0, 5, "hits that a plain helmet blocks"),
    "shield bonus": HouseRule(1, 0, 5, "CR for a shield"),
    "shield blocks": HouseRule(1, 0, 5, "hits that a shield blocks"),
    "townie weapon bonus": HouseRule(0, 0, 5, "CR for a weapon in a townie's hand"),
    "fighter move": HouseRule(10, 1, 99, "pips that a fighter moves on foot"),
    "horse move": HouseRule(16, 1, 99, "pips that a horse moves"),
    "armour slows": HouseRule(0, 0, 9, "pips that armour, a helmet or a shield takes off a move"),
    "punching reach": HouseRule(2, 1, 99, "pips that a punch or a dagger reaches on a board"),
    "melee reach": HouseRule(4, 1, 99, "pips that a longer weapon reaches"),
    "throwing reach": HouseRule(12, 1, 99, "pips that a throw reaches"),
    "shooting reach": HouseRule(32, 1, 99, "pips that a shot reaches"),
    "skills": HouseRule(3, 1, MAX_SKILLS, "skills that a new character may have"),
    "work die": HouseRule(6, 2, 20, "sides on the die that is rolled for work"),
    "activation points": HouseRule(2, 0, MAX_POINTS, "a wizard's points each round"),
    "spell bonus": HouseRule(3, 0, 10, "what a wizard adds to the die for a spell at a foe"),
    "gem points": HouseRule(1, 1, 5, "spells that one gem pays for"),
}
DEFAULTS = {name: rule.default for name, rule in HOUSE_RULES.items()}
