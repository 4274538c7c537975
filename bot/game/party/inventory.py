"""Items and Credits, held by a character or by the party, and moving them between holders."""

import re
from dataclasses import dataclass

from bot.game.core import controls, roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, tell
from bot.game.core.report import RefusalWithOffers, Report
from bot.game.core.table import Table
from bot.game.documents.belongings import MAX_ITEMS, PARTY, Inventory, Purse
from bot.game.documents.characters import Character
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.rules.model import MAX_COUNT
from bot.rules.text import NO_DETAIL, clean_name, clean_reason, exact, fold, pick, tidy, unaccented

_PARTY_WORDS = ("party", "the party", "hold", "the hold", "purse", "the purse", "party purse")
# "3x rope", "rope x3" and "Rope × 3". A bare number may be part of a name: "10 foot pole".
_WITH_COUNT = re.compile(r"(\d{1,9}) ?[x×] (.+)|(.+) [x×] ?(\d[\d,]{0,12})", re.IGNORECASE)
# A size and not a count: "4 x 4 truck" or "plank 2 x 4", but not "2 x 10 foot pole".
_SIZE = re.compile(
    r"(?i)\b\d+ x \d+\b(?![ -]?(?:f[eo]{2}t|ft|inch|in|[cm]?m|met[er]{2}|kg|lb)s?\b)"
)


@dataclass(frozen=True)
class Holder:
    """A character, or with none, the party."""

    table: Table
    character: Character | None

    @property
    def id(self) -> int:
        return self.character.id if self.character else PARTY

    @property
    def name(self) -> str:
        return self.character.name if self.character else "the party"

    @property
    def subject(self) -> str:
        """The name at the start of a sentence."""
        return self.character.name if self.character else "The party"

    @property
    def npc(self) -> bool:
        return bool(self.character and self.character.npc)

    @property
    def inventory(self) -> Inventory:
        return self.table.find(Inventory, self.id) or Inventory(holder=self.id)

    @property
    def credits(self) -> int:
        if self.character is None:
            return self.table.one(Purse).credits
        return self.table.character(self.id).sheet.credits

    def stock(self, item: str, change: int) -> str:
        """Change the count of an item, and say how many that leaves."""
        items = self.inventory.items
        item = next((name for name in items if fold(name) == fold(item)), item)
        count = items.get(item, 0) + change
        if count < 0:
            raise Refusal(f"{self.subject} has only {items[item]:,} of {item}.")
        if count > MAX_COUNT or (item not in items and len(items) >= MAX_ITEMS):
            raise Refusal(
                f"{self.subject} can hold {MAX_ITEMS} kinds of item, and {MAX_COUNT:,} of each."
                " Make room with /item remove."
            )
        kept = {name: n for name, n in (items | {item: count}).items() if n}
        self.table.save(self.inventory.replace(items=kept))
        return f"{self.subject} now has {count:,}"

    def credit(self, change: int) -> str:
        balance = self.credits + change
        if balance < 0:
            raise Refusal(
                f"That takes {counted(-change, 'Credit')}, and {self.name} has {self.credits}."
            )
        if self.character is None:
            self.table.save(self.table.one(Purse).replace(credits=balance))
        else:
            character = self.table.character(self.id)
            self.table.play(character, character.sheet.replace(credits=balance))
        return f"{self.subject} now has {counted(balance, 'Credit')}"


def holder_named(table: Table, query: str | None, *, retired: bool = False) -> Holder:
    """A retired character is found for a GM, and with `retired` for anyone."""
    if fold(query or "") in _PARTY_WORDS and not roster.exactly(table, query or ""):
        return Holder(table, None)
    return Holder(table, roster.named(table, query, retired=retired or table.is_gm))


def _controlled(table: Table, query: str | None) -> Holder:
    """A holder whose things the caller may use. A GM with no character defaults to the party."""
    playing = roster.active(table) is not None
    holder = holder_named(table, query or (None if playing or not table.is_gm else "party"))
    if holder.character:
        roster.require_control(table, holder.character)
    elif not playing:
        table.require_gm("use the party's things without a character in it")
    return holder


def _counted_item(holder: Holder, text: str, quantity: int | None) -> tuple[str, int]:
    """An item's name, as the holder has it if they do, and how many are meant."""
    if quantity is not None and quantity < 1:
        raise Refusal("The quantity is at least 1.")
    items = holder.inventory.items
    # A pasted suggestion shows the count that is held: "Rope (3)".
    names = {f"{name} ({count:,})": name for name, count in items.items()} | {n: n for n in items}
    if held := exact(text, names, NO_DETAIL):
        return held, quantity or 1
    found = None if quantity else _WITH_COUNT.fullmatch(tidy(text))
    if found is None:
        return text, quantity or 1
    name = found[2] or found[3]
    size = _SIZE.search(found[0])
    count_is_a_size = size and (size.start() == 0 if found[1] else size.end() == found.end())
    if count_is_a_size and not exact(name, names, NO_DETAIL):
        return text, 1
    return _counted_item(holder, name, int((found[1] or found[4]).replace(",", "")))


