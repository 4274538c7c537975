"""Starting a fight, and changing who is in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.common.errors import Ambiguous, Refusal, Remedy
from bot.common.text import fold, quoted, split_list
from bot.game.characters import copies
from bot.game.characters.copies import stem_of
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import ending, lineup, moves, rounds, tags
from bot.game.fights.documents import MAX_COPIES, MAX_FIGHTERS, MAX_FIGHTS, Fight, Fighter
from bot.game.waits import waiting
from bot.rules.board import Board, read_board

# "Raider x3", "3 x Raider" and "3 Raiders". A number after a name is part of it: "Raider 3".
_COUNTED = re.compile(r"(?i)(.+?) ?[x×*] ?(\d{1,9})|(\d{1,9}) ?(?:[x×*] )? ?(.+)")

_Group = list[Character]  # they share a place in a fixed order


@dataclass(frozen=True, kw_only=True)
class Sides:
    foes: str
    who: str | None = None
    board: str | None = None
    fixed: bool = False
    foes_first: bool = False
    deadline: str | None = None


async def start(table: Table, order: Sides) -> Report:
    table.require_gm("start a fight")
    lineup.require_fights(table)
    table.require_posting()
    if await lineup.in_this_channel(table):
        raise Refusal(
            "This channel has a fight already. Add to it or end it, or start the second in"
            " another channel or a thread.",
            Remedy.FIGHT,
        )
    if len(table.all(Fight)) >= MAX_FIGHTS:
        raise Refusal(
            f"{MAX_FIGHTS} fights are running, which is the limit. See /waiting.", Remedy.WAITING
        )
    fight = Fight(
        number=table.next_number,
        called_by=table.next_number,
        fixed=order.fixed,
        foes_first=order.foes_first,
        span=waiting.span_for(table, order.deadline),
        since=table.now,
        asked_by=table.caller.user,
        board=_new_board(table, order.board),
    )
    fight, foes = _gather(table, fight, order.foes)
    fight, party = _gather(table, fight, order.who) if order.who else (fight, _party(table, foes))
    for side in (party, foes):
        if all(lineup.is_down(table, character) for group in side for character in group):
            raise Refusal("Each side needs someone who is still standing.")
    sides = [(party, False), (foes, True)][:: -1 if order.foes_first else 1]
    initiative = _enlist(
        table, fight, [(group, is_foe) for groups, is_foe in sides for group in groups]
    )
    table.save(fight)
    table.touch(lineup.arena_ref(table.caller.channel))
    news = f"A fight begins: {_names(party)} against {_names(foes)}"
    report = rounds.call(table, fight, news, initiative, rolled=bool(initiative))
    everyone = lineup.characters(lineup.of(table, fight))
    return report.replace(warning=waiting.may_miss_the_call(table, everyone))


def _names(groups: Sequence[_Group]) -> str:
    return roster.names(character for group in groups for character in group)


def _new_board(table: Table, text: str | None) -> Board | None:
    plate = read_board(text or "")
    if plate and not table.combat.has_board:
        raise Refusal(f"{table.ruleset.title} has no board. Leave that option out.")
    return plate


def _party(table: Table, foes: Sequence[_Group]) -> list[_Group]:
    """All who are not on the other side, dead, or fighting somewhere else."""
    others = {character.id for group in foes for character in group}
    present = waiting.named_or_present(table, None) if roster.party(table) else []
    free = [c for c in present if not (c.id in others or c.dead or table.find(Fighter, c.id))]
    if not free:
        raise Refusal("Nobody in the party is free to fight. Name a side in the who option.")
    return [[character] for character in free]


def _gather(table: Table, fight: Fight, text: str) -> tuple[Fight, list[_Group]]:
    """Those whom the text names, with any copies made."""
    groups: list[_Group] = []
    for part in [text] if roster.exactly(table, text) else _parts(table, text):
        found = None if roster.exactly(table, part) else _COUNTED.fullmatch(part)
        if found is None:
            groups += [[character] for character in _named(table, part)]
            continue
        count = int(found[2] or found[3])
        if not 1 <= count <= min(MAX_FIGHTERS, MAX_COPIES - len(fight.copies)):
            raise Refusal(
                f"A fight holds {MAX_FIGHTERS} fighters, and makes {MAX_COPIES} copies in all."
            )
        pattern, *_ = _named(table, _singular(table, found[1] or found[4]))
        if lineup.is_down(table, pattern):
            raise Refusal(
                f"{pattern.name} is {lineup.state_of(table, pattern)}, and copies of them would be"
                " too. Heal them first, or copy someone else."
            )
        if pattern.id in fight.copies:  # a copy of Orc 1 is Orc 2
            pattern = pattern.replace(name=stem_of(pattern.name) or pattern.name)
        made = copies.numbered(table, pattern, count)
        groups.append(made)
        fight = fight.replace(
            copies=[*fight.copies, *(each.id for each in made)],
            copy_names=[*fight.copy_names, *(each.name for each in made)],
        )
    if not groups:
        raise Refusal("That names nobody. Write it like this: Raider x3, Captain")
    return fight, groups


def _parts(table: Table, text: str) -> list[str]:
    return [
        name
        for part in split_list(text)
        for name in ([part] if roster.exactly(table, part) else re.split(r"(?i) (?:and|&) ", part))
    ]


def _singular(table: Table, name: str) -> str:
    names = [] if roster.exactly(table, name) else [each.name for each in roster.in_play(table)]
    return next((each for each in names if fold(name) in copies.plurals_of(fold(each))), name)


def _named(table: Table, name: str) -> list[Character]:
    try:
        return roster.several(table, name)
    except Ambiguous:
        raise
    except Refusal:
        if roster.exactly(table, name) or roster.MENTION.fullmatch(name):
            raise
        raise Refusal(
            f"There is nobody called {quoted(name)}. A foe is an NPC: make one first, under Prepare"
            f" in /play or with {table.ruleset.commands['create']} npc:True.",
            Remedy.NEW_NPC,
        ) from None


def _enlist(table: Table, fight: Fight, groups: Sequence[tuple[_Group, bool]]) -> str:
    """Returns a line on their initiative, if that was rolled."""
    present = [fighter for fighter, _ in lineup.of(table, fight)]
    if len(present) + sum(len(group) for group, _ in groups) > MAX_FIGHTERS:
        raise Refusal(f"A fight holds {MAX_FIGHTERS} fighters. Take some out with /fight remove.")
    joining = [character for group, _ in groups for character in group]
    for character in joining:
        if joining.count(character) > 1 or table.find(Fighter, character.id):
            raise Refusal(f"{character.name} is named twice, or is in a fight already.")
    rolls = [
        table.combat.initiative(g[0].sheet, table.dice) if fight.fixed else None for g, _ in groups
    ]
    ranked = sorted(zip(rolls, groups, strict=True), key=lambda pair: pair[0] or (), reverse=True)
    last = max((fighter.rank for fighter in present), default=-1)
    for place, (_, (group, is_foe)) in enumerate(ranked, last + 1):
        rank = (
            _rank_of_kin(table, fight, group[0], is_foe, place)
            if fight.fixed
            else int(is_foe != fight.foes_first)
        )
        for character in group:
            if (sheet := character.sheet.in_new_round()) != character.sheet:
                table.save(character.replace(sheet=sheet))
            table.save(_fighter(table, fight, character, rank, is_foe=is_foe))
    _line_up(table, fight)
    totals = [f"{_called(group)} {roll[0]}" for roll, (group, _) in ranked if roll]
    return f"Initiative: {', '.join(totals)}" if totals else ""


def _fighter(
    table: Table, fight: Fight, character: Character, rank: int, *, is_foe: bool
) -> Fighter:
    tag = tags.for_name(character.name, {c.name: f.tag for f, c in lineup.of(table, fight)})
    return Fighter(character=character.id, fight=fight.number, is_foe=is_foe, rank=rank, tag=tag)


def enlist_summoned(table: Table, creature: Character, summoner: Character) -> None:
    """Beside its summoner, whose turn it shares. It leaves with the fight, as a copy does."""
    fight, own = lineup.place_of(table, summoner)
    if len(lineup.of(table, fight)) >= MAX_FIGHTERS or len(fight.copies) >= MAX_COPIES:
        raise Refusal(f"A fight holds {MAX_FIGHTERS} fighters, and makes {MAX_COPIES} in all.")
    fighter = _fighter(table, fight, creature, own.rank, is_foe=own.is_foe)
    if fight.board and own.spot:
        spot = fight.board.ground().nearest_free(own.spot, moves.taken(table, fight))
        fighter = fighter.replace(spot=spot)
    table.save(
        fighter.replace(summoner=summoner.id),
        fight.replace(
            copies=[*fight.copies, creature.id], copy_names=[*fight.copy_names, creature.name]
        ),
    )


def _called(group: _Group) -> str:
    return f"{stem_of(group[0].name)} × {len(group)}:" if group[1:] else group[0].name


def _rank_of_kin(
    table: Table, fight: Fight, joiner: Character, is_foe: bool, otherwise: int
) -> int:
    """A copy takes its turn with any earlier copies of the same NPC."""
    copied = (
        each
        for each in lineup.of(table, fight)
        if {each.character.id, joiner.id} <= set(fight.copies)
    )
    kin = (f for f, c in copied if f.is_foe == is_foe and stem_of(c.name) == stem_of(joiner.name))
    return next((each.rank for each in kin), otherwise)


def _line_up(table: Table, fight: Fight) -> None:
    """The foes stand toward the top of a board, and the party toward the bottom."""
    for is_foe in (False, True) if fight.board else ():
        side = [f for f, _ in lineup.of(table, fight) if f.is_foe == is_foe and not f.spot]
        ground, taken = moves.board_of(fight).ground(), moves.taken(table, fight)
        spots = ground.line_up(len(side), top=is_foe, taken=taken)
        table.save(*(each.replace(spot=spot) for each, spot in zip(side, spots, strict=True)))


async def add(
    table: Table, foes: str | None, who: str | None = None, number: int | None = None
) -> Report:
    fight = await lineup.for_gm(table, number, "add to a fight")
    if not (foes or who):
        raise Refusal("Name some foes, or in the who option some who join the party.")
    groups = []
    for text, is_foe in ((who, False), (foes, True)):
        if text:
            fight, found = _gather(table, fight, text)
            groups += [(group, is_foe) for group in found]
    initiative = _enlist(table, fight, groups)
    table.save(fight)
    joining = [character for group, _ in groups for character in group]
    title = f"{roster.names(joining)} {'joins' if len(joining) == 1 else 'join'} the fight"
    home = await lineup.home_of(table, fight)
    report = _record(table, title, joining, home, initiative)
    up = [character for character in lineup.awaited(table, fight) if character in joining]
    return lineup.sent_home(table, home, rounds.calling(table, fight, up, report))


async def remove(table: Table, who: str, number: int | None = None) -> Report:
    fight = await lineup.for_gm(table, number, "take someone out of a fight")
    names = [who] if roster.exactly(table, who) else _parts(table, who)
    leaving = list({c.id: c for c in (lineup.fellow(table, fight, n) for n in names)}.values())
    if not leaving:
        raise Refusal("That names nobody. Give a fighter, or several with commas.")
    table.save(await ending.dismiss(table, fight, leaving))
    title = f"{roster.names(leaving)} {'leaves' if len(leaving) == 1 else 'leave'} the fight"
    home = await lineup.home_of(table, fight)
    return lineup.sent_home(table, home, _record(table, title, leaving, home))


def _record(
    table: Table, title: str, about: Sequence[Character], home: int, initiative: str = ""
) -> Report:
    return record_and_report(
        table,
        EntryKind.FIGHT,
        title,
        initiative,
        about=about,
        named=False,
        secret=False,
        channel=home,
        rolled=bool(initiative),
    )
