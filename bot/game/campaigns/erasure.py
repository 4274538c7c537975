"""Removing one member's characters, words and id from all of a server's campaigns."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import replace
from functools import partial

from bot.common.display import Tone, counted, listed
from bot.game.campaigns import after_erasure
from bot.game.campaigns.traces import (
    Traces,
    has_prepared,
    id_pattern,
    tables_holding,
    traces_in,
    unmentioned,
)
from bot.game.core import admission
from bot.game.core.caller import NOBODY
from bot.game.core.documents import references
from bot.game.core.documents.base import Document
from bot.game.core.documents.campaign import Bookkeeping
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.documents.notices import Notice
from bot.game.core.entry_facts import MAX_SPEAKER, Facts, about_tag
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import Report
from bot.game.core.routing import route
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.fights.documents import Turns
from bot.game.journal.history import newest_first
from bot.game.posts.documents import Prompt
from bot.game.story.documents import Note, Picture
from bot.game.waits import deadlines, reminding
from bot.game.waits.documents import PostedButtons, Reminder
from db.journal import LAST_NUMBER, Entry, Query

ERASED = "Erased at a member's request."
SOMEONE = "[erased]"


@route("forget")
def confirm() -> None:
    """Run `erase`, and erase the settings that are kept outside the server's file."""


async def ask(server: Server, also: Sequence[str] = ()) -> Report:
    """`also` says what else will go."""
    user, tables = server.caller.user, await tables_holding(server)
    names = [c.name for table in tables for c in table.all(Character) if c.owner == user]
    made = sum([await table.journal.count_by(user) for table in tables])
    entries = counted(made, "journal entry", "journal entries")
    campaigns = [table.campaign for table in tables]
    led = listed([c.name for c in campaigns if c.gm_users == (user,) and not c.gm_roles])
    has_prep = any([await has_prepared(table) for table in tables])
    return Report(
        title="Erase yourself from this server's games?",
        lines=[
            *([f"Your characters go, with all that they carry: {listed(names)}."] if names else []),
            f"The text of your {entries} goes, and your posts, notes, macros, name and id.",
            *(
                ["So do the random tables that you made, and the text of your places."]
                if has_prep
                else []
            ),
            *(
                [f"You are the only GM of {led}. Name another first, with /campaign gm."]
                if led
                else []
            ),
            *also,
            "Messages in Discord stay, as do NPCs and characters that you gave away.",
            "This cannot be undone. To keep a character, use /character export first.",
        ],
        tone=Tone.BAD,
        offers=[confirm.button("Erase it all", "danger")],
        private=True,
    )


async def erase(server: Server) -> Report:
    everywhere = [await traces_in(table) for table in await tables_holding(server)]
    # A character who has moved between campaigns has left a name in each.
    names = {name for traces in everywhere for name in traces.names}
    for traces in everywhere:
        waits = await deadlines.all_waits(traces.table)
        _seal(server, traces)
        await _erase_entries(traces, names, {wait.number for wait in waits})
        await _erase_choices(traces)
        reminding.take_down(server, traces.table, server.caller.user)
        was_removed = admission.is_removed(traces.table, server.caller.user)
        await _erase_documents(traces)
        if was_removed:
            await after_erasure.shut_the_door(server, traces.table)
        books = traces.table.one(Bookkeeping)
        books = books.replace(forgot_a_giver=books.forgot_a_giver or traces.has_paid)
        traces.table.save_without_undo(
            books.replace(may_have_rolled=server.caller.interaction or 0)
        )
        await after_erasure.move_on_without_caller(traces.table, waits)
    server.erased = True
    line = "Your characters, words and id are gone. The host's backups of them expire in time."
    return Report(title="You are forgotten here", lines=[line], private=True)


def _seal(server: Server, traces: Traces) -> None:
    """Undo would bring back what is erased. A passer-by must not cost the table its undo."""
    batch, campaign = server.transaction.batch, traces.table.id
    if not traces.has_only_looked_on:
        batch.sealed_campaigns.append(campaign)
        return
    refs = [ref for each in traces.characters for ref in (each.ref, Inventory.ref_for(each.id))]
    pieces = [str(server.caller.user), *(f'"{ref}"' for ref in refs)]
    batch.sealed_where += [(campaign, piece) for piece in pieces]


async def _erase_entries(traces: Traces, names: set[str], open_cards: set[int]) -> None:
    table, user, ids = traces.table, traces.table.caller.user, traces.character_ids
    longest_first = [re.escape(name) for name in sorted(names, key=len, reverse=True)]
    id_alone = _any_word([id_pattern(user)], re.IGNORECASE)
    id_or_name = _any_word([id_pattern(user), *longest_first], re.IGNORECASE)
    done = set[int]()
    async for entry, is_named in _entries_concerned(table, ids):
        if entry.number in done:
            continue
        done.add(entry.number)
        if entry.actor == user or _only_concerns(entry, ids):
            # An open card keeps its link, or it could not be redrawn.
            # So does a post, or it could be taken in again from the channel's history.
            is_linked = entry.number in open_cards or entry.kind == EntryKind.POST
            link = entry.message if is_linked else None
            scrubbed = replace(_blanked(entry, user), message=link)
        else:
            scrubbed = _reworded(entry, id_or_name if is_named else id_alone)
        if scrubbed != entry:
            table.amend(scrubbed, changes=None)


