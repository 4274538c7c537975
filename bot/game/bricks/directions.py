"""Casting a spell from a post, as in [[cast Fireball at Orc 1]]."""

import re

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, quoted
from bot.game.bricks import casting
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts.directions import parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.rules.bricks import spells

_OPTIONS = "spell target gem character reason"
_VERB = re.compile(r"(?i)(?:cast|hurl|throw|send|shoot|fling|use)s?")


def _with_copies_named(table: Table, phrase: Phrase) -> Phrase:
    """The spell itself is left alone, since foes may be called Wolf or Swarm too."""
    names = "|".join(re.escape(each.name) for each in spells.SPELLS)
    spell = re.search(
        rf"(?i)\bsummons? (?:an? |the )?(?:spirit |clay )?\w+|\b(?:{names})\b", phrase.text
    )
    start, end = spell.span() if spell else (0, 0)
    around = (phrase.text[:start], phrase.text[end:])
    try:
        before, after = (parts.with_copies_named(table, each, may_be_all=False) for each in around)
    except Ambiguous as question:
        meanings = {
            k: phrase.text.replace(question.typed, v, 1) for k, v in question.meanings.items()
        }
        raise Ambiguous(str(question), phrase.typed, meanings) from None
    named = Phrase(before + phrase.text[start:end] + after, _OPTIONS.split())
    named.typed = phrase.typed
    return named


def _take_the_spell(phrase: Phrase, names: list[str]) -> None:
    """The first that is named. A later "wolf" or "golem" is its target."""
    runs = (run for run in phrase.runs() if fold(run[0].text) not in ("a", "an", "the"))
    named = sorted((r for r in runs if spells.called(phrase.said(r))), key=lambda run: run[0].start)
    if not named or phrase.get("spell"):
        return
    later = (phrase.said(run) for run in named if run[0] not in named[0])
    others = (spells.called(each) for each in later if fold(each) not in map(fold, names))
    if any(spell and not spell.creature for spell in others):
        raise Refusal(f"{quoted(phrase.typed)} has two spells. Give each its own brackets.")
    phrase.options["spell"] = phrase.said(named[0])
    phrase.remove(named[0])


def _take_the_caster(table: Table, phrase: Phrase, scene: Scene) -> Character:
    """Whoever is named before the verb, or else the speaker."""
    words = list(phrase.words)
    verb = next((w for w in words if _VERB.fullmatch(w.text) or fold(w.text) == "summons"), None)
    before = words[: words.index(verb)] if verb else []
    phrase.remove([*before, verb] if verb and _VERB.fullmatch(verb.text) else before)
    phrase.take("I")
    named = phrase.get("character") or re.sub(r"(?i)^(?:I$|the )", "", phrase.said(before))
    if not (named or scene.speaker):
        raise Refusal(f"{quoted(phrase.typed)}: who casts it? Write it like this: Zed casts Ward.")
    return roster.controlled(table, named or (scene.speaker.handle if scene.speaker else ""))


def _take_the_target(table: Table, phrase: Phrase, wizard: Character) -> None:
    """A spell at something that is no figure, such as a door, is the GM's to rule on."""
    words = list(phrase.words)
    try:
        phrase.take_the_rest({"target": parts.known_names(table)})
    except Ambiguous as question:
        if phrase.get("target") or not phrase.is_whole(words):
            raise
        whole = f'"{phrase.get("spell")} {phrase.said(words)}"'
        meanings = question.meanings | {spells.FOR_THE_GM: f"{wizard.name} casts spell:{whole}"}
        raise Ambiguous(str(question), question.typed, meanings) from None


async def _cast(table: Table, phrase: Phrase, scene: Scene) -> Report:
    phrase = _with_copies_named(table, phrase)
    wizard = _take_the_caster(table, phrase, scene)
    gem = bool(phrase.take("(?:with|using) (?:a |my )?gem")) or phrase.switch("gem", False)
    is_on_self = phrase.take("(?:on )?(?:me|myself|himself|herself|themselves|self)")
    names = [each.name for each in roster.known(table) if not each.retired]
    is_a_summons = re.search(r"(?i)\bsummons?\b", phrase.text)  # whose creature may be a name too
    phrase.take_whole(
        {"target": [] if is_a_summons else [n for n in names if not spells.called(n)]}
    )
    _take_the_spell(phrase, names)
    phrase.take_whole({"target": names})
    if phrase.get("spell"):
        phrase.take("attack")
        _take_the_target(table, phrase, wizard)
    if not (spell := phrase.rest_as("spell")):
        raise Refusal(f"{quoted(phrase.typed)} needs the spell's name.")
    target = phrase.get("target") or (wizard.handle if is_on_self else None)
    order = casting.Casting(spell=spell, target=target, gem=gem, character=wizard.handle)
    with parts.keeping_secrets_of([wizard]):
        try:
            return await casting.cast(table, order)
        except casting.AtWhom as question:
            names = question.names
    raise phrase.asking_for("target", "on whom?", names)


DIRECTIONS = {"cast": Direction(_cast, _OPTIONS)}
