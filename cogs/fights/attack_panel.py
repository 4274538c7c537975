"""The screen on which a fighter chooses an attack."""

import asyncio
from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from itertools import islice
from typing import Self

from bot.common.display import counted, listed, signed
from bot.common.errors import Refusal
from bot.common.text import checksum
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.fights import acting, armoury, attacks, lineup, moves
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import Fight
from bot.game.items import routes as item_routes
from bot.game.items.holders import Holder
from bot.game.rolls.checks import chosen_traits
from bot.game.waits import waiting
from bot.ui import markdown as md
from bot.ui import stamps
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option, Row, in_rows, paragraphs
from bot.ui.game_panels import panel_of
from bot.ui.pages import GM, back, page
from bot.ui.stamps import Stamp
from cogs.fights import wound_panel
from cogs.rolls import pickers

_AS_BUTTONS = 6  # targets. Any more go in a menu
_MODIFIERS = (2, 1, -1, -2)


@dataclass(frozen=True)
class Aim:
    """What has been chosen so far. It is the key of these screens and actions."""

    call: int
    character: int = 0
    target: int = 0
    weapon: int = 0  # a checksum of its name, which would not fit in a control's id
    traits: int = 0  # as bits
    modifier: int = 0
    boon: int = 0
    effort: int = 0
    answers: int = 0  # to what the game's attack asks, packed

    def __str__(self) -> str:
        return ".".join(map(str, astuple(self)[: 9 if self.answers else 8]))

    @classmethod
    def read(cls, key: str) -> Self:
        return cls(*map(int, key.split(".")[:9]))

    def but(self, **changes: int) -> Self:
        return replace(self, **changes)


def actor(table: Table, aim: Aim) -> tuple[Fight, Character]:
    fight = lineup.called(table, aim.call)
    table.require_unarchived()
    if aim.character:
        character = roster.controlled(table, handle_of(aim.character))
    else:
        ready = acting.require_playable(table, fight)
        character = min(ready, key=lambda each: each != roster.active(table))
    acting.require_ready(table, character, to_move=True)
    return fight, character


def _attack_options(table: Table, character: Character, aim: Aim) -> AttackOptions:
    style = attacks.style_of(table)
    names = {checksum(name): name for name in style.weapons(table, character)}
    if aim.weapon and aim.weapon not in names:
        raise Refusal(f"{character.name} no longer has that weapon. Press Attack again.")
    move = table.combat.move
    attack_options = AttackOptions(
        weapon=names.get(aim.weapon) or style.unasked_weapon(table, character),
        modifier=aim.modifier,
        boon=aim.boon,
        how=move.written(move.unpacked(aim.answers)) if move else "",
    )
    traits = chosen_traits(style.traits(table, character, attack_options), aim.traits)
    return replace(attack_options, traits=traits, effort=aim.effort or None)


async def target_notes(
    table: Table, character: Character, targets: list[Character], weapon: str | None
) -> dict[int, str]:
    notes, start = {}, moves.spot_of(table, character)
    for target in targets:
        pips = moves.pips_apart(table, character, target)
        parts = [lineup.state_of(table, target), "" if pips is None else counted(pips, "pip")]
        if not moves.reaches(table, character, target, start, weapon):
            can_close = moves.can_close_in(table, character, target, weapon)
            parts.append("close in" if can_close else "too far")
            await asyncio.sleep(0)  # other servers get their turn between searches
        notes[target.id] = " · ".join(filter(None, parts))
    return notes


def _targets(table: Table, character: Character) -> list[Character]:
    enemies = lineup.enemies(table, character)
    return sorted(enemies, key=lambda each: moves.pips_apart(table, character, each) or 0)


@page("attack", on_panel=True)
async def attack(table: Table, aim: Aim) -> Card:
    fight, character = actor(table, aim)
    acting.require_an_action_left(table, character)
    aim, targets = replace(aim, character=character.id), _targets(table, character)
    friends = (c for _, c in lineup.standing(table, fight) if c not in (*targets, character))
    targets[:0] = [each for each in friends if each.id == aim.target]
    if not targets:
        raise Refusal("Nobody is left to attack.")
    target = next((each for each in targets if each.id == aim.target), targets[0])
    aim, style = replace(aim, target=target.id), attacks.style_of(table)
    attack_options, weapons = (
        _attack_options(table, character, aim),
        style.weapons(table, character),
    )
    weapon = attack_options.weapon or next(iter(weapons), "")
    armoury.require_known_skill(table, character, attack_options.weapon)
    sums = await _sums(table, character, attack_options, targets)
    doubtful = armoury.unapproved(table, character)[:3]
    does = weapons.get(weapon, "")
    lines = [
        md.esc(weapon if does in ("", sums[targets[0].id]) else f"{weapon} · {does}"),
        *map(md.esc, _sum_lines(targets, sums)),
        *map(md.short_gauge, character.sheet.gauges()),
        md.small(f"Not yet approved: {listed(doubtful)}") if doubtful else "",
    ]
    others = [*panel_of(table).attacks(table, character), *wound_panel.buttons(table, character)]
    held = Holder(table, character).inventory.arms  # for any others, a GM has been asked
    unasked = [name for name in doubtful if name in held][:1]
    others += [
        item_routes.ask_for_item.to(character.id, name).button("Ask a GM to approve")
        for name in unasked
    ]
    others.append(acting.end_turn.to(aim.call, character.id).button("End turn"))
    shown = {target: (weapon, does, formula) for target, formula in sums.items()}
    by_effort = bool(table.ruleset.efforts)
    closing = "Press your effort to attack." if by_effort else "Press a target to attack."
    too_far = " One that is too far, you move toward." if fight.board else ""
    return Card(
        author=character.name,
        title=md.esc(f"Attack {target.name}" if by_effort else "Attack"),
        body=paragraphs(lines, [f"*{closing}{too_far}*"]),
        rows=[
            *_choices(table, fight, character, aim, weapon),
            *await _triggers(table, character, aim, targets, shown),
            *in_rows([*others, way_back(table, character)], 3),
        ],
    )