def _any_word(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({'|'.join(patterns)})(?!\w)", flags)


def _votes_called(traces: Traces) -> dict[int, Prompt]:
    prompts = (each for each in traces.documents if isinstance(each, Prompt))
    return {p.number: p for p in prompts if p.choices and p.asked_by == traces.table.caller.user}


async def _erase_choices(traces: Traces) -> None:
    """Others' votes, and the count, repeat the choices that the member typed."""
    table = traces.table
    if not (votes := _votes_called(traces)):
        return
    choices = sorted({each for vote in votes.values() for each in vote.options}, key=len)
    pattern = _any_word(map(re.escape, reversed(choices)))
    query = Query(limit=LAST_NUMBER, kind=EntryKind.PROMPT, after=min(votes))
    async for entry in newest_first(table, query):
        is_done = entry.actor == table.caller.user or _only_concerns(entry, traces.character_ids)
        if not (is_done or entry.facts.get("posted")) and pattern.search(entry.text):
            table.amend(_reworded(entry, pattern))


def _only_concerns(entry: Entry, ids: set[int]) -> bool:
    """Whether a GM or the bot made this entry about these characters only."""
    facts = Facts.of(entry)
    is_prose = entry.kind in POSTS or facts.posted is not None
    refereed = (facts.by_gm or entry.actor == NOBODY) and not is_prose
    return refereed and bool(facts.about) and ids.issuperset(facts.about)


async def _entries_concerned(table: Table, ids: set[int]) -> AsyncIterator[tuple[Entry, bool]]:
    """Each with whether the bot itself wrote these characters' names in it. Those come first.

    Elsewhere a name may be an everyday word. An entry may come more than once.
    """
    user, every = table.caller.user, partial(Query, limit=LAST_NUMBER)
    for query in (*(every(tag=about_tag(each)) for each in ids), every(kind=EntryKind.TURN)):
        async for entry in newest_first(table, query):
            yield entry, True
    async for entry in newest_first(table, every(kind=EntryKind.CHARACTER)):
        if not Facts.of(entry).about:  # a move between campaigns
            yield entry, True
    for query in (every(actor=user), every(words=str(user))):
        async for entry in newest_first(table, query):
            yield entry, False


def _blanked(entry: Entry, user: int) -> Entry:
    """The entry keeps its place and its effect on XP, and nothing else."""
    facts, is_post = Facts.of(entry), entry.kind == EntryKind.POST
    return replace(
        entry,
        actor=NOBODY if entry.actor == user else entry.actor,
        text="" if is_post else entry.text and ERASED,
        secret=None if entry.text or is_post else ERASED,
        confidant=None,
        facts=Facts(about=facts.about, acted=facts.acted, ledger=facts.ledger).stored(),
        interaction=None,
    )


def _reworded(entry: Entry, pattern: re.Pattern[str]) -> Entry:
    facts = Facts.of(entry)
    text, secret, revealed = (
        words and pattern.sub(SOMEONE, words)
        for words in (entry.text, entry.secret, facts.revealed_text)
    )
    posted = facts.posted and facts.posted.replace(
        speaker=pattern.sub(SOMEONE, facts.posted.speaker)[:MAX_SPEAKER]
    )
    brief = facts.brief and facts.brief.reworded(lambda words: pattern.sub(SOMEONE, words))
    facts = facts.replace(revealed_text=revealed, posted=posted, brief=brief)
    return replace(entry, text=text or "", secret=secret, facts=facts.stored())


async def _erase_documents(traces: Traces) -> None:
    table, user, ids = traces.table, traces.table.caller.user, traces.character_ids
    written = {d.id for d in traces.documents if isinstance(d, Note) and d.author == user}
    votes = _votes_called(traces)
    illustrated = {d.note for d in traces.documents if isinstance(d, Picture) and d.author == user}
    for document in traces.documents:
        await asyncio.sleep(0)  # a pack has thousands
        if isinstance(document, Turns):
            kept = _turns_without(document, ids)
        elif (isinstance(document, Picture) and document.note in written) or (
            isinstance(document, PostedButtons) and document.number in votes
        ):
            kept = None
        elif isinstance(document, Notice):
            kept = None if _names_any(document, traces.characters) else document
        elif references.belongs_to(document, user):
            kept = None
        elif isinstance(document, Reminder) and _names_any(document, traces.characters):
            kept = document.replace(unsent=None)
        elif isinstance(document, Note) and document.id in illustrated:
            kept = document.replace(has_picture=False) if document.text else None
        else:
            kept = document if ids.isdisjoint(references.characters_in(document)) else None
        kept = kept and unmentioned(references.without_member(kept, user), user)
        if kept != document:
            table.put(document.ref, kept)
    # Only open cards are redrawn: the closed ones of a long campaign would take an hour.
    table.live_cards &= {
        document.live_card for document in traces.documents if not document.shelved
    }


def _names_any(document: Document, characters: list[Character]) -> bool:
    body = document.model_dump_json()
    return any(character.name in body for character in characters)


def _turns_without(turns: Turns, ids: set[int]) -> Document | None:
    order = [each for each in turns.order if each not in ids]
    done = [each for each in turns.done if each not in ids]
    skipped = [each for each in turns.skipped if each not in ids]
    return turns.replace(order=order, done=done, skipped=skipped) if order else None
