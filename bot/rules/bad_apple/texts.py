"""Bad Apple in Arbiter's own words: the /rules pages, ready-made characters and the starter."""

from bot.common.display import number
from bot.rules.arms import Arms
from bot.rules.bad_apple.checks import (
    BANDS,
    DIFFICULTIES,
    DIFFICULTY_NOTES,
    EFFORT_NAMES,
    EFFORT_NOTES,
    MAX_DIFFICULTY,
)
from bot.rules.bad_apple.favours import PRICES
from bot.rules.bad_apple.skills import BUDGET, LEVEL_NOTES, USES, total_cost
from bot.rules.ruleset import ReadyMade, Starter

COMMANDS = {
    "create": "/character create",
    "check": "/check",
    "advance": "/advance or /chapter roll",
    "bonus": "/award",
    "recover": "/rest",
}

BACKSTORY_QUESTIONS = {
    "Work": (
        "Which jobs, and how good were you? Any savings, debts or fame? Why did the Board pick you?"
    ),
    "People": (
        "Who matters to you, loved or hated? Family, friends, a lover, a mentor, a boss, a guild?"
    ),
    "Beliefs": (
        "Why leave Brelon? What would you fight for? What has life taught you? What brings you joy?"
    ),
    "Fun": (
        "How do you relax, keep fit or clear your head? Where, and with whom? Who catches your eye?"
    ),
}

_LISTED = ", ".join(f'"{skill}"' for skill in USES)
FILE_TO_EDIT = f"""\
# A variant of Bad Apple. Change what you like, and upload it with /campaign rules.
name = "Our Bad Apple"
extends = "bad-apple"
about = "Post what you do, and when it could go wrong, roll."

[skills]
names = [{_LISTED}]
xp = {BUDGET}  # to build a character with

[fight]
skill = "Fighting"

[rename]
# Credits = "Silver"
# Science = "Lore"  # change it in the list too. Sheets keep their level and XP
"""

_SCORES = ("+10 or more", "+3 to +9", "0 to +2", "−5 to −1", "−9 to −6", "−10 or less")


def _costs(levels: range) -> str:
    """Six columns fit a phone."""
    rows = {"level": list(levels), "XP": [total_cost(level) for level in levels]}
    return "\n".join(f"`{name:<5}{''.join(f'{n:4}' for n in row)}`" for name, row in rows.items())


