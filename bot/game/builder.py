"""The Bad Apple builder: a draft that keeps its place across restarts."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from bot.game import characters, creation, roster
from bot.game.documents.characters import Draft
from bot.game.report import Report
from bot.game.table import Table, sheet_as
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


async def open_draft(table: Table, name: str, stats: str = "", npc: bool = False) -> Build:
    table.require_game(BadAppleSheet, "create")
    table.require_unarchived()
    resources = rules.read_resources(stats)
    rules.judge_resources(resources, creation.maker_for(table, npc))
    name = creation.free_name(table, name)
    draft = Draft(user=table.caller.user, id=table.new_id(), name=name, npc=npc)
    return _keep(table, draft.replace(stats=_typed(resources)))


async def reopen(table: Table, query: str) -> Build:
    table.require_game(BadAppleSheet, "create")
    character = roster.controlled(table, query)
    characters.require_unplayed(character)
    draft = Draft(
        user=table.caller.user,
        id=table.new_id(),
        name=character.name,
        skills=character.sheet.skills_as_typed(),
        stats=_typed(rules.resources_of(sheet_as(character, BadAppleSheet))),
        npc=character.npc,
        editing=character.id,
    )
    return _keep(table, draft)


async def current(table: Table, draft_id: int) -> Build:
    draft = table.find(Draft, table.caller.user)
    if draft is None or draft.id != draft_id:
        raise Refusal(
            "That builder is closed: it was saved, or you opened a newer one."
            " Use /character create or /character edit."
        )
    return _assess(table, draft)


async def focus_on(table: Table, draft_id: int, skill: str) -> Build:
    build = await current(table, draft_id)
    return _keep(table, build.draft.replace(focus=skill_named(skill)))


async def set_level(table: Table, draft_id: int, skill: str, level: int) -> Build:
    build = await current(table, draft_id)
    levels = build.levels | {skill_named(skill): level}
    typed = _typed({name: value for name, value in levels.items() if value})
    return _keep(table, build.draft.replace(skills=typed, focus=skill))


async def retype(table: Table, draft_id: int, name: str, skills: str, stats: str) -> Build:
    draft = (await current(table, draft_id)).draft
    editing = table.character(draft.editing) if draft.editing else None
    name = creation.free_name(table, name, keeping=editing)
    return _keep(table, draft.replace(name=name, skills=skills, stats=stats))


async def save(table: Table, draft_id: int) -> Report:
    build = await current(table, draft_id)
    if build.problem:
        raise Refusal(build.problem)
    table.discard(draft := build.draft)
    if draft.editing is None:
        return await creation.create(table, draft.name, draft.skills, draft.stats, draft.npc)
    changes = characters.Edit(name=draft.name, skills=draft.skills, stats=_typed(build.resources))
    return await characters.edit(table, table.character(draft.editing).handle, changes)


def _keep(table: Table, draft: Draft) -> Build:
    table.keep(draft)
    return _assess(table, draft)


def _assess(table: Table, draft: Draft) -> Build:
    """A slip in what was typed is a problem on the card, so that the text is kept to mend."""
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
