"""Comparing a pack with a campaign, and saving what it adds or replaces."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from bot.common.display import counted, listed
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.characters import creation
from bot.game.core import limits
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.table import Table
from bot.game.items.holders import Holder
from bot.game.prep import places, tables
from bot.game.prep.by_name import some_of
from bot.game.prep.documents import Clock, LoadedPack, PartyPosition, Place, RandomTable, Route
from bot.game.prep.pack_file import Unpacked
from bot.game.prep.pack_model import PackNote
from bot.game.prep.pack_plans import Plan, PlannedNpc, Planner, Prepared
from bot.game.story import handouts
from bot.game.story.documents import Note, Picture, Premise

_NOUNS = {"location": "place"}


@dataclass
class Loading:
    """What a pack would change in a campaign, and then what it has changed."""

    table: Table
    unpacked: Unpacked
    plan: Plan
    author: int
    new: list[str] = field(default_factory=list)  # the noun for each
    clashes: list[str] = field(default_factory=list)  # each has its name here, and differs
    alike: int = 0
    npcs: list[Character] = field(default_factory=list)

    @classmethod
    async def of(cls, table: Table, unpacked: Unpacked, npcs: bool, author: int) -> "Loading":
        loading = cls(table, unpacked, await Planner(table, unpacked, author).plan(npcs), author)
        await loading._go_through(adding=False, replacing=False)
        return loading

    @property
    def is_repeat(self) -> bool:
        """Then the party has had its cargo and purse already."""
        name, is_all_here = self.unpacked.pack.name, bool(self.alike or self.clashes)
        if "name" in self.unpacked.pack.model_fields_set and self.table.find(
            LoadedPack, fold(name)
        ):
            return True
        return is_all_here and (not self.new or fold(name) == fold(self.table.campaign.name))

    @property
    def cargo(self) -> str:
        """Its hold and purse, in words."""
        purse = self.unpacked.pack.purse
        return some_of(
            [*map(str, self.plan.hold), *([self.table.ruleset.cash(purse)] if purse else [])]
        )

    @property
    def has_same_cargo(self) -> bool:
        """Whether the party has just what the pack would give it."""
        party, purse = Holder(self.table, None), self.unpacked.pack.purse
        counts = (party.count_of(lot.name) == lot.count for lot in self.plan.hold)
        return all(counts) and purse in (0, party.credits)

    @property
    def name(self) -> str:
        """For the middle of a sentence."""
        pack = self.unpacked.pack
        return pack.name if "name" in pack.model_fields_set else "that pack"

    async def apply(self, replacing: bool, with_cargo: bool | None = None) -> list[str]:
        """Save it all, for the caller to journal. Returns what every player may know of it."""
        table, pack = self.table, self.unpacked.pack
        with_cargo = not self.is_repeat if with_cargo is None else with_cargo
        await self._go_through(adding=True, replacing=replacing)
        news = []
        if pack.premise and not table.find(Premise):
            table.save(Premise(text=pack.premise, author=self.author))
        if (start := self.plan.start) and not places.is_on_the_map(table):
            table.save(PartyPosition(place=start, home=start))
            news.append(f"The party is at {start}.")
        if with_cargo:
            table.save(LoadedPack(name=pack.name))
            news += self._give_cargo()
        return news

    def _give_cargo(self) -> list[str]:
        party, purse, news = Holder(self.table, None), self.unpacked.pack.purse, []
        where, lots = "Added to" if party.inventory.items else "In", []
        for lot in self.plan.hold:
            total = party.lot(party.put(lot)).count
            lots.append(f"{lot} (now {total:,})" if total > lot.count else str(lot))
        if lots:
            news.append(f"{where} the hold: {', '.join(lots)}.")
        if purse:
            party.credit(purse)
            cash, total = self.table.ruleset.cash(purse), party.credits
            is_all = total == purse
            news.append(
                f"In the purse: {cash}."
                if is_all
                else f"Added to the purse: {cash} (now {total:,})."
            )
        return news

    async def record(self, kind: str, text: str, secret: str) -> int:
        await self.table.compare_in_turns()
        # Of no channel, so that players hear of their cargo even if it was loaded backstage.
        number = self.table.record(kind, text, secret=secret, about=self.npcs, channel=EVERYWHERE)
        if limit := await limits.broken_by(self.table, self.table.changed):
            raise Refusal(f"With that pack, there would be more than {limit}, which is the limit.")
        return number

    @property
    def additions(self) -> str:
        return listed([counted(count, noun) for noun, count in Counter(self.new).items()])

    async def _go_through(self, *, adding: bool, replacing: bool) -> None:
        self.new, self.clashes, self.alike = [], [], 0
        table, wanted = self.table, {None: adding, True: replacing, False: False}
        notes = await prepared_notes(table)
        for keys, picture in zip(self.unpacked.pack.notes, self.unpacked.pictures, strict=True):
            note = notes.get(fold(keys.title))
            was = note and (
                note.text,
                is_restricted(table, note),
                await handouts.picture_of(table, note),
            )
            if wanted[self._differs("note", keys.title, was, (keys.text, keys.gm_only, picture))]:
                await self._save_note(keys, picture, note)
            await asyncio.sleep(0)
        for npc in self.plan.npcs:
            cast = table.all(Character)
            same = next((c for c in cast if fold(c.name) == fold(npc.keys.name)), None)
            had = same and (
                same.sheet.to_file(),
                same.backstory,
                Holder(table, same).inventory.items,
            )
            has = npc.made.sheet.to_file(), npc.keys.backstory, {e.name: e.count for e in npc.lots}
            if wanted[self._differs("NPC", npc.keys.name, had, has)]:
                self._save_npc(npc, same)
            await asyncio.sleep(0)
        for document in self.plan.documents:
            old = await table.fetch(type(document), document.key)
            noun = _NOUNS.get(document.collection, document.collection)
            if wanted[self._differs(noun, document.name, old and _gist(old), _gist(document))]:
                self._save(document, old)
            await asyncio.sleep(0)

    def _differs(self, noun: str, name: str, here: object, packed: object) -> bool | None:
        """None for something new."""
        if here is None:
            self.new.append(noun)
            return None
        if here == packed:
            self.alike += 1
        else:
            self.clashes.append(f"{name} ({noun})")
        return here != packed

    async def _save_note(self, keys: PackNote, picture: bytes, old: Note | None) -> None:
        table = self.table
        note = Note(
            id=old.id if old else table.new_id(),
            title=keys.title,
            text=keys.text,
            author=self.author,
            # A pack cannot say whom a handout is for, so that stays as it was.
            gm_only=old.gm_only if old and old.readers and keys.gm_only else keys.gm_only,
            readers=old.readers if old and keys.gm_only else (),
            channel=EVERYWHERE,
        )
        if old and (former := await table.fetch(Picture, old.id)):
            table.delete(former)
        table.save(await handouts.with_picture(table, note, picture))

    def _save_npc(self, npc: PlannedNpc, old: Character | None) -> None:
        table, keys = self.table, npc.keys
        details = {"portrait": npc.portrait, "backstory": keys.backstory}
        if old:
            known = old.introduced or keys.met
            table.save(saved := old.replace(sheet=npc.made.sheet, introduced=known, **details))
            table.save(Inventory(holder=old.id))
        else:
            saved = creation.enrol(table, keys.name, npc.made, None, introduced=keys.met, **details)
        for lot in npc.lots:
            Holder(table, saved).put(lot)
        self.npcs.append(saved)

    def _save(self, document: Prepared, old: Prepared | None) -> None:
        if isinstance(document, Place) and isinstance(old, Place):
            document = document.replace(left_on=old.left_on, seen=old.seen)
        if isinstance(document, Place):
            for name in filter(None, (ware.clock for ware in document.market.values())):
                self.table.touch(Clock.ref_for(fold(name)))
        if isinstance(document, Route):
            places.hold_on_to(self.table, document)
        if isinstance(document, RandomTable):
            tables.hold_on_to(self.table, document)
        self.table.save(document)


def _gist(document: Prepared) -> dict[str, object]:
    """All that a pack can say of it."""
    return document.model_dump(exclude={"author", "left_on", "seen", "days_gone", "ends"})


def is_restricted(table: Table, note: Note) -> bool:
    """A pack names no players or channels, so there a note that is only for some is the GM's."""
    is_open = note.channel == EVERYWHERE or table.was_open(note.channel)
    return note.gm_only or bool(note.readers) or not is_open


async def prepared_notes(table: Table) -> dict[str, Note]:
    """The GMs' notes that the caller can see, by folded title. Players' own are no preparation."""
    return {
        fold(note.title): note
        for note in await table.fetch_all(Note)
        if note.channel in table.reader.channels
        if note.gm_only or note.author in (0, table.caller.user) or table.has_gm_rights(note.author)
    }
