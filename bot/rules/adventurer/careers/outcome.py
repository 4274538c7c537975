"""What a life comes to: its story and its rolls. And a whole one at once, for an NPC."""

from collections import Counter
from itertools import groupby

from bot.common.display import counted, listed
from bot.rules.adventurer.careers import choices, living
from bot.rules.adventurer.careers.choices import Choice
from bot.rules.adventurer.careers.file import Career
from bot.rules.adventurer.careers.life import TERM_YEARS, Life, Stage, Throw
from bot.rules.adventurer.careers.rules import Rules, qualifying
from bot.rules.dice import Dice

_MOST_NPC_TERMS, _CANDIDATES, _TRIES = 5, 3, 10


def title_of(life: Life, rules: Rules) -> str:
    """Such as "Sergeant, age 30"."""
    is_in_a_term = life.stage is Stage.TRAINING
    age = f"{life.age} to {life.age + TERM_YEARS}" if is_in_a_term else life.age
    if not life.services:
        return f"Age {age}"
    last = life.services[-1]
    return f"{rules.career_of(last).title_at(last.rank)}, age {age}"


def record_of(life: Life) -> str:
    """Such as "Soldier for 12 years and Thief for 2 years"."""
    years = Counter[str]()
    for service in life.services:
        years[service.career] += service.years
    return listed([f"{career} for {counted(n, 'year')}" for career, n in years.items()])


def story_of(life: Life) -> list[str]:
    """A paragraph for the childhood, and one for each term."""
    told = (each for each in life.happenings if each.story)
    terms = (list(group) for _, group in groupby(told, lambda each: each.term))
    return [_paragraph([each.story for each in group]) for group in terms]


def _paragraph(stories: list[str]) -> str:
    """Of two rises in one term, it tells the higher."""
    rises = [each for each in stories if each.startswith("Rose to ")]
    return " ".join(each for each in stories if each not in rises[:-1])


def rolls_of(life: Life) -> list[str]:
    """Everything that happened, a line each, with its dice and under its term."""
    lines = []
    for term, group in groupby(life.happenings, lambda each: each.term):
        lines += ["", f"Term {term}"] if term else []
        lines += [
            f"{each.text} · {each.dice}" if each.dice else each.text for each in group if each.text
        ]
    return lines


def of_an_npc(career: Career, rules: Rules, dice: Dice) -> Life:
    """They serve 1 to 5 terms if nothing stops them. Dice make each choice."""
    life, terms = _one_who_got_on(career, rules, dice), dice.randint(1, _MOST_NPC_TERMS)
    while offered := choices.open_now(life, rules):
        own = {each.label: each for each in offered if each.career is None}
        wanted = [choices.ANOTHER_TERM] * (life.terms < terms) + [choices.MUSTER_OUT]
        choice = next((own[label] for label in wanted if label in own), None)
        life = choices.made(life, choice or _any(offered, dice), rules, dice)
    return life


def _one_who_got_on(career: Career, rules: Rules, dice: Dice) -> Life:
    """The likeliest of a few to get in, tried until one survives a first term."""
    for _ in range(_TRIES):
        born = [living.born(rules, dice) for _ in range(_CANDIDATES)]
        life = max(born, key=lambda each: (qualifying(each, career) or Throw(0)).chance)
        if life.stage is Stage.BACKGROUND:
            life = choices.made(life, _any(choices.open_now(life, rules), dice), rules, dice)
        entering = living.Living(life, rules, dice)
        entering.enter(career)
        if entering.life.stage is Stage.TRAINING:
            break
    return entering.life


def _any(offered: list[Choice], dice: Dice) -> Choice:
    return offered[dice.randint(1, len(offered)) - 1]
