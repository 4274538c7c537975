"""Reading a skill's name, in a game that lists its skills or in one that takes any."""

import re
from collections.abc import Iterable, Sequence

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import (
    NO_DETAIL,
    clean_name,
    exact,
    pick,
    pick_word,
    plain_marks,
    quoted,
    tidy,
    unaccented,
)
from bot.rules.game_file import MAX_WORD, is_typable

# What a pasted suggestion has after the name.
_DETAIL = re.compile(r" ?\((?:(new skill)|[^()]*\d[^()]*)\)$")


def named(
    query: str, listed: Sequence[str], known: Iterable[str] = (), others: Iterable[str] = ()
) -> str:
    """With no list, a name that is close to a `known` one is a question unless it is in quotes."""
    if listed:
        return pick_word(query, listed, "skill")
    names, typed = {name: name for name in known}, tidy(plain_marks(query))
    detail = _DETAIL.search(typed)
    typed = _DETAIL.sub("", typed)
    if (detail and detail[1]) or re.fullmatch(r'".+"', typed):
        return exact(typed.strip('"'), names, NO_DETAIL) or new(typed.strip('"'))
    try:
        return pick(typed, names, "skill", detail=NO_DETAIL, others=others)
    except Ambiguous as question:
        fresh = new(typed)
        raise Ambiguous(
            f"{question} If {quoted(typed)} is a different skill, put it in quotes.",
            query,
            question.meanings | {f"{fresh} (another skill)": f'"{fresh}"'},
        ) from None
    except Refusal:
        return new(typed)


def require_alone(query: str, skills: Iterable[str], difficulties: Iterable[str]) -> None:
    """Refuse a skill with a difficulty or a number after it, and show how to write that."""
    typed, names = unaccented(query), {unaccented(name): name for name in skills}
    if any(name.startswith(typed) for name in names):
        return
    levels = {unaccented(name): name for name in difficulties}
    for start, skill in names.items():
        if not typed.startswith(start):
            continue
        rest = typed.removeprefix(start)
        if rest.startswith(" ") and rest[1:] in levels:
            options = [f"diff:{levels[rest[1:]]}"]
        elif found := re.fullmatch(r" ?([-+]?) ?(\d{1,2})", rest):
            labels = ("diff", "modifier") if levels and not found[1] else ("modifier",)
            options = [f"{label}:{found[1]}{found[2]}" for label in labels]
        else:
            continue
        posts = (f"[[check {skill} {each.replace('diff:', 'vs ', 1)}]]" for each in options)
        raise Refusal(
            f"{quoted(query)} is more than a skill's name. Give {skill} as the skill, and then"
            f" {' or '.join(options)}. In a post, write {' or '.join(posts)}."
        )


def new(text: str) -> str:
    name = clean_name(text, "skill's name", MAX_WORD)
    if not is_typable(name):
        raise Refusal(
            f"{quoted(name)} will not do for a skill's name. Use letters and spaces, and give any"
            " number in an option of its own."
        )
    return " ".join(word.capitalize() for word in name.split()) if name.islower() else name
