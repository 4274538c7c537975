"""Who is in which fight, where it is fought, and whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import exact, pick
from bot.game.characters.copies import stem_of
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.journalling import queue_notice
from bot.game.core.report import RefusalWithButtons, Report, TooLate
from bot.game.core.table import Table
from bot.game.fights import routes
from bot.game.fights.documents import Fight, Fighter, PendingAttack, Turns
from bot.game.waits import reminding, stand_ins, waiting
from bot.game.waits.waiting import Wait, deadline_of, few_names, pings_for
from bot.rules.combat import Hurt


class Combatant(NamedTuple):
    fighter: Fighter
    character: Character


def of(table: Table, fight: Fight) -> list[Combatant]:
    """In the order in which they act."""
    fighters = (each for each in table.all(Fighter) if each.fight == fight.number)
    ranked = sorted(fighters, key=lambda each: each.rank)
    return [Combatant(each, table.character(each.character)) for each in ranked]


def characters(combatants: list[Combatant]) -> list[Character]:
    return [each.character for each in combatants]


def fight_of(table: Table, character: Character) -> Fight | None:
    fighter = table.find(Fighter, character.id)
    return table.find(Fight, fighter.fight) if fighter else None


def place_of(table: Table, character: Character) -> tuple[Fight, Fighter]:
    fight, fighter = fight_of(table, character), table.find(Fighter, character.id)
    if fight is None or fighter is None:
        raise Refusal(f"{character.name} is not in a fight.")
    return fight, fighter


def fellow(table: Table, fight: Fight, query: str) -> Character:
    """Someone in this fight, by as much of their name as tells them from the others in it."""
    if roster.HANDLE.fullmatch(query) or roster.MENTION.fullmatch(query.strip()):
        if (found := roster.HANDLE.fullmatch(query)) and not table.find(Character, int(found[1])):
            raise Refusal("They have left the fight. Pick someone else.")
        character = roster.named(table, query, retired=True)
    else:
        names = {c.name: c for _, c in of(table, fight)}
        whole = exact(query, names, "NPC|.*hurt.*|down|dead|.*pips?.*") or roster.exactly(
            table, query
        )
        is_pattern = whole and any(name.startswith(f"{whole.name} ") for name in fight.copy_names)
        is_known = whole and whole in roster.known(table) and not is_pattern
        character = whole if whole and is_known else pick(query, names, "fighter here")
    if fight_of(table, character) != fight:
        raise Refusal(f"{character.name} is not in this fight. A GM can add them.", Remedy.FIGHT)
    return character


def is_down(table: Table, character: Character) -> bool:
    is_hurt = table.combat.hurt(character.sheet) is Hurt.DOWN
    return character.retired or is_hurt or has_faded(table, character)


def has_faded(table: Table, character: Character) -> bool:
    """A summoned creature is gone while its summoner is down."""
    fighter = table.find(Fighter, character.id) if character.npc else None
    summoner = table.find(Character, fighter.summoner) if fighter and fighter.summoner else None
    return summoner is not None and bool(summoner.sheet.incapacity())


def state_of(table: Table, character: Character) -> str:
    """All that players are told of a foe."""
    if has_faded(table, character):
        return "gone"
    return "dead" if character.dead else character.fate or table.combat.hurt(character.sheet)


def standing(table: Table, fight: Fight) -> list[Combatant]:
    return [each for each in of(table, fight) if not is_down(table, each.character)]


def enemies(table: Table, character: Character) -> list[Character]:
    """Those on the other side who are still standing."""
    fight, own = place_of(table, character)
    return [c for fighter, c in standing(table, fight) if fighter.is_foe != own.is_foe]


def is_decided(table: Table, fight: Fight) -> bool:
    return len({each.fighter.is_foe for each in standing(table, fight)}) < 2


def is_up(fight: Fight, fighter: Fighter) -> bool:
    return fighter.rank == fight.step and fighter.acted < fight.round


def may_act(fight: Fight, fighter: Fighter) -> bool:
    return fighter.allowed or is_up(fight, fighter)


def awaits_a_ruling(fight: Fight, fighter: Fighter) -> bool:
    """Whether they spent their last turn on a post, and their next has not come."""
    return bool(fighter.posted_at) and not may_act(fight, fighter)


def up(table: Table, fight: Fight) -> list[Character]:
    """All whose turn it is, though some may be away."""
    return [c for fighter, c in standing(table, fight) if is_up(fight, fighter)]


def awaited(table: Table, fight: Fight) -> list[Character]:
    """Those for whom the fight waits. It waits for the absent only if nobody else is left."""
    if is_decided(table, fight):
        return []
    if not is_attended(table, fight):
        return up(table, fight)
    return [c for c in up(table, fight) if _has_a_player(table, c)]


def is_attended(table: Table, fight: Fight) -> bool:
    return any(_has_a_player(table, c) for _, c in standing(table, fight))


def _has_a_player(table: Table, character: Character) -> bool:
    return waiting.worth_waiting_for(table, character) and not is_summoned(table, character)


def is_summoned(table: Table, character: Character) -> bool:
    fighter = table.find(Fighter, character.id)
    return bool(fighter and fighter.summoner)


def is_not_asked(table: Table, character: Character) -> bool:
    """Whether the bot makes this character's choices when they are attacked."""
    return character.npc or bool(stand_ins.orders_of(table, character).fight)