def _held_item(holder: Holder, text: str) -> str:
    """It asks before taking "rope" for a rope ladder, or another holder's "key" for a keyboard."""
    table, items = holder.table, {name: name for name in holder.inventory.items}
    npcs = {character.id for character in table.all(Character) if character.npc}
    seen = [each for each in table.all(Inventory) if table.is_gm or each.holder not in npcs]
    others = [name for each in seen for name in each.items]
    if any(_has_words(name, text) for name in items):
        others.append(text)
    noun, advice = f"item with {holder.name}", "/item list shows what is there."
    return pick(text, items, noun, advice, detail=NO_DETAIL, others=others)


def _has_words(name: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(unaccented(words))}(?!\w)", unaccented(name)))


def amount_of(item: str, count: int) -> str:
    return item if count == 1 else f"{item} × {count:,}"


async def add(
    table: Table, item: str, quantity: int | None = None, query: str | None = None, price: int = 0
) -> Report:
    holder = _controlled(table, query)
    item, count = _counted_item(holder, item, quantity)
    if price < 0:
        raise Refusal("A price is 0 or more.")
    name = clean_name(item, "item's name")
    paid = [holder.credit(-price)] if price else []
    goods = amount_of(name, count)
    title = f"buys {goods} for {counted(price, 'Credit')}" if price else f"gains {goods}"
    return _tell(table, holder, title, [holder.stock(name, count), *paid])


async def remove(
    table: Table, item: str, quantity: int | None = None, query: str | None = None
) -> Report:
    holder = _controlled(table, query)
    item, count = _counted_item(holder, item, quantity)
    name = _held_item(holder, item)
    title = f"parts with {amount_of(name, count)}"
    return _tell(table, holder, title, [holder.stock(name, -count)])


async def give(
    table: Table, item: str, to: str, quantity: int | None = None, query: str | None = None
) -> Report:
    giver, taker = _parties(table, query, to)
    item, count = _counted_item(giver, item, quantity)
    name = _held_item(giver, item)
    balances = [giver.stock(name, -count), taker.stock(name, count)]
    return _tell(table, giver, f"gives {amount_of(name, count)} to {taker.name}", balances, taker)


async def pay(
    table: Table, to: str, amount: int, query: str | None = None, reason: str | None = None
) -> Report:
    giver, taker = _parties(table, query, to)
    if amount < 1:
        raise Refusal("Pay at least 1 Credit.")
    balances = [giver.credit(-amount), taker.credit(amount)]
    title = f"pays {counted(amount, 'Credit')} to {taker.name}"
    return _tell(table, giver, title, balances, taker, clean_reason(reason))


def _parties(table: Table, query: str | None, to: str) -> tuple[Holder, Holder]:
    giver, taker = _controlled(table, query), holder_named(table, to)
    if giver.id == taker.id:
        raise Refusal(f"That is from {giver.name} to {giver.name}. Name someone else.")
    character = giver.character
    if character and not character.may_give:
        if not table.is_gm:
            raise RefusalWithOffers(
                f"{character.name} is not your first character, so giving away Credits or items"
                " needs a GM's approval, once.",
                controls.ask_to_give(character.id).button("Ask a GM", "main"),
            )
        table.require_gm("give for a character who has not been approved")
    return giver, taker


def _tell(
    table: Table,
    holder: Holder,
    title: str,
    balances: list[str],
    taker: Holder | None = None,
    reason: str = "",
) -> Report:
    """What an NPC holds is the GMs' secret, even when what it hands over is not."""
    sides = [holder, taker or holder]
    characters = list({h.id: h.character for h in sides if h.character}.values())
    secret = all(side.npc for side in sides)
    report = tell(
        table,
        EntryKind.ITEM,
        f"{holder.subject} {title}",
        reason and f"“{reason}”",
        about=characters,
        named=False,
        secret=secret,
        tone=Tone.FAIR,
        notes=[
            f"{line}."
            for line, side in zip(balances, sides, strict=False)
            if secret or not side.npc
        ],
        acted=roster.taking_part(holder.character) if holder.character else (),
    )
    recipient = taker.character if taker else None
    return report.replace(pings=owners(recipient)) if recipient else report
