"""A fighter's turn: who may take one, and the ways of spending it other than an attack."""

from collections.abc import Callable, Sequence
from typing import Unpack

from bot.common.errors import Refusal
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook
from bot.game.core.journalling import owners, record_and_report
from bot.game.core.report import Button, RefusalWithButtons, Report
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.fights import lineup, results, routes, turns
from bot.game.fights.documents import Fight, Fighter, PendingAttack
from bot.game.waits import waiting
from bot.game.waits.prose_answers import GRACE

_MAX_NAMED = RefusalWithButtons.MAX_BUTTONS - 1

# A game's own checks that a character has nothing to settle before they act.
OBSTACLES = Hook[Sequence[Callable[[Table, Character], None]]]()


def playable(table: Table, fight: Fight) -> list[Character]:
    """Those who may act now, and for whom the caller chooses."""
    ready = (c for fighter, c in lineup.standing(table, fight) if lineup.may_act(fight, fighter))
    return [character for character in ready if waiting.plays(table, character)]


def require_playable(table: Table, fight: Fight) -> list[Character]:
    if found := playable(table, fight):
        return found
    own = [c for _, c in lineup.of(table, fight) if roster.owns(table, c)]
    for character in sorted(own, key=lambda each: each != roster.active(table))[:1]:
        require_turn(table, character)
    if table.is_gm:
        skipping = skip.to(fight.called_by).button("Skip whoever is up")
        raise RefusalWithButtons(f"It is no NPC's turn.{_up_now(table, fight)}", skipping)
    raise Refusal("You have no character in this fight. A GM can add one.")


async def actor(table: Table, query: str | None) -> Character:
    """Whom a command acts for: the one named, or the caller's only one who may act here."""
    fight = None if query else await lineup.in_this_channel(table)
    ready = playable(table, fight) if fight else []
    if len(ready) > 1 and roster.active(table) not in ready:
        raise Refusal(f"For {roster.names(ready)}? Name one in the character option.")
    return roster.controlled(table, ready[0].handle if len(ready) == 1 else query)


def require_turn(table: Table, character: Character) -> None:
    """Refuse someone who is in a fight, unless they may act now."""
    if not table.find(Fighter, character.id):
        return
    fight, fighter = lineup.place_of(table, character)
    if lineup.is_down(table, character):
        resources.require_able(table, character)
        raise Refusal(f"{character.name} is {lineup.state_of(table, character)}.")
    if lineup.may_act(fight, fighter):
        return
    why = f"It is not {character.name}'s turn."
    if fighter.acted >= fight.round:
        why = f"{character.name}'s turn is over for round {fight.round}."
    if may_make_it_an_attack(table, fight, fighter):
        why = f"{character.name}'s post was their turn."
        raise RefusalWithButtons(why, as_an_attack(fighter, character))
    if not table.is_gm:
        raise Refusal(f"{why}{_up_now(table, fight)} A GM can allow an action out of turn.")
    letting = allow.to(character.handle).button(f"Let {character.name} act now")
    raise RefusalWithButtons(f"{why}{_up_now(table, fight)}", letting)


def _up_now(table: Table, fight: Fight) -> str:
    """Only for someone who is in the fight or runs it, since its channel may be closed."""
    concerned = table.is_gm or any(roster.owns(table, c) for _, c in lineup.of(table, fight))
    awaited = lineup.awaited(table, fight) if concerned else []
    return f" Up now: {roster.names(awaited)}." if awaited else ""


def require_ready(table: Table, character: Character, *, to_move: bool = False) -> None:
    """Refuse someone who cannot act, is not up, or has an attack to answer first."""
    require_turn(table, character)
    resources.require_able(table, character)
    require_nothing_to_answer(table, character)
    if not to_move:
        require_an_action_left(table, character)


def require_nothing_to_answer(table: Table, character: Character) -> None:
    for check in table.hooks[OBSTACLES]:
        check(table, character)
    require_no_attack_waiting(table, character)


def require_an_action_left(table: Table, character: Character) -> None:
    if (fighter := table.find(Fighter, character.id)) and fighter.only_moves:
        raise Refusal(f"{character.name} has acted, and can only move or end the turn.")


def require_no_attack_waiting(table: Table, character: Character) -> None:
    for strike in table.all(PendingAttack):
        if strike.target == character.id:
            raise RefusalWithButtons(
                f"{character.name} must first {answer_to(table, strike)}.",
                answer_offer(table, strike),
            )


def attackers_name(table: Table, strike: PendingAttack) -> str:
    attacker = table.find(Character, strike.attacker or 0)
    return attacker.name if attacker else "Someone"


def answer_to(table: Table, strike: PendingAttack) -> str:
    """What its target must do, to follow their name."""
    if strike.declared:
        return f"defend against {attackers_name(table, strike)}"
    return f"place {strike.damage} damage"


def answer_offer(table: Table, strike: PendingAttack) -> Button:
    deed, number = answer_to(table, strike), strike.number
    return routes.defend_view.to(number).button(deed[0].upper() + deed[1:], "main", wait=number)