async def home_of(table: Table, fight: Fight) -> int:
    """Its channel. If that was open to all and the campaign has left it, the fight follows."""
    home = await waiting.home_of(table, fight.called_by)
    has_left = not table.is_played_in(home) and table.was_open(home)
    return table.caller.channel if has_left and table.caller.channel else home


async def home_for(table: Table, character: Character) -> int:
    """Where news of this character's deeds belongs."""
    fight = fight_of(table, character)
    return await home_of(table, fight) if fight else table.caller.channel


async def in_this_channel(table: Table) -> Fight | None:
    here = table.caller.parent if table.in_side_thread else table.caller.channel
    for fight in table.all(Fight):
        if await home_of(table, fight) == here:
            return fight
    return None


async def here(table: Table) -> Fight:
    """This channel's fight, or else the one that the caller's character is in."""
    own = roster.active(table)
    if fight := await in_this_channel(table) or (own and fight_of(table, own)):
        return fight
    others = table.all(Fight)[: RefusalWithButtons.MAX_BUTTONS] if table.is_gm else []
    raise RefusalWithButtons(
        "There is no fight in this channel. A GM can start one.",
        *(routes.referee.to(each.number).button(label_of(table, each)) for each in others),
        remedies=[Remedy.FIGHT],
    )


def label_of(table: Table, fight: Fight) -> str:
    """For a GM, who may run several."""
    foes = [character for fighter, character in of(table, fight) if fighter.is_foe]
    return f"The fight with {foes[0].name}" if foes else "The fight with no foes"


def numbered(table: Table, number: int) -> Fight:
    fight = table.find(Fight, number)
    if fight is None or fight.shelved:
        raise TooLate("That fight is over.")
    return fight


async def for_gm(table: Table, number: int | None, deed: str) -> Fight:
    table.require_gm(deed)
    return numbered(table, number) if number else await here(table)


def current_at(table: Table, call: int) -> Fight | None:
    """The fight whose latest call this is."""
    return next((each for each in table.all(Fight) if each.called_by == call), None)


def called(table: Table, call: int) -> Fight:
    """The fight that a button is for, unless it has moved on."""
    if fight := current_at(table, call):
        return fight
    raise TooLate("That turn is over. The fight's newest card has the next.", Remedy.WAITING)


def announce(table: Table, home: int, report: Report) -> None:
    """Post what the channel may see of a report."""
    if (public := report.for_the_channel) and not public.in_card:
        queue_notice(table, home, public, [report.number] if report.number else [])


def sent_home(table: Table, home: int, report: Report) -> Report:
    """What is done from another channel still shows in the fight's own."""
    if home == table.caller.channel:
        return report
    announce(table, home, report)
    return report.as_private().replace(offers=[])


def has_fighting(table: Table) -> bool:
    return bool(table.all(Fight) or table.all(PendingAttack))


def arena_ref(channel: int) -> str:
    """For each entry that starts or ends a fight, so that undo cannot put two in one channel."""
    return f"arena/{channel}"


def not_fighting(table: Table) -> list[Character]:
    return [each for each in roster.in_play(table) if not table.find(Fighter, each.id)]


def has_just_left(table: Table, some: list[Character]) -> bool:
    """Whether this command took any of them out of a fight."""
    freed = {old.character for old, new in table.changed if isinstance(old, Fighter) and not new}
    return any(character.id in freed for character in some)


def turn_deadline(table: Table, order: Turns | Fight) -> int | None:
    return deadline_of(table, order.called_by, order.since + order.span if order.span else None)


async def remind_of_turn(
    table: Table, channel: int, wait: Wait, late: Sequence[Character], until: str
) -> None:
    """Tell the GM who has not taken a turn. `until` is what stops the reminders."""
    report = Report(
        title="Time is up for this turn",
        lines=[f"Still to act: {roster.names(late)}."],
        hints=[f"I remind the GM again, less and less often, until {until}."],
        call=f"Time is up, and {few_names(late)} did not take a turn",
        tone=Tone.MIXED,
        number=wait.number,
        # An NPC's turn is the GM's own, to take and not to skip.
        offers=[*wait.offers, *([] if all(each.npc for each in late) else wait.gm_offers)],
        pings=pings_for(table, wait.asked_by),
    )
    # A GM who was nudged about their NPCs' turn is not rung again a few hours later.
    is_first = table.now < (wait.deadline or 0) + (wait.remind_after or 0)
    await reminding.remind(table, channel, wait.number, report, once=is_first)


def copies_of(table: Table, npc: Character) -> list[int]:
    """Those that are in a fight now."""
    made = (pair for f in table.all(Fight) for pair in zip(f.copies, f.copy_names, strict=True))
    alike = (each for each, name in made if npc.npc and stem_of(name) == npc.name)
    return [each for each in alike if table.find(Fighter, each)]


def is_fighting(table: Table, character: Character) -> bool:
    return table.find(Fighter, character.id) is not None


def is_under_threat(table: Table, character: Character) -> bool:
    return character.id in under_threat(table)


def under_threat(table: Table) -> set[int]:
    """Those who are in a fight, or have an attack to answer."""
    attacked = {attack.target for attack in table.all(PendingAttack)}
    return attacked | {fighter.character for fighter in table.all(Fighter)}


def require_fights(table: Table) -> None:
    if not table.combat.has_fights:
        raise Refusal(
            f"{table.ruleset.title} has no fights. A roll settles one, as it does anything."
        )
