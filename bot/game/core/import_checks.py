"""What the code assumes about each kind of document. An import is checked against all of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, singledispatch

from bot.game.campaigns.settings import MAX_GMS
from bot.game.characters.creation import MAX_CHARACTERS
from bot.game.core import roster
from bot.game.core.caller import NOBODY
from bot.game.core.documents.base import Document
from bot.game.core.documents.belongings import Inventory, Macro, Note
from bot.game.core.documents.campaign import Bookkeeping, Calendar, Campaign
from bot.game.core.documents.characters import Character, Orders, Seat
from bot.game.core.documents.pending import (
    Answer,
    Claim,
    Contest,
    Request,
    Result,
    Timer,
    TrialMark,
)
from bot.game.core.documents.references import characters_in, other_characters_in
from bot.game.core.entry_kinds import EntryKind
from bot.game.fights.turns import MAX_IN_ORDER
from bot.game.posts.documents import Cue, Prompt
from bot.game.prep import import_checks as prep_checks
from bot.game.story.documents import Bookmark, Story, Turns
from bot.game.waits.deadlines import SUBJECTS
from bot.rules.durations import DAY
from bot.rules.errors import Refusal
from bot.rules.ruleset import Move, Ruleset
from bot.rules.text import MAX_REASON, fold, quoted
from db.staging import Staging

# Both are far below what can be stored, so that play has room to go on from them.
_MAX_COUNTER = 100_000_000
_LATEST = 32_503_680_000  # the start of the year 3000
_MOMENTS = ("since", "deadline", "nudge", "paused_at", "until", "last_post", "written")

Problems = Iterator[str]  # each continues a sentence that begins with the document's ref


@dataclass(frozen=True)
class Surroundings:
    """The rest of the file that a document came in."""

    game: Ruleset
    next_id: int
    characters: dict[int, Character]
    staging: Staging
    any_skill: bool = False  # the game has a file, so history may name skills that are not in it

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(fold(character.name) for character in self.characters.values())

    def entry(self, number: int, kind: str | None = None) -> Problems:
        if (entry := self.staging.entry(number)) is None:
            yield f"needs journal entry #{number}, which is missing"
        elif kind not in (None, entry.kind):
            yield f"needs #{number} to be of the kind “{kind}”, and it is “{entry.kind}”"

    def check_by(self, number: int, character: int) -> Problems:
        yield from self.entry(number, EntryKind.CHECK)
        check = self.staging.entry(number)
        if check and character not in check.facts.get("about", ()):
            yield f"needs #{number} to be a check by character {character}"

    def result(self, result: Result | None) -> Problems:
        if result:
            yield from self.entry(result.entry, EntryKind.CHECK)
            if len(result.text) > MAX_REASON:
                yield f"has a “result” of more than {MAX_REASON} characters"

    def ids(self, ids: Iterable[int]) -> Problems:
        """A new character or note must not be given an id that something already refers to."""
        for each in ids:
            if not 0 < each < self.next_id:
                yield f"has the id {each}, which is not between 0 and “bookkeeping.next_id”"

    def skills(self, *skills: str) -> Problems:
        for skill in skills:
            if self.game.fixed_skills and not (self.any_skill or skill in self.game.fixed_skills):
                yield f"has the unknown skill {quoted(skill)}"

    def only_if(self, in_this_game: bool) -> Problems:
        if not in_this_game:
            yield f"has no place in a game of {self.game.title}"


def problems_of(document: Document, around: Surroundings) -> Problems:
    named = characters_in(document)
    if not document.shelved and (missing := named - around.characters.keys()):
        yield f"needs character {min(missing)}, who is missing"
    yield from around.ids(named | other_characters_in(document))
    for field in _MOMENTS:
        if (vars(document).get(field) or 0) > _LATEST:
            yield f"has a “{field}” after the year 3000"
    yield from of_its_kind(document, around)
    yield from prep_checks.problems_of(document)


def _counters(**counters: int) -> Problems:
    for name, count in counters.items():
        if count > _MAX_COUNTER:
            yield f"has “{name}” above {_MAX_COUNTER:,}, which is the limit"


def _names(names: Iterable[str]) -> Problems:
    if not all(map(fold, names)):
        yield "has a blank name"


@singledispatch
def of_its_kind(document: Document, around: Surroundings) -> Problems:
    """Each kind of document registers its own checks here."""
    return iter(())


@of_its_kind.register
def _campaign(campaign: Campaign, around: Surroundings) -> Problems:
    # One over the limit is allowed, since an earlier import may have added its importer.
    if len(campaign.gm_users) > MAX_GMS + 1 or len(campaign.gm_roles) > MAX_GMS:
        yield f"names more than {MAX_GMS} GMs, which is the limit"
    for gms in (campaign.gm_users, campaign.gm_roles):
        if NOBODY in gms or len(set(gms)) < len(gms):
            yield "names a GM twice, or one whose id is 0"
    for name, value in campaign.house_rules.items():
        if (rule := around.game.house_rules.get(name)) is None:
            yield f"has the house rule {quoted(name)}, which {around.game.title} does not know"
        elif not rule.lowest <= value <= rule.highest:
            yield f"needs the house rule “{name}” to be {rule.lowest} to {rule.highest}"


@of_its_kind.register
def _bookkeeping(books: Bookkeeping, around: Surroundings) -> Problems:
    if not books.next_id:
        yield "needs a “next_id” of at least 1"
    yield from _counters(next_id=books.next_id)


@of_its_kind.register
def _calendar(calendar: Calendar, around: Surroundings) -> Problems:
    return _counters(day=calendar.day)


@of_its_kind.register
def _character(character: Character, around: Surroundings) -> Problems:
    name = character.name
    if not around.game.fits(character.sheet):
        yield f"is {name}, whose sheet is not for {around.game.title}"
    if around.names[fold(name)] > 1:
        yield f"is one of two characters called {name}"
    patterns = (roster.MENTION, roster.HANDLE)
    if fold(name) in roster.PARTY_WORDS or any(each.fullmatch(name) for each in patterns):
        yield "has a name that means something else in commands"
    if character.owner == NOBODY:
        yield "has the “owner” 0. An NPC's is null"
    yield from around.ids([character.id])


@of_its_kind.register
def _seat(seat: Seat, around: Surroundings) -> Problems:
    if seat.active and around.characters[seat.active].owner != seat.user:
        yield "has an active character who is not that player's"
    yield from _counters(characters_had=seat.characters_had)


@of_its_kind.register
def _orders(orders: Orders, around: Surroundings) -> Problems:
    if typed := ", ".join(f"{part.name} {part.hours}" for part in orders.routine):
        try:
            understood = tuple(around.game.read_routine(typed)) == orders.routine
        except Refusal:
            understood = False
        if not understood:
            yield f"has a routine that /orders would not give: {quoted(typed)}"


@of_its_kind.register
def _inventory(inventory: Inventory, around: Surroundings) -> Problems:
    yield from _names(inventory.items)
    yield from around.skills(*(arms.skill for arms in inventory.arms.values() if arms.skill))


@of_its_kind.register
def _macro(macro: Macro, around: Surroundings) -> Problems:
    return _names([macro.name])


@of_its_kind.register
def _note(note: Note, around: Surroundings) -> Problems:
    yield from around.ids([note.id])
    yield from _names([note.title])


@of_its_kind.register
def _story(story: Story, around: Surroundings) -> Problems:
    yield from _counters(**{key: n for key, n in vars(story).items() if isinstance(n, int)})
    if story.session:
        yield from around.entry(story.session.opened_by, EntryKind.STORY)
    for arc in filter(None, (story.chapter, story.epic)):
        yield from _counters(sessions=arc.sessions)
        if len(set(arc.cast)) < len(arc.cast):
            yield "has a character twice in a “cast”"


@of_its_kind.register
def _bookmark(bookmark: Bookmark, around: Surroundings) -> Problems:
    return around.entry(bookmark.read_to)


@of_its_kind.register
def _turns(turns: Turns, around: Surroundings) -> Problems:
    if not 1 <= len(set(turns.order)) == len(turns.order) <= MAX_IN_ORDER:
        yield f"needs an “order” of 1 to {MAX_IN_ORDER} characters, each named once"
    if len(turns.done) > MAX_CHARACTERS:
        yield f"has more than {MAX_CHARACTERS} characters who are “done”"
    if turns.span is not None and not 0 < turns.span <= 365 * DAY:
        yield "needs a “span” between a second and a year"
    yield from _counters(round=turns.round)
    yield from around.entry(turns.called_by, EntryKind.TURN)


@of_its_kind.register
def _request(request: Request, around: Surroundings) -> Problems:
    yield from around.entry(request.number, EntryKind.REQUEST)
    if around.any_skill:
        return
    asked = request.challenge
    difficulty = None if asked.difficulty is None else str(asked.difficulty)
    try:
        understood = around.game.challenge(asked.skill, difficulty, asked.stat, [asked.skill])
        if request.or_skill and (
            "or_skill" not in around.game.check_options
            or around.game.challenge(request.or_skill, None, None, []).skill != request.or_skill
        ):
            yield f"has an “or_skill” that /request would not make: {quoted(request.or_skill)}"
    except Refusal as refusal:
        yield f"asks for a roll that cannot be made: {str(refusal).removesuffix('.')}"
    else:
        if understood != asked:
            yield f"has a “challenge” that /request would not make: {quoted(asked.skill)}"


@of_its_kind.register
def _answer(answer: Answer, around: Surroundings) -> Problems:
    if not around.staging.holds(Request.ref_for(answer.request)):
        yield f"needs request {answer.request}, which is missing"
    yield from around.result(answer.result)


@of_its_kind.register
def _prompt(prompt: Prompt, around: Surroundings) -> Problems:
    return around.entry(prompt.number, EntryKind.PROMPT)


@of_its_kind.register
def _cue(cue: Cue, around: Surroundings) -> Problems:
    if not around.staging.holds(Prompt.ref_for(cue.prompt)):
        yield f"needs prompt {cue.prompt}, which is missing"
    if cue.post is not None:
        yield from around.entry(cue.post)


@of_its_kind.register
def _contest(contest: Contest, around: Surroundings) -> Problems:
    yield from around.only_if(Move.OPPOSE in around.game.moves)
    yield from around.entry(contest.number, EntryKind.OPPOSE)
    yield from around.skills(contest.skill, contest.their_skill)
    yield from around.result(contest.result)
    if contest.challenger == contest.defender:
        yield "has one character on both sides"
    if contest.effort not in (around.game.efforts or [0]):
        yield f"has an “effort” of {contest.effort}, which cannot be sealed"


@of_its_kind.register
def _claim(claim: Claim, around: Surroundings) -> Problems:
    yield from around.entry(claim.number, EntryKind.CLAIM)
    if claim.kind not in ("giving", "item", "build", "travel"):
        yield from around.only_if(around.game.has_trials)
    if (claim.kind == "item") != (claim.item is not None):
        yield "should name an “item” if it is for one, and not otherwise"
    if (claim.kind == "travel") != (claim.place is not None):
        yield "should name a “place” if it is for travel, and not otherwise"
    if claim.kind in ("study", "trial", "trait"):
        yield from around.skills(claim.skill)
    if (claim.kind == "trial") != (claim.check is not None):
        yield "should name a “check” if it is a trial, and not otherwise"
    if claim.check is not None:
        yield from around.check_by(claim.check, claim.character)
    yield from _counters(bonus=abs(claim.bonus), granted=abs(claim.granted or 0))


@of_its_kind.register
def _trial_mark(mark: TrialMark, around: Surroundings) -> Problems:
    yield from around.only_if(around.game.has_trials)
    yield from around.entry(mark.check, EntryKind.CHECK)
    yield from around.entry(mark.claim)


@of_its_kind.register
def _timer(timer: Timer, around: Surroundings) -> Problems:
    """Its wait may be over. That is allowed: the timer then fires and does nothing."""
    if timer.subject not in SUBJECTS:
        yield "has an unknown “subject”"
    yield from around.entry(timer.number)
