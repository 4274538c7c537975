"""The stored state of a campaign. Importing this package registers every kind of document."""

from bot.game.documents import belongings, campaign, characters, pending, story

__all__ = ["belongings", "campaign", "characters", "pending", "story"]
