"""Removing one member's characters, words and id from all of a server's campaigns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.game.campaigns import after_erasure
from bot.game.characters.creation import name_ref
from bot.game.core import admission
from bot.game.core.caller import NOBODY
from bot.game.core.documents import references
from bot.game.core.documents.base import COLLECTIONS, Document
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
from bot.game.posts.documents import Prompt
from bot.game.prep.documents import Place, RandomTable
from bot.game.story.documents import Note, Picture
from bot.game.waits import deadlines, reminding
from bot.game.waits.documents import PostedButtons, Reminder
from db.journal import LAST_NUMBER, Entry, Query

ERASED = "Erased at a member's request."
SOMEONE = "[erased]"


class NothingHeld(Refusal):
    def __init__(self) -> None:
        super().__init__("This server's games hold nothing of yours.")


@route("forget")
def confirm() -> None:
    """Run `erase`, and erase the settings that are kept outside the server's file."""


@dataclass(frozen=True)
class _Traces:
    """What one campaign holds of a member."""

    table: Table
    documents: list[Document]  # every one that the campaign has
    entries: list[Entry]  # those that the member made
    characters: list[Character]

    @cached_property
    def character_ids(self) -> set[int]:
        """The member's characters, including those that have moved to another campaign."""
        deeds = (Facts.of(entry) for entry in self.entries)
        played = {each for deed in deeds if not deed.by_gm for each in deed.acted}
        gone = {each for each in played if self.table.find(Character, each) is None}
        return gone | {character.id for character in self.characters}

    @property
    def has_paid(self) -> bool:
        """Whether one of their characters has parted with Credits."""
        money, ids = self.table.ruleset.money, self.character_ids
        changes = (Facts.of(entry).figures for entry in self.entries)
        return any(each.get(c, {}).get(money, 0) < 0 for each in changes for c in ids)

    @property
    def has_only_looked_on(self) -> bool:
        """Or asked for a seat. Then nothing of the party's holds anything of theirs."""
        kinds = {*admission.WITHOUT_A_SEAT, EntryKind.UNDO}
        return (
            admission.is_outside(self.table)
            and all(each.benched and not each.played for each in self.characters)
            and self.character_ids == {each.id for each in self.characters}
            and all(each.kind in kinds and not Facts.of(each).by_gm for each in self.entries)
        )

    @property
    def found(self) -> bool:
        user = self.table.caller.user
        return bool(self.entries) or any(
            user in references.members_in(each) or _unmentioned(each, user) != each
            for each in self.documents
        )


async def _traces(server: Server) -> list[_Traces]:
    user, everywhere = server.caller.user, []
    for table in await server.all_tables():
        documents = [d for kind in COLLECTIONS.values() for d in await table.fetch_all(kind)]
        entries = await table.journal.find(Query(limit=LAST_NUMBER, actor=user))
        theirs = [character for character in table.all(Character) if character.owner == user]
        everywhere.append(_Traces(table, documents, entries, theirs))
    if found := [traces for traces in everywhere if traces.found]:
        return found
    raise NothingHeld


async def ask(server: Server, also: Sequence[str] = ()) -> Report:
    """`also` says what else will go."""
    found = await _traces(server)
    names = [character.name for traces in found for character in traces.characters]
    entries = counted(sum(len(t.entries) for t in found), "journal entry", "journal entries")
    user = server.caller.user
    campaigns = [traces.table.campaign for traces in found]
    led = listed([c.name for c in campaigns if c.gm_users == (user,) and not c.gm_roles])
    prepared = (d for t in found for d in t.documents if isinstance(d, RandomTable | Place))
    has_prep = any(user in references.members_in(each) for each in prepared)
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
    found = await _traces(server)
    # A character who has moved between campaigns has left a name in each.
    names = {name for traces in found for name in _names(traces)}
    for traces in found:
        waits = await deadlines.all_waits(traces.table)
        _seal(server, traces)
        await _erase_entries(traces, names, {wait.number for wait in waits})
        await _erase_choices(traces)
        reminding.take_down(server, traces.table, server.caller.user)
        was_removed = admission.is_removed(traces.table, server.caller.user)
        _erase_documents(traces)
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


def _seal(server: Server, traces: _Traces) -> None:
    """Undo would bring back what is erased. A passer-by must not cost the table its undo."""
    batch, campaign = server.transaction.batch, traces.table.id
    if not traces.has_only_looked_on:
        batch.sealed_campaigns.append(campaign)
        return
    refs = [ref for each in traces.characters for ref in (each.ref, Inventory.ref_for(each.id))]
    pieces = [str(server.caller.user), *(f'"{ref}"' for ref in refs)]
    batch.sealed_where += [(campaign, piece) for piece in pieces]


