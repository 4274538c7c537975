"""Bringing characters into a campaign."""

from collections.abc import Callable
from typing import TypedDict

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name, clean_prose, fold, quoted
from bot.game.characters import applying, build_approval
from bot.game.characters import routes as character_routes
from bot.game.core import admission, roster, routes
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.characters import (
    MAX_BACKSTORY,
    MAX_CHARACTERS,
    MAX_PER_PLAYER,
    Character,
    Seat,
)
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.items.holders import Holder, Lot
from bot.rules.ruleset import Made, Maker, ReadyMade

SKILLS_MAY_CHANGE = "You can change your skills until your first roll."

IF_ABSENT = Hook[Callable[[Table], str]]()  # what a newcomer is told of missed deadlines
MAX_WITHOUT_A_SEAT = 3  # characters


def maker_for(table: Table, npc: bool) -> Maker:
    if npc:
        table.require_gm("make or change an NPC")
        return Maker.NPC
    admission.require_way_in(table)
    return Maker.GM if table.is_gm else Maker.PLAYER


def name_ref(name: str) -> str:
    """A ref for each entry that takes or frees this name, so that undo cannot give two characters
    one name.
    """
    return f"name/{fold(name)}"


def free_name(table: Table, text: str, keeping: Character | None = None) -> str:
    name = clean_name(text)
    if fold(name) in roster.PARTY_WORDS or any(
        pattern.fullmatch(name) for pattern in (roster.MENTION, roster.HANDLE)
    ):
        raise Refusal("That name already means something else in commands. Choose another.")
    for other in table.all(Character):
        if fold(other.name) == fold(name) and not (keeping and other.id == keeping.id):
            retired = ", who is retired" if other.retired and not other.benched else ""
            raise Refusal(f"There is already a {other.name} here{retired}. Choose another name.")
    return name


def require_room(table: Table, owner: int | None) -> None:
    everyone = table.all(Character)
    if len(everyone) >= MAX_CHARACTERS:
        raise Refusal(
            f"A campaign holds {MAX_CHARACTERS} characters, retired ones included. A GM can move"
            " some to another campaign with /character transfer."
        )
    if owner and sum(character.owner == owner for character in everyone) >= MAX_PER_PLAYER:
        raise Refusal(
            f"A player can have {MAX_PER_PLAYER} characters in a campaign."
            " Hand one over with /character transfer."
        )


def seat(table: Table, character: Character, *, activate: bool, trusted: bool) -> Character:
    """Give a character to its owner.

    Unless `trusted`, only a player's first character may give things away without a GM's approval.
    """
    if owner := character.owner:
        character = _at_the_door(table, character, owner)
        place = table.find(Seat, owner) or Seat(user=owner, standing="outside")
        is_first = not (place.characters_had or table.one(Bookkeeping).forgot_a_giver)
        character = character.replace(may_give=trusted or is_first)
        takes_over = not character.retired and (activate or place.active is None)
        active = character.id if takes_over else place.active
        table.save(place.replace(active=active, characters_had=place.characters_had + 1))
    table.save(character)
    return character


def _at_the_door(table: Table, character: Character, owner: int) -> Character:
    """A GM's gift of a character gives a seat too. Without a seat, the character must wait."""
    is_own = owner == table.caller.user
    if not admission.has_seat(table, owner):
        if not (
            table.is_gm or (admission.may_walk_in(table) and not admission.is_removed(table, owner))
        ):
            return _benched(table, character, is_own)
        admission.give_seat(table, owner)
    return character.replace(benched=False, retired=False) if character.benched else character


def _benched(table: Table, character: Character, is_own: bool) -> Character:
    if not is_own:
        raise Refusal("They have no seat in this game. A GM can hand the character to them.")
    admission.require_way_in(table)
    if len(admission.benched(table, table.caller.user)) >= MAX_WITHOUT_A_SEAT:
        raise Refusal(f"You can make {MAX_WITHOUT_A_SEAT} characters before you have a seat.")
    return character.replace(benched=True, retired=True)


