"""Items and Credits, held by a character or by the party, and moving them between holders."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.common.display import Tone, listed
from bot.common.errors import Refusal, Remedy
from bot.common.scripts import is_unspaced, joined_forms
from bot.common.text import NO_DETAIL, clean_name, clean_reason, exact, fold, pick, tidy, unaccented
from bot.game.core import admission, roster
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import ClaimedItem
from bot.game.core.documents.items import MAX_ITEM_TEXT
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice, record_and_report
from bot.game.core.report import RefusalWithButtons, Report, TooLate
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.items import approvals
from bot.game.items.holders import Holder, Lot
from bot.rules.arms import MAX_ARMOUR, Arms, read_damage, sounds_ranged

_PARTY_WORDS = ("party", "the party", "hold", "the hold", "purse", "the purse", "party purse")
# "3x rope", "rope x3" and "Rope × 3". A bare number may be part of a name: "10 foot pole".
_WITH_COUNT = re.compile(r"(\d{1,9}) ?[x×] (.+)|(.+) [x×] ?(\d[\d,]{0,12})", re.IGNORECASE)
# A size and not a count: "4 x 4 truck" or "plank 2 x 4", but not "2 x 10 foot pole".
_SIZE = re.compile(
    r"(?i)\b\d+ x \d+\b(?![ -]?(?:f[eo]{2}t|ft|inch|in|[cm]?m|met[er]{2}|kg|lb)s?\b)"
)


@dataclass(frozen=True, kw_only=True)
class Description:
    """What an item is, as it was typed."""

    damage: str | None = None
    armour: int | None = None
    skill: str | None = None
    ranged: bool | None = None
    text: str | None = None

    def over(self, old: Arms | None) -> "Description":
        """What was not typed stays as it was."""
        typed = replace(self, armour=old.armour) if old and self.armour is None else self
        if not (old and old.damage) or typed.damage == "":
            return typed
        damage, skill = typed.damage or old.damage, typed.skill or old.skill
        is_kept = typed.ranged is None and (old.ranged or not self.damage)
        ranged = old.ranged if is_kept else typed.ranged
        return replace(typed, damage=damage, skill=skill, ranged=ranged)


def holder_named(table: Table, query: str | None, *, retired: bool = False) -> Holder:
    """A retired character is found for a GM, and with `retired` for anyone."""
    if fold(query or "") in _PARTY_WORDS and not roster.exactly(table, query or ""):
        return Holder(table, None)
    return Holder(table, roster.named(table, query, retired=retired or table.is_gm))


def controlled_holder(table: Table, query: str | None) -> Holder:
    """A holder whose things the caller may use. A GM with no character defaults to the party."""
    playing = roster.active(table) is not None
    if not admission.may_walk_in(table):
        admission.require_seat(table)
    holder = holder_named(table, query or (None if playing or not table.is_gm else "party"))
    if holder.character:
        roster.require_control(table, holder.character)
    elif not playing:
        table.require_gm("use the party's things without a character in it")
    return holder


def with_count(items: Mapping[str, int], text: str, quantity: int | None) -> tuple[str, int]:
    """An item's name, as `items` has it if they do, and how many are meant."""
    if quantity is not None and quantity < 1:
        raise Refusal("The quantity is at least 1.")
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
    return with_count(items, name, int((found[1] or found[4]).replace(",", "")))


def _held_item(holder: Holder, text: str) -> str:
    noun, advice = f"item with {holder.name}", "/item list shows what is there."
    return item_among(holder.table, holder.things, text, noun, advice)


def item_among(table: Table, names: Iterable[str], text: str, noun: str, advice: str) -> str:
    """It asks before taking "rope" for a rope ladder, or another holder's "key" for a keyboard."""
    items = {name: name for name in names}
    holders = (None, *(each for each in table.all(Character) if table.is_gm or not each.npc))
    others = [name for each in holders for name in Holder(table, each).as_seen().inventory.items]
    if any(_has_words(name, text) for name in items):
        others.append(text)
    return pick(text, items, noun, advice, Remedy.ITEMS, detail=NO_DETAIL, others=others)


