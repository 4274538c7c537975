"""Casting a spell from a post, as in [[cast Fireball at Orc 1]]."""

import re

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.game.bricks import casting
from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.posts.directions import parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.rules.bricks import spells


async def _cast(table: Table, phrase: Phrase, scene: Scene) -> Report:
    words = list(phrase.words)
    verb = next((word for word in words if re.fullmatch("(?i)casts?", word.text)), None)
    before = words[: words.index(verb)] if verb else []
    phrase.remove([*before, verb] if verb else [])
    named = phrase.get("character") or re.sub(r"(?i)^(?:I$|the )", "", phrase.said(before))
    if not (named or scene.speaker):
        raise Refusal(f"{quoted(phrase.typed)}: who casts it? Write it like this: Zed casts Ward.")
    wizard = roster.controlled(table, named or (scene.speaker.handle if scene.speaker else ""))
    gem = bool(phrase.take("(?:with|using) (?:a |my )?gem")) or phrase.switch("gem", False)
    if phrase.take("(?:on )?(?:me|myself|himself|herself|themselves|self)"):
        phrase.options["target"] = wizard.handle
    phrase.take_whole({"target": [each.name for each in roster.known(table) if not each.retired]})
    for run in (each for each in phrase.runs() if spells.called(phrase.said(each))):
        if not phrase.get("spell") and run[0] == phrase.words[0]:
            phrase.options["spell"] = phrase.said(run)
            phrase.remove(run)
    if phrase.get("spell"):
        phrase.take_the_rest({"target": parts.known_names(table)})
    if not (spell := phrase.rest_as("spell")):
        raise Refusal(f"{quoted(phrase.typed)} needs the spell's name.")
    order = casting.Casting(
        spell=spell, target=phrase.get("target"), gem=gem, character=wizard.handle
    )
    with parts.keeping_secrets_of([wizard]):
        try:
            return await casting.cast(table, order)
        except casting.AtWhom as question:
            names = question.names
    raise phrase.asking_for("target", "on whom?", names)


DIRECTIONS = {"cast": Direction(_cast, "spell target gem character reason")}
