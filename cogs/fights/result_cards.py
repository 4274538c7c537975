"""Results as a card lists them, and the buttons for the attacks on it that wait for an answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.common.display import Tone, counted
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.fights import attacks, defences, exchanges, results
from bot.game.fights.results import Owed, Result
from bot.game.waits import prose_answers
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from db.journal import Entry

_ROOM = 3000  # for results, on a card that has little else
_MAX_ASKED = 600
_MAX_FIXES = 4


class Asking(NamedTuple):
    text: str
    rows: list[Row]
    gms: list[Button]


async def shown_on(table: Table, head: Entry) -> list[Result]:
    """Its results, with a word on any attack that will never be rolled."""
    owed = {each.number for each in attacks.owed_on(table, head.number)}
    return [
        replace(each, working="Called off")
        if each.is_open and each.number not in owed and not head.undone_by
        else each
        for each in await results.on_card(table, head)
    ]


def listing(found: Sequence[Result], room: int) -> str:
    """If they do not fit, the oldest lose their working, and then their lines."""
    blocks = [[*map(md.esc, each.lines), md.small(each.working)] for each in found]
    excess = sum(len(line) + 1 for block in blocks for line in block) - room
    for block in blocks:
        if excess > 0:
            excess -= len(block.pop())
    left_out = 0
    while excess > 0 and blocks:
        excess -= sum(len(line) + 1 for line in blocks.pop(0))
        left_out += 1
    note = md.small(f"{counted(left_out, 'earlier result')}: see /log") if left_out else ""
    return "\n".join(filter(None, (note, *(line for block in blocks for line in block))))


def firsts(owed: Sequence[Owed]) -> list[Owed]:
    """Each character's oldest."""
    oldest = {each.character.id: each for each in reversed(owed)}
    return sorted(oldest.values(), key=lambda each: each.number)


def asking(table: Table, head: Entry, height: int) -> Asking:
    """What the card of `head` waits for, with at most `height` rows of buttons."""
    owed = firsts(attacks.owed_on(table, head.number))
    defending = [each for each in owed if each.is_a_defence]
    choosing = [each for each in owed if not each.is_a_defence]
    lines = [f"{md.bold(each.character.name)}, {md.esc(each.deed)}." for each in choosing]
    rows, gms = list[Row](), list[Button]()
    if defending:
        names = md.bold(roster.names(each.character for each in defending))
        lines.insert(0, f"{names}, press your effort to defend.")
        rows = in_rows(defences.offers(table, [each.number for each in defending]))
        gms = [defences.force_all.to(head.number).button("GM: roll for them")]
    for each in owed:
        if at := prose_answers.roll_time(table, each.number, each.character):
            deed = "roll" if each.is_a_defence else "choose"
            lines.append(f"✍️ {md.esc(each.character.name)} posted: I {deed} {md.when(at)}")
    if (due := min((each.deadline or 0 for each in owed), default=0)) > table.now:
        lines.append(f"-# Answer due {md.when(due)}")
    rows += _choices(table, choosing, head.channel, height - len(rows))
    return Asking(md.pages("\n".join(lines), _MAX_ASKED)[0], rows, gms)


def _choices(table: Table, owed: Sequence[Owed], channel: int, height: int) -> list[Row]:
    """Everyone's own choices if they fit, and otherwise a way to each in private."""
    style, rows = attacks.style_of(table), list[Row]()
    for each in owed:
        choices = style.choices(table, each, channel)
        rows += in_rows([named(each, choice) for choice in choices] if owed[1:] else choices)
    if len(rows) <= height:
        return rows
    return in_rows([named(each, each.view) for each in owed])[:height]


def named(owed: Owed, button: Button) -> Button:
    return button.replace(label=f"{md.short_name(owed.character.name, 20)}: {button.label}")


async def own_card(table: Table, head: Entry) -> Card:
    """Of a turn that is over, of an attack outside a fight, or of damage that no attack dealt."""
    told, found = results.brief_of(head), await shown_on(table, head)
    asked, is_a_turn = asking(table, head, 4), told.is_title
    title, opening = "", ""
    if is_a_turn:
        title, opening = told.line, md.small(told.working)
    elif found[1:]:
        title = "Damage"
    else:
        title, *lines = found[0].lines or [""]
        opening = "\n".join([md.small(found[0].working), *map(md.esc, lines)]).strip()
    listed = listing(found, _ROOM) if is_a_turn or found[1:] else ""
    is_correctable = not (is_a_turn or asked.rows or head.undone_by)
    gms = _corrections(table, head, found) if is_correctable else asked.gms
    return Card(
        title=md.esc(title),
        body="\n".join(filter(None, (opening, listed, asked.text))),
        tone=Tone.MIXED if asked.rows else Tone.PLAIN,
        footer=f"#{head.number}",
        rows=[*asked.rows, *in_rows(gms, 3)],
        is_settled=is_a_turn or not asked.rows,
    )


def _corrections(table: Table, head: Entry, found: Sequence[Result]) -> list[Button]:
    hurt = [c for each in found if (c := table.find(Character, each.hurt or 0))][:_MAX_FIXES]
    remains = [offer for each in hurt for offer in exchanges.remains(each)]
    return [*remains, *exchanges.corrections(head.number, *hurt)]