TOPICS = {
    "start": (
        "You are leaving a small colony world on an old freighter. Post what you do, and when it"
        " could go wrong, roll. `/play` has a button for each step.\n\n"
        "**1. Make a character.** Take a ready one, or spend 350 XP on ten skills.\n"
        "**2. Roll.** Add your skill, the effort you choose and 2d6. Reach the difficulty to"
        " succeed.\n"
        "**3. Rest.** Each point of effort comes out of a pool of 50, which rest refills.\n"
        "**4. Train.** Practice, study and trials earn XP, and XP buys levels.\n\n"
        "**To type instead**\n"
        "`/character create name:Mara`\n"
        "`/check skill:science effort:7 diff:20`\n"
        "`/rest` · `/practice` · `/advance` · `/sheet`"
    ),
    "setting": (
        "**The galaxy.** Wormholes run through the Milky Way like maggot holes through an apple."
        " Most stars have one close by, and a ship crosses in days. People have settled and traded"
        " far along them, and brought war, sickness, want, red tape and the profit motive too. Land"
        " is plentiful, but few climates are kind.\n\n"
        "**Home.** Brelon II is a quiet world of mines and ranches. It used to see about one trader"
        " a year, and has seen none for three. Its only fusion reactor has a failing coil that"
        " nobody there can mend. As the power fades, so does the defence against poverty and"
        " winter.\n\n"
        "**You.** You are young, able and restless, and the Board of Arbiters has noticed. It is"
        " sending you toward the Core Worlds to find a repair, with Captain Mark Bennings on his"
        " old freighter, the Merry Dolphin.\n\n"
        "**The means.** The hold has jerky, hides, boron ore and silver. Fuel is dear and space is"
        " dangerous, so you will need whatever chances the voyage offers."
    ),
    "backstory": (
        "The story comes first, and the numbers follow from it. Above all: **why do you want to"
        " leave Brelon, and why would the Board give you a berth?**\n\n"
        + "\n".join(f"**{heading}.** {asked}" for heading, asked in BACKSTORY_QUESTIONS.items())
        + "\n\nBuy the skills that this life would teach, and shift your starting stats to suit it."
        " The builder asks these questions, and you may skip any. `/character edit` changes the"
        " answers later."
    ),
    "characters": (
        "Spend **350 XP** on skills. Up to 14 over is fine *(ruling)*, and what is left becomes"
        " general XP *(house rule)*. An NPC has no budget *(house rule)*.\n\n"
        "**Total cost of each level**\n"
        + "\n".join(map(_costs, (range(1, 7), range(7, 13))))
        + "\n\n"
        + " · ".join(f"**{number(level)}** {note}" for level, note in LEVEL_NOTES.items())
        + "\n\n"
        "A **negative level** is a fear or handicap. It pays back the same total, up to 50 XP.\n\n"
        "You start with **Health 20, Effort 50, Credits 100 and Reputation 10**. Each may be up to"
        " half higher or lower; try to make the changes cancel.\n\n"
        "A **trait** belongs to one skill: a specialty adds 1 to 4, a weakness takes 1 or 2. Add"
        " one with `/character trait` and name it in `/check`. A weakness such as colour-blindness"
        " may be named in any skill's check *(ruling)*. Once you have played, a change to a trait"
        " needs a GM's press *(house rule)*."
    ),
    "skills": "\n".join(f"**{skill}**: {use}" for skill, use in USES.items()),
    "checks": (
        "**skill + trait + effort + 2d6 − Fatigue − difficulty**\n\n"
        "Effort is 1 to 9 and is spent whatever happens. At 7 or more you stop noticing what is"
        " around you. `/odds` shows what each point buys.\n\n"
        + " · ".join(f"{name} {value}" for name, value in DIFFICULTIES.items())
        + "\n\n"
        + "\n".join(
            f"**{verdict.name}** ({score}): {verdict.meaning}"
            for score, (_, verdict) in zip(_SCORES, BANDS, strict=True)
        )
        + "\n\nExactly +10 or 0 takes the better result *(ruling)*. If two skills fit, the higher"
        " counts."
    ),
    "effort": (
        "You choose an **effort** for each check. It adds to the roll, and comes out of your pool."
        " The harder you try, the less you notice around you.\n\n"
        + "\n".join(f"**{e}, {name}.** {EFFORT_NOTES[e]}." for e, name in EFFORT_NAMES.items())
        + "\n\nThe even numbers lie between."
    ),
    "difficulty": (
        "A **difficulty** says how much skill a task usually takes.\n\n"
        + "\n".join(f"**{name} {n}.** {DIFFICULTY_NOTES[n]}." for name, n in DIFFICULTIES.items())
        + f"\n\nAny number from 0 to {MAX_DIFFICULTY} will also do *(house rule)*."
    ),
    "opposed": (
        "`/oppose` sets your total against someone else's, in place of a difficulty. Both pay"
        " their effort.\n\n"
        "The result is the challenger's, so a tie is their Ordinary Success *(ruling)*.\n\n"
        "Both efforts stay sealed until the dice fall, and a defender with an empty pool rolls"
        " with effort 0 *(house rules)*."
    ),
    "combat": (
        "An attack is an opposed check in the weapon's skill, Fighting by default. An NPC defends"
        " at once with effort 5. A player presses an effort, or defends at once on standing"
        " orders.\n\n"
        "The attacker's result scales the weapon's damage, rounded up. Bare hands do 4.\n"
        "**Magnificent** × 2 · **Notable** × 1.5 · **Ordinary Success** × 1 · **Partial Failure**"
        " × 0.5\n"
        "An Ordinary Failure does nothing. On a Serious Failure the attacker takes 2.\n\n"
        "The best armour that you carry comes off each hit, which still does at least 1.\n\n"
        "*All of this is a house rule. A GM changes its numbers with `/campaign settings"
        " house_rules`.*"
    ),
    "experience": (
        "XP is kept by the skill it was earned in.\n\n"
        "**Practice** (`/practice`): 1 XP for an hour and 3 Effort, up to 5 hours a day. It needs"
        " the right equipment, room to work and a clear head.\n"
        "**Study** (`/study`): tell the GM what you understood, for up to 5 XP. They weigh how new"
        " the idea is, and how well you took it in.\n"
        "**Trial** (`/trial`): up to 5 XP for a fresh challenge with real stakes, if the dice"
        " could have gone either way.\n\n"
        "**Advancing** (`/advance`): level n costs n(n+1)/2 XP, so 4 to 5 is 15. At least 1 XP"
        " must be the skill's own. Its own goes first, then general XP, then other skills' if you"
        " agree *(ruling)*. Buying off −5 to −4 costs 15 *(house rule)*.\n\n"
        "**Skill points** are separate. Sessions earn them, and they buy one roll for a level when"
        " a chapter ends *(house rule)*. `/xp` shows what each would buy."
    ),
    "favours": (
        "**Reputation** is what people think of you, and it lets you call in a **favour**. Someone"
        " with ordinary connections has 10. Helping someone, or a public success, earns 1.\n\n"
        "Ask from `/play`: say whom you turn to, and for what. A GM declines, or presses a price"
        f" of {PRICES[0]} to {PRICES[-1]} Reputation, which you pay at once *(house rule)*."
    ),
    "recovery": (
        "**Effort**: +2 for an hour of recreation, or +5 with entertainment. At 0 you zone out"
        " and cannot start a check or practise.\n"
        "**Health**: +2 for a night's sleep, +5 for treatment. At 0 you need a hospital, and"
        " sleep does not help *(house rule)*.\n"
        "**Fatigue** comes off every check. It drops by 1 each day, and by 1 for a great victory.\n"
        "**Credits**: +2 for a week's pay, +5 for a bonus. **Reputation**: +1 for a good deed.\n\n"
        "Days are story days, moved on by the GM *(ruling)*. Practice and recreation share 16"
        " hours of each, and stop while the GM has closed downtime *(house rules)*."
    ),
}

