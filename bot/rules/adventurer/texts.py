"""Adventurer in Arbiter's own words: the /rules pages and ready-made characters."""

from bot.common.display import signed
from bot.rules.adventurer.tasks import DIFFICULTIES, DIFFICULTY_NOTES
from bot.rules.arms import Arms
from bot.rules.ruleset import HouseRule, ReadyMade

COMMANDS = {
    "create": "/character create",
    "check": "/task",
    "advance": "/chapter roll",
    "bonus": "/chapter bonus",
    "recover": "/adjust",
}

STARTING_CASH, MOST_TERMS = "starting cash in thousands", "most terms"
UNARMED_DICE, HIGHEST_SKILL, MOST_LEVELS = "unarmed dice", "highest skill", "most levels"
HOUSE_RULES = {
    STARTING_CASH: HouseRule(
        100, 0, 999, "the most that a player's new character may have, in thousands of Credits"
    ),
    HIGHEST_SKILL: HouseRule(6, 1, 99, "a player's new character with a higher one waits for a GM"),
    MOST_LEVELS: HouseRule(30, 1, 999, "so does one whose skill levels add up to more"),
    MOST_TERMS: HouseRule(7, 1, 10, "of a rolled life, unless a natural 12 forces another"),
    UNARMED_DICE: HouseRule(1, 1, 9, "d6 of damage with no weapon"),
}

TOPICS = {
    "start": (
        "Fantasy on Traveller's dice. Post what you do, and when it could go wrong, roll. `/play`"
        " has a button for each step.\n\n"
        "**1. Make a character.** Roll a life, take a ready one, or name your skills and roll six"
        " stats.\n"
        "**2. Roll.** Add 2d6, a skill, a stat's modifier and the difficulty. 8 succeeds.\n"
        "**3. Turn up.** Each session you take part in earns a skill point.\n"
        "**4. Grow.** When a chapter ends, press Advance to spend your points.\n\n"
        "**To type instead**\n"
        "`/character create name:Bran skills:Sword-2, Ride-1`\n"
        "`/task skill:sword stat:dex diff:difficult`"
    ),
    "characters": (
        "Six stats: **Str, Dex, End, Int, Edu, Soc**. Type them, or leave them out to roll 2d6 for"
        " each. A UPP writes them as six digits, with A for 10: `687B9C`.\n\n"
        "Skills are any names you like, at level 0 or more: `Sword-2, Ride-0`.\n\n"
        "You can paste a whole Traveller stat block into `skills` or `stats`. Age and career go in"
        " the backstory, and the card lists whatever was passed over.\n\n"
        "*The author's text covers advancement only. This is a house rule, from the Cepheus"
        " Engine SRD.*"
    ),
    "careers": (
        "**Roll a life**, in `/play`, makes a character four years at a time. Each choice shows its"
        " chances.\n\n"
        "**1. Get in.** Each earlier career counts −2. If you are turned away, take the draft,"
        " once, or a career that takes anyone.\n"
        "**2. Survive.** If you fail, a mishap ends that career. Nobody dies.\n"
        "**3. Rise.** A commission or a promotion earns another roll for training.\n"
        "**4. Train.** Pick a table, and each roll raises a skill or a stat.\n"
        "**5. Age.** From 34, each term may lower Str, Dex or End, which can then never be raised."
        "\n\nThen serve another term, try another career, or muster out and roll for benefits."
        " A GM can see every roll, and how many lives you began.\n\n"
        "*A house rule. The procedure is the Cepheus Engine SRD's.*"
    ),
    "tasks": (
        "**2d6 + skill + stat modifier + difficulty**, for 8 or more.\n\n"
        "A stat's modifier is a third of its current value, rounded down, less 2. A skill you do"
        " not have counts as −3. To roll a stat alone, name it as the skill: `/task skill:end`.\n\n"
        + " · ".join(f"{name} {signed(dm)}" for name, dm in DIFFICULTIES.items())
        + "\n\nThe **Effect** is the total less 8. At 6 either way it is exceptional.\n\n"
        "With `dice:boon` you roll 3d6 and keep the best two. With `dice:bane`, the worst two.\n\n"
        "*A house rule, from the Cepheus Engine SRD.*"
    ),
    "difficulty": (
        "A **difficulty** is added to the roll.\n\n"
        + "\n".join(
            f"**{name} {signed(dm)}.** {DIFFICULTY_NOTES[dm]}." for name, dm in DIFFICULTIES.items()
        )
        + "\n\n*A house rule, from the Cepheus Engine SRD. The examples are ours.*"
    ),
    "specialities": (
        "A speciality goes in brackets: `Pilot (Small Craft)-2`. It gives you 0, in place of −3, in"
        " every other use of Pilot. A plain `Pilot-2` counts as 2 in each speciality that you do"
        " not list *(ruling)*. `/chapter roll` raises a speciality from the level it counts as.\n\n"
        "**Jack-of-all-Trades** takes its level off the −3 for a skill you do not have. At level 3"
        " no penalty is left, so it cannot be raised further *(ruling)*.\n\n"
        "*A house rule, from the Cepheus Engine SRD.*"
    ),
    "combat": (
        "An attack is a task with the weapon's skill, and the better of Str and Dex. A ranged"
        " weapon always takes Dex. A hit does **the weapon's dice + Effect − armour**, and at least"
        " 1 at Effect 6. Bare hands do 1d6.\n\n"
        "On your turn, before you act, you may take a **stance**. It lasts until you change it, and"
        " gives your own rolls −1.\n"
        "**Dodging:** attacks on you have −1.\n"
        "**Parrying:** your best melee skill comes off melee attacks on you.\n\n"
        "In a fixed order, initiative is 2d6 + Dex's modifier. In `/oppose`, the higher Effect"
        " wins.\n\n"
        "*A house rule, from the Cepheus Engine SRD.*"
    ),
    "damage": (
        "Your first damage comes off End. You place the rest on Str, Dex or End, by button. With"
        " all three damaged you are **seriously wounded**. With two at 0 you are **unconscious**,"
        " and with three, **dead**.\n\n"
        "**Waking:** out of a fight, an End check, with +1 for each that has failed.\n"
        "**First aid** restores twice the Effect of a Medicine task, once, on the"
        " day of the wounds. On yourself it is Difficult.\n"
        "**Rest:** each story day restores 1d6 + End's modifier, or 1 + that without sleep. `/rest"
        " kind:sleep` takes today's at once. The seriously wounded get only the modifier.\n"
        "**Care:** a GM's `/rest kind:treatment` restores 2 + End's modifier + the party's best"
        " Medicine, and at least 1.\n\n"
        "Points go to the lowest stat first, and no day takes any away *(rulings)*. A GM records"
        " ageing with `/character age`.\n\n"
        "*A house rule, from the Cepheus Engine SRD.*"
    ),
    "house rules": (
        "A GM sets these like this:\n"
        "`/campaign settings house_rules:starting cash in thousands 20`\n\n"
        + "\n".join(f"**{name}** {r.default}: {r.meaning}" for name, r in HOUSE_RULES.items())
    ),
}

