"""Everything that faces Discord: cards, controls, suggestions and replies."""

from bot.ui import registry

__all__ = ["registry"]
