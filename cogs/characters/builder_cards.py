"""The builder: two taps a skill, with the budget always in view."""

from bot.game.characters import controls
from bot.game.characters.building import Build
from bot.game.characters.creation import BUILD_FIXED_BY
from bot.game.core.report import Button
from bot.rules.building import Allowance, Builder
from bot.rules.display import Tone, number
from bot.rules.model import MAX_NAME
from bot.rules.text import MAX_LIST
from bot.ui import markdown as md
from bot.ui.card import MAX_OPTIONS, Card, Menu, Option, Row
from bot.ui.form import Field, Form
from cogs.characters import backstory

_EXCERPT = 60  # of each answer, so that the numbers stay on a phone's screen
_MAX_SKILL_MENUS = 3


def builder_card(build: Build, warning: str = "") -> Card:
    """With a `warning` that there are no skills, the Save button goes ahead despite it."""
    draft, rules = build.draft, build.game.builder()
    budget = rules.allowance(build.levels)
    chosen = sorted(build.levels.items(), key=lambda pair: -pair[1])
    stats = [md.esc(f"{name} {value}") for name, value in build.resources.items()]
    lines = [
        f"*Carrying on from your unsaved {md.esc(build.resumed)}.*" if build.resumed else "",
        *_backstory_lines(build),
        _spent(budget) if budget and not draft.npc else "",
        *(_chosen(rules, budget, skill, level) for skill, level in chosen),
        "" if chosen else rules.intro,
        *(" · ".join(stats[start : start + 2]) for start in range(0, len(stats), 2)),
        f"⚠️ {md.esc(build.problem)}" if build.problem else "",
        f"⚠️ {md.esc(warning)}" if warning else "",
    ]
    return Card(
        author=draft.name,
        title="An NPC: no budget" if draft.npc else _left(budget),
        body="\n".join(filter(None, lines)),
        tone=Tone.BAD if build.problem else Tone.PLAIN,
        footer="" if draft.npc else f"{rules.leftover} {BUILD_FIXED_BY}".strip(),
        rows=[
            *([[_backstory_button(build)]] if _asks_backstory(build) else []),
            *_menus(build, None if draft.npc else budget),
            _buttons(build, warned=bool(warning)),
        ],
        private=True,
    )


def _spent(budget: Allowance) -> str:
    bar = md.bar(min(max(budget.spent, 0), budget.total), max(budget.total, 1))
    return f"{bar} {number(budget.spent)}/{budget.total} {budget.unit}{md.esc(budget.origin)}"


def _left(budget: Allowance | None) -> str:
    if budget is None:
        return "Choose your skills"
    left = budget.total - budget.spent
    return f"{budget.amount(abs(left))} {'left' if left >= 0 else 'over'}"


def _chosen(rules: Builder, budget: Allowance | None, skill: str, level: int) -> str:
    price = f" · {_price(rules, budget, level)}" if budget and rules.shows_prices else ""
    return md.bold(f"{skill} {number(level)}") + price


def _menus(build: Build, budget: Allowance | None) -> list[Row]:
    draft, rules = build.draft, build.game.builder()
    if not build.focus:
        return []
    skills = [
        Option(f"{s} {number(build.levels.get(s, rules.untrained))}", s, use, s == build.focus)
        for s, use in rules.skills(build.levels).items()
    ]
    pages = [skills[start : start + MAX_OPTIONS] for start in range(0, len(skills), MAX_OPTIONS)]
    level = build.levels.get(build.focus, rules.untrained)
    levels = [
        Option(f"Level {number(n)}", n, _effect(rules, budget, level, n), n == level)
        for n in rules.levels_offered(level, draft.npc)
    ]
    return [
        *(
            Menu("More skills" if page else "Skill", *controls.build_skill(draft.id, page), options)
            for page, options in enumerate(pages[:_MAX_SKILL_MENUS])
        ),
        Menu(f"{build.focus} level", *controls.build_level(draft.id, build.focus), levels),
    ]


def _asks_backstory(build: Build) -> bool:
    """The questions are for a new adventurer. /character edit changes anyone's backstory."""
    return bool(build.game.backstory_questions) and not (build.draft.npc or build.draft.editing)


def _backstory_lines(build: Build) -> list[str]:
    if _asks_backstory(build) and not (build.draft.answers or build.levels):
        return ["Start with **Backstory** if you like. A past suggests which skills to buy."]
    return [
        f"*{heading}:* {md.esc(md.clip(' '.join(text.split()), _EXCERPT))}"
        for heading, text in build.draft.answers.items()
    ]


def _backstory_button(build: Build) -> Button:
    button = controls.build_story(build.draft.id).button
    begun = build.draft.answers or build.levels
    return button("Backstory") if begun else button("Backstory", "main")


def _buttons(build: Build, warned: bool) -> list[Button]:
    draft = build.draft.id
    save = controls.build_save(draft).button("Save", "good")
    if warned:
        save = controls.build_save(draft, 1).button("Save with no skills", "danger")
    afresh = [controls.build_afresh(draft).button("Start afresh")] if build.resumed else []
    typing = "Type instead" if build.game.fixed_skills else "Type skills"
    return [save, controls.build_type(draft).button(typing), *afresh]


def _price(rules: Builder, budget: Allowance, level: int) -> str:
    cost = rules.cost(level)
    return budget.amount(cost) if cost >= 0 else f"pays back {budget.amount(-cost)}"


def _effect(rules: Builder, budget: Allowance | None, now: int, level: int) -> str:
    parts = []
    if budget:
        left = budget.total - budget.spent + rules.cost(now) - rules.cost(level)
        parts = [_price(rules, budget, level), f"leaves {left}" if left >= 0 else f"{-left} over"]
    return " · ".join(filter(None, [*parts, rules.level_note(level)]))


def backstory_form(build: Build) -> Form:
    fields = backstory.fields(build.game.backstory_questions, build.draft.answers)
    return Form("Your backstory", *controls.build_told(build.draft.id), fields, edits=True)


def typing_form(build: Build) -> Form:
    draft, rules = build.draft, build.game.builder()
    fields = [
        Field("name", "Name", MAX_NAME, draft.name, required=True),
        Field("skills", "Skills", MAX_LIST, draft.skills, rules.example, lines=True),
        Field("stats", rules.stats_label, 500, draft.stats, rules.stats_example),
    ]
    return Form("Type your character", *controls.build_typed(draft.id), fields, edits=True)