def _has_words(name: str, words: str) -> bool:
    wanted, plain = unaccented(words), unaccented(name)
    if is_unspaced(wanted):
        return wanted in plain
    forms = "|".join(map(re.escape, [wanted, *joined_forms(wanted)]))
    return bool(re.search(rf"(?<!\w)(?:{forms})(?!\w)", plain))


def amount_of(item: str, count: int) -> str:
    return str(Lot(item, count))


async def add(
    table: Table,
    item: str,
    quantity: int | None = None,
    query: str | None = None,
    price: int = 0,
    description: Description | None = None,
) -> Report:
    """Describing an item that is held already, with no quantity or price, adds none."""
    holder, description = controlled_holder(table, query), description or Description()
    name, count = with_count(holder.things, item, quantity)
    if price < 0:
        raise Refusal("A price is 0 or more.")
    name = clean_name(name, "item's name")
    had, is_gm = holder.lot(holder.spelling(name)), table.is_gm
    may_describe = had.count and not (quantity or price) and count == 1
    if may_describe and replace(description, text=None) != Description():
        description = description.over(had.arms)
    arms = arms_of(holder, name, description)
    text = clean_name(description.text, "text", MAX_ITEM_TEXT) if description.text else ""
    if is_gm and arms:
        table.require_gm("arm a character")
    if may_describe and (arms or text):
        described = replace(had, text=text or had.text)
        holder.store(replace(described, arms=arms, unapproved=0) if is_gm and arms else described)
        name, title, balances = had.name, f"describes {had.name}", []
    else:
        paid = [holder.credit(-price)] if price else []
        lot = Lot(name, count, 0 if is_gm else count, arms if is_gm else None, text)
        name = holder.put(lot)
        title = f"buys {lot} for {table.ruleset.cash(price)}" if price else f"gains {lot}"
        balances = [holder.has(name), *paid]
    details = [str(arms)[:1].upper() + str(arms)[1:] if arms else "", text]
    report = _record(table, holder, title, balances, details=details)
    if is_gm or not (arms or table.combat.needs_approval(name)):
        return report
    wanted = ClaimedItem(name=name, count=holder.lot(name).count, arms=arms)
    claim = approvals.ask_for(holder, wanted)
    queue_notice(table, table.caller.channel, claim, [table.next_number - 1])
    return report.replace(hints=["It counts once a GM has approved it."])


def arms_of(holder: Holder, item: str, typed: Description) -> Arms | None:
    table, damage = holder.table, read_damage(typed.damage) if typed.damage else ""
    if (typed.skill or typed.ranged) and not damage:
        raise Refusal("Only a weapon has a skill or a range. Give its damage too, such as 2d6.")
    if not 0 <= (armour := typed.armour or 0) <= MAX_ARMOUR:
        raise Refusal(f"Armour is 0 to {MAX_ARMOUR}.")
    if not (damage or armour):
        return None
    game = table.ruleset
    if not table.combat.has_items_as_arms:
        raise Refusal(
            f"In {game.title}, weapons and armour are gear. Use {game.commands['bonus']}."
        )
    known = holder.character.sheet.levels() if holder.character else roster.party_skills(table)
    skill = game.challenge(typed.skill, None, None, known).skill if typed.skill else None
    shoots = sounds_ranged(item, skill or "") if typed.ranged is None else typed.ranged
    ranged = shoots and bool(damage) and table.combat.has_ranged_weapons
    return Arms(damage=damage, armour=armour, skill=skill, ranged=ranged)


async def remove(
    table: Table, item: str, quantity: int | None = None, query: str | None = None
) -> Report:
    holder = controlled_holder(table, query)
    item, count = with_count(holder.things, item, quantity)
    name = _held_item(holder, item)
    title = f"parts with {amount_of(name, count)}"
    return _record(table, holder, title, [holder.stock(name, -count)])


