"""Bad Apple's part of the panel: practice, advancing, XP, rewards and the party's rest."""

from bot.common.display import counted, number, signed
from bot.game.bad_apple import experience, resting
from bot.game.core import roster
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button, Report
from bot.game.core.table import Table, sheet_as
from bot.rules.bad_apple import days
from bot.rules.bad_apple import experience as rules
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import GENERAL, Skill, step_cost
from bot.rules.bad_apple.state import PRACTICE_HOURS, WAKING_HOURS
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Names
from bot.ui.card import Card, Option, Row, in_rows, paragraphs
from bot.ui.controls import Asked
from bot.ui.form import Choice
from bot.ui.game_panels import Part
from bot.ui.pages import back, page
from cogs.bad_apple import awards, claim_forms
from cogs.characters.builder import BuilderPanel
from cogs.story import training

_MAX_ADVANCES = 4
_RESTS: dict[days.Rest, str] = {
    "recreation": f"+{days.EFFORT_PER_HOUR['recreation']} Effort an hour",
    "entertainment": f"+{days.EFFORT_PER_HOUR['entertainment']} Effort an hour",
    "sleep": f"+{days.SLEEP_HEALTH} Health, once a day",
    "treatment": f"+{days.TREATMENT_HEALTH} Health",
}


class BadApplePanel(BuilderPanel):
    def training(self, table: Table, character: Character) -> Part:
        sheet, rows = sheet_as(character, BadAppleSheet), list[Row]()
        lines = [
            f"**{sheet.xp.get(GENERAL, 0)} general XP**",
            md.small("It can go toward any skill that has at least 1 XP of its own."),
        ]
        lines += [
            f"{s} {number(sheet.level(s))}: {_progress(sheet, s)}"
            for s in sheet.setting.skills
            if s in sheet.xp
        ]
        if table.one(Calendar).downtime or not roster.owns(table, character):
            if _hours_to_practise(table, character):
                skills = [
                    Option(
                        o.label,
                        practice.key(character.handle, str(o.value)),
                        _progress(sheet, str(o.value)),
                    )
                    for o in fields.skills(character)
                ]
                rows += practice.menu("Practise a skill", skills)
            else:
                lines.append(f"*{_why_no_practice(sheet)}*")
            rows += in_rows(_advances(character, sheet), 2)
        if not character.npc:
            rows.append([claim_forms.study.to(character.handle).button("Ask for study XP")])
        return Part(lines, rows)

    def extras(self, table: Table, character: Character) -> list[Button]:
        return (
            []
            if character.npc
            else [claim_forms.favour.to(character.handle).button("Call in a favour")]
        )

    def mending(self, character: Character) -> list[Button]:
        sheet = sheet_as(character, BadAppleSheet)
        return (
            [treat.to(character.handle).button("Treat")] if sheet.health < sheet.max_health else []
        )

    def awards(self, table: Table) -> list[Button]:
        return [award.button("Give XP", "main"), reward.button("Pay or reward")]

    def resting(self, table: Table) -> list[Button]:
        return [rest.button("Rest the party")]


def _progress(sheet: BadAppleSheet, skill: Skill) -> str:
    return f"{sheet.xp.get(skill, 0)} XP. The next level costs {step_cost(sheet.level(skill))}"


def _why_no_practice(sheet: BadAppleSheet) -> str:
    if not sheet.health:
        return "Nobody can practise at 0 Health."
    if sheet.hours_practised >= PRACTICE_HOURS:
        return f"Today's {PRACTICE_HOURS} hours of practice are done."
    if sheet.hours_used >= WAKING_HOURS:
        return "No hours are left today for practice."
    return f"An hour of practice takes {days.PRACTICE_EFFORT} Effort."


def _advances(character: Character, sheet: BadAppleSheet) -> list[Button]:
    """Those that need other skills' XP come last, and ask before they borrow."""
    total = sum(sheet.xp.values())
    near = [s for s in sheet.setting.skills if s in sheet.xp and step_cost(sheet.level(s)) <= total]
    buttons = []
    for skill in sorted(near, key=lambda skill: not rules.can_advance(sheet, skill)):
        level, paid = sheet.level(skill), rules.can_advance(sheet, skill)
        label = f"Advance {skill} to {number(level + 1)} · {step_cost(level)} XP"
        target = experience.advance_to.to(character.id, skill, level + 1, False)
        buttons.append(target.button(label, "good" if paid else "plain"))
    return buttons[:_MAX_ADVANCES]


