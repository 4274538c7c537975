"""A GM gives and takes: awards, damage and corrections."""

from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.story import chapter_advances
from bot.rules.display import counted, signed
from bot.rules.errors import Refusal
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows
from bot.ui.form import Choice, Field
from bot.ui.game_panels import controls_of
from bot.ui.panel import Answers, Asked, action, back, paragraphs, screen
from cogs.items import panel
from cogs.play.situation import GM

_AMOUNTS = (*range(-1, -13, -1), -15, -20, *range(1, 9), 10, 15, 20)
_MAX_LISTED = 20


@screen("award")
async def award(table: Table, key: str) -> Card:
    table.require_gm("hand out awards")
    buttons = [
        *controls_of(table).awards(table),
        *[points.button("Skill points")] * table.ruleset.has_chapter_advances,
        panel.add.button("An item"),
        panel.items.button("The party's hold", fields.PARTY),
    ]
    lines = [
        f"{md.bold(c.name)} · {md.esc(table.ruleset.cash(c.sheet.credits))}"
        + f" · {counted(c.sheet.skill_points, 'skill point')}" * table.ruleset.has_chapter_advances
        for c in roster.party(table)[:_MAX_LISTED]
    ]
    return Card(title="Award", body=paragraphs(lines), rows=in_rows([*buttons, back(GM)], 3))


@action("skill-points")
async def points(table: Table, key: str, answers: Answers) -> Report:
    who = fields.named(answers) or ""
    return await chapter_advances.bonus(table, who, int(answers["points"]), answers["reason"])


@points.form
async def _ask_points(table: Table, key: str) -> Asked:
    table.require_gm("give bonus points")
    counts = [Option(str(n), n, selected=n == 1) for n in range(1, 6)]
    return "Skill points for fine play", [
        fields.who(table, roster.party(table), required=True),
        Choice("points", "Points", counts),
        fields.REASON,
    ]


@action("adjust")
async def adjust(table: Table, key: str, answers: Answers) -> Report:
    typed = fields.whole_number(answers, "other", "an amount")
    if (typed is None) == (not answers["amount"]):
        raise Refusal("Give one amount: pick it from the menu, or type it. Nothing was changed.")
    amount = int(answers["amount"]) if typed is None else typed
    return await resources.adjust(table, answers["stat"], amount, answers["who"], answers["reason"])


@adjust.form
async def _ask_adjustment(table: Table, key: str) -> Asked:
    table.require_gm("correct a sheet")
    cast = [roster.controlled(table, key)] if key else roster.in_play(table)
    stats = [
        Option(name, name, selected=not place) for place, name in enumerate(_adjustable_stats(cast))
    ]
    return "Damage, healing or a correction", [
        Choice("who", "Who", fields.people(table, cast, [cast[0].id] if key else [])),
        Choice("stat", "What changes", stats),
        Choice("amount", "By", [Option(signed(n), n) for n in _AMOUNTS], required=False),
        Field("other", "Or by this much", 14, example="-40"),
        fields.REASON,
    ]


def _adjustable_stats(cast: list[Character]) -> list[str]:
    """If a menu cannot hold them all, the last of those that are 0 for everyone are left out."""
    in_use: dict[str, bool] = {}
    for character in cast:
        for name, stat in character.sheet.adjustable_stats().items():
            in_use[name] = in_use.get(name) or bool(stat.value)
    spare = [name for name in reversed(in_use) if not in_use[name]]
    left_out = spare[: max(len(in_use) - MAX_OPTIONS, 0)]
    return [name for name in in_use if name not in left_out]
