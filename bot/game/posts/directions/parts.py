"""The parts that several directions have: characters, a difficulty, an effort."""

from collections.abc import Sequence

from bot.common.text import fold, unaccented
from bot.game.core import roster
from bot.game.core.table import Table
from bot.game.posts.directions.phrase import Phrase, Word, alike

_GROUPS = (*roster.PARTY_WORDS, *roster.ANYONE_WORDS)
_JOINING = ("and", "&")


def known_names(table: Table) -> list[str]:
    """Those that a question in the channel may show."""
    return [each.name for each in roster.known(table) if not each.retired]


def whole_names(table: Table, phrase: Phrase) -> list[str]:
    mentions = [word.text for word in phrase.words if roster.MENTION.fullmatch(word.text)]
    return [*(each.name for each in roster.in_play(table)), *_GROUPS, *mentions]


def require_who(table: Table, phrase: Phrase, *groups: str) -> str:
    if who := phrase.get("who") or phrase.get("character") or phrase.get("to"):
        return who
    players = [each.name for each in roster.party(table)]
    raise phrase.asking_for("who", "for whom?", [*groups, *players])


def take_names_at_an_end(table: Table, phrase: Phrase) -> None:
    """For a direction whose other words are free, and so may hold a name of their own."""
    words, whole = list(phrase.words), {unaccented(n): n for n in whole_names(table, phrase)}
    marked = [at for at, word in enumerate(words) if fold(word.text) in ("to", "on", "from")]
    if phrase.get("who") or phrase.get("character") or phrase.get("to") or not words:
        return
    # A whole name at the start, all that follows "to", part of a name at the start, then the end.
    tries = [(0, False, False), *((at + 1, True, True) for at in marked), (0, True, False)]
    tries += [(at, True, True) for at in range(1, len(words))]
    for start, by_part, to_the_end in tries:
        names, end = _names_from(table, phrase, words, start, whole, by_part)
        if names and (end == len(words) or not to_the_end):
            phrase.remove(words[start:end])
            phrase.options["who"] = ", ".join(names)
            return
    for word in (words[0], words[-1]) if words[1:] else ():
        if meant := alike(word.text, known_names(table), 0.75):
            raise phrase.asking_about([word], meant)


def _names_from(
    table: Table,
    phrase: Phrase,
    words: Sequence[Word],
    start: int,
    whole: dict[str, str],
    by_part: bool,
) -> tuple[list[str], int]:
    """The names that follow one another from there, and where they end."""
    names, end = list[str](), start
    while end < len(words):
        is_joined = bool(names) and fold(words[end].text) in _JOINING
        at = end + is_joined
        runs = (words[at:to] for to in range(len(words), at, -1))
        if run := next((r for r in runs if unaccented(phrase.said(r)) in whole), None):
            names, end = [*names, whole[unaccented(phrase.said(run))]], at + len(run)
            continue
        is_listed = is_joined or (bool(names) and "," in phrase.said(words[at - 1 : at + 1]))
        may_be_part = at < len(words) and (is_listed or (by_part and not names))
        part = unaccented(words[at].text) if may_be_part else ""
        meant = [n for n in known_names(table) if part[2:] and part in unaccented(n).split()]
        if meant[1:]:
            raise phrase.asking_about([words[at]], meant)
        if not meant:
            break
        names, end = [*names, *meant], at + 1
    return names, end


def take_difficulty(table: Table, phrase: Phrase) -> None:
    against = r"(?:vs\.?|versus|against|dc|diff|difficulty)"
    phrase.take(rf"{against} ?(?:dc ?)?([-+]?\d{{1,3}}\+?)", "diff")
    if not phrase.get("diff"):
        phrase.take_whole({"diff": table.ruleset.difficulties})
        phrase.take(against if phrase.get("diff") else rf"{against} (\S+)", _unless_set(phrase))


def _unless_set(phrase: Phrase) -> str:
    return "" if phrase.get("diff") else "diff"


def take_effort(phrase: Phrase) -> None:
    phrase.take(r"effort ?(\d{1,3})", "effort") or phrase.take(r"(\d) effort", "effort")


def take_modifier(phrase: Phrase) -> None:
    phrase.take(r"(?:mod|modifier) ?([-+]?\d{1,3})|([-+]\d{1,3})", "modifier")


def take_stat(table: Table, phrase: Phrase) -> None:
    """A stat that stands alone is what is rolled, and so is left."""
    stats = "|".join(table.ruleset.check_stats)
    if stats and len(phrase.words) > 1 and not phrase.get("stat"):
        phrase.take(rf"(?:(?:stat|with) )?({stats})", "stat")