READY_MADE = (
    ReadyMade(
        "Ilse Varga",
        "scientist",
        "science 9, engineering 6, medicine 6, operations 5, humanities 4, crafts 3, diplomacy 2,"
        " athletics 2",
        backstory="Assayed boron ore for nine years, and was first to notice the reactor fading.",
    ),
    ReadyMade(
        "Tomas Reed",
        "pilot",
        "operations 9, engineering 7, crafts 5, athletics 5, fighting 4, science 3, business 1",
        backstory="Flew ore barges through every Brelon winter, and has never left its sky.",
    ),
    ReadyMade(
        "Nadia Okoro",
        "trader",
        "business 8, diplomacy 8, humanities 6, operations 5, medicine 3, science 3, fighting -1",
        backstory="Kept the ranchers' co-op solvent for three years without a single buyer.",
    ),
    ReadyMade(
        "Cal Brandt",
        "ranch hand",
        "athletics 8, fighting 8, crafts 6, medicine 5, operations 4, diplomacy 1, business -2",
        backstory="Sets bones, mends fences and ends arguments. The herd won't last the cold.",
        arms={"Stock knife": Arms(damage="6"), "Cowhide coat": Arms(armour=1)},
    ),
)

STARTER = Starter(
    title="The mission from Brelon II",
    briefing=(
        "Brelon II digs ore, raises cattle and is easy to forget. Three years have passed since a"
        " ship last called. Now the coil at the heart of its one fusion reactor is wearing out, no"
        " one on the planet can mend it, and the winters here kill.\n\n"
        "The Board of Arbiters has picked you to fetch help. Captain Mark Bennings is coming out"
        " of retirement to wake his old freighter, the Merry Dolphin, and take you down the"
        " wormholes toward the Core Worlds. What the colony could spare is in the hold, and it"
        " will have to pay for the fuel and the repair alike.\n\n"
        "Why do you want to go, and why did the Board choose you?"
    ),
    hold={"Beef jerky": 40, "Leather hides": 25, "Boron ore": 30, "Silver ingots": 10},
    npc=ReadyMade(
        "Captain Bennings",
        "freighter captain",
        "operations 11, business 8, engineering 6, diplomacy 6, fighting 3",
        backstory="Master of the Merry Dolphin. He had meant never to fly her again.",
    ),
)
