"""Adventurer in Arbiter's own words: the /rules pages and ready-made characters."""

from bot.rules.adventurer.tasks import DIFFICULTIES, DIFFICULTY_NOTES
from bot.rules.display import signed
from bot.rules.ruleset import HouseRule, ReadyMade

COMMANDS = {
    "create": "/character create",
    "check": "/task",
    "advance": "/chapter roll",
    "bonus": "/chapter bonus",
    "recover": "/adjust",
}

STARTING_CASH = "starting cash in thousands"
HOUSE_RULES = {
    STARTING_CASH: HouseRule(
        100, 0, 999, "the most that a player's new character may have, in thousands of Credits"
    )
}

TOPICS = {
    "start": (
        "Fantasy on Traveller's dice. Post what you do, and when it could go wrong, roll. `/play`"
        " has a button for each step.\n\n"
        "**1. Make a character.** Take a ready one, or name your skills and roll six stats.\n"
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
    "damage": (
        "Wounds come off Str, Dex and End: `/adjust stat:end amount:-3`. With two of them at 0"
        " you are unconscious; with three, dead. A GM heals with `/adjust` and records ageing"
        " with `/character age`.\n\n"
        "*A house rule, from the Cepheus Engine SRD.*"
    ),
    "house rules": (
        "A player's new character may start with up to 100,000 Credits. A GM sets that limit in"
        " thousands, from 0 to 999:\n\n"
        "`/campaign settings house_rules:starting cash in thousands 20`"
    ),
}

READY_MADE = (
    ReadyMade("Bran Holt", "soldier", "Sword-2, Shield-1, Ride-1, Tactics-0", "A89665"),
    ReadyMade("Wren", "scout", "Bow-2, Stealth-1, Survival-1, Dagger-0", "6B8864"),
    ReadyMade("Osric Vane", "scholar", "Lore-2, Healing-1, Languages-1, Staff-0", "567AB7"),
    ReadyMade("Lady Sabe", "envoy", "Persuade-2, Ride-1, Rapier-1, Streetwise-0", "68688B"),
)
