"""Asking for a seat."""

from typing import Literal

from bot.game.core.documents.base import Id, Moment, Numbered, OwnerId, Reason

MAX_APPLICATIONS = 50  # that are open at once


class Application(Numbered):
    """While every seat is taken, the open ones are the waiting list."""

    collection = "application"

    user: OwnerId
    words: Reason = ""
    since: Moment
    channel: Id  # where they asked, which may be one that another campaign is played in
    outcome: Literal["accepted", "declined", "withdrawn"] | None = None

    @property
    def shelved(self) -> bool:
        return self.outcome is not None
