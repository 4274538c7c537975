"""A game's backstory questions, as the fields of a form."""

from collections.abc import Mapping

from bot.game.characters.backstories import MAX_ANSWER
from bot.ui.form import Field

_PREFIX = "text-"  # so that an answer is handed back if its form is refused


def fields(questions: Mapping[str, str], answers: Mapping[str, str]) -> list[Field]:
    return [
        Field(
            _PREFIX + heading,
            f"{heading} (optional)",
            MAX_ANSWER,
            answers.get(heading, ""),
            question,
            lines=True,
        )
        for heading, question in questions.items()
    ]


def answers_in(typed: Mapping[str, str]) -> dict[str, str]:
    """By heading, the answers among a form's fields."""
    return {k.removeprefix(_PREFIX): text for k, text in typed.items() if k.startswith(_PREFIX)}
