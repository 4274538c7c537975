"""The builder: two taps a skill, with the budget always in view."""

from bot.game.bad_apple import controls
from bot.game.bad_apple.builder import Build
from bot.game.core.report import Offer
from bot.game.documents.characters import Draft
from bot.game.party.creation import BUILD_FIXED_BY
from bot.rules.bad_apple.creation import Budget, budget_origin
from bot.rules.bad_apple.skills import LEVEL_NOTES, SKILLS, USES, total_cost
from bot.rules.bad_apple.texts import BACKSTORY_QUESTIONS
from bot.rules.display import Tone, number
from bot.rules.model import MAX_NAME
from bot.ui import backstory
from bot.ui import markdown as md
from bot.ui.card import Card, Menu, Option
from bot.ui.form import Field, Form

LEVELS = (*range(16), *range(-1, -6, -1))
_NPC_LEVELS = (*range(16), 20, *range(-1, -6, -1))
_EXCERPT = 60  # of each answer, so that the numbers stay on a phone's screen


def builder_card(build: Build, warning: str = "") -> Card:
    """With a `warning` that there are no skills, the Save button goes ahead despite it."""
    draft, budget, level = build.draft, Budget.of(build.levels), build.levels.get(build.focus, 0)
    chosen = sorted(build.levels.items(), key=lambda pair: -pair[1])
    bar = md.bar(min(budget.spent, budget.total), budget.total)
    resources = [f"{name.capitalize()} {value}" for name, value in build.resources.items()]
    lines = [
        f"*Carrying on from your unsaved {md.esc(build.resumed)}.*" if build.resumed else "",
        *_backstory_lines(build),
        "" if draft.npc else f"{bar} {budget.spent}/{budget.total} XP{budget_origin(build.levels)}",
        *(f"**{skill} {number(n)}** · {_price(n)}" for skill, n in chosen),
        "" if chosen else "Pick a skill, then its level. 5 is a hobbyist, 10 a professional.",
        " · ".join(resources[:2]),
        " · ".join(resources[2:]),
        f"⚠️ {md.esc(build.problem)}" if build.problem else "",
        f"⚠️ {md.esc(warning)}" if warning else "",
    ]
    skills = [
        Option(f"{s} {number(build.levels.get(s, 0))}", s, USES[s], s == build.focus)
        for s in SKILLS
    ]
    available = budget.left + total_cost(level)
    levels = [
        Option(f"Level {number(n)}", n, _effect(n, available, draft.npc), n == level)
        for n in (_NPC_LEVELS if draft.npc else LEVELS)
    ]
    left = f"{budget.left} XP left" if budget.left >= 0 else f"{-budget.left} XP over"
    return Card(
        author=draft.name,
        title="An NPC: no budget" if draft.npc else left,
        body="\n".join(filter(None, lines)),
        tone=Tone.BAD if build.problem else Tone.PLAIN,
        footer="" if draft.npc else f"What you leave is kept as general XP. {BUILD_FIXED_BY}",
        rows=[
            *([[_backstory_button(build)]] if _asks_backstory(draft) else []),
            Menu("Skill", *controls.build_skill(draft.id), skills),
            Menu(f"{build.focus} level", *controls.build_level(draft.id, build.focus), levels),
            _buttons(build, warned=bool(warning)),
        ],
        private=True,
    )


def _asks_backstory(draft: Draft) -> bool:
    """The questions are for a new adventurer. /character edit changes anyone's backstory."""
    return not (draft.npc or draft.editing)


def _backstory_lines(build: Build) -> list[str]:
    if _asks_backstory(build.draft) and not (build.draft.answers or build.levels):
        return ["Start with **Backstory** if you like. A past suggests which skills to buy."]
    return [
        f"*{heading}:* {md.esc(md.clip(' '.join(text.split()), _EXCERPT))}"
        for heading, text in build.draft.answers.items()
    ]


def _backstory_button(build: Build) -> Offer:
    button = controls.build_story(build.draft.id).button
    begun = build.draft.answers or build.levels
    return button("Backstory") if begun else button("Backstory", "main")


def _buttons(build: Build, warned: bool) -> list[Offer]:
    draft = build.draft.id
    save = controls.build_save(draft).button("Save", "good")
    if warned:
        save = controls.build_save(draft, 1).button("Save with no skills", "danger")
    afresh = [controls.build_afresh(draft).button("Start afresh")] if build.resumed else []
    return [save, controls.build_type(draft).button("Type instead"), *afresh]


def _price(level: int) -> str:
    cost = total_cost(level)
    return f"{cost} XP" if cost >= 0 else f"pays back {-cost} XP"


def _effect(level: int, available: int, npc: bool) -> str:
    left = available - total_cost(level)
    outcome = f"leaves {left}" if left >= 0 else f"{-left} over"
    cost = [] if npc else [_price(level), outcome]
    return " · ".join(filter(None, [*cost, LEVEL_NOTES.get(level)]))


def backstory_form(build: Build) -> Form:
    fields = backstory.fields(BACKSTORY_QUESTIONS, build.draft.answers)
    return Form("Your backstory", *controls.build_told(build.draft.id), fields, edits=True)


def typing_form(build: Build) -> Form:
    draft, example = build.draft, "science 8, engineering 7, fighting -2"
    fields = [
        Field("name", "Name", MAX_NAME, draft.name, required=True),
        Field("skills", "Skills", 500, draft.skills, example, lines=True),
        Field(
            "stats", "Starting stats (each up to half up or down)", 200, draft.stats, "health 25"
        ),
    ]
    return Form("Type your character", *controls.build_typed(draft.id), fields, edits=True)
