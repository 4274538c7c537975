"""Finding the character that a command means, and checking the caller's right to it."""

import re
from collections.abc import Callable, Iterable, Iterator

from bot.common.display import listed
from bot.common.errors import Refusal, Remedy
from bot.common.text import exact, fold, pick, split_list
from bot.game.core import admission, presence, routes, veiling
from bot.game.core.documents.characters import AWAY_AFTER, Absence, Character, Missed, Seat
from bot.game.core.documents.scenes import Cast
from bot.game.core.hooks import Hook
from bot.game.core.report import Button, RefusalWithButtons, TooLate
from bot.game.core.table import Table
from bot.rules.ruleset import ReadyMade

MENTION = re.compile(r"<@!?(\d{1,19})>")
_DETAIL = "NPC|retired|dead|not in the party"  # what a suggestion may show in brackets after a name
HANDLE = re.compile(r"<id(\d{1,10})>")
_ALL_HERE = ("everyone", "all", "@everyone")  # which is less than the party, once that has split
PARTY_WORDS = ("party", "the party", *_ALL_HERE)
ANYONE_WORDS = ("anyone", "anybody", "someone", "somebody")
AGREED = Hook[Callable[[Table], str]]()  # the premise, pace, lines and veils, if any are written


def in_play(table: Table) -> list[Character]:
    return [character for character in table.all(Character) if not character.retired]


def party(table: Table) -> list[Character]:
    return [character for character in in_play(table) if not character.npc]


def present(table: Table) -> list[Character]:
    """Those of the party who are in the caller's scene."""
    return presence.among(table, party(table), table.caller.channel)


def known(table: Table) -> list[Character]:
    """The characters whose names the caller may be shown."""
    knows_all = table.is_gm and not table.answers_aloud
    met = (c for c in table.all(Character) if not c.npc or c.introduced or knows_all)
    return [c for c in met if not c.benched or knows_all or owns(table, c)]


def party_skills(table: Table) -> list[str]:
    held = (skill for character in party(table) for skill in character.sheet.levels())
    return list(table.ruleset.fixed_skills or sorted({fold(s): s for s in held}.values()))


def skills_in_view(table: Table) -> Iterator[str]:
    """The skills of everyone whose sheet the caller may see."""
    for character in in_play(table) if table.is_gm and not table.answers_aloud else party(table):
        yield from veiling.seen(table, character).character.sheet.levels()


def owns(table: Table, character: Character) -> bool:
    return character.owner == table.caller.user


def active(table: Table, user: int | None = None) -> Character | None:
    """The one that they chose to play, unless only another of theirs is in the caller's scene."""
    character = chosen(table, user)
    if character is None or not table.all(Cast):
        return character
    here = [each for each in present(table) if each.owner == character.owner]
    return character if character in here or not here else here[0]


def chosen(table: Table, user: int | None = None) -> Character | None:
    seat = table.find(Seat, table.caller.user if user is None else user)
    return table.find(Character, seat.active) if seat and seat.active else None


def is_away(table: Table, character: Character) -> bool:
    return has_said_away(table, character) or has_lapsed(table, character)


def has_said_away(table: Table, character: Character) -> bool:
    absence = table.find(Absence, character.owner) if character.owner else None
    return absence is not None and (absence.until is None or absence.until > table.now)


def has_lapsed(table: Table, character: Character) -> bool:
    """Whether their player is taken to be away, for having missed deadlines."""
    missed = table.find(Missed, character.owner) if character.owner else None
    return missed is not None and missed.count >= AWAY_AFTER


def named(table: Table, query: str | None, *, retired: bool = False) -> Character:
    """Any character, by name or by its player's mention. By default, the caller's own."""
    query = (query or "").strip()
    if not query:
        return active(table) or _waiting_for_a_seat(table, retired) or _welcome(table)
    if mention := MENTION.fullmatch(query):
        if character := active(table, int(mention[1])):
            return character
        raise Refusal("That member has no character here yet. They can press Play to make one.")
    character = _by_name(table, query, retired)
    if character.retired and not retired:
        is_own = character.benched and owns(table, character)
        raise admission.no_seat(table) if is_own else is_retired(character)
    return character


def _waiting_for_a_seat(table: Table, will_do: bool) -> Character | None:
    own = admission.benched(table, table.caller.user)
    if own and not will_do:
        raise admission.no_seat(table)
    return own[-1] if own else None


def is_retired(character: Character) -> Refusal:
    if character.benched:
        return TooLate(f"{character.name} is not in the party, since their player has no seat.")
    who = "A GM can bring" if character.retired_by_gm else "Bring"
    return TooLate(
        f"{character.name} is {character.fate}. {who} them back with /character restore."
    )


