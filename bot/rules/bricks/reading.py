"""Gear as people type it. The last noun says what a thing is: a "rusty big axe" is a big axe."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import (
    NO_DETAIL,
    clean_name,
    fold,
    near_miss,
    pick,
    plain_marks,
    quoted,
    split_list,
    tidy,
)
from bot.rules.bricks.gear import MAX_GEAR, Kind, Piece, without

_SYNONYMS = {
    Kind.SWORD: "longsword broadsword shortsword sabre saber scimitar cutlass katana",
    Kind.AXE: "battleaxe battleax hatchet",
    Kind.MACE: "club flail warhammer",
    Kind.STAFF: "quarterstaff",
    Kind.DAGGER: "knife",
    Kind.BIG_SWORD: "greatsword zweihander claymore",
    Kind.BIG_AXE: "greataxe greatax halberd",
    Kind.BOW: "longbow shortbow",
    Kind.HELMET: "helm",
    Kind.ARMOUR: "armour chainmail breastplate",
    Kind.CAPE: "cloak",
    Kind.HORSE: "steed pony warhorse",
    Kind.GEM: "jewel",
    Kind.TOOL: (
        "hammer mallet saw chisel tongs wrench spanner shovel spade pickaxe pickax hoe rake"
        " pitchfork scythe sickle plough plow broom brush mop bucket pan ladle oar rod net"
    ),
}
_NOUNS = {kind.value: kind for kind in Kind if " " not in kind} | {
    word: kind for kind, words in _SYNONYMS.items() for word in words.split()
}
# These are steeds only as a name's last word: a "dragon shield" is a shield.
_OTHER_STEEDS = ("dragon", "chariot")
_RESPELLED = {"armor": "armour", "ax": "axe", "bandana": "bandanna"}
_RESPELLED |= {"staves": "staff", "knives": "knife"}
_BIG = {"big", "great", "large", "two-handed"}
_TWO_PART = {"two-part", "visor", "visored", "plume", "plumed", "stud", "studded"}
# The words that turn a noun into another kind.
_VARIANTS = {
    Kind.SWORD: (_BIG, Kind.BIG_SWORD),
    Kind.AXE: (_BIG, Kind.BIG_AXE),
    Kind.HELMET: (_TWO_PART, Kind.TWO_PART_HELMET),
    Kind.HAT: ({"wizard", "wizards", "wizard's", "witch's"}, Kind.WIZARDS_HAT),
}
_FILLERS = {"printed", "plain", "with", "a", "and"}
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT_FIRST = re.compile(rf"(?i)(?P<count>\d+|{'|'.join(_NUMBERS)})(?: ?[x×])? (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?i)(?P<name>.+?)(?: x| ?×) ?(?P<count>\d+)")
_MARKED = re.compile(
    r"(?i)(?P<name>.+?) ?\((?P<last>tool|trinket)\)|(?P<first>tool|trinket) ?: ?(?P<rest>.+)"
)
_AFTER_THE_NOUN = re.compile(r"^(?:of|with|[-+]\d+)$|\(")
_TOO_MUCH = f"A figure carries up to {MAX_GEAR} pieces. Keep the rest with /item add."


def read_gear(text: str) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for part in _parts(text):
        count, name = _counted(part)
        pieces += [read_piece(name)] * count
    require_room(pieces)
    return one_steed(pieces)


def one_steed(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    """A figure rides one thing, so a dragon or chariot beside another steed is a trinket."""
    steeds = [place for place, piece in enumerate(pieces) if piece.kind is Kind.HORSE]
    steeds.sort(key=lambda place: _is_other_steed(pieces[place].name))
    spare = {place for place in steeds[1:] if _is_other_steed(pieces[place].name)}
    return tuple(
        piece.replace(kind=Kind.TRINKET) if place in spare else piece
        for place, piece in enumerate(pieces)
    )


def _is_other_steed(name: str) -> bool:
    return fold(name).rpartition(" ")[2] in _OTHER_STEEDS and not _recognised(name)


def require_room(pieces: Sequence[Piece]) -> None:
    if len(pieces) > MAX_GEAR:
        raise Refusal(_TOO_MUCH)


def read_piece(text: str) -> Piece:
    name = _standard(text)
    if marked := _MARKED.fullmatch(name):
        kind = Kind((marked["first"] or marked["last"]).lower())
        return Piece(name=clean_name(marked["rest"] or marked["name"], "gear's name"), kind=kind)
    name = clean_name(name, "gear's name")
    if piece := _recognised(name):
        return piece
    if _is_other_steed(name):
        return Piece(name=name, kind=Kind.HORSE)
    words = name.split()
    for attempt in (name, words[-1]):
        if close := near_miss(attempt, [*Kind, "armour"], cutoff=0.78):
            meant = close if attempt == name else " ".join([*words[:-1], close])
            raise Ambiguous(
                f"There is no gear called {quoted(name)}. Did you mean {close}? If not, write"
                f" {name} (trinket) or {name} (tool).",
                name,
                [meant, f"{name} (trinket)", f"{name} (tool)"],
            )
    return Piece(name=name, kind=Kind.TRINKET)


def as_gear(item: str) -> Piece | None:
    """The piece that an item is, if it is plainly one."""
    with suppress(Refusal):
        return piece if (piece := read_piece(item)).kind is not Kind.TRINKET else None
    return None


def as_typed(piece: Piece) -> str:
    """Text that `read_gear` reads as this piece."""
    marked = f"{piece.name} ({piece.kind})"
    for text in (piece.name, f"1 {piece.name}", marked):
        with suppress(Refusal):
            if read_gear(text) == (piece.replace(hits=0),):
                return text
    return f"1 {marked}"


def find_piece(query: str, pieces: Sequence[Piece], noun: str = "piece of gear") -> Piece:
    """One of these pieces, by its name or its kind."""
    options = {piece.kind.value: piece for piece in reversed(pieces)}
    options |= {piece.name: piece for piece in pieces}
    known = None if query in options else _recognised(_standard(query))
    held = ", ".join(dict.fromkeys(piece.name for piece in pieces))
    advice = f"The figure has: {held}." if held else "The figure has none."
    name = known.name if known else query
    # "Sword" may stand for a big sword, but "bow" is not the start of a bowler hat.
    others = [word for word in _NOUNS if not any(word in piece.kind.split() for piece in pieces)]
    try:
        return pick(name, options, f"{noun} on the figure", advice, detail=NO_DETAIL, others=others)
    except Ambiguous as question:
        raise Ambiguous(str(question), query, question.meanings) from None


def find_pieces(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    found = []
    for count, name in map(_counted, _parts(text)):
        for _ in range(count):
            found.append(piece := find_piece(name, pieces))
            pieces = without(pieces, piece)
    return found


def _standard(text: str) -> str:
    line = re.sub(r"(?i)\b(?:two|2)[- ]?(part|handed)\b", r"two-\1", tidy(plain_marks(text)))
    return re.sub(r"(?i)\bcross[- ](bow)", r"cross\1", line)


def _parts(text: str) -> list[str]:
    """ "Sword and shield" is two things, and "mortar and pestle" is one."""
    parts: list[str] = []
    for part in map(_standard, split_list(plain_marks(text).strip().removesuffix("."))):
        sides = re.split(r"(?i) (?:and|&|\+) ", part)
        several = any(_noun(_counted(side)[1].split()[-1]) for side in sides if side)
        whole = _MARKED.fullmatch(part) or all(fold(side) in _TWO_PART for side in sides[1:])
        parts += sides if several and not whole else [part]
    bare = (re.sub(r"^(?:[ &.]|\+(?!\d))+", "", part).rstrip(" &+.") for part in parts)
    return [part for part in bare if fold(part) not in ("", "none", "nothing", "-")]


def _counted(part: str) -> tuple[int, str]:
    found = _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    if not found:
        return 1, part
    count = _NUMBERS.get(found["count"].lower()) or int(found["count"])
    if not 1 <= count <= MAX_GEAR:
        raise Refusal(_TOO_MUCH if count else f"{quoted(part)} is none at all. Leave it out.")
    return count, found["name"]


def _noun(word: str) -> str | None:
    """The known noun that a word is, in the singular and in British spelling."""
    last = fold(word).rpartition("-")[2]
    forms = (_RESPELLED.get(form, form) for form in (last, last.removesuffix("s")))
    return next((form for form in forms if form in _NOUNS), None)


def _recognised(name: str) -> Piece | None:
    words = name.split()
    folded = [fold(word) for word in words]
    ends = (at for at, word in enumerate(folded) if at and _AFTER_THE_NOUN.search(word))
    head = next(ends, len(words)) - 1
    if not words or not (noun := _noun(words[head])):
        return None
    kind = _NOUNS[noun]
    before = re.sub(r"\brobin[- ]hood\b", "", " ".join(folded[:head])).split()  # he is no hood
    if any(_NOUNS[other] is not kind for other in map(_noun, before) if other):
        raise Refusal(
            f"{quoted(name)} could be more than one piece. Put commas between pieces, or write"
            f" {name} (trinket)."
        )
    prefix = words[head].rpartition("-")[0]
    others = {word.strip("()") for word in (*folded[:head], fold(prefix), *folded[head + 1 :])}
    markers, variant = _VARIANTS.get(kind, (set(), kind))
    kind = variant if others & markers else kind
    if noun in kind.split() and others <= {"", *markers, *_FILLERS}:
        return Piece(name=kind.value, kind=kind)
    if fold(words[head]).endswith("s"):
        words[head] = f"{prefix}-{noun}" if prefix else noun
    return Piece(name=clean_name(" ".join(words), "gear's name"), kind=kind)
