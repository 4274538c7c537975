"""The Bad Apple builder: a draft that keeps its place across restarts."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.characters import Character, Draft
from bot.game.party import backstories, characters, creation
from bot.rules.bad_apple import creation as rules
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bad_apple.skills import SKILLS, Skill, skill_named
from bot.rules.errors import Refusal
from bot.rules.text import split_list

K = TypeVar("K")


@dataclass(frozen=True)
class Build:
    draft: Draft
    levels: dict[Skill, int]
    resources: dict[str, int]
    focus: Skill
    problem: str  # why it cannot be saved as it stands
    resumed: str = ""  # the name on the unsaved draft that it carries on from


class NoSkills(Refusal):
    """The draft has no skills, which is legal but seldom meant."""


async def open_draft(table: Table, name: str, stats: str = "", npc: bool = False) -> Build:
    table.require_game(BadAppleSheet, "create")
    table.require_unarchived()
    resources = rules.read_resources(stats)
    rules.judge_resources(resources, creation.maker_for(table, npc))
    name = creation.free_name(table, name)
    draft = Draft(
        user=table.caller.user,
        id=table.new_id(),
        name=name,
        stats=_typed(resources),
        npc=npc,
        slot="npc" if npc else "",
    )
    unsaved = table.find(Draft, draft.key)
    if unsaved is None or unsaved.editing or unsaved.npc != npc:
        return _keep(table, draft)
    if _is_blank(unsaved):
        return _keep(table, draft.replace(answers=unsaved.answers))
    resumed = unsaved.replace(id=draft.id, name=name, stats=draft.stats if stats else unsaved.stats)
    return replace(_keep(table, resumed), resumed=unsaved.name)


def _is_blank(draft: Draft) -> bool:
    return not draft.skills and draft.stats in ("", _typed(rules.USUAL))


async def start_afresh(table: Table, draft_id: int) -> Build:
    draft = (await current(table, draft_id)).draft
    return _keep(table, draft.replace(skills="", stats=_typed(rules.USUAL), focus=None))


async def reopen(table: Table, query: str) -> Build:
    table.require_game(BadAppleSheet, "create")
    character = roster.controlled(table, query)
    characters.require_unplayed(character)
    copied = _as_typed(character)
    draft = Draft(
        user=table.caller.user,
        id=table.new_id(),
        name=copied["name"],
        skills=copied["skills"],
        stats=copied["stats"],
        npc=character.npc,
        editing=character.id,
        slot="rebuild",
        copied=copied,
    )
    return _keep(table, draft)


def _as_typed(character: Character) -> dict[Literal["name", "skills", "stats"], str]:
    return {
        "name": character.name,
        "skills": character.sheet.skills_as_typed(),
        "stats": _typed(rules.resources_of(sheet_as(character, BadAppleSheet))),
    }


def _caught_up(table: Table, draft: Draft) -> Draft:
    """Update the parts of a draft that the player has not changed, to match the character."""
    character = table.find(Character, draft.editing) if draft.editing else None
    if character is None:
        return draft
    now = _as_typed(character)
    untouched = {key: now[key] for key, text in draft.copied.items() if getattr(draft, key) == text}
    return draft.replace(copied=draft.copied | untouched, **untouched)


async def current(table: Table, draft_id: int) -> Build:
    wanted = table.caller.user, draft_id
    draft = next((each for each in table.all(Draft) if (each.user, each.id) == wanted), None)
    if draft is None:
        raise Refusal(
            "That builder is closed: it was saved, or you opened a newer one."
            " Use /character create or /character edit."
        )
    return _assess(table, _caught_up(table, draft))


async def focus_on(table: Table, draft_id: int, skill: str) -> Build:
    build = await current(table, draft_id)
    return _keep(table, build.draft.replace(focus=skill_named(skill)))


async def set_level(table: Table, draft_id: int, skill: str, level: int) -> Build:
    build = await current(table, draft_id)
    levels = build.levels | {skill_named(skill): level}
    typed = _typed({name: value for name, value in levels.items() if value})
    return _keep(table, build.draft.replace(skills=typed, focus=skill))


async def retype(
    table: Table,
    draft_id: int,
    name: str | None = None,
    skills: str | None = None,
    stats: str | None = None,
) -> Build:
    """None leaves a part as it is."""
    draft = (await current(table, draft_id)).draft
    if name is not None:
        editing = table.character(draft.editing) if draft.editing else None
        name = creation.free_name(table, name, keeping=editing)
    typed = {"name": name, "skills": skills, "stats": stats}
    changes = {key: text for key, text in typed.items() if text is not None}
    return _keep(table, draft.replace(**changes))


async def answer(table: Table, draft_id: int, answers: Mapping[str, str]) -> Build:
    draft = (await current(table, draft_id)).draft
    return _keep(table, backstories.answered(table, draft, answers))


async def save(table: Table, draft_id: int, unskilled: bool = False) -> Report:
    build = await current(table, draft_id)
    if build.problem:
        raise Refusal(build.problem)
    if not (build.levels or unskilled):
        raise NoSkills(f"{build.draft.name} has no skills yet, and would roll everything at 0.")
    table.discard(draft := build.draft)
    if draft.editing is None:
        return _enrol(table, draft)
    changes = characters.Edit(name=draft.name, skills=draft.skills, stats=_typed(build.resources))
    return await characters.edit(table, table.character(draft.editing).handle, changes)


def _enrol(table: Table, draft: Draft) -> Report:
    maker = creation.maker_for(table, draft.npc)
    made = table.making.create(draft.skills, draft.stats, maker, table.dice)
    owner, backstory = None if draft.npc else draft.user, backstories.as_backstory(draft)
    character = creation.enrol(table, draft.name, made, owner, backstory=backstory)
    return creation.announce(table, character, made)


def _keep(table: Table, draft: Draft) -> Build:
    table.keep(draft)
    return _assess(table, draft)


def _assess(table: Table, draft: Draft) -> Build:
    """A mistake in the typed text is shown on the card, not refused, so the text is not lost."""
    maker, problem = creation.maker_for(table, draft.npc), ""
    levels = _readable(draft.skills, rules.read_levels)
    resources = rules.USUAL | _readable(draft.stats, lambda part: rules.read_resources(part, {}))
    try:
        table.ruleset.create(draft.skills, draft.stats, maker, table.dice)
    except Refusal as refusal:
        problem = str(refusal)
    return Build(draft, levels, resources, skill_named(draft.focus or SKILLS[0]), problem)


def _readable(text: str, read: Callable[[str], dict[K, int]]) -> dict[K, int]:
    values: dict[K, int] = {}
    for part in split_list(text):
        with suppress(Refusal):
            values |= read(part)
    return values


def _typed(values: dict[K, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())
