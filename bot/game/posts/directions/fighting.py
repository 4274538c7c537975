"""The directions of a fight, and passing on whatever else is asked."""

import re

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, pick, quoted
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    attacks,
    ending,
    lineup,
    pending_attacks,
    sending,
    sides,
    turns,
)
from bot.game.fights import routes as fight_routes
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import PendingAttack, Turns
from bot.game.posts import owed_posts, prompts, rhythm
from bot.game.posts.directions import parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase, Word
from bot.game.posts.documents import StoryMove
from bot.game.requests import opposed_checks
from bot.game.requests.documents import OpposedCheck
from bot.game.waits import stand_ins, waiting

_THE_FOES = ("foes", "they", "all", "they all", "npcs")
_BOONS = {"boon": 1, "bane": -1}


async def _fight(table: Table, phrase: Phrase, scene: Scene) -> Report:
    table.require_gm("start or end a fight")
    if len(phrase.words) <= 2 and phrase.take(r"ends?|(?:is )?over"):
        phrase.finish()
        return await ending.end(table)
    if phrase.take("remove|leaves?(?: the)?"):
        return await _flee(table, phrase, scene)
    is_joining = phrase.take("add|joins?(?: the)?")
    phrase.take("starts?|begins?")
    phrase.take(r"(?:the )?(foes|party) (?:go |goes |act |acts )?first", "first")
    phrase.take(r"(fixed) order", "order")
    phrase.take(r"(?:on a )?(\d{1,3}x\d{1,3})(?: board)?", "board")
    rest = fold(phrase.said(phrase.words))
    is_named_whole = any(rest.startswith(fold(each.name)) for each in roster.in_play(table))
    if not (foes := phrase.rest_as("foes", bare=not is_named_whole)):
        npcs = [each.name for each in roster.known(table) if each.npc and not each.retired]
        raise phrase.asking_for("foes", "against whom? A foe is an NPC.", npcs)
    if is_joining:
        return await sides.add(table, foes, phrase.get("who"))
    if await lineup.in_this_channel(table):
        joining = {"They join it": f"add {phrase.text}"}
        raise Ambiguous("There is a fight here already.", phrase.typed, joining)
    order = sides.Sides(
        foes=foes,
        who=phrase.get("who"),
        board=phrase.get("board"),
        fixed=pick(phrase.get("order") or "sides", {"sides": False, "fixed": True}, "order"),
        foes_first=pick(phrase.get("first") or "party", {"party": False, "foes": True}, "side"),
        deadline=phrase.get("deadline"),
    )
    return await sides.start(table, order)


async def _flee(table: Table, phrase: Phrase, scene: Scene) -> Report:
    table.require_gm("take someone out of a fight")
    return await sides.remove(table, phrase.rest_as("who") or "")


def _has_no_number_of_a_name(phrase: Phrase, names: list[str]) -> bool:
    """So in "Krake 9", for Bailiff Krake. In "Raider 7" it is a slip for one of the Raiders."""
    words = [fold(word.text) for word in phrase.words if not word.text.isdecimal()]
    meant = [name for name in names if any(word in fold(name).split() for word in words)]
    return not words or (bool(meant) and not any(name[-1].isdecimal() for name in meant))


async def _attack(table: Table, phrase: Phrase, scene: Scene) -> Report:
    if move := table.combat.move:
        parts.take_answers(phrase, move)
    parts.take_effort(phrase)
    parts.take_modifier(phrase)
    phrase.take("boon|bane", "dice")
    attackers = _attackers(table, phrase, scene)
    attacker = attackers[0] if len(attackers) == 1 else None
    fight = await lineup.in_this_channel(table)
    fighters = lineup.characters(lineup.of(table, fight)) if fight else roster.in_play(table)
    for each in attackers:
        roster.require_control(table, each)
    weapons = attacks.style_of(table).weapons(table, attacker) if attacker else {}
    names = [each.name for each in fighters]
    phrase.take_whole({"target" if attacker else "who": names})
    phrase.take_whole({"weapon": weapons})
    if phrase.get("target") or _has_no_number_of_a_name(phrase, names):
        phrase.take(r"\d", "effort")
    if phrase.get("target"):
        phrase.take_the_rest({"weapon": () if attacker and attacker.npc else weapons})
    target = phrase.get("who") or phrase.rest_as("target")
    phrase.finish()
    options = AttackOptions(
        weapon=phrase.get("weapon"),
        effort=phrase.number("effort"),
        traits=phrase.get("trait") or "",
        modifier=phrase.number("modifier") or 0,
        how=phrase.get("how") or "",
        boon=pick(phrase.get("dice") or "", _BOONS, "kind of dice") if phrase.get("dice") else 0,
    )
    npcs = attackers or (acting.playable(table, fight) if fight else [])
    with parts.keeping_secrets_of(
        npcs if options.weapon or options.effort or options.traits else ()
    ):
        if attacker is None or (attacker.npc and fight and not target):
            call, who = (await lineup.here(table)).called_by, ", ".join(c.handle for c in attackers)
            return await sending.send(table, call, who, target, options)
        target = target or _only_enemy(table, phrase, attacker)
        return await attacks.attack(table, target, options, attacker.handle, closing=True)


