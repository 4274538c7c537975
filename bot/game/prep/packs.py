"""Loading a pack: it adds, asks before it replaces or repeats anything, and is one entry."""

from bot.common.display import Tone
from bot.common.text import checksum, fold
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.prep import places, routes
from bot.game.prep.by_name import MOST_NAMED, some_of
from bot.game.prep.documents import OfferedPack
from bot.game.prep.pack_file import Unpacked
from bot.game.prep.pack_loading import Loading
from bot.game.prep.uploads import still_offered


async def load(
    table: Table,
    unpacked: Unpacked,
    npcs: bool = True,
    replacing: bool | None = None,
    with_cargo: bool | None = None,
    agreed_to: int | None = None,
) -> Report:
    """With no word on `replacing` or `with_cargo`, it asks if that matters."""
    table.require_gm("load a pack")
    table.require_unarchived()
    loading = await Loading.of(table, unpacked, npcs, table.caller.user)
    is_news = replacing and agreed_to not in (None, checksum(*loading.clashes))
    if loading.clashes and (replacing is None or is_news):
        return _ask(loading, npcs)
    has_more = bool(loading.new or (replacing and loading.clashes))
    if with_cargo is None:
        if _is_cargo_in_doubt(loading, has_more):
            return _ask_of_cargo(loading, npcs, bool(replacing), has_more)
        with_cargo = not loading.is_repeat
    if not (has_more or with_cargo):
        raise TooLate(f"There is nothing in {loading.name} to add: this campaign has it all.")
    news = await loading.apply(bool(replacing), with_cargo)
    fate = "Replaced" if replacing else "Kept as they were"
    lines = [
        f"Added {loading.additions}." if loading.new else "",
        f"{fate}: {some_of(loading.clashes)}." if loading.clashes else "",
        *news,
    ]
    title = (
        f"Pack loaded: {loading.name}"
        if "name" in unpacked.pack.model_fields_set
        else "Pack loaded"
    )
    number = await loading.record(EntryKind.PREP, sentences(*news), sentences(title, *lines))
    return Report(
        title=title,
        lines=[line for line in lines if line],
        hints=[*_hints(loading, with_cargo)[:MOST_NAMED], "/undo takes all of it back."],
        tone=Tone.GOOD,
        number=number,
        offers=[routes.MAP] if unpacked.pack.places else [],
        private=True,
    )


def _is_cargo_in_doubt(loading: Loading, has_more: bool) -> bool:
    if not loading.cargo:
        return False
    if loading.is_repeat:  # then a changed hold or purse is all that it can have been loaded for
        return not (has_more or loading.has_same_cargo)
    return bool(loading.alike or loading.clashes)  # perhaps the same pack, under another name


def _hints(loading: Loading, with_cargo: bool) -> list[str]:
    pack, hints = loading.unpacked.pack, sorted(loading.plan.adapted)
    if loading.cargo and not with_cargo:
        hints.append("Its hold and purse were not added again.")
    here = places.here(loading.table)
    if here and loading.plan.start and fold(loading.plan.start) != here.key:
        hints.append(f"It starts at {loading.plan.start}. The party stays at {here.name}.")
    if pack.places and not places.is_on_the_map(loading.table):
        hints.append("It names no start. Put the party somewhere, from the map.")
    for keys, reading in zip(pack.tables, loading.unpacked.tables, strict=True):
        hints += [f"{keys.name}: {note}" for note in reading.notes]
    return hints


def _set_aside(loading: Loading, npcs: bool) -> int:
    """Keep the upload until its question is answered."""
    table, text = loading.table, loading.unpacked.source.text
    upload = table.new_id()
    user, clashes = table.caller.user, checksum(*loading.clashes)
    table.save_without_undo(
        OfferedPack(id=upload, user=user, text=text, npcs=npcs, clashes=clashes)
    )
    return upload


def _ask_of_cargo(loading: Loading, npcs: bool, replacing: bool, has_more: bool) -> Report:
    upload = _set_aside(loading, npcs)
    without = routes.pack_cargo.to(upload, int(replacing), 0).button("Load without them", "main")
    return Report(
        title="Add its hold and purse?",
        lines=[
            f"This campaign has {'some' if loading.new else 'the rest'} of {loading.name} already,"
            " so the party may have had its hold and purse too.",
            f"It would add {loading.cargo} to what the party has now.",
            "Nothing has been loaded yet.",
        ],
        tone=Tone.MIXED,
        offers=[
            *([without] if has_more else []),
            routes.pack_cargo.to(upload, int(replacing), 1).button("Add them"),
            routes.pack_drop.to(upload).button("Cancel"),
        ],
        private=True,
    )


def _ask(loading: Loading, npcs: bool) -> Report:
    upload = _set_aside(loading, npcs)
    has_more = loading.new or (loading.cargo and not loading.has_same_cargo)
    keeping = [routes.pack_load.to(upload, 0).button("Keep mine, add the rest", "main")]
    return Report(
        title=f"Replace anything with {loading.name}?",
        lines=[
            f"These are in the campaign already, and differ: {some_of(loading.clashes)}.",
            f"It also has {loading.additions} to add." if loading.new else "It has no new names.",
            "Nothing has been loaded yet.",
        ],
        tone=Tone.MIXED,
        offers=[
            *(keeping if has_more else []),
            routes.pack_load.to(upload, 1).button("Replace them", "danger"),
            routes.pack_drop.to(upload).button("Cancel"),
        ],
        private=True,
    )


async def offered(table: Table, upload: int) -> OfferedPack:
    table.require_gm("load a pack")
    return await still_offered(table, OfferedPack, upload, "Upload the pack again.")


async def answer(
    table: Table, upload: int, unpacked: Unpacked, replacing: bool, with_cargo: bool | None = None
) -> Report:
    table.delete_without_undo(question := await offered(table, upload))
    return await load(table, unpacked, question.npcs, replacing, with_cargo, question.clashes)


async def drop(table: Table, upload: int) -> Report:
    table.delete_without_undo(await offered(table, upload))
    return Report(title="Nothing was loaded", private=True)
