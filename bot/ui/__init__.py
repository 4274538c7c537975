"""Everything that faces Discord: cards, controls, suggestions and replies."""

from cogs import features

__all__ = ["registry"]