def _attackers(table: Table, phrase: Phrase, scene: Scene) -> list[Character]:
    """Whoever is named before the verb, or else the speaker. None is all the NPCs who are up."""
    before = [word for word in phrase.words if word.end <= phrase.verb_at]
    if _names_the_attacker(table, phrase, before):
        phrase.options["character"] = re.sub(r"(?i)^the ", "", phrase.said(before))
        phrase.remove(before)
    if named := phrase.get("character"):
        return [] if fold(named) in _THE_FOES else roster.several(table, named)
    fight = scene.speaker and lineup.fight_of(table, scene.speaker)
    is_up = fight and scene.speaker in acting.playable(table, fight)
    return [scene.speaker] if scene.speaker and (is_up or not table.is_gm) else []


def _names_the_attacker(table: Table, phrase: Phrase, before: list[Word]) -> bool:
    """In a player's "Raider 1 attack", they can only mean the target."""
    if fold(phrase.said(before)) == "i":
        phrase.remove(before)
        return False
    if not before or table.is_gm or fold(phrase.said(before)) in _THE_FOES:
        return bool(before)
    own = (each.name for each in roster.party(table) if roster.owns(table, each))
    is_own = any(fold(name).startswith(fold(phrase.said(before))) for name in own)
    return is_own or "attacks" in fold(phrase.text)


def _only_enemy(table: Table, phrase: Phrase, attacker: Character) -> str:
    acting.reopen_turn_for_an_attack(table, attacker)
    acting.require_turn(table, attacker)
    enemies = lineup.enemies(table, attacker) if lineup.fight_of(table, attacker) else []
    if len(enemies) == 1:
        return enemies[0].handle
    raise phrase.asking_for("target", "whom?", [each.name for each in enemies])


def attacks_on(table: Table, character: Character | None) -> list[PendingAttack]:
    owed = table.all(PendingAttack)
    return [each for each in owed if character and each.target == character.id and each.declared]


async def _defend(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """Against the attacker who is named, or else the earliest."""
    if (defender := scene.speaker) is None:
        raise Refusal("I make an NPC's defence myself.")
    parts.take_effort(phrase)
    strikes = attacks_on(table, defender)
    attackers = {
        c.name: s for s in reversed(strikes) if (c := table.find(Character, s.attacker or 0))
    }
    phrase.take_whole({"against": attackers})
    phrase.take("against|vs")
    phrase.take(r"\d{1,2}", "effort")
    phrase.take_the_rest({"against": attackers})
    effort, traits = phrase.number("effort"), phrase.get("trait") or ""
    effort = stand_ins.usual_effort(table, defender) if effort is None else effort
    if against := phrase.get("against"):
        strikes = [pick(against, attackers, "attacker")]
    if strikes:
        return await pending_attacks.defend(table, strikes[0].number, effort, traits)
    for opposed in (each for each in table.all(OpposedCheck) if each.defender == defender.id):
        return await opposed_checks.answer(table, opposed.number, effort, traits)
    acting.require_nothing_to_answer(table, defender)
    problem = f"{quoted(phrase.typed)}: nothing is waiting for {defender.name} to defend."
    for other in (c for c in roster.party(table) if roster.owns(table, c) and attacks_on(table, c)):
        raise Refusal(f"{problem} For {other.name}, open the post with “{other.name}:”.")
    raise Refusal(problem)


async def _pass(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """On a turn, or else on a prompt, or else on the move."""
    if phrase.take("hours?|minutes?"):
        raise Refusal("Time passes by whole days, like this: [[2 days pass]].")
    phrase.take("i|my turn|turn|(?:the )?foes|they")
    phrase.finish()
    fight, order, who = await lineup.in_this_channel(table), table.find(Turns), scene.speaker
    if fight and (ready := acting.playable(table, fight)):
        whose = who.id if who and who in ready else fight_routes.ALL
        return await acting.end_turn(table, fight.called_by, whose)
    if order and who and who in turns.up(table, order):
        return await turns.pass_on(table, who.handle)
    for number in owed_posts.open_numbers(table):
        is_owed = any(roster.owns(table, each) for each in owed_posts.owing(table, number))
        if is_owed and await waiting.is_answered_here(table, number):
            return await prompts.let_pass(table, number)
    if table.is_gm and (move := table.find(StoryMove, table.caller.channel)):
        rhythm.forget(table, move)
    report = record_and_report(table, EntryKind.TURN, "Passes", about=[who] if who else [])
    return report.replace(private=True)


DIRECTIONS = {
    "fight": Direction(_fight, "foes who board order first deadline"),
    "flee": Direction(_flee, "who"),
    "attack": Direction(_attack, "target weapon effort modifier character trait dice how"),
    "defend": Direction(_defend, "effort trait against"),
    "pass": Direction(_pass, is_quiet=True),
}
