"""Bricks & Basilisks' entry in the registry: making minifigs, and reading their files."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from bot.common.display import listed
from bot.common.errors import Refusal, Remedy
from bot.common.model import Count, Frozen, Name
from bot.common.text import clean_name, exact, fold, pick, split_list
from bot.rules.bricks import legality, monsters, reading, texts, work
from bot.rules.bricks.figure import MINIFIG_TYPES, Grazes, Limit, Monster, Points, State, Type
from bot.rules.bricks.gear import PROTECTION, Kind, Piece, names_of
from bot.rules.bricks.house import DEFAULTS, HOUSE_RULES, MAX_SKILLS
from bot.rules.bricks.legality import TYPE_NAMES
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.skirmish import Skirmish
from bot.rules.dice import Dice
from bot.rules.rolls import Challenge, Check, Roll
from bot.rules.ruleset import Made, Maker, Ruleset
from bot.rules.sheet import HouseRules, Sheet

_Listed = Annotated[
    tuple[str, ...],
    Field(max_length=100),
    BeforeValidator(lambda value: split_list(value) if isinstance(value, str) else value),
]


class _File(Frozen):
    type: str = Type.TOWNIE
    gear: _Listed = ()
    skills: _Listed = ()
    lifted: dict[Limit, Name] = Field(default_factory=dict)
    damaged: dict[str, Annotated[int, Field(ge=0, le=5)]] = Field(default_factory=dict)
    lost: _Listed = ()
    state: str = State.STANDING.label
    grazes: Grazes = 0
    points: Points | None = None
    credits: Count = 0
    skill_points: Count = 0
    monster: Monster | None = None


class Bricks(Ruleset):
    key = "bricks"
    title = "Bricks & Basilisks"
    sheet_type = BricksSheet
    commands = texts.COMMANDS
    remedies = MappingProxyType({"recover": Remedy.FIGHT})
    topics = texts.TOPICS
    ready_made = texts.READY_MADE
    house_rules = HOUSE_RULES
    has_chapter_advances = False
    other_difficulties = tuple(range(2, 9))
    backstory_prompt = "Which box did they come from, and what do they want?"

    def __init__(self, house: HouseRules = DEFAULTS) -> None:
        self._house = house

    def under(self, house: HouseRules) -> Self:
        return type(self)(house)

    @property
    def takes_requests(self) -> bool:
        return True

    def combat(self, house: HouseRules) -> Skirmish:
        return Skirmish(self, house)

    def challenge(
        self, skill: str, difficulty: str | None, stat: str | None, known_skills: Iterable[str]
    ) -> Challenge:
        if stat:
            raise Refusal("Minifigs have no stats. Leave that option out.")
        job = clean_name(skill, "job's name")
        target = None if difficulty is None else work.read_target(difficulty)
        return Challenge(skill=job.capitalize() if job.islower() else job, difficulty=target)

    def difficulty_name(self, difficulty: int) -> str:
        return f"{difficulty} or more"

    def check_odds(self, sheet: Sheet, check: Check) -> work.Job:
        assert isinstance(sheet, BricksSheet)
        return work.Job.of(sheet, check, self._house["work die"])

    def check(self, sheet: Sheet, check: Check, dice: Dice) -> tuple[Sheet, Roll]:
        sheet.require_able()
        return sheet, self.check_odds(sheet, check).roll(check.challenge.difficulty, dice)

    def build(self, figure_type: str, gear: str, skills: str, maker: Maker) -> Made:
        chosen = type_named(figure_type)
        sheet = BricksSheet(
            type=chosen,
            gear=reading.read_gear(gear),
            skills=legality.checked_skills(split_list(skills), chosen, self._skill_limit(maker)),
        )
        legality.require_legal(sheet)
        legality.require_look(sheet)
        return Made(sheet, [f"Gear: {sheet.gear_text()}", *gear_notes(sheet, sheet.gear)])

    def breed(self, monster: Monster, skills: str, maker: Maker) -> Made:
        _require_npc(maker)
        names = legality.checked_skills(split_list(skills), Type.MONSTER, MAX_SKILLS)
        sheet = BricksSheet(type=Type.MONSTER, monster=monster, skills=names)
        return Made(sheet, [f"Hits {monster.hits} · Reach {monster.reach}"])

    def create(self, skills: str, stats: str, maker: Maker, dice: Dice) -> Made:
        if monsters.is_monster(stats):
            return self.breed(monsters.read(stats, Monster()), skills, maker)
        figure_type, gear = _type_and_gear(stats)
        if figure_type is None:
            raise Refusal(
                f"A minifig needs a type and gear. Use {self.commands['create']}, which asks for"
                " both."
            )
        return self.build(figure_type, gear, skills, maker)

    def rebuild(self, sheet: Sheet, skills: str | None, stats: str | None, maker: Maker) -> Made:
        assert isinstance(sheet, BricksSheet)
        if sheet.monster:
            kept = sheet.skills_as_typed() if skills is None else skills
            made = self.breed(monsters.read(stats or "", sheet.monster), kept, maker)
            new = made.sheet
            assert isinstance(new, BricksSheet)
            return Made(sheet.replace(monster=new.monster, skills=new.skills), made.notes)
        figure_type, gear = _type_and_gear(stats or "")
        chosen = figure_type or sheet.type
        names = sheet.skills if skills is None else split_list(skills)
        rebuilt = sheet.replace(
            type=chosen,
            gear=reading.read_gear(gear) if gear else sheet.gear,
            skills=legality.checked_skills(names, chosen, self._skill_limit(maker)),
            lifted=_still_lifted(sheet.lifted, chosen),
        )
        legality.require_legal(rebuilt)
        if chosen is not sheet.type:
            legality.require_look(rebuilt)
        return Made(rebuilt, gear_notes(rebuilt, rebuilt.gear if gear else ()))

    def from_file(self, keys: Mapping[str, Any], maker: Maker) -> Made:
        file = _File.model_validate(keys)
        is_monster, is_new = file.monster or fold(file.type) == Type.MONSTER, maker is Maker.PLAYER
        if is_monster:
            _require_npc(maker)
        chosen = Type.MONSTER if is_monster else type_named(file.type)
        limit = self._skill_limit(maker) if is_new else MAX_SKILLS
        sheet = BricksSheet(
            type=chosen,
            gear=_dented(_pieces(file.gear), file.damaged),
            lost=_pieces(file.lost),
            skills=legality.checked_skills(file.skills, chosen, limit),
            lifted=_still_lifted(file.lifted, chosen),
            monster=(file.monster or Monster()) if chosen is Type.MONSTER else None,
            state=pick(file.state, {state.label: state for state in State}, "state"),
            grazes=file.grazes,
            allowance=file.points,
            credits=file.credits,
            skill_points=file.skill_points,
        )
        legality.require_legal(sheet)
        if is_new:
            legality.require_look(sheet)
            if granted := [key for key in ("lifted", "points", "credits") if getattr(file, key)]:
                raise Refusal(
                    f"“{granted[0]}” is a GM's to give. Take it out, or have a GM import the file."
                )
        untyped = ["The file names no type, so this is a townie."] if "type" not in keys else []
        return Made(sheet, [*untyped, f"Gear: {sheet.gear_text()}"])

    def _skill_limit(self, maker: Maker) -> int:
        return MAX_SKILLS if maker is Maker.NPC else self._house["skills"]


def _require_npc(maker: Maker) -> None:
    if maker is not Maker.NPC:
        raise Refusal("A monster is an NPC. A GM makes one with /minifig monster.")


def _still_lifted(lifted: Mapping[Limit, str], figure_type: Type) -> dict[Limit, str]:
    return {limit: by for limit, by in lifted.items() if limit in legality.LIMITS[figure_type]}


def type_named(query: str) -> Type:
    return pick(
        query, TYPE_NAMES, "type of minifig", f"Choose {listed(list(MINIFIG_TYPES), 'or')}."
    )


def gear_notes(sheet: BricksSheet, added: Sequence[Piece]) -> list[str]:
    """A word on each new piece that does less than its owner may think."""
    notes = []
    if trinkets := [piece for piece in added if piece.kind is Kind.TRINKET]:
        notes.append(
            f"Just for show: {listed(names_of(trinkets))}. For a tool, write"
            f" {trinkets[0].name} (tool)."
        )
    fighters_own = {piece.kind for piece in added} & (PROTECTION - {Kind.HELMET, Kind.SHIELD})
    if sheet.type is not Type.FIGHTER and fighters_own:
        notes.append(
            "Printed armour helps only a fighter, and on anyone else any helmet is a plain one."
        )
    return notes


def _type_and_gear(stats: str) -> tuple[Type | None, str]:
    """The shared commands' `stats` option: a type, then gear, as in "rogue, hood, dagger"."""
    first, *rest = split_list(stats) or [""]
    figure_type = exact(first, TYPE_NAMES)
    return figure_type, ", ".join(rest) if figure_type else stats.strip()


def _pieces(entries: Sequence[str]) -> tuple[Piece, ...]:
    pieces = tuple(piece for entry in entries for piece in reading.read_gear(entry))
    reading.require_room(pieces)
    return reading.one_steed(pieces)


def _dented(gear: Sequence[Piece], damaged: Mapping[str, int]) -> list[Piece]:
    armour = [piece for piece in gear if piece.kind in PROTECTION]
    hits = {reading.find_piece(name, armour, "damaged armour"): n for name, n in damaged.items()}
    return [piece.replace(hits=hits.get(piece, 0)) for piece in gear]
