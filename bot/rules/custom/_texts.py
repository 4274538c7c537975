"""The /rules pages of a game from a file, written from its keys."""

from typing import TYPE_CHECKING

from bot.common.display import counted, number
from bot.rules.chapters import LEARNING_COST, RETRY_FEE
from bot.rules.custom import _formula as formula
from bot.rules.custom import _growth as growth
from bot.rules.custom._scoring import Scoring
from bot.rules.custom.file import CustomFile
from bot.rules.game_file import as_text, described

if TYPE_CHECKING:
    from bot.rules.custom.ruleset import Custom

COMMANDS = {
    "create": "/character create",
    "check": "/check",
    "advance": "/chapter roll",
    "bonus": "/chapter bonus",
    "recover": "/adjust",
}


def topics(file: CustomFile, game: "Custom") -> dict[str, str]:
    scoring, skills = game.scoring, game.builder().skills({})
    pages = {
        "start": _start(file, game),
        "characters": _characters(file),
        "skills": described(skills),
        "checks": _checks(scoring),
        "difficulty": _difficulty(scoring) if scoring.scale.named else "",
        "combat": _combat(file, game),
        "chapters": _chapters(file),
    }
    return {topic: text for topic, text in pages.items() if text} | file.pages()


def _start(file: CustomFile, game: "Custom") -> str:
    example = game.builder().example
    about = as_text(file.about) or "Post what you do, and when it could go wrong, roll."
    return (
        f"{about}\n\n`/play` has a button for each step.\n"
        "**1. Make a character.** Choose the levels of your skills.\n"
        f"**2. Roll** {as_text(formula.shown(game.scoring.template))}. A score of"
        f" {number(game.scoring.results.succeeds)} or more succeeds.\n"
        "**3. Grow.** Each session earns a skill point, to spend when a chapter ends.\n\n"
        "**To type instead**\n"
        f"`/character create name:Wren skills:{example}`\n"
        f"`/check skill:{example.partition(',')[0].rpartition(' ')[0]}` · `/odds` · `/sheet`"
    )


def _characters(file: CustomFile) -> str:
    skills, daily = file.skills, {name.casefold(): n for name, n in file.recovery.items()}
    lines = [
        "" if skills.names else "A skill can have any name that you like.",
        f"Levels run from **{number(skills.lowest)} to {number(skills.highest)}**. A skill that is"
        f" not on your sheet counts as {number(skills.untrained)}.",
    ]
    if skills.points is not None:
        lines.append(f"A new character's levels add up to **{skills.points}** at most.")
    if skills.highest_at_start is not None:
        lines.append(f"No skill starts above **{number(skills.highest_at_start)}**.")
    pools = [
        f"**{as_text(name)} {size}**"
        + (f", and {gain} back each story day" if (gain := daily.get(name.casefold())) else "")
        for name, size in file.pools.items()
    ]
    if pools:
        lines += ["\nYour pools start full:", *pools]
        lines.append("Spend from one with `/adjust`. Only a GM can raise one that way.")
    return "\n".join(filter(None, lines))


def _checks(scoring: Scoring) -> str:
    results = scoring.results
    lines = (
        f"**{as_text(each.name)}** ({results.needed_for(each)})"
        + (f": {as_text(each.meaning)}" if each.meaning else "")
        for each in results.best_first
    )
    return (
        f"Your score is **{as_text(formula.shown(scoring.template))}**. Modifiers and"
        " conditions count as part of the skill.\n\n"
        + "\n".join(lines)
        + f"\n\n{number(results.succeeds)} or more is a success, and `/odds` shows your chances."
        " In `/oppose` both sides roll, and the higher score wins."
        + (" Natural results do not count when both roll." if results.naturals else "")
    )


def _difficulty(scoring: Scoring) -> str:
    scale = scoring.scale
    named = {f"{n} {number(v)}": scoring.notes.get(v, "") for n, v in scale.named.items()}
    return (
        f"{described(named)}\n\nAny number from {number(scale.lowest)} to {number(scale.highest)}"
        f" will also do. A check that names none is at {as_text(scale.name(scoring.usual))}."
    )


def _combat(file: CustomFile, game: "Custom") -> str:
    damage, skill, defence, difficulty = game.attack
    rolls = f"An attack rolls the weapon's skill, or else {as_text(skill or 'your best skill')}."
    if difficulty is None:
        hits = f"The target rolls {as_text(defence or 'the same skill')}, and a higher score hits."
    else:
        hits = f"It hits with a success, at {as_text(game.difficulty_name(difficulty))}."
    pool = as_text(next(iter(file.pools), ""))
    harm = (
        f"A hit takes the weapon's damage, less armour, off **{pool}**. With no weapon it does"
        f" {damage}. At 0 {pool} you are down."
    )
    return f"{rolls} {hits}\n\n{harm if pool else 'The GM says what a hit does.'}"


def _chapters(file: CustomFile) -> str:
    advance, cost = file.advance, file.advance.cost
    if isinstance(cost, str):
        price = f"{as_text(cost)} in points"
    else:
        price = counted(cost, "point") if cost else "its level + 1 in points"
    if growth.is_rolled(advance):
        roll = f"Roll {as_text(advance.roll or '')}, for more than 0."
    else:
        roll = "There is no roll." if advance.roll else "Roll 2d6, plus any boost, above that cost."
    retry = (
        f"\n\nOnly a success spends the points. After a failure you may try something else, for a"
        f" fee of {counted(RETRY_FEE, 'point')}."
    )
    return (
        "Each **session** you take part in earns 1 skill point. A successful **chapter** or"
        " **epic** pays as many again as it had sessions.\n\n"
        "When a chapter ends, you may make one advance before the next session ends:\n"
        f"**Raise a skill** by {advance.step}, up to {number(file.skills.highest)}. It costs"
        f" {price}. {roll}\n"
        f"**Learn a skill** that is not on your sheet, for {LEARNING_COST} points and no roll."
        + ("" if advance.roll and not growth.is_rolled(advance) else retry)
        + "\n\n`/chapter status` shows your costs and odds."
    )