FILE_TO_EDIT = """\
# A variant of Adventurer. Change what you like, and upload it with /campaign rules.
name = "Our Adventurer"
extends = "adventurer"
about = "Post what you do, and when it could go wrong, roll."

[skills]  # with no names, any name will do
# names = ["Lore", "Medicine", "Melee", "Ride", "Stealth"]
# specialities = { Melee = ["Blade", "Unarmed"] }

[rename]
# Credits = "Crowns"

# If you list skills above, list those that are used below too, or delete everything from here on.
"""

_LEATHERS = {"Leather jack": Arms(armour=1)}
READY_MADE = (
    ReadyMade(
        "Bran Holt",
        "soldier",
        "Sword-2, Shield-1, Ride-1, Tactics-0",
        "A89665",
        arms={"Sword": Arms(damage="3d6"), "Mail shirt": Arms(armour=3)},
    ),
    ReadyMade(
        "Wren",
        "scout",
        "Bow-2, Stealth-1, Survival-1, Dagger-0",
        "6B8864",
        arms={"Bow": Arms(damage="2d6", ranged=True), "Dagger": Arms(damage="1d6"), **_LEATHERS},
    ),
    ReadyMade(
        "Osric Vane",
        "scholar",
        "Lore-2, Healing-1, Languages-1, Staff-0",
        "567AB7",
        arms={"Staff": Arms(damage="2d6")},
    ),
    ReadyMade(
        "Lady Sabe",
        "envoy",
        "Persuade-2, Ride-1, Rapier-1, Streetwise-0",
        "68688B",
        arms={"Rapier": Arms(damage="2d6"), **_LEATHERS},
    ),
)