def _names(traces: _Traces) -> Iterable[str]:
    """Their characters' names, former ones too."""
    ids = traces.character_ids
    yield from (character.name for character in traces.characters)
    for entry in traces.entries:
        if not ids.isdisjoint(Facts.of(entry).about):
            refs = (ref for ref in entry.changes or () if ref.startswith(name_ref("")))
            yield from (ref.removeprefix(name_ref("")) for ref in refs)


async def _erase_entries(traces: _Traces, names: set[str], open_cards: set[int]) -> None:
    table, user, ids = traces.table, traces.table.caller.user, traces.character_ids
    mentioning = await table.journal.find(Query(limit=LAST_NUMBER, words=str(user)))
    entries = {entry.number: entry for entry in (*traces.entries, *mentioning)}
    named = {entry.number: entry for entry in await _entries_naming(table, ids)}
    longest_first = [re.escape(name) for name in sorted(names, key=len, reverse=True)]
    for entry in (entries | named).values():
        if entry.actor == user or _only_concerns(entry, ids):
            # An open card keeps its link, or it could not be redrawn.
            # So does a post, or it could be taken in again from the channel's history.
            is_linked = entry.number in open_cards or entry.kind == EntryKind.POST
            link = entry.message if is_linked else None
            scrubbed = replace(_blanked(entry, user), message=link)
        else:
            words = [_id_pattern(user), *(longest_first if entry.number in named else [])]
            scrubbed = _reworded(
                entry, re.compile(rf"(?<!\w)({'|'.join(words)})(?!\w)", re.IGNORECASE)
            )
        if scrubbed != entry:
            table.amend(scrubbed, changes=None)


def _votes_called(traces: _Traces) -> dict[int, Prompt]:
    prompts = (each for each in traces.documents if isinstance(each, Prompt))
    return {p.number: p for p in prompts if p.choices and p.asked_by == traces.table.caller.user}


async def _erase_choices(traces: _Traces) -> None:
    """Others' votes, and the count, repeat the choices that the member typed."""
    table = traces.table
    if not (votes := _votes_called(traces)):
        return
    choices = sorted({each for vote in votes.values() for each in vote.options}, key=len)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, reversed(choices)))})(?!\w)")
    query = Query(limit=LAST_NUMBER, kind=EntryKind.PROMPT, after=min(votes))
    for entry in await table.journal.find(query):
        is_done = entry.actor == table.caller.user or _only_concerns(entry, traces.character_ids)
        if not (is_done or entry.facts.get("posted")) and pattern.search(entry.text):
            table.amend(_reworded(entry, pattern))


def _only_concerns(entry: Entry, ids: set[int]) -> bool:
    """Whether a GM or the bot made this entry about these characters only."""
    facts = Facts.of(entry)
    is_prose = entry.kind in POSTS or facts.posted is not None
    refereed = (facts.by_gm or entry.actor == NOBODY) and not is_prose
    return refereed and bool(facts.about) and ids.issuperset(facts.about)


async def _entries_naming(table: Table, ids: set[int]) -> list[Entry]:
    """Where the bot itself wrote these characters' names, which may also be everyday words."""
    queries = [Query(limit=LAST_NUMBER, tag=about_tag(each)) for each in ids]
    queries.append(Query(limit=LAST_NUMBER, kind=EntryKind.TURN))
    entries = [entry for query in queries for entry in await table.journal.find(query)]
    changes = await table.journal.find(Query(limit=LAST_NUMBER, kind=EntryKind.CHARACTER))
    moves = [entry for entry in changes if not Facts.of(entry).about]
    return entries + moves


def _id_pattern(user: int) -> str:
    return rf"<@!?{user}>|{user}"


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


def _erase_documents(traces: _Traces) -> None:
    table, user, ids = traces.table, traces.table.caller.user, traces.character_ids
    written = {d.id for d in traces.documents if isinstance(d, Note) and d.author == user}
    votes = _votes_called(traces)
    illustrated = {d.note for d in traces.documents if isinstance(d, Picture) and d.author == user}
    for document in traces.documents:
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
        kept = kept and _unmentioned(references.without_member(kept, user), user)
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


def _unmentioned(document: Document, user: int) -> Document:
    """Others may have typed the member's mention into any text, such as a note or a reason."""
    if str(user) not in document.model_dump_json():
        return document
    return document.model_validate(_scrubbed(document.model_dump(mode="json"), user))


def _scrubbed(value: object, user: int) -> object:
    if isinstance(value, dict):
        return {_scrubbed(key, user): _scrubbed(each, user) for key, each in value.items()}
    if isinstance(value, list):
        return [_scrubbed(each, user) for each in value]
    return re.sub(_id_pattern(user), "erased", value) if isinstance(value, str) else value
