"""Where the story stands, and a player's private menu of advances."""

from bot.common.display import counted, number, percent
from bot.common.model import MAX_NAME
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.story import chapter_advances, sessions
from bot.game.story.documents import Story
from bot.rules import chapters
from bot.rules.sheet import Prospect, Sheet
from bot.ui import markdown as md
from bot.ui import pages
from bot.ui.card import Card, Menu, Option, Row, in_rows
from bot.ui.controls import Asked, control
from bot.ui.form import Field
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import Page, page

MENU_SIZE = 25
MAX_BOOST_BUTTONS = 20


def story_lines(table: Table) -> list[str]:
    state = table.one(Story)
    arcs = [(state.epic, "Epic"), (state.chapter, "Chapter")]
    lines = [
        f"{md.bold(sessions.name_of(arc, noun))} · {counted(arc.sessions, 'session')} played"
        for arc, noun in arcs
        if arc
    ]
    session = f"{md.bold(sessions.session_name(state.session))} is open" if state.session else ""
    lines.append(session or "No session is open.")
    if table.is_gm and (waiting := sessions.unused_windows(table)):
        lines.append("Yet to advance: " + md.esc(", ".join(c.name for c in waiting)))
    return lines


def _terms(sheet: Sheet, prospect: Prospect, gap: str = " · ") -> str:
    """The cost and the odds, and what the largest boost worth paying for would make them."""
    level, boosts = prospect.new_level, chapters.useful_boosts(sheet, prospect)
    terms = f"{counted(level + chapters.fee(sheet), 'point')} · {chapters.chance_of(prospect)}"
    if boosts and boosts[-1]:
        return f"{terms}{gap}{chapters.chance_of(prospect, boosts[-1])} with boost {boosts[-1]}"
    return terms


def _step(prospect: Prospect) -> str:
    return f"{prospect.name} {number(prospect.value)} → {number(prospect.value + prospect.step)}"


def advance_card(
    table: Table, character: Character, preface: list[str], *, on_train_screen: bool = False
) -> Card:
    sheet, is_open = character.sheet, character.sheet.window_open
    head = [f"**{counted(sheet.skill_points, 'skill point')}.** {_state(sheet)}"]
    # When no advance is allowed yet, show what the next chapter's end will offer.
    offered = sheet if is_open else sheet.replace(window=None)
    near, far = _advances(offered)
    instead = table.ruleset.xp_would_buy(sheet) if far or not is_open else ""
    blocks = [preface, head, near, far, [md.esc(instead)] if instead else []]
    may_act = roster.owns(table, character) or table.is_gm
    others = [
        pages.turn_to("advance", f"Switch to {other.name}", other.handle)
        for other in sessions.unused_windows(table)
        if other.id != character.id and roster.owns(table, other)
    ]
    menus, buttons = _controls(character) if is_open and may_act else ([], [])
    if instead and may_act and not on_train_screen:
        buttons.append(pages.turn_to(pages.SCREEN, "Earn or spend XP", f"train:{character.handle}"))
    return Card(
        author=character.name,
        title="Chapter advancement",
        body="\n\n".join("\n".join(block) for block in blocks if block),
        footer=f"Each line gives the cost, then the chance. {_risk(offered)}",
        rows=[*menus, [*buttons, *others][:5]],
        private=True,
    )


def _risk(sheet: Sheet) -> str:
    return f"A failure costs {'only the retry fee' if chapters.fee(sheet) else 'nothing'}."


def _state(sheet: Sheet) -> str:
    if sheet.window is None:
        return "Points are spent after a chapter ends."
    if sheet.window.used:
        return "You have made this chapter's advance."
    if not chapters.can_advance(sheet):
        return "Nothing is in reach this time. The points keep."
    if chapters.fee(sheet):
        return "You may try something else. These costs include the 1-point fee."
    return "You may make one advance now."


def _advances(sheet: Sheet) -> tuple[list[str], list[str]]:
    """Lines for the advances that the points would pay for, and lines for the rest."""
    near, far, tried = [], [], sheet.window.tried if sheet.window else ()
    for prospect in sheet.prospects():
        barred = prospect.barred or ("already tried" if prospect.name in tried else "")
        terms = barred or _terms(sheet, prospect, "\n↳ ")
        if chapters.obstacle(sheet, prospect):
            far.append(md.esc(f"{_step(prospect)} · {terms}"))
        else:
            near.append(f"{md.bold(_step(prospect))} · {terms}")
    learning = f"A new skill at {number(sheet.learnt_level)}"
    if chapters.can_learn(sheet):
        near.append(f"**{learning}** · {_learning_terms(sheet)}")
    elif sheet.unlearned() != []:
        far.append(f"{learning} · {_learning_terms(sheet)}")
    return near, ["*Out of reach*", *far] if far else []


def _learning_terms(sheet: Sheet) -> str:
    return f"{chapters.LEARNING_COST + chapters.fee(sheet)} points · no roll"


