"""The rule for who may read an entry covers what that entry did to a sheet.

Each entry in a closed channel adds its changes to the character's `Veil`. Whoever may not read that
channel is shown the sheet less those changes.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from bot.game.core import remembering
from bot.game.core.documents import veils
from bot.game.core.documents.base import Document
from bot.game.core.documents.campaign import ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.documents.veils import Seen, Tally, Veil
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.net_changes import Written
from bot.rules.sheet import Sheet

if TYPE_CHECKING:
    from bot.game.core.table import Table

# A build, new rules and a pack are no part of the story, wherever they were typed.
_NEVER_VEILED = (EntryKind.CHARACTER, EntryKind.CAMPAIGN, EntryKind.PREP)


def note(table: "Table", written: Written, kind: str, channel: int) -> None:
    """Save the veils that these changes alter. An undo puts veils back like anything else."""
    closed = None if kind in _NEVER_VEILED or table.was_open(channel) else channel
    for before, after in written.values() if kind != EntryKind.UNDO else ():
        if not isinstance(document := after or before, Character | Inventory):
            continue
        character, veil = table.find(Character, document.key), table.find(Veil, document.key)
        if character is None or character.npc or not (veil or closed):
            continue
        veil = veil or Veil(character=character.id)
        now = table.find(type(document), document.key)  # one that was only touched has no `after`
        changes, had, has = veil.by_tally, _tallies(before), _tallies(now)
        for tally in (each for each in had.keys() | has.keys() if had[each] != has[each]):
            by_channel = changes.get(tally, {})
            changes[tally] = _moved(tally, by_channel, closed, has[tally] - had[tally], has[tally])
        if (changed := veil.holding(changes)) != veil:
            table.save(changed)


def _tallies(document: Document | None) -> Counter[Tally]:
    if isinstance(document, Character):
        return veils.sheet_tallies(document.sheet)
    return veils.inventory_tallies(document) if isinstance(document, Inventory) else Counter()


def _moved(
    tally: Tally, by_channel: dict[int, int], closed: int | None, change: int, total: int
) -> dict[int, int]:
    if closed is None and tally[0] == veils.LEVELS:
        return {}  # its card names the level
    if closed is not None and (change > 0 or tally[0] in veils.COUNTED):
        by_channel[closed] = by_channel.get(closed, 0) + change
    # Whoever spends more than they were known to have has shown that much.
    shown = sum(by_channel.values()) - total
    for channel in sorted(by_channel, key=lambda each: each != closed):
        share = max(0, min(shown, by_channel[channel]))
        by_channel[channel] -= share
        shown -= share
    return by_channel if total or sum(by_channel.values()) else {}


def _hidden(
    table: "Table", character: Character, is_closed: Callable[[int], bool]
) -> dict[Tally, int]:
    veil = table.find(Veil, character.id)
    return veil.hidden(cache(is_closed)) if veil and not character.npc else {}


def _whole(table: "Table", character: Character) -> Seen:
    return Seen(character, table.find(Inventory, character.id) or Inventory(holder=character.id))


def _seen(table: "Table", character: Character, is_closed: Callable[[int], bool]) -> Seen:
    return _whole(table, character).without(_hidden(table, character, is_closed))


def seen(table: "Table", character: Character) -> Seen:
    """As the caller knows them. Their own player and the GMs know all."""
    if table.for_everyone:
        return seen_in(table, character, table.caller.channel)
    if character.owner == table.caller.user or table.is_gm:
        return _whole(table, character)
    return _seen(table, character, lambda channel: channel not in table.reader.channels)


def seen_in(table: "Table", character: Character, channel: int) -> Seen:
    """As everyone in a channel knows them."""
    here = table.find(ChannelInfo, channel)

    def is_closed(other: int) -> bool:
        place = table.find(ChannelInfo, other)
        if other == channel or (place and place.was_open):
            return False
        if place is None or here is None or here.was_open:
            return True
        is_alongside = place.parent == here.parent and not place.private
        return not (is_alongside or remembering.reaches_all(table, other))

    return _seen(table, character, is_closed)


def may_say(table: "Table", character: Character, figure: Callable[[Sheet], object]) -> bool:
    """Whether a card in the caller's channel can give this total away."""
    known = seen_in(table, character, table.caller.channel).character
    return figure(known.sheet) == figure(character.sheet)


def seen_by_all(table: "Table", character: Character) -> Seen:
    return _whole(table, character).without(kept_from_some(table, character))


def kept_from_some(table: "Table", character: Character) -> dict[Tally, int]:
    """What they gained and lost where not every player has been."""

    def is_closed(channel: int) -> bool:
        return not (table.find(ChannelInfo, channel) and remembering.reaches_all(table, channel))

    return _hidden(table, character, is_closed)
