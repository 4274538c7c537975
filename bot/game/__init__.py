"""Use cases: who may do what, each in one transaction. Nothing here knows Discord."""

from bot.game import registry

__all__ = ["registry"]
