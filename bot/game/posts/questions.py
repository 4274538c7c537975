"""Asking by buttons what a roll or a direction in a post meant.

Nothing is stored. A button's id has a short code for each answer so far, and a press tries the post
again, putting each answer in as its question comes up.
"""

import re
from typing import Self

from bot.common.errors import Ambiguous
from bot.common.text import checksum
from bot.game.core.report import RefusalWithButtons
from bot.game.posts import routes
from bot.game.posts.message import Message

CODE = 4  # characters
_MAX_ANSWERS = 10


class Unclear(RefusalWithButtons):
    MAX_BUTTONS = 20

    def __init__(self, question: str, message: Message, place: int, texts: dict[str, str]) -> None:
        """`texts` has, by each button's label, what the brackets at that place would then hold."""
        shown = list(texts.items())[: self.MAX_BUTTONS]
        codes = {label: f"{checksum(place, text):08x}"[:CODE] for label, text in shown}
        self.place, self.texts = place, {codes[label]: text for label, text in shown}
        offers = (
            routes.post_meant.to(
                message.id, message.speaker, message.digest, message.answers + code
            ).button(label[:1].upper() + label[1:])
            for label, code in codes.items()
        )
        super().__init__(question, *offers)

    @classmethod
    def about(cls, message: Message, place: int, question: Ambiguous) -> Self | None:
        """None if buttons would uncover a spoiler, or it is not certain which words to replace."""
        written = message.rolls[place]
        words = r"\s+".join(map(re.escape, question.typed.split()))
        spots = list(re.finditer(rf"(?<![^\W\d]){words}(?![^\W\d])", written.typed, re.IGNORECASE))
        if written.covered or not (words and spots) or len(message.answers) >= _MAX_ANSWERS * CODE:
            return None
        before, after = written.typed[: spots[-1].start()], written.typed[spots[-1].end() :]
        texts = {label: before + text + after for label, text in question.meanings.items()}
        return cls(str(question), message, place, texts)

    @classmethod
    def unless_confirmed(cls, message: Message) -> Self:
        """Anyone can give a proxy bot a GM's name, so a name alone carries no GM's rights."""
        question = "I did not see who wrote that post, so its directions wait for its GM."
        return cls(question, message, 0, {"Carry them out": message.rolls[0].typed})