def enrol(table: Table, name: str, made: Made, owner: int | None, **details: object) -> Character:
    require_room(table, owner)
    name = free_name(table, name)
    table.touch(name_ref(name))
    fields = {"id": table.new_id(), "name": name, "owner": owner, "sheet": made.sheet, **details}
    fields["backstory"] = _backstory(name, made, str(details.get("backstory", "")))
    return seat(table, Character.model_validate(fields), activate=True, trusted=table.is_gm)


def _other_name(name: str, made: Made) -> str:
    """A stat block's heading may hold a rank or a career, so it is kept if it is not the name."""
    return "" if fold(made.name) in fold(name) else made.name


def _backstory(name: str, made: Made, given: str) -> str:
    read = "" if made.backstory in given else made.backstory
    parts = filter(None, [_other_name(name, made), read, given])
    return clean_prose("\n".join(parts), "backstory", MAX_BACKSTORY)


class Audience(TypedDict, total=False):
    secret: bool
    confidant: int | None


def audience(character: Character) -> Audience:
    """Only the GMs and its player read of a character who is not in the party yet."""
    return Audience(secret=True, confidant=character.owner) if character.benched else Audience()


def announce(table: Table, character: Character, made: Made) -> Report:
    other = _other_name(character.name, made)
    report = record_and_report(
        table,
        EntryKind.CHARACTER,
        "A new NPC" if character.npc else "Is ready" if character.benched else "Joins the story",
        character.sheet.summary(table.house_rules),
        *made.notes,
        *([f"The heading {quoted(other)} is in the backstory."] if other else []),
        about=[character],
        tone=Tone.GOOD,
        gauges=True,
        rolled=made.rolled,
        **audience(character),
    )
    build_approval.ask_for_build(table, character)
    hints = character.sheet.prompts()
    offers = [routes.look.to("sheet", character.handle).button("Sheet")]
    if hints and not character.npc:
        offers.append(character_routes.edit.to(character.handle).button("Edit details"))
    if character.sheet.awaits_approval:
        hints.append("Those skills are more than careers give, so a GM must approve them.")
    if table.ruleset.has_builder and not character.played:
        hints.append(SKILLS_MAY_CHANGE)
        offers.append(routes.build_edit.to(character.id).button("Change skills"))
    if character.owner and sum(c.owner == character.owner for c in table.all(Character)) == 1:
        hints.append(table.hooks[IF_ABSENT](table))
        has_applied = admission.application_of(table, character.owner)  # and so has read it
        if roster.owns(table, character) and not (table.is_gm or has_applied):
            report = report.replace(warning=table.hooks[roster.AGREED](table))
    if character.benched:
        asked = applying.ask(table)
        lines = [*report.lines, "", f"{asked.title}.", *asked.lines]
        return report.replace(lines=lines, hints=hints, offers=offers)
    hints.append("Press Play, or type /play, for all that you can do.")
    return report.replace(hints=[] if character.npc else hints, offers=offers)


async def create(
    table: Table, name: str, skills: str = "", stats: str = "", npc: bool = False
) -> Report:
    maker = maker_for(table, npc)
    free_name(table, name)
    made = table.creation_rules.create(skills, stats, maker, table.dice)
    return announce(table, enrol(table, name, made, None if npc else table.caller.user), made)


def enrol_ready_made(
    table: Table, template: ReadyMade, owner: int | None
) -> tuple[Character, Made]:
    made = table.ruleset.make_ready(template, Maker.PLAYER if owner else Maker.NPC, table.dice)
    character = enrol(table, template.name, made, owner, backstory=template.backstory)
    for name, arms in template.arms.items():
        Holder(table, character).put(Lot(name, 1, arms=arms))
    return character, made


async def take_ready_made(table: Table, name: str) -> Report:
    admission.require_way_in(table)
    if waiting := admission.benched(table, table.caller.user):
        raise Refusal(f"You have {roster.names(waiting)} already.", Remedy.PLAY)
    if mine := roster.active(table):
        raise Refusal(f"You already play {mine.name}. You can build another.", Remedy.NEW_CHARACTER)
    template = next(each for each in table.ruleset.ready_made if each.name == name)
    if any(fold(character.name) == fold(name) for character in table.all(Character)):
        raise Refusal(f"Someone has just taken {name}. Pick another, or build your own.")
    report = announce(table, *enrol_ready_made(table, template, table.caller.user))
    return report.replace(warning="")  # the agreement was above the button
