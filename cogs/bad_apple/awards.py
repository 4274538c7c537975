"""What a GM is asked when awarding XP."""

from collections.abc import Sequence

from bot.common.display import number
from bot.common.text import MAX_REASON
from bot.game.core.documents.characters import Character
from bot.rules.bad_apple.experience import MAX_AWARD
from bot.rules.bad_apple.skills import SKILLS
from bot.ui.card import Option
from bot.ui.form import Choice, Field, Question

_KINDS = {
    "study": "Judge how new the idea is, and how well they took it in",
    "trial": "A fresh challenge with real stakes, which could have gone either way",
}


def questions(
    character: Character | None = None, checked: str = "", names: Sequence[str] = SKILLS
) -> list[Question]:
    """`checked` is the skill of the check that earned it, if one did."""
    levels = character.sheet.levels() if character else {}
    skills = [
        Option(f"{s} {number(levels[s])}" if levels else s, s, selected=s == checked)
        for s in levels or names
    ]
    usual = "trial" if checked else "study"
    kinds = [Option(kind.title(), kind, text, kind == usual) for kind, text in _KINDS.items()]
    return [
        Choice("skill", "Skill", skills),
        Choice("xp", "XP", [Option(str(xp), xp) for xp in range(1, MAX_AWARD + 1)]),
        Choice("kind", "Earned by", kinds),
        Field("reason", "Reason", MAX_REASON),
    ]
