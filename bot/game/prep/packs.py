"""Loading a pack: it adds, asks before it replaces anything, and is one entry."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from bot.game.core.caller import EVERYWHERE
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.documents.belongings import Inventory, Note, Picture
from bot.game.documents.characters import Character
from bot.game.documents.prep import LoadedPack, Location, OfferedPack, RandomTable, Route, Visit
from bot.game.files import import_limits
from bot.game.narrative import handouts
from bot.game.party import creation
from bot.game.party.holders import Holder
from bot.game.prep import controls, places
from bot.game.prep._pack_plans import Plan, PlannedNpc, Planner, Prepared
from bot.game.prep.pack_file import Unpacked
from bot.game.prep.pack_model import PackNote
from bot.rules.display import Tone, counted, listed
from bot.rules.errors import Refusal
from bot.rules.text import fold

_NOUNS = {"location": "place"}
_MOST_NAMED = 15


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

    async def apply(self, replacing: bool) -> list[str]:
        """Save it all, for the caller to journal. Returns what every player may know of it."""
        table, pack, is_repeat = self.table, self.unpacked.pack, self.is_repeat
        await self._go_through(adding=True, replacing=replacing)
        news, party = [], Holder(table, None)
        if (start := self.plan.start) and places.here(table) is None:
            table.save(Visit(place=start, home=start))
            news.append(f"The party is at {start}.")
        if not is_repeat:
            table.save(LoadedPack(name=pack.name))
            for lot in self.plan.hold:
                party.put(lot)
            if self.plan.hold:
                news.append(f"In the hold: {', '.join(map(str, self.plan.hold))}.")
            if pack.purse:
                party.credit(pack.purse)
                news.append(f"In the purse: {table.ruleset.cash(party.credits)}.")
        return news

    async def record(self, kind: str, text: str, secret: str) -> int:
        # Of no channel, so that players hear of their cargo even if it was loaded backstage.
        number = self.table.record(kind, text, secret=secret, about=self.npcs, channel=EVERYWHERE)
        if limit := await import_limits.broken_by(self.table, self.table.changed):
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
            was = note and (note.text, note.gm_only, await handouts.picture_of(table, note))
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
            gm_only=keys.gm_only,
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
        if isinstance(document, Location) and isinstance(old, Location):
            document = document.replace(left_on=old.left_on, seen=old.seen)
        if isinstance(document, Route):
            places.hold_on_to(self.table, document)
        if isinstance(document, RandomTable):
            for key in document.chart.tables_rolled():
                self.table.touch(RandomTable.ref_for(key))
        self.table.save(document)


def _gist(document: Prepared) -> dict[str, object]:
    """All that a pack can say of it."""
    return document.model_dump(exclude={"author", "left_on", "seen", "days_gone", "ends"})


async def prepared_notes(table: Table) -> dict[str, Note]:
    """The GMs' notes that the caller can see, by folded title. Players' own are no preparation."""
    return {
        fold(note.title): note
        for note in await table.fetch_all(Note)
        if note.channel in table.reader.channels
        if note.gm_only or note.author in (0, table.caller.user) or table.has_gm_rights(note.author)
    }


async def load(
    table: Table, unpacked: Unpacked, npcs: bool = True, replacing: bool | None = None
) -> Report:
    """With no word on `replacing`, it asks if that matters."""
    table.require_gm("load a pack")
    table.require_unarchived()
    loading = await Loading.of(table, unpacked, npcs, table.caller.user)
    if loading.clashes and replacing is None:
        return _ask(loading, npcs)
    name, is_repeat = unpacked.pack.name, loading.is_repeat
    if is_repeat and not (loading.new or (replacing and loading.clashes)):
        raise TooLate(f"There is nothing in {name} to add: this campaign has it all.")
    news = await loading.apply(bool(replacing))
    fate = "Replaced" if replacing else "Kept as they were"
    lines = [
        f"Added {loading.additions}." if loading.new else "",
        f"{fate}: {_some(loading.clashes)}." if loading.clashes else "",
        *news,
    ]
    title = f"Pack loaded: {name}"
    number = await loading.record(EntryKind.PREP, sentences(*news), sentences(title, *lines))
    return Report(
        title=title,
        lines=[line for line in lines if line],
        hints=[*_hints(loading, is_repeat)[:_MOST_NAMED], "/undo takes all of it back."],
        tone=Tone.GOOD,
        number=number,
        offers=[controls.MAP] if unpacked.pack.places else [],
        private=True,
    )


def _hints(loading: Loading, is_repeat: bool) -> list[str]:
    pack, hints = loading.unpacked.pack, sorted(loading.plan.adapted)
    if is_repeat and (pack.hold or pack.purse):
        hints.append("It has been loaded before, so its hold and purse were not added again.")
    here = places.here(loading.table)
    if here and loading.plan.start and fold(loading.plan.start) != here.key:
        hints.append(f"It starts at {loading.plan.start}. The party stays at {here.name}.")
    if pack.places and not here:
        hints.append("It names no start. Put the party somewhere with /travel.")
    for keys, reading in zip(pack.tables, loading.unpacked.tables, strict=True):
        hints += [f"{keys.name}: {note}" for note in reading.notes]
    return hints


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return listed([*names[:_MOST_NAMED], *more])


def _ask(loading: Loading, npcs: bool) -> Report:
    table, unpacked = loading.table, loading.unpacked
    upload = table.new_id()
    table.keep(OfferedPack(id=upload, user=table.caller.user, text=unpacked.source.text, npcs=npcs))
    keeping = [controls.pack_load(upload, 0).button("Keep mine, add the rest", "main")]
    return Report(
        title=f"Replace anything with {unpacked.pack.name}?",
        lines=[
            f"These are in the campaign already, and differ: {_some(loading.clashes)}.",
            f"It also has {loading.additions} to add." if loading.new else "It has nothing new.",
            "Nothing has been loaded yet.",
        ],
        tone=Tone.MIXED,
        offers=[
            *(keeping if loading.new else []),
            controls.pack_load(upload, 1).button("Replace them", "danger"),
            controls.pack_drop(upload).button("Cancel"),
        ],
        private=True,
    )


async def offered(table: Table, upload: int) -> OfferedPack:
    table.require_gm("load a pack")
    found = await table.fetch(OfferedPack, "")
    if found is None or found.id != upload:
        raise TooLate("That question is over. Upload the pack again.")
    return found


async def answer(table: Table, upload: int, unpacked: Unpacked, replacing: bool) -> Report:
    table.discard(question := await offered(table, upload))
    return await load(table, unpacked, question.npcs, replacing)


async def drop(table: Table, upload: int) -> Report:
    table.discard(await offered(table, upload))
    return Report(title="Nothing was loaded", private=True)
