"""The screen on which a player rolls a life."""

from collections.abc import Sequence

from bot.common.display import Tone, counted, signed
from bot.common.model import MAX_NAME
from bot.common.text import checksum
from bot.game.adventurer import lives
from bot.game.adventurer.lives import Rolling
from bot.game.core import routes
from bot.game.core.report import Button, Report, Style
from bot.game.core.table import Table
from bot.rules.adventurer.careers import choices, outcome
from bot.rules.adventurer.careers.choices import ANOTHER_TERM, Choice
from bot.rules.adventurer.careers.life import Life, Stage
from bot.rules.sheet import cash_in
from bot.ui import markdown as md
from bot.ui import stamps
from bot.ui.actions import action
from bot.ui.card import Card, Option, Row, in_rows, paragraphs
from bot.ui.controls import Asked, control
from bot.ui.form import Field
from bot.ui.pages import back, page
from bot.ui.stamps import Stamp

_QUESTIONS = {
    Stage.BACKGROUND: "Where did you grow up?",
    Stage.TURNED_AWAY: "What instead?",
}


@control(routes.roll_a_life)
async def roll_a_life(table: Table) -> Card:
    return _card(await lives.begin_or_carry_on(table))


@page("life", on_panel=True)
async def life(table: Table) -> Card:
    return _card(await lives.current(table))


def _card(rolling: Rolling) -> Card:
    life, again = rolling.life, ask_again.to(rolling.begun).button("Start again")
    if rolling.is_outdated:
        body = "A GM has changed the careers, so this life cannot go on unless they undo that."
        afresh = start_again.to(rolling.begun).button("Start again", "main")
        return Card(
            title="Roll a life", body=body, rows=[[afresh, back("")]], private=True, laid_out=True
        )
    is_over, offered = life.stage is Stage.OVER, rolling.choices
    in_a_menu = [
        c for c in offered if c.career and life.services and life.stage is not Stage.TURNED_AWAY
    ]
    listed = [each for each in offered if each not in in_a_menu]
    asking = (
        ["Press **Save**, and this life is your character."]
        if is_over
        else _asking(rolling, listed)
    )
    if in_a_menu:
        leaving = (
            " It ends this one, even if you are turned away." if life.stage is Stage.STAYING else ""
        )
        asking.append(f"**Try another career** The menu has the chances of each.{leaving}")
    saving = [save.to(rolling.begun).button("Save", "good")] if is_over else []
    return Card(
        author=f"Roll a life · term {life.terms}" if life.terms else "Roll a life",
        title=md.esc(outcome.title_of(life, rolling.rules)),
        body=paragraphs(_news(life), _sheet(rolling), asking),
        tone=Tone.GOOD if is_over else Tone.PLAIN,
        rows=[*_controls(rolling, listed, in_a_menu), [*saving, again, back("")]],
        private=True,
        laid_out=True,
    )


def _news(life: Life) -> list[str]:
    """What the last choice led to."""
    latest = (each for each in life.happenings if each.step == life.step)
    return [line for each in latest for line in (md.esc(each.text), md.small(each.dice))]


def _sheet(rolling: Rolling) -> list[str]:
    life, money = rolling.life, rolling.rules.money
    stats = (
        f"{name} {stat.full} ({signed(stat.modifier)}{', aged' if stat.aged else ''})"
        for name, stat in life.stats.items()
    )
    levels = sorted(life.skills.items(), key=lambda skill: (-skill[1], skill[0]))
    items = [name if n == 1 else f"{name} × {n}" for name, n in life.items.items()]
    has = [*items, cash_in(money, life.credits)] if life.stage is Stage.OVER else []
    return [
        " · ".join(stats),
        md.esc(", ".join(f"{name} {level}" for name, level in levels)),
        md.esc(f"Has: {', '.join(has)}") if has else "",
        md.esc(f"Owes {cash_in(money, life.debt)}") if life.debt and not has else "",
    ]


def _asking(rolling: Rolling, listed: Sequence[Choice]) -> list[str]:
    life, goods = rolling.life, list[tuple[str, str]]()
    question = _QUESTIONS.get(life.stage, "What next?")
    if life.stage is Stage.CAREER and not life.services:
        question = "Try for a career. If you fail to survive a term, a mishap ends it. Nobody dies."
    elif life.stage is Stage.TRAINING:
        question = (
            f"You have earned {counted(life.training_rolls, 'roll')} for training. Of which kind?"
        )
    elif life.stage is Stage.BENEFITS:
        rolls, goods = len(rolling.rules.benefits(life, 0)), choices.goods(life, rolling.rules)
        question = f"Benefits: {counted(rolls, 'roll')}. How many are for cash, and not for goods?"
    lines = [f"*{question}*"]
    for each in listed:
        lines += [f"{md.bold(each.label)} {md.esc(each.note)}".strip(), md.small(each.odds)]
    return [*lines, *(md.small(f"{career}'s goods: {odds}") for career, odds in goods)]


def _stamp(rolling: Rolling, choice: Choice) -> Stamp:
    return Stamp.of(rolling.begun, rolling.life.step, choice.odds, choice.note)


def _name(choice: Choice) -> int:
    """For a control's id. A career may share its label with another kind of choice."""
    return checksum(choice.label, choice.career is None)


def _controls(rolling: Rolling, listed: Sequence[Choice], in_a_menu: Sequence[Choice]) -> list[Row]:
    def button(choice: Choice) -> Button:
        style: Style = "main" if choice.label == ANOTHER_TERM else "plain"
        return choose.to(_stamp(rolling, choice), _name(choice)).button(choice.label, style)

    options = [Option(c.label, choose.key(_stamp(rolling, c), _name(c)), c.odds) for c in in_a_menu]
    return [*in_rows(list(map(button, listed)), 2), *choose.menu("Try another career", options)]


@action("life-choose")
async def choose(table: Table, stamp: Stamp, name: int) -> Card:
    rolling = await lives.current(table)
    choice = next((each for each in rolling.choices if _name(each) == name), None)
    if choice is None or stamp != _stamp(rolling, choice):
        return stamps.as_changed(_card(rolling))
    return _card(await lives.choose(table, choice))


@page("life-again", on_panel=True)
async def ask_again(table: Table, begun: int) -> Card:
    await lives.current(table)
    return Card(
        title="Give this life up?",
        body="It cannot be brought back. A GM can see its rolls, and how many you have begun.",
        rows=[[start_again.to(begun).button("Give it up", "danger"), life.button("◀ Keep it")]],
    )


@action("life-again")
async def start_again(table: Table, begun: int) -> Card:
    return _card(await lives.start_again(table, begun))


@action("life-save", returns_to=routes.PANEL)
async def save(table: Table, begun: int, *, name: str = "") -> Report:
    return await lives.save(table, begun, name)


@save.form
async def _ask_name(table: Table, begun: int) -> Asked:
    rolling = await lives.current(table)
    has_names = bool(rolling.rules.careers.lives.names)
    name = lives.free_name(table, "", checksum(rolling.life.happenings[:1])) if has_names else ""
    return "Save this life", [Field("name", "Their name", MAX_NAME, name, required=True)]