async def give(
    table: Table, item: str, to: str, quantity: int | None = None, query: str | None = None
) -> Report:
    giver, taker = _parties(table, query, to)
    item, count = with_count(giver.things, item, quantity)
    name = _held_item(giver, item)
    received = taker.put(giver.take(name, count))
    balances = [giver.has(name), taker.has(received)]
    return _record(table, giver, f"gives {amount_of(name, count)} to {taker.name}", balances, taker)


async def pay(
    table: Table, to: str, amount: int, query: str | None = None, reason: str | None = None
) -> Report:
    giver, taker = _parties(table, query, to)
    if amount < 1:
        raise Refusal(f"Pay at least {table.ruleset.cash(1)}.")
    balances = [giver.credit(-amount), taker.credit(amount)]
    title = f"pays {table.ruleset.cash(amount)} to {taker.name}"
    return _record(table, giver, title, balances, taker, clean_reason(reason))


@button("gather", spends="button")
async def gather(table: Table, query: Handle) -> Report:
    """Move all that a dead character had to the party's hold and purse."""
    if not roster.named(table, query, retired=True).dead:
        raise Refusal("Only the things of the dead can be gathered. Use /item give.", Remedy.ITEMS)
    body, party = _parties(table, query, "party")
    lots = [body.take(name, count) for name, count in body.things.items()]
    found = [str(replace(lot, name=party.put(lot))) for lot in lots]
    if credits_left := body.credits:
        body.credit(-credits_left)
        party.credit(credits_left)
        found.append(table.ruleset.cash(credits_left))
    if not found:
        raise TooLate(f"{body.name} has nothing left.")
    return _record(table, party, f"gathers {body.name}'s things", [], body, details=[listed(found)])


def _bereft(table: Table, query: str | None) -> Holder | None:
    """A player's dead character, whose things anyone in the party may hand on."""
    if not (query and roster.active(table)) or not any(c.dead for c in roster.known(table)):
        return None
    with suppress(Refusal):
        if (character := roster.named(table, query, retired=True)).dead and not character.npc:
            return Holder(table, character)
    return None


def _parties(table: Table, query: str | None, to: str) -> tuple[Holder, Holder]:
    giver, taker = _bereft(table, query) or controlled_holder(table, query), holder_named(table, to)
    if giver.id == taker.id:
        raise Refusal(f"That is from {giver.name} to {giver.name}. Name someone else.")
    require_may_give(giver)
    return giver, taker


def require_may_give(giver: Holder) -> None:
    table, character = giver.table, giver.character
    if character and not character.may_give:
        if not table.is_gm:
            is_unsure = table.one(Bookkeeping).forgot_a_giver
            raise RefusalWithButtons(
                f"{character.name} {'may not be' if is_unsure else 'is not'} your first character,"
                " so giving away"
                f" {table.ruleset.money} or items needs a GM's approval, once.",
                approvals.ask_to_give.to(character.id).button("Ask a GM", "main"),
            )
        table.require_gm("give for a character who has not been approved")


def _record(
    table: Table,
    holder: Holder,
    title: str,
    balances: list[str],
    taker: Holder | None = None,
    reason: str = "",
    details: Sequence[str] = (),
) -> Report:
    """What an NPC holds is the GMs' secret, even when what it hands over is not."""
    sides = [holder, taker or holder]
    characters = list({h.id: h.character for h in sides if h.character}.values())
    secret = all(side.npc for side in sides)
    return record_and_report(
        table,
        EntryKind.ITEM,
        f"{holder.subject} {title}",
        reason and f"“{reason}”",
        *details,
        about=characters,
        named=False,
        secret=secret,
        tone=Tone.FAIR,
        notes=[line for line, side in zip(balances, sides, strict=False) if secret or not side.npc],
        acted=roster.taking_part(holder.character) if holder.character else (),
    )