def _hours_to_practise(table: Table, character: Character) -> int:
    sheet = sheet_as(character, BadAppleSheet)
    affordable = sheet.free_effort(table.sealed_effort(character)) // days.PRACTICE_EFFORT
    left = min(PRACTICE_HOURS - sheet.hours_practised, WAKING_HOURS - sheet.hours_used)
    return 0 if sheet.incapacity() else min(affordable, left)


@page("practice", on_panel=True)
async def practice(table: Table, who: str, name: str) -> Card:
    table.require_game(BadAppleSheet, "advance")
    character = roster.controlled(table, who)
    sheet = sheet_as(character, BadAppleSheet)
    skill = sheet.skill_named(name)
    buttons = [
        practise.to(n, who, name).button(
            f"{n} h: +{n} XP, −{n * days.PRACTICE_EFFORT} Effort", "main"
        )
        for n in range(1, _hours_to_practise(table, character) + 1)
    ]
    lines = [_progress(sheet, skill), "*It needs the right equipment, room and quiet.*"]
    return Card(
        author=character.name,
        title=f"Practise {skill} {number(sheet.level(skill))}",
        body=paragraphs([*lines, *map(md.short_gauge, sheet.gauges()[-1:])]),
        rows=[*in_rows(buttons, 2), [training.train.to(who).button("◀ Back"), back(who, "Play")]],
    )


@action("practise")
async def practise(table: Table, hours: int, who: str, skill: str) -> Report:
    return await experience.practise(table, skill, hours, who)


@action("award-xp")
async def award(
    table: Table,
    *,
    who: Names = None,
    skill: str = "",
    xp: int = 0,
    kind: experience.AwardKind = "study",
    reason: str = "",
) -> Report:
    return await experience.award(table, who or "", skill, xp, kind, reason)


@award.form
async def _ask_award(table: Table) -> Asked:
    table.require_gm("award XP")
    who = fields.who(table, roster.in_play(table), required=True)
    return "Award XP", [who, *awards.questions(names=table.ruleset.fixed_skills)]


@action("reward")
async def reward(
    table: Table, *, kind: days.Reward = "pay", who: Names = None, count: int = 1
) -> Report:
    return await resting.reward(table, who or fields.PARTY, kind, count)


@reward.form
async def _ask_reward(table: Table) -> Asked:
    table.require_gm("hand out rewards")
    words = table.ruleset.words
    kinds = [
        Option(name, kind, f"{signed(amount)} {words.get(stat.title(), stat.title())}")
        for kind, (name, stat, amount) in days.REWARDS.items()
    ]
    counts = [Option(f"× {n}", n, selected=n == 1) for n in (*range(1, 11), 13, 26, 52)]
    return "Pay or reward", [
        Choice("kind", "For", kinds),
        fields.who(table, roster.in_play(table)),
        Choice("count", "How many times over", counts),
    ]


@action("treat")
async def treat(table: Table, key: str) -> Report:
    return await resting.rest(table, "treatment", None, key)


@action("party-rest")
async def rest(
    table: Table, *, kind: days.Rest = "recreation", hours: int = 1, who: Names = None
) -> Report:
    return await resting.rest(table, kind, hours, who or fields.PARTY)


@rest.form
async def _ask_rest(table: Table) -> Asked:
    table.require_gm("rest the party")
    kinds = [
        Option(kind.title(), kind, text, kind == "recreation") for kind, text in _RESTS.items()
    ]
    spans = [Option(counted(n, "hour"), n, selected=n == 4) for n in range(1, WAKING_HOURS + 1)]
    return "Rest the party", [
        Choice("kind", "How", kinds),
        Choice("hours", "For", spans, hint="Of recreation or entertainment"),
        fields.who(table, roster.in_play(table)),
    ]