async def _sums(
    table: Table, character: Character, attack_options: AttackOptions, targets: list[Character]
) -> dict[int, str]:
    """On a board the sum may go by range, and so by the target."""
    sums = {}
    for target in targets:
        sums[target.id] = attacks.style_of(table).formula(table, character, attack_options, target)
        await asyncio.sleep(0)
    return sums


def _sum_lines(targets: list[Character], sums: Mapping[int, str]) -> list[str]:
    by_sum = {each: [c for c in targets if sums[c.id] == each] for each in sums.values()}
    lines = [f"On {waiting.few_names(some)}: {formula}" for formula, some in by_sum.items()]
    return lines if lines[1:] else list(by_sum)


def way_back(table: Table, character: Character) -> Button:
    return back(GM if character.npc else character.handle)


def _choices(table: Table, fight: Fight, character: Character, aim: Aim, weapon: str) -> list[Row]:
    style, ready = attacks.style_of(table), acting.playable(table, fight)
    actors = [Option(c.name, str(Aim(aim.call, c.id)), selected=c == character) for c in ready]
    weapons = [
        Option(name, str(aim.but(weapon=checksum(name), traits=0)), text, name == weapon)
        for name, text in style.weapons(table, character).items()
    ]
    traits = dict(
        islice(style.traits(table, character, _attack_options(table, character, aim)).items(), 15)
    )

    def toggle(label: str, is_on: bool, **changes: int) -> Option:
        return pickers.toggle(label, is_on, str(aim.but(**changes)))

    combat = table.combat
    answers = combat.move and pickers.answer_options(
        combat.move, aim.answers, lambda new: str(aim.but(answers=new)), combat.answers
    )
    extras = [
        *(answers or [])[: MAX_OPTIONS - len(_MODIFIERS)],
        *pickers.trait_options(traits, aim.traits, lambda new: str(aim.but(traits=new))),
        *(
            toggle(label, aim.boon == n, boon=n * (aim.boon != n))
            for label, n in ((("Boon", 1), ("Bane", -1)) if table.ruleset.has_boons else ())
        ),
        *(
            toggle(f"Modifier {signed(n)}", aim.modifier == n, modifier=n * (aim.modifier != n))
            for n in _MODIFIERS
        ),
    ]
    return [
        *attack.menu("Who attacks", actors if len(actors) > 1 else []),
        *attack.menu("Weapon", weapons if len(weapons) > 1 else []),
        *attack.menu(
            "How" if answers else "Add a trait or modifier" if traits else "Add a modifier", extras
        ),
    ]


async def _triggers(
    table: Table,
    character: Character,
    aim: Aim,
    targets: list[Character],
    shown: Mapping[int, object],
) -> list[Row]:
    """The press that makes the attack: an effort or, in a game with none, the target."""
    weapon = _attack_options(table, character, aim).weapon
    notes = await target_notes(table, character, targets, weapon)

    def key(target: int, effort: int = 0) -> tuple[Stamp, Aim]:
        return Stamp.of(shown[target]), aim.but(target=target, effort=effort)

    if efforts := table.ruleset.efforts:
        options = [
            Option(c.name, str(aim.but(target=c.id)), notes[c.id], c.id == aim.target)
            for c in targets
        ]
        free = character.sheet.free_effort(table.sealed_effort(character))
        buttons = [
            strike.to(*key(aim.target, n)).button(str(n), "main") for n in efforts if n <= free
        ]
        return [*attack.menu("Target", options if options[1:] else []), *in_rows(buttons)]
    if len(targets) > _AS_BUTTONS:
        return strike.menu(
            "Attack whom?", [Option(c.name, strike.key(*key(c.id)), notes[c.id]) for c in targets]
        )
    labels = {c.id: f"{md.short_name(c.name, 30)} · {notes[c.id]}" for c in targets}
    return [[strike.to(*key(each)).button(text, "main")] for each, text in labels.items()]


@action("fight-attack")
async def strike(table: Table, stamp: Stamp, aim: Aim) -> Report | Card:
    style = attacks.style_of(table)
    _, character = actor(table, aim)
    attack_options, weapons = (
        _attack_options(table, character, aim),
        style.weapons(table, character),
    )
    weapon, target = attack_options.weapon or next(iter(weapons), ""), handle_of(aim.target)
    formula = style.formula(
        table, character, replace(attack_options, effort=None), table.find(Character, aim.target)
    )
    if stamp != Stamp.of((weapon, weapons.get(weapon, ""), formula)):
        return stamps.as_changed(await attack.card(table, aim.but(effort=0)))
    return await attacks.attack(
        table, target, attack_options, character.handle, call=aim.call, closing=True
    )