def _controls(character: Character) -> tuple[list[Row], list[Button]]:
    sheet, unlearned = character.sheet, character.sheet.unlearned()
    options = [
        Option(_step(prospect), prospect.name, _terms(sheet, prospect))
        for prospect in sheet.prospects()
        if not chapters.obstacle(sheet, prospect)
    ]
    menus: list[Row] = [
        Menu(
            "Raise…",
            raise_pick.to(character.id, start),
            options[start : start + MENU_SIZE],
        )
        for start in range(0, len(options), MENU_SIZE)
    ]
    if not chapters.can_learn(sheet):
        return menus, []
    if unlearned is None or len(unlearned) > MENU_SIZE:
        return menus, [learn_typed.to(character.id).button("Learn a new skill")]
    skills = [Option(f"Learn {name}", name, _learning_terms(sheet)) for name in unlearned]
    return [*menus, Menu("Learn…", learn_pick.to(character.id), skills)], []


def boost_card(character: Character, prospect: Prospect) -> Card:
    sheet, level = character.sheet, prospect.new_level
    boosts = chapters.useful_boosts(sheet, prospect)[:MAX_BOOST_BUTTONS]
    labels = {boost: f"Roll with boost {boost}" if boost else "Roll" for boost in boosts}
    if prospect.own_roll and not prospect.own_roll.text:
        labels = {0: "Raise it"}
    rolls = [
        raise_skill.to(character.id, boost, level, chapters.fee(sheet), prospect.name).button(
            label, "main"
        )
        for boost, label in labels.items()
    ]
    return Card(
        author=character.name,
        title=md.esc(_step(prospect)),
        body="\n".join(_ways_to_raise(sheet, prospect, boosts)),
        footer=_risk(sheet),
        rows=[*in_rows(rolls), [_back(character)]],
        private=True,
    )


def _ways_to_raise(sheet: Sheet, prospect: Prospect, boosts: list[int]) -> list[str]:
    level, held = prospect.new_level, f"You have {counted(sheet.skill_points, 'point')}."
    if prospect.own_roll:
        return [md.esc(f"{prospect.own_roll.text} {held}".strip()), _terms(sheet, prospect)]
    lines = [f"Roll 2d6 above {level}. {held}"]
    for boost in boosts:
        ways = chapters.chance(level, boost)
        lines.append(
            f"**{percent(ways)}** ({ways}/36) · boost {boost}"
            f" · costs {level + boost + chapters.fee(sheet)}"
        )
    return lines


def learning_card(character: Character, typed: str) -> Card:
    """The button carries what was typed, quotes and all, so that it is read the same way again."""
    skill = chapters.learn(character.sheet, typed).prospect.name
    cost = chapters.LEARNING_COST + chapters.fee(character.sheet)
    learn = learn_picked.to(character.id, typed).button(f"Learn it for {cost} points", "main")
    return Card(
        author=character.name,
        title=md.esc(f"Learn {skill} {number(character.sheet.learnt_level)}"),
        body="No roll is needed. It is this window's one advance.",
        rows=[[learn, _back(character)]],
        private=True,
    )


def _back(character: Character) -> Button:
    return pages.turn_to("advance", "◀ Back", character.handle)


async def _boosts(table: Table, character_id: int, skill: str) -> Card:
    character = chapter_advances.advancing(table, handle_of(character_id))
    return boost_card(character, chapters.within_reach(character.sheet, skill))


async def _learning(table: Table, character_id: int, skill: str) -> Card:
    return learning_card(chapter_advances.advancing(table, handle_of(character_id)), skill)


def _story_alone(table: Table) -> Page:
    return Page(Card(title="The story", body="\n".join(story_lines(table))))


@page("story")
async def draw_story(table: Table, key: str) -> Page:
    if not table.ruleset.has_chapter_advances or not (key or roster.active(table)):
        return _story_alone(table)
    character = roster.readable(table, key)
    card = advance_card(table, character, story_lines(table))
    return Page(card, character.handle, shareable=not character.npc)


@page("advance")
async def draw_advances(table: Table, key: str) -> Page:
    if not key and table.is_gm and roster.active(table) is None:
        return _story_alone(table)
    character = chapter_advances.advancing(table, key)
    return Page(advance_card(table, character, []), character.handle, shareable=False)


@control("raise-pick")
async def raise_pick(reply: Reply, character: int, menu: int) -> None:
    await reply.update(await reply.run(_boosts, character, reply.choice))


@control("raise")
async def raise_skill(
    reply: Reply, character: int, boost: int, level: int, fee: int, skill: str
) -> None:
    handle = handle_of(character)
    await reply.play(chapter_advances.roll_as_shown, skill, boost, handle, level, fee)


@control("learn-pick")
async def learn_pick(reply: Reply, character: int) -> None:
    await reply.update(await reply.run(_learning, character, reply.choice))


@control("learn-typed")
async def learn_typed(reply: Reply, character: int, *, skill: str = "") -> None:
    await reply.update(await reply.run(_learning, character, skill))


@learn_typed.form_opened_by("learn-ask")
async def _ask_skill(table: Table, character: int) -> Asked:
    return "Learn a skill", [Field("skill", "The new skill", MAX_NAME, required=True)]


@control("learn")
async def learn_picked(reply: Reply, character: int, skill: str) -> None:
    await reply.play(chapter_advances.learn, skill, handle_of(character))