def may_make_it_an_attack(table: Table, fight: Fight, fighter: Fighter) -> bool:
    """Whether the caller can turn the post that took a turn into an attack."""
    in_time = table.is_gm or table.now <= fighter.posted_at + GRACE
    return lineup.awaits_a_ruling(fight, fighter) and in_time


def reopen_turn_for_an_attack(table: Table, character: Character) -> None:
    if table.find(Fighter, character.id):
        fight, fighter = lineup.place_of(table, character)
        if may_make_it_an_attack(table, fight, fighter):
            table.save(fighter.replace(allowed=True))


def as_an_attack(fighter: Fighter, character: Character) -> Button:
    route = routes.post_as_attack.to(character.id, fighter.posted_at)
    return route.button(f"Make {character.name}'s post an attack")


def spend_turn(
    table: Table, character: Character, *, skipped: bool = False, on_a_post: bool = False
) -> None:
    """As part of the next entry. An action that a GM allowed out of turn is an extra one."""
    if not table.find(Fighter, character.id):
        return
    fight, fighter = lineup.place_of(table, character)
    fighter = fighter.replace(posted_at=table.now if on_a_post else 0)
    if lineup.is_up(fight, fighter):
        table.save(fighter.replace(acted=fight.round, skipped=skipped, ride_on=0, only_moves=False))
    else:
        table.save(fighter.replace(allowed=False, ride_on=0, only_moves=False))


def pass_over(
    table: Table,
    characters: Sequence[Character],
    title: str,
    *,
    skipped: bool,
    **record: Unpack[Circumstance],
) -> Report:
    for character in characters:
        spend_turn(table, character, skipped=skipped)
    if characters:
        record["brief"] = results.brief(table, results.turn_card(table, characters[0]), title)
    report = record_and_report(
        table, EntryKind.FIGHT, title, about=characters, named=False, secret=False, **record
    )
    return report.as_private()


@button("fight-done", private=True)
async def end_turn(table: Table, call: int, character: int = 0) -> Report:
    fight = lineup.called(table, call)
    if character > 0:
        return await _end(table, fight, [roster.controlled(table, handle_of(character))])
    ready = require_playable(table, fight)
    if len(ready) > 1 and character != routes.ALL:  # else a double click would end two turns
        raise RefusalWithButtons(
            "Whose turn is over?",
            *(end_turn.to(call, c.id).button(f"{c.name} is done") for c in ready[:_MAX_NAMED]),
            end_turn.to(call, routes.ALL).button(f"All {len(ready)}", "main"),
        )
    return await _end(table, fight, ready)


async def _end(table: Table, fight: Fight, ending: Sequence[Character]) -> Report:
    for character in ending:
        require_turn(table, character)
    skipped = not all(waiting.plays(table, character) for character in ending)
    verb = "skipped" if skipped else "is done" if len(ending) == 1 else "are done"
    return pass_over(
        table,
        ending,
        f"{roster.names(ending)} {verb}",
        skipped=skipped,
        channel=await lineup.home_of(table, fight),
        acted=() if skipped else tuple(c.id for c in ending if not c.npc),
    )


@button("fight-skip", private=True)
async def skip(table: Table, call: int) -> Report:
    table.require_gm("skip someone else's turn")
    fight = lineup.called(table, call)
    late = lineup.up(table, fight)
    title = f"{roster.names(late)} skipped" if late else "The fight goes on"
    home = await lineup.home_of(table, fight)
    return pass_over(table, late, title, skipped=True, channel=home)


async def next_turn(table: Table, query: str | None = None) -> Report:
    """/turn next: a fight's turn for those who are in one, and otherwise the campaign's."""
    character = roster.controlled(table, query) if query else roster.active(table)
    fight = lineup.fight_of(table, character) if character else None
    if not (query or fight) and table.is_gm:
        fight = await lineup.in_this_channel(table)
    if fight is None:
        return await turns.pass_on(table, query)
    if query and character:
        return await _end(table, fight, [character])
    if playable(table, fight) or not table.is_gm:
        return await end_turn(table, fight.called_by)
    late, call = lineup.up(table, fight), fight.called_by
    if len(late) < 2:
        return await skip(table, call)
    raise RefusalWithButtons(
        f"Still to act: {roster.names(late)}.",
        *(end_turn.to(call, c.id).button(f"Skip {c.name}") for c in late[:_MAX_NAMED]),
        skip.to(call).button(f"Skip all {len(late)}", "danger"),
        title="Skip whom?",
    )


@button("fight-allow")
async def allow(table: Table, query: Handle) -> Report:
    table.require_gm("let someone act out of turn")
    character = roster.named(table, query)
    fight, fighter = lineup.place_of(table, character)
    if lineup.may_act(fight, fighter):
        raise Refusal(f"{character.name} may act already.")
    table.save(fighter.replace(allowed=True, moved=0))
    home = await lineup.home_of(table, fight)
    title = "May act once, out of turn"
    report = record_and_report(
        table, EntryKind.FIGHT, title, about=[character], secret=False, channel=home
    )
    offers = [routes.attack.to(fight.called_by).button("Attack", "main")]
    call = waiting.call_to([character], "you may act now")
    report = report.replace(pings=owners(character), call=call, offers=offers)
    return lineup.sent_home(table, home, report)
