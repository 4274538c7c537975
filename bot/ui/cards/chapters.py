"""Where the story stands, and a player's private menu of advances."""

from bot.game import story
from bot.game.documents.characters import Character
from bot.game.documents.story import Story
from bot.game.table import Table
from bot.rules import chapters
from bot.rules.display import counted, number, percent
from bot.rules.sheet import Prospect, Sheet
from bot.ui import markdown as md
from bot.ui.card import Card, Menu, Option, Row, button, in_rows

MENU_SIZE = 25
MAX_BOOST_BUTTONS = 20


def story_lines(table: Table) -> list[str]:
    state = table.one(Story)
    arcs = [(state.epic, "Epic"), (state.chapter, "Chapter")]
    lines = [
        f"{md.bold(story.name_of(arc, noun))} · {counted(arc.sessions, 'session')} so far"
        for arc, noun in arcs
        if arc
    ]
    session = f"{md.bold(story.session_name(state.session))} is open" if state.session else ""
    lines.append(session or "No session is open.")
    if table.is_gm and (waiting := story.unused_windows(table)):
        lines.append("Unused windows: " + md.esc(", ".join(c.name for c in waiting)))
    return lines


def _terms(sheet: Sheet, prospect: Prospect) -> str:
    if reason := chapters.obstacle(sheet, prospect):
        return reason
    boosts, cost = chapters.useful_boosts(sheet, prospect), prospect.new_level
    least, most = (percent(chapters.chance(cost, boost)) for boost in (0, boosts[-1]))
    best = f" · {most} with boost {boosts[-1]}" if boosts[-1] else ""
    return f"{counted(cost, 'point')} · {least}{best}"


def _step(prospect: Prospect) -> str:
    return f"{prospect.name} {number(prospect.value)} → {number(prospect.value + 1)}"


def advance_card(character: Character, preface: list[str]) -> Card:
    sheet, window = character.sheet, character.sheet.window
    is_open = window is not None and not window.used
    state = "You may make one advance now." if is_open else "Points are spent after a chapter ends."
    lines = [
        *preface,
        *[""] * bool(preface),
        f"**{counted(sheet.skill_points, 'skill point')}.** {state}",
    ]
    if is_open and chapters.fee(sheet):
        lines.append("Each further try costs a 1-point fee on top.")
    # Out of a window, show what the next one will offer.
    shown = sheet if is_open else sheet.replace(window=None)
    for prospect in sheet.prospects():
        odds = percent(chapters.chance(prospect.new_level))
        out_of_reach = (
            f" ({odds} unboosted)"
            if chapters.obstacle(shown, prospect) and not prospect.barred
            else ""
        )
        lines.append(f"{md.bold(_step(prospect))} {md.esc(_terms(shown, prospect))}{out_of_reach}")
    if sheet.unlearned() != []:
        lines.append(f"**A new skill at 1** {chapters.LEARNING_COST} points · no roll")
    return Card(
        author=character.name,
        title="Chapter advancement",
        body="\n".join(lines),
        footer="Points are spent only on a success.",
        rows=_controls(character) if is_open else [],
        private=True,
    )


def _controls(character: Character) -> list[Row]:
    sheet, rows = character.sheet, list[Row]()
    options = [
        Option(_step(prospect), prospect.name, _terms(sheet, prospect))
        for prospect in sheet.prospects()
        if not chapters.obstacle(sheet, prospect)
    ]
    for start in range(0, len(options), MENU_SIZE):
        rows.append(
            Menu("Raise…", "raise-pick", (character.id, start), options[start : start + MENU_SIZE])
        )
    unlearned = sheet.unlearned()
    if sheet.skill_points < chapters.LEARNING_COST + chapters.fee(sheet) or unlearned == []:
        return rows
    if unlearned is None:
        return [*rows, [button("Learn a new skill", "learn-ask", character.id)]]
    skills = [
        Option(f"Learn {name}", name, f"{chapters.LEARNING_COST} points · no roll")
        for name in unlearned
    ]
    return [*rows, Menu("Learn…", "learn-pick", (character.id,), skills)]


def boost_card(character: Character, prospect: Prospect) -> Card:
    sheet, level = character.sheet, prospect.new_level
    boosts = chapters.useful_boosts(sheet, prospect)[:MAX_BOOST_BUTTONS]
    lines = [f"Roll 2d6 above {level}. You have {counted(sheet.skill_points, 'point')}."]
    for boost in boosts:
        ways = chapters.chance(level, boost)
        lines.append(
            f"{md.bar(ways, 36)} **{percent(ways)}** ({ways}/36) · boost {boost}"
            f" · costs {level + boost + chapters.fee(sheet)}"
        )
    rolls = [
        button(
            f"Roll with boost {boost}" if boost else "Roll",
            "raise",
            character.id,
            boost,
            prospect.name,
            style="main",
        )
        for boost in boosts
    ]
    back = button("◀ Back", "page", "advance", 0, character.handle)
    return Card(
        author=character.name,
        title=md.esc(_step(prospect)),
        body="\n".join(lines),
        footer="A failure costs only the retry fee."
        if chapters.fee(sheet)
        else "A failure costs nothing.",
        rows=[*in_rows(rolls), [back]],
        private=True,
    )


def learning_card(character: Character, skill: str) -> Card:
    cost = chapters.LEARNING_COST + chapters.fee(character.sheet)
    learn = button(f"Learn it for {cost} points", "learn", character.id, skill, style="main")
    return Card(
        author=character.name,
        title=md.esc(f"{skill} 1"),
        body="No roll is needed. It is this window's one advance.",
        rows=[[learn, button("◀ Back", "page", "advance", 0, character.handle)]],
        private=True,
    )