def _by_name(table: Table, query: str, retired: bool) -> Character:
    if handle := HANDLE.fullmatch(query):
        # Handles are easy to guess, so they must not give away an NPC's name.
        character = table.character(int(handle[1]))
        if table.is_gm or character in known(table):
            return character
        raise Refusal("That character is no longer in this campaign.")
    names = {character.name: character for character in known(table)}
    # An NPC that players have not met is found by its whole name, but never suggested.
    if whole := exactly(table, query):
        return whole
    if fold(query) in PARTY_WORDS:
        raise Refusal("This takes one character at a time. Name one.")
    options = {name: c for name, c in names.items() if retired or not c.retired}
    return pick(
        query.removeprefix("@"),
        options,
        "character",
        "/party lists them.",
        Remedy.PARTY,
        detail=_DETAIL,
    )


def exactly(table: Table, query: str) -> Character | None:
    """The character with this whole name, whether or not the caller knows of them."""
    return exact(query, {character.name: character for character in table.all(Character)}, _DETAIL)


def controlled(table: Table, query: str | None, *, retired: bool = False) -> Character:
    """A character that the caller may act for: their own, or for a GM, anyone."""
    character = named(table, query, retired=retired)
    require_control(table, character)
    table.acting = character.id
    return character


def editable(table: Table, query: str | None) -> Character:
    """As `controlled`, for building, which need not wait until their player has a seat."""
    character = controlled(table, query, retired=True)
    if character.retired and not character.benched:
        raise is_retired(character)
    return character


def require_control(table: Table, character: Character) -> None:
    if not owns(table, character):
        table.require_gm(f"act for {character.name}, who is not your character")


def readable(table: Table, query: str | None) -> Character:
    """A character whose sheet the caller may see, as they may see it. Never save it."""
    character = named(table, query, retired=True)
    if character.npc:
        table.require_gm("see an NPC's sheet")
    return veiling.seen(table, character).character


def several(table: Table, who: str, *, retired: bool = False) -> list[Character]:
    """One whole name, else several with commas between them, or the party."""
    if exactly(table, who):
        return [named(table, who, retired=retired)]
    found: dict[int, Character] = {}
    for part in split_list(MENTION.sub(r",\g<0>,", who)):
        for name in [part] if exactly(table, part) else re.split(r"(?i) (?:and|&)(?: |$)", part):
            if fold(name) in PARTY_WORDS:
                meant = present(table) if fold(name) in _ALL_HERE else party(table)
                found |= {character.id: character for character in meant}
            elif fold(name) not in ("", "and", "&"):
                character = named(table, name, retired=retired)
                found[character.id] = character
    if not found:
        raise Refusal("That names nobody. Give a character, several with commas, or party.")
    return list(found.values())


def taking_part(character: Character) -> tuple[int, ...]:
    """The `acted` fact for a character who did something.

    It is empty for an NPC, who attends no session.
    """
    return () if character.npc else (character.id,)


def names(characters: Iterable[Character]) -> str:
    return listed([character.name for character in characters])


def ready_made(table: Table) -> list[ReadyMade]:
    """Those that nobody has taken."""
    taken = {fold(character.name) for character in table.all(Character)}
    return [each for each in table.ruleset.ready_made if fold(each.name) not in taken]


def ways_to_begin(table: Table) -> list[Button]:
    ready = (routes.ready.to(r.name).button(f"{r.name}, {r.role}") for r in ready_made(table))
    living = rolling_a_life(table)
    return [*living, routes.build_new.button("Build my own", "plain" if living else "main"), *ready]


def rolling_a_life(table: Table) -> list[Button]:
    return [routes.roll_a_life.button("Roll a life", "main")] if table.ruleset.has_careers else []


def _welcome(table: Table) -> Character:
    admission.require_way_in(table)
    title, ready = "You need a character first", ready_made(table)
    if any(c.retired and not c.retired_by_gm and owns(table, c) for c in table.all(Character)):
        intro = "Your characters here are retired. Use /character restore, or start afresh:"
    elif table.is_gm and in_play(table):
        title = "For which character?"
        intro = "As a GM you can name anyone's, with the character option. Or play one yourself:"
    else:
        intro = "Make your own, or take one that is ready to play:" if ready else "Make your own:"
        intro = intro if table.is_gm else f"{table.hooks[AGREED](table)}\n\n{intro}".strip()
    lines = [f"• {each.name}, {each.role}: {each.highlights}" for each in ready]
    raise RefusalWithButtons("\n".join([intro, *lines]), *ways_to_begin(table), title=title)
